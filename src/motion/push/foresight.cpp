// Foresees the planes that will surely bear, so that a chain takes one round and not one for each link.
#include "motion/push/stride.hpp"

namespace abut::detail::pushing {

void Stride::enqueue(u32 index, Point way) {
    member(index).expected = way;
    if (!std::exchange(member(index).is_queued, true)) queue_.push_back(index);
}

// Goes outward from what moves, by guesses.
void Stride::spread() {
    std::size_t next = 0;
    while (next < queue_.size()) {  // It grows on the way.
        const u32 index = queue_[next++];
        look_around(index, member(index).expected);
        if (member(index).is_buried) continue;
        find_riders(index);
        for_each_pair_of(index,
                         [&](u32 pair, u32 /*other*/) { foresee(pair, index, member(index).expected); });
        if (relies_on_lane_ && is_zero(lane_)) break;
        if (is_pile() && pacing_.length > pacing_.trusted) break;
    }
    queue_.clear();
}

// Whether to take a plane between two pieces on trust, if the first goes `by` and either may `sway`.
bool Stride::is_sure(const Pair& pair, const Meeting& meeting, const Divide& divide, Point by,
                     i64 sway) const {
    // A fixed corner may be a seam in a slope, which would lead a slanted side past it.
    if (!on_axis(divide.normal) && ((is_fixed(pair.ends[0]) && !has_face(meeting.mine, -divide.normal)) ||
                                    (is_fixed(pair.ends[1]) && !has_face(meeting.theirs, divide.normal))))
        return false;
    // No seam can bury a face that it lies against, nor the curve of a loose body that is all one piece.
    const bool is_whole = !meeting.a.has_seams() && !meeting.b.has_seams();
    const bool are_loose = is_loose(pair.ends[0]) && is_loose(pair.ends[1]);
    const bool is_open = divide.is_flat() || (are_loose && is_whole && divide.radius > 0);
    if (is_open && divide.room < sway * fine_step) return true;
    return divide.room + fine_along(divide.normal, by * fine_step) < 0 &&
           ((is_open && (divide.is_near() || sway > 0)) || (is_whole && is_head_on(divide)));
}

// Adds the planes that a pair needs if one of its ends goes that way.
void Stride::foresee(u32 index, u32 known, Point way) {
    const Pair pair = pairs_[index];
    const Member& a = member(pair.ends[0]);
    const Member& b = member(pair.ends[1]);
    const auto guess = [&](u32 end) {
        if (end == known) return way;
        return member(end).lead != none || member(end).carrier != none ? member(end).expected : Point{0, 0};
    };
    const std::array ways{guess(pair.ends[0]), guess(pair.ends[1])};
    const Point by = ways[0] - ways[1];
    const int loose = int{is_loose(pair.ends[0])} + int{is_loose(pair.ends[1])};
    // In a pile, bodies may go any way.
    const bool is_whole = !a.figure.has_seams() && !b.figure.has_seams();
    const i64 sway = is_pile() && is_whole ? pace_ / 2 : 0;
    if (pair.has_plane || a.turns || b.turns || cast_->shuns(a.slot, b.slot) || loose == 0 ||
        !overlaps(grown(swept(a.figure.bounds, by), sway), b.figure.bounds))
        return;

    const Point look = is_whole || longer_side(by) <= one_pixel / 16 ? by : resized(by, one_pixel / 16);
    foreseen_.clear();
    for_each_pair(a.figure, look, b.figure, sway, 1, [&](const Piece& mine, const Piece& theirs) {
        const Meeting meeting{a.figure, b.figure, mine, theirs};
        if (meeting.is_one_way() || !overlaps(grown(swept(mine.bounds, look), sway), theirs.bounds))
            return true;
        const std::optional<Divide> widest = widest_divide(mine, theirs);
        if (!widest) return true;
        const Divide divide = squared_up(pair, mine, theirs, *widest);
        if (is_sure(pair, meeting, divide, by, sway)) foreseen_.push_back({divide, {}, meeting.is_turned()});
        return true;
    });
    std::ranges::sort(foreseen_,
                      [](const Parting& x, const Parting& y) { return x.divide.precedes(y.divide); });
    for (std::size_t i = 0; i < foreseen_.size(); ++i) {
        const Divide& divide = foreseen_[i].divide;
        const auto is_like = [&](const Parting& other) {
            return cross(other.divide.normal, divide.normal) == 0;
        };
        if (std::ranges::any_of(std::span(foreseen_).first(i), is_like)) continue;
        relies_on_lane_ = relies_on_lane_ || (!divide.is_near() && is_head_on(divide));
        add_plane(index, foreseen_[i], ways[0], ways[1]);
    }
    if (round_ < patient_rounds || loose != 2 || !foreseen_.empty() || is_zero(by)) return;
    if (const std::optional<Hit> hit = straight_hit(index, by); hit && hit->parting.divide.is_near())
        add_plane(index, hit->parting, ways[0], ways[1]);
}

// A rider that is held up may hold up all the riders behind it.
void Stride::foresee_tailback(u32 front) {
    tailback_.assign(1, front);
    while (!tailback_.empty()) {
        const u32 index = tailback_.back();
        tailback_.pop_back();
        for_each_pair_of(index, [&](u32 pair, u32 other) {
            if (member(other).carrier == none || pairs_[pair].has_plane) return;
            foresee(pair, index, {0, 0});
            if (pairs_[pair].has_plane) tailback_.push_back(other);
        });
    }
}

}  // namespace abut::detail::pushing
