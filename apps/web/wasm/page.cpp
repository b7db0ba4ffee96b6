// The playground's stages, for the page. Each function's `slot` says which stage. src/engine.ts calls them.
#include "canvas_painter.hpp"
#include "host.hpp"
#include "playground/stage.hpp"

#include <map>

namespace {

using namespace abut;
using namespace abut::play;
using host::give;
using host::Scope;

Stage& stage(int slot) {
    static std::map<int, Stage> stages;
    return stages[slot];
}

/// The one that loaded last.
levels::Level& own_level() {
    static levels::Level level;
    return level;
}

const char* use_of(const BodyDef& def) {
    constexpr std::array roles = {"solid", "actor", "crate", "sensor"};
    return def.one_way && def.role == Role::solid ? "oneWay" : roles[static_cast<std::size_t>(def.role)];
}

double filled_cells(const Shape& shape) {
    double count = 0;
    for (int y = 0; y < shape.rows() && shape.type() == ShapeType::tiles; ++y) {
        for (int x = 0; x < shape.columns(); ++x) count += shape.tile(x, y).id != 0 ? 1 : 0;
    }
    return count;
}

/// Those that have a shape.
void give_parts(const levels::Level& level) {
    const Scope list("bodies", Scope::list);
    for (const levels::LevelBody& body : level.bodies) {
        if (body.def.shape.type() == ShapeType::empty) continue;
        const Scope object(Scope::object);
        give("name", body.name);
        give("kind", body.kind);
        give("layer", body.layer);
        give("use", use_of(body.def));
        give("tiles", filled_cells(body.def.shape));
        host::give_properties(body.properties);
    }
}

}  // namespace

/// Takes a path and options. Gives what the level is made of, or the reason why it did not load.
WASM_EXPORT(load) void abut_page_load() {
    const std::string path = host::text_argument();
    levels::Level level = levels::load(path, host::options_argument());
    if (!level) return give(level.error);
    const Scope object(Scope::object);
    host::give_outline(level);
    give_parts(level);
    own_level() = std::move(level);
}

WASM_EXPORT(list) void abut_page_list() { host::give_level_names(); }

/// Takes the name of a built-in scene, or any other for the level that was loaded.
WASM_EXPORT(open) void abut_page_open(int slot) {
    const std::string name = host::text_argument();
    for (const BuiltIn& scene : built_ins) {
        if (scene.name == name) return stage(slot).open(scene.make());
    }
    stage(slot).open(make_level(own_level(), false, nullptr));
}

/// Goes on in the level as it has just been loaded again.
WASM_EXPORT(resume) void abut_page_resume(int slot) {
    stage(slot).replace(make_level(own_level(), false, &stage(slot).demo()));
}

WASM_EXPORT(step) void abut_page_step(int slot, int x, int y, bool jump, bool fire, bool build, bool rewind) {
    stage(slot).step({.buttons = {x, y, jump}, .fire = fire, .build = build, .rewind = rewind});
}

WASM_EXPORT(command) void abut_page_command(int slot, Command command) { stage(slot).command(command); }

WASM_EXPORT(point) void abut_page_point(int slot, double x, double y) { stage(slot).move_pointer({x, y}); }
WASM_EXPORT(zoom) void abut_page_zoom(int slot, double factor) { stage(slot).zoom(factor); }
WASM_EXPORT(pan) void abut_page_pan(int slot, bool on) { stage(slot).set_panning(on); }

WASM_EXPORT(resize) void abut_page_resize(int slot, double w, double h, double least_player_height) {
    stage(slot).set_least_player_height(least_player_height);
    stage(slot).resize({0, 0, w, h});
}

WASM_EXPORT(draw) void abut_page_draw(int slot, bool with_label) {
    CanvasPainter painter;
    stage(slot).draw(painter, with_label ? stage(slot).hovered() : Body{});
}

/// Draws a rectangle of the world across the whole `width` of the canvas, from `top` down.
WASM_EXPORT(draw_part)
void abut_page_draw_part(int slot, double top, double width, double x, double y, double w, double h) {
    CanvasPainter painter;
    const View view{painter, {{0, top, width, h * width / w}, Panel{x, y, w, h}.centre(), width / w}};
    painter.set_clip(view.camera.panel);
    stage(slot).demo().draw_world(view);
    stage(slot).demo().draw(view);
}

/// Gives what there is to say beside the picture.
WASM_EXPORT(describe) void abut_page_describe(int slot) {
    const Demo& demo = stage(slot).demo();
    const Scope object(Scope::object);
    give("caption", demo.caption);
    give("status", demo.status());
    if (demo.followed) give("player", demo.world.position(demo.followed));
    const Scope hints("hints", Scope::list);
    for (const Hint& hint : demo.hints) give(std::vector{hint.keys, hint.action});
}
