#include "judge.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace oracle {
namespace {

struct Meeting : Impact {
    const Target* target = nullptr;
};

bool is_exact(const Impact& impact) { return impact.denominator != 0; }

// Below, at or above zero as `a` comes before, with or after `b`. Circles less than a step apart are tied.
int order(const Impact& a, const Impact& b, Point by) {
    if (is_exact(a) && is_exact(b))
        return compare_products(a.numerator, b.denominator, b.numerator, a.denominator);
    const Real steps = (a.time - b.time) * length(by);
    return static_cast<int>(steps > 1) - static_cast<int>(steps < -1);
}

// Rule 15 is plain for a mover that is outside all that is one-way, and meets one face from its facing side.
// Elsewhere a one-way part may block or not.
bool surely_blocks(const Meeting& meeting, const Figure& mover, Point by,
                   const std::vector<Target>& targets) {
    if (!meeting.one_way) return true;
    if (meeting.normals.size() != 1 || meeting.against != Point{}) return false;
    const Point normal = meeting.normals[0];
    if (real(dot(normal, meeting.facing)) <= 0.001 * length(normal)) return false;
    const Figure there = mover.shifted(scaled(by, meeting.time) + scaled(normal, 2 / length(normal)));
    return std::ranges::none_of(
        targets, [&](const Target& t) { return overlap(there, *t.figure) || overlap(mover, *t.figure); });
}

void judge_contact(const Figure& mover, Point by, const std::vector<Meeting>& tied, const Stop& stop,
                   bool is_flush) {
    const auto any = [&](const auto& test) { return std::any_of(tied.begin(), tied.end(), test); };
    const auto named = [&](const Meeting& m) { return m.target->body == stop.body; };
    require(any(named), "the body hit is not the first met", stop.body);
    const bool plain = !any([&](const Meeting& m) {
        return order(m, tied[0], by) != 0;
    }) && !any([](const Meeting& m) { return !is_exact(m) || m.one_way || m.normals.size() != 1; });
    require(!plain || named(tied[0]), "a tie does not go to the lower handle", stop.body);

    const auto has_normal = [&](const Meeting& m) {
        // Corner to corner, any direction between the faces' will do.
        const Point said = point(stop.normal);
        const bool between = m.normals.size() > 1 && dot(said, by) < 0 &&
                             sign(cross(m.normals.front(), said)) * sign(cross(said, m.normals.back())) > 0;
        return named(m) && (m.normals.empty() || between ||
                            std::any_of(m.normals.begin(), m.normals.end(),
                                        [&](Point n) { return is_unit_along(stop.normal, n, m.radius); }));
    };
    // A corner in a notch touches both its faces, whichever part of the shape it would go on into.
    const auto has_face_beside = [&](const Meeting& m) {
        const Point said = point(stop.normal);
        const auto is_that_face = [&](const Impact& i) {
            return i.time == 0 &&
                   std::ranges::any_of(i.normals, [&](Point n) { return is_unit_along(stop.normal, n, 0); });
        };
        // Straight in, it may miss the part that has the face. Along the face it cannot.
        const auto is_met_going = [&](i64 along) {
            const Point way = Point{-said.y, said.x} * along - said;
            return std::ranges::any_of(impacts(mover.shifted(stop.moved), way, *m.target->figure),
                                       is_that_face);
        };
        return named(m) && m.normals.size() > 1 && dot(said, by) < 0 &&
               std::ranges::any_of(std::array<i64, 3>{0, -16, 16}, is_met_going);
    };
    require(any(has_normal) || any(has_face_beside), "a contact's normal is not that of a face met",
            stop.normal);
    if (!is_flush) return;

    const Figure& obstacle = *std::find_if(tied.begin(), tied.end(), named)->target->figure;
    const Figure there = mover.shifted(stop.moved);
    const Real earliest = std::min_element(tied.begin(), tied.end(), [](const Meeting& a, const Meeting& b) {
                              return a.time < b.time;
                          })->time;
    // Rule 8: beside a face, a corner's other normal counts only if it blocks by itself or can be slid along.
    if (any([&](const Meeting& m) { return m.on_face && m.time == earliest; }) &&
        !any([](const Meeting& m) { return m.one_way; }) && on_axis(point(stop.normal))) {
        const Point across{sign(stop.normal.y.raw()), sign(stop.normal.x.raw())};
        const Point onward = across * sign(dot(across, by));
        const bool can_slide = onward != Point{} && !any([&](const Meeting& m) {
                                   return !impacts(there, onward, *m.target->figure).empty();
                               });
        require(can_slide || !impacts(there, -point(stop.normal), obstacle).empty() || !is_exact(tied[0]) ||
                    any([&](const Meeting& m) {
                        return m.on_face && is_unit_along(stop.normal, m.normals[0], m.radius);
                    }),
                "a contact has the normal of a buried face", stop.normal);
    }
    if (tied.size() == 1 && tied[0].on_face && on_axis(tied[0].normals[0])) {
        const Point across = tied[0].normals[0].x != 0 ? Point{1, 0} : Point{0, 1};
        require(std::abs(real(dot(stop.moved, across)) - real(dot(by, across)) * tied[0].time) < 0.5 ||
                    gap(there, obstacle, flush) == 0,
                "a gap is left at an upright or level face", stop.moved);
    }
    const Bounds at{stop.point, stop.point};
    require(within(at, there.bounds, 2 * flush) && within(at, obstacle.bounds, 2 * flush),
            "a contact's point is away from the shapes", stop.point);
}

}  // namespace

bool is_unit_along(abut::Vec2 normal, Point direction, i64 radius) {
    const Real error = length(point(normal) - scaled(direction, pixel / length(direction)));
    if (radius > 0) return error <= 2 + real(flush * pixel) / real(radius);
    return error <= (on_axis(direction) ? 0 : 2);
}

bool require_flush(Point offset, Point by, Real time, const std::function<bool(Point)>& is_free) {
    const Real off_x = real(offset.x) - real(by.x) * time;
    const Real off_y = real(offset.y) - real(by.y) * time;
    if (std::abs(off_x) <= flush && std::abs(off_y) <= flush) return true;
    const Point truth = scaled(by, time);
    require(dot(offset - truth, by) < 0 && dot(offset, by) >= 0 &&
                std::abs(real(cross(by, offset))) <= flush * length(by),
            "it does not end at the true contact", offset, "for", truth);
    constexpr i64 reach = flush / 2;
    for (i64 x = -reach; x <= reach; ++x) {
        for (i64 y = -reach; y <= reach; ++y) {
            if ((by.x == 0 && x != 0) || (by.y == 0 && y != 0) || dot({x, y}, by) > 0) continue;
            require(!is_free(truth + Point{x, y}), "it ends short of a contact that has room", offset, "for",
                    truth);
        }
    }
    return false;
}

void judge_stop(Stage& stage, const Figure& mover, Point by, const std::vector<Target>& targets,
                const Stop& stop, OneWay one_way) {
    std::vector<Meeting> meetings;
    for (const Target& target : targets) {
        for (Impact& impact : impacts(mover, by, *target.figure)) {
            impact.one_way = impact.one_way && one_way == OneWay::ignored;
            meetings.push_back({std::move(impact), &target});
        }
    }
    const Meeting* first = nullptr;
    for (const Meeting& m : meetings) {
        const auto stops_here = [&] {
            const Point off = stop.moved - scaled(by, m.time);
            const auto faces = [&](Point n) { return dot(n, m.facing) > 0 || dot(n, m.against) > 0; };
            // It is the contact that must face the right way. The normal given for it has been rounded.
            const bool is_exact_face = !m.normals.empty() && m.radius == 0;
            const auto is_given = [&](Point n) {
                return faces(n) && is_unit_along(stop.normal, n, m.radius);
            };
            return stop.found && m.target->body == stop.body &&
                   length(off) <= (dot(off, by) > 0 ? flush : 2 * flush) &&
                   (std::ranges::any_of(m.normals, is_given) ||
                    (faces(point(stop.normal)) && (!is_exact_face || std::ranges::any_of(m.normals, faces))));
        };
        if (!surely_blocks(m, mover, by, targets) && !stops_here()) continue;
        if (first == nullptr ||
            (is_exact(m) && is_exact(*first) ? order(m, *first, by) < 0 : m.time < first->time)) {
            first = &m;
        }
    }
    require(stop.found == (first != nullptr),
            stop.found ? "a free path is blocked" : "a blocked path is free");
    if (first == nullptr) {
        require(stop.moved == by, "a free move does not reach its end", stop.moved);
        return;
    }
    ++stage.tally.hits;
    const auto is_free = [&](Point offset) {
        const Figure there = mover.shifted(offset);
        return std::none_of(targets.begin(), targets.end(),
                            [&](const Target& t) { return overlap(there, *t.figure, one_way); });
    };
    require(is_free(stop.moved), "a move ends in overlap", stop.moved);
    require((by.x != 0 || stop.moved.x == 0) && (by.y != 0 || stop.moved.y == 0), "a move leaves its axis",
            stop.moved);
    const bool is_flush = require_flush(stop.moved, by, first->time, is_free);
    if (!is_flush) ++stage.tally.fallbacks;

    std::vector<Meeting> tied;
    std::copy_if(meetings.begin(), meetings.end(), std::back_inserter(tied), [&](const Meeting& m) {
        return order(m, *first, by) == 0 || (m.time - first->time) * length(by) < real(stop.at_once);
    });
    judge_contact(mover, by, tied, stop, is_flush);
}

}  // namespace oracle
