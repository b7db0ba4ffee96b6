// What a step prints, and how that is compared with what it should.
#pragma once

#include "io/json.hpp"

#include <abut/vec.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace abut::levels {

/// A JSON value whose numbers are on the grid.
class Value {
public:
    struct Member;

    Value() = default;
    Value(bool flag) : type_(Json::Type::boolean), number_(flag ? 1 : 0) {}
    Value(Fixed number) : type_(Json::Type::number), number_(number) {}
    Value(int number) : Value(Fixed(number)) {}
    Value(std::string text) : type_(Json::Type::string), text_(std::move(text)) {}
    Value(const char*) = delete;
    Value(Vec2 point);
    Value(const Rect& rect);

    static Value list(std::vector<Value> items = {});
    static Value object();
    static Value object(std::vector<Member> members);
    static Value of(Json json);

    /// Appends to a list, or with a key to an object.
    void add(Value item);
    void add(std::string key, Value member);

    /// As JSON, on one line.
    [[nodiscard]] std::string text() const;

    /// How this object differs from an expected one, a sentence for each key. Numbers may be `within.x` away,
    /// and the y of a point `within.y`. Fails if a key is expected that is not here.
    [[nodiscard]] std::vector<std::string> differences(Json expected, Vec2 within) const;

private:
    [[nodiscard]] const Value* find(std::string_view key) const;
    [[nodiscard]] bool matches(const Value& expected, Vec2 within) const;
    /// This object's member for each key of another, or null.
    [[nodiscard]] std::vector<const Value*> members_for(const Value& other) const;

    Json::Type type_ = Json::Type::null;
    Fixed number_{};
    std::string text_{};
    std::vector<Value> items_;
    /// For an object, the key of each item.
    std::vector<std::string> keys_{};
};

struct Value::Member {
    std::string key;
    Value value;
};

/// The shortest decimal that reads back as the same value.
std::string factor_decimal(Factor value);
std::string double_decimal(double value);
/// Sixteen of them.
std::string hex_digits(std::uint64_t bits);

}  // namespace abut::levels
