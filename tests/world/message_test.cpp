// A refusal is a plain sentence that names the call and the value.
#include <abut/abut.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <string>

namespace abut {
namespace {

class Messages : public testing::Test {
protected:
    Messages() {
        world.on_error([this](const Error& error) { said = error.message; });
    }

    World world;
    Shape box = Shape::box(0, 0, 8, 8);
    Body body = world.add({.shape = box, .role = Role::actor});
    std::string id = std::to_string(body.id);
    std::string said;
};

TEST_F(Messages, GiveNumbersAsTheyWereTyped) {
    world.place(body, {5'000'000, -0.1});
    EXPECT_EQ(said, "place: at is (5000000, -0.1), further than 4,000,000 px from the origin");
    world.move(body, {std::numeric_limits<double>::quiet_NaN(), 0.0625});
    EXPECT_EQ(said, "move: by is (invalid, 0.0625), from a NaN, an overflow or a division by zero");
    world.walk(body, {}, {.step_up = Fixed::from_raw(-1)});
    EXPECT_EQ(said, "walk: step_up is -0.00002, but must not be negative");
    world.walk(body, {}, {.max_slope = 89.99998});
    EXPECT_EQ(said, "walk: max_slope is 89.99998, but must be at most 89 degrees");
    std::vector<std::uint8_t> pixels;
    world.pixels(body, {0, 0, std::numeric_limits<int>::min(), 2}, pixels);
    EXPECT_EQ(said, "pixels: the rectangle is -2147483648 by 2, but a size must not be negative");
}

TEST_F(Messages, NameBodiesAndShapes) {
    world.attach(body, {});
    EXPECT_EQ(said, "attach: body " + id + " is an actor, but only a sensor can be attached");
    world.set_shape(body, Shape::polygon({{0, 0}, {8, 8}, {8, 0}, {0, 9}}));
    EXPECT_EQ(said, "set_shape: the shape is invalid, because the polygon crosses or touches itself");
    world.remove(body);
    world.remove(body);
    EXPECT_EQ(said, "remove: the body has the stale handle " + id +
                        ": it was removed, or belongs to another world");
}

TEST_F(Messages, QuoteKindsWhateverTheyAreCalled) {
    world.kind("{}%s", world.kind("bat", world.kind("{}%s")));
    EXPECT_EQ(said, R"(kind: "bat" cannot be the parent of "{}%s", which would then descend from itself)");
    std::string name = "x";
    for (int i = 0; i < 500; ++i) name += "\xC3\xA9";
    world.kind(name, world.kind(name));
    const std::string shown = '"' + name.substr(0, 63) + "...\"";
    EXPECT_EQ(said, "kind: " + shown + " cannot be the parent of " + shown +
                        ", which would then descend from itself");
}

}  // namespace
}  // namespace abut
