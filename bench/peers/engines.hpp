// Work as a game gives it, for the libraries that have a world of their own to do it in.
#pragma once

#include "peers/peers.hpp"

#include <algorithm>
#include <cmath>

namespace bench {

/// A convex shape in a place.
struct Prop {
    /// A circle's centre, a capsule's two ends, or a polygon's corners.
    std::vector<Xy> points;
    float radius = 0;
    /// Its corners are those of an upright box, from the top left.
    bool is_box = false;
    Xy at{0, 0};
    float degrees = 0;

    static Prop circle(float radius) { return {{{0, 0}}, radius}; }
    static Prop capsule(float half_length, float radius) {
        return {{{0, -half_length}, {0, half_length}}, radius};
    }
    static Prop box(float width, float height) {
        const float x = width / 2;
        const float y = height / 2;
        return {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 0, true};
    }
    [[nodiscard]] Prop placed(Xy to) const { return {points, radius, is_box, to, degrees}; }
};

/// Lists what the shape overlaps at each spot, and answers with how many.
struct ProbeJob {
    Prop shape;
    std::vector<Xy> spots;
};
/// Moves the shape along each ray, and answers with how far it gets.
struct CastJob {
    Prop shape;
    std::vector<Ray> rays;
};
/// Characters run from their starts under gravity. See `Runners`.
struct RunJob {
    Prop shape;
    std::vector<Xy> starts;
};
/// Each frame moves all the shapes, and answers with how many pairs overlap.
struct PairJob {
    std::vector<Prop> shapes;
    std::vector<Xy> velocities;

    [[nodiscard]] Xy place(std::size_t i, int frame) const {
        const auto time = static_cast<float>(frame);
        return {shapes[i].at.x + velocities[i].x * time, shapes[i].at.y + velocities[i].y * time};
    }
    /// They go out and come back, so that every run starts where the last one ended.
    static int time_of(int frame) { return std::min(frame + 1, frames_per_run - 1 - frame); }
};
/// Adds a small circle at each spot, and removes it again `lifetime` spots later. Answers with the most
/// bodies that there were.
struct ChurnJob {
    static constexpr std::size_t lifetime = 500;
    static constexpr float radius = 4;

    std::vector<Xy> spots;

    template <class Add, class Remove, class Count>
    [[nodiscard]] Run run(const Add& add, const Remove& remove, const Count& count) const {
        return
            [=, this, live = std::vector<decltype(add(Xy{}))>(lifetime)](std::span<double> answers) mutable {
                for (std::size_t i = 0; i < spots.size(); ++i) {
                    if (i >= lifetime) remove(live[i % lifetime]);
                    live[i % lifetime] = add(spots[i]);
                }
                answers[0] = static_cast<double>(count());
                for (const auto& each : live) remove(each);
            };
    }
};

struct Game {
    std::vector<Prop> scenery;
    std::variant<RayJob, ProbeJob, CastJob, RunJob, PairJob, ChurnJob> job;
};

/// The game's side of a `RunJob`: it applies gravity and turns round at walls.
class Runners {
public:
    static constexpr int frames = 60;
    static constexpr float speed = 1.5F;

    std::vector<Xy> places;
    std::vector<Xy> velocities;

    explicit Runners(const RunJob& job) : places(job.starts) {
        for (std::size_t i = 0; i < places.size(); ++i)
            velocities.push_back({i % 2 == 0 ? -speed : speed, 0});
    }

    /// Each frame calls `prepare()`, and then `step(i)` for each one's new place. Answers with the share of
    /// their full speed that they kept, and of the steps that were no long fall.
    template <class Prepare, class Step>
    void play(std::span<double> answers, Prepare prepare, Step step) {
        double covered = 0;
        int supported = 0;
        for (int frame = 0; frame < frames; ++frame) {
            for (Xy& v : velocities) v.y = std::min(v.y + gravity, fastest_fall);
            prepare();
            for (std::size_t i = 0; i < places.size(); ++i) {
                const Xy to = step(i);
                const float sideways = std::abs(to.x - places[i].x);
                Xy& v = velocities[i];
                if (frame > 0 && sideways < 0.05F) v.x = -v.x;
                if (to.y - places[i].y < v.y - 0.01F) v.y = 0;
                places[i] = to;
                covered += sideways;
                supported += static_cast<int>(v.y < 3);
            }
        }
        const double steps = frames * static_cast<double>(places.size());
        answers[0] = covered / speed / steps;
        answers[1] = supported / steps;
    }
};

// The game must outlast the contestant. One that cannot do the job has no settings.
Contestant chipmunk_space(const Game& game);
Contestant box2d_world(const Game& game);

/// The time of each of Chipmunk's steps, as a blade at x = 0 sweeps 2 px a step through balls of radius 8.
std::vector<double> chipmunk_sweep(const std::vector<Xy>& balls, int steps);
/// Debian's Chipmunk prints a banner with its first space. This gets that over with, on standard error.
void greet_chipmunk();

}  // namespace bench
