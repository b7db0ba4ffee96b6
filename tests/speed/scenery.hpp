// Seeded worlds of every shape, on a coarse lattice so that edges and corners often meet exactly.
#pragma once

#include <abut/abut.hpp>

#include <array>
#include <random>
#include <vector>

namespace abut::testing {

class Scenery {
public:
    static constexpr int side = 256;

    explicit Scenery(std::uint64_t seed) : random_(seed) {}

    int below(int n) { return static_cast<int>(random_() % static_cast<std::uint64_t>(n)); }
    bool one_in(int n) { return below(n) == 0; }

    /// Mostly a multiple of 4 px, or a few steps off one; sometimes anything.
    Fixed number(int low, int high) {
        const Fixed whole = low + below((high - low) / 4 + 1) * 4;
        if (one_in(8)) return whole + Fixed::from_raw(below(41) - 20);
        if (one_in(8)) return whole + below(4);
        return one_in(6) ? whole + Fixed::from_raw(below(4 << 16)) : whole;
    }
    Vec2 vector(int low, int high) { return Vec2{number(low, high), number(low, high)}; }
    Vec2 spot() { return vector(-16, side + 16); }

    Shape box() { return Shape::box({0, 0, number(4, 40), number(4, 24)}); }

    Shape mask() {
        const int grain = 1 << below(5);
        const int sparseness = 2 + below(12);
        const int size = one_in(4) ? 150 : 20;
        std::vector<bool> set(static_cast<std::size_t>(size * size));
        for (auto&& bit : set) bit = one_in(sparseness);
        const auto is_set = [&](int x, int y) -> bool {
            return set[static_cast<std::size_t>(y / grain * size + x / grain)];
        };
        const int rows = size - below(9);
        return Shape::mask(size, rows, is_set, vector(0, 8));
    }

    Shape tiles() {
        const int height = one_in(3) ? 8 : 16;
        const std::array palette{Shape::box(0, 0, 16, height),
                                 Shape::polygon({{0, height}, {16, 0}, {16, height}}),
                                 Shape::box(0, 0, 16, 4),
                                 one_in(2) ? Shape::polygon({{0, 4}, {4, 0}, {12, 0}, {16, 4}, {8, 8}})
                                           : Shape::capsule(4, 4, one_in(2) ? 4 : 12, 4, 4)};
        const bool mixed = one_in(2);
        std::vector<Tile> cells(std::size_t{12} * 10);
        for (Tile& cell : cells) {
            if (!one_in(4)) continue;
            cell = {static_cast<std::uint16_t>(mixed && one_in(2) ? 2 + below(3) : 1), one_in(2), one_in(2),
                    mixed && one_in(height == 16 ? 3 : 40), one_in(8)};
        }
        return Shape::tiles(12, 10, {16, height}, palette, cells);
    }

    Shape any_shape() {
        switch (below(10)) {
            case 0:
            case 1: return tiles();
            case 2: return Shape::circle(0, 0, number(4, 16));
            case 3: return Shape::polygon({{0, 0}, {24, 8}, {4, 20}});
            case 4: return Shape::polygon({{4, 0}, {12, 0}, {16, 8}, {12, 16}, {4, 16}, {0, 8}});
            case 5: return Shape::polygon({{0, 0}, {12, 8}, {20, 4}, {32, 12}, {40, 0}, {40, 20}, {0, 20}});
            case 6: {
                const Vec2 end = vector(0, 24);
                return Shape::capsule(0, 0, one_in(2) ? 0 : end.x, end.y, number(4, 12));
            }
            default: return mask();
        }
    }

    Placed placed(bool is_box) {
        Placed result{is_box ? box() : any_shape(), spot()};
        constexpr std::array scales{1.0, -1.0, 2.0, -3.0, 0.75};
        const auto scale = [&] { return scales[static_cast<std::size_t>(below(5))]; };
        if (one_in(3)) result.scale = Scale{scale(), scale()};
        if (one_in(is_box ? 40 : 6)) result.angle = one_in(2) ? 90 : 33;
        return result;
    }

    World world(int boxes, int others) {
        World result;
        for (int i = 0; i < boxes + others; ++i) {
            const Placed p = placed(below(boxes + others) < boxes);
            const Role role = one_in(6) ? static_cast<Role>(below(4)) : Role::solid;
            result.add({.shape = p.shape,
                        .at = p.at,
                        .scale = p.scale,
                        .angle = p.angle,
                        .role = role,
                        .layers = one_in(5) ? 2U : 1U,
                        .one_way = one_in(12)});
        }
        return result;
    }

private:
    std::mt19937_64 random_;
};

}  // namespace abut::testing
