// `abut example`: hitscan and pushing in a small built-in level, for a terminal.
#include "commands.hpp"

#include <abut/scene.hpp>

#include <iomanip>
#include <iostream>

namespace abut::command {
namespace {

using levels::decimal;

struct Yard {
    World world;
    Body player;
    Body block;

    Body add(std::string_view name, BodyDef def) {
        def.kind = world.kind(name);
        return world.add(def);
    }
    [[nodiscard]] std::string name(Body body) const { return world.name(world.kind_of(body)); }

    Yard() {
        const Shape tile = Shape::box(0, 0, 16, 16);
        add("ground", {.shape = tile, .at = {0, 48}, .scale = {9, 0.25}});
        add("wall", {.shape = tile, .at = {64, 32}, .scale = {0.5, 1}});
        add("hill",
            {.shape = Shape::mask(48, 32, [](int x, int y) { return 2 * x + 3 * y >= 94; }), .at = {96, 16}});
        add("moon", {.shape = Shape::circle(0, 0, 9), .at = {84, 10}});
        block = add("block", {.shape = tile, .at = {9.98, 32}});
        player = add("player", {.shape = Shape::box(0, 0, 8, 16), .at = {25.98, 32}, .role = Role::actor});
    }
};

/// A character for each 2 x 4 pixels: the first letter of what is there.
void print_map(const Yard& yard) {
    for (int y = 2; y < 52; y += 4) {
        std::string line = "  ";
        for (int x = 1; x < 144; x += 2) {
            const Body body = yard.world.point({x, y});
            line += body ? yard.name(body)[0] : '.';
        }
        std::cout << line << '\n';
    }
}

void show_hitscan(const Yard& yard) {
    const Vec2 gun{30, 34};
    std::cout << "\nHitscan: world.raycast(gun, target, {.ignore = player}), from " << point_text(gun)
              << "\n";
    for (const Vec2 target : {Vec2(140, 40), Vec2(144, 22), Vec2(100, 0), Vec2(40, 0)}) {
        std::cout << "  toward " << std::left << std::setw(11) << point_text(target);
        if (const RayHit hit = yard.world.raycast(gun, target, {.ignore = yard.player})) {
            std::cout << "hits the " << yard.name(hit.body) << " at " << point_text(hit.point) << ", normal "
                      << point_text(hit.normal) << '\n';
        } else {
            std::cout << "hits nothing\n";
        }
    }
}

void show_pushing(Yard& yard) {
    constexpr int most_frames = 1000;
    std::cout << "\nPushing: world.push(block, {0.1, 0}) on every frame\n"
              << "  frame  block's right  player's left  gap\n";
    Report report;
    for (int frame = 1; frame <= most_frames && report.pinned.empty(); ++frame) {
        yard.world.push(yard.block, {0.1, 0}, {}, &report);
        if (frame > 3 && frame % 100 != 0 && report.pinned.empty()) continue;
        const Fixed right = yard.world.bounds(yard.block).right();
        const Fixed left = yard.world.bounds(yard.player).x;
        std::cout << "  " << std::left << std::setw(7) << frame << std::setw(15) << decimal(right)
                  << std::setw(15) << decimal(left) << decimal(left - right) << '\n';
    }
    for (const Pinned& pinned : report.pinned) {
        std::cout << "  The " << yard.name(pinned.body) << " is pinned against the "
                  << yard.name(pinned.obstacle) << ", and the " << yard.name(pinned.pusher) << " halts.\n";
    }
}

}  // namespace

int example() {
    Yard yard;
    std::cout << "A level with a block, a player, a wall, a round moon and a hill that is a pixel mask:\n\n";
    print_map(yard);
    show_hitscan(yard);
    show_pushing(yard);
    std::cout << "\n`abut --help` lists the commands, which take GameMaker, Tiled, LDtk and PNG levels.\n";
    return exit_done;
}

}  // namespace abut::command
