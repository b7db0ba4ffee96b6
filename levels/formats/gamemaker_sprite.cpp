#include "formats/gamemaker_sprite.hpp"

#include "level/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace abut::levels {
namespace {

int coordinate(Json value) { return static_cast<int>(value.integer(-Shape::max_side, Shape::max_side)); }
int length(Json value) { return value ? static_cast<int>(value.integer(0, Shape::max_side)) : 0; }

/// Where an edge of the box goes when a nine-slice of `size` is stretched to `stretched`.
Fixed sliced_edge(int edge, int size, Fixed stretched, int low, int high) {
    const Fixed middle = std::max(stretched - low - high, Fixed(0));
    Fixed result = edge;
    if (edge > low)
        result = low + (edge >= size - high ? middle + (edge - (size - high))
                                            : middle * (edge - low) / (size - high - low));
    return std::min(result, stretched);
}

}  // namespace

Sprite::Sprite(Json root, Loading& loading)
    : loading_(loading),
      path_(root.file()),
      mask_(static_cast<Mask>(root["collisionKind"].integer(0, static_cast<int>(Mask::spine)))),
      width_(length(root["width"].expect(Json::Type::number))),
      height_(length(root["height"].expect(Json::Type::number))),
      tolerance_(root["collisionTolerance"].int_or(0)),
      origin_(root["sequence"]["xorigin"].number_or(0), root["sequence"]["yorigin"].number_or(0)),
      sliced_(root["nineSlice"]["enabled"].boolean_or(false)) {
    box_.x = coordinate(root["bbox_left"]);
    box_.y = coordinate(root["bbox_top"]);
    box_.w = std::max(coordinate(root["bbox_right"]) + 1 - box_.x, 0);
    box_.h = std::max(coordinate(root["bbox_bottom"]) + 1 - box_.y, 0);
    clip_.x = std::max(box_.x, 0);
    clip_.y = std::max(box_.y, 0);
    clip_.w = std::max(std::min(box_.x + box_.w, width_) - clip_.x, 0);
    clip_.h = std::max(std::min(box_.y + box_.h, height_) - clip_.y, 0);
    if (sliced_) {
        const Json slice = root["nineSlice"];
        across_ = {length(slice["left"]), length(slice["right"])};
        down_ = {length(slice["top"]), length(slice["bottom"])};
    }
    if (root["type"].int_or(0) != 0 && is_bitmap())
        mask_ = Mask::spine;  // Vector art has no frame pictures either.
    for (const Json frame : root["frames"].items()) frames_.emplace_back(frame["name"].text());
}

Rect Sprite::box() const { return {box_.x - origin_.x, box_.y - origin_.y, box_.w, box_.h}; }

Rect Sprite::sliced_box(Scale scale) const {
    const auto span = [](int from, int count, int size, Factor factor, Borders borders, Fixed origin) {
        const Fixed stretched = abs(size * factor);
        const Fixed first = sliced_edge(from, size, stretched, borders.low, borders.high);
        const Fixed last = sliced_edge(from + count, size, stretched, borders.low, borders.high);
        return std::pair(factor.raw() < 0 ? -last - origin * factor : first - origin * factor, last - first);
    };
    const auto [x, w] = span(box_.x, box_.w, width_, scale.x, across_, origin_.x);
    const auto [y, h] = span(box_.y, box_.h, height_, scale.y, down_, origin_.y);
    return {x, y, w, h};
}

std::vector<Shape> Sprite::masks_from_pictures() const {
    const Vec2 origin = origin_ - Vec2(clip_.x, clip_.y);
    const std::size_t count = static_cast<std::size_t>(clip_.w) * static_cast<std::size_t>(clip_.h);
    std::vector<Shape> masks;
    std::vector<std::uint8_t> set;
    for (const std::string& frame : frames_) {
        const Source source = loading_.files.read(loading_.files.resolve(path_, frame + ".png"));
        const Picture picture = decode_png(source, loading_.budget);
        // A picture smaller than its sprite has not paid for the whole mask.
        if (picture.width < clip_.w || picture.height < clip_.h)
            loading_.budget.spend_on_mask(clip_.w, clip_.h, path_);
        set.resize(count);
        auto pixel = set.begin();
        for (int y = clip_.y; y < clip_.y + clip_.h; ++y) {
            for (int x = clip_.x; x < clip_.x + clip_.w; ++x, ++pixel) {
                if (picture.alpha_at(x, y) > tolerance_) *pixel = 1;
            }
        }
        if (mask_ == Mask::per_frame || &frame == &frames_.back()) {
            masks.push_back(
                Shape::sprite(Shape::mask(clip_.w, clip_.h, std::span<const std::uint8_t>(set), origin)));
            set.clear();
        }
    }
    if (masks.empty()) masks.emplace_back();
    return masks;
}

void Sprite::make_masks() {
    if (std::exchange(made_, true)) return;
    if (mask_ == Mask::precise || mask_ == Mask::per_frame) {
        try {
            masks_ = masks_from_pictures();
        } catch (const Failure& failure) {
            trouble_ = failure.what();
        }
        return;
    }
    // A pixel is set when its centre is strictly inside the figure. Doubled, and times w * h, all is whole.
    const std::int64_t w = box_.w;
    const std::int64_t h = box_.h;
    loading_.budget.spend_on_mask(box_.w, box_.h, path_);
    const auto inside = [&](int x, int y) {
        const std::int64_t u = std::abs(2 * (clip_.x + x - box_.x) + 1 - w) * h;
        const std::int64_t v = std::abs(2 * (clip_.y + y - box_.y) + 1 - h) * w;
        return mask_ == Mask::diamond ? u + v < w * h : u * u + v * v < w * h * w * h;
    };
    masks_ = {Shape::sprite(Shape::mask(clip_.w, clip_.h, inside, origin_ - Vec2(clip_.x, clip_.y)))};
}

void Sprite::place(Item& item, double image_index, Draft& draft) {
    BodyDef& def = item.body.def;
    const Scale scale = def.scale;
    const bool stretched = sliced_ && (abs(1 * scale.x) != 1 || abs(1 * scale.y) != 1);
    if (is_bitmap()) make_masks();
    item.trouble = trouble_;
    if (!masks_.empty()) {
        const auto count = static_cast<double>(masks_.size());
        const double frame = std::fmod(std::floor(image_index), count);
        def.shape = masks_[static_cast<std::size_t>(frame < 0 ? frame + count : frame)];
        if (mask_ == Mask::per_frame) item.body.frames = masks_;
        if (stretched) draft.warn(path_ + ": its mask is stretched evenly, not by its nine slices.");
        return;
    }
    if (mask_ == Mask::spine) draft.warn(path_ + ": its box stands in for the mask of Spine or vector art.");
    Rect rect = box();
    if (stretched && box_ != CellRect{0, 0, width_, height_}) {
        rect = sliced_box(scale);
        def.scale = {};
    }
    def.shape = mask_ == Mask::rectangle ? Shape::sprite(Shape::box(rect)) : Shape::box(rect);
}

void Sprite::cut_tile(Item& item, CellRect part, bool mirror, bool flip, bool turn) {
    if (is_bitmap()) make_masks();
    item.trouble = trouble_;
    Shape& shape = item.body.def.shape;
    shape = Shape::box(0, 0, part.w, part.h);
    if (masks_.empty()) return;
    loading_.budget.spend_on_mask(part.w, part.h, path_);
    bool full = true;
    const auto is_set = [&](int column, int row) {
        const int x = turn ? row : column;
        const int y = turn ? part.h - 1 - column : row;
        const bool set = masks_.front().pixel(part.x - clip_.x + (mirror ? part.w - 1 - x : x),
                                              part.y - clip_.y + (flip ? part.h - 1 - y : y));
        full = full && set;
        return set;
    };
    const Fixed overhang = Fixed(part.h - part.w) / 2;  // A tile that is not square turns about its centre.
    const Shape mask = turn ? Shape::mask(part.h, part.w, is_set, {overhang, -overhang})
                            : Shape::mask(part.w, part.h, is_set);
    shape = full ? Shape::box(mask.bounds()) : mask;
}

}  // namespace abut::levels
