// `abut info`: what a file holds, and what is taken as solid.
#include "commands.hpp"
#include "json_line.hpp"

#include <abut/scene.hpp>

#include <array>
#include <iostream>
#include <map>

namespace abut::command {
namespace {

using levels::decimal;

/// For each role, how many bodies there are of each kind.
constexpr std::array<const char*, 5> group_names = {"solid", "actor", "crate", "sensor", "one_way"};
using Groups = std::array<std::map<std::string, std::size_t>, group_names.size()>;

Groups groups_of(const levels::Level& level) {
    Groups groups;
    for (const levels::LevelBody& body : level.bodies) {
        const bool one_way = body.def.one_way && body.def.role == Role::solid;
        auto& group = one_way ? groups.back() : groups.at(static_cast<std::size_t>(body.def.role));
        ++group[body.kind.empty() ? body.layer : body.kind];
    }
    return groups;
}

template <class Items, class Text>
std::string joined(const Items& items, const Text& text) {
    std::string result;
    for (const auto& item : items) result += (result.empty() ? "" : ", ") + text(item);
    return result;
}

void print_list(const levels::LevelList& list, bool json) {
    const char* format = levels::format_name(list.format);
    if (json) {
        std::cout << JsonLine().add("format", format).add("levels", list.names).finish();
        return;
    }
    std::cout << "format   " << format << "\nlevels   " << list.names.size()
              << "; choose one with --level NAME\n";
    for (const std::string& name : list.names) std::cout << "  " << printable(name) << '\n';
}

void print_json(const levels::Level& level) {
    JsonLine line;
    line.add("format", levels::format_name(level.format))
        .add("name", level.name)
        .add("width", level.size.x)
        .add("height", level.size.y)
        .add("objects", level.objects)
        .add("layers", level.layers)
        .add("bodies", level.bodies.size());
    const Groups groups = groups_of(level);
    for (std::size_t i = 0; i < groups.size(); ++i) line.add(group_names[i], groups[i]);
    std::cout << line.add("guesses", level.guesses).add("warnings", level.warnings).finish();
}

void print_row(std::string heading, const std::string& text) {
    heading.resize(9, ' ');
    std::cout << heading << printable(text) << '\n';
}

void print_text(const levels::Level& level) {
    print_row("format", levels::format_name(level.format));
    print_row("level", level.name);
    if (level.size != Vec2{}) print_row("size", decimal(level.size.x) + " x " + decimal(level.size.y));
    print_row("objects", std::to_string(level.objects));
    for (const levels::TileLayer& layer : level.layers) {
        print_row("layer", layer.name + ": " + std::to_string(layer.tiles) + " tiles");
    }
    print_row("bodies", std::to_string(level.bodies.size()));
    const Groups groups = groups_of(level);
    const auto count_text = [](const auto& entry) {
        return (entry.first.empty() ? "no kind" : entry.first) + " (" + std::to_string(entry.second) + ")";
    };
    if (groups.front().empty()) print_row("solid", "nothing; name what blocks with --solid NAME");
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (!groups[i].empty()) print_row(group_names[i], joined(groups[i], count_text));
    }
    for (const std::string& guess : level.guesses) print_row("guessed", guess);
    for (const std::string& warning : level.warnings) print_row("warning", warning);
}

}  // namespace

int info(const Arguments& arguments) {
    if (arguments.load.level.empty()) {
        const levels::LevelList list = levels::list(arguments.path);
        if (!list) throw BadInput(list.error);
        if (!list.names.empty()) {
            print_list(list, arguments.json);
            return exit_done;
        }
    }
    const levels::Level level = levels::load(arguments.path, arguments.load);
    if (!level) throw BadInput(level.error);
    (arguments.json ? print_json : print_text)(level);
    return exit_done;
}

}  // namespace abut::command
