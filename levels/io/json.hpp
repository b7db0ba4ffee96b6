// JSON whose every value knows its place, so that any complaint can say where.
#pragma once

#include "io/failure.hpp"
#include "io/files.hpp"

#include <climits>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace abut::levels {

struct JsonTape;

/// A view of a value, cheap to copy and good while its `JsonFile` lives. Asking for the wrong type is a
/// `Failure` such as `a.json:3:17: bodies[0].at: expected a list, found a string`.
class Json {
public:
    enum class Type : std::uint8_t { missing, null, boolean, number, string, array, object };
    class Iterator;
    struct Range;

    [[nodiscard]] Type type() const;
    /// Whether the key is there at all, even as null.
    [[nodiscard]] bool exists() const { return type() != Type::missing; }
    /// Whether it is there and not null.
    explicit operator bool() const { return type() > Type::null; }
    [[nodiscard]] bool is_null() const { return type() == Type::null; }
    [[nodiscard]] bool is_bool() const { return type() == Type::boolean; }
    [[nodiscard]] bool is_number() const { return type() == Type::number; }
    [[nodiscard]] bool is_string() const { return type() == Type::string; }
    [[nodiscard]] bool is_array() const { return type() == Type::array; }
    [[nodiscard]] bool is_object() const { return type() == Type::object; }

    /// An object's member, which may be missing; so is any member of what is missing or null. `key` must
    /// outlive the result. Takes time in proportion to the number of keys.
    Json operator[](std::string_view key) const;
    /// A list's item. Takes time in proportion to `index`: use `items` to visit them all.
    [[nodiscard]] Json at(std::size_t index) const;
    /// How many items or members; 0 for any other type.
    [[nodiscard]] std::size_t size() const;
    /// A list's items; none if it is missing or null.
    [[nodiscard]] Range items() const;
    /// An object's values in the file's order, each with its `key()`; none if it is missing or null.
    [[nodiscard]] Range members() const;
    /// The key of a value that is an object's member, or "".
    [[nodiscard]] std::string_view key() const;

    [[nodiscard]] bool boolean() const;
    /// The nearest double, always finite.
    [[nodiscard]] double number() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least = INT_MIN, std::int64_t most = INT_MAX) const;
    [[nodiscard]] std::string_view text() const;
    // The same, with a value for when it is missing or null.
    [[nodiscard]] bool boolean_or(bool otherwise) const { return *this ? boolean() : otherwise; }
    [[nodiscard]] double number_or(double otherwise) const { return *this ? number() : otherwise; }
    [[nodiscard]] int int_or(int otherwise) const { return *this ? static_cast<int>(integer()) : otherwise; }
    [[nodiscard]] std::string_view text_or(std::string_view otherwise = "") const {
        return *this ? text() : otherwise;
    }

    /// Fails unless it is of this type.
    Json expect(Type wanted) const;  // NOLINT(modernize-use-nodiscard): also called for the check alone
    /// Fails unless it is an object with no keys but these, none of them twice.
    void allow_keys(std::span<const std::string_view> keys) const;
    void allow_keys(std::initializer_list<std::string_view> keys) const { allow_keys(std::span(keys)); }

    /// The file's path.
    [[nodiscard]] const std::string& file() const;
    /// "file:line:column: bodies[0].at". Takes time in proportion to the file's size.
    [[nodiscard]] std::string where() const;
    /// Throws a `Failure`: "where: cause".
    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class JsonFile;
    Json(const JsonTape* tape, std::uint32_t index) : tape_(tape), index_(index) {}

    const JsonTape* tape_;
    /// Its node or, if it is missing, that of the value that lacks it.
    std::uint32_t index_;
    bool missing_ = false;
    std::string_view missing_key_;
};

class Json::Iterator {
public:
    Iterator(Json value, bool keyed) : value_(value), keyed_(keyed) {}
    Json operator*() const;
    Iterator& operator++();
    bool operator==(const Iterator& other) const { return value_.index_ == other.value_.index_; }

private:
    Json value_;
    bool keyed_;
};

struct Json::Range {
    Iterator first;
    Iterator last;

    [[nodiscard]] Iterator begin() const { return first; }
    [[nodiscard]] Iterator end() const { return last; }
};

/// A parsed file. Takes a byte-order mark, UTF-16, comments and trailing commas. Copies share the contents.
class JsonFile {
public:
    explicit JsonFile(Source source);
    [[nodiscard]] Json root() const { return {tape_.get(), 0}; }

private:
    std::shared_ptr<const JsonTape> tape_;
};

}  // namespace abut::levels
