-- A world's queries. Lists come in handle order unless they are by distance, and each fills `out` if given one.
local ffi = require "ffi"
local package_name = (...):match("^(.*)%.")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")
local read = require(package_name .. ".read")
local scratch = require(package_name .. ".scratch")
local write = require(package_name .. ".write")
local enter, call, number, line = scratch.enter, scratch.call, check.number, check.line

---@class abut.World
local World = require(package_name .. ".world")

-- Rays and points

---The nearest hit, or nil. A miss still fills `out`, with the ray's end.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? abut.Filter
---@param out? table
---@return abut.RayHit?
function World:raycast(x1, y1, x2, y2, filter, out)
    local s, world = enter(self)
    line(x1, y1, x2, y2)
    call(s, C.abut_raycast, world, x1, y1, x2, y2, read.filter(s, world, filter), s.ray_hit)
    return write.if_found(write.ray_hit, s.ray_hit, out)
end

---Whether anything is in the way: the cheapest test of a line of sight.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? abut.Filter
---@return boolean
function World:raycast_any(x1, y1, x2, y2, filter)
    local s, world = enter(self)
    line(x1, y1, x2, y2)
    return call(s, C.abut_raycast_any, world, x1, y1, x2, y2, read.filter(s, world, filter))
end

---The first hit on each body, nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? abut.Filter
---@param out? table
---@return abut.RayHit[]
function World:raycast_all(x1, y1, x2, y2, filter, out)
    local s, world = enter(self)
    local room, among = s.hits, read.filter(s, world, filter)
    line(x1, y1, x2, y2)
    repeat until room:holds(call(s, C.abut_raycast_all, world, x1, y1, x2, y2, among, room.values, room.capacity))
    return write.ray_hits(room, out)
end

-- A span is two hits, so spans are read from the room for hits.
local raycast_spans = ffi.cast([[int32_t (*)(const abut_world*, double, double, double, double, const abut_filter*,
    abut_ray_hit*, int32_t)]], C.abut_raycast_spans)

---Every stretch of the ray within each body, nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? abut.Filter
---@param out? table
---@return abut.RaySpan[]
function World:raycast_spans(x1, y1, x2, y2, filter, out)
    local s, world = enter(self)
    local room, among = s.hits, read.filter(s, world, filter)
    line(x1, y1, x2, y2)
    repeat until room:holds(2 * call(s, raycast_spans, world, x1, y1, x2, y2, among, room.values, room.capacity / 2))
    return write.ray_spans(room, out)
end

---Follows a shot as long as the ray. It lists up to `bounces` bounces and then how the shot ends: with a hit, or with
---a point that has no `body`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param bounces integer
---@param filter? abut.Filter
---@param out? table
---@return abut.RayHit[]
function World:ricochet(x1, y1, x2, y2, bounces, filter, out)
    local s, world = enter(self)
    local room, among = s.hits, read.filter(s, world, filter)
    line(x1, y1, x2, y2)
    check.integer(bounces, "bounces")
    repeat
        local count = call(s, C.abut_ricochet, world, x1, y1, x2, y2, bounces, among, s.ray_hit, room.values, room.capacity)
    until room:holds(count + 1)
    room.values[room.count - 1] = s.ray_hit
    return write.ray_hits(room, out)
end

---The first body that holds the point.
---@param x number
---@param y number
---@param filter? abut.Filter
---@return abut.Body?
function World:point(x, y, filter)
    local s, world = enter(self)
    return write.body(call(s, C.abut_point, world, number(x, "x"), number(y, "y"), read.filter(s, world, filter)))
end

---@param x number
---@param y number
---@param filter? abut.Filter
---@param out? table
---@return abut.Body[]
function World:point_all(x, y, filter, out)
    local s, world = enter(self)
    local room, among = s.bodies, read.filter(s, world, filter)
    x, y = number(x, "x"), number(y, "y")
    repeat until room:holds(call(s, C.abut_point_all, world, x, y, among, room.values, room.capacity))
    return write.bodies(room, out)
end

---A rectangle to look within and, with `degrees`, a cone.
---@class abut.View
---@field x number
---@field y number
---@field w number
---@field h number
---@field degrees? number From one edge of the cone to the other.
---@field toward_x? number The direction of its middle.
---@field toward_y? number

---The polygon of all that can be seen from a point.
---@param x number
---@param y number
---@param view abut.View
---@param filter? abut.Filter
---@param out? table
---@return number[] points x, y, x, y and so on.
function World:visibility(x, y, view, filter, out)
    local s, world = enter(self)
    local room, among, cone = s.points, read.filter(s, world, filter), nil
    local rect = read.rect(s, check.table(view, "view").x, view.y, view.w, view.h)
    if view.degrees or view.toward_x or view.toward_y then
        cone = s.cone
        cone.degrees = number(view.degrees, "degrees")
        cone.toward_x, cone.toward_y = number(view.toward_x or 0, "toward_x"), number(view.toward_y or 0, "toward_y")
    end
    x, y = number(x, "x"), number(y, "y")
    repeat until room:holds(call(s, C.abut_visibility, world, x, y, rect, cone, among, room.values, room.capacity))
    return write.points(room, 0, room.count, out)
end

---The lie of the terrain around a point: what to bounce off a mask by.
---@param x number
---@param y number
---@param radius number
---@param filter? abut.Filter
---@return number normal_x, number normal_y
function World:smooth_normal(x, y, radius, filter)
    local s, world = enter(self)
    call(s, C.abut_smooth_normal, world, number(x, "x"), number(y, "y"), number(radius, "radius"),
        read.filter(s, world, filter), s.vec)
    return s.vec.x, s.vec.y
end

---The body whose shape comes closest to a point, its closest point, and the distance.
---@param x number
---@param y number
---@param filter? abut.Filter
---@return abut.Body? body, number? x, number? y, number? distance
function World:nearest(x, y, filter)
    local s, world = enter(self)
    local hit, among = s.nearest_hit, read.filter(s, world, filter)
    if not call(s, C.abut_nearest, world, number(x, "x"), number(y, "y"), among, hit) then return nil end
    return hit.body, hit.point_x, hit.point_y, hit.distance
end

-- Shapes. They overlap when they share area: touching is not overlap.

---The first body that the shape overlaps.
---@param placed abut.Placed
---@param filter? abut.Filter
---@return abut.Body?
function World:overlap(placed, filter)
    local s, world = enter(self)
    return write.body(call(s, C.abut_overlap, world, read.placed(s, s.placed, placed), read.filter(s, world, filter)))
end

---@param placed abut.Placed
---@param filter? abut.Filter
---@param out? table
---@return abut.Body[]
function World:overlap_all(placed, filter, out)
    local s, world = enter(self)
    local room, probe, among = s.bodies, read.placed(s, s.placed, placed), read.filter(s, world, filter)
    repeat until room:holds(call(s, C.abut_overlap_all, world, probe, among, room.values, room.capacity))
    return write.bodies(room, out)
end

---The other bodies that this one overlaps now.
---@param body abut.Body
---@param filter? abut.Filter
---@param out? table
---@return abut.Body[]
function World:overlapping(body, filter, out)
    local s, world = enter(self)
    local room, among = s.bodies, read.filter(s, world, filter)
    check.body(body, "body")
    repeat until room:holds(call(s, C.abut_overlapping, world, body, among, room.values, room.capacity))
    return write.bodies(room, out)
end

---@param body abut.Body
---@param filter? abut.Filter
---@return boolean
function World:overlapping_any(body, filter)
    local s, world = enter(self)
    return call(s, C.abut_overlapping_any, world, check.body(body, "body"), read.filter(s, world, filter))
end

---Every overlapping pair of a body of one kind and a body of the other, each pair once.
---@param first string
---@param second string
---@param out? table
---@return abut.Pair[]
function World:overlapping_pairs(first, second, out)
    local s, world = enter(self)
    local room = s.pairs
    local a = C.abut_find_kind(world, check.string(first, "a kind"))
    local b = C.abut_find_kind(world, check.string(second, "a kind"))
    repeat
        local count = a ~= 0 and b ~= 0 and call(s, C.abut_overlapping_pairs, world, a, b, room.values, room.capacity)
    until room:holds(count or 0)
    return write.pairs(room, out)
end

---Whether the body could be there by the rules of movement, with another shape if one is given: may I stand up?
---@param body abut.Body
---@param x number
---@param y number
---@param shape? abut.Shape
---@return boolean
function World:fits(body, x, y, shape)
    local s, world = enter(self)
    local other = shape ~= nil and check.shape(shape, "shape") or nil
    return call(s, C.abut_fits, world, check.body(body, "body"), other, number(x, "x"), number(y, "y"))
end

---What stops the shape if it goes in a straight line, or nil. A miss still fills `out`, with the end of the move.
---@param placed abut.Placed
---@param dx number
---@param dy number
---@param filter? abut.Filter
---@param out? table
---@return abut.SweepHit?
function World:sweep(placed, dx, dy, filter, out)
    local s, world = enter(self)
    call(s, C.abut_sweep, world, read.placed(s, s.placed, placed), number(dx, "dx"), number(dy, "dy"),
        read.filter(s, world, filter), s.sweep_hit)
    return write.if_found(write.sweep_hit, s.sweep_hit, out)
end

---The gap: 0 only if they touch or overlap, and NaN if either is empty.
---@param a abut.Body
---@param b abut.Body
---@return number
function World:distance(a, b)
    local s, world = enter(self)
    return call(s, C.abut_distance, world, check.body(a, "a"), check.body(b, "b"))
end

---@param body abut.Body
---@param x number
---@param y number
---@return number
function World:distance_to_point(body, x, y)
    local s, world = enter(self)
    return call(s, C.abut_distance_to_point, world, check.body(body, "body"), number(x, "x"), number(y, "y"))
end

---The least shift of `a` that parts it from `b`.
---@param a abut.Body
---@param b abut.Body
---@return number dx, number dy
function World:penetration(a, b)
    local s, world = enter(self)
    call(s, C.abut_penetration, world, check.body(a, "a"), check.body(b, "b"), s.vec)
    return s.vec.x, s.vec.y
end

-- Drawing

local mark_type = check.one_of(write.mark_types)

---What to draw for the active bodies near a rectangle: exactly what they collide with.
---@param x number
---@param y number
---@param w number
---@param h number
---@param types abut.MarkType[] Without "capsule", a capsule comes as circles, a polygon and edges.
---@param filter? abut.Filter Without `where`. With no filter, sensors too.
---@param out? table
---@return abut.Mark[]
function World:marks(x, y, w, h, types, filter, out)
    local s, world = enter(self)
    local bits = 0
    for i = 1, #check.table(types, "types") do bits = bit.bor(bits, mark_type(types[i], "each of the types")) end
    call(s, C.abut_draw, world, read.rect(s, x, y, w, h), bits, read.filter(s, world, filter), s.report)
    return write.marks(s, out)
end
