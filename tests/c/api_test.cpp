// What the C API adds to the core: lists, errors, handles as doubles and null pointers. The LÖVE module's
// tests make every call, and the replay compares answers with C++.
#include <abut/abut.h>
#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "support/heap.hpp"

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<abut_shape> own(abut_shape* shape) { return {shape, abut_shape_destroy}; }

class C : public testing::Test {
protected:
    C() { abut_print_errors(world, false); }

    abut_body add(double x, double y, int32_t role = ABUT_SOLID) {
        abut_body_def def;
        abut_body_def_init(&def);
        def.shape = tile.get();
        def.at = {x, y};
        def.role = role;
        return abut_add(world, &def);
    }
    [[nodiscard]] double x_of(abut_body body) const {
        abut_vec at;
        abut_position(world, body, &at);
        return at.x;
    }
    void expect_refusal(int32_t code, const char* words) const {
        abut_error error{};
        EXPECT_EQ(abut_take_error(world, &error), code);
        EXPECT_EQ(error.code, code);
        EXPECT_NE(std::string(error.message).find(words), std::string::npos) << error.message;
    }
    void TearDown() override { EXPECT_EQ(abut_take_error(world, nullptr), ABUT_OK); }

    Owned<abut_world> owned_world{abut_world_create(), abut_world_destroy};
    Owned<abut_report> report{abut_report_create(), abut_report_destroy};
    Owned<abut_shape> tile = own(abut_shape_box(0, 0, 16, 16));
    abut_world* world = owned_world.get();
};

TEST_F(C, APushLeavesThePlayerFlush) {
    const abut_body block = add(9.98, 0);
    const abut_body player = add(25.98, 0, ABUT_ACTOR);
    for (int frame = 0; frame < 100; ++frame) {
        abut_push(world, block, 0.1, 0, nullptr, report.get(), nullptr);
        ASSERT_EQ(x_of(player) - x_of(block), 16);
    }
    std::array<abut_displacement, 2> moved{};
    ASSERT_EQ(abut_report_moved(report.get(), moved.data(), 2), 2);
    EXPECT_EQ(moved[1].body, player);
    EXPECT_EQ(moved[1].by, block);
    EXPECT_EQ(moved[1].moved.x, abut_snap(0.1));
}

TEST_F(C, AListFillsWhatFitsAndCountsTheRest) {
    const std::array bodies = {add(20, 0), add(40, 0), add(60, 0)};
    std::array<abut_ray_hit, 3> hits{};
    EXPECT_EQ(abut_raycast_all(world, 0, 8, 100, 8, nullptr, hits.data(), 2), 3);
    EXPECT_EQ(hits[1].body, bodies[1]);
    EXPECT_EQ(hits[1].point.x, 40);
    EXPECT_FALSE(hits[2].found);
    EXPECT_EQ(abut_raycast_all(world, 0, 8, 100, 8, nullptr, nullptr, 5), 3);
    EXPECT_EQ(abut_raycast_all(world, 0, 8, 100, 8, nullptr, &hits[2], -1), 3);
    EXPECT_FALSE(hits[2].found);

    std::array<char, 4> name{};
    EXPECT_EQ(abut_kind_name(world, abut_make_kind(world, "enemy", 0), name.data(), 4), 5);
    EXPECT_STREQ(name.data(), "ene");
}

TEST_F(C, AConeNarrowsWhatIsSeen) {
    const abut_rect view = {-50, -50, 100, 100};
    const abut_cone down = {{0, 1}, 60};
    std::array<abut_vec, 8> points{};
    ASSERT_GE(abut_visibility(world, 0, 0, &view, &down, nullptr, points.data(), 8), 3);
    EXPECT_EQ(points[0].y, 0);
    EXPECT_NEAR(points[1].x, 28.87, 0.07);
    EXPECT_EQ(points[1].y, 50);
}

TEST_F(C, TheFirstRefusalIsKeptUntilItIsTaken) {
    const abut_body body = add(0, 0);
    const uint64_t before = abut_hash(world);
    abut_place(world, body, not_a_number, 0);
    abut_remove(world, 12345);
    expect_refusal(ABUT_ERROR_INVALID_NUMBER, "place");
    EXPECT_EQ(abut_hash(world), before);
}

TEST_F(C, ANumberThatIsNoHandleIsStale) {
    const abut_body body = add(0, 0);
    for (const double wrong : {body + 0.5, -body, 1e300, not_a_number}) {
        EXPECT_FALSE(abut_contains(world, wrong));
        abut_remove(world, wrong);
        expect_refusal(ABUT_ERROR_STALE_HANDLE, "remove");
    }
    EXPECT_TRUE(abut_contains(world, body));
}

TEST_F(C, WhatOnlyCCanSayIsRefused) {
    const abut_body body = add(0, 0, ABUT_ACTOR);
    const uint64_t before = abut_hash(world);
    abut_filter filter{};
    EXPECT_EQ(abut_point(world, 1, 1, &filter), 0);
    expect_refusal(ABUT_ERROR_INVALID_ARGUMENT, "_init");
    abut_filter_init(&filter);
    filter.ignore_count = 9;
    EXPECT_EQ(abut_point(world, 1, 1, &filter), 0);
    expect_refusal(ABUT_ERROR_LIMIT, "counts");

    const abut_walk_options zeroed{};
    abut_walk(world, body, 1, 0, &zeroed, nullptr, nullptr);
    expect_refusal(ABUT_ERROR_INVALID_ARGUMENT, "_init");
    for (const int32_t wrong : {-1, 4, 256}) {
        abut_set_role(world, body, wrong);
        expect_refusal(ABUT_ERROR_INVALID_ARGUMENT, "role");
        abut_move_options how;
        abut_move_options_init(&how);
        how.response = wrong;
        abut_move(world, body, 1, 0, &how, nullptr, nullptr);
        expect_refusal(ABUT_ERROR_INVALID_ARGUMENT, "response");
        abut_push_move move{};
        move.body = body;
        move.jam = wrong;
        abut_push_all(world, &move, 1, nullptr, nullptr, nullptr);
        expect_refusal(ABUT_ERROR_INVALID_ARGUMENT, "jam");
    }
    EXPECT_EQ(abut_hash(world), before);
}

TEST_F(C, AnInvalidShapeCarriesItsReason) {
    const std::array<abut_vec, 4> bow = {{{0, 0}, {9, 9}, {9, 0}, {0, 7}}};
    const auto shape = own(abut_shape_polygon(bow.data(), 4));
    ASSERT_STRNE(abut_shape_error(shape.get()), "");
    abut_set_shape(world, add(0, 0), shape.get());
    expect_refusal(ABUT_ERROR_INVALID_SHAPE, abut_shape_error(shape.get()));
    EXPECT_STRNE(abut_shape_error(own(abut_shape_mask(4, 4, nullptr, 16, 0, 0)).get()), "");
}

TEST_F(C, ACopyKeepsItsOwnErrors) {
    Owned<abut_world> source{abut_world_create(), abut_world_destroy};
    abut_add(source.get(), nullptr);
    abut_world_assign(world, source.get());
    EXPECT_FALSE(abut_compare(world, source.get(), nullptr));
    source.reset();
    abut_remove(world, 99);
    expect_refusal(ABUT_ERROR_STALE_HANDLE, "remove");
}

TEST_F(C, AFrameStopsAllocating) {
    const abut_body block = add(0, 0);
    const abut_body player = add(16, 0, ABUT_ACTOR);
    const auto frame = [&] {
        abut_push(world, block, 0.1, 0, nullptr, report.get(), nullptr);
        abut_walk(world, player, -1, 0, nullptr, report.get(), nullptr);
        EXPECT_EQ(abut_raycast_all(world, -5, 8, 100, 8, nullptr, nullptr, 0), 2);
    };
    for (int i = 0; i < 3; ++i) frame();
    const std::size_t before = abut::testing::heap_use().allocations;
    frame();
    EXPECT_EQ(abut::testing::heap_use().allocations, before);
}

TEST_F(C, APredicateMayQueryButNotChange) {
    add(0, 0);
    add(8, 0);
    abut_filter filter;
    abut_filter_init(&filter);
    filter.context = world;
    filter.predicate = [](void* context, abut_body body) {
        auto* inner = static_cast<abut_world*>(context);
        abut_remove(inner, body);
        return abut_overlapping(inner, body, nullptr, nullptr, 0) == 1;
    };
    EXPECT_EQ(abut_point_all(world, 10, 1, &filter, nullptr, 0), 2);
    expect_refusal(ABUT_ERROR_IN_CALLBACK, "remove");
}

TEST_F(C, ListsAndRefusalsMayComeFromManyThreads) {
    for (int i = 0; i < 20; ++i) add(i * 20, 0);
    std::vector<std::jthread> threads;
    for (int count = 1; count <= 4; ++count) {
        threads.emplace_back([this, count] {
            for (int i = 0; i < 2000; ++i) {
                ASSERT_EQ(abut_raycast_all(world, -1, 8, count * 20 - 2, 8, nullptr, nullptr, 0), count);
                abut_point(world, not_a_number, 0, nullptr);
            }
        });
    }
    threads.clear();
    expect_refusal(ABUT_ERROR_INVALID_NUMBER, "point");
}

}  // namespace
