// GameMaker's moves. It has no roles, so these work whatever the roles are.
#include <abut/gml.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <span>

#include "gml/selection.hpp"

namespace abut::gml {
namespace {

constexpr Fixed one_grid_step = Fixed::from_raw(1);

Vec2 lengthdir(Fixed distance, Fixed dir) { return rotate({distance, 0}, -dir); }
Fixed distance_limit(Fixed maxdist) { return maxdist.valid() && maxdist <= 0 ? 1000 : maxdist; }

/// Lends bodies other roles for as long as it lives.
class BorrowedRoles {
public:
    explicit BorrowedRoles(World& world) : world_(&world) {}
    BorrowedRoles(const BorrowedRoles&) = delete;
    BorrowedRoles(BorrowedRoles&&) = delete;
    BorrowedRoles& operator=(const BorrowedRoles&) = delete;
    BorrowedRoles& operator=(BorrowedRoles&&) = delete;

    ~BorrowedRoles() {
        for (std::size_t i = 0; i < size_; ++i) lend(i, own_role(i));
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    Body body(std::size_t i) { return entry(i).body; }
    Role own_role(std::size_t i) { return entry(i).role; }

    /// Lists a body, once.
    void note(Body body) {
        if (std::ranges::find(few_, body, &Entry::body) != few_.end()) return;
        if (size_ >= few_.size()) {
            if (!among_rest_.insert(body).second) return;
            rest_.emplace_back();
        }
        entry(size_++) = {body, world_->role(body)};
    }

    /// Lists the selected bodies that a move could bring the i-th up against.
    void note_near(std::size_t i, Vec2 by, const Selection& selection) {
        const Fixed reach = (2 * (abs(by.x) + abs(by.y))) + world_->options().unstick + 1;
        const Rect box = world_->bounds(body(i));
        const auto held = [](Fixed coordinate) { return clamp(coordinate, -4'194'303, 4'194'303); };
        const Vec2 low{held(box.x - reach), held(box.y - reach)};
        const Vec2 high{held(box.right() + reach), held(box.bottom() + reach)};
        if (!low.valid() || !high.valid()) return;
        Filter filter = selection.filter();
        filter.bounds_only = true;
        const Placed around{.shape = Shape::box(low.x, low.y, high.x - low.x, high.y - low.y)};
        static_cast<void>(world_->overlap(around, filter, [&](Body other) {
            if (selection(other)) note(other);
            return false;
        }));
    }

    void lend(std::size_t i, Role role) {
        if (role != world_->role(body(i))) world_->set_role(body(i), role);
    }

private:
    struct Entry {
        Body body{};
        Role role{};
    };

    Entry& entry(std::size_t i) { return i < few_.size() ? few_[i] : rest_[i - few_.size()]; }

    World* world_;
    // Only a crowd allocates.
    std::array<Entry, 32> few_{};
    std::vector<Entry> rest_;
    std::set<Body> among_rest_;
    std::size_t size_ = 0;
};

/// Whether `body` is attached to `leader`, perhaps by way of others.
bool follows(const World& world, Body body, Body leader) {
    while (body && body != leader && world.role(body) == Role::sensor) body = world.leader(body);
    return body == leader;
}

/// How far the body could go. Nothing if it may not move at all: it is inactive, or the world has refused.
std::optional<SweepHit> sweep_to_solid(const World& world, Body body, Vec2 way) {
    if (!world.active(body)) return std::nullopt;
    const BodyDef def = world.get(body);
    const SolidTo solid(world, body, def);
    const SweepHit hit = world.sweep(placed_at(def, def.at), way, solid.filter(), solid);
    if (!hit && hit.at != def.at + way) return std::nullopt;
    return hit;
}

/// The convex pieces and outlines of a body near a rectangle.
std::vector<Shape> convex_shapes(const World& world, Body body, const Rect& view) {
    std::vector<Shape> pieces;
    world.draw(view,
               {.polygon = [&](Body, std::span<const Vec2> points,
                               bool) { pieces.push_back(Shape::polygon(points)); },
                .circle = [&](Body, Vec2 at, Fixed radius,
                              bool) { pieces.push_back(Shape::circle(at.x, at.y, radius)); },
                .edge = [&](Body, Vec2 from, Vec2 to, bool) { pieces.push_back(Shape::chain({from, to})); },
                .capsule = [&](Body, Vec2 a, Vec2 b, Fixed radius,
                               bool) { pieces.push_back(Shape::capsule(a.x, a.y, b.x, b.y, radius)); }},
               {.only = body});
    return pieces;
}

/// How far along `way` a mover, already shifted by `shift`, must be to have left one piece of an obstacle
/// that it overlaps now. Convex pieces overlap over a single stretch, whose end a sweep back from beyond it
/// finds.
Fixed way_out(const std::vector<Shape>& own, Vec2 shift, Vec2 way, const std::vector<Shape>& obstacle) {
    for (const Shape& theirs : obstacle) {
        for (const Shape& mine : own) {
            if (mine.type() == ShapeType::chain || !overlaps({mine, shift}, {theirs})) continue;
            return length(sweep({mine, way}, shift - way, {theirs}).at);
        }
    }
    return 0;
}

/// One call of `move_and_collide`, whose caller and obstacles have roles that collide.
class Slider {
public:
    Slider(World& world, Body body, const Selection& selection, Vec2 off, Vec2 most)
        : world_(&world),
          body_(body),
          selection_(&selection),
          start_(world.position(body)),
          off_(off),
          most_(most) {}

    std::vector<Body> run(Vec2 by) {
        by = held(by);
        // GameMaker's sidesteps come to about this much. A fall alone gets no more, or it would creep down
        // slopes.
        const Vec2 along = climbing_axis(by);
        const bool falls = dot(along, world_->options().up) < 0;
        Fixed leeway = std::max(dot(by, along) * 0.7071, Fixed(falls ? 0 : 1));
        for (int ledges = 0;; ++ledges) {
            const Vec2 before = world_->position(body_);
            slide(by);
            const Fixed rest = dot(before + by - world_->position(body_), along);
            const bool head_on = std::ranges::count(report_.contacts, -along, &Contact::normal) > 0;
            if (!head_on || !(rest > 0) || ledges == most_ledges) break;
            const std::optional<Vec2> aside = way_round(along, std::min(leeway, highest_ledge));
            if (!aside) break;
            slide(*aside);
            leeway -= abs(aside->x) + abs(aside->y);
            by = along * rest;
        }
        return std::move(met_);
    }

private:
    static constexpr Fixed highest_ledge = 4;
    static constexpr int most_ledges = 256;

    [[nodiscard]] Vec2 held(Vec2 moved) const {
        const auto hold = [](Fixed value, Fixed most) {
            return most.valid() && most < 0 ? value : clamp(value, -most, most);
        };
        return {hold(moved.x, most_.x), hold(moved.y, most_.y)};
    }
    [[nodiscard]] bool allows(Vec2 at) const { return held(at - start_) == at - start_; }

    /// The way along which ledges are taken: across the world's up if the move has such a part, or else its
    /// main way.
    [[nodiscard]] Vec2 climbing_axis(Vec2 by) const {
        const Vec2 up = world_->options().up;
        bool level = abs(by.x) >= abs(by.y);
        if (up != Vec2{}) level = up.y != 0 ? by.x != 0 : by.y == 0;
        return level ? Vec2(by.x < 0 ? -1 : 1, 0) : Vec2(0, by.y < 0 ? -1 : 1);
    }

    void slide(Vec2 by) {
        const auto respond = [&](const Contact& contact) {
            return dot(contact.normal, off_) < 0 ? Response::stop : Response::slide;
        };
        const auto move = [&](Vec2 part, bool trial, Report* report) {
            return world_->move(body_, part, {.trial = trial, .carry = false}, report, respond, *selection_)
                .at;
        };
        const auto goes_too_far = [&](Vec2, Vec2 part) { return !allows(move(part, true, nullptr)); };
        const bool limited = by.valid() && (most_.x >= 0 || most_.y >= 0);
        const Bisection cut = limited ? bisect({}, by, goes_too_far, one_grid_step) : Bisection{};
        // What turned it past its limit is met too.
        move(cut ? cut.point : by, cut.found, &report_);
        if (cut) move(cut.clear, false, nullptr);
        for (const Contact& contact : report_.contacts) {
            if (std::ranges::find(met_, contact.body) == met_.end()) met_.push_back(contact.body);
        }
    }

    /// The least shift across the way, up to `limit`, from which the body could go on.
    [[nodiscard]] std::optional<Vec2> way_round(Vec2 along, Fixed limit) const {
        const BodyDef def = world_->get(body_);
        const SolidTo admits(*world_, body_, def);
        const auto blocks = [&](Body other) { return (*selection_)(other) && admits(other); };
        const auto sweep = [&](Vec2 from, Vec2 by) {
            return world_->sweep(placed_at(def, from), by, {.ignore = body_}, blocks);
        };
        const Vec2 nudge = along * one_grid_step;
        const Vec2 first = along.x != 0 ? Vec2(0, -1) : Vec2(-1, 0);
        for (int pixels = 1; pixels - 1 < limit; ++pixels) {
            for (const Vec2 side : {first, -first}) {
                if (off_ != Vec2() && dot(side, off_) <= 0) continue;
                const Vec2 out = sweep(def.at, side * std::min(Fixed(pixels), limit)).at;
                if (sweep(out, nudge)) continue;
                const Vec2 back = sweep(out + nudge, def.at - out).at - nudge;
                if (allows(back)) return back - def.at;
            }
        }
        return std::nullopt;
    }

    World* world_;
    Body body_;
    const Selection* selection_;
    Vec2 start_;
    Vec2 off_;
    Vec2 most_;
    Report report_;
    std::vector<Body> met_;
};

}  // namespace

void Instance::move_bounce_solid(bool advanced, Fixed& hspeed, Fixed& vspeed) {
    const Alias alias(__func__);
    const Vec2 speed{hspeed, vspeed};
    std::optional<SweepHit> hit = sweep_to_solid(*world_, id_, speed);
    if (hit && hit->inside && place_free(x() - hspeed, y() - vspeed)) {
        world_->place(id_, world_->position(id_) - speed);
        hit = sweep_to_solid(*world_, id_, speed);
    }
    if (!hit || !hit->found || hit->inside) return;

    const auto is_blocked = [&](Vec2 way) {
        return sweep_to_solid(*world_, id_, way).value_or(SweepHit{}).found;
    };
    Vec2 turned = -speed;
    if (advanced) {
        // A pixel's own face says little of the slope that it is part of.
        const BodyDef met = world_->get(hit->body);
        const bool pixels = met.shape.type() == ShapeType::mask || met.shape.type() == ShapeType::tiles;
        const Vec2 lie = pixels ? world_->smooth_normal(hit->point, 4, {.only = hit->body}) : Vec2();
        const Vec2 normal = dot(lie, speed) < 0 ? lie : hit->normal;
        const Vec2 mirrored = speed - normal * (2 * dot(speed, normal));
        if (!is_blocked(mirrored)) turned = mirrored;
    } else if (const bool across = is_blocked({hspeed, 0}); across != is_blocked({0, vspeed})) {
        turned = across ? Vec2(-hspeed, vspeed) : Vec2(hspeed, -vspeed);
    }
    hspeed = turned.x;
    vspeed = turned.y;
}

void Instance::move_contact_solid(Fixed dir, Fixed maxdist) {
    const Alias alias(__func__);
    if (const auto hit = sweep_to_solid(*world_, id_, lengthdir(distance_limit(maxdist), dir))) {
        world_->place(id_, hit->at);
    }
}

void Instance::move_outside_solid(Fixed dir, Fixed maxdist) {
    const Alias alias(__func__);
    const Fixed limit = distance_limit(maxdist);
    const Vec2 way = lengthdir(limit, dir);
    if (!sweep_to_solid(*world_, id_, way)) return;
    const BodyDef def = world_->get(id_);
    const SolidTo solid(*world_, id_, def);
    const auto overlapped = [&](Vec2 shift) {
        return world_->overlap(placed_at(def, def.at + shift), solid.filter(), solid);
    };
    Body obstacle = overlapped({});
    if (!obstacle) return;

    const Rect box = world_->bounds(id_);
    const std::vector<Shape> own = convex_shapes(*world_, id_, box);
    Vec2 shift;
    // On a slanting way, rounding can leave a sliver of overlap; the least advance grows until that is past.
    Fixed least = one_grid_step;
    for (Fixed gone = 0; obstacle && gone < limit; obstacle = overlapped(shift)) {
        const Rect view{box.x + shift.x, box.y + shift.y, box.w, box.h};
        const Fixed out = way_out(own, shift, way, convex_shapes(*world_, obstacle, view));
        least = out > gone + least ? one_grid_step : least * 2;
        gone = std::min(std::max(out, gone + least / 2), limit);
        shift = lengthdir(gone, dir);
    }
    world_->place(id_, def.at + shift);
}

std::vector<Body> Instance::move_and_collide(Fixed dx, Fixed dy, const ObjArg& obj, int /*iterations*/,
                                             Fixed xoff, Fixed yoff, Fixed max_x, Fixed max_y) {
    const Alias alias(__func__);
    const Vec2 by{dx, dy};
    if (!world_->contains(id_) || !Vec2(xoff, yoff).valid()) {
        world_->move(id_, Vec2(xoff, yoff));  // To be refused, and say why.
        return {};
    }

    // A crate collides with all but sensors, so those among `obj` become solids. The caller's own go with it.
    const Selection selection(*world_, obj, id_);
    BorrowedRoles roles(*world_);
    roles.note(id_);
    roles.note_near(0, by, selection);
    for (std::size_t i = 1; i < roles.size(); ++i) {
        if (roles.own_role(i) == Role::sensor && !follows(*world_, roles.body(i), id_))
            roles.lend(i, Role::solid);
    }
    roles.lend(0, Role::crate);
    return Slider(*world_, id_, selection, {xoff, yoff}, {max_x, max_y}).run(by);
}

PushResult Instance::move_pushed(Fixed hsp, Fixed vsp, const ObjArg& obj, Report* report) {
    const Alias alias(__func__);
    const Vec2 by{hsp, vsp};
    const Selection selection(*world_, obj, id_);
    BorrowedRoles roles(*world_);
    if (world_->contains(id_)) {
        // A wall, or a sensor that follows its parent, is left as it is.
        const auto stays = [&](std::size_t i) {
            return roles.own_role(i) == Role::solid
                       ? !selection.names(roles.body(i))
                       : roles.own_role(i) == Role::sensor && world_->leader(roles.body(i));
        };
        roles.note(id_);
        for (std::size_t i = 0; i < roles.size(); ++i) {
            if (i == 0 || !stays(i)) roles.note_near(i, by, selection);
        }
        // Each takes the role nearest its own that the caller can push: an actor passes through other actors.
        const Role caller = roles.own_role(0);
        for (std::size_t i = 1; i < roles.size(); ++i) {
            const bool blocks = roles.own_role(i) == Role::solid || roles.own_role(i) == Role::crate;
            if (!stays(i)) roles.lend(i, blocks || caller == Role::actor ? Role::crate : Role::actor);
        }
        if (caller == Role::sensor) roles.lend(0, Role::solid);
    }
    return world_->push(id_, by, {}, report, selection);
}

}  // namespace abut::gml
