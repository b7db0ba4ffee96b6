// What `--json` prints: an object on one line, laid out as a scene's steps print theirs.
#pragma once

#include <abut/scene.hpp>

#include <rapidjson/prettywriter.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace abut::command {

class JsonLine {
public:
    JsonLine() {
        writer_.SetIndent(' ', 0);
        writer_.StartObject();
    }

    template <class Value>
    JsonLine& add(const std::string& key, const Value& value) {
        write(key);
        write(value);
        return *this;
    }

    std::string finish() {
        writer_.EndObject();
        return line_.text + '\n';
    }

private:
    /// Takes the writer's line ends out again.
    struct Line {
        using Ch = char;
        void Put(char c) {
            if (c != '\n' || text.back() == ',') text += c == '\n' ? ' ' : c;
        }
        void Flush() {}

        std::string text;
    };

    void write(bool value) { writer_.Bool(value); }
    void write(std::size_t value) { writer_.Uint64(value); }
    void write(const char* text) { writer_.String(text); }
    void write(const std::string& text) {
        writer_.String(text.c_str(), static_cast<rapidjson::SizeType>(text.size()));
    }
    void write(const std::optional<std::string>& text) {
        if (text) return write(*text);
        writer_.Null();
    }
    void write(Fixed value) {
        const std::string digits = levels::decimal(value);
        writer_.RawValue(digits.c_str(), digits.size(), rapidjson::kNumberType);
    }
    void write(Vec2 point) { write(std::vector{point.x, point.y}); }
    void write(const levels::TileLayer& layer) {
        writer_.StartObject();
        add("name", layer.name).add("tiles", layer.tiles);
        writer_.EndObject();
    }
    void write(const std::map<std::string, std::size_t>& counts) {
        writer_.StartObject();
        for (const auto& [name, count] : counts) add(name, count);
        writer_.EndObject();
    }
    template <class Item>
    void write(const std::vector<Item>& items) {
        writer_.StartArray();
        for (const Item& item : items) write(item);
        writer_.EndArray();
    }

    Line line_;
    rapidjson::PrettyWriter<Line> writer_{line_};
};

}  // namespace abut::command
