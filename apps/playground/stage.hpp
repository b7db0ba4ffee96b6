// A demo as it is played, in the playground's window or on the web page: its frames, camera and pointer.
#pragma once

#include "demo.hpp"

#include <array>
#include <optional>

namespace abut::play {

struct BuiltIn {
    const char* name;
    std::unique_ptr<Demo> (*make)();
};

inline constexpr std::array<BuiltIn, 5> built_ins = {{{"laser", make_laser},
                                                      {"blocks", make_blocks},
                                                      {"course", make_course},
                                                      {"terrain", make_terrain},
                                                      {"crowd", make_crowd}}};

class Stage {
public:
    /// Starts a demo from its first frame.
    void open(std::unique_ptr<Demo> demo);
    /// Goes on with another version of the demo, and leaves the camera where it is.
    void replace(std::unique_ptr<Demo> demo) { demo_ = std::move(demo); }
    /// Advances by a sixtieth of a second. The input's aim is taken from the pointer.
    void step(Input input);
    void command(Command command) { demo_->command(command, aim()); }

    void resize(Panel panel);
    void reset_camera();
    /// On a small screen, the camera shows less of the world rather than draw the player smaller than this.
    void set_least_player_height(double pixels) { least_player_height_ = pixels; }
    /// About the pointer.
    void zoom(double factor);
    /// While this is on, the world is dragged along with the pointer.
    void set_panning(bool on);
    void move_pointer(Point at);

    /// The body that the pointer is on, or none.
    [[nodiscard]] Body hovered() const;
    [[nodiscard]] std::string kind_and_role(Body body) const;
    /// Draws within the camera's panel, with `labelled` picked out if it is a body.
    void draw(Painter& painter, Body labelled) const;

    [[nodiscard]] const Demo& demo() const { return *demo_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// The user has panned or zoomed, and the camera stays there until the player is moved.
    [[nodiscard]] bool camera_held() const { return camera_held_; }
    [[nodiscard]] long frame() const { return frame_; }

private:
    [[nodiscard]] Vec2 aim() const;
    void follow(double share);

    std::unique_ptr<Demo> demo_;
    long frame_ = 0;
    Camera camera_;
    double least_player_height_ = 0;
    bool camera_held_ = false;
    std::optional<Point> pointer_;
    bool panning_ = false;
};

}  // namespace abut::play
