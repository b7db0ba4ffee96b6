// Each fast path gives the very bits that the general one does.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "geometry/pairs.hpp"
#include "geometry/placed.hpp"
#include "geometry/profile.hpp"
#include "geometry/transform.hpp"
#include "speed/scenery.hpp"

namespace abut::testing {
namespace {

using Bits = std::vector<std::int64_t>;

void put(Bits& bits, bool flag) { bits.push_back(flag ? 1 : 0); }
void put(Bits& bits, Fixed value) { bits.push_back(value.raw()); }
void put(Bits& bits, Body body) { bits.push_back(static_cast<std::int64_t>(body.id)); }
void put(Bits& bits, Cell cell) { bits.insert(bits.end(), {cell.x, cell.y}); }
void put(Bits& bits, Vec2 v) { bits.insert(bits.end(), {v.x.raw(), v.y.raw()}); }
void put(Bits& bits, const Contact& contact) {
    put(bits, contact.body);
    put(bits, contact.normal);
    put(bits, contact.point);
    put(bits, contact.cell);
}
template <class T>
void put(Bits& bits, const std::vector<T>& list) {
    for (const T& item : list) put(bits, item);
}

template <class... Parts>
Bits joined(const Parts&... parts) {
    Bits bits;
    (put(bits, parts), ...);
    return bits;
}

Bits bits_of(const RayHit& h) {
    return joined(h.body, h.point, h.normal, h.distance, h.cell, h.inside, h.found);
}
Bits bits_of(const MoveResult& r) { return joined(r.at, r.moved, r.velocity, r.hit, r.stuck); }
Bits bits_of(const WalkResult& r) { return joined(r.at, r.moved, r.floor, r.wall, r.ceiling, r.stuck); }
Bits bits_of(const Report* report) {
    return report != nullptr ? joined(report->contacts, report->sensors) : Bits{};
}

/// Set ABUT_FAST_PATH_WORLDS for a longer run.
std::uint64_t world_count() {
    const char* wanted = std::getenv("ABUT_FAST_PATH_WORLDS");
    return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 120;
}

World world_for(Scenery& scenery, std::uint64_t seed) {
    constexpr std::array<std::array<int, 2>, 4> mixes{{{60, 0}, {0, 3}, {30, 3}, {12, 0}}};
    return scenery.world(mixes[seed % 4][0], mixes[seed % 4][1]);
}

Filter any_filter(Scenery& scenery) {
    if (!scenery.one_in(4)) return {};
    return {
        .layers = scenery.one_in(2) ? all_layers : 1, .roles = all_roles, .bounds_only = scenery.one_in(2)};
}

/// Compares a ray with `raycast_all`, which has no fast path. True if it hits a surface.
bool check_ray(const World& world, Vec2 from, Vec2 to, const Filter& filter) {
    std::vector<RayHit> all;
    world.raycast_all(from, to, all, filter);
    const RayHit general = all.empty() ? RayHit{.point = to, .distance = length(to - from)} : all[0];
    EXPECT_EQ(bits_of(world.raycast(from, to, filter)), bits_of(general));
    EXPECT_EQ(world.raycast_any(from, to, filter), general.found);
    return general && !general.inside;
}

TEST(FastPaths, Rays) {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        const World world = world_for(scenery, seed);
        for (int i = 0; i < 200; ++i) {
            Vec2 from = scenery.spot();
            Vec2 to = scenery.spot();
            if (scenery.one_in(3)) to = from + Vec2{scenery.below(5) - 2, scenery.below(5) - 2} * 60;
            if (scenery.one_in(20)) from = to + (from - to) * scenery.below(80);
            if (scenery.one_in(20)) to = from + (to - from) / 100'000;
            hits += static_cast<int>(check_ray(world, from, to, any_filter(scenery)));
            ASSERT_FALSE(HasFailure()) << "world " << seed << ", ray " << i;
        }
    }
    EXPECT_GT(hits, 3000);
}

// Circles, capsules and polygons from a hundredth of a pixel to thousands across. Many rays graze one, or
// start where the last one hit.
TEST(FastPaths, RaysAmongConvexBodies) {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        const double size = std::array{1.0, 1.0, 1.0 / 256, 40.0}[seed % 4];
        World world;
        std::vector<Body> bodies;
        while (bodies.size() < 30) {
            const Shape shape = scenery.one_in(4) ? scenery.box() : scenery.any_shape();
            if (shape.columns() != 0) continue;
            const int angle = scenery.one_in(2) ? 0 : scenery.below(24) * 15;
            bodies.push_back(world.add({shape, scenery.spot() * size, {size, size}, angle}));
        }
        Vec2 from;
        for (int i = 0; i < 300; ++i) {
            if (!scenery.one_in(4)) from = scenery.spot() * size;
            Vec2 to = scenery.spot() * size;
            const Rect aim = world.bounds(bodies[static_cast<std::size_t>(scenery.below(30))]);
            if (scenery.one_in(4)) from.y = to.y = aim.y + Fixed::from_raw(scenery.below(5) - 2);
            if (scenery.one_in(8)) to.x = from.x;
            hits += static_cast<int>(check_ray(world, from, to, {}));
            ASSERT_FALSE(HasFailure()) << "world " << seed << ", ray " << i;
            from = world.raycast(from, to).point;
        }
    }
    EXPECT_GT(hits, 10'000);
}

// Grids of many pages, some blank, with cells of any size; edited as it goes. Most rays go through corners.
TEST(FastPaths, RaysThroughWideGrids) {
    constexpr int side = 300;
    int hits = 0;
    for (std::uint64_t seed = 0; seed < world_count() / 2; ++seed) {
        Scenery scenery(seed);
        const auto size = [&] { return Fixed::from_raw(64 + scenery.below(1 << (4 + scenery.below(19)))); };
        const Vec2 cell{size(), size()};
        const Vec2 way{scenery.one_in(2) ? 1 : -1, scenery.one_in(2) ? 1 : -2};
        const Vec2 at = scenery.spot() * (scenery.one_in(2) ? 1 : 10'000);
        const std::array palette{Shape::box({0, 0, cell.x, cell.y})};
        World world;
        const Body map = world.add({.shape = Shape::tiles(side, side, cell, palette, {}),
                                    .at = at,
                                    .scale = {static_cast<double>(way.x), static_cast<double>(way.y)}});
        const auto corner = [&](int x, int y) { return at + Vec2{cell.x * way.x * x, cell.y * way.y * y}; };
        const auto near_grid = [&] { return scenery.below(side + 100) - 50; };
        for (int i = 0; i < 200; ++i) {
            const Cell filled{scenery.below(side), scenery.below(side)};
            world.set_tile(map, filled, {.id = 1});
            const Vec2 from = corner(near_grid(), scenery.one_in(8) ? filled.y : near_grid());
            const Vec2 target = corner(filled.x + scenery.below(2), filled.y + scenery.below(2));
            const Vec2 off{cell.x * scenery.below(3) / 3, Fixed::from_raw(scenery.below(3) - 1)};
            const Vec2 to = target + (target - from) * scenery.below(2) + off * scenery.below(2);
            hits += static_cast<int>(check_ray(world, from, to, {}));
            ASSERT_FALSE(HasFailure()) << "world " << seed << ", ray " << i;
            if (scenery.one_in(4)) world.set_tile(map, filled, {});
        }
    }
    EXPECT_GT(hits, 3000);
}

TEST(FastPaths, Overlaps) {
    std::size_t found = 0;
    std::vector<Body> fast;
    std::vector<Body> general;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        const World world = world_for(scenery, seed);
        for (int i = 0; i < 100; ++i) {
            const Placed region{scenery.one_in(10) ? Shape::box(0, 0, 200, 200) : scenery.box(),
                                scenery.spot()};
            world.overlap_all(region, fast);
            world.bodies(general, {}, [&](Body body) {
                const BodyDef def = world.get(body);
                return overlaps(region, {def.shape, def.at, def.scale, def.angle});
            });
            ASSERT_EQ(fast, general) << "world " << seed << ", region " << i;
            ASSERT_EQ(world.overlap(region), general.empty() ? Body{} : general[0]);
            found += general.size();
        }
    }
    EXPECT_GT(found, 5000U);
}

Bits bits_of(const SweepHit& h) {
    return joined(h.body, h.at, h.normal, h.point, h.distance, h.inside, h.found);
}

// Convex shapes, small and large, half of which start from where the last one stopped.
TEST(FastPaths, ConvexShapesAmongConvexBodies) {
    int hits = 0;
    std::vector<Body> fast;
    std::vector<Body> general;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        const double size = std::array{1.0, 1.0, 1.0 / 256, 4.0}[seed % 4];
        const auto convex = [&] {
            Shape shape = scenery.one_in(4) ? scenery.box() : scenery.any_shape();
            while (shape.columns() != 0 || shape.points().size() > 6) shape = scenery.any_shape();
            return Placed{
                shape, scenery.spot() * size, {size, size}, scenery.one_in(2) ? 0 : scenery.below(24) * 15};
        };
        World world;
        while (world.size() < 20) {
            const Placed p = convex();
            world.add({p.shape, p.at, p.scale, p.angle});
        }
        // A body of many pieces, whose bounds are in every sweep's way, leaves it to the general path.
        World twin = world;
        twin.add({Shape::chain({{-9000, 9000}, {-9000, -9000}, {9000, -9000}})});
        Placed mover = convex();
        for (int i = 0; i < 100; ++i) {
            if (scenery.one_in(2)) mover = convex();
            Vec2 by = scenery.vector(-120, 120) * size;
            if (scenery.one_in(4)) by.x = 0;
            const SweepHit hit = world.sweep(mover, by);
            ASSERT_EQ(bits_of(hit), bits_of(twin.sweep(mover, by))) << "world " << seed << ", sweep " << i;
            hits += static_cast<int>(hit && hit.distance > 0);

            mover.at = hit.at + Vec2{Fixed::from_raw(scenery.below(3) - 1), 0};
            world.overlap_all(mover, fast);
            world.bodies(general, {}, [&](Body body) {
                const BodyDef def = world.get(body);
                return overlaps(mover, {def.shape, def.at, def.scale, def.angle});
            });
            ASSERT_EQ(fast, general) << "world " << seed << ", place " << i;
        }
    }
    EXPECT_GT(hits, 2000);
}

TEST(FastPaths, TouchesBetweenBoxes) {
    using namespace detail;
    Piece box;
    box.set_box({{0, 0}, {5, 4}});
    Piece polygon = box;
    polygon.is_box = false;
    int touches = 0;
    for (i64 i = 0; i < 21 * 21 * 4; ++i) {
        const Point shift{i % 21 - 10, i / 21 % 21 - 10};
        const i64 slack = i / 21 / 21;
        const std::optional<Wedge> wedge = touch_between(box, shift, box, slack);
        ASSERT_EQ(wedge, touch_between(polygon, shift, polygon, slack)) << i;
        if (!wedge) continue;
        ++touches;
        for (const Point n : {wedge->first, wedge->second})
            ASSERT_EQ(contact_ends(box, shift, box, n), contact_ends(polygon, shift, polygon, n)) << i;
    }
    EXPECT_GT(touches, 400);
}

/// The corners of the pieces that a path is handed and that reach into a region, sorted.
std::vector<Bits> pieces_of(const detail::Figure& figure, const detail::Path& path,
                            const detail::Box& region) {
    std::vector<Bits> pieces;
    for_each_piece(figure, path, [&](const detail::Piece& piece) {
        detail::Piece box;
        box.set_box(region);
        if (!touches(piece.bounds, region) || (!piece.is_box && !overlaps(box, {0, 0}, piece))) return true;
        Bits& bits = pieces.emplace_back(joined(to_vec(piece.bounds.lo), to_vec(piece.bounds.hi)));
        bits.push_back(piece.radius);
        put(bits, piece.cell);
        put(bits, piece.one_way);
        for (const detail::Point p : piece.corners()) put(bits, to_vec(p));
        return true;
    });
    std::ranges::sort(pieces);
    return pieces;
}
std::vector<Bits> pieces_of(const Placed& placed, const detail::Path& path, const detail::Box& region) {
    return pieces_of(detail::Placement(placed).figure(), path, region);
}

// A long way keeps a shape on the general path.
TEST(FastPaths, Pieces) {
    using namespace detail;
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < 12 * world_count(); ++seed) {
        Scenery scenery(seed);
        const Shape shape = scenery.any_shape();
        const Scale scale = scenery.one_in(3) ? Scale{scenery.one_in(2) ? -1 : 2, -1} : Scale{};
        const Point at = to_point(scenery.vector(-8, 16));
        const Path path{{at, at + to_point(scenery.vector(4, 12))}, {scenery.number(-8, 8).raw(), 0}};
        const Box region = swept(path.start, path.by);
        const Path wide{grown(region, 64 * one_pixel), {1000 * one_pixel, 0}};
        const std::vector<Bits> general = pieces_of({shape, {}, scale, 360}, wide, region);
        ASSERT_EQ(pieces_of({shape, {}, scale}, path, region), general) << seed;
        ASSERT_EQ(pieces_of({shape, {}, scale, 360}, path, region), general) << seed;
        found += general.size();
    }
    EXPECT_GT(found, 500U);
}

// A walk goes by profiles, and all else by the overlap test.
TEST(FastPaths, Profiles) {
    using namespace detail;
    int columns = 0;
    for (std::uint64_t seed = 0; seed < 10 * world_count(); ++seed) {
        Scenery scenery(seed);
        const std::array shapes{
            scenery.box(), Shape::circle(0, 0, 6), Shape::polygon({{0, 0}, {12, 4}, {0, 8}}),
            Shape::capsule(0, 0, scenery.number(-8, 8), 8, 3), Shape::chain({{0, 0}, {9, 7}})};
        const Placement one(
            Placed{shapes[seed % 4], scenery.spot(), {}, scenery.one_in(3) ? scenery.number(0, 360) : 0});
        const Placement other(
            Placed{shapes[seed / 4 % 5], scenery.spot(), {}, scenery.number(0, 360) * scenery.below(2)});
        const Point up = axis_of(std::array{Way::up, Way::down, Way::left, Way::right}[seed / 20 % 4]);
        const Axes axes{scenery.one_in(2) ? perp(up) : -perp(up), up};
        for_each_pair(one.figure(), other.figure(), 1024 * one_pixel, [&](const Piece& a, const Piece& b) {
            const Box all = axes.local(shifts_between(a, b));
            Profile profile;
            profile.trace(a, b, axes, all, {all.lo.x, all.hi.x}, Slope(45 * one_pixel), false);
            for (const i64 mark : {all.lo.x + 40, profile.rise_end, profile.apex, all.hi.x - 40}) {
                const i64 x = mark + scenery.below(21) - 10 + scenery.below(2) * scenery.below(1 << 19);
                if (x < all.lo.x + 30 || x > all.hi.x - 30) continue;
                profile.trace(a, b, axes, all, {x, x}, Slope(45 * one_pixel), false);
                EXPECT_FALSE(overlaps(a, axes.global(Point{x, profile.height(x)}), b)) << seed;
                EXPECT_TRUE(overlaps(a, axes.global(Point{x, profile.height(x) - 1}), b)) << seed;
                ++columns;
            }
            return true;
        });
    }
    EXPECT_GT(columns, 2000);
}

TEST(FastPaths, TurnedPixels) {
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        const detail::Pose pose(Shape::mask(
                                    9, 9, [&](int, int) { return scenery.one_in(2); }, scenery.vector(0, 8)),
                                {scenery.one_in(2) ? 1 : -1.3, 0.75}, 1 + scenery.below(89));
        const detail::Transform& transform = pose.transform;
        const detail::Box bounds = pose.bounds().value_or(detail::Box{});
        const auto check = [&](const detail::Piece& piece) {
            const detail::Point at{piece.cell.x, piece.cell.y};
            const detail::Box pixel =
                detail::ShapeAccess::data(pose.shape)->area({at, at + detail::Point{1, 1}});
            detail::Piece general;
            general.points = {transform.map(pixel.lo), transform.map({pixel.hi.x, pixel.lo.y}),
                              transform.map(pixel.hi), transform.map({pixel.lo.x, pixel.hi.y})};
            return general.set_hull(4) && general.bounds == piece.bounds &&
                   std::ranges::equal(general.corners(), piece.corners());
        };
        ASSERT_TRUE(
            detail::for_each_piece({bounds, {0, 0}, &pose}, {.start = bounds, .single_pixels = true}, check))
            << seed;
    }
}

// Numbers of every length, whose quotients are often whole or half way, or all but so.
TEST(FastPaths, QuotientsAndRoots) {
    using namespace detail;
    std::mt19937_64 random(1);
    const auto number = [&](int bits) {
        return 1 + static_cast<i64>(random() >> (64 - bits) >> random() % static_cast<u64>(bits));
    };
    const auto nudge = [&] { return static_cast<i64>(random() % 3) - 1; };
    for (std::uint64_t i = 0; i < 200 * world_count(); ++i) {
        const i64 k = number(40) * (nudge() | 1);
        const I128 unit = product(number(30), number(30));
        const I128 halves = unit * I128{number(40) * (nudge() | 1)};
        const Ratio share{halves + I128{nudge() * number(60)}, unit * I128{2 * magnitude(k)}};
        const Quotient fast = scaled(share, k);
        const Quotient general = divide(wide_product(share.num, k), widen(share.den));
        ASSERT_EQ(std::tie(fast.whole, fast.exact, fast.half),
                  std::tie(general.whole, general.exact, general.half))
            << i;

        const Quotient paired = scaled(share, Point{k, k})[1];
        ASSERT_EQ(std::tie(paired.whole, paired.exact, paired.half),
                  std::tie(fast.whole, fast.exact, fast.half))
            << i;
        ASSERT_EQ(rounded(share, {k, k}).x, general.nearest()) << i;
        ASSERT_EQ(order_products(share.num, unit, halves, unit), order(share.num, halves)) << i;

        const i64 side = number(62);
        const I128 square = product(side, side) + I128{nudge()};
        ASSERT_EQ(root(square), narrow(root(widen(square)))) << i;

        const Point p{number(40) * (nudge() | 1), number(40)};
        ASSERT_EQ(reduced(p) * std::gcd(p.x, p.y), p) << i;
        const i64 size = number(23);
        // Half of them lie at all but 60 degrees, where an odd size gives all but a half.
        const Point way = i % 2 == 0 ? p : Point{p.y, root(product(p.y, 3 * p.y)) + nudge()};
        const i64 across = magnitude(resized(way, size).x);
        const auto squared = [](I128 value) { return wide_product(value, value); };
        const I256 twice = squared(product(2 * size, way.x));
        ASSERT_TRUE(twice < squared(2 * across + 1) * widen(length_squared(way))) << i;
        ASSERT_TRUE(across == 0 || twice >= squared(2 * across - 1) * widen(length_squared(way))) << i;
    }
}

/// A predicate keeps a move or a walk on the general path.
const auto anything = [](Body /*body*/) { return true; };

/// Calls `step(scenery, world, body, by, report)` for boxes that roam each world.
template <class Step>
void roam(Step step) {
    Report report;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        World world = world_for(scenery, seed);
        for (int i = 0; i < 300; i += 30) {
            const Body body = world.add({.shape = Shape::box(0, 0, scenery.number(4, 16), 16),
                                         .at = scenery.spot(),
                                         .role = Role::actor});
            for (int frame = 0; frame < 30; ++frame) {
                SCOPED_TRACE("world " + std::to_string(seed) + ", step " + std::to_string(i + frame));
                const Vec2 by{scenery.number(-8, 8), scenery.number(-4, 12)};
                step(scenery, world, body, by, scenery.one_in(2) ? &report : nullptr);
                if (::testing::Test::HasFailure()) return;
            }
        }
    }
}

TEST(FastPaths, Walks) {
    int floors = 0;
    roam([&](Scenery& scenery, World& world, Body body, Vec2 by, Report* report) {
        WalkOptions options{.step_up = scenery.below(3) * 2,
                            .step_down = scenery.below(3) * 2,
                            .corner = scenery.one_in(6) ? 4 : 0,
                            .drop_through = scenery.one_in(8),
                            .push_crates = scenery.one_in(8),
                            .filter = any_filter(scenery),
                            .trial = true};
        const WalkResult general = world.walk(body, by, options, report, anything);
        const Bits lists = bits_of(report);
        options.trial = false;
        EXPECT_EQ(bits_of(world.walk(body, by, options, report)), bits_of(general));
        EXPECT_EQ(bits_of(report), lists);
        EXPECT_EQ(world.position(body), general.at);
        floors += static_cast<int>(static_cast<bool>(general.floor));
    });
    EXPECT_GT(floors, 2000);
}

// A report, or a sensor anywhere, has a walker trace the shape of its way.
TEST(FastPaths, WalksOfAnyShape) {
    int floors = 0;
    Report report;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        World world = world_for(scenery, seed);
        const Shape shape =
            scenery.one_in(3) ? Shape::mask(8, 8, [](int x, int y) { return x != y; }) : scenery.any_shape();
        const Body body = world.add({.shape = shape, .role = Role::actor});
        for (int frame = 0; frame < 120; ++frame) {
            if (frame % 30 == 0) world.place(body, scenery.spot());
            const Vec2 by{scenery.number(-4, 4), scenery.number(0, 8)};
            const WalkResult general = world.walk(body, by, {.trial = true}, &report);
            ASSERT_EQ(bits_of(world.walk(body, by)), bits_of(general))
                << "world " << seed << ", frame " << frame;
            floors += static_cast<int>(static_cast<bool>(general.floor));
        }
    }
    EXPECT_GT(floors, 1000);
}

/// Adds a box close to a spot, or else moves, removes or changes one that it has added.
void stir(Scenery& scenery, World& world, std::vector<Body>& added, Vec2 spot) {
    const Vec2 close = spot + scenery.vector(-24, 32);
    if (added.empty() || scenery.one_in(5)) {
        added.push_back(world.add({.shape = scenery.box(), .at = close}));
        return;
    }
    const auto one = added.begin() + scenery.below(static_cast<int>(added.size()));
    switch (scenery.below(7)) {
        case 0: world.place(*one, scenery.one_in(2) ? close : scenery.spot()); break;
        case 1: world.set_active(*one, scenery.one_in(2)); break;
        case 2: world.set_role(*one, static_cast<Role>(scenery.below(4))); break;
        case 3: world.set_shape(*one, scenery.box()); break;
        case 4: world.place(*one, world.position(*one) + scenery.vector(-8, 8)); break;
        default: world.remove(*one); added.erase(one);
    }
}

// A slow actor goes by what it remembers of its surroundings, also after a rollback.
TEST(FastPaths, WalksWhileTheWorldChanges) {
    int floors = 0;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        Scenery scenery(seed);
        World world = scenery.world(8, 0);
        const Body body = world.add({.shape = Shape::box(0, 0, 12, 16), .role = Role::actor});
        std::vector<Body> added;
        auto saved = std::pair(world, added);
        Vec2 by;
        for (int frame = 0; frame < 400; ++frame) {
            if (frame % 25 == 0) by = scenery.vector(-4, 8) / 4;
            if (frame % 50 == 0) world.place(body, scenery.spot());
            if (scenery.one_in(3)) stir(scenery, world, added, world.position(body));
            if (scenery.one_in(40)) saved = {world, added};
            if (scenery.one_in(80)) std::tie(world, added) = saved;
            const WalkResult general = world.walk(body, by, {.trial = true}, nullptr, anything);
            ASSERT_EQ(bits_of(world.walk(body, by)), bits_of(general))
                << "world " << seed << ", frame " << frame;
            ASSERT_EQ(world.point(general.at + Vec2{11, 15}, {.roles = Role::actor},
                                  [&](Body b) { return b == body; }),
                      body);
            floors += static_cast<int>(static_cast<bool>(general.floor));
        }
    }
    EXPECT_GT(floors, 2000);
}

TEST(FastPaths, Moves) {
    int hits = 0;
    roam([&](Scenery& scenery, World& world, Body body, Vec2 by, Report* report) {
        MoveOptions options{scenery.one_in(2) ? Response::slide : static_cast<Response>(scenery.below(3)),
                            any_filter(scenery), true};
        const MoveResult general = world.move(body, by, options, report, {}, anything);
        const Bits lists = bits_of(report);
        options.trial = false;
        EXPECT_EQ(bits_of(world.move(body, by, options, report)), bits_of(general));
        EXPECT_EQ(bits_of(report), lists);
        EXPECT_EQ(world.position(body), general.at);
        hits += static_cast<int>(static_cast<bool>(general.hit));
    });
    EXPECT_GT(hits, 2000);
}

}  // namespace
}  // namespace abut::testing
