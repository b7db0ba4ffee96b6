#include "judge.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace oracle {
namespace {

using abut::Body;
using abut::BodyPair;

template <class Test>
std::vector<Body> those(const std::vector<Target>& targets, Test test) {
    std::vector<Body> out;
    for (const Target& target : targets) {
        if (test(*target.figure)) out.push_back(target.body);
    }
    return out;
}

Body first_of(const std::vector<Body>& bodies) { return bodies.empty() ? Body{} : bodies[0]; }

void judge_distance(Stage& stage, abut::Fixed said, const Figure& a, const Figure& b) {
    stage.note(said.raw());
    if (a.parts.empty() || b.parts.empty())
        return require(!said.valid(), "an empty shape has a distance", said);
    require(said.valid() && (said == 0) == touch(a, b), "a distance is zero without a touch, or the reverse",
            said);
    const Real truth = gap(a, b);
    require(std::abs(real(said.raw()) - truth) <= flush, "a distance is wrong", said, "for", truth / pixel);
}

void judge_bounds(Stage& stage, const abut::Rect& said, const Posed& posed, const Figure& figure) {
    stage.note_position({said.x, said.y});
    if (figure.parts.empty()) return;
    require(encloses(bounds(said), figure.bounds), "bounds leave some of the shape out", said);
    const bool has_grid = posed.form.has(Form::Type::mask) || posed.form.has(Form::Type::tiles);
    const Point slack = Point{1, 1} * (ideal(posed).exact ? 0 : pixel / 64);
    require(has_grid || encloses({figure.bounds.lo - slack, figure.bounds.hi + slack}, bounds(said)),
            "bounds are loose", said);
}

void judge_nearest(Stage& stage, const Targets& targets, Point at) {
    const abut::Nearest said = stage.world.nearest(vec(at), targets.filter, targets.predicate);
    stage.note(said.body);
    const Figure spot = point_figure(at);
    const auto named = std::find_if(targets.list.begin(), targets.list.end(),
                                    [&](const Target& t) { return t.body == said.body; });
    if (named == targets.list.end()) {
        const auto has_parts = [](const Figure& figure) { return !figure.parts.empty(); };
        return require(!said && those(targets.list, has_parts).empty(),
                       "nearest finds no body, or a wrong one");
    }
    stage.note_position(said.point);
    judge_distance(stage, said.distance, spot, *named->figure);
    const Real truth = gap(spot, *named->figure);
    for (const Target& target : targets.list) {
        const Real other = gap(spot, *target.figure);
        // Beside a huge circle, a gap may be too small for a float.
        const bool is_tied = other == truth && (other > 0 || touch(spot, *target.figure));
        require(other >= truth - 1 && (!is_tied || target.body >= said.body), "nearest is not the nearest",
                said.body);
    }
    require(gap(point_figure(point(said.point)), *named->figure) <= flush &&
                std::abs(length(point(said.point) - at) - truth) <= flush,
            "nearest's point is wrong", said.point);
}

void judge_pairs(const Stage& stage, std::size_t first, std::size_t second) {
    std::vector<BodyPair> said(1);
    stage.world.overlapping_pairs(stage.kinds[first], stage.kinds[second], said);
    require(std::is_sorted(said.begin(), said.end()), "pairs are out of order");
    std::vector<BodyPair> truth;
    for (const Entry* a : stage.selected({.kind = first})) {
        for (const Entry* b : stage.selected({.kind = second})) {
            const bool known =
                std::find(truth.begin(), truth.end(), BodyPair{b->body, a->body}) != truth.end();
            if (a != b && !known && overlap(a->figure, b->figure)) truth.push_back({a->body, b->body});
        }
    }
    require(said == truth, "overlapping_pairs is wrong");
}

}  // namespace

void judge_points(Stage& stage, const Call& call) {
    const Targets targets(stage, call.selection);
    const Point at = call.thing.posed.at;
    const std::vector<Body> truth =
        those(targets.list, [&](const Figure& figure) { return holds(figure, at); });
    stage.tally.hits += std::ssize(truth);
    std::vector<Body> said(1);
    stage.world.point_all(vec(at), said, targets.filter, targets.predicate);
    require(said == truth, "point_all is wrong", said.size(), "for", truth.size());
    require(stage.world.point(vec(at), targets.filter, targets.predicate) == first_of(truth),
            "point is wrong");
    stage.world.bodies(said, targets.filter, targets.predicate);
    require(said == those(targets.list, [](const Figure&) { return true; }),
            "a filter passes the wrong bodies");
    judge_nearest(stage, targets, at);
    for (const Entry* entry : stage.selected(call.selection)) {
        const abut::Placed shape = placed(entry->posed);
        require(contains(shape, vec(at)) == holds(entry->figure, at), "contains is wrong");
        judge_distance(stage, distance(shape, vec(at)), entry->figure, point_figure(at));
        require(stage.world.distance(entry->body, vec(at)) == distance(shape, vec(at)),
                "distances to a point differ");
    }
}

void judge_shapes(Stage& stage, const Call& call) {
    const Targets targets(stage, call.selection);
    const abut::Placed shape = placed(call.thing.posed);
    const Figure probe = definite(call.thing.posed);
    const std::vector<Body> truth =
        those(targets.list, [&](const Figure& figure) { return overlap(probe, figure); });
    stage.tally.hits += std::ssize(truth);
    std::vector<Body> said(1);
    stage.world.overlap_all(shape, said, targets.filter, targets.predicate);
    require(said == truth, "overlap_all is wrong", said.size(), "for", truth.size());
    require(stage.world.overlap(shape, targets.filter, targets.predicate) == first_of(truth),
            "overlap is wrong");
    judge_bounds(stage, abut::bounds(shape), call.thing.posed, probe);
    for (const Entry* entry : stage.selected(call.selection)) {
        const abut::Placed other = placed(entry->posed);
        const bool meets = overlap(probe, entry->figure);
        require(overlaps(shape, other) == meets && overlaps(other, shape) == meets, "overlaps is wrong");
        judge_distance(stage, distance(shape, other), probe, entry->figure);
    }
}

void judge_sweeps(Stage& stage, const Call& call) {
    const abut::Placed shape = placed(call.thing.posed);
    const Figure probe = definite(call.thing.posed);
    const auto judge = [&](const abut::SweepHit& hit, const std::vector<Target>& list, OneWay one_way) {
        stage.note(hit.body);
        stage.note_position(hit.at);
        stage.note(hit.normal);
        if (hit.found) stage.note_position(hit.point);
        const Point moved = point(hit.at - shape.at);
        require(std::abs(real(hit.distance.raw()) - length(moved)) <= 1,
                "a sweep's distance is not to its end");
        const std::vector<Body> around =
            those(list, [&](const Figure& f) { return overlap(probe, f, one_way); });
        // A body that it starts against ties with one that it starts in.
        const bool ties = !around.empty() && hit.found && hit.body < around[0] && moved == Point{};
        require(hit.inside == (!around.empty() && !ties), "a sweep's `inside` is wrong", hit.inside);
        if (ties) {
            const auto at_once = [&](const Figure& f) {
                const std::vector<Impact> all = impacts(probe, call.by, f);
                return std::any_of(all.begin(), all.end(), [](const Impact& i) { return i.time == 0; });
            };
            const std::vector<Body> against = those(list, at_once);
            require(std::count(against.begin(), against.end(), hit.body) == 1,
                    "the body hit is not the first met");
        } else if (hit.inside) {
            require(hit.found && hit.body == around[0] && moved == Point{} && hit.normal == abut::Vec2{},
                    "a sweep that starts in overlap does not hit at once");
        } else {
            judge_stop(stage, probe, call.by, list,
                       {hit.found, hit.body, moved, hit.normal, point(hit.point)}, one_way);
        }
    };
    const Targets targets(stage, call.selection);
    judge(stage.world.sweep(shape, vec(call.by), targets.filter, targets.predicate), targets.list,
          OneWay::ignored);
    for (const Entry* entry : stage.selected(call.selection)) {
        judge(sweep(shape, vec(call.by), placed(entry->posed)), {{{}, &entry->figure}}, OneWay::counts);
    }
}

void judge_bodies(Stage& stage, const Call& call) {
    const abut::World& world = stage.world;
    const Entry& self = stage.entries[call.who];
    judge_bounds(stage, world.bounds(self.body), self.posed, self.figure);
    judge_pairs(stage, 1, 1 + call.who % 3);
    if (!self.active || self.posed.form.type == Form::Type::chain) return;

    Selection selection = call.selection;
    selection.bounds_only = false;
    const Targets targets(stage, selection);
    const std::vector<Body> truth =
        those(targets.list, [&](const Figure& f) { return &f != &self.figure && overlap(self.figure, f); });
    std::vector<Body> said(1);
    world.overlapping(self.body, said, targets.filter, targets.predicate);
    require(said == truth, "overlapping is wrong", said.size(), "for", truth.size());
    require(world.overlapping_any(self.body, targets.filter, targets.predicate) == !truth.empty(),
            "overlapping_any is wrong");
    for (const Target& target : targets.list) {
        judge_distance(stage, world.distance(self.body, target.body), self.figure, *target.figure);
    }

    const auto fits = [&](Figure figure) {
        stage.mark(figure, self);
        return std::ranges::none_of(stage.entries, [&](const Entry& other) {
            return collide(self, other) && overlap(figure, other.figure, OneWay::ignored);
        });
    };
    Posed other = self.posed;
    other.at = call.thing.posed.at;
    require(world.fits(self.body, vec(other.at)) == fits(definite(other)), "fits is wrong");
    other.form = call.thing.posed.form;
    require(world.fits(self.body, shape_of(other.form), vec(other.at)) == fits(definite(other)),
            "fits with another shape is wrong");
}

}  // namespace oracle
