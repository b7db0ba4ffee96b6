// Rules 21, 23, 24 and 30 for piles, ledges and sensors.
#include "oracle/dice.hpp"
#include "oracle/sketch.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace abut {
namespace {

/// Loose bodies in five rows, before a blade.
struct Pile : Sketch {
    Body blade = box({-16, -2000, 16, 4000});
    Bodies loose;

    Pile(const Shape& shape, std::size_t count, bool reversed) : Sketch(top_down), loose(count) {
        oracle::Dice dice(count);
        std::vector<Vec2> places;
        for (int i = 0; std::cmp_less(i, count); ++i)
            places.emplace_back(i / 5 * 24 + dice.between(8, 15), i % 5 * 24 + dice.between(8, 15));
        for (std::size_t n = 0; n < count; ++n) {
            const std::size_t i = reversed ? count - 1 - n : n;
            loose[i] = add({.shape = shape, .at = places[i], .role = Role::crate});
        }
    }

    void wall_in() {
        box({0, -16, 200, 16});
        box({0, 120, 200, 16});
        box({200, 0, 16, 120});
    }

    [[nodiscard]] bool all_fit() const {
        return std::ranges::all_of(loose, [&](Body body) { return fits(body, position(body)); });
    }
};

std::vector<Shape> pebbles() {
    return {Shape::circle(0, 0, 8), Shape::capsule(-3, -2, 3, 2, 5),
            Shape::polygon({{8, 0}, {4, 7}, {-4, 7}, {-8, 0}, {-4, -7}, {4, -7}})};
}

TEST(Pile, NeverJamsInTheOpenAndIsTheSameInEitherOrder) {
    for (const Shape& shape : pebbles()) {
        Pile forward(shape, 30, false);
        Pile backward(shape, 30, true);
        for (int i = 0; i < 100; ++i) {
            const PushResult result = forward.push(forward.blade, {2, 0});
            backward.push(backward.blade, {2, 0});
            ASSERT_TRUE(!result.halted && result.pinned == 0 && forward.all_fit()) << i;
            for (std::size_t k = 0; k < forward.loose.size(); ++k)
                ASSERT_EQ(forward.position(forward.loose[k]), backward.position(backward.loose[k])) << i;
        }
    }
}

TEST(Pile, PacksADeadEndBeforeItJamsAndThenHaltsOnlyItsOwnPusher) {
    Pile pile(pebbles()[0], 30, false);
    pile.wall_in();
    const Body other = pile.box({0, 3000, 8, 8});
    for (int i = 0; i < 100; ++i) pile.push({{pile.blade, {2, 0}}, {other, {2, 0}}});
    EXPECT_TRUE(pile.all_fit());
    EXPECT_EQ(pile.position(other), Vec2(200, 3000));
    // The balls' area is that of 50 px of the corridor.
    const Fixed left = 200 - pile.bounds(pile.blade).right();
    EXPECT_TRUE(left > 50 && left < 80) << left;
}

TEST(Pile, PacksADeadEndThatIsAWholeNumberOfBallsWide) {
    for (const std::size_t count : {40U, 45U, 50U}) {
        Pile pile(pebbles()[0], count, false);
        pile.box({0, -16, 300, 16});
        pile.box({0, 128, 300, 16});
        pile.box({300, 0, 16, 128});
        for (int i = 0; i < 150 && !pile.push(pile.blade, {2, 0}).halted; ++i) {
        }
        const double balls = static_cast<double>(count) * 64 * std::numbers::pi;
        EXPECT_GT(balls / (128 * (300 - pile.bounds(pile.blade).right()).to_double()), 0.68) << count;
    }
}

TEST(Pile, NeverHaltsACrusher) {
    for (const Shape& shape : pebbles()) {
        Pile pile(shape, 15, false);
        pile.wall_in();
        for (int i = 0; i < 50; ++i) ASSERT_FALSE(pile.push(pile.blade, {4, 0}, {Jam::crush}).halted) << i;
        for (const Body body : pile.loose) EXPECT_LE(pile.bounds(body).right(), 200);
    }
}

TEST(Ledge, APushedBodyGoesOverOneUpToStepUp) {
    for (const Fixed step_up : {0, 1, 3}) {
        for (const Fixed height : {step, Fixed(1), 1 + step, Fixed(3)}) {
            Sketch world;
            world.box({-50, 0, 200, 8});
            world.box({20, -height, 50, height});
            const Body block = world.box({-8, -16, 8, 16});
            const Body crate = world.crate({0, -8, 8, 8});
            const bool passes = height <= step_up;
            EXPECT_EQ(world.push(block, {30, 0}, {.step_up = step_up}).halted, !passes);
            EXPECT_EQ(world.position(crate), passes ? Vec2(30, -8 - height) : Vec2(12, -8));
        }
    }
}

TEST(Ledge, WithNoRoomAboveItJamsAndLiftsNothing) {
    Sketch world;
    world.box({-50, 0, 200, 8});
    world.box({20, -1, 50, 1});
    world.box({20, -16, 50, 7 + step});
    const Body block = world.box({-8, -16, 8, 16});
    const Body crate = world.crate({0, -8, 8, 8});
    EXPECT_TRUE(world.push(block, {30, 0}).halted);
    EXPECT_EQ(world.position(crate), Vec2(12, -8));
}

TEST(Passage, ASensorNoticesWhatIsPushedOrCarriedRightThroughIt) {
    Sketch world;
    const Body block = world.box({0, 0, 16, 8});
    const Body crate = world.crate({16, 0, 8, 8});
    const Body rider = world.actor({0, -8, 8, 8});
    const Body wire = world.sensor({100, -20, 1, 40});
    SensorEvents events;
    world.push(block, {200, 0}, {.trial = true});
    world.sensor_events(events);
    EXPECT_TRUE(events.entered.empty());
    world.push(block, {200, 0});
    world.sensor_events(events);
    const std::vector<BodyPair> all{{wire, block}, {wire, crate}, {wire, rider}};
    EXPECT_EQ(events.entered, all);
    EXPECT_EQ(events.exited, all);
}

}  // namespace
}  // namespace abut
