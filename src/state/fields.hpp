// The one list of all that decides a world's later answers. The hash, the bytes and the comparison of two
// worlds are each a sink for it, and reader.cpp takes it back. What is added here needs a new
// `bytes_version`.
#pragma once

#include <array>

#include "math/convert.hpp"
#include "world/world_data.hpp"

namespace abut::detail {

/// All of a body but its shape and its handle. The order is that of the bytes.
struct BodyFields {
    enum Field : std::uint8_t {
        x,
        y,
        user,
        kind,
        role,
        angle,
        scale_x,
        scale_y,
        layers,
        mask,
        one_way,
        active,
        facing,
        up,
        leader,
        carries,
        max_slope,
        step,
        drop_through,
        count
    };
    static constexpr std::array<const char*, count> names = {
        "at",     "at",      "user",      "kind",    "role",        "angle",  "scale",
        "scale",  "layers",  "mask",      "one_way", "active",      "facing", "up",
        "leader", "carries", "max_slope", "step",    "drop_through"};

    std::array<i64, count> values{};
    Shape shape;

    BodyFields() = default;
    BodyFields(const WorldData& world, Slot slot) {
        const BodyCore& core = world.cores[slot];
        const BodyRest& rest = world.rests[slot];
        Placed placed = world.placed(slot);
        shape = std::move(placed.shape);
        values[x] = rest.at.x;
        values[y] = rest.at.y;
        values[user] = static_cast<i64>(rest.user);
        values[kind] = core.kind;
        values[role] = static_cast<i64>(core.role);
        values[angle] = placed.angle.raw();
        values[scale_x] = placed.scale.x.raw();
        values[scale_y] = placed.scale.y.raw();
        values[layers] = static_cast<i64>(core.layers);
        values[mask] = static_cast<i64>(core.mask);
        values[one_way] = static_cast<i64>(core.one_way);
        values[active] = static_cast<i64>(core.active);
        values[facing] = static_cast<i64>(core.facing);
        values[up] = static_cast<i64>(core.up);
        values[leader] = Slot{world.leader_of(slot) + 1};
        values[carries] = static_cast<i64>(core.carries);
        const Gait gait = world.gait_of(slot);
        values[max_slope] = gait.max_slope();
        values[step] = gait.step();
        values[drop_through] = static_cast<i64>(gait.drops_through());
    }

    /// Bit 0 for the shape, unless it is plainly the same, and bit i + 1 for each value that differs.
    [[nodiscard]] u64 changes_from(const BodyFields& before) const {
        const bool same_shape = ShapeAccess::data(shape) == ShapeAccess::data(before.shape) &&
                                ShapeAccess::bounds(shape) == ShapeAccess::bounds(before.shape) &&
                                shape.type() == before.shape.type() &&
                                shape.is_sprite() == before.shape.is_sprite();
        u64 changes = same_shape ? 0 : 1;
        for (std::size_t i = 0; i < count; ++i)
            changes |= static_cast<u64>(values[i] != before.values[i]) << (i + 1);
        return changes;
    }
};

// A sink has `number(field, value, body that it is about)` and `body(fields, handle)`.

template <class Sink>
void list_settings(const WorldData& world, Sink& sink) {
    sink.number("up", static_cast<u64>(way_of(world.up)), {});
    sink.number("unstick", static_cast<u64>(world.unstick), {});
    sink.number("kinds", world.kind_count(), {});
    for (u32 i = 0; i < world.kind_count(); ++i) {
        sink.number("kinds", world.kinds->parents[i], {});
        sink.number("kinds", world.kinds->names[i].size(), {});
        for (const char letter : world.kinds->names[i])
            sink.number("kinds", static_cast<unsigned char>(letter), {});
    }
}

/// A slot past the last is one that has never been used.
template <class Sink>
void list_slot(const WorldData& world, Slot slot, Sink& sink) {
    if (slot >= world.cores.size()) return sink.number("handle", 0, {});
    const BodyCore& core = world.cores[slot];
    const Body handle = core.alive ? world.handle(slot) : Body{};
    sink.number("handle", u64{core.generation} * 2 + static_cast<u64>(core.alive), handle);
    if (core.alive) sink.body(BodyFields(world, slot), handle);
}

template <class Sink>
void list_history(const WorldData& world, Sink& sink) {
    for (const Slot slot : world.free_slots) sink.number("next_handles", slot, {});
    const auto list_pairs = [&](const char* field, const std::vector<BodyPair>& pairs) {
        for (const BodyPair& pair : pairs) {
            for (const Body body : {pair.first, pair.second}) {
                sink.number(field, body.id >> generation_bits, pair.first);
                sink.number(field, body.id % (u64{1} << generation_bits), pair.first);
            }
        }
        sink.number(field, 0, {});
    };
    list_pairs("sensed", world.sensed);
    list_pairs("crossed", world.crossed);
}

template <class Sink>
void list_world(const WorldData& world, Sink& sink) {
    list_settings(world, sink);
    for (Slot slot = 0; slot <= world.cores.size(); ++slot) list_slot(world, slot, sink);
    list_history(world, sink);
}

}  // namespace abut::detail
