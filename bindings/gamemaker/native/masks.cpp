#include "masks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace abut::gamemaker {

World quiet_world() {
    World world(abut_world_create(), abut_world_destroy);
    abut_print_errors(world.get(), false);
    return world;
}

Masks::Mask& Masks::mask_of(const Thing& t) {
    auto& masks = t.is_constant != 0 ? constant_ : changeable_;
    const auto [entry, is_new] =
        masks.try_emplace({t.picture, t.left, t.top, t.width, t.height, t.origin_x, t.origin_y});
    Mask& mask = entry->second;
    mask.questions_unused = 0;
    if (!is_new) return mask;

    const std::vector<std::uint8_t> clear(static_cast<std::size_t>(t.width * t.height));
    const Shape shape(
        abut_shape_mask(static_cast<int>(t.width), static_cast<int>(t.height), clear.data(),
                        static_cast<int>(clear.size()), t.origin_x - t.left, t.origin_y - t.top),
        abut_shape_destroy);
    abut_body_def def;
    abut_body_def_init(&def);
    def.shape = shape.get();
    mask.body = abut_add(world_.get(), &def);
    return mask;
}

std::vector<abut_cell_rect> Masks::missing(const Thing& thing, const abut_rect& wanted) {
    const auto span = [](double from, double length, double size) {
        return std::pair(static_cast<int>(std::clamp(from, 0.0, size)) / side * side,
                         static_cast<int>(std::ceil(std::clamp(from + length, 0.0, size))));
    };
    const auto [left, right] = span(wanted.x - thing.left, wanted.w, thing.width);
    const auto [top, bottom] = span(wanted.y - thing.top, wanted.h, thing.height);
    const Mask& mask = mask_of(thing);
    std::vector<abut_cell_rect> found;
    for (int y = top; y < bottom; y += side) {
        for (int x = left; x < right; x += side) {
            if (mask.squares.contains({x, y})) continue;
            found.push_back({x, y, std::min(side, static_cast<int>(thing.width) - x),
                             std::min(side, static_cast<int>(thing.height) - y)});
        }
    }
    return found;
}

void Masks::store(const Thing& thing, const abut_cell_rect& square, std::span<const double> pixels) {
    Mask& mask = mask_of(thing);
    std::vector<std::uint8_t> bytes;
    for (const double pixel : pixels) {
        bytes.push_back(pixel != 0 ? 1 : 0);
        mask.pixels_set += bytes.back();
    }
    abut_set_pixels(world_.get(), mask.body, &square, bytes.data(), static_cast<int>(bytes.size()), nullptr);
    mask.squares.emplace(square.x, square.y);
}

Shape Masks::shape(const Thing& thing) {
    const Mask& mask = mask_of(thing);
    // Only this tells that a tile set is not precise.
    const bool is_full_tile = thing.cell >= 0 && mask.pixels_set == thing.width * thing.height;
    return {is_full_tile ? abut_shape_box(0, 0, thing.width, thing.height)
                         : abut_get_shape(world_.get(), mask.body),
            abut_shape_destroy};
}

template <class Test>
void Masks::erase(std::map<Key, Mask>& masks, Test is_unwanted) {
    std::erase_if(masks, [&](const auto& entry) {
        if (!is_unwanted(std::get<Picture>(entry.first), entry.second)) return false;
        abut_remove(world_.get(), entry.second.body);
        return true;
    });
}

void Masks::forget(double sprite) {
    erase(constant_, [&](const Picture& picture, const Mask&) { return picture.sprite == sprite; });
}

void Masks::forget_changeable() {
    // A large mask takes a while to make, so each is kept, cleared, until its sprite seems to be gone.
    constexpr int patience = 4096;
    constexpr std::array<std::uint8_t, std::size_t{side} * side> clear{};
    for (auto& [key, mask] : changeable_) {
        for (const auto& [x, y] : mask.squares) {
            const abut_cell_rect square = {x, y, side, side};
            abut_set_pixels(world_.get(), mask.body, &square, clear.data(), side * side, nullptr);
        }
        mask = {.body = mask.body, .questions_unused = mask.questions_unused + 1};
    }
    erase(changeable_, [](const Picture&, const Mask& mask) { return mask.questions_unused > patience; });
}

}  // namespace abut::gamemaker
