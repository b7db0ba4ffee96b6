// Rollback netcode: two peers guess each other's input and mend their guesses, and a third joins late.
#include <abut/abut.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

namespace {

constexpr std::size_t frames = 120;
/// How many frames an input takes to reach the others.
constexpr std::size_t lag = 4;

/// Left, none or right, for each player.
using Inputs = std::array<int, 2>;

int pressed(std::size_t player, std::size_t frame) {
    return (frame / (25 + 6 * player) + player) % 2 == 0 ? 1 : -1;
}

/// The bodies say who they are, so the world is all the state that there is.
abut::World make_level() {
    abut::World world;
    const auto box = abut::Shape::box(0, 0, 16, 16);
    world.add({.shape = abut::Shape::mask(256, 32, [](int x, int y) { return y > x / 32; }), .at = {0, 16}});
    for (const int x : {40, 140}) {
        world.add({.shape = box, .at = {x, 0}, .role = abut::Role::actor, .kind = world.kind("player")});
        world.add({.shape = abut::Shape::circle(0, 0, 4), .at = {x + 30, 10}, .role = abut::Role::sensor});
    }
    return world;
}

void step(abut::World& world, const Inputs& inputs) {
    std::vector<abut::Body> players;
    world.bodies(players, {.kinds = world.kind("player")});
    for (std::size_t i = 0; i < players.size(); ++i) world.walk(players[i], {inputs[i] * 1.5, 2});
    world.spread(2);

    abut::SensorEvents events;
    world.sensor_events(events);
    for (const auto& [coin, player] : events.entered) {
        if (world.contains(coin)) world.remove(coin);
        world.set_user(player, world.user(player) + 1);
    }
}

struct Peer {
    abut::World world;
    /// The frame that `world` is at the start of.
    std::size_t frame = 0;
    /// The world at the start of each recent frame.
    std::array<abut::World, lag + 1> history{};
    /// Known or guessed.
    std::array<Inputs, frames> inputs{};
    int rollbacks = 0;

    void run_to(std::size_t end) {
        for (; frame < end; ++frame) {
            history[frame % history.size()] = world;
            step(world, inputs[frame]);
        }
    }

    /// The guess for later frames is that the key stays down.
    void hear(std::size_t player, std::size_t when, int input) {
        if (inputs[when][player] == input) return;
        for (std::size_t later = when; later < frames; ++later) inputs[later][player] = input;
        if (when >= frame) return;
        world = history[when % history.size()];
        frame = when;
        ++rollbacks;
    }
};

}  // namespace

int main() {
    std::vector<Peer> peers(2, Peer{.world = make_level()});
    for (std::size_t now = 0; now < frames + lag; ++now) {
        if (now == 60) {
            // The host sends the last world that no late input can change. Handles hold across it.
            const std::size_t settled = now - lag;
            std::vector<std::uint8_t> packet;
            peers[0].history[settled % (lag + 1)].to_bytes(packet);
            Peer& joiner = peers.emplace_back(Peer{.world = {}, .frame = settled});
            if (!joiner.world.from_bytes(packet)) return 1;
            std::printf("a spectator joins at frame %zu, from %zu bytes\n", settled, packet.size());
        }
        for (std::size_t own = 0; own < peers.size(); ++own) {
            for (std::size_t player = 0; player < 2; ++player) {
                const std::size_t delay = player == own ? 0 : lag;
                if (now >= delay && now - delay < frames)
                    peers[own].hear(player, now - delay, pressed(player, now - delay));
            }
            peers[own].run_to(std::min(now + 1, frames));
        }
    }
    for (const Peer& peer : peers) {
        std::printf("%d rollbacks, %zu bodies left, %s\n", peer.rollbacks, peer.world.size(),
                    peer.world.hash() == peers[0].world.hash() ? "in step" : "out of step");
    }

    // When hashes do differ, have one peer send its bytes, and compare the worlds.
    std::vector<abut::Body> players;
    abut::World& strayed = peers[1].world;
    strayed.bodies(players, {.kinds = strayed.kind("player")});
    strayed.walk(players[1], {0.001, 0});
    if (const abut::Difference found = peers[0].world.difference(strayed))
        std::printf("desync: a %s's \"%s\"\n", strayed.name(strayed.kind_of(found.body)).c_str(),
                    found.field);
}
