// One question, from its asking to its answer. It has a world of its own, made of what the script finds near
// the path, so nothing is left to go stale.
//
// Every answer is: x, y, the velocity, whether it was stuck or halted, and three contacts (the hit; or the
// floor, wall and ceiling), each a thing or -1 and a normal. Then, for each thing that has moved or is
// pinned, come its number, x, y, whether it has moved and whether it is pinned.
#pragma once

#include <array>
#include <optional>

#include "masks.hpp"

namespace abut::gamemaker {

class Job {
public:
    Job(const Question& question, const Thing& caller, Masks& masks);

    Reply begin();
    Reply take_things(std::span<const Thing> things);
    Reply take_pixels(std::span<const double> pixels);

private:
    struct Item {
        Thing thing;
        /// The script's number for it.
        std::size_t number;
        abut_body body = 0;
        /// Where it is when the move begins. The game hears of that only if it then moves.
        abut_vec start{};
    };
    struct Outcome {
        abut_vec at{}, velocity{};
        bool is_stuck = false;
        std::array<abut_contact, 3> contacts{};
    };

    [[nodiscard]] Verb verb() const { return static_cast<Verb>(question_.verb); }
    [[nodiscard]] double reach() const;
    Reply look_further();
    Reply look(const abut_rect& region);
    Reply proceed();
    [[nodiscard]] Shape shape_of(const Item& item) const;
    void add(Item& item, int32_t role, bool one_way);
    Reply cast();
    Reply move();
    void settle();
    Outcome make_move(abut_body body);
    [[nodiscard]] Reply answer(const Outcome& outcome) const;
    [[nodiscard]] std::optional<Reply> refusal() const;

    Question question_;
    Masks& masks_;
    Item caller_;
    /// Whether the caller was itself found among the one-way things, or among those to be pushed.
    bool caller_is_one_way_ = false;
    bool caller_is_pushable_ = false;
    std::vector<Item> items_;
    std::size_t things_taken_ = 1;

    /// A line or sweep goes a stretch at a time, so that its cost follows the way to what it hits.
    abut_rect start_{};
    abut_vec path_{};
    double covered_ = 0;
    abut_rect region_{};

    std::size_t items_probed_ = 0;
    std::vector<abut_cell_rect> squares_wanted_;
    Item* probed_ = nullptr;

    World world_ = quiet_world();
    std::unique_ptr<abut_report, decltype(&abut_report_destroy)> report_{abut_report_create(),
                                                                         abut_report_destroy};
};

}  // namespace abut::gamemaker
