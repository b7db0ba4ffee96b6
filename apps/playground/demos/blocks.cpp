// Blocks that push, carry and crush, all in one call to push.
#include "props.hpp"

#include <algorithm>
#include <array>

namespace abut::play {
namespace {

constexpr std::array speeds = {0.01, 0.03, 0.1, 0.3, 0.6, 1.0, 3.0, 10.0};
constexpr Rect lens{432, 24, 184, 216};
constexpr int magnification = 16;

/// A block that drives all before it into a wall, and then starts again.
struct Ram {
    Body block{};
    /// Where it and each body in its lane start.
    std::vector<std::pair<Body, Vec2>> starts{};
    int frames_jammed = 0;
};

class Blocks final : public Demo {
public:
    Blocks() {
        caption = "Pushed by exactly as much as it takes: no gap and no overlap, at any speed.";
        hints = {{"Q E", "slower, faster"}, {"A D", "run"}, {"Space", "jump"}};
        add_walls(8);
        add("shelves", "wall",
            {.shape = Shape::compound({Shape::box(8, 88, 400, 8), Shape::box(8, 200, 400, 8),
                                       Shape::box(408, 8, 8, 272),
                                       Shape::polygon({{190, 88}, {230, 76}, {260, 76}, {300, 88}})})});

        const Shape block = Shape::box(-32, -56, 32, 56);
        pusher_.block = add("pusher", "block", {.shape = block, .at = {56, 88}}, &palette::mover);
        player_ = add_player({61, 88});
        remember(pusher_, {player_.body, crate({84, 88}, 20), crate({120, 88}, 14), crate({146, 88}, 24)});

        lift_ = {.from = {56, 184}, .to = {280, 160}};
        lift_.body = add("lift", "block", {.shape = Shape::box(0, 0, 96, 8), .at = lift_.from});
        for (const Vec2 at : {Vec2{64, 184}, Vec2{84, 184}, Vec2{74, 166}}) crate(at, 18);
        bystander("rider", {83, 148});
        bystander("passenger", {134, 184});

        crusher_.block = add("crusher", "block", {.shape = block, .at = {190, 280}});
        victim_ = bystander("victim", {300, 280});
        remember(crusher_, {victim_, crate({220, 280}, 24)});
    }

    void step(const Input& input) override {
        const Fixed speed = speeds[speed_];
        const bool done_crushing = crusher_.frames_jammed > 0 && crush_depth() >= 6;
        world.push({{.body = pusher_.block, .by = {speed, 0}, .jam = Jam::stop},
                    {.body = crusher_.block, .by = {done_crushing ? 0 : speed, 0}, .jam = Jam::crush},
                    lift_.next(world, speed)},
                   {}, &report_);
        player_.step(world, input.buttons, carried_by(report_, player_.body));
        for (Loose& loose : loose_) loose.step(world);

        for (Ram* ram : {&pusher_, &crusher_}) {
            const bool pins = std::ranges::count(report_.pinned, ram->block, &Pinned::pusher) > 0;
            const bool through = world.position(ram->block).x > 408;
            ram->frames_jammed = pins || (ram == &crusher_ && done_crushing) ? ram->frames_jammed + 1 : 0;
            if (through || ram->frames_jammed > 70) restart(*ram);
        }
        world.set_kind(victim_, world.kind(crusher_.frames_jammed > 0 ? "crushed" : "bystander"));
        styles[world.kind("crushed")] = palette::danger;
    }

    void command(Command command, Vec2 /*aim*/) override {
        if (command == Command::less && speed_ > 0) --speed_;
        if (command == Command::more && speed_ + 1 < speeds.size()) ++speed_;
    }

    void draw(const View& view) const override {
        const auto title = [&](Fixed y, const char* text, const char* alarm, bool jammed) {
            view.painter.text(view.camera.to_screen(Vec2{16, y}), text, palette::quiet);
            if (jammed) view.caption({350, y}, alarm, palette::red);
        };
        title(19, "push", "jammed: it stops flush", pusher_.frames_jammed > 0);
        title(107, "carry", "", false);
        title(217, "crush", "crushed, and reported", crusher_.frames_jammed > 0);
        draw_lens(view);
    }

    [[nodiscard]] std::string status() const override { return decimal(speeds[speed_], 2) + " px a frame"; }

private:
    Body loose(Body body) { return loose_.emplace_back(Loose{.body = body}).body; }

    Body crate(Vec2 at, Fixed side) {
        return loose(add("crate " + std::to_string(++crates_), "crate",
                         {.shape = Shape::box(0, -side, side, side), .at = at, .role = Role::crate}));
    }

    Body bystander(const char* name, Vec2 feet) {
        return loose(
            add(name, "bystander", {.shape = Shape::box(-5, -14, 10, 14), .at = feet, .role = Role::actor}));
    }

    void remember(Ram& ram, std::initializer_list<Body> lane) const {
        ram.starts.emplace_back(ram.block, world.position(ram.block));
        for (const Body body : lane) ram.starts.emplace_back(body, world.position(body));
    }

    void restart(Ram& ram) {
        for (const auto& [body, at] : ram.starts) world.place(body, at);
        ram.frames_jammed = 0;
    }

    /// How far the crusher has gone since its crate and the victim just fitted before the wall.
    [[nodiscard]] Fixed crush_depth() const { return world.position(crusher_.block).x - (408 - 24 - 10); }

    /// A close look at where the pusher meets the player's head.
    void draw_lens(const View& view) const {
        const Vec2 spot{world.position(pusher_.block).x, world.bounds(player_.body).y + 1};
        const Camera close{view.camera.to_screen(lens), to_point(spot), view.camera.zoom * magnification};
        const Vec2 half = Vec2{lens.w, lens.h} / (2 * magnification);
        const Vec2 corner = spot - half;
        for (const Panel frame :
             {view.camera.to_screen(Rect{corner.x, corner.y, half.x * 2, half.y * 2}), close.panel}) {
            view.painter.frame(frame, palette::quiet);
        }

        const Panel whole = view.painter.clip();
        const View inset{view.painter, close.cropped(whole)};
        if (inset.camera.panel.w > 0 && inset.camera.panel.h > 0) {
            view.painter.set_clip(inset.camera.panel);
            view.painter.box(close.panel, palette::sky);
            draw_world(inset);
            inset.grid(palette::text.faded(0.1));
            view.painter.set_clip(whole);
        }

        const Fixed gap = world.distance(pusher_.block, player_.body);
        const Fixed x = lens.x + lens.w / 2;
        view.caption({x, 253}, "gap " + decimal(gap.to_double(), 5) + " px",
                     gap == 0 ? palette::green : palette::text);
        view.caption({x, 267}, "at x = " + decimal(spot.x.to_double(), 4) + "; a square is a pixel",
                     palette::quiet);
    }

    Player player_;
    Ram pusher_;
    Ram crusher_;
    Shuttle lift_;
    Body victim_;
    std::vector<Loose> loose_;
    Report report_;
    std::size_t speed_ = 4;
    int crates_ = 0;
};

}  // namespace

std::unique_ptr<Demo> make_blocks() { return std::make_unique<Blocks>(); }

}  // namespace abut::play
