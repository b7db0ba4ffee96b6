#include "dice.hpp"
#include "judge.hpp"

#include <algorithm>
#include <numeric>

namespace oracle {
namespace {

using abut::Role;

// Whether the brush holds the centre of a mask's pixel.
bool brushes(const Figure& brush, const Posed& mask, Point cell) {
    return holds(brush, place(mask, cell * pixel + Point{pixel / 2, pixel / 2} - mask.form.origin));
}

void judge_brush(Stage& stage, Entry& entry, const Call& call) {
    Form& form = entry.posed.form;
    const bool fill = call.op == Op::fill;
    const Figure brush = definite(call.thing.posed);
    const abut::CellRect said = fill ? stage.world.fill(entry.body, placed(call.thing.posed))
                                     : stage.world.carve(entry.body, placed(call.thing.posed));
    const abut::Shape after = stage.world.get(entry.body).shape;
    std::optional<Bounds> changed;
    for (int i = 0; i < form.columns * form.rows; ++i) {
        const Point cell{i % form.columns, i / form.columns};
        std::uint8_t& set = form.pixels[static_cast<std::size_t>(i)];
        if ((set != 0) != fill && brushes(brush, entry.posed, cell)) {
            set = static_cast<std::uint8_t>(fill);
            const Bounds one{cell, cell + Point{1, 1}};
            changed = join(changed.value_or(one), one);
        }
        require(after.pixel(i % form.columns, i / form.columns) == (set != 0), "a brush leaves a pixel wrong",
                cell.x, cell.y);
    }
    require(changed ? *changed == Bounds{{said.x, said.y}, {said.x + said.w, said.y + said.h}}
                    : said.w * said.h == 0,
            "a brush reports the wrong rectangle");
}

void edit(Stage& stage, const Call& call) {
    Entry& entry = stage.entries[call.who];
    std::erase_if(stage.crossed,
                  [&](abut::BodyPair p) { return p.first == entry.body || p.second == entry.body; });
    const abut::Cell cell{static_cast<int>(call.by.x), static_cast<int>(call.by.y)};
    switch (call.op) {
        case Op::remove:
            stage.world.remove(entry.body);
            entry.present = false;
            require(!stage.world.contains(entry.body), "a removed body is still there");
            return;
        case Op::toggle: stage.world.set_active(entry.body, entry.active = !entry.active); return;
        case Op::replace: stage.world.set_placed(entry.body, placed(entry.posed = call.thing.posed)); break;
        case Op::set_tile:
            stage.world.set_tile(entry.body, cell, call.tile);
            entry.posed.form.cells[static_cast<std::size_t>(cell.y * entry.posed.form.columns + cell.x)] =
                call.tile;
            break;
        default: judge_brush(stage, entry, call);
    }
    stage.locate(entry);
}

void dispatch(Stage& stage, const Call& call) {
    switch (call.op) {
        case Op::rays: return judge_rays(stage, call);
        case Op::points: return judge_points(stage, call);
        case Op::shapes: return judge_shapes(stage, call);
        case Op::sweeps: return judge_sweeps(stage, call);
        case Op::bodies: return judge_bodies(stage, call);
        case Op::events: return judge_events(stage);
        case Op::move: return judge_move(stage, call);
        case Op::walk: return judge_walk(stage, call);
        case Op::push: return judge_push(stage, call);
        case Op::separate: return judge_separate(stage, call);
        default: return edit(stage, call);
    }
}

}  // namespace

bool masks_admit(const Thing& a, const Thing& b) {
    return (a.mask & b.layers) != 0 && (b.mask & a.layers) != 0;
}

bool collide(const Thing& a, const Thing& b) {
    return &a != &b && a.live() && b.live() && a.role != Role::sensor && b.role != Role::sensor &&
           (a.role != b.role || a.role == Role::crate ||
            (a.role == Role::actor && (a.one_way || b.one_way))) &&
           masks_admit(a, b);
}

Stage::Stage(Point up_direction, const std::vector<Thing>& things, Point offset, std::uint64_t shuffle)
    : up(up_direction), shift(offset), world({.up = vec(up * pixel)}) {
    world.on_error([text = refusal](const abut::Error& error) { *text = error.message; });
    const abut::Kind parent = world.kind("1");
    kinds = {{}, parent, world.kind("2", parent), world.kind("3")};
    entries.reserve(things.size());
    for (const Thing& thing : things) entries.push_back({thing});
    std::vector<std::size_t> order(things.size());
    std::iota(order.begin(), order.end(), 0);
    if (shuffle == 1) std::ranges::reverse(order);
    Dice dice(shuffle);
    for (std::size_t i = 1; shuffle > 1 && i < order.size(); ++i)
        std::swap(order[i], order[dice.index(i + 1)]);
    for (const std::size_t i : order) add(entries[i]);
    for (const Entry& entry : entries) tie(entry);
}

void Stage::mark(Figure& figure, const Thing& thing) const {
    for (Part& part : figure.parts) {
        part.one_way = part.one_way || thing.one_way;
        part.facing = thing.facing == Point{} ? up : thing.facing;
        if (thing.role == Role::solid) part.owner = Part::Owner::solid;
        if (thing.pushable()) part.owner = Part::Owner::loose;
    }
}

void Stage::locate(Entry& entry) const {
    entry.figure = definite(entry.posed);
    mark(entry.figure, entry);
}

void Stage::add(Entry& entry) {
    if (!entry.present) return;
    entry.posed.at = entry.posed.at + shift;
    const abut::Placed where = placed(entry.posed);
    entry.body = world.add({where.shape, where.at, where.scale, where.angle, entry.role, kinds[entry.kind],
                            entry.layers, entry.mask, entry.one_way, entry.active, 0,
                            vec(entry.facing * pixel), vec(entry.up * pixel)});
    if (entry.has_gait()) {
        abut::WalkOptions alone = entry.gait;
        alone.filter.only = entry.body;
        world.walk(entry.body, {}, alone);
    }
    locate(entry);
}

void Stage::tie(const Entry& entry) {
    if (!entry.present || !entry.leader || !entries[*entry.leader].present) return;
    if (entry.role == Role::sensor) world.attach(entry.body, entries[*entry.leader].body);
    if (entry.pushable()) world.ride(entry.body, entries[*entry.leader].body);
}

void Stage::run(const Call& call) {
    answers.clear();
    refusal->clear();
    ++tally.calls;
    if (call.op == Op::add) {
        add(entries.emplace_back(Entry{call.thing}));
        tie(entries.back());
    } else {
        Call shifted = call;
        shifted.thing.posed.at = call.thing.posed.at + shift;
        try {
            dispatch(*this, shifted);
        } catch (const Fault&) {
            if (refusal->empty()) throw;
        }
    }
    require(refusal->empty(), "a good call is refused", *refusal);
}

abut::Filter Stage::filter(const Selection& selection) const {
    abut::Filter result{.layers = selection.layers, .bounds_only = selection.bounds_only};
    if (selection.kind != 0) result.kinds = kinds[selection.kind];
    if (selection.role) result.roles = *selection.role;
    if (selection.only) result.only = entries[*selection.only].body;
    if (selection.ignore) result.ignore = entries[*selection.ignore].body;
    return result;
}

bool Stage::passes(const Entry& entry, const Selection& s) const {
    const auto is = [&](std::optional<std::size_t> index) { return index && &entries[*index] == &entry; };
    if (!entry.live() || is(s.ignore) || is(s.vetoed) || (s.only && !is(s.only))) return false;
    if (s.kind != 0 && entry.kind != s.kind && !(s.kind == 1 && entry.kind == 2)) return false;
    if (s.layers != abut::all_layers && (s.layers & entry.layers) == 0) return false;
    if (s.role) return entry.role == *s.role;
    return entry.role != Role::sensor || s.kind != 0 || s.only;
}

std::vector<const Entry*> Stage::selected(const Selection& selection) const {
    std::vector<const Entry*> result;
    for (const Entry& entry : entries) {
        if (passes(entry, selection)) result.push_back(&entry);
    }
    std::sort(result.begin(), result.end(), [](const Entry* a, const Entry* b) { return a->body < b->body; });
    return result;
}

const Entry& Stage::entry(abut::Body body) const {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& e) { return e.live() && e.body == body; });
    require(found != entries.end(), "an answer names no active body", body);
    return *found;
}

Targets::Targets(const Stage& stage, const Selection& selection) : filter(stage.filter(selection)) {
    boxes_.reserve(stage.entries.size());
    for (const Entry* entry : stage.selected(selection)) {
        if (selection.bounds_only) {
            boxes_.push_back(box_figure(bounds(stage.world.bounds(entry->body))));
            stage.mark(boxes_.back(), *entry);
        }
        list.push_back({entry->body, selection.bounds_only ? &boxes_.back() : &entry->figure});
    }
    if (!selection.vetoed) return;
    allows_ = [vetoed = stage.entries[*selection.vetoed].body](abut::Body body) { return body != vetoed; };
    predicate = allows_;
}

}  // namespace oracle
