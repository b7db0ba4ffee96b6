// Roles for a level whose author has named none, from its flags, properties and names.
#include "io/text.hpp"
#include "level/draft.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace abut::levels {
namespace {

/// What a name suggests. Of several words in one name, the first in this order counts.
enum class Hint : std::uint8_t {
    passable,
    one_way,
    hazard,
    solid,
    scenery,
    marker,
    wall,
    platform,
    ground,
    floor,
    none
};

/// The words for each hint, which may also be plural, or split in two.
constexpr std::array<std::string_view, static_cast<std::size_t>(Hint::none)> vocabulary = {
    " nonsolid notsolid nocollision nocollide noncolliding passable walkable sensor trigger ",
    " oneway 1way semisolid jumpthrough jumpthru passthrough dropthrough fallthrough plank ",
    " ladder climb climbable rope vine water lava acid spike hazard hurt damage kill death danger ",
    " solid collision collider collide collidable colliding impassable ",
    " background bg back backdrop deco decor decoration decorative decal detail shadow shading parallax sky "
    "cloud"
    " overlay light scenery above ",
    " player hero enemy enemie mob npc spawn spawner start exit goal checkpoint door portal camera zone "
    "region coin"
    " item pickup collectible empty air ",
    " wall block blocker blocked blocking slope ramp obstacle barrier bound boundary boundarie ceiling ",
    " platform ",
    " ground terrain land dirt stone rock brick ",
    " floor ",
};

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

Hint hint_of(std::string_view name) {
    static const auto hints = [] {
        std::unordered_map<std::string_view, Hint> table;
        for (std::size_t hint = 0; hint < vocabulary.size(); ++hint) {
            for (std::string_view rest = vocabulary[hint].substr(1); !rest.empty();) {
                table.emplace(rest.substr(0, rest.find(' ')), static_cast<Hint>(hint));
                rest.remove_prefix(rest.find(' ') + 1);
            }
        }
        return table;
    }();
    Hint best = Hint::none;
    std::string previous;
    for (const std::string& word : words_of(name)) {
        for (std::string form : {word, previous + word}) {
            if (form.ends_with('s') && !hints.contains(form)) form.pop_back();
            if (const auto hint = hints.find(form); hint != hints.end()) best = std::min(best, hint->second);
        }
        previous = word;
    }
    return best;
}

/// A hint, and the name that gave it.
struct Clue {
    Hint hint = Hint::none;
    std::string_view name;
};

/// How good the evidence is. Each of the weaker ranks counts only while the stronger ones have found too
/// little.
enum class Rank : std::uint8_t { certain, likely, ground, bare, any_tiles, none };

enum class Use : std::uint8_t { solid, one_way, sensor };

struct Guess {
    Rank rank = Rank::none;
    Use use = Use::sensor;
    const char* reason = "";
    std::string_view subject{};
};

class Guesser {
public:
    explicit Guesser(const Draft& draft) : draft_(draft) {
        for (const Layer& layer : draft.layers) {
            Clue& clue = of_layer_.emplace_back();
            for (const std::string& name : layer.names) {
                if (clue.hint == Hint::none) clue = of_name(name);
            }
            if (layer.scenery && clue.hint > Hint::solid) clue.hint = Hint::scenery;
            if (const Clue stated = of_properties(layer.properties); stated.hint != Hint::none) clue = stated;
        }
        // Parents come first. A wall's descendants are walls whatever they are called, unless it is
        // "one-way".
        for (const LevelKind& kind : draft.level.kinds) {
            const Clue own = of_name(kind.name);
            const Clue parent = of_kind_[kind.parent];
            const bool blocks =
                parent.hint == Hint::one_way || parent.hint == Hint::solid || parent.hint == Hint::wall;
            of_kind_[kind.name] =
                own.hint == Hint::none || (blocks && own.hint > Hint::one_way) ? parent : own;
        }
    }

    Guess guess(const Item& item) {
        const Clue layer = of_layer_[item.layer];
        const Clue stated = of_properties(item.body.properties);
        Clue own = of_kind_[item.body.kind];
        for (const std::string& tag : item.tags) {
            if (own.hint == Hint::none) own = of_name(tag);
        }
        const bool own_passes = passes(own.hint) || own.hint == Hint::scenery;
        if (item.is_cell() && layer.hint == Hint::scenery) return {};
        if (stated.hint == Hint::passable) return {};
        if (stated.hint == Hint::one_way) return {Rank::likely, Use::one_way, "by the property", stated.name};
        if (own.hint == Hint::one_way) return {Rank::likely, Use::one_way, by_name, own.name};
        if (layer.hint == Hint::one_way && !own_passes)
            return {Rank::likely, Use::one_way, by_name, layer.name};

        // One solid object says nothing about how the rest of the level is made; solid tiles do.
        const Rank sure = item.is_cell() ? Rank::certain : Rank::likely;
        const bool inherited = draft_.layers[item.layer].properties.contains(stated.name);
        if (stated.hint == Hint::solid && !(own_passes && inherited)) {
            return {inherited ? Rank::certain : sure, Use::solid, "by the property", stated.name};
        }
        if (item.flagged) return {Rank::likely, Use::solid, "by GameMaker's solid flag", item.body.kind};
        if (own.hint == Hint::scenery) return {};
        if (own_passes) return {Rank::likely, Use::sensor, by_name, own.name};
        if (own.hint == Hint::solid) return {Rank::certain, Use::solid, by_name, own.name};
        if (own.hint == Hint::platform) return {Rank::likely, Use::one_way, by_name, own.name};
        if (own.hint == Hint::wall || own.hint == Hint::ground ||
            (own.hint == Hint::floor && !item.is_cell())) {
            return {Rank::likely, Use::solid, by_name, own.name};
        }
        return by_layer(item, layer);
    }

private:
    static constexpr const char* by_name = "by name";

    static bool passes(Hint hint) {
        return hint == Hint::passable || hint == Hint::hazard || hint == Hint::marker;
    }

    [[nodiscard]] Guess by_layer(const Item& item, Clue layer) const {
        const std::string& name = item.body.layer;
        if (layer.hint == Hint::hazard) return {Rank::likely, Use::sensor, by_name, layer.name};
        if (passes(layer.hint) || layer.hint == Hint::scenery) return {};
        if (layer.hint == Hint::solid) return {Rank::certain, Use::solid, by_name, layer.name};
        if (layer.hint == Hint::wall) return {Rank::likely, Use::solid, by_name, layer.name};
        if (item.shaped) {
            return {item.is_cell() ? Rank::certain : Rank::likely, Use::solid,
                    "for having collision shapes, tiles in", name};
        }
        if (item.sort == Item::Sort::tile && draft_.layers[item.layer].full) return {};
        if (layer.hint == Hint::platform || layer.hint == Hint::ground ||
            (layer.hint == Hint::floor && !item.is_cell())) {
            return {item.is_cell() ? Rank::ground : Rank::likely, Use::solid, by_name, layer.name};
        }
        switch (item.sort) {
            case Item::Sort::outline:
                return {Rank::bare, Use::solid, "for want of better, the unnamed shapes in", name};
            case Item::Sort::value:
                return {Rank::bare, Use::solid, "for want of better, the values in", name};
            case Item::Sort::tile:
                return {Rank::any_tiles, Use::solid, "for want of better, the tiles in", name};
            default: return {};
        }
    }

    Clue of_name(const std::string& name) {
        const auto [known, is_new] = hints_.try_emplace(name);
        if (is_new) known->second = hint_of(name);
        return {known->second, name};
    }

    /// A yes-or-no property such as "collides" or "isOneWay".
    Clue of_properties(const Properties& properties) {
        Clue best;
        for (const auto& [name, value] : properties) {
            const auto* text = std::get_if<std::string>(&value);
            const bool yes = value == Property(true) || (text != nullptr && *text == "true");
            if (!yes && value != Property(false) && (text == nullptr || *text != "false")) continue;
            // A longer name is about something else: "can_wall_jump", "solid_when_lit".
            const auto [known, is_new] = flags_.try_emplace(name, Hint::none);
            if (is_new) {
                std::string joined;
                for (const std::string& word : words_of(name))
                    joined += word == "is" || word == "has" ? "" : word;
                if (words_of(joined).size() <= (joined.ends_with("solid") ? 2U : 1U))
                    known->second = hint_of(joined);
            }
            Hint hint = known->second == Hint::wall ? Hint::solid : known->second;
            if (!yes) hint = known->second == Hint::solid ? Hint::passable : Hint::none;
            if (hint != Hint::hazard && hint <= Hint::solid && hint < best.hint) best = {hint, name};
        }
        return best;
    }

    const Draft& draft_;
    std::vector<Clue> of_layer_;
    std::unordered_map<std::string_view, Clue> of_kind_;
    std::unordered_map<std::string_view, Hint> hints_;
    std::unordered_map<std::string_view, Hint> flags_;
};

/// The weakest rank that is needed to give the level something to stand on.
Rank weakest_needed(const Draft& draft, const std::vector<Guess>& guesses) {
    constexpr std::size_t walls_of_a_room = 4;
    std::size_t found = 0;
    for (const Rank rank : {Rank::certain, Rank::likely, Rank::ground, Rank::bare}) {
        for (std::size_t i = 0; i < guesses.size(); ++i) {
            const Item& item = draft.items[i];
            const bool stated = item.decided && item.body.def.role == Role::solid && !item.body.def.one_way;
            if (stated ? rank != Rank::certain : guesses[i].rank != rank || guesses[i].use != Use::solid)
                continue;
            if (rank == Rank::certain) return Rank::likely;
            found += item.is_cell() ? walls_of_a_room : 1;
        }
        if (rank >= Rank::ground && found >= walls_of_a_room) return rank;
    }
    return Rank::any_tiles;
}

}  // namespace

void guess_roles(Draft& draft) {
    Guesser guesser(draft);
    std::vector<Guess> guesses;
    guesses.reserve(draft.items.size());
    for (const Item& item : draft.items)
        guesses.push_back(item.decided || item.by_tag_only ? Guess() : guesser.guess(item));
    const Rank weakest = weakest_needed(draft, guesses);

    std::map<std::pair<Use, std::string_view>, std::set<std::string_view>> subjects;
    bool any_solid = false;
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        Item& item = draft.items[i];
        const Guess& guess = guesses[i];
        if (guess.rank <= weakest) {
            item.decided = true;
            item.body.def.role = guess.use == Use::sensor ? Role::sensor : Role::solid;
            item.body.def.one_way = guess.use == Use::one_way;
            // Objects are sensors anyway.
            if (guess.use != Use::sensor || item.is_cell())
                subjects[{guess.use, guess.reason}].insert(guess.subject);
        }
        any_solid = any_solid || (item.decided && item.body.def.role == Role::solid);
    }
    for (const auto& [why, names] : subjects) {
        constexpr std::array uses = {"solid", "one-way", "a sensor"};
        draft.level.guesses.push_back(std::string("Taken as ") + uses[static_cast<std::size_t>(why.first)] +
                                      " " + std::string(why.second) + ": " + listed(names, 20) + ".");
    }
    if (!any_solid)
        draft.level.guesses.emplace_back("Nothing looks solid: name the kinds or layers that are.");
}

}  // namespace abut::levels
