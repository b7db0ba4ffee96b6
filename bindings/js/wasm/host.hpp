// Passing files, options and results between a module and JavaScript. src/host.ts is the other side.
#pragma once

#include "linkage.hpp"

#include <abut/levels.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// Each of these two gives the size of what it has made ready for `host_take`, or -1 for nothing.
WASM_IMPORT(host, argument) int host_argument();
WASM_IMPORT(host, file) int host_file(const char* path, std::size_t size);
WASM_IMPORT(host, take) void host_take(char* to);

/// These build the result, a value at a time. An object's values come each after its key.
WASM_IMPORT(host, number) void host_number(double value);
WASM_IMPORT(host, boolean) void host_boolean(bool value);
WASM_IMPORT(host, text) void host_text(const char* text, std::size_t size);
WASM_IMPORT(host, bytes) void host_bytes(const std::uint8_t* bytes, std::size_t size);
WASM_IMPORT(host, open) void host_open();
WASM_IMPORT(host, close) void host_close(bool as_object);

namespace abut::host {

inline std::optional<std::string> take(int size) {
    if (size < 0) return std::nullopt;
    std::string bytes(static_cast<std::size_t>(size), 0);
    host_take(bytes.data());
    return bytes;
}

/// The call's next argument.
inline std::string text_argument() { return take(host_argument()).value_or(""); }

inline std::optional<std::string> read(const std::string& path) {
    return take(host_file(path.data(), path.size()));
}

inline levels::LoadOptions options_argument() {
    levels::LoadOptions options{.level = text_argument(), .read = read};
    for (auto* names : {&options.solid, &options.one_way, &options.actor, &options.crate, &options.sensor}) {
        while (const std::optional<std::string> name = take(host_argument())) names->push_back(*name);
    }
    return options;
}

inline void give(double value) { host_number(value); }
inline void give(bool value) { host_boolean(value); }
inline void give(std::string_view text) { host_text(text.data(), text.size()); }
inline void give(const char* text) { give(std::string_view(text)); }

/// A list or an object, which holds all that is given while it lives.
class Scope {
public:
    enum Type : std::uint8_t { list, object };

    explicit Scope(Type type) : type_(type) { host_open(); }
    Scope(const char* key, Type type) : type_(type) {
        give(key);
        host_open();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { host_close(type_ == object); }

private:
    Type type_;
};

inline void give(const std::vector<std::string>& texts) {
    const Scope list(Scope::list);
    for (const std::string& text : texts) give(text);
}

inline void give(Vec2 v) {
    const Scope object(Scope::object);
    give("x");
    give(v.x.to_double());
    give("y");
    give(v.y.to_double());
}

template <class T>
void give(std::string_view key, const T& value) {
    give(key);
    give(value);
}

inline void give_properties(const levels::Properties& properties) {
    const Scope object("properties", Scope::object);
    for (const auto& [name, property] : properties) {
        give(name);
        std::visit([](const auto& value) { give(value); }, property);
    }
}

inline void give_kinds(const levels::Level& level) {
    const Scope list("kinds", Scope::list);
    for (const levels::LevelKind& kind : level.kinds) {
        const Scope object(Scope::object);
        give("name", kind.name);
        give("parent", kind.parent);
    }
}

inline void give_layers(const levels::Level& level) {
    const Scope list("layers", Scope::list);
    for (const levels::TileLayer& layer : level.layers) {
        const Scope object(Scope::object);
        give("name", layer.name);
        give("tiles", static_cast<double>(layer.tiles));
        give_properties(layer.properties);
    }
}

/// The fields of a level, but for its bodies.
inline void give_outline(const levels::Level& level) {
    give("format", levels::format_name(level.format));
    give("name", level.name);
    give("size", level.size);
    give("offset", level.offset);
    give("up", level.up);
    give("objects", static_cast<double>(level.objects));
    give("guesses", level.guesses);
    give("warnings", level.warnings);
    give("files", level.files);
    give("seemsTopDown", level.seems_top_down);
    give_properties(level.properties);
    give_kinds(level);
    give_layers(level);
}

/// Takes a path. Gives the names of its levels, or the reason why it could not be read.
inline void give_level_names() {
    const levels::LevelList list = levels::list(text_argument(), read);
    list ? give(list.names) : give(list.error);
}

}  // namespace abut::host
