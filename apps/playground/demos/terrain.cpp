// Terrain to blast holes in and pieces off, grenades, and a rewind that is nothing but assigning an old copy
// of the world.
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
        // A rock on a stalk.
        if (within({x, y}, {176, 62}, 36, 13) || (y > 62 && y < 170 && abs(x - 176 + 3 * sin(y * 5)) < 4))
            return true;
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

struct Grenade {
    Body body{};
    Vec2 velocity{};
    int fuse = 180;
};

/// All that changes, other than the world.
struct Cast {
    Player player{};
    Gun gun{};
    Dice dice{};
    /// Crates, and islands that have been cut off.
    std::vector<Loose> loose{};
    std::vector<Grenade> grenades{};
    std::vector<Pebble> pebbles{};
};

class Terrain final : public Demo {
public:
    Terrain() {
        static constexpr Style earth{{0x1C4348}, {0x45C4A0}};
        caption = "Carve a pixel mask, and what is cut loose falls. Rewinding is assigning an old world.";
        hints = {{"Click", "blast"}, {"E", "grenade"}, {"F", "fill"},
                 {"Z", "rewind"},    {"A D", "run"},   {"Space", "jump"}};
        add_walls(8);
        land_ = add("land", "terrain", {.shape = hills(), .at = {8, 8}}, &earth);
        cast_.player = add_player({90, 150});
        for (const int x : {270, 450, 490}) {
            const BodyDef crate{
                .shape = Shape::box(0, 0, 14, 14), .at = {x, x < 400 ? 70 : 30}, .role = Role::crate};
            cast_.loose.push_back(
                {.body = add("crate " + std::to_string(cast_.loose.size() + 1), "crate", crate)});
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
        for (Loose& thing : cast_.loose) thing.step(world);
        if (const RayHit hit = cast_.gun.step(world, cast_.player, input); hit && is_earth(hit.body))
            blast(hit.point, 17);
        const Placed heap{.shape = Shape::circle(0, 0, 10), .at = input.aim};
        const Placed clearance{.shape = Shape::circle(0, 0, 11), .at = input.aim};
        if (input.build && !world.overlap(clearance, {.roles = {Role::actor, Role::crate}}))
            world.fill(land_, heap);

        for (Grenade& grenade : cast_.grenades) fly(grenade);
        std::erase_if(cast_.grenades, [](const Grenade& grenade) { return grenade.fuse == 0; });
        for (Pebble& pebble : cast_.pebbles) fly(pebble);
        std::erase_if(cast_.pebbles, [](const Pebble& pebble) { return pebble.life == 0; });
    }

    void command(Command command, Vec2 aim) override {
        static constexpr Style iron{palette::red, palette::amber};
        if (command != Command::more) return;
        const Vec2 hand = world.bounds(cast_.player.body).centre();
        const Body body = add("grenade", "grenade",
                              {.shape = Shape::circle(0, 0, 3), .at = hand, .role = Role::actor}, &iron);
        cast_.grenades.push_back({body, direction(aim - hand, std::min<Fixed>(length(aim - hand) / 16, 8))});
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
    [[nodiscard]] bool is_earth(Body body) const { return world.kind_of(body) == world.kind_of(land_); }

    void carve(Body earth, const Placed& brush) {
        std::vector<Shape> parts;
        world.carve(earth, brush, parts);
        for (const Shape& part : parts) {
            if (part.bounds().w + part.bounds().h < 8) continue;  // a crumb
            const BodyDef island{.shape = part, .at = world.position(earth), .role = Role::crate};
            cast_.loose.push_back({.body = add("island", "terrain", island)});
        }
        if (earth == land_ || world.bounds(earth).w > 0) return;
        std::erase_if(cast_.loose, [&](const Loose& thing) { return thing.body == earth; });
        world.remove(earth);
    }

    void blast(Vec2 at, Fixed radius) {
        const Vec2 outward = world.smooth_normal(at, 8);
        const Placed brush{.shape = Shape::circle(0, 0, radius), .at = at};
        std::vector<Body> reached;
        world.overlap_all(brush, reached, {.kinds = world.kind_of(land_)});
        for (const Body earth : reached) carve(earth, brush);
        for (int i = 0; i < 14; ++i) {
            const Vec2 way = rotate(outward, cast_.dice.between(-70, 70));
            cast_.pebbles.push_back({.at = at, .velocity = way * cast_.dice.between(1, 3.5), .life = 80});
        }
    }

    void fly(Grenade& grenade) {
        const MoveResult result =
            world.move(grenade.body, grenade.velocity + Vec2(0, 0.2),
                       {.response = Response::bounce, .restitution = 0.5, .friction = 0.3});
        grenade.velocity = result.velocity;
        if (--grenade.fuse > 0) return;
        world.remove(grenade.body);
        blast(result.at, 30);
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
