-- The C values that calls reuse, so that they make no garbage, and the way from C back into Lua.
local ffi = require "ffi"
local package_name = (...):match("^(.*)%.")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")

---Room for a list that C fills.
---@class abut.Room
---@field element string
---@field values any
---@field items any[] A pointer to each of `values`, made once, since that makes garbage where the JIT is off.
---@field capacity integer
---@field count integer
local Room = {}
Room.__index = Room

---Takes the length that C gave. If that did not fit, it grows and gives false: ask again.
---@param count integer
---@return boolean
function Room:holds(count)
    self.count = count
    if count <= self.capacity then return true end
    self.capacity = math.max(count * 2, 16)
    self.values = ffi.new(self.element .. "[?]", self.capacity)
    for i = 1, self.capacity do self.items[i] = self.values + (i - 1) end
    return false
end

local function room(element) return setmetatable({element = element, items = {}, capacity = 0, count = 0}, Room) end

local structs = {
    "filter", "body_def", "move_options", "walk_options", "push_options", "cone", "vec", "rect", "cell_rect",
    "ray_hit", "sweep_hit", "nearest_hit", "move_result", "walk_result", "push_result", "bisection", "error",
}
local lists = {
    bodies = "abut_body", pairs = "abut_pair", hits = "abut_ray_hit", points = "abut_vec",
    contacts = "abut_contact", moved = "abut_displacement", pinned = "abut_pinned", marks = "abut_mark",
    pushes = "abut_push_move",
}

---@alias abut.Scratch table<string, any>

---@return abut.Scratch
local function make()
    local s = {placed = ffi.new "abut_placed", other = ffi.new "abut_placed", kept = {}}
    for _, name in ipairs(structs) do s[name] = ffi.new("abut_" .. name) end
    for name, element in pairs(lists) do s[name] = room(element) end
    s.report = ffi.gc(C.abut_report_create(), C.abut_report_destroy)
    s.kinds, s.ignore, s.hit = s.filter.kinds, s.filter.ignore, s.move_result.hit
    s.floor, s.wall, s.ceiling = s.walk_result.floor, s.walk_result.wall, s.walk_result.ceiling
    return s
end

local scratch = {}
local current = make()

---@return abut.Scratch
function scratch.begin()
    local s = current
    s.calls_back, s.wanted_report = false, false
    return s
end

-- The game's function may call abut, so it gets a scratch of its own. No error may pass through C: it is kept until
-- C has returned, and meanwhile every answer is `neutral`.
local function call_back(neutral, callback, ...)
    local outer = current
    if outer.failed then return neutral end
    outer.inner = outer.inner or make()
    current = outer.inner
    local ok, result = pcall(callback, outer, ...)
    current = outer
    if ok then return result end
    outer.failed, outer.failure = true, result
    return neutral
end

local function ask_where(s, body) return s.where(body) and true or false end
local function ask_blocked(s, ...) return s.blocked(...) and true or false end
local function ask_response(s, contact)
    local normal_x, normal_y = contact.normal_x, contact.normal_y
    return check.response(s.respond(contact.body, normal_x, normal_y, contact.point_x, contact.point_y), "a response")
end

-- LuaJIT has room for few callbacks, so these three stand for all.
scratch.predicate = ffi.cast("abut_predicate", function(_, body) return call_back(true, ask_where, body) end)
scratch.responder = ffi.cast("abut_responder", function(_, met) return call_back(C.ABUT_STOP, ask_response, met) end)
scratch.line_test = ffi.cast("abut_line_test", function(_, ...) return call_back(true, ask_blocked, ...) end)

-- Compiled code must not make a call that comes back into Lua.
local function interpreted(s, f, ...)
    s.failed = false
    local result = f(...)
    return result
end
jit.off(interpreted)

---Calls `f`, which may call back, and raises what a callback raised.
---@param s abut.Scratch
function scratch.call_with_callbacks(s, f, ...)
    local result = interpreted(s, f, ...)
    if s.failed then error(s.failure, 0) end
    return result
end

---Calls `f` on a world, and raises its refusal.
---@param s abut.Scratch
function scratch.call(s, f, world, ...)
    local result
    if s.calls_back then result = scratch.call_with_callbacks(s, f, world, ...) else result = f(world, ...) end
    if C.abut_take_error(world, s.error) ~= 0 then check.fail(ffi.string(s.error.message)) end
    return result
end

---Begins a method of a world.
---@return abut.Scratch, any
function scratch.enter(world) return scratch.begin(), check.world(world, "self (call with a colon)") end

---Tells the collector of memory that it cannot see, so that it keeps pace.
---@param bytes number
function scratch.weigh(bytes)
    ---@diagnostic disable-next-line: param-type-mismatch (LuaJIT has this option)
    if bytes >= 1024 and collectgarbage "isrunning" then collectgarbage("step", math.floor(bytes / 1024)) end
end

return scratch
