#include "scene/value.hpp"

#include "io/json_writer.hpp"
#include "io/text.hpp"
#include "scene/fields.hpp"

#include <abut/scene.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace abut::levels {
namespace {

constexpr Vec2 normal_tolerance{0.001, 0.001};

template <class... Format>
std::string chars_of(double value, Format... format) {
    std::array<char, 64> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

template <class Number>
std::string shortest_decimal(Number number) {
    if (!number.valid()) return "null";
    const double value = number.to_double();
    // Thirteen places tell every Factor from its neighbours, and five every Fixed.
    for (int places = 0;; ++places) {
        std::string text = chars_of(value, std::chars_format::fixed, places);
        if (places == 13 || Number(parse_number(text).value_or(0)) == number) return text;
    }
}

}  // namespace

std::string decimal(Fixed value) { return shortest_decimal(value); }
std::string factor_decimal(Factor value) { return shortest_decimal(value); }
std::string double_decimal(double value) { return std::isfinite(value) ? chars_of(value) : "null"; }

std::string hex_digits(std::uint64_t bits) {
    std::string digits(16, '0');
    std::array<char, 16> buffer{};
    char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), bits, 16).ptr;
    std::copy_backward(buffer.data(), end, digits.end());
    return digits;
}

Value::Value(Vec2 point) : Value(list({point.x, point.y})) {}
Value::Value(const Rect& rect) : Value(list({rect.x, rect.y, rect.w, rect.h})) {}

Value Value::list(std::vector<Value> items) {
    Value result;
    result.type_ = Json::Type::array;
    result.items_ = std::move(items);
    return result;
}

Value Value::object() { return object({}); }

Value Value::object(std::vector<Member> members) {
    Value result;
    result.type_ = Json::Type::object;
    for (Member& member : members) result.add(std::move(member.key), std::move(member.value));
    return result;
}

Value Value::of(Json json) {
    if (json.is_bool()) return json.boolean();
    if (json.is_number()) return read_fixed(json);
    if (json.is_string()) return std::string(json.text());
    Value result;
    result.type_ = json.type();
    if (json.is_array()) {
        for (const Json item : json.items()) result.add(of(item));
    } else {
        for (const Json member : json.members()) result.add(std::string(member.key()), of(member));
    }
    return result;
}

void Value::add(Value item) { items_.push_back(std::move(item)); }

void Value::add(std::string key, Value member) {
    keys_.push_back(std::move(key));
    add(std::move(member));
}

std::string Value::text() const {
    if (type_ == Json::Type::null) return "null";
    if (type_ == Json::Type::boolean) return number_ != 0 ? "true" : "false";
    if (type_ == Json::Type::number) return decimal(number_);
    if (type_ == Json::Type::string) return json_string(text_);
    JsonItems items;
    JsonMembers members;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        if (type_ == Json::Type::array) items.push_back(items_[i].text());
        if (type_ == Json::Type::object) members.push_back({keys_[i], items_[i].text()});
    }
    return type_ == Json::Type::array ? json_list(items) : json_object(members);
}

const Value* Value::find(std::string_view key) const {
    const auto found = std::ranges::find(keys_, key);
    return found == keys_.end() ? nullptr : &items_[static_cast<std::size_t>(found - keys_.begin())];
}

std::vector<const Value*> Value::members_for(const Value& other) const {
    std::map<std::string_view, const Value*> by_key;
    for (std::size_t i = 0; i < keys_.size(); ++i) by_key.emplace(keys_[i], &items_[i]);
    std::vector<const Value*> members(other.keys_.size());
    std::ranges::transform(other.keys_, members.begin(), [&](const std::string& key) { return by_key[key]; });
    return members;
}

bool Value::matches(const Value& expected, Vec2 within) const {
    if (type_ != expected.type_) return false;
    if (type_ == Json::Type::number) {
        const Fixed gap = abs(number_ - expected.number_);
        return gap.valid() && gap <= within.x;
    }
    if (type_ == Json::Type::array && items_.size() != expected.items_.size()) return false;
    const std::vector<const Value*> members = members_for(expected);
    for (std::size_t i = 0; i < expected.items_.size(); ++i) {
        const Value& wanted = expected.items_[i];
        if (type_ == Json::Type::object) {
            if (members[i] == nullptr || !members[i]->matches(wanted, within)) return false;
        } else {
            // A number that follows an x is its y, as in [x, y] and [name, x, y].
            const bool is_y =
                i > 0 && items_[i - 1].type_ == Json::Type::number && (items_.size() - i) % 2 == 1;
            if (!items_[i].matches(wanted, is_y ? Vec2(within.y, within.y) : within)) return false;
        }
    }
    return number_ == expected.number_ && text_ == expected.text_;
}

std::vector<std::string> Value::differences(Json expected, Vec2 within) const {
    std::vector<std::string> result;
    for (const Json member : expected.members()) {
        const std::string key(member.key());
        const Value* actual = find(key);
        if (actual == nullptr)
            member.fail("unknown key " + quote(key) + "; this step prints " + listed(keys_));
        const Value wanted = of(member);
        const bool is_normal = key.ends_with("normal") || key.ends_with("normals");
        if (actual->matches(wanted, is_normal ? normal_tolerance : within)) continue;
        if (actual->type_ != Json::Type::object || wanted.type_ != Json::Type::object) {
            result.push_back(key + ": expected " + wanted.text() + ", got " + actual->text());
            continue;
        }
        const std::vector<const Value*> members = actual->members_for(wanted);
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Value* got = members[i];
            if (got != nullptr && got->matches(wanted.items_[i], within)) continue;
            result.push_back(key + " " + quote(wanted.keys_[i]) + ": expected " + wanted.items_[i].text() +
                             ", got " + (got == nullptr ? "nothing" : got->text()));
        }
    }
    return result;
}

}  // namespace abut::levels
