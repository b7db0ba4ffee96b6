// All of the playground but its window: it takes SDL's events, and draws with a painter.
#pragma once

#include "hud.hpp"
#include "play.hpp"
#include "sdl_painter.hpp"
#include "stage.hpp"
#include "watch.hpp"

#include <set>

union SDL_Event;

namespace abut::play {

class Playground {
public:
    explicit Playground(Options options);

    /// Opens the level or the built-in scene that the options name. Gives why it could not, or "".
    [[nodiscard]] std::string start();
    void resize(Point window);
    void handle(const SDL_Event& event);
    /// Call it sixty times a second.
    void tick();
    /// Call it a few times a second: it reloads the level if a file of it has changed.
    void check_files();
    void draw(SdlPainter& painter) const;

    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] bool closed() const { return closed_; }
    /// What is open and how it stands, for the window's title bar.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] const Demo& demo() const { return stage_.demo(); }
    [[nodiscard]] const Camera& camera() const { return stage_.camera(); }

private:
    [[nodiscard]] bool on_level() const;
    void open(std::size_t tab);
    /// Reads the level again. If that fails, the last good one stays.
    bool load(const levels::LoadOptions& options);
    void change_room(int by);
    void save();
    void tell(const std::string& text, bool is_error = false);

    void press(int scancode);
    void click(int button, Point at);
    [[nodiscard]] Input input() const;
    void step();

    [[nodiscard]] Body hovered() const;
    [[nodiscard]] std::string mode() const;

    Options options_;
    levels::Level level_;
    /// The project's levels, if the file has several.
    std::vector<std::string> rooms_;
    Watch watch_;

    std::size_t tab_ = 0;
    Stage stage_;
    bool paused_ = false;
    bool closed_ = false;
    Notice notice_;
    int notice_frames_ = 0;

    Point window_;

    /// Keys by scancode. A tap counts until the next step, however short it was.
    std::set<int> held_;
    std::set<int> tapped_;
};

}  // namespace abut::play
