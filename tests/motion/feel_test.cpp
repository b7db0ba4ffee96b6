// Rule 20: a walk feels the same for any body on any ground. One seeded course is drawn four ways, and the
// drawings are held to each other and to the line that they were drawn from.
#include <gtest/gtest.h>
#include <abut/abut.hpp>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

namespace abut {
namespace {

/// A line of hills, crests, valleys and ledges, in strips a tile wide. A ceiling runs above it.
class Landscape {
public:
    static constexpr int tile = 16;
    static constexpr int columns = 24;
    static constexpr int rows = 12;
    static constexpr int headroom = 2 * tile;

    Landscape(unsigned seed, int ledge) {
        std::mt19937 dice(seed);
        for (int y = 8 * tile; std::ssize(strips_) < columns;) {
            constexpr std::array drops{0, 0, 4, -4, 8, -8, 16, -16, 16, -16};
            const bool is_end = strips_.size() < 2 || std::ssize(strips_) >= columns - 3;
            const int drop = is_end ? 0 : drops[dice() % drops.size()];
            // A strip stays within one tile.
            if (y + drop < 4 * tile || y + drop > 11 * tile ||
                std::min(y, y + drop) / tile != (std::max(y, y + drop) - 1) / tile) {
                if (drop != 0) continue;
            }
            strips_.push_back({y, y + drop});
            if (drop == 0 && !is_end && dice() % 2 == 0) {
                // A ledge, and another back.
                const int other = y + (dice() % 2 == 0 ? ledge : -ledge);
                strips_.insert(strips_.end(), {{other, other}, {y, y}});
            }
            y += drop;
        }
        strips_.resize(columns);
        for (int i = 0; i < 4; ++i) drawings.push_back({draw(i, false), draw(i, true)});
    }

    [[nodiscard]] Fixed ground(Fixed x) const {
        const int column = static_cast<int>(x.to_double()) / tile;
        const Strip& strip = strips_[static_cast<std::size_t>(column)];
        return strip.left + (x - column * tile) * (strip.right - strip.left) / tile;
    }

    struct Drawing {
        Shape ground;
        Shape ceiling;
    };
    /// As a polygon, a chain, tiles and pixels.
    std::vector<Drawing> drawings;

private:
    [[nodiscard]] Shape draw(int drawing, bool is_ceiling) const {
        const int lift = is_ceiling ? headroom : 0;
        if (drawing == 2) return tiles(lift);
        if (drawing == 3) {
            return Shape::mask(columns * tile, rows * tile, [&](int x, int y) {
                return (y + 0.5 + lift > ground(x + 0.5)) != is_ceiling;
            });
        }
        std::vector<Vec2> points;
        for (int x = 0; const Strip& strip : strips_) {
            if (points.empty() || points.back() != Vec2(x, strip.left - lift))
                points.emplace_back(x, strip.left - lift);
            points.emplace_back(x += tile, strip.right - lift);
        }
        if (drawing == 1) return Shape::chain(points);
        const int back = is_ceiling ? 0 : rows * tile;
        points.insert(points.end(), {{columns * tile, back}, {0, back}});
        return Shape::polygon(points);
    }

    struct Strip {
        int left;
        int right;
    };

    [[nodiscard]] Shape tiles(int lift) const {
        std::vector palette{Shape::box(0, 0, tile, tile)};
        std::vector<Tile> cells(std::size_t{columns} * rows);
        for (int i = 0; i < columns * rows; ++i) {
            const Strip& strip = strips_[static_cast<std::size_t>(i % columns)];
            const int left = strip.left - lift - i / columns * tile;
            const int right = strip.right - lift - i / columns * tile;
            const int back = lift > 0 ? 0 : tile;
            Tile& cell = cells[static_cast<std::size_t>(i)];
            if (std::max(left, right) <= 0 || std::min(left, right) >= tile) {
                cell.id = (std::max(left, right) <= 0) == (lift == 0) ? 1 : 0;
                continue;
            }
            std::vector<Vec2> points{{0, left}, {tile, right}};
            if (right != back) points.emplace_back(tile, back);
            if (left != back) points.emplace_back(0, back);
            palette.push_back(Shape::polygon(points));
            cell.id = static_cast<std::uint16_t>(palette.size());
        }
        return Shape::tiles(columns, rows, {tile, tile}, palette, cells);
    }

    std::vector<Strip> strips_;
};

struct Outing {
    Shape shape;
    bool one_way;
    bool hops;
    WalkOptions options;
};

const char* fault_of(const WalkResult& step, const Landscape& land, const Outing& outing, Fixed speed) {
    if (step.moved.x != speed) return "loses speed";
    if (step.wall) return "meets a wall";
    if (!step.floor && !outing.hops) return "loses the floor";
    return step.at.y > land.ground(step.at.x) + 1 ? "falls through" : nullptr;
}

void run_over(const Landscape& land, const Outing& outing, Fixed speed) {
    constexpr std::array names{"polygon", "chain", "tiles", "pixels"};
    const Fixed start = speed > 0 ? 16 : (Landscape::columns - 1) * Landscape::tile;
    std::array<World, 4> worlds;
    Body walker;
    for (std::size_t i = 0; World & world : worlds) {
        world.add({.shape = land.drawings[i].ground, .one_way = outing.one_way});
        world.add({.shape = land.drawings[i++].ceiling});
        walker =
            world.add({.shape = outing.shape, .at = {start, land.ground(start) - 5}, .role = Role::actor});
        ASSERT_TRUE(world.walk(walker, {0, 9}).floor);
    }
    const int frames =
        static_cast<int>(((Landscape::columns - 2) * Landscape::tile / abs(speed)).to_double());
    for (int frame = 0; frame < frames; ++frame) {
        const Vec2 by{speed, outing.hops ? Fixed(frame % 31 - 13) / 4 : Fixed(0.25)};
        for (std::size_t i = 0; i < worlds.size(); ++i) {
            const WalkResult step = worlds[i].walk(walker, by, outing.options);
            const Fixed apart = abs(step.at.y - worlds[0].position(walker).y);
            const bool strays = apart > (i == 3 ? 1.5 : 1.0 / 1024);
            const char* fault =
                strays ? "parts from the polygon's path" : fault_of(step, land, outing, speed);
            ASSERT_EQ(fault, nullptr) << "on " << names[i] << " it " << fault << " in frame " << frame
                                      << " at " << step.at.x.to_double() << ", " << step.at.y.to_double()
                                      << ", " << apart.to_double() << " apart";
        }
    }
}

class Feel : public testing::TestWithParam<unsigned> {};

INSTANTIATE_TEST_SUITE_P(Seed, Feel, testing::Range(0U, 6U));

TEST_P(Feel, IsTheSameForAnyBodyOnAnyGround) {
    // Each has the middle of its sole at its origin.
    const std::array shapes{Shape::box(-5, -14, 10, 14), Shape::circle(0, -6, 6),
                            Shape::capsule(0, -11, 0, -3, 3)};
    constexpr std::array speeds{0.1, 0.37, 1.0, 2.5, 5.3, 12.0};
    std::size_t turn = GetParam();
    for (const int manner : {0, 1, 2}) {
        // Only a walker on foot takes more than a pixel's ledge.
        const int ledge = manner == 2 ? 4 : 1;
        const Landscape land(GetParam(), ledge);
        for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
            for (const bool one_way : {false, true}) {
                for (const int way : {1, -1}) {
                    // Over six seeds, each outing is made at every speed.
                    const double speed = speeds[++turn % speeds.size()] * way;
                    SCOPED_TRACE("manner " + std::to_string(manner) + ", shape " + std::to_string(shape) +
                                 (one_way ? ", one-way" : "") + ", speed " + std::to_string(speed));
                    run_over(land,
                             {shapes[shape], one_way, manner == 1, {.step_up = ledge, .step_down = ledge}},
                             speed);
                }
            }
        }
    }
}

// Slopes of any steepness, with corners anywhere. From above, one-way ground holds a body as solid ground
// does.
TEST_P(Feel, NeverFallsThroughOneWayGround) {
    std::mt19937 dice(GetParam());
    const auto number = [&](int low, int high) {
        return low + Fixed::from_raw(static_cast<std::int64_t>(dice() % 65536) * (high - low));
    };
    for (int course = 0; course < 60; ++course) {
        std::vector<Vec2> line{{-20, -900}, {0, 0}};
        while (line.back().x < 120) line.push_back(line.back() + Vec2{number(1, 16), number(-12, 12)});
        line.emplace_back(160, -900);
        std::vector<Shape> ground{Shape::chain(line)};
        if (course % 2 == 0) ground.clear();
        for (std::size_t i = 1; i < line.size() && course % 2 == 0; ++i)
            ground.push_back(Shape::polygon({line[i - 1], line[i], {line[i].x, 900}, {line[i - 1].x, 900}}));
        const Fixed r = number(3, 9);
        const std::array shapes{Shape::box(-r, -r, 2 * r, 2 * r), Shape::circle(0, 0, r),
                                Shape::capsule(0, -8, 0, 0, r)};
        World world;
        for (const Shape& part : ground) world.add({.shape = part, .one_way = true});
        const Body walker = world.add({.shape = shapes[dice() % 3], .at = {60, -200}, .role = Role::actor});
        Vec2 by;
        for (int frame = 0; frame < 300; ++frame) {
            if (frame % 20 == 0) by.x = number(-9, 9);
            by.y = std::min<Fixed>(by.y + 0.25, 10);
            const WalkResult step = world.walk(walker, by);
            if (step.floor) by.y = dice() % 16 == 0 ? -number(1, 6) : 0;
            ASSERT_FALSE(world.overlapping_any(walker)) << "course " << course << ", frame " << frame;
        }
    }
}

}  // namespace
}  // namespace abut
