// The index against a list scan, in worlds of every scale and crowding.
#include "index/index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>

namespace abut::detail {
namespace {

constexpr i64 index_limit = i64{1} << 42;

/// Where boxes fall, and how large they get, as powers of two.
struct Spread {
    const char* name;
    Point centre;
    int reach_bits;
    int size_bits;
    /// Coordinates are multiples of this, so that many boxes and paths touch exactly.
    i64 pitch;
};

/// Marks the boxes along a ray, and cuts the ray short at the first.
struct Counter : Trace {
    std::vector<int>* visits;
    double reach;

    void expect(u32 id) const { EXPECT_LT(id, visits->size()); }
    void visit(u32 id) {
        (*visits)[id] = 1;
        limit = reach;
    }
};

class IndexTest : public testing::TestWithParam<Spread> {
protected:
    i64 below(i64 n) { return static_cast<i64>(random_() % static_cast<u64>(n)); }
    i64 length(int bits) { return snap(below(i64{1} << (bits - below(8)))); }
    i64 either_way(int bits) { return below(8) == 0 ? 0 : length(bits) * (below(2) * 2 - 1); }
    static i64 snap(i64 v) { return v / GetParam().pitch * GetParam().pitch; }

    static Box in_range(const Box& b) {
        const auto limit = [](i64 v) { return std::clamp(v, -index_limit, index_limit); };
        return {{limit(b.lo.x), limit(b.lo.y)}, {limit(b.hi.x), limit(b.hi.y)}};
    }
    Box any_box() {
        const Spread& s = GetParam();
        const Point lo = s.centre + Point{either_way(s.reach_bits), either_way(s.reach_bits)};
        const int bits = below(50) == 0 ? s.reach_bits : s.size_bits;
        return in_range({lo, lo + Point{length(bits), length(bits)}});
    }

    static bool in_crowd(std::size_t id) { return id % 3 == 0; }

    static std::uint8_t note_of(std::size_t id) { return static_cast<std::uint8_t>(id % 255 + 1); }

    void change(bool filling) {
        const auto id = static_cast<u32>(below(static_cast<i64>(list_.size())));
        std::optional<Box>& box = list_[id];
        if (!box) {
            if (filling) index_.insert(id, box.emplace(any_box()), in_crowd(id), note_of(id));
        } else if (!filling || below(8) == 0) {
            index_.remove(id);
            box.reset();
        } else {
            const int bits = GetParam().size_bits;
            const Box to =
                below(4) == 0 ? any_box() : in_range(*box + Point{either_way(bits), either_way(bits)});
            index_.update(id, to, to.lo - box->lo);
            box = to;
        }
    }

    /// Whether `start` touches `box` by the time `sixteenths` / 16.
    static bool meets(const Box& start, Point by, i64 sixteenths, const Box& box) {
        const Box target{(box.lo - start.hi) * 16, (box.hi - start.lo) * 16};
        if (!touches(target, box_around({0, 0}, by * sixteenths))) return false;
        int left = 0;
        int right = 0;
        for (const Point p :
             {target.lo, target.hi, Point{target.lo.x, target.hi.y}, Point{target.hi.x, target.lo.y}}) {
            // The wrapped integer is exact wherever the double is too small to trust.
            const double rough = static_cast<double>(p.x) * static_cast<double>(by.y) -
                                 static_cast<double>(p.y) * static_cast<double>(by.x);
            const auto wrapped = static_cast<i64>(static_cast<u64>(p.x) * static_cast<u64>(by.y) -
                                                  static_cast<u64>(p.y) * static_cast<u64>(by.x));
            const double side = std::abs(rough) > 0x1p60 ? rough : static_cast<double>(wrapped);
            left += static_cast<int>(side < 0);
            right += static_cast<int>(side > 0);
        }
        return left < 4 && right < 4;
    }

    template <class Wanted>
    void expect_each_once(const std::vector<int>& visits, Wanted wanted) {
        for (std::size_t id = 0; id < list_.size(); ++id) {
            const std::optional<Box>& box = list_[id];
            const int least = box && wanted(*box) ? 1 : 0;
            found_ += least;
            if (visits[id] < least || visits[id] > (box ? 1 : 0))
                FAIL() << id << " had " << visits[id] << " visits";
        }
    }

    void expect_all_beside(u32 id) {
        std::vector<int> visits(list_.size());
        index_.each_beside(id, *list_[id], [&](u32 other) { return !list_[other] || ++visits[other] > 0; });
        EXPECT_EQ(visits[id]++, 0);
        expect_each_once(visits, [&](const Box& box) { return touches(box, *list_[id]); });
    }

    void query(const Index& index) {
        const Box region = any_box();
        std::vector<int> visits(list_.size());
        index.overlap(region, [&](u32 id) { return ++visits[id] > 0; });
        expect_each_once(visits, [&](const Box& box) { return touches(box, region); });

        if (Nearby nearby; index.gather(region, nearby)) {
            std::vector<int> gathered(list_.size());
            nearby.each([&](Nearby::Entry entry) {
                const auto [id, note] = entry;
                ++gathered[id];
                EXPECT_TRUE(note == 0 || (note == note_of(id) && overlaps(*list_[id], region))) << id;
            });
            EXPECT_EQ(gathered, visits);
        }

        std::vector<int> without_crowd(list_.size());
        index.overlap(region, [&](u32 id) { return ++without_crowd[id] > 0; }, false);
        for (std::size_t id = 0; id < list_.size(); ++id) visits[id] *= in_crowd(id) ? 0 : 1;
        EXPECT_EQ(without_crowd, visits);

        const Box start = below(2) == 0 ? region : Box{region.lo, region.lo};
        const Point by = below(2) == 0
                             ? any_box().lo - start.lo
                             : Point{either_way(GetParam().reach_bits), either_way(GetParam().reach_bits)};
        const i64 sixteenths = below(2) == 0 ? 16 : below(16);
        visits.assign(list_.size(), 0);
        index.cast(start, by, [&](u32 id) {
            ++visits[id];
            return static_cast<double>(sixteenths) / 16;
        });
        expect_each_once(visits, [&](const Box& box) { return meets(start, by, sixteenths, box); });

        const Point ray = is_traceable(by) ? by : Point{by.x >> 14, by.y >> 14};
        if (!is_traceable(ray) || !encloses(grown({}, position_limit), box_around(start.lo, start.lo + ray)))
            return;
        visits.assign(list_.size(), 0);
        Counter counter{{{start.lo, ray}}, &visits, static_cast<double>(sixteenths) / 16};
        index.trace(counter);
        expect_each_once(visits,
                         [&](const Box& box) { return meets({start.lo, start.lo}, ray, sixteenths, box); });
    }

    std::mt19937_64 random_{1};
    std::vector<std::optional<Box>> list_{600};
    Index index_;
    int found_ = 0;
};

TEST_P(IndexTest, AgreesWithAListScanAsItFillsAndEmpties) {
    Index copy;
    for (int round = 0; round < 1200 && !HasFailure(); ++round) {
        for (int i = 0; i < 20; ++i) change(round % 400 < 150);
        query(index_);
        if (round % 50 == 0) query(copy = index_);
    }
    EXPECT_GT(found_, 1000);
}

TEST_P(IndexTest, KnowsWhatIsBesideEachBox) {
    list_.resize(100);
    for (int round = 0; round < 600 && !HasFailure(); ++round) {
        for (int i = 0; i < 10; ++i) change(round % 200 < 150);
        for (u32 id = 0; id < list_.size(); ++id) {
            if (list_[id]) expect_all_beside(id);
        }
    }
}

TEST_P(IndexTest, StartsAfreshWhenCleared) {
    for (int round = 0; round < 20 && !HasFailure(); ++round) {
        for (int i = 0; i < (round % 2 == 0 ? 600 : 3); ++i) change(true);
        for (int i = 0; i < 10; ++i) query(index_);
        index_.clear();
        list_.assign(list_.size(), std::nullopt);
        query(index_);
    }
    EXPECT_GT(found_, 0);
}

TEST_P(IndexTest, StopsWhenTold) {
    for (int i = 0; i < 2000; ++i) change(true);
    const Box everywhere{{-index_limit, -index_limit}, {index_limit, index_limit}};
    int visits = 0;
    index_.overlap(everywhere, [&](u32) { return ++visits < 3; });
    EXPECT_EQ(visits, 3);
    index_.cast(everywhere, {1, 1}, [&](u32) { return ++visits < 6 ? 1.0 : -1.0; });
    EXPECT_EQ(visits, 6);
}

TEST(LargeIndex, TracesEveryBoxOfARowOrColumn) {
    constexpr u32 side = 300;
    constexpr i64 pitch = 40 * one_pixel;
    Index index;
    for (u32 id = 0; id < side * side; ++id) {
        const Point corner = Point{id % side, id / side} * pitch;
        index.insert(id, {corner, corner + Point{pitch, pitch} - Point{one_pixel, one_pixel}});
    }
    for (const Point way : {Point{1, 0}, Point{0, 1}}) {
        for (const i64 length : {i64{1}, pitch * side}) {
            std::vector<int> visits(std::size_t{side} * side);
            Counter counter{{{{pitch / 2, pitch / 2}, way * length}}, &visits, 1};
            index.trace(counter);
            EXPECT_EQ(std::ranges::count(visits, 1), length == 1 ? 1 : side);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Worlds, IndexTest,
    testing::Values(Spread{"room", {0, 0}, 28, 22, 1}, Spread{"tiled", {0, 0}, 28, 23, 16 * one_pixel},
                    Spread{"distant", {position_limit, -position_limit}, 28, 22, 1},
                    Spread{"outermost", {units::limit, -units::limit}, 28, 22, 1},
                    Spread{"across_the_root", {((i64{1} << 30) - units::zero) * 256, 0}, 28, 22, 1},
                    Spread{"specks", {0, 0}, 23, 12, 1}, Spread{"one_spot", {77, 77}, 10, 8, 1},
                    Spread{"heaped", {0, 0}, 24, 25, 1}, Spread{"sparse", {0, 0}, 38, 22, 1},
                    Spread{"whole_range", {0, 0}, 42, 38, 1}),
    [](const auto& spread) { return spread.param.name; });

}  // namespace
}  // namespace abut::detail
