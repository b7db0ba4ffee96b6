// What the C API's worlds and reports hold, and the checks that only C's input needs.
#pragma once

#include <atomic>
#include <tuple>

#include "c/convert.hpp"

struct abut_report {
    abut::Report motion;
    abut::SensorEvents events;
    std::vector<abut::Shape> loose;
    std::vector<abut_mark> marks;
    std::vector<abut::Vec2> points;
};

struct abut_world {
    abut_world() { keep_errors(); }

    /// Sends the world's refusals to `refuse`.
    void keep_errors();
    void refuse(std::int32_t code, const char* message) const;
    /// Always false.
    bool refuse(const char* call, const char* what, const char* cause,
                std::int32_t code = ABUT_ERROR_INVALID_ARGUMENT) const;

    template <class T>
    bool accepts(const char* call, const char* what, const T* value) const {
        return abut::detail::c::is_set_up(value) ||
               refuse(call, what, "must be set up by the _init function of this version of abut");
    }

    /// Has `fill` make a list, and copies that out. The room is kept for the next call; a query on another
    /// thread or in a callback finds it taken, and makes its own.
    template <class T, class Out, class Fill>
    std::int32_t list(Out* out, std::int32_t capacity, Fill fill) const {
        const bool is_taken = lists_are_taken.exchange(true, std::memory_order_acquire);
        std::vector<T> own;
        std::vector<T>& values = is_taken ? own : std::get<std::vector<T>>(lists);
        fill(values);
        const std::int32_t count = abut::detail::c::give_list(values, out, capacity);
        if (!is_taken) lists_are_taken.store(false, std::memory_order_release);
        return count;
    }

    abut::World world;
    bool prints_errors = true;

    // Queries on many threads may be refused at once, so a thread claims the error before it touches it.
    enum class Slot { empty, claimed, full };
    mutable std::atomic<Slot> error_slot{Slot::empty};
    mutable abut_error error{};

    mutable std::atomic<bool> lists_are_taken{false};
    mutable std::tuple<std::vector<abut::Body>, std::vector<abut::BodyPair>, std::vector<abut::RayHit>,
                       std::vector<abut::RaySpan>, std::vector<abut::Vec2>, std::vector<std::uint8_t>>
        lists;
    std::vector<abut::Push> pushes;
};

namespace abut::detail::c {

/// A C filter as the library takes it. False if it was refused.
class Selector {
public:
    Selector(const abut_world* world, const char* call, const abut_filter* given)
        : given_(given), is_good_(given == nullptr || read(*world, call)) {}

    explicit operator bool() const { return is_good_; }
    [[nodiscard]] const Filter& filter() const { return filter_; }
    [[nodiscard]] Predicate predicate() const {
        return given_ != nullptr && given_->predicate != nullptr ? Predicate(*this) : Predicate();
    }
    bool operator()(Body body) const { return given_->predicate(given_->context, to_c(body)); }

private:
    bool read(const abut_world& world, const char* call);

    Filter filter_;
    const abut_filter* given_;
    bool is_good_;
};

/// For the calls that look at sensors too by default, and that take no predicate.
bool read_broad_filter(const abut_world* world, const char* call, const abut_filter* given, Filter& filter);

}  // namespace abut::detail::c
