// A lead that turns. Its planes are taken from where it ends the stride, on the side where the other was.
#include "motion/push/stride.hpp"

namespace abut::detail::pushing {

namespace {

// Whether a figure of several pieces is in a one-way piece already, given a point of each of the two that
// meet.
bool is_on_its_way_through(const Meeting& meeting, Point mine, Point theirs) {
    const auto is_sunk = [](const Figure& upper, const Figure& plank, Point tip) {
        return upper.has_seams() && is_sunk_in(upper, plank, {tip, tip});
    };
    if (meeting.theirs_is_one_way()) return is_sunk(meeting.a, meeting.b, theirs);
    return meeting.mine_is_one_way() && is_sunk(meeting.b, meeting.a, mine);
}

}  // namespace

void Stride::turn_member(Member& turner, i64 degrees) {
    const Placed placed = cast_->world->placed(turner.slot);
    const Pose& pose =
        poses_.emplace_back(placed.shape, placed.scale, placed.angle + Fixed::from_raw(degrees));
    turner.turns = true;
    turner.figure.bounds = pose.bounds().value_or(Box{}) + turner.figure.at;
    turner.figure.pose = pose.is_box() ? nullptr : &pose;
}

// How turning moves a point of a member.
Point Stride::turning_at(u32 index, Point p) const {
    const Member& turner = member(index);
    return turner.turns ? turned_about(p, turner.figure.at, turn_of(leads_[index].turn)) - p : Point{0, 0};
}

// The most that it moves any of its points within a box.
i64 Stride::turning_within(u32 index, const Box& box) const {
    const Member& turner = member(index);
    if (!turner.turns) return 0;
    const Point pivot = turner.figure.at;
    return arc_length((std::min)(farthest_from(pivot, box), farthest_from(pivot, turner.figure.bounds)),
                      leads_[index].turn);
}

// A member's piece as it was before the stride.
void Stride::turn_back(const Member& turner, Turn back, const Piece& now, Piece& before) const {
    if (!turner.turns) return before.assign(now);
    before = turned_about(now, turner.figure.at, back);
    // A sprite's box stays upright.
    if (const Figure old = cast_->world->figure(turner.slot); old.pose == nullptr) before.set_box(old.bounds);
}

// A plane is sure for a straight move only, so wherever it leaves doubt the stride is halved.
std::optional<Stride::Hit> Stride::turning_hit(u32 index, Point by) {
    constexpr i64 play = one_pixel / 128 * fine_step;
    const Pair& pair = pairs_[index];
    const auto [first, second] = pair.ends;
    const Member& a = member(first);
    const Member& b = member(second);
    const auto travel_of = [&](u32 turner, u32 other) {
        return turning_within(turner, grown(member(other).figure.bounds, longer_side(by)));
    };
    const i64 travel = travel_of(first, second) + travel_of(second, first);
    // How far an arc bulges from its chord.
    const i64 angle =
        (a.turns ? magnitude(leads_[first].turn) : 0) + (b.turns ? magnitude(leads_[second].turn) : 0);
    const i64 bulge = arc_length(travel + 2 * longer_side(by), angle) / 8 * fine_step;
    const std::array back{a.turns ? turn_of(-leads_[first].turn) : Turn{},
                          b.turns ? turn_of(-leads_[second].turn) : Turn{}};

    std::optional<Hit> nearest;
    bool is_doubtful = false;
    const Box reach = grown(swept(a.figure.bounds, by), travel + 1);
    if (!touches(reach, b.figure.bounds)) return nearest;
    for_each_pair(a.figure, by, b.figure, travel + 1, 1, [&](const Piece& mine, const Piece& theirs) {
        if (!touches(grown(swept(mine.bounds, by), travel + 1), theirs.bounds)) return true;
        std::array<Piece, 2> before;
        turn_back(a, back[0], mine, before[0]);
        turn_back(b, back[1], theirs, before[1]);
        const Divide was = best_divide(before[0], before[1]);
        const Divide now = best_divide(mine, theirs, was.normal);
        const i64 gap = now.room + fine_along(now.normal, by * fine_step);
        if (gap >= 0 && ((std::min)(gap, was.room) >= bulge || bulge <= play)) return true;

        // One-way pieces are judged as they were, and clear of the error of turning them back.
        const Point clear = resized(was.normal, 4 - (std::min)(was.room >> fine_bits, i64{0}));
        before[0].translate(clear);
        const Figure was_a = cast_->world->figure(a.slot).shifted(clear);
        const Figure was_b = cast_->world->figure(b.slot);
        const Meeting meeting{was_a, was_b, before[0], before[1]};
        if (meeting.is_one_way() && was.room < -4 * fine_step &&
            overlaps(cast_->world->figure(a.slot), was_b))
            return true;
        if (is_on_its_way_through(meeting, was.tips[0] + clear, was.tips[1])) return true;
        std::optional<Parting> parting = parting_of(pair, meeting, was, {0, 0});
        if (!parting) return true;
        parting->is_turned = true;

        const bool is_through =
            divide_along(mine, theirs, -now.normal).room >= fine_along(now.normal, by * fine_step);
        const bool collides =
            gap < 0 && (overlaps(mine, by, theirs) || (is_through && now.low <= 0 && now.high >= 0));
        is_doubtful = is_doubtful || bulge > play ||
                      (collides ? (std::max)(-gap, was.room) > one_pixel * fine_step : -gap > 2 * play);
        const Ratio time{(std::max)(was.room, i64{0}), i64{1} << 62};
        const int later = nearest ? order(time, nearest->time) : -1;
        if (!collides || later > 0) return true;
        parting->divide = divide_after(mine, by, theirs, now.normal);
        if (cast_->shuns(a.slot, b.slot, parting->divide.normal))
            parting->divide = next_face(pair, mine, theirs, parting->divide);
        if (later < 0 || parting->divide.precedes(nearest->parting.divide))
            nearest = Hit{index, time, *parting, true};
        return true;
    });
    if (is_doubtful) cut_ = (std::min)(cut_, (std::max)(pacing_.length / 2, pacing_.least));
    return nearest;
}

}  // namespace abut::detail::pushing
