// Bytes that pass the checksum whatever they hold, and what must be true of a world that is read from them.
#pragma once

#include <abut/abut.hpp>

#include "state/bytes.hpp"

namespace abut::testing {

using Bytes = std::vector<std::uint8_t>;

/// What lies between the frame's header and its checksum.
inline std::span<const std::uint8_t> contents_of(std::span<const std::uint8_t> bytes) {
    return bytes.size() < 20 ? bytes : bytes.subspan(16, bytes.size() - 20);
}

inline Bytes framed(std::span<const std::uint8_t> contents) {
    Bytes bytes;
    detail::ByteWriter out(bytes);
    bytes.insert(bytes.end(), contents.begin(), contents.end());
    out.finish();
    return bytes;
}

/// Moves and removes every body, and asks about it.
inline void put_to_work(World& world) {
    std::vector<Body> bodies;
    world.bodies(bodies);
    SensorEvents events;
    for (const Body body : bodies) {
        const Vec2 at = world.pixel_position(body);
        static_cast<void>(world.is_a(body, world.kind_of(bodies[0])));
        static_cast<void>(world.raycast(at - Vec2(9, 7), at + Vec2(9, 9)));
        world.place(body, at + Vec2(1, 0));
        world.sensor_events(events);
    }
    for (std::size_t i = 0; i < bodies.size(); i += 2) world.remove(bodies[i]);
    for (std::size_t i = 0; i < bodies.size() + 2; ++i) {
        const Body body = world.add({.shape = Shape::box(0, 0, 3, 3), .at = {i * 5, 0}, .role = Role::actor});
        world.walk(body, {1, 1});
    }
    world.sensor_events(events);
}

/// What is wrong with how the bytes are read, or "".
inline std::string fault_in_reading(std::span<const std::uint8_t> bytes) {
    World world;
    int refusals = 0;
    world.on_error([&](const Error&) { ++refusals; });
    if (!world.from_bytes(bytes))
        return refusals == 1 && world.hash() == World().hash() ? "" : "a refusal was not clean";
    if (refusals != 0) return "it was both refused and read";

    World twin = world;
    for (int round = 0; round < 2; ++round) {
        Bytes again;
        world.to_bytes(again);
        if (!twin.from_bytes(again)) return "what it writes is refused";
        if (round == 0) {
            put_to_work(world);
            put_to_work(twin);
        }
        if (const Difference found = world.difference(twin))
            return std::string("they differ in ") + found.field;
    }
    return "";
}

}  // namespace abut::testing
