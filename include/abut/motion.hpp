// The options, results and reports of `World::move`, `walk` and `push`.
#pragma once

#include <abut/body.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace abut {

/// A touch between a mover and another body. True if there is one.
struct Contact {
    Body body{};
    /// The unit normal, toward the mover.
    Vec2 normal{};
    /// The middle of where they touch.
    Vec2 point{};
    /// The tile map's cell or the mask's pixel, of several the one touched most widely; (-1, -1) otherwise.
    Cell cell{-1, -1};

    explicit operator bool() const { return static_cast<bool>(body); }
};

/// What a move does with the rest of its way when it meets a surface.
enum class Response : std::uint8_t {
    slide,   ///< Projects it onto the surface.
    stop,    ///< Drops it.
    bounce,  ///< Mirrors it in the surface or, on a mask, in the lie of the terrain.
};

/// Chooses the response to each contact as it is met.
using Responder = Callback<Response(const Contact&)>;

struct MoveOptions {
    Response response = Response::slide;
    /// Which of the bodies that it collides with block it this time. The rest are passed through.
    Filter filter{};
    /// Answer and report, but leave the world as it was.
    bool trial = false;
    /// Push the crates that it or its riders meet.
    bool push_crates = false;
    /// Take along what rests on it or rides it.
    bool carry = true;
    /// The share of its speed into a surface that a bounce gives back, from 0 to 1. Below 1, a rebound slower
    /// than 1/2 px is dropped, and bounces die down to nothing under gravity of up to 1 px a frame.
    Fixed restitution = 1;
    /// What a bounce takes off the speed along a surface, for each unit by which it changes the speed into
    /// it. The body lies still on a slope whose rise over run is less than this.
    Fixed friction = 0;
};

struct MoveResult {
    /// The body's position afterwards.
    Vec2 at{};
    /// How far that is from where it was.
    Vec2 moved{};
    /// The move that was asked for, as the surfaces met have turned it: the velocity for the next frame.
    Vec2 velocity{};
    /// The first contact.
    Contact hit{};
    /// It started in an overlap that could not be mended, and stayed put.
    bool stuck = false;
};

struct WalkOptions {
    /// The steepest floor, in degrees from 0 to 89, inclusive. Anything steeper is a wall. The body remembers
    /// this, its steps and `drop_through`, so that it is carried by just what this walk would call a floor.
    Fixed max_slope = 45;
    /// The highest ledge to walk up. In the air, no more than 1 px of this counts.
    Fixed step_up = 1;
    /// The deepest ledge to follow down.
    Fixed step_down = 1;
    /// How far to shift around a corner met head on, when going sideways or up.
    Fixed corner = 0;
    /// Pass through one-way bodies and tiles.
    bool drop_through = false;
    /// Push the crates that it or its riders meet going sideways.
    bool push_crates = false;
    /// Which of the bodies that it collides with block it this time. The rest are passed through.
    Filter filter{};
    /// Answer and report, but leave the world as it was.
    bool trial = false;
    /// Take along what rests on it or rides it.
    bool carry = true;
};

struct WalkResult {
    /// The body's position afterwards.
    Vec2 at{};
    /// How far that is from where it was.
    Vec2 moved{};
    /// What it ends up touching. Of several floors, the widest contact; with a wall on each side, the one
    /// that it was heading for. A ledge that it could step onto is no wall.
    Contact floor{};
    Contact wall{};
    Contact ceiling{};
    /// It started in an overlap that could not be mended, and stayed put.
    bool stuck = false;
};

/// What a pusher does when what it pushes can go no further.
enum class Jam : std::uint8_t {
    stop,   ///< It halts, flush.
    crush,  ///< If it is a solid it goes on, and overlaps the chain's actor or else the crate next to it.
};

/// One of the moves of a push.
struct Push {
    Body body{};
    Vec2 by{};
    /// Overrides the call's policy for this move.
    std::optional<Jam> jam{};
    /// Degrees to turn about its origin on the way, +x toward +y.
    Fixed turn{};
    /// A further shift for its riders alone, as on a conveyor.
    Vec2 belt{};
};

struct PushOptions {
    Jam jam = Jam::stop;
    /// Which actors and crates may be pushed and carried. The rest block.
    Filter filter{};
    /// Answer and report, but leave the world as it was.
    bool trial = false;
    /// The highest ledge that a pushed body goes over.
    Fixed step_up = 1;
};

struct PushResult {
    /// How many bodies were pushed, carried and pinned. A `Report` names them.
    int pushed = 0;
    int carried = 0;
    int pinned = 0;
    /// A pusher stopped short, or was stuck from the start.
    bool halted = false;
};

/// A body that a push moved.
struct Displacement {
    Body body{};
    /// The body that last pushed or carried it; none for a pusher that went its own way.
    Body by{};
    Vec2 moved{};
    bool pushed = false;
    bool carried = false;
    /// How far a pusher turned, in degrees.
    Fixed turned{};
};

/// A body caught in a jam.
struct Pinned {
    Body body{};
    Body pusher{};
    /// What the chain was pressed against; none if the body was overlapped already and touches nothing ahead.
    Body obstacle{};
    /// How much further into the chain the pusher's whole move reaches.
    Fixed depth{};
};

/// The lists that a move, walk or push makes. Each call replaces them all; keep one report and pass it again,
/// and it stops allocating.
struct Report {
    /// What a move or walk met, in order. Bodies met at once come in handle order.
    std::vector<Contact> contacts{};
    /// The sensors that a move or walk entered or passed through, in order.
    std::vector<Body> sensors{};
    /// Every body that a push moved, and every pusher, in handle order.
    std::vector<Displacement> moved{};
    /// In handle order.
    std::vector<Pinned> pinned{};
};

}  // namespace abut
