// A picture of a world's collision geometry, with rays and moves over it.
#pragma once

#include "drawing/surface.hpp"

#include <abut/scene.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace abut::drawing {

using Names = std::map<Body, std::string>;

struct Picture {
    World world{};
    /// Bodies that have moved since this are shown where they were, too.
    World before{};
    /// For each body that has moved, the places where its middle has been.
    std::map<Body, std::vector<Vec2>> trails{};
    std::vector<levels::SceneRay> rays{};
    /// A body to pick out.
    Body struck{};
    Names labels{};
    std::string caption{};

    /// The level's own size, if it states one.
    Vec2 size{};
    /// By default, all that there is to see.
    std::optional<Rect> view{};
    /// Picture pixels to a level pixel; 0 to fit.
    double zoom = 0;

    /// Takes in a step, and the world after it.
    void follow(const levels::SceneStep& step, const World& after);
};

/// The file's contents. Throws `std::runtime_error` if the picture cannot be made.
std::string draw(const Picture& picture, FileType type);

}  // namespace abut::drawing
