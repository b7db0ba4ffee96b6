#include "judge.hpp"
#include "ray.hpp"

#include <algorithm>
#include <cmath>

namespace oracle {
namespace {

using abut::RayHit;

// What a ray does to one body.
struct Truth {
    Target target;
    RayTrace trace;

    [[nodiscard]] bool at_start() const { return trace.passages.empty() || first().from_start <= 0; }
    [[nodiscard]] const Crossing& first() const { return trace.passages[0].enter; }
};

class RayJudge {
public:
    RayJudge(Stage& stage, Point from, Point by) : stage_(stage), from_(from), by_(by) {}

    [[nodiscard]] std::optional<Truth> truth(const Target& target) const {
        if (by_ == Point{}) {
            return holds(*target.figure, from_)
                       ? std::optional(Truth{target, {.passages = {}, .inside = true}})
                       : std::nullopt;
        }
        RayTrace result = trace(*target.figure, from_, from_ + by_);
        return result.passages.empty() ? std::nullopt : std::optional(Truth{target, std::move(result)});
    }

    // Whether the rules put `a` before `b` beyond doubt.
    [[nodiscard]] bool precedes(const Truth& a, const Truth& b) const {
        const bool lower = a.target.body < b.target.body;
        if (a.at_start() && b.at_start()) return lower;
        if (a.at_start()) return lower || b.first().denominator != 0 || steps(b.first()) > 1;
        if (b.at_start() || may_tie(a.first(), b.first())) return false;
        const int order = compare(a.first(), b.first());
        return order < 0 || (order == 0 && lower);
    }

    void judge(const RayHit& hit, const std::optional<Truth>& truth) {
        stage_.note(hit.body);
        stage_.note_position(hit.point);
        stage_.note(hit.normal);
        stage_.note(hit.distance.raw());
        require(hit.found == truth.has_value(),
                hit.found ? "a ray hits what it misses" : "a ray misses what it hits");
        const Point offset = point(hit.point) - from_;
        require(std::abs(real(hit.distance.raw()) - length(offset)) <= 1,
                "a ray's distance is not to its point");
        if (!truth) {
            require(offset == by_ && hit.normal == abut::Vec2{} && !hit.body && !hit.inside,
                    "a miss is not neutral");
            return;
        }
        ++stage_.tally.hits;
        require(hit.inside == truth->trace.inside, "a ray's `inside` is wrong", hit.inside);
        require(!truth->at_start() || offset == Point{}, "a hit at the start is elsewhere", hit.point);
        if (hit.inside) {
            require(hit.normal == abut::Vec2{}, "a ray that starts inside has a normal");
        } else if (truth->trace.at_inner_corner) {
            const Point normal = point(hit.normal);
            require(std::abs(length(normal) - pixel) <= 2 && real(dot(normal, by_)) <= 2 * length(by_),
                    "a ray from an inner corner has no normal against it", hit.normal);
        } else {
            judge_surface(hit, *truth);
        }
    }

    void judge(const std::vector<abut::RaySpan>& spans, const Truth& truth) const {
        std::vector<Stretch> said;
        for (const abut::RaySpan& span : spans) {
            if (span.enter.body != truth.target.body) continue;
            said.emplace_back(real(span.enter.distance.raw()), real(span.exit.distance.raw()));
            require(span.exit.body == span.enter.body, "a span leaves another body");
            require(span.exit.inside || real(dot(point(span.exit.normal), by_)) >= -2 * length(by_),
                    "a span's exit faces the ray");
        }
        if (by_ == Point{}) return require(said == std::vector{Stretch{}}, "a point's span is not a point");
        std::vector<Stretch> real_ones;
        const Crossing* end = nullptr;
        for (const Passage& passage : truth.trace.passages) {
            const bool apart =
                end == nullptr || compare(passage.enter, *end) > 0 || may_tie(passage.enter, *end);
            if (apart) real_ones.emplace_back(steps(passage.enter), 0);
            if (end == nullptr || compare(passage.exit, *end) > 0) end = &passage.exit;
            real_ones.back().second = steps(*end);
        }
        require(said.size() <= real_ones.size(), "a span is split at a seam", said.size());
        said = joined(said);
        real_ones = joined(real_ones);
        require(said.size() == real_ones.size(), "a ray has the wrong number of spans", said.size());
        for (std::size_t i = 0; i < said.size(); ++i) {
            // An end in a thin wedge may fall back into the open.
            const auto close = [&](Real given, Real exact, Real back) {
                return std::abs(given - exact) <= 2 * flush ||
                       ((given - exact) * back > 0 && in_wedge(*truth.target.figure, exact + back * flush));
            };
            require(
                close(said[i].first, real_ones[i].first, -1) && close(said[i].second, real_ones[i].second, 1),
                "a span's ends are wrong", said[i].first / pixel, said[i].second / pixel);
        }
    }

private:
    using Stretch = std::pair<Real, Real>;

    // With no gaps too small to measure.
    static std::vector<Stretch> joined(const std::vector<Stretch>& stretches) {
        std::vector<Stretch> out;
        for (const Stretch& stretch : stretches) {
            if (out.empty() || stretch.first > out.back().second + 256 * flush + 0.5) out.push_back(stretch);
            out.back().second = std::max(out.back().second, stretch.second);
        }
        return out;
    }

    [[nodiscard]] bool in_wedge(const Figure& figure, Real distance) const {
        return gap(point_figure(from_ + scaled(by_, distance / length(by_))), figure, 2) <= 2;
    }

    [[nodiscard]] Real steps(const Crossing& c) const { return std::clamp<Real>(c.time, 0, 1) * length(by_); }

    [[nodiscard]] bool may_tie(const Crossing& a, const Crossing& b) const {
        return (a.denominator == 0 || b.denominator == 0) && std::abs(a.time - b.time) * length(by_) <= 1;
    }

    void judge_surface(const RayHit& hit, const Truth& truth) {
        const Figure& figure = *truth.target.figure;
        const Point offset = point(hit.point) - from_;
        require(!surrounds(figure, from_ + offset), "a hit point is strictly inside", hit.point);
        const auto is_free = [&](Point p) { return !surrounds(figure, from_ + p); };
        const bool is_flush = require_flush(offset, by_, std::max<Real>(truth.first().time, 0), is_free);
        if (!is_flush) ++stage_.tally.fallbacks;

        bool normal_fits = false;
        bool cell_fits = false;
        for (const Passage& passage : truth.trace.passages) {
            const Crossing& c = passage.enter;
            const bool tied = truth.at_start() ? c.from_start <= 0 || may_tie(c, truth.first())
                                               : compare(c, truth.first()) == 0 || may_tie(c, truth.first());
            if (!tied) continue;
            const bool fits = is_unit_along(hit.normal, c.normal, c.part->radius);
            normal_fits = normal_fits || fits || (truth.at_start() && is_face_at_start(hit.normal, figure));
            cell_fits = cell_fits || c.part->cell == Point{hit.cell.x, hit.cell.y} || c.part->cell.x < 0;
            if (fits && is_flush && c.denominator != 0 && on_axis(c.normal) &&
                &passage == truth.trace.passages.data()) {
                const Point across{sign(c.normal.x), sign(c.normal.y)};
                require(
                    compare_products(dot(offset, across), c.denominator, dot(by_, across), c.terms[0]) == 0,
                    "a hit is off its upright or level face", hit.point);
            }
        }
        require(normal_fits, "a ray's normal is not that of the face hit", hit.normal);
        require(cell_fits, "a ray's cell is wrong", hit.cell.x, hit.cell.y);
    }

    // A ray that starts on a corner or a seam heads into more than one face.
    [[nodiscard]] bool is_face_at_start(abut::Vec2 normal, const Figure& figure) const {
        for (const Part& part : figure.parts) {
            for (std::size_t i = 0; part.is_polygon() && i < part.points.size(); ++i) {
                const Point edge = part.edge(i);
                if (within(part.bounds, {from_, from_}) && cross(edge, from_ - part.points[i]) == 0 &&
                    cross(edge, by_) > 0 && is_unit_along(normal, {edge.y, -edge.x})) {
                    return true;
                }
            }
        }
        return false;
    }

    Stage& stage_;
    Point from_;
    Point by_;
};

}  // namespace

void judge_rays(Stage& stage, const Call& call) {
    const abut::World& world = stage.world;
    const Targets targets(stage, call.selection);
    const abut::Vec2 from = vec(call.thing.posed.at);
    const abut::Vec2 to = from + vec(call.by);
    RayJudge judge(stage, call.thing.posed.at, call.by);

    std::vector<Truth> truths;
    for (const Target& target : targets.list) {
        const std::optional<Truth> truth = judge.truth(target);
        if (truth) truths.push_back(*truth);
        if (!call.selection.bounds_only)
            judge.judge(raycast(placed(stage.entry(target.body).posed), from, to), truth);
    }
    const auto truth_of = [&](const RayHit& hit) -> const Truth& {
        const auto found = std::find_if(truths.begin(), truths.end(),
                                        [&](const Truth& t) { return t.target.body == hit.body; });
        require(found != truths.end(), "a ray hits a body that it misses", hit.body);
        return *found;
    };

    const RayHit nearest = world.raycast(from, to, targets.filter, targets.predicate);
    require(nearest.found || truths.empty(), "a ray misses a body that it hits");
    judge.judge(nearest, nearest.found ? std::optional(truth_of(nearest)) : std::nullopt);
    for (const Truth& truth : truths) {
        require(!judge.precedes(truth, truth_of(nearest)), "a ray's hit is not the nearest", nearest.body);
    }
    require(world.raycast_any(from, to, targets.filter, targets.predicate) == nearest.found,
            "raycast_any differs");

    std::vector<RayHit> all(1);
    world.raycast_all(from, to, all, targets.filter, targets.predicate);
    require(all.size() == truths.size(), "raycast_all has the wrong number of hits", all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        judge.judge(all[i], truth_of(all[i]));
        for (std::size_t j = 0; j < i; ++j) {
            require(all[i].body != all[j].body && !judge.precedes(truth_of(all[i]), truth_of(all[j])),
                    "raycast_all is out of order", all[j].body, all[i].body);
        }
    }

    std::vector<abut::RaySpan> spans(1);
    world.raycast_spans(from, to, spans, targets.filter, targets.predicate);
    for (const abut::RaySpan& span : spans) {
        require(!surrounds(*truth_of(span.enter).target.figure, point(span.exit.point)) || span.exit.inside,
                "a span's exit is strictly inside", span.exit.point);
        stage.note_position(span.enter.point);
        stage.note_position(span.exit.point);
    }
    for (const Truth& truth : truths) judge.judge(spans, truth);
}

}  // namespace oracle
