// A scene's world, without its steps.
#pragma once

#include "io/json.hpp"
#include "load.hpp"
#include "scene/fields.hpp"
#include "scene/value.hpp"

#include <abut/levels.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace abut::levels {

/// A world whose bodies have names, and whose refusals become failures at a place in the scene.
class Stage {
public:
    /// All that `save` keeps. A removed body keeps its name, for `events` to print.
    struct State {
        World world;
        std::map<std::string, Body, std::less<>> bodies;
        std::map<Body, std::string> names;
    };

    Stage(Json root, Loading& loading);
    // The world's error handler points here.
    Stage(const Stage&) = delete;
    Stage(Stage&&) = delete;
    Stage& operator=(const Stage&) = delete;
    Stage& operator=(Stage&&) = delete;
    ~Stage() = default;

    /// The scene as it was read.
    Level& level() { return level_; }
    State& state() { return state_; }
    World& world() { return state_.world; }
    ShapeReader& shapes() { return shapes_; }

    /// Reads a body, whose keys the caller has checked, and adds it to the world.
    LevelBody add(Json json);
    /// The body that has or last had this name.
    [[nodiscard]] Body body(Json name) const { return body(name, name.text()); }
    [[nodiscard]] Body body(Json place, std::string_view name) const;
    /// The same, but no body for null.
    [[nodiscard]] Body body_or_none(Json name) const { return name.is_null() ? Body{} : body(name); }
    /// The kind of this name, made if it is new.
    Kind kind(Json name);

    /// A body's name, or null.
    [[nodiscard]] Value name(Body body) const;
    [[nodiscard]] const std::string& name_text(Body body) const { return state_.names.at(body); }
    [[nodiscard]] Value names(const std::vector<Body>& bodies) const;
    [[nodiscard]] Value names(const std::vector<BodyPair>& pairs) const;

    /// Fails at `place` if the world has refused a call.
    void check(Json place) const;

private:
    void read_level(Json json, Loading& loading);
    void read_kinds(Json kinds);
    void enrol(const std::string& name, Body body);

    Level level_;
    State state_;
    ShapeReader shapes_;
    std::string refusal_;
};

/// The keys of a body, with spaces between.
inline constexpr std::string_view scene_body_keys =
    "name shape at scale angle role kind layers mask one_way active user facing up";

/// Changes whichever of `one_way`, `facing` and `up` an object gives.
void read_sides(Json json, BodyDef& def);

/// Splits a text at its spaces, onto the end of a list.
void append_words(std::string_view text, std::vector<std::string_view>& words);

Level read_scene(Json root, Loading& loading);

}  // namespace abut::levels
