// Scenes built for one job each: piles before a blade, and riders in stacks and rows.
#include "plays.hpp"

#include <algorithm>
#include <utility>

namespace oracle {
namespace {

constexpr i64 far_away = 3'900'000 * pixel;

Thing slab(i64 x, i64 y, i64 width, i64 height) {
    return {.posed = {{.type = Form::Type::box, .size = Point{width, height} * pixel}, Point{x, y} * pixel}};
}

// About its origin: 0 is a ball, 1 a box, 2 to 4 a polygon with that many sides and two, and 5 a capsule.
Form pebble(Dice& dice, i64 sort, i64 radius) {
    if (sort == 0) return {.type = Form::Type::circle, .size = {radius, radius}};
    if (sort == 5)
        return {.type = Form::Type::capsule,
                .size = {radius / 2, radius / 2},
                .points = {{0, -radius / 2}, {0, radius / 2}}};
    if (sort == 1)
        return {.type = Form::Type::box, .origin = {-radius, -radius}, .size = {2 * radius, 2 * radius}};
    Form form{.type = Form::Type::polygon};
    const i64 first = dice.pick<i64>({0, dice.between(0, 360 * pixel)});
    for (i64 i = 0; i < sort + 2; ++i)
        form.points.push_back(turned({radius, 0}, radians(first + i * 360 * pixel / (sort + 2))));
    return form;
}

bool has_room(const std::vector<Figure>& taken, const Figure& figure) {
    return std::ranges::none_of(taken, [&](const Figure& other) { return overlap(figure, other); });
}

std::vector<Figure> figures_of(const std::vector<Thing>& things) {
    std::vector<Figure> figures;
    figures.reserve(things.size());
    for (const Thing& thing : things) figures.push_back(definite(thing.posed));
    return figures;
}

// Ground with its top at y = 0, and something on it from x = 90 on.
void add_ground(Dice& dice, std::vector<Thing>& things) {
    things.push_back(slab(-400, 0, 1200, 16));
    if (dice.one_in(3)) {
        const i64 height = dice.pick({1, 1, 2, 4});
        things.push_back(slab(90, -height, dice.between(1, 40), height));
    } else if (dice.one_in(2)) {
        const Point top = Point{60, -dice.pick({10, 30, 60, 90})} * pixel;
        things.push_back(
            {.posed = {{.type = Form::Type::polygon, .points = {{}, top, {top.x, 0}}}, {90 * pixel, 0}}});
    }
}

}  // namespace

Tally play_pile(Dice& dice, Ground ground, int most, int calls) {
    // The blade is far longer than the pile is high, so nothing gets round it.
    std::vector<Thing> things{slab(-8, -300, 8, 600)};
    const bool door = ground == Ground::none && dice.one_in(4);
    if (door)
        things[0] = {
            .posed = {{.type = Form::Type::box, .size = Point{4, 70} * pixel}, {0, 4 * pixel}, 1, 1, 180}};
    if (!door && dice.one_in(4))
        things[0] = {.posed = {pebble(dice, dice.between(0, 5), 20 * pixel), Point{-20, -22} * pixel}};
    const i64 height = dice.between(24, 64);
    if (ground != Ground::none) add_ground(dice, things);
    if (ground == Ground::dead_end) {
        things.push_back(slab(-400, -height - 16, 1200, 16));
        things.push_back(slab(dice.between(80, 120), -300, 1, 600));
    }
    // A second move far off, which must go its way whatever the first meets.
    const std::size_t other = things.size();
    things.push_back(slab(0, 5000, 16, 16));

    std::vector<Figure> taken = figures_of(things);
    const i64 sort = dice.pick({0, 0, 0, 1, 4, -1});
    const bool even = dice.one_in(2);
    for (i64 tries = 4 * dice.between(1, most); tries > 0 && std::ssize(things) < most + 6; --tries) {
        Thing thing{.posed = {pebble(dice, sort < 0 ? dice.between(0, 5) : sort,
                                     even ? 4 * pixel : dice.between(2 * pixel, 6 * pixel)),
                              dice.between(Point{4, -height} * pixel, Point{76, -4} * pixel)},
                    .role = dice.one_in(12) ? abut::Role::actor : abut::Role::crate};
        if (even && dice.one_in(4)) thing.posed.at.y = -4 * pixel;
        Figure figure = definite(thing.posed);
        if (!has_room(taken, figure)) continue;
        taken.push_back(std::move(figure));
        things.push_back(std::move(thing));
    }

    Audit audit(dice.pick<Point>({{0, -1}, {}}), things, any_twin(dice, far_away));
    const abut::Jam jam = dice.one_in(6) ? abut::Jam::crush : abut::Jam::stop;
    const abut::Fixed step_up = dice.pick({1, 1, 0, 4});
    const i64 drift = ground == Ground::none && dice.one_in(2) ? dice.between(-pixel, pixel) : 0;
    for (int i = 0; i < calls; ++i) {
        const i64 speed =
            dice.pick({2 * pixel, 2 * pixel, dice.between(1, 4 * pixel), dice.any_size(32 * pixel)});
        Call call{.op = Op::push, .walk = {.step_up = step_up}, .shoves = {{0, {speed, drift}, jam}}};
        if (door) call.shoves[0] = {.jam = jam, .turn = fixed(speed)};
        if (dice.one_in(4)) call.shoves.push_back({other, {speed, 0}});
        audit.run(call);
    }
    return audit.stage().tally;
}

Tally play_riders(Dice& dice, int calls) {
    std::vector<Thing> things;
    add_ground(dice, things);
    const std::size_t first = things.size();
    const i64 width = dice.pick({16, 32, 64});
    const i64 top = dice.pick({-8, -40, -200});
    for (i64 i = 0, count = dice.pick({1, 1, 2}); i < count; ++i) {
        Thing& carrier = things.emplace_back(slab(i * width, top, width, 8));
        carrier.role =
            dice.pick({abut::Role::solid, abut::Role::solid, abut::Role::actor, abut::Role::crate});
        carrier.one_way = dice.one_in(5);
        if (dice.one_in(4))
            carrier.posed = {pebble(dice, dice.between(0, 5), width * pixel / 2),
                             Point{i * width, top - width} * pixel};
    }
    const std::size_t carriers = things.size() - first;
    // Each is above the last, and is then dropped.
    for (i64 i = 1, count = dice.between(1, 4); i <= count; ++i) {
        things.push_back({.posed = {pebble(dice, dice.pick({0, 1, 1, 1, 4, 5}), dice.between(2, 6) * pixel),
                                    {dice.between(0, width * pixel), (top - 2 * width - 16 * i) * pixel}},
                          .role = dice.one_in(3) ? abut::Role::actor : abut::Role::crate});
    }
    const std::size_t riders = things.size() - first - carriers;
    if (dice.one_in(8)) things.back().leader = first;
    things.push_back(slab(dice.between(-20, 80), -300, 1, 300));
    things.back().role = abut::Role::sensor;
    things.push_back(slab(width, top - 2, 6, 2));
    things.back().role = abut::Role::sensor;
    things.back().leader = first + dice.index(carriers + riders);

    Audit audit({0, -1}, things, any_twin(dice, far_away));
    const auto any_speed = [&] {
        return dice.pick({dice.any_size(16 * pixel), dice.between(0, 3) * pixel}) * dice.pick({1, -1});
    };
    for (int i = 0; i < calls; ++i) {
        if (std::cmp_less(i, riders) || dice.one_in(6)) {
            const std::size_t who =
                first + carriers +
                (std::cmp_less(i, riders) ? static_cast<std::size_t>(i) : dice.index(riders));
            audit.run({.op = Op::move, .who = who, .by = {0, 400 * pixel}, .response = abut::Response::stop});
            continue;
        }
        Call call{.op = dice.pick({Op::push, Op::push, Op::push, Op::move, Op::walk, Op::events}),
                  .who = first + dice.index(carriers),
                  .by = {any_speed(), dice.one_in(2) ? 0 : any_speed()},
                  .walk = any_walk(dice)};
        if (call.op == Op::walk && !things[call.who].pushable()) call.op = Op::move;
        if (call.op != Op::events && dice.one_in(10))
            call.selection.ignore = first + carriers + dice.index(riders);
        for (std::size_t who = first; call.op == Op::push && who < first + carriers; ++who) {
            if (who != call.who && dice.one_in(2)) continue;
            Shove& shove =
                call.shoves.emplace_back(Shove{who, who == call.who ? call.by : Point{any_speed(), 0}});
            if (dice.one_in(4)) shove.belt = {any_speed(), 0};
            if (!things[who].pushable() && dice.one_in(6)) shove.turn = fixed(any_speed());
        }
        audit.run(call);
    }
    return audit.stage().tally;
}

Tally play_platform(Dice& dice, int calls) {
    constexpr i64 spacing = 400;
    std::vector<Thing> things{slab(-400, 0, 2000, 8)};
    things[0].role = dice.pick({abut::Role::solid, abut::Role::solid, abut::Role::crate});
    things.push_back(slab(-408, 2, 8, 4));
    std::vector<Figure> taken = figures_of(things);
    const auto add = [&](Point low, Point high, abut::Role role) {
        const Thing thing{.posed = {pebble(dice, dice.pick({0, 0, 1, 1, 4, 5}), dice.between(3, 8) * pixel),
                                    dice.between(low, high) * pixel},
                          .role = role};
        if (!has_room(taken, definite(thing.posed))) return false;
        taken.push_back(definite(things.emplace_back(thing).posed));
        return true;
    };
    std::vector<std::size_t> riders;
    for (i64 x = 0, last = dice.between(1, 2) * spacing; x <= last; x += spacing) {
        // Now and then a queue, which the first may hold up.
        for (i64 i = 0, count = dice.pick({1, 1, 1, 2, 10}); i < count; ++i) {
            const Point at{x - 17 * i, -50};
            if (add(at, at, dice.pick({abut::Role::actor, abut::Role::crate, abut::Role::crate})))
                riders.push_back(things.size() - 1);
        }
        add({x + 17, -20}, {x + 24, -9}, abut::Role::crate);
        if (dice.one_in(2)) add({x + 26, -20}, {x + 40, -6}, abut::Role::solid);
    }

    Audit audit({0, -1}, things, any_twin(dice, far_away));
    for (const std::size_t who : riders)
        audit.run({.op = Op::move, .who = who, .by = {0, 100 * pixel}, .response = abut::Response::stop});
    const bool is_raft = things[0].pushable();
    const bool is_belt = !is_raft && dice.one_in(3);
    for (int i = 0; i < calls; ++i) {
        const Point by{dice.pick({pixel, 3 * pixel, dice.any_size(16 * pixel)}), 0};
        audit.run({.op = Op::push, .shoves = {is_belt ? Shove{.belt = by} : Shove{is_raft ? 1U : 0U, by}}});
    }
    return audit.stage().tally;
}

}  // namespace oracle
