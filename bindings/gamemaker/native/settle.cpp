#include "settle.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

namespace abut::gamemaker {
namespace {

/// As far as a move would shift a body to free it.
constexpr double shallow = 2;

struct Overlap {
    abut_body other;
    abut_vec way_out;
    double depth;
};

std::vector<Overlap> overlaps_of(const abut_world* world, abut_body body) {
    std::vector<abut_body> others(
        static_cast<std::size_t>(abut_overlapping(world, body, nullptr, nullptr, 0)));
    abut_overlapping(world, body, nullptr, others.data(), static_cast<int32_t>(others.size()));
    std::vector<Overlap> found;
    for (const abut_body other : others) {
        abut_body_def def;
        abut_get(world, other, &def);
        if (def.one_way) continue;
        abut_vec shift;
        abut_penetration(world, body, other, &shift);
        found.push_back({other, shift, abut_length(shift.x, shift.y)});
    }
    return found;
}

}  // namespace

void part_shallow_overlaps(abut_world* world, abut_body pusher, std::vector<abut_body> bodies) {
    std::map<abut_body, double> gaps;
    for (const abut_body body : bodies) {
        const double gap = abut_distance(world, body, pusher);
        gaps[body] = gap >= 0 ? gap : 0;  // an empty mask has none
    }
    std::ranges::sort(bodies, {}, [&](abut_body body) { return std::pair(gaps[body], body); });

    std::set<abut_body> later(bodies.begin(), bodies.end());
    for (const abut_body body : bodies) {
        later.erase(body);
        abut_vec start;
        abut_position(world, body, &start);
        abut_vec at = start;
        // Two shifts clear a corner. One that needs many is squeezed, which is for the move to deal with.
        for (int shifts = 0;; ++shifts) {
            std::vector<Overlap> overlaps = overlaps_of(world, body);
            std::erase_if(overlaps,
                          [&](const Overlap& o) { return o.depth > shallow || later.contains(o.other); });
            if (overlaps.empty()) break;
            const abut_vec shift = std::ranges::max(overlaps, {}, &Overlap::depth).way_out;
            at = shifts < 4 ? abut_vec{at.x + shift.x, at.y + shift.y} : start;
            abut_place(world, body, at.x, at.y);
            if (shifts == 4) break;
        }
    }
}

void land(abut_world* world, abut_body body) {
    abut_move_options how;
    abut_move_options_init(&how);
    how.response = ABUT_STOP;
    how.trial = true;
    how.carry = false;
    abut_move_result fall;
    abut_move(world, body, 0, 1, &how, nullptr, &fall);
    if (fall.hit.body != 0 && fall.moved.y < 1) abut_place(world, body, fall.at.x, fall.at.y);
}

void excuse_deep_overlaps(abut_world* world, const std::vector<abut_body>& bodies) {
    // Each takes a layer of its own, which the other's mask lacks.
    std::map<abut_body, std::uint64_t> layers;
    const auto layer_of = [&](abut_body body) {
        return layers.try_emplace(body, std::uint64_t{2} << layers.size() % 63).first->second;
    };
    for (const abut_body body : bodies) {
        if (abut_role(world, body) == ABUT_SOLID) continue;
        std::uint64_t excused = 0;
        for (const Overlap& overlap : overlaps_of(world, body)) {
            if (overlap.depth > shallow && abut_role(world, overlap.other) != ABUT_SOLID)
                excused |= layer_of(overlap.other);
        }
        if (excused != 0) abut_set_layers(world, body, layer_of(body), ~excused);
    }
}

}  // namespace abut::gamemaker
