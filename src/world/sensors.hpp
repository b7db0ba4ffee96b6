// What sensors notice.
#pragma once

#include "world/world_data.hpp"

namespace abut::detail {

/// Whether an active sensor takes note of another active body.
inline bool notices(const WorldData& world, Slot sensor, Slot body) {
    return world.cores[sensor].role == Role::sensor && world.cores[body].role != Role::sensor &&
           masks_admit(world.cores[sensor], world.cores[body]) && world.leader_of(sensor) != body;
}

/// Keeps (sensor, body) pairs for the next `sensor_events`. It sorts the list.
void remember_crossings(WorldData& world, std::vector<BodyPair>& pairs);

}  // namespace abut::detail
