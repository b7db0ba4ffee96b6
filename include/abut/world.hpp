// The world: bodies, and every query and move among them.
#pragma once

#include <abut/body.hpp>
#include <abut/draw.hpp>
#include <abut/error.hpp>
#include <abut/motion.hpp>
#include <abut/query.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace abut {

namespace detail {
struct WorldData;
}

struct WorldOptions {
    /// One of the four unit axis directions, or (0, 0) for a top-down game with no floors and no riders.
    Vec2 up{0, -1};
    /// How far a body that starts a move in overlap may be shifted to free it.
    Fixed unstick = 2;
};

/// What has begun and ceased to overlap a sensor: (sensor, body) pairs in handle order.
struct SensorEvents {
    std::vector<BodyPair> entered{};
    std::vector<BodyPair> exited{};
};

/// Where two worlds first differ. True if they do.
struct Difference {
    /// None if it is in no body.
    Body body{};
    /// "at", "shape", "handle" and so on, as docs/rollback.md lists them; "" if the worlds are the same. The
    /// text lives as long as the program.
    const char* field = "";

    explicit operator bool() const { return *field != 0; }
};

/// Which side of a rectangle a body's bounding box is on.
enum class Region : std::uint8_t {
    inside,   ///< It overlaps the rectangle.
    outside,  ///< It does not.
};

/// A world is a value: a copy is a snapshot, and assigning it back is a rollback that reuses the storage.
///
/// Const members write nothing, allocate nothing but room in the lists that you pass (which they replace),
/// and may run on many threads at once. Lists come in handle order unless they are by distance, and a tie
/// goes to the lower handle. Bad input changes nothing, gives the neutral result and goes to the error
/// handler.
class World {
public:
    /// The most bodies in a world.
    static constexpr std::size_t max_bodies = (std::size_t{1} << 24) - 1;
    /// The most bounces of a `ricochet`.
    static constexpr int max_bounces = 65'536;

    World();
    explicit World(const WorldOptions& options);
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] WorldOptions options() const;
    void set_options(const WorldOptions& options);
    /// Replaces the default handler, which prints to standard error; an empty one restores it. Copies share
    /// it.
    void on_error(ErrorHandler handler);
    /// A digest of all that decides later answers, equal on every platform.
    [[nodiscard]] std::uint64_t hash() const;
    /// The first body, in handle order, and the first of its fields that make the hashes differ. Like
    /// `to_bytes`, it allocates.
    [[nodiscard]] Difference difference(const World& other) const;
    /// Writes all that `hash` covers, to be saved or sent. Every platform and every later release reads it.
    void to_bytes(std::vector<std::uint8_t>& out) const;
    /// Becomes the world that wrote the bytes, with the same handles, hash and later answers, but keeps its
    /// error handler. Bytes that are truncated, damaged or of a newer format are refused: it gives false.
    bool from_bytes(std::span<const std::uint8_t> bytes);

    // ---- Kinds ----

    /// The kind of this name, made if it is new. A `parent` becomes its parent, unless that would make a
    /// cycle.
    Kind kind(std::string_view name, Kind parent = {});
    /// The kind of this name, or none.
    [[nodiscard]] Kind find_kind(std::string_view name) const;
    /// "" for no kind.
    [[nodiscard]] std::string name(Kind kind) const;
    [[nodiscard]] Kind parent(Kind kind) const;
    /// Whether the body is of this kind or of one of its descendants.
    [[nodiscard]] bool is_a(Body body, Kind kind) const;

    // ---- Bodies ----

    Body add(const BodyDef& def);
    void remove(Body body);
    /// Whether the handle is still good. Never an error.
    [[nodiscard]] bool contains(Body body) const;
    /// How many bodies there are, active or not.
    [[nodiscard]] std::size_t size() const;
    /// Every body, active or not, sensors too.
    void bodies(std::vector<Body>& out) const;
    /// The active bodies that pass a filter.
    void bodies(std::vector<Body>& out, const Filter& filter, Predicate predicate = {}) const;

    /// The body as it is now, edited terrain included. `add` would make its twin.
    [[nodiscard]] BodyDef get(Body body) const;
    [[nodiscard]] Vec2 position(Body body) const;
    /// Where to draw it at whole pixels: its position rounded down or, for a rider, its carrier's pixel
    /// position plus its offset from the carrier rounded down, so that it never wobbles.
    [[nodiscard]] Vec2 pixel_position(Body body) const;
    /// The smallest upright box around it; for a turned mask or tile map, around its turned bounds.
    [[nodiscard]] Rect bounds(Body body) const;
    [[nodiscard]] Fixed angle(Body body) const;
    [[nodiscard]] Role role(Body body) const;
    [[nodiscard]] Kind kind_of(Body body) const;
    [[nodiscard]] bool active(Body body) const;
    [[nodiscard]] std::uint64_t user(Body body) const;

    /// Teleports it, whatever is there. Like the changes of shape below, this may leave it in overlap.
    void place(Body body, Vec2 at);
    /// Changes its shape, position, scale and angle at once.
    void set_placed(Body body, const Placed& placed);
    void set_shape(Body body, const Shape& shape);
    void set_scale(Body body, Scale scale);
    /// Any angle will do; there is no need to wrap it.
    void set_angle(Body body, Fixed degrees);
    void set_role(Body body, Role role);
    void set_kind(Body body, Kind kind);
    void set_layers(Body body, std::uint64_t layers, std::uint64_t mask);
    void set_one_way(Body body, bool one_way);
    /// Each takes a unit axis direction, or zero for the world's `up`.
    void set_facing(Body body, Vec2 facing);
    void set_up(Body body, Vec2 up);
    void set_user(Body body, std::uint64_t user);

    void set_active(Body body, bool active);
    /// For every body of a kind and its descendants.
    void set_active(Kind kind, bool active);
    /// For every body on one side of a rectangle that passes the filter, whether it is active now or not.
    void set_active(const Rect& rect, Region region, bool active,
                    const Filter& filter = {.roles = all_roles});

    // ---- Rays and points ----
    // A point or ray counts as nudged right, and far less down, so none slips along a seam. A ray's ends are
    // open: one that leaves a surface or ends on one does not hit it. A ray of no length is a point.

    /// The nearest hit.
    [[nodiscard]] RayHit raycast(Vec2 from, Vec2 to, const Filter& filter = {},
                                 Predicate predicate = {}) const;
    /// Whether anything is in the way: the cheapest test of a line of sight.
    [[nodiscard]] bool raycast_any(Vec2 from, Vec2 to, const Filter& filter = {},
                                   Predicate predicate = {}) const;
    /// The first hit on each body, nearest first.
    void raycast_all(Vec2 from, Vec2 to, std::vector<RayHit>& out, const Filter& filter = {},
                     Predicate predicate = {}) const;
    /// Every stretch of the ray within each body, nearest first: a tile map gives one for each wall pierced.
    void raycast_spans(Vec2 from, Vec2 to, std::vector<RaySpan>& out, const Filter& filter = {},
                       Predicate predicate = {}) const;
    /// Follows a shot as long as the ray through up to `bounces` bounces, which `out` lists, and gives how it
    /// ends: with a miss, or with the hit after those. Distances run along its path. A corner sends it back.
    /// On a mask it turns by the lie of the terrain, up to 1.5 pixels above it so as to clear the next step.
    RayHit ricochet(Vec2 from, Vec2 to, int bounces, std::vector<RayHit>& out, const Filter& filter = {},
                    Predicate predicate = {}) const;
    /// The first body that holds the point, or none.
    [[nodiscard]] Body point(Vec2 at, const Filter& filter = {}, Predicate predicate = {}) const;
    void point_all(Vec2 at, std::vector<Body>& out, const Filter& filter = {},
                   Predicate predicate = {}) const;

    /// The polygon of all that `from` can see within `view`, clockwise on a screen, to within 1/16 px. The
    /// body that looks hides nothing: any that `from` is inside, but of solids only one whose position it is.
    /// Empty if `from` is inside another solid, or not strictly inside the view.
    void visibility(Vec2 from, const Rect& view, std::vector<Vec2>& out, const Filter& filter = {},
                    Predicate predicate = {}) const;
    /// The same within a cone. If that is less than a whole turn, the polygon starts with `from`.
    void visibility(Vec2 from, const Rect& view, const Cone& cone, std::vector<Vec2>& out,
                    const Filter& filter = {}, Predicate predicate = {}) const;
    /// The lie of the terrain within `radius` of a point: the unit vector away from the bulk of it. Use it to
    /// bounce off a mask, whose pixels have only level and upright faces. Zero if no way is freer than
    /// another.
    [[nodiscard]] Vec2 smooth_normal(Vec2 at, Fixed radius, const Filter& filter = {},
                                     Predicate predicate = {}) const;

    // ---- Shapes ----
    // Shapes overlap when they share area. Touching is not overlap.

    /// The first body that the shape overlaps, or none.
    [[nodiscard]] Body overlap(const Placed& shape, const Filter& filter = {},
                               Predicate predicate = {}) const;
    void overlap_all(const Placed& shape, std::vector<Body>& out, const Filter& filter = {},
                     Predicate predicate = {}) const;
    /// The other bodies that this one overlaps now, whatever their roles and masks.
    void overlapping(Body body, std::vector<Body>& out, const Filter& filter = {},
                     Predicate predicate = {}) const;
    [[nodiscard]] bool overlapping_any(Body body, const Filter& filter = {}, Predicate predicate = {}) const;
    /// Every overlapping pair of a body of one kind and a body of the other, each pair once.
    void overlapping_pairs(Kind first, Kind second, std::vector<BodyPair>& out) const;
    /// Whether the body could be at `at` with another shape (and its own scale and angle) by the rules of
    /// movement: may I stand up?
    [[nodiscard]] bool fits(Body body, const Shape& shape, Vec2 at) const;
    [[nodiscard]] bool fits(Body body, Vec2 at) const;
    /// How far the shape could go in a straight line. One-way bodies and tiles stop it only on their facing
    /// side.
    [[nodiscard]] SweepHit sweep(const Placed& shape, Vec2 by, const Filter& filter = {},
                                 Predicate predicate = {}) const;
    /// The body whose shape comes closest to the point.
    [[nodiscard]] Nearest nearest(Vec2 at, const Filter& filter = {}, Predicate predicate = {}) const;
    /// The gap between the shapes: 0 only if they touch or overlap, and invalid if either is empty.
    [[nodiscard]] Fixed distance(Body a, Body b) const;
    [[nodiscard]] Fixed distance(Body body, Vec2 at) const;
    /// The least shift of `a` that parts it from `b`; zero if they do not overlap. It is exact between level
    /// or upright faces and otherwise within 1/4096 px. Equal shifts prefer up, left, right, down.
    [[nodiscard]] Vec2 penetration(Body a, Body b) const;

    /// Draws the active bodies that pass the filter, as far as they are near `view`, in handle order.
    void draw(const Rect& view, const Canvas& canvas, const Filter& filter = {.roles = all_roles}) const;

    // ---- Moving ----
    // No move makes two colliding bodies overlap or passes through anything, at any speed, and a blocked one
    // ends flush. An inactive body stays where it is. `blocks` and `pushable` narrow the options' filter.

    /// Moves in a straight line, and responds to each contact: as `responder` says, or else as the options
    /// do.
    MoveResult move(Body body, Vec2 by, const MoveOptions& options = {}, Report* report = nullptr,
                    Responder responder = {}, Predicate blocks = {});
    /// The platformer's move: sideways, following the floor over slopes and ledges, and then up or down.
    WalkResult walk(Body body, Vec2 by, const WalkOptions& options = {}, Report* report = nullptr,
                    Predicate blocks = {});
    /// Moves in a straight line, pushing the actors and crates in the way and carrying those on top.
    PushResult push(Body body, Vec2 by, const PushOptions& options = {}, Report* report = nullptr,
                    Predicate pushable = {});
    /// Makes all the moves at the same time, with their turns and belts. Their order does not matter; a body
    /// may have only one.
    PushResult push(std::span<const Push> moves, const PushOptions& options = {}, Report* report = nullptr,
                    Predicate pushable = {});
    PushResult push(std::initializer_list<Push> moves, const PushOptions& options = {},
                    Report* report = nullptr, Predicate pushable = {}) {
        return push(std::span(moves), options, report, pushable);
    }
    /// Frees a body from overlap by the shortest shift along one axis, up to `limit`, and never through a
    /// wall. True if it is free afterwards.
    bool separate(Body body, Fixed limit);
    /// Eases apart the overlapping actors that pass the filter and whose masks admit each other, all at once.
    /// Each slides up to `distance`, as in a `move` that carries nothing. Gives how many moved.
    int spread(Fixed distance, const Filter& filter = {}, Predicate predicate = {});

    /// Makes an actor or crate a rider of `carrier`, touching or not (a climber on a moving wall), until it
    /// is given another or none.
    void ride(Body body, Body carrier);
    /// Makes a sensor follow `parent` at its present offset, however that moves or turns, until it is given
    /// another or none.
    void attach(Body sensor, Body parent);
    /// What the body was told to ride or is attached to, or none. The tie outlasts a change of role; a solid
    /// ignores it.
    [[nodiscard]] Body leader(Body body) const;

    /// What has entered and left each sensor since the last call, by whatever means: removal and deactivation
    /// too. A sensor notices the bodies that overlap it, if their masks admit each other, but no sensor and
    /// not its own parent. What has gone right through, whichever of the two moved, is in both lists; a
    /// teleport passes through nothing.
    void sensor_events(SensorEvents& out);

    // ---- Terrain ----
    // An edit changes this body alone, and copies only the part that it touches. Read back with
    // `get(body).shape`.

    /// Clears the pixels of a mask whose centres the brush holds, and gives the rectangle of those that
    /// changed.
    CellRect carve(Body body, const Placed& brush);
    /// Also takes out the parts that this cuts loose, and gives each as a mask that is in its old place at
    /// the body's position, scale and angle. The picture's edges hold what reaches them; of an island that
    /// reached none, the largest part stays. Pixels that meet at a corner hold together.
    CellRect carve(Body body, const Placed& brush, std::vector<Shape>& loose);
    /// Sets them.
    CellRect fill(Body body, const Placed& brush);
    /// A byte for each pixel in a rectangle of a mask, row by row: 255 if it is set, and 0 if it is clear or
    /// outside the picture.
    void pixels(Body body, const CellRect& rect, std::vector<std::uint8_t>& out) const;
    /// The reverse: any byte but 0 sets its pixel. Gives the rectangle of those that changed.
    CellRect set_pixels(Body body, const CellRect& rect, std::span<const std::uint8_t> pixels);
    void set_tile(Body body, Cell cell, Tile tile);

private:
    std::unique_ptr<detail::WorldData> data_;
};

}  // namespace abut
