// Rules 13, 14 and 27: bodies, kinds, filters, sensors, terrain and snapshots.
#include "oracle/sketch.hpp"

#include <functional>
#include <set>

namespace abut {
namespace {

using Pairs = std::vector<BodyPair>;

Bodies passing(const World& world, const Filter& filter, Predicate predicate = {}) {
    Bodies out;
    world.bodies(out, filter, predicate);
    return out;
}

TEST(Bodies, KeepWhatTheyAreGiven) {
    Sketch world;
    const Kind kind = world.kind("bat");
    const Body body =
        world.add({Shape::circle(1, 2, 3), {4, 5}, {2, -2}, 33, Role::crate, kind, 6, 7, true, false, ~0ULL});
    const BodyDef def = world.get(body);
    EXPECT_TRUE(def.shape.radius() == 3 && def.at == Vec2(4, 5) && def.scale == Scale(2, -2) &&
                def.angle == 33);
    EXPECT_TRUE(def.role == Role::crate && def.kind == kind && def.layers == 6 && def.mask == 7);
    EXPECT_TRUE(def.one_way && !def.active && def.user == ~0ULL && world.user(body) == ~0ULL);
    EXPECT_EQ(world.bounds(world.add(def)), world.bounds(body));
}

TEST(Bodies, EveryChangeShowsInTheNextQuery) {
    Sketch world;
    const Body body = world.box({0, 0, 8, 2});
    world.place(body, {1000, 0});
    EXPECT_TRUE(!world.point({1, 1}) && world.point({1001, 1}));
    world.set_scale(body, {100, 1});
    EXPECT_TRUE(world.point({1799, 1}));
    world.set_angle(body, 90);
    EXPECT_TRUE(!world.point({1799, 1}) && world.point({999, 799}));
    world.set_shape(body, Shape::box(-8, 0, 8, 2));
    EXPECT_EQ(world.bounds(body), (Rect{998, -800, 2, 800}));
    world.set_placed(body, {Shape::circle(0, 0, 2)});
    EXPECT_EQ(world.point({1, 1}), body);
    world.set_layers(body, 4, all_layers);
    EXPECT_TRUE(!world.point({1, 1}, {.layers = 1}) && world.point({1, 1}, {.layers = 5}));
    world.set_kind(body, world.kind("ball"));
    EXPECT_TRUE(world.point({1, 1}, {.kinds = world.find_kind("ball")}));
    world.set_role(body, Role::sensor);
    EXPECT_FALSE(world.point({1, 1}));
}

TEST(Bodies, AHandleKnowsWhenItIsStale) {
    Sketch world;
    std::set<Body> seen;
    for (int i = 0; i < 1000; ++i) {
        const Body body = world.box({0, 0, 1, 1});
        ASSERT_TRUE(body && body.id < std::uint64_t{1} << 53U && seen.insert(body).second);
        ASSERT_EQ(World(world).position(body), Vec2());
        world.remove(body);
    }
    world.box({0, 0, 1, 1});
    for (const Body body : seen) ASSERT_FALSE(world.contains(body));
    EXPECT_FALSE(world.contains({}));
    EXPECT_EQ(world.size(), 1U);
}

TEST(Bodies, CollideAsTheirRolesAndBothMasksSay) {
    for (const Role a : all_roles) {
        for (const Role b : all_roles) {
            Sketch world;
            const Body mover = world.box({0, 0, 8, 8}, a);
            const Body other = world.box({10, 0, 8, 8}, b);
            const auto blocked = [&] {
                return static_cast<bool>(world.move(mover, {99, 0}, {.trial = true}).hit);
            };
            const bool collide = a != Role::sensor && b != Role::sensor && (a != b || a == Role::crate);
            EXPECT_EQ(blocked(), collide);
            EXPECT_EQ(world.fits(mover, {9, 0}), !collide);
            world.set_layers(other, 1, 2);
            EXPECT_FALSE(blocked());
            world.set_layers(mover, 2, 4);
            EXPECT_FALSE(blocked());
            world.set_layers(other, 4, 2);
            EXPECT_EQ(blocked(), collide);
        }
    }
}

TEST(Kinds, IncludeTheirDescendants) {
    Sketch world;
    const Kind bat = world.kind("bat");
    const Body body = world.add({.shape = Shape::box(0, 0, 8, 8), .kind = bat});
    const Kind enemy = world.kind("enemy");
    const Kind flyer = world.kind("flyer", enemy);
    EXPECT_FALSE(world.is_a(body, enemy));
    EXPECT_EQ(world.kind("bat", flyer), bat);
    EXPECT_EQ(world.kind("bat"), bat);
    EXPECT_TRUE(world.is_a(body, enemy) && world.parent(bat) == flyer && !world.parent(enemy));
    EXPECT_EQ(world.point({1, 1}, {.kinds = {world.kind("coin"), enemy}}), body);
    EXPECT_TRUE(world.name(flyer) == "flyer" && world.name({}).empty() && !world.find_kind("owl"));
    world.set_active(enemy, false);
    EXPECT_FALSE(world.point({1, 1}));
    world.set_active(flyer, true);
    EXPECT_TRUE(world.point({1, 1}));
}

TEST(Filters, SkipSensorsUnlessTheyNameAKindRoleOrBody) {
    Sketch world;
    const Body wall = world.box({0, 0, 8, 8});
    const Body coin =
        world.add({.shape = Shape::circle(20, 0, 4), .role = Role::sensor, .kind = world.kind("coin")});
    const Body gone = world.box({0, 0, 8, 8});
    world.remove(gone);
    EXPECT_EQ(passing(world, {}), Bodies{wall});
    EXPECT_EQ(passing(world, {.layers = 1, .ignore = {gone, Body{}}}), Bodies{wall});
    EXPECT_EQ(passing(world, {.kinds = world.find_kind("coin")}), Bodies{coin});
    EXPECT_EQ(passing(world, {.only = coin}), Bodies{coin});
    EXPECT_EQ(passing(world, {.roles = all_roles, .ignore = wall}), Bodies{coin});
    EXPECT_EQ(passing(world, {.roles = all_roles}, [&](Body b) { return world.bounds(b).x == 0; }),
              Bodies{wall});
    EXPECT_FALSE(world.point({16.5, -3.5}, {.only = coin}));
    EXPECT_TRUE(world.point({16.5, -3.5}, {.only = coin, .bounds_only = true}));
}

TEST(Activation, GoesByRegion) {
    Sketch world;
    const Body inside = world.sensor({9, 0, 8, 8});
    const Body touching = world.box({10, 0, 8, 8});
    world.set_active({0, 0, 10, 10}, Region::outside, false);
    EXPECT_EQ(passing(world, {.roles = all_roles}), Bodies{inside});
    world.set_active({0, 0, 10, 10}, Region::inside, false);
    world.set_active({0, 0, 99, 99}, Region::inside, true, {.roles = Role::solid});
    EXPECT_EQ(passing(world, {.roles = all_roles}), Bodies{touching});
    Bodies all;
    world.bodies(all);
    EXPECT_EQ(all, (Bodies{inside, touching}));
}

TEST(Activation, AnInactiveBodyTakesNoPart) {
    Sketch world;
    const Body lift = world.box({0, 8, 16, 8});
    const Body sleeper = world.crate({0, 0, 8, 8});
    world.set_active(sleeper, false);
    EXPECT_EQ(world.move(sleeper, {5, 0}).at, Vec2());
    EXPECT_EQ(world.walk(sleeper, {5, 0}).at, Vec2());
    world.push({{lift, {0, -4}}, {sleeper, {5, 0}}});
    EXPECT_TRUE(world.position(sleeper) == Vec2() && world.position(lift) == Vec2(0, 4));
    EXPECT_FALSE(world.overlapping_any(lift) || world.overlapping_any(sleeper));
}

TEST(Fits, SaysWhetherThereIsRoomToStandUp) {
    Sketch world;
    world.box({0, 0, 20, 8});
    world.plank({20, 0, 20, 12});
    const Body player = world.actor({0, 16, 8, 8});
    const Shape tall = Shape::box(0, -9, 8, 17);
    EXPECT_FALSE(world.fits(player, tall, {0, 16}));
    EXPECT_TRUE(world.fits(player, tall, {0, 17}));
    EXPECT_TRUE(world.fits(player, tall, {20, 16}));
}

TEST(Sensors, ReportEachEntryAndExitOnceByWhateverMeans) {
    Sketch world;
    const Body gate = world.sensor({0, 0, 16, 16});
    world.sensor({100, 0, 8, 8});
    world.sensor({100, 0, 8, 8});
    const Body a = world.actor({16, 0, 8, 8});
    const Body b = world.actor({0, 0, 8, 8});
    SensorEvents events;
    const auto happened = [&](const Pairs& entered, const Pairs& exited) {
        world.sensor_events(events);
        return events.entered == entered && events.exited == exited;
    };
    EXPECT_TRUE(happened({{gate, b}}, {}));
    EXPECT_TRUE(happened({}, {}));
    world.move(a, {-step, 0});
    world.set_active(b, false);
    EXPECT_TRUE(happened({{gate, a}}, {{gate, b}}));
    world.set_active(b, true);
    world.remove(a);
    EXPECT_TRUE(happened({{gate, b}}, {{gate, a}}));
    world.remove(gate);
    EXPECT_TRUE(happened({}, {{gate, b}}));
}

TEST(Sensors, PairsOfKindsComeOnceEach) {
    Sketch world;
    const Kind bullet = world.kind("bullet");
    const Kind enemy = world.kind("enemy");
    const Shape box = Shape::box(0, 0, 8, 8);
    const Body bat = world.add({.shape = box, .kind = world.kind("bat", enemy)});
    const Body rat = world.add({.shape = box, .at = {7, 0}, .kind = enemy});
    const Body shot = world.add({.shape = box, .at = {8, 0}, .role = Role::sensor, .kind = bullet});
    Pairs pairs;
    world.overlapping_pairs(bullet, enemy, pairs);
    EXPECT_EQ(pairs, (Pairs{{shot, rat}}));
    world.overlapping_pairs(enemy, enemy, pairs);
    EXPECT_EQ(pairs, (Pairs{{bat, rat}}));
}

TEST(Terrain, AnEditChangesOneBodyAndNoSnapshot) {
    Sketch world;
    const Shape ground = full_mask(300, 200);
    const Body dirt = world.add({.shape = ground, .at = {10, 10}});
    const Body rock = world.add({.shape = ground, .at = {10, 10}});
    const World before = world;
    const Placed brush{Shape::box(0, 0, 10, 4), {70.5, 72.6}};
    EXPECT_EQ(world.carve(dirt, brush), (CellRect{60, 63, 10, 4}));
    EXPECT_EQ(world.carve(dirt, brush), CellRect{});
    const Shape carved = world.get(dirt).shape;
    EXPECT_TRUE(carved.pixel(59, 63) && !carved.pixel(60, 63) && !carved.pixel(69, 66) &&
                carved.pixel(70, 66));
    EXPECT_EQ(world.point({75, 75}), rock);
    EXPECT_EQ(before.point({75, 75}), dirt);
    EXPECT_NE(world.hash(), before.hash());

    EXPECT_EQ(world.fill(dirt, {Shape::circle(0, 0, 9999)}), (CellRect{60, 63, 10, 4}));
    EXPECT_EQ(world.hash(), before.hash());
    EXPECT_TRUE(ground.pixel(60, 63) && !carved.pixel(60, 63));
}

TEST(Terrain, ABrushWorksInTheWorldsCoordinates) {
    Sketch world;
    const Body dirt = world.add({.shape = full_mask(40, 40), .at = {5, 5}, .scale = {2, -3}, .angle = 30});
    const Placed brush{Shape::circle(0, 0, 9), Vec2{5, 5} + rotate({40, -60}, 30)};
    world.carve(dirt, brush);
    const Shape carved = world.get(dirt).shape;
    for (int i = 0; i < 40 * 40; ++i) {
        const int x = i % 40;
        const int y = i / 40;
        ASSERT_EQ(carved.pixel(x, y), length({2 * x + 1 - 40, 3 * y + 1.5 - 60}) > 9) << x << ", " << y;
    }
}

TEST(Terrain, AnEmptyMaskOrMapCanBeFilled) {
    Sketch world;
    const Body snow = world.add({.shape = Shape::mask(500, 500, [](int, int) { return false; })});
    const Body map =
        world.add({.shape = Shape::tiles(90, 90, {8, 8}, std::vector{Shape::box(-4, 0, 16, 8)})});
    const World before = world;
    world.fill(snow, {Shape::box(400, 400, 1, 1)});
    world.set_tile(map, {0, 80}, {1});
    EXPECT_EQ(world.raycast({0, 0}, {999, 999}).cell, Cell(400, 400));
    EXPECT_EQ(world.raycast({-99, 641}, {0, 641}).point, Vec2(-4, 641));
    EXPECT_EQ(world.get(map).shape.tile(0, 80), Tile{1});
    EXPECT_FALSE(before.overlap({Shape::box(-99, 0, 999, 999)}));
    world.set_tile(map, {0, 80}, {});
    world.carve(snow, {Shape::box(400, 400, 1, 1)});
    EXPECT_EQ(world.hash(), before.hash());
}

TEST(Snapshots, TheHashCoversAllThatDecidesLaterAnswersAndRollsBack) {
    Sketch world;
    const Kind kind = world.kind("kind");
    const Body mask = world.add({.shape = full_mask(9, 9)});
    const Body map = world.add({.shape = Shape::tiles(2, 2, {8, 8}, std::vector{full_mask(8, 8)})});
    const Body body = world.actor({50, 0, 8, 8});
    const Body gate = world.sensor({50, 0, 8, 8});
    const Kind other = world.kind("other");
    SensorEvents events;
    const std::vector<std::function<void()>> changes{
        [&] { world.place(body, {50, step}); },
        [&] { world.place(body, {50 + step, 0}); },
        [&] { world.set_shape(body, Shape::circle(4, 4, 4)); },
        [&] { world.set_shape(body, Shape::polygon({{0, 0}, {8, 0}, {8, 8}})); },
        [&] { world.set_shape(body, Shape::polygon({{0, 0}, {8, 0}, {0, 8}})); },
        [&] { world.set_shape(mask, Shape::polygon({{0, 0}, {8, 0}, {0, 8}})); },
        [&] { world.set_shape(mask, Shape::chain({{0, 0}, {8, 0}, {0, 8}})); },
        [&] { world.set_scale(body, {1, 2}); },
        [&] { world.set_angle(body, step); },
        [&] { world.set_role(body, Role::crate); },
        [&] { world.set_kind(body, kind); },
        [&] { world.set_layers(body, 2, all_layers); },
        [&] { world.set_layers(body, 1, 1); },
        [&] { world.set_one_way(body, true); },
        [&] { world.set_user(body, 1); },
        [&] { world.set_active(body, false); },
        [&] { world.ride(body, mask); },
        [&] { world.attach(gate, body); },
        [&] { world.sensor_events(events); },
        [&] { world.remove(body); },
        [&] { world.remove(world.box({0, 0, 1, 1})); },
        [&] { world.carve(mask, {Shape::box(8, 8, 1, 1)}); },
        [&] { world.set_tile(map, {1, 1}, {1}); },
        [&] { world.set_tile(map, {1, 1}, {.id = 1, .one_way = true}); },
        [&] { world.kind("new"); },
        [&] { world.kind("kind", other); },
        [&] { world.set_options({.up = {1, 0}}); },
        [&] { world.set_options({.unstick = 3}); },
    };
    const World saved = world;
    std::set<std::uint64_t> hashes{saved.hash()};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        changes[i]();
        EXPECT_TRUE(hashes.insert(world.hash()).second) << "change " << i;
        static_cast<World&>(world) = saved;
        EXPECT_EQ(world.hash(), saved.hash()) << "change " << i;
    }
}

TEST(Snapshots, TheHashIgnoresSharingAndTheIndexsLayout) {
    Sketch shared;
    Sketch separate;
    const Shape mask = full_mask(70, 3);
    for (int i = 0; i < 200; ++i) {
        shared.add({.shape = mask, .at = {i * 9, i}});
        separate.place(separate.add({.shape = full_mask(70, 3), .at = {-i, 9999 * i}}), {i * 9, i});
    }
    EXPECT_EQ(shared.hash(), separate.hash());
}

TEST(Snapshots, HandlesAreHandedOutAlikeAfterARollback) {
    World world;
    world.remove(world.add({}));
    const World saved = world;
    const Bodies first{world.add({}), world.add({})};
    world.remove(first[0]);
    world = saved;
    EXPECT_FALSE(world.contains(first[1]));
    EXPECT_EQ((Bodies{world.add({}), world.add({})}), first);
}

}  // namespace
}  // namespace abut
