// The readers against the outside world: real projects, and Tiled's own drawing of a map.
#include "support.hpp"

#include <png.h>

#include <algorithm>
#include <cstdlib>

namespace abut::levels::test {
namespace {

std::string corpus() { return ABUT_SHARED_DIR "/levels/"; }

TEST(RealLevels, MatchTheCountsMadeByAnotherParser) {
    std::ifstream table(corpus() + "expected.tsv");
    if (!table) GTEST_SKIP() << "no real levels in " << corpus();
    std::string line;
    std::getline(table, line);
    int rows = 0;
    for (; std::getline(table, line); ++rows) {
        std::istringstream fields(line);
        std::string path;
        std::string name;
        std::getline(std::getline(fields, path, '\t'), name, '\t');
        const Level level = loaded(corpus() + path, {.level = name == "-" ? "" : name});
        std::ostringstream row;
        row << path << '\t' << name << '\t' << format_name(level.format) << '\t' << level.size.x.to_int()
            << '\t' << level.size.y.to_int() << '\t' << level.objects << '\t'
            << (level.layers.empty() ? "-" : "");
        for (const TileLayer& layer : level.layers)
            row << (&layer == level.layers.data() ? "" : ";") << layer.name << '=' << layer.tiles;
        EXPECT_EQ(row.str(), line.substr(0, line.rfind('\t')));
    }
    EXPECT_GT(rows, 0);
}

/// What the refusal of a file that is not an orthogonal map must name; "" if it should load.
std::string reason_to_refuse(const std::string& text) {
    for (const char* orientation : {"isometric", "staggered", "hexagonal", "oblique"}) {
        const std::size_t at = text.find(std::string("orientation=\"") + orientation);
        if (at < text.find("<tileset")) return orientation;
    }
    const bool tiled_part =
        text.find("\"layers\"") == std::string::npos && text.find("<map") == std::string::npos;
    return tiled_part ? "is not a level" : "";
}

TEST(RealLevels, AllLoadOrAreRefusedByName) {
    if (!std::filesystem::exists(corpus())) GTEST_SKIP() << "no real levels in " << corpus();
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus())) {
        const std::string path = entry.path().string();
        const std::string extension = entry.path().extension().string() + " ";
        if (extension == " ") continue;
        if (std::string_view(".tmx .tmj .json .tsx .tsj .tx .world ").find(extension) !=
            std::string_view::npos) {
            if (const std::string reason = reason_to_refuse(contents(path)); !reason.empty()) {
                EXPECT_TRUE(says(load(path).error, {reason.c_str()})) << path;
                continue;
            }
        } else if (std::string_view(".yyp .ldtk .ldtkl ").find(extension) == std::string_view::npos) {
            continue;
        }
        std::vector<std::string> names = list(path).names;
        if (names.empty()) names.emplace_back();
        for (const std::string& name : names) {
            const Level level = load(path, {.level = name});
            EXPECT_EQ(level.error, "");
            EXPECT_EQ(world_of(level).size(), level.bodies.size());
            ++count;
        }
    }
    RecordProperty("levels", count);
    EXPECT_GT(count, 0);
}

/// The pixels that tmxrasterizer draws anything on. None if it is not installed.
struct Drawing {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> grey_and_alpha;

    explicit Drawing(const std::string& map) {
        const Scratch scratch;
        const std::string file = scratch.path("map.png");
        const std::string command =
            "QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing '" + map + "' '" + file + "'";
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        if (std::system(command.c_str()) != 0 || png_image_begin_read_from_file(&image, file.c_str()) == 0)
            return;
        image.format = PNG_FORMAT_GA;
        grey_and_alpha.resize(PNG_IMAGE_SIZE(image));
        if (png_image_finish_read(&image, nullptr, grey_and_alpha.data(), 0, nullptr) == 0) return;
        width = static_cast<int>(image.width);
        height = static_cast<int>(image.height);
    }

    [[nodiscard]] bool at(int x, int y) const {
        return x >= 0 && y >= 0 && x < width && y < height &&
               grey_and_alpha[2 * static_cast<std::size_t>(y * width + x) + 1] > 0;
    }
};

/// Every pixel that is drawn is within `slack` of a body, and every pixel centre in a body is within 1 px of
/// one drawn.
void expect_as_drawn(const std::string& map, Fixed slack) {
    if (std::system("command -v tmxrasterizer >/dev/null") != 0)
        GTEST_SKIP() << "tmxrasterizer (package tiled) is not installed";
    const Drawing drawing(map);
    const Level level = loaded(map, {.solid = {"All"}});
    const World world = world_of(level);
    const auto is_start_dot = [&](Vec2 point) {  // Tiled marks the first point of a polygon or polyline.
        return std::ranges::any_of(level.bodies, [&](const LevelBody& each) {
            return !each.def.shape.points().empty() && length(point - each.def.at) < 6;
        });
    };
    int drawn = 0;
    int wrong = 0;
    for (int y = 0; y < drawing.height; ++y) {
        for (int x = 0; x < drawing.width; ++x) {
            const Vec2 centre(x + 0.5, y + 0.5);
            bool agrees = false;
            if (drawing.at(x, y)) {
                ++drawn;
                agrees = world.overlap({Shape::circle(0, 0, slack), centre}) || is_start_dot(centre);
            } else {
                agrees = !world.point(centre) || drawing.at(x - 1, y) || drawing.at(x + 1, y) ||
                         drawing.at(x, y - 1) || drawing.at(x, y + 1);
            }
            if (!agrees && ++wrong <= 5) ADD_FAILURE() << "differs at " << x << ", " << y;
        }
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_GT(drawn, 10'000);
}

// These tiles' pictures are their collision shapes, and some are stretched to twice their size or more.
TEST(Rasterizer, DrawsFlippedAndTurnedTilesWhereTheyCollide) {
    expect_as_drawn(fixture("tiled/tiles.tmx"), 2);
}

// An outline reaches 1 px out, its shadow is a pixel's diagonal away, and smoothing adds half a diagonal.
TEST(Rasterizer, DrawsTurnedObjectsWhereTheyCollide) { expect_as_drawn(fixture("tiled/objects.tmx"), 3.125); }

}  // namespace
}  // namespace abut::levels::test
