import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import * as abut from "./support.js";
import { AbutError, refuses, room, Shape, tile, v, World } from "./support.js";

test("bad input names the call and the cause, and changes nothing", () => {
  const { world, wall, player } = room();
  const gone = world.add({});
  world.remove(gone);
  world.defineKind("a_child", "a_parent");
  const hash = world.hash();
  const chain = { shape: Shape.chain([v(0, 0), v(1, 1)]) };
  for (const [work, message, code] of [
    [() => world.push(wall, v(NaN, 0)), /^push: by .*NaN/, "invalidNumber"],
    [() => world.place(player, v(5e6, 0)), /^place: .*4,000,000/, "outOfRange"],
    [() => world.walk(gone, v(1, 0)), /^walk: the body/, "staleHandle"],
    [() => world.walk(player + 0.5, v(1, 0)), /^walk: the body/, "staleHandle"],
    [() => world.walk(player, v(1, 0), { maxSlope: 100 }), /^walk: maxSlope is 100/],
    [() => world.walk(player, v(1, 0), { step_up: 4 }), /cannot have "step_up", only .*stepUp/],
    [() => world.walk(player, v(1, 0), { stepUp: "4" }), /stepUp is "4", but must be a number/],
    [() => world.walk(player, 1, 0), /^walk: by is 1, but must be an object with numbers x and y/],
    [() => world.move(player, v(1, 0), { response: "slip" }), /one of "slide", "stop", "bounce"/],
    [() => world.move(player, v(1, 0), { report: {} }), /must be a Report/],
    [() => world.move(player, v(1, 0), undefined, true), /^move: out is true/],
    [() => world.pushAll([{ body: wall, by: v(1, 0) }, { body: gone }]), /^pushAll: /, "staleHandle"],
    [() => world.add({ shape: tile, x: 1, y: 2 }), /cannot have "x"/],
    [() => world.add({ shape: { w: 1, h: 1 } }), /shape is an object, but must be a Shape/],
    [() => world.add({ kind: "new", angle: Infinity }), /^add: .*angle/, "invalidNumber"],
    [() => world.add({ layers: 2n ** 64n }), /must fit 64 bits/],
    [() => world.add(tile), /^add: .*\{ shape \}/],
    [() => world.setKind(gone, "new"), /^setKind: /, "staleHandle"],
    [() => world.defineKind("new", "new"), /its own parent/],
    [() => world.defineKind("a_parent", "a_child"), /"a_child" cannot be the parent of "a_parent"/],
    [() => world.raycast(v(0, 0)), /^raycast: to is undefined/],
    [() => world.raycast(v(0, 0), v(1, 1), { ignore: { body: player } }), /ignore is an object/],
    [() => world.raycast(v(0, 0), v(1, 1), player), /^raycast: a filter is \d+, but must be an object/],
    [() => world.raycast(v(0, 0), v(1, 1), { ignore: Array(9).fill(player) }), /more than 8/, "limit"],
    [() => world.overlap(tile), /must be a Shape/],
    [() => world.fromBytes(world.toBytes().subarray(0, 40)), /^fromBytes: /, "invalidBytes"],
    [() => world.setTile(wall, v(0, 0), 1), /^setTile: .*tile map/, "invalidShape"],
    [() => Shape.box(0, 0, -1, 1), /^Shape.box: /, "invalidShape"],
    [() => Shape.box(0, 0, 16), /^Shape.box: h is undefined/],
    [() => Shape.polygon([v(0, 0), v(9, 9), v(9, 0), v(0, 8)]), /^Shape.polygon: .*cross/, "invalidShape"],
    [() => Shape.mask(1.5, 1, [1]), /columns is 1.5, but must be a whole number/],
    [() => Shape.mask(2, 2, [1]), /^Shape.mask: /, "invalidShape"],
    [() => Shape.mask(1e6, 1e6, () => true), /^Shape.mask: .*32,768/, "invalidShape"],
    [() => Shape.tiles(1, 1, v(8, 8), [tile], [-1]), /a tile is -1/],
    [() => new Shape(), /use Shape.box/],
    [() => new Shape(1024), /use Shape.box/],
    [() => new World({ up: v(1, 1) }), /up/],
    [() => abut.overlaps({ shape: tile, at: v(NaN, 0) }, { shape: tile }), /^overlaps: /, "invalidNumber"],
    [() => abut.contains({ shape: tile }, v(1e9, 0)), /^contains: /, "outOfRange"],
    [() => abut.sweep(chain, v(1, 0), { shape: tile }), /^sweep: .*chain/],
  ]) {
    refuses(work, message, code);
    equal(world.hash(), hash, String(work));
  }
});

test("whatever a method is given, it works, or throws an AbutError and changes nothing", () => {
  const { world: start, player } = room();
  const hills = start.add({ shape: Shape.mask(8, 8, () => true), at: v(40, 0) });
  const values = [
    undefined,
    null,
    NaN,
    -1,
    2 ** 53,
    1n,
    "",
    "wall",
    true,
    [],
    [null],
    {},
    () => 1,
    Symbol("s"),
  ];
  values.push(
    ...[player, hills, v(1, 1), { x: 0, y: 0, w: 4, h: 4 }, tile, { shape: tile }].flatMap((each) => [
      each,
      each,
    ]),
  );
  let seed = 3;
  const pick = () => values[(seed = (seed * 48271) % 2147483647) % values.length];
  const world = new World();
  for (const name of Object.getOwnPropertyNames(World.prototype)) {
    if (["constructor", "dispose", "size"].includes(name)) continue;
    for (let i = 0; i < 200; i++) {
      const given = Array.from({ length: i % 5 }, () => {
        const value = pick();
        return value?.constructor === Object ? { ...value } : Array.isArray(value) ? [...value] : value;
      });
      world.assign(start);
      try {
        world[name](...given);
      } catch (error) {
        ok(error instanceof AbutError, `${name}: ${error.stack}`);
        equal(world.hash(), start.hash(), name);
      }
    }
  }
});

test("a callback may ask the world, but not change it", () => {
  const { world, wall, player } = room();
  const inner = (body) =>
    world.raycast(v(8, -99), v(8, 99), { where: (other) => other === player }).body !== body;
  deepEqual(
    world.raycastAll(v(-9, 8), v(200, 8), { where: inner }).map((hit) => hit.body),
    [wall],
  );
  const hash = world.hash();
  for (const change of [
    () => world.remove(wall),
    () => world.assign(new World()),
    () => world.add({ kind: "new" }),
  ]) {
    refuses(() => world.point(v(8, 8), { where: change }), /cannot be changed/, "inCallback");
    equal(world.hash(), hash);
  }
});

test("what a callback throws comes out of the call, and the world goes on", () => {
  const { world, wall, player } = room();
  const fail = () => {
    throw new RangeError("mine");
  };
  // Enough to use up the stack, if each left some of it behind.
  for (let i = 0; i < 3000; i++)
    throws(() => world.raycast(v(20, 8), v(200, 8), { where: fail }), RangeError);
  throws(() => world.move(player, v(500, 0), { response: fail }), RangeError);
  throws(() => world.draw({ x: 0, y: 0, w: 99, h: 99 }, { polygon: fail }), RangeError);
  equal(world.walk(player, v(500, 1)).wall.body, wall);
});

test("a getter may call the world in the middle of a call, and make its memory grow", () => {
  const { world, player } = room();
  const entity = {
    get x() {
      world.overlap({ shape: Shape.circle(0, 0, 1) }, { only: player });
      Shape.mask(2048, 2048, new Uint8Array(2048 * 2048));
      return 30;
    },
    y: 0,
  };
  deepEqual(
    world.sweep({ shape: Shape.box(0, 0, 6, 6), at: entity }, v(99, 0), { ignore: player }).at,
    v(90, 0),
  );
});

test("a world that is disposed of says so, even from its own callback", async () => {
  const { world, wall } = room();
  const where = () => (world.dispose(), true);
  equal(world.raycast(v(20, 8), v(200, 8), { where }).body, wall);
  await setTimeout();
  world.dispose();
  refuses(() => world.size, /disposed of/);
  refuses(() => new World().assign(world), /disposed of/);
  const other = new World();
  other[Symbol.dispose]();
  refuses(() => other.add({}), /disposed of/);
});
