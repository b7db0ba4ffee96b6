#include "world/call.hpp"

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

const char* Call::reported_name() const {
    return Alias::current.name != nullptr ? Alias::current.name : name_;
}

bool Call::report(ErrorCode code, const Message& message) const {
    if (CallbackGuard::is_reporting(world_) || Alias::current.has_reported) return false;
    // The handler's own calls go by their own names.
    const char* const alias = std::exchange(Alias::current, {}).name;
    const CallbackGuard guard(world_, true, true);
    if (world_.error_handler) {
        (*world_.error_handler)({code, message.text()});
    } else {
        static_cast<void>(std::fprintf(stderr, "abut: %s\n", message.text()));
    }
    Alias::current = {alias, alias != nullptr};
    return false;
}

ABUT_NOINLINE bool Call::refuse(const char* what, const Fault& fault) const {
    return refuse(fault.code, fault.sentence, what, fault.value);
}

bool Call::refuse_write() const {
    return refuse(ErrorCode::in_callback, "the world cannot be changed from inside one of its callbacks");
}

bool Call::refuse_size(const char* what, Fixed value) const {
    if (!value.valid())
        return refuse(ErrorCode::invalid_number,
                      "{} is invalid, from a NaN, an overflow or a division by zero", what);
    if (value < 0) return require(false, "{} is {}, but must not be negative", what, value);
    return refuse(ErrorCode::out_of_range, "{} is {}, but must be at most 8,000,000", what, value);
}

bool Call::rect(const Rect& value) const {
    return position("the rectangle's corner", {value.x, value.y}) && size("the rectangle's width", value.w) &&
           size("the rectangle's height", value.h) &&
           position("the rectangle's far corner", {value.right(), value.bottom()});
}

bool Call::kind(const char* what, Kind value) const {
    return value.id <= world_.kind_count() ||
           refuse(ErrorCode::stale_handle, "{} has the id {}, which no kind of this world has", what,
                  value.id);
}

bool Call::role(Role value) const {
    return require(value <= Role::sensor, "the role is {}, but must be solid, actor, crate or sensor",
                   static_cast<int>(value));
}

ABUT_NOINLINE bool Call::named_filter(const Filter& value) const {
    const auto too_long = [&](const char* list) {
        return refuse(ErrorCode::limit, "the filter's {} list has more than 8 values; use a predicate", list);
    };
    if (value.kinds.overflowed()) return too_long("kinds");
    if (value.roles.overflowed()) return too_long("roles");
    if (value.ignore.overflowed()) return too_long("ignore");
    return std::all_of(value.kinds.begin(), value.kinds.end(),
                       [&](Kind one) { return kind("the filter's kind", one); }) &&
           std::all_of(value.roles.begin(), value.roles.end(), [&](Role one) { return role(one); }) &&
           (!value.only || body(value.only, "the filter's only body") != no_slot);
}

void Call::refuse_handle(Body handle, const char* what) const {
    refuse(ErrorCode::stale_handle,
           handle ? "{} has the stale handle {}: it was removed, or belongs to another world"
                  : "{} has the handle {}, which means no body",
           what, handle);
}

}  // namespace abut::detail
