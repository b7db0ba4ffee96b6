#include "motion/floors.hpp"

#include "motion/support.hpp"
#include "world/obstacles.hpp"

namespace abut::detail {

void for_each_floor(const WorldData& world, Slot slot, const Selection* among,
                    Callback<void(const Floor&)> visit) {
    const Figure figure = world.figure(slot);
    const Box around = grown(figure.bounds, touch_distance);
    Obstacles(world, slot, among).each({around}, [&](Slot other, const Figure& under) {
        if (const std::optional<Support> support = support_between(figure, {0, 0}, under, up_of(world, slot)))
            visit({other, support->face.normal, support->where, support->width});
        return true;
    });
}

}  // namespace abut::detail
