-- Checks of arguments. Each gives the value as C takes it, or raises an error at the line of the game's call.
local ffi = require "ffi"
local C = require((...):match("^(.*)%.") .. ".library")

local check = {}
local folder = debug.getinfo(1, "S").source:match("^(.-)check%.lua$")

---@param message string
function check.fail(message)
    local level = 2
    while (debug.getinfo(level, "S") or {source = ""}).source:sub(1, #folder) == folder do level = level + 1 end
    error("abut: " .. message, level)
end

---@param value any
---@param name string
---@param wanted string
function check.refuse(value, name, wanted)
    local given = type(value) == "string" and ("%q"):format(value) or tostring(value)
    check.fail(("%s must be %s, not %s"):format(name, wanted, type(value) == "table" and "this table" or given))
end

---@alias abut.Check fun(value: any, name: string): any

---@return abut.Check
local function of_type(wanted)
    return function(value, name)
        if type(value) ~= wanted then check.refuse(value, name, "a " .. wanted) end
        return value
    end
end
check.boolean, check.string = of_type "boolean", of_type "string"
check.table, check.callback = of_type "table", of_type "function"

---@type abut.Check
function check.number(value, name)
    if type(value) ~= "number" or value - value ~= 0 then check.refuse(value, name, "a finite number") end
    return value
end

---A call that changes the world checks this first, so that an error leaves it as it was.
---@param value any
function check.out(value)
    if value ~= nil then check.table(value, "the table to fill") end
end

---@return number, number, number, number
function check.line(x1, y1, x2, y2)
    return check.number(x1, "x1"), check.number(y1, "y1"), check.number(x2, "x2"), check.number(y2, "y2")
end

---@type abut.Check
function check.integer(value, name)
    if type(value) ~= "number" or value % 1 ~= 0 or math.abs(value) >= 2 ^ 31 then
        check.refuse(value, name, "a whole number of up to 31 bits")
    end
    return value
end

---@type abut.Check
function check.body(value, name)
    if type(value) ~= "number" then check.refuse(value, name, "a body") end
    return value
end

local int64, uint64 = ffi.typeof "int64_t", ffi.typeof "uint64_t"

---@type abut.Check
function check.bits(value, name)
    local is_whole = type(value) == "number" and value % 1 == 0 and math.abs(value) <= 2 ^ 53
    if not (is_whole or ffi.istype(uint64, value) or ffi.istype(int64, value)) then
        check.refuse(value, name, "a whole number of up to 53 bits, or a 64-bit integer")
    end
    return value
end

---@param constants table<string, integer>
---@return abut.Check
function check.one_of(constants)
    local names = {}
    for name in pairs(constants) do names[#names + 1] = ("%q"):format(name) end
    table.sort(names)
    local wanted = "one of " .. table.concat(names, ", ")
    return function(value, name) return constants[value] or check.refuse(value, name, wanted) end
end
check.role = check.one_of {solid = C.ABUT_SOLID, actor = C.ABUT_ACTOR, crate = C.ABUT_CRATE, sensor = C.ABUT_SENSOR}
check.response = check.one_of {slide = C.ABUT_SLIDE, stop = C.ABUT_STOP, bounce = C.ABUT_BOUNCE}
check.jam = check.one_of {stop = C.ABUT_JAM_STOP, crush = C.ABUT_JAM_CRUSH}

---@type abut.Check
function check.shape(value, name)
    return type(value) == "table" and value._shape or check.refuse(value, name, "a shape")
end

---@type abut.Check
function check.world(value, name)
    return type(value) == "table" and value._world or check.refuse(value, name, "a world")
end

return check
