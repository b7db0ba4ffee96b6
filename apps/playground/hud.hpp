// The bars above and below the world: tabs, status, notices and keys.
#pragma once

#include "demo.hpp"

#include <optional>

namespace abut::play {

struct Notice {
    std::string text{};
    bool is_error = false;
};

struct Hud {
    std::vector<std::string> tabs{};
    std::size_t open_tab = 0;
    std::string caption{};
    std::string status{};
    /// The playground's own state: paused, zoomed.
    std::string mode{};
    /// The two rows of keys.
    std::vector<Hint> demo_hints{};
    std::vector<Hint> common_hints{};
    Notice notice{};
};

/// The part of a window of this size that is left for the world.
Panel world_panel(Point window);
/// Which tab is at this place.
std::optional<std::size_t> tab_at(Point at, std::size_t tabs);
void draw_hud(Painter& painter, Point window, const Hud& hud);

}  // namespace abut::play
