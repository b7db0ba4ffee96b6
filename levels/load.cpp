// Tells a file's format and hands it to its reader. The public functions, where failures become results.
#include "formats/readers.hpp"
#include "formats/tiled_element.hpp"
#include "io/picture.hpp"
#include "io/text.hpp"
#include "scene/reader.hpp"

#include <algorithm>

namespace abut::levels {
namespace {

/// A file whose format is known. One of the last four members holds its contents.
struct Opened {
    Format format = Format::unknown;
    std::string path{};
    /// The level that was named by naming its own file within a project.
    std::string level{};
    std::unique_ptr<Project> project{};
    std::optional<Element> map{};
    std::optional<JsonFile> scene{};
    Source picture{};
};

[[noreturn]] void refuse(const std::string& path, std::string_view type) {
    std::string cause =
        "not a level that abut reads: a GameMaker project (.yyp), a Tiled map (.tmx, .tmj), an LDtk project "
        "(.ldtk), a PNG or a scene";
    if (type == "tileset" || type == "template")
        cause = "a Tiled " + std::string(type) + " is not a level; open a map that uses it";
    if (type == "world") cause = "a Tiled world is not a level; open one of its maps";
    if (type == "assets" || type == "room" || type == "GMRoom")
        cause = "it is from before GameMaker 2.3; import the project into a newer version";
    throw Failure(path + ": " + cause);
}

/// The project that a room's or level's own file belongs to, some folders up.
JsonFile project_above(const std::string& path, const char* folder, const char* extension, Loading& loading) {
    Files& files = loading.files;
    std::vector<std::string> projects = files.within(files.resolve(path, folder), extension);
    if (projects.size() > 1) {  // LDtk names the folder of levels after the project.
        const std::string home = stem(files.identity(files.resolve(path, ".")) + extension);
        std::erase_if(projects, [&](const std::string& project) { return stem(project) != home; });
    }
    if (projects.size() != 1)
        throw Failure(path + ": it is part of a project; open the project's " + extension + " file");
    return JsonFile(loading.files.read(projects.front()));
}

Opened open_json(const JsonFile& file, Loading& loading) {
    const Json root = file.root();
    Opened opened{.path = root.file()};
    if (!root.is_object()) refuse(opened.path, "");
    const auto has = [&](const char* key) { return root[key].exists(); };
    const auto text = [&](const char* key) { return root[key].is_string() ? root[key].text() : ""; };
    if (has("abut") || has("bodies") || has("steps")) {
        opened.format = Format::scene;
        opened.scene = file;
    } else if (has("resources")) {
        opened.format = Format::gamemaker;
        opened.project = open_gamemaker(file, loading);
    } else if (text("resourceType") == "GMRoom") {
        opened.format = Format::gamemaker;
        opened.level = root["name"].text();
        opened.project = open_gamemaker(project_above(opened.path, "../..", ".yyp", loading), loading);
    } else if (has("defs") && (has("levels") || has("worlds"))) {
        opened.format = Format::ldtk;
        opened.project = open_ldtk(file);
    } else if (has("layerInstances")) {
        opened.format = Format::ldtk;
        opened.level = root["identifier"].text();
        if (opened.level.empty()) root["identifier"].fail("a level's name cannot be empty");
        opened.project = open_ldtk(project_above(opened.path, "..", ".ldtk", loading));
    } else if (text("type") == "map" || (has("layers") && has("tilewidth"))) {
        opened.format = Format::tiled;
        opened.map.emplace(file);
    } else if (has("resourceType")) {
        throw Failure(opened.path + ": this GameMaker resource is not a room; open the project's .yyp file");
    } else {
        refuse(opened.path, has("modelName") ? text("modelName") : text("type"));
    }
    return opened;
}

Opened open(const std::string& path, Loading& loading) {
    Source source = loading.files.read(path);
    if (is_png(source.bytes)) return {.format = Format::png, .path = path, .picture = std::move(source)};
    const char mark = first_mark(source.bytes);
    if (mark == '\0') throw Failure(path + ": the file is empty");
    if (mark == '{' || mark == '/') return open_json(JsonFile(std::move(source)), loading);
    if (mark != '<') refuse(path, "");
    Element root = Element::parse(std::move(source), loading.budget);
    if (root.type() != "map") refuse(path, root.type());
    return {.format = Format::tiled, .path = path, .map = std::move(root)};
}

/// By its exact name or, if that is clear, without its world or in another letter case.
std::size_t find_level(const Opened& opened, const std::string& wanted) {
    const std::vector<std::string>& names = opened.project->names;
    const auto exact = static_cast<std::size_t>(std::ranges::find(names, wanted) - names.begin());
    if (exact < names.size()) return exact;
    const std::string folded = fold(wanted);
    const auto alike = [&](const std::string& name) {
        return fold(name) == folded || fold(name).ends_with("/" + folded);
    };
    const auto count = std::ranges::count_if(names, alike);
    if (count == 1) return static_cast<std::size_t>(std::ranges::find_if(names, alike) - names.begin());
    throw Failure(opened.path + (count == 0 ? ": there is no level " : ": there is more than one level ") +
                  quote(wanted) + ". The levels are: " + listed(names) + ".");
}

Level read_level(const Opened& opened, std::size_t index, const LoadOptions& options, Loading& loading) {
    Draft draft(opened.path, loading);
    draft.level.name = opened.project->names[index];
    opened.project->read(index, draft);
    return finish(draft, options);
}

/// A game's first rooms are often for setting up, or menus.
Level first_playable(const Opened& opened, const LoadOptions& options, Loading& loading) {
    constexpr std::size_t most_tried = 16;
    const std::size_t count = opened.project->names.size();
    if (count == 0) throw Failure(opened.path + ": the project has no levels");
    std::optional<Level> chosen;
    std::string unknown;
    for (std::size_t index = 0; index < std::min(count, most_tried); ++index) {
        try {
            Level level = read_level(opened, index, options, loading);
            const bool solid = std::ranges::any_of(
                level.bodies, [](const LevelBody& body) { return body.def.role == Role::solid; });
            if (solid || !chosen) chosen = std::move(level);
            if (solid) break;
        } catch (const UnknownName& failure) {  // Perhaps a layer that only later levels have.
            if (std::string_view(failure.what()).size() > unknown.size()) unknown = failure.what();
        }
    }
    if (!chosen) throw Failure(unknown);
    if (count > 1) {
        chosen->guesses.insert(chosen->guesses.begin(), "No level was named: taking " + quote(chosen->name) +
                                                            ", one of " + std::to_string(count) + ".");
    }
    return std::move(*chosen);
}

/// A scene states its roles, so only the bodies that are named change.
void recast(Level& scene, const LoadOptions& options, Draft& draft) {
    for (const LevelKind& kind : scene.kinds) draft.add_kind(kind.name, kind.parent);
    std::map<std::string, std::size_t> layers;
    for (const LevelBody& body : scene.bodies) {
        const auto [layer, is_new] = layers.try_emplace(body.layer, draft.layers.size());
        if (is_new) draft.add(Layer{{body.layer}});
        draft.add(Item{.layer = layer->second, .body = body});
        if (draft.defined.size() < 200) draft.defined.insert(body.name);
    }
    assign_roles(draft, options);
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        if (draft.items[i].decided) draft.check(draft.items[i].body);
        scene.bodies[i].def = draft.items[i].body.def;
    }
}

Level read_opened(const Opened& opened, const LoadOptions& options, Loading& loading) {
    if (opened.project) {
        const std::string& name = options.level.empty() ? opened.level : options.level;
        return name.empty() ? first_playable(opened, options, loading)
                            : read_level(opened, find_level(opened, name), options, loading);
    }
    Draft draft(opened.path, loading);
    const std::string& name = draft.level.name = stem(opened.path);
    if (!options.level.empty() && fold(options.level) != fold(name)) {
        draft.fail("there is no level " + quote(options.level) + ". The file is a single level, " +
                   quote(name) + ".");
    }
    if (opened.scene) {
        Level scene = read_scene(opened.scene->root(), loading);
        scene.name = name;
        const bool any_named = !options.solid.empty() || !options.one_way.empty() || !options.actor.empty() ||
                               !options.crate.empty() || !options.sensor.empty();
        if (any_named) recast(scene, options, draft);
        return scene;
    }
    if (opened.map) {
        read_tiled(*opened.map, draft);
    } else {
        read_png(opened.picture, options, draft);
    }
    return finish(draft, options);
}

/// The result of `work`, or one that holds only the reason why it failed.
template <class Result, class Work>
Result guarded(std::string_view path, const Work& work) {
    try {
        return work();
    } catch (const Failure& failure) {
        return {.error = showable(failure.what())};
    } catch (const std::bad_alloc&) {
        return {.error = std::string(path) + ": not enough memory to read it"};
    } catch (const std::exception& failure) {
        return {.error = std::string(path) + ": " + failure.what()};
    }
}

}  // namespace

void set_property(Properties& properties, const std::string& name, Json value, Draft& draft) {
    draft.keep(name.size() + sizeof(Properties::value_type));
    if (value.is_bool()) properties[name] = value.boolean();
    if (value.is_number()) properties[name] = value.number();
    if (value.is_string()) properties[name] = std::string(value.text());
    if (!value.is_array() && !value.is_object()) return;
    std::size_t index = 0;
    for (const Json inner : value.is_array() ? value.items() : value.members()) {
        set_property(properties,
                     name + "." + (value.is_array() ? std::to_string(index++) : std::string(inner.key())),
                     inner, draft);
    }
}

Level load_level(const std::string& path, const LoadOptions& options, Loading& loading) {
    std::string file = loading.files.identity(path);
    if (std::ranges::count(loading.open, file) > 0)
        throw Failure(path + ": a cycle of scenes: it loads itself as its level");
    if (loading.open.size() == limits::chain) {
        throw Failure(path + ": past the limit of " + std::to_string(limits::chain) +
                      " scenes that load one another");
    }
    loading.open.push_back(std::move(file));
    const Opened opened = open(path, loading);
    Level level = read_opened(opened, options, loading);
    level.format = opened.format;
    loading.open.pop_back();
    return level;
}

Level load(std::string_view path, const LoadOptions& options, Loading& loading) {
    auto level = guarded<Level>(path, [&] { return load_level(std::string(path), options, loading); });
    level.files = loading.files.paths();
    return level;
}

Level load(std::string_view path, const LoadOptions& options) {
    Loading loading{Files(options.read)};
    return load(path, options, loading);
}

LevelList list(std::string_view path, const ReadFile& read) {
    return guarded<LevelList>(path, [&] {
        Loading loading{Files(read)};
        const Opened opened = open(std::string(path), loading);
        LevelList result{.format = opened.format};
        if (opened.project && opened.level.empty()) result.names = opened.project->names;
        return result;
    });
}

std::vector<Body> add(World& world, const Level& level, Vec2 offset) {
    const auto kind = [&](const std::string& name) { return name.empty() ? Kind() : world.kind(name); };
    for (const LevelKind& entry : level.kinds) world.kind(entry.name, kind(entry.parent));
    std::vector<Body> handles;
    handles.reserve(level.bodies.size());
    for (const LevelBody& body : level.bodies) {
        BodyDef def = body.def;
        def.kind = kind(body.kind);
        def.at += offset;
        handles.push_back(world.add(def));
    }
    return handles;
}

const char* format_name(Format format) {
    switch (format) {
        case Format::scene: return "scene";
        case Format::gamemaker: return "gamemaker";
        case Format::tiled: return "tiled";
        case Format::ldtk: return "ldtk";
        case Format::png: return "png";
        default: return "unknown";
    }
}

}  // namespace abut::levels
