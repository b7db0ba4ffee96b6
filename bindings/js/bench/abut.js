import { Shape, World } from "../../../build/js/abut/index.js";
import { HALF_CORE, RADIUS, shoot, walk } from "./scenes.js";

const rays = (out) => (boxes) => {
  const world = new World();
  for (const { x, y, w, h } of boxes) world.add({ shape: Shape.box(0, 0, w, h), at: { x, y } });
  return shoot((from, to) => world.raycast(from, to, undefined, out)?.point.x ?? null);
};

const steps = (out) => (hills, walkers) => {
  const world = new World();
  for (const slab of hills) world.add({ shape: Shape.polygon(slab) });
  const shape = Shape.capsule(0, -HALF_CORE, 0, HALF_CORE, RADIUS);
  const bodies = walkers.map((at) => world.add({ shape, at, role: "actor" }));
  return walk(
    (i, x, y) => world.walk(bodies[i], { x, y }, undefined, out).floor !== null,
    (i) => world.position(bodies[i]).x,
  );
};

export const abut = {
  name: "abut",
  rays: { raycast: rays(), "into one result": rays({}) },
  steps: { walk: steps(), "into one result": steps({}) },
};
