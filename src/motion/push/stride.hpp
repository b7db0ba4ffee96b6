// One try at a stride: from a state with no overlap to another, by a short part of some moves. It changes
// nothing in the world.
#pragma once

#include <optional>
#include <span>

#include "geometry/pairs.hpp"
#include "motion/floors.hpp"
#include "motion/push/cast.hpp"
#include "world/swing.hpp"

namespace abut::detail::pushing {

/// What a body with a move of its own does in a stride.
struct Lead {
    Slot slot;
    Point by{0, 0};
    i64 turn = 0;
    Point belt{0, 0};
    /// The whole move, for its direction.
    Point heading{0, 0};
    /// It has met something stronger, and only wishes to go.
    bool yields = false;
    /// From where it is to where it would be, had earlier strides not been rounded. In the same fine units
    /// for all.
    Point lag{0, 0};
};

/// How the next stride is taken. Lengths count time, in which the fastest point goes about a grid step.
struct Pacing {
    i64 length;
    /// The longest that a pile may go at once.
    i64 trusted = 4 * one_pixel;
    /// No change of contact makes it shorter than this.
    i64 least = 1;
    Solver::Effort effort = Solver::Effort::full;
    /// What a lift onto a ledge displaces may slide along any face.
    bool bars_steep_faces = true;
};

struct Outcome {
    enum class Type : std::uint8_t {
        done,    ///< Every member has its displacement. The next stride should be no longer than `length`.
        cut,     ///< The contacts change after `length`.
        buried,  ///< Some bodies that would move are in overlap.
        jammed,  ///< There is no answer. It may be worth trying `length`.
    };

    Type type;
    i64 length = 0;
};

class Stride {
public:
    /// A body that moves, or is near one that does. It has the same index in the solver.
    struct Member {
        Slot slot = no_slot;
        /// If it turns, as it is afterwards but where it was.
        Figure figure{};
        u32 lead = none;
        bool turns = false;
        bool is_buried = false;
        bool is_queued = false;
        bool is_frozen = false;
        /// It has a plane with another loose body.
        bool is_crowded = false;
        /// Its displacement, or a guess at it.
        Point expected{0, 0};

        /// The normal of the first face to push it, whose face that is, and the lead that is behind that.
        Point drive{0, 0};
        u32 driven_by = none;
        u32 source = none;
        u32 pushed_by = none;

        /// Its floors, once they are known, and the one that it goes with.
        u32 first_support = none;
        u32 support_count = 0;
        u32 carrier = none;
        /// How that takes it, and what it adds to stay on it.
        Point wish{0, 0};
        Point lean{0, 0};
        /// The last solve moved it by a wish that has changed since.
        bool is_outdated = false;
        /// What it pushes cannot give way to its present wish.
        bool is_held_back = false;

        /// All that is within a margin of it, or near a path, has a pair with it.
        i64 searched = 0;
        Point searched_path{0, 0};
        Point searched_far{0, 0};
        u32 first_pair = none;
        u32 mark = none;
        u32 hit_in_round = none;
    };

    /// What stands behind one of the solver's planes, at the same index.
    struct Parting {
        Divide divide;
        /// Which of the two pieces lets the other through.
        std::array<bool, 2> one_way{};
        bool is_turned = false;
        bool bears = false;
        /// The push that it has been checked against for steepness.
        Point checked_for{0, 0};
        bool is_bar = false;
        /// It is the side of a one-way ledge, which blocks only so that it is stepped onto.
        bool is_step = false;
    };

    Stride();
    Outcome attempt(const Cast& cast, std::span<const Lead> leads, const Pacing& pacing);
    /// Lets go of the shapes that it holds.
    void release() { poses_.clear(); }

    [[nodiscard]] std::span<const Member> members() const { return members_.items; }
    [[nodiscard]] std::span<const Parting> partings() const { return partings_; }
    [[nodiscard]] const Solver& solver() const { return solver_; }
    /// Each with the body that it overlaps, if that has a move of its own.
    [[nodiscard]] std::span<const std::pair<Slot, Slot>> buried() const { return buried_; }
    [[nodiscard]] bool is_pile() const { return loose_slants_ >= pile_slants; }
    /// After a jam: whether a pile is in it.
    [[nodiscard]] bool blames_a_pile() const {
        const auto is_blamed_slant = [](const Solver::Plane& plane) {
            return plane.bears && plane.loose == 2 && !on_axis(plane.normal);
        };
        return std::ranges::count_if(solver_.planes, is_blamed_slant) >= pile_slants;
    }
    /// After a jam: whether the level and upright planes alone make it.
    [[nodiscard]] bool is_jammed_along_axes() const { return answer_ == Solver::Answer::jammed_along_axes; }

private:
    /// So many slanted planes between loose bodies make a pile.
    static constexpr int pile_slants = 6;
    /// After so many rounds, a chain may be turning up link by link. Then hits are guessed at too.
    static constexpr u32 patient_rounds = 6;

    struct Pair {
        std::array<u32, 2> ends;
        std::array<u32, 2> next;
        /// The last relative move that was found clear.
        Point clear{0, 0};
        bool has_plane = false;
    };
    struct Hit {
        u32 pair;
        Ratio time;
        Parting parting;
        /// The time only gives its turn among others.
        bool is_turning = false;
    };
    struct Support {
        u32 member;
        Floor floor;
    };

    // stride.cpp
    void begin(bool with_lane);
    [[nodiscard]] bool has_rounds_left() const;
    std::optional<Outcome> run();
    bool solve();
    void note_bearing();
    [[nodiscard]] i64 overrun(std::size_t index, i64 rest) const;
    [[nodiscard]] Outcome check_length() const;
    [[nodiscard]] i64 share(i64 part, i64 whole) const;
    [[nodiscard]] Member& member(u32 index) { return members_.items[index]; }
    [[nodiscard]] const Member& member(u32 index) const { return members_.items[index]; }
    [[nodiscard]] Point moved(u32 index) const { return solver_.bodies[index].moved; }
    [[nodiscard]] bool is_lead(Slot slot) const { return members_.index_of(slot) < leads_.size(); }
    [[nodiscard]] bool is_loose(u32 index) const {
        return solver_.bodies[index].loose || member(index).is_frozen;
    }
    [[nodiscard]] bool is_fixed(u32 index) const { return !is_loose(index) && member(index).lead == none; }

    // neighbours.cpp
    u32 join(Slot slot);
    void look_around(u32 index, Point way);
    void search(u32 index, const Box& region, Point way);
    [[nodiscard]] bool shields(Slot other, Slot slot) const;
    void pair_up(u32 index);
    void pair_far_movers();
    template <class Visit>
    void for_each_pair_of(u32 index, Visit&& visit) {
        for (u32 i = member(index).first_pair; i != none;) {
            const std::size_t side = pairs_[i].ends[0] == index ? 0 : 1;
            visit(i, pairs_[i].ends[1 - side]);
            i = pairs_[i].next[side];
        }
    }

    // foresight.cpp
    void enqueue(u32 index, Point way);
    void spread();
    [[nodiscard]] bool is_sure(const Pair& pair, const Meeting& meeting, const Divide& divide, Point by,
                               i64 sway) const;
    void foresee(u32 index, u32 known, Point way);
    void foresee_tailback(u32 front);

    // contacts.cpp
    [[nodiscard]] Divide squared_up(const Pair& pair, const Piece& mine, const Piece& theirs,
                                    const Divide& divide) const;
    bool find_hits();
    void take_hits();
    [[nodiscard]] Divide next_face(const Pair& pair, const Piece& mine, const Piece& theirs,
                                   const Divide& face) const;
    [[nodiscard]] std::optional<Hit> straight_hit(u32 index, Point by) const;
    [[nodiscard]] bool is_one_way_step(u32 body, u32 ground, const Meeting& meeting, Point shift,
                                       Point normal) const;
    [[nodiscard]] std::optional<Parting> parting_of(const Pair& pair, const Meeting& meeting,
                                                    const Divide& divide, Point shift) const;
    void add_plane(u32 pair, const Parting& parting, Point first_way, Point second_way);
    void bar_steep_faces();
    [[nodiscard]] bool is_head_on(const Divide& divide) const;

    // turning.cpp
    void turn_member(Member& turner, i64 degrees);
    [[nodiscard]] Point turning_at(u32 index, Point p) const;
    [[nodiscard]] i64 turning_within(u32 index, const Box& box) const;
    void turn_back(const Member& turner, Turn back, const Piece& now, Piece& before) const;
    std::optional<Hit> turning_hit(u32 index, Point by);

    // riders.cpp
    void find_riders(u32 carrier);
    void add_rider(u32 rider);
    [[nodiscard]] Point carried_by(const Support& support) const;
    Point choose_carrier(u32 index);
    void seed_riders();
    [[nodiscard]] bool goes_first(u32 index) const;
    bool solve_riders_first();
    [[nodiscard]] bool is_driven(u32 index) const;
    bool outdate_strays();
    bool may_follow();
    bool follow_carriers();
    [[nodiscard]] i64 riding_length() const;

    const Cast* cast_ = nullptr;
    std::span<const Lead> leads_;
    Pacing pacing_{};
    /// How far the fastest lead goes, along both axes together.
    i64 pace_ = 0;
    /// The axis direction that everything moves in, for as long as there is one. Then the order in which
    /// bodies meet makes no difference, so one stride serves a chain with any number of gaps.
    Point lane_{0, 0};
    bool relies_on_lane_ = false;
    i64 cut_ = 0;
    u32 round_ = 0;
    /// How often riders have been solved again, and the most bodies that any answer has moved.
    int followings_ = 0;
    std::ptrdiff_t most_moving_ = 0;
    int loose_slants_ = 0;
    Solver::Answer answer_ = Solver::Answer::found;

    Solver solver_;
    Solver riders_alone_;
    BySlot<Member> members_;
    std::vector<Parting> partings_;
    std::vector<Pair> pairs_;
    std::vector<Pose> poses_;
    std::vector<Support> supports_;
    std::vector<u32> riders_;
    std::vector<std::pair<Slot, Slot>> buried_;
    std::vector<u32> queue_;
    std::vector<u32> tailback_;
    std::vector<u32> movers_;
    Groups movers_together_;
    std::vector<Slot> found_;
    std::vector<Hit> hits_;
    std::vector<Parting> foreseen_;
};

}  // namespace abut::detail::pushing
