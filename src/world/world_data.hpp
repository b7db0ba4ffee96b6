// All that a World holds.
#pragma once

#include <abut/world.hpp>

#include <compare>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geometry/placed.hpp"
#include "index/index.hpp"
#include "world/roster.hpp"

namespace abut::detail {

/// The place of a body in the world's arrays. Slots sort as handles do.
using Slot = u32;
inline constexpr Slot no_slot = ~Slot{0};
inline constexpr int generation_bits = 29;

/// What queries read of a body: one cache line.
struct alignas(64) BodyCore {
    static constexpr u32 no_pose = ~u32{0};

    Box bounds{};
    u64 layers = 0;
    u64 mask = 0;
    u32 generation = 0;
    u32 kind = 0;
    /// An index into `poses` or `scaled_boxes`; none for a box that is neither scaled nor turned.
    u32 pose = no_pose;
    Role role = Role::solid;
    /// It is just its bounds.
    bool is_box = false;
    bool one_way : 1 = false;
    /// None stands for the world's up.
    Way facing : 3 = Way::none;
    Way up : 3 = Way::none;
    bool alive : 1 = false;
    bool active : 1 = false;
    /// A push has moved it, so what rests on it is its rider.
    bool carries : 1 = false;
    /// It may appear in a tether.
    bool tethered : 1 = false;
    bool is_scaled_box : 1 = false;
    Form form : 2 = Form::other;
    /// For a box that has no `Pose` to say so.
    bool is_sprite : 1 = false;
};

/// A copy of its pose's sole piece. It is found by slot, so it can be fetched at the same time as the core.
struct alignas(64) BodyPiece : PackedPiece {};

/// What the index keeps of a plain box with an area, so that most overlap tests need not read its core: its
/// role, and its generation if that is small. Zero says nothing.
struct Note {
    u32 bits;

    static constexpr Note of(const BodyCore& core) {
        const bool fits = core.is_box && has_area(core.bounds) && core.generation < 63;
        return {fits ? (core.generation + 1) * 4 + static_cast<u32>(core.role) : 0};
    }
    [[nodiscard]] constexpr Role role() const { return static_cast<Role>(bits % 4); }
    [[nodiscard]] constexpr u32 generation() const { return bits / 4 - 1; }
};

constexpr Body handle_of(Slot slot, u32 generation) {
    return {(u64{slot + 1} << generation_bits) | generation};
}

/// What a body's last walk took for a floor, in one word.
class Gait {
public:
    constexpr Gait() = default;
    /// For options that have been checked.
    explicit Gait(const WalkOptions& options)
        : bits_(packed(options.max_slope.raw(), (std::max)(options.step_up.raw(), options.step_down.raw()),
                       options.drop_through)) {}

    [[nodiscard]] i64 max_slope() const { return static_cast<i64>(bits_ >> 1) & ((1 << 23) - 1); }
    /// The greater of its two steps.
    [[nodiscard]] i64 step() const { return static_cast<i64>(bits_ >> 24); }
    [[nodiscard]] bool drops_through() const { return (bits_ & 1) != 0; }
    friend bool operator==(Gait, Gait) = default;

private:
    static constexpr u64 packed(i64 max_slope, i64 step, bool drops_through) {
        return static_cast<u64>(step) << 24 | static_cast<u64>(max_slope) << 1 |
               static_cast<u64>(drops_through);
    }

    u64 bits_ = packed(45 * one_pixel, one_pixel, false);
};

struct BodyRest {
    Point at{};
    u64 user = 0;
};

/// The pose of a box that is only scaled, as a room's walls mostly are, in a third of the bytes.
struct ScaledBox {
    /// Left, top, right and bottom, before scaling.
    std::array<std::int32_t, 4> sides{};
    Scale scale;
};

/// A sensor attached to a body, or a body told to ride one.
struct Tether {
    Slot from;
    Slot to;

    friend auto operator<=>(const Tether&, const Tether&) = default;
};

struct KindTable {
    /// By id less one.
    std::vector<std::string> names;
    std::vector<u32> parents;
    std::map<std::string, u32, std::less<>> ids;
};

/// What a copy of the world copies.
struct WorldState {
    Point up{0, -1};
    i64 unstick = 2 * one_pixel;

    Paged<BodyCore> cores;
    Paged<BodyRest> rests;
    /// Only as far as the last body that has walked with other than the usual options.
    std::vector<Gait> gaits;
    /// Only as far as the last body that has needed one. A circle needs none.
    Paged<BodyPiece> pieces;
    Pool<Pose> poses;
    /// Where `Pose::any_circle` is among them, once a body has needed it.
    u32 circle_pose = BodyCore::no_pose;
    Pool<ScaledBox> scaled_boxes;
    std::vector<Slot> free_slots;
    std::size_t body_count = 0;
    /// Of the active bodies. See `in_crowd`.
    Index index;

    /// Null while there are none.
    std::shared_ptr<KindTable> kinds;
    Roster roster;
    /// The same tethers both ways, sorted: from follower to leader, and from leader to follower.
    std::vector<Tether> leaders;
    std::vector<Tether> followers;
    /// A bit for each slot that holds a sensor.
    std::vector<u64> sensor_bits;
    /// What overlapped the sensors when last asked.
    std::vector<BodyPair> sensed;
    /// What has moved into a sensor since then, or had one move into it. Sorted, each pair once.
    std::vector<BodyPair> crossed;
    std::size_t sensor_count = 0;

    std::shared_ptr<const ErrorHandler> error_handler;
};

struct MotionScratch;

struct WorldData : WorldState {
    /// Room to work in, which holds nothing between calls.
    std::shared_ptr<MotionScratch> motion_scratch;
    std::vector<BodyPair> sensed_scratch;
    std::vector<Slot> follower_scratch;

    [[nodiscard]] Body handle(Slot slot) const {
        return slot == no_slot ? Body{} : handle_of(slot, cores[slot].generation);
    }
    /// None if the handle is stale.
    [[nodiscard]] Slot slot_of(Body body) const {
        const u64 slot = (body.id >> generation_bits) - 1;
        if (slot >= cores.size()) return no_slot;
        const auto found = static_cast<Slot>(slot);
        return cores[found].alive && handle(found) == body ? found : no_slot;
    }

    /// A box's figure has its corner for a position, which saves a second cache line. See `placed_figure`.
    [[nodiscard]] Figure figure(Slot slot) const {
        const BodyCore& core = cores[slot];
        const Way facing = core.facing == Way::none ? way_of(up) : core.facing;
        const bool is_solid = core.role == Role::solid;
        if (core.is_box) return {core.bounds, core.bounds.lo, nullptr, core.one_way, facing, is_solid};
        return {core.bounds, rests[slot].at, &poses[core.pose], core.one_way, facing, is_solid};
    }
    [[nodiscard]] Figure placed_figure(Slot slot) const {
        Figure result = figure(slot);
        result.at = rests[slot].at;
        return result;
    }
    [[nodiscard]] Placed placed(Slot slot) const;
    /// As its figure would, without reading its pose.
    bool make_sole_piece(Slot slot, Piece& piece) const {
        const BodyCore& core = cores[slot];
        if (core.form == Form::other) return core.is_box && box_figure(core.bounds).make_sole_piece(piece);
        core.form == Form::circle ? piece.set_circle_within(core.bounds)
                                  : pieces[slot].unpack(core.bounds, piece);
        return true;
    }
    /// Starts to fetch what a query will read of a body.
    void expect(Slot slot) const {
        prefetch(&cores[slot]);
        if (slot < pieces.size()) prefetch(&pieces[slot]);
    }

    [[nodiscard]] Gait gait_of(Slot slot) const { return slot < gaits.size() ? gaits[slot] : Gait{}; }
    void set_gait(Slot slot, Gait gait) {
        if (gait != gait_of(slot)) change_gait(slot, gait);
    }

    [[nodiscard]] u32 kind_count() const { return kinds ? static_cast<u32>(kinds->names.size()) : 0; }
    [[nodiscard]] std::span<const u32> kind_parents() const {
        return kinds ? std::span<const u32>(kinds->parents) : std::span<const u32>();
    }
    void set_kind(Slot slot, u32 kind) {
        roster.remove(slot, std::exchange(cores[slot].kind, kind), kind_parents());
        roster.add(slot, kind, kind_parents());
    }
    [[nodiscard]] bool descends(u32 kind, u32 ancestor) const {
        while (kind != 0 && kind != ancestor) kind = kinds->parents[kind - 1];
        return kind != 0;
    }

    [[nodiscard]] Slot leader_of(Slot follower) const;
    [[nodiscard]] std::span<const Tether> followers_of(Slot leader) const;
    /// Whether it is that body, or follows it by way of any others.
    bool follows(Slot follower, Slot leader);
    /// None for a leader unties it.
    void tether(Slot follower, Slot leader);
    void untie_followers(Slot leader);

    void set_active(Slot slot, bool active);
    void set_role(Slot slot, Role role);
    void set_bounds(Slot slot, const Box& bounds) {
        BodyCore& core = cores[slot];
        if (core.active) index.update(slot, bounds, bounds.lo - core.bounds.lo);
        core.bounds = bounds;
    }
    /// Leaves what is attached where it is.
    void set_placement(Slot slot, const Placement& placement);

    void set_pose(Slot slot, const Pose* pose);

    /// Calls `visit(slot)` for the sensors attached to a body, and to those in turn.
    template <class Visit>
    void for_each_attached(Slot parent, Visit&& visit) {
        if (!cores[parent].tethered) return;
        follower_scratch.assign(1, parent);
        while (!follower_scratch.empty()) {
            const Slot leader = follower_scratch.back();
            follower_scratch.pop_back();
            for (const Tether& tie : followers_of(leader)) {
                if (cores[tie.to].role != Role::sensor) continue;
                visit(tie.to);
                follower_scratch.push_back(tie.to);
            }
        }
    }
    [[nodiscard]] bool stays_in_range(Slot slot, Point by) const {
        return within(rests[slot].at + by, position_limit) &&
               encloses(grown({}, geometry_limit), cores[slot].bounds + by);
    }
    /// Whether the body and what is attached to it would stay in range.
    bool can_shift(Slot slot, Point by) {
        return stays_in_range(slot, by) && (!cores[slot].tethered || can_shift_attached(slot, by));
    }
    /// Moves the body and what is attached to it.
    void shift(Slot slot, Point by) {
        shift_alone(slot, by);
        if (cores[slot].tethered) shift_attached(slot, by);
    }
    /// For a move that the index has made room for. Leaves what is attached where it is.
    void shift_within_listing(Slot slot, Point by) {
        Box& bounds = cores[slot].bounds;
        rests[slot].at += by;
        bounds.lo += by;
        bounds.hi += by;
    }

private:
    void shift_alone(Slot slot, Point by) {
        const BodyCore& core = cores[slot];
        shift_within_listing(slot, by);
        if (core.active) index.update(slot, core.bounds, by);
    }
    void change_gait(Slot slot, Gait gait);
    bool can_shift_attached(Slot slot, Point by);
    void shift_attached(Slot slot, Point by);
};

constexpr unsigned role_bit(Role role) { return 1U << static_cast<unsigned>(role); }
constexpr bool is_pushable(Role role) { return role == Role::actor || role == Role::crate; }

/// Whether the index lists it apart, with others that it passes through.
inline bool in_crowd(const BodyCore& core) { return core.role == Role::actor && !core.one_way; }

/// The roles that one may not overlap.
constexpr unsigned roles_blocking(Role role) {
    if (role == Role::sensor) return 0;
    return role_bit(Role::crate) | (role == Role::solid ? 0 : role_bit(Role::solid)) |
           (role == Role::actor ? 0 : role_bit(Role::actor));
}

inline bool masks_admit(const BodyCore& a, const BodyCore& b) {
    return (a.mask & b.layers) != 0 && (b.mask & a.layers) != 0;
}
inline bool collide(const BodyCore& a, const BodyCore& b) {
    const bool may_land = a.role == Role::actor && b.role == Role::actor && (a.one_way || b.one_way);
    return ((roles_blocking(a.role) & role_bit(b.role)) != 0 || may_land) && masks_admit(a, b);
}

}  // namespace abut::detail
