// World::move.
#include "geometry/shape_data.hpp"
#include "motion/among_boxes.hpp"
#include "motion/scratch.hpp"

namespace abut {

namespace detail {

ABUT_NOINLINE bool check_any_move(const Call& call, const WorldData& world, Slot slot, Vec2 by) {
    const Figure figure = world.placed_figure(slot);
    if (figure.pose != nullptr && has_chain(figure.pose->shape))
        return call.refuse("the body", chain_as_mover);
    return call.accept("by", move_fault(figure, by));
}

namespace {

// Of bodies met at once, one that stops it has the last word, and then one that it bounces off.
Response ask(const WorldData& world, Responder responder, std::span<const Contact> met) {
    const CallbackGuard guard(world);
    Response strongest = Response::slide;
    for (const Contact& contact : met) {
        const Response response = responder(contact);
        if (response != Response::slide && strongest != Response::stop) {
            strongest = response == Response::bounce ? response : Response::stop;
        }
    }
    return strongest;
}

// False if it would lead out of the world.
ABUT_NOINLINE bool move_among_anything(WorldData& world, Slot slot, Point by, const MoveOptions& options,
                                       Report* report, Responder responder, Predicate blocks,
                                       MoveResult& result) {
    Journal journal(world, scratch_of(world).journal);
    const Selection among(world, options.filter, blocks);
    const Escort escort{among, options.push_crates, options.carry, false, one_pixel};
    Mover mover(world, journal, slot, escort, by, 0, report);
    const Point start = mover.figure().at;
    mover.keep_pieces();
    const bool is_free = mover.get_free();
    Point velocity{0, 0};
    if (is_free) {
        mover.take_riders();
        const auto decide = [&](Point /*way*/) {
            return std::optional(responder ? ask(world, responder, mover.met()) : options.response);
        };
        velocity = mover.glide(by, decide, Bounciness(options));
    }
    const Point at = mover.figure().at;
    result = {to_vec(at), to_vec(at - start), to_vec(velocity), mover.first_met(), !is_free};
    return mover.conclude(options.trial);
}

bool check_options(const Call& call, const MoveOptions& options) {
    return call.filter(options.filter) &&
           call.require(options.response <= Response::bounce,
                        "the response is {}, but must be slide, stop or bounce",
                        static_cast<int>(options.response)) &&
           call.require(options.restitution >= 0 && options.restitution <= 1,
                        "restitution is {}, but must be from 0 to 1", options.restitution) &&
           call.size("friction", options.friction);
}

}  // namespace

}  // namespace detail

ABUT_FLATTEN MoveResult World::move(Body body, Vec2 by, const MoveOptions& options, Report* report,
                                    Responder responder, Predicate blocks) {
    using namespace detail;
    WorldData& world = *data_;
    const Call call(world, "move");
    MoveResult result;
    clear(report);
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot) return result;
    if (check_move(call, world, slot, by) && check_options(call, options) && world.cores[slot].active &&
        ((!blocks && move_among_boxes(world, slot, to_point(by), options, static_cast<bool>(responder),
                                      report, result)) ||
         call.in_range(
             move_among_anything(world, slot, to_point(by), options, report, responder, blocks, result))))
        return result;
    clear(report);
    result = {.at = as_vec(world.rests[slot].at)};
    return result;
}

}  // namespace abut
