// GameMaker's sprites, as collision masks.
#pragma once

#include "io/json.hpp"
#include "io/picture.hpp"
#include "level/draft.hpp"

namespace abut::levels {

class Sprite {
public:
    /// Reads no picture yet.
    Sprite(Json root, Loading& loading);

    /// Gives a placed instance its shape. Where GameMaker's box is not simply scaled and turned, the
    /// placement is worked into it.
    void place(Item& item, double image_index, Draft& draft);

    /// Gives the item the shape of a part of the sprite, mirrored, flipped and then turned as a tile is.
    void cut_tile(Item& item, CellRect part, bool mirror, bool flip, bool turn);

    [[nodiscard]] int width() const { return width_; }

private:
    /// `collisionKind`.
    enum class Mask : std::uint8_t {
        precise,
        rectangle,
        ellipse,
        diamond,
        per_frame,
        turning_rectangle,
        spine
    };

    /// The sizes of the borders that a nine-slice does not stretch along one axis.
    struct Borders {
        int low = 0;
        int high = 0;
    };

    [[nodiscard]] bool is_bitmap() const {
        return mask_ != Mask::rectangle && mask_ < Mask::turning_rectangle;
    }
    [[nodiscard]] Rect box() const;
    [[nodiscard]] Rect sliced_box(Scale scale) const;
    void make_masks();
    [[nodiscard]] std::vector<Shape> masks_from_pictures() const;

    Loading& loading_;
    std::string path_;
    Mask mask_;
    int width_;
    int height_;
    int tolerance_;
    Vec2 origin_;
    CellRect box_;
    /// The part of the box within the picture, which is all that a bitmap covers.
    CellRect clip_;
    bool sliced_;
    Borders across_;
    Borders down_;
    std::vector<std::string> frames_;

    bool made_ = false;
    std::vector<Shape> masks_;
    std::string trouble_;
};

}  // namespace abut::levels
