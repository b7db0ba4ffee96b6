// Runs the real `abut` command.
#include <abut/version.hpp>

#include <png.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "scenes/scratch.hpp"

namespace abut::test {
namespace {

struct Png {
    png_image image{};
    std::vector<std::uint8_t> pixels;

    explicit Png(const std::string& path) {
        image.version = PNG_IMAGE_VERSION;
        EXPECT_NE(png_image_begin_read_from_file(&image, path.c_str()), 0);
        image.format = PNG_FORMAT_RGB;
        pixels.resize(std::size_t{3} * image.width * image.height);
        EXPECT_NE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), 0);
    }

    [[nodiscard]] std::array<int, 3> at(std::size_t x, std::size_t y) const {
        const std::size_t i = 3 * ((y * image.width) + x);
        return {pixels.at(i), pixels.at(i + 1), pixels.at(i + 2)};
    }
};

class Command : public Scratch {
protected:
    void SetUp() override {
        Scratch::SetUp();
        write("room.json", R"({"abut": 1, "size": [64, 32], "bodies": [
            {"name": "<ramp> & \"co\"", "kind": "rock", "shape": {"polygon": [[0, 32], [32, 32], [32, 0]]}, "at": [32, 0]},
            {"name": "post", "shape": {"tiles": {"size": [2.5, 2.5], "rows": ["##", "##", "##"]}}, "at": [-20, -8]},
            {"name": "coin", "kind": "coin", "role": "sensor", "shape": {"circle": [10, 10, 3]}}],
            "steps": [{"op": "raycast", "from": [0, 24], "to": [64, 24], "expect": {"point": [40, 24]}}]})");
    }

    /// Runs it in the scratch folder, with no display, and gives its exit status.
    int abut(const std::string& arguments) {
        const std::string line = "cd '" + path("") +
                                 "' && unset DISPLAY WAYLAND_DISPLAY && '" ABUT_COMMAND "' >out 2>err " +
                                 arguments;
        const int status = std::system(line.c_str());
        out = read("out");
        err = read("err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    std::string out;
    std::string err;
};

TEST_F(Command, HelpAndVersion) {
    EXPECT_EQ(abut("--version"), 0);
    EXPECT_EQ(out, "abut " ABUT_VERSION "\n");
    for (const std::string name : {"run", "cast", "info", "render", "convert", "play", "example"}) {
        EXPECT_EQ(abut("--help"), 0);
        EXPECT_TRUE(says(out, name));
        EXPECT_EQ(abut(name + " --help"), 0);
        EXPECT_TRUE(says(out, "abut " + name));
    }
}

TEST_F(Command, WithNoDisplayRunsTheExample) {
#ifdef __APPLE__
    GTEST_SKIP() << "there is always a display";
#endif
    EXPECT_EQ(abut(""), 0);
    EXPECT_TRUE(says(out, "hits the wall at (64, "));
    EXPECT_TRUE(says(out, "hits the hill"));
    EXPECT_TRUE(says(out, "hits the moon"));
    EXPECT_TRUE(says(out, "pinned against the wall"));
    EXPECT_EQ(err, "");
    const std::string first = out;
    EXPECT_EQ(abut("example"), 0);
    EXPECT_EQ(out, first);
}

TEST_F(Command, RunGivesEachStatus) {
    EXPECT_EQ(abut("run room.json"), 0);
    EXPECT_EQ(err, "");
    const std::string line = out;
    EXPECT_EQ(abut("run - <room.json"), 0);
    EXPECT_EQ(out, line);
    EXPECT_EQ(abut("cast room.json --from 0,24 --to 64,24 --json"), 0);
    EXPECT_EQ(out, line);

    write("unmet.json", R"({"abut": 1, "level": {"path": "room.json"}, "steps": [
        {"op": "point", "at": [-19, -7], "expect": {"bodies": []}}, {"op": "point", "at": [0, 0]}]})");
    EXPECT_EQ(abut("run - <unmet.json"), 1);
    EXPECT_EQ(out, "{\"bodies\": [\"post\"]}\n{\"bodies\": []}\n");
    EXPECT_TRUE(says(err, R"(steps[0] (point): bodies: expected [], got ["post"])"));
}

TEST_F(Command, BadInputGivesStatus2AndACause) {
    write("broken.json", "{\"abut\": 1,\n \"bodies\": [}");
    const std::vector<std::array<std::string, 2>> cases = {
        {"run absent.json", "absent.json"},
        {"run broken.json", "broken.json:2:"},
        {"info broken.json", "broken.json:2:"},
        {"run", "SCENE"},
        {"launch", "launch"},
        {"info room.json --fast", "--fast"},
        {"info room.json --solid rokc", "rock"},
        {"cast room.json --from 1,2", "--to"},
        {"cast room.json --from 1 --to 1,2", "X,Y"},
        {"cast room.json --from 1,2,3 --to 1,2", "X,Y"},
        {"cast room.json --from 1,2 --to nan,2", "--to"},
        {"cast room.json --from 1,2 --to 5e6,2", "range"},
        {"cast room.json --from 1,2 --to 3,4 --kind cion", "cion"},
        {"cast room.json --from 1,2 --to 3,4 --ignore pots", "pots"},
        {"cast room.json --from 1,2 --to 3,4 --png no/shot.png", "no/shot.png"},
        {"render room.json -o room.gif", ".png or .svg"},
        {"render room.json -o room.png --zoom 1000", "limit"},
        {"render room.json -o room.png --view 0,0,0,5", "--view"},
        {"play absent.tmx", "abut"},
    };
    for (const auto& [arguments, cause] : cases) {
        EXPECT_EQ(abut(arguments), 2) << arguments;
        EXPECT_TRUE(says(err, cause)) << arguments;
        EXPECT_EQ(out, "") << arguments;
    }
    EXPECT_EQ(files_under(path(""), {".png", ".gif"}).size(), 0U);
    EXPECT_EQ(abut("run room.json >&-"), 2);
}

TEST_F(Command, CastTakesNegativeCoordinatesAndFilters) {
    EXPECT_EQ(abut("cast --solid rock room.json --from -30.5,-4 --to -.5,-4"), 0);
    EXPECT_EQ(out, "hit       post\npoint     (-20, -4)\nnormal    (-1, 0)\ndistance  10.5\n");
    EXPECT_EQ(abut("cast room.json --from=-30,-4 --to '0, -4' --ignore post"), 0);
    EXPECT_EQ(out, "hit       nothing\nend       (0, -4)\ndistance  30\n");
    EXPECT_EQ(abut("cast room.json --from 0,10 --to 64,10 --kind coin"), 0);
    EXPECT_TRUE(says(out, "hit       coin (coin)\npoint     (7, 10)"));
}

TEST_F(Command, InfoSaysWhatIsSolid) {
    EXPECT_EQ(abut("info room.json --solid coin"), 0);
    EXPECT_TRUE(says(out, "solid    no kind (1), coin (1), rock (1)\n"));
    EXPECT_EQ(abut("info room.json --json"), 0);
    EXPECT_TRUE(says(out, R"("width": 64, "height": 32, "objects": 3, "layers": [])"));
    EXPECT_TRUE(says(out, R"("sensor": {"coin": 1})"));
}

TEST_F(Command, RenderDrawsTheGeometry) {
    ASSERT_EQ(abut("render room.json -o a.png --view -24,-16,96,56 --zoom 4.5"), 0);
    const Png png(path("a.png"));
    ASSERT_EQ(png.image.width, 432U);
    ASSERT_EQ(png.image.height, 252U);
    const auto at = [&](double x, double y) {
        return png.at(static_cast<std::size_t>((x + 24) * 4.5), static_cast<std::size_t>((y + 16) * 4.5));
    };
    const auto solid = at(60, 28);
    EXPECT_EQ(at(50, 15), solid);
    EXPECT_NE(at(49, 13), solid);
    // No seam shows between tiles.
    for (int i = 0; i < 16; ++i) EXPECT_EQ(at(-19.4 + (i / 4.5), -7.4 + (i / 4.5)), solid) << i;

    ASSERT_EQ(abut("render room.json -o b.png --view -24,-16,96,56 --zoom 4.5 --steps"), 0);
    const Png shot(path("b.png"));
    EXPECT_GT(shot.at(200, 180)[0], 200);
    EXPECT_LT(png.at(200, 180)[0], 100);

    ASSERT_EQ(abut("render room.json -o c.SVG --labels"), 0);
    EXPECT_TRUE(says(read("c.SVG"), "<svg "));
}

TEST_F(Command, RenderWritesAnyName) {
    write("odd.json", R"({"abut": 1, "bodies": [
        {"name": "<a> & \uffff\ufdd0\u0000\u001b \u58c1", "shape": {"box": [0, 0, 40, 8]}}]})");
    for (const std::string name : {"odd.png", "odd.svg"}) {
        ASSERT_EQ(abut("render odd.json -o " + name), 0);
        const std::string bare = read(name);
        ASSERT_EQ(abut("render odd.json --labels -o " + name), 0) << err;
        EXPECT_GT(read(name).size(), bare.size());
    }
    EXPECT_TRUE(
        std::ranges::all_of(read("odd.svg"), [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
}

TEST_F(Command, NeverWritesOverAnInput) {
    const std::string room = read("room.json");
    write("outer.json", R"({"abut": 1, "level": {"path": "room.json"}})");
    std::filesystem::create_symlink("room.json", path("link.png"));
    for (const char* arguments :
         {"convert room.json -o ./room.json", "convert outer.json -o room.json",
          "render room.json -o link.png", "cast room.json --from 0,0 --to 1,1 --png room.json"}) {
        EXPECT_EQ(abut(arguments), 2) << arguments;
        EXPECT_EQ(read("room.json"), room);
    }
    EXPECT_EQ(abut("convert outer.json -o copy.json"), 0);
    EXPECT_EQ(abut("convert outer.json -o -"), 0);
    EXPECT_EQ(out, read("copy.json"));
    EXPECT_EQ(abut("cast copy.json --from 0,24 --to 64,24"), 0);
    EXPECT_TRUE(says(out, "(40, 24)"));
}

class RealLevels : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        if (!std::filesystem::exists(ABUT_SHARED_DIR "/levels"))
            GTEST_SKIP() << "no " ABUT_SHARED_DIR "/levels";
    }
    std::string tower = "'" ABUT_SHARED_DIR "/levels/gamemaker/libretower/LibreTower.yyp'";
};

TEST_F(RealLevels, AShotHitsAPixelSlopeInAGameMakerRoom) {
    ASSERT_EQ(abut("cast " + tower +
                   " --level agm_3 --solid obj_solid --from 1100,500 --to 820,820 --png shot.png"),
              0);
    EXPECT_TRUE(says(out, "inst_176265C3"));
    EXPECT_TRUE(says(out, "(895, 734.2857"));
    EXPECT_GT(Png(path("shot.png")).image.width, 1568U);
}

TEST_F(RealLevels, InfoListsAProjectAndCountsARoom) {
    EXPECT_EQ(abut("info " + tower), 0);
    EXPECT_TRUE(says(out, "\n  agm_3\n"));
    EXPECT_EQ(abut("info " + tower + " --level agm_3 --json"), 0);
    EXPECT_TRUE(says(
        out,
        R"("width": 1568, "height": 1080, "objects": 60, "layers": [{"name": "Tiles_1", "tiles": 875}])"));
}

}  // namespace
}  // namespace abut::test
