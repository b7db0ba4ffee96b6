// GameMaker's instance_activate_* and instance_deactivate_*.
#include <abut/gml.hpp>

#include "gml/selection.hpp"

namespace abut::gml {
namespace {

// Every body is outside a rectangle of no size.
void activate_everywhere(World& world, bool active, const Filter& filter) {
    world.set_active(Rect{}, Region::outside, active, filter);
}

void activate_selected(World& world, bool active, const Selection& selection) {
    static_cast<void>(selection.any([&](const Obj& obj) {
        if (const auto* kind = std::get_if<Kind>(&obj)) {
            world.set_active(*kind, active);
        } else if (const auto* body = std::get_if<Body>(&obj)) {
            if (world.contains(*body)) world.set_active(*body, active);
        } else {
            activate_everywhere(world, active, {.roles = all_roles});
        }
        return false;
    }));
}

}  // namespace

void Instance::instance_activate_all() {
    const Alias alias(__func__);
    instance_activate_object(all);
}

void Instance::instance_deactivate_all(bool notme) {
    const Alias alias(__func__);
    activate_everywhere(*world_, false, {.roles = all_roles, .ignore = notme ? id_ : noone});
}

void Instance::instance_activate_object(const ObjArg& obj) {
    const Alias alias(__func__);
    activate_selected(*world_, true, {*world_, obj});
}

void Instance::instance_deactivate_object(const ObjArg& obj) {
    const Alias alias(__func__);
    activate_selected(*world_, false, {*world_, obj});
}

void Instance::instance_activate_layer(std::uint64_t layers) {
    const Alias alias(__func__);
    activate_everywhere(*world_, true, {.layers = layers, .roles = all_roles});
}

void Instance::instance_deactivate_layer(std::uint64_t layers) {
    const Alias alias(__func__);
    activate_everywhere(*world_, false, {.layers = layers, .roles = all_roles});
}

void Instance::instance_activate_region(Fixed left, Fixed top, Fixed width, Fixed height, bool inside) {
    const Alias alias(__func__);
    world_->set_active({left, top, width, height}, inside ? Region::inside : Region::outside, true);
}

void Instance::instance_deactivate_region(Fixed left, Fixed top, Fixed width, Fixed height, bool inside,
                                          bool notme) {
    const Alias alias(__func__);
    world_->set_active({left, top, width, height}, inside ? Region::inside : Region::outside, false,
                       {.roles = all_roles, .ignore = notme ? id_ : noone});
}

}  // namespace abut::gml
