// Which bodies a stride must keep apart.
#include "motion/push/stride.hpp"

namespace abut::detail::pushing {

namespace {

// Up to here a move is searched for all round, and beyond it along its path.
constexpr i64 short_way = 16 * one_pixel;

// Whether `a` comes to touch `b` as it goes along `way`, given that all it sweeps does.
bool passes_by(const Box& a, Point way, const Box& b) {
    const Box shifts{b.lo - a.hi, b.hi - a.lo};
    const Point n = perp(way);
    return dot(n, {n.x > 0 ? shifts.hi.x : shifts.lo.x, n.y > 0 ? shifts.hi.y : shifts.lo.y}) >= 0 &&
           dot(n, {n.x > 0 ? shifts.lo.x : shifts.hi.x, n.y > 0 ? shifts.lo.y : shifts.hi.y}) <= 0;
}

bool is_in_overlap(const Figure& a, const Figure& b) {
    return overlaps(a.bounds, b.bounds) &&
           !for_each_pair(a, b, 0, [&](const Piece& mine, const Piece& theirs) {
               return Meeting{a, b, mine, theirs}.is_one_way() || !overlaps(mine, {0, 0}, theirs);
           });
}

}  // namespace

u32 Stride::join(Slot slot) {
    if (const u32 index = members_.index_of(slot); index != none) return index;
    members_[slot].figure = cast_->world->placed_figure(slot);
    solver_.bodies.push_back({.loose = cast_->rules.pushes && cast_->may_yield(slot)});
    return static_cast<u32>(solver_.bodies.size() - 1);
}

// Pairs a member with all that it may meet, unless that has been done.
void Stride::look_around(u32 index, Point way) {
    Member& self = member(index);
    const Box bounds = self.figure.bounds;
    const i64 size = longer_side(way) + turning_within(index, bounds);
    if (self.is_buried || self.searched > 2 * size) return;
    found_.clear();
    const bool is_in_lane = !is_zero(lane_) && signs(way) == lane_;
    if (is_in_lane) {
        if (along(lane_, self.searched_path) >= size) return;
        self.searched_path = way;
        // What lies beyond a crate like itself is that crate's to meet.
        for (i64 reach = (std::min)(size, short_way);; reach = (std::min)(size, 4 * reach)) {
            search(index, swept(bounds, lane_ * reach), {0, 0});
            const auto is_shield = [&](Slot other) {
                return shields(other, self.slot) && front_along(cast_->world->cores[other].bounds, lane_) <=
                                                        front_along(bounds, lane_) + reach;
            };
            if (reach == size || self.is_buried) break;
            if (std::ranges::any_of(found_, is_shield)) {
                relies_on_lane_ = true;
                break;
            }
            found_.clear();
        }
    } else if (size <= short_way || self.turns) {
        // Of two that move, the faster finds the other.
        self.searched = 3 * size + 1;
        search(index, grown(detail::join(bounds, cast_->world->cores[self.slot].bounds), self.searched),
               {0, 0});
    } else if (self.searched_far != way) {
        self.searched_far = way;
        search(index, bounds, way);
    }
    if (!self.is_buried) pair_up(index);
}

// Lists what a member collides with on its way from a region, or finds that it is in overlap.
void Stride::search(u32 index, const Box& region, Point way) {
    const WorldData& world = *cast_->world;
    Member& self = member(index);
    const Figure figure = world.figure(self.slot);
    const Box start = grown(region, touch_distance);
    const Box all = swept(start, way);
    const bool is_driver = !is_loose(index) && world.cores[self.slot].role == Role::solid;
    const auto offer = [&](Slot other) {
        const BodyCore& core = world.cores[other];
        if (other == self.slot || !touches(all, core.bounds) || !collide(world.cores[self.slot], core) ||
            (!is_zero(way) && !passes_by(start, way, core.bounds)) || cast_->ghosts.has(self.slot, other) ||
            !cast_->is_present(other))
            return true;
        if (!overlaps(figure.bounds, core.bounds) || !is_in_overlap(figure, world.figure(other))) {
            found_.push_back(other);
        } else if (is_driver) {
            buried_.emplace_back(other, self.slot);
        } else {
            self.is_buried = true;
        }
        return !self.is_buried;
    };
    if (is_zero(way)) {
        world.index.overlap(start, offer, !in_crowd(world.cores[self.slot]));
    } else {
        world.index.cast(start, way, [&](Slot other) { return offer(other) ? 1.0 : -1.0; });
    }
    if (self.is_buried && self.lead != none) buried_.emplace_back(self.slot, no_slot);
}

bool Stride::shields(Slot other, Slot slot) const {
    const WorldData& world = *cast_->world;
    const BodyCore& mine = world.cores[slot];
    const BodyCore& theirs = world.cores[other];
    if (mine.role != Role::crate || theirs.role != Role::crate || mine.layers != theirs.layers ||
        mine.mask != theirs.mask || mine.one_way || theirs.one_way || is_lead(other) ||
        !cast_->rules.pushes || !cast_->may_yield(other))
        return false;
    const auto is_ball = [&](Slot ball) {
        const Figure figure = world.figure(ball);
        return figure.pose != nullptr && figure.pose->shape.type() == ShapeType::circle &&
               !figure.has_seams();
    };
    const auto spans = [&](const Box& outer, const Box& inner) {
        return front_along(outer, perp(lane_)) >= front_along(inner, perp(lane_)) &&
               front_along(outer, -perp(lane_)) >= front_along(inner, -perp(lane_));
    };
    return front_along(theirs.bounds, lane_) > front_along(mine.bounds, lane_) && has_area(mine.bounds) &&
           spans(theirs.bounds, mine.bounds) &&
           (theirs.is_box ? has_area(theirs.bounds) && mine.is_box
                          : is_ball(other) && is_ball(slot) && spans(mine.bounds, theirs.bounds));
}

void Stride::pair_up(u32 index) {
    // The last paired is the first visited. Along a lane that must be the nearest, for a chain to be
    // foreseen.
    const auto rear = [&](Slot slot) { return front_along(cast_->world->cores[slot].bounds, -lane_); };
    std::ranges::sort(found_, [&](Slot a, Slot b) {
        return rear(a) != rear(b) ? rear(a) < rear(b) : cast_->lies_before(a, b);
    });
    for_each_pair_of(index, [&](u32 /*pair*/, u32 other) { member(other).mark = index; });
    for (const Slot slot : found_) {
        const u32 other = join(slot);
        if (std::exchange(member(other).mark, index) == index) continue;
        const auto pair = static_cast<u32>(pairs_.size());
        pairs_.push_back(
            {{index, other},
             {std::exchange(member(index).first_pair, pair), std::exchange(member(other).first_pair, pair)}});
    }
}

// Two paths may cross though neither comes near the other's start.
void Stride::pair_far_movers() {
    constexpr std::size_t most_far_movers = 64;
    movers_.clear();
    i64 fastest = 0;
    for (u32 i = 0; i < members_.items.size(); ++i) {
        fastest = (std::max)(fastest, longer_side(moved(i)));
        if (!is_zero(moved(i)) || member(i).turns) movers_.push_back(i);
    }
    if (fastest > short_way && movers_.size() > most_far_movers) {
        cut_ = (std::min)(cut_, share(short_way / 2, fastest));
    } else if (fastest > short_way) {
        const WorldData& world = *cast_->world;
        const auto path = [&](u32 i) {
            const Box& bounds = member(i).figure.bounds;
            return grown(swept(bounds, moved(i)), turning_within(i, bounds));
        };
        for (const u32 i : movers_) {
            const Slot slot = member(i).slot;
            found_.clear();
            for (const u32 k : movers_) {
                const Slot other = member(k).slot;
                if (k > i && touches(path(i), path(k)) && collide(world.cores[slot], world.cores[other]) &&
                    !cast_->ghosts.has(slot, other))
                    found_.push_back(other);
            }
            pair_up(i);
        }
    }
}

}  // namespace abut::detail::pushing
