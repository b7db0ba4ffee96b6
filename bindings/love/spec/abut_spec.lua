local abut = require "abut"
local Shape = abut.Shape

-- Notes which functions the tests call.
local uncalled = {}
for prefix, functions in pairs {abut = abut, Shape = Shape, World = getmetatable(abut.World())} do
    for name, f in pairs(functions) do
        if type(f) == "function" and name ~= "new" then
            uncalled[prefix .. "." .. name] = true
            functions[name] = function(...)
                uncalled[prefix .. "." .. name] = nil
                return f(...)
            end
        end
    end
end

local same, equal = assert.are.same, assert.are.equal
local function refused(words, f, ...)
    local ok, message = pcall(f, ...)
    assert.is_false(ok)
    assert(message:find(words, 1, true), message)
end

local function text_of(path) return assert(io.open(path)):read "*a" end

local tile = Shape.box(0, 0, 16, 16)
local world
local function box(x, y, role, kind) return world:add {shape = tile, x = x, y = y, role = role, kind = kind} end
local function ground() return world:add {shape = Shape.box(-500, 16, 1000, 16)} end

describe("abut", function()
    before_each(function() world = abut.World() end)

    it("keeps a pushed player flush", function()
        local block, player = box(9.98, 0), box(25.98, 0, "actor")
        for _ = 1, 100 do
            same({pushed = 1, carried = 0, pinned = 0, halted = false}, world:push(block, 0.1, 0))
            equal(16, world:position(player) - world:position(block))
        end
        local hit = world:raycast(100, 8, 0, 8, {ignore = player})
        same({block, world:position(block) + 16, 8}, {hit.body, hit.x, hit.y})
        assert.is_nil(world:raycast(100, 20, 0, 20))
    end)

    it("makes and describes every shape", function()
        local slope = {0, 16, 16, 0, 16, 16}
        local mask = Shape.mask(2, 2, "\0\1\0\0", 1, 2)
        local map = Shape.tiles(2, 1, 8, 4, {tile}, {0, 1 + abut.tile.flip_x})
        for name, shape in pairs {
            empty = Shape.empty(), box = tile, circle = Shape.circle(1, 2, 3), capsule = Shape.capsule(0, 0, 0, 5, 2),
            polygon = Shape.ellipse(0, 0, 9, 4), chain = Shape.chain(slope), mask = mask, tiles = map,
            compound = Shape.compound {tile, mask},
        } do
            equal(name, shape:describe().type)
        end
        same({-2, -1, 6, 6}, {Shape.circle(1, 2, 3):bounds()})
        same(slope, Shape.chain(slope):points())
        same({true, false, 1, 2}, {mask:pixel(1, 0), mask:pixel(0, 1), mask:describe().origin_x, mask:describe().origin_y})
        same({1 + abut.tile.flip_x, 8, 4}, {map:tile(1, 0), map:describe().cell_w, map:describe().cell_h})
        same({0, 0, 16, 16}, {map:parts()[1]:bounds()})
        assert.is_true(Shape.sprite(tile):describe().is_sprite)
    end)

    it("sets and gets all that a body is", function()
        local def = {
            x = 1, y = 2, scale_x = -1, scale_y = 2, angle = 90, role = "crate", kind = "barrel", layers = 6,
            mask = 0x8000000000000001ULL, one_way = true, active = false, user = -7, facing_x = 1, facing_y = 0,
            up_x = 0, up_y = 1,
        }
        local added, set = world:add(def), world:add {}
        world:set_placed(set, {shape = tile, x = 5})
        world:set_shape(set, Shape.empty())
        world:place(set, 1, 2)
        world:set_scale(set, -1, 2)
        world:set_angle(set, 90)
        world:set_role(set, "crate")
        world:set_kind(set, "barrel")
        world:set_layers(set, 6, def.mask)
        world:set_one_way(set, true)
        world:set_active(set, false)
        world:set_user(set, -7)
        world:set_facing(set, 1, 0)
        world:set_up(set, 0, 1)
        for _, body in ipairs {added, set} do
            local got = world:get(body)
            equal("empty", got.shape:describe().type)
            got.shape = nil
            same(def, got)
            same({90, "crate", false, -7}, {world:angle(body), world:role(body), world:active(body), world:user(body)})
        end
        world:remove(added)
        same({false, true, 1, {set}}, {world:contains(added), world:contains(set), world:size(), world:bodies()})
        local plain = box(3.5, -0.5)
        same({{3, -1}, {3.5, -0.5, 16, 16}}, {{world:pixel_position(plain)}, {world:bounds(plain)}})
        equal(-1, world:get(plain).mask)
    end)

    it("filters", function()
        world:kind("bat", "enemy")
        local wall, bat, coin = box(0, 0), box(0, 0, "actor", "bat"), box(0, 0, "sensor", "coin")
        world:set_layers(wall, 2, -1)
        same({wall, bat}, world:point_all(1, 1))
        same({bat}, world:point_all(1, 1, {kinds = "enemy"}))
        same({bat, coin}, world:point_all(1, 1, {kinds = {"ghost", "coin", "bat"}}))
        same({}, world:point_all(1, 1, {kinds = "ghost"}))
        same({wall, coin}, world:bodies {roles = {"solid", "sensor"}})
        same({wall}, world:bodies {layers = 2})
        same({coin}, world:bodies {only = coin})
        same({}, world:bodies {ignore = {wall, bat}})
        equal(bat, world:point(1, 1, {where = function(body) return world:is_a(body, "enemy") end}))
        same({"bat", "enemy", false}, {world:kind_of(bat), world:parent "bat", world:is_a(bat, "ghost")})
        same({{bat, coin}}, world:overlapping_pairs("enemy", "coin"))
        same({}, world:overlapping_pairs("ghost", "coin"))
        world:set_kind_active("enemy", false)
        same({wall}, world:bodies {})
        world:set_region_active(100, 0, 5, 5, false, false)
        same({}, world:bodies {})
    end)

    it("casts rays", function()
        local walls = {}
        for i = 1, 40 do walls[i] = box(i * 20, 0) end
        same({body = walls[1], x = 20, y = 4, normal_x = -1, normal_y = 0, distance = 20, inside = false},
            world:raycast(0, 4, 1000, 4))
        same({true, false}, {world:raycast_any(0, 4, 21, 4), world:raycast_any(0, 4, 20, 4)})
        local spans = world:raycast_spans(0, 4, 1000, 4)
        same({40, 800, 816}, {#spans, spans[40].enter.x, spans[40].exit.x})
        equal(walls[40], world:raycast_all(0, 4, 1000, 4)[40].body)
        local path = world:ricochet(38, 4, 47, 4, 5)
        same({3, 40, 36, 39}, {#path, path[1].x, path[2].x, path[3].x})
        assert.is_nil(path[3].body)
        local miss = {body = 1, cell_x = 1}
        assert.is_nil(world:raycast(0, 4, 10, 4, nil, miss))
        same({x = 10, y = 4, normal_x = 0, normal_y = 0, distance = 10, inside = false}, miss)
    end)

    it("asks about shapes", function()
        local a, b, floor = box(0, 0, "actor"), box(15, 0, "actor"), ground()
        same({a, {a, b}}, {world:overlap {shape = tile, x = 5}, world:overlap_all {shape = tile, x = 5}})
        same({{b}, true}, {world:overlapping(a), world:overlapping_any(a)})
        same({true, false, true}, {world:fits(a, 0, 0), world:fits(a, 0, 1), world:fits(a, 0, 8, Shape.circle(0, 0, 8))})
        same({body = floor, x = 50, y = 0, normal_x = 0, normal_y = -1, point_x = 58, point_y = 16, distance = 9,
            inside = false}, world:sweep({shape = tile, x = 50, y = -9}, 0, 20))
        same({a, 0, 2, 3}, {world:nearest(-3, 2)})
        same({0, 5, -1, 0}, {world:distance(a, b), world:distance_to_point(a, -3, -4), world:penetration(a, b)})
        same({0, -1}, {world:smooth_normal(200, 16, 4)})
        local view = {x = 100, y = -20, w = 40, h = 30}
        local function area(points)
            local sum = 0
            for i = 1, #points, 2 do
                local j = (i + 1) % #points + 1
                sum = sum + points[i] * points[j + 1] - points[j] * points[i + 1]
            end
            return sum / 2
        end
        assert.near(1200, area(world:visibility(120, 0, view)), 1)
        view.degrees, view.toward_y = 90, 1
        assert.near(100, area(world:visibility(120, 0, view)), 1)
        same({{type = "polygon", body = a, points = {0, 0, 16, 0, 16, 16, 0, 16}, radius = 0, one_way = false}},
            world:marks(0, 0, 9, 9, {"polygon"}, {only = a}))
    end)

    it("asks about shapes with no world", function()
        local a, b, far = {shape = tile}, {shape = tile, x = 15}, {shape = tile, x = 20, scale_y = 2}
        same({true, false, true}, {abut.overlaps(a, b), abut.overlaps(a, far), abut.contains(a, 0, 0)})
        same({4, 2, -1, 0}, {abut.distance(a, far), abut.distance_to_point(a, 18, 3), abut.penetration(a, b)})
        same({20, 4}, {abut.raycast(far, 0, 1, 50, 1).x, abut.sweep(a, 9, 0, far).x})
        same({20, 0, 16, 32}, {abut.bounds(far)})
        local x, _, clear = abut.bisect(0, 1, 64, 1, function(...) return abut.raycast(far, ...) end, 1)
        same({21, 20}, {x, clear})
        refused("4,000,000", abut.overlaps, a, {shape = tile, x = 1e9})
    end)

    it("does exact arithmetic", function()
        same({6554 / 65536, 7.5, 2.5, 3, 0.5, 0.5, 90, 11, 5}, {abut.snap(0.1), abut.multiply(3, 2.5), abut.divide(5, 2),
            abut.sqrt(9), abut.sin(30), abut.cos(60), abut.atan2(1, 0), abut.dot(1, 2, 3, 4), abut.length(3, 4)})
        same({{6, 8}, {0, 2}, {1, -2}}, {{abut.direction(3, 4, 10)}, {abut.rotate(2, 0, 90)}, {abut.reflect(1, 2, 0, -1)}})
        refused("divide", abut.divide, 1, 0)
    end)

    it("moves and walks", function()
        local floor, wall, coin, player = ground(), box(40, 0), box(20, 0, "sensor"), box(0, -4, "actor")
        local report, out = {}, {}
        local moved = world:move(player, 50, 50, {report = report, trial = true})
        same({24, 0, 24, 4, floor, -1}, {moved.x, moved.y, moved.dx, moved.dy, moved.hit.body, moved.hit.normal_y})
        same({floor, wall, {coin}}, {report.contacts[1].body, report.contacts[2].body, report.sensors})
        equal(-4, world:move(player, 0, 8, {response = "bounce", restitution = 0.5, trial = true}).velocity_y)
        equal(4, world:move(player, 50, 50, {trial = true, response = function(body, _, normal_y)
            return body == floor and normal_y == -1 and "stop" or "slide"
        end}).x)
        equal(50, world:move(player, 50, 0, {trial = true, filter = {ignore = wall}}).x)

        equal(out, world:walk(player, 50, 8, {step_up = 4}, out))
        same({floor, wall, nil}, {out.floor.body, out.wall.body, out.ceiling})
        world:walk(player, -1, -8, nil, out)
        same({x = 23, y = -8, dx = -1, dy = -8, stuck = false}, out)
        same({entered = {{coin, player}}, exited = {}}, world:sensor_events())
    end)

    it("pushes, carries and parts", function()
        local block, crate, wall, rider = box(0, 0), box(16, 0, "crate"), box(34, 0), box(0, -16, "actor")
        local report = {}
        same({pushed = 1, carried = 1, pinned = 1, halted = true},
            world:push_all({{body = block, dx = 5, belt_x = -3}}, {report = report}))
        same({body = crate, by = block, dx = 2, dy = 0, turned = 0, pushed = true, carried = false}, report.moved[2])
        same({{body = crate, pusher = block, obstacle = wall, depth = 3}}, report.pinned)
        assert.is_false(world:push(block, 1, 0, {jam = "crush"}).halted)
        local spikes = box(0, 0, "sensor")
        world:ride(rider, wall)
        world:attach(spikes, block)
        same({wall, block}, {world:leader(rider), world:leader(spikes)})
        local sunk = box(34, 10, "actor")
        same({false, true}, {world:separate(sunk, 2), world:separate(sunk, 8)})
        box(200, 0, "actor")
        box(204, 0, "actor")
        equal(2, world:spread(1))
    end)

    it("edits terrain", function()
        local post = world:add {shape = Shape.mask(8, 8, function(x, y) return x == 3 and y > 0 end)}
        local loose, cut = {}, {shape = Shape.box(0, 4, 8, 1)}
        world:carve(post, cut, loose)
        same({1, {3, 1, 1, 3}}, {#loose, {loose[1]:bounds()}})
        same({0, 4, 8, 1}, {world:fill(post, cut)})
        same({1, 0, 1, 1}, {world:set_pixels(post, 0, 0, 2, 1, "\0\9")})
        equal("\0\255\0", world:pixels(post, 0, 0, 3, 1))
        local map = world:add {shape = Shape.tiles(4, 4, 16, 16, {tile}), y = 100}
        world:set_tile(map, 2, 1, 1)
        local hit = world:raycast(0, 120, 100, 120)
        same({2, 1, 1}, {hit.cell_x, hit.cell_y, world:shape(map):tile(2, 1)})
    end)

    it("saves and rolls back", function()
        world:set_options {up_x = 1, unstick = 3}
        same({up_x = 1, up_y = 0, unstick = 3}, world:options())
        local body = box(0, 0)
        local saved, bytes, hash = world:clone(), world:to_bytes(), world:hash()
        assert.matches("^" .. ("%x"):rep(16) .. "$", hash)
        world:place(body, 1, 0)
        same({"at", body}, {world:difference(saved)})
        world:assign(saved)
        assert.is_nil(world:difference(saved))
        world:remove(body)
        world:from_bytes(bytes)
        equal(hash, world:hash())
    end)

    it("raises an error that names the cause, and changes nothing", function()
        local body, gone = box(0, 0, "actor"), box(0, 0)
        world:remove(gone)
        local hash = world:hash()
        refused("dx must be a finite number, not nan", world.move, world, body, 0 / 0, 0)
        refused("dy must be a finite number, not nil", world.walk, world, body, 1)
        refused("body must be a body, not nil", world.push, world, nil, 1, 1)
        refused("push:", world.push, world, gone, 1, 1)
        refused("options has no field stepup", world.walk, world, body, 1, 0, {stepup = 4})
        refused("max_slope", world.walk, world, body, 1, 0, {max_slope = 120})
        refused("the table to fill", world.move, world, body, 1, 0, nil, 5)
        refused('role must be one of "actor", "crate", "sensor", "solid", not "wall"', world.add, world, {role = "wall"})
        refused("shape must be a shape, not this table", world.add, world, {shape = world})
        refused("add:", world.add, world, {x = 1e9, kind = "new"})
        refused("kind", world.set_kind, world, gone, "new")
        refused("call with a colon", world.move, body, 1, 0)
        refused("up to 8", world.point, world, 0, 0, {ignore = {1, 2, 3, 4, 5, 6, 7, 8, 9}})
        refused("from_bytes:", world.from_bytes, world, world:to_bytes():sub(1, -2))
        refused("crosses", Shape.polygon, {0, 0, 9, 9, 9, 0, 0, 7})
        refused("pairs of x and y", Shape.chain, {0, 0, 9})
        refused("whole number", Shape.mask, 1.5, 1, "x")
        refused("mask", Shape.mask, 1e6, 1e6, error)
        equal(hash, world:hash())
        refused("abut_spec.lua:", function() world:remove(gone) end)
    end)

    it("passes on a callback's error, and lets a callback ask but not change", function()
        for i = 1, 40 do box(i, 0) end
        refused("mine", world.point, world, 9, 1, {where = function() error "mine" end})
        refused("callback", world.point, world, 9, 1, {where = function(body) world:remove(body) end})
        for _ = 1, 1000 do -- more than LuaJIT has callbacks, and enough to be compiled
            equal(1, #world:point_all(2, 1, {where = function(body)
                return #world:overlapping(body, {where = function() return true end}) == 15
            end}))
        end
    end)

    it("frees worlds and shapes by the collector", function()
        local function resident() return text_of "/proc/self/statm":match " (%d+)" * 4096 end
        for i = 1, 2000 do box(i * 20, 0) end
        local pixels, before, most = ("\1\0"):rep(125000), resident(), 0
        for _ = 1, 1000 do
            world:clone():add {shape = Shape.mask(500, 500, pixels)}
            most = math.max(most, resident() - before)
        end
        assert(most < 60e6, most .. " bytes more were held")
        world:add {shape = Shape.circle(0, -50, 5)}
        collectgarbage()
        assert.is_truthy(world:point(0, -50))
    end)

    it("makes no garbage in a frame, even with the JIT off", function()
        local floor, block, player = ground(), box(0, 0, "solid", "block"), box(16, 0, "actor", "player")
        box(30, 0, "sensor")
        local probe, filter = {shape = tile, y = -20}, {ignore = {floor}, kinds = "block", roles = "solid", layers = -1}
        local options, moves, types = {report = {}}, {{body = block, dx = 0.1}}, {"polygon", "edge"}
        local view = {x = -99, y = -99, w = 300, h = 300}
        local out = setmetatable({}, {__index = function(t, key) t[key] = {} return t[key] end})
        local function frames(count)
            for frame = 1, count do
                local jump = frame % 2 == 0 and 9 or -9 -- so that contacts and lists come and go
                world:place(block, 0, 0)
                world:place(player, 16, 0)
                world:push(block, 0.1, 0, options, out.push)
                world:push_all(moves, options, out.push)
                world:walk(player, 1, jump, options, out.walk)
                world:move(player, -3, jump, options, out.move)
                world:raycast(-9, jump, 99, jump, filter, out.ray)
                world:raycast_all(-9, jump, 99, jump, nil, out.rays)
                world:raycast_spans(-9, jump, 99, jump, nil, out.spans)
                world:ricochet(-9, jump, 99, jump, 3, nil, out.path)
                world:sweep(probe, 0, jump, filter, out.sweep)
                world:overlap_all(probe, filter, out.bodies)
                world:visibility(-9, jump, view, nil, out.seen)
                world:marks(0, 0, 99, 99, types, nil, out.marks)
                world:sensor_events(out.events)
                world:kind_of(player)
                world:bounds(player)
            end
        end
        jit.off()
        jit.flush()
        collectgarbage "stop"
        frames(10)
        local before = collectgarbage "count"
        frames(100)
        local made = collectgarbage "count" - before
        collectgarbage "restart"
        jit.on()
        equal(0, made)
    end)

    it("runs the samples of its pages", function()
        for _, page in ipairs {"love.md", "bump.md"} do
            local code = "local love, print = {}, type\n"
            for block in text_of(page):gmatch "```lua\n(.-)```" do code = code .. block end
            assert.matches("require", code)
            assert(loadstring(code .. "if love.update then love.update() end", page))()
        end
    end)

    it("uses all of the C API, and has been tested whole", function()
        local source, unused = "", {}
        for name in pairs(package.loaded) do
            if name:match "^abut" then source = source .. text_of(package.searchpath(name, package.path)) end
        end
        for name in require "abut.header":gmatch "(abut_[%w_]+)%(" do
            if not source:find("C%." .. name .. "%f[^%w_]") then unused[#unused + 1] = name end
        end
        -- Lua shares shapes without copying them, and the options' names are put together.
        same({"abut_shape_copy", "abut_move_options_init", "abut_walk_options_init", "abut_push_options_init"}, unused)
        same({}, uncalled)
    end)
end)
