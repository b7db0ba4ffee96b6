// abut's side of each job, through the public API.
#pragma once

#include "peers/peers.hpp"

#include <abut/abut.hpp>

namespace bench {

inline constexpr std::size_t query_count = 100'000;

/// Makes the body that stands for a box.
using Maker = std::function<abut::BodyDef(const Aabb&)>;

abut::BodyDef box_body(const Aabb& box);
abut::World world_of(const Field& field, const Maker& make = box_body);
/// Whether a box is clear of the world's bodies.
IsFree free_in(const abut::World& world);

enum class Gait : std::uint8_t {
    x_then_y,  ///< `walk` with no steps, as the peers' sweep goes.
    walk,      ///< `walk` as it comes.
    slide,     ///< `move`.
};

/// Actors that fall, walk and turn at walls.
class Crowd {
public:
    Crowd(abut::World& world, const MoveJob& job, Gait gait, const Maker& make = box_body);
    void step(abut::World& world, std::span<double> answers);

private:
    struct Actor {
        abut::Body body;
        abut::Vec2 velocity;
    };
    std::vector<Actor> actors_;
    Gait gait_;
};

struct Shot {
    abut::Vec2 from;
    abut::Vec2 to;
};

std::vector<Shot> shots_of(const std::vector<Ray>& rays, abut::Vec2 offset = {});
void shoot(const abut::World& world, std::span<const Shot> shots, std::span<double> answers);
MoveJob walkers(const Field& field, std::size_t count, const IsFree& is_free);

Run run_of(abut::World world, const RayJob& job);
Run run_of(abut::World world, const OverlapJob& job);
Run run_of(abut::World world, const UpdateJob& job);
Run run_of(abut::World world, const MoveJob& job, Gait gait = Gait::x_then_y, const Maker& make = box_body);

/// abut as a contestant.
Contestant entrant(Run run);
/// Something to measure abut against that answers another question.
Contestant baseline(std::string name, Run run);

}  // namespace bench
