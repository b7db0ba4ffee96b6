// Broken files and files past a limit: each is refused, with the place and the cause.
#include "../../levels/io/failure.hpp"
#include "../../levels/io/files.hpp"
#include "support.hpp"

#include <zlib.h>

#include <csignal>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace abut::levels::test {
namespace {

std::string refusal(const std::string& bytes) {
    Scratch scratch;
    const Level level = load(scratch.write("file", bytes));
    EXPECT_TRUE(level.bodies.empty());
    EXPECT_EQ(level.files.at(0), scratch.path("file"));
    return level.error;
}

/// The refusal of a fixture after one of its folder's files is edited.
std::string refusal(const std::string& folder, const std::string& entry, const std::string& file,
                    const std::string& from, const std::string& to) {
    Scratch scratch(folder);
    scratch.edit(file, from, to);
    return load(scratch.path(entry)).error;
}

std::string cave_refusal(const std::string& file, const std::string& from, const std::string& to) {
    return refusal("gamemaker", "Cave.yyp", file, from, to);
}

std::string encodings_refusal(const std::string& from, const std::string& to) {
    return refusal("tiled", "encodings.tmx", "encodings.tmx", from, to);
}

TEST(Refusals, SayWhatAFileIsInstead) {
    EXPECT_TRUE(says(load(fixture("absent.tmx")).error, {"absent.tmx", "cannot open"}));
    EXPECT_TRUE(says(list(fixture("absent.tmx")).error, {"absent.tmx", "cannot open"}));
    EXPECT_TRUE(says(load(fixture("tiled")).error, {"folder"}));
    EXPECT_TRUE(says(refusal(" \n"), {"empty"}));
    EXPECT_TRUE(says(refusal("tiled", "templates.tmx", "hook.tx", contents(fixture("tiled/hook.tx")), ""),
                     {"hook.tx: the file is empty"}));
    EXPECT_TRUE(says(refusal("GIF89a"), {"not a level"}));
    EXPECT_TRUE(says(load(fixture("tiled/shapes.tsx")).error, {"tileset is not a level"}));
    EXPECT_TRUE(says(load(fixture("gamemaker/objects/obj_wall.yy")).error, {".yyp"}));
    EXPECT_TRUE(says(refusal(R"({"resources": [{"Key": "1", "Value": {}}]})"), {"before GameMaker 2.3"}));
    for (const char* orientation : {"isometric", "staggered", "hexagonal", "oblique"}) {
        EXPECT_TRUE(says(refusal(replaced(tiled_map(""), "orthogonal", orientation)), {orientation}));
    }
    EXPECT_TRUE(says(load(fixture("png/rgb.png"), {.level = "two"}).error, {"no level \"two\""}));
}

TEST(Refusals, GiveTheLineAndThePlace) {
    EXPECT_TRUE(says(refusal("{\r\n  \"a\": 1\r\n  \"b\": 2}"), {"file:3:3: not valid JSON"}));
    EXPECT_TRUE(says(refusal("{\"a\": [1, 2"), {"ends too soon"}));
    EXPECT_TRUE(says(refusal("{\"note\": \"\\n\",\n \"resources\": [{\"id\": {\"name\": 5}}]}"),
                     {"file:2:32: resources[0].id.name: expected a string, found a number"}));
    EXPECT_TRUE(says(refusal("<map>\n<layer></map>"), {"file:2:", "not valid XML"}));
    EXPECT_TRUE(says(refusal(tiled_map("<objectgroup> <object x='1,5'/></objectgroup>")),
                     {"file:3:15: <object>: x:", "\"1,5\""}));
    EXPECT_TRUE(says(cave_refusal("sprites/spr_gem.yy", "bbox_top", "top"),
                     {"spr_gem.yy:1:1", "\"bbox_top\" is missing"}));
    EXPECT_TRUE(says(encodings_refusal("shapes.tsx", "lost.tsx"), {"encodings.tmx:3:2", "lost.tsx"}));
}

TEST(Refusals, TileDataMustFillItsLayerExactly) {
    EXPECT_TRUE(says(refusal(tiled_map(tile_layer("L", "1,1,1"))), {"expected 8 tiles, found 3"}));
    EXPECT_TRUE(
        says(refusal(tiled_map(tile_layer("L", "1,1,1,1,1,1,1,1,1"))), {"expected 8 tiles, found more"}));
    EXPECT_TRUE(says(refusal(tiled_map(tile_layer("L", "1,x,1"))), {"\"x\""}));
    for (const char* name : {"zlib", "gzip", "zstd"}) {
        const std::string layer = std::string("name=\"") + name + "\" width=";
        EXPECT_TRUE(
            says(encodings_refusal(layer + "\"3\"", layer + "\"1\""), {"expected 2 tiles, found more"}))
            << name;
        EXPECT_TRUE(says(encodings_refusal(std::string(name) + "\">", std::string(name) + "\">AAAA"),
                         {name, "damaged"}));
    }
    EXPECT_TRUE(says(encodings_refusal("compression=\"zstd", "compression=\"lzma"),
                     {"unknown compression \"lzma\""}));
    EXPECT_TRUE(says(encodings_refusal("firstgid=\"1", "firstgid=\"2"), {"tile 1 is in no tile set"}));
    EXPECT_TRUE(says(cave_refusal("rooms/rm_cave/rm_cave.yy", "-6,", "-2147483648,"),
                     {"TileCompressedData[10]", "more tiles"}));
    EXPECT_TRUE(says(refusal("ldtk", "Mine.ldtk", "Mine.ldtk", "1, 1, 1, 1]", "1]"),
                     {"intGridCsv", "expected 12 values, found 9"}));
}

TEST(Refusals, TextMustBeInAnEncodingThatItsParserReads) {
    const std::string map = tiled_map(tile_layer("\xD1\xB2"));  // Also a character of UTF-8.
    for (const char* name : {"windows-1251", "Shift_JIS"}) {
        EXPECT_TRUE(says(refusal("<?xml version='1.0' encoding='" + std::string(name) + "'?>" + map),
                         {name, "save the file as UTF-8"}));
    }
    EXPECT_TRUE(says(refusal(tiled_map(tile_layer("\xC9t\xE9"))), {"file:3:14", "save the file as UTF-8"}));
    EXPECT_TRUE(
        says(refusal("{\"abut\": 1,\n\"about\": \"\xE9\"}"), {"file:2:11", "save the file as UTF-8"}));
    EXPECT_TRUE(says(refusal(tiled_map(tile_layer("&#xD800;"))), {"names no character"}));
}

TEST(Refusals, APictureWhoseTransparencyIsDamagedIsNotTakenAsOpaque) {
    for (const char* name : {"png/palette-keyed.png", "png/rgb-keyed.png"}) {
        std::string bytes = contents(fixture(name));
        ++bytes[bytes.find("tRNS") + 4];
        const std::string error = refusal(bytes);
        EXPECT_TRUE(says(error, {"tRNS"})) << name;
    }
}

TEST(Refusals, AChainCannotBeMadeToMove) {
    EXPECT_TRUE(says(load(fixture("tiled/objects.tmx"), {.crate = {"wire"}}).error, {"\"wire\"", "chain"}));
}

TEST(Refusals, NoPartOfAFileLoadsAsIfItWereWhole) {
    for (const char* name : {"tiled/objects.tmx", "ldtk/Mine.ldtk", "png/rgba-interlaced.png"}) {
        const std::string whole = contents(fixture(name));
        for (std::size_t size = 0; size + 24 < whole.size(); size += whole.size() / 40) {
            EXPECT_NE(refusal(whole.substr(0, size)), "") << name << " cut at " << size;
        }
    }
}

TEST(Limits, Cycles) {
    EXPECT_TRUE(says(cave_refusal("objects/obj_wall.yy", "\"parentObjectId\": null",
                                  R"("parentObjectId": {"path": "objects/obj_slope.yy"})"),
                     {"cycle of parents"}));
    EXPECT_TRUE(
        says(refusal("tiled", "templates.tmx", "hook.tx", "<object ", "<object template='./hook.tx' "),
             {"cycle of templates"}));
    EXPECT_TRUE(says(
        refusal("tiled", "templates.tmx", "shapes.tsx", "<object id=\"2\"", "<object template='hook.tx'"),
        {"cycle of templates"}));
}

TEST(Limits, LongChains) {
    Scratch scratch("gamemaker");
    scratch.edit("objects/obj_control.yy", "\"parentObjectId\": null",
                 R"("parentObjectId": {"path": "0.yy"})");
    for (int i = 0; i < 100; ++i) {
        const std::string next = std::to_string(i + 1);
        scratch.write(std::to_string(i) + ".yy",
                      R"({"name": "o", "parentObjectId": {"path": ")" + next + ".yy\"}}");
        scratch.write(std::to_string(i) + ".tx", "<template><object template='" + next + ".tx'/></template>");
    }
    EXPECT_TRUE(says(load(scratch.path("Cave.yyp")).error, {"limit of 64 parents"}));
    EXPECT_TRUE(says(
        load(scratch.write("a.tmx", tiled_map("<objectgroup><object template='0.tx'/></objectgroup>"))).error,
        {"limit of 64 templates"}));
}

TEST(Limits, Nesting) {
    EXPECT_TRUE(says(refusal("{\"a\":" + repeated("[", 100'000)), {"limit of 128 levels of nesting"}));
    EXPECT_TRUE(says(refusal(tiled_map(repeated("<group>", 100'000) + repeated("</group>", 100'000))),
                     {"limit of 128 levels of nesting"}));
}

std::string png_of_size(std::uint32_t width, std::uint32_t height) {
    std::string bytes = contents(fixture("png/rgb.png"));
    const auto put = [&](std::size_t at, uLong value) {
        for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(value >> (24 - 8 * i));
    };
    put(16, width);
    put(20, height);
    put(29, crc32(0, reinterpret_cast<const Bytef*>(&bytes[12]), 17));
    return bytes;
}

TEST(Limits, Sizes) {
    EXPECT_TRUE(says(refusal(png_of_size(60'000, 60'000)), {"limit of 268435456 pixels"}));
    EXPECT_TRUE(says(refusal(png_of_size(65'537, 1)), {"limit of 65536 px"}));
    EXPECT_TRUE(
        says(encodings_refusal(R"("zlib" width="3" height="2")", R"("zlib" width="99999" height="99999")"),
             {"limit of 67108864 tile cells"}));
    EXPECT_TRUE(says(refusal(tiled_map("<objectgroup><object width='1e300' height='1'/></objectgroup>")),
                     {"<object>"}));
    EXPECT_TRUE(says(refusal(tiled_map("<objectgroup><object><polyline points='" + repeated("0,0 ", 70'000) +
                                       "'/></object></objectgroup>")),
                     {"limit of 16383 vertices"}));
    Scratch scratch;
    std::filesystem::resize_file(scratch.write("huge.tmx", "<map>"), 129 << 20);
    EXPECT_TRUE(says(load(scratch.path("huge.tmx")).error, {"limit of 128 MiB"}));
}

TEST(Limits, ATemplateCannotMultiplyItsText) {
    Scratch scratch;
    scratch.write("big.tx", "<template><object name='" + repeated("n", 1'000'000) + "'/></template>");
    const std::string map =
        tiled_map("<objectgroup>" + repeated("<object template='big.tx'/>", 10'000) + "</objectgroup>");
    EXPECT_TRUE(says(load(scratch.write("a.tmx", map)).error, {"limit of", "bytes of names"}));
}

TEST(Writing, ALevelsPicturesAreAmongItsInputs) {
    Scratch scratch("ldtk");
    const std::string art = scratch.write("Art.png", "mine");
    const std::string project = scratch.edit("Mine.ldtk", R"("relPath": null)", R"("relPath": "art.png")");
    const std::string map =
        scratch.write("a.tmx", tiled_map("<imagelayer><image source='Art.png'/></imagelayer>"));
    EXPECT_THROW(write_file(art, "lost", loaded(project).files), Failure);
    EXPECT_THROW(write_file(art, "lost", loaded(map).files), Failure);
    EXPECT_EQ(contents(art), "mine");
}

TEST(Writing, ReplacesAFileWholeAndNeverAnInput) {
    Scratch scratch;
    const std::vector inputs = {scratch.write("level.tmx", "mine")};
    write_file(scratch.write("out.json", "something longer"), "new", inputs);
    EXPECT_EQ(contents(scratch.path("out.json")), "new");
    std::filesystem::create_hard_link(inputs[0], scratch.path("link"));
    EXPECT_THROW(write_file(scratch.path("./level.tmx"), "lost", inputs), Failure);
    EXPECT_THROW(write_file(scratch.path("link"), "lost", inputs), Failure);
    EXPECT_THROW(write_file(scratch.path("absent/out.json"), "new", inputs), Failure);
    EXPECT_EQ(contents(inputs[0]), "mine");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 3);
}

#ifdef __linux__
TEST(Writing, LeavesNothingBehindWhenASignalEndsTheProgram) {
    Scratch scratch;
    const std::string path = scratch.write("out.json", "old");
    const auto write_too_much = [&] {
        const rlimit none{0, 0};
        const rlimit small{4096, 4096};
        setrlimit(RLIMIT_CORE, &none);
        setrlimit(RLIMIT_FSIZE, &small);
        write_file(path, std::string(100'000, 'x'), {});
    };
    EXPECT_EXIT(write_too_much(), testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(contents(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 1);
}
#endif

}  // namespace
}  // namespace abut::levels::test
