// Shorthand for setting up small worlds in tests.
#pragma once

#include "form.hpp"

#include <gtest/gtest.h>

#include <string_view>

namespace abut {

using Bodies = std::vector<Body>;

inline constexpr Fixed step = Fixed::from_raw(1);

/// A world in which a refused call fails the test.
struct Sketch : World {
    explicit Sketch(const WorldOptions& options = {}) : World(options) {
        on_error([](const Error& error) { ADD_FAILURE() << error.message; });
    }

    /// A box whose position is its top left corner.
    Body box(const Rect& r, Role role = Role::solid) {
        return add({.shape = Shape::box(0, 0, r.w, r.h), .at = {r.x, r.y}, .role = role});
    }
    Body actor(const Rect& r) { return box(r, Role::actor); }
    Body crate(const Rect& r) { return box(r, Role::crate); }
    Body sensor(const Rect& r) { return box(r, Role::sensor); }
    Body plank(const Rect& r) {
        return add({.shape = Shape::box(0, 0, r.w, r.h), .at = {r.x, r.y}, .one_way = true});
    }
    Body polygon(std::initializer_list<Vec2> points) { return add({.shape = Shape::polygon(points)}); }
};

inline constexpr WorldOptions top_down{.up = {0, 0}};

/// A mask with a pixel for each '#'.
inline Shape picture(const std::vector<std::string_view>& rows, Vec2 origin = {}) {
    const auto is_set = [&](int x, int y) {
        return rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '#';
    };
    return Shape::mask(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), is_set, origin);
}

inline Shape full_mask(int columns, int rows) {
    return Shape::mask(columns, rows, [](int, int) { return true; });
}

/// By default, within a flush gap.
inline testing::AssertionResult close_to(Vec2 actual, Vec2 expected, Fixed tolerance = 1.0 / 4096) {
    if (actual.valid() && abs(actual.x - expected.x) <= tolerance &&
        abs(actual.y - expected.y) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual << " is not within " << tolerance << " of " << expected;
}

}  // namespace abut
