#include <abut/gml.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <new>
#include <random>
#include <string>
#include <vector>

namespace {
std::size_t allocations = 0;
}

// Not inlined, or g++ takes the pair for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size + 1)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(size + 1);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace abut::gml {
namespace {

using List = std::vector<Body>;

constexpr std::array every_role = {Role::solid, Role::actor, Role::crate, Role::sensor};

class Gml : public testing::Test {
protected:
    Gml() {
        world.on_error([this](const Error& error) { errors.emplace_back(error.message); });
    }
    void TearDown() override { EXPECT_EQ(errors, std::vector<std::string>{}); }

    Body box(Fixed x, Fixed y, Fixed w, Fixed h, Kind kind = {}, Role role = Role::solid) {
        return world.add({.shape = Shape::box(0, 0, w, h), .at = {x, y}, .role = role, .kind = kind});
    }
    /// The lower right half of a 16 px square.
    Body slope(Fixed x, Fixed y) {
        return world.add({.shape = Shape::polygon({{0, 16}, {16, 16}, {16, 0}}), .at = {x, y}, .kind = wall});
    }
    [[nodiscard]] std::array<double, 2> at(Body body) const {
        return {world.position(body).x.to_double(), world.position(body).y.to_double()};
    }
    static std::array<double, 2> xy(Fixed x, Fixed y) { return {x.to_double(), y.to_double()}; }
    [[nodiscard]] List active() const {
        List bodies;
        world.bodies(bodies, {.roles = all_roles});
        return bodies;
    }
    void clear() {
        List bodies;
        world.bodies(bodies);
        for (const Body body : bodies) world.remove(body);
    }

    World world;
    std::vector<std::string> errors;
    Kind wall = world.kind("wall");
    Kind enemy = world.kind("enemy");
    Kind bat = world.kind("bat", enemy);
    Instance nobody{world};
};

TEST_F(Gml, ObjIsAKindABodyAllOrAList) {
    const Body coin = box(0, 0, 8, 8, {}, Role::sensor);
    const Body brick = box(0, 0, 8, 8, wall);
    const Body flyer = box(0, 0, 8, 8, bat, Role::sensor);
    const auto found = [&](const ObjArg& obj) {
        List list;
        nobody.instance_position_list(4, 4, obj, list, false);
        EXPECT_EQ(nobody.instance_position(4, 4, obj), list.empty() ? noone : list.front());
        return list;
    };
    EXPECT_EQ(found(all), List({coin, brick, flyer}));
    EXPECT_EQ(found(enemy), List({flyer}));
    EXPECT_EQ(found(coin), List({coin}));
    EXPECT_EQ(found({bat, enemy, coin}), List({coin, flyer}));
    EXPECT_EQ(found({wall, all}), List({coin, brick, flyer}));
    EXPECT_EQ(found(List({flyer, brick})), List({brick, flyer}));
    EXPECT_EQ(found(std::array{wall, bat}), List({brick, flyer}));
    EXPECT_EQ(found(noone), List());
    EXPECT_EQ(found(List()), List());

    std::vector<Obj> many;
    many.reserve(21);
    for (int i = 0; i < 20; ++i) many.emplace_back(world.kind("unused" + std::to_string(i)));
    many.emplace_back(wall);
    EXPECT_EQ(found(many), List({brick}));
    world.remove(coin);
    EXPECT_EQ(found(coin), List());
}

TEST_F(Gml, ALineGivesTheNearestAndItsPoint) {
    const Body far_wall = box(100, 0, 16, 16, wall);
    const Body ramp = slope(50, 0);
    const Instance self(world, box(0, 0, 8, 16));
    EXPECT_EQ(self.collision_line(4, 4, 200, 4, all, true, false), self.id());
    EXPECT_EQ(self.collision_line(4, 4, 200, 4, all, true, true), ramp);
    EXPECT_EQ(self.collision_line(200, 4, 4, 4, all, true, true), far_wall);

    const auto [instance, x, y] = self.collision_line_point(4, 4, 200, 4, wall, true, true);
    EXPECT_EQ(instance, ramp);
    EXPECT_EQ(xy(x, y), xy(62, 4));
    EXPECT_EQ(self.collision_line_point(4, 4, 200, 4, wall, false, true).x, 50);
    const LinePoint miss = self.collision_line_point(4, 4, 30.5, -9, wall, true, true);
    EXPECT_FALSE(miss);
    EXPECT_EQ(xy(miss.x, miss.y), xy(30.5, -9));
}

TEST_F(Gml, PrecChoosesBetweenTheShapeAndItsBox) {
    const Body ramp = slope(0, 0);
    for (const bool prec : {true, false}) {
        const Body expected = prec ? noone : ramp;
        EXPECT_EQ(nobody.collision_point(2, 2, wall, prec, false), expected);
        EXPECT_EQ(nobody.collision_line(-5, 2, 4, 2, wall, prec, false), expected);
        EXPECT_EQ(nobody.collision_rectangle(4, 4, -4, -4, wall, prec, false), expected);
        EXPECT_EQ(nobody.collision_circle(0, 0, 4, wall, prec, false), expected);
        EXPECT_EQ(nobody.collision_ellipse(-8, -2, 8, 2, wall, prec, false), expected);
        List list;
        EXPECT_EQ(nobody.collision_circle_list(0, 0, 4, wall, prec, false, list, false), prec ? 0 : 1);
    }
    EXPECT_TRUE(nobody.position_empty(2, 2));
    EXPECT_FALSE(nobody.position_empty(15, 15));
    EXPECT_TRUE(nobody.position_meeting(15, 15, wall));
    EXPECT_FALSE(nobody.position_meeting(15, 15, enemy));
}

TEST_F(Gml, WithoutPrecATileMapIsItsCellsAndARotatedRectangleItself) {
    std::mt19937 random(3);
    const auto roll = [&](int most) { return static_cast<int>(random() % static_cast<unsigned>(most)); };
    const Shape wedge = Shape::polygon({{0, 8}, {8, 8}, {8, 0}});
    std::vector<Tile> tiles(12 * 9);
    for (Tile& tile : tiles) tile.id = roll(5) == 0 ? 1 : 0;
    // The same bodies with full cells, asked with `prec`, give the answers.
    for (const Scale scale : {Scale(1, 1), Scale(-1, 2), Scale(1.5, -1)}) {
        for (const int angle : {0, 90}) {
            World coarse;
            World exact;
            for (World* each : {&coarse, &exact}) {
                const std::array palette = {each == &coarse ? wedge : Shape::box(0, 0, 8, 8)};
                each->add({Shape::tiles(12, 9, {8, 8}, palette, tiles), {3.25, -2}, scale, angle});
                each->add({.shape = Shape::box(0, 0, 40, 3), .at = {-30, -40}, .angle = 40});
                each->add({.shape = Shape::box(0, 0, 9, 9), .at = {20, 20}});
            }
            const Instance a(coarse);
            const Instance b(exact);
            for (int i = 0; i < 500; ++i) {
                const Vec2 p(roll(880) / 4.0 - 110, roll(220) - 110);
                const Vec2 q = i % 5 == 0 ? Vec2(-p.x, p.y) : p + Vec2(roll(121) - 60, roll(121) - 60);
                EXPECT_EQ(a.collision_point(p.x, p.y, all, false, false),
                          b.collision_point(p.x, p.y, all, true, false));
                const LinePoint got = a.collision_line_point(p.x, p.y, q.x, q.y, all, false, false);
                const LinePoint wanted = b.collision_line_point(p.x, p.y, q.x, q.y, all, true, false);
                EXPECT_EQ(got.instance, wanted.instance);
                EXPECT_LT(length({got.x - wanted.x, got.y - wanted.y}), 0.001);
                List mine;
                List theirs;
                a.collision_line_list(p.x, p.y, q.x, q.y, all, false, false, mine, false);
                b.collision_line_list(p.x, p.y, q.x, q.y, all, true, false, theirs, false);
                a.collision_circle_list(p.x, p.y, i % 9, all, false, false, mine, false);
                b.collision_circle_list(p.x, p.y, i % 9, all, true, false, theirs, false);
                EXPECT_EQ(mine, theirs);
            }
        }
    }
}

TEST_F(Gml, ASpritesRectangleStaysUpright) {
    Instance self(world, world.add({.shape = Shape::sprite(Shape::box(0, 0, 40, 4))}));
    self.image_xscale(2);
    self.image_angle(30);
    EXPECT_EQ(self.image_angle(), 30);
    EXPECT_EQ(self.collision_point(1, -39, all, true, false), self.id());
    EXPECT_LT(abs(self.bbox_top() + 40), 0.001);
    self.image_angle(0);
    self.image_xscale(1);
    EXPECT_EQ(world.bounds(self.id()), (Rect{0, 0, 40, 4}));
    EXPECT_TRUE(self.mask_index().is_sprite());
}

TEST_F(Gml, ASpritesMaskHasAllOfItsBoxButCollidesByItsPixels) {
    const Shape speck = Shape::mask(70, 20, [](int x, int y) { return x / 6 == 5 && y > 8 && y < x - 18; });
    for (const int angle : {0, 25}) {
        World plain;
        World framed;
        plain.add({speck, {}, {-2, 1}, angle});
        const Instance self(framed, framed.add({Shape::sprite(speck), {}, {-2, 1}, angle}));
        EXPECT_EQ(self.collision_point(-1, 1, all, false, false), self.id());
        for (int turn = 0; turn < 360; ++turn) {
            const Vec2 middle = rotate({-66, 12}, angle);
            const Vec2 from = middle + rotate({turn % 90 + 12, 0}, turn * 7);
            const Vec2 to = middle + rotate({turn % 11, 0}, turn);
            const Placed ball{Shape::circle(0, 0, 2), from};
            EXPECT_EQ(framed.raycast(from, to).point, plain.raycast(from, to).point);
            EXPECT_EQ(framed.sweep(ball, to - from).at, plain.sweep(ball, to - from).at);
            EXPECT_EQ(framed.nearest(from).distance, plain.nearest(from).distance);
        }
        const Rect before = framed.bounds(self.id());
        framed.carve(self.id(), {Shape::circle(0, 0, 300)});
        EXPECT_EQ(framed.bounds(self.id()), before);
        EXPECT_FALSE(framed.nearest({0, 0}));
        EXPECT_FALSE(framed.raycast({10, 0}, {-140, 10}));
    }
}

TEST_F(Gml, VariablesCanBeSet) {
    Instance self(world, box(0, 0, 8, 4, bat));
    self.x(10.5);
    self.y(-3);
    self.image_xscale(-1);
    self.image_yscale(2);
    EXPECT_EQ(world.bounds(self.id()), (Rect{2.5, -3, 8, 8}));
    EXPECT_EQ(Scale(self.image_xscale(), self.image_yscale()), Scale(-1, 2));
    EXPECT_TRUE(self.instance_exists(enemy) && self.instance_exists(self.id()) &&
                self.instance_exists({wall, bat}));
    EXPECT_FALSE(self.instance_exists(wall) || self.instance_exists(noone));
    self.instance_deactivate_all(false);
    EXPECT_FALSE(self.instance_exists(self.id()) || self.instance_exists(all));
}

TEST_F(Gml, TileDataIsInGameMakersBits) {
    const std::vector palette(3, Shape::box(0, 0, 8, 8));
    const std::array tiles = {Tile{3}, Tile{}, Tile{.id = 2, .flip_y = true},
                              Tile{.id = 1, .flip_x = true, .transpose = true}};
    const Body map = world.add({Shape::tiles(2, 2, {8, 8}, palette, tiles), {100, 0}});
    EXPECT_EQ(nobody.tilemap_get_at_pixel(map, 100, 0), 3);
    EXPECT_EQ(nobody.tilemap_get_at_pixel(map, 108, 7.9), 0);
    EXPECT_EQ(nobody.tilemap_get_at_pixel(map, 107.9, 8), 2 | tile_flip);
    EXPECT_EQ(nobody.tilemap_get_at_pixel(map, 115, 15), 1 | tile_rotate);
    EXPECT_EQ(nobody.tilemap_get_at_pixel(map, 99.9, 0), -1);
    EXPECT_EQ(nobody.tilemap_get_at_pixel(map, 100, 16), -1);
    EXPECT_EQ(nobody.tilemap_get_at_pixel(box(0, 0, 8, 8), 1, 1), -1);
}

TEST_F(Gml, MoveBounceSolidTurnsTheSpeeds) {
    const auto bounced = [&](bool advanced, Vec2 from, Vec2 speed) {
        Instance self(world, box(from.x, from.y, 2, 2));
        self.move_bounce_solid(advanced, speed.x, speed.y);
        EXPECT_TRUE(self.place_free(self.x(), self.y()));
        world.remove(self.id());
        return speed;
    };
    box(0, 16, 100, 4);
    box(100, -50, 4, 70);
    slope(20, 0);
    world.add({.shape = Shape::mask(16, 16, [](int x, int y) { return x + y >= 16; }), .at = {60, 0}});
    for (const bool advanced : {false, true}) {
        EXPECT_EQ(bounced(advanced, {0, 0}, {2, 3}), Vec2(2, 3));
        EXPECT_EQ(bounced(advanced, {0, 13}, {2, 3}), Vec2(2, -3));
        EXPECT_EQ(bounced(advanced, {2, 16}, {2, 3}), Vec2(2, -3));
        EXPECT_EQ(bounced(advanced, {97, 0}, {2, 3}), Vec2(-2, 3));
        EXPECT_EQ(bounced(advanced, {97, 13}, {2, 3}), Vec2(-2, -3));
    }
    EXPECT_EQ(bounced(false, {24, 6}, {4, 0}), Vec2(-4, 0));
    EXPECT_LT(length(bounced(true, {24, 6}, {4, 0}) - Vec2(0, -4)), 0.01);
    EXPECT_LT(length(bounced(true, {64, 6}, {4, 0}) - Vec2(0, -4)), 0.8);
}

TEST_F(Gml, MoveAndCollideClimbsPixelSlopesButNotWalls) {
    for (const int run : {1, 2, 5}) {
        for (const Vec2 speed : {Vec2(0.25, 0), Vec2(4, 0), Vec2(2, 0.5), Vec2(-3, 6)}) {
            clear();
            const int way = speed.x < 0 ? -1 : 1;
            const auto hill = [&](int x, int y) { return y >= 20 - std::min(x / run, 12) || x >= 90; };
            world.add({.shape = Shape::mask(100, 24, hill), .scale = {way, 1}});
            Instance self(world, world.add({.shape = Shape::box(-1, -4, 2, 4), .at = {0, 20}}));
            for (int frame = 0; frame * abs(speed.x) < 130; ++frame) {
                self.move_and_collide(speed.x, speed.y, all);
                ASSERT_TRUE(self.place_free(self.x(), self.y()));
            }
            EXPECT_EQ(at(self.id()), xy(89 * way, 8)) << run << ' ' << speed.x.to_double();
        }
    }
}

TEST_F(Gml, MoveAndCollideStepsAsideOnlyAsItsArgumentsAllow) {
    box(10, 3, 8, 8, wall);
    Instance self(world, box(0, 0, 8, 4));
    const auto end = [&](Fixed yoff, Fixed max_y) {
        world.place(self.id(), {0, 0});
        self.move_and_collide(4, 0, wall, 4, 0, yoff, -1, max_y);
        return at(self.id());
    };
    EXPECT_EQ(end(0, -1), xy(4, -1));
    EXPECT_EQ(end(-1, 1), xy(4, -1));
    EXPECT_EQ(end(1, -1), xy(2, 0));
    EXPECT_EQ(end(0, 0.5), xy(2, 0));
    world.place(self.id(), {3, -1});
    self.move_and_collide(0, 0.5, wall);
    EXPECT_EQ(at(self.id()), xy(3, -1));
}

TEST_F(Gml, ARefusalNamesTheFunctionThatWasCalledOnce) {
    const Body removed = box(0, 0, 1, 1);
    world.remove(removed);
    Instance stale(world, removed);
    static_cast<void>(stale.place_meeting(0, 0, all));
    stale.x(1);
    world.remove(removed);
    ASSERT_EQ(errors.size(), 3U);
    EXPECT_TRUE(errors[0].starts_with("place_meeting")) << errors[0];
    EXPECT_TRUE(errors[1].starts_with("x")) << errors[1];
    EXPECT_TRUE(errors[2].starts_with("remove")) << errors[2];
    errors.clear();
}

TEST_F(Gml, AreasAgreeWithPlainArithmetic) {
    std::mt19937 random(7);
    const auto roll = [&](int most) { return static_cast<int>(random() % static_cast<unsigned>(most)); };
    List bodies(40);
    for (Body& body : bodies) body = box(roll(100), roll(100), 1 + roll(12), 1 + roll(12));
    for (int round = 0; round < 300; ++round) {
        const std::array<double, 4> c = {1.0 * roll(100), 1.0 * roll(100), 1.0 * roll(100), 1.0 * roll(100)};
        const auto [left, right] = std::minmax(c[0], c[2]);
        const auto [top, bottom] = std::minmax(c[1], c[3]);
        List in_rectangle;
        List in_ellipse;
        nobody.collision_rectangle_list(c[0], c[1], c[2], c[3], all, true, false, in_rectangle, false);
        nobody.collision_ellipse_list(c[0], c[1], c[2], c[3], all, true, false, in_ellipse, false);
        EXPECT_EQ(nobody.collision_ellipse(c[0], c[1], c[2], c[3], all, true, false),
                  in_ellipse.empty() ? noone : in_ellipse.front());
        for (const Body body : bodies) {
            const Rect b = world.bounds(body);
            const double x = b.x.to_double();
            const double y = b.y.to_double();
            const double r = b.right().to_double();
            const double d = b.bottom().to_double();
            const bool meets =
                std::max(left, x) < std::min(right, r) && std::max(top, y) < std::min(bottom, d);
            EXPECT_EQ(std::ranges::count(in_rectangle, body), meets ? 1 : 0);
            const double cx = (left + right) / 2;
            const double cy = (top + bottom) / 2;
            const double reach = meets ? std::hypot((std::clamp(cx, x, r) - cx) / (right - cx),
                                                    (std::clamp(cy, y, d) - cy) / (bottom - cy))
                                       : 2;
            if (std::abs(reach - 1) < 0.04) continue;
            EXPECT_EQ(std::ranges::count(in_ellipse, body), reach < 1 ? 1 : 0);
        }
    }
}

TEST_F(Gml, ListsAppendAndAreOrderedByPosition) {
    // The long one is met first, but its position is furthest.
    const Body longest = world.add({.shape = Shape::box(-90, 0, 100, 8), .at = {100, 0}});
    const Body middle = box(50, 0, 8, 8);
    const Body closest = box(20, 0, 8, 8);
    const Instance self(world, box(0, 100, 60, 8));
    List list = {middle};
    EXPECT_EQ(self.collision_line_list(0, 4, 200, 4, all, true, true, list, true), 3);
    EXPECT_EQ(list, List({middle, closest, middle, longest}));
    EXPECT_EQ(self.collision_line_list(0, 50, 200, 50, all, true, true, list, true), 0);
    EXPECT_EQ(list.size(), 4U);

    list.clear();
    EXPECT_EQ(self.collision_line_list(0, 4, 200, 4, all, true, true, list, false), 3);
    EXPECT_EQ(self.collision_point_list(52, 4, all, true, true, list, true), 2);
    EXPECT_EQ(list, List({longest, middle, closest, middle, longest}));
    list.clear();
    self.collision_rectangle_list(0, 0, 110, 8, all, true, true, list, true);
    EXPECT_EQ(list, List({middle, closest, longest}));
    list.clear();
    self.instance_place_list(0, 0, all, list, true);
    EXPECT_EQ(list, List({closest, middle, longest}));
}

TEST_F(Gml, PlaceFunctionsTryTheCallerElsewhere) {
    for (const Role role : every_role) {
        clear();
        const Body brick = box(16, 0, 16, 16, wall);
        box(0, 16, 16, 16, enemy, Role::sensor);
        box(-16, 0, 16, 16, {}, Role::crate);
        box(0, -16, 16, 16, {}, Role::actor);
        const Instance self(world, box(0, 0, 16, 16, enemy, role));
        EXPECT_TRUE(self.place_empty(0, 0));
        EXPECT_TRUE(self.place_free(0, 0));
        EXPECT_TRUE(self.place_meeting(0.001, 0, wall));
        EXPECT_EQ(self.instance_place(0.001, 0, all), brick);
        EXPECT_TRUE(self.place_empty(0.001, 0, enemy));
        EXPECT_FALSE(self.place_free(0.001, 0));
        EXPECT_FALSE(self.place_free(-1, 0));
        EXPECT_TRUE(self.place_free(0, 1) && self.place_free(0, -1));
        EXPECT_FALSE(self.place_empty(0, 1));
        world.set_layers(brick, 1, 2);
        EXPECT_TRUE(self.place_free(1, 0));
    }
}

TEST_F(Gml, VariablesUseGameMakersAngles) {
    Instance self(world, box(100, 50, 16, 4));
    self.image_angle(90);
    EXPECT_EQ(self.image_angle(), 90);
    EXPECT_EQ(xy(self.x(), self.y()), xy(100, 50));
    EXPECT_EQ(xy(self.bbox_left(), self.bbox_top()), xy(100, 34));
    EXPECT_EQ(xy(self.bbox_right(), self.bbox_bottom()), xy(104, 50));
    self.mask_index(Shape::circle(0, 0, 3));
    EXPECT_EQ(self.mask_index().radius(), 3);
    EXPECT_EQ(self.bbox_left(), 97);
}

TEST_F(Gml, Distances) {
    const Instance self(world, box(0, 0, 10, 10, enemy));
    EXPECT_EQ(self.distance_to_object(enemy), 10'000'000'000);
    EXPECT_EQ(self.instance_nearest(0, 0, wall), noone);
    const Body wide = world.add({.shape = Shape::box(-87, 0, 90, 5), .at = {100, 14}, .kind = bat});
    const Body marker = world.add({.at = {60, 0}, .role = Role::sensor, .kind = bat});
    EXPECT_EQ(self.distance_to_object(enemy), 5);
    EXPECT_EQ(self.distance_to_point(-6, 18), 10);
    EXPECT_EQ(self.distance_to_point(3, 3), 0);
    EXPECT_EQ(self.instance_nearest(20, 15, enemy), self.id());
    EXPECT_EQ(self.instance_nearest(20, 15, bat), marker);
    EXPECT_EQ(self.instance_nearest(30, 0, all), self.id());
    EXPECT_EQ(self.instance_nearest(99, 0, all), wide);
}

TEST_F(Gml, Activation) {
    Instance self(world, box(0, 0, 8, 8));
    const Body flyer = box(20, 0, 8, 8, bat, Role::sensor);
    const Body brick =
        world.add({.shape = Shape::box(-4, -4, 8, 8), .at = {0, 0}, .kind = wall, .layers = 4});
    const Body marker = world.add({.at = {900, 0}, .role = Role::sensor});
    self.instance_deactivate_all(true);
    EXPECT_EQ(active(), List({self.id()}));
    self.instance_activate_object({enemy, marker});
    EXPECT_EQ(active(), List({self.id(), flyer, marker}));
    self.instance_deactivate_object(all);
    EXPECT_EQ(active(), List());
    self.instance_activate_layer(4);
    EXPECT_EQ(active(), List({brick}));
    self.instance_activate_all();
    self.instance_deactivate_layer(4);
    EXPECT_EQ(active(), List({self.id(), flyer, marker}));
    self.instance_deactivate_region(10, 0, 20, 20, false, true);
    EXPECT_EQ(active(), List({self.id(), flyer}));
    self.instance_deactivate_region(0, 0, 21, 20, true, false);
    EXPECT_EQ(active(), List());
    self.instance_activate_region(-5, -5, 5, 5, true);
    EXPECT_EQ(active(), List({brick}));
}

TEST_F(Gml, MoveContactSolidEndsFlushWhateverTheRole) {
    for (const Role role : every_role) {
        clear();
        box(-50, -20.25, 100, 4);
        box(20, 0, 4, 8, {}, Role::sensor);
        Instance self(world, box(0, 0, 8, 8, {}, role));
        self.move_contact_solid(0, 30.5);
        EXPECT_EQ(at(self.id()), xy(30.5, 0));
        self.move_contact_solid(90, -1);
        EXPECT_EQ(at(self.id()), xy(30.5, -16.25));
        self.move_contact_solid(270, 0);
        EXPECT_EQ(at(self.id()), xy(30.5, 983.75));
        world.place(self.id(), {0, -18});
        self.move_contact_solid(270, 10);
        EXPECT_EQ(at(self.id()), xy(0, -18));
    }
}

TEST_F(Gml, MoveOutsideSolidStopsAtTheFirstRoom) {
    // Two rows of floor, a corridor exactly as tall as the caller, and a roof: all one body.
    const std::array<Tile, 4> cells = {Tile{1}, Tile{}, Tile{1}, Tile{1}};
    const Shape shaft = Shape::tiles(1, 4, {16, 16}, std::array{Shape::box(0, 0, 16, 16)}, cells);
    for (const Role role : every_role) {
        clear();
        world.add({.shape = shaft, .at = {0, 0.125}});
        Instance self(world, box(0, 50.3, 16, 16, {}, role));
        self.move_outside_solid(90, 2.5);
        EXPECT_EQ(at(self.id()), xy(0, Fixed(50.3) - 2.5));
        self.move_outside_solid(90, 0);
        EXPECT_EQ(at(self.id()), xy(0, 16.125));
        self.move_outside_solid(90, 0);
        EXPECT_EQ(at(self.id()), xy(0, 16.125));
    }
}

TEST_F(Gml, MoveOutsideSolidOnAnyHeadingIsJustClear) {
    world.add({.shape = Shape::circle(0, 0, 20)});
    world.add(
        {.shape = Shape::mask(50, 9, [](int x, int y) { return (x + y) % 7 != 0; }, {25, 4}), .angle = 30});
    slope(10, 0);
    for (const Shape& shape : {Shape::box(-3, -3, 6, 6), Shape::circle(0, 0, 4)}) {
        Instance self(world, world.add({.shape = shape, .role = Role::actor}));
        for (int dir = 0; dir < 360; dir += 7) {
            world.place(self.id(), {0, 0});
            self.move_outside_solid(dir, 100);
            const Vec2 end{self.x(), self.y()};
            const Vec2 before = end - direction(end, 0.02);
            EXPECT_TRUE(self.place_free(end.x, end.y)) << dir;
            EXPECT_FALSE(self.place_free(before.x, before.y)) << dir;
            EXPECT_LT(length(end - rotate({length(end), 0}, -dir)), 0.001) << dir;
        }
    }
}

TEST_F(Gml, MoveAndCollideIsBlockedByObjAloneWhateverTheRoles) {
    for (const Role mine : every_role) {
        for (const Role theirs : every_role) {
            clear();
            box(10, 0, 2, 8, enemy);
            const Body end = box(30.5, -20, 1, 60, wall, theirs);
            const Body floor = box(-10, 10, 40.5, 4, wall, theirs);
            Instance self(world, box(0, 0, 8, 8, wall, mine));
            EXPECT_EQ(self.move_and_collide(500, 100, wall), List({floor, end}));
            EXPECT_EQ(at(self.id()), xy(22.5, 2));
            EXPECT_EQ(world.get(self.id()).role, mine);
            EXPECT_EQ(world.get(floor).role, theirs);
            EXPECT_EQ(self.move_and_collide(-3, -1, {wall, enemy}), List());
            EXPECT_EQ(at(self.id()), xy(19.5, 1));
        }
    }
}

TEST_F(Gml, MoveAndCollideHeedsItsOptionalArguments) {
    const Body ramp = slope(0, 0);
    Instance self(world, box(8, -6, 4, 4));
    const auto drop = [&](Fixed xoff, Fixed max_x, Fixed max_y) {
        world.place(self.id(), {8, -6});
        const List met = self.move_and_collide(0, 14, wall, 4, xoff, 0, max_x, max_y);
        EXPECT_EQ(met, max_y == 3 ? List() : List({ramp}));
        return world.position(self.id());
    };
    EXPECT_LT(length(drop(0, -1, -1) - Vec2(4, 4)), 0.001);
    EXPECT_LT(length(drop(-1, -1, -1) - Vec2(4, 4)), 0.001);
    EXPECT_LT(length(drop(1, -1, -1) - Vec2(8, 0)), 0.001);
    EXPECT_LT(length(drop(0, 1, -1) - Vec2(7, 1)), 0.001);
    EXPECT_EQ(drop(0, 0, -1).x, 8);
    EXPECT_EQ(drop(0, -1, 3), Vec2(8, -3));
}

TEST_F(Gml, MovePushedKeepsItsObjFlushWhateverTheRoles) {
    for (const Role mine : every_role) {
        for (const Role theirs : every_role) {
            clear();
            Instance block(world, box(9.98, 0, 16, 16, {}, mine));
            const Body player = box(25.98, 0, 8, 16, bat, theirs);
            for (int frame = 0; frame < 20; ++frame) {
                const PushResult result = block.move_pushed(0.1, 0, enemy);
                ASSERT_EQ(result.pushed, 1);
                ASSERT_EQ(block.bbox_right(), world.bounds(player).x);
            }
            EXPECT_EQ(block.x(), Fixed(9.98) + (20 * Fixed(0.1)));
            EXPECT_EQ(world.get(block.id()).role, mine);
            EXPECT_EQ(world.get(player).role, theirs);
        }
    }
}

TEST_F(Gml, MovePushedPushesALongRowOfDefaultBodiesUpToAWall) {
    Instance block(world, box(0, 0, 8, 8));
    List row;
    for (int i = 1; i <= 50; ++i) row.push_back(box(8 * i, 0, 8, 8, enemy));
    const Body end = box(409, 0, 8, 8, wall);
    Report report;
    EXPECT_TRUE(block.move_pushed(2, 0, enemy, &report).halted);
    EXPECT_EQ(at(row.back()), xy(401, 0));
    EXPECT_EQ(block.x(), 1);
    ASSERT_EQ(report.pinned.size(), row.size());
    EXPECT_EQ(report.pinned.back().obstacle, end);
}

TEST_F(Gml, MovePushedSaysWhenSomethingElseStopsIt) {
    Instance block(world, box(0, 0, 8, 8));
    const Body coin = box(9, 0, 2, 2, {}, Role::sensor);
    const Body bystander = box(12, 0, 8, 8, {}, Role::actor);
    EXPECT_TRUE(block.move_pushed(10, 0, enemy).halted);
    EXPECT_EQ(block.x(), 4);
    EXPECT_EQ(at(coin), xy(9, 0));
    EXPECT_EQ(at(bystander), xy(12, 0));

    world.remove(coin);
    const Body end = box(23, 0, 8, 8);
    EXPECT_TRUE(block.move_pushed(10, 0, all).halted);
    EXPECT_EQ(at(bystander), xy(15, 0));
    EXPECT_EQ(at(end), xy(23, 0));
}

TEST_F(Gml, MovesKeepRidersAndAttachments) {
    Instance lift(world, box(0, 16, 32, 8, {}, Role::sensor));
    const Body rider = box(4.5, 8, 8, 8, enemy, Role::sensor);
    const Body spikes = box(32, 16, 4, 8, enemy, Role::sensor);
    world.attach(spikes, lift.id());
    EXPECT_EQ(lift.move_pushed(0.75, 0, enemy).carried, 1);
    EXPECT_EQ(at(rider), xy(5.25, 8));
    EXPECT_EQ(at(spikes), xy(32.75, 16));
    EXPECT_EQ(lift.move_and_collide(1, 0, enemy), List());
    EXPECT_EQ(at(spikes), xy(33.75, 16));
    EXPECT_EQ(world.leader(spikes), lift.id());
}

TEST_F(Gml, BadInputIsReportedAndChangesNothing) {
    box(0, 0, 16, 16, wall);
    box(-8, 0, 8, 8, enemy, Role::sensor);
    Instance self(world, box(14, 0, 8, 8));
    const Body removed = box(0, 0, 1, 1);
    world.remove(removed);
    Instance stale(world, removed);
    const std::uint64_t hash = world.hash();
    const auto refused = [&](const auto& call) {
        call();
        const bool said = !errors.empty();
        errors.clear();
        return said && world.hash() == hash;
    };
    List list;
    for (const Fixed bad : {Fixed(std::nan("")), Fixed(1e12)}) {
        EXPECT_TRUE(refused([&] { EXPECT_FALSE(self.collision_line(0, 0, bad, 0, all, true, false)); }));
        EXPECT_TRUE(refused([&] { EXPECT_FALSE(self.collision_rectangle(0, 0, bad, 9, all, true, false)); }));
        EXPECT_TRUE(refused([&] { EXPECT_FALSE(self.collision_ellipse(0, 0, 9, bad, all, true, false)); }));
        EXPECT_TRUE(refused(
            [&] { EXPECT_EQ(self.collision_circle_list(0, 0, bad, all, true, false, list, true), 0); }));
        EXPECT_TRUE(refused([&] { EXPECT_FALSE(self.instance_nearest(bad, 0, all)); }));
        EXPECT_TRUE(refused([&] { EXPECT_GT(self.distance_to_point(bad, 0), 1e9); }));
        EXPECT_TRUE(refused([&] { self.move_contact_solid(0, bad); }));
        EXPECT_TRUE(refused([&] { self.move_outside_solid(0, bad); }));
        EXPECT_TRUE(refused([&] { self.move_and_collide(bad, 0, all); }));
        EXPECT_TRUE(refused([&] { self.move_pushed(bad, 0, all); }));
        EXPECT_TRUE(refused([&] { self.instance_deactivate_region(bad, 0, 1, 1, false, false); }));
    }
    EXPECT_TRUE(refused([&] { EXPECT_FALSE(stale.place_meeting(0, 0, all)); }));
    EXPECT_TRUE(refused([&] { stale.move_contact_solid(0, 1); }));
    EXPECT_TRUE(refused([&] { stale.move_outside_solid(0, 1); }));
    EXPECT_TRUE(refused([&] { stale.move_and_collide(1, 0, all); }));
    EXPECT_TRUE(refused([&] { stale.move_pushed(1, 0, all); }));
}

TEST_F(Gml, QueriesAllocateNothing) {
    slope(0, 0);
    const Shape blob = Shape::mask(16, 16, [](int x, int y) { return x != y; });
    const Instance self(world, world.add({.shape = blob, .at = {4, 4}, .angle = 20}));
    List list;
    list.reserve(16);
    const std::size_t before = allocations;
    const bool found = self.collision_point(15, 15, {wall, enemy}, true, true) &&
                       self.collision_line_point(0, 9, 30, 9, all, true, true) &&
                       self.collision_ellipse(0, 4, 30, 12, wall, true, true) &&
                       self.place_meeting(5, 5, wall) && !self.place_free(5, 5) &&
                       self.instance_nearest(0, 0, all) && self.distance_to_object(wall) == 0 &&
                       self.collision_line_list(0, 9, 30, 9, all, true, false, list, true) == 2 &&
                       self.instance_place_list(5, 5, all, list, true) == 1;
    EXPECT_EQ(allocations, before);
    EXPECT_TRUE(found);
}

}  // namespace
}  // namespace abut::gml
