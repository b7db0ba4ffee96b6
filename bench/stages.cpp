#include "stages.hpp"

#include <array>
#include <numbers>

namespace bench {
namespace {

using abut::Shape;

constexpr int level_side = 4096;
constexpr int storey_height = 256;

Xy point_at(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

Prop block(Xy corner, Xy size) {
    return Prop::box(size.x, size.y).placed({corner.x + size.x / 2, corner.y + size.y / 2});
}

Stage with_a_body_each(float side, std::vector<Prop> props) {
    Stage stage{side, std::move(props), {}};
    for (const Prop& prop : stage.props) stage.world.add(body_of(prop));
    return stage;
}

Prop random_prop(Form form, Random& random) {
    const float width = random.between(8, 48);
    Prop prop = Prop::box(width, random.between(8, 48));
    if (form == Form::circle) prop = Prop::circle(width / 2);
    if (form == Form::capsule) prop = Prop::capsule(width / 4, width / 4);
    if (form == Form::turned_box || form == Form::capsule) prop.degrees = random.between(0, 360);
    if (form == Form::polygon) {
        prop = {std::vector<Xy>(5 + static_cast<std::size_t>(4 * random.unit()))};
        for (double corner = 0; Xy & p : prop.points) {
            const double turns = (corner++ + random.unit() / 3) / static_cast<double>(prop.points.size());
            const auto angle = static_cast<float>(2 * std::numbers::pi * turns);
            p = {width / 2 * std::cos(angle), width / 2 * std::sin(angle)};
        }
    }
    return prop;
}

/// The y of the hills' surface, whose slopes reach 31 degrees.
float ground_at(int x, int storey) {
    const double wave = 30 * std::sin(x / 90.0 + storey) + 10 * std::sin(x / 37.0);
    return static_cast<float>(storey * storey_height + 190 + wave);
}

constexpr int strip_width = 32;

std::vector<Prop> hill_strips() {
    std::vector<Prop> strips;
    for (int storey = 0; storey < level_side / storey_height; ++storey) {
        for (int x = 0; x < level_side; x += strip_width) {
            const Xy foot = point_at(x, (storey + 1) * storey_height);
            strips.push_back({.points = {{0, ground_at(x, storey) - foot.y},
                                         {strip_width, ground_at(x + strip_width, storey) - foot.y},
                                         {strip_width, 0},
                                         {0, 0}},
                              .at = foot});
        }
    }
    return strips;
}

}  // namespace

abut::BodyDef body_of(const Prop& prop) {
    std::vector<abut::Vec2> p;
    p.reserve(prop.points.size());
    for (const Xy point : prop.points) p.emplace_back(point.x, point.y);
    const auto shape = [&] {
        if (prop.is_box) return Shape::box(p[0].x, p[0].y, p[2].x - p[0].x, p[2].y - p[0].y);
        if (p.size() > 2) return Shape::polygon(p);
        return Shape::capsule(p[0].x, p[0].y, p.back().x, p.back().y, prop.radius);
    };
    return {.shape = shape(), .at = {prop.at.x, prop.at.y}, .angle = prop.degrees};
}

Stage strewn(Form form) {
    constexpr float side = 9000;
    Random random;
    std::vector<Prop> props(10'000);
    for (int i = 0; Prop & prop : props) {
        prop = random_prop(form == Form::any ? static_cast<Form>(i++ % static_cast<int>(Form::any)) : form,
                           random);
        prop.at = {random.between(0, side), random.between(0, side)};
    }
    return with_a_body_each(side, std::move(props));
}

Stage box_storeys() {
    Random random;
    std::vector<Prop> props;
    for (int y = storey_height - 32; y < level_side; y += storey_height) {
        for (int x = 0; x < level_side; x += 128) {
            const Xy floor = point_at(x, y);
            props.push_back(block(floor, {128, 32}));
            const float along = floor.x + random.between(0, 96);
            props.push_back(x % 256 == 0 ? block({along, floor.y - 32}, {32, 32})
                                         : block({along, floor.y - random.between(90, 140)}, {96, 8}));
        }
    }
    return with_a_body_each(level_side, std::move(props));
}

Stage tile_storeys() {
    constexpr int cell = 16;
    constexpr int side = level_side / cell;
    enum : std::uint8_t { full = 1, rising, falling };
    const std::array<Prop, 3> palette{block({0, 0}, {cell, cell}), Prop{{{0, cell}, {cell, 0}, {cell, cell}}},
                                      Prop{{{0, 0}, {cell, cell}, {0, cell}}}};
    std::vector<abut::Tile> tiles(std::size_t{side} * side);
    const auto id = [&](int x, int y) -> std::uint16_t& {
        return tiles[static_cast<std::size_t>(y * side + x)].id;
    };

    Random random;
    for (int bottom = storey_height / cell; bottom <= side; bottom += storey_height / cell) {
        for (int x = 0, height = 3; x < side; ++x) {
            const double luck = random.unit();
            for (int y = bottom - height; y < bottom; ++y) id(x, y) = full;
            if (luck < 0.2 && height < 7) id(x, bottom - ++height) = rising;
            if (luck > 0.8 && height > 1) id(x, bottom - height--) = falling;
        }
    }

    Stage stage{level_side, {}, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0, end = 1; x < side; x = end++) {
            while (id(x, y) == full && end < side && id(end, y) == full) ++end;
            const Xy corner = point_at(x * cell, y * cell);
            if (id(x, y) == full) stage.props.push_back(block(corner, point_at((end - x) * cell, cell)));
            if (id(x, y) > full) stage.props.push_back(palette[id(x, y) - 1U].placed(corner));
        }
    }
    const std::array shapes{Shape::box(0, 0, cell, cell), body_of(palette[1]).shape,
                            body_of(palette[2]).shape};
    stage.world.add({.shape = Shape::tiles(side, side, {cell, cell}, shapes, tiles)});
    return stage;
}

Stage polygon_storeys() {
    Stage stage{level_side, hill_strips(), {}};
    for (int storey = 0; storey < level_side / storey_height; ++storey) {
        const int bottom = (storey + 1) * storey_height;
        std::vector<abut::Vec2> outline{{level_side, bottom}, {0, bottom}};
        for (int x = 0; x <= level_side; x += strip_width) outline.emplace_back(x, ground_at(x, storey));
        stage.world.add({.shape = Shape::polygon(outline)});
    }
    return stage;
}

Stage pixel_storeys() {
    Stage stage{level_side, hill_strips(), {}};
    std::vector<float> ground;
    for (int storey = 0; storey < level_side / storey_height; ++storey) {
        for (int x = 0; x < level_side; ++x) ground.push_back(ground_at(x, storey));
    }
    const auto is_set = [&](int x, int y) {
        return static_cast<float>(y) >= ground[static_cast<std::size_t>(y / storey_height * level_side + x)];
    };
    stage.world.add({.shape = Shape::mask(level_side, level_side, is_set)});
    return stage;
}

}  // namespace bench
