#include "motion/mover.hpp"

#include <tuple>

#include "motion/unstick.hpp"
#include "world/sensors.hpp"

namespace abut::detail {

Mover::Mover(const WorldData& world, MoverScratch& scratch, Slot slot, const Filter& filter, Predicate blocks,
             OneWay one_way, Report* report)
    : world_(world),
      scratch_(scratch),
      slot_(slot),
      report_(report),
      figure_(world.placed_figure(slot)),
      selection_(world, filter, blocks),
      obstacles_(world, slot, &selection_),
      sweeper_(obstacles_, world.up, one_way) {
    scratch_.sensors_seen.clear();
    scratch_.touches.clear();
}

void Mover::refresh() {
    surveyed_.reset();
    obstacles_.gather(grown(figure_.bounds, magnitude(by_.x) + magnitude(by_.y) + stray_));
    if (is_compact(by_)) obstacles_.keep_pieces(scratch_.pieces, grown(swept(figure_.bounds, by_), stray_));
}

bool Mover::start(Point by, i64 stray) {
    by_ = by;
    stray_ = stray + 2 * touch_distance;
    refresh();
    if (sweeper_.is_free(figure_)) return true;
    if (is_pushable(world_.cores[slot_].role)) {
        const BodySweeper solid_only(obstacles_, world_.up, OneWay::never_blocks);
        const std::optional<Point> shift = freeing_shift(solid_only, figure_, world_.up, world_.unstick);
        if (shift) advance(*shift);
        return shift.has_value();
    }
    // A solid is not held by what it has crushed.
    scratch_.passed.clear();
    sweeper_.each_overlap(figure_, [&](Slot other, const Meeting& /*meeting*/) {
        scratch_.passed.push_back(other);
        return true;
    });
    std::sort(scratch_.passed.begin(), scratch_.passed.end());
    obstacles_.pass_through(scratch_.passed);
    refresh();
    return true;
}

void Mover::advance(Point by) {
    if (is_zero(by)) return;
    if (report_ != nullptr) {
        sense(by);
        recorded_before_here_ = report_->contacts.size();
    }
    figure_ = figure_.shifted(by);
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

void Mover::survey(i64 slack, Annotate annotate, Point shift) {
    const Point at = figure_.at + shift;
    if (surveyed_ && surveyed_->at == at &&
        (slack == surveyed_->slack || (slack < surveyed_->slack && surveyed_->is_flush)))
        return;
    bool all_flush = true;
    auto& touches = scratch_.touches;
    touches.clear();
    barrier_.clear();
    Barrier but_for_crates;
    sweeper_.each_touch(
        figure_.shifted(shift), slack, [&](Slot other, const Meeting& meeting, const Wedge& wedge) {
            all_flush = all_flush && (slack == 0 || needs_no_slack(meeting.mine, meeting.theirs, wedge));
            barrier_.add(wedge);
            if (!is_crate(other)) but_for_crates.add(wedge);
            const auto add_face = [&](Point n) {
                // A one-way piece has only its top, which may slope.
                const bool is_top = along(world_.up, n) > 0 && has_face(meeting.theirs, n);
                if (meeting.is_one_way() && wedge.is_corner() && !is_top &&
                    more_vertical(n == wedge.first ? wedge.second : wedge.first, n, world_.up))
                    return;
                touches.push_back({other, n, wedge, contact_box(meeting.mine, {0, 0}, meeting.theirs, n)});
                if (annotate) annotate(touches.back(), meeting);
            };
            add_face(wedge.first);
            if (wedge.is_corner()) add_face(wedge.second);
        });
    std::erase_if(touches, [&](const Touch& touch) {
        // A ramp that starts behind a crate is still the way on, for a walker that pushes the crate.
        const bool is_ramp = touch.is_floor && !on_axis(touch.normal) && !is_crate(touch.slot);
        return !(is_ramp ? but_for_crates : barrier_).exposes(touch.wedge, touch.normal);
    });
    sort_and_merge_touches();
    surveyed_ = {at, slack, all_flush};
}

// The pieces of one body that make one face become one touch.
void Mover::sort_and_merge_touches() {
    auto& touches = scratch_.touches;
    const auto key = [](const Touch& t) {
        return std::tuple(t.slot, t.normal.x, t.normal.y, t.wedge.first.x, t.wedge.first.y, t.wedge.second.x,
                          t.wedge.second.y);
    };
    std::sort(touches.begin(), touches.end(),
              [&](const Touch& a, const Touch& b) { return key(a) < key(b); });
    std::size_t kept = 0;
    for (const Touch& touch : touches) {
        if (kept == 0 || key(touches[kept - 1]) != key(touch)) {
            touches[kept++] = touch;
            continue;
        }
        Touch& whole = touches[kept - 1];
        whole.where = join(whole.where, touch.where);
        whole.is_floor = whole.is_floor || touch.is_floor;
        whole.on_their_face = whole.on_their_face || touch.on_their_face;
        whole.run = {(std::max)(whole.run[0], touch.run[0]), (std::max)(whole.run[1], touch.run[1])};
        whole.radius = (std::max)(whole.radius, touch.radius);
    }
    touches.resize(kept);
}

Point Mover::meet(Point way, const Stop& stop) {
    auto& touches = scratch_.touches;
    // The face that stopped it is a contact even if rounding has left it at its very end, or short of it.
    const bool at_corner = !is_zero(stop.impact.second);
    const bool is_touched = std::any_of(touches.begin(), touches.end(), [&](const Touch& touch) {
        return touch.slot == stop.id && touch.wedge.blocks(way) && (at_corner || !touch.wedge.is_corner());
    });
    if (!is_touched && (!at_corner || !barrier_.blocks(way))) {
        const Wedge wedge{stop.impact.normal, stop.impact.normal};
        surveyed_.reset();
        barrier_.add(wedge);
        touches.push_back({stop.id, wedge.first, wedge, stop.where});
        sort_and_merge_touches();
    }

    const std::optional<Point> exposed = barrier_.face_against(way, world_.up);
    const Point normal = exposed ? *exposed : sweeper_.face_met(figure_, way, stop);
    auto& met = scratch_.met;
    met.clear();
    // A slanted face elsewhere may be only within rounding of it, and so not what has stopped it.
    bool is_explained = false;
    for (const Touch& touch : touches) {
        if (!touch.wedge.blocks(way) || (touch.wedge.is_corner() && touch.normal != normal)) continue;
        is_explained = is_explained || touch.slot == stop.id ||
                       (on_axis(touch.wedge.first) && on_axis(touch.wedge.second)) ||
                       detail::touches(touch.where, grown(stop.where, touch_distance));
        const Contact fresh = contact(touch);
        const bool is_repeat =
            !met.empty() && met.back().body == fresh.body && met.back().normal == fresh.normal;
        if (!is_repeat) met.push_back(fresh);
        if (is_repeat && !touch.wedge.is_corner()) met.back() = fresh;
    }
    if (!is_explained) {
        const Point own = exposed ? sweeper_.face_met(figure_, way, stop) : normal;
        met.push_back({world_.handle(stop.id), to_unit(own), to_vec(centre(stop.where))});
    }
    // Others may be within rounding of it, but the first is the one that it truly met.
    const auto rank = [&, body = world_.handle(stop.id), face = to_unit(stop.impact.normal)](
                          const Contact& one) { return std::pair(one.body != body, one.normal != face); };
    const auto first = std::min_element(
        met.begin(), met.end(), [&](const Contact& a, const Contact& b) { return rank(a) < rank(b); });
    std::rotate(met.begin(), first, first + 1);
    return normal;
}

void Mover::record() {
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
bool Mover::doubt_dead_end(Point way, Point& normal) {
    const auto is_slanted = [](const Touch& touch) { return !on_axis(touch.normal); };
    if (std::none_of(scratch_.touches.begin(), scratch_.touches.end(), is_slanted) ||
        longer_side(barrier_.slide(way, normal)) > touch_distance)
        return false;
    const auto is_open = [&](Point by) {
        return !is_zero(by) && longer_side(cast(by).moved) > touch_distance;
    };
    if (is_open(way)) return true;
    const auto slides_along = [&](Point face) {
        Barrier alone;
        alone.add({face, face});
        if (!is_open(alone.slide(way, face))) return false;
        surveyed_.reset();
        barrier_ = alone;
        normal = face;
        return true;
    };
    for (const Touch& touch : scratch_.touches) {
        if (slides_along(touch.normal)) return false;
    }
    // A circle that is all but at the narrowest place of a slot may just fit.
    slides_along(main_axis(normal));
    return false;
}

Point Mover::glide(Point way, i64 slack, Annotate annotate, Decide decide) {
    Point velocity = way;
    Point heading = way;
    for (int turns = 0; turns < max_turns && !is_zero(way); ++turns) {
        const Stop stop = cast(way);
        advance(stop.moved);
        if (!stop.found) break;
        survey(slack, annotate);
        Point normal = meet(way, stop);
        const std::optional<Response> response = decide(way, normal);
        way -= stop.moved;
        if (!response) continue;
        record();
        if (*response == Response::bounce) {
            way = dot(way, normal) < 0 ? mirrored(way, normal) : way;
            heading = velocity = dot(velocity, normal) < 0 ? mirrored(velocity, normal) : velocity;
            continue;
        }
        if (*response != Response::slide) return {0, 0};
        if (doubt_dead_end(way, normal)) continue;
        way = barrier_.slide(way, normal);
        velocity = barrier_.slide(velocity, normal);
        // Sliding never turns a move against itself, or it would climb out of the bottom of a V.
        if (dot(velocity, heading) < 0) return {0, 0};
    }
    return velocity;
}

}  // namespace abut::detail
