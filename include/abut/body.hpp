// Bodies, their kinds and roles, and the filters that select them.
#pragma once

#include <abut/callback.hpp>
#include <abut/shape.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace abut {

/// Names a body, and knows when that body is gone. It holds in every copy of the world made after the body
/// was added. Handles sort in the order that lists use.
struct Body {
    /// Below 2^53, so it fits a double. Zero means no body.
    std::uint64_t id = 0;

    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr auto operator<=>(Body, Body) = default;
};

/// A named type of body, from `World::kind`. Asking for a kind includes its descendants.
struct Kind {
    /// Zero means no kind.
    std::uint32_t id = 0;

    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr auto operator<=>(Kind, Kind) = default;
};

enum class Role : std::uint8_t {
    solid,   ///< Blocks actors and crates. Passes through other solids, and is never pushed.
    actor,   ///< Blocked by solids and crates, and lands on one-way actors. Can be pushed and carried.
    crate,   ///< Blocked by solids, crates and actors. Can be pushed and carried.
    sensor,  ///< Blocks nothing, and notices what overlaps it.
};

inline constexpr std::uint64_t all_layers = ~std::uint64_t{0};

/// All that a body is.
struct BodyDef {
    Shape shape{};
    Vec2 at{};
    Scale scale{};
    /// Degrees, +x toward +y.
    Fixed angle{};
    Role role = Role::solid;
    Kind kind{};
    /// The layers that it is on, a bit each.
    std::uint64_t layers = 1;
    /// The layers that it collides with. Each of two bodies must admit the other.
    std::uint64_t mask = all_layers;
    /// Blocks only what meets it from outside on its facing side.
    bool one_way = false;
    /// An inactive body takes no part in anything.
    bool active = true;
    /// The game's own.
    std::uint64_t user = 0;
    /// The way that it faces if it is one-way, and that its one-way tiles do: a unit axis direction in the
    /// world's axes, or zero for the world's `up`.
    Vec2 facing{};
    /// Which way is up when it walks and rides: a unit axis direction, or zero for the world's `up`.
    Vec2 up{};
};

/// Up to eight values, held in place: written as one value or as a list in braces. A filter with more is
/// refused; use a predicate for those.
template <class T>
class Few {
public:
    static constexpr std::size_t capacity = 8;

    constexpr Few() = default;
    constexpr Few(T value) { add(value); }
    constexpr Few(std::initializer_list<T> values) {
        for (const T value : values) add(value);
    }

    constexpr void add(T value) {
        if (size_ == capacity) {
            overflowed_ = true;
        } else {
            values_[size_++] = value;
        }
    }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr bool overflowed() const { return overflowed_; }
    [[nodiscard]] constexpr const T* begin() const { return values_.data(); }
    [[nodiscard]] constexpr const T* end() const { return values_.data() + size_; }

private:
    std::array<T, capacity> values_{};
    std::uint8_t size_ = 0;
    bool overflowed_ = false;
};

inline constexpr Few<Role> all_roles = {Role::solid, Role::actor, Role::crate, Role::sensor};

/// Which bodies a call looks at: those that pass every field. A filter that names no kind, role or `only`
/// body skips sensors. It owns its fields, so it can be stored.
struct Filter {
    /// Of any of these kinds, or their descendants.
    Few<Kind> kinds{};
    /// On any of these layers. Left as it is, it also passes bodies on no layer.
    std::uint64_t layers = all_layers;
    /// In any of these roles.
    Few<Role> roles{};
    /// This body alone.
    Body only{};
    /// Not these. A stale or zero handle is harmless.
    Few<Body> ignore{};
    /// In queries, take each body as its bounding box.
    bool bounds_only = false;
};

/// A last say on each body that passes the filter. It may be asked in any order, and more than once.
using Predicate = Callback<bool(Body)>;

}  // namespace abut
