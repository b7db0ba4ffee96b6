// The core, used as the manual shows.
#include <abut/abut.hpp>

#include <array>
#include <string_view>

#include "check.hpp"

namespace {

using namespace abut;
using Bodies = std::vector<Body>;

bool any_body(Body /*body*/) { return true; }

void numbers() {
    const Fixed half = 0.5;
    CHECK(half.to_double() == 0.5 && half.to_int() == 0 && abs(-half) == half && clamp(half, 1, 2) == 1);
    Fixed n = 3;
    n += 2;
    n -= 1;
    n *= 3;
    n /= half;
    CHECK(n == 24 && n * half == 12 && n / half == 48 && 2 * n == n * 2.0 && n / 4 == 6 && sqrt(n + 1) == 5);
    CHECK(sin(Fixed(30)) == half && cos(Fixed(60)) == half && atan2(half, half) == 45);

    Vec2 v{1, 1};
    v += {3, 4};
    v -= {1, 1};
    v *= 4;
    v /= 4;
    CHECK(v.x == 3 && v.y == 4 && v + v == 2 * v && v - v == Vec2() && -v == v * -2 / 2);
    CHECK(dot(v, v) == 25 && length(v) == 5 && direction(v, 10) == v * 2 && direction({0, 7}) == Vec2(0, 1));
    CHECK(rotate(v, 90) == Vec2(-4, 3) && reflect(v, {0, -1}) == Vec2(3, -4));
}

void shapes() {
    const std::vector<Vec2> points{{0, 0}, {8, 0}, {0, 8}};
    const std::array<std::uint8_t, 2> pixels{0, 1};
    const Tile tile{.id = 1, .flip_x = true, .flip_y = false, .transpose = false, .one_way = false};
    const Shape box = Shape::box(0, 0, 8, 8);
    const std::vector palette{box, Shape::circle(1, 2, 3)};
    const Shape map = Shape::tiles(1, 1, {8, 8}, palette, std::array{tile});
    CHECK(Shape::mask(2, 1, pixels).pixel(1, 0) && Shape::mask(2, 1, pixels, {1, 0}).origin() == Vec2(1, 0));
    CHECK(Shape::mask(2, 1, [](int x, int /*y*/) { return x == 0; }, {}).pixel(0, 0));
    CHECK(map.tile(0, 0) == tile && contains({Shape::compound({box, Shape::polygon(points)})}, {7, 7}));
    CHECK(!std::string_view(Shape::box(0, 0, -1, 1).error()).empty());

    const Placed a{.shape = box, .at = {0, 0}, .scale = {1, 1}, .angle = 0};
    const Placed b{box, {10, 0}};
    CHECK(!overlaps(a, b) && contains(a, {1, 1}) && raycast(b, {0, 1}, {20, 1}).distance == 10);
    CHECK(sweep(a, {9, 0}, b).distance == 2 && distance(a, b) == 2 && distance(a, Vec2{9, 0}) == 1 &&
          bounds(b).x == 10);
    const auto blocked = [](Vec2 /*from*/, Vec2 to) { return to.x >= 5; };
    const auto halved = bisect({}, {8, 0}, blocked, 1);
    CHECK(halved && halved.point == Vec2(5, 0) && halved.clear == Vec2(4, 0) && bisect({}, {8, 0}, blocked));
}

void bodies() {
    World world({.up = {0, -1}, .unstick = 2});
    const Kind enemy = world.kind("enemy");
    const Kind bat = world.kind("bat", enemy);
    const Shape box = Shape::box(0, 0, 8, 8);
    const Body body = world.add({.shape = box,
                                 .at = {1.5, 2},
                                 .scale = {1, 1},
                                 .angle = 0,
                                 .role = Role::solid,
                                 .kind = bat,
                                 .layers = 1,
                                 .mask = all_layers,
                                 .one_way = false,
                                 .active = true,
                                 .user = 7});
    CHECK(world.find_kind("bat") == bat && world.name(bat) == "bat" && world.parent(bat) == enemy &&
          world.is_a(body, enemy));
    CHECK(world.contains(body) && world.size() == 1 && world.get(body).user == world.user(body));
    CHECK(world.position(body) == Vec2(1.5, 2) && world.pixel_position(body) == Vec2(1, 2) &&
          world.bounds(body).w == 8);

    const World saved = world;
    world.place(body, {1, 0});
    world.set_shape(body, box);
    world.set_scale(body, {2, 2});
    world.set_active(body, false);
    world.set_active(enemy, true);
    world.set_active({0, 0, 9, 9}, Region::outside, false);
    world.set_active({0, 0, 9, 9}, Region::inside, false, {.roles = Role::crate});
    CHECK(world.active(body) && world.hash() != saved.hash());
    world = saved;
    World moved = std::move(world);
    world = std::move(moved);
    CHECK(world.hash() == saved.hash());

    int errors = 0;
    world.on_error([&](const Error& error) { errors += *error.message != 0 ? 1 : 0; });
    world.remove(body);
    world.remove(body);
    CHECK(errors == 1);
}

void queries() {
    World world;
    const Kind kind = world.kind("wall");
    const Shape box = Shape::box(0, 0, 8, 8);
    const Body wall = world.add({.shape = box, .at = {10, 0}, .kind = kind});
    const Body player = world.add({.shape = box, .at = {0, 20}, .role = Role::actor});
    const Body gate =
        world.add({.shape = Shape::circle(4, 24, 2), .role = Role::sensor, .kind = world.kind("gate")});
    const Filter filter{.kinds = {kind},
                        .layers = all_layers,
                        .roles = all_roles,
                        .only = wall,
                        .ignore = {player, gate},
                        .bounds_only = false};
    const auto predicate = [](Body /*body*/) { return true; };

    const Vec2 from{0, 1};
    const Vec2 to{30, 1};
    const auto hit = world.raycast(from, to, filter, predicate);
    CHECK(hit && hit.body == wall && hit.point == Vec2(10, 1) && hit.normal == Vec2(-1, 0));
    CHECK(hit.distance == 10 && hit.cell == Cell{.x = -1, .y = -1} && !hit.inside);
    CHECK(world.raycast_any(from, to, filter, predicate) && world.point({11, 1}, filter, predicate) == wall);
    std::vector<RayHit> hits;
    std::vector<RaySpan> spans;
    std::vector<Vec2> seen;
    world.raycast_all(from, to, hits, filter, predicate);
    world.raycast_spans(from, to, spans, filter, predicate);
    world.visibility(from, {-9, -9, 40, 40}, seen, filter, predicate);
    CHECK(hits.size() == 1 && spans.at(0).enter.distance == 10 && spans.at(0).exit.distance == 18 &&
          seen.size() > 4);
    CHECK(world.smooth_normal({10, 4}, 3, filter, predicate) == Vec2(-1, 0));

    const auto swept = world.sweep({box}, {9, 0}, filter, predicate);
    CHECK(swept && swept.body == wall && swept.at == Vec2(2, 0) && swept.normal == Vec2(-1, 0));
    CHECK(swept.point == Vec2(10, 4) && swept.distance == 2 && !swept.inside);
    const auto nearest = world.nearest(from, filter, predicate);
    CHECK(nearest && nearest.body == wall && nearest.point == Vec2(10, 1) && nearest.distance == 10);
    CHECK(world.overlap({box, {5, 0}}, filter, predicate) == wall &&
          !world.overlapping_any(gate, filter, predicate));
    CHECK(world.fits(player, {2, 0}) && !world.fits(player, box, {3, 0}));
    CHECK(world.distance(player, gate) == 0 && world.distance(wall, from) == 10);

    std::array<Bodies, 5> lists;
    world.bodies(lists[0]);
    world.bodies(lists[1], filter, predicate);
    world.point_all({11, 1}, lists[2], filter, predicate);
    world.overlap_all({box, {5, 0}}, lists[3], filter, predicate);
    world.overlapping(gate, lists[4], {}, predicate);
    CHECK(lists == std::array<Bodies, 5>{{{wall, player, gate}, {wall}, {wall}, {wall}, {player}}});
    SensorEvents events;
    world.sensor_events(events);
    CHECK(events.entered == std::vector{BodyPair{.first = gate, .second = player}});
    world.overlapping_pairs(kind, world.find_kind("gate"), events.entered);
    CHECK(events.entered.empty());

    std::array<bool, 4> pens{};
    world.move(player, {10, -12});
    world.draw({-99, -99, 199, 199},
               {.polygon = [&](Body, std::span<const Vec2>, bool) { pens[0] = true; },
                .circle = [&](Body, Vec2, Fixed, bool) { pens[1] = true; },
                .edge = [&](Body, Vec2, Vec2, bool) { pens[2] = true; },
                .contact = [&](Body, Body, Vec2, Vec2) { pens[3] = true; }},
               {.roles = all_roles});
    CHECK(pens == std::array{true, true, true, true});
}

void moves() {
    World world;
    const Shape box = Shape::box(0, 0, 8, 8);
    const Body floor = world.add({.shape = Shape::box(0, 8, 99, 8)});
    const Body wall = world.add({.shape = box, .at = {30, 0}});
    const Body block = world.add({.shape = box});
    const Body player = world.add({.shape = box, .at = {10, -2}, .role = Role::actor});
    const Body sword = world.add({.shape = box, .role = Role::sensor});
    Report report;

    const auto slide = [](const Contact& /*contact*/) { return Response::slide; };
    const auto moved = world.move(player, {4, 4}, {.response = Response::stop, .filter = {}, .trial = false},
                                  &report, slide, any_body);
    CHECK(moved.at == Vec2(14, 0) && moved.moved == Vec2(4, 2) && moved.velocity == Vec2(4, 0) &&
          !moved.stuck);
    CHECK(moved.hit && moved.hit.body == floor && moved.hit.normal == Vec2(0, -1) &&
          moved.hit.point == Vec2(16, 8));
    CHECK(report.contacts.size() == 1 && report.sensors.empty());

    const WalkOptions options{.max_slope = 45,
                              .step_up = 1,
                              .step_down = 1,
                              .corner = 0,
                              .drop_through = false,
                              .push_crates = false,
                              .filter = {},
                              .trial = false};
    const auto walked = world.walk(player, {20, 1}, options, &report, any_body);
    CHECK(walked.at == Vec2(22, 0) && walked.moved == Vec2(8, 0) && !walked.stuck);
    CHECK(walked.floor.body == floor && walked.wall.body == wall && !walked.ceiling);

    const auto pushed =
        world.push(block, {16, 0}, {.jam = Jam::stop, .filter = {}, .trial = true}, &report, any_body);
    CHECK(pushed.pushed == 0 && pushed.carried == 0 && pushed.pinned == 1 && pushed.halted);
    const auto shift = report.moved.at(0);
    CHECK(shift.body == block && !shift.by && shift.moved == Vec2(14, 0) && !shift.pushed && !shift.carried);
    const auto pinned = report.pinned.at(0);
    CHECK(pinned.body == player && pinned.pusher == block && pinned.obstacle == wall && pinned.depth == 2);

    world.ride(player, block);
    world.attach(sword, player);
    const std::vector rise{Push{.body = block, .by = {0, -1}, .jam = Jam::crush}};
    CHECK(world.push(rise, {}, &report, any_body).carried == 1 &&
          world.push({{block, {0, -1}}}, {}, &report, any_body).carried == 1);
    CHECK(world.position(sword) == Vec2(0, -2) && world.separate(player, 4));
}

void terrain() {
    World world;
    const Body dirt = world.add({.shape = Shape::mask(8, 8, [](int /*x*/, int /*y*/) { return true; })});
    const Body map = world.add({.shape = Shape::tiles(2, 2, {8, 8}, std::vector{Shape::box(0, 0, 8, 8)})});
    const Placed brush{Shape::box(1, 2, 3, 4)};
    CHECK(world.carve(dirt, brush) == CellRect{.x = 1, .y = 2, .w = 3, .h = 4} &&
          world.fill(dirt, brush).w == 3);
    world.set_tile(map, {1, 1}, {1});
    CHECK(world.point({9, 9}) == map);
}

}  // namespace

int main() {
    numbers();
    shapes();
    bodies();
    queries();
    moves();
    terrain();
    return failures;
}
