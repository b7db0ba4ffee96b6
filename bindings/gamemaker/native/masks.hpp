// The pixels of precise masks. GameMaker gives them up only one at a time, so they are fetched in small
// squares, when a question first comes near. Until then they are clear.
#pragma once

#include <abut/abut.h>

#include <map>
#include <memory>
#include <set>
#include <span>
#include <tuple>

#include "protocol.hpp"

namespace abut::gamemaker {

using Shape = std::unique_ptr<abut_shape, decltype(&abut_shape_destroy)>;
using World = std::unique_ptr<abut_world, decltype(&abut_world_destroy)>;

/// One that keeps its refusals to be fetched.
World quiet_world();

class Masks {
public:
    /// The squares that have yet to be stored, of those that meet a rectangle of a thing's sprite. They are
    /// measured from the corner of its box.
    [[nodiscard]] std::vector<abut_cell_rect> missing(const Thing& thing, const abut_rect& wanted);
    void store(const Thing& thing, const abut_cell_rect& square, std::span<const double> pixels);
    /// About the thing's origin.
    [[nodiscard]] Shape shape(const Thing& thing);

    void forget(double sprite);
    /// Begins a question, by clearing the pixels that may have changed since the last.
    void forget_changeable();

private:
    static constexpr int side = 16;

    struct Mask {
        abut_body body = 0;
        std::set<std::pair<int, int>> squares{};
        double pixels_set = 0;
        int questions_unused = 0;
    };
    /// With the box and the origin, so that a sprite in which those have been changed has a new mask.
    using Key = std::tuple<Picture, double, double, double, double, double, double>;

    Mask& mask_of(const Thing& thing);
    template <class Test>
    void erase(std::map<Key, Mask>& masks, Test is_unwanted);

    /// Holds each mask as a body, since only a body's pixels can be edited.
    World world_ = quiet_world();
    std::map<Key, Mask> constant_, changeable_;
};

}  // namespace abut::gamemaker
