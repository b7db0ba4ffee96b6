// GameMaker's collision functions, with their names, argument order and angles, and exact answers.
#pragma once

#include <abut/world.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <variant>
#include <vector>

namespace abut::gml {

inline constexpr Body noone{};

struct Everything {};
/// Every active body, sensors included.
inline constexpr Everything all{};

/// A kind with its descendants, one body, or `all`. `noone` and a removed body match nothing.
using Obj = std::variant<Body, Kind, Everything>;

/// An `obj` argument: one `Obj`, a list in braces, or a vector or array of `Obj`, `Kind` or `Body`. It
/// borrows a list for the length of one call, so do not store it: keep a `std::vector<Obj>` instead.
class ObjArg {
public:
    ObjArg(Obj one) : one_(one) {}
    ObjArg(Body body) : one_(body) {}
    ObjArg(Kind kind) : one_(kind) {}
    ObjArg(Everything) : one_(all) {}
    ObjArg(std::initializer_list<Obj> list) : objs_(list) {}
    template <std::convertible_to<std::span<const Obj>> List>
    ObjArg(const List& list) : objs_(list) {}
    template <std::convertible_to<std::span<const Kind>> List>
    ObjArg(const List& list) : kinds_(list) {}
    template <std::convertible_to<std::span<const Body>> List>
    ObjArg(const List& list) : bodies_(list) {}

private:
    friend class Selection;

    Obj one_{};
    std::span<const Obj> objs_{};
    std::span<const Kind> kinds_{};
    std::span<const Body> bodies_{};
};

/// The parts of tile data.
inline constexpr int tile_index_mask = 0x7FFFF;
inline constexpr int tile_mirror = 1 << 28;
inline constexpr int tile_flip = 1 << 29;
inline constexpr int tile_rotate = 1 << 30;

constexpr int tile_get_index(int tiledata) { return tiledata & tile_index_mask; }

/// What `collision_line_point` finds. True if it is a hit.
struct LinePoint {
    Body instance{};
    /// Where the line first meets it; for `noone`, the line's end.
    Fixed x{};
    Fixed y{};

    explicit operator bool() const { return static_cast<bool>(instance); }
};

/// GML's `self`: a body, and the functions that it calls. It is only a pair of references, so make one
/// wherever it is needed. With `noone` as the body, the functions that need no caller still work.
///
/// Angles are degrees, anticlockwise on a screen: 90 is up. `prec = false` takes the other bodies as their
/// bounding boxes, but a tile map as its filled cells and a rotated rectangle as it is. `notme` drops the
/// caller. Of several bodies a line gives the nearest, and the other functions the lowest handle. A `_list`
/// form appends to `list` and gives the number found: in handle order or, if `ordered`, by the distance to
/// each one's position. Const members allocate nothing but room in that list.
class Instance {
public:
    explicit Instance(World& world, Body body = noone) : world_(&world), id_(body) {}

    // ---- Variables ----

    [[nodiscard]] Body id() const { return id_; }
    [[nodiscard]] Fixed x() const;
    [[nodiscard]] Fixed y() const;
    /// A 16 px box at 0 runs from 0 to 16.
    [[nodiscard]] Fixed bbox_left() const;
    [[nodiscard]] Fixed bbox_top() const;
    [[nodiscard]] Fixed bbox_right() const;
    [[nodiscard]] Fixed bbox_bottom() const;
    [[nodiscard]] Shape mask_index() const;
    [[nodiscard]] Fixed image_angle() const;
    [[nodiscard]] Factor image_xscale() const;
    [[nodiscard]] Factor image_yscale() const;

    // As in GameMaker, these change it whatever is in the way.
    void x(Fixed value);
    void y(Fixed value);
    void mask_index(const Shape& shape);
    void image_angle(Fixed degrees);
    void image_xscale(Factor value);
    void image_yscale(Factor value);

    /// Whether any `obj` is active.
    [[nodiscard]] bool instance_exists(const ObjArg& obj) const;

    /// The tile data of the cell at a point: its id, with `tile_mirror`, `tile_flip` and `tile_rotate`. 0 for
    /// an empty cell, and -1 off the map or for a body that is no tile map.
    [[nodiscard]] int tilemap_get_at_pixel(Body tilemap, Fixed x, Fixed y) const;

    // ---- Points, lines and areas ----

    [[nodiscard]] Body collision_point(Fixed x, Fixed y, const ObjArg& obj, bool prec, bool notme) const;
    [[nodiscard]] Body collision_line(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                      bool notme) const;
    [[nodiscard]] LinePoint collision_line_point(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj,
                                                 bool prec, bool notme) const;
    /// The area between any two opposite corners.
    [[nodiscard]] Body collision_rectangle(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj,
                                           bool prec, bool notme) const;
    [[nodiscard]] Body collision_circle(Fixed x, Fixed y, Fixed radius, const ObjArg& obj, bool prec,
                                        bool notme) const;
    /// The ellipse that fills the rectangle.
    [[nodiscard]] Body collision_ellipse(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                         bool notme) const;

    // These are ordered from the point, the line's start or the area's centre.
    int collision_point_list(Fixed x, Fixed y, const ObjArg& obj, bool prec, bool notme,
                             std::vector<Body>& list, bool ordered) const;
    int collision_line_list(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec, bool notme,
                            std::vector<Body>& list, bool ordered) const;
    int collision_rectangle_list(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                 bool notme, std::vector<Body>& list, bool ordered) const;
    int collision_circle_list(Fixed x, Fixed y, Fixed radius, const ObjArg& obj, bool prec, bool notme,
                              std::vector<Body>& list, bool ordered) const;
    int collision_ellipse_list(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                               bool notme, std::vector<Body>& list, bool ordered) const;

    // ---- What holds a point; it may be the caller ----

    [[nodiscard]] bool position_meeting(Fixed x, Fixed y, const ObjArg& obj) const;
    [[nodiscard]] bool position_empty(Fixed x, Fixed y) const;
    [[nodiscard]] Body instance_position(Fixed x, Fixed y, const ObjArg& obj) const;
    int instance_position_list(Fixed x, Fixed y, const ObjArg& obj, std::vector<Body>& list,
                               bool ordered) const;

    // ---- What the caller would overlap at (x, y) ----

    [[nodiscard]] bool place_meeting(Fixed x, Fixed y, const ObjArg& obj) const;
    [[nodiscard]] bool place_empty(Fixed x, Fixed y, const ObjArg& obj = all) const;
    /// Whether it would overlap nothing solid. Here and below, that is a solid or a crate whose layers and
    /// mask agree with the caller's, whatever the caller's own role.
    [[nodiscard]] bool place_free(Fixed x, Fixed y) const;
    [[nodiscard]] Body instance_place(Fixed x, Fixed y, const ObjArg& obj) const;
    int instance_place_list(Fixed x, Fixed y, const ObjArg& obj, std::vector<Body>& list, bool ordered) const;

    // ---- Distances ----

    /// By the distance to each one's position. It may be the caller.
    [[nodiscard]] Body instance_nearest(Fixed x, Fixed y, const ObjArg& obj) const;
    /// From the caller's bounding box; 0 within it.
    [[nodiscard]] Fixed distance_to_point(Fixed x, Fixed y) const;
    /// From the caller's bounding box to that of the nearest other `obj`; 10,000,000,000 if there is none.
    [[nodiscard]] Fixed distance_to_object(const ObjArg& obj) const;

    // ---- Activation, which the very next call sees ----

    void instance_activate_all();
    void instance_deactivate_all(bool notme);
    void instance_activate_object(const ObjArg& obj);
    void instance_deactivate_object(const ObjArg& obj);
    /// For the bodies on any of these layer bits.
    void instance_activate_layer(std::uint64_t layers);
    void instance_deactivate_layer(std::uint64_t layers);
    /// For the bodies whose bounding boxes overlap the rectangle or, if not `inside`, for the rest.
    void instance_activate_region(Fixed left, Fixed top, Fixed width, Fixed height, bool inside);
    void instance_deactivate_region(Fixed left, Fixed top, Fixed width, Fixed height, bool inside,
                                    bool notme);

    // ---- Moving, whatever the roles of the caller and of the `obj` bodies ----
    // A `maxdist` of 0 or less means 1000.

    /// Moves until it is flush with something solid. It stays put if it overlaps one already.
    void move_contact_solid(Fixed dir, Fixed maxdist);
    /// Moves as little as will clear everything solid, or else all of `maxdist`.
    void move_outside_solid(Fixed dir, Fixed maxdist);
    /// If a move by the speeds would meet something solid, turns them away from it: by its slope if
    /// `advanced`, and otherwise along the axes. It moves the caller only out of an overlap, back by one such
    /// move.
    void move_bounce_solid(bool advanced, Fixed& hspeed, Fixed& vspeed);
    /// Moves and slides as `World::move` does, blocked by `obj` alone, and gives what it met, each once. It
    /// steps around small ledges, so it climbs a pixel slope. It never turns against (xoff, yoff), and stops
    /// where it has gone `max_x` or `max_y` along that axis; a negative one is no limit. `iterations` changes
    /// nothing, for the move is not made in steps.
    std::vector<Body> move_and_collide(Fixed dx, Fixed dy, const ObjArg& obj, int iterations = 4,
                                       Fixed xoff = 0, Fixed yoff = 0, Fixed max_x = -1, Fixed max_y = -1);
    /// Moves as `World::push` does, pushing every `obj` in its way and carrying those on top. `all` leaves
    /// out the solids, which stay walls. The result is `halted` if it stopped short: at a jam, or at a body
    /// that is no `obj` and that its role may not overlap. A caller that is a sensor pushes as a solid.
    PushResult move_pushed(Fixed hsp, Fixed vsp, const ObjArg& obj, Report* report = nullptr);

private:
    World* world_;
    Body id_;
};

}  // namespace abut::gml
