#include "inputs.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <unordered_map>

namespace bench {
namespace {

float snapped(double v) { return static_cast<float>(std::floor(v * 16) / 16); }

Field filled(Field field, std::size_t count, float smallest, float largest) {
    Random random;
    while (field.boxes.size() < count) {
        const Xy at = field.spot(random);
        field.boxes.push_back(
            {at.x, at.y, at.x + random.between(smallest, largest), at.y + random.between(smallest, largest)});
    }
    return field;
}

}  // namespace

float Random::between(float low, float high) { return snapped(low + unit() * (high - low)); }

double Random::gaussian() {
    const double radius = std::sqrt(-2 * std::log(1 - unit()));
    return radius * std::cos(2 * std::numbers::pi * unit());
}

Field square(float side) {
    return {
        {}, side, [side](Random& random) { return Xy{random.between(0, side), random.between(0, side)}; }};
}

Field scattered(std::size_t count, float smallest, float largest) {
    const float side = std::round((smallest + largest) / 2 * std::sqrt(10 * static_cast<float>(count)));
    return filled(square(side), count, smallest, largest);
}

Field clustered() {
    Random random(5);
    Field field = square(60'000);
    std::vector<Xy> centres(60);
    for (Xy& centre : centres) centre = field.spot(random);
    field.spot = [centres](Random& r) {
        const Xy centre = centres[static_cast<std::size_t>(r.unit() * static_cast<double>(centres.size()))];
        return Xy{centre.x + snapped(r.gaussian() * 600), centre.y + snapped(r.gaussian() * 600)};
    };
    field = filled(field, 100'000, 2, 22);
    for (std::size_t i = 0; i < field.boxes.size(); i += 200) {
        field.boxes[i].right = field.boxes[i].left + random.between(64, 2048);
    }
    return field;
}

Field sparse() { return filled(square(60'000), 1000, 8, 48); }

Field walled(std::size_t count) {
    Field field = scattered(count);
    const float end = field.side + 48;
    auto box = field.boxes.begin();
    for (int along = -48; along < static_cast<int>(end); along += 48) {
        const Aabb brick{0, 0, 48, 48};
        *box++ = brick.moved(static_cast<float>(along), end);
        *box++ = brick.moved(-48, static_cast<float>(along));
        *box++ = brick.moved(end, static_cast<float>(along));
    }
    return field;
}

Grid terrain(int side, int feature) {
    Random random;
    std::vector<double> height(static_cast<std::size_t>(side * side));
    for (const int octave : {1, 2, 4}) {
        const int pitch = feature / octave;
        const int knots = side / pitch + 2;
        std::vector<double> noise(static_cast<std::size_t>(knots * knots));
        for (double& v : noise) v = random.unit() / octave;
        const auto weight = [&](int v) {
            const double t = static_cast<double>(v % pitch) / pitch;
            return t * t * (3 - 2 * t);
        };
        for (int i = 0; double& h : height) {
            const int x = i % side;
            const int y = i++ / side;
            const double* knot = &noise[static_cast<std::size_t>(y / pitch * knots + x / pitch)];
            h += std::lerp(std::lerp(knot[0], knot[1], weight(x)),
                           std::lerp(knot[knots], knot[knots + 1], weight(x)), weight(y));
        }
    }
    std::vector<double> sorted = height;
    const auto level = sorted.begin() + std::ssize(sorted) / 3;
    std::ranges::nth_element(sorted, level);
    Grid grid{side, {}};
    for (const double h : height) grid.cells.push_back(h < *level ? 1 : 0);
    return grid;
}

Field merged(const Grid& grid, float cell) {
    Field field = square(static_cast<float>(grid.side) * cell);
    Grid left = grid;
    const auto row = [&](int x, int y) { return left.cells.begin() + y * left.side + x; };
    const auto px = [&](int cells) { return static_cast<float>(cells) * cell; };
    for (int y = 0; y < left.side; ++y) {
        for (int x = 0; x < left.side; ++x) {
            int w = 0;
            while (left.at(x + w, y)) ++w;
            if (w == 0) continue;
            int h = 0;
            for (; y + h < left.side && std::count(row(x, y + h), row(x + w, y + h), 1) == w; ++h) {
                std::fill_n(row(x, y + h), w, 0);
            }
            field.boxes.push_back({px(x), px(y), px(x + w), px(y + h)});
        }
    }
    return field;
}

IsFree free_in(const Field& field) {
    const auto each_cell = [](const Aabb& box, const auto& visit) {
        const auto cell = [](float v) { return static_cast<std::int64_t>(std::floor(v / 256)); };
        for (auto y = cell(box.top); y <= cell(box.bottom); ++y) {
            for (auto x = cell(box.left); x <= cell(box.right); ++x) visit(y * 100'003 + x);
        }
    };
    const auto cells = std::make_shared<std::unordered_map<std::int64_t, std::vector<Aabb>>>();
    for (const Aabb& box : field.boxes)
        each_cell(box, [&](std::int64_t key) { (*cells)[key].push_back(box); });
    return [=](const Aabb& box) {
        bool clear = true;
        each_cell(box, [&](std::int64_t key) {
            for (const Aabb& other : (*cells)[key]) clear = clear && !box.overlaps(other);
        });
        return clear;
    };
}

std::vector<Aabb> free_boxes(const Field& field, std::size_t count, Xy size, const IsFree& is_free) {
    // A stream of its own, or the spots would be those of the field's boxes.
    Random random(2);
    std::vector<Aabb> boxes;
    while (boxes.size() < count) {
        const Xy at = field.spot(random);
        const Aabb box = Aabb{0, 0, size.x, size.y}.moved(at.x, at.y);
        if (is_free(box)) boxes.push_back(box);
    }
    return boxes;
}

std::vector<Ray> rays(const Field& field, std::size_t count, const IsFree& is_free, float shortest,
                      float longest) {
    Random random(3);
    std::vector<Ray> result;
    for (const Aabb& spot : free_boxes(field, count, {1.0F / 16, 1.0F / 16}, is_free)) {
        const double angle = 2 * std::numbers::pi * random.unit();
        const double length = random.between(shortest, longest);
        const Xy from{spot.left + 1.0F / 32, spot.top + 1.0F / 32};
        const Xy by{snapped(length * std::cos(angle)), snapped(length * std::sin(angle))};
        result.push_back({from, {from.x + by.x, from.y + by.y}, std::hypot(by.x, by.y)});
    }
    return result;
}

std::vector<Xy> velocities(std::size_t count, float most) {
    Random random(4);
    std::vector<Xy> result(count);
    for (Xy& v : result) v = {random.between(-most, most), random.between(-most, most)};
    return result;
}

}  // namespace bench
