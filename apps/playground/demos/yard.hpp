// The part of the course that is left of x = 0: a see-saw, and a ball pit with a paddle wheel.
#pragma once

#include "props.hpp"

#include <algorithm>

namespace abut::play {

class Yard {
public:
    void build(Demo& demo) {
        demo.add("pivot", "wall", {.shape = Shape::polygon({{-7, 10}, {0, 0}, {7, 10}}), .at = {-40, 246}});
        plank_ = demo.add("see-saw", "lift", {.shape = Shape::box(-44, -3, 88, 3), .at = {-40, 246}});
        weight_.body = demo.add("weight", "crate",
                                {.shape = Shape::box(0, 0, 14, 14), .at = {-76, 229}, .role = Role::crate});
        paddle_ = demo.add("paddle", "lift", {.shape = Shape::box(-20, -2, 40, 4), .at = {-144, 249}});
        for (int i = 0; i < 21; ++i) {
            balls_.emplace_back(demo.add("ball " + std::to_string(i + 1), "ball",
                                         {.shape = Shape::circle(0, 0, 5),
                                          .at = {-184 + i % 7 * 11 + i / 7 * 2, 236 - i / 7 * 12},
                                          .role = Role::crate}),
                                Vec2{});
        }
    }

    void step(World& world, Body player) {
        // abut has no mass, so the game decides which way the plank tips.
        const auto torque = [&](Body body, int mass) {
            const bool is_on = world.walk(body, {0, 1}, {.trial = true}).floor.body == plank_;
            return is_on ? (world.bounds(body).centre().x - world.position(plank_).x) * mass : Fixed();
        };
        const Fixed angle = world.angle(plank_);
        const Fixed tip = clamp((torque(player, 3) + torque(weight_.body, 1)) / 96, -13 - angle, 13 - angle);
        world.push({{.body = plank_, .turn = tip}, {.body = paddle_, .turn = spin_}}, {}, &report_);
        if (std::ranges::count(report_.pinned, paddle_, &Pinned::pusher) > 0) spin_ = -spin_;

        weight_.step(world);
        const MoveOptions lively = {.response = Response::bounce, .restitution = 0.5};
        for (auto& [ball, velocity] : balls_)
            velocity = world.move(ball, velocity + Vec2{0, 0.25}, lively).velocity;
    }

private:
    Body plank_;
    Loose weight_;
    Body paddle_;
    Fixed spin_ = 1.5;
    /// With their velocities.
    std::vector<std::pair<Body, Vec2>> balls_;
    Report report_;
};

}  // namespace abut::play
