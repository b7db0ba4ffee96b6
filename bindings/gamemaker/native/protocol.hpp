// What the script and the library say to each other, in one buffer of doubles. The script asks a question;
// the library asks back for what it needs, until it can answer. scripts/__abut/__abut.gml is the other side.
#pragma once

#include <compare>
#include <string>
#include <vector>

namespace abut::gamemaker {

/// The first number of what the script sends.
enum class Message {
    ask,     ///< A `Question`, and the caller as a `Thing`.
    found,   ///< The `Thing`s in the rectangle that was asked for.
    pixels,  ///< The pixels that were asked for, row by row.
    forget,  ///< A sprite whose pixels have changed.
};

/// What a call returns. A library that has not loaded gives none of these.
enum class Status {
    answer = 1,  ///< The numbers that job.hpp lists.
    look,        ///< A rectangle of the room: left, top, right and bottom.
    probe,       ///< A thing, and the left, top, width and height of some pixels of its sprite or tile.
    error,       ///< Text that ends in a zero.
};

enum class Verb { line, sweep, place, move, walk, push };

struct Question {
    double verb;
    /// Where a line starts, or where the caller is to be placed.
    double x, y;
    /// Where a line ends, or a move.
    double to_x, to_y;
    double top_down, response, restitution, friction, max_slope, step_up, step_down, corner, drop_through,
        crush;
};

enum class Part { wall, one_way, pushed, caller };
enum class Outline { none, upright_box, turning_box, pixels };

/// Names the pixels of a sprite's frame, or of a tile as it is flipped and animated.
struct Picture {
    double sprite, tileset, tile, frame;

    friend auto operator<=>(const Picture&, const Picture&) = default;
};

/// An instance, or a cell of a tile map. Things are numbered as they come, the caller first.
struct Thing {
    double part;
    /// Orders things, and tells when one comes again: an instance's id, or a tile map's with a cell's number.
    double id, cell;
    double x, y;
    /// Where abut last put it, as the runner stored that and exactly.
    double stored_x, stored_y, exact_x, exact_y;
    double x_scale, y_scale, angle;
    double outline;
    /// In the sprite's pixels.
    double left, top, width, height, origin_x, origin_y;
    Picture picture;
    /// Whether its pixels may be kept for later questions.
    double is_constant;
};

struct Reply {
    Status status = Status::answer;
    std::vector<double> numbers{};
    std::string text{};
};

}  // namespace abut::gamemaker
