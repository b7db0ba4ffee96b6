// Seeded levels such as games have.
#pragma once

#include "peers/engines.hpp"

#include <abut/abut.hpp>

namespace bench {

abut::BodyDef body_of(const Prop& prop);

/// A square level, as the peers get it and as abut does.
struct Stage {
    float side = 0;
    std::vector<Prop> props;
    abut::World world;
};

enum class Form : std::uint8_t { box, circle, polygon, turned_box, capsule, any };

/// 10,000 shapes of 8 to 48 px over 9,000 px.
Stage strewn(Form form);

// Platformer levels of 4096 px, in sixteen storeys.

/// Floors, crates and ledges, each a body.
Stage box_storeys();
/// One tile map with 45 degree slopes. The peers get each row's runs of tiles merged.
Stage tile_storeys();
/// A concave polygon of hills for each storey. The peers get it in convex strips.
Stage polygon_storeys();
/// Those hills as one mask. The peers still get the strips.
Stage pixel_storeys();

}  // namespace bench
