#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "oracle/dice.hpp"

namespace abut {
namespace {

using Pixel = std::pair<int, int>;
using PixelSet = std::set<Pixel>;

// In the coordinates of the body that it came from, whose origin is zero.
PixelSet pixels_of(const Shape& mask) {
    PixelSet set;
    for (int y = 0; y < mask.rows(); ++y) {
        for (int x = 0; x < mask.columns(); ++x) {
            if (mask.pixel(x, y)) set.insert({x - mask.origin().x.to_int(), y - mask.origin().y.to_int()});
        }
    }
    return set;
}

std::vector<PixelSet> islands_of(PixelSet left) {
    std::vector<PixelSet> islands;
    while (!left.empty()) {
        PixelSet& island = islands.emplace_back();
        for (std::vector waiting{*left.begin()}; !waiting.empty();) {
            const auto [x, y] = waiting.back();
            waiting.pop_back();
            if (left.erase({x, y}) == 0) continue;
            island.insert({x, y});
            for (int i = 0; i < 9; ++i) waiting.emplace_back(x + i % 3 - 1, y + i / 3 - 1);
        }
    }
    return islands;
}

TEST(Pixels, AreWrittenAndReadByTheRectangle) {
    oracle::Dice dice(1);
    World world;
    const Body land = world.add({.shape = Shape::mask(150, 70, [](int x, int y) { return x > y; })});
    const World snapshot = world;
    PixelSet expected = pixels_of(world.get(land).shape);
    const auto any_rect = [&] {
        const auto any = [&](int low, int high) { return static_cast<int>(dice.between(low, high)); };
        return CellRect{any(-20, 150), any(-20, 70), any(0, 140), any(0, 30)};
    };
    for (int round = 0; round < 40; ++round) {
        CellRect rect = any_rect();
        std::vector<std::uint8_t> bytes;
        PixelSet changed;
        for (int i = 0; i < rect.w * rect.h; ++i) {
            const Pixel at{rect.x + i % rect.w, rect.y + i / rect.w};
            const bool set = bytes.emplace_back(dice.one_in(round % 4 * 30 + 2) ? 0 : 7) != 0;
            if (at.first < 0 || at.first >= 150 || at.second < 0 || at.second >= 70) continue;
            if (set ? expected.insert(at).second : expected.erase(at) != 0) changed.insert(at);
        }
        const CellRect dirty = world.set_pixels(land, rect, bytes);
        const Rect around =
            Shape::mask(150, 70, [&](int x, int y) { return changed.contains({x, y}); }).bounds();
        ASSERT_EQ((Rect{dirty.x, dirty.y, dirty.w, dirty.h}), around);

        rect = any_rect();
        world.pixels(land, rect, bytes);
        ASSERT_EQ(std::ssize(bytes), rect.w * rect.h);
        for (int i = 0; const std::uint8_t byte : bytes) {
            ASSERT_EQ(byte, expected.contains({rect.x + i % rect.w, rect.y + i / rect.w}) ? 255 : 0);
            ++i;
        }
    }
    World afresh;
    afresh.add({.shape = Shape::mask(150, 70, [&](int x, int y) { return expected.contains({x, y}); })});
    EXPECT_EQ(world.hash(), afresh.hash());
    EXPECT_EQ(world.bounds(land), afresh.bounds(land));
    EXPECT_NE(world.hash(), snapshot.hash());
}

TEST(Pixels, RefuseBadInput) {
    World world;
    const Body box = world.add({.shape = Shape::box(0, 0, 4, 4)});
    const Body land = world.add({.shape = Shape::mask(4, 4, [](int, int) { return true; })});
    std::vector<ErrorCode> codes;
    world.on_error([&](const Error& error) { codes.push_back(error.code); });
    const std::uint64_t before = world.hash();
    std::vector<std::uint8_t> bytes(4);
    world.set_pixels(land, {0, 0, 2, 3}, bytes);
    world.set_pixels(land, {0, 0, -2, -2}, bytes);
    world.set_pixels(box, {0, 0, 2, 2}, bytes);
    world.set_pixels(land, {INT32_MAX, INT32_MIN, 2, 2}, bytes);
    world.pixels(land, {0, 0, 1 << 16, 1 << 16}, bytes);
    world.pixels(box, {0, 0, 1, 1}, bytes);
    using enum ErrorCode;
    EXPECT_EQ(codes, (std::vector{invalid_argument, invalid_argument, invalid_shape, limit, invalid_shape}));
    EXPECT_TRUE(bytes.empty());
    EXPECT_EQ(world.hash(), before);
}

// Judged by finding every island before and after, pixel by pixel.
TEST(LooseParts, AreThoseThatTheCarveCutOff) {
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        oracle::Dice dice(seed);
        constexpr int columns = 80;
        constexpr int rows = 20;
        World world;
        const Body land =
            world.add({.shape = Shape::mask(columns, rows, [&](int x, int y) {
                           const bool is_edge = x % (columns - 1) == 0 || y % (rows - 1) == 0;
                           return dice.between(0, 99) < (is_edge ? 3 : 35 + std::int64_t(seed % 30));
                       })});
        const PixelSet before = pixels_of(world.get(land).shape);
        const Placed brush{
            Shape::box(-1, -12, 2, 24), {dice.between(0, 80), dice.between(0, 20)}, {}, dice.between(0, 180)};
        World plain = world;
        plain.carve(land, brush);
        PixelSet remaining = pixels_of(plain.get(land).shape);
        std::vector<Shape> loose;
        world.carve(land, brush, loose);
        std::set<PixelSet> fallen;
        for (const Shape& part : loose) fallen.insert(pixels_of(part));
        found += fallen.size();

        const auto is_held = [&](const PixelSet& part) {
            return std::ranges::any_of(
                part, [&](Pixel p) { return p.first % (columns - 1) == 0 || p.second % (rows - 1) == 0; });
        };
        const std::vector<PixelSet> parts = islands_of(remaining);
        for (const PixelSet& island : islands_of(before)) {
            std::size_t greatest = 0;
            std::vector<std::size_t> staying;
            for (const PixelSet& part : parts) {
                if (!island.contains(*part.begin())) continue;
                greatest = std::max(greatest, part.size());
                const bool falls = fallen.erase(part) != 0;
                if (is_held(island)) {
                    ASSERT_EQ(falls, !is_held(part)) << seed;
                }
                if (!falls) staying.push_back(part.size());
                if (falls) std::erase_if(remaining, [&](Pixel p) { return part.contains(p); });
            }
            if (!is_held(island) && greatest > 0) {
                ASSERT_EQ(staying, std::vector{greatest}) << seed;
            }
        }
        ASSERT_TRUE(fallen.empty()) << seed;
        ASSERT_TRUE(pixels_of(world.get(land).shape) == remaining) << seed;
    }
    EXPECT_GT(found, 100U);
}

TEST(LooseParts, StayInPlaceAtTheBodysPlacement) {
    World world;
    BodyDef def{
        .shape = Shape::mask(40, 40, [](int x, int y) { return y > 30 || (y > 4 && x / 10 == 1); }, {7, 3}),
        .at = {100.5, 50},
        .scale = {-2, 2},
        .angle = 90};
    const Body land = world.add(def);
    const Rect whole = world.bounds(land);
    std::vector<Shape> loose;
    const CellRect changed =
        world.carve(land, {Shape::box(-7, 17, 40, 2), def.at, def.scale, def.angle}, loose);
    EXPECT_EQ(changed, (CellRect{10, 5, 10, 17}));
    ASSERT_EQ(loose.size(), 1U);
    def.shape = loose[0];
    EXPECT_EQ(world.bounds(world.add(def)), (Rect{whole.right() - 30, 24, 30, 20}));
}

}  // namespace
}  // namespace abut
