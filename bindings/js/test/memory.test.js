import { equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import v8 from "node:v8";
import vm from "node:vm";

// The package keeps its memory to itself, so it is caught as the core starts, which it does last.
let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) {
    super(...given);
    memory = this.exports.memory;
  }
};
const { Report, room, Shape, v, World } = await import("./support.js");

/** How much the memory grows over rounds of some work, once it has warmed up. */
async function growth(rounds, work) {
  for (let i = 0; i < 3; i++) await work();
  const before = memory.buffer.byteLength;
  for (let i = 0; i < rounds; i++) await work();
  return memory.buffer.byteLength - before;
}

test("calls and throwaway boxes hold nothing, even in a loop that never yields", async () => {
  const { world, player } = room();
  const report = new Report();
  const work = () => {
    for (let i = 0; i < 1000; i++) {
      world.overlapAll({ shape: Shape.box(0, 0, i, 1) }, { where: () => true });
      world.move(player, v(99, 0), { trial: true, report });
    }
    world.clone().fromBytes(world.toBytes()).dispose();
  };
  equal(await growth(40, work), 0);
});

test("forgotten worlds and shapes are collected", async () => {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  const name = "k".repeat(2 ** 18);
  const points = Array.from({ length: 8000 }, (_, i) => v(i, i % 2));
  for (const forget of [() => new World().defineKind(name), () => Shape.chain(points)]) {
    const work = () => (forget(), collect(), setTimeout());
    ok((await growth(40, work)) < 2 ** 21, String(forget));
  }
});

test("worlds and results outlive the growth of memory", () => {
  const { world, wall, player } = room();
  const [bytes, hash, before] = [world.toBytes(), world.hash(), memory.buffer.byteLength];
  const rows = Math.ceil(before / 4096);
  equal(Shape.mask(4096, rows, new Uint8Array(4096 * rows).fill(1)).pixel(4095, rows - 1), true);
  ok(memory.buffer.byteLength > before);
  equal(world.move(player, v(500, 0)).hit.body, wall);
  equal(world.fromBytes(bytes).hash(), hash);
});
