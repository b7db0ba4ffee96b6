#include "motion/mover.hpp"

#include <tuple>

#include "motion/floors.hpp"
#include "motion/scratch.hpp"
#include "motion/unstick.hpp"
#include "world/sensors.hpp"

namespace abut::detail {

ABUT_FLATTEN Mover::Mover(WorldData& world, Journal& journal, Slot slot, const Escort& escort, Point by,
                          i64 stray, Report* report)
    : world_(world),
      journal_(journal),
      scratch_(scratch_of(world).mover),
      slot_(slot),
      escort_(escort),
      report_(report),
      up_(up_of(world, slot)),
      figure_(world.placed_figure(slot)),
      obstacles_(world, slot, &escort.among),
      sweeper_(obstacles_, up_, escort.drop_through ? OneWay::never_blocks : OneWay::from_above),
      range_(magnitude(by.x) + magnitude(by.y) + stray + 2 * Perch::most_gap),
      pushes_(escort.push_crates) {
    scratch_.sensors_seen.clear();
    scratch_.passed.clear();
    scratch_.riders.clear();
    scratch_.shoved.clear();
    const Box region = grown(figure_.bounds, range_);
    // Slopes take a walker off its line.
    const i64 sway = stray != 0 ? 2 * range_ : 0;
    obstacles_.gather(region,
                      in_crowd(world.cores[slot]) ? world.index.company(slot, region, by, sway) : nullptr);
}

void Mover::refresh() {
    has_news_ = true;
    obstacles_.pass_through(scratch_.passed);
    obstacles_.gather(grown(figure_.bounds, range_));
}

ABUT_NOINLINE bool Mover::get_free() {
    if (sweeper_.is_free(figure_)) return true;
    if (is_pushable(world_.cores[slot_].role)) {
        const BodySweeper solid_only(obstacles_, up_, OneWay::never_blocks);
        const std::optional<Point> shift = freeing_shift(solid_only, figure_, up_, world_.unstick);
        if (shift) advance(*shift);
        finish();
        return shift.has_value();
    }
    // A solid is not held by what it has crushed.
    sweeper_.each_overlap(figure_, [&](Slot other, const Meeting& /*meeting*/) {
        scratch_.passed.push_back(other);
        return true;
    });
    std::ranges::sort(scratch_.passed);
    refresh();
    return true;
}

void Mover::pass(Slot slot, std::vector<Slot>& reason) {
    reason.push_back(slot);
    scratch_.passed.insert(std::ranges::lower_bound(scratch_.passed, slot), slot);
}

void Mover::stop_passing(std::vector<Slot>& reason) {
    for (const Slot slot : reason) scratch_.passed.erase(std::ranges::lower_bound(scratch_.passed, slot));
    reason.clear();
    refresh();
}

ABUT_NOINLINE bool Mover::find_riders() {
    std::vector<Slot>& found = scratch_.shoved;
    const auto may_ride = [&](Slot other) { return is_pushable(world_.cores[other].role); };
    obstacles_.each_slot(grown(figure_.bounds, touch_distance), [&](Slot other) {
        if (!may_ride(other)) return true;
        for_each_floor(world_, other, [&](const Floor& floor) {
            if (floor.slot == slot_) found.push_back(other);
        });
        return true;
    });
    for (const Tether& tie : world_.followers_of(slot_)) {
        if (may_ride(tie.to) && world_.cores[tie.to].active && escort_.among.passes(tie.to))
            found.push_back(tie.to);
    }
    if (found.empty()) return false;
    for (const Slot rider : found) pass(rider, scratch_.riders);
    found.clear();
    has_riders_ = true;
    refresh();
    return true;
}

bool Mover::shove() {
    const auto is_crate = [&](const Contact& contact) {
        return world_.cores[world_.slot_of(contact.body)].role == Role::crate;
    };
    if (!pushes_ || std::ranges::none_of(scratch_.met, is_crate)) return false;
    std::erase_if(scratch_.met, [&](const Contact& contact) { return !is_crate(contact); });
    record();
    for (const Contact& contact : scratch_.met) pass(world_.slot_of(contact.body), scratch_.shoved);
    refresh();
    return true;
}

ABUT_NOINLINE Mover::Leg Mover::advance_with_others(Point by) {
    if (is_zero(by)) return Leg::whole;
    Point gone = by;
    const bool is_escorted = has_escort() && journal_.in_range();
    if (is_escorted) {
        finish();
        Escort escort = escort_;
        escort.push_crates = pushes_;
        gone = run_leg(world_, journal_, slot_, by, escort, report_);
    } else if (world_.sensor_count != 0) {
        journal_.travel(slot_, by);
    }
    if (report_ != nullptr && !is_zero(gone)) {
        if (world_.sensor_count != 0) sense(gone);
        recorded_before_here_ = report_->contacts.size();
    }
    figure_ = figure_.shifted(gone);
    if (is_escorted) refresh();
    if (gone == by) return Leg::whole;
    if (!scratch_.shoved.empty()) {
        stop_shoving();
    } else if (!scratch_.riders.empty()) {
        stop_passing(scratch_.riders);
    } else {
        return Leg::halted;
    }
    return Leg::jammed;
}

void Mover::sense(Point by) {
    auto& sensed = scratch_.sensed;
    auto& seen = scratch_.sensors_seen;
    sensed.clear();
    world_.index.cast(figure_.bounds, by, [&](Slot other) {
        if (notices(world_, other, slot_) && !std::binary_search(seen.begin(), seen.end(), other)) {
            const std::optional<Impact> impact = first_impact(figure_, by, world_.figure(other));
            if (impact && !impact->inside()) sensed.push_back({impact->time, other});
        }
        return 1.0;
    });
    if (sensed.empty()) return;
    std::sort(sensed.begin(), sensed.end(), [](const MoverScratch::Sensed& a, const MoverScratch::Sensed& b) {
        const int later = order(a.time, b.time);
        return later != 0 ? later < 0 : a.slot < b.slot;
    });
    for (const MoverScratch::Sensed& one : sensed) {
        report_->sensors.push_back(world_.handle(one.slot));
        seen.push_back(one.slot);
    }
    std::sort(seen.begin(), seen.end());
}

ABUT_FLATTEN ABUT_NOINLINE void Mover::survey(i64 slack) {
    auto& facets = scratch_.facets;
    facets.clear();
    barrier_.clear();
    sweeper_.each_touch(figure_, slack, [&](Slot other, const Meeting& meeting, const Wedge& wedge) {
        barrier_.add(wedge);
        const auto add_face = [&](Point n, Point second) {
            const bool on_their_face = has_face(meeting.theirs, n);
            // A one-way piece has only its facing side, which may slope.
            const Point facing = axis_of(meeting.theirs_is_one_way() ? meeting.b.facing : meeting.a.facing);
            if (meeting.is_one_way() && wedge.is_corner() && !(along(facing, n) > 0 && on_their_face) &&
                more_vertical(second, n, facing))
                return;
            facets.push_back({Touch::of(other, meeting, {0, 0}, n), wedge, on_their_face});
        };
        add_face(wedge.first, wedge.second);
        if (wedge.is_corner()) add_face(wedge.second, wedge.first);
    });
    std::erase_if(facets, [&](const Facet& facet) { return !barrier_.exposes(facet.wedge, facet.normal); });
    if (facets.size() > 1) sort_and_merge_facets();
}

// The pieces of one body that make one face become one facet.
ABUT_NOINLINE void Mover::sort_and_merge_facets() {
    auto& facets = scratch_.facets;
    const auto key = [](const Facet& t) {
        return std::tuple(t.slot, t.normal.x, t.normal.y, t.wedge.first.x, t.wedge.first.y, t.wedge.second.x,
                          t.wedge.second.y);
    };
    std::ranges::sort(facets, {}, key);
    std::size_t kept = 0;
    for (const Facet& facet : facets) {
        if (kept == 0 || key(facets[kept - 1]) != key(facet)) {
            facets[kept++] = facet;
            continue;
        }
        facets[kept - 1].merge(facet, up_);
        facets[kept - 1].on_their_face |= facet.on_their_face;
    }
    facets.resize(kept);
}

void Mover::meet(std::span<Touch> touches) {
    std::ranges::sort(touches, {}, &Touch::slot);
    scratch_.met.clear();
    for (const Touch& touch : touches) scratch_.met.push_back(contact_of(world_, touch));
}

// After a survey where `stop` left it: the normal of the surface that `way` runs into.
Point Mover::meet(Point way, const Stop& stop) {
    auto& touches = scratch_.facets;
    const auto stopped_by = [&](Point n) { return Touch::of(stop.id, n, stop.where, stop.piece, stop.cell); };
    // The face that stopped it is a contact even if rounding has left it at its very end, or short of it.
    const bool at_corner = !is_zero(stop.impact.second);
    const bool is_touched = std::any_of(touches.begin(), touches.end(), [&](const Facet& touch) {
        return touch.slot == stop.id && touch.wedge.blocks(way) && (at_corner || !touch.wedge.is_corner());
    });
    if (!is_touched && (!at_corner || !barrier_.blocks(way))) {
        const Wedge wedge{stop.impact.normal, stop.impact.normal};
        barrier_.add(wedge);
        touches.push_back({stopped_by(wedge.first), wedge, false});
        sort_and_merge_facets();
    }

    const std::optional<Point> exposed = barrier_.face_against(way, up_);
    const Point normal = exposed ? *exposed : sweeper_.face_met(figure_, way, stop).impact.normal;
    auto& met = scratch_.met;
    met.clear();
    // A slanted face elsewhere may be only within rounding of it, and so not what has stopped it.
    bool is_explained = false;
    for (const Facet& touch : touches) {
        if (!touch.wedge.blocks(way) || (touch.wedge.is_corner() && touch.normal != normal)) continue;
        is_explained = is_explained || touch.slot == stop.id ||
                       (on_axis(touch.wedge.first) && on_axis(touch.wedge.second)) ||
                       detail::touches(touch.where, grown(stop.where, touch_distance));
        const Contact fresh = contact_of(world_, touch);
        const bool is_repeat =
            !met.empty() && met.back().body == fresh.body && met.back().normal == fresh.normal;
        if (!is_repeat) met.push_back(fresh);
        if (is_repeat && !touch.wedge.is_corner()) met.back() = fresh;
    }
    if (!is_explained) {
        const Stop own = sweeper_.face_met(figure_, way, stop);
        met.push_back(
            contact_of(world_, stopped_by(own.id == stop.id ? own.impact.normal : stop.impact.normal)));
    }
    if (met.size() == 1) return normal;
    // Others may be within rounding of it, but the first is the one that it truly met.
    const auto rank = [&, body = world_.handle(stop.id), face = to_unit(stop.impact.normal)](
                          const Contact& one) { return std::pair(one.body != body, one.normal != face); };
    const auto first = std::min_element(
        met.begin(), met.end(), [&](const Contact& a, const Contact& b) { return rank(a) < rank(b); });
    std::rotate(met.begin(), first, first + 1);
    return normal;
}

void Mover::record() {
    if (!first_met_ && !scratch_.met.empty()) first_met_ = scratch_.met.front();
    if (report_ == nullptr) return;
    const std::size_t earlier = report_->contacts.size();
    for (const Contact& contact : scratch_.met) {
        const auto here = std::span(report_->contacts).first(earlier).subspan(recorded_before_here_);
        const auto is_same = [&](const Contact& other) {
            return other.body == contact.body && other.normal == contact.normal;
        };
        if (std::none_of(here.begin(), here.end(), is_same)) report_->contacts.push_back(contact);
    }
}

// Among slanted faces, one that rounding has it touch may be behind it already, or lie so nearly along the
// slide that it is far off. So before it gives up, it asks which way is truly open. True if `way` itself is.
bool Mover::doubt_dead_end(Point way, Point& normal, Point& slid) {
    const auto is_slanted = [](const Touch& touch) { return !on_axis(touch.normal); };
    if (longer_side(slid) > touch_distance || std::ranges::none_of(scratch_.facets, is_slanted)) return false;
    const auto is_open = [&](Point by) {
        return !is_zero(by) && longer_side(cast(by).moved) > touch_distance;
    };
    if (is_open(way)) return true;
    const auto slides_along = [&](Point face) {
        Barrier alone;
        alone.add({face, face});
        const Point along_it = alone.slide(way, face);
        if (!is_open(along_it)) return false;
        slid = along_it;
        barrier_ = alone;
        normal = face;
        return true;
    };
    // By their normals, so that the handles have no say.
    std::ranges::sort(scratch_.facets,
                      [](const Touch& a, const Touch& b) { return precedes(a.normal, b.normal); });
    for (const Touch& touch : scratch_.facets) {
        if (slides_along(touch.normal)) return false;
    }
    // A circle that is all but at the narrowest place of a slot may just fit.
    slides_along(main_axis(normal));
    return false;
}

Point Mover::glide(Point way, Decide decide, Bounciness bounciness) {
    Point velocity = way;
    Point heading = way;
    const bool may_push = pushes_;
    for (int turns = 0; turns < max_turns && !is_zero(way); ++turns) {
        const Stop stop = cast(way);
        const Point from = figure_.at;
        const Leg leg = advance(stop.moved);
        if (leg == Leg::halted) return {0, 0};
        if (leg == Leg::jammed) {
            way -= figure_.at - from;
            continue;
        }
        if (!stop.found) break;
        survey(0);
        Point normal = meet(way, stop);
        const std::optional<Response> response = shove() ? std::nullopt : decide(way);
        way -= stop.moved;
        if (!response) continue;
        record();
        // A crate that jams one way may give another.
        pushes_ = may_push;
        if (*response == Response::bounce) {
            const Flight after = bounciness.bounce({velocity, way}, barrier_, normal,
                                                   lie_at(world_, obstacles_, scratch_.met));
            way = after.way;
            heading = velocity = after.velocity;
            continue;
        }
        if (*response != Response::slide) return {0, 0};
        Point slid = barrier_.slide(way, normal);
        if (doubt_dead_end(way, normal, slid)) continue;
        velocity = velocity == way ? slid : barrier_.slide(velocity, normal);
        way = slid;
        // Sliding never turns a move against itself, or it would climb out of the bottom of a V.
        if (dot(velocity, heading) < 0) return {0, 0};
    }
    return velocity;
}

}  // namespace abut::detail
