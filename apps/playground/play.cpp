// The window, and the clock that drives the playground in it.
#include "playground.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

namespace abut::play {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto frame_time = std::chrono::nanoseconds(1s) / 60;

/// Where windows need a server and none is named, SDL's search for one makes Wayland print an error.
bool may_have_display() {
#ifdef __linux__
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"},
                               [](const char* name) {
                                   const char* value = SDL_getenv(name);
                                   return value != nullptr && *value != 0;
                               });
#else
    return true;
#endif
}

/// SDL's video, for as long as this lives.
struct Video {
    Video() {
        SDL_SetMainReady();
        SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        if (may_have_display() && SDL_Init(SDL_INIT_VIDEO) != 0) error = SDL_GetError();
    }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }

    /// With no display, SDL falls back on drivers that show nothing.
    [[nodiscard]] static bool is_seen() {
        const char* driver = SDL_GetCurrentVideoDriver();
        const std::string_view name = driver != nullptr ? driver : "dummy";
        return name != "dummy" && name != "offscreen" && name != "evdev";
    }

    /// Why SDL could not start, in its own words.
    std::string error;
};

int fail(const std::string& message) {
    std::fprintf(stderr, "abut: %s\n", message.c_str());
    return 2;
}

/// Turns real time into a number of steps.
class Pace {
public:
    int steps_due() {
        const Clock::time_point now = Clock::now();
        const auto passed = now - std::exchange(last_, now);
        // A 60 Hz display gets exactly one step for each picture, and a slow machine slows the game.
        owed_ += std::chrono::abs(passed - frame_time) < 1ms ? frame_time : passed;
        const auto steps = owed_ / frame_time;
        owed_ %= frame_time;
        return static_cast<int>(std::min<std::int64_t>(steps, 3));
    }

private:
    Clock::time_point last_ = Clock::now();
    std::chrono::nanoseconds owed_ = frame_time;
};

Point size_of(SDL_Window* window) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    return {1.0 * width, 1.0 * height};
}

void loop(Playground& playground, SDL_Window* window, SDL_Renderer* renderer) {
    SdlPainter painter(renderer);
    Pace pace;
    Clock::time_point next_check = Clock::now();
    while (!playground.closed()) {
        playground.resize(size_of(window));
        SDL_Event event;
        if (playground.paused()) SDL_WaitEventTimeout(nullptr, 250);
        while (SDL_PollEvent(&event) != 0) playground.handle(event);
        if (Clock::now() >= next_check) {
            playground.check_files();
            next_check = Clock::now() + 250ms;
        }

        const int steps = pace.steps_due();
        if (steps == 0 && !playground.paused()) {
            SDL_Delay(1);
            continue;
        }
        for (int i = 0; i < steps; ++i) playground.tick();
        playground.draw(painter);
        SDL_RenderPresent(renderer);
        if (const std::string title = playground.title(); title != SDL_GetWindowTitle(window)) {
            SDL_SetWindowTitle(window, title.c_str());
        }
    }
}

}  // namespace

bool has_display() {
    const Video video;
    return Video::is_seen();
}

int run(const Options& options) {
    Playground playground(options);
    if (const std::string error = playground.start(); !error.empty()) return fail(error);

    const Video video;
    if (!Video::is_seen()) {
        return fail("there is no display to open the playground on" +
                    (video.error.empty() ? "" : " (SDL says: " + video.error + ")") +
                    "; `abut render` draws a level to a file");
    }
    const std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window(
        SDL_CreateWindow("abut", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 704,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
        SDL_DestroyWindow);
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer(
        window ? SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC) : nullptr,
        SDL_DestroyRenderer);
    if (!renderer) return fail(std::string("cannot open a window: ") + SDL_GetError());
    SDL_SetWindowMinimumSize(window.get(), 900, 400);
    SDL_StopTextInput();  // Held letters are controls, and must not call up an input method.

    loop(playground, window.get(), renderer.get());
    return 0;
}

}  // namespace abut::play
