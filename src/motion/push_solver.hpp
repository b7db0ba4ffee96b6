// One run of a push, from event to event, with the world left as it is.
#pragma once

#include <optional>

#include "motion/push_state.hpp"
#include "world/selection.hpp"

namespace abut::detail {

class PushSolver {
public:
    PushSolver(const Selection& pushable, PushState& state);

    /// Leaves each part's line ending where its body is to go. False if something did not fit on the grid:
    /// then the bodies to blame concede sooner, in another run.
    bool run();

private:
    // push_solver.cpp: the parts and links, and the loop.
    u32 part_for(Slot slot);
    void start(u32 driver);
    /// Whether it can give way, now that it is struck, or that `carrier` sets off.
    bool yields(u32 index, u32 source, u32 carrier = none);
    void check_for_overlap(u32 index, Slot pusher);
    void ask_to_free(u32 index, Slot by, u32 carrier = none);
    Point anchor(u32 index);
    void set_line(u32 index, const Line& line);
    void wake(u32 index);
    void repredict(u32 index);
    void schedule(const Event& event);
    void handle(const Event& event);
    void handle_contact(const Event& event);
    void settle();
    u32 link(u32 leader, u32 follower, const Face& face);
    void ghost(u32 a, u32 b);
    bool is_ghosted(u32 a, u32 b);
    void flip(Link& link);
    void align_with(const Link& link);
    [[nodiscard]] bool is_passive(u32 index) const {
        return parts_[index].yields && !parts_[index].commanded;
    }
    [[nodiscard]] bool gives_way(u32 index, u32 to, Point normal) const;

    /// Calls `visit(index, link)` for a part's links that are alive. The visitor may kill or flip them.
    template <class Visit>
    void each_link(u32 part, Visit&& visit) {
        const auto next_of = [&](u32 index) -> u32& {
            Link& one = state_.links[index];
            return (one.leader.part == part ? one.leader : one.follower).next;
        };
        for (u32 before = none, index = parts_[part].first_link; index != none; index = next_of(index)) {
            if (state_.links[index].alive) {
                visit(index, state_.links[index]);
                before = index;
            } else {
                (before == none ? parts_[part].first_link : next_of(before)) = next_of(index);
                --parts_[part].link_count;
            }
        }
    }
    /// The same for the contacts in which it is the follower.
    template <class Visit>
    void each_bearing_on(u32 part, Visit&& visit) {
        each_link(part, [&](u32 index, Link& one) {
            if (!one.ghost && one.follower.part == part) visit(index, one);
        });
    }
    /// The same for the contacts between two parts, or their being ghosts.
    template <class Visit>
    void each_between(u32 a, u32 b, Visit&& visit) {
        if (parts_[a].link_count > parts_[b].link_count) std::swap(a, b);
        each_link(a, [&](u32 index, Link& one) {
            if (one.leader.part == b || one.follower.part == b) visit(index, one);
        });
    }

    // push_predict.cpp: what happens next.
    void predict(u32 index, bool is_new_line);
    bool predict_pair(u32 a, u32 b);
    void wake_riders(u32 index);
    void list_nearby(u32 index, const Box& region, std::vector<Slot>& out);
    void track(u32 index, const Box& region);

    // push_follow.cpp: a body's line, from what bears on it.
    struct Carrier {
        u32 part;
        /// None if it clings.
        u32 link;
    };
    void solve(u32 index);
    void drop_parted_links(u32 index);
    std::optional<Support> support_on(u32 index, Slot under);
    std::optional<Carrier> find_carrier(u32 index);
    void add_bound(const Link& one, bool of_position);
    void list_bounds(u32 index, bool of_position);
    Projection choose_velocity(u32 index, std::optional<Carrier>& carrier, Point& wish);
    void explain(u32 index, const std::optional<Carrier>& carrier, Point wish);
    void schedule_release(u32 index);
    [[nodiscard]] I128 level_of(const Link& one, bool of_position) const;

    // push_round.cpp: where that line ends.
    Point choose_end(u32 index, const std::optional<Carrier>& carrier, Point wish, Point velocity);
    [[nodiscard]] std::optional<Line> line_to(Point end, Point target, Point velocity) const;
    bool round_together(u32 index, Point end);

    // push_jam.cpp: when a body has no way to go.
    void resist(u32 index, const Projection& conflict, bool of_position);
    bool may_be_missed(const Link& link);
    bool is_at_corner(const Link& link);
    void take_other_face(Link& link);
    void jam(u32 root);
    bool trace_jam(u32 root, Slot& obstacle);
    [[nodiscard]] bool reaches_in(const Part& pusher) const;
    std::optional<Point> joint_velocity(u32 driver);
    bool go_as_one(u32 driver, bool may_turn);
    [[nodiscard]] bool is_joined(u32 index) const {
        return parts_[index].joined != none && parts_[index].joined_at == now_;
    }
    void disband(u32 driver);
    bool drop_through_plank();
    void crush(u32 driver, u32 traced);
    void restart_members();
    void halt_drivers();
    void freeze(u32 driver, Point lean);

    // push_retry.cpp: when rounding leaves no answer, so that the next run must stop short.
    bool spend_work(u32 index);
    void untangle(u32 index);
    void fail(u32 index);
    void blame(Culprit culprit, u32 source, Slot obstacle, Time set_off_at);
    void concede(u32 index);
    bool lets_through(u32 index, u32 other);

    const WorldData& world_;
    const Selection& pushable_;
    PushState& state_;
    Paged<Part>& parts_;
    Time now_ = 0;
    /// The time in which the fastest driver goes 1/16 px.
    Time moment_ = end_of_time;
    /// The furthest from home of the parts that have not gone far.
    i64 stray_ = 0;
    u32 visit_ = 0;
    bool failed_ = false;
};

/// The time that it takes to go `steps` at a velocity, up to the whole call.
inline Time time_to_go(i64 steps, Point velocity) {
    const i64 speed = longer_side(velocity);
    return steps >= speed ? end_of_time : scaled({steps, speed}, end_of_time).up();
}

/// A face's gap, finely, at a fine displacement.
inline I128 fine_gap(I128 gap, Point normal, Point fine) { return (gap << fine_bits) + dot(normal, fine); }

}  // namespace abut::detail
