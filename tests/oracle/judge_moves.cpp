#include "outcome.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oracle {
namespace {

using abut::Response;

// The least shift along a unit direction that frees the figure, if there is one within the limit.
std::optional<i64> way_out(const Figure& figure, Point direction, i64 limit,
                           const std::vector<Target>& obstacles) {
    for (i64 shift = 0; shift <= limit;) {
        const Figure there = figure.shifted(direction * shift);
        if (!is_buried(there, obstacles)) return shift;
        // Two convex parts overlap over one stretch of the way, so halving finds its end.
        i64 further = 1;
        for (const Target& target : obstacles) {
            for (const Part& q : target.figure->parts) {
                for (const Part& p : there.parts) {
                    if (may_pass(p, q) || !within(p.bounds, q.bounds) || !overlap(p, q)) continue;
                    i64 low = 0;
                    for (i64 high = limit + 1; high - low > 1;) {
                        const i64 middle = (low + high) / 2;
                        (overlap(Figure({p}).shifted(direction * middle).parts[0], q) ? low : high) = middle;
                    }
                    further = std::max(further, low + 1);
                }
            }
        }
        // Only a chain along a seam overlaps no single part, and a step along it may be one of very many.
        if (further == 1 && is_buried(figure.shifted(direction * (shift + 1)), obstacles) && shift > 64)
            return {};
        shift += further;
    }
    return {};
}

// Rule 19. A shift that takes the body, or its middle, into something new may be refused: that may be through
// a wall.
void judge_freeing(Point up, const Figure& start, const std::vector<Target>& obstacles, i64 limit,
                   Point moved, bool freed) {
    require(freed || moved == Point{}, "a stuck body moves", moved);
    const i64 size = std::abs(moved.x + moved.y);
    require(!freed || (on_axis(moved) && size <= limit && !is_buried(start.shifted(moved), obstacles)),
            "a body is freed by no shift along one axis", moved);
    const Point centre{(start.bounds.lo.x + start.bounds.hi.x) >> 1,
                       (start.bounds.lo.y + start.bounds.hi.y) >> 1};
    const Figure middle = box_figure({centre, centre + Point{1, 1}});
    bool preferred = true;
    for (const Point direction : {Point{0, -1}, Point{-1, 0}, Point{1, 0}, Point{0, 1}}) {
        preferred = preferred && dot(direction, moved) <= 0;
        const std::optional<i64> shift = way_out(start, direction, freed ? size : limit, obstacles);
        if (!shift || !is_clear(start, direction * *shift, obstacles) ||
            !is_clear(middle, direction * *shift, obstacles))
            continue;
        require(freed, "a body is stuck though a shift would free it", direction * *shift);
        require(*shift == size && (!preferred || up != Point{0, -1}), "a body is not freed by the best shift",
                moved, "for", direction * *shift);
    }
}

// A direction with a good share of `by` in which the figure could go, out of many tried.
std::optional<Point> way_to_go(const Figure& figure, Point by, const std::vector<Target>& obstacles) {
    std::vector<Point> ways;
    for (int i = 0; i < 16; ++i) {
        const double radians = i * std::numbers::pi / 8;
        ways.push_back({std::llround(leeway * std::cos(radians)), std::llround(leeway * std::sin(radians))});
    }
    for (const Point way : ways) {
        const Real share = real(dot(way, by)) / leeway;
        if (share >= std::max<Real>(leeway, length(by) / 4) && is_clear(figure, way, obstacles)) return way;
    }
    return {};
}

// Whether the first thing met is a corner, exactly, by a corner: rule 18 then drops a part of the move.
bool meets_corner(const Figure& figure, Point by, const std::vector<Target>& obstacles) {
    return std::any_of(obstacles.begin(), obstacles.end(), [&](const Target& target) {
        const std::vector<Impact> all = impacts(figure, by, *target.figure);
        const auto at_once = [&](const Impact& i) { return i.time * length(by) <= flush; };
        return std::any_of(all.begin(), all.end(),
                           [&](const Impact& i) { return at_once(i) && i.normals.size() > 1; }) &&
               std::none_of(all.begin(), all.end(), [&](const Impact& i) { return at_once(i) && i.on_face; });
    });
}

void judge_sensors(const Stage& stage, const Entry& self, const Figure& start, Point by,
                   const abut::Report& report) {
    std::vector<abut::Body> truth;
    for (const Entry* sensor : stage.selected({.role = abut::Role::sensor})) {
        const bool own = sensor->leader && &stage.entries[*sensor->leader] == &self;
        if (own || !masks_admit(self, *sensor)) continue;
        // One that it starts in may be left and entered again.
        const bool said = std::count(report.sensors.begin(), report.sensors.end(), sensor->body) == 1;
        if (!impacts(start, by, sensor->figure).empty() && (said || !overlap(start, sensor->figure))) {
            truth.push_back(sensor->body);
        }
    }
    require(std::is_permutation(truth.begin(), truth.end(), report.sensors.begin(), report.sensors.end()),
            "the sensors passed are wrong", report.sensors.size(), "for", truth.size());
}

// Whether the call may push or carry something, which is then no plain obstacle to it.
bool has_load(const Outcome& outcome, const Track& self) {
    const abut::WalkOptions& options = outcome.call.walk;
    return std::ranges::any_of(outcome.tracks, [&](const Track& other) {
        if (!other.loose()) return false;
        if (options.carry && outcome.clings(other, self)) return true;
        if (!may_meet(self, other, touching) || !outcome.meet(self, other)) return false;
        if (options.push_crates && other.entry->role == abut::Role::crate) return true;
        // One that is freed first, or is one-way, may come to be under a body later.
        return options.carry && outcome.stage.up_of(*other.entry) != Point{} &&
               (comes_within(self.before(), {}, other.before(), touching) || outcome.was_buried(self) ||
                self.after().has_one_way());
    });
}

// Rules 20 to 22 for the bodies other than the mover. True if it had them to reckon with.
bool judge_load(const Outcome& outcome, const Track& self) {
    const bool loaded = outcome.call.op != Op::separate && has_load(outcome, self);
    for (const Track& other : outcome.tracks) {
        require(loaded || &other == &self || other.entry->role == abut::Role::sensor || !other.changed(),
                "a move moves another body", other.entry->body);
    }
    if (!loaded) return false;
    judge_displacements(outcome);
    judge_riders(outcome);
    return true;
}

// Rule 22: a load does not hold a mover back where neither it nor the load has anything else in reach.
void judge_loaded_way(const Outcome& outcome, const Track& self, Point by) {
    if (self.moved == by) return;
    const Vicinity around(outcome, self);
    const auto is_load = [&](const Track* other) {
        return outcome.call.walk.push_crates && other->entry->role == abut::Role::crate;
    };
    require(around.buried || !around.fixed.empty() || !std::ranges::all_of(around.loose, is_load),
            "a mover is held back by crates that have a way to go", self.moved);
}

// Rule 18: the cell named is one that the body touches.
void judge_cell(const Figure& figure, const Entry& other, abut::Cell said) {
    const Point cell{said.x, said.y};
    const Form::Type type = other.posed.form.type;
    if (type != Form::Type::mask && type != Form::Type::tiles)
        return require(cell == Point{-1, -1}, "a contact names a cell of a shape that has none");
    // The parts of a figure that was drawn do not know their cells.
    require(std::ranges::any_of(other.figure.parts,
                                [&](const Part& part) {
                                    return part.cell.x < 0 ||
                                           (part.cell == cell &&
                                            comes_within(figure, {}, Figure({part}), touching));
                                }),
            "a contact names a cell that is not touched", said.x, said.y);
}

void judge_touch(const Stage& stage, const Entry& self, const abut::Contact& contact) {
    if (!contact) return;
    const Entry& other = stage.entry(contact.body);
    require(collide(self, other) && gap(self.figure, other.figure, 2 * flush) <= 2 * flush,
            "a floor, wall or ceiling is not touched", contact.body);
    judge_cell(self.figure, other, contact.cell);
    require(std::abs(length(point(contact.normal)) - pixel) <= 2, "a normal is no unit vector",
            contact.normal);
}

// Whether an ordinary part that slopes by no more than `max_slope` is directly underneath.
bool stands(const Figure& figure, Point up, const std::vector<Target>& obstacles, abut::Fixed max_slope) {
    const Real least = std::cos(radians(max_slope.raw())) + 0.001;
    return std::ranges::any_of(obstacles, [&](const Target& target) {
        return std::ranges::any_of(impacts(figure, -up, *target.figure), [&](const Impact& i) {
            return !i.one_way && i.normals.size() == 1 &&
                   ((i.on_face && cross(i.normals[0], up) == 0) ||
                    real(dot(i.normals[0], up)) > least * length(i.normals[0]));
        });
    });
}

// A walker may stand on the corner or the steep side of a ledge that it could step onto.
// Either way, where a corner of one touches the other, the other has an end within a step.
bool is_ledge(Point up, const Figure& walker, const Figure& ledge, const abut::WalkOptions& options) {
    const auto bears = [&](const Figure& corners, const Figure& faces, Point toward_end) {
        const auto on = [&](const Part& face, Point corner, i64 radius) {
            const auto is_near = [&](Point end) {
                const i128 height = dot(end - corner, toward_end);
                return height >= -2 * flush - radius &&
                       height <= std::max(options.step_up, options.step_down).raw() + 2 * flush + radius;
            };
            return within(face.bounds, {corner, corner}, radius + 2 * flush) &&
                   gap(Figure({face}), Figure({Part({corner}, radius)}), 2 * flush) <= 2 * flush &&
                   (face.radius > 0 || std::ranges::any_of(face.points, is_near));
        };
        for (const Part& part : corners.parts) {
            for (const Point corner : part.points) {
                if (std::ranges::any_of(faces.parts,
                                        [&](const Part& face) { return on(face, corner, part.radius); }))
                    return true;
            }
        }
        return false;
    };
    return bears(walker, ledge, up) || bears(ledge, walker, -up);
}

// Rule 20: or the corner is within a step of other ground, under the side of the walker that rests on it.
bool has_ground_before(Point up, const Figure& walker, Point corner, Point slide,
                       const abut::WalkOptions& options, const std::vector<Target>& obstacles) {
    const i64 step = std::max(options.step_up, options.step_down).raw();
    if (dot(slide, up) >= 0) return false;
    const Figure under(
        {Part({corner, corner - up * step, corner + scaled(slide, real(step) / -real(dot(slide, up)))})});
    return std::ranges::any_of(obstacles, [&](const Target& target) {
        return std::ranges::any_of(target.figure->parts, [&](const Part& part) {
            const Figure ground({part});
            return comes_within(under, {}, ground, touching) && !overlap(walker, ground) &&
                   !comes_within(point_figure(corner), {}, ground, touching);
        });
    });
}

// Rule 23: nothing need slide in a slanted slot that has less than four grid steps of play and does not
// widen.
bool is_in_a_tight_slot(const Figure& figure, Point normal, Point slide,
                        const std::vector<Target>& obstacles) {
    // The normal, and so the slide, has been rounded.
    const auto bars = [&](Point n) { return real(dot(n, slide)) <= 2 * length(n); };
    return std::ranges::any_of(obstacles, [&](const Target& target) {
        return std::ranges::any_of(impacts(figure, scaled(normal, 4.0 / pixel), *target.figure),
                                   [&](const Impact& i) { return std::ranges::any_of(i.normals, bars); });
    });
}

// Rule 20: it holds the walker up, the walker would not slide off it, and no other is wider.
void judge_floor(const Stage& stage, const Entry& self, const abut::WalkOptions& options,
                 const abut::Contact& floor, const std::vector<Target>& obstacles,
                 const std::vector<Target>& rivals) {
    const Point up = stage.up_of(self);
    const Point normal = point(floor.normal);
    const Figure& ground = stage.entry(floor.body).figure;
    require(!is_clear(self.figure, -up * pile_gap, obstacles), "a walker that is free to fall has a floor",
            floor.body);
    const Real upright = real(dot(normal, up)) / pixel;
    const Point side{-up.y, up.x};
    const Point downhill = side * sign(dot(normal, side));
    const Point slide =
        downhill * static_cast<i64>(dot(normal, up)) - up * static_cast<i64>(dot(normal, downhill));
    const auto is_in_a_v = [&] {
        return !is_clear(self.figure, scaled(slide, 0.25) + scaled(normal, 0.002), obstacles) ||
               is_in_a_tight_slot(self.figure, normal, slide, obstacles);
    };
    require(upright >= std::cos(radians(options.max_slope.raw())) - 0.001 ||
                (upright >= 0 &&
                 (is_ledge(up, self.figure, ground, options) || is_in_a_v() ||
                  has_ground_before(up, self.figure, point(floor.point), slide, options, obstacles))),
            "a floor is too steep", floor.normal);
    const i64 width = level_contact(self.figure, ground, up);
    for (const Target& other : rivals) {
        require(other.figure->has_one_way() || self.one_way || self.figure.parts.size() > 1 ||
                    other.figure->parts.size() > 1 || width == 0 ||
                    level_contact(self.figure, *other.figure, up) <= width,
                "the floor is not the widest contact", floor.body, "for", other.body);
    }
}

void judge_stride(const Outcome& outcome, const Entry& self, const Figure& start, const Call& call,
                  const abut::WalkResult& result, bool loaded) {
    const Stage& stage = outcome.stage;
    const std::vector<Target> obstacles = obstacles_of(stage, self, call.selection);
    const Point up = stage.up_of(self);
    const Point side{-up.y, up.x};
    const Point moved = point(result.moved);
    const auto part = [](Point v, Point axis) { return static_cast<i64>(dot(v, axis)); };
    const i64 run = part(call.by, side);
    const i64 rise = part(call.by, up);

    const Real slope = std::tan(call.walk.max_slope.to_double() * std::numbers::pi / 180);
    const Real ledge = real(std::max(call.walk.step_up, call.walk.step_down).raw());
    // A rough floor has a ledge for every pixel or so.
    const Real follow = real(std::abs(run)) * slope + (real(std::abs(run)) / pixel + 2) * ledge;
    const Real aside = real(2 * call.walk.corner.raw() + 32 * flush);
    require(std::abs(real(part(moved, side))) <= real(std::abs(run) + std::abs(rise)) + aside &&
                std::abs(real(part(moved, up))) <= real(std::abs(rise) + std::abs(run)) + follow + aside,
            "a walker jumps", moved);

    // In a very narrow V the normal rounds to a wall's, and then the way up must be shut.
    const i128 facing = dot(point(result.ceiling.normal), up);
    require(
        !result.ceiling || facing < 0 || (facing == 0 && !is_clear(self.figure, up * pile_gap, obstacles)),
        "a ceiling does not face down");
    // What rides it, under another up or hooked round it, would fall with it.
    std::vector<Target> ground = obstacles;
    std::erase_if(ground, [&](const Target& t) {
        const Track& other = outcome.of(stage.entry(t.body));
        return other.carried ||
               (call.walk.carry && other.loose() &&
                !impacts(other.before(), -stage.up_of(*other.entry) * touching, start).empty());
    });
    if (result.floor) judge_floor(stage, self, call.walk, result.floor, obstacles, ground);
    require(result.floor || !stands(self.figure, up, ground, call.walk.max_slope),
            "a walker on gentle ground has no floor");
    if (loaded) return;

    const bool airborne = rise > 0 || is_clear(start, -up * (4 * flush), obstacles);
    if (airborne && is_clear(start, side * run, obstacles) &&
        is_clear(start.shifted(side * run), up * rise, obstacles)) {
        const bool grazes = std::any_of(obstacles.begin(), obstacles.end(), [&](const Target& t) {
            return gap(start, *t.figure, flush) <= flush;
        });
        require(moved == call.by || (grazes && rise <= 0), "a free walk does not reach its end", moved);
    }
    if (length(moved) > flush) return;
    // Its fall, or its way round a corner, may have taken it back to its start.
    const bool may_return =
        call.walk.corner != 0 ||
        (rise != 0 && !is_clear(start.shifted(side * (sign(run) * leeway)), up * rise, obstacles)) ||
        !is_clear(start, side * run, obstacles);
    require(std::abs(run) < leeway || !is_clear(start, side * (sign(run) * leeway), obstacles) ||
                (may_return && (rise != 0 || call.walk.corner != 0)),
            "a walker stays though it has a way to go sideways");
    require(run != 0 || std::abs(rise) < leeway || !is_clear(start, up * (sign(rise) * leeway), obstacles),
            "a walker stays though it has a way to go up or down");
}

}  // namespace

void judge_move(Stage& stage, const Call& call) {
    const Entry& self = stage.entries[call.who];
    abut::MoveResult result;
    abut::Report report;
    const auto make = [&](bool trial, abut::Predicate blocks, abut::Report& lists) {
        const abut::MoveOptions options{.response = call.response,
                                        .filter = stage.filter(call.selection),
                                        .trial = trial,
                                        .push_crates = call.walk.push_crates,
                                        .carry = call.walk.carry};
        result = stage.world.move(self.body, vec(call.by), options, &lists, {}, blocks);
        stage.note_position(result.at);
        stage.note(result.velocity);
        stage.note(i64{result.stuck});
    };
    try_then_make(stage, call.selection, make, report);
    const Outcome outcome(stage, call, report);
    if (!stage.judging) return;

    const Figure& start = outcome.of(self).before();
    const Point moved = outcome.moved(self);
    require(point(result.at) == self.posed.at && point(result.moved) == moved,
            "a move misreports where it ends");
    outcome.require_sound();
    const bool loaded = judge_load(outcome, outcome.of(self));
    if (!self.active) return;
    const std::vector<Target> obstacles = obstacles_of(stage, self, call.selection);
    stage.tally.stuck += i64{result.stuck};
    if (outcome.was_buried(outcome.of(self))) {
        if (self.pushable() && !loaded && (result.stuck || call.by == Point{})) {
            judge_freeing(stage.up_of(self), start, obstacles, 2 * pixel, moved, !result.stuck);
        }
        require(!self.pushable() || result.stuck || !is_buried(self.figure, obstacles),
                "a move ends in overlap");
        return require(length(moved) <= length(call.by) + 2 * pixel + 32 * flush, "a mover jumps", moved);
    }
    require(!result.stuck, "a free body is reported stuck");
    require(length(moved) <= length(call.by) + real(flush * std::ssize(report.contacts)), "a mover jumps",
            moved);
    require(result.hit.body == (report.contacts.empty() ? abut::Body{} : report.contacts[0].body),
            "a move's hit is not its first contact");
    if (loaded) return judge_loaded_way(outcome, outcome.of(self), call.by);
    if (call.response == Response::stop || !result.hit) {
        const abut::Contact& hit = result.hit;
        if (hit && comes_within(self.figure, {}, stage.entry(hit.body).figure, flush))
            judge_cell(self.figure, stage.entry(hit.body), hit.cell);
        judge_stop(stage, start, call.by, obstacles,
                   {static_cast<bool>(hit), hit.body, moved, hit.normal, point(hit.point), flush},
                   OneWay::ignored);
        if (!hit && self.role != abut::Role::sensor) judge_sensors(stage, self, start, call.by, report);
        return;
    }
    require(!is_clear(start, call.by, obstacles), "a free path is blocked");
    ++stage.tally.hits;
    if (call.response == Response::slide && length(moved) <= flush &&
        !meets_corner(start, call.by, obstacles)) {
        const std::optional<Point> way = way_to_go(self.figure, call.by, obstacles);
        // A slide of a few steps may have brought it to the end of the face that took the rest of its move.
        require(!way || !way_to_go(start, call.by, obstacles), "a slider stays though it has a way to go",
                way.value_or(Point{}));
    }
}

void judge_walk(Stage& stage, const Call& call) {
    const Entry& self = stage.entries[call.who];
    abut::WalkResult result;
    abut::Report report;
    const auto make = [&](bool trial, abut::Predicate blocks, abut::Report& lists) {
        abut::WalkOptions options = call.walk;
        options.filter = stage.filter(call.selection);
        options.trial = trial;
        result = stage.world.walk(self.body, vec(call.by), options, &lists, blocks);
        stage.note_position(result.at);
        for (const abut::Contact& contact : {result.floor, result.wall, result.ceiling}) {
            stage.note(contact.body);
            stage.note(contact.normal);
        }
    };
    try_then_make(stage, call.selection, make, report);
    const Outcome outcome(stage, call, report);
    if (self.active) stage.entries[call.who].gait = call.walk;
    if (!stage.judging) return;

    const Figure& start = outcome.of(self).before();
    const bool buried = outcome.was_buried(outcome.of(self));
    require(point(result.at) == self.posed.at && point(result.moved) == outcome.moved(self),
            "a walk misreports where it ends");
    outcome.require_sound();
    const bool loaded = judge_load(outcome, outcome.of(self));
    require(buried || !result.stuck, "a free body is reported stuck");
    require(!result.stuck || result.moved == abut::Vec2{}, "a stuck body moves", result.moved);
    stage.tally.stuck += i64{result.stuck};
    if (buried || !self.active) return;
    for (const abut::Contact& contact : {result.floor, result.wall, result.ceiling})
        judge_touch(stage, self, contact);
    if (result.floor) ++stage.tally.floors;
    if (stage.up_of(self) != Point{}) judge_stride(outcome, self, start, call, result, loaded);
}

void judge_separate(Stage& stage, const Call& call) {
    const Entry& self = stage.entries[call.who];
    const Figure start = self.figure;
    const bool freed = stage.world.separate(self.body, fixed(call.by.x));
    stage.note(i64{freed});
    const Outcome outcome(stage, call, {});
    if (!stage.judging || !self.active) return;
    outcome.require_sound();
    judge_load(outcome, outcome.of(self));
    const std::vector<Target> obstacles = obstacles_of(stage, self);
    if (is_buried(start, obstacles))
        return judge_freeing(stage.up_of(self), start, obstacles, call.by.x, outcome.moved(self), freed);
    require(freed && outcome.moved(self) == Point{}, "separate disturbs a free body");
}

}  // namespace oracle
