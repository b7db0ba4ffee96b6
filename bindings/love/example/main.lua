-- Collect the coins: ride the lift, shove the crate, and blast a way through the rock.
local abut = require "abut"
local Shape = abut.Shape

local map = {
    "##############################",
    "#                            #",
    "#                            #",
    "#                            #",
    "#                            #",
    "#        o                o  #",
    "#     #######   ---   ########",
    "#                            #",
    "#                            #",
    "#                            #",
    "#                            #",
    "#                            #",
    "#             o              #",
    "#            ---             #",
    "#                            #",
    "#        /#\\               o #",
    "#       /###\\                #",
    "##############################",
}
local tiles = {["#"] = 1, ["/"] = 2, ["\\"] = 3, ["-"] = 4 + abut.tile.one_way}
local colours = {
    ground = {0.29, 0.34, 0.44}, rock = {0.62, 0.47, 0.35}, lift = {0.35, 0.62, 0.9}, crate = {0.85, 0.6, 0.3},
    player = {0.45, 0.85, 0.55}, coin = {1, 0.85, 0.3},
}

local world = abut.World()
local cells, coins = {}, 0
for y, row in ipairs(map) do
    for x = 1, #row do
        cells[#cells + 1] = tiles[row:sub(x, x)] or 0
        if row:sub(x, x) == "o" then
            world:add {shape = Shape.circle(0, 0, 4), x = x * 16 - 8, y = y * 16 - 8, role = "sensor", kind = "coin"}
            coins = coins + 1
        end
    end
end
local palette = {
    Shape.box(0, 0, 16, 16), Shape.polygon {0, 16, 16, 0, 16, 16}, Shape.polygon {0, 0, 16, 16, 0, 16},
    Shape.box(0, 0, 16, 4),
}
world:add {shape = Shape.tiles(#map[1], #map, 16, 16, palette, cells), kind = "ground"}
local boulder = Shape.mask(64, 160, function(x, y) return math.abs(x - 32) < 22 + 8 * math.sin(y / 14) end)
local rock = world:add {shape = boulder, x = 360, y = 112, kind = "rock"}
local lift = world:add {shape = Shape.box(0, 0, 48, 8), x = 32, y = 200, kind = "lift"}
local crate = world:add {shape = Shape.box(0, 0, 16, 16), x = 176, y = 80, role = "crate", kind = "crate"}
local player = world:add {shape = Shape.capsule(0, -4, 0, 4, 6), x = 104, y = 262, role = "actor", kind = "player"}

-- Options and results are made once, so that a frame makes no garbage.
local walking, not_me, filled = {step_up = 3, corner = 3, push_crates = true}, {ignore = player}, {"polygon", "circle"}
local blast = {shape = Shape.circle(0, 0, 12)}
local walked, pushed, dropped, laser, events, marks = {}, {}, {}, {}, {}, {}
local fall, crate_fall, lift_speed, lag = 0, 0, 0.6, 0

local function step()
    local _, lift_y = world:position(lift)
    local jammed = world:push(lift, 0, lift_speed, nil, pushed).halted
    if jammed or (lift_speed > 0 and lift_y > 262) or (lift_speed < 0 and lift_y < 96) then lift_speed = -lift_speed end

    local down = love.keyboard.isDown
    local run = (down("right", "d") and 2 or 0) - (down("left", "a") and 2 or 0)
    fall = walked.floor and down("space", "up", "w") and -6 or fall + 0.25
    walking.drop_through = down("down", "s")
    world:walk(player, run, fall, walking, walked)
    if walked.floor or (walked.ceiling and fall < 0) then fall = 0 end
    crate_fall = world:walk(crate, 0, crate_fall, nil, dropped).floor and 0 or crate_fall + 0.25

    for _, entry in ipairs(world:sensor_events(events).entered) do
        if entry[2] == player then
            world:remove(entry[1])
            coins = coins - 1
        end
    end
end

function love.update(dt)
    lag = math.min(lag + dt * 60, 4)
    while lag >= 1 do
        step()
        lag = lag - 1
    end
    local x, y = world:position(player)
    local dx, dy = abut.direction(love.mouse.getX() / 2 - x, love.mouse.getY() / 2 - y, 600)
    world:raycast(x, y, x + dx, y + dy, not_me, laser)
end

function love.mousepressed()
    if laser.body == rock then
        blast.x, blast.y = laser.x, laser.y
        world:carve(rock, blast)
    end
end

function love.draw()
    local g = love.graphics
    g.clear(0.09, 0.1, 0.14)
    g.push()
    g.scale(2)
    for _, mark in ipairs(world:marks(0, 0, 480, 288, filled, nil, marks)) do
        g.setColor(colours[world:kind_of(mark.body)])
        if mark.type == "circle" then
            g.circle("fill", mark.points[1], mark.points[2], mark.radius, 24)
        else
            g.polygon("fill", mark.points)
        end
    end
    local x, y = world:position(player)
    g.setColor(1, 0.3, 0.3)
    g.setLineWidth(0.5)
    g.line(x, y, laser.x, laser.y)
    g.circle("fill", laser.x, laser.y, 2, 12)
    g.pop()
    g.setColor(1, 1, 1)
    g.print("Arrows run, space jumps, a click shoots.", 40, 8)
    g.print(coins > 0 and "Coins left: " .. coins or "You have them all!", 800, 8)
end
