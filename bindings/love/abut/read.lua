-- From the game's tables to C's structs.
local package_name = (...):match("^(.*)%.")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")
local scratch = require(package_name .. ".scratch")

---@alias abut.Body number Names a body, and knows when that body is gone. It can be a table's key.
---@alias abut.Role "solid"|"actor"|"crate"|"sensor"
---@alias abut.Response "slide"|"stop"|"bounce"
---@alias abut.Jam "stop"|"crush"
---@alias abut.Bits number|ffi.cdata* 64 bits: a whole number (-1 is all of them), or an integer such as `0x1ULL`.

---A shape somewhere: scaled about its origin, turned, then moved.
---@class abut.Placed
---@field shape? abut.Shape
---@field x? number
---@field y? number
---@field scale_x? number Negative mirrors.
---@field scale_y? number
---@field angle? number Degrees, clockwise on a screen.

---@class abut.BodyDef: abut.Placed
---@field role? abut.Role "solid" by default.
---@field kind? string
---@field layers? abut.Bits The layers that it is on.
---@field mask? abut.Bits The layers that it collides with.
---@field one_way? boolean
---@field active? boolean
---@field user? abut.Bits The game's own.
---@field facing_x? number The way that it faces if it is one-way; by default, the world's up.
---@field facing_y? number
---@field up_x? number Which way is up when it walks and rides; by default, the world's.
---@field up_y? number

---Which bodies a call looks at. One that names no kind, role or `only` body skips sensors.
---@class abut.Filter
---@field kinds? string|string[] Up to eight, with their descendants.
---@field roles? abut.Role|abut.Role[]
---@field layers? abut.Bits
---@field only? abut.Body
---@field ignore? abut.Body|abut.Body[] Up to eight.
---@field bounds_only? boolean Take each body as its bounding box.
---@field where? fun(body: abut.Body): any A last say. It may be asked in any order, and more than once.

---@class abut.WorldOptions
---@field up_x? number A unit axis direction, (0, -1) by default; (0, 0) for a top-down game.
---@field up_y? number
---@field unstick? number How far a body that starts a move in overlap may be shifted to free it.

---@class abut.MotionOptions
---@field filter? abut.Filter What blocks a move or a walk; what a push may push.
---@field trial? boolean Answer, but leave the world as it was.
---@field report? abut.Report A table to fill with the call's lists.

---@alias abut.Responder fun(body: abut.Body, normal_x: number, normal_y: number, x: number, y: number): abut.Response

---@class abut.MoveOptions: abut.MotionOptions
---@field response? abut.Response|abut.Responder
---@field push_crates? boolean
---@field carry? boolean
---@field restitution? number
---@field friction? number

---@class abut.WalkOptions: abut.MotionOptions
---@field max_slope? number The steepest floor: 45 degrees by default.
---@field step_up? number
---@field step_down? number
---@field corner? number How far to shift around a corner met head on.
---@field drop_through? boolean
---@field push_crates? boolean
---@field carry? boolean

---@class abut.PushOptions: abut.MotionOptions
---@field jam? abut.Jam
---@field step_up? number

---One of the moves of `push_all`.
---@class abut.Push
---@field body abut.Body
---@field dx? number
---@field dy? number
---@field turn? number Degrees.
---@field belt_x? number A further shift for its riders alone.
---@field belt_y? number
---@field jam? abut.Jam

local read = {}

---Makes the function that copies a table to a struct. A field is given as a check, as `{member, check}` if C names
---it otherwise, or as `{set = function}`.
---@param what string
---@param fields table<string, any>
---@return fun(struct: any, given: any, s?: abut.Scratch, world?: any): any
local function reader(what, fields)
    for name, field in pairs(fields) do
        if type(field) == "function" then fields[name] = {name, field} end
    end
    return function(struct, given, s, world)
        for name, value in pairs(check.table(given, what)) do
            local field = fields[name] or check.fail(("%s has no field %s"):format(what, tostring(name)))
            if field.set then field.set(struct, value, s, world) else struct[field[1]] = field[2](value, name) end
        end
        return struct
    end
end

---A field that takes one value, or a list of them.
local function few(name, add)
    return {set = function(filter, value, s, world)
        if type(value) ~= "table" then return add(filter, value, s, world) end
        if #value > C.ABUT_FILTER_CAPACITY then check.fail(name .. " takes up to 8 values; use where for more") end
        for i = 1, #value do add(filter, value[i], s, world) end
    end}
end

local number, boolean = check.number, check.boolean

local read_filter = reader("a filter", {
    kinds = few("kinds", function(filter, name, s, world)
        local kind = C.abut_find_kind(world, check.string(name, "a kind"))
        if kind ~= 0 then s.kinds[filter.kind_count], filter.kind_count = kind, filter.kind_count + 1 end
    end),
    roles = few("roles", function(filter, role)
        filter.roles = bit.bor(filter.roles, bit.lshift(1, check.role(role, "a role")))
    end),
    ignore = few("ignore", function(filter, body, s)
        s.ignore[filter.ignore_count], filter.ignore_count = check.body(body, "ignore"), filter.ignore_count + 1
    end),
    layers = check.bits,
    only = check.body,
    bounds_only = boolean,
    where = {set = function(filter, where, s)
        filter.predicate, s.where, s.calls_back = scratch.predicate, check.callback(where, "where"), true
    end},
})

---@param s abut.Scratch
---@param given? abut.Filter
function read.filter(s, world, given)
    if given == nil then return nil end
    local filter = s.filter
    C.abut_filter_init(filter)
    read_filter(filter, given, s, world)
    -- No body has had any of these kinds yet, so none passes.
    if given.kinds and filter.kind_count == 0 and #given.kinds > 0 then filter.layers = 0 end
    return filter
end

local function with_placement(fields)
    -- The struct does not keep the shape from the collector.
    fields.shape = {set = function(struct, shape, s)
        struct.shape, s.kept[struct] = check.shape(shape, "shape"), shape
    end}
    fields.x, fields.y = {"at_x", number}, {"at_y", number}
    fields.scale_x, fields.scale_y, fields.angle = number, number, number
    return fields
end

local read_placed = reader("a placed shape", with_placement {})

---@param s abut.Scratch
---@param given abut.Placed
function read.placed(s, struct, given)
    C.abut_placed_init(struct, nil, 0, 0)
    return read_placed(struct, given, s)
end

local read_body = reader("a body", with_placement {
    role = check.role, layers = check.bits, mask = check.bits, one_way = boolean, active = boolean, user = check.bits,
    facing_x = number, facing_y = number, up_x = number, up_y = number,
    kind = {set = function(def, name, _, world) def.kind = C.abut_find_kind(world, check.string(name, "kind")) end},
})

---@param s abut.Scratch
---@param given abut.BodyDef
function read.body(s, world, given)
    C.abut_body_def_init(s.body_def)
    return read_body(s.body_def, given, s, world)
end

read.world_options = reader("a world's options", {up_x = number, up_y = number, unstick = number})

read.push = reader("a push", {
    body = check.body, dx = {"by_x", number}, dy = {"by_y", number}, turn = number, belt_x = number, belt_y = number,
    jam = check.jam,
})

---@return fun(s: abut.Scratch, world: any, given?: abut.MotionOptions): any
local function motion_options(verb, fields)
    fields.trial = boolean
    fields.filter = {set = function(options, filter, s, world) options.filter = read.filter(s, world, filter) end}
    fields.report = {set = function(_, report, s) s.wanted_report = check.table(report, "report") end}
    local name = verb .. "_options"
    local init, copy = C["abut_" .. name .. "_init"], reader("a " .. verb .. "'s options", fields)
    return function(s, world, given)
        if given == nil then return nil end
        init(s[name])
        return copy(s[name], given, s, world)
    end
end

read.move_options = motion_options("move", {
    push_crates = boolean, carry = boolean, restitution = number, friction = number,
    response = {set = function(options, response, s)
        if type(response) == "function" then
            options.responder, s.respond, s.calls_back = scratch.responder, response, true
        else
            options.response = check.response(response, "response")
        end
    end},
})
read.walk_options = motion_options("walk", {
    max_slope = number, step_up = number, step_down = number, corner = number, drop_through = boolean,
    push_crates = boolean, carry = boolean,
})
read.push_options = motion_options("push", {jam = check.jam, step_up = number})

---@param s abut.Scratch
function read.rect(s, x, y, w, h)
    local rect = s.rect
    rect.x, rect.y, rect.w, rect.h = number(x, "x"), number(y, "y"), number(w, "w"), number(h, "h")
    return rect
end

---@param s abut.Scratch
function read.cell_rect(s, x, y, w, h)
    local rect, integer = s.cell_rect, check.integer
    rect.x, rect.y, rect.w, rect.h = integer(x, "x"), integer(y, "y"), integer(w, "w"), integer(h, "h")
    return rect
end

return read
