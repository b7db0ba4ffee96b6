// The user's own level, with a player in it.
#include "props.hpp"
#include "spawn.hpp"

#include <algorithm>

namespace abut::play {
namespace {

Rect joined(const Rect& a, const Rect& b) {
    if (a.w == 0 && a.h == 0) return b;
    const Vec2 low{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {low.x, low.y, std::max(a.right(), b.right()) - low.x, std::max(a.bottom(), b.bottom()) - low.y};
}

Rect shared_part(const Rect& a, const Rect& b) {
    const Vec2 low{std::max(a.x, b.x), std::max(a.y, b.y)};
    return {low.x, low.y, std::min(a.right(), b.right()) - low.x, std::min(a.bottom(), b.bottom()) - low.y};
}

class OwnLevel final : public Demo {
public:
    OwnLevel(const levels::Level& level, bool top_down, const Demo* before) : size_(level.size) {
        if (level.up != Vec2{}) up_ = level.up;
        const std::vector<Body> bodies = levels::add(world, level);
        Rect solids;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            if (!bodies[i]) continue;
            names[bodies[i]] = level.bodies[i].name;
            if (level.bodies[i].def.role == Role::solid) solids = joined(solids, world.bounds(bodies[i]));
        }
        area = joined({0, 0, level.size.x, level.size.y}, solids);

        const std::optional<std::size_t> index = find_start(level);
        const Body start = index ? bodies[*index] : Body{};
        const std::optional<Vec2> wish = make_player(level, start);
        set_top_down(top_down || seems_top_down(level));
        // Walls often reach past the room, and the player belongs in it.
        const Rect inside = shared_part(solids, {0, 0, level.size.x, level.size.y});
        find_home(wish, inside.w > 0 && inside.h > 0 ? inside : area);
        if (before != nullptr) resume(*before);

        for (const Body body : bodies) {
            if (!body || body == player_.body) continue;
            const BodyDef def = world.get(body);
            if (def.shape.type() == ShapeType::empty) {
                markers.push_back(body);
            } else if (def.role == Role::crate || def.role == Role::actor) {
                loose_.push_back({.body = body});
            }
        }

        area = joined(area, world.bounds(player_.body));
        shown = {clamp(area.w, player_.size * 240, player_.size * 720),
                 clamp(area.h, player_.size * 144, player_.size * 368)};
        caption = level.name + ": " + levels::format_name(level.format) + ", " +
                  std::to_string(level.bodies.size()) + (level.bodies.size() == 1 ? " body" : " bodies");
        if (solids == Rect{}) caption += ". Nothing is solid: name the layers or kinds that should be.";
    }

    void step(const Input& input) override {
        if (top_down()) {
            player_.step_top_down(world, input.buttons);
        } else {
            for (Loose& loose : loose_) loose.step(world, player_.size);
            player_.step(world, input.buttons);
            if (has_fallen_out(player_.body)) put_player(home_);
            std::erase_if(loose_, [this](const Loose& loose) { return has_fallen_out(loose.body); });
        }
        if (const RayHit hit = gun_.step(world, player_, input)) last_shot_ = name_of(hit.body);
    }

    void command(Command command, Vec2 aim) override {
        if (command == Command::gravity) set_top_down(!top_down());
        if (command != Command::teleport) return;
        if (const std::optional<Vec2> spot = free_spot_near(world, player_.body, aim)) put_player(*spot);
    }

    void draw(const View& view) const override {
        view.painter.frame(view.camera.to_screen(Rect{0, 0, size_.x, size_.y}), palette::quiet.faded(0.25));
        gun_.draw(view, world, player_);
    }

    [[nodiscard]] std::string status() const override {
        return (last_shot_.empty() ? "" : "shot " + last_shot_ + ", ") +
               (top_down() ? "top-down" : "side view");
    }

private:
    [[nodiscard]] bool top_down() const { return world.options().up == Vec2{}; }

    void set_top_down(bool on) {
        world.set_options({.up = on ? Vec2{} : up_});
        player_.run = player_.fall = 0;
        hints = {{"A D", "run"}, {"Space", "jump"}, {"S", "drop"}};
        if (on) hints = {{"W A S D", "move"}};
        hints.insert(hints.end(),
                     {{"Click", "shoot"}, {"T", "teleport"}, {"G", on ? "side view" : "top-down"}});
    }

    /// Takes over the level's own actor, or adds one. Gives where the level wants it, if it says.
    std::optional<Vec2> make_player(const levels::Level& level, Body start) {
        const BodyDef def = start ? world.get(start) : BodyDef{};
        const bool has_shape = def.shape.type() != ShapeType::empty;
        const Rect box = has_shape ? world.bounds(start) : Rect{def.at.x, def.at.y};
        if (def.role == Role::actor && has_shape) {
            followed = start;
            player_ = {.body = start, .size = clamp(box.h / 14, 0.125, 64)};
            return def.at;
        }
        const Vec2 feet{box.centre().x, box.bottom()};
        player_ = add_player(feet, guess_size(level, box));
        // A saved scene needs each name to be unique.
        std::string name = "player";
        while (std::ranges::count(level.bodies, name, &levels::LevelBody::name) > 0) name += "'";
        names[player_.body] = name;
        return start ? std::optional(feet) : std::nullopt;
    }

    void find_home(std::optional<Vec2> wish, const Rect& within) {
        std::optional<Vec2> spot = wish ? free_spot_near(world, player_.body, *wish, &area) : std::nullopt;
        if (spot) {
            // A start with no floor anywhere below it is not meant for gravity.
            put_player(*spot);
            const Vec2 drop = in_range(*spot + up_ * -std::max(area.w, area.h)) - *spot;
            if (!top_down() && !world.move(player_.body, drop, {.trial = true}).hit) set_top_down(true);
        }
        if (!spot) spot = free_spot_in(world, player_.body, within);
        if (!spot) spot = free_spot_in(world, player_.body, area);
        if (!spot && !top_down()) {
            set_top_down(true);
            spot = free_spot_in(world, player_.body, area);
        }
        home_ = spot.value_or(in_range({within.centre().x, within.y - player_.size}));
        put_player(home_);
    }

    /// Carries on from where the player was before the file changed.
    void resume(const Demo& before) {
        set_top_down(before.world.options().up == Vec2{});
        put_player(
            free_spot_near(world, player_.body, before.world.position(before.followed)).value_or(home_));
    }

    void put_player(Vec2 at) {
        world.place(player_.body, at);
        player_.run = player_.fall = 0;
    }

    [[nodiscard]] bool has_fallen_out(Body body) const {
        const Fixed depth = dot(area.centre() - world.position(body), up_);
        return depth > abs(dot({area.w, area.h}, up_)) / 2 + player_.size * 64;
    }

    Vec2 size_;
    Vec2 up_{0, -1};
    Vec2 home_;
    Player player_;
    Gun gun_;
    std::vector<Loose> loose_;
    std::string last_shot_;
};

}  // namespace

std::unique_ptr<Demo> make_level(const levels::Level& level, bool top_down, const Demo* before) {
    return std::make_unique<OwnLevel>(level, top_down, before);
}

}  // namespace abut::play
