// A platformer's player, and a top-down one. Copy this file into your game and tune it: it needs only abut.
#pragma once

#include <abut/abut.hpp>

#include <algorithm>

/// The buttons that are held down this frame.
struct Buttons {
    int x = 0;  ///< -1 for left, 1 for right.
    int y = 0;  ///< -1 for up, 1 for down.
    bool jump = false;
};

/// A plain value: copy it along with the world, and the two can be rolled back together.
struct Player {
    /// A body in the role of actor.
    abut::Body body{};
    /// Scales every speed and distance below, which suit 16 px tiles at 60 frames a second.
    abut::Fixed size = 1;
    /// How well its feet hold the floor: lower it on ice.
    abut::Fixed traction = 1;

    abut::Fixed run = 0;
    abut::Fixed fall = 0;
    /// For how many more frames a jump is allowed after a ledge, and a press is kept before landing.
    int may_jump = 0;
    int wants_jump = 0;
    bool jump_was_held = false;

    /// Call it once a frame, after the platforms have moved. `carried` is how far they took the player, from
    /// the report of their push, so that a jump keeps a lift's speed.
    abut::WalkResult step(abut::World& world, Buttons buttons, abut::Vec2 carried = {},
                          abut::Report* report = nullptr) {
        const abut::Vec2 own_up = world.get(body).up;
        const abut::Vec2 down = own_up != abut::Vec2{} ? -own_up : -world.options().up;
        const abut::Vec2 right{abut::abs(down.y), -down.x};

        const abut::Fixed grip = size * (may_jump > 0 ? traction * 0.3 : abut::Fixed(0.15));
        run += abut::clamp(size * 2 * buttons.x - run, -grip, grip);

        if (buttons.jump && !jump_was_held) wants_jump = 6;
        jump_was_held = buttons.jump;
        if (wants_jump > 0 && may_jump > 0) {
            run += abut::dot(carried, right);
            fall = size * -5.5 + std::min<abut::Fixed>(abut::dot(carried, down), 0);
            wants_jump = may_jump = 0;
        }
        const bool cut_short = fall < 0 && !buttons.jump;
        fall = std::min(fall + size * (cut_short ? 0.6 : 0.25), size * 6);

        const abut::WalkResult result = world.walk(body, right * run + down * fall,
                                                   {.max_slope = 50,
                                                    .step_up = size * 4,
                                                    .step_down = size * 4,
                                                    .corner = size * 3,
                                                    .drop_through = buttons.y > 0,
                                                    .push_crates = true},
                                                   report);

        const bool landed = result.floor && fall >= 0;
        if (landed || (result.ceiling && fall < 0)) fall = 0;
        may_jump = landed ? 6 : std::max(may_jump - 1, 0);
        wants_jump = std::max(wants_jump - 1, 0);
        return result;
    }

    /// The same for a game seen from above, whose world has an `up` of (0, 0).
    abut::MoveResult step_top_down(abut::World& world, Buttons buttons,
                                   abut::Report* report = nullptr) const {
        return world.move(body, abut::direction({buttons.x, buttons.y}, size * 2), {}, report);
    }
};
