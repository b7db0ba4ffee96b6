// Each reader on its fixtures, against geometry worked out from the format's rules.
#include "support.hpp"

#include <png.h>

#include <algorithm>
#include <array>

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

TEST(Tiled, TilesKeepTheirNumbers) {
    Scratch scratch;
    const std::string map = tiled_map(tile_layer("L", "0,0,0,0,7,2147483951,12,65537"));
    const Level level = loaded(scratch.write("a.tmx", map), {.solid = {"L"}});
    const World world = world_of(level);
    const auto under = [&](Fixed x) {
        const RayHit hit = world.raycast({x, 0}, {x, 30});
        return world.get(hit.body).shape.tile(hit.cell.x, hit.cell.y);
    };
    EXPECT_EQ(under(8), Tile{7});
    EXPECT_EQ(under(24), (Tile{.id = 303, .flip_x = true}));
    EXPECT_EQ(under(40), Tile{12});
    EXPECT_EQ(under(56), Tile{2});
    EXPECT_EQ(cast_of(level), "L L#2");
}

TEST(Tiled, EachShapeOfATileTakesItsOwnRole) {
    Scratch scratch;
    const std::string tile =
        "<tile id='0'><objectgroup><object type='spikes' width='16' height='8'/>"
        "<object type='base' y='8' width='16' height='8'/></objectgroup></tile>";
    const std::string path = scratch.write(
        "a.tmx", tiled_map(tile_layer("L", "1,1073741825,2,0,0,0,0,0") +
                               "<objectgroup><object name='trap' gid='1' y='48'/></objectgroup>",
                           tile));
    const Level apart = loaded(path, {.solid = {"base", "L"}, .sensor = {"spikes"}});
    EXPECT_EQ(picture(body(apart, "L:base"), {}, 6, 2, 8), "..##../##....");
    EXPECT_EQ(picture(body(apart, "L:spikes"), {}, 6, 2, 8), "##..../..##..");
    EXPECT_EQ(body(apart, "L:spikes").def.role, Role::sensor);
    const World world = world_of(apart);
    EXPECT_EQ(world.raycast({8, 20}, {8, 60}).point.y, 40);
    EXPECT_EQ(world.raycast({8, 20}, {8, 60}, {.kinds = world.find_kind("spikes")}).point.y, 32);

    const Level whole = loaded(path, {.solid = {"L", "trap"}});
    EXPECT_EQ(cast_of(whole), "L trap");
    EXPECT_EQ(picture(body(whole, "L"), {}, 6, 2, 8), "######/######");
    EXPECT_EQ(box_of(body(whole, "trap")), "0 32 16 16");
}

TEST(Tiled, PropertiesAreReadInEveryFormThatTiledHasSaved) {
    Scratch scratch;
    const std::string path = scratch.write("a.json", R"({"type": "map", "width": 2, "height": 1,
        "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "tilelayer", "name": "L", "width": 2, "height": 1, "data": [1, 2]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tileproperties": {"1": {"hard": true}}}],
        "properties": [{"name": "waves", "type": "list", "value": [{"type": "int", "value": 3},
            {"type": "list", "value": [{"type": "class", "value": {"type": "bat", "value": 2}}]}]}]})");
    const Level level = loaded(path, {.solid = {"hard"}});
    EXPECT_EQ(box_of(body(level, "L")), "8 0 8 8");
    EXPECT_EQ(level.properties,
              (Properties{{"waves.0", 3.0}, {"waves.1.0.type", "bat"}, {"waves.1.0.value", 2.0}}));
}

TEST(Tiled, GzipMayComeInSeveralMembers) {
    Scratch scratch;
    const std::string map = tiled_map(
        "<layer name='L' width='2' height='1'><data encoding='base64' "
        "compression='gzip'>H4sIAAAAAAACA2NkYGAAAHm4+JkEAAAAH4sIAAAAAAACA2NkYGAAAHm4+JkEAAAA</data></layer>");
    EXPECT_EQ(loaded(scratch.write("a.tmx", map)).layers.at(0).tiles, 2U);
}

TEST(Strays, AreLeftOutWithAWarningInEveryFormat) {
    const auto check = [](const char* folder, const char* entry, const char* file, const char* from,
                          const char* to) {
        Scratch scratch(folder);
        const Level before = loaded(scratch.path(entry));
        scratch.edit(file, from, to);
        const Level level = loaded(scratch.path(entry));
        EXPECT_EQ(level.bodies.size() + 1, before.bodies.size()) << file;
        EXPECT_EQ(level.objects, before.objects);
        EXPECT_TRUE(std::ranges::any_of(level.warnings, [](const std::string& warning) {
            return static_cast<bool>(says(warning, {"4,000,000 px", "left out"}));
        }));
    };
    check("gamemaker", "Cave.yyp", "rooms/rm_cave/rm_cave.yy", "\"x\":60", "\"x\":-2e9");
    check("tiled", "objects.tmx", "objects.tmx", "\"ball\" x=\"10", "\"ball\" x=\"1e300");
    check("tiled", "infinite.tmj", "infinite.tmj", "\"x\": -100000", "\"x\": -90000000");
    check("ldtk", "Mine.ldtk", "Mine.ldtk", "\"px\": [20, ", "\"px\": [5e6, ");
}

/// An LDtk level of 4 by 2 cells of 16 px with one layer, whose tiles are `side` px and whose tile 5 is
/// "Hard".
std::string ldtk_level(int side, const std::string& definition, const std::string& layer) {
    return R"({"defs": {"layers": [{"identifier": "L")" + definition + R"(}], "tilesets": [{"uid": 1,
        "enumTags": [{"enumValueId": "Hard", "tileIds": [5]}], "tileGridSize": )" +
           std::to_string(side) + R"(}]}, "levels": [{"identifier": "A", "pxWid": 64, "pxHei": 32,
        "layerInstances": [{"__identifier": "L", "__gridSize": 16, "__cWid": 4, "__cHei": 2,
        "__tilesetDefUid": 1, )" +
           layer + "}]}]}";
}

TEST(Ldtk, ATileHasItsOwnSize) {
    Scratch scratch;
    const auto drawn = [&](const std::string& definition, const std::string& flips) {
        const std::string layer =
            R"("__type": "Tiles", "gridTiles": [{"px": [16, 0], "t": 2, "f": )" + flips + "}]";
        const Level level =
            loaded(scratch.write("a.ldtk", ldtk_level(32, definition, layer)), {.solid = {"L"}});
        EXPECT_EQ(body(level, "L").def.shape.tile(0, 0).id, 3);
        return picture(body(level, "L"), {0, -16}, 4, 3, 16);
    };
    EXPECT_EQ(drawn("", "0"), "..../.##./.##.");
    EXPECT_EQ(drawn("", "1"), "..../##../##..");
    EXPECT_EQ(drawn(R"(, "tilePivotY": 1)", "0"), ".##./.##./....");
}

TEST(Ldtk, TheTilesThatRulesPlaceAnswerToTheirTags) {
    Scratch scratch;
    const std::string path = scratch.write("a.ldtk", ldtk_level(16, "", R"("__type": "IntGrid",
        "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 0],
        "autoLayerTiles": [{"px": [0, 0], "t": 5}, {"px": [16, 16], "t": 5}, {"px": [32, 16], "t": 6}])"));
    const auto solid = [&](const LoadOptions& options) {
        const World world = world_of(loaded(path, options));
        std::string cells;
        for (int i = 0; i < 8; ++i) cells += world.point({i % 4 * 16, i / 4 * 16}) ? '#' : '.';
        return cells;
    };
    EXPECT_EQ(solid({.solid = {"Hard"}}), "#....#..");
    EXPECT_EQ(solid({.solid = {"L"}}), "....###.");
    EXPECT_EQ(solid({.solid = {"L"}, .sensor = {"Hard"}}), "....#.#.");
    EXPECT_EQ(solid({}), "....###.");
}

TEST(Ldtk, AWordOfCustomDataIsATag) {
    Scratch scratch;
    const auto solid = [&](const std::string& data, const LoadOptions& options = {}) {
        const std::string text = ldtk_level(16, "", R"("__type": "Tiles",
            "gridTiles": [{"px": [0, 0], "t": 2}, {"px": [16, 0], "t": 3}])");
        const std::string marked = R"("customData": [{"tileId": 3, "data": ")" + data + R"("}], "enumTags")";
        const World world =
            world_of(loaded(scratch.write("a.ldtk", replaced(text, R"("enumTags")", marked)), options));
        return std::string(world.point({8, 8}) ? "#" : ".") + (world.point({24, 8}) ? "#" : ".");
    };
    EXPECT_EQ(solid("tree", {.solid = {"tree"}}), ".#");
    EXPECT_EQ(solid("coll"), ".#");
    EXPECT_EQ(solid("solid: no"), "##");
}

TEST(Ldtk, AParallaxLayerIsScenery) {
    Scratch scratch;
    const std::string layer = R"("__type": "Tiles", "gridTiles": [{"px": [0, 0], "t": 0}])";
    EXPECT_EQ(cast_of(loaded(scratch.write("a.ldtk", ldtk_level(16, "", layer)))), "L");
    EXPECT_EQ(cast_of(loaded(scratch.write("a.ldtk", ldtk_level(16, R"(, "parallaxFactorX": 0.5)", layer)))),
              "");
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

TEST(Ldtk, TheValueThatThePlayerIsPlacedInDoesNotBlock) {
    const std::string text = ldtk_level(
        16, R"(, "intGridValues": [{"value": 1, "identifier": "tree"}, {"value": 2, "identifier": "trail"}])",
        R"("__type": "IntGrid", "intGridCsv": [1, 2, 0, 1, 1, 2, 0, 1]}, {"__identifier": "E", "__type": "Entities",
        "__gridSize": 16, "__cWid": 4, "__cHei": 2, "entityInstances": [{"__identifier": "Player", "px": [20, 4],
        "__pivot": [0, 0], "width": 8, "height": 8}])");
    Scratch scratch;
    EXPECT_EQ(cast_of(loaded(scratch.write("a.ldtk", text))), "L:tree");
    EXPECT_EQ(cast_of(loaded(scratch.write("a.ldtk", replaced(text, "\"L\"", "\"Ground\"")))), "Ground:tree");
    EXPECT_EQ(cast_of(loaded(scratch.write("a.ldtk", replaced(text, "[20, 4]", "[36, 4]")))),
              "L:tree L:trail");
}

TEST(Ldtk, TheOnlyWallsMayBeInTheBackground) {
    const std::string text = ldtk_level(16, R"(, "intGridValues": [{"value": 1, "identifier": "wall"}])",
                                        R"("__type": "IntGrid", "intGridCsv": [1, 2, 0, 1, 1, 2, 0, 1])");
    Scratch scratch;
    EXPECT_EQ(cast_of(loaded(scratch.write("a.ldtk", replaced(text, "\"L\"", "\"Back\"")))), "Back:wall");
}

TEST(Ldtk, EachIntGridValueIsABody) {
    const std::string path = fixture("ldtk/Mine.ldtk");
    const Level level = loaded(path);
    EXPECT_EQ(cast_of(level), "Cells:platform=one_way Cells:7 Cells:dirt");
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
    Scratch scratch("ldtk");
    scratch.edit("Mine/Lake.ldtkl", R"("Lake")", R"("")");
    EXPECT_TRUE(says(load(scratch.path("Mine/Lake.ldtkl")).error, {"identifier", "empty"}));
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

TEST(Png, TheFaintestAlphaOf16BitsCounts) {
    const Scratch scratch;
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = 3;
    image.height = 1;
    image.format = PNG_FORMAT_LINEAR_Y_ALPHA;
    const std::array<png_uint_16, 6> pixels = {0, 1, 0, 0, 0, 65535};
    ASSERT_NE(png_image_write_to_file(&image, scratch.path("a.png").c_str(), 0, pixels.data(), 0, nullptr),
              0);
    EXPECT_EQ(picture(loaded(scratch.path("a.png")).bodies.at(0), {}, 3, 1), "#.#");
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
}

TEST(SavedFiles, XmlMayDeclareLatin1OrAnyEncodingThatItDoesNotUse) {
    Scratch scratch;
    const auto layer_in = [&](const std::string& encoding, const std::string& name) {
        const std::string xml =
            "<?xml version='1.0' encoding='" + encoding + "'?>" + tiled_map(tile_layer(name));
        return loaded(scratch.write("a.tmx", xml)).layers.at(0).name;
    };
    EXPECT_EQ(layer_in("ISO-8859-1", "\xC9t\xE9"), "\xC3\x89t\xC3\xA9");
    EXPECT_EQ(layer_in("Shift_JIS", "Walls"), "Walls");
}

TEST(Supplied, FilesGiveTheSameLevelAsThoseOnTheDisk) {
    for (const std::string entry :
         {"gamemaker/Cave.yyp", "tiled/templates.tmx", "ldtk/Mine.ldtk", "png/rgb.png", "scene/outer.json"}) {
        std::vector<std::string> asked;
        const ReadFile read = [&](const std::string& path) -> std::optional<std::string> {
            asked.push_back(path);
            if (!path.starts_with("pak/") || path.find("..") != std::string::npos) return std::nullopt;
            return contents(fixture(path.substr(4)));
        };
        const std::vector<std::string> names = list("pak/" + entry, read).names;
        EXPECT_EQ(names, list(fixture(entry)).names);
        const std::string name = names.empty() ? "" : names.back();
        asked.clear();
        const Level level = loaded("pak/" + entry, {.level = name, .read = read});
        EXPECT_EQ(world_of(level).hash(), world_of(loaded(fixture(entry), {.level = name})).hash()) << entry;
        EXPECT_EQ(std::ranges::adjacent_find(asked), asked.end()) << entry;
        EXPECT_EQ(std::ranges::count(asked, "pak/tiled/tower.png"), 0);
    }
}

TEST(Supplied, AFileThatTheGameLacksIsNotLookedForOnTheDisk) {
    const std::string map = fixture("tiled/encodings.tmx");
    const ReadFile read = [&](const std::string& path) {
        return path == map ? std::optional(contents(map)) : std::nullopt;
    };
    EXPECT_TRUE(says(load(map, {.read = read}).error, {"cannot find", "shapes.tsx"}));
    EXPECT_TRUE(says(load(fixture("png/rgb.png"), {.read = read}).error, {"rgb.png", "no such file"}));
}

}  // namespace
}  // namespace abut::levels::test
