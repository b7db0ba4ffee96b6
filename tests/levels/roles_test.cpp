// Which bodies block: as named, as a level's properties state, and as guessed.
#include "support.hpp"

namespace abut::levels::test {
namespace {

std::string property(const std::string& name, const std::string& value = "true",
                     const std::string& type = "bool") {
    return "<properties><property name='" + name + "' type='" + type + "' value='" + value +
           "'/></properties>";
}

std::string object(const std::string& name, const std::string& kind = "", const std::string& inner = "") {
    return "<object name='" + name + "' type='" + kind + "' width='8' height='8'>" + inner + "</object>";
}

std::string objects(const std::string& layer, const std::string& inner) {
    return "<objectgroup name='" + layer + "'>" + inner + "</objectgroup>";
}

Level level_of(const std::string& layers, const LoadOptions& options = {}, const std::string& tiles = "") {
    Scratch scratch;
    return load(scratch.write("map.tmx", tiled_map(layers, tiles)), options);
}

std::string cast(const std::string& layers, const LoadOptions& options = {}, const std::string& tiles = "") {
    const Level level = level_of(layers, options, tiles);
    return level ? cast_of(level) : level.error;
}

std::string things() {
    return "<group name='G'>" +
           objects("A", object("a", "Box") + object("b", "Box", property("heavy")) + object("c")) +
           "</group>" +
           objects("B", object("d", "Box", property("weight", "2", "int")) +
                            object("e", "", property("heavy", "false")));
}

TEST(Roles, ANameMayBeOfAnySort) {
    EXPECT_EQ(cast(things(), {.solid = {"Box"}}), "a b d");
    EXPECT_EQ(cast(things(), {.solid = {"B"}}), "d e");
    EXPECT_EQ(cast(things(), {.solid = {"G"}}), "a b c");
    EXPECT_EQ(cast(things(), {.solid = {"A:Box"}}), "a b");
    EXPECT_EQ(cast(things(), {.solid = {"c"}}), "c");
    EXPECT_EQ(cast(things(), {.solid = {"heavy"}}), "b");
    EXPECT_EQ(cast(things(), {.solid = {"weight=2.0", "heavy=false"}}), "d e");
}

TEST(Roles, TheMoreParticularNameWins) {
    EXPECT_EQ(cast(things(), {.solid = {"G"}, .actor = {"heavy"}, .crate = {"Box"}, .sensor = {"d"}}),
              "a=crate b=actor c");
    EXPECT_EQ(cast(things(), {.solid = {"Box"}, .one_way = {"B"}}), "a b d=one_way e=one_way");
    EXPECT_EQ(
        cast_of(loaded(fixture("gamemaker/Cave.yyp"), {.solid = {"obj_wall"}, .sensor = {"obj_slope"}})),
        "floor turned");
}

TEST(Roles, ANameThatMatchesNothingListsThoseThereAre) {
    EXPECT_TRUE(says(cast(things(), {.solid = {"Box"}, .one_way = {"Bx"}}),
                     {"map.tmx", "\"Bx\"", "\"A\", \"B\", \"G\"", "\"Box\"", "\"heavy\""}));
    EXPECT_TRUE(says(cast(things(), {.solid = {"Box"}, .crate = {"Box"}}), {"\"Box\"", "two roles"}));
    EXPECT_TRUE(says(load(fixture("gamemaker/Cave.yyp"), {.solid = {"obj_wal"}}).error,
                     {"\"obj_wall\"", "\"Rocks\""}));
    EXPECT_EQ(cast_of(loaded(fixture("gamemaker/Cave.yyp"), {.level = "rm_init", .solid = {"obj_wall"}})),
              "");
}

TEST(Roles, ALevelMayStateThemInItsProperties) {
    const std::string layer = objects("A", object("a", "", property("role", "crate", "string")) +
                                               object("b", "Box", property("one_way")) +
                                               object("c", "", property("role", "merchant", "string")));
    EXPECT_EQ(cast(layer, {.solid = {"Box"}}), "a=crate b=one_way");
    EXPECT_EQ(cast(layer, {.solid = {"A"}}), "a=crate b=one_way c");
    EXPECT_EQ(cast(layer, {.solid = {"a"}}), "a");
}

TEST(Roles, TilesOfOneLayerMayDiffer) {
    const std::string tiles = "<tile id='1' type='Ladder'/><tile id='2'>" + property("thin") + "</tile>";
    const Level level = level_of(tile_layer("L", "2,3,3,0,1,1,1,1"),
                                 {.solid = {"L"}, .one_way = {"thin"}, .sensor = {"Ladder"}}, tiles);
    EXPECT_EQ(cast_of(level), "L=one_way L#2");
    EXPECT_EQ(body(level, "L:Ladder").kind, "Ladder");
    World world = world_of(level);
    const Body ball = world.add({.shape = Shape::box(0, 0, 4, 4), .at = {20, -10}, .role = Role::actor});
    world.move(ball, {0, 100});
    EXPECT_EQ(world.position(ball), Vec2(20, -4));
    world.place(ball, {20, 12});
    world.move(ball, {0, -100});
    EXPECT_EQ(world.position(ball), Vec2(20, -88));
}

TEST(Guesses, FollowTheWordsOfAKind) {
    const auto guessed = [](const char* kind) { return cast(objects("Things", object("x", kind))); };
    for (const char* kind : {"oWall", "obj_solid", "Slopes", "o_iceblock", "GROUND_2", "obj_floor",
                             "BigCollider", "solid platform"}) {
        EXPECT_EQ(guessed(kind), "x") << kind;
    }
    for (const char* kind : {"oOneWay", "obj_semisolidBlock", "jump-through", "one_way_wall"}) {
        EXPECT_EQ(guessed(kind), "x=one_way") << kind;
    }
    for (const char* kind :
         {"Ladder", "obj_hurtblock", "BGWalls", "rocket", "wallet", "Player", "non_solid", "background"}) {
        EXPECT_EQ(guessed(kind), "") << kind;
    }
}

TEST(Guesses, TakeWeakerHintsOnlyWhenThereAreNoBetter) {
    const std::string full = "1,1,1,1,1,1,1,1";
    EXPECT_EQ(cast(tile_layer("Ground") + tile_layer("Collisions") + tile_layer("Other")), "Collisions");
    EXPECT_EQ(cast(tile_layer("Ground") + tile_layer("Walls", "1,0,0,1,0,0,0,0") + tile_layer("Other")),
              "Ground Walls");
    EXPECT_EQ(cast(tile_layer("Ground", full) + tile_layer("Houses")), "Houses");
    EXPECT_EQ(cast(tile_layer("Decor") + tile_layer("Ladders") + tile_layer("Tile Layer 1")), "Tile Layer 1");
    EXPECT_EQ(cast(tile_layer("Art") + objects("Shapes", repeated(object(""), 4))),
              "object object#2 object#3 object#4");
    EXPECT_EQ(cast(tile_layer("Ground") + tile_layer("Roofs", full, property("solid"))), "Roofs");
    EXPECT_EQ(cast(tile_layer("Walls", full, property("collides", "false"))), "");
}

std::string at(int x, int y, const std::string& name, const std::string& kind = "") {
    return replaced(object(name, kind), "<object ",
                    "<object x='" + std::to_string(x) + "' y='" + std::to_string(y) + "' ");
}

TEST(Guesses, PutAClassBeforeANameAndBothBeforeALayer) {
    EXPECT_EQ(
        cast(objects("Things", object("wall", "Poster") + object("a", "killing_floor") +
                                   object("b", "light_wall") + object("c", "wall_light") + object("wall2"))),
        "b wall2");
    EXPECT_EQ(cast(objects("Walls", object("a", "obj_solid") + object("b", "obj_key"))), "a");
    EXPECT_EQ(cast(objects("Walls", object("a", "obj_pared"))), "a");
    EXPECT_EQ(cast(objects("Collisions", object("a", "wall") + object("b", "tree") + object("c", "ladder"))),
              "a b");
    const std::string line = "<object name='platform'><polyline points='0,0 9,0'/></object>";
    EXPECT_EQ(cast(objects("Moves", line)), "");
    EXPECT_EQ(cast(objects("Collisions", line + object("a"))), "platform=one_way a");
}

TEST(Guesses, TakePlatformsAsOneWayOnlyBesideSomethingSolid) {
    const std::string platforms = objects("Things", object("a", "Platform") + object("b", "OneWay"));
    EXPECT_EQ(cast(platforms), "a b=one_way");
    EXPECT_EQ(cast(tile_layer("Ground") + platforms), "Ground a=one_way b=one_way");
    const std::string many = objects("Things", repeated(object("p", "Platform"), 5) + object("w", "Wall"));
    EXPECT_EQ(cast(many), "p p#2 p#3 p#4 p#5 w");
}

TEST(Guesses, LetANameSayWhichSortOfBlockItIs) {
    EXPECT_EQ(cast(objects("Things", object("ice", "Block") + object("death", "Block") +
                                         object("plank", "Block") + object("lava", "Solid"))),
              "ice plank=one_way lava");
}

TEST(Guesses, TakeWaterUnderTheWholeLevelAsABackdrop) {
    EXPECT_EQ(level_of(tile_layer("Water") + tile_layer("Walls")).bodies.size(), 2U);
    EXPECT_EQ(level_of(tile_layer("Water", "1,1,1,1,1,1,1,1") + tile_layer("Walls")).bodies.size(), 1U);
}

TEST(Guesses, ReadAFlagHoweverItIsWritten) {
    for (const char* type : {"string", "int"}) {
        EXPECT_EQ(cast(objects("Things", object("a", "tree", property("solid", "1", type)) +
                                             object("b", "wall", property("solid", "0", type)) +
                                             object("c", "tree", property("solid", "7", type)))),
                  "a");
    }
    EXPECT_EQ(cast(objects("Things", object("a", "tree", property("solid", "Yes", "string")) +
                                         object("b", "wall", property("solid", "no", "string")))),
              "a");
}

TEST(Guesses, NeverTakeThePlayerAsAWall) {
    Scratch scratch("gamemaker");
    scratch.edit("objects/obj_player.yy", R"("resourceType")", R"("solid": true, "resourceType")");
    EXPECT_EQ(cast_of(loaded(scratch.path("Cave.yyp"), {.level = "rm_cave"})),
              cast_of(loaded(fixture("gamemaker/Cave.yyp"), {.level = "rm_cave"})));
}

TEST(Roles, ALayersShapedTilesHaveAName) {
    const std::string tiles = "<tile id='1'><objectgroup>" + object("") + "</objectgroup></tile>";
    const std::string layers = tile_layer("A", "1,2,0,0,0,0,0,0") + tile_layer("B", "2,2,2,2,0,0,0,0");
    const Level level = level_of(layers, {.solid = {"A:shaped"}}, tiles);
    ASSERT_EQ(cast_of(level), "A");
    World world;
    add(world, level);
    const Vec2 cell = level.bodies[0].def.shape.cell_size();
    EXPECT_FALSE(world.point({1, 1}));
    EXPECT_TRUE(world.point({cell.x + 1, 1}));
}

TEST(Guesses, TakeTilesBesideCollisionShapesAsArt) {
    EXPECT_EQ(cast(tile_layer("Walls") + objects("Collision", object("a"))), "a");
    EXPECT_EQ(cast(tile_layer("Walls") + objects("Things", object("a", "Block"))), "Walls a");
    const std::string drawn = tile_layer("Looks", "2,2,2,2,0,0,0,0");
    EXPECT_EQ(cast(drawn, {}, "<tile id='1' type='wall'/>"), "Looks:wall");
    EXPECT_EQ(cast(drawn + tile_layer("Collision"), {}, "<tile id='1' type='wall'/>"), "Collision");
}

TEST(Guesses, TakeWhatThePlayerIsPlacedInAsAFloor) {
    const std::string layers = tile_layer("Ground") + tile_layer("Trees", "0,0,0,1,0,0,0,0");
    const Level above = level_of(layers + objects("Things", at(4, 20, "player")));
    EXPECT_EQ(cast_of(above), "Trees");
    EXPECT_TRUE(above.seems_top_down);
    const Level side = level_of(layers + objects("Things", at(4, 8, "player")));
    EXPECT_EQ(cast_of(side), "Ground");
    EXPECT_FALSE(side.seems_top_down);
    EXPECT_EQ(cast(tile_layer("Grass", "1,1,1,1,1,1,1,1") + tile_layer("Dirt")), "");
}

TEST(Guesses, TellGroundFromTheSkyInALayerThatHoldsBoth) {
    const auto map = [](const std::string& csv) {
        Scratch scratch;
        const std::string text = replaced(tiled_map(tile_layer("Map", csv)), "height='2'", "height='3'");
        return world_of(loaded(scratch.write("map.tmx", text)));
    };
    const World hills = map("1,1,1,1, 1,4,1,3, 2,2,2,2");
    EXPECT_TRUE(hills.point({8, 40}) && hills.point({56, 24}));
    EXPECT_FALSE(hills.point({8, 24}) || hills.point({24, 24}));
    // A path across grass.
    EXPECT_EQ(map("1,2,1,1, 1,2,1,1, 1,2,1,1").size(), 0U);
}

TEST(Guesses, KnowWallsOfAnyNameByHowTheyAreLaid) {
    std::string row;
    std::string scattered;
    for (int i = 0; i < 4; ++i) {
        row += at(8 * i, 24, "w", "mur");
        scattered += at(16 * i, 0, "r", "rock");
    }
    EXPECT_EQ(cast(objects("Objets", row + scattered)), "w w#2 w#3 w#4");
}

TEST(Guesses, TakeWhatInvisibleWallsCoverAsArt) {
    const auto room = [](bool walls_show, const std::string& kind, int y) {
        const auto instance = [](const std::string& name, const std::string& type, int left, int top) {
            return R"({"name": ")" + name + R"(", "objectId": {"path": "objects/)" + type +
                   R"(.yy"}, "x": )" + std::to_string(left) + R"(, "y": )" + std::to_string(top) + "},";
        };
        std::string instances = instance("x", kind, 0, y);
        for (int i = 0; i < 4; ++i) instances += instance("w", "obj_wall", 16 * i, 32);
        Scratch scratch("gamemaker");
        const std::string wall = contents(scratch.path("objects/obj_wall.yy"));
        scratch.write("objects/obj_platform.yy", replaced(wall, "obj_wall", "obj_platform"));
        if (!walls_show)
            scratch.edit("objects/obj_wall.yy", R"("resourceType")", R"("visible": false, "resourceType")");
        scratch.edit("rooms/rm_init/rm_init.yy", R"("instances":[)", R"("instances":[)" + instances);
        return cast_of(loaded(scratch.path("Cave.yyp"), {.level = "rm_init"}));
    };
    EXPECT_EQ(room(false, "obj_platform", 32), "w w#2 w#3 w#4");
    EXPECT_EQ(room(false, "obj_platform", 0), "x=one_way w w#2 w#3 w#4");
    EXPECT_EQ(room(true, "obj_platform", 32), "x=one_way w w#2 w#3 w#4");
    EXPECT_EQ(room(false, "obj_slope", 32), "x w w#2 w#3 w#4");
}

TEST(Guesses, TakeAnInvisibleBlockThatWatchesAsATrigger) {
    const auto guessed = [](const std::string& kind, const std::string& more, const char* wall = "obj_wall") {
        Scratch scratch("gamemaker");
        scratch.edit("Cave.yyp", "obj_wall", wall);
        scratch.edit("Cave.yyp", "obj_slope", "obj_hill");
        scratch.write("objects/obj_control.yy", R"({"spriteId": {"path": "sprites/spr_wall.yy"}, "name": ")" +
                                                    kind + "\", " + more + "}");
        return cast_of(loaded(scratch.path("Cave.yyp"), {.level = "rm_init"}));
    };
    const std::string steps = R"("eventList": [{"eventType": 3}],)";
    const std::string unseen = R"("visible": false,)";
    EXPECT_EQ(guessed("oMusicBlock", unseen + steps), "");
    EXPECT_EQ(guessed("oMusicBlock", unseen), "control");
    EXPECT_EQ(guessed("oMusicBlock", steps), "control");
    EXPECT_EQ(guessed("oBlock", unseen + steps), "control");
    EXPECT_EQ(guessed("oMusicBlock", unseen + steps, "obj_tree"), "control");
    EXPECT_EQ(guessed("oMusicBlock", unseen + steps + R"("parentObjectId": {"path": "objects/obj_wall.yy"})"),
              "control");
}

TEST(Guesses, TakeAPileOfPlatformsBesideACollisionLayerAsArt) {
    const auto guessed = [](const std::string& name, const std::string& csv) {
        Scratch scratch;
        const std::string layers =
            tile_layer("Collision", "0,0,0,0, 0,0,0,0, 1,1,1,1") + tile_layer(name, csv);
        const std::string map = tiled_map(layers, "<tile id='1' type='platform'/>");
        return cast_of(loaded(scratch.write("map.tmx", replaced(map, "height='2'", "height='3'"))));
    };
    EXPECT_EQ(guessed("Passthrough", "0,1,1,0, 0,1,1,0, 0,1,1,0"), "Collision");
    EXPECT_EQ(guessed("Passthrough", "0,1,1,0, 0,0,0,0, 0,0,0,0"), "Collision Passthrough=one_way");
    EXPECT_EQ(guessed("OneWay", "0,1,1,0, 0,1,1,0, 0,1,1,0"), "Collision OneWay=one_way");
    EXPECT_EQ(guessed("More", "0,2,0,0, 0,2,0,0, 0,2,0,0"), "Collision");
    EXPECT_EQ(guessed("More", "2,2,2,0, 0,0,0,0, 0,0,0,0"), "Collision More:platform=one_way");
}

TEST(Guesses, TakeTheUnmarkedTilesWhereOthersAreWalkable) {
    const Level level = level_of(tile_layer("Map", "1,1,1,1,1,2,2,1"), {},
                                 "<tile id='1'>" + property("walkable") + "</tile>");
    EXPECT_TRUE(world_of(level).point({8, 24}));
    EXPECT_FALSE(world_of(level).point({24, 24}));
}

TEST(Guesses, UseTheTilesOwnShapesAndProperties) {
    const std::string tiles = "<tile id='0' type='a'><objectgroup>" + object("") +
                              "</objectgroup></tile><tile id='1' type='b'>" + property("isSolid") +
                              "</tile><tile id='2' type='c'>" + property("can_wall_jump") + "</tile>";
    EXPECT_EQ(
        cast(tile_layer("Main", "1,2,3,4,0,0,0,0") + tile_layer("Background", "1,2,3,4,0,0,0,0"), {}, tiles),
        "Main:a Main:b");
}

TEST(Guesses, AreReportedAndStopWhenSolidsAreNamed) {
    const Level level = loaded(fixture("gamemaker/Cave.yyp"), {.level = "rm_cave"});
    EXPECT_EQ(cast_of(level), "floor turned slope mirrored upended beam plank=one_way plank2=one_way");
    std::string all;
    for (const std::string& guess : level.guesses) all += guess;
    EXPECT_TRUE(says(all, {"solid flag: \"obj_beam\"", "\"obj_wall\"", "one-way by name: \"obj_plank\""}));
    EXPECT_TRUE(level_of(tile_layer("Walls") + tile_layer("Art"), {.solid = {"Art"}}).guesses.empty());
    EXPECT_TRUE(says(level_of(tile_layer("Decor")).guesses.at(0), {"Nothing looks solid"}));
}

}  // namespace
}  // namespace abut::levels::test
