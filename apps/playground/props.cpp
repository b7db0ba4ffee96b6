#include "props.hpp"

#include <algorithm>

namespace abut::play {
namespace {

constexpr int frames_between_shots = 9;
constexpr int frames_of_a_shot = 14;

}  // namespace

Push Shuttle::next(const World& world, Fixed speed) {
    const Vec2 rest = to - world.position(body);
    if (rest == Vec2{} && ++waited > pause) {
        std::swap(from, to);
        waited = 0;
    }
    return {.body = body, .by = length(rest) > speed ? direction(rest, speed) : rest};
}

void Loose::step(World& world, Fixed size) {
    fall = std::min(fall + size * 0.25, size * 6);
    if (world.walk(body, -world.options().up * fall).floor) fall = 0;
}

Vec2 carried_by(const Report& report, Body body) {
    const auto found = std::ranges::find(report.moved, body, &Displacement::body);
    return found != report.moved.end() && found->carried ? found->moved : Vec2{};
}

RayHit Gun::step(World& world, const Player& player, const Input& input) {
    for (Shot& shot : shots) ++shot.age;
    std::erase_if(shots, [](const Shot& shot) { return shot.age >= frames_of_a_shot; });
    cooldown = std::max(cooldown - 1, 0);

    muzzle = world.bounds(player.body).centre();
    const Vec2 reach = direction(input.aim - muzzle, player.size * 1200);
    sight = world.raycast(muzzle, in_range(muzzle + reach), {.ignore = player.body});
    if (!input.fire || cooldown > 0) return {};

    cooldown = frames_between_shots;
    shots.push_back({.from = muzzle, .hit = sight});
    if (sight && world.role(sight.body) == Role::crate)
        world.push(sight.body, sight.normal * player.size * -4);
    return sight;
}

void Gun::draw(const View& view, const World& world, const Player& player) const {
    if (muzzle != sight.point) {
        view.line(muzzle, sight.point, 1, palette::red.faded(0.4));
        if (sight) view.spark(sight.point, 1.5, palette::red);
    }
    for (const auto& [from, hit, age] : shots) {
        const double left = 1 - 1.0 * age / frames_of_a_shot;
        view.beam(from, hit.point, palette::amber.faded(left * left));
        if (!hit) continue;
        view.spark(hit.point, 1 + 3 * left, palette::amber.faded(left));
        for (const int angle : {-55, -20, 15, 50}) {
            const Vec2 way = rotate(hit.normal, angle) * player.size;
            view.line(hit.point + way * age, hit.point + way * (age + 4), 1.5, palette::amber.faded(left));
        }
    }

    const Rect box = world.bounds(player.body);
    const Vec2 gaze = box.centre() + direction(sight.point - muzzle, box.w / 8);
    for (const double side : {-0.27, 0.11}) {
        const Rect eye{gaze.x + box.w * side, gaze.y - box.h * 0.3, box.w * 0.16, box.h * 0.22};
        view.painter.box(view.camera.to_screen(eye), palette::bar);
    }
}

}  // namespace abut::play
