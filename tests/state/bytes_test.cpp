#include <gtest/gtest.h>

#include <fstream>
#include <functional>
#include <iterator>

#include "oracle/dice.hpp"
#include "state/untrusted.hpp"
#include "support/heap.hpp"
#include "support/hills.hpp"

namespace abut::testing {
namespace {

Bytes bytes_of(const World& world) {
    Bytes bytes;
    world.to_bytes(bytes);
    return bytes;
}

// It has every type of shape, and every field is somewhere other than its default. samples/version1.abut is
// this world, so do not change it.
World sample_world() {
    World world({.up = {0, -1}, .unstick = 3.5});
    const Kind child = world.kind("bat");
    world.kind("bat", world.kind("\xC3\xA9nnemi"));
    const Shape box = Shape::box(0, 0, 8, 8);
    const Shape wedge = Shape::polygon({{0, 8}, {8, 0}, {4, 6}, {8, 8}});
    const Shape speck = Shape::mask(3, 2, [](int x, int y) { return x > y; }, {0.5, -1});
    const std::array gone{world.add({}), world.add({}), world.add({})};

    const Body lift = world.add({.shape = Shape::box(-20, 0, 60, 4), .at = {0, 8}, .one_way = true});
    const Body hero = world.add({.shape = box, .role = Role::actor, .user = ~std::uint64_t{7}});
    world.attach(world.add({.shape = Shape::circle(1, 2, 3), .role = Role::sensor}), hero);
    world.add({.shape = box, .at = {2, 0}, .role = Role::sensor});
    const Body bullet =
        world.add({.shape = Shape::capsule(0, 0, 2, 1, 0.5), .at = {-30, 3}, .role = Role::sensor});
    world.ride(world.add({.shape = wedge, .at = {-90, 0}, .role = Role::crate, .kind = child, .up = {1, 0}}),
               lift);
    world.add({.shape = wedge, .at = {-4'000'000, 4'000'000}, .scale = {-4.0 / 3, 2}, .angle = 725.25});
    world.add(
        {.shape = Shape::sprite(box), .at = {200, 0}, .scale = {2, 3}, .layers = 1ULL << 63, .mask = 5});
    world.add({.shape = Shape::sprite(speck), .at = {220, 0}, .angle = 30, .active = false});
    world.add({.shape = Shape::chain({{0, 0}, {9, -3}, {20, 0}}), .at = {240, 0}, .facing = {-1, 0}});
    world.add({.shape = Shape::compound({wedge, speck, Shape::compound({box, {}})}), .at = {280, 0}});
    const Body map =
        world.add({.shape = Shape::tiles(40, 18, {8, 8}, std::array{box, wedge}), .at = {0, 100}});
    world.set_tile(map, {0, 0}, {1});
    world.set_tile(map, {39, 17}, {2, true, false, true, true});
    world.set_tile(map, {17, 3}, {2, false, true});
    const Body land =
        world.add({.shape = Shape::mask(130, 130, [](int, int y) { return y > 63; }), .at = {0, 300}});
    world.carve(land, {Shape::box(60, 360, 9, 9)});
    world.add({.at = {1, 1}});

    world.walk(hero, {0, 1}, {.max_slope = 30, .step_up = 4});
    world.push(lift, {1, 0});
    world.walk(hero, {0, 0}, {.max_slope = 30, .step_up = 4, .drop_through = true});
    SensorEvents events;
    world.sensor_events(events);
    world.move(bullet, {60, 0});
    for (const std::size_t i : {2U, 0U, 1U}) world.remove(gone[i]);
    world.add({.shape = box, .at = {-200, 0}});
    return world;
}

TEST(Bytes, OfVersion1StillOpen) {
    std::ifstream file(ABUT_SOURCE_DIR "/tests/state/samples/version1.abut", std::ios::binary);
    const Bytes stored{std::istreambuf_iterator<char>(file), {}};
    World world;
    ASSERT_TRUE(world.from_bytes(stored));
    EXPECT_STREQ(world.difference(sample_world()).field, "");
    // A change to what is written needs a new version, and a sample of that beside this one.
    EXPECT_TRUE(bytes_of(world) == stored);
}

// Makes one random call, and digests what it answers.
std::vector<Vec2> any_call(World& world, oracle::Dice dice, const oracle::Style& style) {
    std::vector<Body> all;
    world.bodies(all);
    const auto any_body = [&] { return all.empty() ? Body{} : all[dice.index(all.size())]; };
    const Body body = any_body();
    const Vec2 by = oracle::vec(any_point(dice, style, 6));
    const Placed shape = placed(any_pose(dice, style, any_form(dice, style)));
    SensorEvents events;
    switch (dice.between(0, all.size() < 8 ? 1 : 11)) {
        case 0:
        case 1:
            all.push_back(world.add({.shape = dice.one_in(5) ? Shape::sprite(shape.shape) : shape.shape,
                                     .at = shape.at * 3,
                                     .scale = shape.scale,
                                     .angle = shape.angle,
                                     .role = static_cast<Role>(dice.between(0, 3)),
                                     .one_way = dice.one_in(6)}));
            break;
        case 2: world.remove(body); break;
        case 3: world.move(body, by); break;
        case 4:
            world.walk(body, by, {.max_slope = dice.between(0, 89), .step_up = dice.between(0, 4)});
            break;
        case 5: world.push(body, by); break;
        case 6: world.sensor_events(events); break;
        case 7: dice.one_in(2) ? world.ride(body, any_body()) : world.attach(body, any_body()); break;
        case 8: world.carve(body, {shape.shape, world.position(body)}); break;
        case 9: world.set_tile(body, {0, 0}, any_tile(dice, 1)); break;
        case 10: world.set_angle(body, shape.angle); break;
        default: world.set_active(body, !world.active(body));
    }
    std::vector<Vec2> answers{world.raycast(shape.at, shape.at + by * 9).point};
    for (const auto& pairs : {events.entered, events.exited}) {
        for (const BodyPair& pair : pairs) answers.emplace_back(pair.first.id, pair.second.id);
    }
    for (const Body one : all) {
        const Rect box = world.bounds(one);
        answers.insert(
            answers.end(),
            {{one.id, world.leader(one).id}, world.pixel_position(one), {box.x, box.y}, {box.w, box.h}});
    }
    return answers;
}

TEST(Bytes, GiveTheSameLaterAnswers) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        oracle::Dice dice(seed);
        const oracle::Style style = any_style(dice);
        World kept;
        kept.on_error([](const Error&) {});
        World reloaded = kept;
        for (std::uint64_t call = 0; call < 150; ++call) {
            const oracle::Dice same(seed * 1000 + call);
            ASSERT_TRUE(any_call(kept, same, style) == any_call(reloaded, same, style))
                << seed << " " << call;
            ASSERT_TRUE(reloaded.from_bytes(bytes_of(reloaded))) << seed << " " << call;
            ASSERT_EQ(reloaded.hash(), kept.hash()) << seed << " " << call;
        }
    }
}

TEST(Bytes, StoreASharedShapeOnceAndTerrainCompactly) {
    World world;
    const Shape hills = support::pixel_hills();
    world.add({.shape = hills});
    const std::size_t once = bytes_of(world).size();
    EXPECT_LT(once, 640 * 256 / 8 / 8);
    for (int i = 0; i < 100; ++i) world.add({.shape = i % 2 == 0 ? Shape() : hills});
    EXPECT_EQ(bytes_of(world).size(), once + 300);
}

class Refusals : public ::testing::Test {
protected:
    Refusals() {
        world_.on_error([this](const Error& error) {
            EXPECT_EQ(error.code, ErrorCode::invalid_bytes);
            message_ = error.message;
        });
    }

    void expect_refused(const Bytes& bytes, const char* cause) {
        message_.clear();
        EXPECT_FALSE(world_.from_bytes(bytes)) << cause;
        EXPECT_NE(message_.find(cause), std::string::npos) << message_ << " lacks " << cause;
        EXPECT_EQ(world_.hash(), hash_);
    }

private:
    World world_ = sample_world();
    std::uint64_t hash_ = world_.hash();
    std::string message_;
};

TEST_F(Refusals, OfABadFrame) {
    const Bytes good = bytes_of(sample_world());
    for (std::size_t i = 0; i < good.size(); ++i) {
        expect_refused({good.begin(), good.begin() + static_cast<std::ptrdiff_t>(i)}, "truncated");
        Bytes damaged = good;
        damaged[i] ^= static_cast<std::uint8_t>(1 << i % 8);
        expect_refused(damaged, i < 16 ? " bytes cannot be read, because " : "damaged");
    }
    expect_refused(Bytes(99, '{'), "as a world's do");
    // Version 2 with no contents. The checksum is zlib's.
    expect_refused({'a', 'b', 'u', 't', 2, 0, 0, 0, 20, 0, 0, 0, 0, 0, 0, 0, 0x45, 0xC9, 0x61, 0x91},
                   "newer release");
}

// Each begins with up and unstick. A body is its handle, a bit for each field that follows, and those.
TEST_F(Refusals, OfWhatNoCallCouldMake) {
    const auto refused = [&](const Bytes& contents, const char* cause) {
        expect_refused(framed(contents), cause);
    };
    refused({5, 0, 0, 0, 0, 0}, "up is no direction");
    refused({0, 0, 2, 2, 1, 'a', 1, 1, 'b', 0, 0, 0}, "descends from itself");
    refused({0, 0, 2, 0, 1, 'a', 0, 1, 'a', 0, 0, 0}, "one name");
    refused({0, 0, 1, 0, 0, 0, 0, 0}, "empty");
    refused({0, 0, 0, 1, 0x10, 2, 0, 0, 0}, "kind is out of range");
    refused({0, 0, 0, 1, 0x20, 8, 0, 0, 0}, "role is out of range");
    refused({0, 0, 0, 1, 0x02, 0x80, 0x80, 0x80, 0x80, 0x80, 0x70, 0, 0, 0}, "4,000,000 px");
    refused({0, 0, 0, 1, 0x80, 0x80, 0x02, 2, 0, 0, 0}, "follows itself");
    refused({0, 0, 0, 1, 0x80, 0x80, 0x02, 4, 2, 0, 1, 0, 0}, "not there");
    refused({0, 0, 0, 1, 0x21, 6, 2, 0, 0, 2, 2, 2, 0, 0, 0}, "chain");
    refused({0, 0, 0, 1, 1, 5, 4, 0, 0, 4, 4, 0, 3, 3, 4, 0, 0, 0}, "crosses");
    refused({0, 0, 0, 1, 1, 32, 0, 0, 0}, "before it is given");
    refused({0, 0, 0, 1, 1, 7, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "outside its picture");
    refused({0, 0, 0, 1, 1, 7, 0, 0, 0x80, 0x80, 2, 0x80, 0x80, 2, 0, 0, 0}, "in the middle");
    refused({0, 0, 0, 2, 2, 0, 1, 1, 0, 0}, "listed as free");
    refused({0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 2, 1, 0, 0}, "never was");
    refused({0, 0, 0, 1, 0, 1, 0, 0, 2, 0, 1, 0, 1, 0, 2, 0, 0, 0}, "out of order");
    refused({0, 0, 0, 0, 0, 0, 0}, "after the end");
    Bytes nested{0, 0, 0, 1, 1};
    for (int i = 0; i < 100'000; ++i) nested.insert(nested.end(), {10, 1});
    refused(nested, "nested");
}

TEST(Bytes, WithAGoodChecksumAreStillUntrusted) {
    const Bytes sample = bytes_of(sample_world());
    const std::span good = contents_of(sample);
    oracle::Dice dice(1);
    for (int round = 0; round < 3000; ++round) {
        Bytes contents(good.begin(), good.end());
        do {
            contents[dice.index(contents.size())] = static_cast<std::uint8_t>(dice.any_size(256) - 1);
        } while (dice.one_in(3));
        ASSERT_EQ(fault_in_reading(framed(contents)), "") << round;
    }
}

TEST(Bytes, TakeMemoryInProportion) {
    const Shape solid = Shape::mask(1024, 1024, [](int, int) { return true; });
    Shape heap = Shape::polygon({{0, 0}, {9, 1}, {3, 7}});
    for (int depth = 0; depth < 5; ++depth) heap = Shape::compound(std::vector(16, heap));
    const std::vector<Tile> tiles(256 * 256, Tile{1});
    for (const Shape& shape :
         {solid, heap, Shape::tiles(256, 256, {1, 1}, {&solid, 1}, tiles), Shape::circle(0, 0, 1)}) {
        World world;
        for (int i = 0; i < (shape.type() == ShapeType::circle ? 5000 : 1); ++i) world.add({.shape = shape});
        const Bytes bytes = bytes_of(world);
        const std::ptrdiff_t before = heap_use().bytes;
        World read;
        ASSERT_TRUE(read.from_bytes(bytes));
        EXPECT_LT(heap_use().bytes - before, 400 * std::ssize(bytes) + 400'000);
    }
}

TEST(Difference, NamesTheFirstBodyAndFieldThatTheHashCovers) {
    World before;
    const Kind kind = before.kind("thing");
    const Shape box = Shape::box(0, 0, 8, 8);
    const Body gate = before.add({.shape = box, .at = {20, 0}, .role = Role::sensor});
    const Body body = before.add({.shape = box, .role = Role::actor});
    const Body floor = before.add({.shape = box, .at = {100, 8}});
    const Body rider = before.add({.shape = box, .at = {100, 0}, .role = Role::crate});
    const auto expect_change = [&](const char* field, Body where, const std::function<void(World&)>& change) {
        World after = before;
        EXPECT_FALSE(after.difference(before));
        change(after);
        for (const Difference found : {before.difference(after), after.difference(before)}) {
            EXPECT_STREQ(found.field, field);
            EXPECT_EQ(found.body, where) << field;
        }
        EXPECT_NE(after.hash(), before.hash()) << field;
        World read;
        EXPECT_TRUE(read.from_bytes(bytes_of(after)));
        EXPECT_EQ(read.hash(), after.hash()) << field;
    };
    SensorEvents events;
    expect_change("up", {}, [](World& w) { w.set_options({.up = {0, 0}}); });
    expect_change("unstick", {}, [](World& w) { w.set_options({.unstick = 1}); });
    expect_change("kinds", {}, [](World& w) { w.kind("other"); });
    expect_change("handle", body, [&](World& w) { w.remove(body); });
    expect_change("handle", World(before).add({}), [&](World& w) { w.add({}); });
    expect_change("handle", {}, [&](World& w) { w.remove(w.add({})); });
    expect_change("shape", body, [&](World& w) { w.set_shape(body, Shape::sprite(box)); });
    expect_change("at", body, [&](World& w) {
        w.remove(rider);
        w.place(body, {0, Fixed::from_raw(1)});
    });
    expect_change("user", body, [&](World& w) { w.set_user(body, 1ULL << 63); });
    expect_change("kind", body, [&](World& w) { w.set_kind(body, kind); });
    expect_change("role", body, [&](World& w) { w.set_role(body, Role::crate); });
    expect_change("angle", body, [&](World& w) { w.set_angle(body, 360); });
    expect_change("scale", body, [&](World& w) { w.set_scale(body, {1, -1}); });
    expect_change("layers", body, [&](World& w) { w.set_layers(body, 2, all_layers); });
    expect_change("mask", body, [&](World& w) { w.set_layers(body, 1, 1); });
    expect_change("one_way", body, [&](World& w) { w.set_one_way(body, true); });
    expect_change("active", body, [&](World& w) { w.set_active(body, false); });
    expect_change("facing", body, [&](World& w) { w.set_facing(body, {1, 0}); });
    expect_change("up", body, [&](World& w) { w.set_up(body, {1, 0}); });
    expect_change("leader", body, [&](World& w) { w.ride(body, floor); });
    expect_change("carries", floor, [&](World& w) {
        w.push(floor, {1, 0});
        w.push(floor, {-1, 0});
    });
    expect_change("max_slope", body, [&](World& w) { w.walk(body, {}, {.max_slope = 10}); });
    expect_change("step", body, [&](World& w) { w.walk(body, {}, {.step_down = 3}); });
    expect_change("drop_through", body, [&](World& w) { w.walk(body, {}, {.drop_through = true}); });
    expect_change("sensed", gate, [&](World& w) {
        w.place(body, {20, 0});
        w.sensor_events(events);
        w.place(body, {});
    });
    expect_change("crossed", gate, [&](World& w) {
        w.move(body, {40, 0});
        w.place(body, {});
    });

    World other = before;
    for (const Body gone : {gate, body}) before.remove(gone);
    for (const Body gone : {body, gate}) other.remove(gone);
    EXPECT_STREQ(before.difference(other).field, "next_handles");
}

}  // namespace
}  // namespace abut::testing
