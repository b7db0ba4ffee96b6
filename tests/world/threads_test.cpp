// Queries from several threads at once. ThreadSanitizer runs this too.
#include <gtest/gtest.h>

#include <thread>

#include "asker.hpp"
#include "speed/scenery.hpp"

namespace abut::testing {
namespace {

std::vector<Vec2> answers_of(const World& world) {
    Scenery scenery(7);
    std::vector<Vec2> answers;
    for (int i = 0; i < 1000; ++i) {
        const Vec2 from = scenery.spot();
        const Vec2 to = scenery.spot();
        answers.push_back(world.raycast(from, to).point);
        answers.push_back(
            world.raycast(from, to, {}, [&](Body body) { return world.position(body).x > 64; }).point);
        if (i % 10 == 0) answers.push_back(world.sweep({scenery.box(), from}, (to - from) / 8).at);
    }
    return answers;
}

TEST(Threads, TwoGetTheAnswersThatOneDoes) {
    const World world = Scenery(1).world(40, 6);
    std::vector<Vec2> theirs;
    std::thread other([&] { theirs = answers_of(world); });
    const std::vector<Vec2> mine = answers_of(world);
    other.join();
    EXPECT_EQ(mine, answers_of(world));
    EXPECT_EQ(theirs, mine);
}

TEST(Threads, ManyGetTheSameAnswersToEveryQuery) {
    const std::vector<Shape> shapes = assorted_shapes();
    const World world = busy_world(shapes);
    std::vector<std::int64_t> answers(4);
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (std::int64_t& answer : answers) {
        threads.emplace_back([&] {
            answer = Asker().ask(world, shapes);
            // A copy's terrain is its own to edit, though it starts out shared.
            World copy = world;
            copy.carve(copy.nearest({80, 5}).body, {Shape::circle(80, 5, 4)});
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(answers, std::vector(4, Asker().ask(world, shapes)));
}

TEST(Threads, ASnapshotCanBeReadWhileItsSourceIsCarved) {
    Scenery scenery(2);
    World world = scenery.world(10, 0);
    const Body terrain =
        world.add({.shape = Shape::mask(256, 256, [](int x, int y) { return x % 40 < 9 && y % 50 < 20; })});
    const World snapshot = world;
    const std::vector<Vec2> before = answers_of(snapshot);
    std::vector<Vec2> during;
    std::thread reader([&] { during = answers_of(snapshot); });
    for (int i = 0; i < 200; ++i) world.carve(terrain, {Shape::circle(0, 0, 10), scenery.spot()});
    reader.join();
    EXPECT_EQ(during, before);
    EXPECT_NE(answers_of(world), before);
}

}  // namespace
}  // namespace abut::testing
