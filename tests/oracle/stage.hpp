// A world beside the oracle's own record of what is in it, and the calls that are judged on it.
#pragma once

#include "form.hpp"

#include <memory>
#include <optional>
#include <set>
#include <string>

namespace oracle {

/// A body as the oracle knows it. Things are named by their place in a list.
struct Thing {
    Posed posed{};
    abut::Role role = abut::Role::solid;
    /// 0 for none. Kind 2 is a child of kind 1, and kind 3 is unrelated.
    std::size_t kind = 0;
    std::uint64_t layers = 1;
    std::uint64_t mask = abut::all_layers;
    bool one_way = false;
    bool active = true;
    /// An earlier thing that it rides or is attached to.
    std::optional<std::size_t> leader{};
    /// It has not been removed.
    bool present = true;
    /// A closed part of the scene that it must never leave.
    std::optional<Bounds> room{};
    /// The options of its last walk, which say what its floors are.
    abut::WalkOptions gait{};
    /// Zero for the world's up.
    Point facing{};
    Point up{};

    [[nodiscard]] bool has_gait() const {
        return gait.max_slope != 45 || gait.step_up != 1 || gait.step_down != 1 || gait.drop_through;
    }
    [[nodiscard]] bool live() const { return present && active; }
    [[nodiscard]] bool pushable() const { return role == abut::Role::actor || role == abut::Role::crate; }
};

bool masks_admit(const Thing& a, const Thing& b);
/// Rule 13.
bool collide(const Thing& a, const Thing& b);

/// A filter and a predicate.
struct Selection {
    std::size_t kind = 0;
    std::uint64_t layers = abut::all_layers;
    std::optional<abut::Role> role{};
    std::optional<std::size_t> only{};
    std::optional<std::size_t> ignore{};
    /// Turned down by the predicate.
    std::optional<std::size_t> vetoed{};
    bool bounds_only = false;
};

struct Shove {
    std::size_t who = 0;
    Point by{};
    abut::Jam jam = abut::Jam::stop;
    abut::Fixed turn{};
    Point belt{};
};

enum class Op : std::uint8_t {
    // Each asks every query of its family, of the world and of each pair.
    rays,
    points,
    shapes,
    sweeps,
    bodies,
    events,
    // Moves.
    move,
    walk,
    push,
    separate,
    // Edits.
    add,
    remove,
    replace,
    toggle,
    carve,
    fill,
    set_tile,
};

struct Call {
    Op op = Op::rays;
    std::size_t who = 0;
    /// The shape that is asked about or added. A point or ray starts at its position.
    Thing thing{};
    /// A ray or a move; a limit, in x; or a cell.
    Point by{};
    Selection selection{};
    abut::Response response = abut::Response::slide;
    /// Also holds a move's `push_crates` and `carry`, and a push's `step_up`.
    abut::WalkOptions walk{};
    std::vector<Shove> shoves{};
    abut::Tile tile{};
};

struct Entry : Thing {
    abut::Body body{};
    Figure figure{};
};

/// How much happened, to show that a run was no idle one.
struct Tally {
    i64 calls = 0;
    i64 hits = 0;
    i64 floors = 0;
    i64 pushed = 0;
    i64 carried = 0;
    i64 turned = 0;
    i64 pinned = 0;
    i64 crushed = 0;
    i64 stuck = 0;
    /// Contacts in wedges too thin for a flush ending.
    i64 fallbacks = 0;
};

struct Stage {
    /// Everything is put `offset` away from where the things and calls say. With a `shuffle` other than zero
    /// the things are added in another order: for 1, in reverse.
    Stage(Point up_direction, const std::vector<Thing>& things, Point offset = {}, std::uint64_t shuffle = 0);

    /// Makes the call, and throws a `Fault` if the library breaks a rule.
    void run(const Call& call);

    [[nodiscard]] Point up_of(const Thing& thing) const { return thing.up == Point{} ? up : thing.up; }
    /// Makes the figure one-way as the thing is.
    void mark(Figure& figure, const Thing& thing) const;
    /// Works out the entry's figure from its pose.
    void locate(Entry& entry) const;
    [[nodiscard]] abut::Filter filter(const Selection& selection) const;
    [[nodiscard]] bool passes(const Entry& entry, const Selection& selection) const;
    /// Those that pass, in handle order.
    [[nodiscard]] std::vector<const Entry*> selected(const Selection& selection) const;
    [[nodiscard]] const Entry& entry(abut::Body body) const;
    [[nodiscard]] std::vector<Thing> things() const { return {entries.begin(), entries.end()}; }

    // These add to `answers`.
    void note(i64 value) { answers.push_back(value); }
    void note(abut::Body body) { note(static_cast<i64>(body.id)); }
    void note(abut::Vec2 v) { answers.insert(answers.end(), {v.x.raw(), v.y.raw()}); }
    void note_position(abut::Vec2 at) { note(at - vec(shift)); }

    Point up;
    Point shift;
    abut::World world;
    std::vector<Entry> entries;
    std::vector<abut::Kind> kinds;
    /// The (sensor, body) pairs in overlap when events were last asked for.
    std::vector<abut::BodyPair> sensed;
    /// The pairs that have surely been brought into overlap by a move since then, and those that may have.
    std::set<abut::BodyPair> crossed;
    std::set<abut::BodyPair> perhaps_crossed;
    /// All that the last call said, with `shift` taken off.
    std::vector<i64> answers;
    /// Of the last move, walk or push.
    std::vector<abut::Contact> contacts;
    std::shared_ptr<std::string> refusal = std::make_shared<std::string>();
    /// Without it, moves are only made and noted.
    bool judging = true;
    Tally tally;

private:
    void add(Entry& entry);
    void tie(const Entry& entry);
};

/// C++ that sets the things up and makes the calls.
std::string describe(Point up, const std::vector<Thing>& things, const std::vector<Call>& calls);
/// The same as a scene for `abut run`, on one line. Empty if a scene cannot say it.
std::string describe_as_scene(Point up, const std::vector<Thing>& things, const std::vector<Call>& calls);

}  // namespace oracle
