// abut::levels, used as the manual shows.
#include <abut/levels.hpp>
#include <abut/scene.hpp>

#include <fstream>

#include "check.hpp"

int main() {
    using namespace abut;
    std::ofstream("hall.tmx") << R"(<map width="2" height="2" tilewidth="8" tileheight="8">
        <objectgroup name="things">
        <object name="gate" type="door" x="4" width="8" height="8">
        <properties><property name="speed" type="float" value="2"/></properties></object>
        <object name="gate" x="20" width="8" height="8"/></objectgroup></map>)";
    const auto level = levels::load("hall.tmx", {.solid = {"things"}, .sensor = {"door"}});
    CHECK(level && level.guesses.empty() && level.warnings.empty() && level.files.size() == 1);
    CHECK(level.bodies.at(0).kind == "door" && level.bodies.at(1).name == "gate#2");
    CHECK(std::get<double>(level.bodies.at(0).properties.at("speed")) == 2);
    CHECK(levels::list("hall.tmx").names.empty() && !levels::load("nowhere.tmx").error.empty());

    World world;
    const std::vector<Body> bodies = levels::add(world, level, level.offset);
    CHECK(world.raycast({0, 1}, {40, 1}).body == bodies.at(1));

    CHECK(levels::save_file("hall.json", levels::to_scene(world).text).empty());
    std::ofstream("shot.json") << R"({"abut": 1, "level": {"path": "hall.json"}, "steps": [
        {"op": "raycast", "from": [0, 1], "to": [40, 1], "expect": {"point": [20, 1]}}]})";
    CHECK(levels::run_scene("shot.json"));
    return failures;
}
