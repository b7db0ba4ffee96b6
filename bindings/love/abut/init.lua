-- abut for LÖVE and LuaJIT: exact 2D collision and movement.
local ffi = require "ffi"
local package_name = (...):gsub("[./]init$", "")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")
local read = require(package_name .. ".read")
local scratch = require(package_name .. ".scratch")
local write = require(package_name .. ".write")
local World = require(package_name .. ".world") ---@type abut.World
require(package_name .. ".queries")
require(package_name .. ".moves")
local number = check.number

---@class abut
local abut = {}

abut.version = ffi.string(C.abut_version())
abut.World = World.new
abut.Shape = require(package_name .. ".shape").Shape ---@type abut.Shape

---Flags to add to a cell of a tile map. The transposition comes first and swaps x and y; then the flips mirror.
---@type {flip_x: integer, flip_y: integer, transpose: integer, one_way: integer}
abut.tile = {
    flip_x = C.ABUT_TILE_FLIP_X, flip_y = C.ABUT_TILE_FLIP_Y, transpose = C.ABUT_TILE_TRANSPOSE,
    one_way = C.ABUT_TILE_ONE_WAY,
}

-- The tests between shapes, with no world

-- Without a world C has nowhere to say what is wrong, so this one is asked first.
local judge = World.new()
local nobody = judge:add {active = false}

local function placed(s, struct, given)
    judge:set_placed(nobody, given)
    return read.placed(s, struct, given)
end

local function both(a, b)
    local s = scratch.begin()
    local second = placed(s, s.other, b)
    return placed(s, s.placed, a), second
end

local function one(shape)
    local s = scratch.begin()
    return placed(s, s.placed, shape)
end

local function point(x, y)
    judge:point(x, y)
    return x, y
end

---Whether the shapes share area. Touching is not overlap.
---@param a abut.Placed
---@param b abut.Placed
---@return boolean
function abut.overlaps(a, b) return C.abut_placed_overlaps(both(a, b)) end

---@param shape abut.Placed
---@param x number
---@param y number
---@return boolean
function abut.contains(shape, x, y) return C.abut_placed_contains(one(shape), point(x, y)) end

---@param shape abut.Placed
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param out? table
---@return abut.RayHit?
function abut.raycast(shape, x1, y1, x2, y2, out)
    local hit = scratch.begin().ray_hit
    judge:raycast_any(x1, y1, x2, y2)
    C.abut_placed_raycast(one(shape), x1, y1, x2, y2, hit)
    return write.if_found(write.ray_hit, hit, out)
end

---@param mover abut.Placed
---@param dx number
---@param dy number
---@param obstacle abut.Placed
---@param out? table
---@return abut.SweepHit?
function abut.sweep(mover, dx, dy, obstacle, out)
    judge:sweep(mover, dx, dy)
    local hit, a, b = scratch.begin().sweep_hit, both(mover, obstacle)
    C.abut_placed_sweep(a, dx, dy, b, hit)
    return write.if_found(write.sweep_hit, hit, out)
end

---The gap: 0 only if they touch or overlap, and NaN if either is empty.
---@param a abut.Placed
---@param b abut.Placed
---@return number
function abut.distance(a, b) return C.abut_placed_distance(both(a, b)) end

---@param shape abut.Placed
---@param x number
---@param y number
---@return number
function abut.distance_to_point(shape, x, y) return C.abut_placed_distance_to_point(one(shape), point(x, y)) end

---The least shift of `a` that parts it from `b`.
---@param a abut.Placed
---@param b abut.Placed
---@return number dx, number dy
function abut.penetration(a, b)
    local shift, first, second = scratch.begin().vec, both(a, b)
    C.abut_placed_penetration(first, second, shift)
    return shift.x, shift.y
end

---@param shape abut.Placed
---@return number x, number y, number w, number h
function abut.bounds(shape)
    local rect = scratch.begin().rect
    C.abut_placed_bounds(one(shape), rect)
    return rect.x, rect.y, rect.w, rect.h
end

---Halves a line to find where the game's own yes-or-no test first blocks it. It gives the ends of the shortest line
---found blocked and of the longest found clear, or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param blocked fun(x1: number, y1: number, x2: number, y2: number): any
---@param precision? number 1/256 by default.
---@return number? x, number? y, number? clear_x, number? clear_y
function abut.bisect(x1, y1, x2, y2, blocked, precision)
    judge:raycast_any(x1, y1, x2, y2)
    local s = scratch.begin()
    local found = s.bisection
    s.blocked, precision = check.callback(blocked, "blocked"), number(precision or (1 / 256), "precision")
    scratch.call_with_callbacks(s, C.abut_bisect, x1, y1, x2, y2, scratch.line_test, nil, precision, found)
    if not found.found then return nil end
    return found.point_x, found.point_y, found.clear_x, found.clear_y
end

-- Arithmetic that gives the same bits on every machine. Sums and differences of its results do already.

local function valid(result, name)
    if result ~= result then check.fail(name .. ": the result is undefined, or too large") end
    return result
end

local function vector(name, f, ...)
    f(...)
    local v = scratch.begin().vec
    return valid(v.x, name), valid(v.y, name)
end

---The nearest multiple of 1/65536.
---@param a number
---@return number
function abut.snap(a) return valid(C.abut_snap(number(a, "a")), "snap") end

---@param a number
---@param b number
---@return number
function abut.multiply(a, b) return valid(C.abut_multiply(number(a, "a"), number(b, "b")), "multiply") end

---@param a number
---@param b number
---@return number
function abut.divide(a, b) return valid(C.abut_divide(number(a, "a"), number(b, "b")), "divide") end

---@param a number
---@return number
function abut.sqrt(a) return valid(C.abut_sqrt(number(a, "a")), "sqrt") end

---@param degrees number
---@return number
function abut.sin(degrees) return valid(C.abut_sin(number(degrees, "degrees")), "sin") end

---@param degrees number
---@return number
function abut.cos(degrees) return valid(C.abut_cos(number(degrees, "degrees")), "cos") end

---@param y number
---@param x number
---@return number degrees
function abut.atan2(y, x) return valid(C.abut_atan2(number(y, "y"), number(x, "x")), "atan2") end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number
function abut.dot(x1, y1, x2, y2) return valid(C.abut_dot(check.line(x1, y1, x2, y2)), "dot") end

---@param x number
---@param y number
---@return number
function abut.length(x, y) return valid(C.abut_length(number(x, "x"), number(y, "y")), "length") end

---The vector of the given length, by default 1, that points as (x, y) does.
---@param x number
---@param y number
---@param length? number
---@return number x, number y
function abut.direction(x, y, length)
    length = number(length or 1, "length")
    return vector("direction", C.abut_direction, number(x, "x"), number(y, "y"), length, scratch.begin().vec)
end

---@param x number
---@param y number
---@param degrees number Clockwise on a screen.
---@return number x, number y
function abut.rotate(x, y, degrees)
    degrees = number(degrees, "degrees")
    return vector("rotate", C.abut_rotate, number(x, "x"), number(y, "y"), degrees, scratch.begin().vec)
end

---@param x number
---@param y number
---@param normal_x number
---@param normal_y number
---@return number x, number y
function abut.reflect(x, y, normal_x, normal_y)
    normal_x, normal_y = number(normal_x, "normal_x"), number(normal_y, "normal_y")
    return vector("reflect", C.abut_reflect, number(x, "x"), number(y, "y"), normal_x, normal_y, scratch.begin().vec)
end

return abut
