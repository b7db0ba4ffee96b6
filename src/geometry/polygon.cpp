// Polygons, ellipses and chains: checking them, and cutting polygons into convex pieces.
#include <functional>
#include <queue>
#include <utility>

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

// Ear clipping, the shortest cut first, so that most pieces are small and a search near the outline meets
// few. An ear takes in the pieces behind its two sides if they stay convex together.
class EarClipper {
public:
    explicit EarClipper(const std::vector<Point>& ring) : ring_(ring), left_(ring.size()) {
        std::vector<Box> spots;
        for (std::size_t i = 0; i < left_; ++i) {
            links_.push_back({(i + left_ - 1) % left_, (i + 1) % left_});
            if (turn_at(ring[links_[i].before], ring[i], ring[links_[i].after]) > 0) continue;
            dents_.push_back(i);
            spots.push_back({ring[i], ring[i]});
        }
        tree_ = BoxTree(spots);
    }

    std::vector<Cutting> cut() {
        for (std::size_t tip = 0; tip < ring_.size(); ++tip) waiting_.push(ear_at(tip));
        while (left_ >= 3 && !waiting_.empty()) {
            const Ear ear = waiting_.top();
            waiting_.pop();
            if (ear == ear_at(ear.second) && is_ear(ear.second)) clip(ear.second);
        }
        std::erase_if(pieces_, [](const Cutting& piece) { return piece.count == 0; });
        pieces_.shrink_to_fit();
        for (Cutting& piece : pieces_) {
            const std::span corners(piece.points.data(), piece.count);
            std::ranges::rotate(corners, std::ranges::min_element(corners, precedes));
            piece.bounds = bounds_of(corners);
        }
        return std::move(pieces_);
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    struct Link {
        std::size_t before;
        std::size_t after;
        /// The piece that was cut off between this corner and the next, which are its first and last.
        std::size_t behind = none;
        bool gone = false;
    };
    /// The square of its cut's length, and its tip.
    using Ear = std::pair<I128, std::size_t>;

    [[nodiscard]] Ear ear_at(std::size_t tip) const {
        return {length_squared(ring_[links_[tip].after] - ring_[links_[tip].before]), tip};
    }

    // Puts the corners of what is behind one side of a piece into that side, if it may.
    void take_in(Cutting& piece, std::size_t side, std::size_t behind) {
        if (behind == none) return;
        Cutting& other = pieces_[behind];
        const std::span inner = other.corners().subspan(1, other.count - 2);
        const auto at = [&](std::size_t i) { return piece.points[i % piece.count]; };
        if (piece.count + inner.size() > piece_corners ||
            turn_at(at(side + piece.count - 1), at(side), inner.front()) <= 0 ||
            turn_at(inner.back(), at(side + 1), at(side + 2)) <= 0)
            return;
        Point* const end = piece.points.data() + piece.count;
        std::rotate(piece.points.data() + side + 1, end, std::ranges::copy(inner, end).out);
        piece.count += inner.size();
        other.count = 0;
    }

    [[nodiscard]] bool is_ear(std::size_t tip) const {
        const Link& link = links_[tip];
        const Point a = ring_[link.before];
        const Point b = ring_[tip];
        const Point c = ring_[link.after];
        if (link.gone || turn_at(a, b, c) <= 0) return false;
        return tree_.touching(bounds_of(std::array{a, b, c}), [&](std::size_t dent) {
            const std::size_t i = dents_[dent];
            const Point p = ring_[i];
            return links_[i].gone || p == a || p == b || p == c || turn_at(a, b, p) < 0 ||
                   turn_at(b, c, p) < 0 || turn_at(c, a, p) < 0;
        });
    }

    void clip(std::size_t tip) {
        Link& link = links_[tip];
        Link& base = links_[link.before];
        Cutting piece{{}, 3, {ring_[link.before], ring_[tip], ring_[link.after]}};
        take_in(piece, 1, link.behind);
        take_in(piece, 0, base.behind);
        if (left_ == 3) take_in(piece, piece.count - 1, links_[link.after].behind);
        base.behind = pieces_.size();
        pieces_.push_back(piece);

        base.after = link.after;
        links_[link.after].before = link.before;
        link.gone = true;
        --left_;
        // Only an ear's neighbours can become ears by its going.
        waiting_.push(ear_at(link.before));
        waiting_.push(ear_at(link.after));
    }

    const std::vector<Point>& ring_;
    std::size_t left_;
    std::vector<Link> links_;
    std::priority_queue<Ear, std::vector<Ear>, std::greater<>> waiting_;
    std::vector<Cutting> pieces_;
    // The concave corners. An ear with any corner in it has one of these in it.
    std::vector<std::size_t> dents_;
    BoxTree tree_;
};

// The ring is clockwise, from the corner that precedes the rest.
std::vector<Cutting> cut_up(const std::vector<Point>& ring) {
    const std::size_t n = ring.size();
    bool is_one_piece = n <= piece_corners;
    for (std::size_t i = 0; i < n && is_one_piece; ++i)
        is_one_piece = turn_at(ring[i], ring[(i + 1) % n], ring[(i + 2) % n]) > 0;
    if (!is_one_piece) return EarClipper(ring).cut();
    Cutting whole{bounds_of(ring), n, {}};
    std::ranges::copy(ring, whole.points.begin());
    return {whole};
}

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

    data->pieces = detail::cut_up(ring);
    std::vector<Box> boxes;
    for (const detail::Cutting& piece : data->pieces) boxes.push_back(piece.bounds);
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
