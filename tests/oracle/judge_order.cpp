// Rules 4 and 24: the order of adding the bodies decides only exact ties, so a difference must show one.
#include "outcome.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace oracle {
namespace {

// Where a figure would make a contact that one of its parts has a share in, with the contact's point as its
// origin. That point may lie between two parts.
Figure side_at(const Figure& figure, const Part& part, const abut::Contact& contact) {
    const Point normal = point(contact.normal);
    const auto height = [&](Point p) { return real(dot(p, normal)) / pixel; };
    const Real level = height(std::ranges::min(part.points, {}, height)) - real(part.radius);
    // The normal has been rounded.
    const Real error = flush + length(figure.bounds.hi - figure.bounds.lo) / pixel;
    std::vector<Point> points;
    for (const Part& other : figure.parts) {
        for (const Point corner : other.points) {
            const Point p = corner - scaled(normal, real(other.radius) / pixel);
            if (std::abs(height(p) - level) <= error) points.push_back(p - point(contact.point));
        }
    }
    return Figure({Part(points)});
}

// Whether there is a place where the figure makes both contacts.
bool makes_both(const Figure& figure, const abut::Contact& a, const abut::Contact& b) {
    std::vector<Figure> sides;
    sides.reserve(figure.parts.size());
    for (const Part& part : figure.parts) sides.push_back(side_at(figure, part, a));
    return std::ranges::any_of(figure.parts, [&](const Part& part) {
        const Figure other = side_at(figure, part, b);
        return std::ranges::any_of(sides,
                                   [&](const Figure& side) { return comes_within(side, {}, other, leeway); });
    });
}

bool is_same(const Figure& a, const Figure& b) {
    return std::ranges::equal(a.parts, b.parts, [](const Part& p, const Part& q) {
        return p.points == q.points && p.radius == q.radius;
    });
}

class OrderJudge {
public:
    OrderJudge(const Stage& stage, const Stage& twin, const Call& call, const std::vector<Start>& starts)
        : stage_(stage), twin_(twin), call_(call), starts_(starts) {}

    [[nodiscard]] bool judge() const {
        std::vector<std::size_t> astray;
        for (std::size_t i = 0; i < starts_.size(); ++i) {
            const Entry& entry = stage_.entries[i];
            if (entry.present && (error(i) != Point{} || twin_.entries[i].posed.angle != entry.posed.angle))
                astray.push_back(i);
        }
        if (astray.empty()) return true;
        // A belt or a wedge may double a mover's one step.
        const auto is_a_step_off = [&](std::size_t i) {
            const i64 step = std::ranges::count(call_.shoves, i, &Shove::who) != 0 ? 1 : 2;
            return std::abs(error(i).x) <= step && std::abs(error(i).y) <= step;
        };
        const bool is_slight = std::ranges::all_of(astray, is_a_step_off);
        const bool move_is_tied = call_.op == Op::push
                                      ? is_slight && share_a_last_step()
                                      : (is_slight || error(call_.who) != Point{}) && meets_two_at_once();
        require(move_is_tied || std::ranges::any_of(astray, [&](std::size_t i) { return starts_tied(i); }),
                "the order of adding the bodies changes the outcome", stage_.entries[astray[0]].body, "by",
                error(astray[0]));
        return false;
    }

private:
    [[nodiscard]] Point error(std::size_t i) const {
        return twin_.entries[i].posed.at - twin_.shift - stage_.entries[i].posed.at;
    }

    [[nodiscard]] Figure start_of(std::size_t i) const {
        return stage_.entries[i].figure.shifted(starts_[i].at - stage_.entries[i].posed.at);
    }

    // Two pushers that are both held back may have had one grid step left between them.
    [[nodiscard]] bool share_a_last_step() const {
        const auto is_held_back = [&](const Shove& shove) {
            const Start& start = starts_[shove.who];
            const auto falls_short = [&](const Stage& stage) {
                const Posed& end = stage.entries[shove.who].posed;
                return end.at - stage.shift - start.at != shove.by ||
                       (end.angle - start.angle - shove.turn).raw() % (360 * pixel) != 0;
            };
            return falls_short(stage_) || falls_short(twin_);
        };
        return std::ranges::count_if(call_.shoves, is_held_back) > 1;
    }

    // Whether the body really is where a contact says, at some time. The point may lie between two parts.
    [[nodiscard]] bool is_on_its_body(const abut::Contact& contact) const {
        const auto i = static_cast<std::size_t>(&stage_.entry(contact.body) - stage_.entries.data());
        const Bounds& mover = stage_.entries[call_.who].figure.bounds;
        const Point normal = point(contact.normal);
        const Point half = scaled({-normal.y, normal.x}, length(mover.hi - mover.lo) / (2 * pixel));
        const Figure face({Part({point(contact.point) - half, point(contact.point) + half})});
        const Point moved = stage_.entries[i].posed.at - starts_[i].at;
        // The normal has been rounded.
        const auto reach = leeway + static_cast<i64>(length(half) / pixel);
        return comes_within(start_of(i), moved, face, reach) ||
               comes_within(start_of(i), moved + error(i), face, reach);
    }

    // Of two that it meets at once, each stage may name only its own first.
    [[nodiscard]] bool meets_two_at_once() const {
        std::vector<abut::Contact> all = stage_.contacts;
        for (abut::Contact contact : twin_.contacts) {
            contact.body =
                stage_.entries[static_cast<std::size_t>(&twin_.entry(contact.body) - twin_.entries.data())]
                    .body;
            contact.point -= vec(twin_.shift);
            all.push_back(contact);
        }
        std::erase_if(all, [&](const abut::Contact& contact) { return !is_on_its_body(contact); });
        return std::ranges::any_of(all, [&](const abut::Contact& a) {
            return std::ranges::any_of(all, [&](const abut::Contact& b) {
                return a.body < b.body && makes_both(stage_.entries[call_.who].figure, a, b);
            });
        });
    }

    // It starts at one spot with a like body, or on two supports that are alike or have one level width.
    [[nodiscard]] bool starts_tied(std::size_t index) const {
        const Entry& entry = stage_.entries[index];
        const Figure figure = start_of(index);
        const Point up = stage_.up_of(entry);
        std::vector<std::pair<Figure, i64>> supports;
        for (std::size_t i = 0; i < starts_.size(); ++i) {
            const Entry& other = stage_.entries[i];
            if (i == index || !other.live()) continue;
            Figure beside = start_of(i);
            if (is_same(beside, figure) && entry.role == other.role) return true;
            if (!collide(entry, other) || up == Point{} || impacts(figure, -up * touching, beside).empty())
                continue;
            const i64 width = level_contact(figure, beside, up);
            const auto is_like = [&](const auto& support) {
                return width > 0 ? width == support.second : is_same(beside, support.first);
            };
            if (std::ranges::any_of(supports, is_like)) return true;
            supports.emplace_back(std::move(beside), width);
        }
        return false;
    }

    const Stage& stage_;
    const Stage& twin_;
    const Call& call_;
    const std::vector<Start>& starts_;
};

}  // namespace

bool judge_order(const Stage& stage, const Stage& twin, const Call& call, const std::vector<Start>& starts) {
    return OrderJudge(stage, twin, call, starts).judge();
}

}  // namespace oracle
