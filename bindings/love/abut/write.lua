-- From C's structs to the game's tables. Each function fills `out` if it is given one, and reuses the tables in it.
local package_name = (...):match("^(.*)%.")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")

---A touch between a mover and another body.
---@class abut.Contact
---@field body abut.Body
---@field x number
---@field y number
---@field normal_x number Of unit length, toward the mover or out of what was hit.
---@field normal_y number
---@field cell_x? integer The tile map's cell or the mask's pixel, counted from 0.
---@field cell_y? integer

---@class abut.RayHit: abut.Contact
---@field distance number
---@field inside boolean The ray started within the body.

---One stretch of a ray that lies within a body.
---@class abut.RaySpan
---@field enter abut.RayHit
---@field exit abut.RayHit

---@class abut.SweepHit
---@field body abut.Body
---@field x number The shape's position where it stops, flush.
---@field y number
---@field normal_x number
---@field normal_y number
---@field point_x number Where they touch.
---@field point_y number
---@field distance number
---@field inside boolean The shape started in overlap.

---@class abut.Moved
---@field x number The body's position afterwards.
---@field y number
---@field dx number How far that is from where it was.
---@field dy number
---@field stuck boolean It started in an overlap that could not be mended, and stayed put.

---@class abut.MoveResult: abut.Moved
---@field velocity_x number The move as the surfaces met have turned it: the velocity for the next frame.
---@field velocity_y number
---@field hit? abut.Contact The first contact.

---@class abut.WalkResult: abut.Moved
---@field floor? abut.Contact
---@field wall? abut.Contact
---@field ceiling? abut.Contact

---@class abut.PushResult
---@field pushed integer How many bodies; a report names them.
---@field carried integer
---@field pinned integer
---@field halted boolean A pusher stopped short, or was stuck from the start.

---@class abut.Displacement
---@field body abut.Body
---@field by? abut.Body What last pushed or carried it.
---@field dx number
---@field dy number
---@field turned number
---@field pushed boolean
---@field carried boolean

---@class abut.Pinned
---@field body abut.Body
---@field pusher abut.Body
---@field obstacle? abut.Body
---@field depth number

---Start with an empty table, and pass it again each frame.
---@class abut.Report
---@field contacts? abut.Contact[] What a move or walk met, in order.
---@field sensors? abut.Body[] The sensors that it entered or passed through.
---@field moved? abut.Displacement[] What a push moved.
---@field pinned? abut.Pinned[] What it caught in a jam.

---@alias abut.Pair [abut.Body, abut.Body]

---@class abut.SensorEvents
---@field entered abut.Pair[] Each is a sensor and a body.
---@field exited abut.Pair[]

---@alias abut.MarkType "polygon"|"circle"|"capsule"|"edge"|"contact"

---@class abut.Mark
---@field type abut.MarkType
---@field body abut.Body
---@field other? abut.Body What a contact touches.
---@field points number[] x, y, x, y: corners, a centre, two ends, or a contact's point and normal.
---@field radius number
---@field one_way boolean

local write = {}

-- A table that is made with its fields in place is made far sooner than one that grows, hence the zeros below.
local function given(out)
    check.out(out)
    return out
end

-- The tables that a result has held and holds no longer, to be used when it needs them again.
local spares = setmetatable({}, {__mode = "k"})

local function child(parent, key)
    local found = parent[key]
    if type(found) == "table" then return found end
    return spares[parent] and spares[parent][key]
end

local function drop(parent, key)
    local old = parent[key]
    if old == nil then return end
    if type(old) == "table" then
        spares[parent] = spares[parent] or {}
        spares[parent][key] = old
    end
    parent[key] = nil
end

local function cut(list, length)
    for i = #list, length + 1, -1 do drop(list, i) end
    return list
end

---@param handle number
---@return abut.Body?
local function body(handle) return handle ~= 0 and handle or nil end
write.body = body

---@return abut.Bits
function write.bits(value)
    local number = tonumber(value)
    return number and math.abs(number) < 2 ^ 53 and number or value
end

local function contact(from, out)
    out = given(out) or {body = 0, x = 0, y = 0, normal_x = 0, normal_y = 0}
    out.body, out.x, out.y = body(from.body), from.point_x, from.point_y
    out.normal_x, out.normal_y = from.normal_x, from.normal_y
    if from.cell_x >= 0 then
        out.cell_x, out.cell_y = from.cell_x, from.cell_y
    elseif out.cell_x then
        out.cell_x, out.cell_y = nil, nil
    end
    return out
end

---@return abut.RayHit
function write.ray_hit(from, out)
    out = contact(from, out or {body = 0, x = 0, y = 0, normal_x = 0, normal_y = 0, distance = 0, inside = false})
    out.distance, out.inside = from.distance, from.inside
    return out
end

---@return abut.SweepHit
function write.sweep_hit(from, out)
    out = given(out)
        or {body = 0, x = 0, y = 0, normal_x = 0, normal_y = 0, point_x = 0, point_y = 0, distance = 0, inside = 0}
    out.body, out.x, out.y, out.distance, out.inside = body(from.body), from.at_x, from.at_y, from.distance, from.inside
    out.normal_x, out.normal_y, out.point_x, out.point_y = from.normal_x, from.normal_y, from.point_x, from.point_y
    return out
end

---Gives a hit, or nil for a miss. A miss still fills `out`.
function write.if_found(convert, from, out)
    if from.found then return convert(from, out) end
    if out ~= nil then convert(from, out) end
    return nil
end

local function moved(from, out)
    out.x, out.y, out.dx, out.dy, out.stuck = from.at_x, from.at_y, from.moved_x, from.moved_y, from.stuck
    return out
end

local function touch(out, key, from)
    if from.body ~= 0 then out[key] = contact(from, child(out, key)) else drop(out, key) end
end

---@param s abut.Scratch
---@return abut.MoveResult
function write.move_result(s, out)
    out = moved(s.move_result, out or {x = 0, y = 0, dx = 0, dy = 0, stuck = false, velocity_x = 0, velocity_y = 0})
    out.velocity_x, out.velocity_y = s.move_result.velocity_x, s.move_result.velocity_y
    touch(out, "hit", s.hit)
    return out
end

---@param s abut.Scratch
---@return abut.WalkResult
function write.walk_result(s, out)
    out = moved(s.walk_result, out or {x = 0, y = 0, dx = 0, dy = 0, stuck = false})
    touch(out, "floor", s.floor)
    touch(out, "wall", s.wall)
    touch(out, "ceiling", s.ceiling)
    return out
end

---@param s abut.Scratch
---@return abut.PushResult
function write.push_result(s, out)
    local from = s.push_result
    out = out or {pushed = 0, carried = 0, pinned = 0, halted = false}
    out.pushed, out.carried, out.pinned, out.halted = from.pushed, from.carried, from.pinned, from.halted
    return out
end

---@param room abut.Room
local function list(room, convert, out, context)
    out = given(out) or {}
    for i = 1, room.count do out[i] = convert(room.items[i], child(out, i), context) end
    return cut(out, room.count)
end

local function pair(from, out)
    out = given(out) or {}
    out[1], out[2] = from.first, from.second
    return out
end

local function first(from) return from[0] end

---@param room abut.Room
---@return abut.Body[]
function write.bodies(room, out) return list(room, first, out) end

---@param room abut.Room
---@return abut.Pair[]
function write.pairs(room, out) return list(room, pair, out) end

---@param room abut.Room
---@return abut.RayHit[]
function write.ray_hits(room, out) return list(room, write.ray_hit, out) end

---@param room abut.Room Two hits for each span.
---@return abut.RaySpan[]
function write.ray_spans(room, out)
    out = given(out) or {}
    for i = 1, room.count / 2 do
        local span = child(out, i) or {}
        span.enter = write.ray_hit(room.items[2 * i - 1], span.enter)
        span.exit = write.ray_hit(room.items[2 * i], span.exit)
        out[i] = span
    end
    return cut(out, room.count / 2)
end

---@param room abut.Room
---@return number[]
function write.points(room, skipped, count, out)
    out = given(out) or {}
    for i = 1, count do
        local point = room.items[skipped + i]
        out[2 * i - 1], out[2 * i] = point.x, point.y
    end
    return cut(out, 2 * count)
end

local function displacement(from, out)
    out = given(out) or {}
    out.body, out.by, out.dx, out.dy = from.body, body(from.by), from.moved_x, from.moved_y
    out.turned, out.pushed, out.carried = from.turned, from.pushed, from.carried
    return out
end

local function pinned(from, out)
    out = given(out) or {}
    out.body, out.pusher, out.obstacle, out.depth = from.body, from.pusher, body(from.obstacle), from.depth
    return out
end

local function fetch(s, room, getter)
    repeat until room:holds(getter(s.report, room.values, room.capacity))
    return room
end

---Fills the report that the call's options gave, if they did.
---@param s abut.Scratch
function write.report(s)
    local out = s.wanted_report
    if not out then return end
    out.contacts = list(fetch(s, s.contacts, C.abut_report_contacts), contact, out.contacts)
    out.sensors = list(fetch(s, s.bodies, C.abut_report_sensors), first, out.sensors)
    out.moved = list(fetch(s, s.moved, C.abut_report_moved), displacement, out.moved)
    out.pinned = list(fetch(s, s.pinned, C.abut_report_pinned), pinned, out.pinned)
end

---@param s abut.Scratch
---@return abut.SensorEvents
function write.sensor_events(s, out)
    out = given(out) or {}
    out.entered = list(fetch(s, s.pairs, C.abut_report_entered), pair, out.entered)
    out.exited = list(fetch(s, s.pairs, C.abut_report_exited), pair, out.exited)
    return out
end

write.mark_types = {
    polygon = C.ABUT_DRAW_POLYGON, circle = C.ABUT_DRAW_CIRCLE, capsule = C.ABUT_DRAW_CAPSULE,
    edge = C.ABUT_DRAW_EDGE, contact = C.ABUT_DRAW_CONTACT,
}
local mark_names = {}
for name, constant in pairs(write.mark_types) do mark_names[constant] = name end

local function mark(from, out, points)
    out = given(out) or {}
    out.type, out.body, out.other = mark_names[from.type], from.body, body(from.other)
    out.points, out.radius, out.one_way = write.points(points, from.first, from.count, out.points), from.radius, from.one_way
    return out
end

---@param s abut.Scratch
---@return abut.Mark[]
function write.marks(s, out)
    return list(fetch(s, s.marks, C.abut_report_marks), mark, out, fetch(s, s.points, C.abut_report_points))
end

return write
