// A game's server, for the JavaScript tests: it takes a world's bytes, plays 20 frames and gives them back.
#include <abut/abut.hpp>

#include <cstdio>

int main() {
    std::vector<std::uint8_t> bytes;
    for (int byte = std::getchar(); byte != EOF; byte = std::getchar())
        bytes.push_back(static_cast<std::uint8_t>(byte));
    abut::World world;
    if (!world.from_bytes(bytes)) return 1;

    const abut::Body wall = world.nearest({0, 0}, {.kinds = world.find_kind("wall")}).body;
    const abut::Body player = world.nearest({0, 0}, {.kinds = world.find_kind("player")}).body;
    for (int frame = 0; frame < 20; ++frame) {
        world.push(wall, {-0.1, 0});
        world.walk(player, {1.3, 2});
    }
    world.to_bytes(bytes);
    return std::fwrite(bytes.data(), bytes.size(), 1, stdout) == 1 ? 0 : 1;
}
