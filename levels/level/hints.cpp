#include "level/hints.hpp"

#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

namespace abut::levels {
namespace {

/// The words for each hint. Each may also be split in two, or have one of `endings`.
constexpr std::array<std::string_view, static_cast<std::size_t>(Hint::none)> vocabulary = {
    "nonsolid notsolid nocollision nocollide noncollid passable walkable sensor trigger",
    "oneway 1way semisolid jumpthrough jumpthru passthrough dropthrough fallthrough plank",
    "ladder climb rope vine water lava acid spike hazard hurt damage kill death danger pit",
    "solid collision colision colisao collide collid coll impassable",
    "background bg back backdrop deco decor decoration decorative decal detail parallax overlay scenery "
    "above",
    "player hero enemy enemie mob npc spawn start exit goal checkpoint door portal camera zone region coin "
    "item pickup collectible empty air path road",
    "wall block slope ramp obstacle barrier bound boundary boundarie ceiling",
    "platform",
    "ground terrain land",
    "floor",
    "dirt stone rock brick grass sand",
};
/// Scenery, unless a later word names something else: "wall_light", but "light_wall".
constexpr std::array<std::string_view, 5> looks = {"light", "shadow", "shading", "sky", "cloud"};
constexpr std::array<std::string_view, 8> endings = {"", "s", "ing", "ed", "er", "ers", "able", "ables"};

/// "oSemiSolid_2" gives o, semi, solid, 2; "hurtblock" gives hurt, block.
std::vector<std::string> words_of(std::string_view name) {
    const auto upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    const auto lower = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto digit = [](char c) { return c >= '0' && c <= '9'; };
    name = name.substr(0, 100);
    std::vector<std::string> words;
    for (std::size_t start = 0, end = 0; start < name.size(); start = std::max(end, start + 1)) {
        const auto skip = [&](const auto& test) {
            while (end < name.size() && test(name[end])) ++end;
        };
        end = start;
        skip(digit);
        if (end == start) {
            skip(upper);
            if (end > start + 1 && end < name.size() && lower(name[end])) {
                --end;  // In "BGWalls" the last capital starts the next word.
            } else {
                skip(lower);
            }
        }
        std::string word = fold(name.substr(start, end - start));
        for (const std::string_view tail : {"solid", "wall", "block", "slope", "platform"}) {
            if (word.ends_with('s') && word.size() > tail.size() &&
                word.rfind(tail) == word.size() - tail.size() - 1) {
                word.pop_back();
            }
            if (word.size() <= tail.size() || !word.ends_with(tail)) continue;
            words.push_back(word.substr(0, word.size() - tail.size()));
            word = tail;
        }
        if (!word.empty()) words.push_back(word);
    }
    return words;
}

Hint hint_of_word(std::string_view word) {
    static const auto hints = [] {
        std::unordered_map<std::string_view, Hint> table;
        for (std::size_t hint = 0; hint < vocabulary.size(); ++hint) {
            for (std::string_view rest = vocabulary[hint]; !rest.empty();) {
                const std::string_view known = rest.substr(0, rest.find(' '));
                table.emplace(known, static_cast<Hint>(hint));
                rest.remove_prefix(std::min(known.size() + 1, rest.size()));
            }
        }
        return table;
    }();
    for (const std::string_view ending : endings) {
        if (!word.ends_with(ending)) continue;
        const auto hint = hints.find(word.substr(0, word.size() - ending.size()));
        if (hint != hints.end()) return hint->second;
    }
    return Hint::none;
}

/// Before Tiled had types, people wrote a flag as text, or gave it no value at all.
std::optional<bool> as_flag(const Property& value) {
    if (value == Property(true) || value == Property(1.0)) return true;
    if (value == Property(false) || value == Property(0.0)) return false;
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) return {};
    const std::string word = fold(*text);
    if (word.empty() || word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return {};
}

}  // namespace

bool names_the_player(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    return !words.empty() && (words.back() == "player" || words.back() == "hero");
}

bool names_a_plain_wall(std::string_view name) {
    std::vector<std::string> words = words_of(name);
    std::erase_if(words,
                  [](const std::string& word) { return std::string_view("object").starts_with(word); });
    if (words.size() != 1) return false;
    const Hint hint = hint_of_word(words.front());
    return hint == Hint::wall || hint == Hint::solid;
}

Clue clue_in(std::string_view name) {
    Hint best = Hint::none;
    bool ends_in_looks = false;
    std::string previous;
    for (const std::string& word : words_of(name)) {
        const Hint hint = std::min(hint_of_word(word), hint_of_word(previous + word));
        const auto is_a_form_of = [&](std::string_view stem) { return word.starts_with(stem); };
        ends_in_looks = hint == Hint::none && (ends_in_looks || std::ranges::any_of(looks, is_a_form_of));
        best = std::min(best, hint);
        previous = word;
    }
    return {ends_in_looks ? std::min(best, Hint::scenery) : best, name};
}

Clue clue_in(const Properties& properties) {
    Clue best;
    for (const auto& [name, value] : properties) {
        const std::optional<bool> yes = as_flag(value);
        if (!yes) continue;
        // A longer name is about something else: "can_wall_jump", "solid_when_lit".
        std::string joined;
        for (const std::string& word : words_of(name)) joined += word == "is" || word == "has" ? "" : word;
        Hint hint = hint_of_word(joined);
        if (!*yes && hint != Hint::solid && joined != "walkable") continue;
        if (!*yes) hint = hint == Hint::solid ? Hint::passable : Hint::solid;
        if (hint == Hint::wall) hint = Hint::solid;
        if (hint != Hint::hazard && hint <= Hint::solid && hint < best.hint) best = {hint, name};
    }
    return best;
}

}  // namespace abut::levels
