local ffi = require "ffi"
local package_name = (...):match("^(.*)%.")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")
local scratch = require(package_name .. ".scratch")
local write = require(package_name .. ".write")
local number, integer = check.number, check.integer

---A shape in its own coordinates. It never changes, and any number of bodies and worlds may share it.
---@class abut.Shape
---@field package _shape any
local Shape = {}
Shape.__index = Shape

---@return abut.Shape
local function own(pointer)
    local shape = setmetatable({_shape = ffi.gc(pointer, C.abut_shape_destroy)}, Shape)
    local reason = ffi.string(C.abut_shape_error(pointer))
    if reason ~= "" then check.fail(reason) end
    return shape
end

---Takes over the shapes that `getter` lists.
---@return abut.Shape[]
local function own_all(getter, source)
    local count = getter(source, nil, 0)
    local pointers, shapes = ffi.new("abut_shape*[?]", count), {}
    getter(source, pointers, count)
    for i = 1, count do shapes[i] = own(pointers[i - 1]) end
    return shapes
end

local function array(element, list, name, convert)
    local values = ffi.new(element .. "[?]", #check.table(list, name))
    for i = 1, #list do values[i - 1] = convert(list[i], "each of " .. name) end
    return values, #list
end

local function outline(make, points)
    local values, count = array("double", points, "the points", number)
    if count % 2 ~= 0 then check.fail "the points must be pairs of x and y" end
    return own(make(ffi.cast("abut_vec*", values), count / 2))
end

---@return abut.Shape
function Shape.empty() return own(C.abut_shape_empty()) end

---@param x number
---@param y number
---@param w number
---@param h number
---@return abut.Shape
function Shape.box(x, y, w, h)
    return own(C.abut_shape_box(number(x, "x"), number(y, "y"), number(w, "w"), number(h, "h")))
end

---@param x number
---@param y number
---@param radius number
---@return abut.Shape
function Shape.circle(x, y, radius)
    return own(C.abut_shape_circle(number(x, "x"), number(y, "y"), number(radius, "radius")))
end

---All that is within `radius` of a line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@return abut.Shape
function Shape.capsule(x1, y1, x2, y2, radius)
    x1, y1, x2, y2 = check.line(x1, y1, x2, y2)
    return own(C.abut_shape_capsule(x1, y1, x2, y2, number(radius, "radius")))
end

---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@return abut.Shape
function Shape.ellipse(x, y, radius_x, radius_y)
    radius_x, radius_y = number(radius_x, "radius_x"), number(radius_y, "radius_y")
    return own(C.abut_shape_ellipse(number(x, "x"), number(y, "y"), radius_x, radius_y))
end

---Either winding, concave too.
---@param points number[] x, y, x, y and so on.
---@return abut.Shape
function Shape.polygon(points) return outline(C.abut_shape_polygon, points) end

---Segments from each point to the next: only ever an obstacle.
---@param points number[] x, y, x, y and so on.
---@return abut.Shape
function Shape.chain(points) return outline(C.abut_shape_chain, points) end

---A unit square for each pixel that is set.
---@param columns integer
---@param rows integer
---@param pixels string|fun(x: integer, y: integer): any A byte for each pixel, row by row, or a test of each from 0, 0.
---@param origin_x? number The place in the picture that sits at the body's position.
---@param origin_y? number
---@return abut.Shape
function Shape.mask(columns, rows, pixels, origin_x, origin_y)
    local bytes = pixels ---@type any
    local count = integer(columns, "columns") * integer(rows, "rows")
    if type(pixels) == "function" then
        if columns < 0 or rows < 0 or count > 2 ^ 30 then check.fail "a mask must have from 0 to 2^30 pixels" end
        bytes = ffi.new("uint8_t[?]", count)
        for i = 0, count - 1 do bytes[i] = pixels(i % columns, math.floor(i / columns)) and 1 or 0 end
    else
        count = #check.string(pixels, "pixels")
    end
    origin_x, origin_y = number(origin_x or 0, "origin_x"), number(origin_y or 0, "origin_y")
    scratch.weigh(count / 8)
    return own(C.abut_shape_mask(columns, rows, bytes, count, origin_x, origin_y))
end

---A tile map whose top left corner is at the origin.
---@param columns integer
---@param rows integer
---@param cell_w number
---@param cell_h number
---@param palette abut.Shape[] Each is measured from a cell's top left corner.
---@param cells? integer[] Row by row: 0 or an index of the palette, plus any of the flags in `abut.tile`.
---@return abut.Shape
function Shape.tiles(columns, rows, cell_w, cell_h, palette, cells)
    local tiles, tile_count = array("abut_tile", cells or {}, "the cells", integer)
    local shapes, shape_count = array("abut_shape*", palette, "the palette", check.shape)
    local map = own(C.abut_shape_tiles(integer(columns, "columns"), integer(rows, "rows"), number(cell_w, "cell_w"),
        number(cell_h, "cell_h"), shapes, shape_count, tiles, tile_count))
    scratch.weigh(#palette * 64 + columns * rows * 4)
    return map
end

---The union of the parts.
---@param parts abut.Shape[]
---@return abut.Shape
function Shape.compound(parts)
    local union = own(C.abut_shape_compound(array("abut_shape*", parts, "the parts", check.shape)))
    scratch.weigh(#parts * 64)
    return union
end

---A box that stays upright when its body turns, or a mask whose bounds are all of its picture.
---@param shape abut.Shape
---@return abut.Shape
function Shape.sprite(shape) return own(C.abut_shape_sprite(check.shape(shape, "shape"))) end

---What a shape was made from. A field is zero for a shape of another type.
---@class abut.ShapeInfo
---@field type "empty"|"box"|"circle"|"capsule"|"polygon"|"chain"|"mask"|"tiles"|"compound"
---@field origin_x number A circle's centre, or a mask's origin.
---@field origin_y number
---@field radius number
---@field columns integer
---@field rows integer
---@field cell_w number
---@field cell_h number
---@field is_sprite boolean

local types = {}
for name in ("empty box circle capsule polygon chain mask tiles compound"):gmatch "%a+" do
    types[C["ABUT_SHAPE_" .. name:upper()]] = name
end

local info = ffi.new "abut_shape_info" ---@type any
local bounds = info.bounds

---@return abut.ShapeInfo
function Shape:describe()
    C.abut_shape_describe(check.shape(self, "self"), info)
    return {
        type = types[info.type], origin_x = info.origin_x, origin_y = info.origin_y, radius = info.radius,
        columns = info.columns, rows = info.rows, cell_w = info.cell_size_x, cell_h = info.cell_size_y,
        is_sprite = info.is_sprite,
    }
end

---@return number x, number y, number w, number h
function Shape:bounds()
    C.abut_shape_describe(check.shape(self, "self"), info)
    return bounds.x, bounds.y, bounds.w, bounds.h
end

---A polygon's or chain's points, or the centres of a capsule's ends.
---@return number[]
function Shape:points()
    local room = scratch.begin().points
    repeat until room:holds(C.abut_shape_points(check.shape(self, "self"), room.values, room.capacity))
    return write.points(room, 0, room.count)
end

---A compound's parts, or a tile map's palette.
---@return abut.Shape[]
function Shape:parts() return own_all(C.abut_shape_parts, check.shape(self, "self")) end

---@param x integer
---@param y integer
---@return boolean
function Shape:pixel(x, y) return C.abut_shape_pixel(check.shape(self, "self"), integer(x, "x"), integer(y, "y")) end

---@param x integer
---@param y integer
---@return integer
function Shape:tile(x, y) return C.abut_shape_tile(check.shape(self, "self"), integer(x, "x"), integer(y, "y")) end

return {Shape = Shape, own = own, own_all = own_all}
