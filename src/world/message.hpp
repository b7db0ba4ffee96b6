// The text of a refusal. It allocates nothing, as a query may not.
#pragma once

#include <abut/body.hpp>
#include <abut/vec.hpp>

#include <array>
#include <concepts>
#include <string_view>
#include <utility>
#include <variant>

namespace abut::detail {

/// A name that the game chose.
struct Quoted {
    std::string_view text;
};

/// "call: sentence", with values in place of the sentence's "{}"s. Values past the last of those are dropped.
class Message {
public:
    Message(const char* call, const char* sentence);

    template <class Value>
    void fill(const Value& value) {
        if (rest_.empty()) return;
        put(value);
        rest_.remove_prefix(2);
        put_up_to_gap();
    }
    [[nodiscard]] const char* text() const { return text_.data(); }

private:
    void put_up_to_gap();
    void put(std::string_view text);
    void put(const char* text) { put(std::string_view(text)); }
    void put(Quoted name);
    void put(Fixed value);
    void put(Vec2 value);
    void put(Body body) { put(body.id); }
    void put(Role role);
    void put(const std::variant<const char*, Vec2>& value);
    void put(std::integral auto value) {
        if (std::cmp_less(value, 0)) put("-");
        const auto bits = static_cast<std::uint64_t>(value);
        put_digits(std::cmp_less(value, 0) ? 0 - bits : bits, 1);
    }
    void put_digits(std::uint64_t value, int least);

    std::array<char, 320> text_{};
    std::size_t size_ = 0;
    /// What is left of the sentence: nothing, or from a "{}" on.
    std::string_view rest_;
};

}  // namespace abut::detail
