// Rule 29: bad input is refused, with the world unchanged, a neutral result and a message.
#include "oracle/plays.hpp"
#include "oracle/sketch.hpp"

#include <climits>
#include <functional>
#include <limits>

namespace abut {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr Fixed largest = Fixed::from_raw((std::int64_t{1} << 62) - 1);

class Refusal : public testing::Test {
protected:
    Refusal() {
        world.remove(stale);
        world.on_error([this](const Error& error) {
            EXPECT_GT(std::string_view(error.message).size(), 10U);
            codes.push_back(error.code);
        });
        hash = world.hash();
    }

    /// Checks the call just made, given whether its result was the neutral one.
    void refused(bool neutral, int line) {
        if (!neutral) ADD_FAILURE_AT(__FILE__, line) << "the result is not neutral";
        if (world.hash() != hash) ADD_FAILURE_AT(__FILE__, line) << "the world changed";
        if (codes != std::vector{code})
            ADD_FAILURE_AT(__FILE__, line) << codes.size() << " errors, or a wrong code";
        codes.clear();
        hash = world.hash();
        list.resize(1);
    }

    void try_every_change();
    void try_position(Vec2 at);
    void try_move(Vec2 by);
    void try_placed(const Placed& placed);
    void try_filter(const Filter& filter);

    World world;
    Shape box = Shape::box(0, 0, 8, 8);
    Kind kind = world.kind("kind");
    Body mask = world.add({.shape = full_mask(32, 8), .at = {0, 8}, .kind = kind});
    Body map = world.add({.shape = Shape::tiles(2, 2, {8, 8}, std::vector{box}), .at = {50, 0}});
    Body actor = world.add({.shape = box, .role = Role::actor});
    Body sensor = world.add({.shape = box, .role = Role::sensor});
    Body stale = world.add({.shape = box});

    ErrorCode code = ErrorCode::invalid_number;
    std::vector<ErrorCode> codes;
    std::uint64_t hash = 0;
    Bodies list{Body{}};
};

#define REFUSED(neutral) refused((neutral), __LINE__)
#define IGNORED(call) refused(((call), true), __LINE__)

void Refusal::try_position(Vec2 at) {
    std::vector<RayHit> hits(1);
    std::vector<RaySpan> spans(1);
    std::vector<Vec2> points(1);
    IGNORED(world.place(actor, at));
    REFUSED(!world.raycast(at, {1, 9}));
    REFUSED(!world.raycast({1, 9}, at));
    REFUSED(!world.raycast_any({1, 9}, at));
    REFUSED((world.raycast_all({1, 9}, at, hits), hits.empty()));
    REFUSED((world.raycast_spans({1, 9}, at, spans), spans.empty()));
    REFUSED(!world.point(at));
    REFUSED((world.point_all(at, list), list.empty()));
    REFUSED((world.visibility(at, {-9, -9, 99, 99}, points), points.empty()));
    REFUSED(world.smooth_normal(at, 4) == Vec2());
    REFUSED(!world.nearest(at));
    REFUSED(!world.distance(actor, at).valid());
    REFUSED(!world.fits(actor, at));
    REFUSED(!world.fits(actor, box, at));
    EXPECT_FALSE(contains({box}, at) || raycast({box}, {1, 1}, at) || distance({box}, at).valid());
    try_placed({box, at});
}

void Refusal::try_move(Vec2 by) {
    Report report{.contacts = {{}}, .moved = {{}}};
    REFUSED(world.move(actor, by, {}, &report).moved == Vec2() && report.contacts.empty());
    REFUSED(world.walk(actor, by).moved == Vec2());
    REFUSED(world.push(mask, by).carried == 0);
    REFUSED(world.push({{mask, {1, 0}}, {map, by}}).carried == 0);
}

void Refusal::try_placed(const Placed& placed) {
    REFUSED(!world.add({placed.shape, placed.at, placed.scale, placed.angle}));
    IGNORED(world.set_placed(actor, placed));
    REFUSED(!world.overlap(placed));
    REFUSED((world.overlap_all(placed, list), list.empty()));
    REFUSED(!world.sweep(placed, {1, 1}));
    REFUSED(world.carve(mask, placed) == CellRect{});
    REFUSED(world.fill(mask, placed) == CellRect{});
    EXPECT_FALSE(overlaps(placed, {box}) || overlaps({box}, placed) || contains(placed, {1, 1}));
    EXPECT_FALSE(raycast(placed, {}, {9, 9}) || sweep(placed, {1, 1}, {box}) || sweep({box}, {1, 1}, placed));
    EXPECT_FALSE(distance(placed, {box}).valid() || distance(placed, Vec2()).valid());
    EXPECT_EQ(bounds(placed), Rect{});
}

void Refusal::try_filter(const Filter& filter) {
    REFUSED(!world.raycast({}, {9, 9}, filter));
    REFUSED(!world.point({1, 1}, filter));
    REFUSED(!world.overlap({box}, filter));
    REFUSED(!world.sweep({box}, {1, 1}, filter));
    REFUSED(!world.nearest({}, filter));
    REFUSED(!world.overlapping_any(sensor, filter));
    REFUSED((world.bodies(list, filter), list.empty()));
    IGNORED(world.draw({0, 0, 9, 9}, {}, filter));
    IGNORED(world.set_active({0, 0, 9, 9}, Region::inside, false, filter));
    IGNORED(world.move(actor, {1, 0}, {.filter = filter}));
    IGNORED(world.walk(actor, {1, 0}, {.filter = filter}));
    IGNORED(world.push(mask, {1, 0}, {.filter = filter}));
}

void Refusal::try_every_change() {
    SensorEvents events;
    REFUSED(!world.add({}));
    REFUSED(!world.kind("new"));
    IGNORED(world.remove(actor));
    IGNORED(world.place(actor, {1, 0}));
    IGNORED(world.set_placed(actor, {}));
    IGNORED(world.set_shape(actor, {}));
    IGNORED(world.set_scale(actor, {2, 2}));
    IGNORED(world.set_angle(actor, 1));
    IGNORED(world.set_role(actor, Role::crate));
    IGNORED(world.set_kind(actor, kind));
    IGNORED(world.set_layers(actor, 2, 2));
    IGNORED(world.set_one_way(actor, true));
    IGNORED(world.set_user(actor, 1));
    IGNORED(world.set_active(actor, false));
    IGNORED(world.set_active(kind, false));
    IGNORED(world.set_active({0, 0, 9, 9}, Region::inside, false));
    IGNORED(world.set_options(top_down));
    IGNORED(world.on_error({}));
    IGNORED(world.move(actor, {1, 0}));
    IGNORED(world.walk(actor, {1, 0}));
    IGNORED(world.push(mask, {1, 0}));
    IGNORED(world.separate(actor, 1));
    IGNORED(world.ride(actor, mask));
    IGNORED(world.attach(sensor, actor));
    IGNORED(world.sensor_events(events));
    IGNORED(world.carve(mask, {box, {0, 8}}));
    IGNORED(world.fill(mask, {box}));
    IGNORED(world.set_tile(map, {}, {1}));
    const World other;
    IGNORED(world = other);
    IGNORED(world = World());
}

TEST_F(Refusal, OfInvalidNumbers) {
    for (const Fixed bad : {Fixed(not_a_number), Fixed(infinity), Fixed(-infinity), Fixed(1) / 0}) {
        for (const Vec2 v : {Vec2{bad, 0}, Vec2{0, bad}}) {
            try_position(v);
            try_move(v);
            try_placed({box, {}, {v.x + 1, v.y + 1}});
            REFUSED(!world.sweep({box}, v));
            IGNORED(world.set_scale(actor, {v.x + 1, v.y + 1}));
            IGNORED(world.set_active({v.x, 0, 9, v.y}, Region::outside, false));
            IGNORED(world.draw({v.x, 0, 9, v.y}, {}));
        }
        try_placed({box, {}, {}, bad});
        IGNORED(world.set_angle(actor, bad));
        IGNORED(world.set_options({.unstick = bad}));
        REFUSED(world.smooth_normal({1, 8}, bad) == Vec2());
        REFUSED(!world.separate(actor, bad));
        for (const auto field : {&WalkOptions::max_slope, &WalkOptions::step_up, &WalkOptions::step_down,
                                 &WalkOptions::corner}) {
            WalkOptions options;
            options.*field = bad;
            IGNORED(world.walk(actor, {1, 0}, options));
        }
    }
}

TEST_F(Refusal, OfWhatIsOutOfRange) {
    code = ErrorCode::out_of_range;
    for (const Fixed far : {4'000'000 + step, -4'000'000 - step, largest, -largest}) {
        try_position({far, 0});
        try_position({0, far});
    }
    for (const Fixed far : {Fixed(9'000'000), largest, -largest}) try_move({far, 0});
    try_placed({box, {}, {4'000'000, 1}});
    try_placed({Shape::box(0, 0, 200'000, 1), {4'000'000, 0}});
    try_placed({Shape::box(0, 0, 4'000'000, 4'000'000), {}, {}, 45});
    IGNORED(world.set_scale(actor, {1, -4'000'000}));
}

TEST_F(Refusal, OfHandlesThatAreStaleOrMadeUp) {
    code = ErrorCode::stale_handle;
    std::vector<BodyPair> pairs(1);
    for (const Body bad : {stale, Body{}, Body{actor.id + 1}, Body{~std::uint64_t{0}},
                           Body{actor.id | std::uint64_t{1} << 63U}}) {
        if (bad == sensor) continue;
        EXPECT_FALSE(world.contains(bad));
        REFUSED(world.get(bad).shape.type() == ShapeType::empty);
        REFUSED(world.position(bad) == Vec2());
        REFUSED(world.pixel_position(bad) == Vec2());
        REFUSED(world.bounds(bad) == Rect{});
        REFUSED(world.user(bad) == 0);
        REFUSED(world.angle(bad) == 0);
        REFUSED(world.role(bad) == Role::solid);
        REFUSED(!world.kind_of(bad));
        REFUSED(!world.active(bad));
        REFUSED(!world.is_a(bad, kind));
        REFUSED(!world.leader(bad));
        REFUSED((world.overlapping(bad, list), list.empty()));
        REFUSED(!world.overlapping_any(bad));
        REFUSED(!world.fits(bad, {}));
        REFUSED(!world.distance(bad, actor).valid());
        REFUSED(!world.distance(actor, bad).valid());
        REFUSED(!world.distance(bad, Vec2()).valid());
        IGNORED(world.remove(bad));
        IGNORED(world.place(bad, {}));
        IGNORED(world.set_placed(bad, {}));
        IGNORED(world.set_shape(bad, box));
        IGNORED(world.set_scale(bad, {}));
        IGNORED(world.set_angle(bad, 0));
        IGNORED(world.set_role(bad, Role::crate));
        IGNORED(world.set_kind(bad, kind));
        IGNORED(world.set_layers(bad, 1, 1));
        IGNORED(world.set_one_way(bad, true));
        IGNORED(world.set_user(bad, 1));
        IGNORED(world.set_active(bad, true));
        REFUSED(!world.move(bad, {1, 1}).hit);
        REFUSED(!world.walk(bad, {1, 1}).floor);
        IGNORED(world.push({{mask, {1, 0}}, {bad, {1, 1}}}));
        REFUSED(!world.separate(bad, 1));
        IGNORED(world.ride(bad, mask));
        IGNORED(world.attach(bad, mask));
        REFUSED(world.carve(bad, {box}) == CellRect{});
        REFUSED(world.fill(bad, {box}) == CellRect{});
        IGNORED(world.set_tile(bad, {}, {}));
        if (!bad) continue;
        IGNORED(world.ride(actor, bad));
        IGNORED(world.attach(sensor, bad));
        try_filter({.only = bad});
    }
    for (const Kind bad : {Kind{kind.id + 1}, Kind{~0U}}) {
        REFUSED(!world.add({.kind = bad}));
        REFUSED(!world.kind("new", bad));
        REFUSED(world.name(bad).empty());
        REFUSED(!world.parent(bad));
        REFUSED(!world.is_a(mask, bad));
        REFUSED((world.overlapping_pairs(kind, bad, pairs), pairs.empty()));
        IGNORED(world.set_kind(actor, bad));
        IGNORED(world.set_active(bad, false));
        try_filter({.kinds = {kind, bad}});
    }
}

TEST_F(Refusal, OfInvalidShapes) {
    code = ErrorCode::invalid_shape;
    const auto never = [](int, int) {
        ADD_FAILURE() << "a picture past the limits is read";
        return false;
    };
    const std::vector palette{box};
    const Shape crossed = Shape::polygon({{0, 0}, {8, 8}, {8, 0}, {0, 9}});
    Shape nested = box;
    for (int i = 0; i <= Shape::max_depth; ++i) nested = Shape::compound({nested, box});
    const Shape thousand = Shape::compound(std::vector(1025, box));
    std::vector<Vec2> zigzag;
    for (int i = 0; i <= Shape::max_points; ++i) zigzag.emplace_back(i, i % 2);
    int index = 0;
    for (const Shape& bad : {Shape::box(0, 0, -1, 1),
                             Shape::box(not_a_number, 0, 1, 1),
                             Shape::box(largest, 0, largest, 1),
                             Shape::circle(0, 0, -step),
                             Shape::circle(0, infinity, 1),
                             Shape::circle(0, 0, largest),
                             Shape::ellipse(0, 0, 1, -1),
                             Shape::ellipse(0, 0, largest, 1),
                             crossed,
                             Shape::polygon({{0, 0}, {1, 1}}),
                             Shape::polygon({{0, 0}, {1, 1}, {2, 2}}),
                             Shape::polygon({{0, 0}, {largest, 0}, {0, -largest}}),
                             Shape::polygon({{0, 0}, {1, 0}, {0, not_a_number}}),
                             Shape::chain({{0, 0}, {infinity, 0}}),
                             Shape::chain(zigzag),
                             Shape::mask(-1, 1, never),
                             Shape::mask(INT_MAX, INT_MAX, never),
                             Shape::mask(Shape::max_side, Shape::max_side, never),
                             Shape::mask(1, 1, never, {not_a_number, 0}),
                             Shape::mask(1, 1, Callback<bool(int, int)>()),
                             Shape::mask(2, 2, std::vector<std::uint8_t>(3)),
                             Shape::tiles(INT_MIN, 1, {8, 8}, palette),
                             Shape::tiles(Shape::max_side, Shape::max_side, {8, 8}, palette),
                             Shape::tiles(1, 1, {0, 8}, palette),
                             Shape::tiles(9, 9, {largest, 8}, palette),
                             Shape::tiles(1, 1, {8, 8}, palette, std::vector<Tile>{{2}}),
                             Shape::tiles(2, 1, {8, 8}, palette, std::vector<Tile>{{1}}),
                             Shape::tiles(1, 1, {8, 8}, std::vector{crossed}),
                             Shape::compound({box, crossed}),
                             nested,
                             Shape::compound(std::vector(1025, thousand))}) {
        SCOPED_TRACE(index++);
        ASSERT_EQ(bad.type(), ShapeType::invalid);
        EXPECT_STRNE(bad.error(), "");
        EXPECT_TRUE(bad.bounds() == Rect{} && bad.points().empty() && !bad.pixel(0, 0) &&
                    bad.tile(0, 0) == Tile{});
        try_placed({bad});
        IGNORED(world.set_shape(actor, bad));
        REFUSED(!world.fits(actor, bad, {}));
    }
}

TEST_F(Refusal, OfShapesOfTheWrongType) {
    code = ErrorCode::invalid_shape;
    const Shape chain = Shape::chain({{0, 0}, {9, 9}});
    const Body fence = world.add({.shape = chain});
    hash = world.hash();
    IGNORED(world.set_shape(actor, chain));
    IGNORED(world.set_role(fence, Role::crate));
    REFUSED(!world.overlap({chain}));
    REFUSED(!world.sweep({chain}, {1, 1}));
    IGNORED(world.move(fence, {1, 0}));
    IGNORED(world.walk(fence, {1, 0}));
    IGNORED(world.push(fence, {1, 0}));
    IGNORED(world.carve(mask, {chain}));
    IGNORED(world.carve(map, {box}));
    IGNORED(world.set_tile(mask, {}, {}));
}

TEST_F(Refusal, OfWhatMakesNoSense) {
    code = ErrorCode::invalid_argument;
    const Kind child = world.kind("child", kind);
    const Body second = world.add({.role = Role::sensor});
    world.attach(second, sensor);
    hash = world.hash();
    IGNORED(world.kind("kind", child));
    IGNORED(world.kind("kind", kind));
    IGNORED(world.attach(sensor, second));
    IGNORED(world.attach(sensor, sensor));
    IGNORED(world.attach(actor, mask));
    IGNORED(world.ride(actor, actor));
    IGNORED(world.ride(mask, actor));
    IGNORED(world.push({{mask, {1, 0}}, {mask, {1, 0}}}));
    IGNORED(world.set_options({.up = {1, 1}}));
    IGNORED(world.set_options({.unstick = -1}));
    IGNORED(world.walk(actor, {1, 0}, {.max_slope = 90}));
    IGNORED(world.walk(actor, {1, 0}, {.step_up = -1}));
    IGNORED(world.separate(actor, -1));
    IGNORED(world.set_active({0, 0, -9, 9}, Region::outside, false));
    IGNORED(world.set_tile(map, {}, {2}));
    for (const Cell outside : {Cell{-1, 0}, Cell{0, 2}, Cell{INT_MAX, INT_MIN}})
        IGNORED(world.set_tile(map, outside, {1}));

    // A binding for another language can pass any number as an enumerator.
    for (const std::uint8_t value : std::initializer_list<std::uint8_t>{4, 255}) {
        REFUSED(!world.add({.role = Role{value}}));
        IGNORED(world.set_role(actor, Role{value}));
        IGNORED(world.set_active({0, 0, 9, 9}, Region{value}, false));
        IGNORED(world.move(actor, {1, 1}, {.response = Response{value}}));
        IGNORED(world.push(mask, {1, 1}, {.jam = Jam{value}}));
        IGNORED(world.push({{mask, {1, 1}, Jam{value}}}));
        try_filter({.roles = Role{value}});
    }
}

TEST_F(Refusal, OfAFilterWithTooManyValues) {
    code = ErrorCode::limit;
    Filter filter;
    for (std::size_t i = 0; i <= Few<Body>::capacity; ++i) filter.ignore.add(map);
    try_filter(filter);
}

TEST_F(Refusal, OfChangesFromInsideAnyCallback) {
    code = ErrorCode::in_callback;
    int called = 0;
    const auto meddle = [&](Body body) {
        ++called;
        EXPECT_TRUE(world.point({1, 9}, {}, [](Body) { return true; }) && world.contains(body));
        World copy = world;
        copy.remove(body);
        EXPECT_FALSE(copy.contains(body)) << "another world may change";
        try_every_change();
        return true;
    };
    const auto respond = [&](const Contact& contact) {
        return meddle(contact.body) ? Response::stop : Response::slide;
    };
    for (const std::function<void()>& call : std::initializer_list<std::function<void()>>{
             [&] { EXPECT_TRUE(world.raycast({1, -9}, {1, 99}, {}, meddle)); },
             [&] { world.overlap_all({box}, list, {}, meddle); },
             [&] { EXPECT_TRUE(world.nearest({}, {}, meddle)); },
             [&] { world.draw({0, 0, 4, 4}, {.edge = [&](Body body, Vec2, Vec2, bool) { meddle(body); }}); },
             [&] { world.move(actor, {0, 1}, {}, nullptr, respond); },
             [&] { world.push(mask, {1, 0}, {}, nullptr, meddle); }}) {
        called = 0;
        call();
        EXPECT_GT(called, 0);
    }
    world.remove(actor);
    EXPECT_TRUE(codes.empty());
}

TEST(ErrorHandler, PrintsByDefaultAndIsNotCalledForItsOwnMistakes) {
    World world;
    int calls = 0;
    world.on_error([&](const Error&) {
        ++calls;
        world.remove({});
        world.on_error({});
    });
    World(world).remove({});
    EXPECT_LE(calls, 2);
    world.on_error({});
    testing::internal::CaptureStderr();
    world.add({.shape = Shape::polygon({{0, 0}, {8, 8}, {8, 0}, {0, 9}})});
    const std::string printed = testing::internal::GetCapturedStderr();
    EXPECT_NE(printed.find("add"), std::string::npos) << printed;
    EXPECT_NE(printed.find("itself"), std::string::npos) << printed;
}

TEST(Hardening, AMovedFromWorldOrShapeIsSafeToUse) {
    Shape shape = full_mask(8, 8);
    World world;
    const Body body = world.add({.shape = shape});
    const Shape taken_shape = std::move(shape);
    World taken = std::move(world);
    EXPECT_EQ(taken.point({1, 1}), body);
    // NOLINTBEGIN(bugprone-use-after-move)
    EXPECT_TRUE(shape.type() == ShapeType::empty && !shape.pixel(1, 1) && !contains({shape}, {1, 1}));
    EXPECT_TRUE(!world.contains(body) && !world.raycast({}, {9, 9}) && World(world).hash() == World().hash());
    EXPECT_TRUE(world.contains(world.add({.shape = taken_shape})));
    // NOLINTEND(bugprone-use-after-move)
    const World& same = taken;
    taken = same;
    EXPECT_EQ(taken.point({1, 1}), body);
}

TEST(Hardening, TheEndsOfTheRangeWork) {
    Sketch world;
    const Fixed end = 4'000'000;
    const Body slab = world.polygon({{-end, -end + 1}, {end, end}, {-end, end}});
    const Body ball = world.add({.shape = Shape::circle(0, 0, 5), .at = {end, -end}, .role = Role::actor});
    EXPECT_EQ(world.raycast({end, -end + 9}, {-end, end}).body, slab);
    EXPECT_EQ(world.nearest({-end, -end}).body, slab);
    EXPECT_EQ(world.move(ball, {-2 * end, 2 * end}, {.response = Response::stop}).hit.body, slab);
    world.remove(slab);
    world.place(ball, {-end, end});
    EXPECT_EQ(world.walk(ball, {2 * end, -2 * end}).at, Vec2(end, -end));
}

TEST(Hardening, RandomAbuseBreaksNothing) {
    const oracle::Survey result =
        oracle::survey(400, [](oracle::Dice& dice) { return play_abuse(dice, 60); });
    EXPECT_TRUE(result.faults.empty()) << result.faults;
    EXPECT_GT(result.tally.hits, 0);
    EXPECT_LT(result.tally.hits, result.tally.calls * 3 / 4);
}

}  // namespace
}  // namespace abut
