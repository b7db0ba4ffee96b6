#include "commands.hpp"

#include "drawing/picture.hpp"
#include "json_line.hpp"

#include <abut/scene.hpp>

#include <algorithm>
#include <cctype>
#include <iostream>
#include <set>

namespace abut::command {
namespace {

using drawing::Names;
using drawing::Picture;
using levels::decimal;

/// Says on standard error what was guessed or left out of a level.
template <class Result>
void print_notes(const Result& result) {
    for (const std::string& guess : result.guesses)
        std::cerr << "abut: guessed: " << printable(guess) << '\n';
    for (const std::string& warning : result.warnings)
        std::cerr << "abut: warning: " << printable(warning) << '\n';
}

levels::Level load_noisily(const Arguments& arguments) {
    levels::Level level = levels::load(arguments.path, arguments.load);
    if (!level) throw BadInput(level.error);
    print_notes(level);
    return level;
}

/// A level in a world of its own.
struct Loaded {
    levels::Level level;
    World world;
    Names names;

    explicit Loaded(const Arguments& arguments) : level(load_noisily(arguments)), world({.up = level.up}) {
        std::string refusal;
        world.on_error([&](const Error& error) { refusal = error.message; });
        const std::vector<Body> bodies = levels::add(world, level);
        world.on_error({});
        if (!refusal.empty()) throw BadInput(arguments.path + ": " + refusal);
        for (std::size_t i = 0; i < bodies.size(); ++i) names[bodies[i]] = level.bodies[i].name;
    }
};

bool has_extension(std::string_view path, std::string_view extension) {
    const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
    return path.size() >= extension.size() &&
           std::ranges::equal(path.substr(path.size() - extension.size()), extension, {}, lower);
}

void save(const std::string& path, std::string_view bytes, const levels::Level& level) {
    const std::string error = levels::save_file(path, bytes, level.files);
    if (!error.empty()) throw BadInput(error);
}

void save_picture(const Arguments& arguments, const Loaded& loaded, Picture picture) {
    picture.size = loaded.level.size;
    picture.view = arguments.view;
    picture.zoom = arguments.zoom;
    if (arguments.labels) picture.labels = loaded.names;
    const auto type =
        has_extension(arguments.output, ".svg") ? drawing::FileType::svg : drawing::FileType::png;
    save(arguments.output, draw(picture, type), loaded.level);
}

void print_failures(const levels::SceneStep& step) {
    for (const std::string& failure : step.failures) std::cerr << failure << '\n';
}

int status_of(const levels::SceneRun& run) {
    if (!run.error.empty()) throw BadInput(run.error);
    if (run.failed == 0) return exit_done;
    std::cerr << "abut: " << run.failed << " of " << run.steps << " steps did not meet their expectations\n";
    return exit_unmet;
}

RayHit shoot(const Arguments& arguments, const Loaded& loaded) {
    Filter filter;
    if (!arguments.kind.empty()) {
        const Kind kind = loaded.world.find_kind(arguments.kind);
        if (!kind) throw BadInput("--kind: the level has no kind named " + in_quotes(arguments.kind));
        filter.kinds = kind;
    }
    std::set<Body> ignored;
    for (const std::string& name : arguments.ignore) {
        const auto found = std::ranges::find(loaded.names, name, &Names::value_type::second);
        if (found == loaded.names.end())
            throw BadInput("--ignore: the level has no body named " + in_quotes(name));
        ignored.insert(found->first);
    }
    return loaded.world.raycast(arguments.from, arguments.to, filter,
                                [&](Body body) { return !ignored.contains(body); });
}

}  // namespace

std::string point_text(Vec2 point) { return '(' + decimal(point.x) + ", " + decimal(point.y) + ")"; }

std::string printable(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(result, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return result;
}

std::string in_quotes(std::string_view text) { return '"' + printable(text) + '"'; }

int run(const Arguments& arguments) {
    const levels::SceneRun result =
        levels::run_scene(arguments.path, [](const levels::SceneStep& step, const World&) {
            std::cout << step.output << '\n';
            print_failures(step);
        });
    print_notes(result);
    return status_of(result);
}

int cast(const Arguments& arguments) {
    const Loaded loaded(arguments);
    const RayHit hit = shoot(arguments, loaded);
    const std::string name = hit ? loaded.names.at(hit.body) : "nothing";
    const std::string kind = hit ? loaded.world.name(loaded.world.kind_of(hit.body)) : "";
    const std::string what = printable(kind.empty() ? name : name + " (" + kind + ")");

    if (!arguments.output.empty()) {
        std::string caption = "Hit " + what;
        if (hit) caption += " at " + point_text(hit.point) + ", normal " + point_text(hit.normal);
        save_picture(arguments, loaded,
                     {.world = loaded.world,
                      .rays = {{arguments.from, arguments.to, hit}},
                      .struck = hit.body,
                      .caption = caption});
    }
    if (arguments.json) {
        std::cout << JsonLine()
                         .add("hit", hit ? std::optional(name) : std::nullopt)
                         .add("point", hit.point)
                         .add("normal", hit.normal)
                         .add("distance", hit.distance)
                         .add("inside", hit.inside)
                         .finish();
        return exit_done;
    }
    std::cout << "hit       " << what << (hit.inside ? ", from inside it" : "") << '\n'
              << (hit ? "point     " : "end       ") << point_text(hit.point) << '\n';
    if (hit) std::cout << "normal    " << point_text(hit.normal) << '\n';
    std::cout << "distance  " << decimal(hit.distance) << '\n';
    return exit_done;
}

int render(const Arguments& arguments) {
    if (!has_extension(arguments.output, ".png") && !has_extension(arguments.output, ".svg")) {
        throw BadInput(arguments.output + ": the picture's name must end in .png or .svg");
    }
    const Loaded loaded(arguments);
    Picture picture{.world = loaded.world};
    int status = exit_done;
    if (arguments.steps) {
        if (loaded.level.format != levels::Format::scene)
            throw BadInput(arguments.path + ": --steps needs a scene");
        // A run adds the same bodies in the same order, so the handles are the same.
        picture.before = loaded.world;
        status = status_of(
            levels::run_scene(arguments.path, [&](const levels::SceneStep& step, const World& world) {
                print_failures(step);
                picture.follow(step, world);
            }));
    }
    save_picture(arguments, loaded, std::move(picture));
    return status;
}

int convert(const Arguments& arguments) {
    const levels::Level level = load_noisily(arguments);
    const levels::SceneText scene =
        levels::to_scene(level, "Converted from the " + std::string(levels::format_name(level.format)) +
                                    " level " + level.name + ".");
    if (!scene) throw BadInput(arguments.path + ": " + scene.error);
    if (arguments.output == "-") {
        std::cout << scene.text;
    } else {
        save(arguments.output, scene.text, level);
    }
    return exit_done;
}

}  // namespace abut::command
