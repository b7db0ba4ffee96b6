// Each reader on its fixtures, against geometry worked out from the format's rules.
#include "support.hpp"

#include <algorithm>

namespace abut::levels::test {
namespace {

/// The centres of squares of side `step`, as '#' where the body holds them, with '/' between rows.
std::string picture(const LevelBody& body, Vec2 corner, int columns, int rows, Fixed step = 1) {
    std::string text;
    for (int y = 0; y < rows; ++y) {
        if (y > 0) text += '/';
        for (int x = 0; x < columns; ++x)
            text += contains(placed(body), corner + Vec2(x + 0.5, y + 0.5) * step) ? '#' : '.';
    }
    return text;
}

std::string box_of(const LevelBody& body) {
    const Rect box = bounds(placed(body));
    std::ostringstream text;
    text.precision(5);
    text << box.x.to_double() << ' ' << box.y.to_double() << ' ' << box.w.to_double() << ' '
         << box.h.to_double();
    return text.str();
}

Level cave() {
    return loaded(fixture("gamemaker/Cave.yyp"), {.level = "rm_cave", .solid = {"obj_wall", "Rocks"}});
}

TEST(GameMaker, ListsRoomsInTheirOrderAndTakesTheFirstWithWalls) {
    EXPECT_EQ(list(fixture("gamemaker/Cave.yyp")).names, (std::vector<std::string>{"rm_init", "rm_cave"}));
    EXPECT_TRUE(list(fixture("gamemaker/rooms/rm_cave/rm_cave.yy")).names.empty());
    const Level level = loaded(fixture("gamemaker/Cave.yyp"));
    EXPECT_EQ(level.name, "rm_cave");
    EXPECT_EQ(level.format, Format::gamemaker);
    EXPECT_EQ(level.size, Vec2(320, 180));
    EXPECT_TRUE(says(level.guesses.at(0), {"rm_cave"}));
    EXPECT_EQ(loaded(fixture("gamemaker/Cave.yyp"), {.solid = {"Rocks"}}).name, "rm_cave");
    EXPECT_EQ(loaded(fixture("gamemaker/rooms/rm_init/rm_init.yy")).name, "rm_init");
}

TEST(GameMaker, KindsKeepTheirParentsAndIgnoredInstancesAreOnlyCounted) {
    const Level level = cave();
    EXPECT_EQ(level.objects, 12U);
    EXPECT_EQ(cast_of(level), "Rocks floor turned slope mirrored upended");
    World world;
    const std::vector<Body> handles = add(world, level, {1000, 0});
    const RayHit hit = world.raycast({1013.5, 0}, {1013.5, 30}, {.kinds = world.find_kind("obj_wall")});
    EXPECT_EQ(hit.point, Vec2(1013.5, 11));
    EXPECT_EQ(
        level.bodies.at(static_cast<std::size_t>(std::ranges::find(handles, hit.body) - handles.begin()))
            .name,
        "slope");
}

TEST(GameMaker, PreciseMasksJoinFramesAboveTheToleranceWithinTheBox) {
    const Level level = cave();
    EXPECT_EQ(picture(body(level, "slope"), {10, 10}, 4, 4), "..../#.##/.###/####");
    EXPECT_EQ(picture(body(level, "mirrored"), {26, 10}, 4, 4), "..../##.#/###./####");
    EXPECT_EQ(picture(body(level, "upended"), {40, 10}, 4, 4), ".###/.###/..##/.#.#");
}

TEST(GameMaker, MasksPerFrameFollowTheImageIndex) {
    LevelBody blink = body(cave(), "blink");
    EXPECT_EQ(picture(blink, {50, 10}, 4, 4), "..../#.../..../....");
    ASSERT_EQ(blink.frames.size(), 2U);
    blink.def.shape = blink.frames[0];
    EXPECT_EQ(picture(blink, {50, 10}, 4, 4), "...#/..##/.###/####");
}

TEST(GameMaker, EllipsesAndDiamondsAreBitmaps) {
    const Level level = cave();
    EXPECT_EQ(picture(body(level, "ball"), {60, 10}, 8, 6),
              "..####../.######./########/########/.######./..####..");
    EXPECT_EQ(picture(body(level, "player"), {80, 10}, 7, 5), "...#.../.#####./#######/.#####./...#...");
}

TEST(GameMaker, OnlyARotatedRectangleTurns) {
    const Level level = cave();
    EXPECT_EQ(box_of(body(level, "turned")), "100 88.686 22.627 22.627");
    EXPECT_TRUE(contains(placed(body(level, "turned")), {100.5, 89}));
    EXPECT_TRUE(contains(placed(body(level, "beam")), {216, 91}));
    EXPECT_FALSE(contains(placed(body(level, "beam")), {216, 100}));
}

TEST(GameMaker, NineSliceBordersDoNotStretch) {
    const Level level = cave();
    EXPECT_EQ(box_of(body(level, "plank")), "202 44 67 24");
    EXPECT_EQ(box_of(body(level, "plank2")), "131 32 67 12");
    EXPECT_EQ(body(level, "plank").layer, "Planks");
}

TEST(GameMaker, TilesAreMirroredFlippedAndThenTurned) {
    const Level level = cave();
    EXPECT_EQ(picture(body(level, "Rocks"), {8, 40}, 32, 5),
              "##....##.........###....###...../"
              "#......##......#...#....#......./"
              "#......##......#.......#....#.../"
              "........##....##.....###....###./"
              "........................########");
    ASSERT_EQ(level.layers.size(), 2U);
    EXPECT_EQ(level.layers[0].tiles, 10U);
    EXPECT_EQ(level.layers[1].tiles, 1U);
}

TEST(GameMaker, VariablesAreInheritedAndOverridden) {
    const Level level = cave();
    EXPECT_EQ(body(level, "floor").properties, (Properties{{"grip", 0.5}, {"icy", false}, {"label", "12"}}));
    EXPECT_EQ(body(level, "slope").properties, (Properties{{"grip", 0.25}, {"icy", true}, {"label", "12"}}));
}

TEST(GameMaker, AMissingPictureIsAnErrorOnlyForWhatBlocks) {
    const Scratch scratch("gamemaker");
    std::filesystem::remove(scratch.path("sprites/speck.png"));
    std::filesystem::remove(scratch.path("sprites/sheet.png"));
    const Level level = loaded(scratch.path("Cave.yyp"), {.level = "rm_cave", .solid = {"obj_beam"}});
    ASSERT_EQ(level.warnings.size(), 1U);
    EXPECT_TRUE(says(level.warnings[0], {"speck.png"}));
    const Level failed = load(scratch.path("Cave.yyp"), {.level = "rm_cave", .solid = {"obj_wall"}});
    EXPECT_TRUE(says(failed.error, {"speck.png", "cannot open"}));
    EXPECT_EQ(std::ranges::count(failed.files, scratch.path("sprites/speck.png")), 1);
}

TEST(Tiled, EveryEncodingGivesTheSameTiles) {
    const std::vector<std::string> names = {"csv", "plain", "base64", "zlib", "gzip", "zstd"};
    const Level level = loaded(fixture("tiled/encodings.tmx"), {.solid = names});
    for (const std::string& name : names) {
        EXPECT_EQ(picture(body(level, name), {}, 3, 2, 32), "#../.##") << name;
        EXPECT_EQ(picture(body(level, name + ":hook"), {64, 0}, 4, 4, 8), ".###/...#/...#/...#") << name;
        EXPECT_EQ(body(level, name + ":hook").properties, (Properties{{"grip", 0.5}}));
    }
}

TEST(Tiled, ChunksMayBeAnywhere) {
    const Level level = loaded(fixture("tiled/infinite.tmj"), {.solid = {"Near", "Far"}});
    EXPECT_EQ(picture(body(level, "Near"), {-96, -64}, 9, 4, 32), "#......../.##....../......#../.......##");
    EXPECT_EQ(picture(body(level, "Far"), {-3'200'000, -3'200'000}, 3, 2, 32), "#../.##");
    EXPECT_EQ(picture(body(level, "Far#2"), {3'200'000, 3'200'000}, 3, 2, 32), "#../.##");
    EXPECT_EQ(level.layers.at(2).tiles, 0U);
}

TEST(Tiled, ObjectsKeepTheirShapesClassesAndProperties) {
    const Level level = loaded(fixture("tiled/infinite.tmj"));
    const LevelBody& pill = body(level, "pill");
    EXPECT_EQ(pill.kind, "Pill");
    EXPECT_EQ(pill.id, "1");
    EXPECT_EQ(pill.properties, (Properties{{"depth", 2.0}, {"stats.speed", 1.5}}));
    EXPECT_EQ(picture(pill, {0, 100}, 20, 2, 2), ".##################./####################");
    EXPECT_EQ(body(level, "Spawn#2").def.at, Vec2(5, 6));
    EXPECT_EQ(body(level, "Spawn#2").def.shape.type(), ShapeType::empty);
    EXPECT_EQ(body(level, "note").def.shape.type(), ShapeType::empty);
    EXPECT_EQ(body(level, "bow").def.shape.type(), ShapeType::chain);
    EXPECT_TRUE(says(level.warnings.at(0), {"object 5", "crosses"}));

    const Level xml = loaded(fixture("tiled/objects.tmx"));
    EXPECT_EQ(xml.properties, (Properties{{"music", "cave.ogg"}}));
    EXPECT_EQ(body(xml, "slab").properties,
              (Properties{{"icy", true}, {"sign", "two\nlines & more"}, {"stats.speed", 1.5}}));
    EXPECT_EQ(body(xml, "ball").def.shape.type(), ShapeType::circle);
    EXPECT_EQ(body(xml, "wire").def.shape.points(), (std::vector<Vec2>{{0, 0}, {40, -40}, {100, -10}}));
}

TEST(Tiled, ATemplateGivesDefaultsAndHasItsOwnTileSet) {
    const Level level = loaded(fixture("tiled/templates.tmx"));
    const LevelBody& first = body(level, "hanger");
    EXPECT_EQ(first.kind, "hook");
    EXPECT_EQ(first.def.angle, Fixed(10));
    EXPECT_EQ(first.def.scale, Scale(2, 1));
    EXPECT_EQ(first.properties, (Properties{{"grip", 0.5}, {"load", 4.0}, {"note", "from the template"}}));
    EXPECT_EQ(picture(body(level, "hanger#2"), {380, 316}, 4, 4, 8), "###./###./#.../#...");
    EXPECT_EQ(level.files, (std::vector{fixture("tiled/templates.tmx"), fixture("tiled/towers.json"),
                                        fixture("tiled/tower.png"), fixture("tiled/hook.tx"),
                                        fixture("tiled/shapes.tsx"), fixture("tiled/shapes.png")}));
}

TEST(Tiled, TilesCanBeFittedToTheGrid) {
    Scratch scratch;
    const auto box = [&](const std::string& attributes) {
        const std::string map =
            replaced(tiled_map(tile_layer("Walls", "1,0,0,0,0,0,0,0")), "'1' tilewidth='16' tileheight='16'",
                     "'1' tilewidth='64' tileheight='32' " + attributes);
        return picture(body(loaded(scratch.write("a.tmx", map)), "Walls"), {}, 5, 4, 4);
    };
    EXPECT_EQ(box(""), "#####/#####/#####/#####");
    EXPECT_EQ(box("tilerendersize='grid'"), "####./####./####./####.");
    EXPECT_EQ(box("tilerendersize='grid' fillmode='preserve-aspect-fit'"), "...../####./####./.....");
}

TEST(Ldtk, LevelsAreNamedWithinTheirWorlds) {
    const std::string path = fixture("ldtk/Mine.ldtk");
    EXPECT_EQ(list(path).names,
              (std::vector<std::string>{"Upper/Shaft", "Upper/Pit", "Lower/Pit", "Lower/Lake"}));
    EXPECT_EQ(loaded(path, {.level = "shaft"}).offset, Vec2(256, -64));
    EXPECT_EQ(loaded(path, {.level = "Lower/Pit"}).offset, Vec2(0, 0));
    EXPECT_TRUE(says(load(path, {.level = "Pit"}).error, {"more than one", "Upper/Pit", "Lower/Pit"}));
    EXPECT_TRUE(says(load(path, {.level = "Attic"}).error, {"no level \"Attic\"", "Lower/Lake"}));
}

TEST(Ldtk, EachIntGridValueIsABody) {
    const std::string path = fixture("ldtk/Mine.ldtk");
    const Level level = loaded(path);
    EXPECT_EQ(cast_of(level), "Cells:platform=one_way Cells:dirt");
    EXPECT_EQ(box_of(body(level, "Cells:ladder")), "32 4 16 32");
    EXPECT_EQ(box_of(body(level, "Cells:dirt")), "0 36 64 16");
    for (const char* name : {"dirt", "1", "Cells:1", "Cells:dirt", "earth"}) {
        EXPECT_EQ(cast_of(loaded(path, {.solid = {name, "unused", "Cells:8", "Ghost"}})), "Cells:dirt")
            << name;
    }
    EXPECT_EQ(cast_of(loaded(path, {.solid = {"Cells"}, .sensor = {"ladder"}})),
              "Cells:platform Cells:7 Cells:dirt");
}

TEST(Ldtk, EntitiesHangFromTheirPivots) {
    const Level level = loaded(fixture("ldtk/Mine.ldtk"), {.actor = {"alive"}});
    const LevelBody& player = body(level, "Player");
    EXPECT_EQ(player.def.at, Vec2(23, 32));
    EXPECT_EQ(box_of(player), "19 20 9 12");
    EXPECT_EQ(player.def.role, Role::actor);
    EXPECT_EQ(player.properties, (Properties{{"lives", 3.0}, {"patrol.0.cx", 1.0}, {"patrol.0.cy", 2.0}}));
    EXPECT_EQ(body(level, "Player#2").id, "a2");
    EXPECT_EQ(level.properties, (Properties{{"dark", true}}));
}

TEST(Ldtk, TilesAnswerToTheirTagsEvenUnderOthers) {
    const Level level = loaded(fixture("ldtk/Mine.ldtk"), {.solid = {"Hard", "Auto"}});
    EXPECT_EQ(box_of(body(level, "Art")), "0 0 16 16");
    EXPECT_EQ(box_of(body(level, "Auto")), "48 16 16 16");
}

TEST(Ldtk, ALevelInItsOwnFileLoadsByEitherPath) {
    for (const Level& level :
         {loaded(fixture("ldtk/Mine.ldtk"), {.level = "Lake"}), loaded(fixture("ldtk/Mine/Lake.ldtkl"))}) {
        EXPECT_EQ(level.name, "Lower/Lake");
        EXPECT_EQ(box_of(body(level, "Cells:dirt")), "16 16 16 16");
        EXPECT_EQ(level.files.size(), 2U);
    }
}

TEST(Png, EveryColourTypeGivesTheSameMask) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(fixture("png"))) {
        const Level level = loaded(entry.path().string());
        EXPECT_EQ(picture(level.bodies.at(0), {}, 9, 5), "#......../##.....#./###....../####..###/#########")
            << level.name;
        EXPECT_EQ(cast_of(level), level.name);
        EXPECT_EQ(level.size, Vec2(9, 5));
        ++count;
    }
    EXPECT_EQ(count, 12);
    EXPECT_EQ(picture(loaded(fixture("png/rgb.png"), {.solid = {"light"}}).bodies.at(0), {}, 9, 2),
              ".########/..#####.#");
}

std::string as_utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
}

TEST(SavedFiles, MarksLineEndsAndEncodingsChangeNothing) {
    for (const auto& [folder, entry] : {std::pair("gamemaker", "Cave.yyp"),
                                        {"tiled", "tiles.tmx"},
                                        {"tiled", "objects.tmx"},
                                        {"tiled", "infinite.tmj"},
                                        {"ldtk", "Mine.ldtk"}}) {
        const Level clean = loaded(fixture(folder) + "/" + entry);
        for (const bool wide : {false, true}) {
            Scratch scratch(folder);
            for (const std::string& file : clean.files) {
                if (file.ends_with(".png")) continue;
                const std::string text = replaced(contents(file), "\n", "\r\n");
                scratch.write(file.substr(fixture(folder).size() + 1),
                              wide ? as_utf16(text) : "\xEF\xBB\xBF" + text);
            }
            const Level level = loaded(scratch.path(entry));
            EXPECT_EQ(world_of(level).hash(), world_of(clean).hash()) << entry;
            EXPECT_EQ(level.bodies.at(0).properties, clean.bodies.at(0).properties) << entry;
        }
    }
}

TEST(SavedFiles, PathsMayHaveBackslashesAnotherCaseAndOtherAccents) {
    Scratch scratch;
    scratch.write("Tile sets/E\xCC\x81t\xC3\xA9.TSX",
                  contents(fixture("tiled/shapes.tsx")));  // With no picture.
    const std::string map = replaced(contents(fixture("tiled/encodings.tmx")), "shapes.tsx",
                                     "..\\tile SETS\\\xC3\xA9t\xC3\xA9.tsx");
    const Level level = loaded(scratch.write("maps/for\xC3\xAAt 1.tmx", map));
    EXPECT_EQ(level.name, "for\xC3\xAAt 1");
    EXPECT_EQ(world_of(level).hash(), world_of(loaded(fixture("tiled/encodings.tmx"))).hash());
    EXPECT_EQ(loaded(scratch.write("latin.tmx", tiled_map(tile_layer("\xC9t\xE9")))).layers.at(0).name,
              "\xC3\x89t\xC3\xA9");
}

}  // namespace
}  // namespace abut::levels::test
