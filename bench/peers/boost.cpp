#include "peers/driver.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <boost/version.hpp>

namespace bench {
namespace {

namespace bg = boost::geometry;
using Point = bg::model::point<float, 2, bg::cs::cartesian>;
using Box = bg::model::box<Point>;
using Entry = std::pair<Box, std::uint32_t>;

Box box_of(const Aabb& b) { return {{b.left, b.top}, {b.right, b.bottom}}; }
auto crossing(Xy from, Xy to) {
    return bg::index::intersects(bg::model::segment<Point>({from.x, from.y}, {to.x, to.y}));
}

/// Always bulk loaded: that makes the best tree, and is quicker than moving every box.
template <std::size_t NodeSize>
class Rtree {
public:
    std::vector<Aabb> boxes;

    explicit Rtree(const std::vector<Aabb>& field) : boxes(field) { refresh({}); }

    float cast(const Ray& ray, const Slab& slab) {
        float best = 1;
        each(crossing(ray.from, ray.to),
             [&](const Entry& entry) { best = slab.time(boxes[entry.second], best); });
        return best;
    }
    bool blocked(Xy from, Xy to) {
        return each(crossing(from, to), [](const Entry&) {}) != 0;
    }

    template <class Visit>
    void query(const Aabb& region, Visit visit) {
        each(bg::index::intersects(box_of(region)), [&](const Entry& entry) { visit(entry.second); });
    }

    void refresh(const std::vector<Xy>&) {
        entries_.clear();
        for (std::uint32_t i = 0; const Aabb& box : boxes) entries_.emplace_back(box_of(box), i++);
        tree_ = Tree(entries_);
    }

private:
    using Tree = bg::index::rtree<Entry, bg::index::linear<NodeSize>>;

    template <class Predicate, class Visit>
    std::size_t each(const Predicate& predicate, Visit visit) {
        return tree_.query(predicate, boost::make_function_output_iterator(std::ref(visit)));
    }

    std::vector<Entry> entries_;
    Tree tree_;
};

}  // namespace

Contestant boost_rtree(const Task& task) {
    return {"Boost R-tree", {setting<Rtree<8>>(task), setting<Rtree<16>>(task)}};
}

Contestant boost_halving(const Task& task) {
    const auto make = [&task] {
        const auto tree = std::make_shared<Rtree<8>>(task.field.boxes);
        return for_each(std::get<RayJob>(task.job).rays, [tree](const Ray& ray) {
            return halve(ray, [&](Xy from, Xy to) { return tree->blocked(from, to); });
        });
    };
    return {.name = "halving on Boost R-tree", .settings = {make}, .tolerance = 1.05};
}

std::string boost_version() {
    return std::to_string(BOOST_VERSION / 100'000) + '.' + std::to_string(BOOST_VERSION / 100 % 1000);
}

}  // namespace bench
