// The seeded replay that every binding plays too. It prints one hash, of the answers and of the last world.
// Its own arithmetic is exact in doubles, so it is the same in any language.
#include <abut/abut.hpp>

#include <array>
#include <cstdio>

namespace {

using namespace abut;

constexpr std::int64_t prime = 2'147'483'647;
std::int64_t seed = 1;
std::int64_t digest = 0;

int roll(int sides) {
    seed = seed * 48'271 % prime;
    return static_cast<int>(seed % sides);
}

/// From `low` to `high`, in tenths, which are not on the grid.
double number(int low, int high) { return low + roll((high - low) * 10) / 10.0; }

void note(Fixed answer) { digest = (digest * 31 + abs(answer).raw()) % prime; }

}  // namespace

int main() {
    World world;
    for (const Rect& wall :
         {Rect{-16, -16, 352, 16}, {-16, 320, 352, 16}, {-16, 0, 16, 320}, {320, 0, 16, 320}})
        world.add({.shape = Shape::box(wall)});
    const std::array shapes = {Shape::box(0, 0, 16, 16), Shape::polygon({{0, 16}, {16, 16}, {16, 0}}),
                               Shape::circle(8, 8, 7), Shape::capsule(6, 4, 6, 12, 4)};
    const Body tiles = world.add({.shape = Shape::tiles(20, 2, {16, 16}, shapes), .at = {0, 256}});
    const Body hills =
        world.add({.shape = Shape::mask(320, 32, [](int x, int y) { return y >= x % 32; }), .at = {0, 288}});

    std::array<Body, 48> bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i] = world.add({.shape = shapes[static_cast<std::size_t>(roll(4))],
                               .at = {i % 8 * 36 + 24, i / 8 * 36 + 24},
                               .angle = i % 5 == 0 ? 30 : 0,
                               .role = static_cast<Role>(i % 4)});
    }

    World saved;
    std::vector<Body> found;
    std::vector<std::uint8_t> bytes;
    SensorEvents events;
    for (int step = 0; step < 4000; ++step) {
        const auto solid = static_cast<std::size_t>(roll(12)) * 4;  // then an actor, a crate and a sensor
        const double x = number(0, 320);
        const double y = number(0, 320);
        const double dx = number(-12, 12);
        const double dy = number(-12, 12);
        const Placed probe = {.shape = shapes[2], .at = {x, y}};
        switch (step % 8) {
            case 0: note(world.push(bodies[solid], {dx, dy}).pushed); break;
            case 1: note(world.walk(bodies[solid + 1], {dx, dy + 10}, {.step_up = 4}).at.y); break;
            case 2:
                note(world.move(bodies[solid + 2], {dx, dy}, {.response = Response::bounce}).velocity.x);
                break;
            case 3: note(world.raycast({x, y}, {160, 160}, {.ignore = bodies[solid]}).distance); break;
            case 4: note(world.sweep(probe, {dx, dy}).at.x); break;
            case 5:
                world.overlap_all(probe, found);
                note(found.size());
                break;
            case 6:
                note(world.carve(hills, probe).w);
                world.set_tile(tiles, {step % 20, 1}, {.id = static_cast<std::uint16_t>(roll(5))});
                break;
            default: world.sensor_events(events); note(events.entered.size());
        }
        if (step % 500 == 100) saved = world;
        if (step % 500 == 200) world = saved;
        if (step % 500 == 300) {
            world.to_bytes(bytes);
            world.from_bytes(bytes);
        }
    }
    world.set_user(hills, static_cast<std::uint64_t>(digest));
    std::printf("%016llx\n", static_cast<unsigned long long>(world.hash()));
}
