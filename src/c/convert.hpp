// Between the C API's values and the library's. What C can say and C++ cannot, such as half a handle, becomes
// a value that the library refuses.
#pragma once

#include <abut/abut.h>
#include <abut/world.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

struct abut_shape {
    abut::Shape shape;
};

namespace abut::detail::c {

// ---- In ----

inline Vec2 vec(const abut_vec& v) { return {v.x, v.y}; }
inline Rect rect(const abut_rect* r) { return r != nullptr ? Rect{r->x, r->y, r->w, r->h} : Rect{}; }
inline CellRect cells(const abut_cell_rect* r) {
    return r != nullptr ? CellRect{r->x, r->y, r->w, r->h} : CellRect{};
}
inline Shape shape_of(const abut_shape* shape) { return shape != nullptr ? shape->shape : Shape(); }
inline Kind kind_of(abut_kind kind) { return {static_cast<std::uint32_t>(kind)}; }

/// Tests the bits, which -ffast-math leaves alone.
inline Body handle(abut_body body) {
    constexpr Body stale = {~std::uint64_t{0}};
    const auto bits = std::bit_cast<std::uint64_t>(body);
    if (bits >= std::bit_cast<std::uint64_t>(0x1p53)) return bits << 1 == 0 ? Body{} : stale;
    const auto id = static_cast<std::int64_t>(body);
    return static_cast<double>(id) == body ? Body{static_cast<std::uint64_t>(id)} : stale;
}

template <class Enum>
Enum choice(std::int64_t value) {
    return static_cast<Enum>(value >= 0 && value < 255 ? value : 255);
}

/// Whether it has only the bits of an id and the four flags.
inline bool is_tile(abut_tile tile) { return tile < 2 * ABUT_TILE_ONE_WAY; }
inline Tile tile_of(abut_tile tile) {
    return {static_cast<std::uint16_t>(tile & ABUT_TILE_ID), (tile & ABUT_TILE_FLIP_X) != 0,
            (tile & ABUT_TILE_FLIP_Y) != 0, (tile & ABUT_TILE_TRANSPOSE) != 0,
            (tile & ABUT_TILE_ONE_WAY) != 0};
}

template <class T>
std::span<T> span_of(T* values, std::int32_t count) {
    return {values, values != nullptr && count > 0 ? static_cast<std::size_t>(count) : 0};
}

template <class T, class Convert>
auto list_of(const T* values, std::int32_t count, Convert convert) {
    const std::span<const T> given = span_of(values, count);
    std::vector<decltype(convert(*values))> list;
    list.reserve(given.size());
    for (const T& value : given) list.push_back(convert(value));
    return list;
}

/// Whether a struct came from its `_init` function, in this version of the header.
template <class T>
bool is_set_up(const T* value) {
    return value == nullptr || value->size == sizeof(T);
}

/// One that was not set up is placed nowhere.
inline Placed placed_of(const abut_placed* placed) {
    if (placed == nullptr) return {};
    if (!is_set_up(placed)) return {.at = {Fixed(1) / 0, 0}};
    return {shape_of(placed->shape), vec(placed->at), {placed->scale.x, placed->scale.y}, placed->angle};
}

// ---- Out ----

inline std::uint8_t to_c(std::uint8_t byte) { return byte; }
inline double to_c(Fixed a) { return a.to_double(); }
inline abut_body to_c(Body body) { return static_cast<double>(static_cast<std::int64_t>(body.id)); }
inline abut_kind to_c(Kind kind) { return static_cast<abut_kind>(kind.id); }
inline abut_vec to_c(Vec2 v) { return {to_c(v.x), to_c(v.y)}; }
inline abut_rect to_c(const Rect& r) { return {to_c(r.x), to_c(r.y), to_c(r.w), to_c(r.h)}; }
inline abut_cell to_c(Cell cell) { return {cell.x, cell.y}; }
inline abut_cell_rect to_c(CellRect r) { return {r.x, r.y, r.w, r.h}; }
inline abut_pair to_c(const BodyPair& pair) { return {to_c(pair.first), to_c(pair.second)}; }
inline abut_shape* to_c(const Shape& shape) { return new abut_shape{shape}; }
inline abut_mark to_c(const abut_mark& mark) { return mark; }

inline abut_tile to_c(Tile tile) {
    const auto flag = [](bool is_set, abut_tile bit) { return is_set ? bit : 0; };
    return tile.id | flag(tile.flip_x, ABUT_TILE_FLIP_X) | flag(tile.flip_y, ABUT_TILE_FLIP_Y) |
           flag(tile.transpose, ABUT_TILE_TRANSPOSE) | flag(tile.one_way, ABUT_TILE_ONE_WAY);
}
inline abut_ray_hit to_c(const RayHit& hit) {
    return {to_c(hit.body), to_c(hit.point), to_c(hit.normal), to_c(hit.distance),
            to_c(hit.cell), hit.inside,      hit.found};
}
inline abut_ray_span to_c(const RaySpan& span) { return {to_c(span.enter), to_c(span.exit)}; }
inline abut_sweep_hit to_c(const SweepHit& hit) {
    return {to_c(hit.body),     to_c(hit.at), to_c(hit.normal), to_c(hit.point),
            to_c(hit.distance), hit.inside,   hit.found};
}
inline abut_nearest_hit to_c(const Nearest& hit) {
    return {to_c(hit.body), to_c(hit.point), to_c(hit.distance)};
}
inline abut_bisection to_c(const Bisection& hit) { return {to_c(hit.point), to_c(hit.clear), hit.found}; }
inline abut_contact to_c(const Contact& contact) {
    return {to_c(contact.body), to_c(contact.normal), to_c(contact.point), to_c(contact.cell)};
}
inline abut_move_result to_c(const MoveResult& r) {
    return {to_c(r.at), to_c(r.moved), to_c(r.velocity), to_c(r.hit), r.stuck};
}
inline abut_walk_result to_c(const WalkResult& r) {
    return {to_c(r.at), to_c(r.moved), to_c(r.floor), to_c(r.wall), to_c(r.ceiling), r.stuck};
}
inline abut_push_result to_c(const PushResult& r) { return {r.pushed, r.carried, r.pinned, r.halted}; }
inline abut_displacement to_c(const Displacement& d) {
    return {to_c(d.body), to_c(d.by), to_c(d.moved), to_c(d.turned), d.pushed, d.carried};
}
inline abut_pinned to_c(const Pinned& p) {
    return {to_c(p.body), to_c(p.pusher), to_c(p.obstacle), to_c(p.depth)};
}

template <class T, class Out>
void give(const T& value, Out* out) {
    if (out != nullptr) *out = to_c(value);
}

template <class T, class Out>
bool give_hit(const T& hit, Out* out) {
    give(hit, out);
    return static_cast<bool>(hit);
}

inline std::int32_t count_of(std::size_t size) {
    return static_cast<std::int32_t>((std::min)(size, std::size_t{INT32_MAX}));
}

template <class T, class Out>
std::int32_t give_list(const std::vector<T>& list, Out* out, std::int32_t capacity) {
    const std::size_t count = (std::min)(list.size(), span_of(out, capacity).size());
    for (std::size_t i = 0; i < count; ++i) out[i] = to_c(list[i]);
    return count_of(list.size());
}

}  // namespace abut::detail::c
