// Plays Vault from recorded keys, with no window. abut gives the same answers everywhere, so a recording is a
// test.
#include "game.hpp"

#include <cstdio>

namespace {

struct Stretch {
    int frames;
    Keys keys;
};

Game play(Game game, std::initializer_list<Stretch> recording) {
    for (const auto& [frames, keys] : recording) {
        for (int i = 0; i < frames; ++i) game.step(keys);
    }
    return game;
}

bool check(const char* what, bool holds) {
    std::printf("%s: %s\n", holds ? "ok" : "FAILED", what);
    return holds;
}

}  // namespace

int main() {
    constexpr Keys wait{};
    constexpr Keys left{.x = -1};
    constexpr Keys right{.x = 1};
    constexpr Keys leap{.x = 1, .jump = true};
    constexpr Keys fire{.fire = true};

    const Game over_the_wall = play({}, {{60, right}, {1, leap}, {36, right}, {1, leap}, {50, right}});
    const Game upstairs = play(over_the_wall, {{110, wait}, {70, right}, {120, wait}, {12, left}});
    const Game crushed = play(over_the_wall, {{110, wait}, {25, right}, {100, wait}});
    const Game speared = play(upstairs, {{130, left}});
    const Game out = play(upstairs, {{15, fire}, {190, left}});

    bool good =
        check("the press crushes, and the last gem is kept", crushed.deaths == 1 && crushed.now.gems == 1);
    good &= check("the guard's spear kills", speared.deaths == 1 && !speared.won);
    good &= check("the game can be won without dying", out.won && out.deaths == 0);
    return good ? 0 : 1;
}
