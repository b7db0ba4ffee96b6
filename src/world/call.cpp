#include "world/call.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include "world/alias.hpp"

namespace abut::detail {

void CallbackGuard::enter() {
    outer_ = innermost;
    innermost = this;
}

void CallbackGuard::leave() { innermost = outer_; }

bool CallbackGuard::guards(const WorldData& world) {
    for (const CallbackGuard* guard = innermost; guard != nullptr; guard = guard->outer_) {
        if (guard->world_ == &world) return true;
    }
    return false;
}

bool CallbackGuard::is_reporting(const WorldData& world) {
    for (const CallbackGuard* guard = innermost; guard != nullptr; guard = guard->outer_) {
        if (guard->world_ == &world && guard->reporting_) return true;
    }
    return false;
}

ABUT_NOINLINE bool Call::refuse(const char* what, const Fault& fault) const {
    if (CallbackGuard::is_reporting(world_) || Alias::current.has_reported) return false;
    // The handler's own calls go by their own names.
    const char* const alias = std::exchange(Alias::current, {}).name;
    std::array<char, 256> message{};
    static_cast<void>(std::snprintf(message.data(), message.size(), "%s: %s: %s",
                                    alias != nullptr ? alias : name_, what, fault.cause));
    const CallbackGuard guard(world_, true, true);
    if (world_.error_handler) {
        (*world_.error_handler)({fault.code, message.data()});
    } else {
        static_cast<void>(std::fprintf(stderr, "abut: %s\n", message.data()));
    }
    Alias::current = {alias, alias != nullptr};
    return false;
}

bool Call::refuse_write() const {
    return refuse("the world",
                  {ErrorCode::in_callback, "it cannot be changed from inside one of its callbacks"});
}

bool Call::refuse_size(const char* what, Fixed value) const {
    if (!value.valid()) return position(what, {value, 0});
    if (value.raw() > 2 * position_limit)
        return refuse(what, {ErrorCode::out_of_range, "more than 8,000,000 px"});
    return require(false, what, "negative");
}

bool Call::rect(const char* what, const Rect& value) const {
    return position(what, {value.x, value.y}) && size(what, value.w) && size(what, value.h) &&
           position(what, {value.right(), value.bottom()});
}

bool Call::kind(const char* what, Kind value) const {
    return value.id <= world_.kind_count() ||
           refuse(what, {ErrorCode::stale_handle, "not a kind of this world"});
}

bool Call::role(Role value) const {
    return require(value <= Role::sensor, "the role", "not one of the four");
}

ABUT_NOINLINE bool Call::named_filter(const Filter& value) const {
    if (value.kinds.overflowed() || value.roles.overflowed() || value.ignore.overflowed()) {
        return refuse("the filter",
                      {ErrorCode::limit, "a list in it has more than 8 values; use a predicate"});
    }
    return std::all_of(value.kinds.begin(), value.kinds.end(),
                       [&](Kind one) { return kind("the filter's kind", one); }) &&
           std::all_of(value.roles.begin(), value.roles.end(), [&](Role one) { return role(one); }) &&
           (!value.only || body(value.only, "the filter's only body") != no_slot);
}

void Call::refuse_handle(Body handle, const char* what) const {
    refuse(what,
           {ErrorCode::stale_handle, handle ? "its handle is stale: it was removed, or is not of this world"
                                            : "its handle is zero, meaning none"});
}

}  // namespace abut::detail
