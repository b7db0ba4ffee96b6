// The lie of the terrain, from which points of a disc are covered.
#include <bitset>

#include "world/selection.hpp"

namespace abut {

namespace detail {

namespace {

// A square of sample points, symmetric about a disc's centre.
class Samples {
public:
    Samples(Point middle, i64 radius) : middle_(middle) {
        for (std::size_t i = 0; i < side; ++i) offsets_[i] = radius * odd(i) / i64{side};
    }

    void cover(const Piece& piece) {
        for (std::size_t y = 0; y < side; ++y) {
            const i64 level = middle_.y + offsets_[y];
            if (!piece.is_segment() && (level < piece.bounds.lo.y || level > piece.bounds.hi.y)) continue;
            for (std::size_t x = 0; x < side; ++x) {
                if (!covered_[y * side + x] && hides(piece, {middle_.x + offsets_[x], level}))
                    covered_.set(y * side + x);
            }
        }
    }

    // The weights fade to nothing at the rim, so that the answer changes smoothly from place to place.
    [[nodiscard]] Point away_from_cover() const {
        Point sum{0, 0};
        for (std::size_t i = 0; i < covered_.size(); ++i) {
            const Point arm{odd(i % side), odd(i / side)};
            if (covered_[i]) sum -= arm * (std::max)(i64{side * side} - along(arm, arm), i64{0});
        }
        return sum;
    }

private:
    static constexpr std::size_t side = 32;

    static i64 odd(std::size_t i) { return 2 * static_cast<i64>(i) + 1 - i64{side}; }

    // A chain has no inside, so what lies behind it stands for one.
    [[nodiscard]] bool hides(const Piece& piece, Point p) const {
        if (!piece.is_segment()) return touches(piece.bounds, {p, p}) && holds(piece, p);
        const Point a = piece.points[0];
        const Point b = piece.points[1];
        return sign_of(cross(b - a, middle_ - a)) * sign_of(cross(b - a, p - a)) < 0 &&
               sign_of(cross(p - middle_, a - middle_)) * sign_of(cross(p - middle_, b - middle_)) <= 0;
    }

    Point middle_;
    std::array<i64, side> offsets_{};
    std::bitset<side * side> covered_;
};

}  // namespace

}  // namespace detail

Vec2 World::smooth_normal(Vec2 at, Fixed radius, const Filter& filter, Predicate predicate) const {
    const detail::Call call(*data_, "smooth_normal");
    if (!call.position("at", at) || !call.size("the radius", radius) || !call.filter(filter)) return {};
    const detail::Point middle = detail::to_point(at);
    const detail::Path around{detail::grown({middle, middle}, radius.raw())};
    detail::Samples samples(middle, radius.raw());
    detail::Selection(*data_, filter, predicate)
        .each(around, [&](detail::Slot /*slot*/, const detail::Figure& figure) {
            return for_each_piece(figure, around, [&](const detail::Piece& piece) {
                samples.cover(piece);
                return true;
            });
        });
    return to_unit(samples.away_from_cover());
}

}  // namespace abut
