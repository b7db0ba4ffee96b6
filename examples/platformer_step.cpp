// A platformer's step: run up a slope to a wall, then jump through a plank and land on it.
// apps/playground/player.hpp is a whole player, with acceleration and forgiving jumps.
#include <abut/abut.hpp>

#include <cstdio>

int main() {
    abut::World world;
    world.add({.shape = abut::Shape::box(0, 64, 128, 16)});                                // floor
    world.add({.shape = abut::Shape::polygon({{32, 64}, {48, 48}, {96, 48}, {96, 64}})});  // slope
    world.add({.shape = abut::Shape::box(96, 0, 16, 64)});                                 // wall
    world.add({.shape = abut::Shape::box(64, 24, 32, 4), .one_way = true});                // plank
    const auto player =
        world.add({.shape = abut::Shape::box(-4, -16, 8, 16), .at = {12, 64}, .role = abut::Role::actor});

    abut::Vec2 velocity{2, 0};
    for (int frame = 1; frame <= 90; ++frame) {
        velocity.y += 0.25;
        const abut::WalkResult step = world.walk(player, velocity);
        if (step.floor || step.ceiling) velocity.y = 0;
        if (step.floor && frame == 45) velocity.y = -4.25;

        if (frame % 15 == 0) {
            std::printf("frame %d: at (%g, %g), %s%s\n", frame, step.at.x.to_double(), step.at.y.to_double(),
                        step.floor ? "on the floor" : "in the air", step.wall ? ", against a wall" : "");
        }
    }
}
