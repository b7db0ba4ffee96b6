#include "io/json_writer.hpp"

#include "io/text.hpp"

#include <rapidjson/writer.h>

#include <utility>

namespace abut::levels {
namespace {

/// RapidJSON's writer, with blanks where a person would put them.
class JsonWriter {
public:
    explicit JsonWriter(std::optional<std::size_t> depth = {}) : depth_(depth) {}

    std::string string(std::string_view text) {
        write_string(text);
        return std::move(out_.text);
    }

    std::string list(const JsonItems& items) {
        writer_.StartArray();
        for (const std::string& item : items) {
            start_item();
            write_value(item);
        }
        if (!items.empty()) out_.text += line_end(0);
        writer_.EndArray();
        return std::move(out_.text);
    }

    std::string object(const JsonMembers& members) {
        writer_.StartObject();
        for (const auto& [key, value] : members) {
            start_item();
            write_string(key);
            out_.after_next = " ";
            write_value(value);
        }
        if (!members.empty()) out_.text += line_end(0);
        writer_.EndObject();
        return std::move(out_.text);
    }

private:
    struct Text {
        using Ch = char;
        void Put(char c) {
            text += c;
            if (!after_next.empty()) text += std::exchange(after_next, {});
        }
        void Flush() {}

        std::string text;
        /// What follows the comma or colon that the writer is about to put.
        std::string after_next;
    };

    [[nodiscard]] std::string line_end(std::size_t more) const {
        return depth_ ? '\n' + std::string(2 * (*depth_ + more), ' ') : "";
    }
    void start_item() {
        if (out_.text.size() == 1) {
            out_.text += line_end(1);
        } else {
            out_.after_next = depth_ ? line_end(1) : " ";
        }
    }
    void write_string(std::string_view text) {
        const std::string valid = showable(text);
        writer_.String(valid.c_str(), static_cast<rapidjson::SizeType>(valid.size()));
    }
    void write_value(const std::string& json) {
        writer_.RawValue(json.c_str(), json.size(), rapidjson::kObjectType);
    }

    std::optional<std::size_t> depth_;
    Text out_;
    rapidjson::Writer<Text> writer_{out_};
};

}  // namespace

std::string json_string(std::string_view text) { return JsonWriter().string(text); }

std::string json_list(const JsonItems& items, std::optional<std::size_t> depth) {
    return JsonWriter(depth).list(items);
}

std::string json_object(const JsonMembers& members, std::optional<std::size_t> depth) {
    return JsonWriter(depth).object(members);
}

}  // namespace abut::levels
