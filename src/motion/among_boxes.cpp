#include "motion/among_boxes.hpp"

#include "geometry/contact.hpp"
#include "geometry/grid_view.hpp"
#include "motion/floors.hpp"
#include "motion/walk.hpp"

namespace abut::detail {

namespace {

struct Block {
    Box box;
    Slot slot;
    Cell cell;
    bool one_way;
    // It is one of several pieces of its body.
    bool has_seams;
};

// One of the two axes, and a way along it.
template <i64 Point::* Along, i64 Point::* Across>
struct Heading {
    i64 way;

    [[nodiscard]] Point unit() const {
        Point p{0, 0};
        p.*Along = way;
        return p;
    }
    [[nodiscard]] i64 gap(const Box& mover, const Box& other) const {
        return choose(way >> 63, mover.lo.*Along - other.hi.*Along, other.lo.*Along - mover.hi.*Along);
    }
    // Whether a one-way block counts.
    [[nodiscard]] bool is_down() const { return Along == &Point::y && way > 0; }
    // Whether the block is straight ahead, and would stop the mover.
    [[nodiscard]] bool faces(const Box& mover, const Block& block) const {
        const i64 signs = (mover.lo.*Across - block.box.hi.*Across) &
                          (block.box.lo.*Across - mover.hi.*Across) & ~gap(mover, block.box);
        return signs < 0 && (!block.one_way || is_down());
    }
};
using Sideways = Heading<&Point::x, &Point::y>;
using Vertically = Heading<&Point::y, &Point::x>;

// The sides of a mover that some block is in line with.
struct Flush {
    bool below = false;
    bool above = false;
    bool beside = false;
    // A block is neither flush nor clearly apart, or the mover is within a one-way piece whose seams could
    // matter.
    bool is_doubtful = false;
};

// The boxes near a mover that block it.
class Blocks {
public:
    explicit Blocks(const WorldData& world) : world_(world) {}

    [[nodiscard]] std::span<const Block> all() const { return {blocks_.data(), count_}; }

    // Ground with ledges this low is soon given up on.
    void shun_ledges(i64 step) { shunned_ = step; }

    // False if the region holds anything else that matters, or the mover starts in overlap.
    template <class Options>
    bool gather(const Neighbours& neighbours, const Options& options, bool drops_through) {
        const Selection selection(world_, options.filter);
        mover_ = &neighbours.mover().bounds;
        drops_through_ = drops_through;
        return std::ranges::all_of(neighbours.slots(), [&](Slot slot) {
            const BodyCore& core = world_.cores[slot];
            if (!selection.passes(slot)) return true;
            if (core.facing != Way::none) return false;
            if (core.role != Role::solid) {
                const bool may_ride = options.carry && touches(grown(*mover_, touch_distance), core.bounds) &&
                                      !is_zero(up_of(world_, slot));
                if (may_ride || options.push_crates || core.one_way || !core.is_box) return false;
            }
            return core.is_box ? add({core.bounds, slot, {-1, -1}, core.one_way, false})
                               : add_pieces(slot, neighbours.region());
        });
    }

    // How far the mover can go, up to `most`.
    template <class Heading>
    [[nodiscard]] i64 room(const Box& mover, Heading heading, i64 most) const {
        for (const Block& block : all()) {
            if (heading.faces(mover, block)) most = (std::min)(most, heading.gap(mover, block.box));
        }
        return most;
    }

    // Calls `visit(touch)` for each body that the mover is flush with.
    template <class Heading, class Visit>
    void each_touch(const Box& mover, Heading heading, Visit&& visit) const {
        Touch whole;
        whole.slot = no_slot;
        for (const Block& block : all()) {
            if (heading.gap(mover, block.box) != 0 || !heading.faces(mover, block)) continue;
            const Touch part =
                Touch::of(block.slot, -heading.unit(), intersection(mover, block.box), block.box, block.cell);
            if (whole.slot == block.slot) {
                whole.merge(part, {0, -1});
                continue;
            }
            if (whole.slot != no_slot) visit(whole);
            whole = part;
        }
        if (whole.slot != no_slot) visit(whole);
    }

    // With the body that it touches most widely, or else the lowest.
    template <class Heading>
    [[nodiscard]] Contact contact(const Box& mover, Heading heading, bool widest = false) const {
        std::optional<Touch> best;
        each_touch(mover, heading, [&](const Touch& touch) {
            if (!best || (widest ? touch.outranks(*best) : touch.slot < best->slot)) best = touch;
        });
        return best ? contact_of(world_, *best) : Contact{};
    }

    // Whether it is flush with a ledge that it might get over or under.
    [[nodiscard]] bool may_pass(const Box& mover, Sideways heading, i64 step) const {
        bool is_flush = false;
        bool is_high = false;
        bool is_deep = false;
        for (const Block& block : all()) {
            if (heading.gap(mover, block.box) != 0 || !heading.faces(mover, block)) continue;
            is_flush = true;
            is_high = is_high || mover.hi.y - block.box.lo.y > step + touch_distance;
            is_deep = is_deep || block.box.hi.y - mover.lo.y > one_pixel + touch_distance;
        }
        return is_flush && !(is_high && is_deep);
    }

    // The contact that stops a slanted move. None if it meets two faces, or the corner of another body: that
    // takes the general mover's ranking.
    [[nodiscard]] Contact only_face(const Box& mover, Sideways x, Vertically y) const {
        const Contact wall = contact(mover, x);
        const Contact level = contact(mover, y);
        if (static_cast<bool>(wall) == static_cast<bool>(level)) return {};
        const Contact& face = wall ? wall : level;
        for (const Block& block : all()) {
            const bool at_corner = x.gap(mover, block.box) == 0 && y.gap(mover, block.box) == 0;
            if (overlaps(mover, block.box) || (at_corner && world_.handle(block.slot) != face.body))
                return {};
        }
        return face;
    }

    template <class Heading>
    void record(const Box& mover, Heading heading, Report* report) const {
        if (report == nullptr) return;
        const auto first = std::ssize(report->contacts);
        each_touch(mover, heading,
                   [&](const Touch& touch) { report->contacts.push_back(contact_of(world_, touch)); });
        std::ranges::sort(report->contacts.begin() + first, report->contacts.end(), {}, &Contact::body);
    }

    [[nodiscard]] Flush flush_with(const Box& mover) const {
        Flush result;
        for (const Block& block : all()) {
            const Point before = mover.lo - block.box.hi;
            const Point after = block.box.lo - mover.hi;
            const i64 sideways = (std::max)(before.x, after.x);
            const i64 gap = (std::max)({sideways, before.y, after.y});
            result.below |= after.y == 0;
            result.above |= before.y == 0;
            result.beside |= sideways == 0;
            result.is_doubtful |= (static_cast<u64>(gap - 1) < touch_distance) | (block.has_seams && gap < 0);
        }
        return result;
    }

private:
    bool add(const Block& block) {
        if (!has_area(block.box) || (block.one_way && drops_through_)) return true;
        const i64 ledge = magnitude(block.box.lo.y - mover_->hi.y);
        is_refused_ = count_ == blocks_.size() || (!block.one_way && overlaps(*mover_, block.box)) ||
                      (block.has_seams && ledge != 0 && ledge <= shunned_);
        if (is_refused_) return false;
        blocks_[count_++] = block;
        return true;
    }

    ABUT_NOINLINE bool add_pieces(Slot slot, const Box& region);

    const WorldData& world_;
    const Box* mover_ = nullptr;
    bool drops_through_ = false;
    bool is_refused_ = false;
    i64 shunned_ = 0;
    std::size_t count_ = 0;
    std::array<Block, 48> blocks_;
};

bool Blocks::add_pieces(Slot slot, const Box& region) {
    const Figure figure = world_.figure(slot);
    const ShapeType type = figure.pose->shape.type();
    if (type != ShapeType::mask && type != ShapeType::tiles && type != ShapeType::compound) return false;
    const std::size_t before = count_;
    if (figure.pose->is_upright_grid()) {
        const bool all_full = GridView(figure).for_each_box(region, [&](const Box& box, bool one_way) {
            return add({box, slot, {-1, -1}, one_way || figure.one_way, true});
        });
        if (all_full || is_refused_) return all_full;
        count_ = before;
    }
    return for_each_piece(figure, {region}, [&](const Piece& piece) {
        return !touches(region, piece.bounds) ||
               (piece.is_box && add({piece.bounds, slot, piece.cell, piece.one_way, true}));
    });
}

// Whether a walker that goes sideways from `from` to `to` might step down, or up onto a one-way block.
bool may_step(const Blocks& blocks, const Box& from, const Box& to, const WalkOptions& options) {
    const Box path = join(from, to);
    bool on_floor = false;
    bool low_ledge = false;
    for (const Block& block : blocks.all()) {
        if (block.box.lo.x > path.hi.x || path.lo.x > block.box.hi.x) continue;
        const i64 drop = block.box.lo.y - from.hi.y;
        if (block.one_way && drop < 0 && -drop <= options.step_up.raw() + touch_distance) return true;
        on_floor = on_floor || (Vertically{1}.faces(from, block) && drop <= touch_distance);
        low_ledge = low_ledge || (drop > 0 && drop <= options.step_down.raw() + 2 * touch_distance);
    }
    return on_floor && low_ledge;
}

// When a slanted move first runs into a block, in units of 1 / |by.x * by.y|.
std::optional<i64> first_box_impact(const Blocks& blocks, const Box& mover, Point by) {
    const Sideways x{by.x >> 63 | 1};
    const Vertically y{by.y >> 63 | 1};
    const Point length{magnitude(by.x), magnitude(by.y)};
    std::optional<i64> first;
    for (const Block& block : blocks.all()) {
        if (!overlaps(swept(mover, by), block.box)) continue;
        // Far-off sides are drawn in to keep the products small.
        const auto time = [](i64 gap, i64 own, i64 other) {
            return std::clamp(gap, i64{-1}, own + 1) * other;
        };
        const i64 enter = (std::max)(time(x.gap(mover, block.box), length.x, length.y),
                                     time(y.gap(mover, block.box), length.y, length.x));
        const i64 exit = (std::min)(time(-x.gap(block.box, mover), length.x, length.y),
                                    time(-y.gap(block.box, mover), length.y, length.x));
        if (enter < exit && enter < first.value_or(length.x * length.y)) first = enter;
    }
    return first;
}

}  // namespace

ABUT_FLATTEN ABUT_NOINLINE WalkResult walk_among_boxes(WorldData& world, Slot slot, Point by,
                                                       const WalkOptions& options, Report* report,
                                                       const Neighbours& neighbours) {
    const auto otherwise = [&] {
        return walk_among_anything(world, world.handle(slot), as_vec(by), options, report, {});
    };
    const Box start = neighbours.mover().bounds;
    Blocks blocks(world);
    if (by.x != 0) blocks.shun_ledges((std::min)(options.step_up, options.step_down).raw());
    if (!blocks.gather(neighbours, options, options.drop_through)) return otherwise();

    const Sideways ahead{by.x >> 63 | 1};
    Point moved = by;
    Flush flush;
    if (!blocks.all().empty()) {
        const Vertically onward{by.y >> 63 | 1};
        moved.x = ahead.way * blocks.room(start, ahead, magnitude(by.x));
        const Box middle = start + Point{moved.x, 0};
        moved.y = onward.way * blocks.room(middle, onward, magnitude(by.y));
        flush = blocks.flush_with(start + moved);

        const bool walled = moved.x != by.x;
        if ((by.x != 0 && may_step(blocks, start, middle, options)) ||
            (walled && blocks.may_pass(middle, ahead, options.step_up.raw())) ||
            (flush.beside && (blocks.may_pass(start + moved, Sideways{1}, options.step_up.raw()) ||
                              blocks.may_pass(start + moved, Sideways{-1}, options.step_up.raw()))) ||
            (options.corner > 0 && (walled || (by.y < 0 && moved.y != by.y))) || flush.is_doubtful ||
            (moved.y != 0 && blocks.flush_with(middle).is_doubtful)) {
            return otherwise();
        }
        if (report != nullptr && walled) blocks.record(middle, ahead, report);
        if (report != nullptr && moved.y != by.y) blocks.record(start + moved, onward, report);
    }
    const Box end = start + moved;
    const auto wall = [&] {
        const Contact before = blocks.contact(end, ahead);
        if (before && by.x != 0) return before;
        const Contact behind = blocks.contact(end, Sideways{-ahead.way});
        return behind && (!before || behind.body < before.body) ? behind : before;
    };
    const Point at = world.rests[slot].at + moved;
    if (!options.trial) {
        world.shift(slot, moved);
        world.set_gait(slot, Gait(options));
    }
    return {as_vec(at), as_vec(moved), flush.below ? blocks.contact(end, Vertically{1}, true) : Contact{},
            flush.beside ? wall() : Contact{},
            flush.above ? blocks.contact(end, Vertically{-1}, true) : Contact{}};
}

ABUT_FLATTEN bool move_among_boxes(WorldData& world, Slot slot, Point by, const MoveOptions& options,
                                   bool has_responder, Report* report, MoveResult& result) {
    const BodyCore& core = world.cores[slot];
    if (!is_plain_mover(core, by) || core.role == Role::sensor || !world.can_shift(slot, by)) return false;
    Neighbours neighbours(world, slot, grown(swept(core.bounds, by), touch_distance), by);
    Blocks blocks(world);
    if (!neighbours.find() || !blocks.gather(neighbours, options, false)) return false;
    if (std::any_of(blocks.all().begin(), blocks.all().end(),
                    [](const Block& block) { return block.one_way; }))
        return false;

    const Sideways x{by.x >> 63 | 1};
    const Vertically y{by.y >> 63 | 1};
    const bool is_simple = !has_responder && options.response != Response::bounce;
    Box mover = core.bounds;
    Point rest = by;
    Point velocity = by;
    Contact first;
    if (!blocks.all().empty() && !on_axis(by)) {
        if (const std::optional<i64> time = first_box_impact(blocks, mover, by)) {
            const auto nearest = [&](i64 other) { return (2 * *time + other) / (2 * other); };
            const Point gone{x.way * nearest(magnitude(by.y)), y.way * nearest(magnitude(by.x))};
            mover = mover + gone;
            first = blocks.only_face(mover, x, y);
            if (!is_simple || !first) return false;
            const bool wall = first.normal.x != 0;
            blocks.record(mover, x, report);
            blocks.record(mover, y, report);
            const i64 slides = options.response == Response::stop ? 0 : 1;
            const Point kept = wall ? Point{0, slides} : Point{slides, 0};
            velocity = {by.x * kept.x, by.y * kept.y};
            rest = {(by.x - gone.x) * kept.x, (by.y - gone.y) * kept.y};
        }
    }
    const auto go = [&](auto heading) {
        const i64 room = blocks.room(mover, heading, longer_side(rest));
        mover = mover + heading.unit() * room;
        if (room == longer_side(rest)) return true;
        if (!is_simple) return false;
        if (!first) first = blocks.contact(mover, heading);
        blocks.record(mover, heading, report);
        velocity = {0, 0};
        return true;
    };
    if (!on_axis(rest)) {
        mover = mover + rest;
    } else if (!(rest.x != 0 ? go(x) : go(y))) {
        return false;
    }
    const Point moved = mover.lo - core.bounds.lo;
    result = {as_vec(world.rests[slot].at + moved), as_vec(moved), as_vec(velocity), first};
    if (!options.trial) world.shift(slot, moved);
    return true;
}

}  // namespace abut::detail
