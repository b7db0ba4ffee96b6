// World::spread: which actors overlap, and which walls they are pressed against.
#include <tuple>

#include "geometry/penetration.hpp"
#include "math/hash.hpp"
#include "motion/pressures.hpp"
#include "motion/scratch.hpp"

namespace abut {

namespace detail {

class Crowd {
public:
    /// The shift of each actor, none longer than `distance`.
    std::span<const Point> plan(const Selection& selection, i64 distance) {
        gather(selection);
        pressures_.clear(static_cast<u32>(members_.size()));
        if (members_.size() > 1) find_pairs(selection);
        for (u32 i = 0; i < members_.size(); ++i) {
            if (members_[i].is_pressed) brace(selection.world(), i, distance);
        }
        return pressures_.solve(distance);
    }

    [[nodiscard]] Slot slot(std::size_t member) const { return members_[member].slot; }

private:
    /// How many neighbours a member of the usual width looks at, so that a heap on one spot is not quadratic.
    static constexpr i64 most_neighbours = 32;
    static constexpr i64 unit = Pressures::unit;

    struct Member {
        Box bounds;
        Slot slot;
        bool is_circle;
        bool is_pressed = false;

        [[nodiscard]] i64 width() const { return bounds.hi.x - bounds.lo.x; }
    };

    /// A member in one of the level bands that it reaches into.
    struct Entry {
        i64 band;
        i64 left;
        u32 member;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    struct Wall {
        Point normal;
        i64 gap;
    };

    void gather(const Selection& selection) {
        const WorldData& world = selection.world();
        members_.clear();
        for (Slot slot = 0; slot < world.cores.size(); ++slot) {
            const BodyCore& core = world.cores[slot];
            if (core.role == Role::actor && core.active && has_area(core.bounds) && selection.passes(slot))
                members_.push_back(
                    {core.bounds, slot, core.form == Form::circle && selection.figure(slot).pose != nullptr});
        }
    }

    // A sweep from left to right along each band. The index would do, but which neighbours are left out must
    // not depend on its layout.
    void find_pairs(const Selection& selection) {
        Point total{0, 0};
        i64 top = geometry_limit;
        for (const Member& member : members_) {
            total += member.bounds.hi - member.bounds.lo;
            top = (std::min)(top, member.bounds.lo.y);
        }
        const i64 usual_width = total.x / std::ssize(members_);
        const i64 height = 2 * (total.y / std::ssize(members_));
        entries_.clear();
        for (u32 i = 0; i < members_.size(); ++i) {
            const Box& box = members_[i].bounds;
            for (i64 band = box.lo.y - (box.lo.y - top) % height; band < box.hi.y; band += height)
                entries_.push_back({band, box.lo.x, i});
        }
        std::ranges::sort(entries_);

        for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
            const Box& mine = members_[entry->member].bounds;
            i64 budget = most_neighbours * (std::max)(members_[entry->member].width(), usual_width);
            for (auto other = entry + 1; other != entries_.end() && budget > 0;
                 ++other, budget -= usual_width) {
                if (other->band != entry->band || other->left >= mine.hi.x) break;
                const Box& theirs = members_[other->member].bounds;
                const bool is_first_band = (std::max)(mine.lo.y, theirs.lo.y) >= entry->band;
                if (is_first_band && overlaps(mine, theirs)) pair(selection, entry->member, other->member);
            }
        }
    }

    void pair(const Selection& selection, u32 a, u32 b) {
        Member& first = members_[a];
        Member& second = members_[b];
        if (!masks_admit(selection.world().cores[first.slot], selection.world().cores[second.slot])) return;
        Point way = centre(first.bounds) - centre(second.bounds);
        const bool on_one_spot = is_zero(way);
        i64 depth = 0;
        if (first.is_circle && second.is_circle) {
            const i64 radii = (first.width() + second.width()) / 2;
            if (length_squared(way) >= product(radii, radii)) return;
            depth = radii - length(way);
        } else {
            way = penetration(selection.figure(first.slot), selection.figure(second.slot));
            if (is_zero(way)) return;
            depth = length(way);
        }
        // Those spawned on one spot would all leave it along one line.
        if (on_one_spot) way = scattered(first.slot) - scattered(second.slot) + Point{0, 1};
        first.is_pressed = second.is_pressed = true;
        pressures_.add_pair(a, b, resized(way, unit), depth + (on_axis(way) ? 0 : 2 * rounding_slack));
    }

    // Both coordinates are even.
    static Point scattered(Slot slot) {
        const u64 bits = Hash(slot).value();
        return {static_cast<i64>(bits & 0xFFFE), static_cast<i64>(bits >> 16 & 0xFFFE)};
    }

    // Without its walls, a crowd in a corridor would seem to have room at the sides.
    void brace(const WorldData& world, u32 member, i64 distance) {
        find_walls(world, members_[member].slot, (std::min)(distance, members_[member].width() / 2));
        std::ranges::sort(walls_, {},
                          [](const Wall& w) { return std::tuple(w.gap, w.normal.x, w.normal.y); });
        while (!walls_.empty()) {
            const Wall nearest = walls_.front();
            pressures_.add_wall(member, nearest.normal, nearest.gap);
            // One that faces much the same way is the same surface, past a seam.
            std::erase_if(walls_,
                          [&](const Wall& w) { return along(nearest.normal, w.normal) > unit * unit / 2; });
        }
    }

    void find_walls(const WorldData& world, Slot slot, i64 reach) {
        const Obstacles obstacles(world, slot);
        const BodySweeper sweeper(obstacles, world.up, OneWay::never_blocks);
        sweeper.each_meeting(world.figure(slot), reach, [&](Slot /*other*/, const Meeting& meeting) {
            if (meeting.is_one_way()) return true;
            Wall wall{{0, 0}, -1};
            for_each_gap(meeting.mine, {0, 0}, meeting.theirs, [&](Point n, I128 gap) {
                if (gap < 0) return true;
                const i64 steps = on_axis(n) ? narrow(gap) : length(rounded({gap, length_squared(n)}, n));
                if (steps > wall.gap) wall = {n, steps};
                return steps <= reach;
            });
            // A corner that it would slide past is no wall.
            if (wall.gap >= 0 && wall.gap <= reach &&
                overlaps(meeting.mine, resized(-wall.normal, wall.gap + touch_distance), meeting.theirs)) {
                walls_.push_back({resized(wall.normal, unit), wall.gap});
            }
            return true;
        });
    }

    std::vector<Member> members_;
    std::vector<Entry> entries_;
    std::vector<Wall> walls_;
    Pressures pressures_;
};

}  // namespace detail

int World::spread(Fixed distance, const Filter& filter, Predicate predicate) {
    detail::WorldData& world = *data_;
    const detail::Call call(world, "spread");
    if (!call.may_write() || !call.size("the distance", distance) || !call.filter(filter)) return 0;
    std::shared_ptr<detail::Crowd>& crowd = scratch_of(world).crowd;
    if (!crowd) crowd = std::make_shared<detail::Crowd>();
    const std::span<const detail::Point> shifts = crowd->plan({world, filter, predicate}, distance.raw());

    int moved = 0;
    const MoveOptions options{.carry = false};
    for (std::size_t i = 0; i < shifts.size(); ++i) {
        const detail::Slot slot = crowd->slot(i);
        if (is_zero(shifts[i]) || !world.can_shift(slot, shifts[i])) continue;
        moved += static_cast<int>(move(world.handle(slot), to_vec(shifts[i]), options).moved != Vec2{});
    }
    return moved;
}

}  // namespace abut
