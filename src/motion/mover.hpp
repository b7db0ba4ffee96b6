// One body on the move, with what it carries and pushes. Unless those or a sensor must know, its position is
// a scratch one until the call ends.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "motion/bounce.hpp"
#include "motion/push.hpp"
#include "motion/track.hpp"

namespace abut::detail {

/// An exposed face that the mover touches.
struct Facet : Touch {
    Wedge wedge;
    /// The normal is that of the obstacle's face, not of its corner.
    bool on_their_face;
};

struct MoverScratch {
    struct Sensed {
        Ratio time;
        Slot slot;
    };

    std::vector<Obstacles::OwnedPiece> pieces;
    std::vector<Hurdle> hurdles;
    std::vector<Touch> touches;
    std::vector<Facet> facets;
    std::vector<Contact> met;
    /// What its own casts go through, sorted: what it has crushed, its riders and the crates that it pushes.
    std::vector<Slot> passed;
    std::vector<Slot> riders;
    std::vector<Slot> shoved;
    std::vector<Sensed> sensed;
    std::vector<Slot> sensors_seen;
};

class Mover {
public:
    /// The most changes of direction in one move.
    static constexpr int max_turns = 32;

    /// It looks up what is near a move that may stray some way from its line.
    Mover(WorldData& world, Journal& journal, Slot slot, const Escort& escort, Point by, i64 stray,
          Report* report);

    /// For a move that will test what is near it again and again.
    void keep_pieces() {
        if (!figure_.has_seams() && range_ <= 16 * one_pixel) obstacles_.gather_pieces(scratch_.pieces);
    }
    /// Deals with any overlap. False if the body is stuck.
    bool get_free();
    /// True if it has any. From then on they are out of its way, unless they jam.
    bool take_riders() {
        return escort_.carry && (obstacles_.may_be_loose() || world_.cores[slot_].tethered) && find_riders();
    }
    /// Whether it may still push a crate that it meets.
    [[nodiscard]] bool pushes() const { return pushes_; }
    /// Starts to push the crates among those met. False if there are none.
    bool shove();
    /// They are in its way again, and it pushes no more.
    void stop_shoving() {
        pushes_ = false;
        if (!scratch_.shoved.empty()) stop_passing(scratch_.shoved);
    }
    /// For a fresh way.
    void resume_shoving() { pushes_ = escort_.push_crates; }
    /// Ends the call. False if it would lead out of the world.
    bool conclude(bool is_trial) {
        finish();
        if (journal_.in_range() && !is_trial) journal_.commit();
        return journal_.in_range();
    }

    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] Point up() const { return up_; }
    [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }
    [[nodiscard]] const BodySweeper& sweeper() const { return sweeper_; }
    [[nodiscard]] Stop cast(Point by) const { return sweeper_.cast(figure_, by); }
    /// Whether other bodies go with it, so that every leg must be clear.
    [[nodiscard]] bool has_escort() const { return has_riders_ || !scratch_.shoved.empty(); }

    /// Whether what is in its way may have changed since this was last asked.
    bool take_news() { return std::exchange(has_news_, false); }

    enum class Leg : std::uint8_t {
        whole,
        /// What went with it has jammed, and is in its way from now on.
        jammed,
        halted,
    };
    /// Goes a way that is known to be clear, setting off the sensors on it.
    Leg advance(Point by) {
        if (has_escort() || world_.sensor_count != 0 || report_ != nullptr) return advance_with_others(by);
        figure_.at += by;
        figure_.bounds = figure_.bounds + by;
        return Leg::whole;
    }

    /// Finds the faces that it touches.
    void survey(i64 slack);
    [[nodiscard]] std::span<const Facet> facets() const { return scratch_.facets; }

    /// The bodies that have just stopped it.
    [[nodiscard]] std::span<const Contact> met() const { return scratch_.met; }
    /// Takes these for those, and sorts them.
    void meet(std::span<Touch> touches);
    /// Puts them in the report, but for any that it has listed at this same place.
    void record();
    [[nodiscard]] const Contact& first_met() const { return first_met_; }

    /// Says what to do on meeting a surface; nothing if it has cleared the way instead.
    using Decide = Callback<std::optional<Response>(Point way)>;
    /// Goes along `way`, turning as `decide` says. Gives `way` as those turns leave it.
    Point glide(Point way, Decide decide, Bounciness bounciness = {});

private:
    /// Puts the body where it has got to.
    void finish() { journal_.shift(slot_, figure_.at - world_.rests[slot_].at); }
    bool find_riders();
    Leg advance_with_others(Point by);
    void refresh();
    void pass(Slot slot, std::vector<Slot>& reason);
    void stop_passing(std::vector<Slot>& reason);
    void sense(Point by);
    void sort_and_merge_facets();
    Point meet(Point way, const Stop& stop);
    bool doubt_dead_end(Point way, Point& normal, Point& slid);

    WorldData& world_;
    Journal& journal_;
    MoverScratch& scratch_;
    Slot slot_;
    const Escort& escort_;
    Report* report_;
    Point up_;
    Figure figure_;
    Obstacles obstacles_;
    BodySweeper sweeper_;
    Barrier barrier_;
    i64 range_;
    bool has_riders_ = false;
    bool has_news_ = false;
    bool pushes_;
    Contact first_met_;
    std::size_t recorded_before_here_ = 0;
};

}  // namespace abut::detail
