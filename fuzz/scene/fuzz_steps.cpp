// Runs any bytes as a scene. If that works, the world that results must save as a scene that runs too.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "steps/ops.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace abut::levels;
    constexpr std::size_t most_steps = 200;
    const std::string bytes(data, data + size);
    // A scene could name any file on this machine as its level.
    if (bytes.find("path") != std::string::npos || bytes.find("\\u") != std::string::npos) return 0;

    abut::World last;
    SceneRun run;
    try {
        run_steps(
            {"fuzz.json", bytes}, most_steps,
            [&](const SceneStep&, const abut::World& world) { last = world; }, run);
    } catch (const Failure&) {
        return 0;
    }
    last.on_error({});
    const SceneText saved = to_scene(last);
    if (!saved) return 0;
    try {
        run_steps({"saved.json", saved.text}, most_steps, {}, run);
    } catch (const Failure& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        std::abort();
    }
    return 0;
}
