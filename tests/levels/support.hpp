// What the tests of the level readers share.
#pragma once

#include <abut/levels.hpp>

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>

namespace abut::levels::test {

inline std::string fixture(const std::string& name) { return ABUT_SOURCE_DIR "/tests/levels/data/" + name; }

inline std::filesystem::path native(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

inline std::string contents(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(native(path), std::ios::binary).rdbuf();
    return bytes.str();
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    if (text.find(from) == std::string::npos) throw std::runtime_error("no " + from + " to replace");
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

inline std::string repeated(const std::string& text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) result += text;
    return result;
}

/// A folder that lasts for one test, and may start as a copy of one of the fixtures' folders.
class Scratch {
public:
    explicit Scratch(const std::string& copied = "")
        : folder_(
              (std::filesystem::temp_directory_path() / ("abut-" + std::to_string(std::random_device()())))
                  .generic_string()) {
        std::filesystem::create_directory(folder_);
        if (!copied.empty())
            std::filesystem::copy(fixture(copied), folder_, std::filesystem::copy_options::recursive);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(folder_); }

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
    std::string write(const std::string& name, const std::string& bytes) {
        std::filesystem::create_directories(native(path(name)).parent_path());
        std::ofstream(native(path(name)), std::ios::binary) << bytes;
        return path(name);
    }
    std::string edit(const std::string& name, const std::string& from, const std::string& to) {
        return write(name, replaced(contents(path(name)), from, to));
    }

private:
    std::string folder_;
};

inline Level loaded(const std::string& path, const LoadOptions& options = {}) {
    Level level = load(path, options);
    if (!level) throw std::runtime_error(level.error);
    return level;
}

inline const LevelBody& body(const Level& level, const std::string& name) {
    for (const LevelBody& each : level.bodies) {
        if (each.name == name) return each;
    }
    throw std::runtime_error("no body " + name);
}

inline Placed placed(const LevelBody& body) {
    return {body.def.shape, body.def.at, body.def.scale, body.def.angle};
}

inline World world_of(const Level& level) {
    World world;
    world.on_error([](const Error& error) { ADD_FAILURE() << error.message; });
    add(world, level);
    return world;
}

/// Each body that is not a sensor, as "name" if it is solid and otherwise as "name=role".
inline std::string cast_of(const Level& level) {
    std::string cast;
    for (const LevelBody& each : level.bodies) {
        if (each.def.role == Role::sensor) continue;
        cast += (cast.empty() ? "" : " ") + each.name;
        if (each.def.role != Role::solid) cast += each.def.role == Role::actor ? "=actor" : "=crate";
        if (each.def.one_way) cast += "=one_way";
    }
    return cast;
}

inline testing::AssertionResult says(const std::string& text, std::initializer_list<const char*> parts) {
    for (const char* part : parts) {
        if (text.find(part) == std::string::npos)
            return testing::AssertionFailure() << '"' << text << "\" lacks " << part;
    }
    return testing::AssertionSuccess();
}

/// A Tiled map of 4 by 2 cells of 16 px, whose tile set may say more about its tiles.
inline std::string tiled_map(const std::string& layers, const std::string& tiles = "") {
    return "<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16'>\n"
           "<tileset firstgid='1' tilewidth='16' tileheight='16'>" +
           tiles + "</tileset>\n" + layers + "</map>";
}

inline std::string tile_layer(const std::string& name, const std::string& csv = "0,0,0,0,1,1,1,1",
                              const std::string& more = "") {
    return "<layer name='" + name + "' width='4' height='2'>" + more + "<data encoding='csv'>" + csv +
           "</data></layer>";
}

}  // namespace abut::levels::test
