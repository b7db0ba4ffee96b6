// The `abut` command: its arguments, and its exit status.
#include "commands.hpp"

#include <abut/version.hpp>

#include <CLI/CLI.hpp>

#ifdef ABUT_WITH_PLAYGROUND
#include "play.hpp"
#endif

#include <iostream>
#include <new>

namespace abut::command {
namespace {

/// Reads an option's value, which `form` shows as names with commas between.
std::vector<Fixed> coordinates(const std::string& option, const std::string& text, const std::string& form) {
    const auto refuse = [&](const std::string& wanted) {
        throw BadInput(option + ": expected " + wanted + ", not " + in_quotes(text));
    };
    const auto count = static_cast<std::size_t>(std::ranges::count(form, ',')) + 1;
    std::vector<Fixed> numbers;
    for (const std::string& part : CLI::detail::split(text, ',')) {
        double value = 0;
        if (!CLI::detail::lexical_cast(CLI::detail::trim_copy(part), value)) refuse("numbers, as " + form);
        const Fixed number = value;
        if (!number.valid() || abs(number) > 4'000'000) refuse("numbers in the range -4000000 to 4000000");
        numbers.push_back(number);
    }
    if (numbers.size() != count || text.ends_with(',')) refuse("numbers, as " + form);
    return numbers;
}

void add_point(CLI::App& app, const std::string& option, Vec2& point, const std::string& help) {
    const auto read = [&point, option](const std::string& text) {
        const std::vector<Fixed> numbers = coordinates(option, text, "X,Y");
        point = {numbers[0], numbers[1]};
    };
    app.add_option_function<std::string>(option, read, help)->type_name("X,Y")->required();
}

CLI::Option* add_names(CLI::App& app, const std::string& option, std::vector<std::string>& names,
                       const std::string& help) {
    return app.add_option(option, names, help)->type_name("NAME")->allow_extra_args(false);
}

constexpr const char* level_group = "Reading the level";

CLI::Option* add_level(CLI::App& app, Arguments& arguments) {
    levels::LoadOptions& load = arguments.load;
    app.add_option("--level", load.level, "The room or level of a project")
        ->type_name("NAME")
        ->group(level_group);
    add_names(app, "--solid", load.solid, "An object, class or layer that blocks; guessed if none is given")
        ->group(level_group);
    add_names(app, "--one-way", load.one_way, "One that blocks only from above")->group(level_group);
    add_names(app, "--actor", load.actor, "One that can be pushed and carried")->group(level_group);
    add_names(app, "--crate", load.crate, "One that can be pushed and carried, and blocks")
        ->group(level_group);
    add_names(app, "--sensor", load.sensor, "One that blocks nothing")->group(level_group);
    return app
        .add_option("LEVEL", arguments.path, "A GameMaker project, Tiled map, LDtk project, PNG or scene")
        ->type_name("");
}

void add_picture_options(CLI::App& app, Arguments& arguments) {
    constexpr const char* group = "The picture";
    const auto read_view = [&arguments](const std::string& text) {
        const std::vector<Fixed> numbers = coordinates("--view", text, "X,Y,W,H");
        if (numbers[2] <= 0 || numbers[3] <= 0)
            throw BadInput("--view: the width and height must be above zero");
        arguments.view = {numbers[0], numbers[1], numbers[2], numbers[3]};
    };
    const auto read_zoom = [&arguments](const std::string& text) {
        arguments.zoom = coordinates("--zoom", text, "N")[0].to_double();
        if (arguments.zoom <= 0) throw BadInput("--zoom: it must be above zero");
    };
    app.add_option_function<std::string>("--view", read_view, "The part to draw; by default, all")
        ->type_name("X,Y,W,H")
        ->group(group);
    app.add_option_function<std::string>("--zoom", read_zoom,
                                         "Picture pixels to a level pixel; by default, to fit")
        ->type_name("N")
        ->group(group);
    app.add_flag("--labels", arguments.labels, "Write each body's name on it")->group(group);
}

#ifdef ABUT_WITH_PLAYGROUND
int play_level(const Arguments& arguments, const std::string& demo, bool top_down) {
    return play::run({arguments.path, arguments.load, demo, top_down});
}
int welcome() { return play::has_display() ? play::run({}) : example(); }
void check_demo(CLI::Option& option) { option.check(CLI::IsMember(play::demo_names())); }
#else
int play_level(const Arguments&, const std::string&, bool) {
    throw BadInput("this build has no playground. Install SDL 2 (Debian's libsdl2-dev) and build again.");
}
int welcome() { return example(); }
void check_demo(CLI::Option&) {}
#endif

int dispatch(int argc, char** argv) {
    if (argc <= 1) return welcome();

    Arguments arguments;
    CLI::App app("Exact 2D collision and movement for pixel games.", "abut");
    app.set_version_flag("--version", "abut " ABUT_VERSION);
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return "abut: " + std::string(error.what()) + "\nSee abut --help, or abut COMMAND --help.\n";
    });

    CLI::App& run_app = *app.add_subcommand("run", "Run a scene's steps, and print a line of JSON for each");
    run_app.add_option("SCENE", arguments.path, "A scene file, or - for standard input")
        ->type_name("")
        ->required();

    CLI::App& cast_app = *app.add_subcommand("cast", "Cast one ray through a level");
    add_point(cast_app, "--from", arguments.from, "Where the ray starts");
    add_point(cast_app, "--to", arguments.to, "Where it ends");
    cast_app.add_option("--kind", arguments.kind, "Hit only this kind, sensors included")->type_name("NAME");
    add_names(cast_app, "--ignore", arguments.ignore, "A body to pass through");
    cast_app.add_option("--png", arguments.output, "Draw the shot")->type_name("FILE");
    cast_app.add_flag("--json", arguments.json, "Print for programs");
    add_level(cast_app, arguments)->required();
    add_picture_options(cast_app, arguments);

    CLI::App& info_app = *app.add_subcommand("info", "Say what a level holds, or list a project's levels");
    info_app.add_flag("--json", arguments.json, "Print for programs");
    add_level(info_app, arguments)->required();

    CLI::App& render_app = *app.add_subcommand("render", "Draw a level's collision geometry");
    render_app.add_option("-o,--output", arguments.output, "A .png or .svg file")
        ->type_name("FILE")
        ->required();
    CLI::Option* steps =
        render_app.add_flag("--steps", arguments.steps, "Run a scene's steps, and draw their rays and moves");
    add_level(render_app, arguments)->required();
    for (CLI::Option* option : render_app.get_options()) {
        if (option->get_group() == level_group) steps->excludes(option);
    }
    add_picture_options(render_app, arguments);

    CLI::App& convert_app = *app.add_subcommand("convert", "Write a level as a scene");
    convert_app.add_option("-o,--output", arguments.output, "A file, or - for standard output")
        ->type_name("FILE")
        ->required();
    add_level(convert_app, arguments)->required();

    std::string demo;
    bool top_down = false;
    CLI::App& play_app = *app.add_subcommand("play", "Open the playground, on a level or a built-in scene");
    CLI::Option* level = add_level(play_app, arguments);
    check_demo(*play_app.add_option("--demo", demo, "Start in this built-in scene")
                    ->type_name("NAME")
                    ->excludes(level));
    play_app.add_flag("--top-down", top_down, "No gravity; the arrows move in all directions");

    CLI::App& example_app = *app.add_subcommand("example", "Show hitscan and pushing in a built-in level");
    app.footer(
        "With no arguments, abut opens the playground or, with no display, runs the example.\n"
        "Exit status: 0 done, 1 an expectation failed, 2 bad input or usage.");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_done : exit_bad_input;
    }
    if (run_app) return run(arguments);
    if (cast_app) return cast(arguments);
    if (info_app) return info(arguments);
    if (render_app) return render(arguments);
    if (convert_app) return convert(arguments);
    if (play_app) return play_level(arguments, demo, top_down);
    if (example_app) return example();
    throw BadInput("name a command; see abut --help");
}

}  // namespace
}  // namespace abut::command

int main(int argc, char** argv) {
    try {
        const int status = abut::command::dispatch(argc, argv);
        if (std::cout.flush()) return status;
        std::cerr << "abut: could not write to standard output\n";
    } catch (const std::bad_alloc&) {
        std::cerr << "abut: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "abut: " << error.what() << '\n';
    }
    return abut::command::exit_bad_input;
}
