// The playground, as the `abut` command sees it. Nothing here needs SDL's headers.
#pragma once

#include <abut/levels.hpp>

#include <string>
#include <vector>

namespace abut::play {

struct Options {
    /// The level to play, in UTF-8. With none, a built-in scene opens.
    std::string path{};
    levels::LoadOptions load{};
    /// One of `demo_names()`; the first if empty.
    std::string demo{};
    /// Play the level as seen from above, with no gravity.
    bool top_down = false;
};

/// The built-in scenes, in the order of their keys.
[[nodiscard]] std::vector<std::string> demo_names();

/// Whether a window can be opened where someone would see it.
[[nodiscard]] bool has_display();

/// Runs until the window is closed, and gives the exit status: 0, or 2 after a message on standard error.
int run(const Options& options);

}  // namespace abut::play
