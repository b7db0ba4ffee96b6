// From a shape's own coordinates to the world's, rounded to the grid without opening cracks.
#pragma once

#include "geometry/figure.hpp"

namespace abut::detail {

/// Upright maps round each coordinate by itself, so level and upright seams stay shut. A turned polygon
/// rounds its corners, which its pieces share. The parts of other shapes meet along each other's edges, so
/// those turn by a matrix rounded to the grid, which takes whole pixels to grid points exactly.
class Transform {
public:
    Transform(const Pose& pose, Point at);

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
    // The matrix, in units of 2^-40.
    Point row_x_;
    Point row_y_;
    Point anchor_{0, 0};
    Point offset_;
    bool is_shift_;
    bool is_upright_;
    bool spreads_ = false;
};

}  // namespace abut::detail
