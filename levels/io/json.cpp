#include "io/json.hpp"

#include "io/limits.hpp"
#include "io/text.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <vector>

namespace abut::levels {

/// Every value and key of a file, in the file's order. RapidJSON's own tree would not keep their places.
struct JsonTape {
    struct Node {
        /// Where its text starts.
        std::uint32_t offset;
        /// The length of a string or number, the items or members of a list or object, or 1 for true.
        std::uint32_t size;
        /// The node after it and all that it holds.
        std::uint32_t next;
        Json::Type type;
        bool keyed;
    };

    std::string path;
    std::string original;
    /// The same text, with each string unescaped where it stands.
    std::string text;
    std::deque<Node> nodes;

    [[nodiscard]] std::string_view text_of(std::uint32_t index) const {
        return std::string_view(text).substr(nodes[index].offset, nodes[index].size);
    }
};

namespace {

using Type = Json::Type;

const char* described(Type type) {
    switch (type) {
        case Type::missing: return "nothing";
        case Type::null: return "null";
        case Type::boolean: return "true or false";
        case Type::number: return "a number";
        case Type::string: return "a string";
        case Type::array: return "a list";
        case Type::object: return "an object";
    }
    return "";
}

/// RapidJSON parses from a copy of its own stream type, whose position a handler could not see.
struct InPlaceStream : rapidjson::InsituStringStream {
    using rapidjson::InsituStringStream::InsituStringStream;
};

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): how RapidJSON's handlers override
class TapeWriter : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TapeWriter> {
public:
    TapeWriter(JsonTape& tape, InPlaceStream& stream) : tape_(tape), stream_(stream) {}

    bool Null() { return add(Type::null, stream_.Tell() - 4, 0); }
    bool Bool(bool value) { return add(Type::boolean, stream_.Tell() - (value ? 4 : 5), value ? 1 : 0); }
    bool RawNumber(const char* /*text*/, unsigned length, bool /*copy*/) {
        return add(Type::number, stream_.Tell() - length, length);
    }
    bool String(const char* text, unsigned length, bool /*copy*/) {
        if (!is_utf8({text, length})) return refuse("a \\u escape holds half of a character");
        return add(Type::string, offset_of(text), length);
    }
    bool StartObject() { return open(Type::object); }
    bool StartArray() { return open(Type::array); }
    bool EndObject(unsigned count) { return close(count); }
    bool EndArray(unsigned count) { return close(count); }

    [[nodiscard]] const std::string& refusal() const { return refusal_; }

private:
    std::size_t offset_of(const char* text) const {
        return static_cast<std::size_t>(text - tape_.text.data());
    }
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(tape_.nodes.size()); }

    bool refuse(std::string cause) {
        refusal_ = std::move(cause);
        return false;
    }
    bool add(Type type, std::size_t offset, unsigned size) {
        if (count() == limits::json_values) {
            return refuse("past the limit of " + std::to_string(limits::json_values) +
                          " JSON values in a file");
        }
        const bool keyed = !open_.empty() && tape_.nodes[open_.back()].type == Type::object;
        tape_.nodes.push_back({static_cast<std::uint32_t>(offset), size, count() + 1, type, keyed});
        return true;
    }
    bool open(Type type) {
        if (open_.size() == limits::nesting) {
            return refuse("past the limit of " + std::to_string(limits::nesting) + " levels of nesting");
        }
        if (!add(type, stream_.Tell() - 1, 0)) return false;
        open_.push_back(count() - 1);
        return true;
    }
    bool close(unsigned size) {
        JsonTape::Node& node = tape_.nodes[open_.back()];
        node.size = size;
        node.next = count();
        open_.pop_back();
        return true;
    }

    JsonTape& tape_;
    InPlaceStream& stream_;
    std::vector<std::uint32_t> open_;
    std::string refusal_;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

/// RapidJSON tells the encoding, and converts it. This is done first so that places can be told in the text.
std::string json_text(const std::string& path, std::string bytes) {
    struct Text {
        using Ch [[maybe_unused]] = char;
        void Put(char c) { bytes += c; }
        std::string bytes;
    } text;
    rapidjson::MemoryStream memory(bytes.data(), bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(memory);
    if (in.GetType() == rapidjson::kUTF8) {
        text.bytes = std::move(bytes.erase(0, in.HasBOM() ? 3 : 0));
    } else {
        unsigned code = 0;
        while (in.Peek() != 0 && rapidjson::AutoUTF<unsigned>::Decode(in, &code))
            rapidjson::UTF8<>::Encode(text, code);
        if (in.Peek() != 0 || memory.Tell() < bytes.size())
            refuse_encoding(path, text.bytes, text.bytes.size());
    }
    if (!is_utf8(text.bytes)) refuse_encoding(path, text.bytes, utf8_length(text.bytes));
    return std::move(text.bytes);
}

void append_key(std::string& place, std::string_view key) {
    const bool plain = !key.empty() && key.size() <= 64 && std::ranges::none_of(key, [](char c) {
        return static_cast<unsigned char>(c) <= ' ' || c == '.' || c == '[';
    });
    if (!place.empty()) place += '.';
    place += plain ? std::string(key) : quote(key);
}

}  // namespace

JsonFile::JsonFile(Source source) {
    auto tape = std::make_shared<JsonTape>();
    tape->path = std::move(source.path);
    tape->original = json_text(tape->path, std::move(source.bytes));
    tape->text = tape->original;
    const auto fail = [&](std::size_t offset, const std::string& cause) {
        throw Failure(file_position(tape->path, tape->original, offset) + ": " + cause);
    };
    if (trim(tape->text).empty()) throw Failure(tape->path + ": the file is empty");
    if (const auto zero = tape->text.find('\0'); zero != std::string::npos)
        fail(zero, "not JSON: a zero byte");

    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                               rapidjson::kParseTrailingCommasFlag | rapidjson::kParseCommentsFlag;
    InPlaceStream stream(tape->text.data());
    TapeWriter writer(*tape, stream);
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, writer);
    if (!writer.refusal().empty()) fail(result.Offset(), writer.refusal());
    if (result.IsError()) {
        const bool cut = !tape->nodes.empty() && result.Offset() >= tape->text.size();
        fail(result.Offset(), std::string("not valid JSON: ") +
                                  (cut ? "the file ends too soon" : GetParseError_En(result.Code())));
    }
    tape_ = std::move(tape);
}

Json Json::Iterator::operator*() const { return {value_.tape_, value_.index_ + (keyed_ ? 1 : 0)}; }

Json::Iterator& Json::Iterator::operator++() {
    value_.index_ = value_.tape_->nodes[(**this).index_].next;
    return *this;
}

Type Json::type() const { return missing_ ? Type::missing : tape_->nodes[index_].type; }

Json Json::operator[](std::string_view key) const {
    if (missing_) return *this;
    for (const Json member : members()) {
        if (member.key() == key) return member;
    }
    Json result = *this;
    result.missing_ = true;
    result.missing_key_ = key;
    return result;
}

Json Json::at(std::size_t index) const {
    if (index >= expect(Type::array).size()) {
        fail("expected at least " + std::to_string(index + 1) + " items, found " + std::to_string(size()));
    }
    Iterator item = items().begin();
    for (std::size_t skipped = 0; skipped < index; ++skipped) ++item;
    return *item;
}

std::size_t Json::size() const { return is_array() || is_object() ? tape_->nodes[index_].size : 0; }

Json::Range Json::items() const {
    if (!*this) return {{*this, false}, {*this, false}};
    expect(Type::array);
    return {{{tape_, index_ + 1}, false}, {{tape_, tape_->nodes[index_].next}, false}};
}

Json::Range Json::members() const {
    if (!*this) return {{*this, true}, {*this, true}};
    expect(Type::object);
    return {{{tape_, index_ + 1}, true}, {{tape_, tape_->nodes[index_].next}, true}};
}

std::string_view Json::key() const {
    if (missing_) return missing_key_;
    return tape_->nodes[index_].keyed ? tape_->text_of(index_ - 1) : "";
}

bool Json::boolean() const { return tape_->nodes[expect(Type::boolean).index_].size != 0; }

double Json::number() const {
    const auto value = parse_number(tape_->text_of(expect(Type::number).index_));
    if (!value) fail("the number is too large");
    return *value;
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
    const double value = number();
    const bool whole = value == std::floor(value) && std::abs(value) < 0x1p63;
    if (!whole || static_cast<std::int64_t>(value) < least || static_cast<std::int64_t>(value) > most) {
        fail("expected a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
             ", found " + std::string(tape_->text_of(index_).substr(0, 40)));
    }
    return static_cast<std::int64_t>(value);
}

std::string_view Json::text() const { return tape_->text_of(expect(Type::string).index_); }

Json Json::expect(Type wanted) const {
    if (type() == wanted) return *this;
    if (missing_) fail("the key " + quote(missing_key_) + " is missing");
    fail(std::string("expected ") + described(wanted) + ", found " + described(type()));
}

void Json::allow_keys(std::span<const std::string_view> keys) const {
    std::vector<bool> seen(keys.size());
    for (const Json member : expect(Type::object).members()) {
        const auto known = static_cast<std::size_t>(std::ranges::find(keys, member.key()) - keys.begin());
        if (known == keys.size())
            member.fail("unknown key " + quote(member.key()) + "; the keys are " + listed(keys));
        if (seen[known]) member.fail("the key " + quote(member.key()) + " is given twice");
        seen[known] = true;
    }
}

const std::string& Json::file() const { return tape_->path; }

std::string Json::where() const {
    std::string place;
    for (Json outer(tape_, 0); outer.index_ != index_;) {
        const bool keyed = outer.is_object();
        Iterator inner = (keyed ? outer.members() : outer.items()).begin();
        std::size_t position = 0;
        for (; tape_->nodes[(*inner).index_].next <= index_; ++inner) ++position;
        outer = *inner;
        if (keyed) {
            append_key(place, outer.key());
        } else {
            place += '[' + std::to_string(position) + ']';
        }
    }
    const JsonTape::Node& node = tape_->nodes[index_];
    const std::size_t offset = node.offset - (node.type == Type::string ? 1 : 0);
    return file_position(tape_->path, tape_->original, offset) + (place.empty() ? "" : ": " + place);
}

void Json::fail(std::string_view cause) const { throw Failure(where() + ": " + std::string(cause)); }

}  // namespace abut::levels
