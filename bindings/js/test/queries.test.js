import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import * as abut from "./support.js";
import { room, Shape, Tile, tile, v, World } from "./support.js";

test("a ray gives a plain hit, or null", () => {
  const { world, wall, player } = room();
  deepEqual(world.raycast(v(8, 8), v(200, 8), { ignore: player }), {
    body: wall,
    point: v(96, 8),
    normal: v(-1, 0),
    distance: 88,
    cell: null,
    inside: false,
  });
  equal(world.raycast(v(8, 8), v(200, 8)).inside, true);
  equal(world.raycast(v(20, 8), v(96, 8)), null);
  equal(world.raycastAny(v(20, 8), v(96, 8)), false);
  equal(world.raycastAny(v(20, 8), v(97, 8)), true);
});

test("rays among boxes agree with a search of every box", () => {
  let seed = 7;
  const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
  const world = new World();
  const boxes = Array.from({ length: 300 }, () => {
    const [x, y, w, h] = [roll(1000), roll(1000), 1 + roll(40), 1 + roll(40)];
    return { x, y, w, h, body: world.add({ shape: Shape.box(x, y, w, h) }) };
  });
  const out = [];
  for (let y = 0; y < 1000; y++) {
    const met = boxes.filter((box) => y >= box.y && y < box.y + box.h).sort((a, b) => a.x - b.x);
    deepEqual(
      world.raycastAll(v(-1, y), v(2000, y), undefined, out).map((hit) => [hit.body, hit.point.x]),
      met.map((box) => [box.body, box.x]),
    );
  }
});

test("a result is filled again, with nothing left over from before", () => {
  const { world } = room();
  world.add({ shape: Shape.mask(2, 1, [0, 1]), at: v(40, 0) });
  const out = {};
  equal(world.raycast(v(20, 0.5), v(200, 0.5), undefined, out), out);
  deepEqual(out.cell, v(1, 0));
  const { point } = out;
  world.raycast(v(20, 8), v(200, 8), undefined, out);
  equal(out.point, point);
  deepEqual(out, world.raycast(v(20, 8), v(200, 8)));
});

test("spans, ricochets and points", () => {
  const { world, floor, wall, player } = room();
  deepEqual(
    world
      .raycastSpans(v(-8, 8), v(200, 8))
      .map(({ enter, exit }) => [enter.body, enter.point.x, exit.point.x]),
    [
      [player, 0, 16],
      [wall, 96, 112],
    ],
  );
  const free = world.ricochet(v(86, 8), v(116, 8), 4);
  deepEqual([free.bounces.map((hit) => hit.body), free.end, free.hit], [[wall], v(76, 8), null]);
  equal(world.ricochet(v(86, 8), v(286, 8), 1).hit.body, player);
  equal(world.point(v(0, 16)), floor);
  equal(world.point(v(16, 0)), null);
  deepEqual(world.pointAll(v(0, 0)), [player]);
});

test("each field of a filter", () => {
  const { world, floor, wall, player } = room();
  const coin = world.add({ shape: Shape.circle(50, 0, 8), role: "sensor", layers: 2n ** 63n, kind: "coin" });
  world.defineKind("wall", "scenery");
  world.defineKind("floor", "scenery");
  const all = { shape: Shape.box(-500, -500, 1000, 1000) };
  const passing = (filter) => world.overlapAll(all, filter);
  deepEqual(passing(), [floor, wall, player]);
  deepEqual(passing({ kinds: "scenery" }), [floor, wall]);
  deepEqual(passing({ kinds: ["coin", "player", "unheard of"] }), [player, coin]);
  deepEqual(passing({ kinds: "unheard of", layers: -1 }), []);
  deepEqual(passing({ roles: ["actor", "sensor"] }), [player, coin]);
  deepEqual(passing({ roles: ["actor", "sensor"], layers: ~1 }), [coin]);
  deepEqual(passing({ only: wall }), [wall]);
  deepEqual(passing({ ignore: [floor, null, player], only: undefined }), [wall]);
  deepEqual(passing({ where: (body) => body !== wall }), [floor, player]);
  equal(world.point(v(42.5, -7.5), { only: coin }), null);
  equal(world.point(v(42.5, -7.5), { only: coin, boundsOnly: true }), coin);
  equal(world.hasKind("unheard of"), false);
});

test("overlaps, sweeps and distances", () => {
  const { world, floor, wall, player } = room();
  equal(world.overlap({ shape: tile, at: v(80, 0) }), null);
  equal(world.overlap({ shape: tile, at: v(80, 0), scale: v(1.5, 1) }), wall);
  equal(world.overlap({ shape: tile, at: v(80, 20), angle: 90 }), floor);
  equal(world.overlap(world.get(player)), player);
  deepEqual(world.sweep(world.get(player), v(200, 0), { ignore: player }), {
    body: wall,
    at: v(80, 0),
    normal: v(-1, 0),
    point: v(96, 8),
    distance: 80,
    inside: false,
  });
  equal(world.sweep({ shape: tile, at: v(20, 0) }, v(5, 0)), null);
  deepEqual(world.nearest(v(90, 0)), { body: wall, point: v(96, 0), distance: 6 });
  equal(new World().nearest(v(0, 0)), null);
  equal(world.distance(player, wall), 80);
  equal(world.distance(player, v(19, -4)), 5);
  equal(world.fits(player, v(80, 0)), true);
  equal(world.fits(player, v(80, 0), Shape.box(0, 0, 17, 16)), false);

  equal(world.overlappingAny(player), false);
  world.place(player, v(83, 0));
  equal(world.overlappingAny(player), true);
  deepEqual(world.overlapping(player), [wall]);
  deepEqual(world.overlappingPairs("player", "wall"), [[player, wall]]);
  deepEqual(world.overlappingPairs("player", "unheard of"), []);
  deepEqual(world.penetration(player, wall), v(-3, 0));
});

test("what can be seen, and the lie of the land", () => {
  const { world } = room();
  const view = { x: 20, y: -40, w: 200, h: 100 };
  const seen = world.visibility(v(50, 0), view);
  deepEqual([Math.max(...seen.map((p) => p.x)), Math.max(...seen.map((p) => p.y))], [96, 16]);
  equal(Math.max(...world.visibility(v(50, 0), view, { filter: { kinds: "floor" } }).map((p) => p.x)), 220);
  const ahead = world.visibility(v(50, 0), view, { cone: { toward: v(1, 0), degrees: 20 } });
  ok(ahead.length >= 3 && ahead.every((p) => p.x >= 50 && Math.abs(p.y) < 9));
  deepEqual(world.smoothNormal(v(50, 16), 4), v(0, -1));
});

test("a list longer than the first guess comes whole", () => {
  const world = new World();
  const bodies = Array.from({ length: 40_000 }, (_, i) => world.add({ shape: tile, at: v(16 * i, 0) }));
  deepEqual(world.bodies(), bodies);
  equal(world.raycastAll(v(-1, 1), v(700_000, 1), { where: () => true }).at(-1).body, bodies.at(-1));
});

test("drawing", () => {
  const { world, floor, player } = room();
  const ball = world.add({ shape: Shape.circle(40, -20, 4), oneWay: true });
  const pill = world.add({ shape: Shape.capsule(60, -20, 70, -20, 3), role: "sensor" });
  const drawn = { polygon: [], circle: [], capsule: [], edge: [], contact: [] };
  const pens = Object.keys(drawn).map((pen) => [pen, (...mark) => drawn[pen].push(mark)]);
  world.draw({ x: -20, y: -40, w: 100, h: 100 }, Object.fromEntries(pens));
  deepEqual(drawn.circle, [[ball, v(40, -20), 4, true]]);
  deepEqual(drawn.capsule, [[pill, v(60, -20), v(70, -20), 3, false]]);
  deepEqual(
    new Set(drawn.polygon.find(([body]) => body === player)[1]),
    new Set([v(0, 0), v(16, 0), v(16, 16), v(0, 16)]),
  );
  equal(drawn.edge.filter(([body]) => body === player).length, 4);
  deepEqual(drawn.contact, [[player, floor, v(8, 16), v(0, -1)]]);
});

test("shapes say what they were made from", () => {
  const points = [v(0, 0), v(8, 0), v(0, 8)];
  const cells = [0, 2 | Tile.flipX | Tile.oneWay];
  const map = Shape.tiles(2, 1, v(16, 8), [tile, Shape.polygon(points)], cells);
  deepEqual(
    [map.type, map.columns, map.rows, map.cellSize, map.tile(1, 0)],
    ["tiles", 2, 1, v(16, 8), cells[1]],
  );
  deepEqual(map.parts()[1].points(), points);
  deepEqual(tile.bounds, { x: 0, y: 0, w: 16, h: 16 });
  deepEqual([Shape.circle(1, 2, 3).origin, Shape.circle(1, 2, 3).radius], [v(1, 2), 3]);
  deepEqual(
    [Shape.empty(), Shape.chain(points), Shape.ellipse(0, 0, 9, 4), Shape.compound([tile, map])].map(
      (s) => s.type,
    ),
    ["empty", "chain", "polygon", "compound"],
  );
  deepEqual([tile.isSprite, Shape.sprite(tile).isSprite], [false, true]);
  for (const mask of [
    Shape.mask(2, 1, [0, 256], v(1, 0)),
    Shape.mask(2, 1, [false, true], v(1, 0)),
    Shape.mask(2, 1, Uint8Array.of(0, 9), v(1, 0)),
    Shape.mask(2, 1, (x) => x === 1, v(1, 0)),
    Shape.image({ width: 2, height: 1, data: [9, 9, 9, 0, 0, 0, 0, 1] }, v(1, 0)),
  ]) {
    deepEqual([mask.pixel(0, 0), mask.pixel(1, 0), mask.origin], [false, true, v(1, 0)]);
  }
});

test("the same tests with no world", () => {
  const [a, b, far] = [0, 12, 40].map((x) => ({ shape: tile, at: v(x, 0) }));
  deepEqual([abut.overlaps(a, b), abut.overlaps(a, far)], [true, false]);
  deepEqual([abut.contains(a, v(0, 0)), abut.contains(a, v(16, 0))], [true, false]);
  deepEqual(abut.raycast(far, v(0, 1), v(99, 1)).point, v(40, 1));
  equal(abut.raycast(far, v(0, 1), v(9, 1)), null);
  deepEqual(abut.sweep(a, v(99, 0), far).at, v(24, 0));
  deepEqual([abut.distance(a, far), abut.distance(far, v(30, 1))], [24, 10]);
  deepEqual(abut.penetration(a, b), v(-4, 0));
  deepEqual(abut.bounds({ shape: tile, angle: 90 }), { x: -16, y: 0, w: 16, h: 16 });
  const { point, clear } = abut.bisect(v(0, 0), v(100, 0), (_, to) => to.x > 33, 0.25);
  ok(clear.x <= 33 && point.x > 33 && point.x - clear.x <= 0.25);
  equal(
    abut.bisect(v(0, 0), v(100, 0), () => false),
    null,
  );
});

test("fixed-point arithmetic", () => {
  const { fixed } = abut;
  deepEqual(
    [fixed.snap(0.1), fixed.divide(1, 3), fixed.multiply(1.5, -3)],
    [6554 / 65536, 21845 / 65536, -4.5],
  );
  deepEqual([fixed.sqrt(9), fixed.sin(30), fixed.cos(180), fixed.atan2(1, -1)], [3, 0.5, -1, 135]);
  deepEqual([fixed.dot(v(1, 2), v(3, 4)), fixed.length(v(3, 4)), fixed.divide(1, 0)], [11, 5, NaN]);
  deepEqual(fixed.direction(v(3, 4), 10), v(6, 8));
  deepEqual(fixed.rotate(v(1, 0), 90), v(0, 1));
  deepEqual(fixed.reflect(v(2, 3), v(0, -1)), v(2, -3));
});
