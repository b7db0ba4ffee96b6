// Something to play: a built-in scene or a loaded level.
#pragma once

#include "player.hpp"
#include "view.hpp"

#include <abut/levels.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace abut::play {

/// What the user is doing during one frame.
struct Input {
    Buttons buttons{};
    /// The pointer, in the world.
    Vec2 aim{};
    bool fire = false;
    bool build = false;
    bool rewind = false;
};

/// A key press that takes effect at once, paused or not.
enum class Command : std::uint8_t { less, more, teleport, gravity };

/// One entry in the list of keys on the screen.
struct Hint {
    /// Separated by spaces.
    std::string keys{};
    std::string action{};
};

class Demo {
public:
    Demo() = default;
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    virtual ~Demo() = default;

    /// Advances by a sixtieth of a second.
    virtual void step(const Input& input) = 0;
    virtual void command(Command /*command*/, Vec2 /*aim*/) {}
    /// Draws over the bodies.
    virtual void draw(const View& view) const = 0;
    /// A few words on how things stand.
    [[nodiscard]] virtual std::string status() const = 0;

    /// Adds a body with a name. Its kind is named too, and looks as `style` says if one is given.
    Body add(const std::string& name, const std::string& kind, BodyDef def, const Style* style = nullptr);
    /// Four walls just within `area`.
    void add_walls(Fixed thickness);
    /// A player's body for 16 px tiles, times `size`. Its position is the middle of its feet.
    Player add_player(Vec2 feet, Fixed size = 1);

    [[nodiscard]] std::string name_of(Body body) const;
    /// The smallest body at a place or, with none, one that is within `reach` of it.
    [[nodiscard]] Body body_at(Vec2 at, Fixed reach) const;
    /// The grid and every body.
    void draw_world(const View& view) const;

    World world;
    std::string caption;
    std::vector<Hint> hints;
    /// The camera starts by showing `shown` pixels of `area`, and keeps `followed` in sight.
    Rect area{0, 0, 640, 288};
    Vec2 shown{640, 288};
    Body followed;
    /// Objects with no shape, such as spawn points.
    std::vector<Body> markers;
    std::map<Body, std::string> names;
    std::map<Kind, Style> styles;

private:
    [[nodiscard]] Style style_of(Body body, bool one_way) const;
};

std::unique_ptr<Demo> make_laser();
std::unique_ptr<Demo> make_blocks();
std::unique_ptr<Demo> make_course();
std::unique_ptr<Demo> make_terrain();
std::unique_ptr<Demo> make_crowd();
/// With `before`, an earlier version of the same level, the player carries on from where it was there.
std::unique_ptr<Demo> make_level(const levels::Level& level, bool top_down, const Demo* before);

}  // namespace abut::play
