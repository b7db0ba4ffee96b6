// Writing a world to bytes and reading it back, against making the same world afresh.
#include "jobs.hpp"

#include <cstdint>

namespace bench {
namespace {

using abut::BodyDef;
using abut::Shape;
using abut::World;

using Build = std::function<World()>;

Result writing(const Build& build) {
    const World world = build();
    std::vector<std::uint8_t> bytes;
    Result result = race({entrant([&](std::span<double>) { world.to_bytes(bytes); }),
                          baseline("adding afresh", [&](std::span<double>) { build(); })},
                         1, 1);
    result.figures.push_back({"size", static_cast<double>(bytes.size()) / 1000, "kB"});
    return result;
}

Result reading(const Build& build) {
    std::vector<std::uint8_t> bytes;
    build().to_bytes(bytes);
    return race({entrant([&](std::span<double>) { World().from_bytes(bytes); }),
                 baseline("adding afresh", [&](std::span<double>) { build(); })},
                1, 1);
}

/// The bodies' shapes are made beforehand, so only `add` is timed.
Build adding(const Maker& make) {
    std::vector<BodyDef> defs;
    for (const Aabb& box : scattered(10'000).boxes) defs.push_back(make(box));
    return [defs] {
        World world;
        for (const BodyDef& def : defs) world.add(def);
        return world;
    };
}

Build boxes() { return adding(box_body); }

Build sprites() {
    const std::array shapes{Shape::circle(0, 0, 8), Shape::polygon({{0, 0}, {16, 16}, {0, 16}}),
                            Shape::capsule(0, 0, 0, 8, 4),
                            Shape::mask(16, 16, [](int x, int y) { return x + y > 8; })};
    std::uint64_t count = 0;
    return adding([&](const Aabb& box) {
        ++count;
        return BodyDef{.shape = shapes[count % shapes.size()],
                       .at = {box.left, box.top},
                       .role = count % 3 == 0 ? abut::Role::actor : abut::Role::solid,
                       .user = count};
    });
}

/// Pixel hills and a tile map. Making their shapes from decoded pixels and cells is part of adding them.
Build cratered_land() {
    constexpr int width = 4096;
    constexpr int height = 1024;
    constexpr int side = 256;
    std::vector<int> tops;
    tops.reserve(width);
    for (int x = 0; x < width; ++x)
        tops.push_back((500 + 300 * abut::sin(x * 0.3) + 60 * abut::sin(x * 1.7)).to_int());
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < height; ++y) {
        for (const int top : tops) pixels.push_back(y >= top ? 255 : 0);
    }
    Random random;
    std::vector<abut::Tile> cells(std::size_t{side} * side);
    for (abut::Tile& cell : cells) cell.id = random.unit() < 0.3 ? 1 : 0;
    return [=] {
        World world;
        world.add({.shape = Shape::mask(width, height, pixels)});
        world.add({.shape = Shape::tiles(side, side, {16, 16}, std::array{Shape::box(0, 0, 16, 16)}, cells)});
        return world;
    };
}

}  // namespace

std::vector<Workload> bytes_workloads() {
    return {{"to-bytes-boxes", [] { return writing(boxes()); }},
            {"from-bytes-boxes", [] { return reading(boxes()); }},
            {"to-bytes-mixed", [] { return writing(sprites()); }},
            {"from-bytes-mixed", [] { return reading(sprites()); }},
            {"to-bytes-terrain", [] { return writing(cratered_land()); }},
            {"from-bytes-terrain", [] { return reading(cratered_land()); }}};
}

}  // namespace bench
