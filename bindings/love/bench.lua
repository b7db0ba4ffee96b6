-- Times moves and rays against bump.lua's, among 10,000 boxes. Run it in the unpacked package, with bump.lua there:
--   LUA_PATH='./?.lua;./?/init.lua' luajit bench.lua
local abut, bump = require "abut", require "bump"

math.randomseed(1)
local ours, theirs, tile = abut.World(), bump.newWorld(64), abut.Shape.box(0, 0, 16, 16)
local movers, rays, frames = {}, {}, 64
for i = 0, 10999 do
    -- One box in each 48 px cell, and one in eleven is a mover.
    local x, y = i % 105 * 48 + math.random(0, 32), math.floor(i / 105) * 48 + math.random(0, 32)
    local item = {x = x, y = y, solid = i % 11 ~= 0}
    item.body = ours:add {shape = tile, x = x, y = y, role = item.solid and "solid" or "actor"}
    theirs:add(item, x, y, 16, 16)
    if not item.solid then
        local angle = math.random() * 2 * math.pi
        item.dx, item.dy = 3 * math.cos(angle), 3 * math.sin(angle)
        movers[#movers + 1] = item
        rays[#rays + 1] = {x - 0.5, y - 0.5, x + 300 * math.cos(angle), y + 300 * math.sin(angle)}
    end
end

local function slide_on_solids(_, other) return other.solid and "slide" end
local out, hit, solids = {}, {}, {roles = "solid"}
local function is_solid(item) return item.solid end

-- Each gives how many of its calls met something. A mover goes 3 px a frame, and turns a quarter every 16 frames.
local function move_all(list, count, move)
    local met = 0
    for frame = 1, count do
        for i = 1, #list do
            local mover = list[i]
            if frame % 16 == 0 then mover.dx, mover.dy = -mover.dy, mover.dx end
            if move(mover, mover.dx, mover.dy) then met = met + 1 end
        end
    end
    return met
end
local function cast_all(list, count, cast)
    local met = 0
    for _ = 1, count do
        for i = 1, #list do
            if cast(list[i][1], list[i][2], list[i][3], list[i][4]) then met = met + 1 end
        end
    end
    return met
end

-- Each contestant gets a copy of the loop, so that the JIT's giving up on one does not slow another.
local function contestant(loop, list, call)
    local own = assert(loadstring(string.dump(loop)))
    return function() return own(list, frames, call) end
end
local function moves(move) return contestant(move_all, movers, move) end
local function casts(cast) return contestant(cast_all, rays, cast) end

local their_moves = moves(function(item, dx, dy)
    local x, y, _, count = theirs:move(item, item.x + dx, item.y + dy, slide_on_solids)
    item.x, item.y = x, y
    return count > 0
end)
local their_rays = casts(function(x1, y1, x2, y2) return theirs:querySegmentWithCoords(x1, y1, x2, y2)[1] end)
local contests = {
    {"move", their_moves, moves(function(item, dx, dy) return ours:move(item.body, dx, dy, nil, out).hit end)},
    {"move, new table", their_moves, moves(function(item, dx, dy) return ours:move(item.body, dx, dy).hit end)},
    {"ray", their_rays, casts(function(x1, y1, x2, y2) return ours:raycast(x1, y1, x2, y2, nil, hit) end)},
    {"ray, new table", their_rays, casts(function(x1, y1, x2, y2) return ours:raycast(x1, y1, x2, y2) end)},
    {
        "ray, filtered",
        casts(function(x1, y1, x2, y2) return theirs:querySegmentWithCoords(x1, y1, x2, y2, is_solid)[1] end),
        casts(function(x1, y1, x2, y2) return ours:raycast(x1, y1, x2, y2, solids, hit) end),
    },
}

local function time(run)
    local best, met = math.huge, nil
    jit.flush()
    for _ = 1, 5 do
        local start = os.clock()
        local count = run()
        best, met = math.min(best, os.clock() - start), met or count
    end
    return best / (frames * #movers) * 1e9, met
end

print "call               abut ns   bump ns   ratio   calls that hit"
for _, contest in ipairs(contests) do
    local bump_time, bump_met = time(contest[2])
    local abut_time, abut_met = time(contest[3])
    print(("%-16s %9.0f %9.0f %7.1f   %d and %d"):format(
        contest[1], abut_time, bump_time, bump_time / abut_time, abut_met, bump_met))
end
