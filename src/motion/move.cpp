// World::move.
#include "geometry/shape_data.hpp"
#include "motion/among_boxes.hpp"
#include "motion/scratch.hpp"

namespace abut {

namespace detail {

bool check_any_move(const Call& call, const WorldData& world, Slot slot, Vec2 by) {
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

}  // namespace

}  // namespace detail

MoveResult World::move(Body body, Vec2 by, const MoveOptions& options, Report* report, Responder responder,
                       Predicate blocks) {
    using detail::Point;
    detail::WorldData& world = *data_;
    const detail::Call call(world, "move");
    detail::clear(report);
    const detail::Slot slot = call.body_to_change(body);
    if (slot == detail::no_slot) return {};
    const Point start = world.rests[slot].at;
    const MoveResult unmoved{.at = to_vec(start)};
    if (!check_move(call, world, slot, by) || !call.filter(options.filter) ||
        !call.require(options.response <= Response::bounce,
                      "the response is {}, but must be slide, stop or bounce",
                      static_cast<int>(options.response)) ||
        !call.require(options.restitution >= 0 && options.restitution <= 1,
                      "restitution is {}, but must be from 0 to 1", options.restitution) ||
        !call.size("friction", options.friction) || !world.cores[slot].active) {
        return unmoved;
    }

    const Point way = detail::to_point(by);
    if (MoveResult quick;
        !blocks && move_among_boxes(world, slot, way, options, static_cast<bool>(responder), report, quick))
        return quick;
    {
        detail::Journal journal(world, scratch_of(world).journal);
        const detail::Selection among(world, options.filter, blocks);
        const detail::Escort escort{among, options.push_crates, options.carry, false, detail::one_pixel};
        detail::Mover mover(world, journal, slot, escort, way, 0, report);
        if (!mover.get_free()) return {.at = unmoved.at, .stuck = true};
        mover.take_riders();
        const auto decide = [&](Point /*way*/) {
            return std::optional(responder ? detail::ask(world, responder, mover.met()) : options.response);
        };
        const Point velocity = mover.glide(way, decide, detail::Bounciness(options));
        mover.finish();
        if (journal.in_range()) {
            if (!options.trial) journal.commit();
            const Point at = mover.figure().at;
            return {to_vec(at), to_vec(at - start), to_vec(velocity), mover.first_met()};
        }
    }
    detail::clear(report);
    static_cast<void>(call.in_range(false));
    return unmoved;
}

}  // namespace abut
