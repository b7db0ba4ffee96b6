// 2,000 round enemies that chase someone through a maze, and jam the corridors around him.
#include "jobs.hpp"
#include "support/maze.hpp"

#include <chipmunk/chipmunk.h>

#include <memory>

namespace bench {
namespace {

using abut::support::Maze;

constexpr std::size_t enemy_count = 2000;
constexpr int enemy_radius = 4;

class AbutChase {
public:
    explicit AbutChase(const Maze& maze) : maze_(maze), world_({.up = {0, 0}}) {
        std::vector<abut::Tile> cells;
        for (int y = 0; y < maze.side(); ++y) {
            for (int x = 0; x < maze.side(); ++x)
                cells.push_back(maze.is_wall(x, y) ? abut::Tile{1} : abut::Tile{});
        }
        const std::array palette{abut::Shape::box(0, 0, Maze::cell, Maze::cell)};
        world_.add({.shape = abut::Shape::tiles(maze.side(), maze.side(), {Maze::cell, Maze::cell}, palette,
                                                cells)});
        for (std::size_t i = 0; i < enemy_count; ++i) {
            const auto [x, y] = maze.spawn(i);
            enemies_.push_back(world_.add(
                {.shape = abut::Shape::circle(0, 0, enemy_radius), .at = {x, y}, .role = abut::Role::actor}));
        }
    }

    [[nodiscard]] Maze::Place place(std::size_t i) const {
        const abut::Vec2 at = world_.position(enemies_[i]);
        return {at.x.to_double(), at.y.to_double()};
    }
    void step() {
        for (std::size_t i = 0; i < enemy_count; ++i) {
            const auto [x, y] = maze_.heading(place(i));
            world_.move(enemies_[i], {x, y});
        }
        world_.spread(2);
    }

private:
    const Maze& maze_;
    abut::World world_;
    std::vector<abut::Body> enemies_;
};

/// With its default ten iterations, and a frame for its unit of time.
class ChipmunkChase {
public:
    ChipmunkChase(const Maze& maze, bool hashed) : maze_(maze), space_(cpSpaceNew(), cpSpaceFree) {
        if (hashed) cpSpaceUseSpatialHash(space_.get(), 4 * enemy_radius, 10 * enemy_count);
        cpSpaceSetCollisionBias(space_.get(), 0.9);
        for (int y = 0; y < maze.side(); ++y) {
            for (int x = 0; x < maze.side(); ++x) {
                const cpBB box =
                    cpBBNew(x * Maze::cell, y * Maze::cell, (x + 1) * Maze::cell, (y + 1) * Maze::cell);
                if (maze.is_wall(x, y)) add(cpBoxShapeNew2(cpSpaceGetStaticBody(space_.get()), box, 0));
            }
        }
        for (std::size_t i = 0; i < enemy_count; ++i) {
            cpBody* body =
                cpSpaceAddBody(space_.get(), enemies_.emplace_back(cpBodyNew(1, INFINITY), cpBodyFree).get());
            cpBodySetPosition(body, cpv(maze.spawn(i)[0], maze.spawn(i)[1]));
            add(cpCircleShapeNew(body, enemy_radius, cpvzero));
        }
    }

    [[nodiscard]] Maze::Place place(std::size_t i) const {
        const cpVect at = cpBodyGetPosition(enemies_[i].get());
        return {at.x, at.y};
    }
    void step() {
        // As a force: a velocity that is set outright moves the body before the solver has seen it.
        for (std::size_t i = 0; i < enemy_count; ++i) {
            const auto [x, y] = maze_.heading(place(i));
            cpBodySetForce(enemies_[i].get(), cpvsub(cpv(x, y), cpBodyGetVelocity(enemies_[i].get())));
        }
        cpSpaceStep(space_.get(), 1);
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    void add(cpShape* shape) {
        cpSpaceAddShape(space_.get(), shapes_.emplace_back(shape, cpShapeFree).get());
    }

    const Maze& maze_;
    std::vector<Owned<cpBody>> enemies_;
    std::vector<Owned<cpShape>> shapes_;
    /// It goes first.
    Owned<cpSpace> space_;
};

/// Runs the chase for `frames` first, and notes once how it stands then.
template <class Chase>
Run chase_from(const std::shared_ptr<Chase>& chase, const Maze& maze, int frames, const std::string& name,
               std::vector<Figure>& figures) {
    for (int frame = 0; frame < frames; ++frame) chase->step();
    if (std::ranges::find(figures, name + ": stacked", &Figure::name) == figures.end()) {
        std::vector<Maze::Place> places(enemy_count);
        for (std::size_t i = 0; i < enemy_count; ++i) places[i] = chase->place(i);
        const auto in_walls = std::ranges::count_if(places, [&](Maze::Place at) { return maze.is_wall(at); });
        const std::size_t stacked = abut::support::count_crowded(places, enemy_radius / 2.0);
        figures.push_back({name + ": stacked", static_cast<double>(stacked), "enemies"});
        figures.push_back({name + ": in a wall", static_cast<double>(in_walls), "enemies"});
    }
    return [chase](std::span<double> /*answers*/) { chase->step(); };
}

Result chase_after(int frames) {
    const Maze maze(31);
    std::vector<Figure> figures;
    const auto ours = [&] {
        return chase_from(std::make_shared<AbutChase>(maze), maze, frames, "abut", figures);
    };
    const auto theirs = [&](bool hashed) {
        return [&, hashed] {
            return chase_from(std::make_shared<ChipmunkChase>(maze, hashed), maze, frames, "Chipmunk",
                              figures);
        };
    };
    Result result = race(
        {{"abut", {ours}}, {.name = "Chipmunk", .settings = {theirs(false), theirs(true)}, .tolerance = -1}},
        enemy_count, 1);
    result.figures = figures;
    return result;
}

}  // namespace

std::vector<Workload> chase_workloads() {
    return {{"chase-closing-in", [] { return chase_after(200); }},
            {"chase-jammed", [] { return chase_after(1200); }}};
}

}  // namespace bench
