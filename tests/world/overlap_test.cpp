// Overlap queries and `place`, with their fast paths, in worlds that keep changing.
#include <gtest/gtest.h>

#include "speed/scenery.hpp"

namespace abut::testing {
namespace {

class Commotion {
public:
    explicit Commotion(std::uint64_t seed)
        : scenery_(seed), world_(scenery_.world(10 << seed % 4, static_cast<int>(seed % 3))) {
        world_.bodies(bodies_);
    }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }
    Placed region() { return scenery_.placed(true); }

    void change() {
        Body& body = bodies_[static_cast<std::size_t>(scenery_.below(static_cast<int>(bodies_.size())))];
        switch (scenery_.below(40)) {
            case 0: world_.remove(std::exchange(body, world_.add({scenery_.box(), scenery_.spot()}))); break;
            case 1: world_.set_active(body, !scenery_.one_in(3)); break;
            case 2: world_.set_role(body, static_cast<Role>(scenery_.below(4))); break;
            case 3:
                world_.set_shape(body, scenery_.one_in(9) ? Shape::box(0, 0, 280, 280) : scenery_.box());
                break;
            case 4: place(body, scenery_.spot()); break;
            case 5: world_ = World(world_); break;
            case 6:
                if (world_.role(body) == Role::actor && world_.active(body))
                    world_.walk(body, scenery_.vector(-4, 4));
                break;
            default: place(body, world_.position(body) + scenery_.vector(-4, 4) / 2);
        }
    }

private:
    void place(Body body, Vec2 at) {
        world_.place(body, at);
        EXPECT_EQ(world_.position(body), at);
    }

    Scenery scenery_;
    World world_;
    std::vector<Body> bodies_;
};

/// Leaves the index out of it.
std::vector<Body> scan(const World& world, const Placed& shape, Body ignored = {}) {
    std::vector<Body> found;
    world.bodies(found, {.ignore = ignored}, [&](Body body) {
        const BodyDef def = world.get(body);
        return overlaps(shape, {def.shape, def.at, def.scale, def.angle});
    });
    return found;
}

TEST(Overlaps, AgreeWithAScanAsBodiesMoveAndChange) {
    std::array<int, 2> answers{};
    std::vector<Body> found;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Commotion commotion(seed);
        const World& world = commotion.world();
        for (std::size_t round = 0; round < 300; ++round) {
            for (int i = 0; i < 10; ++i) commotion.change();
            const Placed region = commotion.region();
            world.overlap_all(region, found);
            ASSERT_EQ(found, scan(world, region)) << "world " << seed << ", round " << round;

            const Body body = commotion.bodies()[round % commotion.bodies().size()];
            const BodyDef def = world.get(body);
            const std::vector<Body> others =
                def.active ? scan(world, {def.shape, def.at, def.scale, def.angle}, body)
                           : std::vector<Body>();
            world.overlapping(body, found);
            ASSERT_EQ(found, others) << "world " << seed << ", round " << round;
            const bool any = !others.empty();
            ASSERT_EQ(world.overlapping_any(body), any) << "world " << seed << ", round " << round;
            ++answers[any ? 1 : 0];
        }
    }
    EXPECT_GT(std::min(answers[0], answers[1]), 500);
}

}  // namespace
}  // namespace abut::testing
