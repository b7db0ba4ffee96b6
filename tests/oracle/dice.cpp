#include "dice.hpp"

#include <algorithm>
#include <bit>

namespace oracle {
namespace {

using Type = Form::Type;

Point any_extent(Dice& dice, const Style& style, i64 most) {
    return {std::max<i64>(1, any_coordinate(dice, style, 1, most)),
            std::max<i64>(1, any_coordinate(dice, style, 1, most))};
}

Form any_polygon(Dice& dice, const Style& style) {
    Form form{.type = Type::polygon};
    const auto count = static_cast<std::size_t>(dice.between(3, 7));
    const i64 side = dice.between(1, 6) * style.unit;
    form.points = {{0, side}, {side * dice.between(1, 2), side}, {side * dice.between(0, 2), 0}};
    for (int tries = 0; tries < 12 && form.points.size() < count; ++tries) {
        std::vector<Point> grown = form.points;
        const auto where = static_cast<std::ptrdiff_t>(dice.index(grown.size()));
        grown.insert(grown.begin() + where, any_point(dice, style, 6));
        if (is_simple(grown)) form.points = grown;
    }
    if (dice.one_in(2)) std::reverse(form.points.begin(), form.points.end());
    return form;
}

Form any_tiles(Dice& dice, const Style& style, int depth) {
    const i64 width = dice.pick({2, 4}) * style.unit;
    const Point size{width, dice.one_in(4) ? 3 * style.unit : width};
    Form form{.type = Type::tiles,
              .size = size,
              .columns = static_cast<int>(dice.between(1, 4)),
              .rows = static_cast<int>(dice.between(1, 4))};
    form.parts = {{.type = Type::box, .size = size},
                  {.type = Type::polygon, .points = {{0, size.y}, size, {size.x, 0}}},
                  {.type = Type::box, .size = {size.x, style.unit}}};
    if (dice.one_in(3)) form.parts.push_back(any_form(dice, style, depth + 1));
    for (int i = 0; i < form.columns * form.rows; ++i)
        form.cells.push_back(any_tile(dice, form.parts.size()));
    return form;
}

}  // namespace

i64 Dice::between(i64 low, i64 high) {
    const auto span = static_cast<std::uint64_t>(high - low);
    std::uint64_t bits = 0;
    if (bytes_.empty()) {
        // SplitMix64.
        bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        bits ^= bits >> 31U;
    }
    for (std::uint64_t left = span; left != 0 && !bytes_.empty(); left >>= 8U) {
        bits = bits << 8U | bytes_.front();
        bytes_ = bytes_.subspan(1);
    }
    return low + static_cast<i64>(bits % (span + 1));
}

i64 Dice::any_size(i64 largest) {
    const i64 least =
        i64{1} << between(0, static_cast<i64>(std::bit_width(static_cast<std::uint64_t>(largest))) - 1);
    return between(least, std::min(largest, least - 1 + least));
}

Style any_style(Dice& dice) {
    // The largest unit fills the range of coordinates, where products need more than 128 bits.
    const i64 unit = dice.pick({pixel, pixel, pixel, pixel, pixel / 2, 4 * pixel, 20'000 * pixel + 2});
    return {.unit = unit, .ragged = dice.one_in(3), .turned = unit <= 4 * pixel && dice.one_in(3)};
}

i64 any_coordinate(Dice& dice, const Style& style, i64 low, i64 high) {
    const i64 whole = dice.between(low, high) * style.unit;
    if (!style.ragged || dice.one_in(2)) return whole;
    return whole + (dice.one_in(2) ? dice.between(-2, 2) : dice.between(0, style.unit));
}

Point any_point(Dice& dice, const Style& style, i64 reach) {
    return {any_coordinate(dice, style, -reach, reach), any_coordinate(dice, style, -reach, reach)};
}

Form any_mask(Dice& dice) {
    // Some are long enough to span several words of bits.
    const i64 shape = dice.between(0, 15);
    Form form{
        .type = Type::mask,
        .origin = dice.between(Point{}, {3, 3}) * (dice.one_in(4) ? pixel / 2 : pixel),
        .columns = static_cast<int>(shape == 14 ? dice.between(60, 70) : dice.between(1, 10)),
        .rows = static_cast<int>(shape == 15 ? dice.between(60, 70) : dice.between(1, shape == 14 ? 2 : 9))};
    if (shape == 15) form.columns = std::min(form.columns, 2);
    const i64 density = dice.between(1, 8);
    for (int i = 0; i < form.columns * form.rows; ++i) {
        form.pixels.push_back(static_cast<std::uint8_t>(dice.between(0, 7) < density));
    }
    return form;
}

abut::Tile any_tile(Dice& dice, std::size_t palette) {
    if (dice.one_in(4)) return {};
    const auto id = static_cast<std::uint16_t>(1 + dice.index(palette));
    const i64 flips = dice.between(0, 7);
    return {.id = id, .flip_x = flips % 2 == 1, .flip_y = flips / 2 % 2 == 1, .transpose = flips >= 4};
}

Form any_form(Dice& dice, const Style& style, int depth) {
    switch (dice.between(0, depth < 2 ? 11 : 8)) {
        case 0:
        case 1:
        case 2:
            return {
                .type = Type::box, .origin = any_point(dice, style, 2), .size = any_extent(dice, style, 8)};
        case 3:
        case 4: {
            // A radius of 5 passes through whole points off the axes.
            const Point centre = any_point(dice, style, 2);
            const Point radii = dice.one_in(3) ? Point{5, 5} * style.unit : any_extent(dice, style, 4);
            if (style.turned && dice.one_in(6))
                return {.type = Type::ellipse, .origin = centre, .size = radii};
            if (dice.one_in(3)) {
                const Point other = dice.pick({any_point(dice, style, 4), centre + Point{0, 3 * style.unit},
                                               centre + Point{4, 3} * style.unit});
                return {.type = Type::capsule, .size = {radii.x, radii.x}, .points = {centre, other}};
            }
            return {.type = Type::circle, .origin = centre, .size = {radii.x, radii.x}};
        }
        case 5:
        case 6: return any_polygon(dice, style);
        case 7:
        case 8: return dice.one_in(20) ? Form{} : any_mask(dice);
        case 9:
        case 10: return any_tiles(dice, style, depth);
        default: break;
    }
    Form form{.type = Type::compound};
    for (i64 count = dice.between(1, 3); count > 0; --count)
        form.parts.push_back(any_form(dice, style, depth + 1));
    return form;
}

Form any_chain(Dice& dice, const Style& style) {
    Form form{.type = Type::chain, .points = {any_point(dice, style, 4)}};
    for (i64 count = dice.between(1, 4); count > 0; --count) {
        Point way = any_point(dice, style, 6);
        if (dice.one_in(2)) (dice.one_in(2) ? way.x : way.y) = 0;
        if (length(way) < real(style.unit / 2)) way = {style.unit, 0};
        form.points.push_back(form.points.back() + way);
    }
    return form;
}

Posed any_pose(Dice& dice, const Style& style, Form form) {
    Posed posed{.form = std::move(form), .at = any_point(dice, style, 12)};
    if (dice.one_in(3)) {
        const double size = dice.pick({1.0, 1.0, 2.0, 0.5});
        const bool even = !style.turned && posed.form.is_round();
        posed.scale_x = size * dice.pick({1, -1});
        posed.scale_y = (even ? size : dice.pick({size, 1.0, 2.0})) * dice.pick({1, -1});
        posed.angle = 90 * dice.between(-2, 4);
    }
    if (style.turned && dice.one_in(2)) {
        posed.angle =
            dice.one_in(3) ? abut::Fixed(15 * dice.between(-24, 24)) : fixed(dice.between(0, 360 * pixel));
    }
    if (style.turned && dice.one_in(4)) {
        posed.scale_x = dice.pick({1.3, -0.7});
        posed.scale_y = dice.pick({1.3, 0.7, 1.0});
    }
    return posed;
}

}  // namespace oracle
