#include "stage.hpp"

#include <cmath>

namespace abut::play {

void Stage::open(std::unique_ptr<Demo> demo) {
    demo_ = std::move(demo);
    frame_ = 0;
    reset_camera();
}

void Stage::step(Input input) {
    input.aim = aim();
    demo_->step(input);
    ++frame_;

    const Buttons& buttons = input.buttons;
    const bool steering = demo_->followed && (buttons.x != 0 || buttons.y != 0 || buttons.jump);
    if (steering && !panning_) camera_held_ = false;
    if (!camera_held_) follow(0.15);
}

void Stage::resize(Panel panel) {
    camera_.panel = panel;
    if (demo_ && !camera_held_) reset_camera();
}

void Stage::reset_camera() {
    const Point shown = to_point(demo_->shown);
    const double fit = std::min(camera_.panel.w / shown.x, camera_.panel.h / shown.y);
    camera_.zoom = fit > 1 ? std::floor(fit * 4) / 4 : std::max(fit, 1.0 / 1024);
    if (demo_->followed) {
        const double height = demo_->world.bounds(demo_->followed).h.to_double();
        camera_.zoom = std::max(camera_.zoom, least_player_height_ / std::max(height, 1.0));
    }
    camera_held_ = false;
    follow(1);
}

void Stage::follow(double share) {
    camera_.follow((demo_->followed ? demo_->world.bounds(demo_->followed) : demo_->area).centre(),
                   demo_->area, share);
}

void Stage::zoom(double factor) {
    camera_.zoom_about(pointer_.value_or(camera_.panel.centre()), factor);
    camera_held_ = true;
}

void Stage::set_panning(bool on) {
    panning_ = on;
    camera_held_ = camera_held_ || on;
}

void Stage::move_pointer(Point at) {
    if (panning_ && pointer_) camera_.centre = camera_.centre - (at - *pointer_) * (1 / camera_.zoom);
    pointer_ = at;
}

Vec2 Stage::aim() const { return camera_.to_world(pointer_.value_or(camera_.panel.centre())); }

Body Stage::hovered() const {
    return pointer_ && camera_.panel.holds(*pointer_) ? demo_->body_at(aim(), 4 / camera_.zoom) : Body{};
}

std::string Stage::kind_and_role(Body body) const {
    constexpr std::array roles = {"solid", "actor", "crate", "sensor"};
    const BodyDef def = demo_->world.get(body);
    return (def.kind ? demo_->world.name(def.kind) + ", " : "") + (def.one_way ? "one-way " : "") +
           roles[static_cast<std::size_t>(def.role)];
}

void Stage::draw(Painter& painter, Body labelled) const {
    painter.set_clip(camera_.panel);
    const View view{painter, camera_};
    demo_->draw_world(view);
    if (labelled) {
        view.bodies(demo_->world, {.only = labelled},
                    [](Body, bool) { return Style{palette::text.faded(0.03), palette::text}; });
    }
    demo_->draw(view);
    if (labelled) view.label(aim(), demo_->name_of(labelled), kind_and_role(labelled), palette::text);
}

}  // namespace abut::play
