// Thousands of actors that walk, hop and ride, and the time that it takes.
#include "props.hpp"

#include <array>
#include <chrono>

namespace abut::play {
namespace {

constexpr std::size_t batch = 1000;
constexpr std::size_t most_walkers = 20 * batch;

struct Walker {
    Body body{};
    Vec2 velocity{};
};

class Crowd final : public Demo {
public:
    Crowd() {
        caption = "Every one of them calls walk, every frame, among slopes and moving platforms.";
        hints = {{"Q E", "fewer, more"}, {"Click", "scatter them"}};
        area = {0, 0, 1280, 576};
        shown = {area.w, area.h};
        add_walls(16);
        for (int row = 0; row < 5; ++row) {
            for (int column = 0; column < 6 - row % 2; ++column) {
                add_obstacle(row, column, {140 + column * 200 + row % 2 * 100, 120 + row * 88});
            }
        }
        for (const Colour colour : {palette::green, palette::cyan, palette::amber, palette::red}) {
            teams_.push_back(world.kind("team " + std::to_string(teams_.size() + 1)));
            styles[teams_.back()] = {colour, palette::clear};
        }
        resize(3 * batch);
    }

    void step(const Input& input) override {
        const auto began = std::chrono::steady_clock::now();
        moves_.clear();
        for (Shuttle& platform : platforms_) moves_.push_back(platform.next(world, 0.7));
        world.push(moves_);
        for (Walker& walker : walkers_) step(walker, input);
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;

        total_ += took.count();
        if (++frames_ == 20) {
            milliseconds_ = total_ / frames_;
            total_ = frames_ = 0;
        }
    }

    void command(Command command, Vec2 /*aim*/) override {
        if (command == Command::less && walkers_.size() > batch) resize(walkers_.size() - batch);
        if (command == Command::more && walkers_.size() < most_walkers) resize(walkers_.size() + batch);
    }

    void draw(const View& /*view*/) const override {}

    [[nodiscard]] std::string status() const override {
        const std::string count = std::to_string(walkers_.size()) + " actors";
        return milliseconds_ > 0 ? count + ": " + decimal(milliseconds_, 2) + " ms a frame" : count;
    }

private:
    void add_obstacle(int row, int column, Vec2 at) {
        const std::string name = std::to_string(row + 1).append("-").append(std::to_string(column + 1));
        if (row % 2 == 1) {
            const Vec2 swing{column % 2 == 0 ? 30 : -30, 12};
            const BodyDef platform{.shape = Shape::box(-48, 0, 96, 8), .at = at - swing};
            platforms_.push_back(
                {add("platform " + name, "platform", platform, &palette::mover), at - swing, at + swing});
        } else if ((row / 2 + column) % 2 == 0) {
            add("roof " + name, "roof",
                {.shape = Shape::polygon({{-64, 16}, {0, -12}, {64, 16}, {0, 4}}), .at = at});
        } else {
            add("ledge " + name, "ledge",
                {.shape = Shape::box(-60, 0, 120, 8), .at = at, .angle = row == 2 ? -8 : 8});
        }
    }

    void resize(std::size_t count) {
        for (; walkers_.size() > count; walkers_.pop_back()) world.remove(walkers_.back().body);
        while (walkers_.size() < count) {
            const Vec2 at{dice_.between(20, 1256), dice_.between(20, 540)};
            const Shape shape = Shape::box(0, 0, 3, 5);
            if (world.overlap({.shape = shape, .at = at}, {.roles = Role::solid})) continue;
            const Kind team = teams_[walkers_.size() % teams_.size()];
            const Body body = world.add({.shape = shape, .at = at, .role = Role::actor, .kind = team});
            walkers_.push_back({body, {dice_.between(0.4, 1.2) * (walkers_.size() % 8 < 4 ? 1 : -1), 0}});
        }
    }

    void step(Walker& walker, const Input& input) {
        Vec2& velocity = walker.velocity;
        velocity.y = std::min<Fixed>(velocity.y + 0.08, 3);
        const WalkResult result = world.walk(walker.body, velocity);
        if (result.wall && result.wall.normal.x * velocity.x < 0) velocity.x = -velocity.x;
        if (result.ceiling) velocity.y = 0;
        if (result.floor) velocity.y = dice_.between(0, 30) < 1 ? dice_.between(-2.5, -1) : 0;
        if (result.at.y > 550) world.place(walker.body, {dice_.between(20, 1256), 20});
        if (input.fire && length(result.at - input.aim) < 90) {
            velocity = {abs(velocity.x) * (result.at.x < input.aim.x ? -1 : 1), -3};
        }
    }

    std::vector<Kind> teams_;
    std::vector<Walker> walkers_;
    std::vector<Shuttle> platforms_;
    std::vector<Push> moves_;
    Dice dice_;
    double total_ = 0;
    int frames_ = 0;
    double milliseconds_ = 0;
};

}  // namespace

std::unique_ptr<Demo> make_crowd() { return std::make_unique<Crowd>(); }

}  // namespace abut::play
