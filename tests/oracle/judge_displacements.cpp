// Rule 21: a body is displaced only if something comes to it, and by as little as it takes.
#include "outcome.hpp"

#include <algorithm>
#include <cmath>

namespace oracle {
namespace {

bool is_upright(const Figure& figure) {
    return std::ranges::all_of(figure.parts, [](const Part& part) {
        return part.is_polygon() && part.points.size() == 4 && on_axis(part.edge(0)) &&
               on_axis(part.edge(1)) && on_axis(part.edge(2)) && on_axis(part.edge(3)) && !part.one_way;
    });
}

// Each body that moved is reached by a mover, or by a body that is reached.
void judge_causes(const Outcome& outcome) {
    std::vector<const Track*> reached;
    std::vector<const Track*> waiting;
    for (const Track& track : outcome.tracks) {
        if (track.own != nullptr) {
            reached.push_back(&track);
        } else if (track.stirred() && track.entry->role != abut::Role::sensor) {
            require(!track.changed() || track.entry->pushable(), "a solid is pushed", track.entry->body);
            require(!track.changed() || track.chosen, "a body that the filter leaves out is moved",
                    track.entry->body);
            waiting.push_back(&track);
        }
    }
    for (std::size_t i = 0; i < reached.size() && !waiting.empty(); ++i) {
        const Track& cause = *reached[i];
        const i64 reach =
            cause.turned != 0 || (cause.own != nullptr && cause.own->turn != 0) ? turn_gap : touching;
        // One that is pinned may have been in the pusher's way without going anywhere.
        const auto rest = std::ranges::partition(waiting, [&](const Track* track) {
            // One in overlap may be freed first, to see whether it is in the way.
            if (may_meet(cause, *track, 0) && outcome.was_buried(*track)) return false;
            return !outcome.clings(*track, cause) &&
                   !(outcome.meet(cause, *track) &&
                     cause.may_reach(track->before(), track->pinned ? pile_gap : reach));
        });
        reached.insert(reached.end(), rest.begin(), rest.end());
        waiting.erase(rest.begin(), rest.end());
    }
    for (const Track* track : waiting) {
        // A chain may pass a push of less than a step through bodies that stay where they are.
        const auto passes_it_on = [&](const Track& other) {
            return other.loose() && outcome.meet(*track, other) &&
                   comes_within(track->before(), {}, other.before(), touching);
        };
        require(!track->changed() || ((length(track->moved) <= flush || outcome.was_buried(*track)) &&
                                      std::ranges::any_of(outcome.tracks, passes_it_on)),
                "a body is moved though nothing comes to it", track->entry->body, track->moved);
    }
}

// A pushed body ends beside where something has been, unless no more than rounding has moved it.
void judge_not_thrown(const Outcome& outcome, const Track& body) {
    if (length(body.moved) <= flush) return;
    const i64 ledge = outcome.call.walk.step_up.raw();
    const Shove& first = outcome.call.shoves[0];
    const Point way = first.by + first.belt;
    const auto is_in_line = [&](const Track& t) {
        return cross(t.moved, way) == 0 && !(t.stirred() && outcome.was_buried(t));
    };
    // Where one move takes all along its own line, nothing has been further than it ends.
    const bool is_straight = outcome.call.shoves.size() == 1 && first.turn == 0 &&
                             cross(first.by, first.belt) == 0 && dot(first.by, first.belt) >= 0 &&
                             std::ranges::all_of(outcome.tracks, is_in_line);
    const auto left_it = [&](const Track& other) {
        return other.stirred() && outcome.meet(body, other) &&
               (is_straight ? comes_within(other.before(), other.moved, body.after(), pile_gap + ledge)
                            : other.may_reach(body.after(), pile_gap + ledge));
    };
    require(std::ranges::any_of(outcome.tracks, left_it) || outcome.was_buried(body),
            "a pushed body is thrown clear", body.entry->body, body.moved);
}

// Level and upright contacts are exact, however long the chain.
void judge_chain(const Outcome& outcome, const Track& pusher, const std::vector<const Track*>& chain) {
    const Point by = pusher.own->by;
    const auto is_plain = [&](const Track* t) { return is_upright(t->after()) && cross(t->moved, by) == 0; };
    if (!on_axis(by) || !is_plain(&pusher) || !std::ranges::all_of(chain, is_plain)) return;
    const Point back{-sign(by.x), -sign(by.y)};
    for (const Track* body : chain) {
        const Figure behind = body->after().shifted(back);
        const auto bears = [&](const Track& other) {
            return other.changed() && outcome.meet(*body, other) && overlap(behind, other.after());
        };
        require(std::ranges::any_of(outcome.tracks, bears), "a chain of boxes is not exactly flush",
                body->entry->body, body->moved);
    }
}

// With nothing fixed in reach, all going the pusher's way is allowed. The least displacements are the nearest
// point of a convex set that holds that one, which puts them within a sphere.
void judge_pile(const Track& pusher, const std::vector<const Track*>& pile) {
    Real squares = 0;
    for (const Track* body : pile) {
        const Point off = body->moved * 2 - pusher.moved;
        squares += real(dot(off, off)) / 4;
    }
    // Each contact from the pusher on may be left open.
    const auto count = real(std::ssize(pile));
    const Real open = count == 1 ? touching : count * pile_gap;
    require(std::sqrt(squares / count) <= length(pusher.moved) / 2 + open,
            "a pile is displaced further than it takes", pusher.entry->body);
}

// One convex body pushed by one convex pusher, with nothing else in the way.
void judge_lone(const Outcome& outcome, const Track& pusher, const Track& body) {
    const auto is_near = [&](const Track& other) {
        return &other != &pusher && outcome.meet(body, other) &&
               comes_within(body.before(), body.moved, other.after(),
                            static_cast<i64>(pusher.travel()) + pile_gap);
    };
    if (!is_convex(pusher.after()) || !is_convex(body.after()) ||
        std::ranges::any_of(outcome.tracks, is_near))
        return;
    const abut::Body name = body.entry->body;
    if (pusher.turned != 0)
        return require(pusher.may_reach(body.after(), turn_gap), "a turn pushes a body too far", name,
                       body.moved);

    require(!pusher.runs_into(body.after()), "a pushed body ends in its pusher's wake", name, body.moved);
    const Point by = pusher.moved;
    require(comes_within(pusher.after(), {}, body.after(), touching) ||
                impacts(pusher.after(), scaled(by, pixel / length(by)), body.after()).empty(),
            "a pushed body is not flush with its pusher", name, body.moved);
    require(pusher.may_reach(body.after(), pile_gap), "a pushed body is thrown clear", name, body.moved);

    const std::vector<Impact> met = impacts(pusher.before(), by, body.before());
    if (met.empty() || !met[0].on_face) return;
    const Point normal = met[0].normals[0];
    // While one face bears, the body goes along that face's normal. Coming from below, it may be a floor.
    if (dot(normal, outcome.stage.up_of(*body.entry)) < 0 && cross(normal, by) != 0) return;
    const Point least = scaled(normal, real(dot(by, normal)) * (1 - met[0].time) / real(dot(normal, normal)));
    const Point clear = scaled(normal, -leeway / length(normal));
    const std::vector<Impact> still =
        impacts(pusher.after(), clear * 2, body.before().shifted(least + clear));
    if (still.empty() || !still[0].on_face || cross(still[0].normals[0], normal) != 0) return;
    require(length(body.moved - least) <= (on_axis(normal) ? 0 : touching),
            "a body is not pushed along the face's normal", name, body.moved, "for", least);
}

}  // namespace

void judge_displacements(const Outcome& outcome) {
    judge_causes(outcome);
    if (outcome.call.op != Op::push) return;
    const auto is_pushed = [](const Track& t) { return t.loose() && t.changed() && !t.carried; };
    if (std::ranges::none_of(outcome.tracks, is_pushed)) return;
    for (const Track& track : outcome.tracks) {
        if (is_pushed(track)) judge_not_thrown(outcome, track);
        if (track.own == nullptr || !track.known || !track.changed()) continue;
        const Vicinity around(outcome, track);
        std::vector<const Track*> moved = around.loose;
        std::erase_if(moved, [](const Track* t) { return !t->changed(); });
        const bool crushing =
            track.own->jam == abut::Jam::crush && std::ranges::any_of(around.loose, &Track::pinned);
        if (moved.empty() || !around.alone || around.buried || crushing ||
            std::ranges::any_of(around.loose, &Track::carried))
            continue;
        if (moved.size() == 1) judge_lone(outcome, track, *moved[0]);
        if (track.turned != 0) continue;
        judge_chain(outcome, track, moved);
        if (around.fixed.empty()) judge_pile(track, moved);
    }
}

}  // namespace oracle
