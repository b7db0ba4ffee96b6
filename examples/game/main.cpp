// Vault's window.
#include "game.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdio>
#include <string>

namespace {

/// In the order of `Thing`.
constexpr SDL_Color colours[] = {{58, 72, 118, 255},   {91, 231, 169, 255}, {186, 134, 64, 255},
                                 {150, 126, 230, 255}, {255, 77, 109, 255}, {86, 207, 245, 255},
                                 {255, 200, 87, 255},  {140, 110, 50, 255}, {232, 236, 248, 255}};

void fill(SDL_Renderer* renderer, std::span<const abut::Vec2> convex, abut::Vec2 shift, SDL_Color colour) {
    const auto corner = [&](std::size_t i) {
        const abut::Vec2 at = convex[i] + shift;
        return SDL_Vertex{{at.x.to_float(), at.y.to_float()}, colour, {}};
    };
    for (std::size_t i = 2; i < convex.size(); ++i) {
        const SDL_Vertex triangle[] = {corner(0), corner(i - 1), corner(i)};
        SDL_RenderGeometry(renderer, nullptr, triangle, 3, nullptr, 0);
    }
}

void draw(SDL_Renderer* renderer, const State& state) {
    const abut::World& world = state.world;
    const auto polygon = [&](abut::Body body, std::span<const abut::Vec2> points, bool /*one_way*/) {
        fill(renderer, points, world.pixel_position(body) - world.position(body), colours[world.user(body)]);
    };
    const auto circle = [&](abut::Body body, abut::Vec2 centre, abut::Fixed radius, bool one_way) {
        abut::Vec2 points[12];
        for (int i = 0; i < 12; ++i) points[i] = centre + abut::rotate({radius, 0}, 30 * i);
        polygon(body, points, one_way);
    };
    SDL_SetRenderDrawColor(renderer, 15, 20, 36, 255);
    SDL_RenderClear(renderer);
    world.draw({0, 0, Game::width, Game::height}, {.polygon = polygon, .circle = circle});
    if (state.shot_frames > 5) {
        SDL_SetRenderDrawColor(renderer, 255, 200, 87, 255);
        SDL_RenderDrawLine(renderer, state.shot_from.x.to_int(), state.shot_from.y.to_int(),
                           state.shot_to.x.to_int(), state.shot_to.y.to_int());
    }
    SDL_RenderPresent(renderer);
}

std::string title(const Game& game) {
    if (game.won) return "Vault: you got out! R to play again";
    return "Vault: " + std::to_string(game.now.gems) +
           " of 3 gems. Arrows to run, Z to jump, X to shoot, R to restart";
}

}  // namespace

int main() {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(Game::width * 3, Game::height * 3, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) != 0) {
        std::fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_RenderSetLogicalSize(renderer, Game::width, Game::height);

    Game game;
    const Uint8* down = SDL_GetKeyboardState(nullptr);
    Uint64 due = SDL_GetTicks64() * 60;  // in sixtieths of a millisecond
    while (!SDL_QuitRequested() && down[SDL_SCANCODE_ESCAPE] == 0) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        if (down[SDL_SCANCODE_R] != 0) game = {};
        game.step({.x = down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT],
                   .jump = down[SDL_SCANCODE_Z] != 0,
                   .fire = down[SDL_SCANCODE_X] != 0});
        draw(renderer, game.now);
        if (title(game) != SDL_GetWindowTitle(window)) SDL_SetWindowTitle(window, title(game).c_str());

        due = SDL_max(due + 1000, SDL_GetTicks64() * 60);
        while (SDL_GetTicks64() * 60 < due) SDL_Delay(1);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
