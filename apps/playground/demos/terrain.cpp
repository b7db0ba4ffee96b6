// Terrain to blast holes in, and a rewind that is nothing but assigning an old copy of the world.
#include "props.hpp"

#include <deque>

namespace abut::play {
namespace {

constexpr std::size_t frames_kept = 1200;

Shape hills() {
    std::vector<Fixed> skyline;
    for (Fixed x = 0; x < 624; x += 1) {
        skyline.push_back(150 + 34 * sin(x * 0.9 + 20) + 14 * sin(x * 2.3 + 200) + 3 * sin(x * 7));
    }
    const auto within = [](Vec2 at, Vec2 centre, int width, int height) {
        const Vec2 offset{(at.x - centre.x) / width, (at.y - centre.y) / height};
        return dot(offset, offset) < 1;
    };
    return Shape::mask(624, 272, [&](int x, int y) {
        if (y < skyline[static_cast<std::size_t>(x)])
            return y > 44 + 2 * sin(x * 6) && within({x, y}, {470, 40}, 64, 34);
        return !within({x, y}, {300, 204}, 70, 24) && !within({x, y}, {370, 226}, 50, 18);
    });
}

struct Pebble {
    Vec2 at{};
    Vec2 velocity{};
    int life = 0;
};

/// All that changes, other than the world.
struct Cast {
    Player player{};
    Gun gun{};
    Dice dice{};
    std::vector<Loose> crates{};
    std::vector<Pebble> pebbles{};
};

class Terrain final : public Demo {
public:
    Terrain() {
        static constexpr Style earth{{0x1C4348}, {0x45C4A0}};
        caption = "Carve and fill a pixel mask. A world is a value, so rewinding is assignment.";
        hints = {{"Click", "blast"}, {"F", "fill"}, {"Z", "rewind"}, {"A D", "run"}, {"Space", "jump"}};
        add_walls(8);
        land_ = add("land", "terrain", {.shape = hills(), .at = {8, 8}}, &earth);
        cast_.player = add_player({90, 150});
        for (const int x : {270, 450, 490}) {
            const BodyDef crate{
                .shape = Shape::box(0, 0, 14, 14), .at = {x, x < 400 ? 70 : 30}, .role = Role::crate};
            cast_.crates.push_back(
                {.body = add("crate " + std::to_string(cast_.crates.size() + 1), "crate", crate)});
        }
    }

    void step(const Input& input) override {
        rewinding_ = input.rewind;
        if (rewinding_) {
            for (int i = 0; i < 2 && !history_.empty(); ++i) {
                std::tie(world, cast_) = history_.back();
                history_.pop_back();
            }
            return;
        }
        if (history_.size() == frames_kept) history_.pop_front();
        history_.emplace_back(world, cast_);

        cast_.player.step(world, input.buttons);
        for (Loose& crate : cast_.crates) crate.step(world);
        if (const RayHit hit = cast_.gun.step(world, cast_.player, input); hit.body == land_)
            blast(hit.point);
        const Placed heap{.shape = Shape::circle(0, 0, 10), .at = input.aim};
        const Placed clearance{.shape = Shape::circle(0, 0, 11), .at = input.aim};
        if (input.build && !world.overlap(clearance, {.roles = {Role::actor, Role::crate}}))
            world.fill(land_, heap);

        for (Pebble& pebble : cast_.pebbles) fly(pebble);
        std::erase_if(cast_.pebbles, [](const Pebble& pebble) { return pebble.life == 0; });
    }

    void draw(const View& view) const override {
        for (const Pebble& pebble : cast_.pebbles) {
            const Rect speck{pebble.at.x - 1, pebble.at.y - 1, 2, 2};
            view.painter.box(view.camera.to_screen(speck), palette::green.faded(pebble.life / 40.0));
        }
        cast_.gun.draw(view, world, cast_.player);
        if (rewinding_) view.caption({320, 28}, "<< rewinding", palette::amber);
    }

    [[nodiscard]] std::string status() const override {
        return "snapshots: " + std::to_string(history_.size());
    }

private:
    void blast(Vec2 at) {
        const Vec2 outward = world.smooth_normal(at, 8);
        world.carve(land_, {.shape = Shape::circle(0, 0, 17), .at = at});
        for (int i = 0; i < 14; ++i) {
            const Vec2 way = rotate(outward, cast_.dice.between(-70, 70));
            cast_.pebbles.push_back({.at = at, .velocity = way * cast_.dice.between(1, 3.5), .life = 80});
        }
    }

    // A pixel's own faces are level or upright, so a bounce takes the lie of the land around it.
    void fly(Pebble& pebble) const {
        --pebble.life;
        pebble.velocity.y += 0.12;
        const RayHit hit = world.raycast(pebble.at, pebble.at + pebble.velocity);
        pebble.at = hit.point;
        if (hit) pebble.velocity = reflect(pebble.velocity, world.smooth_normal(hit.point, 4)) * 0.55;
    }

    Body land_;
    Cast cast_;
    std::deque<std::pair<World, Cast>> history_;
    bool rewinding_ = false;
};

}  // namespace

std::unique_ptr<Demo> make_terrain() { return std::make_unique<Terrain>(); }

}  // namespace abut::play
