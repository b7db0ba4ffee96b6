// A game that moves its instances with GameMaker's own tests leaves them up to a pixel inside one another, or
// above the floor, since those tests see only the centres of pixels. These ready such a room for an exact
// move.
#pragma once

#include <abut/abut.h>

#include <vector>

namespace abut::gamemaker {

/// Shifts each body out of its shallow overlaps with what is fixed, with `pusher`, and with those nearer to
/// that.
void part_shallow_overlaps(abut_world* world, abut_body pusher, std::vector<abut_body> bodies);

/// Lowers a body onto what is less than a pixel below it.
void land(abut_world* world, abut_body body);

/// Lets bodies that are deep in one another, as a game's characters may be, pass through one another.
void excuse_deep_overlaps(abut_world* world, const std::vector<abut_body>& bodies);

}  // namespace abut::gamemaker
