#include "spawn.hpp"

#include "camera.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <numeric>

namespace abut::play {
namespace {

/// In lower case: "obj_mainPlayer#2" gives obj, main and player.
std::vector<std::string> words_of(const std::string& name) {
    std::vector<std::string> words;
    bool after_lower = false;
    bool within = false;
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        const bool letter = std::isalpha(byte) != 0;
        if (letter && (!within || (after_lower && std::isupper(byte) != 0))) words.emplace_back();
        if (letter) words.back() += static_cast<char>(std::tolower(byte));
        within = letter;
        after_lower = std::islower(byte) != 0;
    }
    return words;
}

/// How sure it is that a name means the player's start. "mainPlayer" is a player, but "player_door" and
/// "enemy spawn" are something else.
int start_score(const std::string& name) {
    static constexpr std::pair<std::string_view, int> known[] = {
        {"player", 8}, {"hero", 8},     {"spawner", 2}, {"spawn", 4},    {"starting", 4},
        {"start", 4},  {"entrance", 3}, {"point", 0},   {"position", 0}, {"pos", 0},
        {"level", 0},  {"object", 0},   {"obj", 0},     {"o", 0}};
    const std::vector<std::string> words = words_of(name);
    const std::string letters = std::accumulate(words.begin(), words.end(), std::string());
    int score = 0;
    for (std::string_view rest = letters; !rest.empty();) {
        const auto* word =
            std::ranges::find_if(known, [&](const auto& each) { return rest.starts_with(each.first); });
        if (word == std::end(known)) return letters.ends_with("player") || letters.ends_with("hero") ? 5 : 0;
        rest.remove_prefix(word->first.size());
        score += word->second;
    }
    return score;
}

Fixed median(std::vector<Fixed> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

bool holds(const Rect& area, Vec2 at) {
    return at.x >= area.x && at.x <= area.right() && at.y > area.y && at.y <= area.bottom();
}

/// A grid over `area`, nearest its middle first.
std::vector<Vec2> spots_in(const Rect& area, int steps) {
    std::vector<std::pair<Fixed, Vec2>> spots;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const Vec2 at{area.x + area.w * column / steps, area.y + area.h * row / steps};
            spots.emplace_back(length(at - area.centre()), in_range(at));
        }
    }
    std::ranges::sort(spots, {},
                      [](const auto& spot) { return std::array{spot.first, spot.second.y, spot.second.x}; });
    std::vector<Vec2> sorted(spots.size());
    std::ranges::transform(spots, sorted.begin(), &std::pair<Fixed, Vec2>::second);
    return sorted;
}

/// Whether the body could go a few paces to either side, keeping to the floor, and rise by its own height.
bool has_room(World& world, Body body) {
    const Vec2 up = world.options().up;
    const Fixed height = world.bounds(body).h;
    const Vec2 rise = (up == Vec2{} ? Vec2{0, -1} : up) * height;
    if (world.move(body, rise, {.trial = true}).hit) return false;
    return std::ranges::all_of(std::initializer_list<int>{-2, 2}, [&](int paces) {
        const Vec2 aside = Vec2{rise.y, rise.x} * paces;
        if (up == Vec2{}) return !world.move(body, aside, {.trial = true}).hit;
        const WalkResult result = world.walk(body, aside, {.trial = true});
        return result.floor && !result.wall;
    });
}

}  // namespace

std::optional<std::size_t> find_start(const levels::Level& level) {
    // Parents come first, and a child of the player's object is a player.
    std::map<std::string, int> of_kind;
    for (const levels::LevelKind& kind : level.kinds)
        of_kind[kind.name] = std::max(start_score(kind.name), of_kind[kind.parent]);

    std::optional<std::size_t> best;
    int best_score = 0;
    for (std::size_t i = 0; i < level.bodies.size(); ++i) {
        const levels::LevelBody& body = level.bodies[i];
        const BodyDef& def = body.def;
        if (def.role == Role::solid || !def.active) continue;
        // Games park a player outside the room, to place it by code.
        const Vec2 middle = bounds({def.shape, def.at, def.scale, def.angle}).centre();
        const bool outside =
            middle.x < 0 || middle.y < 0 || middle.x > level.size.x || middle.y > level.size.y;
        if (outside && level.format == levels::Format::gamemaker) continue;
        int score = std::max({start_score(body.name), start_score(body.kind), of_kind[body.kind]});
        if (score == 0 && start_score(body.layer) > 0) score = 1;
        if (body.def.role == Role::actor) score = score * 10 + 1;
        if (score > best_score) best = i;
        best_score = std::max(best_score, score);
    }
    return best;
}

Fixed guess_size(const levels::Level& level, const Rect& start) {
    std::vector<Fixed> cells;
    std::vector<Fixed> thicknesses;
    for (const levels::LevelBody& body : level.bodies) {
        const BodyDef& def = body.def;
        if (def.role != Role::solid) continue;
        const Rect box = bounds({def.shape, {}, def.scale, def.angle});
        if (def.shape.type() == ShapeType::tiles) cells.push_back(box.h / std::max(def.shape.rows(), 1));
        if (box.w > 0 && box.h > 0) thicknesses.push_back(std::min(box.w, box.h));
    }
    // With no tiles, a typical wall stands for one, within what the size of the level makes likely.
    Fixed tile = 16;
    if (!cells.empty()) {
        tile = median(cells);
    } else if (!thicknesses.empty()) {
        const Fixed most = std::max<Fixed>(std::min(level.size.x, level.size.y) / 16, 16);
        tile = clamp(median(thicknesses), 8, std::min<Fixed>(most, 64));
    }
    // A player within one tile fits every gap. Where tiles are small or absent, the level's own is a better
    // guide.
    if ((cells.empty() || tile < 16) && start.h >= tile && start.h <= tile * 4) tile = start.h;
    return clamp(tile / 16, 0.125, 64);
}

bool seems_top_down(const levels::Level& level) {
    const auto says_so = [](const std::string& name) {
        const std::vector<std::string> words = words_of(name);
        return std::accumulate(words.begin(), words.end(), std::string()).find("topdown") !=
               std::string::npos;
    };
    return level.seems_top_down || level.up == Vec2{} || says_so(level.name) ||
           (!level.files.empty() && says_so(level.files.front()));
}

std::optional<Vec2> free_spot_near(const World& world, Body body, Vec2 wish, const Rect* within) {
    const Fixed reach = world.bounds(body).h * 4;
    for (const Vec2 at : spots_in({wish.x - reach, wish.y - reach, reach * 2, reach * 2}, 32)) {
        if ((within == nullptr || holds(*within, at)) && world.fits(body, at)) return at;
    }
    return {};
}

std::optional<Vec2> free_spot_in(World& world, Body body, const Rect& area) {
    const Vec2 down = -world.options().up;
    const Vec2 drop = down * std::max(area.w, area.h);
    const Fixed inset = std::min({world.bounds(body).h, area.w / 2, area.h / 2});
    std::optional<Vec2> cramped;
    for (const Vec2 at :
         spots_in({area.x + inset, area.y + inset, area.w - inset * 2, area.h - inset * 2}, 96)) {
        if (!world.fits(body, at)) continue;
        world.place(body, at);
        if (down != Vec2{} && !world.move(body, in_range(at + drop) - at, {.response = Response::stop}).hit)
            continue;
        if (!holds(area, world.position(body))) continue;
        if (has_room(world, body)) return world.position(body);
        if (!cramped) cramped = world.position(body);
    }
    return cramped;
}

}  // namespace abut::play
