// One hash of every field of every answer.
#pragma once

#include "dice.hpp"

#include <concepts>
#include <cstdio>

namespace replay {

class Digest {
public:
    /// With `trace`, prints the hash after each answer: the first line where two builds differ names the
    /// call.
    explicit Digest(bool trace) : trace_(trace) {}

    template <class... Values>
    void operator()(const char* call, const Values&... values) {
        add_all(values...);
        ++answers_;
        if (trace_) std::printf("%016llx %s\n", value(), call);
    }
    [[nodiscard]] unsigned long long value() const { return hash_; }
    [[nodiscard]] int answers() const { return answers_; }

private:
    template <class... Values>
    void add_all(const Values&... values) {
        (add(values), ...);
    }
    template <std::integral T>
    void add(T number) {
        hash_ = scramble(hash_ + 1) ^ static_cast<std::uint64_t>(number);
    }
    template <class T>
    void add(const std::vector<T>& list) {
        add(list.size());
        for (const T& item : list) add(item);
    }
    void add(Fixed a) { add(a.raw()); }
    void add(Vec2 a) { add_all(a.x, a.y); }
    void add(Body a) { add(a.id); }
    void add(Cell a) { add_all(a.x, a.y); }
    void add(const Rect& a) { add_all(a.x, a.y, a.w, a.h); }
    void add(const CellRect& a) { add_all(a.x, a.y, a.w, a.h); }
    void add(const BodyPair& a) { add_all(a.first, a.second); }
    void add(const RayHit& a) { add_all(a.body, a.point, a.normal, a.distance, a.cell, a.inside, a.found); }
    void add(const RaySpan& a) { add_all(a.enter, a.exit); }
    void add(const SweepHit& a) { add_all(a.body, a.at, a.normal, a.point, a.distance, a.inside, a.found); }
    void add(const Nearest& a) { add_all(a.body, a.point, a.distance); }
    void add(const Bisection& a) { add_all(a.point, a.clear, a.found); }
    void add(const Contact& a) { add_all(a.body, a.normal, a.point); }
    void add(const MoveResult& a) { add_all(a.at, a.moved, a.velocity, a.hit, a.stuck); }
    void add(const WalkResult& a) { add_all(a.at, a.moved, a.floor, a.wall, a.ceiling, a.stuck); }
    void add(const PushResult& a) { add_all(a.pushed, a.carried, a.pinned, a.halted); }
    void add(const Displacement& a) { add_all(a.body, a.by, a.moved, a.pushed, a.carried); }
    void add(const Pinned& a) { add_all(a.body, a.pusher, a.obstacle, a.depth); }
    void add(const Report& a) { add_all(a.contacts, a.sensors, a.moved, a.pinned); }
    void add(const SensorEvents& a) { add_all(a.entered, a.exited); }

    std::uint64_t hash_ = 0;
    int answers_ = 0;
    bool trace_;
};

}  // namespace replay
