// A platformer's course: slopes of every kind of shape, ice, lifts, one-way planks, a beetle to ride, a door,
// crates and sensors. The yard is to its left.
#include "props.hpp"
#include "yard.hpp"

#include <array>
#include <string_view>

namespace abut::play {
namespace {

constexpr int tile = 16;
/// Where the plan's top left corner is.
constexpr Vec2 plan_at{-208, 0};
constexpr Vec2 course_start{40, 256};

// Tiles: # block, / steep slope, a and b gentle slope, = plank, i ice.
// Bodies: o coin, c crate, ^ spikes, F flag.
constexpr std::array<std::string_view, 20> plan = {
    "#####################################################",  //
    "##############                                      #",  //
    "##############                                      #",  //
    "##############         o                            #",  //
    "############## F                  o  o  o           #",  //
    "###################ab ===   o                 o     #",  //
    "#####        ########                               #",  //
    "#            ####          ===              #####   #",  //
    "#  o         #                               ####   #",  //
    "#            #         o                            #",  //
    "# ===    o   #                                      #",  //
    "#            #        ===                           #",  //
    "#       ===  #       o        o        o            #",  //
    "#                                           o       #",  //
    "#                  /iiiab          c                #",  //
    "#                 /######ab      c c                #",  //
    "#     /###############################^^^########   #",  //
    "#    /###############################################",  //
    "#####################################################",  //
    "#####################################################",
};
constexpr std::string_view tile_letters = " #/ab=i";

Vec2 corner_of(std::size_t x, std::size_t y) { return plan_at + Vec2{x * tile, y * tile}; }

Shape ground() {
    const std::array shapes = {Shape::box(0, 0, tile, tile),
                               Shape::polygon({{0, 16}, {16, 0}, {16, 16}}),
                               Shape::polygon({{0, 0}, {16, 8}, {16, 16}, {0, 16}}),
                               Shape::polygon({{0, 8}, {16, 16}, {0, 16}}),
                               Shape::box(0, 0, tile, 4),
                               Shape::box(0, 0, tile, tile)};
    std::vector<Tile> cells;
    for (const std::string_view row : plan) {
        for (const char letter : row) {
            const std::size_t id = tile_letters.find(letter);
            cells.push_back({.id = static_cast<std::uint16_t>(id == std::string_view::npos ? 0 : id),
                             .one_way = letter == '='});
        }
    }
    return Shape::tiles(static_cast<int>(plan[0].size()), static_cast<int>(plan.size()), {tile, tile}, shapes,
                        cells);
}

Shape mound() {
    return Shape::mask(80, 18, [](int x, int y) { return y >= 9 + 9 * cos(x * 4.5); }, {0, 18});
}

struct Build {
    const char* name;
    Shape shape;
};

/// Each has the middle of its sole at its origin.
std::array<Build, 3> builds() {
    return {{{"box", Shape::box(-5, -14, 10, 14)},
             {"capsule", Shape::capsule(0, -10, 0, -4, 4)},
             {"circle", Shape::circle(0, -6, 6)}}};
}

class Course final : public Demo {
public:
    Course() {
        caption = "One call to walk: tiles, slopes, pixels, ice, lifts, a beetle, a see-saw and a ball pit.";
        hints = {{"A D", "run"}, {"Space", "jump"},  {"S", "drop"},    {"Q E", "shape"},
                 {"G", "flip"},  {"Click", "shoot"}, {"T", "teleport"}};
        add("boulder", "circle", {.shape = Shape::circle(0, 0, 32), .at = {504, 278}});
        ground_ = add("ground", "tiles", {.shape = ground(), .at = plan_at});
        add("mound", "mask", {.shape = mound(), .at = {228, 256}});
        beetle_ = add("beetle", "beetle",
                      {.shape = Shape::capsule(-5, -4, 5, -4, 4),
                       .at = {216, 256},
                       .role = Role::actor,
                       .one_way = true});
        add("door", "door",
            {.shape = Shape::box(0, 0, 3, 64), .at = {72, 16}, .one_way = true, .facing = {-1, 0}});
        lift_ = {.from = {576, 256}, .to = {576, 112}, .pause = 50};
        lift_.body =
            add("lift", "lift", {.shape = Shape::box(0, 0, 48, 8), .at = lift_.from}, &palette::mover);
        ferry_ = {.from = {448, 112}, .to = {280, 96}, .pause = 30};
        ferry_.body =
            add("ferry", "lift", {.shape = Shape::box(0, 0, 44, 4), .at = ferry_.from, .one_way = true});
        for (std::size_t y = 0; y < plan.size(); ++y) {
            for (std::size_t x = 0; x < plan[y].size(); ++x) add_prop(plan[y][x], corner_of(x, y));
        }
        player_ = add_player(course_start);
        yard_.build(*this);
        area = world.bounds(ground_);
    }

    void step(const Input& input) override {
        world.push({lift_.next(world, 1), ferry_.next(world, 0.8)}, {}, &report_);
        for (Loose& crate : crates_) crate.step(world);
        patrol();
        yard_.step(world, player_.body);
        const Contact floor =
            player_.step(world, input.buttons, carried_by(report_, player_.body), &report_).floor;
        const auto id =
            floor.body == ground_ ? world.get(ground_).shape.tile(floor.cell.x, floor.cell.y).id : 0U;
        player_.traction = tile_letters[id] == 'i' ? 0.1 : 1.0;
        for (const Body sensor : report_.sensors) touch(sensor);
        gun_.step(world, player_, input);
    }

    void command(Command command, Vec2 aim) override {
        if (command == Command::teleport && world.fits(player_.body, aim)) world.place(player_.body, aim);
        if (command == Command::gravity) {
            world.set_up(player_.body, world.get(player_.body).up == Vec2{} ? Vec2{0, 1} : Vec2{});
            player_.fall = -player_.fall;
        }
        if (command == Command::less) change_build(build_ + 2);
        if (command == Command::more) change_build(build_ + 1);
    }

    void draw(const View& view) const override {
        for (std::size_t y = 0; y < plan.size(); ++y) {
            for (std::size_t x = plan[y].find('i'); x != std::string_view::npos; x = plan[y].find('i', x + 1))
                view.line(corner_of(x, y) + Vec2{0, 1}, corner_of(x + 1, y) + Vec2{0, 1}, 3, palette::text);
        }
        gun_.draw(view, world, player_);
        if (finished_) view.caption({72, 36}, "You made it!", palette::green);
    }

    [[nodiscard]] std::string status() const override {
        return std::string(builds()[build_].name) + ", coins: " + std::to_string(collected_) + " of " +
               std::to_string(coins_) + (finished_ ? ", finished" : "");
    }

private:
    void patrol() {
        const WalkResult step = world.walk(beetle_, {heading_ * 0.4, 1});
        if (step.wall || step.at.x < 216 || step.at.x > 304) heading_ = step.at.x < 260 ? 1 : -1;
    }

    // On a slope, a new shape may need to stand a little higher. With no room the old one stays.
    void change_build(std::size_t build) {
        const BodyDef before = world.get(player_.body);
        world.set_shape(player_.body, builds()[build % 3].shape);
        if (world.separate(player_.body, 8)) {
            build_ = build % 3;
        } else {
            world.set_shape(player_.body, before.shape);
        }
    }

    void add_prop(char letter, Vec2 at) {
        static constexpr Style gold{palette::amber, {0xFFF0C2}};
        const auto prop = [&](const std::string& kind, const Shape& shape, Role role, const Style& style) {
            const std::string name = kind + " " + std::to_string(++counts_[kind]);
            return add(name, kind, {.shape = shape, .at = at, .role = role}, &style);
        };
        if (letter == 'o') {
            prop("coin", Shape::circle(8, 8, 3), Role::sensor, gold);
            ++coins_;
        } else if (letter == 'c') {
            crates_.push_back({.body = prop("crate", Shape::box(0, 0, 16, 16), Role::crate, palette::crate)});
        } else if (letter == '^') {
            prop("spikes", Shape::polygon({{0, 16}, {4, 6}, {8, 15}, {12, 6}, {16, 16}}), Role::sensor,
                 palette::danger);
        } else if (letter == 'F') {
            prop("flag", Shape::polygon({{6, 16}, {6, -12}, {22, -6}, {8, 0}, {8, 16}}), Role::sensor,
                 palette::player);
        }
    }

    void touch(Body sensor) {
        if (world.is_a(sensor, world.kind("coin"))) {
            world.remove(sensor);
            ++collected_;
        } else if (world.is_a(sensor, world.kind("spikes"))) {
            world.place(player_.body, course_start);
            world.separate(player_.body, 64);
        } else {
            finished_ = true;
        }
    }

    Player player_;
    std::size_t build_ = 0;
    Body ground_;
    Body beetle_;
    int heading_ = 1;
    Gun gun_;
    Yard yard_;
    Shuttle lift_;
    Shuttle ferry_;
    std::vector<Loose> crates_;
    Report report_;
    std::map<std::string, int> counts_;
    int coins_ = 0;
    int collected_ = 0;
    bool finished_ = false;
};

}  // namespace

std::unique_ptr<Demo> make_course() { return std::make_unique<Course>(); }

}  // namespace abut::play
