// One body on the move. Its position is a scratch one until the call ends.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/obstacles.hpp"

namespace abut::detail {

/// An exposed face that the mover touches.
struct Touch {
    Slot slot;
    Point normal;
    Wedge wedge;
    Box where;

    // What a walker adds.
    bool is_floor = false;
    /// The normal is that of the obstacle's face, not of its corner.
    bool on_their_face = false;
    /// How far the face goes on sideways: backward and forward along the side axis.
    std::array<i64, 2> run{0, 0};
    /// The radius of the curve that it goes on in, if either is round.
    i64 radius = 0;

    [[nodiscard]] i64 run_toward(i64 direction) const { return run[direction > 0 ? 1 : 0]; }
    [[nodiscard]] bool is_curved(i64 direction) const {
        return radius > 0 && run_toward(direction) <= touch_distance;
    }
};

struct MoverScratch {
    struct Sensed {
        Ratio time;
        Slot slot;
    };

    PieceStore pieces;
    std::vector<Touch> touches;
    std::vector<Contact> met;
    std::vector<Slot> passed;
    std::vector<Sensed> sensed;
    std::vector<Slot> sensors_seen;
};

class Mover {
public:
    /// The most changes of direction in one move.
    static constexpr int max_turns = 32;

    Mover(const WorldData& world, MoverScratch& scratch, Slot slot, const Filter& filter, Predicate blocks,
          OneWay one_way, Report* report);

    /// Looks up what is near a move that may stray some way from its line, and deals with any overlap. False
    /// if the body is stuck.
    bool start(Point by, i64 stray);
    /// After other bodies have moved.
    void refresh();

    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] const BodySweeper& sweeper() const { return sweeper_; }
    [[nodiscard]] Stop cast(Point by) const { return sweeper_.cast(figure_, by); }
    /// Goes a way that is known to be clear, setting off the sensors on it.
    void advance(Point by);

    using Annotate = Callback<void(Touch&, const Meeting&)>;
    /// Finds what it touches, or would after a shift. All of a mover's surveys must annotate alike.
    void survey(i64 slack, Annotate annotate = {}, Point shift = {0, 0});
    [[nodiscard]] std::span<const Touch> touches() const { return scratch_.touches; }
    /// Whether the last survey was made here, and found nothing that it touches only thanks to the slack.
    [[nodiscard]] bool is_flush() const {
        return surveyed_ && surveyed_->at == figure_.at && surveyed_->is_flush;
    }

    /// After a survey where `stop` left it: the normal of the surface that `way` runs into. `met` lists the
    /// bodies.
    Point meet(Point way, const Stop& stop);
    [[nodiscard]] std::span<const Contact> met() const { return scratch_.met; }
    /// Puts those in the report, but for any that it has listed at this same place.
    void record();

    /// Says what to do on meeting a surface; nothing if it has cleared the way instead.
    using Decide = Callback<std::optional<Response>(Point way, Point normal)>;
    /// Goes along `way`, turning as `decide` says. Gives `way` as those turns leave it.
    Point glide(Point way, i64 slack, Annotate annotate, Decide decide);

    [[nodiscard]] Contact contact(const Touch& touch) const {
        return {world_.handle(touch.slot), to_unit(touch.normal), to_vec(centre(touch.where))};
    }

private:
    struct Survey {
        Point at;
        i64 slack;
        bool is_flush;
    };

    [[nodiscard]] bool is_crate(Slot slot) const { return world_.cores[slot].role == Role::crate; }
    void sense(Point by);
    void sort_and_merge_touches();
    bool doubt_dead_end(Point way, Point& normal);

    const WorldData& world_;
    MoverScratch& scratch_;
    Slot slot_;
    Report* report_;
    Figure figure_;
    Selection selection_;
    Obstacles obstacles_;
    BodySweeper sweeper_;
    Barrier barrier_;
    /// What the touches and the barrier stand for, unless they have been changed since.
    std::optional<Survey> surveyed_;
    Point by_{0, 0};
    i64 stray_ = 0;
    std::size_t recorded_before_here_ = 0;
};

}  // namespace abut::detail
