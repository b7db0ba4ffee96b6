// Polygons, ellipses and chains: checking them, and cutting polygons into convex pieces.
#include <deque>
#include <functional>

#include "geometry/ellipse.hpp"
#include "geometry/piece.hpp"
#include "geometry/shape_data.hpp"
#include "math/convert.hpp"
#include "math/hash.hpp"

namespace abut {

namespace detail {

namespace {

int turn_at(Point a, Point b, Point c) { return sign_of(cross(b - a, c - b)); }

// The corners that make a difference: no repeats, and none along a straight edge.
std::vector<Point> true_corners(std::vector<Point> points) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (points.size() < 3) return points;
    std::vector<Point> corners;
    const std::size_t n = points.size();
    for (std::size_t i = 0; i < n; ++i) {
        const Point in = points[i] - points[(i + n - 1) % n];
        const Point out = points[(i + 1) % n] - points[i];
        if (cross(in, out) != 0 || dot(in, out) < 0) corners.push_back(points[i]);
    }
    return corners;
}

bool is_simple(const std::vector<Point>& ring) {
    const std::size_t n = ring.size();
    const auto at = [&](std::size_t i) { return ring[i % n]; };
    std::vector<Box> edges;
    for (std::size_t i = 0; i < n; ++i) {
        if (turn_at(at(i), at(i + 1), at(i + 2)) == 0) return false;  // it doubles back
        edges.push_back(box_around(at(i), at(i + 1)));
    }
    const auto straddles = [&](std::size_t i, std::size_t j) {
        return turn_at(at(i), at(i + 1), at(j)) * turn_at(at(i), at(i + 1), at(j + 1)) <= 0;
    };
    const BoxTree tree(edges);
    for (std::size_t i = 0; i < n; ++i) {
        const bool apart = tree.touching(edges[i], [&](std::size_t j) {
            return j <= i + 1 || (j + 1) % n == i || !straddles(i, j) || !straddles(j, i);
        });
        if (!apart) return false;
    }
    return true;
}

// Ear clipping, where each ear takes the next ones with it for as long as they make a convex piece.
class EarClipper {
public:
    explicit EarClipper(const std::vector<Point>& ring) : ring_(ring), left_(ring.size()) {
        std::vector<Box> spots;
        for (std::size_t i = 0; i < left_; ++i) {
            links_.push_back({(i + left_ - 1) % left_, (i + 1) % left_, false});
            waiting_.push_back(i);
            if (turn_at(ring[links_[i].before], ring[i], ring[links_[i].after]) > 0) continue;
            dents_.push_back(i);
            spots.push_back({ring[i], ring[i]});
        }
        tree_ = BoxTree(spots);
    }

    std::vector<std::vector<Point>> cut() {
        std::vector<std::vector<Point>> pieces;
        for (; !waiting_.empty(); waiting_.pop_front()) {
            std::size_t tip = waiting_.front();
            if (!is_ear(tip)) continue;
            const std::size_t base = links_[tip].before;
            std::vector<Point> piece{ring_[base], ring_[tip]};
            do {
                tip = clip(tip);
                piece.push_back(ring_[tip]);
            } while (piece.size() < piece_corners && stays_convex(piece, ring_[links_[tip].after]) &&
                     is_ear(tip));
            // As `Piece::set_hull` has them.
            if (piece.size() > 4) std::ranges::rotate(piece, std::ranges::min_element(piece, precedes));
            pieces.push_back(std::move(piece));
            // Only an ear's neighbours can become ears by its going.
            waiting_.push_back(base);
            waiting_.push_back(tip);
        }
        return pieces;
    }

private:
    struct Link {
        std::size_t before;
        std::size_t after;
        bool gone;
    };

    static bool stays_convex(const std::vector<Point>& piece, Point next) {
        return turn_at(piece[piece.size() - 2], piece.back(), next) > 0 &&
               turn_at(next, piece[0], piece[1]) > 0;
    }

    [[nodiscard]] bool is_ear(std::size_t tip) const {
        const Link& link = links_[tip];
        const Point a = ring_[link.before];
        const Point b = ring_[tip];
        const Point c = ring_[link.after];
        if (link.gone || left_ < 3 || turn_at(a, b, c) <= 0) return false;
        return tree_.touching(bounds_of(std::array{a, b, c}), [&](std::size_t dent) {
            const std::size_t i = dents_[dent];
            const Point p = ring_[i];
            return links_[i].gone || p == a || p == b || p == c || turn_at(a, b, p) < 0 ||
                   turn_at(b, c, p) < 0 || turn_at(c, a, p) < 0;
        });
    }

    // Gives the corner after it.
    std::size_t clip(std::size_t tip) {
        Link& link = links_[tip];
        links_[link.before].after = link.after;
        links_[link.after].before = link.before;
        link.gone = true;
        --left_;
        return link.after;
    }

    const std::vector<Point>& ring_;
    std::size_t left_;
    std::vector<Link> links_;
    std::deque<std::size_t> waiting_;
    // The concave corners. An ear with any corner in it has one of these in it.
    std::vector<std::size_t> dents_;
    BoxTree tree_;
};

ShapeFault take_points(std::span<const Vec2> points, ShapeData& data) {
    if (points.size() > static_cast<std::size_t>(Shape::max_points)) return ShapeFault::too_many_points;
    if (const ShapeFault fault = check_local(points); fault != ShapeFault::none) return fault;
    Hash hash;
    for (const Vec2 point : points) hash.add(data.points.emplace_back(to_point(point)));
    data.hash = hash.value();
    const bool all_alike =
        std::adjacent_find(points.begin(), points.end(), std::not_equal_to{}) == points.end();
    return all_alike ? ShapeFault::too_few_points : ShapeFault::none;
}

}  // namespace

}  // namespace detail

using detail::Box;
using detail::Point;
using detail::ShapeAccess;
using detail::ShapeFault;

Shape Shape::polygon(std::span<const Vec2> points) {
    auto data = std::make_shared<detail::ShapeData>();
    if (const ShapeFault fault = detail::take_points(points, *data); fault != ShapeFault::none) {
        return ShapeAccess::invalid(fault);
    }
    if (points.size() < 3) return ShapeAccess::invalid(ShapeFault::too_few_points);
    std::vector<Point> ring = detail::true_corners(data->points);
    if (ring.size() < 3) return ShapeAccess::invalid(ShapeFault::no_area);
    if (!detail::is_simple(ring)) return ShapeAccess::invalid(ShapeFault::crosses_itself);

    // The leftmost corner is convex, so its turn gives the winding.
    std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end(), detail::precedes), ring.end());
    if (detail::turn_at(ring.back(), ring[0], ring[1]) < 0) std::reverse(ring.begin() + 1, ring.end());

    data->pieces = detail::EarClipper(ring).cut();
    if (data->pieces.size() == 1) {
        data->corner_count = data->pieces[0].size();
        std::ranges::copy(data->pieces[0], data->corners.begin());
    }
    std::vector<Box> boxes;
    for (const auto& piece : data->pieces) boxes.push_back(detail::bounds_of(piece));
    data->tree = detail::BoxTree(boxes);
    return ShapeAccess::make(ShapeType::polygon, detail::bounds_of(ring), std::move(data));
}

Shape Shape::ellipse(Fixed x, Fixed y, Fixed radius_x, Fixed radius_y) {
    Shape frame = box(x - radius_x, y - radius_y, radius_x + radius_x, radius_y + radius_y);
    if (frame.type() != ShapeType::box) return frame;
    const detail::Ellipse outline{{x.raw(), y.raw()}, {radius_x.raw(), 0}, {0, radius_y.raw()}};
    std::vector<Point> corners(static_cast<std::size_t>(outline.sides()));
    for (detail::i64 i = 0; Point & corner : corners) corner = outline.corner(i++);
    corners.resize(detail::convex_hull(corners));
    std::vector<Vec2> points(corners.size());
    std::transform(corners.begin(), corners.end(), points.begin(), detail::to_vec);
    return polygon(points);
}

Shape Shape::chain(std::span<const Vec2> points) {
    auto data = std::make_shared<detail::ShapeData>();
    if (const ShapeFault fault = detail::take_points(points, *data); fault != ShapeFault::none) {
        return ShapeAccess::invalid(fault);
    }
    std::vector<Box> boxes;
    for (std::size_t i = 1; i < points.size(); ++i) {
        boxes.push_back(box_around(data->points[i - 1], data->points[i]));
    }
    data->tree = detail::BoxTree(boxes);
    data->has_chain = true;
    const Box all = detail::bounds_of(data->points);
    return ShapeAccess::make(ShapeType::chain, all, std::move(data));
}

}  // namespace abut
