-- tests/c/replay.cpp, in Lua.
local abut = require "abut"
local Shape = abut.Shape

local prime, seed, digest = 2147483647, 1, 0
local function roll(sides)
    seed = math.fmod(seed * 48271, prime)
    return seed % sides
end
local function number(low, high) return low + roll((high - low) * 10) / 10 end
local function note(answer) digest = math.fmod(digest * 31 + math.abs(answer) * 65536, prime) end

local world = abut.World()
for _, wall in ipairs {{-16, -16, 352, 16}, {-16, 320, 352, 16}, {-16, 0, 16, 320}, {320, 0, 16, 320}} do
    world:add {shape = Shape.box(unpack(wall))}
end
local shapes = {
    Shape.box(0, 0, 16, 16), Shape.polygon {0, 16, 16, 16, 16, 0}, Shape.circle(8, 8, 7), Shape.capsule(6, 4, 6, 12, 4),
}
local tiles = world:add {shape = Shape.tiles(20, 2, 16, 16, shapes), y = 256}
local hills = world:add {shape = Shape.mask(320, 32, function(x, y) return y >= x % 32 end), y = 288}

local bodies, roles = {}, {"solid", "actor", "crate", "sensor"}
for i = 0, 47 do
    bodies[i] = world:add {
        shape = shapes[roll(4) + 1], x = i % 8 * 36 + 24, y = math.floor(i / 8) * 36 + 24,
        angle = i % 5 == 0 and 30 or 0, role = roles[i % 4 + 1],
    }
end

local saved
for step = 0, 3999 do
    local solid, x, y, dx, dy = roll(12) * 4, number(0, 320), number(0, 320), number(-12, 12), number(-12, 12)
    local probe, turn, hit = {shape = shapes[3], x = x, y = y}, step % 8, {}
    if turn == 0 then
        note(world:push(bodies[solid], dx, dy).pushed)
    elseif turn == 1 then
        note(world:walk(bodies[solid + 1], dx, dy + 10, {step_up = 4}).y)
    elseif turn == 2 then
        note(world:move(bodies[solid + 2], dx, dy, {response = "bounce"}).velocity_x)
    elseif turn == 3 then
        world:raycast(x, y, 160, 160, {ignore = bodies[solid]}, hit)
        note(hit.distance)
    elseif turn == 4 then
        world:sweep(probe, dx, dy, nil, hit)
        note(hit.x)
    elseif turn == 5 then
        note(#world:overlap_all(probe))
    elseif turn == 6 then
        note((select(3, world:carve(hills, probe))))
        world:set_tile(tiles, step % 20, 1, roll(5))
    else
        note(#world:sensor_events().entered)
    end
    if step % 500 == 100 then saved = world:clone() end
    if step % 500 == 200 then world:assign(saved) end
    if step % 500 == 300 then world:from_bytes(world:to_bytes()) end
end
world:set_user(hills, digest)
print(world:hash())
