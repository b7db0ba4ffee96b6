#include "c/handles.hpp"

#include <array>
#include <cstdio>

void abut_world::keep_errors() {
    static_assert(static_cast<int>(abut::ErrorCode::invalid_bytes) + 1 == ABUT_ERROR_INVALID_BYTES);
    world.on_error(
        [this](const abut::Error& what) { refuse(static_cast<std::int32_t>(what.code) + 1, what.message); });
}

void abut_world::refuse(std::int32_t code, const char* message) const {
    if (prints_errors) static_cast<void>(std::fprintf(stderr, "abut: %s\n", message));
    Slot expected = Slot::empty;
    if (!error_slot.compare_exchange_strong(expected, Slot::claimed)) return;
    error.code = code;
    static_cast<void>(std::snprintf(error.message, sizeof error.message, "%s", message));
    error_slot = Slot::full;
}

bool abut_world::refuse(const char* call, const char* what, const char* cause, std::int32_t code) const {
    std::array<char, sizeof error.message> message{};
    static_cast<void>(std::snprintf(message.data(), message.size(), "%s: %s %s", call, what, cause));
    refuse(code, message.data());
    return false;
}

namespace abut::detail::c {

bool Selector::read(const abut_world& world, const char* call) {
    static_assert(Few<Kind>::capacity == ABUT_FILTER_CAPACITY);
    if (!world.accepts(call, "the filter", given_)) return false;
    const abut_filter& given = *given_;
    for (const std::int32_t count : {given.kind_count, given.ignore_count}) {
        if (count < 0 || count > ABUT_FILTER_CAPACITY)
            return world.refuse(call, "the filter's counts", "must be from 0 to 8", ABUT_ERROR_LIMIT);
    }
    if (given.roles > ABUT_ALL_ROLES)
        return world.refuse(call, "the filter's roles", "have a bit that is none of the four");

    for (const abut_kind kind : span_of(&given.kinds[0], given.kind_count)) filter_.kinds.add(kind_of(kind));
    for (const abut_body body : span_of(&given.ignore[0], given.ignore_count))
        filter_.ignore.add(handle(body));
    for (const Role role : all_roles) {
        if ((given.roles >> static_cast<int>(role) & 1) != 0) filter_.roles.add(role);
    }
    filter_.layers = given.layers;
    filter_.only = handle(given.only);
    filter_.bounds_only = given.bounds_only;
    return true;
}

bool read_broad_filter(const abut_world* world, const char* call, const abut_filter* given, Filter& filter) {
    const Selector selector(world, call, given);
    filter = given != nullptr ? selector.filter() : Filter{.roles = all_roles};
    return selector &&
           (!selector.predicate() || world->refuse(call, "the filter", "must not have a predicate"));
}

}  // namespace abut::detail::c
