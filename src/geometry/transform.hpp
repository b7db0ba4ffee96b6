// From a shape's own coordinates to the world's, rounded to the grid without opening cracks.
#pragma once

#include <abut/shape.hpp>

#include "geometry/probe.hpp"
#include "math/exact.hpp"

namespace abut::detail {

struct Pose;

/// The fractional bits of a matrix, and of a scale.
inline constexpr int matrix_bits = 40;
inline constexpr i64 matrix_one = i64{1} << matrix_bits;

/// Upright maps round each coordinate by itself, so level and upright seams stay shut. A turned polygon
/// rounds its corners, which its pieces share. The parts of other shapes meet along each other's edges, so
/// those turn by a matrix rounded to the grid, which takes whole pixels to grid points exactly.
class Transform {
public:
    Transform() = default;
    /// For position zero.
    explicit Transform(const Pose& pose);

    [[nodiscard]] Transform shifted(Point by) const {
        Transform result = *this;
        result.offset_ += by;
        return result;
    }

    [[nodiscard]] bool is_shift() const { return is_shift_; }
    [[nodiscard]] bool is_upright() const { return is_upright_; }
    /// Whether corners that miss the grid must take in every grid point around them to keep seams shut.
    [[nodiscard]] bool spreads() const { return spreads_; }
    [[nodiscard]] bool is_flat() const { return cross(row_x_, row_y_) == 0; }

    [[nodiscard]] Point map(Point local) const {
        return is_shift_ ? local + offset_ : offset_ + map_vector(local - anchor_);
    }
    [[nodiscard]] Point map_vector(Point local) const;
    /// The grid points around where a point goes.
    [[nodiscard]] Box map_outward(Point local) const;
    [[nodiscard]] Box map_bounds(const Box& local) const;

    /// The path in the shape's coordinates. The transform must not be flat.
    [[nodiscard]] Probe probe(const Path& path) const;

    /// Whether the whole shape stays small enough to compute with.
    static bool is_tame(const Pose& pose);

private:
    void coarsen(const Shape& shape);

    Point row_x_{matrix_one, 0};
    Point row_y_{0, matrix_one};
    std::array<Probe::Pair, 2> inverse_{};
    Point anchor_{0, 0};
    Point offset_{0, 0};
    bool is_shift_ = true;
    bool is_upright_ = true;
    bool spreads_ = false;
};

}  // namespace abut::detail
