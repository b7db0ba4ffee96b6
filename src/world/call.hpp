// Checking the input of a public call, and guarding the world while the game's callbacks run.
#pragma once

#include "math/convert.hpp"
#include "math/hints.hpp"
#include "world/message.hpp"
#include "world/world_data.hpp"

namespace abut::detail {

/// While one lives, this thread may not change the world.
class CallbackGuard {
public:
    /// Costs next to nothing when it is not `needed`.
    explicit CallbackGuard(const WorldData& world, bool needed = true, bool reporting = false)
        : world_(needed ? &world : nullptr), reporting_(reporting) {
        if (needed) enter();
    }
    ~CallbackGuard() {
        if (world_ != nullptr) leave();
    }
    CallbackGuard(const CallbackGuard&) = delete;
    CallbackGuard(CallbackGuard&&) = delete;
    CallbackGuard& operator=(const CallbackGuard&) = delete;
    CallbackGuard& operator=(CallbackGuard&&) = delete;

    static bool none_lives() { return innermost == nullptr; }
    static bool is_guarded(const WorldData& world) { return !none_lives() && guards(world); }
    static bool is_reporting(const WorldData& world);

private:
    static bool guards(const WorldData& world);
    void enter();
    void leave();

    static inline thread_local const CallbackGuard* innermost = nullptr;

    const WorldData* world_;
    const CallbackGuard* outer_ = nullptr;
    bool reporting_;
};

/// Each check is true if the input is good, and otherwise reports it.
class Call {
public:
    Call(const WorldData& world, const char* name) : world_(world), name_(name) {}

    /// Always false. The values take the place of the sentence's "{}"s.
    template <class... Values>
    ABUT_NOINLINE bool refuse(ErrorCode code, const char* sentence, Values... values) const {
        Message message(reported_name(), sentence);
        (message.fill(values), ...);
        return report(code, message);
    }
    bool refuse(const char* what, const Fault& fault) const;
    template <class... Values>
    bool require(bool good, const char* sentence, Values... values) const {
        return good || refuse(ErrorCode::invalid_argument, sentence, values...);
    }
    bool accept(const char* what, const std::optional<Fault>& fault) const {
        return !fault || refuse(what, *fault);
    }

    [[nodiscard]] bool may_write() const { return !CallbackGuard::is_guarded(world_) || refuse_write(); }
    [[nodiscard]] bool position(const char* what, Vec2 at) const {
        return within(to_point(at), position_limit) || accept(what, position_fault(at));
    }
    /// From zero to the width of the world.
    [[nodiscard]] bool size(const char* what, Fixed value) const {
        return static_cast<u64>(value.raw()) <= 2 * position_limit || refuse_size(what, value);
    }
    [[nodiscard]] bool rect(const Rect& value) const;
    /// A unit axis direction, or zero.
    [[nodiscard]] bool direction(const char* what, Vec2 value) const {
        const Point p = to_point(value);
        return is_zero(p) || (position(what, value) &&
                              require(on_axis(p) && p == signs(p) * one_pixel,
                                      "{} is {}, but must be a unit axis direction or zero", what, value));
    }
    /// No kind is good too.
    [[nodiscard]] bool kind(const char* what, Kind value) const;
    [[nodiscard]] bool role(Role value) const;
    [[nodiscard]] bool filter(const Filter& value) const {
        return (value.kinds.empty() && value.roles.empty() && !value.only && !value.ignore.overflowed()) ||
               named_filter(value);
    }
    [[nodiscard]] bool in_range(bool stays) const {
        return stays ||
               refuse(ErrorCode::out_of_range, "a body would end further than 4,000,000 px from the origin");
    }

    /// None if the handle is stale.
    [[nodiscard]] Slot body(Body handle, const char* what = "the body") const {
        const Slot slot = world_.slot_of(handle);
        if (slot == no_slot) refuse_handle(handle, what);
        return slot;
    }
    /// None also if the world may not be changed now.
    [[nodiscard]] Slot body_to_change(Body handle) const { return may_write() ? body(handle) : no_slot; }

private:
    [[nodiscard]] const char* reported_name() const;
    [[nodiscard]] bool report(ErrorCode code, const Message& message) const;
    [[nodiscard]] bool named_filter(const Filter& value) const;
    [[nodiscard]] bool refuse_write() const;
    [[nodiscard]] bool refuse_size(const char* what, Fixed value) const;
    void refuse_handle(Body handle, const char* what) const;

    const WorldData& world_;
    const char* name_;
};

}  // namespace abut::detail
