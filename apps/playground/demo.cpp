#include "demo.hpp"

#include <array>

namespace abut::play {

Body Demo::add(const std::string& name, const std::string& kind, BodyDef def, const Style* style) {
    def.kind = world.kind(kind);
    if (style != nullptr) styles[def.kind] = *style;
    const Body body = world.add(def);
    names[body] = name;
    return body;
}

void Demo::add_walls(Fixed thickness) {
    const auto [x, y, w, h] = area;
    add("walls", "wall",
        {.shape = Shape::compound(
             {Shape::box(x, y, w, thickness), Shape::box(x, y + h - thickness, w, thickness),
              Shape::box(x, y, thickness, h), Shape::box(x + w - thickness, y, thickness, h)})});
}

Player Demo::add_player(Vec2 feet, Fixed size) {
    const Shape shape = Shape::box(size * -5, size * -14, size * 10, size * 14);
    followed = add("player", "player", {.shape = shape, .at = feet, .role = Role::actor});
    return {.body = followed, .size = size};
}

std::string Demo::name_of(Body body) const {
    const auto found = names.find(body);
    return found == names.end() ? "body " + std::to_string(body.id) : found->second;
}

Body Demo::body_at(Vec2 at, Fixed reach) const {
    for (const Body marker : markers) {
        if (length(world.position(marker) - at) <= reach) return marker;
    }
    std::vector<Body> found;
    world.point_all(at, found, {.roles = all_roles});
    if (found.empty()) {
        const Nearest nearest = world.nearest(at, {.roles = all_roles});
        return nearest && nearest.distance <= reach ? nearest.body : Body{};
    }
    return std::ranges::min(found, {}, [this](Body body) {
        const Rect box = world.bounds(body);
        return box.w + box.h;
    });
}

Style Demo::style_of(Body body, bool one_way) const {
    if (body == followed) return palette::player;
    const Kind kind = world.kind_of(body);
    if (const auto found = styles.find(kind); found != styles.end()) return found->second;
    switch (world.role(body)) {
        case Role::solid: return one_way ? palette::one_way : palette::solid;
        case Role::actor: return palette::actor;
        case Role::crate: return palette::crate;
        case Role::sensor: break;
    }
    constexpr std::array hues = {palette::violet, palette::amber, palette::red, palette::cyan,
                                 palette::green};
    const Colour hue = hues[kind.id % hues.size()];
    return {hue.faded(0.04), hue.faded(0.55)};
}

void Demo::draw_world(const View& view) const {
    const auto style = [this](Body body, bool one_way) { return style_of(body, one_way); };
    view.grid(palette::grid);
    // Back to front: scenery never hides what moves.
    for (const Role role : {Role::solid, Role::sensor, Role::crate, Role::actor}) {
        view.bodies(world, {.roles = role}, style);
    }
    for (const Body marker : markers) {
        const Point at = view.camera.to_screen(world.position(marker));
        if (view.camera.panel.holds(at)) view.painter.circle(at, 4, {palette::clear, palette::quiet});
    }
}

}  // namespace abut::play
