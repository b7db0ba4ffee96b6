// abut for C99, and for every language that can call C. Each call does what its namesake in the C++ headers
// does; docs/c.md has what differs.
//
// - Numbers are doubles. They go in rounded to the nearest 1/65536, and come out exact.
// - A struct with a `size` field is set up by its `_init` function. A null pointer for one means the
//   defaults, for a shape the empty shape, and for a result that it is not wanted. A world is never null.
// - A call that takes `out` and `capacity` writes up to that many values, and returns how many there are.
// - Bad input changes nothing and gives the neutral result. `abut_take_error` says what was wrong.
#ifndef ABUT_H
#define ABUT_H

// NOLINTBEGIN(modernize-deprecated-headers)
#include <stdbool.h>
#include <stdint.h>
// NOLINTEND(modernize-deprecated-headers)

// Define ABUT_EXPORT when building a shared library or WebAssembly that hides all else.
#ifndef ABUT_EXPORT
#define ABUT_API
#elif defined(_WIN32)
#define ABUT_API __declspec(dllexport)
#else
#define ABUT_API __attribute__((used, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Values ----

typedef struct abut_world abut_world;
typedef struct abut_shape abut_shape;
/// The lists that a call made, kept until the next call that is given this report.
typedef struct abut_report abut_report;

/// Names a body, and knows when that body is gone: a whole number, with zero for none.
typedef double abut_body;
/// A named type of body; zero for none.
typedef int32_t abut_kind;
/// A cell of a tile map: 0 if it is empty or n for the n-th shape of the palette, with any ABUT_TILE flags.
typedef uint32_t abut_tile;

enum { ABUT_SOLID = 0, ABUT_ACTOR = 1, ABUT_CRATE = 2, ABUT_SENSOR = 3 };
enum { ABUT_ALL_ROLES = 15 };
/// The length of a filter's lists.
enum { ABUT_FILTER_CAPACITY = 8 };
enum { ABUT_SLIDE = 0, ABUT_STOP = 1, ABUT_BOUNCE = 2 };
/// By default a move takes its call's policy, and a call stops.
enum { ABUT_JAM_DEFAULT = 0, ABUT_JAM_STOP = 1, ABUT_JAM_CRUSH = 2 };

/// The transposition comes first and swaps x and y; then the flips mirror within the cell.
enum {
    ABUT_TILE_ID = 0xFFFF,
    ABUT_TILE_FLIP_X = 0x10000,
    ABUT_TILE_FLIP_Y = 0x20000,
    ABUT_TILE_TRANSPOSE = 0x40000,
    ABUT_TILE_ONE_WAY = 0x80000
};

enum {
    ABUT_SHAPE_EMPTY = 0,
    ABUT_SHAPE_BOX = 1,
    ABUT_SHAPE_CIRCLE = 2,
    ABUT_SHAPE_POLYGON = 3,
    ABUT_SHAPE_CHAIN = 4,
    ABUT_SHAPE_MASK = 5,
    ABUT_SHAPE_TILES = 6,
    ABUT_SHAPE_COMPOUND = 7,
    ABUT_SHAPE_INVALID = 8,
    ABUT_SHAPE_CAPSULE = 9
};

enum {
    ABUT_OK = 0,
    ABUT_ERROR_INVALID_NUMBER = 1,
    ABUT_ERROR_OUT_OF_RANGE = 2,
    ABUT_ERROR_STALE_HANDLE = 3,
    ABUT_ERROR_INVALID_SHAPE = 4,
    ABUT_ERROR_INVALID_ARGUMENT = 5,
    ABUT_ERROR_IN_CALLBACK = 6,
    ABUT_ERROR_LIMIT = 7,
    ABUT_ERROR_INVALID_BYTES = 8
};

typedef struct abut_error {
    int32_t code;
    /// Names the call and the cause.
    char message[256];
} abut_error;

typedef struct abut_vec {
    double x, y;
} abut_vec;

typedef struct abut_rect {
    double x, y, w, h;
} abut_rect;

/// A column and a row of a mask or a tile map.
typedef struct abut_cell {
    int32_t x, y;
} abut_cell;

typedef struct abut_cell_rect {
    int32_t x, y, w, h;
} abut_cell_rect;

typedef struct abut_pair {
    abut_body first, second;
} abut_pair;

/// Such as "1.2.3".
ABUT_API const char* abut_version(void);

// ---- Arithmetic that gives the same bits on every machine ----
// Sums and differences of multiples of 1/65536 are exact in doubles already. An invalid result is NaN. Angles
// are degrees, +x toward +y.

/// The nearest multiple of 1/65536.
ABUT_API double abut_snap(double a);
ABUT_API double abut_multiply(double a, double b);
ABUT_API double abut_divide(double a, double b);
ABUT_API double abut_sqrt(double a);
ABUT_API double abut_sin(double degrees);
ABUT_API double abut_cos(double degrees);
ABUT_API double abut_atan2(double y, double x);
ABUT_API double abut_dot(double x1, double y1, double x2, double y2);
ABUT_API double abut_length(double x, double y);
/// The vector of the given length that points as (x, y) does.
ABUT_API void abut_direction(double x, double y, double length, abut_vec* out);
ABUT_API void abut_rotate(double x, double y, double degrees, abut_vec* out);
ABUT_API void abut_reflect(double x, double y, double normal_x, double normal_y, abut_vec* out);

// ---- Shapes ----
// Destroy each shape that you are given, as soon as you like: bodies and other shapes keep their own copies.
// Bad input gives an invalid shape, which is refused where it is used.

ABUT_API abut_shape* abut_shape_empty(void);
ABUT_API abut_shape* abut_shape_box(double x, double y, double w, double h);
ABUT_API abut_shape* abut_shape_circle(double x, double y, double radius);
ABUT_API abut_shape* abut_shape_capsule(double x1, double y1, double x2, double y2, double radius);
ABUT_API abut_shape* abut_shape_ellipse(double x, double y, double radius_x, double radius_y);
ABUT_API abut_shape* abut_shape_polygon(const abut_vec* points, int32_t count);
ABUT_API abut_shape* abut_shape_chain(const abut_vec* points, int32_t count);
/// A byte for each pixel, row by row; any but 0 is set. The origin is the place in the picture that sits at
/// the body's position.
ABUT_API abut_shape* abut_shape_mask(int32_t columns, int32_t rows, const uint8_t* pixels, int32_t count,
                                     double origin_x, double origin_y);
/// `cells` goes row by row; with none, the map starts empty.
ABUT_API abut_shape* abut_shape_tiles(int32_t columns, int32_t rows, double cell_w, double cell_h,
                                      abut_shape* const* palette, int32_t palette_count,
                                      const abut_tile* cells, int32_t cell_count);
ABUT_API abut_shape* abut_shape_compound(abut_shape* const* parts, int32_t count);
/// A box or mask that behaves as the mask of a GameMaker sprite.
ABUT_API abut_shape* abut_shape_sprite(const abut_shape* shape);
ABUT_API abut_shape* abut_shape_copy(const abut_shape* shape);
ABUT_API void abut_shape_destroy(abut_shape* shape);

/// What a shape was made from. A field is zero for a shape of another type.
typedef struct abut_shape_info {
    abut_rect bounds;
    /// A circle's centre, or a mask's origin.
    abut_vec origin;
    abut_vec cell_size;
    double radius;
    /// An ABUT_SHAPE constant.
    int32_t type;
    int32_t columns, rows;
    bool is_sprite;
} abut_shape_info;

/// Why the shape is invalid, or "". The text lives as long as the program.
ABUT_API const char* abut_shape_error(const abut_shape* shape);
ABUT_API void abut_shape_describe(const abut_shape* shape, abut_shape_info* out);
/// A polygon's or chain's points, or the centres of a capsule's ends.
ABUT_API int32_t abut_shape_points(const abut_shape* shape, abut_vec* out, int32_t capacity);
/// A compound's parts, or a tile map's palette. Destroy each one that is written.
ABUT_API int32_t abut_shape_parts(const abut_shape* shape, abut_shape** out, int32_t capacity);
ABUT_API bool abut_shape_pixel(const abut_shape* shape, int32_t x, int32_t y);
ABUT_API abut_tile abut_shape_tile(const abut_shape* shape, int32_t x, int32_t y);

/// A shape somewhere: scaled about its origin, turned, then moved.
typedef struct abut_placed {
    uint32_t size;
    const abut_shape* shape;
    abut_vec at;
    abut_vec scale;
    double angle;
} abut_placed;

ABUT_API void abut_placed_init(abut_placed* placed, const abut_shape* shape, double x, double y);

// ---- Worlds ----

typedef struct abut_world_options {
    uint32_t size;
    /// A unit axis direction, or zero for a top-down game.
    abut_vec up;
    /// How far a body that starts a move in overlap may be shifted to free it.
    double unstick;
} abut_world_options;

/// Where two worlds first differ.
typedef struct abut_difference {
    abut_body body;
    /// "" if they are the same. The text lives as long as the program.
    const char* field;
} abut_difference;

ABUT_API void abut_world_options_init(abut_world_options* options);
ABUT_API abut_world* abut_world_create(void);
/// Not from inside one of its callbacks. Null is harmless.
ABUT_API void abut_world_destroy(abut_world* world);
/// Makes `world` a copy of `source`: a snapshot, or a rollback.
ABUT_API void abut_world_assign(abut_world* world, const abut_world* source);
ABUT_API void abut_get_options(const abut_world* world, abut_world_options* out);
ABUT_API void abut_set_options(abut_world* world, const abut_world_options* options);

/// Gives the code of the first refusal since it was last called, or ABUT_OK, and forgets it. Without a
/// refusal it leaves `out` alone.
ABUT_API int32_t abut_take_error(const abut_world* world, abut_error* out);
/// Whether refusals are also printed to standard error, as they are at first.
ABUT_API void abut_print_errors(abut_world* world, bool print);

ABUT_API uint64_t abut_hash(const abut_world* world);
/// True if they differ.
ABUT_API bool abut_compare(const abut_world* world, const abut_world* other, abut_difference* out);
ABUT_API int32_t abut_to_bytes(const abut_world* world, uint8_t* out, int32_t capacity);
ABUT_API bool abut_from_bytes(abut_world* world, const uint8_t* bytes, int32_t count);

// ---- Kinds ----

/// The kind of this name, made if it is new. A `parent` other than zero becomes its parent.
ABUT_API abut_kind abut_make_kind(abut_world* world, const char* name, abut_kind parent);
ABUT_API abut_kind abut_find_kind(const abut_world* world, const char* name);
/// As snprintf: the text always ends in a zero, and its whole length without that is returned.
ABUT_API int32_t abut_kind_name(const abut_world* world, abut_kind kind, char* out, int32_t capacity);
ABUT_API abut_kind abut_kind_parent(const abut_world* world, abut_kind kind);
ABUT_API bool abut_is_a(const abut_world* world, abut_body body, abut_kind kind);

// ---- Bodies ----

typedef struct abut_body_def {
    uint32_t size;
    const abut_shape* shape;
    abut_vec at;
    abut_vec scale;
    double angle;
    int32_t role;
    abut_kind kind;
    /// The layers that it is on, and those that it collides with.
    uint64_t layers, mask;
    bool one_way, active;
    uint64_t user;
    /// Each is a unit axis direction, or zero for the world's `up`.
    abut_vec facing, up;
} abut_body_def;

/// A last say on each body that passes a filter. It may be asked in any order, and more than once.
typedef bool (*abut_predicate)(void* context, abut_body body);

/// Which bodies a call looks at: those that pass every field. One that names no kind, role or `only` body
/// skips sensors.
typedef struct abut_filter {
    uint32_t size;
    /// In any of these roles: `1 << ABUT_ACTOR` and so on.
    uint32_t roles;
    /// On any of these layers.
    uint64_t layers;
    /// This body alone.
    abut_body only;
    int32_t kind_count, ignore_count;
    /// Of any of these kinds, or their descendants.
    abut_kind kinds[ABUT_FILTER_CAPACITY];
    /// Not these. A stale or zero handle is harmless.
    abut_body ignore[ABUT_FILTER_CAPACITY];
    /// In queries, take each body as its bounding box.
    bool bounds_only;
    /// Optional. `abut_draw` and `abut_set_region_active` refuse one.
    abut_predicate predicate;
    void* context;
} abut_filter;

ABUT_API void abut_body_def_init(abut_body_def* def);
ABUT_API void abut_filter_init(abut_filter* filter);

ABUT_API abut_body abut_add(abut_world* world, const abut_body_def* def);
ABUT_API void abut_remove(abut_world* world, abut_body body);
/// Whether the handle is still good. Never an error.
ABUT_API bool abut_contains(const abut_world* world, abut_body body);
ABUT_API int32_t abut_size(const abut_world* world);
/// The active bodies that pass the filter or, with none, every body, active or not, sensors too.
ABUT_API int32_t abut_bodies(const abut_world* world, const abut_filter* filter, abut_body* out,
                             int32_t capacity);

/// The body as it is now, but with a null shape.
ABUT_API void abut_get(const abut_world* world, abut_body body, abut_body_def* out);
/// Its shape as it is now, edited terrain included. Destroy it.
ABUT_API abut_shape* abut_get_shape(const abut_world* world, abut_body body);
ABUT_API void abut_position(const abut_world* world, abut_body body, abut_vec* out);
/// Where to draw it at whole pixels, so that a rider never wobbles.
ABUT_API void abut_pixel_position(const abut_world* world, abut_body body, abut_vec* out);
ABUT_API void abut_bounds(const abut_world* world, abut_body body, abut_rect* out);
ABUT_API double abut_angle(const abut_world* world, abut_body body);
ABUT_API int32_t abut_role(const abut_world* world, abut_body body);
ABUT_API abut_kind abut_kind_of(const abut_world* world, abut_body body);
ABUT_API bool abut_active(const abut_world* world, abut_body body);
ABUT_API uint64_t abut_user(const abut_world* world, abut_body body);

/// Teleports it, whatever is there. Like the changes of shape, this may leave it in overlap.
ABUT_API void abut_place(abut_world* world, abut_body body, double x, double y);
ABUT_API void abut_set_placed(abut_world* world, abut_body body, const abut_placed* placed);
ABUT_API void abut_set_shape(abut_world* world, abut_body body, const abut_shape* shape);
ABUT_API void abut_set_scale(abut_world* world, abut_body body, double x, double y);
ABUT_API void abut_set_angle(abut_world* world, abut_body body, double degrees);
ABUT_API void abut_set_role(abut_world* world, abut_body body, int32_t role);
ABUT_API void abut_set_kind(abut_world* world, abut_body body, abut_kind kind);
ABUT_API void abut_set_layers(abut_world* world, abut_body body, uint64_t layers, uint64_t mask);
ABUT_API void abut_set_one_way(abut_world* world, abut_body body, bool one_way);
ABUT_API void abut_set_facing(abut_world* world, abut_body body, double x, double y);
ABUT_API void abut_set_up(abut_world* world, abut_body body, double x, double y);
ABUT_API void abut_set_user(abut_world* world, abut_body body, uint64_t user);
ABUT_API void abut_set_active(abut_world* world, abut_body body, bool active);
/// For every body of a kind and its descendants.
ABUT_API void abut_set_kind_active(abut_world* world, abut_kind kind, bool active);
/// For every body whose bounds overlap the rectangle (`inside`) or do not. With no filter, sensors too.
ABUT_API void abut_set_region_active(abut_world* world, const abut_rect* rect, bool inside, bool active,
                                     const abut_filter* filter);

// ---- Queries ----
// They may run on many threads at once. Lists come in handle order unless they are by distance.

typedef struct abut_ray_hit {
    abut_body body;
    /// Never strictly inside what was hit. For a miss, the ray's end.
    abut_vec point;
    /// The outward unit normal; zero for a miss, or when `inside`.
    abut_vec normal;
    double distance;
    /// The tile map's cell or the mask's pixel; (-1, -1) for other shapes.
    abut_cell cell;
    /// The ray started within the body.
    bool inside;
    bool found;
} abut_ray_hit;

/// One stretch of a ray that lies within a body.
typedef struct abut_ray_span {
    abut_ray_hit enter, exit;
} abut_ray_span;

typedef struct abut_sweep_hit {
    abut_body body;
    /// The shape's position where it stops, flush; for a miss, at the end of the move.
    abut_vec at;
    abut_vec normal;
    abut_vec point;
    double distance;
    /// The shape started in overlap.
    bool inside;
    bool found;
} abut_sweep_hit;

typedef struct abut_nearest_hit {
    abut_body body;
    abut_vec point;
    double distance;
} abut_nearest_hit;

/// A field of view.
typedef struct abut_cone {
    /// The direction of its middle.
    abut_vec toward;
    /// From one edge to the other.
    double degrees;
} abut_cone;

/// The nearest hit; true if there is one.
ABUT_API bool abut_raycast(const abut_world* world, double x1, double y1, double x2, double y2,
                           const abut_filter* filter, abut_ray_hit* out);
ABUT_API bool abut_raycast_any(const abut_world* world, double x1, double y1, double x2, double y2,
                               const abut_filter* filter);
/// The first hit on each body, nearest first.
ABUT_API int32_t abut_raycast_all(const abut_world* world, double x1, double y1, double x2, double y2,
                                  const abut_filter* filter, abut_ray_hit* out, int32_t capacity);
ABUT_API int32_t abut_raycast_spans(const abut_world* world, double x1, double y1, double x2, double y2,
                                    const abut_filter* filter, abut_ray_span* out, int32_t capacity);
/// Lists up to `bounces` bounces of a shot as long as the ray. `last` is the miss or hit that ends it.
ABUT_API int32_t abut_ricochet(const abut_world* world, double x1, double y1, double x2, double y2,
                               int32_t bounces, const abut_filter* filter, abut_ray_hit* last,
                               abut_ray_hit* out, int32_t capacity);
ABUT_API abut_body abut_point(const abut_world* world, double x, double y, const abut_filter* filter);
ABUT_API int32_t abut_point_all(const abut_world* world, double x, double y, const abut_filter* filter,
                                abut_body* out, int32_t capacity);
/// The polygon of all that (x, y) can see within `view`: all round, with no cone.
ABUT_API int32_t abut_visibility(const abut_world* world, double x, double y, const abut_rect* view,
                                 const abut_cone* cone, const abut_filter* filter, abut_vec* out,
                                 int32_t capacity);
/// The lie of the terrain around a point.
ABUT_API void abut_smooth_normal(const abut_world* world, double x, double y, double radius,
                                 const abut_filter* filter, abut_vec* out);

/// The first body that shares area with the shape. Touching is not overlap.
ABUT_API abut_body abut_overlap(const abut_world* world, const abut_placed* shape, const abut_filter* filter);
ABUT_API int32_t abut_overlap_all(const abut_world* world, const abut_placed* shape,
                                  const abut_filter* filter, abut_body* out, int32_t capacity);
ABUT_API int32_t abut_overlapping(const abut_world* world, abut_body body, const abut_filter* filter,
                                  abut_body* out, int32_t capacity);
ABUT_API bool abut_overlapping_any(const abut_world* world, abut_body body, const abut_filter* filter);
ABUT_API int32_t abut_overlapping_pairs(const abut_world* world, abut_kind first, abut_kind second,
                                        abut_pair* out, int32_t capacity);
/// Whether the body could be at (x, y) by the rules of movement. Here a null shape means its own.
ABUT_API bool abut_fits(const abut_world* world, abut_body body, const abut_shape* shape, double x, double y);
/// How far the shape could go; true if something stops it.
ABUT_API bool abut_sweep(const abut_world* world, const abut_placed* shape, double dx, double dy,
                         const abut_filter* filter, abut_sweep_hit* out);
ABUT_API bool abut_nearest(const abut_world* world, double x, double y, const abut_filter* filter,
                           abut_nearest_hit* out);
/// The gap: 0 only if they touch or overlap, and NaN if either is empty.
ABUT_API double abut_distance(const abut_world* world, abut_body a, abut_body b);
ABUT_API double abut_distance_to_point(const abut_world* world, abut_body body, double x, double y);
/// The least shift of `a` that parts it from `b`.
ABUT_API void abut_penetration(const abut_world* world, abut_body a, abut_body b, abut_vec* out);

// ---- The same tests with no world ----
// There is nowhere to keep an error, so bad input only gives the neutral result.

ABUT_API bool abut_placed_overlaps(const abut_placed* a, const abut_placed* b);
ABUT_API bool abut_placed_contains(const abut_placed* shape, double x, double y);
ABUT_API bool abut_placed_raycast(const abut_placed* shape, double x1, double y1, double x2, double y2,
                                  abut_ray_hit* out);
ABUT_API bool abut_placed_sweep(const abut_placed* mover, double dx, double dy, const abut_placed* obstacle,
                                abut_sweep_hit* out);
ABUT_API double abut_placed_distance(const abut_placed* a, const abut_placed* b);
ABUT_API double abut_placed_distance_to_point(const abut_placed* shape, double x, double y);
ABUT_API void abut_placed_penetration(const abut_placed* a, const abut_placed* b, abut_vec* out);
ABUT_API void abut_placed_bounds(const abut_placed* shape, abut_rect* out);

typedef bool (*abut_line_test)(void* context, double x1, double y1, double x2, double y2);

typedef struct abut_bisection {
    /// The end of the shortest line found blocked, and of the longest found clear.
    abut_vec point, clear;
    bool found;
} abut_bisection;

/// Halves a line to find where a game's own yes-or-no test first blocks it.
ABUT_API bool abut_bisect(double x1, double y1, double x2, double y2, abut_line_test blocked, void* context,
                          double precision, abut_bisection* out);

// ---- Moving ----
// No move makes two colliding bodies overlap or passes through anything, and a blocked one ends flush. A
// report is optional.

/// A touch between a mover and another body. With no touch, `body` is zero.
typedef struct abut_contact {
    abut_body body;
    /// The unit normal, toward the mover.
    abut_vec normal;
    abut_vec point;
    abut_cell cell;
} abut_contact;

/// Gives ABUT_SLIDE, ABUT_STOP or ABUT_BOUNCE for a contact as it is met.
typedef int32_t (*abut_responder)(void* context, const abut_contact* contact);

typedef struct abut_move_options {
    uint32_t size;
    /// ABUT_SLIDE, ABUT_STOP or ABUT_BOUNCE.
    int32_t response;
    /// Which of the bodies that it collides with block it this time.
    const abut_filter* filter;
    /// Answer and report, but leave the world as it was.
    bool trial;
    bool push_crates;
    /// Take along what rests on it or rides it.
    bool carry;
    double restitution, friction;
    /// Optional: takes the place of `response`.
    abut_responder responder;
    void* context;
} abut_move_options;

typedef struct abut_move_result {
    abut_vec at, moved;
    /// The move as the surfaces met have turned it: the velocity for the next frame.
    abut_vec velocity;
    /// The first contact.
    abut_contact hit;
    /// It started in an overlap that could not be mended, and stayed put.
    bool stuck;
} abut_move_result;

typedef struct abut_walk_options {
    uint32_t size;
    /// The steepest floor, in degrees.
    double max_slope;
    /// The highest ledge to walk up, and the deepest to follow down.
    double step_up, step_down;
    /// How far to shift around a corner met head on.
    double corner;
    bool drop_through, push_crates, trial, carry;
    const abut_filter* filter;
} abut_walk_options;

typedef struct abut_walk_result {
    abut_vec at, moved;
    abut_contact floor, wall, ceiling;
    bool stuck;
} abut_walk_result;

/// One of the moves of a push. Zero is the default of every field.
typedef struct abut_push_move {
    abut_body body;
    abut_vec by;
    /// Degrees to turn about its origin on the way.
    double turn;
    /// A further shift for its riders alone.
    abut_vec belt;
    int32_t jam;
} abut_push_move;

typedef struct abut_push_options {
    uint32_t size;
    /// An ABUT_JAM constant.
    int32_t jam;
    /// Which actors and crates may be pushed and carried. The rest block.
    const abut_filter* filter;
    bool trial;
    double step_up;
} abut_push_options;

typedef struct abut_push_result {
    /// How many bodies; a report names them.
    int32_t pushed, carried, pinned;
    /// A pusher stopped short, or was stuck from the start.
    bool halted;
} abut_push_result;

ABUT_API void abut_move_options_init(abut_move_options* options);
ABUT_API void abut_walk_options_init(abut_walk_options* options);
ABUT_API void abut_push_options_init(abut_push_options* options);

/// Moves in a straight line, and responds to each contact.
ABUT_API void abut_move(abut_world* world, abut_body body, double dx, double dy,
                        const abut_move_options* options, abut_report* report, abut_move_result* out);
/// The platformer's move: sideways, following the floor over slopes and ledges, and then up or down.
ABUT_API void abut_walk(abut_world* world, abut_body body, double dx, double dy,
                        const abut_walk_options* options, abut_report* report, abut_walk_result* out);
/// Moves in a straight line, pushing the actors and crates in the way and carrying those on top.
ABUT_API void abut_push(abut_world* world, abut_body body, double dx, double dy,
                        const abut_push_options* options, abut_report* report, abut_push_result* out);
/// Makes all the moves at the same time.
ABUT_API void abut_push_all(abut_world* world, const abut_push_move* moves, int32_t count,
                            const abut_push_options* options, abut_report* report, abut_push_result* out);
/// Frees a body from overlap by a shift of up to `limit`; true if it is free afterwards.
ABUT_API bool abut_separate(abut_world* world, abut_body body, double limit);
/// Eases overlapping actors apart by up to `distance`, and gives how many moved.
ABUT_API int32_t abut_spread(abut_world* world, double distance, const abut_filter* filter);
ABUT_API void abut_ride(abut_world* world, abut_body body, abut_body carrier);
ABUT_API void abut_attach(abut_world* world, abut_body sensor, abut_body parent);
ABUT_API abut_body abut_leader(const abut_world* world, abut_body body);
/// Reports what has entered and left each sensor since the last call.
ABUT_API void abut_sensor_events(abut_world* world, abut_report* report);

// ---- Terrain ----
// Each edit gives the rectangle of the pixels that changed.

/// With a report, it also takes out the parts that it cuts loose.
ABUT_API void abut_carve(abut_world* world, abut_body body, const abut_placed* brush, abut_report* report,
                         abut_cell_rect* out);
ABUT_API void abut_fill(abut_world* world, abut_body body, const abut_placed* brush, abut_cell_rect* out);
/// A byte for each pixel, row by row: 255 if it is set, and otherwise 0.
ABUT_API int32_t abut_pixels(const abut_world* world, abut_body body, const abut_cell_rect* rect,
                             uint8_t* out, int32_t capacity);
ABUT_API void abut_set_pixels(abut_world* world, abut_body body, const abut_cell_rect* rect,
                              const uint8_t* pixels, int32_t count, abut_cell_rect* out);
ABUT_API void abut_set_tile(abut_world* world, abut_body body, int32_t x, int32_t y, abut_tile tile);

// ---- Drawing ----

/// The types of mark, with their points. Without ABUT_DRAW_CAPSULE, a capsule comes as the first three.
enum {
    ABUT_DRAW_POLYGON = 1,   ///< A convex piece to fill, clockwise on a screen.
    ABUT_DRAW_CIRCLE = 2,    ///< Its centre.
    ABUT_DRAW_EDGE = 4,      ///< The two ends of a stretch of outline.
    ABUT_DRAW_CONTACT = 8,   ///< Where `body` touches `other`, and then the normal.
    ABUT_DRAW_CAPSULE = 16,  ///< The centres of its two ends.
    ABUT_DRAW_ALL = 31
};

typedef struct abut_mark {
    abut_body body, other;
    double radius;
    int32_t type;
    /// Its stretch of the report's points.
    int32_t first, count;
    bool one_way;
} abut_mark;

/// Reports the marks of these types for the active bodies near `view`. With no filter, sensors too.
ABUT_API void abut_draw(const abut_world* world, const abut_rect* view, uint32_t types,
                        const abut_filter* filter, abut_report* report);

// ---- Reports ----
// A change cannot be made again to get the rest of a list, so a report holds its lists whole. Keep one, and
// it stops allocating.

/// A body that a push moved.
typedef struct abut_displacement {
    abut_body body;
    /// The body that last pushed or carried it; none for a pusher that went its own way.
    abut_body by;
    abut_vec moved;
    double turned;
    bool pushed, carried;
} abut_displacement;

/// A body caught in a jam.
typedef struct abut_pinned {
    abut_body body, pusher, obstacle;
    double depth;
} abut_pinned;

ABUT_API abut_report* abut_report_create(void);
ABUT_API void abut_report_destroy(abut_report* report);
/// What a move or walk met, and the sensors that it entered or passed through, in order.
ABUT_API int32_t abut_report_contacts(const abut_report* report, abut_contact* out, int32_t capacity);
ABUT_API int32_t abut_report_sensors(const abut_report* report, abut_body* out, int32_t capacity);
/// What a push moved, and what it pinned.
ABUT_API int32_t abut_report_moved(const abut_report* report, abut_displacement* out, int32_t capacity);
ABUT_API int32_t abut_report_pinned(const abut_report* report, abut_pinned* out, int32_t capacity);
/// The (sensor, body) pairs from `abut_sensor_events`.
ABUT_API int32_t abut_report_entered(const abut_report* report, abut_pair* out, int32_t capacity);
ABUT_API int32_t abut_report_exited(const abut_report* report, abut_pair* out, int32_t capacity);
/// The masks that `abut_carve` cut loose. Destroy each one that is written.
ABUT_API int32_t abut_report_loose(const abut_report* report, abut_shape** out, int32_t capacity);
/// What `abut_draw` drew.
ABUT_API int32_t abut_report_marks(const abut_report* report, abut_mark* out, int32_t capacity);
ABUT_API int32_t abut_report_points(const abut_report* report, abut_vec* out, int32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
