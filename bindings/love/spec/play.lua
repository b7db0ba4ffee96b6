-- Stands in for the example's main.lua, and plays it with a script of keys and clicks at 60 frames a second.
-- It fails unless the game shows what that should bring about. Given a file's name, it saves a screenshot there.
require "game"

local held, mouse, printed = {}, {800, 520}, nil
function love.keyboard.isDown(key) return held[key] == true end
function love.mouse.getX() return mouse[1] end
function love.mouse.getY() return mouse[2] end
local print_text = love.graphics.print
function love.graphics.print(text, ...)
    printed = text
    print_text(text, ...)
end

local function wait(frames, keys)
    held = keys
    for _ = 1, frames do love.update(1 / 60 + 1e-9) end
    love.draw()
    return printed
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

function love.run()
    assert(wait(1, {}) == "Coins left: 4", printed)
    wait(64, {right = true})
    wait(10, {})
    assert(wait(1, {space = true}) and wait(60, {}) == "Coins left: 3", "the coin on the ledge was not collected")
    wait(40, {down = true})
    assert(wait(120, {right = true}) == "Coins left: 3", "the rock did not stop the player")
    for shot = 1, 60 do
        mouse = {960, 400 + shot * 37 % 150}
        wait(2, {right = true})
        love.mousepressed()
    end
    mouse = {500, 200}
    wait(9, {left = true})
    if arg[2] then
        love.graphics.captureScreenshot(function(picture)
            assert(io.open(arg[2], "wb")):write(picture:encode("png"):getString())
        end)
        love.graphics.present()
    end
    assert(wait(60, {space = true}) == "Coins left: 2", "the coin beyond the rock was not collected")
    return function() return 0 end
end
