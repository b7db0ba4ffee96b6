-- A world's state, kinds, bodies and terrain. queries.lua and moves.lua add the rest of its methods.
local ffi = require "ffi"
local package_name = (...):match("^(.*)%.")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")
local read = require(package_name .. ".read")
local scratch = require(package_name .. ".scratch")
local shapes = require(package_name .. ".shape")
local write = require(package_name .. ".write")
local enter, call, number = scratch.enter, scratch.call, check.number

---@class abut.World
---@field package _world any
local World = {}
World.__index = World

---Calls `f` on one body.
local function on_body(self, f, body, ...)
    local s, world = enter(self)
    return call(s, f, world, check.body(body, "body"), ...)
end

-- State

---@param options? abut.WorldOptions
---@return abut.World
function World.new(options)
    local self = setmetatable({_world = ffi.gc(C.abut_world_create(), C.abut_world_destroy)}, World)
    C.abut_print_errors(self._world, false)
    scratch.weigh(4096)
    if options ~= nil then self:set_options(options) end
    return self
end

---@return abut.WorldOptions
function World:options()
    local _, world = enter(self)
    local options = ffi.new "abut_world_options" ---@type any
    C.abut_get_options(world, options)
    return {up_x = options.up_x, up_y = options.up_y, unstick = options.unstick}
end

---@param options abut.WorldOptions What it leaves out goes back to its default.
function World:set_options(options)
    local s, world = enter(self)
    local struct = ffi.new "abut_world_options" ---@type any
    C.abut_world_options_init(struct)
    if check.table(options, "a world's options").up_x then struct.up_y = 0 end
    call(s, C.abut_set_options, world, read.world_options(struct, options))
end

---Becomes a copy of `source`: a snapshot, or a rollback. It reuses its storage.
---@param source abut.World
function World:assign(source)
    local s, world = enter(self)
    call(s, C.abut_world_assign, world, check.world(source, "source"))
end

---@return abut.World
function World:clone()
    local copy = World.new()
    copy:assign(self)
    scratch.weigh(self:size() * 256)
    return copy
end

---Sixteen hexadecimal digits that cover all that decides later answers, equal on every platform.
---@return string
function World:hash() return bit.tohex(C.abut_hash(check.world(self, "self")), 16) end

---Where two worlds first differ; nothing if they do not.
---@param other abut.World
---@return string? field, abut.Body? body
function World:difference(other)
    local found = ffi.new "abut_difference" ---@type any
    if not C.abut_compare(check.world(self, "self"), check.world(other, "other"), found) then return nil end
    return ffi.string(found.field), write.body(found.body)
end

---The bytes that `f` lists, as a string.
local function bytes_of(s, world, f, ...)
    local arguments, count = {...}, select("#", ...)
    arguments[count + 2] = 0
    local size = call(s, f, world, unpack(arguments, 1, count + 2))
    arguments[count + 1], arguments[count + 2] = ffi.new("uint8_t[?]", size), size
    call(s, f, world, unpack(arguments))
    return ffi.string(arguments[count + 1], size)
end

---The world, to be saved or sent. Every platform and every later release reads it.
---@return string
function World:to_bytes()
    local s, world = enter(self)
    return bytes_of(s, world, C.abut_to_bytes)
end

---Becomes the world that wrote the bytes.
---@param bytes string
function World:from_bytes(bytes)
    local s, world = enter(self)
    call(s, C.abut_from_bytes, world, check.string(bytes, "bytes"), #bytes)
    scratch.weigh(#bytes)
end

-- Kinds

local function make_kind(s, world, name, parent)
    return name ~= nil and call(s, C.abut_make_kind, world, check.string(name, "a kind"), parent or 0) or 0
end

local name_room, name_capacity = nil, 0

local function name_of(world, kind)
    if kind == 0 then return nil end
    local length = C.abut_kind_name(world, kind, nil, 0)
    if length >= name_capacity then name_room, name_capacity = ffi.new("char[?]", length + 1), length + 1 end
    C.abut_kind_name(world, kind, name_room, name_capacity)
    return ffi.string(name_room, length)
end

---Makes a kind, and gives it a parent. Asking for a kind includes its descendants.
---@param name string
---@param parent? string
function World:kind(name, parent)
    local s, world = enter(self)
    make_kind(s, world, check.string(name, "a kind"), make_kind(s, world, parent))
end

---@param kind string
---@return string?
function World:parent(kind)
    local _, world = enter(self)
    local found = C.abut_find_kind(world, check.string(kind, "a kind"))
    return found ~= 0 and name_of(world, C.abut_kind_parent(world, found)) or nil
end

---@param body abut.Body
---@return string?
function World:kind_of(body)
    local kind = on_body(self, C.abut_kind_of, body)
    return name_of(self._world, kind)
end

---@param body abut.Body
---@param kind string
---@return boolean
function World:is_a(body, kind)
    local found = C.abut_find_kind(check.world(self, "self"), check.string(kind, "a kind"))
    return on_body(self, C.abut_is_a, body, found) and found ~= 0
end

---@param body abut.Body
---@param kind? string
function World:set_kind(body, kind)
    on_body(self, C.abut_kind_of, body) -- a refusal must leave no new kind behind
    local s, world = enter(self)
    call(s, C.abut_set_kind, world, body, make_kind(s, world, kind))
end

-- Bodies

---@param def abut.BodyDef
---@return abut.Body
function World:add(def)
    local s, world = enter(self)
    local body = call(s, C.abut_add, world, read.body(s, world, def))
    if def.kind and def.kind ~= "" and s.body_def.kind == 0 then self:set_kind(body, def.kind) end
    return body
end

---@param body abut.Body
function World:remove(body) on_body(self, C.abut_remove, body) end

---Whether the handle is still good.
---@param body? abut.Body
---@return boolean
function World:contains(body) return on_body(self, C.abut_contains, body or 0) end

---How many bodies there are, active or not.
---@return integer
function World:size() return C.abut_size(check.world(self, "self")) end

---The active bodies that pass the filter or, with none, every body.
---@param filter? abut.Filter
---@param out? abut.Body[]
---@return abut.Body[]
function World:bodies(filter, out)
    local s, world = enter(self)
    local room, among = s.bodies, read.filter(s, world, filter)
    repeat until room:holds(call(s, C.abut_bodies, world, among, room.values, room.capacity))
    return write.bodies(room, out)
end

local roles = {[C.ABUT_SOLID] = "solid", [C.ABUT_ACTOR] = "actor", [C.ABUT_CRATE] = "crate", [C.ABUT_SENSOR] = "sensor"}

---The body as it is now. `add` would make its twin.
---@param body abut.Body
---@return abut.BodyDef
function World:get(body)
    local shape, def = self:shape(body), scratch.begin().body_def
    on_body(self, C.abut_get, body, def)
    return {
        shape = shape, x = def.at_x, y = def.at_y, scale_x = def.scale_x, scale_y = def.scale_y, angle = def.angle,
        role = roles[def.role], kind = name_of(self._world, def.kind), one_way = def.one_way, active = def.active,
        layers = write.bits(def.layers), mask = write.bits(def.mask), user = write.bits(def.user),
        facing_x = def.facing_x, facing_y = def.facing_y, up_x = def.up_x, up_y = def.up_y,
    }
end

---Its shape as it is now, edited terrain included.
---@param body abut.Body
---@return abut.Shape
function World:shape(body)
    self:role(body) -- C gives a shape to destroy even when it refuses
    return shapes.own(C.abut_get_shape(self._world, body))
end

---@param body abut.Body
---@return number x, number y
function World:position(body)
    local at = scratch.begin().vec
    on_body(self, C.abut_position, body, at)
    return at.x, at.y
end

---Where to draw it at whole pixels, so that a rider never wobbles.
---@param body abut.Body
---@return number x, number y
function World:pixel_position(body)
    local at = scratch.begin().vec
    on_body(self, C.abut_pixel_position, body, at)
    return at.x, at.y
end

---@param body abut.Body
---@return number x, number y, number w, number h
function World:bounds(body)
    local rect = scratch.begin().rect
    on_body(self, C.abut_bounds, body, rect)
    return rect.x, rect.y, rect.w, rect.h
end

---@param body abut.Body
---@return number degrees
function World:angle(body) return on_body(self, C.abut_angle, body) end

---@param body abut.Body
---@return abut.Role
function World:role(body) return roles[on_body(self, C.abut_role, body)] end

---@param body abut.Body
---@return boolean
function World:active(body) return on_body(self, C.abut_active, body) end

---@param body abut.Body
---@return abut.Bits
function World:user(body) return write.bits(on_body(self, C.abut_user, body)) end

---Teleports it, whatever is there. Like the changes of shape, this may leave it in overlap.
---@param body abut.Body
---@param x number
---@param y number
function World:place(body, x, y) on_body(self, C.abut_place, body, number(x, "x"), number(y, "y")) end

---Changes its shape, position, scale and angle at once.
---@param body abut.Body
---@param placed abut.Placed
function World:set_placed(body, placed)
    local s = scratch.begin()
    on_body(self, C.abut_set_placed, body, read.placed(s, s.placed, placed))
end

---@param body abut.Body
---@param shape abut.Shape
function World:set_shape(body, shape) on_body(self, C.abut_set_shape, body, check.shape(shape, "shape")) end

---@param body abut.Body
---@param x number
---@param y number
function World:set_scale(body, x, y) on_body(self, C.abut_set_scale, body, number(x, "x"), number(y, "y")) end

---@param body abut.Body
---@param degrees number
function World:set_angle(body, degrees) on_body(self, C.abut_set_angle, body, number(degrees, "degrees")) end

---@param body abut.Body
---@param role abut.Role
function World:set_role(body, role) on_body(self, C.abut_set_role, body, check.role(role, "role")) end

---@param body abut.Body
---@param layers abut.Bits
---@param mask abut.Bits
function World:set_layers(body, layers, mask)
    on_body(self, C.abut_set_layers, body, check.bits(layers, "layers"), check.bits(mask, "mask"))
end

---@param body abut.Body
---@param one_way boolean
function World:set_one_way(body, one_way) on_body(self, C.abut_set_one_way, body, check.boolean(one_way, "one_way")) end

---@param body abut.Body
---@param x number A unit axis direction, or (0, 0) for the world's up.
---@param y number
function World:set_facing(body, x, y) on_body(self, C.abut_set_facing, body, number(x, "x"), number(y, "y")) end

---@param body abut.Body
---@param x number A unit axis direction, or (0, 0) for the world's up.
---@param y number
function World:set_up(body, x, y) on_body(self, C.abut_set_up, body, number(x, "x"), number(y, "y")) end

---@param body abut.Body
---@param user abut.Bits
function World:set_user(body, user) on_body(self, C.abut_set_user, body, check.bits(user, "user")) end

---An inactive body takes no part in anything.
---@param body abut.Body
---@param active boolean
function World:set_active(body, active) on_body(self, C.abut_set_active, body, check.boolean(active, "active")) end

---For every body of a kind and its descendants.
---@param kind string
---@param active boolean
function World:set_kind_active(kind, active)
    local s, world = enter(self)
    local found = C.abut_find_kind(world, check.string(kind, "a kind"))
    check.boolean(active, "active")
    if found ~= 0 then call(s, C.abut_set_kind_active, world, found, active) end
end

---For every body whose bounds overlap the rectangle (`inside`) or do not.
---@param x number
---@param y number
---@param w number
---@param h number
---@param inside boolean
---@param active boolean
---@param filter? abut.Filter Without `where`. With no filter, sensors too.
function World:set_region_active(x, y, w, h, inside, active, filter)
    local s, world = enter(self)
    call(s, C.abut_set_region_active, world, read.rect(s, x, y, w, h), check.boolean(inside, "inside"),
        check.boolean(active, "active"), read.filter(s, world, filter))
end

-- Terrain. Each edit of a mask gives the rectangle of the pixels that changed.

---Clears the pixels of a mask whose centres the brush holds.
---@param body abut.Body
---@param brush abut.Placed
---@param loose? abut.Shape[] If given, the parts that this cuts loose are taken out, and added to it as masks.
---@return integer x, integer y, integer w, integer h
function World:carve(body, brush, loose)
    local s = scratch.begin()
    local report, changed = loose and check.table(loose, "loose") and s.report, s.cell_rect
    on_body(self, C.abut_carve, body, read.placed(s, s.placed, brush), report or nil, changed)
    if loose and C.abut_report_loose(report, nil, 0) > 0 then
        for _, part in ipairs(shapes.own_all(C.abut_report_loose, report)) do loose[#loose + 1] = part end
    end
    return changed.x, changed.y, changed.w, changed.h
end

---Sets the pixels of a mask whose centres the brush holds.
---@param body abut.Body
---@param brush abut.Placed
---@return integer x, integer y, integer w, integer h
function World:fill(body, brush)
    local s = scratch.begin()
    local changed = s.cell_rect
    on_body(self, C.abut_fill, body, read.placed(s, s.placed, brush), changed)
    return changed.x, changed.y, changed.w, changed.h
end

---A byte for each pixel in a rectangle of a mask, row by row: 255 if it is set, and otherwise 0.
---@param body abut.Body
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@return string
function World:pixels(body, x, y, w, h)
    local s, world = enter(self)
    return bytes_of(s, world, C.abut_pixels, check.body(body, "body"), read.cell_rect(s, x, y, w, h))
end

---@param body abut.Body
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param pixels string Any byte but 0 sets its pixel.
---@return integer x, integer y, integer w, integer h
function World:set_pixels(body, x, y, w, h, pixels)
    local rect = read.cell_rect(scratch.begin(), x, y, w, h)
    on_body(self, C.abut_set_pixels, body, rect, check.string(pixels, "pixels"), #pixels, rect)
    return rect.x, rect.y, rect.w, rect.h
end

---@param body abut.Body
---@param x integer Counted from 0.
---@param y integer
---@param tile integer 0 or an index of the palette, plus any of the flags in `abut.tile`.
function World:set_tile(body, x, y, tile)
    on_body(self, C.abut_set_tile, body, check.integer(x, "x"), check.integer(y, "y"), check.integer(tile, "tile"))
end

return World
