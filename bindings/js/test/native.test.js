// JavaScript against the native build.
import { equal, notEqual } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fixed, native, room, Shape, v, World } from "./support.js";

/** tests/c/replay.cpp, line for line. */
function replay() {
  const prime = 2147483647;
  let seed = 1;
  let digest = 0;
  const roll = (sides) => (seed = (seed * 48271) % prime) % sides;
  const number = (low, high) => low + roll((high - low) * 10) / 10;
  const note = (answer) => (digest = (digest * 31 + Math.abs(answer) * 65536) % prime);

  const world = new World();
  for (const wall of [
    [-16, -16, 352, 16],
    [-16, 320, 352, 16],
    [-16, 0, 16, 320],
    [320, 0, 16, 320],
  ]) {
    world.add({ shape: Shape.box(...wall) });
  }
  const shapes = [
    Shape.box(0, 0, 16, 16),
    Shape.polygon([v(0, 16), v(16, 16), v(16, 0)]),
    Shape.circle(8, 8, 7),
    Shape.capsule(6, 4, 6, 12, 4),
  ];
  const tiles = world.add({ shape: Shape.tiles(20, 2, v(16, 16), shapes), at: v(0, 256) });
  const hills = world.add({ shape: Shape.mask(320, 32, (x, y) => y >= x % 32), at: v(0, 288) });
  const bodies = Array.from({ length: 48 }, (_, i) =>
    world.add({
      shape: shapes[roll(4)],
      at: v((i % 8) * 36 + 24, Math.floor(i / 8) * 36 + 24),
      angle: i % 5 === 0 ? 30 : 0,
      role: ["solid", "actor", "crate", "sensor"][i % 4],
    }),
  );

  const saved = new World();
  for (let step = 0; step < 4000; step++) {
    const solid = roll(12) * 4;
    const [at, by] = [v(number(0, 320), number(0, 320)), v(number(-12, 12), number(-12, 12))];
    const probe = { shape: shapes[2], at };
    const middle = v(160, 160);
    const jobs = [
      () => world.push(bodies[solid], by).pushed,
      () => world.walk(bodies[solid + 1], v(by.x, by.y + 10), { stepUp: 4 }).at.y,
      () => world.move(bodies[solid + 2], by, { response: "bounce" }).velocity.x,
      () =>
        world.raycast(at, middle, { ignore: bodies[solid] })?.distance ??
        fixed.length(v(160 - fixed.snap(at.x), 160 - fixed.snap(at.y))),
      () => world.sweep(probe, by)?.at.x ?? fixed.snap(at.x) + fixed.snap(by.x),
      () => world.overlapAll(probe).length,
      () => world.carve(hills, probe).w,
      () => world.sensorEvents().entered.length,
    ];
    note(jobs[step % 8]());
    if (step % 8 === 6) world.setTile(tiles, v(step % 20, 1), roll(5));
    if (step % 500 === 100) saved.assign(world);
    if (step % 500 === 200) world.assign(saved);
    if (step % 500 === 300) world.fromBytes(world.toBytes());
  }
  world.setUser(hills, digest);
  return world.hash();
}

test("the seeded replay gives the native hash", () => {
  equal(replay(), execFileSync(native("replay_cpp"), { encoding: "utf8" }).trim());
});

test("a world passes to a native server and back, and both play it alike", () => {
  const { world, wall, player } = room();
  world.add({ shape: Shape.mask(60, 16, (x, y) => y > 16 - x / 4), at: v(20, 0) });
  const taken = new World();
  for (let turn = 0; turn < 3; turn++) {
    const reply = execFileSync(native("native_server"), { input: world.toBytes() });
    notEqual(taken.fromBytes(reply).hash(), world.hash());
    // What tests/web/server.cpp does.
    for (let frame = 0; frame < 20; frame++) {
      world.push(wall, v(-0.1, 0));
      world.walk(player, v(1.3, 2));
    }
    equal(taken.difference(world), null);
    equal(Buffer.compare(world.toBytes(), reply), 0);
  }
});
