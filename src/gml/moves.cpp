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

}  // namespace

void Instance::move_contact_solid(Fixed dir, Fixed maxdist) {
    if (const auto hit = sweep_to_solid(*world_, id_, lengthdir(distance_limit(maxdist), dir))) {
        world_->place(id_, hit->at);
    }
}

void Instance::move_outside_solid(Fixed dir, Fixed maxdist) {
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
    const auto held = [](Fixed value, Fixed most) {
        return most.valid() && most < 0 ? value : clamp(value, -most, most);
    };
    Vec2 by{held(dx, max_x), held(dy, max_y)};
    std::vector<Body> met;
    if (!world_->contains(id_) || !Vec2(xoff, yoff).valid()) {
        world_->move(id_, Vec2(xoff, yoff));  // To be refused, and say why.
        return met;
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

    const auto respond = [&](const Contact& contact) {
        return dot(contact.normal, {xoff, yoff}) < 0 ? Response::stop : Response::slide;
    };
    const auto slides_too_far = [&](Vec2, Vec2 part) {
        const Vec2 moved = world_->move(id_, part, {.trial = true}, nullptr, respond, selection).moved;
        return moved != Vec2(held(moved.x, max_x), held(moved.y, max_y));
    };
    Report report;
    if (by.valid() && (max_x >= 0 || max_y >= 0)) {
        if (const Bisection cut = bisect({}, by, slides_too_far, one_grid_step)) {
            world_->move(id_, cut.point, {.trial = true}, &report, respond, selection);
            by = cut.clear;
        }
    }
    world_->move(id_, by, {}, report.contacts.empty() ? &report : nullptr, respond, selection);
    for (const Contact& contact : report.contacts) {
        if (std::ranges::find(met, contact.body) == met.end()) met.push_back(contact.body);
    }
    return met;
}

PushResult Instance::move_pushed(Fixed hsp, Fixed vsp, const ObjArg& obj, Report* report) {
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
