// What the scripts must do on any runtime. `start` gives an empty room.
import assert from "node:assert/strict";
import { beforeEach, it } from "node:test";
import { all, noone } from "./runtime.js";

const [MIRROR, FLIP, ROTATE] = [1 << 28, 1 << 29, 1 << 30];
const same = (actual, expected) => assert.deepEqual([...actual].map((n) => Number(n) + 0), expected.map(Number));
const close = (a, b, by) => assert.ok(Math.abs(a - b) <= by, `${a} is not within ${by} of ${b}`);
const refused = (call, words) => assert.throws(call, (error) => String(error).includes(words) || assert.fail(error));

/** The share of a line at which it enters a box that is grown `by` and turned about (x, y), or 1. */
function entry([x1, y1, x2, y2], { x = 0, y = 0, angle = 0, box }, by) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180));
  const local = (px, py) => [cos * (px - x) - sin * (py - y), sin * (px - x) + cos * (py - y)];
  const [from, to] = [local(x1, y1), local(x2, y2)];
  let [first, last] = [0, 1];
  for (const axis of [0, 1]) {
    const sides = [Math.min(box[axis], box[axis + 2]) - by, Math.max(box[axis], box[axis + 2]) + by];
    const times = sides.map((side) => (side - from[axis]) / (to[axis] - from[axis]));
    [first, last] = [Math.max(first, Math.min(...times)), Math.min(last, Math.max(...times))];
  }
  return first < last ? first : 1;
}

export function cases(start) {
  let game, square, wall, crate, player, state;
  const random = (low, high) => low + ((state = (state * 48271) % 2147483647) / 2147483647) * (high - low);
  const put = (object, x, y, more) => game.create(object, { sprite_index: square, x, y, ...more });
  const ground = (x, y) => put(wall, x, y, { image_xscale: 200 });
  const line = (...args) => game.as(player).abut_collision_line_point(...args, true, true);
  const ramps = () => game.tileset(16, (tile, x, y) => tile === 1 || x + y >= 15);

  beforeEach(() => {
    state = 1;
    game = start();
    square = game.sprite({ width: 16, height: 16 });
    [wall, crate] = [game.object(), game.object()];
    player = put(game.object(crate), 25.98, 0);
  });

  it("runs the sample", () => {
    const tilemap = game.tilemap(ramps(), 0, 16, [Array(20).fill(1)]);
    const [block, far] = [put(wall, 9.98, 0), put(wall, 96, -48, { image_yscale: 4 })];
    same(line(50, 8, 200, 8, wall), [far, 96, 8, -1, 0]);
    same(line(50, 8, 96, 8, wall), [noone, 96, 8, 0, 0]);
    for (let frame = 0; frame < 300; frame++) {
      same(game.as(block).abut_move_pushed(0.1, 0, crate, wall).moved, [player]);
      close(player.x - block.x, 16, game.store === Number ? 0 : 1e-5);
      same([game.as(player).abut_walk(0, 0.3, [wall, tilemap]).floor_id, player.y], [tilemap, 0]);
    }
  });

  it("hits where brute force does, whatever the masks, scales and angles", () => {
    const isSet = (x, y, frame) => (x * 7 + y * (3 + frame * 2)) % 11 < 5 && x + y > 6;
    const kinds = ["rectangle", "rotated", "precise", "precise"];
    const shape = { width: 44, height: 24, origin: [9, 5], box: [2, 1, 40, 21], frames: 2, isSet };
    const sprites = kinds.map((kind) => game.sprite({ ...shape, kind }));
    const pieces = [];
    for (let i = 0; i < 24; i++) {
      const [sx, sy] = [random(0.5, 2) * (i % 3 ? 1 : -1), random(0.5, 2) * (i % 5 ? 1 : -1)];
      const instance = put(wall, random(0, 700), random(0, 700), {
        mask_index: sprites[i % 4], image_xscale: sx, image_yscale: sy, image_angle: random(-400, 400), image_index: i / 3,
      });
      const piece = (l, t, r, b) => ({
        x: instance.x, y: instance.y, angle: instance.image_angle, box: [(l - 9) * sx, (t - 5) * sy, (r - 9) * sx, (b - 5) * sy],
      });
      if (i % 4 === 0) pieces.push({ box: [instance.bbox_left, instance.bbox_top, instance.bbox_right, instance.bbox_bottom] });
      if (i % 4 === 1) pieces.push(piece(2, 1, 41, 22));
      for (let p = 0; i % 4 > 1 && p < 39 * 21; p++) {
        const [x, y] = [2 + (p % 39), 1 + Math.floor(p / 39)];
        if (isSet(x, y, Math.floor(i / 3) % 2)) pieces.push(piece(x, y, x + 1, y + 1));
      }
    }
    let hits = 0;
    for (let i = 0; i < 150; i++) {
      const ends = [0, 0, 0, 0].map(() => random(0, 700));
      const [hit, x, y] = line(...ends, wall);
      const share = Math.hypot(x - ends[0], y - ends[1]) / Math.hypot(ends[2] - ends[0], ends[3] - ends[1]);
      const [soonest, latest] = [0.02, -0.02].map((by) => Math.min(...pieces.map((piece) => entry(ends, piece, by))));
      assert.ok(share >= soonest - 1e-6 && share <= latest + 1e-6, `${ends}: ${share} is not in ${soonest}..${latest}`);
      if (hit !== noone) hits++;
    }
    assert.ok(hits > 50 && hits < 140, `${hits} hits`);
  });

  it("takes obj, prec and notme as GameMaker does", () => {
    const dot = game.sprite({ width: 16, height: 16, kind: "precise", isSet: (x) => x === 9 });
    const [child, map] = [put(game.object(wall), 100, 0, { sprite_index: dot }), game.tilemap(ramps(), 200, 0, [[2]])];
    const ask = (obj, prec, notme) => game.as(player).abut_collision_line_point(30, 4, 300, 4, obj, prec, notme).slice(0, 2);
    same(ask(all, true, false), [player, 30]);
    same(ask(all, true, true), [child, 109]);
    same(ask([map, [child], wall], false, true), [child, 100]);
    same(ask(map, true, true), [map, 211]);
    same(ask(map, false, true), [map, 200]);
    same(ask([noone], true, true), [noone, 300]);
  });

  it("is never stale", () => {
    const bar = game.sprite({ width: 16, height: 16, kind: "precise", frames: 2, isSet: (x, _, frame) => x >= 4 + frame });
    const [thing, map] = [put(wall, 100, 0), game.tilemap(ramps(), 200, 0, [[0, 2]])];
    const reaches = (x) => assert.equal(line(50, 4, 300, 4, [wall, map])[1], x);
    for (const [change, x] of [
      [{}, 100], [{ x: 90.25 }, 90.25], [{ image_xscale: -2 }, 58.25], [{ image_xscale: 1, mask_index: bar }, 94.25],
      [{ image_index: 1.5 }, 95.25], [{ image_angle: -90 }, 227], [{ y: -4 }, 74.25], [{ image_xscale: 0 }, 227],
      [{ image_xscale: 1, image_angle: 0, mask_index: -1 }, 90.25],
    ]) {
      Object.assign(thing, change);
      reaches(x);
    }
    game.edit(square, { origin: [3, 0] });
    reaches(87.25);
    game.setActive(thing, false);
    reaches(227);
    assert.equal(line(50, 4, 300, 4, thing)[0], noone);
    for (const [flags, x] of [[MIRROR, 216], [FLIP, 220], [ROTATE, 216], [ROTATE | MIRROR, 216], [ROTATE | FLIP, 227]]) {
      game.setTile(map, 1, 0, 2 | flags);
      reaches(x);
    }
    game.moveLayer(map, 0.5, 1);
    reaches(228.5);
    game.setActive(thing, true);
    reaches(87.25);
  });

  it("reads a sprite made at run time afresh, unless told to keep it", () => {
    const land = game.sprite({ width: 4000, height: 2000, kind: "precise", name: "__newsprite7", isSet: (x) => x >= 60 });
    put(wall, 0, 0, { sprite_index: land });
    const reaches = (x) => assert.equal(line(50, 40, 3000, 40, wall)[1], x);
    reaches(60);
    assert.ok(game.probes < 3000, "only the pixels near the line are read");
    game.edit(land, { isSet: (x) => x >= 70 });
    reaches(70);
    game.as(player).abut_keep_mask(land);
    reaches(70);
    game.probes = 0;
    reaches(70);
    assert.equal(game.probes, 0);
    game.edit(land, { isSet: (x) => x >= 80 });
    game.as(player).abut_keep_mask(land);
    reaches(80);
    game.as(player).abut_keep_mask(land, false);
    game.edit(land, { isSet: (x) => x >= 90 });
    reaches(90);
    game.edit(land, { isSet: (x) => x >= 900 });
    reaches(900);
  });

  it("notices when one of the editor's sprites is replaced", () => {
    const bar = game.sprite({ width: 16, height: 16, kind: "precise", isSet: (x) => x >= 4 });
    put(wall, 100, 0, { sprite_index: bar });
    const reach = () => line(50, 8, 300, 8, wall)[1];
    assert.equal(reach(), 104);
    game.probes = 0;
    same([reach(), game.probes], [104, 0]);
    for (const [kind, first, x] of [["precise", 6, 106], ["rectangle", 6, 100], ["precise", 2, 102]]) {
      game.replace(bar, { kind, isSet: (column) => column >= first });
      assert.equal(reach(), x);
    }
  });

  it("keeps the borders of a nine-slice, while it is one", () => {
    const panel = game.sprite({ width: 16, height: 16, box: [2, 2, 13, 13] });
    put(wall, 100, 0, { sprite_index: panel, image_xscale: 4 });
    for (const [borders, sides] of [[0, [108, 156]], [4, [102, 162]], [0, [108, 156]]]) {
      game.edit(panel, { borders });
      same([line(50, 8, 300, 8, wall)[1], line(300, 8, 50, 8, wall)[1]], sides);
    }
  });

  it("leaves no crack or lip where a scale is a float's step off", () => {
    const wide = game.sprite({ width: 48, height: 16 });
    put(wall, 0, 100, { image_xscale: 33.999996 });
    put(wall, 544, 100, { sprite_index: wide, image_xscale: 33.333332 });
    same([line(543.99997, 50, 543.99997, 200, wall)[2], line(3000, 108, 0, 108, wall)[1]], [100, 2144]);
    put(wall, 100, 84 - 22 * 16, { image_yscale: 22.000002 });
    Object.assign(player, { x: 0, y: 84 });
    same([game.as(player).abut_move(200, 0, wall).hit, player.x], [noone, 200]);
  });

  it("sweeps, and meets by any overlap at all", () => {
    const [post, me] = [put(wall, 1000, 0), game.as(player)];
    same(me.abut_sweep(2000, 0, wall), [post, 984, 0, -1, 0]);
    same(me.abut_sweep(0, 500, all).slice(2, 3), [500]);
    same([984, 984.001, 1015.999, 1016].map((x) => me.abut_place_meeting(x, 0, wall)), [false, true, true, false]);
    same([me.abut_instance_place(990, 3, all), me.abut_instance_place(player.x, 0, all)], [post, noone]);
  });

  it("slides, stops and bounces, at any speed", () => {
    const floor = ground(-1000, 26);
    for (const [options, end] of [[undefined, [600, 10, 0]], [{ response: "stop" }, [10, 10, 0]],
      [{ response: "bounce", restitution: 0.5 }, [600, -285, -300]]]) {
      Object.assign(player, { x: 0, y: 0 });
      const result = game.as(player).abut_move(600, 600, wall, options);
      same([result.hit, result.normal_y, player.x, player.y, result.vsp], [floor, -1, ...end]);
    }
    player.y = 26;
    assert.equal(game.as(player).abut_move(1, 0, wall).stuck, true);
  });

  it("walks over tiles, one-way ledges and crates", () => {
    const map = game.tilemap(ramps(), 0, 0, [[0, 0, 0, 0, 2, 1, 2 | MIRROR, 0, 0, 0, 0, 0], Array(12).fill(1)]);
    const [box, end, ledge] = [put(crate, 140, 0), put(wall, 176, 0), put(game.object(), 144, -30)];
    let result;
    for (let frame = 0; frame < 100; frame++) {
      result = game.as(player).abut_walk(1.7, 0.3, [map, wall], { push: crate });
      assert.ok(result.on_floor);
    }
    same([player.x, box.x, result.wall_id, result.wall_normal_x, end.x], [144, 160, box, -1, 176]);
    const jump = (vsp, more) => game.as(player).abut_walk(0, vsp, map, { one_way: ledge, ...more });
    same([jump(-60).on_ceiling, jump(60).floor_id, player.y, jump(60, { drop_through: true }).floor_id], [0, ledge, -46, map]);
  });

  it("pushes a long chain into a jam, and carries a stack", () => {
    const [block, stop] = [put(wall, 0, 100), put(wall, 16 * 61 + 5, 100)];
    const chain = Array.from({ length: 60 }, (_, i) => put(crate, 16 + 16 * i, 100));
    const stack = Array.from({ length: 12 }, (_, i) => put(crate, 0, 84 - 16 * i, { image_xscale: 0.5 }));
    const asleep = put(crate, 16 * 61, 100);
    game.setActive(asleep, false);
    const push = (options) => game.as(block).abut_move_pushed(3, 0, crate, wall, options);
    same([push().halted, chain[59].x, stack[11].x, asleep.x], [false, 963, 3, 976]);
    const jam = push({ top_down: true });
    same([jam.halted, block.x, chain[59].x + 16, stack[0].x], [true, 5, stop.x, 3]);
    assert.ok(jam.pinned.length > 0);
    same([push({ crush: true }).halted, block.x, chain[59].x], [false, 8, 965]);
  });

  it("pushes and carries what GameMaker's own tests have left a little off", () => {
    const map = game.tilemap(ramps(), 0, 116, [Array(12).fill(1)]);
    const [block, rider, aloof] = [put(wall, 0, 100), put(crate, 0, 83.375), put(crate, 80, 100.375)];
    // Each is in the floor and in the one before it, and the last two are characters that share a place.
    const row = [15.625, 31.25, 46.875, 50].map((x) => put(crate, x, 100.375));
    for (let frame = 0; frame < 5; frame++) assert.ok(!game.as(block).abut_move_pushed(1, 0, crate, map).halted);
    same([rider, ...row, aloof].flatMap(({ x, y }) => [x, y]), [5, 84, 21, 100, 37, 100, 53, 100, 53, 100, 80, 100.375]);
  });

  it("leaves nothing in overlap or out of the room, whatever moves and how fast", () => {
    const [width, height] = [20, 12];
    const isRim = (x, y) => x % (width - 1) === 0 || y % (height - 1) === 0;
    const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => Number(isRim(x, y))));
    const map = game.tilemap(ramps(), 0, 0, rows);
    game.setActive(player, false);
    const boxes = Array.from({ length: 45 }, (_, i) =>
      put(i % 7 ? crate : wall, 17 + (i % 9) * 32 + Math.floor(random(0, 14)), 17 + Math.floor(i / 9) * 32 + Math.floor(random(0, 14))));
    const loose = boxes.filter((_, i) => i % 7);
    const error = game.store === Number ? 0 : 1e-4;
    let chains = 0;
    for (let step = 0; step < 150; step++) {
      const [me, speed] = [game.as(loose[Math.floor(random(0, loose.length))]), step % 5 ? 20 : 400];
      const [dx, dy, walls] = [random(-speed, speed), random(-speed, speed), [map, wall]];
      if (step % 3 === 0) me.abut_walk(dx, dy, walls, { push: crate });
      else if (step % 3 === 1) me.abut_move(dx, dy, walls, { push: crate, response: step % 2 ? "bounce" : "slide" });
      else if (me.abut_move_pushed(dx, dy, crate, walls).moved.length > 1) chains++;
      const places = boxes.map(({ x, y }) => ({ x, y }));
      for (const [i, a] of places.entries()) {
        assert.ok(a.x >= 16 && a.y >= 16 && a.x <= (width - 2) * 16 && a.y <= (height - 2) * 16, `step ${step}`);
        for (const b of places.slice(0, i)) assert.ok(Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) >= 16 - error, `step ${step}`);
      }
    }
    assert.ok(chains > 5, `${chains} chains`);
  });

  it("stops a pusher at walls only if it can itself be pushed", () => {
    const [block] = [put(wall, 0, 0), put(wall, 50, 0)];
    same([game.as(player).abut_move_pushed(40, 0, crate, wall).halted, player.x], [true, 34]);
    player.y = 100;
    same([game.as(block).abut_move_pushed(60, 0, crate, wall).halted, block.x], [false, 60]);
  });

  it("stays flush and on the floor far from the origin", () => {
    for (const far of [1010, 32760, 131060, 1000000]) {
      const hill = game.sprite({ width: 300, height: 90, kind: "precise", isSet: (x, y) => y > 20 + 9 * Math.sin(x / 20) });
      const slope = put(wall, far - 50, far + 40, { sprite_index: hill, image_angle: -8 });
      Object.assign(player, { x: far, y: far });
      assert.ok(game.as(player).abut_walk(0, 200, slope).on_floor);
      for (let frame = 0; frame < 60; frame++) {
        assert.ok(game.as(player).abut_walk(2.3, 0, slope, { step_up: 3, step_down: 3 }).on_floor, `${far}, ${frame}`);
        assert.ok(!game.as(player).abut_place_meeting(player.x, player.y, slope));
      }
      close(player.x, far + 138, 0.1);

      const lift = put(wall, far - 2.25, far + 0.7, { image_xscale: 3 });
      const box = put(crate, far + 46, far);
      Object.assign(player, { x: far, y: far - 20 });
      game.as(player).abut_walk(0, 20, lift);
      for (let frame = 0; frame < 200; frame++) {
        const { moved } = game.as(lift).abut_move_pushed(0.1, frame < 100 ? 0.03 : -0.03, crate);
        assert.equal(moved.length, frame < 2 ? 1 : 2);
        assert.ok(!game.as(lift).abut_place_meeting(lift.x, lift.y, crate));
        assert.ok(game.as(player).abut_walk(0, 0, lift).on_floor);
      }
      assert.ok(game.as(box).abut_place_meeting(box.x - 0.07, box.y, lift));
      close(player.x, far + 20, 0.07);
    }
  });

  it("names the cause of an error, and moves nothing", () => {
    const me = game.as(player);
    refused(() => me.abut_walk(NaN, 0, wall), "abut_walk: hsp must be a number");
    refused(() => me.abut_walk(1, "3", wall), "vsp must be a number from -4000000 to 4000000, not the text 3");
    refused(() => me.abut_walk(1, 0), "obj must be an object, an instance, a tile map or an array of them, not undefined");
    refused(() => me.abut_move(1, 0, [wall, square]), "not ref sprite");
    refused(() => me.abut_walk(1, 0, wall, { stepup: 4 }), "not the text stepup");
    refused(() => me.abut_walk(1, 0, wall, 4), "options must be a struct");
    refused(() => me.abut_walk(1, 0, wall, { max_slope: 120 }), "max_slope");
    refused(() => me.abut_move(1, 0, wall, { response: "stick" }), "slide, stop or bounce");
    refused(() => me.abut_collision_line_point(0, 0, 1, 1, wall), "prec must be true or false");
    refused(() => me.abut_keep_mask("spr_land"), "must be a sprite");
    const huge = put(wall, 0, 0, { image_xscale: 1e6 });
    refused(() => me.abut_move(1, 0, wall), `abut_move: instance or tile map ${Number(huge)}: `);
    player.image_angle = NaN;
    refused(() => me.abut_move(1, 0, noone), `instance ${Number(player)} has a position, scale, angle`);
    refused(() => game.as({}).abut_move(1, 0, wall), "must be called by an instance");
    same([player.x], [game.store(25.98)]);
  });
}
