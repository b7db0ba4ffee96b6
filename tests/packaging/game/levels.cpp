#include <abut/levels.hpp>

#include <cstdio>

int main() {
    const auto level = abut::levels::load("wall.json");
    std::fputs(level.error.c_str(), stderr);
    abut::World world;
    abut::levels::add(world, level);
    return world.raycast({0, 8}, {100, 8}).point == abut::Vec2{40, 8} ? 0 : 1;
}
