// Vectors and rectangles. y points down.
#pragma once

#include <abut/fixed.hpp>

namespace abut {

/// A position or a move, in pixels.
struct Vec2 {
    Fixed x;
    Fixed y;

    constexpr Vec2() = default;
    constexpr Vec2(Fixed x_value, Fixed y_value) : x(x_value), y(y_value) {}

    [[nodiscard]] constexpr bool valid() const { return x.valid() && y.valid(); }

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }

    // By a Fixed, a plain number or (to multiply) a Factor.
    template <std::convertible_to<Factor> T>
    friend Vec2 operator*(Vec2 a, T k) {
        return {a.x * k, a.y * k};
    }
    template <std::convertible_to<Factor> T>
    friend Vec2 operator*(T k, Vec2 a) {
        return a * k;
    }
    template <std::convertible_to<Fixed> T>
    friend Vec2 operator/(Vec2 a, T k) {
        return {a.x / k, a.y / k};
    }
    template <std::convertible_to<Factor> T>
    Vec2& operator*=(T k) {
        return *this = *this * k;
    }
    template <std::convertible_to<Fixed> T>
    Vec2& operator/=(T k) {
        return *this = *this / k;
    }
};

Fixed dot(Vec2 a, Vec2 b);
Fixed length(Vec2 v);
/// The vector of the given length that points as `v` does; zero if `v` is.
Vec2 direction(Vec2 v, Fixed length = 1);
/// `v` turned by an angle, +x toward +y.
Vec2 rotate(Vec2 v, Fixed degrees);
/// `v` mirrored in a surface, as in a ricochet; unchanged if the normal is zero.
Vec2 reflect(Vec2 v, Vec2 normal);

/// A scale along each axis; a negative one mirrors.
struct Scale {
    Factor x = 1;
    Factor y = 1;

    constexpr Scale() = default;
    constexpr Scale(Factor x_value, Factor y_value) : x(x_value), y(y_value) {}

    friend constexpr bool operator==(Scale, Scale) = default;
};

/// An upright rectangle, in pixels.
struct Rect {
    Fixed x{};
    Fixed y{};
    Fixed w{};
    Fixed h{};

    [[nodiscard]] constexpr Fixed right() const { return x + w; }
    [[nodiscard]] constexpr Fixed bottom() const { return y + h; }
    [[nodiscard]] Vec2 centre() const { return {x + w / 2, y + h / 2}; }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// A column and a row of a mask or a tile map.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
};

/// A rectangle of columns and rows.
struct CellRect {
    int x = 0;
    int y = 0;
    int w = 0;
    int h = 0;

    friend constexpr bool operator==(CellRect, CellRect) = default;
};

}  // namespace abut
