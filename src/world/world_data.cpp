#include "world/world_data.hpp"

#include <algorithm>

#include "geometry/shape_data.hpp"
#include "math/convert.hpp"

namespace abut::detail {

namespace {

std::span<const Tether> tethers_from(const std::vector<Tether>& all, Slot from) {
    const auto first = std::lower_bound(all.begin(), all.end(), Tether{from, 0});
    return {first, std::lower_bound(first, all.end(), Tether{from, no_slot})};
}

}  // namespace

Placed WorldData::placed(Slot slot) const {
    const BodyCore& core = cores[slot];
    const Point at = rests[slot].at;
    if (core.pose == BodyCore::no_pose)
        return {ShapeAccess::box(core.bounds - at, core.is_sprite), to_vec(at)};
    if (core.is_scaled_box) {
        const auto& [sides, scale] = scaled_boxes[core.pose];
        return {ShapeAccess::box({{sides[0], sides[1]}, {sides[2], sides[3]}}, core.is_sprite), to_vec(at),
                scale};
    }
    if (core.pose == circle_pose) return {ShapeAccess::make(ShapeType::circle, core.bounds - at), to_vec(at)};
    const Pose& pose = poses[core.pose];
    return {pose.shape, to_vec(at), pose.scale, pose.angle};
}

Slot WorldData::leader_of(Slot follower) const {
    if (!cores[follower].tethered) return no_slot;
    const auto ties = tethers_from(leaders, follower);
    return ties.empty() ? no_slot : ties[0].to;
}

std::span<const Tether> WorldData::followers_of(Slot leader) const {
    return cores[leader].tethered ? tethers_from(followers, leader) : std::span<const Tether>{};
}

bool WorldData::follows(Slot follower, Slot leader) {
    // The way up to the leader is no longer than it has followers, so count those while going up. Then either
    // end of a long chain is soon done.
    follower_scratch.assign(1, leader);
    std::span<const Tether> ties;
    for (Slot ahead = follower; ahead != no_slot; ahead = leader_of(ahead)) {
        if (ahead == leader) return true;
        while (ties.empty()) {
            if (follower_scratch.empty()) return false;
            ties = followers_of(follower_scratch.back());
            follower_scratch.pop_back();
        }
        follower_scratch.push_back(ties.front().to);
        ties = ties.subspan(1);
    }
    return false;
}

void WorldData::tether(Slot follower, Slot leader) {
    const auto place = [](std::vector<Tether>& all, Tether tie) {
        return std::lower_bound(all.begin(), all.end(), tie);
    };
    if (const Slot old = leader_of(follower); old != no_slot) {
        leaders.erase(place(leaders, {follower, old}));
        followers.erase(place(followers, {old, follower}));
    }
    if (leader == no_slot) return;
    leaders.insert(place(leaders, {follower, leader}), {follower, leader});
    followers.insert(place(followers, {leader, follower}), {leader, follower});
    cores[follower].tethered = true;
    cores[leader].tethered = true;
}

void WorldData::untie_followers(Slot leader) {
    const std::span<const Tether> ties = followers_of(leader);
    if (ties.size() == 1) {
        tether(ties[0].to, no_slot);
    } else if (!ties.empty()) {
        std::erase_if(leaders, [&](const Tether& tie) { return tie.to == leader; });
        std::erase_if(followers, [&](const Tether& tie) { return tie.from == leader; });
    }
}

ABUT_NOINLINE void WorldData::set_active(Slot slot, bool active) {
    BodyCore& core = cores[slot];
    if (core.active == active) return;
    core.active = active;
    if (active) {
        index.insert(slot, core.bounds, in_crowd(core), static_cast<std::uint8_t>(Note::of(core).bits));
    } else {
        index.remove(slot);
    }
}

ABUT_NOINLINE void WorldData::set_role(Slot slot, Role role) {
    if (cores[slot].role == role) return;
    const bool active = cores[slot].active;
    set_active(slot, false);
    sensor_count -= static_cast<std::size_t>(cores[slot].role == Role::sensor);
    sensor_count += static_cast<std::size_t>(role == Role::sensor);
    cores[slot].role = role;
    set_active(slot, active);
    if (slot / 64 >= sensor_bits.size()) sensor_bits.resize(slot / 64 + 1);
    sensor_bits[slot / 64] &= ~(u64{1} << (slot % 64));
    sensor_bits[slot / 64] |= static_cast<u64>(role == Role::sensor) << (slot % 64);
}

void WorldData::set_pose(Slot slot, const Pose* pose) {
    BodyCore& core = cores[slot];
    if (core.is_scaled_box) {
        scaled_boxes.remove(core.pose);
    } else if (core.pose != BodyCore::no_pose && core.pose != circle_pose) {
        poses.remove(core.pose);
    }
    core.pose = BodyCore::no_pose;
    core.is_scaled_box = false;
    core.form = pose != nullptr ? pose->form : Form::other;
    if (pose == nullptr) return;

    if (pose->is_shared) {
        if (circle_pose == BodyCore::no_pose) circle_pose = poses.add(*pose);
        core.pose = circle_pose;
    } else if (const Box box = ShapeAccess::bounds(pose->shape);
               pose->is_box() && pose->angle == 0 && within(box, INT32_MAX)) {
        const auto side = [](i64 v) { return static_cast<std::int32_t>(v); };
        core.is_scaled_box = true;
        core.pose =
            scaled_boxes.add({{side(box.lo.x), side(box.lo.y), side(box.hi.x), side(box.hi.y)}, pose->scale});
    } else {
        core.pose = poses.add(*pose);
    }
    if (core.form == Form::other || core.form == Form::circle) return;
    while (pieces.size() <= slot) pieces.grow();
    pieces[slot] = {pose->sole};
}

ABUT_NOINLINE void WorldData::set_placement(Slot slot, const Placement& placement) {
    set_pose(slot, placement.pose());
    const Figure fresh = placement.figure();
    BodyCore& core = cores[slot];
    const Note before = Note::of(core);
    core.is_box = fresh.pose == nullptr;
    core.is_sprite = placement.is_sprite();
    rests[slot].at = fresh.at;
    set_bounds(slot, fresh.bounds);
    if (core.active && Note::of(core).bits != before.bits) {
        set_active(slot, false);
        set_active(slot, true);
    }
}

void WorldData::change_gait(Slot slot, Gait gait) {
    if (slot >= gaits.size()) gaits.resize(slot + std::size_t{1});
    gaits[slot] = gait;
}

ABUT_NOINLINE bool WorldData::can_shift_attached(Slot slot, Point by) {
    bool fits = true;
    for_each_attached(slot, [&](Slot sensor) { fits = fits && in_range(placed_figure(sensor).shifted(by)); });
    return fits;
}

ABUT_NOINLINE void WorldData::shift_attached(Slot slot, Point by) {
    for_each_attached(slot, [&](Slot sensor) { shift_alone(sensor, by); });
}

}  // namespace abut::detail
