// The C API's calls that need no world: arithmetic, shapes and the tests between them.
#include <abut/version.hpp>

#include "c/convert.hpp"

// A function with C's linkage is the same function in any namespace.
namespace abut::detail::c {
extern "C" {

const char* abut_version() { return ABUT_VERSION; }

double abut_snap(double a) { return to_c(Fixed(a)); }
double abut_multiply(double a, double b) { return to_c(Fixed(a) * b); }
double abut_divide(double a, double b) { return to_c(Fixed(a) / b); }
double abut_sqrt(double a) { return to_c(abut::sqrt(a)); }
double abut_sin(double degrees) { return to_c(abut::sin(degrees)); }
double abut_cos(double degrees) { return to_c(abut::cos(degrees)); }
double abut_atan2(double y, double x) { return to_c(abut::atan2(y, x)); }
double abut_dot(double x1, double y1, double x2, double y2) { return to_c(abut::dot({x1, y1}, {x2, y2})); }
double abut_length(double x, double y) { return to_c(abut::length({x, y})); }
void abut_direction(double x, double y, double length, abut_vec* out) {
    give(abut::direction({x, y}, length), out);
}
void abut_rotate(double x, double y, double degrees, abut_vec* out) {
    give(abut::rotate({x, y}, degrees), out);
}
void abut_reflect(double x, double y, double normal_x, double normal_y, abut_vec* out) {
    give(abut::reflect({x, y}, {normal_x, normal_y}), out);
}

abut_shape* abut_shape_empty() { return to_c(Shape()); }
abut_shape* abut_shape_box(double x, double y, double w, double h) { return to_c(Shape::box(x, y, w, h)); }
abut_shape* abut_shape_circle(double x, double y, double radius) { return to_c(Shape::circle(x, y, radius)); }
abut_shape* abut_shape_capsule(double x1, double y1, double x2, double y2, double radius) {
    return to_c(Shape::capsule(x1, y1, x2, y2, radius));
}
abut_shape* abut_shape_ellipse(double x, double y, double radius_x, double radius_y) {
    return to_c(Shape::ellipse(x, y, radius_x, radius_y));
}
abut_shape* abut_shape_polygon(const abut_vec* points, int32_t count) {
    return to_c(Shape::polygon(list_of(points, count, vec)));
}
abut_shape* abut_shape_chain(const abut_vec* points, int32_t count) {
    return to_c(Shape::chain(list_of(points, count, vec)));
}
abut_shape* abut_shape_mask(int32_t columns, int32_t rows, const uint8_t* pixels, int32_t count,
                            double origin_x, double origin_y) {
    return to_c(Shape::mask(columns, rows, span_of(pixels, count), {origin_x, origin_y}));
}
abut_shape* abut_shape_tiles(int32_t columns, int32_t rows, double cell_w, double cell_h,
                             abut_shape* const* palette, int32_t palette_count, const abut_tile* cells,
                             int32_t cell_count) {
    const std::span<const abut_tile> given = span_of(cells, cell_count);
    if (!std::all_of(given.begin(), given.end(), is_tile)) {
        // A cell with unknown bits is in no palette.
        const Tile unknown = {.id = 1};
        return to_c(Shape::tiles(1, 1, {1, 1}, {}, {&unknown, 1}));
    }
    return to_c(Shape::tiles(columns, rows, {cell_w, cell_h}, list_of(palette, palette_count, shape_of),
                             list_of(cells, cell_count, tile_of)));
}
abut_shape* abut_shape_compound(abut_shape* const* parts, int32_t count) {
    return to_c(Shape::compound(list_of(parts, count, shape_of)));
}
abut_shape* abut_shape_sprite(const abut_shape* shape) { return to_c(Shape::sprite(shape_of(shape))); }
abut_shape* abut_shape_copy(const abut_shape* shape) { return to_c(shape_of(shape)); }
void abut_shape_destroy(abut_shape* shape) { delete shape; }

const char* abut_shape_error(const abut_shape* shape) { return shape_of(shape).error(); }
void abut_shape_describe(const abut_shape* shape, abut_shape_info* out) {
    static_assert(static_cast<int>(ShapeType::capsule) == ABUT_SHAPE_CAPSULE);
    if (out == nullptr) return;
    const Shape s = shape_of(shape);
    *out = {to_c(s.bounds()),
            to_c(s.origin()),
            to_c(s.cell_size()),
            to_c(s.radius()),
            static_cast<int32_t>(s.type()),
            s.columns(),
            s.rows(),
            s.is_sprite()};
}
int32_t abut_shape_points(const abut_shape* shape, abut_vec* out, int32_t capacity) {
    return give_list(shape_of(shape).points(), out, capacity);
}
int32_t abut_shape_parts(const abut_shape* shape, abut_shape** out, int32_t capacity) {
    return give_list(shape_of(shape).parts(), out, capacity);
}
bool abut_shape_pixel(const abut_shape* shape, int32_t x, int32_t y) { return shape_of(shape).pixel(x, y); }
abut_tile abut_shape_tile(const abut_shape* shape, int32_t x, int32_t y) {
    return to_c(shape_of(shape).tile(x, y));
}

void abut_placed_init(abut_placed* placed, const abut_shape* shape, double x, double y) {
    if (placed != nullptr) *placed = {sizeof *placed, shape, {x, y}, {1, 1}, 0};
}
bool abut_placed_overlaps(const abut_placed* a, const abut_placed* b) {
    return abut::overlaps(placed_of(a), placed_of(b));
}
bool abut_placed_contains(const abut_placed* shape, double x, double y) {
    return abut::contains(placed_of(shape), {x, y});
}
bool abut_placed_raycast(const abut_placed* shape, double x1, double y1, double x2, double y2,
                         abut_ray_hit* out) {
    return give_hit(abut::raycast(placed_of(shape), {x1, y1}, {x2, y2}), out);
}
bool abut_placed_sweep(const abut_placed* mover, double dx, double dy, const abut_placed* obstacle,
                       abut_sweep_hit* out) {
    return give_hit(abut::sweep(placed_of(mover), {dx, dy}, placed_of(obstacle)), out);
}
double abut_placed_distance(const abut_placed* a, const abut_placed* b) {
    return to_c(abut::distance(placed_of(a), placed_of(b)));
}
double abut_placed_distance_to_point(const abut_placed* shape, double x, double y) {
    return to_c(abut::distance(placed_of(shape), Vec2(x, y)));
}
void abut_placed_penetration(const abut_placed* a, const abut_placed* b, abut_vec* out) {
    give(abut::penetration(placed_of(a), placed_of(b)), out);
}
void abut_placed_bounds(const abut_placed* shape, abut_rect* out) {
    give(abut::bounds(placed_of(shape)), out);
}

bool abut_bisect(double x1, double y1, double x2, double y2, abut_line_test blocked, void* context,
                 double precision, abut_bisection* out) {
    const auto test = [&](Vec2 a, Vec2 b) {
        return blocked != nullptr && blocked(context, to_c(a.x), to_c(a.y), to_c(b.x), to_c(b.y));
    };
    return give_hit(abut::bisect({x1, y1}, {x2, y2}, test, precision), out);
}
}
}  // namespace abut::detail::c
