// Real levels, where they are at hand, against scattered boxes.
#include "jobs.hpp"

#include <abut/levels.hpp>

#include <filesystem>

namespace bench {
namespace {

struct Room {
    const char* name;
    const char* file;
    abut::levels::LoadOptions options;
};

Result in_room(const std::string& folder, const Room& room, bool walking) {
    const std::string path = folder + "/" + room.file;
    if (!std::filesystem::exists(path))
        return {.skipped = std::string("no ") + room.file + " in the levels folder"};
    const abut::levels::Level level = abut::levels::load(path, room.options);
    if (!level) return {.skipped = level.error};
    abut::World world;
    abut::levels::add(world, level);

    const Xy size{static_cast<float>(level.size.x), static_cast<float>(level.size.y)};
    const Field area{
        {}, 0, [size](Random& random) { return Xy{random.between(0, size.x), random.between(0, size.y)}; }};
    const Field plain = walled(1000);
    const auto compare = [&](Run run, Run other, std::size_t operations) {
        return race({entrant(std::move(run)), baseline("1,000 boxes", std::move(other))}, operations,
                    operations);
    };
    if (walking) {
        const std::size_t count = 200;
        return compare(run_of(world, walkers(area, count, free_in(world)), Gait::walk),
                       run_of(world_of(plain), walkers(plain, count, free_in(plain)), Gait::walk),
                       count * frames_per_run);
    }
    return compare(run_of(world, RayJob{rays(area, query_count, free_in(world))}),
                   run_of(world_of(plain), RayJob{rays(plain, query_count, free_in(plain))}), query_count);
}

}  // namespace

std::vector<Workload> room_workloads(const std::string& levels_folder) {
    const std::vector<Room> rooms{
        {"gamemaker", "gamemaker/libretower/LibreTower.yyp", {.level = "agm_3", .solid = {"obj_solid"}}},
        {"ldtk", "ldtk/ldtk-samples/app/extraFiles/samples/Typical_2D_platformer_example.ldtk", {}},
        {"tiled", "tiled/tiled-examples/examples/sticker-knight/map/sandbox.tmx", {}},
    };
    std::vector<Workload> all;
    for (const Room& room : rooms) {
        for (const bool walking : {false, true}) {
            all.push_back({std::string("room-") + room.name + (walking ? "-walk" : "-ray"),
                           [=] { return in_room(levels_folder, room, walking); }});
        }
    }
    return all;
}

}  // namespace bench
