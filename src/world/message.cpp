#include "world/message.hpp"

#include <algorithm>

#include "math/grid.hpp"

namespace abut::detail {

Message::Message(const char* call, const char* sentence) : rest_(sentence) {
    put(call);
    put(": ");
    put_up_to_gap();
}

void Message::put_up_to_gap() {
    const std::string_view plain = rest_.substr(0, rest_.find("{}"));
    put(plain);
    rest_.remove_prefix(plain.size());
}

void Message::put(std::string_view text) { size_ += text.copy(&text_[size_], text_.size() - 1 - size_); }

void Message::put(Quoted name) {
    std::size_t shown = std::min<std::size_t>(name.text.size(), 64);
    // Not in the middle of a character of UTF-8.
    while (shown > 0 && shown < name.text.size() && (name.text[shown] & 0xC0) == 0x80) --shown;
    put("\"");
    put(name.text.substr(0, shown));
    put(shown < name.text.size() ? "...\"" : "\"");
}

// With the fewest decimals that read back as the same value.
void Message::put(Fixed value) {
    if (!value.valid()) return put("invalid");
    if (value < 0) put("-");
    constexpr auto unit = static_cast<u64>(one_pixel);
    const auto size = static_cast<u64>(abs(value).raw());
    put(size / unit);
    const u64 fraction = size % unit;
    if (fraction == 0) return;
    u64 power = 10;
    for (int decimals = 1;; ++decimals, power *= 10) {
        const u64 digits = (fraction * power + unit / 2) / unit;
        if ((digits * unit + power / 2) / power != fraction) continue;
        put(".");
        return put_digits(digits, decimals);
    }
}

void Message::put(Vec2 value) {
    put("(");
    put(value.x);
    put(", ");
    put(value.y);
    put(")");
}

void Message::put(Role role) {
    constexpr std::array names = {"a solid", "an actor", "a crate", "a sensor"};
    put(names[static_cast<std::size_t>(role)]);
}

void Message::put(const std::variant<const char*, Vec2>& value) {
    std::visit([this](const auto& held) { put(held); }, value);
}

void Message::put_digits(u64 value, int least) {
    if (value >= 10 || least > 1) put_digits(value / 10, least - 1);
    put(std::string_view("0123456789").substr(static_cast<std::size_t>(value % 10), 1));
}

}  // namespace abut::detail
