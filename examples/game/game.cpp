#include "game.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

using abut::Role;
using abut::Shape;

namespace {

// Tiles: # rock, > slope, = plank. Things: Hero, Crate, Press, Lift, Guard, * gem, o lock, Door, eXit.
constexpr std::string_view plan =
    "####################"
    "#   #              #"
    "#   D              #"
    "#X * o   G         #"
    "###############==  #"
    "#            P     #"
    "#       *          #"
    "#                  #"
    "#       #>         #"
    "#       ##>        #"
    "# H C   ###>    *  #"
    "#################L #";
constexpr std::string_view tile_letters = " #>=";
constexpr int tile = 16;
constexpr int columns = Game::width / tile;

/// -1, 0 or 1: out for `travel` frames, a rest, back, and another rest.
int stroke(int frame, int travel, int rest) {
    const int time = frame % (2 * (travel + rest));
    if (time % (travel + rest) >= travel) return 0;
    return time < travel ? 1 : -1;
}

}  // namespace

Game::Game() {
    std::vector<abut::Tile> cells;
    for (const char letter : plan) {
        const auto id = tile_letters.find(letter);
        cells.push_back({.id = static_cast<std::uint16_t>(id == std::string_view::npos ? 0 : id),
                         .one_way = letter == '='});
    }
    const Shape palette[] = {Shape::box(0, 0, 16, 16), Shape::polygon({{0, 0}, {16, 16}, {0, 16}}),
                             Shape::box(0, 0, 16, 4)};
    now.world.add(
        {.shape = Shape::tiles(columns, height / tile, {tile, tile}, palette, cells), .user = rock});
    now.world.add({.shape = Shape::box(0, height, width, tile), .user = rock});  // under the lift
    for (std::size_t i = 0; i < plan.size(); ++i)
        add_thing(plan[i], {i % columns * tile, i / columns * tile});
    checkpoint_ = now;
}

void Game::add_thing(char letter, abut::Vec2 at) {
    const auto add = [&](Thing thing, Role role, const Shape& shape) {
        return now.world.add({.shape = shape, .at = at, .role = role, .user = thing});
    };
    switch (letter) {
        case 'H': hero_ = add(hero, Role::actor, Shape::box(4, 2, 8, 14)); break;
        case 'C': add(crate, Role::crate, Shape::box(0, 0, 16, 16)); break;
        case 'P': press_ = add(machine, Role::solid, Shape::box(0, 0, 32, 32)); break;
        case 'L': lift_ = add(machine, Role::solid, Shape::box(0, 0, 32, 8)); break;
        case 'D': door_ = add(door, Role::solid, Shape::box(4, 0, 8, 32)); break;
        case 'o': add(lock, Role::solid, Shape::circle(-2, 8, 4)); break;
        case '*': add(gem, Role::sensor, Shape::polygon({{8, 3}, {12, 8}, {8, 13}, {4, 8}})); break;
        case 'X': add(way_out, Role::sensor, Shape::box(2, -8, 12, 24)); break;
        case 'G':
            guard_ = add(guard, Role::actor, Shape::box(3, 2, 10, 14));
            spear_ = add(guard, Role::sensor, Shape::box(-4, 8, 24, 2));
            now.world.attach(spear_, guard_);
            break;
        default: break;
    }
}

void Game::step(Keys keys) {
    if (won) return;
    const bool whole = run_machines();
    move_guard();
    move_hero(keys);
    now.shot_frames = std::max(now.shot_frames - 1, 0);
    if (keys.fire && now.shot_frames == 0) shoot();
    ++now.frame;
    if (!whole || !touch_things()) {
        now = checkpoint_;
        ++deaths;
    }
}

bool Game::run_machines() {
    now.world.push({{lift_, {0, -stroke(now.frame, 112, 48)}}, {press_, {0, 2 * stroke(now.frame, 32, 48)}}},
                   {.jam = abut::Jam::crush}, &report_);
    return std::ranges::count(report_.pinned, hero_, &abut::Pinned::body) == 0;
}

void Game::move_hero(Keys keys) {
    if (keys.x != 0) now.facing = keys.x;
    now.velocity = {keys.x * 1.5,
                    keys.jump && now.on_floor ? -4.5 : abut::clamp(now.velocity.y + 0.25, -6, 6)};
    const auto step = now.world.walk(hero_, now.velocity, {.corner = 2, .push_crates = true});
    now.on_floor = step.floor && now.velocity.y >= 0;
    if (now.on_floor || (step.ceiling && now.velocity.y < 0)) now.velocity.y = 0;
}

void Game::move_guard() {
    if (!now.world.contains(guard_)) return;
    const auto step = now.world.walk(guard_, {now.guard_facing * 0.5, 1});
    const abut::Vec2 next_foothold = now.world.bounds(guard_).centre() + abut::Vec2{now.guard_facing * 24, 9};
    if (step.wall || !now.world.point(next_foothold, {.roles = Role::solid, .ignore = lift_}))
        now.guard_facing *= -1;
}

void Game::shoot() {
    now.shot_from = now.world.bounds(hero_).centre();
    const auto hit = now.world.raycast(now.shot_from, now.shot_from + abut::Vec2{now.facing * width, 0},
                                       {.ignore = hero_});
    now.shot_to = hit.point;
    now.shot_frames = 10;
    if (!hit) return;
    if (hit.body == guard_) {
        now.world.remove(spear_);
        now.world.remove(guard_);
    } else if (now.world.user(hit.body) == lock) {
        now.world.remove(hit.body);
        now.world.remove(door_);
    }
}

bool Game::touch_things() {
    now.world.sensor_events(events_);
    for (const auto& [sensor, body] : events_.entered) {
        if (body != hero_) continue;
        if (sensor == spear_) return false;
        if (now.world.user(sensor) == way_out) won = now.gems == all_gems;
        if (now.world.user(sensor) == gem) {
            now.world.remove(sensor);
            ++now.gems;
            checkpoint_ = now;
        }
    }
    return true;
}
