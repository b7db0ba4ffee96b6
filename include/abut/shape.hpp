// Shapes: immutable values that are cheap to copy and safe to share between bodies, worlds and threads.
#pragma once

#include <abut/callback.hpp>
#include <abut/vec.hpp>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace abut {

namespace detail {
struct ShapeData;
struct ShapeAccess;
}  // namespace detail

/// What one cell of a tile map holds. The three flags give the eight flips and quarter turns: `transpose`
/// comes first and swaps x and y, then the flips mirror within the cell.
struct Tile {
    /// 0 for an empty cell; n for the n-th shape of the map's palette.
    std::uint16_t id = 0;
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;
    bool one_way = false;

    friend constexpr bool operator==(Tile, Tile) = default;
};

enum class ShapeType : std::uint8_t {
    empty,
    box,
    circle,
    polygon,
    chain,
    mask,
    tiles,
    compound,
    invalid,
    capsule
};

/// A shape in its own coordinates. Bad input makes an invalid shape, which carries its reason in `error()`
/// and is refused where it is used. A box, circle, capsule, ellipse or mask of no size is empty.
class Shape {
public:
    /// The most points of a polygon or chain.
    static constexpr int max_points = 16'384;
    /// The most columns or rows of a mask or tile map.
    static constexpr int max_side = 65'536;
    /// The most pixels of a mask: 32,768 squared.
    static constexpr int max_pixels = 1 << 30;
    /// The most cells of a tile map: 8,192 squared.
    static constexpr int max_cells = 1 << 26;
    /// The most parts of a compound, its parts' parts included.
    static constexpr int max_parts = 1 << 20;
    /// The most tile maps and compounds within one another.
    static constexpr int max_depth = 8;

    /// The empty shape, which meets nothing.
    Shape() = default;
    Shape(const Shape& other) = default;
    Shape& operator=(const Shape& other) = default;
    /// What is moved from is left empty.
    Shape(Shape&& other) noexcept { *this = std::move(other); }
    Shape& operator=(Shape&& other) noexcept {
        left_ = std::exchange(other.left_, 0);
        top_ = std::exchange(other.top_, 0);
        right_ = std::exchange(other.right_, 0);
        bottom_ = std::exchange(other.bottom_, 0);
        data_ = std::exchange(other.data_, nullptr);
        type_ = std::exchange(other.type_, ShapeType::empty);
        fault_ = std::exchange(other.fault_, std::uint8_t{0});
        is_sprite_ = std::exchange(other.is_sprite_, false);
        return *this;
    }
    ~Shape() = default;

    /// Allocates nothing, and neither does `circle`.
    static Shape box(Fixed x, Fixed y, Fixed w, Fixed h);
    static Shape box(const Rect& rect) { return box(rect.x, rect.y, rect.w, rect.h); }
    static Shape circle(Fixed x, Fixed y, Fixed radius);
    /// All that is within `radius` of the line between the centres of its two ends. If those are the same, a
    /// circle.
    static Shape capsule(Fixed x1, Fixed y1, Fixed x2, Fixed y2, Fixed radius);
    /// A polygon within 1/64 px of the ellipse centred on (x, y).
    static Shape ellipse(Fixed x, Fixed y, Fixed radius_x, Fixed radius_y);

    /// Either winding, concave too. Invalid if it has no area, or crosses or touches itself.
    static Shape polygon(std::span<const Vec2> points);
    static Shape polygon(std::initializer_list<Vec2> points) { return polygon(std::span(points)); }

    /// Segments from each point to the next, with no inside. Only ever an obstacle: it cannot be moved (but
    /// by `place`), swept or used as the shape of a query.
    static Shape chain(std::span<const Vec2> points);
    static Shape chain(std::initializer_list<Vec2> points) { return chain(std::span(points)); }

    /// A unit square for each pixel that `is_set(x, y)`. `origin` is the place in the picture that sits at
    /// the body's position.
    static Shape mask(int columns, int rows, Callback<bool(int, int)> is_set, Vec2 origin = {});
    /// The same from a byte for each pixel, row by row; any byte but 0 is set.
    static Shape mask(int columns, int rows, std::span<const std::uint8_t> pixels, Vec2 origin = {});

    /// A tile map whose top left corner is at the origin. The palette's shapes are measured from a cell's top
    /// left corner and may overhang it. `cells` goes row by row; with none, the map starts empty.
    static Shape tiles(int columns, int rows, Vec2 cell_size, std::span<const Shape> palette,
                       std::span<const Tile> cells = {});

    /// The union of the parts, which may overlap.
    static Shape compound(std::span<const Shape> parts);
    static Shape compound(std::initializer_list<Shape> parts) { return compound(std::span(parts)); }

    /// A box or a mask that behaves as the mask of a GameMaker sprite. The box stays upright: turned, it is
    /// the upright box around the turned one. The mask's bounds are all of its picture, set or not. Any other
    /// shape, and a part of a compound or tile map, is unchanged.
    static Shape sprite(Shape shape);

    [[nodiscard]] bool is_sprite() const { return is_sprite_; }
    [[nodiscard]] ShapeType type() const { return type_; }
    [[nodiscard]] bool valid() const { return type_ != ShapeType::invalid; }
    /// Why the shape is invalid, or "". The text lives as long as the program.
    [[nodiscard]] const char* error() const;

    /// The smallest box around the shape. For a tile map, around the filled cells and the palette's overhang.
    [[nodiscard]] Rect bounds() const;

    // What the shape was made from. Each gives zero or nothing for a shape of another type.

    /// A circle's centre, or a mask's origin.
    [[nodiscard]] Vec2 origin() const;
    /// A circle's or capsule's.
    [[nodiscard]] Fixed radius() const;
    /// A polygon's or chain's points, or the centres of a capsule's ends.
    [[nodiscard]] std::vector<Vec2> points() const;
    /// A compound's parts, or a tile map's palette.
    [[nodiscard]] std::vector<Shape> parts() const;
    [[nodiscard]] int columns() const;
    [[nodiscard]] int rows() const;
    [[nodiscard]] Vec2 cell_size() const;
    /// Whether a mask's pixel is set; false outside the picture.
    [[nodiscard]] bool pixel(int x, int y) const;
    /// A tile map's cell; empty outside the map.
    [[nodiscard]] Tile tile(int x, int y) const;

private:
    friend struct detail::ShapeAccess;

    std::int64_t left_ = 0;
    std::int64_t top_ = 0;
    std::int64_t right_ = 0;
    std::int64_t bottom_ = 0;
    std::shared_ptr<detail::ShapeData> data_;
    ShapeType type_ = ShapeType::empty;
    std::uint8_t fault_ = 0;
    bool is_sprite_ = false;
};

/// A shape somewhere: scaled about its origin, turned (degrees, +x toward +y), then moved.
struct Placed {
    Shape shape{};
    Vec2 at{};
    Scale scale{};
    Fixed angle{};
};

}  // namespace abut
