#include <abut/abut.hpp>

int main() {
    abut::World world;
    const auto tile = abut::Shape::box(0, 0, 16, 16);
    const auto block = world.add({.shape = tile});
    const auto player = world.add({.shape = tile, .at = {16, 0}, .role = abut::Role::actor});
    world.push(block, abut::Vec2{3, 0} * 0.5 / 2);

    const auto hit = world.raycast({100, 8}, {0, 8});
    return hit.body == player && hit.point == abut::Vec2{32.75, 8} ? 0 : 1;
}
