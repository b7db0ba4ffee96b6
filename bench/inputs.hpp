// The seeded worlds and queries that every contestant gets. All coordinates are multiples of 1/32 px, which
// floats hold as exactly as abut does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <vector>

namespace bench {

struct Xy {
    float x;
    float y;
};

struct Aabb {
    float left;
    float top;
    float right;
    float bottom;

    [[nodiscard]] Aabb moved(float x, float y) const { return {left + x, top + y, right + x, bottom + y}; }
    [[nodiscard]] bool overlaps(const Aabb& b) const {
        return (left < b.right) & (b.left < right) & (top < b.bottom) & (b.top < bottom);
    }
};

struct Ray {
    Xy from;
    Xy to;
    float length;
};

class Random {
public:
    explicit Random(std::uint64_t seed = 1) : engine_(seed) {}

    /// A multiple of 1/16 in [low, high).
    float between(float low, float high);
    /// In [0, 1).
    double unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
    double gaussian();

private:
    std::mt19937_64 engine_;
};

/// Boxes within a square, and where queries are asked.
struct Field {
    std::vector<Aabb> boxes;
    float side = 0;
    std::function<Xy(Random&)> spot;
};

/// With no boxes yet.
Field square(float side);
/// Boxes of `smallest` to `largest` px that cover a tenth of a square.
Field scattered(std::size_t count, float smallest = 8, float largest = 48);
/// 100,000 boxes of 2 to 22 px in 60 clusters, one in 200 a platform. Queries are where the boxes are.
Field clustered();
/// 1,000 boxes over 60,000 px.
Field sparse();
/// `scattered`, with a floor and walls.
Field walled(std::size_t count);

/// A square of cells, row by row.
struct Grid {
    int side = 0;
    std::vector<std::uint8_t> cells;

    [[nodiscard]] bool at(int x, int y) const {
        return x >= 0 && y >= 0 && x < side && y < side && cells[static_cast<std::size_t>(y * side + x)] != 0;
    }
};

/// Smooth noise with features about `feature` cells wide, a third of it solid.
Grid terrain(int side, int feature);
/// The solid cells, merged greedily into boxes.
Field merged(const Grid& grid, float cell);

using IsFree = std::function<bool(const Aabb&)>;

/// Whether a box is clear of the field's.
IsFree free_in(const Field& field);
/// Boxes of one size at free spots.
std::vector<Aabb> free_boxes(const Field& field, std::size_t count, Xy size, const IsFree& is_free);
/// Rays in any direction, from free spots.
std::vector<Ray> rays(const Field& field, std::size_t count, const IsFree& is_free, float shortest = 64,
                      float longest = 1024);
/// Each part within `most` of zero.
std::vector<Xy> velocities(std::size_t count, float most);

}  // namespace bench
