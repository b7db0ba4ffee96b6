#include "spawn.hpp"

#include "camera.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace abut::play {
namespace {

/// Lower case, with no separators: "obj_Player" and "Top-down" become "objplayer" and "topdown".
std::string plain(const std::string& name) {
    std::string letters;
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isalpha(byte) != 0) letters += static_cast<char>(std::tolower(byte));
    }
    return letters;
}

/// How sure it is that a name means the player's start. It must be made of such words alone, for
/// "player_door" and "enemy spawn" are something else.
int start_score(const std::string& name) {
    static constexpr std::pair<std::string_view, int> words[] = {
        {"player", 4}, {"hero", 4},  {"spawner", 1},  {"spawn", 2}, {"starting", 2},
        {"start", 2},  {"point", 0}, {"position", 0}, {"pos", 0},   {"level", 0},
        {"object", 0}, {"obj", 0},   {"o", 0}};
    const std::string letters = plain(name);
    int score = 0;
    for (std::string_view rest = letters; !rest.empty();) {
        const auto* word =
            std::ranges::find_if(words, [&](const auto& known) { return rest.starts_with(known.first); });
        if (word == std::end(words)) return 0;
        rest.remove_prefix(word->first.size());
        score += word->second;
    }
    return score;
}

Fixed median(std::vector<Fixed> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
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
    std::optional<std::size_t> best;
    int best_score = 0;
    for (std::size_t i = 0; i < level.bodies.size(); ++i) {
        const levels::LevelBody& body = level.bodies[i];
        if (body.def.role == Role::solid || !body.def.active) continue;
        int score = std::max(start_score(body.name), start_score(body.kind));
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
        return plain(name).find("topdown") != std::string::npos;
    };
    if (level.up == Vec2{} || says_so(level.name) || (!level.files.empty() && says_so(level.files.front())))
        return true;
    // A floor that blocks nothing is one that is looked down on.
    return std::ranges::any_of(level.layers, [&](const levels::TileLayer& layer) {
        const std::string name = plain(layer.name);
        const auto blocks = [&](const levels::LevelBody& body) {
            return body.layer == layer.name && body.def.role == Role::solid;
        };
        return (name == "floor" || name == "ground") && layer.tiles > 0 &&
               std::ranges::none_of(level.bodies, blocks);
    });
}

std::optional<Vec2> free_spot_near(const World& world, Body body, Vec2 wish) {
    const Fixed reach = world.bounds(body).h * 4;
    for (const Vec2 at : spots_in({wish.x - reach, wish.y - reach, reach * 2, reach * 2}, 32)) {
        if (world.fits(body, at)) return at;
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
        if (has_room(world, body)) return world.position(body);
        if (!cramped) cramped = world.position(body);
    }
    return cramped;
}

}  // namespace abut::play
