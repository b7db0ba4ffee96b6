// A maze with loops in it, and the way through it to a quarry in the middle. It needs no library.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <random>
#include <vector>

namespace abut::support {

class Maze {
public:
    using Place = std::array<double, 2>;
    static constexpr int cell = 40;

    /// `side` is 3 more than a multiple of 4, which puts a room in the middle.
    explicit Maze(int side) : side_(side), is_wall_(index(side * side), true), next_(is_wall_.size(), -1) {
        std::mt19937 dice(1);  // NOLINT(*-msc*, *-random-generator-seed): the same maze every time
        for (int y = 1; y < side; y += 2) {
            for (int x = 1; x < side; x += 2) {
                const bool both = dice() % 5 == 0;
                const bool left = dice() % 2 == 0;
                is_wall_[index(y * side + x)] = false;
                if (x > 1 && (both || left || y == 1)) is_wall_[index(y * side + x - 1)] = false;
                if (y > 1 && (both || !left || x == 1)) is_wall_[index((y - 1) * side + x)] = false;
            }
        }
        open_ = {side * side / 2};
        next_[index(open_[0])] = open_[0];
        for (std::size_t i = 0; i < open_.size(); ++i) {
            for (const int step : {-1, 1, -side, side}) {
                const int beside = open_[i] + step;
                if (is_wall_[index(beside)] || next_[index(beside)] >= 0) continue;
                next_[index(beside)] = open_[i];
                open_.push_back(beside);
            }
        }
    }

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] bool is_wall(int x, int y) const { return is_wall_[index(y * side_ + x)]; }
    [[nodiscard]] bool is_wall(Place at) const { return is_wall_[cell_at(at)]; }
    /// Places all over it, 10 px or more from each other and from the walls.
    [[nodiscard]] Place spawn(std::size_t i) const {
        const Place middle = middle_of(open_[i % open_.size()]);
        const auto round = static_cast<int>(i / open_.size());
        const int row = round / 3 % 3;
        return {middle[0] + 10 * (round % 3 - 1), middle[1] + 10 * (row - 1)};
    }
    /// One pixel along the way.
    [[nodiscard]] Place heading(Place at) const {
        if (is_wall(at)) return {};
        const Place goal = middle_of(next_[cell_at(at)]);
        const Place way{goal[0] - at[0], goal[1] - at[1]};
        const double size = std::max(std::sqrt(way[0] * way[0] + way[1] * way[1]), 1.0);
        return {way[0] / size, way[1] / size};
    }

private:
    static std::size_t index(int i) { return static_cast<std::size_t>(i); }
    [[nodiscard]] std::size_t cell_at(Place at) const {
        const auto line = [&](double v) { return std::clamp(static_cast<int>(v / cell), 0, side_ - 1); };
        return index(line(at[1]) * side_ + line(at[0]));
    }
    [[nodiscard]] Place middle_of(int i) const {
        const int row = i / side_;
        return {(i % side_ + 0.5) * cell, (row + 0.5) * cell};
    }

    int side_;
    std::vector<bool> is_wall_;
    std::vector<int> next_;
    std::vector<int> open_;
};

/// How many of the places have another within `reach`.
inline std::size_t count_crowded(std::vector<Maze::Place> places, double reach) {
    std::ranges::sort(places);
    std::vector<bool> crowded(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = i + 1; j < places.size() && places[j][0] < places[i][0] + reach; ++j) {
            if (std::hypot(places[j][0] - places[i][0], places[j][1] - places[i][1]) < reach)
                crowded[i] = crowded[j] = true;
        }
    }
    return static_cast<std::size_t>(std::count(crowded.begin(), crowded.end(), true));
}

}  // namespace abut::support
