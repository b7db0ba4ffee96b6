// The C API's worlds, kinds, bodies and terrain.
#include <string>

#include "c/handles.hpp"

namespace abut::detail::c {
namespace {

void give_options(const WorldOptions& options, abut_world_options* out) {
    if (out != nullptr) *out = {sizeof *out, to_c(options.up), to_c(options.unstick)};
}

void give_def(const BodyDef& def, abut_body_def* out) {
    if (out == nullptr) return;
    *out = {.size = sizeof *out,
            .shape = nullptr,
            .at = to_c(def.at),
            .scale = {def.scale.x.to_double(), def.scale.y.to_double()},
            .angle = to_c(def.angle),
            .role = static_cast<int32_t>(def.role),
            .kind = to_c(def.kind),
            .layers = def.layers,
            .mask = def.mask,
            .one_way = def.one_way,
            .active = def.active,
            .user = def.user,
            .facing = to_c(def.facing),
            .up = to_c(def.up)};
}

std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

extern "C" {

void abut_world_options_init(abut_world_options* options) { give_options({}, options); }
abut_world* abut_world_create() { return new abut_world; }
void abut_world_destroy(abut_world* world) { delete world; }
void abut_world_assign(abut_world* world, const abut_world* source) {
    world->world = source->world;
    world->keep_errors();  // the copy came with the source's handler
}
void abut_get_options(const abut_world* world, abut_world_options* out) {
    give_options(world->world.options(), out);
}
void abut_set_options(abut_world* world, const abut_world_options* options) {
    if (!world->accepts("set_options", "the options", options)) return;
    world->world.set_options(options != nullptr ? WorldOptions{vec(options->up), options->unstick}
                                                : WorldOptions{});
}

int32_t abut_take_error(const abut_world* world, abut_error* out) {
    using Slot = abut_world::Slot;
    Slot found = world->error_slot;
    if (found != Slot::full || !world->error_slot.compare_exchange_strong(found, Slot::claimed))
        return ABUT_OK;
    const int32_t code = world->error.code;
    if (out != nullptr) *out = world->error;
    world->error_slot = Slot::empty;
    return code;
}
void abut_print_errors(abut_world* world, bool print) { world->prints_errors = print; }

uint64_t abut_hash(const abut_world* world) { return world->world.hash(); }
bool abut_compare(const abut_world* world, const abut_world* other, abut_difference* out) {
    const Difference difference = world->world.difference(other->world);
    if (out != nullptr) *out = {to_c(difference.body), difference.field};
    return static_cast<bool>(difference);
}
int32_t abut_to_bytes(const abut_world* world, uint8_t* out, int32_t capacity) {
    std::vector<uint8_t> bytes;
    world->world.to_bytes(bytes);
    if (bytes.size() <= INT32_MAX) return give_list(bytes, out, capacity);
    world->refuse("to_bytes", "the world", "takes 2 GB or more", ABUT_ERROR_LIMIT);
    return 0;
}
bool abut_from_bytes(abut_world* world, const uint8_t* bytes, int32_t count) {
    return world->world.from_bytes(span_of(bytes, count));
}

abut_kind abut_make_kind(abut_world* world, const char* name, abut_kind parent) {
    return to_c(world->world.kind(text_of(name), kind_of(parent)));
}
abut_kind abut_find_kind(const abut_world* world, const char* name) {
    return to_c(world->world.find_kind(text_of(name)));
}
int32_t abut_kind_name(const abut_world* world, abut_kind kind, char* out, int32_t capacity) {
    const std::string name = world->world.name(kind_of(kind));
    const std::span<char> room = span_of(out, capacity);
    if (!room.empty()) room[name.copy(out, room.size() - 1)] = 0;
    return count_of(name.size());
}
abut_kind abut_kind_parent(const abut_world* world, abut_kind kind) {
    return to_c(world->world.parent(kind_of(kind)));
}
bool abut_is_a(const abut_world* world, abut_body body, abut_kind kind) {
    return world->world.is_a(handle(body), kind_of(kind));
}

void abut_body_def_init(abut_body_def* def) { give_def({}, def); }
void abut_filter_init(abut_filter* filter) {
    if (filter == nullptr) return;
    *filter = {};
    filter->size = sizeof *filter;
    filter->layers = all_layers;
}

abut_body abut_add(abut_world* world, const abut_body_def* def) {
    if (def == nullptr) return to_c(world->world.add({}));
    if (!world->accepts("add", "the body", def)) return 0;
    return to_c(world->world.add({.shape = shape_of(def->shape),
                                  .at = vec(def->at),
                                  .scale = {def->scale.x, def->scale.y},
                                  .angle = def->angle,
                                  .role = choice<Role>(def->role),
                                  .kind = kind_of(def->kind),
                                  .layers = def->layers,
                                  .mask = def->mask,
                                  .one_way = def->one_way,
                                  .active = def->active,
                                  .user = def->user,
                                  .facing = vec(def->facing),
                                  .up = vec(def->up)}));
}
void abut_remove(abut_world* world, abut_body body) { world->world.remove(handle(body)); }
bool abut_contains(const abut_world* world, abut_body body) { return world->world.contains(handle(body)); }
int32_t abut_size(const abut_world* world) { return count_of(world->world.size()); }
int32_t abut_bodies(const abut_world* world, const abut_filter* filter, abut_body* out, int32_t capacity) {
    const Selector s(world, "bodies", filter);
    if (!s) return 0;
    return world->list<Body>(out, capacity, [&](auto& list) {
        filter != nullptr ? world->world.bodies(list, s.filter(), s.predicate()) : world->world.bodies(list);
    });
}

void abut_get(const abut_world* world, abut_body body, abut_body_def* out) {
    give_def(world->world.get(handle(body)), out);
}
abut_shape* abut_get_shape(const abut_world* world, abut_body body) {
    return to_c(world->world.get(handle(body)).shape);
}
void abut_position(const abut_world* world, abut_body body, abut_vec* out) {
    give(world->world.position(handle(body)), out);
}
void abut_pixel_position(const abut_world* world, abut_body body, abut_vec* out) {
    give(world->world.pixel_position(handle(body)), out);
}
void abut_bounds(const abut_world* world, abut_body body, abut_rect* out) {
    give(world->world.bounds(handle(body)), out);
}
double abut_angle(const abut_world* world, abut_body body) { return to_c(world->world.angle(handle(body))); }
int32_t abut_role(const abut_world* world, abut_body body) {
    return static_cast<int32_t>(world->world.role(handle(body)));
}
abut_kind abut_kind_of(const abut_world* world, abut_body body) {
    return to_c(world->world.kind_of(handle(body)));
}
bool abut_active(const abut_world* world, abut_body body) { return world->world.active(handle(body)); }
uint64_t abut_user(const abut_world* world, abut_body body) { return world->world.user(handle(body)); }

void abut_place(abut_world* world, abut_body body, double x, double y) {
    world->world.place(handle(body), {x, y});
}
void abut_set_placed(abut_world* world, abut_body body, const abut_placed* placed) {
    if (world->accepts("set_placed", "the placed shape", placed))
        world->world.set_placed(handle(body), placed_of(placed));
}
void abut_set_shape(abut_world* world, abut_body body, const abut_shape* shape) {
    world->world.set_shape(handle(body), shape_of(shape));
}
void abut_set_scale(abut_world* world, abut_body body, double x, double y) {
    world->world.set_scale(handle(body), {x, y});
}
void abut_set_angle(abut_world* world, abut_body body, double degrees) {
    world->world.set_angle(handle(body), degrees);
}
void abut_set_role(abut_world* world, abut_body body, int32_t role) {
    world->world.set_role(handle(body), choice<Role>(role));
}
void abut_set_kind(abut_world* world, abut_body body, abut_kind kind) {
    world->world.set_kind(handle(body), kind_of(kind));
}
void abut_set_layers(abut_world* world, abut_body body, uint64_t layers, uint64_t mask) {
    world->world.set_layers(handle(body), layers, mask);
}
void abut_set_one_way(abut_world* world, abut_body body, bool one_way) {
    world->world.set_one_way(handle(body), one_way);
}
void abut_set_facing(abut_world* world, abut_body body, double x, double y) {
    world->world.set_facing(handle(body), {x, y});
}
void abut_set_up(abut_world* world, abut_body body, double x, double y) {
    world->world.set_up(handle(body), {x, y});
}
void abut_set_user(abut_world* world, abut_body body, uint64_t user) {
    world->world.set_user(handle(body), user);
}
void abut_set_active(abut_world* world, abut_body body, bool active) {
    world->world.set_active(handle(body), active);
}
void abut_set_kind_active(abut_world* world, abut_kind kind, bool active) {
    world->world.set_active(kind_of(kind), active);
}
void abut_set_region_active(abut_world* world, const abut_rect* rect, bool inside, bool active,
                            const abut_filter* filter) {
    if (Filter which; read_broad_filter(world, "set_active", filter, which))
        world->world.set_active(c::rect(rect), inside ? Region::inside : Region::outside, active, which);
}

void abut_carve(abut_world* world, abut_body body, const abut_placed* brush, abut_report* report,
                abut_cell_rect* out) {
    if (report != nullptr) report->loose.clear();
    if (!world->accepts("carve", "the brush", brush)) return give(CellRect{}, out);
    give(report != nullptr ? world->world.carve(handle(body), placed_of(brush), report->loose)
                           : world->world.carve(handle(body), placed_of(brush)),
         out);
}
void abut_fill(abut_world* world, abut_body body, const abut_placed* brush, abut_cell_rect* out) {
    if (!world->accepts("fill", "the brush", brush)) return give(CellRect{}, out);
    give(world->world.fill(handle(body), placed_of(brush)), out);
}
int32_t abut_pixels(const abut_world* world, abut_body body, const abut_cell_rect* rect, uint8_t* out,
                    int32_t capacity) {
    return world->list<uint8_t>(out, capacity,
                                [&](auto& list) { world->world.pixels(handle(body), cells(rect), list); });
}
void abut_set_pixels(abut_world* world, abut_body body, const abut_cell_rect* rect, const uint8_t* pixels,
                     int32_t count, abut_cell_rect* out) {
    give(world->world.set_pixels(handle(body), cells(rect), span_of(pixels, count)), out);
}
void abut_set_tile(abut_world* world, abut_body body, int32_t x, int32_t y, abut_tile tile) {
    if (is_tile(tile) || world->refuse("set_tile", "the tile", "has a bit that is neither id nor flag"))
        world->world.set_tile(handle(body), {x, y}, tile_of(tile));
}
}
}  // namespace abut::detail::c
