// The library against the oracle, on random scenes; and the oracle against answers worked out on paper.
#include "plays.hpp"
#include "ray.hpp"

#include "fault.hpp"

#include <gtest/gtest.h>

#include <iostream>

namespace oracle {
namespace {

Tally kept(const Survey& result) {
    EXPECT_TRUE(result.faults.empty()) << result.faults;
    std::cout << result.tally << '\n';
    return result.tally;
}

Tally crowds(int seeds, const std::vector<Op>& ops, int calls = 12) {
    return kept(survey(seeds, [&](Dice& dice) { return play_crowd(dice, ops, calls); }));
}

TEST(RandomScenes, Rays) { EXPECT_GT(crowds(600, {Op::rays}).hits, 0); }
TEST(RandomScenes, Points) { EXPECT_GT(crowds(300, {Op::points}).hits, 0); }
TEST(RandomScenes, Overlaps) { EXPECT_GT(crowds(300, {Op::shapes, Op::bodies}).hits, 0); }
TEST(RandomScenes, Sweeps) { EXPECT_GT(crowds(500, {Op::sweeps}).hits, 0); }
TEST(RandomScenes, Moves) { EXPECT_GT(crowds(500, {Op::move}).hits, 0); }
TEST(RandomScenes, Walks) { EXPECT_GT(crowds(500, {Op::walk}).floors, 0); }
TEST(RandomScenes, Pushes) { EXPECT_GT(crowds(300, {Op::push}).pushed, 0); }
TEST(RandomScenes, Separations) { EXPECT_GT(crowds(200, {Op::separate}, 4).calls, 0); }

TEST(RandomScenes, EditsShowInTheNextQuery) {
    const std::vector ops{Op::add,  Op::remove,   Op::replace, Op::toggle, Op::carve,
                          Op::fill, Op::set_tile, Op::rays,    Op::shapes, Op::events};
    EXPECT_GT(crowds(80, ops, 70).hits, 0);
}

TEST(RandomRooms, WithPushersThatStop) {
    const Tally tally = kept(survey(12, [](Dice& dice) { return play_room(dice, abut::Jam::stop, 100); }));
    EXPECT_GT(std::min({tally.hits, tally.floors, tally.pushed, tally.carried, tally.pinned}), 0);
    EXPECT_EQ(tally.stuck, 0);
}

TEST(RandomRooms, WithCrushers) {
    EXPECT_GT(kept(survey(4, [](Dice& dice) { return play_room(dice, abut::Jam::crush, 100); })).crushed, 0);
}

Tally piles(Ground ground) {
    return kept(survey(6, [&](Dice& dice) { return play_pile(dice, ground, 30, 50); }));
}

TEST(RandomPiles, InTheOpen) { EXPECT_GT(piles(Ground::none).pushed, 0); }
TEST(RandomPiles, AlongAFloor) { EXPECT_GT(piles(Ground::floor).pushed, 0); }
TEST(RandomPiles, DownADeadEnd) { EXPECT_GT(piles(Ground::dead_end).pinned, 0); }

TEST(RandomPlatforms, WithRidersThatPushOrAreHeldBack) {
    const Tally tally = kept(survey(60, [](Dice& dice) { return play_platform(dice, 25); }));
    EXPECT_GT(std::min(tally.pushed, tally.carried), 0);
}

TEST(RandomRiders, OnEveryKindOfMove) {
    const Tally tally = kept(survey(300, [](Dice& dice) { return play_riders(dice, 30); }));
    EXPECT_GT(std::min(tally.carried, tally.turned), 0);
}

Figure disc(Point centre, i64 radius) { return {{Part({centre}, radius)}}; }

TEST(Oracle, TouchingIsNotOverlap) {
    const Figure box = box_figure({{0, 0}, {8, 8}});
    EXPECT_FALSE(overlap(box, box.shifted({8, 3})));
    EXPECT_TRUE(touch(box, box.shifted({8, 8})));
    EXPECT_TRUE(overlap(box, box.shifted({7, 7})));
    EXPECT_FALSE(overlap(box, disc({11, 12}, 5)));
    EXPECT_TRUE(touch(box, disc({11, 12}, 5)));
    EXPECT_TRUE(overlap(box, disc({11, 11}, 5)));
    EXPECT_EQ(gap(box, disc({14, 16}, 3)), 7);
}

TEST(Oracle, AChainOnASeamIsInside) {
    const Figure chain({Part({{4, 1}, {4, 3}})});
    const Figure left = box_figure({{0, 0}, {4, 4}});
    const Figure both({left.parts[0], left.shifted({4, 0}).parts[0]});
    EXPECT_FALSE(overlap(chain, left));
    EXPECT_TRUE(overlap(chain, both));
    EXPECT_TRUE(surrounds(both, {4, 2}));
    EXPECT_FALSE(surrounds(both, {4, 0}));
    EXPECT_EQ(impacts(both.shifted({0, -7}), {0, 8}, chain).at(0).time, 0.5);
}

TEST(Oracle, RaysAreNudgedAndOpenEnded) {
    const Figure box = box_figure({{0, 0}, {8, 8}});
    EXPECT_EQ(trace(box, {-8, 0}, {8, 0}).passages.at(0).enter.time, 0.5);
    EXPECT_TRUE(trace(box, {-8, 8}, {16, 8}).passages.empty());
    EXPECT_TRUE(trace(box, {4, -4}, {4, 0}).passages.empty());
    EXPECT_TRUE(trace(box, {4, 4}, {4, -4}).inside);
    EXPECT_EQ(trace(disc({}, 5), {-8, -5}, {8, -5}).passages.size(), 1U);
    EXPECT_TRUE(trace(disc({}, 5), {-8, 5}, {8, 5}).passages.empty());
    EXPECT_EQ(trace(disc({}, 5), {-8, 3}, {8, 3}).passages.at(0).enter.time, 0.25);
}

TEST(Oracle, NoticesAWallThatTheLibraryMisplacesByOneStep) {
    const Form box{.type = Form::Type::box, .size = {pixel, pixel}};
    const std::vector<Thing> things{{.posed = {box}, .role = abut::Role::actor},
                                    {.posed = {box, {4 * pixel, 0}}}};
    const std::vector<Call> calls{{.op = Op::move, .by = {8 * pixel, 0}, .response = abut::Response::stop},
                                  {.op = Op::rays, .by = {8 * pixel, 0}}};
    for (const Call& call : calls) {
        for (const i64 error : {-1, 0, 1}) {
            Stage stage({0, -1}, things);
            stage.world.place(stage.entries[1].body, vec({4 * pixel + error, 0}));
            if (call.op == Op::move) stage.entries[1].posed.at.x += error;
            if (error == 0) {
                EXPECT_NO_THROW(stage.run(call));
            } else {
                EXPECT_THROW(stage.run(call), Fault);
            }
        }
    }
}

// The rule that a push is said to break, once `tamper` has changed the world behind the oracle's back.
std::string objection(const std::vector<Thing>& things, const std::function<void(Stage&)>& tamper) {
    Stage stage({0, -1}, things);
    tamper(stage);
    try {
        stage.run({.op = Op::push, .shoves = {{0, {8 * pixel, 0}}}});
    } catch (const Fault& fault) {
        return fault.rule;
    }
    return "";
}

Thing block(Point at, abut::Role role = abut::Role::solid, Point size = {8, 8}) {
    return {.posed = {{.type = Form::Type::box, .size = size * pixel}, at * pixel}, .role = role};
}

TEST(Oracle, TakesNeitherARampNorALedgeForAJam) {
    const Thing ramp{
        .posed = {{.type = Form::Type::polygon, .points = {{}, {20 * pixel, -20 * pixel}, {20 * pixel, 0}}},
                  Point{14, 12} * pixel}};
    for (const Thing& rise : {ramp, block({18, 7})}) {
        const std::vector things{block({0, 0}), block({8, 0}, abut::Role::crate), rise,
                                 block({0, 8}, abut::Role::solid, {64, 8})};
        const auto add_wall = [](Stage& stage) {
            stage.world.add({.shape = abut::Shape::box(18, -50, 8, 100)});
        };
        EXPECT_EQ(objection(things, [](Stage&) {}), "");
        EXPECT_EQ(objection(things, add_wall), "a chain jams though it has a way to go");
    }
}

TEST(Oracle, NoticesATurnThatHaltsWithAWayToGo) {
    // A door swings a crate along a floor, and into a wall that only the library knows of.
    Stage stage({0, 0}, {block({0, 0}, abut::Role::solid, {2, 30}), block({-8, 24}, abut::Role::crate),
                         block({-40, 32}, abut::Role::solid, {60, 8})});
    stage.world.add({.shape = abut::Shape::box(-20, 0, 10, 32)});
    try {
        stage.run({.op = Op::push, .shoves = {{.turn = 20}}});
        ADD_FAILURE();
    } catch (const Fault& fault) {
        EXPECT_STREQ(fault.rule, "a chain jams though it has a way to go");
    }
}

TEST(Oracle, NoticesAPushThatIsOneStepTooLong) {
    const std::vector things{block({0, 0}), block({10, 0}, abut::Role::crate)};
    const auto widen = [](Stage& stage) {
        stage.world.set_shape(stage.entries[0].body, abut::Shape::box(0, 0, fixed(8 * pixel + 1), 8));
    };
    EXPECT_EQ(objection(things, widen), "a body is not pushed along the face's normal");
}

TEST(Oracle, NoticesARiderLeftBehindAndABodyPassedThrough) {
    const auto make_ghost = [](Stage& stage) { stage.world.set_layers(stage.entries[1].body, 1, 0); };
    EXPECT_EQ(objection({block({0, 0}), block({0, -8}, abut::Role::actor)}, make_ghost),
              "a rider is not carried");
    EXPECT_EQ(objection({block({0, 0}, abut::Role::solid, {1, 8}), block({3, 0}, abut::Role::actor, {1, 8})},
                        make_ghost),
              "a pusher passes through a body");
}

}  // namespace
}  // namespace oracle
