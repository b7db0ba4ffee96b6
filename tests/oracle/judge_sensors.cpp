// Rule 30.
#include "outcome.hpp"

#include <algorithm>

namespace oracle {
namespace {

bool notices(const Stage& stage, const Entry& sensor, const Entry& body) {
    const bool is_parent = sensor.leader && &stage.entries[*sensor.leader] == &body;
    return sensor.live() && body.live() && sensor.role == abut::Role::sensor &&
           body.role != abut::Role::sensor && !is_parent && masks_admit(sensor, body);
}

}  // namespace

void note_crossings(const Outcome& outcome) {
    Stage& stage = outcome.stage;
    for (const Track& sensor : outcome.tracks) {
        if (sensor.entry->role != abut::Role::sensor) continue;
        for (const Track& body : outcome.tracks) {
            const auto is_still = [](const Track& t) { return t.known && !t.changed(); };
            if ((is_still(sensor) && is_still(body)) || !may_meet(sensor, body, touching) ||
                !notices(stage, *sensor.entry, *body.entry))
                continue;
            const abut::BodyPair pair{sensor.entry->body, body.entry->body};
            stage.perhaps_crossed.insert(pair);
            // A shift out of overlap may count as a teleport.
            if (stage.crossed.contains(pair) || outcome.call.op == Op::separate ||
                overlap(sensor.before(), body.before()) || outcome.was_buried(body) ||
                (sensor.entry->leader && outcome.was_buried(outcome.tracks[*sensor.entry->leader])))
                continue;
            if (overlap(sensor.after(), body.after()) ||
                (is_still(sensor) && body.runs_into(sensor.after())) ||
                (is_still(body) && sensor.runs_into(body.after())))
                stage.crossed.insert(pair);
        }
    }
}

void judge_events(Stage& stage) {
    std::vector<abut::BodyPair> now;
    for (const Entry* sensor : stage.selected({.role = abut::Role::sensor})) {
        for (const Entry* other : stage.selected({})) {
            if (notices(stage, *sensor, *other) && overlap(sensor->figure, other->figure))
                now.push_back({sensor->body, other->body});
        }
    }
    abut::SensorEvents said{.entered = {{}}, .exited = {{}}};
    stage.world.sensor_events(said);
    for (const auto* list : {&said.entered, &said.exited}) {
        require(std::ranges::adjacent_find(*list, std::greater_equal()) == list->end(),
                "sensor events are out of order");
        for (const abut::BodyPair& pair : *list) stage.note(pair.second);
    }
    if (!stage.judging) return;
    std::set<abut::BodyPair> pairs = stage.crossed;
    for (const auto* list : {&now, &stage.sensed, &said.entered, &said.exited})
        pairs.insert(list->begin(), list->end());
    for (const abut::BodyPair& pair : pairs) {
        const auto in = [&](const std::vector<abut::BodyPair>& list) {
            return std::ranges::binary_search(list, pair);
        };
        const bool was = in(stage.sensed);
        const bool is = in(now);
        if (in(said.entered) && in(said.exited)) {
            require(stage.perhaps_crossed.contains(pair), "a sensor notices what never came to it",
                    pair.first, pair.second);
            continue;
        }
        require(in(said.entered) == (is && !was) && in(said.exited) == (was && !is),
                "sensor events are wrong", pair.first, pair.second);
        require(was || is || !stage.crossed.contains(pair), "a sensor misses what went through it",
                pair.first, pair.second);
    }
    stage.sensed = now;
    stage.crossed.clear();
    stage.perhaps_crossed.clear();
}

}  // namespace oracle
