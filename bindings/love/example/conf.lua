function love.conf(t)
    t.identity = "abut-example"
    t.window.title = "abut"
    t.window.width, t.window.height = 960, 576
    t.modules.audio, t.modules.physics = false, false
end
