#include "motion/push/step.hpp"

#include "motion/footing.hpp"

namespace abut::detail::pushing {

namespace {

// Where the outline from a piece on is at 45 degrees, between the two ways.
Point shoulder(const Figure& figure, const Piece& piece, Point first, Point second, i64 most) {
    // A shade more than the root of a half, so that a round foot ends clear of the steep part.
    const i64 out = piece.is_round() ? piece.radius * 46'345 / one_pixel + 2 : 0;
    return turning_point(figure, piece, first + second, first, most) + (first + second) * out;
}

// Whether there is something fixed just behind a point, and no more than a step below it.
bool has_ground(const Cast& cast, Slot slot, Point at, Point ahead, Point up) {
    const WorldData& world = *cast.world;
    const Figure probe = box_figure(box_around(at, at - up * (cast.rules.step_up + 1) - ahead));
    bool is_open = true;
    world.index.overlap(probe.bounds, [&](Slot other) {
        return is_open = cast.may_yield(other) || !cast.is_present(other) ||
                         !collide(world.cores[slot], world.cores[other]) ||
                         !overlaps(probe, world.figure(other));
    });
    return !is_open;
}

}  // namespace

// Onto a low piece it steps whole. Otherwise its toe need only come level with the other's brow, if that is
// within a step of its sole or of the ground before it.
i64 lift_over(const Cast& cast, Slot slot, const Meeting& meeting, Point ahead, Point up) {
    const auto& [body, ledge, mine, theirs] = meeting;
    const i64 step_up = cast.rules.step_up;
    const Point brow = shoulder(ledge, theirs, -ahead, up, step_up);
    const Point toe = shoulder(body, mine, ahead, -up, step_up);
    const i64 sole = sole_of(body, mine, ahead, up);
    const i64 whole = (std::max)(front_along(theirs.bounds, up), along(up, brow)) - sole;
    const i64 rise = along(up, brow - toe);
    if (whole <= step_up) return whole;
    if (rise <= 0 || along(up, brow) - sole <= step_up) return rise;
    // The ground is looked for at the foot of the riser, or as far out as 45 degrees if that is nearer.
    const i64 base = std::clamp(front_along(theirs.bounds, -ahead) + along(ahead, brow), i64{0}, step_up + 1);
    const bool is_near = rise - along(ahead, brow - toe) <= 2 * step_up;
    return is_near && has_ground(cast, slot, brow - ahead * base, ahead, up) ? (std::min)(rise, step_up)
                                                                             : whole;
}

}  // namespace abut::detail::pushing
