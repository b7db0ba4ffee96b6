// The fast path, for a box that moves among boxes: box bodies, full tiles and pixels. It gives the bits that
// the general mover would or, where there is more to decide, changes nothing and gives false.
#pragma once

#include "geometry/grid_view.hpp"
#include "geometry/profile.hpp"
#include "motion/floors.hpp"

namespace abut::detail {

/// Longer moves gather too much, and their products need more than 64 bits.
inline constexpr i64 longest_box_move = 256 * one_pixel;

struct Block {
    /// The shifts strictly within these would make the mover overlap it.
    Box shifts;
    Slot slot;
    /// Not a `Cell`, so that an array of these costs nothing to make.
    std::array<int, 2> cell;
    bool one_way;
    /// It is one of several pieces of its body.
    bool has_seams;

    /// Whether it stops the mover from going a step along an axis.
    [[nodiscard]] bool bars(Point at, Point way) const {
        return overlaps(shifts, {at + way, at + way}) && (!one_way || (way.y > 0 && at.y == shifts.lo.y));
    }
    /// It is neither flush nor clearly apart, or the mover is within a one-way piece whose seams could
    /// matter.
    [[nodiscard]] bool is_doubtful(Point at) const {
        const Box box = shifts - at;
        const i64 gap = (std::max)({box.lo.x, box.lo.y, -box.hi.x, -box.hi.y});
        return gap <= touch_distance && (gap > 0 || (gap < 0 && has_seams));
    }
};

// The boxes that block a mover. Its places are shifts from where it starts.
template <class Options>
class Blocks {
public:
    Blocks(WorldData& world, Slot slot, const Options& options)
        : world_(world), slot_(slot), mover_(world.cores[slot]), options_(options) {}

    [[nodiscard]] std::span<const Block> all() const { return {blocks_.data(), count_}; }

    // Finds those within a box of shifts. False if anything else matters there, or the mover starts in
    // overlap.
    bool gather(const Box& reach, Point by) {
        if (!mover_.is_box || mover_.one_way || mover_.tethered || mover_.role == Role::sensor ||
            !has_area(mover_.bounds) || !within(reach, longest_box_move))
            return false;
        region_ = {mover_.bounds.lo + reach.lo, mover_.bounds.hi + reach.hi};
        company_ = in_crowd(mover_) ? world_.index.company(slot_, region_, by) : nullptr;
        if (company_ == nullptr) return search(by.x != 0);
        for (const Slot slot : company_->ids) {
            if (slot == slot_) break;
            if (!take(slot, by.x != 0)) return false;
        }
        return true;
    }

    // How far the mover can go each way.
    [[nodiscard]] Box room(Point at) const {
        Box room = grown({}, longest_box_move);
        for (const Block& block : all()) {
            const Box box = block.shifts - at;
            if (box.lo.x < 0 && box.hi.x > 0) {
                if (box.lo.y >= 0) room.hi.y = (std::min)(room.hi.y, box.lo.y);
                if (box.lo.y < 0 && !block.one_way) room.lo.y = (std::max)(room.lo.y, box.hi.y);
            } else if (box.lo.y < 0 && box.hi.y > 0 && !block.one_way) {
                if (box.lo.x >= 0) room.hi.x = (std::min)(room.hi.x, box.lo.x);
                if (box.lo.x < 0) room.lo.x = (std::max)(room.lo.x, box.hi.x);
            }
        }
        return room;
    }

    // For a way that is barred, with the body that bars it: of several, the one that it touches most widely,
    // or else the lowest.
    [[nodiscard]] Contact contact(Point at, Point way, bool widest = false) const {
        if (count_ != 1 || blocks_[0].has_seams) return best_contact(at, way, widest);
        const Slot slot = blocks_[0].slot;
        return {world_.handle(slot), as_vec(way * -one_pixel),
                as_vec(centre(intersection(mover_.bounds + at, world_.cores[slot].bounds)))};
    }

    void record(Point at, Point way, Report* report) const {
        if (report != nullptr) record(at, way, report->contacts);
    }

    // Whether what bars a way sideways may be a ledge that it could get over or under.
    [[nodiscard]] bool may_pass(Point at, i64 way, i64 step) const {
        Box wall{at, at};
        for (const Block& block : all()) {
            if (block.bars(at, {way, 0})) wall = join(wall, block.shifts);
        }
        return at.y - wall.lo.y <= step + touch_distance || wall.hi.y - at.y <= one_pixel + touch_distance;
    }

    // When a slanted move first runs into one, in units of 1 / |by.x * by.y|.
    [[nodiscard]] std::optional<i64> first_impact(Point by) const {
        const Point length{magnitude(by.x), magnitude(by.y)};
        std::optional<i64> first;
        for (const Block& block : all()) {
            if (!overlaps(box_around({0, 0}, by), block.shifts)) continue;
            // Far-off sides are drawn in to keep the products small.
            const Box box = intersection(Axes{{sign(by.x), 0}, {0, sign(by.y)}}.local(block.shifts),
                                         grown({{}, length}, 1));
            const i64 enter = (std::max)(box.lo.x * length.y, box.lo.y * length.x);
            const i64 exit = (std::min)(box.hi.x * length.y, box.hi.y * length.x);
            if (enter < exit && enter < first.value_or(length.x * length.y)) first = enter;
        }
        return first;
    }

    void commit(Point by) {
        company_ != nullptr ? world_.shift_within_listing(slot_, by) : world_.shift(slot_, by);
    }

private:
    static constexpr bool walks = std::is_same_v<Options, WalkOptions>;

    ABUT_FLATTEN ABUT_NOINLINE bool search(bool runs) {
        bool is_plain = true;
        world_.index.overlap(
            region_, [&](Slot slot) { return is_plain = slot == slot_ || take(slot, runs); },
            !in_crowd(mover_));
        return is_plain;
    }

    bool take(Slot slot, bool runs) {
        const BodyCore& core = world_.cores[slot];
        if (!touches(region_, core.bounds) || !core.active) return true;
        if (!collide(mover_, core)) return core.role != Role::sensor;
        if (!names_nothing(options_.filter) && !passes(slot)) return true;
        if (core.role != Role::solid) {
            const bool may_ride = options_.carry && !is_zero(up_of(world_, slot)) &&
                                  touches(grown(mover_.bounds, touch_distance), core.bounds);
            if (may_ride || options_.push_crates || core.one_way || !core.is_box) return false;
        }
        return core.facing == Way::none &&
               (core.is_box ? add(core.bounds, slot, {-1, -1}, core.one_way, false) : add_pieces(slot, runs));
    }
    [[nodiscard]] ABUT_NOINLINE bool passes(Slot slot) const {
        return Selection(world_, options_.filter).passes(slot);
    }

    bool add(const Box& box, Slot slot, Cell cell, bool one_way, bool has_seams) {
        if constexpr (walks) {
            if (one_way && options_.drop_through) return true;
        }
        if (!has_area(box)) return true;
        const Box shifts{box.lo - mover_.bounds.hi, box.hi - mover_.bounds.lo};
        if (count_ == blocks_.size() || (one_way ? !walks : overlaps(shifts, {}))) return false;
        blocks_[count_++] = {shifts, slot, {cell.x, cell.y}, one_way, has_seams};
        return true;
    }

    ABUT_FLATTEN ABUT_NOINLINE bool add_pieces(Slot slot, [[maybe_unused]] bool runs) {
        // Rough ground, with ledges this low, is soon given up on.
        i64 step = 0;
        if constexpr (walks) step = runs ? (std::min)(options_.step_up, options_.step_down).raw() : 0;
        const ShapeType type = world_.poses[world_.cores[slot].pose].shape.type();
        if (type != ShapeType::mask && type != ShapeType::tiles && type != ShapeType::compound) return false;
        const Figure figure = world_.figure(slot);
        bool is_plain = true;
        const auto add_part = [&](const Box& box, Cell cell, bool one_way) {
            const i64 ledge = magnitude(box.lo.y - mover_.bounds.hi.y);
            return is_plain = (ledge == 0 || ledge > step) && add(box, slot, cell, one_way, true);
        };
        if (figure.pose->is_upright_grid()) {
            const std::size_t before = count_;
            const bool all_full = GridView(figure).for_each_box(region_, [&](const Box& box, bool one_way) {
                return add_part(box, {-1, -1}, one_way || figure.one_way);
            });
            if (all_full || !is_plain) return all_full;
            count_ = before;
        }
        return for_each_piece(figure, {region_}, [&](const Piece& piece) {
            return !touches(region_, piece.bounds) ||
                   (piece.is_box && add_part(piece.bounds, piece.cell, piece.one_way));
        });
    }

    [[nodiscard]] Touch touch(const Block& block, Point at, Point way) const {
        const Box box{block.shifts.lo + mover_.bounds.hi, block.shifts.hi + mover_.bounds.lo};
        return Touch::of(block.slot, -way, intersection(mover_.bounds + at, box), box,
                         {block.cell[0], block.cell[1]});
    }

    // Calls `visit(touch)` for each body that bars a way.
    template <class Visit>
    void each_touch(Point at, Point way, Visit&& visit) const {
        std::optional<Touch> whole;
        for (const Block& block : all()) {
            if (!block.bars(at, way)) continue;
            if (whole && whole->slot == block.slot) {
                whole->merge(touch(block, at, way), {0, -1});
                continue;
            }
            if (whole) visit(*whole);
            whole = touch(block, at, way);
        }
        if (whole) visit(*whole);
    }

    [[nodiscard]] ABUT_FLATTEN ABUT_NOINLINE Contact best_contact(Point at, Point way, bool widest) const {
        std::optional<Touch> best;
        each_touch(at, way, [&](const Touch& touch) {
            if (!best || (widest ? touch.outranks(*best) : touch.slot < best->slot)) best = touch;
        });
        return best ? contact_of(world_, *best) : Contact{};
    }

    ABUT_NOINLINE void record(Point at, Point way, std::vector<Contact>& list) const {
        const auto first = std::ssize(list);
        each_touch(at, way, [&](const Touch& touch) { list.push_back(contact_of(world_, touch)); });
        std::ranges::sort(list.begin() + first, list.end(), {}, &Contact::body);
    }

    WorldData& world_;
    Slot slot_;
    const BodyCore& mover_;
    const Options& options_;
    Box region_;
    const Company* company_;
    std::size_t count_ = 0;
    std::array<Block, 48> blocks_;
};

// Games mostly move their actors in the order of adding them, and an actor's floor is seldom in the cache.
inline void prefetch_for_later_walk(const WorldData& world, Slot slot) {
    const Company company = world.index.last_company(slot + 2);
    if (company.is_complete()) {
        prefetch(&world.cores[company.ids[0]]);
        prefetch(&world.cores[company.ids[1]]);
    }
}

// On its way sideways a walker might step down from its floor, or up onto a one-way block.
inline bool is_step(const Block& block, i64 step_up, i64 deepest) {
    const i64 drop = block.shifts.lo.y;
    return drop > 0 ? drop <= deepest : drop < 0 && block.one_way && -drop <= step_up + touch_distance;
}

// Given the room around where a walk ends. False if what it touches may be only a ledge.
inline bool find_wall(const Blocks<WalkOptions>& blocks, Point end, const Box& room, i64 run, i64 step_up,
                      Contact& wall) {
    if (room.lo.x != 0 && room.hi.x != 0) return true;
    if ((room.lo.x == 0 && blocks.may_pass(end, -1, step_up)) ||
        (room.hi.x == 0 && blocks.may_pass(end, 1, step_up)))
        return false;
    const bool is_left = room.lo.x == 0 && (room.hi.x != 0 || run < 0);
    wall = blocks.contact(end, {is_left ? -1 : 1, 0});
    if (room.lo.x == room.hi.x && run == 0) {
        const Contact behind = blocks.contact(end, {-1, 0});
        if (behind.body < wall.body) wall = behind;
    }
    return true;
}

// For both of these, the arguments have been checked.

inline bool walk_among_boxes(WorldData& world, Slot slot, Point by, const WalkOptions& options,
                             Report* report, WalkResult& result) {
    const i64 step_up = options.step_up.raw();
    const i64 step_down = options.step_down.raw();
    Box reach = box_around({0, 0}, by);
    reach.hi.y = (std::max)(reach.hi.y, step_down);
    prefetch_for_later_walk(world, slot);
    Blocks blocks(world, slot, options);
    if (world.up != Point{0, -1} || world.cores[slot].up != Way::none ||
        !blocks.gather(grown(reach, 2 * touch_distance), by))
        return false;

    Point end = by;
    if (blocks.all().size() == 1 && by.y >= 0 && report == nullptr &&
        blocks.all()[0].bars({by.x, 0}, {0, 1}) && blocks.all()[0].shifts.lo.y == 0) {
        // Most walks keep to one floor.
        end.y = 0;
        result.floor = blocks.contact(end, {0, 1});
    } else if (!blocks.all().empty()) {
        const Box before = blocks.room({0, 0});
        const Point middle{std::clamp(by.x, before.lo.x, before.hi.x), 0};
        const Box between = blocks.room(middle);
        end = {middle.x, std::clamp(by.y, between.lo.y, between.hi.y)};
        const Box after = end.y == 0 ? between : blocks.room(end);

        const i64 deepest = before.hi.y <= touch_distance ? step_down + 2 * touch_distance : 0;
        for (const Block& block : blocks.all()) {
            if ((is_step(block, step_up, deepest) && by.x != 0) || block.is_doubtful(middle) ||
                (end.y != 0 && block.is_doubtful(end)))
                return false;
        }
        const i64 ahead = by.x < 0 ? -1 : 1;
        if (middle.x != by.x && (options.corner > 0 || blocks.may_pass(middle, ahead, step_up))) return false;
        if (end.y > by.y && options.corner > 0) return false;
        if (!find_wall(blocks, end, after, by.x, step_up, result.wall)) return false;
        if (after.hi.y == 0) result.floor = blocks.contact(end, {0, 1}, true);
        if (after.lo.y == 0) result.ceiling = blocks.contact(end, {0, -1}, true);
        if (middle.x != by.x) blocks.record(middle, {ahead, 0}, report);
        if (end.y != by.y) blocks.record(end, {0, sign(by.y)}, report);
    }
    result.at = as_vec(world.rests[slot].at + end);
    result.moved = as_vec(end);
    if (!options.trial) blocks.commit(end);
    return true;
}

inline bool move_among_boxes(WorldData& world, Slot slot, Point by, const MoveOptions& options,
                             bool has_responder, Report* report, MoveResult& result) {
    Blocks blocks(world, slot, options);
    if (!blocks.gather(grown(box_around({0, 0}, by), touch_distance), by)) return false;

    const bool is_simple = !has_responder && options.response != Response::bounce;
    Point at{0, 0};
    Point rest = by;
    Point velocity = by;
    Contact first;
    if (const std::optional<i64> time = on_axis(by) ? std::nullopt : blocks.first_impact(by)) {
        const auto nearest = [&](i64 other) { return (2 * *time + other) / (2 * other); };
        at = {sign(by.x) * nearest(magnitude(by.y)), sign(by.y) * nearest(magnitude(by.x))};
        const Box room = blocks.room(at);
        const bool is_wall = (by.x < 0 ? room.lo : room.hi).x == 0;
        if (!is_simple || is_wall == ((by.y < 0 ? room.lo : room.hi).y == 0)) return false;
        const Point way = is_wall ? Point{sign(by.x), 0} : Point{0, sign(by.y)};
        first = blocks.contact(at, way);
        // Two faces, or a face and the corner of another body, take the general mover's ranking.
        for (const Block& block : blocks.all()) {
            const bool at_corner = block.bars(at, signs(by)) && !block.bars(at, way);
            if (block.bars(at, {0, 0}) || (at_corner && world.handle(block.slot) != first.body)) return false;
        }
        blocks.record(at, way, report);
        const auto slid = [&](Point v) {
            return options.response == Response::stop ? Point{0, 0} : v - way * along(way, v);
        };
        velocity = slid(by);
        rest = slid(by - at);
    }
    Point gone = rest;
    if (on_axis(rest)) {
        const Box room = blocks.room(at);
        gone = {std::clamp(rest.x, room.lo.x, room.hi.x), std::clamp(rest.y, room.lo.y, room.hi.y)};
    }
    at += gone;
    if (gone != rest) {
        if (!is_simple) return false;
        if (!first) first = blocks.contact(at, signs(rest));
        blocks.record(at, signs(rest), report);
        velocity = {0, 0};
    }
    result = {as_vec(world.rests[slot].at + at), as_vec(at), as_vec(velocity), first};
    if (!options.trial) blocks.commit(at);
    return true;
}

}  // namespace abut::detail
