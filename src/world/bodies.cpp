// Adding, reading, changing and removing bodies.
#include "geometry/shape_data.hpp"
#include "world/selection.hpp"
#include "world/swing.hpp"

namespace abut {

namespace detail {

namespace {

bool may_have_role(const Call& call, const Shape& shape, Role role) {
    return !is_pushable(role) || !has_chain(shape) ||
           call.refuse(ErrorCode::invalid_shape, "{} cannot have a chain, which can only be an obstacle",
                       role);
}

Way to_way(Vec2 direction) { return way_of(signs(to_point(direction))); }
Vec2 to_direction(Way way) { return to_vec(axis_of(way) * one_pixel); }

// Gives a body the placement that `change` makes of its own.
template <class Change>
void reshape(WorldData& world, const char* name, Body body, Change&& change) {
    const Call call(world, name);
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot) return;
    Placed placed = world.placed(slot);
    change(placed);
    const Placement placement(placed);
    if (!call.accept("the shape", placement.fault()) ||
        !may_have_role(call, placed.shape, world.cores[slot].role))
        return;
    const Point by = placement.figure().at - world.rests[slot].at;
    const Fixed turn = placed.angle - world.placed(slot).angle;
    const auto follow = [&](Slot sensor) {
        Placed own = swung(world.placed(sensor), world.rests[slot].at, turn.valid() ? turn : 0);
        own.at += to_vec(by);
        return own;
    };
    bool stay_in_range = true;
    world.for_each_attached(
        slot, [&](Slot sensor) { stay_in_range = stay_in_range && !Placement(follow(sensor)).fault(); });
    if (!call.in_range(stay_in_range)) return;
    world.for_each_attached(slot,
                            [&](Slot sensor) { world.set_placement(sensor, Placement(follow(sensor))); });
    world.set_placement(slot, placement);
}

ABUT_FLATTEN ABUT_NOINLINE void checked_place(WorldData& world, Body body, Vec2 at) {
    const Call call(world, "place");
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot || !call.position("at", at)) return;
    const Point by = to_point(at) - world.rests[slot].at;
    if (call.in_range(world.can_shift(slot, by))) world.shift(slot, by);
}

}  // namespace

}  // namespace detail

using detail::BodyCore;
using detail::Call;
using detail::no_slot;
using detail::Slot;
using detail::WorldData;

ABUT_FLATTEN Body World::add(const BodyDef& def) {
    WorldData& world = *data_;
    const Call call(world, "add");
    const detail::Placement placement(def.shape, def.at, def.scale, def.angle);
    if (!call.may_write() || !call.position("at", def.at) || !call.accept("the shape", placement.fault()) ||
        !call.role(def.role) || !call.kind("the kind", def.kind) || !call.direction("facing", def.facing) ||
        !call.direction("up", def.up) || !detail::may_have_role(call, def.shape, def.role)) {
        return {};
    }
    if (world.free_slots.empty()) {
        if (world.cores.size() == max_bodies) {
            call.refuse(ErrorCode::limit, "the world is full, with {} bodies", max_bodies);
            return {};
        }
        world.free_slots.push_back(world.cores.grow());
        world.rests.grow();
    }
    const Slot slot = world.free_slots.back();
    world.free_slots.pop_back();
    ++world.body_count;

    BodyCore& core = world.cores[slot];
    core.alive = true;
    core.layers = def.layers;
    core.mask = def.mask;
    world.set_kind(slot, def.kind.id);
    core.one_way = def.one_way;
    core.facing = detail::to_way(def.facing);
    core.up = detail::to_way(def.up);
    world.rests[slot].user = def.user;
    world.set_role(slot, def.role);
    world.set_placement(slot, placement);
    world.set_active(slot, def.active);
    return world.handle(slot);
}

void World::remove(Body body) {
    WorldData& world = *data_;
    const Slot slot = Call(world, "remove").body_to_change(body);
    if (slot == no_slot) return;
    world.set_active(slot, false);
    world.set_role(slot, Role::solid);
    if (world.cores[slot].tethered) {
        world.tether(slot, no_slot);
        world.untie_followers(slot);
    }
    world.set_kind(slot, 0);
    world.set_pose(slot, nullptr);
    world.set_gait(slot, {});
    BodyCore& core = world.cores[slot];
    BodyCore vacant;
    vacant.generation = core.generation + 1;
    core = vacant;
    // A slot that has used up its generations is retired, so that no handle ever comes round again.
    if (core.generation >> detail::generation_bits == 0) world.free_slots.push_back(slot);
    --world.body_count;
}

bool World::contains(Body body) const { return data_->slot_of(body) != no_slot; }
std::size_t World::size() const { return data_->body_count; }

void World::bodies(std::vector<Body>& out) const {
    out.clear();
    for (Slot slot = 0; slot < data_->cores.size(); ++slot) {
        if (data_->cores[slot].alive) out.push_back(data_->handle(slot));
    }
}

void World::bodies(std::vector<Body>& out, const Filter& filter, Predicate predicate) const {
    out.clear();
    if (!Call(*data_, "bodies").filter(filter)) return;
    const detail::Selection selection(*data_, filter, predicate);
    if (selection.names_few(data_->cores.size() / 8)) {
        selection.each_named([&](Slot slot) {
            if (selection.passes(slot)) out.push_back(data_->handle(slot));
            return true;
        });
        std::ranges::sort(out);
        return;
    }
    for (Slot slot = 0; slot < data_->cores.size(); ++slot) {
        if (data_->cores[slot].active && selection.passes(slot)) out.push_back(data_->handle(slot));
    }
}

BodyDef World::get(Body body) const {
    const Slot slot = Call(*data_, "get").body(body);
    if (slot == no_slot) return {};
    const BodyCore& core = data_->cores[slot];
    Placed placed = data_->placed(slot);
    return {std::move(placed.shape),
            placed.at,
            placed.scale,
            placed.angle,
            core.role,
            {core.kind},
            core.layers,
            core.mask,
            core.one_way,
            core.active,
            data_->rests[slot].user,
            detail::to_direction(core.facing),
            detail::to_direction(core.up)};
}

Vec2 World::position(Body body) const {
    const Slot slot = Call(*data_, "position").body(body);
    return slot == no_slot ? Vec2{} : to_vec(data_->rests[slot].at);
}

Rect World::bounds(Body body) const {
    const Slot slot = Call(*data_, "bounds").body(body);
    return slot == no_slot ? Rect{} : to_rect(data_->cores[slot].bounds);
}

Fixed World::angle(Body body) const {
    const Slot slot = Call(*data_, "angle").body(body);
    return slot == no_slot ? Fixed{} : data_->placed(slot).angle;
}

Role World::role(Body body) const {
    const Slot slot = Call(*data_, "role").body(body);
    return slot == no_slot ? Role::solid : data_->cores[slot].role;
}

Kind World::kind_of(Body body) const {
    const Slot slot = Call(*data_, "kind_of").body(body);
    return {slot == no_slot ? 0 : data_->cores[slot].kind};
}

bool World::active(Body body) const {
    const Slot slot = Call(*data_, "active").body(body);
    return slot != no_slot && data_->cores[slot].active;
}

std::uint64_t World::user(Body body) const {
    const Slot slot = Call(*data_, "user").body(body);
    return slot == no_slot ? 0 : data_->rests[slot].user;
}

ABUT_FLATTEN void World::place(Body body, Vec2 at) {
    using namespace detail;
    WorldData& world = *data_;
    const Slot slot = world.slot_of(body);
    if (slot != no_slot && CallbackGuard::none_lives() && within(to_point(at), position_limit)) [[likely]] {
        // What stays within its listing stays in range.
        const BodyCore& core = world.cores[slot];
        const Point by = to_point(at) - world.rests[slot].at;
        if (core.active && !core.tethered && world.index.has_room(slot, core.bounds + by)) {
            world.shift_within_listing(slot, by);
            return;
        }
    }
    checked_place(world, body, at);
}

void World::set_placed(Body body, const Placed& placed) {
    detail::reshape(*data_, "set_placed", body, [&](Placed& own) { own = placed; });
}

void World::set_shape(Body body, const Shape& shape) {
    detail::reshape(*data_, "set_shape", body, [&](Placed& own) { own.shape = shape; });
}

void World::set_scale(Body body, Scale scale) {
    detail::reshape(*data_, "set_scale", body, [&](Placed& own) { own.scale = scale; });
}

void World::set_angle(Body body, Fixed degrees) {
    detail::reshape(*data_, "set_angle", body, [&](Placed& own) { own.angle = degrees; });
}

void World::set_role(Body body, Role role) {
    const Call call(*data_, "set_role");
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot || !call.role(role) || !detail::may_have_role(call, data_->placed(slot).shape, role))
        return;
    data_->set_role(slot, role);
}

void World::set_kind(Body body, Kind kind) {
    const Call call(*data_, "set_kind");
    const Slot slot = call.body_to_change(body);
    if (slot != no_slot && call.kind("the kind", kind)) data_->set_kind(slot, kind.id);
}

void World::set_layers(Body body, std::uint64_t layers, std::uint64_t mask) {
    const Slot slot = Call(*data_, "set_layers").body_to_change(body);
    if (slot == no_slot) return;
    data_->cores[slot].layers = layers;
    data_->cores[slot].mask = mask;
}

void World::set_one_way(Body body, bool one_way) {
    const Slot slot = Call(*data_, "set_one_way").body_to_change(body);
    if (slot == no_slot || data_->cores[slot].one_way == one_way) return;
    // An actor joins or leaves the index's crowd.
    const bool active = data_->cores[slot].active;
    data_->set_active(slot, false);
    data_->cores[slot].one_way = one_way;
    data_->set_active(slot, active);
}

void World::set_facing(Body body, Vec2 facing) {
    const Call call(*data_, "set_facing");
    const Slot slot = call.body_to_change(body);
    if (slot != no_slot && call.direction("facing", facing))
        data_->cores[slot].facing = detail::to_way(facing);
}

void World::set_up(Body body, Vec2 up) {
    const Call call(*data_, "set_up");
    const Slot slot = call.body_to_change(body);
    if (slot != no_slot && call.direction("up", up)) data_->cores[slot].up = detail::to_way(up);
}

void World::set_user(Body body, std::uint64_t user) {
    const Slot slot = Call(*data_, "set_user").body_to_change(body);
    if (slot != no_slot) data_->rests[slot].user = user;
}

void World::set_active(Body body, bool active) {
    const Slot slot = Call(*data_, "set_active").body_to_change(body);
    if (slot != no_slot) data_->set_active(slot, active);
}

void World::set_active(Kind kind, bool active) {
    const Call call(*data_, "set_active");
    if (!call.may_write() || !call.kind("the kind", kind)) return;
    data_->roster.each(kind.id, data_->kind_parents(), [&](Slot slot) {
        data_->set_active(slot, active);
        return true;
    });
}

void World::set_active(const Rect& rect, Region region, bool active, const Filter& filter) {
    const Call call(*data_, "set_active");
    if (!call.may_write() || !call.rect(rect) || !call.filter(filter) ||
        !call.require(region <= Region::outside, "the region is {}, but must be inside or outside",
                      static_cast<int>(region))) {
        return;
    }
    const detail::Selection selection(*data_, filter);
    const detail::Box box = detail::to_box(rect);
    for (Slot slot = 0; slot < data_->cores.size(); ++slot) {
        const BodyCore& core = data_->cores[slot];
        // A body of no size is inside where a point would be.
        const detail::Box bounds = join(core.bounds, {core.bounds.lo, core.bounds.lo + detail::Point{1, 1}});
        const bool inside = has_area(box) && overlaps(box, bounds);
        if (core.alive && inside == (region == Region::inside) && selection.passes(slot))
            data_->set_active(slot, active);
    }
}

}  // namespace abut
