-- A world's moves. None makes two colliding bodies overlap or passes through anything, and a blocked one ends flush.
local ffi = require "ffi"
local package_name = (...):match("^(.*)%.")
local C = require(package_name .. ".library")
local check = require(package_name .. ".check")
local read = require(package_name .. ".read")
local scratch = require(package_name .. ".scratch")
local write = require(package_name .. ".write")
local enter, call, number = scratch.enter, scratch.call, check.number

---@class abut.World
local World = require(package_name .. ".world")

local function make(s, f, world, body, dx, dy, how, result, out)
    check.out(out)
    call(s, f, world, check.body(body, "body"), number(dx, "dx"), number(dy, "dy"), how,
        s.wanted_report and s.report or nil, result)
    write.report(s)
end

---Moves in a straight line, and responds to each contact: by default, it slides.
---@param body abut.Body
---@param dx number
---@param dy number
---@param options? abut.MoveOptions
---@param out? table
---@return abut.MoveResult
function World:move(body, dx, dy, options, out)
    local s, world = enter(self)
    make(s, C.abut_move, world, body, dx, dy, read.move_options(s, world, options), s.move_result, out)
    return write.move_result(s, out)
end

---The platformer's move: sideways, following the floor over slopes and ledges, and then up or down.
---@param body abut.Body
---@param dx number
---@param dy number
---@param options? abut.WalkOptions
---@param out? table
---@return abut.WalkResult
function World:walk(body, dx, dy, options, out)
    local s, world = enter(self)
    make(s, C.abut_walk, world, body, dx, dy, read.walk_options(s, world, options), s.walk_result, out)
    return write.walk_result(s, out)
end

---Moves in a straight line, pushing the actors and crates in the way and carrying those on top.
---@param body abut.Body
---@param dx number
---@param dy number
---@param options? abut.PushOptions
---@param out? table
---@return abut.PushResult
function World:push(body, dx, dy, options, out)
    local s, world = enter(self)
    make(s, C.abut_push, world, body, dx, dy, read.push_options(s, world, options), s.push_result, out)
    return write.push_result(s, out)
end

local push_size = ffi.sizeof "abut_push_move" or 0

---Makes all the moves at the same time. Here they may also turn, and run a belt.
---@param moves abut.Push[]
---@param options? abut.PushOptions
---@param out? table
---@return abut.PushResult
function World:push_all(moves, options, out)
    local s, world = enter(self)
    local room, how = s.pushes, read.push_options(s, world, options)
    room:holds(#check.table(moves, "moves"))
    for i = 1, #moves do
        ffi.fill(room.items[i], push_size)
        read.push(room.items[i], moves[i])
    end
    check.out(out)
    call(s, C.abut_push_all, world, room.values, #moves, how, s.wanted_report and s.report or nil, s.push_result)
    write.report(s)
    return write.push_result(s, out)
end

---Frees a body from overlap by a shift of up to `limit`; true if it is free afterwards.
---@param body abut.Body
---@param limit number
---@return boolean
function World:separate(body, limit)
    local s, world = enter(self)
    return call(s, C.abut_separate, world, check.body(body, "body"), number(limit, "limit"))
end

---Eases overlapping actors apart by up to `distance`, and gives how many moved.
---@param distance number
---@param filter? abut.Filter
---@return integer
function World:spread(distance, filter)
    local s, world = enter(self)
    return call(s, C.abut_spread, world, number(distance, "distance"), read.filter(s, world, filter))
end

---Makes an actor or crate a rider of `carrier`, touching or not, until it is given another or none.
---@param body abut.Body
---@param carrier? abut.Body
function World:ride(body, carrier)
    local s, world = enter(self)
    call(s, C.abut_ride, world, check.body(body, "body"), check.body(carrier or 0, "carrier"))
end

---Makes a sensor follow `parent`, until it is given another or none.
---@param sensor abut.Body
---@param parent? abut.Body
function World:attach(sensor, parent)
    local s, world = enter(self)
    call(s, C.abut_attach, world, check.body(sensor, "sensor"), check.body(parent or 0, "parent"))
end

---What the body was told to ride, or is attached to.
---@param body abut.Body
---@return abut.Body?
function World:leader(body)
    local s, world = enter(self)
    return write.body(call(s, C.abut_leader, world, check.body(body, "body")))
end

---What has entered and left each sensor since the last call.
---@param out? table
---@return abut.SensorEvents
function World:sensor_events(out)
    local s, world = enter(self)
    check.out(out)
    call(s, C.abut_sensor_events, world, s.report)
    return write.sensor_events(s, out)
end
