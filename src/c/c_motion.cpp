// The C API's moves and reports.
#include <utility>

#include "c/handles.hpp"

namespace abut::detail::c {
namespace {

/// The options, or their defaults for null. None if they are refused.
template <class Options>
const Options* options_of(const abut_world* world, const char* call, const Options* given, Options& defaults,
                          void (*init)(Options*)) {
    if (given != nullptr) return world->accepts(call, "the options", given) ? given : nullptr;
    init(&defaults);
    return &defaults;
}

Report* lists_of(abut_report* report) { return report != nullptr ? &report->motion : nullptr; }

template <class Result, class Out>
void give_nothing(abut_report* report, Out* out) {
    if (report != nullptr) report->motion = {};
    give(Result{}, out);
}

std::optional<Jam> jam_of(int32_t jam) {
    if (jam == ABUT_JAM_DEFAULT) return std::nullopt;
    return choice<Jam>(int64_t{jam} - ABUT_JAM_STOP);
}

void push_with(abut_world* world, std::span<const Push> moves, const abut_push_options* options,
               abut_report* report, abut_push_result* out) {
    abut_push_options defaults;
    const abut_push_options* o = options_of(world, "push", options, defaults, abut_push_options_init);
    const Selector s(world, "push", o != nullptr ? o->filter : nullptr);
    if (o == nullptr || !s) return give_nothing<PushResult>(report, out);
    const PushOptions how = {.jam = jam_of(o->jam).value_or(Jam::stop),
                             .filter = s.filter(),
                             .trial = o->trial,
                             .step_up = o->step_up};
    give(world->world.push(moves, how, lists_of(report), s.predicate()), out);
}

}  // namespace

extern "C" {

void abut_move_options_init(abut_move_options* options) {
    constexpr MoveOptions o;
    if (options == nullptr) return;
    *options = {.size = sizeof *options,
                .response = static_cast<int32_t>(o.response),
                .filter = nullptr,
                .trial = o.trial,
                .push_crates = o.push_crates,
                .carry = o.carry,
                .restitution = to_c(o.restitution),
                .friction = to_c(o.friction),
                .responder = nullptr,
                .context = nullptr};
}
void abut_walk_options_init(abut_walk_options* options) {
    constexpr WalkOptions o;
    if (options == nullptr) return;
    *options = {.size = sizeof *options,
                .max_slope = to_c(o.max_slope),
                .step_up = to_c(o.step_up),
                .step_down = to_c(o.step_down),
                .corner = to_c(o.corner),
                .drop_through = o.drop_through,
                .push_crates = o.push_crates,
                .trial = o.trial,
                .carry = o.carry,
                .filter = nullptr};
}
void abut_push_options_init(abut_push_options* options) {
    constexpr PushOptions o;
    if (options != nullptr) *options = {sizeof *options, ABUT_JAM_DEFAULT, nullptr, o.trial, to_c(o.step_up)};
}

void abut_move(abut_world* world, abut_body body, double dx, double dy, const abut_move_options* options,
               abut_report* report, abut_move_result* out) {
    abut_move_options defaults;
    const abut_move_options* o = options_of(world, "move", options, defaults, abut_move_options_init);
    const Selector s(world, "move", o != nullptr ? o->filter : nullptr);
    if (o == nullptr || !s) return give_nothing<MoveResult>(report, out);
    const MoveOptions how = {.response = choice<Response>(o->response),
                             .filter = s.filter(),
                             .trial = o->trial,
                             .push_crates = o->push_crates,
                             .carry = o->carry,
                             .restitution = o->restitution,
                             .friction = o->friction};
    const auto respond = [o](const Contact& contact) {
        const abut_contact met = to_c(contact);
        return choice<Response>(o->responder(o->context, &met));
    };
    give(world->world.move(handle(body), {dx, dy}, how, lists_of(report),
                           o->responder != nullptr ? Responder(respond) : Responder(), s.predicate()),
         out);
}

void abut_walk(abut_world* world, abut_body body, double dx, double dy, const abut_walk_options* options,
               abut_report* report, abut_walk_result* out) {
    abut_walk_options defaults;
    const abut_walk_options* o = options_of(world, "walk", options, defaults, abut_walk_options_init);
    const Selector s(world, "walk", o != nullptr ? o->filter : nullptr);
    if (o == nullptr || !s) return give_nothing<WalkResult>(report, out);
    const WalkOptions how = {.max_slope = o->max_slope,
                             .step_up = o->step_up,
                             .step_down = o->step_down,
                             .corner = o->corner,
                             .drop_through = o->drop_through,
                             .push_crates = o->push_crates,
                             .filter = s.filter(),
                             .trial = o->trial,
                             .carry = o->carry};
    give(world->world.walk(handle(body), {dx, dy}, how, lists_of(report), s.predicate()), out);
}

void abut_push(abut_world* world, abut_body body, double dx, double dy, const abut_push_options* options,
               abut_report* report, abut_push_result* out) {
    const Push move = {handle(body), {dx, dy}};
    push_with(world, {&move, 1}, options, report, out);
}

void abut_push_all(abut_world* world, const abut_push_move* moves, int32_t count,
                   const abut_push_options* options, abut_report* report, abut_push_result* out) {
    // Taken out, so that a predicate that tries to push cannot change the list under this call.
    std::vector<Push> pushes = std::exchange(world->pushes, {});
    pushes.clear();
    for (const abut_push_move& move : span_of(moves, count))
        pushes.push_back({handle(move.body), vec(move.by), jam_of(move.jam), move.turn, vec(move.belt)});
    push_with(world, pushes, options, report, out);
    world->pushes = std::move(pushes);
}

bool abut_separate(abut_world* world, abut_body body, double limit) {
    return world->world.separate(handle(body), limit);
}
int32_t abut_spread(abut_world* world, double distance, const abut_filter* filter) {
    const Selector s(world, "spread", filter);
    return s ? world->world.spread(distance, s.filter(), s.predicate()) : 0;
}
void abut_ride(abut_world* world, abut_body body, abut_body carrier) {
    world->world.ride(handle(body), handle(carrier));
}
void abut_attach(abut_world* world, abut_body sensor, abut_body parent) {
    world->world.attach(handle(sensor), handle(parent));
}
abut_body abut_leader(const abut_world* world, abut_body body) {
    return to_c(world->world.leader(handle(body)));
}
void abut_sensor_events(abut_world* world, abut_report* report) {
    SensorEvents unwanted;
    world->world.sensor_events(report != nullptr ? report->events : unwanted);
}

abut_report* abut_report_create() { return new abut_report; }
void abut_report_destroy(abut_report* report) { delete report; }
int32_t abut_report_contacts(const abut_report* report, abut_contact* out, int32_t capacity) {
    return report != nullptr ? give_list(report->motion.contacts, out, capacity) : 0;
}
int32_t abut_report_sensors(const abut_report* report, abut_body* out, int32_t capacity) {
    return report != nullptr ? give_list(report->motion.sensors, out, capacity) : 0;
}
int32_t abut_report_moved(const abut_report* report, abut_displacement* out, int32_t capacity) {
    return report != nullptr ? give_list(report->motion.moved, out, capacity) : 0;
}
int32_t abut_report_pinned(const abut_report* report, abut_pinned* out, int32_t capacity) {
    return report != nullptr ? give_list(report->motion.pinned, out, capacity) : 0;
}
int32_t abut_report_entered(const abut_report* report, abut_pair* out, int32_t capacity) {
    return report != nullptr ? give_list(report->events.entered, out, capacity) : 0;
}
int32_t abut_report_exited(const abut_report* report, abut_pair* out, int32_t capacity) {
    return report != nullptr ? give_list(report->events.exited, out, capacity) : 0;
}
int32_t abut_report_loose(const abut_report* report, abut_shape** out, int32_t capacity) {
    return report != nullptr ? give_list(report->loose, out, capacity) : 0;
}
int32_t abut_report_marks(const abut_report* report, abut_mark* out, int32_t capacity) {
    return report != nullptr ? give_list(report->marks, out, capacity) : 0;
}
int32_t abut_report_points(const abut_report* report, abut_vec* out, int32_t capacity) {
    return report != nullptr ? give_list(report->points, out, capacity) : 0;
}
}
}  // namespace abut::detail::c
