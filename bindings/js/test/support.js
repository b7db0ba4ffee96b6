import assert from "node:assert/strict";
import path from "node:path";
import { AbutError, Shape, World } from "../../../build/js/abut/index.js";

export * from "../../../build/js/abut/index.js";

export const root = path.join(import.meta.dirname, "../../..");
export const shared = process.env.ABUT_SHARED_DIR ?? path.join(root, "../shared");
/** A program of the native build. */
export const native = (name) => path.resolve(root, process.env.ABUT_NATIVE ?? "build/release", name);

export const v = (x, y) => ({ x, y });
export const tile = Shape.box(0, 0, 16, 16);

/** A floor whose top is at y = 16, a wall at x = 96, and an actor standing at the origin. */
export function room() {
  const world = new World();
  const floor = world.add({ shape: Shape.box(-200, 16, 400, 16), kind: "floor" });
  const wall = world.add({ shape: Shape.box(96, -48, 16, 64), kind: "wall" });
  const player = world.add({ shape: tile, role: "actor", kind: "player" });
  return { world, floor, wall, player };
}

export function refuses(work, message, code) {
  assert.throws(work, (error) => {
    assert.ok(error instanceof AbutError, error);
    assert.match(error.message, message);
    if (code) assert.equal(error.code, code);
    return true;
  });
}
