// Each of these makes one family of calls and holds the answers against the rules.
#pragma once

#include "fault.hpp"
#include "stage.hpp"

#include <functional>

namespace oracle {

void judge_rays(Stage& stage, const Call& call);
void judge_points(Stage& stage, const Call& call);
void judge_shapes(Stage& stage, const Call& call);
void judge_sweeps(Stage& stage, const Call& call);
void judge_bodies(Stage& stage, const Call& call);
void judge_events(Stage& stage);
void judge_move(Stage& stage, const Call& call);
void judge_walk(Stage& stage, const Call& call);
void judge_push(Stage& stage, const Call& call);
void judge_separate(Stage& stage, const Call& call);

/// A body as a query sees it.
struct Target {
    abut::Body body;
    const Figure* figure;
};

/// The bodies that a call selects, in handle order, and the arguments that ask the world for them.
class Targets {
public:
    Targets(const Stage& stage, const Selection& selection);
    Targets(const Targets&) = delete;
    Targets& operator=(const Targets&) = delete;

    std::vector<Target> list;
    abut::Filter filter;
    abut::Predicate predicate;

private:
    std::vector<Figure> boxes_;
    std::function<bool(abut::Body)> allows_;
};

/// How wide the level faces are on which `upper` rests exactly on `lower`.
i64 level_contact(const Figure& upper, const Figure& lower, Point up);

/// Whether a normal is the unit vector along `direction`. That of a circle may be taken a flush gap away.
bool is_unit_along(abut::Vec2 normal, Point direction, i64 radius = 0);

/// Rules 11 and 17: `offset` is flush with the point `time` of the way along `by`. Where `is_free` finds no
/// room there it may fall back along the way, and the result is false.
bool require_flush(Point offset, Point by, Real time, const std::function<bool(Point)>& is_free);

/// Where a straight move stopped, and at what.
struct Stop {
    bool found = false;
    abut::Body body;
    Point moved;
    abut::Vec2 normal;
    Point point;
    /// Contacts this close together count as met at once. A move touches all that it ends flush with.
    i64 at_once = 0;
};

/// Rules 15 to 17 for a straight move that starts free. With `one_way` ignored, such parts need not block.
void judge_stop(Stage& stage, const Figure& mover, Point by, const std::vector<Target>& targets,
                const Stop& stop, OneWay one_way);

}  // namespace oracle
