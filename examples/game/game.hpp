// Vault: take the three gems, shoot the lock and get out. These are its rules, which know nothing of windows.
#pragma once

#include <abut/abut.hpp>

struct Keys {
    int x = 0;
    bool jump = false;
    bool fire = false;
};

/// What a body is to the game, kept as its user value.
enum Thing : std::uint8_t { rock, hero, crate, machine, guard, gem, lock, door, way_out };

/// Everything that changes. It is a plain value, so a checkpoint is a copy.
struct State {
    abut::World world;
    abut::Vec2 velocity;
    bool on_floor = false;
    int facing = 1;
    int guard_facing = 1;
    int gems = 0;
    int frame = 0;
    /// The last shot, and for how many more frames it shows.
    abut::Vec2 shot_from;
    abut::Vec2 shot_to;
    int shot_frames = 0;
};

class Game {
public:
    static constexpr int width = 320;
    static constexpr int height = 192;
    static constexpr int all_gems = 3;

    Game();
    /// Advances by a sixtieth of a second.
    void step(Keys keys);

    State now;
    int deaths = 0;
    bool won = false;

private:
    void add_thing(char letter, abut::Vec2 at);
    /// Each gives whether the hero survives.
    bool run_machines();
    bool touch_things();
    void move_hero(Keys keys);
    void move_guard();
    void shoot();

    State checkpoint_;
    abut::Body hero_, lift_, press_, guard_, spear_, door_;
    abut::Report report_;
    abut::SensorEvents events_;
};
