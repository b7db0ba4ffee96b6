#include "job.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "settle.hpp"

namespace abut::gamemaker {
namespace {

/// GameMaker's own test rounds positions and may miss by a pixel and a half, so the script looks this much
/// further.
constexpr double slack = 2;
/// How far a body that starts in overlap is shifted, and a little for what it then touches.
constexpr double margin = 3;
/// How far a bounce looks, for the lie of the terrain.
constexpr double bounce_margin = 6;
constexpr double shortest_stretch = 64;
constexpr double radians_per_degree = std::numbers::pi / 180;

abut_rect grown(const abut_rect& r, double by) { return {r.x - by, r.y - by, r.w + 2 * by, r.h + 2 * by}; }
abut_rect shifted(const abut_rect& r, double x, double y) { return {r.x + x, r.y + y, r.w, r.h}; }

abut_rect around(const abut_rect& a, const abut_rect& b) {
    const double x = std::min(a.x, b.x);
    const double y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.w, b.x + b.w) - x, std::max(a.y + a.h, b.y + b.h) - y};
}

bool holds(const abut_rect& a, const abut_rect& b) {
    return a.x <= b.x && a.y <= b.y && a.x + a.w >= b.x + b.w && a.y + a.h >= b.y + b.h;
}

Part part_of(const Thing& thing) { return static_cast<Part>(thing.part); }
Outline outline_of(const Thing& thing) { return static_cast<Outline>(thing.outline); }

/// Scales are 32-bit floats, and the room editor saves ones like 33.999996. Taken at their word, they would
/// leave cracks between walls, and doorways a hair too low.
double intended_scale(double scale, double size) {
    const double whole = std::round(scale * size) / size;
    return std::abs(whole - scale) <= std::abs(scale) * 1e-6 ? whole : scale;
}

/// The native runner rounds x and y to 32-bit floats. Until the game changes one, the exact value still
/// stands.
Thing settled(Thing thing) {
    if (thing.x == thing.stored_x) thing.x = thing.exact_x;
    if (thing.y == thing.stored_y) thing.y = thing.exact_y;
    const bool is_flat = std::min(std::abs(thing.x_scale), std::abs(thing.y_scale)) < 1e-9;
    if (is_flat || thing.width <= 0 || thing.height <= 0) {
        thing.outline = static_cast<double>(Outline::none);
        thing.x_scale = thing.y_scale = 1;
    } else {
        thing.x_scale = intended_scale(thing.x_scale, thing.width);
        thing.y_scale = intended_scale(thing.y_scale, thing.height);
    }
    return thing;
}

abut_placed placed(const Thing& thing, const abut_shape* shape) {
    abut_placed result;
    abut_placed_init(&result, shape, thing.x, thing.y);
    result.scale = {thing.x_scale, thing.y_scale};
    result.angle = -std::fmod(thing.angle, 360);
    return result;
}

Shape box_of(const Thing& thing) {
    return {
        abut_shape_box(thing.left - thing.origin_x, thing.top - thing.origin_y, thing.width, thing.height),
        abut_shape_destroy};
}

abut_rect bounds_of(const Thing& thing) {
    abut_rect bounds = {thing.x, thing.y, 0, 0};
    if (outline_of(thing) == Outline::none) return bounds;
    const Shape box = box_of(thing);
    const abut_placed there = placed(thing, box.get());
    abut_placed_bounds(&there, &bounds);
    return bounds;
}

/// A rectangle of a thing's sprite that covers a region of the room.
abut_rect seen_by(const Thing& thing, const abut_rect& region) {
    const double cosine = std::cos(thing.angle * radians_per_degree);
    const double sine = std::sin(thing.angle * radians_per_degree);
    const double x = region.x + region.w / 2 - thing.x;
    const double y = region.y + region.h / 2 - thing.y;
    const double w = (std::abs(cosine) * region.w + std::abs(sine) * region.h) / std::abs(thing.x_scale);
    const double h = (std::abs(sine) * region.w + std::abs(cosine) * region.h) / std::abs(thing.y_scale);
    return {(cosine * x - sine * y) / thing.x_scale + thing.origin_x - w / 2,
            (sine * x + cosine * y) / thing.y_scale + thing.origin_y - h / 2, w, h};
}

abut_rect whole(const Thing& thing) { return {thing.left, thing.top, thing.width, thing.height}; }

}  // namespace

Job::Job(const Question& question, const Thing& caller, Masks& masks)
    : question_(question), masks_(masks), caller_{caller, 0} {
    if (verb() == Verb::place) {
        caller_.thing.x = question.x;
        caller_.thing.y = question.y;
    }
    caller_.thing = settled(caller_.thing);
    const bool is_line = verb() == Verb::line;
    start_ = is_line ? abut_rect{question.x, question.y, 0, 0} : bounds_of(caller_.thing);
    path_ = {question.to_x - (is_line ? question.x : 0), question.to_y - (is_line ? question.y : 0)};
}

/// How far a body is likely to go. If one goes further, `move` looks again.
double Job::reach() const {
    const Question& q = question_;
    const double climb =
        verb() == Verb::walk ? std::tan(std::clamp(q.max_slope, 45.0, 89.0) * radians_per_degree) : 0;
    return std::abs(path_.x) * std::max(climb, 1.0) + std::abs(path_.y) + q.step_up + q.step_down + q.corner +
           margin + (static_cast<int>(q.response) == ABUT_BOUNCE ? bounce_margin : 0);
}

Reply Job::begin() { return verb() <= Verb::place ? look_further() : look(grown(start_, reach())); }

Reply Job::look_further() {
    const double length = std::hypot(path_.x, path_.y);
    const auto after = [&](double distance) {
        const double share = distance < length ? distance / length : 1;
        return shifted(start_, path_.x * share, path_.y * share);
    };
    const abut_rect from = after(covered_);
    covered_ += std::max(shortest_stretch, covered_ / 4);
    return look(grown(around(from, after(covered_)), 1));
}

Reply Job::look(const abut_rect& region) {
    region_ = region;
    const abut_rect r = grown(region, slack);
    return {Status::look, {r.x, r.y, r.x + r.w, r.y + r.h}};
}

Reply Job::take_things(std::span<const Thing> things) {
    items_.clear();
    for (const Thing& found : things) {
        const std::size_t number = things_taken_++;
        const Thing thing = settled(found);
        if (verb() != Verb::line && thing.cell < 0 && thing.id == caller_.thing.id) {
            caller_is_one_way_ |= part_of(thing) == Part::one_way;
            caller_is_pushable_ |= part_of(thing) == Part::pushed;
        } else if (outline_of(thing) != Outline::none) {
            items_.push_back({thing, number});
        }
    }
    // Ties go by id, whatever order GameMaker lists them in. Of a thing's parts, the most particular stays.
    const auto rank = [](const Item& item) {
        return std::tuple(item.thing.cell < 0, item.thing.id, item.thing.cell);
    };
    std::sort(items_.begin(), items_.end(), [&](const Item& a, const Item& b) {
        return std::pair(rank(a), b.thing.part) < std::pair(rank(b), a.thing.part);
    });
    const auto is_same = [&](const Item& a, const Item& b) { return rank(a) == rank(b); };
    items_.erase(std::unique(items_.begin(), items_.end(), is_same), items_.end());
    items_probed_ = 0;
    squares_wanted_.clear();
    return proceed();
}

Reply Job::take_pixels(std::span<const double> pixels) {
    if (squares_wanted_.empty()) return {Status::error, {}, "no pixels were asked for"};
    masks_.store(probed_->thing, squares_wanted_.back(), pixels);
    squares_wanted_.pop_back();
    return proceed();
}

Reply Job::proceed() {
    while (squares_wanted_.empty() && items_probed_ <= items_.size()) {
        probed_ = items_probed_ < items_.size() ? &items_[items_probed_] : &caller_;
        ++items_probed_;
        const Thing& thing = probed_->thing;
        const bool is_fixed_sprite = part_of(thing) < Part::pushed && thing.cell < 0;
        if (outline_of(thing) == Outline::pixels)
            squares_wanted_ = masks_.missing(thing, is_fixed_sprite ? seen_by(thing, region_) : whole(thing));
    }
    if (!squares_wanted_.empty()) {
        const auto [x, y, w, h] = squares_wanted_.back();
        const Thing& thing = probed_->thing;
        return {Status::probe,
                {static_cast<double>(probed_->number), thing.left + x, thing.top + y, 1.0 * w, 1.0 * h}};
    }

    world_ = quiet_world();
    abut_world_options options;
    abut_world_options_init(&options);
    if (question_.top_down != 0) options.up = {0, 0};
    abut_set_options(world_.get(), &options);
    for (Item& item : items_) {
        const Part part = part_of(item.thing);
        add(item, part == Part::pushed && item.thing.cell < 0 ? ABUT_CRATE : ABUT_SOLID,
            part == Part::one_way);
        if (std::optional<Reply> error = refusal()) {
            error->text =
                "instance or tile map " + std::to_string(std::lround(item.thing.id)) + ": " + error->text;
            return *error;
        }
    }
    return verb() <= Verb::place ? cast() : move();
}

Shape Job::shape_of(const Item& item) const {
    switch (outline_of(item.thing)) {
        case Outline::upright_box: return {abut_shape_sprite(box_of(item.thing).get()), abut_shape_destroy};
        case Outline::turning_box: return box_of(item.thing);
        case Outline::pixels: return masks_.shape(item.thing);
        default: return {nullptr, abut_shape_destroy};
    }
}

void Job::add(Item& item, int32_t role, bool one_way) {
    const Shape shape = shape_of(item);
    const abut_placed there = placed(item.thing, shape.get());
    abut_body_def def;
    abut_body_def_init(&def);
    def.shape = there.shape;
    def.at = there.at;
    def.scale = there.scale;
    def.angle = there.angle;
    def.role = role;
    def.one_way = one_way;
    def.user = item.number;
    item.body = abut_add(world_.get(), &def);
}

Reply Job::cast() {
    const Question& q = question_;
    const Shape shape = shape_of(caller_);
    const abut_placed caller = placed(caller_.thing, shape.get());
    Outcome outcome;
    abut_contact& met = outcome.contacts[0];
    double distance = 0;
    if (verb() == Verb::line) {
        abut_ray_hit hit;
        abut_raycast(world_.get(), q.x, q.y, q.to_x, q.to_y, nullptr, &hit);
        std::tie(met.body, met.normal, outcome.at, distance) =
            std::tie(hit.body, hit.normal, hit.point, hit.distance);
    } else if (verb() == Verb::sweep) {
        abut_sweep_hit hit;
        abut_sweep(world_.get(), &caller, path_.x, path_.y, nullptr, &hit);
        std::tie(met.body, met.normal, outcome.at, distance) =
            std::tie(hit.body, hit.normal, hit.at, hit.distance);
    } else {
        met.body = abut_overlap(world_.get(), &caller, nullptr);
    }
    if (std::optional<Reply> error = refusal()) return *error;
    // Beyond the stretches that have been seen, something else may come first.
    const bool is_sure = (met.body != 0 && distance <= covered_) || covered_ >= std::hypot(path_.x, path_.y);
    return is_sure ? answer(outcome) : look_further();
}

Reply Job::move() {
    int32_t role = ABUT_ACTOR;
    if (verb() == Verb::push) role = caller_is_pushable_ ? ABUT_CRATE : ABUT_SOLID;
    add(caller_, role, verb() == Verb::push && caller_is_one_way_);
    if (std::optional<Reply> error = refusal()) return *error;
    settle();
    const Outcome outcome = make_move(caller_.body);
    if (std::optional<Reply> error = refusal()) return *error;

    std::vector<abut_pinned> pinned(static_cast<std::size_t>(abut_report_pinned(report_.get(), nullptr, 0)));
    abut_report_pinned(report_.get(), pinned.data(), static_cast<int32_t>(pinned.size()));
    Reply reply = answer(outcome);
    abut_rect needed = region_;
    bool has_seen_all = true;
    const auto note = [&](const Item& item) {
        abut_vec at;
        abut_position(world_.get(), item.body, &at);
        const bool is_pinned = std::ranges::find(pinned, item.body, &abut_pinned::body) != pinned.end();
        const bool has_moved = at.x != item.start.x || at.y != item.start.y;
        if (!has_moved && !is_pinned) return;
        reply.numbers.insert(reply.numbers.end(), {static_cast<double>(item.number), at.x, at.y,
                                                   has_moved ? 1.0 : 0.0, is_pinned ? 1.0 : 0.0});
        const abut_rect before = bounds_of(item.thing);
        const abut_rect after = shifted(before, at.x - item.thing.x, at.y - item.thing.y);
        for (const abut_rect& close : {grown(before, reach()), grown(after, 1)}) {
            has_seen_all = has_seen_all && holds(grown(region_, slack / 8), close);
            needed = around(needed, close);
        }
    };
    note(caller_);
    for (const Item& item : items_) {
        if (abut_role(world_.get(), item.body) == ABUT_CRATE) note(item);
    }
    if (has_seen_all) return reply;
    // A chain has led out of the region, which grows by a share of itself so that a long one takes few
    // rounds.
    return look(grown(needed, std::max(needed.w, needed.h) / 4));
}

void Job::settle() {
    abut_world* world = world_.get();
    std::vector<Item*> loose;
    std::vector<abut_body> bodies;
    for (Item& item : items_) {
        if (abut_role(world, item.body) != ABUT_CRATE) continue;
        loose.push_back(&item);
        bodies.push_back(item.body);
    }
    part_shallow_overlaps(world, caller_.body, bodies);
    bodies.push_back(caller_.body);
    excuse_deep_overlaps(world, bodies);

    // The lowest first, so that a stack lands whole. What abut itself has left in the air is meant to be
    // there.
    std::ranges::sort(loose, {}, [](const Item* item) { return std::pair(-item->thing.y, item->body); });
    for (Item* item : loose) {
        if (question_.top_down == 0 && item->thing.y != item->thing.exact_y) land(world, item->body);
        abut_position(world, item->body, &item->start);
    }
    abut_position(world, caller_.body, &caller_.start);
}

Job::Outcome Job::make_move(abut_body body) {
    const Question& q = question_;
    if (verb() == Verb::move) {
        abut_move_options how;
        abut_move_options_init(&how);
        how.response = static_cast<int32_t>(q.response);
        how.restitution = q.restitution;
        how.friction = q.friction;
        how.push_crates = true;
        abut_move_result result;
        abut_move(world_.get(), body, path_.x, path_.y, &how, report_.get(), &result);
        return {result.at, result.velocity, result.stuck, {result.hit}};
    }
    if (verb() == Verb::walk) {
        abut_walk_options how;
        abut_walk_options_init(&how);
        how.max_slope = q.max_slope;
        how.step_up = q.step_up;
        how.step_down = q.step_down;
        how.corner = q.corner;
        how.drop_through = q.drop_through != 0;
        how.push_crates = true;
        abut_walk_result result;
        abut_walk(world_.get(), body, path_.x, path_.y, &how, report_.get(), &result);
        return {result.at, {}, result.stuck, {result.floor, result.wall, result.ceiling}};
    }
    abut_push_options how;
    abut_push_options_init(&how);
    how.jam = q.crush != 0 ? ABUT_JAM_CRUSH : ABUT_JAM_STOP;
    how.step_up = q.step_up;
    abut_push_result result;
    abut_push(world_.get(), body, path_.x, path_.y, &how, report_.get(), &result);
    return {.is_stuck = result.halted};
}

Reply Job::answer(const Outcome& o) const {
    Reply reply = {Status::answer, {o.at.x, o.at.y, o.velocity.x, o.velocity.y, o.is_stuck ? 1.0 : 0.0}};
    for (const abut_contact& met : o.contacts) {
        const double number = met.body != 0 ? static_cast<double>(abut_user(world_.get(), met.body)) : -1;
        reply.numbers.insert(reply.numbers.end(), {number, met.normal.x, met.normal.y});
    }
    return reply;
}

std::optional<Reply> Job::refusal() const {
    abut_error error;
    if (abut_take_error(world_.get(), &error) == ABUT_OK) return std::nullopt;
    const std::string_view message =
        error.message;  // which begins with the name of a call that the game did not make
    return Reply{Status::error, {}, std::string(message.substr(message.find(": ") + 2))};
}

}  // namespace abut::gamemaker
