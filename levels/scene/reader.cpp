#include "scene/reader.hpp"

#include <algorithm>
#include <utility>

namespace abut::levels {
namespace {

void read_scene_properties(Json json, Properties& properties, Budget& budget) {
    for (const Json member : json.members()) {
        budget.spend_on_entry(member.key().size(), member.file());
        Property& property = properties[std::string(member.key())];
        if (member.is_bool()) {
            property = member.boolean();
        } else if (member.is_number()) {
            property = member.number();
        } else if (member.is_string()) {
            property = std::string(member.text());
        } else {
            member.fail("a property is a string, a number, true or false");
        }
    }
}

std::vector<std::string> read_strings(Json json) {
    std::vector<std::string> strings;
    for (const Json name : read_names(json)) strings.emplace_back(name.text());
    return strings;
}

void check_scene_version(Json root) {
    const Json version = root.expect(Json::Type::object)["abut"];
    if (!version.exists()) root.fail(R"(not a scene: it lacks the key "abut", as in "abut": 1)");
    if (version.number() != 1) {
        version.fail("this release reads scenes of version 1, not " + double_decimal(version.number()));
    }
}

}  // namespace

void append_words(std::string_view text, std::vector<std::string_view>& words) {
    while (!text.empty()) {
        words.push_back(text.substr(0, text.find(' ')));
        text.remove_prefix(std::min(words.back().size() + 1, text.size()));
    }
}

Stage::Stage(Json root, Loading& loading) : shapes_(loading.budget) {
    check_scene_version(root);
    root.allow_keys({"abut", "about", "up", "unstick", "size", "offset", "properties", "kinds", "level",
                     "shapes", "bodies", "steps"});
    world().on_error([this](const Error& error) {
        if (refusal_.empty()) refusal_ = error.message;
    });
    if (root["level"].exists()) read_level(root["level"], loading);

    if (const Json up = root["up"]; up.exists()) level_.up = up.is_null() ? Vec2{} : read_vec(up);
    world().set_options({.up = level_.up});
    check(root["up"]);
    if (const Json unstick = root["unstick"]; unstick.exists()) {
        world().set_options({level_.up, read_fixed(unstick)});
        check(unstick);
    }
    if (root["size"].exists()) level_.size = read_vec(root["size"]);
    if (root["offset"].exists()) level_.offset = read_vec(root["offset"]);
    read_scene_properties(root["properties"], level_.properties, loading.budget);
    loading.budget.items.spend(root["kinds"].size(), root.file());
    read_kinds(root["kinds"]);
    shapes_.define(root["shapes"]);

    std::vector<std::string_view> keys;
    append_words(scene_body_keys, keys);
    append_words("about id layer properties frames", keys);
    for (const Json json : root["bodies"].items()) {
        loading.budget.items.spend(1, json.file());
        json.allow_keys(keys);
        LevelBody& body = level_.bodies.emplace_back(add(json));
        body.id = json["id"].text_or();
        body.layer = json["layer"].text_or();
        read_scene_properties(json["properties"], body.properties, loading.budget);
        loading.budget.text.spend(json["frames"].size() * sizeof(Shape), json.file());
        for (const Json frame : json["frames"].items()) body.frames.push_back(shapes_.read(frame));
        ++level_.objects;
    }
}

void Stage::read_level(Json json, Loading& loading) {
    json.allow_keys({"path", "name", "solid", "one_way", "actor", "crate", "sensor"});
    const LoadOptions options{std::string(json["name"].text_or()), read_strings(json["solid"]),
                              read_strings(json["one_way"]),       read_strings(json["actor"]),
                              read_strings(json["crate"]),         read_strings(json["sensor"])};
    const std::string path = loading.files.resolve(json.file(), json["path"].text());
    try {
        level_ = load_level(path, options, loading);
    } catch (const Failure& failure) {
        json.fail(failure.what());
    }
    const std::vector<Body> bodies = levels::add(world(), level_);
    check(json);
    for (std::size_t i = 0; i < bodies.size(); ++i) enrol(level_.bodies[i].name, bodies[i]);
}

void Stage::read_kinds(Json kinds) {
    std::map<std::string, std::size_t, std::less<>> places;
    for (const LevelKind& kind : level_.kinds) places.emplace(kind.name, places.size());
    const auto check_ancestors = [&](Json place, Kind ancestor) {
        for (std::size_t count = 0; ancestor; ancestor = world().parent(ancestor)) {
            if (++count > limits::chain)
                place.fail("past the limit of " + std::to_string(limits::chain) + " parents in a row");
        }
    };
    for (const Json parent : kinds.members()) {
        const Kind above = parent.is_null() ? Kind{} : kind(parent);
        check_ancestors(parent, above);
        const Kind child = world().kind(parent.key(), above);
        check(parent);
        if (above && world().parent(child) != above) parent.fail("a kind cannot be its own ancestor");
        const auto [place, is_new] = places.emplace(parent.key(), level_.kinds.size());
        if (is_new) level_.kinds.push_back({.name = place->first});
        if (above) level_.kinds[place->second].parent = parent.text();
    }
    // A child may be listed before its parent has one.
    for (const Json parent : kinds.members())
        check_ancestors(parent, world().parent(world().find_kind(parent.key())));
}

void read_sides(Json json, BodyDef& def) {
    const auto direction = [](Json value) { return value.is_null() ? Vec2{} : read_vec(value); };
    if (const Json one_way = json["one_way"]; one_way.is_array()) {
        def.one_way = true;
        def.facing = read_vec(one_way);
    } else if (one_way.exists()) {
        def.one_way = one_way.boolean();
    }
    if (json["facing"].exists()) def.facing = direction(json["facing"]);
    if (json["up"].exists()) def.up = direction(json["up"]);
}

LevelBody Stage::add(Json json) {
    LevelBody body{.name = std::string(json["name"].text()), .kind = std::string(json["kind"].text_or())};
    if (body.name.empty()) json["name"].fail("a body's name cannot be empty");
    if (const auto old = state_.bodies.find(body.name);
        old != state_.bodies.end() && world().contains(old->second)) {
        json["name"].fail("there is a body named " + quote(body.name) + " already");
    }
    const Placed placed = shapes_.read_placed(json);
    BodyDef def{placed.shape, placed.at, placed.scale, placed.angle};
    if (json["role"].exists()) def.role = read_choice<Role>(json["role"], role_names);
    if (json["layers"].exists()) def.layers = read_bits(json["layers"]);
    if (json["mask"].exists()) def.mask = read_bits(json["mask"]);
    if (json["user"].exists()) def.user = read_bits(json["user"]);
    read_sides(json, def);
    def.active = json["active"].boolean_or(true);
    body.def = def;
    if (json["kind"]) def.kind = kind(json["kind"]);
    const Body handle = world().add(def);
    check(json);
    enrol(body.name, handle);
    return body;
}

void Stage::enrol(const std::string& name, Body body) {
    state_.bodies[name] = body;
    state_.names[body] = name;
}

Body Stage::body(Json place, std::string_view name) const {
    const auto found = state_.bodies.find(name);
    if (found != state_.bodies.end()) return found->second;
    std::vector<std::string_view> known;
    known.reserve(state_.bodies.size());
    for (const auto& entry : state_.bodies) known.emplace_back(entry.first);
    place.fail("no body is named " + quote(name) + "; the names are " + listed(known, 20));
}

Kind Stage::kind(Json name) {
    if (name.text().empty()) name.fail("a kind's name cannot be empty");
    const Kind kind = world().kind(name.text());
    check(name);
    return kind;
}

Value Stage::name(Body body) const {
    const auto found = state_.names.find(body);
    return found == state_.names.end() ? Value() : Value(found->second);
}

Value Stage::names(const std::vector<Body>& bodies) const {
    Value list = Value::list();
    for (const Body body : bodies) list.add(name(body));
    return list;
}

Value Stage::names(const std::vector<BodyPair>& pairs) const {
    Value list = Value::list();
    for (const BodyPair& pair : pairs) list.add(Value::list({name(pair.first), name(pair.second)}));
    return list;
}

void Stage::check(Json place) const {
    if (!refusal_.empty()) place.fail(refusal_);
}

Level read_scene(Json root, Loading& loading) { return std::move(Stage(root, loading).level()); }

}  // namespace abut::levels
