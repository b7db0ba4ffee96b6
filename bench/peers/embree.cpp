// A 3D ray tracer, given each box's four sides as upright quads.
#include "peers/peers.hpp"

#include <embree3/rtcore.h>

#include <array>
#include <memory>

namespace bench {
namespace {

using Scene = std::shared_ptr<RTCSceneTy>;

Scene extrude(const std::vector<Aabb>& boxes, RTCBuildQuality quality) {
    RTCDevice device = rtcNewDevice("threads=1");
    RTCGeometry sides = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    using Vertex = std::array<float, 3>;
    using Quad = std::array<unsigned, 4>;
    auto* vertex = static_cast<Vertex*>(rtcSetNewGeometryBuffer(
        sides, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vertex), 8 * boxes.size()));
    auto* quad = static_cast<Quad*>(rtcSetNewGeometryBuffer(sides, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                            sizeof(Quad), 4 * boxes.size()));
    for (unsigned first = 0; const Aabb& b : boxes) {
        for (unsigned side = 0;
             const Xy corner :
             {Xy{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}) {
            *vertex++ = {corner.x, corner.y, -1};
            *vertex++ = {corner.x, corner.y, 1};
            const unsigned here = first + 2 * side;
            const unsigned next = first + 2 * (++side % 4);
            *quad++ = {here, here + 1, next + 1, next};
        }
        first += 8;
    }
    rtcCommitGeometry(sides);
    // A scene uses its device while it is being destroyed.
    Scene scene(rtcNewScene(device), [device](RTCScene done) {
        rtcReleaseScene(done);
        rtcReleaseDevice(device);
    });
    rtcSetSceneBuildQuality(scene.get(), quality);
    rtcAttachGeometry(scene.get(), sides);
    rtcReleaseGeometry(sides);
    rtcCommitScene(scene.get());
    return scene;
}

double cast(RTCScene scene, const Ray& ray) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{};
    query.ray.org_x = ray.from.x;
    query.ray.org_y = ray.from.y;
    query.ray.org_z = 0.3F;
    query.ray.dir_x = ray.to.x - ray.from.x;
    query.ray.dir_y = ray.to.y - ray.from.y;
    query.ray.tfar = 1;
    query.ray.mask = ~0U;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? miss : query.ray.tfar * ray.length;
}

}  // namespace

Contestant embree(const Task& task) {
    const auto setting = [&task](RTCBuildQuality quality) {
        return [&task, quality] {
            return for_each(std::get<RayJob>(task.job).rays,
                            [scene = extrude(task.field.boxes, quality)](const Ray& ray) {
                                return cast(scene.get(), ray);
                            });
        };
    };
    Contestant result{.name = "Embree", .settings = {setting(RTC_BUILD_QUALITY_MEDIUM)}, .aside = true};
    // For a million boxes, the better tree takes too long to build.
    if (task.field.boxes.size() < 1'000'000) result.settings.emplace_back(setting(RTC_BUILD_QUALITY_HIGH));
    return result;
}

std::string embree_version() { return RTC_VERSION_STRING; }

}  // namespace bench
