// Scene files: a world as JSON, with steps to run in it. `levels::load` reads one as a level.
// Link with abut::levels. Nothing here throws, and every string is UTF-8.
#pragma once

#include <abut/levels.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace abut::levels {

/// The contents of a scene file. True if it could be made.
struct SceneText {
    std::string error{};
    std::string text{};

    explicit operator bool() const { return error.empty(); }
};

/// A scene that needs no other file, and loads as the same bodies with the same geometry.
[[nodiscard]] SceneText to_scene(const Level& level, std::string_view about = {});
/// The same for a world as it is now, with what rides and is attached to what. A body that `name` gives no
/// name for is called after its kind, and repeated names are numbered.
[[nodiscard]] SceneText to_scene(const World& world, Callback<std::string(Body)> name = {},
                                 std::string_view about = {});

/// Writes a file whole or not at all, and never over one of `inputs` (see `Level::files`). Gives why it could
/// not, or "".
[[nodiscard]] std::string save_file(std::string_view path, std::string_view bytes,
                                    std::span<const std::string> inputs = {});

/// The shortest decimal that reads back as the same value, as scenes print it; "null" if it is invalid.
[[nodiscard]] std::string decimal(Fixed value);

/// A ray that a step cast.
struct SceneRay {
    Vec2 from{};
    Vec2 to{};
    RayHit hit{};
};

/// A step that has just run.
struct SceneStep {
    /// What it prints: a JSON object on one line, with no line end.
    std::string output{};
    /// A message for each expectation that it did not meet.
    std::vector<std::string> failures{};
    std::vector<SceneRay> rays{};
};

/// How a run ended. True if every step ran and met its expectations.
struct SceneRun {
    /// The bad input that stopped it: the file, the place in it and the cause.
    std::string error{};
    /// How many steps ran, and how many of them did not meet an expectation.
    std::size_t steps = 0;
    std::size_t failed = 0;
    /// Those of the level that the scene loads, as in `Level`.
    std::vector<std::string> guesses{};
    std::vector<std::string> warnings{};

    explicit operator bool() const { return error.empty() && failed == 0; }
};

/// Runs a scene file, or standard input for "-". `on_step` is shown each step, and the world after it.
[[nodiscard]] SceneRun run_scene(std::string_view path,
                                 Callback<void(const SceneStep&, const World&)> on_step = {});

}  // namespace abut::levels
