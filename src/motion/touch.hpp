// The one record of a contact, for `move`, `walk` and `push`.
#pragma once

#include <tuple>

#include "geometry/pairs.hpp"
#include "world/world_data.hpp"

namespace abut::detail {

/// Where a mover touches another body, with one of its pieces or several.
struct Touch {
    Slot slot;
    /// Toward the mover.
    Point normal;
    /// Around where they touch.
    Box where;
    /// How wide the contact is in all, along the axis that it lies nearest to.
    i64 width;
    /// How many steps apart they are, and whether the normal is a curve's. A face that is near but buried
    /// loses to the true one by these.
    i64 gap = 0;
    bool is_curved = false;
    /// Of the piece touched most widely: that width, a point of it, and its tile if it is one.
    i64 widest = 0;
    Point spot{0, 0};
    Cell cell{-1, -1};

    static Touch of(Slot slot, Point normal, const Box& where, const Box& piece, Cell cell) {
        const i64 width = longer_side(where.hi - where.lo);
        const Point middle = centre(where);
        const Point spot{(std::max)((std::min)(middle.x, piece.hi.x - 1), piece.lo.x),
                         (std::max)((std::min)(middle.y, piece.hi.y - 1), piece.lo.y)};
        return {slot, normal, where, width, 0, false, width, spot, cell};
    }
    static Touch of(Slot slot, const Meeting& meeting, Point shift, Point normal) {
        return of(slot, normal, contact_box(meeting.mine, shift, meeting.theirs, normal),
                  meeting.theirs.bounds, meeting.theirs.cell);
    }

    /// Takes in another piece of the same body. The outcome does not depend on the order.
    void merge(const Touch& other, Point up);
    /// Whether this is the one to name as a floor: the wider, the closer, and then the lower handle.
    [[nodiscard]] bool outranks(const Touch& other) const {
        if (width != other.width) return width > other.width;
        return std::tie(gap, is_curved, slot) < std::tie(other.gap, other.is_curved, other.slot);
    }
};

Cell cell_under(const Figure& figure, const Touch& touch);

inline Contact contact_of(const WorldData& world, const Touch& touch) {
    const bool is_known = touch.cell.x >= 0 || world.cores[touch.slot].is_box;
    const Point unit =
        on_axis(touch.normal) ? signs(touch.normal) * one_pixel : resized(touch.normal, one_pixel);
    return {world.handle(touch.slot), as_vec(unit), as_vec(centre(touch.where)),
            is_known ? touch.cell : cell_under(world.figure(touch.slot), touch)};
}

}  // namespace abut::detail
