import { deepEqual, equal, notEqual, ok } from "node:assert/strict";
import { test } from "node:test";
import { fixed, Report, room, Shape, Tile, tile, v, World } from "./support.js";

test("a block leaves what it pushes flush, every frame", () => {
  const world = new World();
  const block = world.add({ shape: tile, at: v(9.98, 0) });
  const player = world.add({ shape: tile, at: v(25.98, 0), role: "actor" });
  for (let frame = 1; frame <= 1000; frame++) {
    deepEqual(world.push(block, v(0.1, 0)), { pushed: 1, carried: 0, pinned: 0, halted: false });
    equal(world.position(player).x, fixed.snap(25.98) + frame * fixed.snap(0.1));
    equal(world.distance(block, player), 0);
  }
});

test("a jam stops or crushes, and is reported", () => {
  const { world, wall, player } = room();
  const block = world.add({ shape: tile, at: v(-16, 0) });
  const report = new Report();
  equal(world.push(block, v(90, 0), { report, trial: true }).halted, true);
  deepEqual(report.pinned, [{ body: player, pusher: block, obstacle: wall, depth: 10 }]);
  deepEqual(report.moved, [
    { body: player, by: block, moved: v(80, 0), turned: 0, pushed: true, carried: false },
    { body: block, by: null, moved: v(80, 0), turned: 0, pushed: false, carried: false },
  ]);
  equal(world.position(block).x, -16);
  equal(world.push(block, v(5, 0), { trial: true, filter: { ignore: player } }).halted, true);
  equal(world.push(block, v(90, 0), { jam: "crush", trial: true }).halted, false);
  world.pushAll([{ body: block, by: v(90, 0), jam: "crush" }]);
  deepEqual([world.position(block).x, world.position(player).x], [74, 80]);
});

test("belts, turns and ledges", () => {
  const { world, floor, player } = room();
  const door = world.add({ shape: tile, at: v(0, -100) });
  equal(
    world.pushAll([
      { body: floor, belt: v(2, 0) },
      { body: door, turn: 30 },
    ]).carried,
    1,
  );
  deepEqual([world.position(player).x, world.angle(door)], [2, 30]);
  world.add({ shape: Shape.box(20, 13, 40, 3) });
  const block = world.add({ shape: tile, at: v(-14, 0) });
  equal(world.push(block, v(8, 0), { trial: true }).halted, true);
  equal(world.push(block, v(8, 0), { stepUp: 3 }).halted, false);
});

test("a walk, and each of its options", () => {
  const { world, floor, wall, player } = room();
  const end = (by, options) => world.walk(player, by, { ...options, trial: true }).at;
  const out = world.walk(player, v(200, 1), { trial: true });
  deepEqual(out, {
    at: v(80, 0),
    moved: v(80, 0),
    floor: { body: floor, normal: v(0, -1), point: v(88, 16), cell: null },
    wall: { body: wall, normal: v(-1, 0), point: v(96, 8), cell: null },
    ceiling: null,
    stuck: false,
  });
  deepEqual(
    world.walk(player, v(0, -4), { trial: true }, out),
    world.walk(player, v(0, -4), { trial: true }),
  );
  deepEqual(end(v(200, 1), { filter: { ignore: wall } }), v(200, 1));

  /** Where it ends without the option and with it, beside this body. */
  const both = (def, by, options) => {
    const body = world.add(def);
    const ends = [end(by), end(by, options)];
    world.remove(body);
    return ends;
  };
  deepEqual(both({ shape: Shape.box(20, 12, 40, 4) }, v(10, 1), { stepUp: 4 }), [v(4, 0), v(10, -4)]);
  deepEqual(both({ shape: tile, at: v(16, 0), role: "crate" }, v(4, 1), { pushCrates: true }), [
    v(0, 0),
    v(4, 0),
  ]);
  deepEqual(both({ shape: tile, at: v(14, -20) }, v(0, -8), { corner: 2 }), [v(0, -4), v(-2, -8)]);
  const steep = { shape: Shape.polygon([v(16, 16), v(32, 16), v(32, -16)]) };
  deepEqual(both(steep, v(4, 0), { maxSlope: 70 }), [v(0, 0), v(4, -8)]);
  world.place(player, v(0, -4));
  deepEqual(both({ shape: Shape.box(0, 12, 16, 4) }, v(20, 0), { stepDown: 4 }), [v(20, -4), v(20, 0)]);
  deepEqual(both({ shape: Shape.box(0, 12, 16, 1), oneWay: true }, v(0, 9), { dropThrough: true }), [
    v(0, -4),
    v(0, 0),
  ]);
});

test("a move, its responses and its lists", () => {
  const { world, floor, wall, player } = room();
  const coin = world.add({ shape: Shape.circle(40, 8, 2), role: "sensor" });
  const trial = (by, options) => world.move(player, by, { ...options, trial: true });
  world.place(player, v(0, -4));
  const report = new Report();
  const slid = trial(v(100, 100), { report });
  deepEqual([slid.at, slid.hit.body, slid.velocity], [v(80, 0), floor, v(0, 0)]);
  deepEqual([report.contacts.map((contact) => contact.body), report.sensors], [[floor, wall], [coin]]);
  deepEqual(trial(v(8, 8), { response: "stop", report }).at, v(4, 0));
  deepEqual([report.contacts.length, report.sensors], [1, []]);
  deepEqual(trial(v(8, 8), { response: "bounce" }).velocity, v(8, -8));
  deepEqual(trial(v(8, 8), { response: "bounce", restitution: 0.5, friction: 0.25 }).velocity, v(5, -4));
  deepEqual(
    trial(v(100, 100), { response: ({ body }) => (body === wall ? "bounce" : "slide") }).at,
    v(60, 0),
  );

  const crate = world.add({ shape: tile, at: v(16, -4), role: "crate" });
  world.move(player, v(3, 0), { pushCrates: true });
  equal(world.position(crate).x, 19);
  const hat = world.add({ shape: tile, at: v(19, -20), role: "crate" });
  world.move(crate, v(1, 0));
  world.move(crate, v(1, 0), { carry: false });
  world.walk(crate, v(1, 0), { carry: false });
  equal(world.position(hat).x, 20);
});

test("riders, sensors and crowds", () => {
  const { world, wall, player } = room();
  const hurt = world.add({ shape: tile, at: v(40, 0), role: "sensor" });
  world.move(player, v(70, 0));
  deepEqual(world.sensorEvents(), { entered: [[hurt, player]], exited: [[hurt, player]] });
  deepEqual(world.sensorEvents(), { entered: [], exited: [] });
  world.attach(hurt, wall);
  world.ride(player, wall);
  equal(world.leader(player), wall);
  world.push(wall, v(0, -2.5));
  deepEqual([world.position(hurt), world.position(player)], [v(40, -2.5), v(70, -2.5)]);
  deepEqual(world.pixelPosition(player), v(70, -3));
  world.ride(player, null);
  equal(world.leader(player), null);

  world.place(player, v(0, 6));
  equal(world.move(player, v(1, 0)).stuck, true);
  deepEqual([world.separate(player, 5), world.separate(player, 6)], [false, true]);
  world.add({ shape: tile, at: v(15, 0), role: "actor" });
  equal(world.spread(4), 2);
  equal(world.overlappingAny(player), false);
});

test("every field of a body goes in and comes out", () => {
  const def = { at: v(1, 2), scale: v(-2, 0.5), angle: 30, role: "crate", kind: "κιβώτιο", layers: 6n };
  Object.assign(def, {
    mask: 2n ** 63n,
    oneWay: true,
    active: false,
    user: 2n ** 60n + 1n,
    facing: v(1, 0),
    up: v(0, 1),
  });
  const [first, second] = [new World(), new World()];
  const body = first.add({ ...def, shape: tile });
  const { shape, ...fields } = first.get(body);
  deepEqual(fields, def);
  deepEqual(shape.bounds, tile.bounds);

  second.add({});
  second.setPlaced(body, { shape: Shape.empty(), at: def.at });
  second.setShape(body, tile);
  second.setLayers(body, 6, def.mask);
  for (const name of ["scale", "angle", "role", "kind", "oneWay", "active", "user", "facing", "up"]) {
    notEqual(second.difference(first), null);
    second[`set${name[0].toUpperCase()}${name.slice(1)}`](body, def[name]);
  }
  equal(second.difference(first), null);
  second.setUser(body, -7);
  deepEqual([second.user(body), second.kindOf(body), second.active(body)], [-7, def.kind, false]);
  deepEqual(second.difference(first), { body, field: "user" });
});

test("kinds, activation and removal", () => {
  const { world, floor, wall, player } = room();
  world.defineKind("wall", "scenery");
  deepEqual(
    [world.parentOf("wall"), world.parentOf("floor"), world.parentOf("new")],
    ["scenery", null, null],
  );
  deepEqual(
    [world.isA(wall, "scenery"), world.isA(floor, "scenery"), world.isA(wall, "new")],
    [true, false, false],
  );
  world.setKindActive("scenery", false);
  deepEqual(world.bodies({}), [floor, player]);
  world.setRegionActive({ x: 0, y: 0, w: 8, h: 8 }, "outside", false);
  deepEqual(world.bodies({}), [player]);
  deepEqual(world.bounds(wall), { x: 96, y: -48, w: 16, h: 64 });
  world.remove(wall);
  deepEqual(
    [world.size, world.contains(wall), world.contains(floor), world.contains(null)],
    [2, false, true, false],
  );
});

test("a world's options", () => {
  const world = new World({ up: v(0, 0) });
  world.setOptions({ unstick: 5 });
  deepEqual(world.options(), { up: v(0, 0), unstick: 5 });
});

test("terrain", () => {
  const world = new World();
  const post = world.add({ shape: Shape.mask(5, 8, (x, y) => x === 2 && y > 0) });
  const before = world.shape(post);
  const loose = [tile, tile];
  deepEqual(world.carve(post, { shape: Shape.box(0, 3, 5, 1) }, loose), { x: 2, y: 1, w: 1, h: 3 });
  deepEqual(
    loose.map((part) => part.bounds),
    [{ x: 2, y: 1, w: 1, h: 2 }],
  );
  deepEqual(world.fill(post, { shape: Shape.box(0, 0, 1, 1) }), { x: 0, y: 0, w: 1, h: 1 });
  world.setPixels(post, { x: 1, y: 0, w: 2, h: 1 }, [0, 1]);
  deepEqual(world.pixels(post, { x: 0, y: 0, w: 3, h: 2 }), Uint8Array.of(255, 0, 255, 0, 0, 0));
  equal(before.pixel(2, 1), true);

  const map = world.add({ shape: Shape.tiles(4, 4, v(16, 16), [tile]), at: v(100, 0) });
  world.setTile(map, v(2, 1), 1 | Tile.flipY);
  const { cell } = world.raycast(v(99, 20), v(200, 20));
  deepEqual([cell, world.tile(map, cell)], [v(2, 1), 1 | Tile.flipY]);
});

test("a rollback brings back handles and kinds", () => {
  const { world, player } = room();
  const [saved, bytes, hash] = [world.clone(), world.toBytes(), world.hash()];
  for (const rollBack of [
    () => world.assign(saved),
    () => world.fromBytes(bytes),
    () => world.fromBytes(bytes.buffer),
  ]) {
    world.remove(player);
    const ghost = world.add({ kind: "ghost" });
    ok(world.isA(ghost, "ghost"));
    notEqual(world.hash(), hash);
    rollBack();
    equal(world.hash(), hash);
    // The next kind takes the number that the ghosts had.
    ok(world.contains(player) && !world.isA(world.add({ kind: "bat" }), "ghost"));
    rollBack();
  }
});
