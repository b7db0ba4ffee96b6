// The module behind abut/levels. The core's module has its own memory, so bodies reach it as a world's bytes.
#include "host.hpp"

namespace {

using namespace abut;
using host::give;
using host::Scope;

/// Each body, and each of its frames, is given as its handle in `carrier`.
void give_bodies(const levels::Level& level, World& carrier) {
    const auto handle = [&](const BodyDef& def) { return static_cast<double>(carrier.add(def).id); };
    const Scope list("bodies", Scope::list);
    for (const levels::LevelBody& body : level.bodies) {
        const Scope object(Scope::object);
        give("name", body.name);
        give("id", body.id);
        give("kind", body.kind);
        give("layer", body.layer);
        give("def", handle(body.def));
        host::give_properties(body.properties);
        const Scope frames("frames", Scope::list);
        for (const Shape& shape : body.frames) give(handle({.shape = shape, .active = false}));
    }
}

}  // namespace

/// Takes a path and options. Gives the level, or the reason why it did not load.
WASM_EXPORT(load) void abut_js_load() {
    const std::string path = host::text_argument();
    const levels::Level level = levels::load(path, host::options_argument());
    if (!level) {
        give(level.error);
        return;
    }
    const Scope object(Scope::object);
    host::give_outline(level);

    World carrier;
    give_bodies(level, carrier);
    std::vector<std::uint8_t> bytes;
    carrier.to_bytes(bytes);
    give("carrier");
    host_bytes(bytes.data(), bytes.size());
}

WASM_EXPORT(list) void abut_js_list() { host::give_level_names(); }
