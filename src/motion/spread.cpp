// World::spread. Each overlapping pair presses along its way out, as hard as it takes for all the pairs to
// part together. Finding those pressures is a quadratic programme, and a fixed number of rounds of projected
// gradient descent with momentum (Beck and Teboulle, 2009) solves it roughly. Momentum matters: a crowd that
// chases someone leans on those in front with all its weight.
#include <tuple>

#include "geometry/penetration.hpp"
#include "math/hash.hpp"
#include "motion/scratch.hpp"
#include "world/selection.hpp"

namespace abut {

namespace detail {

class Crowd {
public:
    struct Member {
        Box bounds;
        Slot slot;
        bool is_circle;
    };

    void gather(const Selection& selection) {
        const WorldData& world = selection.world();
        members_.clear();
        for (Slot slot = 0; slot < world.cores.size(); ++slot) {
            const BodyCore& core = world.cores[slot];
            if (core.role != Role::actor || !core.active || !has_area(core.bounds) || !selection.passes(slot))
                continue;
            const Figure figure = selection.figure(slot);
            const bool is_circle = figure.pose != nullptr && figure.pose->shape.type() == ShapeType::circle &&
                                   !figure.has_seams();
            members_.push_back({core.bounds, slot, is_circle});
        }
        links_.clear();
        if (members_.size() > 1) find_links(selection);
    }

    /// Works out each member's shift.
    void relax() {
        weigh_links();
        shifts_.assign(members_.size(), {0, 0});
        for (i64 round = 1; round <= rounds; ++round) {
            const i64 momentum = round == rounds ? 0 : unit * (round - 1) / (round + 2);
            next_shifts_.assign(members_.size(), {0, 0});
            for (Link& link : links_) {
                const i64 parted = along(link.normal, shifts_[link.a] - shifts_[link.b]) >> unit_bits;
                const i64 more = ((link.depth - parted) * link.share + unit - 1) >> unit_bits;
                const i64 pressure = std::clamp(link.expected + more, i64{0}, most_pressure);
                link.expected = pressure + ((pressure - link.pressure) * momentum >> unit_bits);
                link.pressure = pressure;
                const Point push{link.normal.x * link.expected >> unit_bits,
                                 link.normal.y * link.expected >> unit_bits};
                next_shifts_[link.a] += push;
                next_shifts_[link.b] -= push;
            }
            shifts_.swap(next_shifts_);
        }
    }

    [[nodiscard]] std::span<const Member> members() const { return members_; }
    [[nodiscard]] std::span<const Point> shifts() const { return shifts_; }

private:
    static constexpr i64 rounds = 16;
    static constexpr int unit_bits = 20;
    static constexpr i64 unit = i64{1} << unit_bits;
    // These keep every product within a word.
    static constexpr i64 most_depth = 4096 * one_pixel;
    static constexpr i64 most_pressure = 64 * most_depth;
    /// How many neighbours a member of the usual width looks at, so that a heap on one spot is not quadratic.
    static constexpr i64 most_neighbours = 32;

    /// A member in one of the level bands that it reaches into.
    struct Entry {
        i64 band;
        i64 left;
        u32 member;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    struct Link {
        u32 a;
        u32 b;
        /// The way out for `a`, of length `unit`.
        Point normal;
        i64 depth;
        /// How much of what is left of the depth a round adds to the pressure, out of `unit`.
        i64 share = 0;
        i64 pressure = 0;
        /// The pressure, carried on by its momentum.
        i64 expected = 0;
    };

    // A sweep from left to right along each band. The index would do, but which neighbours are left out must
    // not depend on its layout.
    void find_links(const Selection& selection) {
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
            i64 budget = most_neighbours * (std::max)(mine.hi.x - mine.lo.x, usual_width);
            for (auto other = entry + 1; other != entries_.end() && other->band == entry->band &&
                                         other->left < mine.hi.x && budget > 0;
                 ++other, budget -= usual_width) {
                const Box& theirs = members_[other->member].bounds;
                const bool is_first_band = (std::max)(mine.lo.y, theirs.lo.y) >= entry->band;
                if (is_first_band && overlaps(mine, theirs)) link(selection, entry->member, other->member);
            }
        }
    }

    void link(const Selection& selection, u32 a, u32 b) {
        const Member& first = members_[a];
        const Member& second = members_[b];
        Point way = centre(first.bounds) - centre(second.bounds);
        const bool on_one_spot = is_zero(way);
        i64 depth = 0;
        if (first.is_circle && second.is_circle) {
            const i64 radii =
                (first.bounds.hi.x - first.bounds.lo.x + second.bounds.hi.x - second.bounds.lo.x) / 2;
            if (length_squared(way) >= product(radii, radii)) return;
            depth = radii - length(way);
        } else {
            way = penetration(selection.figure(first.slot), selection.figure(second.slot));
            if (is_zero(way)) return;
            depth = length(way);
        }
        if (!masks_admit(selection.world().cores[first.slot], selection.world().cores[second.slot])) return;
        // Those spawned on one spot would all leave it along one line.
        if (on_one_spot) way = scattered(first.slot) - scattered(second.slot) + Point{0, 1};
        const i64 for_rounding = on_axis(way) ? 0 : 2 * rounding_slack;
        links_.push_back({a, b, resized(way, unit), (std::min)(depth + for_rounding, most_depth)});
    }

    static Point scattered(Slot slot) {
        const u64 bits = Hash(slot).value();
        return {static_cast<i64>(bits & 0xFFFE), static_cast<i64>(bits >> 16 & 0xFFFE)};
    }

    // A round must not overshoot, so a link's share is less the more links press on its two members from one
    // direction: by the greater eigenvalue of the sum of their normals' outer products.
    void weigh_links() {
        // Taken from the normals with their angles doubled, and the count.
        next_shifts_.assign(members_.size(), {0, 0});
        loads_.assign(members_.size(), 0);
        for (const Link& link : links_) {
            const Point n = link.normal;
            for (const u32 member : {link.a, link.b}) {
                next_shifts_[member] += {(n.x * n.x - n.y * n.y) / unit, 2 * n.x * n.y / unit};
                loads_[member] += unit;
            }
        }
        for (std::size_t i = 0; i < loads_.size(); ++i) loads_[i] += length(next_shifts_[i]);
        for (Link& link : links_) link.share = 2 * unit * unit / (loads_[link.a] + loads_[link.b]);
    }

    std::vector<Member> members_;
    std::vector<Entry> entries_;
    std::vector<Link> links_;
    std::vector<i64> loads_;
    std::vector<Point> shifts_;
    std::vector<Point> next_shifts_;
};

namespace {

Point no_longer_than(Point shift, i64 most) {
    if (length_squared(shift) <= product(most, most)) return shift;
    const Point cut = resized(shift, most);
    return length_squared(cut) <= product(most, most) ? cut : cut - signs(cut);
}

}  // namespace

}  // namespace detail

int World::spread(Fixed distance, const Filter& filter, Predicate predicate) {
    detail::WorldData& world = *data_;
    const detail::Call call(world, "spread");
    if (!call.may_write() || !call.size("the distance", distance) || !call.filter(filter)) return 0;
    std::shared_ptr<detail::Crowd>& crowd = scratch_of(world).crowd;
    if (!crowd) crowd = std::make_shared<detail::Crowd>();
    crowd->gather({world, filter, predicate});
    crowd->relax();

    int moved = 0;
    const MoveOptions options{.carry = false};
    for (std::size_t i = 0; i < crowd->members().size(); ++i) {
        const detail::Slot slot = crowd->members()[i].slot;
        const detail::Point by = detail::no_longer_than(crowd->shifts()[i], distance.raw());
        if (is_zero(by) || !world.can_shift(slot, by)) continue;
        moved += static_cast<int>(move(world.handle(slot), to_vec(by), options).moved != Vec2{});
    }
    return moved;
}

}  // namespace abut
