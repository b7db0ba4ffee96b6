// Thousands of round enemies that chase the player through a maze, and the time that it takes.
#include "props.hpp"

#include <array>
#include <chrono>

namespace abut::play {
namespace {

constexpr std::size_t batch = 1000;
constexpr std::size_t most_enemies = 8 * batch;

/// Rooms at the odd cells, with a door to the left, upward or both; and the way from each cell to the player.
class Maze {
public:
    static constexpr int columns = 41;
    static constexpr int rows = 19;
    static constexpr int cell = 32;

    explicit Maze(Dice& dice) {
        tiles_.fill({1});
        for (int y = 1; y < rows; y += 2) {
            for (int x = 1; x < columns; x += 2) {
                const Fixed doors = dice.between(0, 3);
                tiles_[index(x, y)] = {};
                if (x > 1 && (y == 1 || doors < 2)) tiles_[index(x - 1, y)] = {};
                if (y > 1 && (x == 1 || doors > 1)) tiles_[index(x, y - 1)] = {};
            }
        }
    }

    [[nodiscard]] Shape shape() const {
        return Shape::tiles(columns, rows, {cell, cell}, std::array{Shape::box(0, 0, cell, cell)}, tiles_);
    }

    void lead_to(Vec2 quarry) {
        std::array<bool, std::size_t{columns} * rows> seen{};
        std::vector<std::size_t> open{index(quarry)};
        goals_[open[0]] = quarry;
        seen[open[0]] = true;
        for (std::size_t i = 0; i < open.size(); ++i) {
            const std::size_t here = open[i];
            for (const std::size_t beside : {here - 1, here + 1, here - columns, here + columns}) {
                if (tiles_[beside].id != 0 || std::exchange(seen[beside], true)) continue;
                goals_[beside] = (Vec2(here % columns, here / columns) + Vec2(0.5, 0.5)) * cell;
                open.push_back(beside);
            }
        }
    }

    [[nodiscard]] Vec2 way_from(Vec2 at) const { return goals_[index(at)] - at; }

private:
    static std::size_t index(int x, int y) {
        return static_cast<std::size_t>(y) * columns + static_cast<std::size_t>(x);
    }
    static std::size_t index(Vec2 at) { return index(at.x.to_int() / cell, at.y.to_int() / cell); }

    std::array<Tile, std::size_t{columns} * rows> tiles_{};
    std::array<Vec2, std::size_t{columns} * rows> goals_{};
};

class Crowd final : public Demo {
public:
    Crowd() : maze_(dice_) {
        caption = "Each one moves toward you, and one call of spread keeps them all apart.";
        hints = {{"W A S D", "run"}, {"Click", "scatter them"}, {"Q E", "fewer, more"}};
        area = {0, 0, Maze::columns * Maze::cell, Maze::rows * Maze::cell};
        shown = {area.w, area.h};
        world.set_options({.up = {0, 0}});
        add("maze", "wall", {.shape = maze_.shape()});
        followed =
            add("player", "player",
                {.shape = Shape::circle(0, 0, 8), .at = Vec2(21.5, 9.5) * Maze::cell, .role = Role::actor});
        player_ = {.body = followed, .size = 1.5};
        enemy_ = world.kind("enemy");
        styles[enemy_] = {palette::red.faded(0.8), palette::clear};
        resize(2 * batch);
    }

    void step(const Input& input) override {
        maze_.lead_to(player_.step_top_down(world, input.buttons).at);

        const auto began = std::chrono::steady_clock::now();
        for (const Body enemy : enemies_) {
            const Vec2 at = world.position(enemy);
            const bool flees = input.fire && length(at - input.aim) < 90;
            world.move(enemy, flees ? direction(at - input.aim, 3) : direction(maze_.way_from(at), 0.8));
        }
        world.spread(2, {.kinds = enemy_});
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;

        total_ += took.count();
        if (++frames_ == 20) {
            milliseconds_ = total_ / frames_;
            total_ = frames_ = 0;
        }
    }

    void command(Command command, Vec2 /*aim*/) override {
        if (command == Command::less && enemies_.size() > batch) resize(enemies_.size() - batch);
        if (command == Command::more && enemies_.size() < most_enemies) resize(enemies_.size() + batch);
    }

    void draw(const View& view) const override {
        view.bodies(world, {.only = followed},
                    [](Body /*body*/, bool /*one_way*/) { return palette::player; });
    }

    [[nodiscard]] std::string status() const override {
        const std::string count = std::to_string(enemies_.size()) + " enemies";
        return milliseconds_ > 0 ? count + ": " + decimal(milliseconds_, 2) + " ms a frame" : count;
    }

private:
    void resize(std::size_t count) {
        for (; enemies_.size() > count; enemies_.pop_back()) world.remove(enemies_.back());
        while (enemies_.size() < count) {
            const Placed spot{Shape::circle(0, 0, 3), {dice_.between(0, area.w), dice_.between(0, area.h)}};
            if (!world.overlap(spot, {.roles = Role::solid}))
                enemies_.push_back(
                    world.add({.shape = spot.shape, .at = spot.at, .role = Role::actor, .kind = enemy_}));
        }
    }

    Dice dice_;
    Maze maze_;
    Player player_;
    Kind enemy_;
    std::vector<Body> enemies_;
    double total_ = 0;
    int frames_ = 0;
    double milliseconds_ = 0;
};

}  // namespace

std::unique_ptr<Demo> make_crowd() { return std::make_unique<Crowd>(); }

}  // namespace abut::play
