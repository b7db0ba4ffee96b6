// Shapes as bytes. One that is shared is spelled out once, and numbered for later use.
#pragma once

#include <unordered_map>
#include <vector>

#include "geometry/shape_data.hpp"
#include "state/bytes.hpp"

namespace abut::detail {

class ShapeWriter {
public:
    explicit ShapeWriter(ByteWriter& out) : out_(out) {}

    void write(const Shape& shape);

private:
    void write_points(const ShapeData& data);
    void write_parts(const ShapeData& data);
    void write_mask(const ShapeData& data);
    void write_tiles(const ShapeData& data);

    ByteWriter& out_;
    std::unordered_map<const ShapeData*, std::size_t> numbers_;
};

/// It makes shapes as a game would, so it can make none that a game could not.
class ShapeReader {
public:
    explicit ShapeReader(ByteReader& in) : in_(in) {}

    Shape read(int depth = 0);

private:
    Shape read_spelled(u64 tag, int depth);
    std::vector<Vec2> read_points();
    std::vector<Shape> read_parts(int depth);
    Cell read_size(int page_side);
    Shape read_mask();
    Shape read_tiles(int depth);

    ByteReader& in_;
    std::vector<Shape> numbered_;
};

}  // namespace abut::detail
