#include "plays.hpp"

#include <algorithm>

namespace oracle {
namespace {

using abut::Role;
using Type = Form::Type;

class Crowd {
public:
    explicit Crowd(Dice& dice) : dice_(dice), style_(any_style(dice)), varied_(dice.one_in(3)) {}

    Tally play(std::span<const Op> ops, int calls) {
        std::vector<Thing> things(static_cast<std::size_t>(dice_.between(1, 7)));
        for (Thing& thing : things) thing = any_thing();
        const Point up = dice_.pick<Point>({{0, -1}, {0, -1}, {0, -1}, {0, 1}, {1, 0}, {-1, 0}, {0, 0}});
        const i64 far = style_.unit > 100 * pixel ? 1000 * pixel : 3'990'000 * pixel;
        Audit audit(up, things, any_twin(dice_, far));
        for (int i = 0; i < calls && !dice_.spent(); ++i) {
            if (const auto call = any_call(audit.stage(), ops[dice_.index(ops.size())])) audit.run(*call);
        }
        return audit.stage().tally;
    }

private:
    Thing any_thing() {
        const bool chain = dice_.one_in(8);
        Thing thing{.posed =
                        any_pose(dice_, style_, chain ? any_chain(dice_, style_) : any_form(dice_, style_))};
        if (!chain) thing.role = dice_.pick({Role::solid, Role::solid, Role::actor, Role::crate});
        if (!varied_) return thing;
        if (dice_.one_in(6)) thing.role = Role::sensor;
        thing.kind = dice_.index(4);
        thing.layers = dice_.pick<std::uint64_t>({1, 1, 1, 3, std::uint64_t{1} << 63U, 0});
        thing.mask = dice_.pick<std::uint64_t>({abut::all_layers, abut::all_layers, 1, 2});
        thing.one_way = thing.role != Role::sensor && dice_.one_in(4);
        if (dice_.one_in(3)) thing.facing = any_axis(dice_);
        if (dice_.one_in(4)) thing.up = any_axis(dice_);
        thing.active = !dice_.one_in(10);
        if (thing.role == Role::solid) {
            for (abut::Tile& tile : thing.posed.form.cells) tile.one_way = tile.id != 0 && dice_.one_in(4);
        }
        return thing;
    }

    Selection any_selection(const Stage& stage) {
        Selection selection;
        if (!varied_) return selection;
        if (dice_.one_in(4)) selection.kind = dice_.index(4);
        if (dice_.one_in(6)) selection.layers = dice_.pick<std::uint64_t>({1, 2, std::uint64_t{1} << 63U});
        if (dice_.one_in(6)) selection.role = static_cast<Role>(dice_.index(4));
        if (dice_.one_in(8)) selection.only = any_entry(stage, [](const Entry&) { return true; });
        if (dice_.one_in(6)) selection.ignore = dice_.index(stage.entries.size());
        if (dice_.one_in(6)) selection.vetoed = dice_.index(stage.entries.size());
        selection.bounds_only = dice_.one_in(8);
        return selection;
    }

    template <class Test>
    std::optional<std::size_t> any_entry(const Stage& stage, Test test) {
        const std::size_t count = stage.entries.size();
        const std::size_t start = dice_.index(count);
        for (std::size_t i = start; i < start + count; ++i) {
            if (stage.entries[i % count].present && test(stage.entries[i % count])) return i % count;
        }
        return {};
    }

    // Often a corner of some part, or a circle's furthest point along an axis.
    Point any_spot(const Stage& stage) {
        const std::vector<Part>& parts = stage.entries[dice_.index(stage.entries.size())].figure.parts;
        if (parts.empty() || dice_.one_in(3)) return any_point(dice_, style_, 16);
        const Part& part = parts[dice_.index(parts.size())];
        return part.points[dice_.index(part.points.size())] +
               dice_.between(Point{-1, -1}, {1, 1}) * part.radius;
    }

    Point any_way() {
        Point way = any_point(dice_, style_, dice_.pick({1, 4, 16}));
        switch (dice_.between(0, 7)) {
            case 0: return {way.x, 0};
            case 1: return {0, way.y};
            case 2: return {way.x, way.x * dice_.pick({1, -1})};
            case 3: return dice_.one_in(2) ? dice_.between(Point{-2, -2}, {2, 2}) : way;
            default: return way;
        }
    }

    // A move toward the middle, if the body has strayed, so that it stays within range.
    Point any_move(const Entry& entry) {
        const Point way = any_way();
        return dot(way, entry.posed.at) > 0 && length(entry.posed.at) > real(12 * style_.unit) ? -way : way;
    }

    void aim(const Stage& stage, Call& call) {
        Posed& posed = call.thing.posed;
        call.by = any_way();
        call.selection = any_selection(stage);
        const Point spot = any_spot(stage);
        if (call.op == Op::rays || call.op == Op::points) {
            // Through a spot, from it or to it.
            if (dice_.one_in(3)) call.by = any_spot(stage) - spot;
            posed.at = call.op == Op::points ? spot : spot - call.by * dice_.between(0, 1);
            if (dice_.one_in(2) && length(call.by) < real(24 * style_.unit)) call.by = call.by * 2;
            return;
        }
        posed = any_pose(dice_, style_, any_form(dice_, style_));
        const Figure figure = ideal(posed).figure;
        if (figure.parts.empty() || dice_.one_in(3)) return;
        // Corner to corner, now or halfway through the sweep.
        const Part& part = figure.parts[dice_.index(figure.parts.size())];
        posed.at = posed.at + spot - part.points[dice_.index(part.points.size())] + Point{0, part.radius};
        if (call.op != Op::sweeps) return;
        posed.at = posed.at - call.by;
        call.by = call.by * 2;
    }

    std::optional<Call> any_call(const Stage& stage, Op op) {
        const auto suits = [op](const Entry& entry) {
            const Posed& posed = entry.posed;
            switch (op) {
                case Op::move:
                case Op::push: return posed.form.type != Type::chain;
                case Op::walk:
                case Op::separate: return entry.pushable() && posed.form.type != Type::chain;
                case Op::carve:
                case Op::fill: return posed.form.type == Type::mask && ideal(posed).exact;
                case Op::set_tile: return posed.form.type == Type::tiles;
                default: return true;
            }
        };
        const std::optional<std::size_t> who = any_entry(stage, suits);
        if (op == Op::add) return Call{.op = op, .thing = any_thing()};
        if (!who) return {};
        const Entry& entry = stage.entries[*who];
        Call call{.op = op, .who = *who};
        switch (op) {
            case Op::events:
            case Op::remove:
            case Op::toggle: break;
            case Op::move:
                call.by = any_move(entry);
                call.walk = any_walk(dice_);
                call.response = static_cast<abut::Response>(dice_.index(3));
                break;
            case Op::walk:
                call.by = any_move(entry);
                call.walk = any_walk(dice_);
                break;
            case Op::push:
                for (std::size_t i = 0; i < stage.entries.size(); ++i) {
                    if (i != *who &&
                        !(stage.entries[i].present && suits(stage.entries[i]) && dice_.one_in(6)))
                        continue;
                    call.shoves.push_back(
                        {i, any_move(stage.entries[i]), static_cast<abut::Jam>(dice_.one_in(4))});
                    if (style_.turned && dice_.one_in(3)) call.shoves.back().turn = any_turn(dice_);
                    if (dice_.one_in(8))
                        call.shoves.back().belt = Point{-stage.up.y, stage.up.x} * any_way().x;
                }
                call.walk.step_up = dice_.pick({1, 1, 0, 4});
                break;
            case Op::separate: call.by.x = dice_.between(0, 8) * style_.unit; break;
            case Op::set_tile:
                call.by = dice_.between(Point{}, {entry.posed.form.columns - 1, entry.posed.form.rows - 1});
                call.tile = any_tile(dice_, entry.posed.form.parts.size());
                break;
            default: aim(stage, call);
        }
        if (op >= Op::move && op <= Op::push) {
            call.selection = any_selection(stage);
            call.selection.bounds_only = false;
        }
        return call;
    }

    Dice& dice_;
    Style style_;
    /// With kinds, layers, sensors, one-way bodies and filters.
    bool varied_;
};

}  // namespace

abut::WalkOptions any_walk(Dice& dice) {
    if (dice.one_in(2)) return {};
    return {.max_slope = dice.pick({45, 45, 0, 30, 60, 80}),
            .step_up = dice.pick({1, 0, 4}),
            .step_down = dice.pick({1, 0, 4}),
            .corner = dice.pick({0, 0, 3}),
            .drop_through = dice.one_in(4),
            .push_crates = dice.one_in(2),
            .carry = !dice.one_in(4)};
}

Point any_axis(Dice& dice) { return dice.pick<Point>({{0, -1}, {0, 1}, {1, 0}, {-1, 0}}); }

abut::Fixed any_turn(Dice& dice) {
    const i64 size =
        dice.pick({dice.any_size(400 * pixel), dice.between(1, 5 * pixel), dice.between(1, 6) * 15 * pixel});
    return fixed(dice.one_in(2) ? size : -size);
}

Tally play_crowd(Dice& dice, std::span<const Op> ops, int calls) { return Crowd(dice).play(ops, calls); }

}  // namespace oracle
