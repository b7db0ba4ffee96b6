// A slow block that pushes the player, flush on every frame, until a wall jams them.
#include <abut/abut.hpp>

#include <cstdio>

int main() {
    abut::World world;
    const auto tile = abut::Shape::box(0, 0, 16, 16);
    const auto block = world.add({.shape = tile, .at = {0, 0}});
    const auto player = world.add({.shape = tile, .at = {16.15, 0}, .role = abut::Role::actor});
    world.add({.shape = tile, .at = {32.45, 0}});

    for (int frame = 1; frame <= 6; ++frame) {
        const abut::PushResult result = world.push(block, {0.1, 0});
        std::printf("frame %d: block at %.2f, player at %.2f, %s%s\n", frame,
                    world.position(block).x.to_double(), world.position(player).x.to_double(),
                    world.distance(block, player) == 0 ? "flush" : "apart", result.halted ? ", jammed" : "");
    }

    // A block may crush instead. It goes on, the player stays out of the wall, and the game is told.
    abut::Report report;
    world.push(block, {2, 0}, {.jam = abut::Jam::crush}, &report);
    for (const abut::Pinned& pinned : report.pinned) {
        std::printf("crushed by %.2f px at %.2f\n", pinned.depth.to_double(),
                    world.position(pinned.body).x.to_double());
    }
}
