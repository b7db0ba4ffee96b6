// Plays a fixed tour of the playground with no window, and writes it to standard output as PPM pictures, one
// for every third frame. scripts/readme-picture makes the README's animation of them.
#include "playground.hpp"

#include <SDL.h>

#include <cstdio>

namespace {

using namespace abut;
using namespace abut::play;

constexpr int width = 960;
constexpr int height = 560;
/// SDL's software renderer rounds to whole pixels, so it draws larger and the pictures are averaged down.
constexpr int density = 3;

class Director {
public:
    Director() {
        playground_.resize({width, height});
        if (!playground_.start().empty()) std::exit(1);
    }

    void key(SDL_Scancode scancode, bool down) {
        SDL_Event event{};
        event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
        event.key.keysym.scancode = scancode;
        playground_.handle(event);
    }

    void tap(SDL_Scancode scancode) {
        key(scancode, true);
        key(scancode, false);
    }

    void hold(SDL_Scancode scancode, int frames) {
        key(scancode, true);
        wait(frames);
        key(scancode, false);
    }

    void trigger(bool down) {
        SDL_Event event{};
        event.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
        event.button.button = SDL_BUTTON_LEFT;
        std::tie(event.button.x, event.button.y) = pointer();
        playground_.handle(event);
    }

    /// Moves the pointer to a place in the world over a number of frames.
    void aim(Vec2 at, int frames = 0) {
        do {
            aim_ += (at - aim_) / std::max(frames, 1);
            SDL_Event event{};
            event.type = SDL_MOUSEMOTION;
            std::tie(event.motion.x, event.motion.y) = pointer();
            playground_.handle(event);
            wait(std::min(frames, 1));
        } while (--frames > 0);
    }

    void wait(int frames) {
        for (int i = 0; i < frames; ++i) {
            playground_.tick();
            if (frame_++ % 3 == 0) shoot();
        }
    }

    /// Lets time pass unseen.
    void skip(int frames) {
        for (int i = 0; i < frames; ++i) playground_.tick();
    }

private:
    [[nodiscard]] std::pair<int, int> pointer() const {
        const Point at = playground_.camera().to_screen(aim_);
        return {static_cast<int>(at.x), static_cast<int>(at.y)};
    }

    void shoot() {
        playground_.draw(painter_);
        SDL_RenderFlush(renderer_.get());
        std::vector<int> sums(std::size_t{width} * height * 3);
        for (std::size_t y = 0; y < std::size_t{height} * density; ++y) {
            const Uint8* row =
                static_cast<const Uint8*>(surface_->pixels) + y * static_cast<std::size_t>(surface_->pitch);
            for (std::size_t x = 0; x < std::size_t{width} * density; ++x) {
                for (std::size_t channel = 0; channel < 3; ++channel) {
                    sums[(y / density * width + x / density) * 3 + channel] += row[x * 4 + channel];
                }
            }
        }
        std::vector<Uint8> pixels(sums.size());
        std::ranges::transform(sums, pixels.begin(),
                               [](int sum) { return static_cast<Uint8>(sum / (density * density)); });
        std::printf("P6 %d %d 255\n", width, height);
        if (std::fwrite(pixels.data(), 1, pixels.size(), stdout) != pixels.size()) std::exit(1);
    }

    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface_{
        SDL_CreateRGBSurfaceWithFormat(0, width* density, height* density, 32, SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{
        SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer};
    SdlPainter painter_{renderer_.get()};
    Playground playground_{{}};
    Vec2 aim_;
    int frame_ = 0;
};

void laser(Director& film) {
    film.aim({300, 110});
    film.wait(90);
}

void blocks(Director& film) {
    film.tap(SDL_SCANCODE_2);
    film.tap(SDL_SCANCODE_E);
    film.skip(60);
    film.wait(120);
}

void course(Director& film) {
    film.tap(SDL_SCANCODE_3);
    film.aim({420, 200});
    film.hold(SDL_SCANCODE_D, 120);
}

void terrain(Director& film) {
    film.tap(SDL_SCANCODE_4);
    film.aim({190, 110});
    film.skip(60);
    film.tap(SDL_SCANCODE_E);
    film.aim({182, 100}, 60);
    film.trigger(true);
    film.wait(3);
    film.trigger(false);
    film.wait(150);
    film.hold(SDL_SCANCODE_Z, 90);
}

}  // namespace

int main() {
    Director film;
    for (const auto scene : {laser, blocks, course, terrain}) scene(film);
}
