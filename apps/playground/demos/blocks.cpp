// Blocks that push, carry, turn and crush, all in one call to push.
#include "props.hpp"

#include <algorithm>
#include <array>

namespace abut::play {
namespace {

constexpr std::array speeds = {0.01, 0.03, 0.1, 0.3, 0.6, 1.0, 3.0, 10.0};
constexpr Rect lens{432, 16, 184, 104};
constexpr int magnification = 16;
constexpr int crush_wall = 200;

/// A block that drives all before it into a wall, and then starts again.
struct Ram {
    Body block{};
    /// Where it and each body in its lane start.
    std::vector<std::pair<Body, Vec2>> starts{};
    int frames_jammed = 0;
};

/// A body that turns back and forth, up to `limit` degrees each way.
struct Swing {
    Body body{};
    Fixed limit{};
    int way = 1;

    Push next(const World& world, const Report& last, Fixed speed) {
        const Fixed angle = world.angle(body);
        if (angle * way >= limit || std::ranges::count(last.pinned, body, &Pinned::pusher) > 0) way = -way;
        return {.body = body, .turn = clamp(limit * way - angle, -speed, speed)};
    }
};

class Blocks final : public Demo {
public:
    Blocks() {
        caption = "Pushed by exactly as much as it takes: no gap and no overlap, at any speed.";
        hints = {{"Q E", "slower, faster"}, {"A D", "run"}, {"Space", "jump"}};
        add_walls(8);
        add("shelves", "wall",
            {.shape = Shape::compound({Shape::box(8, 88, 400, 8), Shape::box(8, 200, 400, 8),
                                       Shape::box(408, 8, 8, 272), Shape::box(crush_wall, 208, 8, 72),
                                       Shape::box(416, 160, 216, 8),
                                       Shape::polygon({{190, 88}, {230, 76}, {260, 76}, {300, 88}})})});

        const Shape block = Shape::box(-32, -56, 32, 56);
        pusher_.block = add("pusher", "block", {.shape = block, .at = {56, 88}}, &palette::mover);
        player_ = add_player({61, 88});
        remember(pusher_, {player_.body, crate({84, 88}, 20), crate({120, 88}, 14), crate({146, 88}, 24)});

        lift_ = {.from = {16, 188}, .to = {48, 166}};
        lift_.body = add("lift", "block", {.shape = Shape::box(0, 0, 72, 8), .at = lift_.from});
        for (const Vec2 at : {Vec2{20, 188}, Vec2{38, 188}, Vec2{29, 172}}) crate(at, 16);
        bystander("rider", {37, 156});
        bystander("passenger", {74, 188});

        belt_ = add("belt", "block", {.shape = Shape::box(0, 0, 96, 8), .at = {140, 168}});
        for (const int x : {142, 178, 214}) parcels_.push_back(crate({x, 168}, 12));

        add("pivot", "wall", {.shape = Shape::polygon({{324, 200}, {336, 178}, {348, 200}})});
        swings_.push_back(
            {add("see-saw", "block", {.shape = Shape::box(-62, -6, 124, 6), .at = {336, 178}}), 18});
        crate({284, 172}, 16);
        bystander("child", {382, 172});

        crusher_.block = add("crusher", "block", {.shape = Shape::box(-32, -44, 32, 44), .at = {44, 280}});
        victim_ = bystander("victim", {130, 280});
        remember(crusher_, {victim_, crate({70, 280}, 24)});

        swings_.push_back({add("door", "block", {.shape = Shape::box(-3, 0, 6, 70), .at = {308, 209}}), 28});
        for (const int x : {280, 336}) callers_.push_back(bystander(x < 308 ? "caller" : "host", {x, 280}));

        add("bowl", "wall",
            {.shape = Shape::compound({Shape::polygon({{416, 236}, {496, 280}, {416, 280}}),
                                       Shape::polygon({{632, 236}, {552, 280}, {632, 280}})})});
        swings_.push_back(
            {add("paddle", "block",
                 {.shape = Shape::compound({Shape::box(-34, -2, 68, 4), Shape::box(-2, -34, 4, 68)}),
                  .at = {524, 231}}),
             720});
        for (int i = 0; i < 40; ++i) {
            const Vec2 at{(i % 2 == 0 ? 423 : 568) + i / 2 % 5 * 13 + i / 10 % 2 * 4, 228 - i / 10 * 13};
            balls_.push_back({add("ball " + std::to_string(i + 1), "crate",
                                  {.shape = Shape::circle(0, 0, 6), .at = at, .role = Role::crate})});
        }
    }

    void step(const Input& input) override {
        const Fixed speed = speeds[speed_];
        const bool done_crushing = crusher_.frames_jammed > 0 && crush_depth() >= 6;
        moves_ = {{.body = pusher_.block, .by = {speed, 0}, .jam = Jam::stop},
                  {.body = crusher_.block, .by = {done_crushing ? 0 : speed, 0}, .jam = Jam::crush},
                  {.body = belt_, .belt = {speed, 0}},
                  lift_.next(world, speed)};
        for (Swing& swing : swings_) moves_.push_back(swing.next(world, report_, speed));
        world.push(moves_, {}, &report_);

        player_.step(world, input.buttons, carried_by(report_, player_.body));
        for (const Body caller : callers_)
            world.walk(caller, {world.position(caller).x < 308 ? 0.5 : -0.5, 0});
        for (Loose& loose : loose_) loose.step(world);
        for (Ball& ball : balls_)
            ball.velocity = world.move(ball.body, ball.velocity * 0.98 + Vec2{0, 0.15}).velocity;
        for (const Body parcel : parcels_) {
            const Vec2 start{140, 150};
            if (world.position(parcel).y > 190 && world.fits(parcel, world.get(parcel).shape, start))
                world.place(parcel, start);
        }

        for (Ram* ram : {&pusher_, &crusher_}) {
            const bool pins = std::ranges::count(report_.pinned, ram->block, &Pinned::pusher) > 0;
            const bool through = world.position(ram->block).x > (ram == &crusher_ ? crush_wall : 408);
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
        const auto title = [&](Vec2 at, const char* text) {
            view.painter.text(view.camera.to_screen(at), text, palette::quiet);
        };
        title({16, 19}, "push");
        title({16, 107}, "carry");
        title({140, 107}, "belt");
        title({274, 107}, "see-saw");
        title({16, 219}, "crush");
        title({216, 219}, "door");
        title({424, 179}, "ball pit");
        if (pusher_.frames_jammed > 0) view.caption({350, 19}, "jammed: it stops flush", palette::red);
        if (crusher_.frames_jammed > 0) view.caption({140, 219}, "crushed, and reported", palette::red);
        draw_lens(view);
    }

    [[nodiscard]] std::string status() const override { return decimal(speeds[speed_], 2) + " px a frame"; }

private:
    struct Ball {
        Body body{};
        Vec2 velocity{};
    };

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
    [[nodiscard]] Fixed crush_depth() const {
        return world.position(crusher_.block).x - (crush_wall - 24 - 10);
    }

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
        view.caption({x, 133}, "gap " + decimal(gap.to_double(), 5) + " px",
                     gap == 0 ? palette::green : palette::text);
        view.caption({x, 147}, "at x = " + decimal(spot.x.to_double(), 4) + "; a square is a pixel",
                     palette::quiet);
    }

    Player player_;
    Ram pusher_;
    Ram crusher_;
    Shuttle lift_;
    Body victim_;
    Body belt_;
    std::vector<Swing> swings_;
    std::vector<Body> parcels_;
    std::vector<Body> callers_;
    std::vector<Ball> balls_;
    std::vector<Loose> loose_;
    std::vector<Push> moves_;
    Report report_;
    std::size_t speed_ = 4;
    int crates_ = 0;
};

}  // namespace

std::unique_ptr<Demo> make_blocks() { return std::make_unique<Blocks>(); }

}  // namespace abut::play
