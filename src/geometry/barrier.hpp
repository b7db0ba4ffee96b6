// The surface that a body feels, made of all the pieces that it touches. This is where seams vanish.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "geometry/contact.hpp"

namespace abut::detail {

class Barrier {
public:
    void clear() { count_ = 0; }
    void add(const Wedge& wedge);

    [[nodiscard]] bool blocks(Point way) const {
        bool any = false;
        for (const Wedge& wedge : wedges()) any = any || wedge.blocks(way);
        return any;
    }
    [[nodiscard]] bool has_face(Point n) const;
    /// Whether a face of a wedge is part of the surface, and not buried by another piece.
    [[nodiscard]] bool exposes(const Wedge& wedge, Point n) const {
        return !wedge.is_corner() || !blocks(wedge.along_face(n));
    }
    /// The normal of the face that `way` runs into: one to slide along if there is one, and at an exposed
    /// corner the one that keeps the sideways part. Nothing if the way is clear, or if no face in it is
    /// exposed.
    [[nodiscard]] std::optional<Point> face_against(Point way, Point up) const;

    /// `way` projected onto a face and rounded so as to go into none; zero if that is blocked too.
    [[nodiscard]] Point slide(Point way, Point n) const;

private:
    [[nodiscard]] std::span<const Wedge> wedges() const { return {wedges_.data(), count_}; }

    // Distinct and sorted. Were there ever more, the first would do: the next sweep still stops at the rest.
    std::array<Wedge, 24> wedges_;
    std::size_t count_ = 0;
};

/// `way` mirrored in a face, and rounded so as not to go into it.
Point mirrored(Point way, Point n);

}  // namespace abut::detail
