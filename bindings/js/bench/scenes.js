// What every library is given, in pixels with y down.

let seed = 1;
const random = (low, high) => low + ((seed = (seed * 48271) % 2147483647) / 2147483647) * (high - low);

/** The physics engines work in metres. */
export const METRE = 32;

const SIDE = 8800;
/** They cover a tenth of the ground. */
export const boxes = Array.from({ length: 10_000 }, () => ({
  x: random(0, SIDE),
  y: random(0, SIDE),
  w: random(8, 48),
  h: random(8, 48),
}));

/** They start in the open, since the libraries differ on a ray that starts inside. */
export const rays = [];
while (rays.length < 20_000) {
  const [x, y, angle] = [random(0, SIDE), random(0, SIDE), random(0, 2 * Math.PI)];
  if (boxes.some((box) => x > box.x && x < box.x + box.w && y > box.y && y < box.y + box.h)) continue;
  rays.push({ from: { x, y }, to: { x: x + 300 * Math.cos(angle), y: y + 300 * Math.sin(angle) } });
}

const SLAB = 48;
const heights = Array.from({ length: 601 }, () => Math.round(random(0, 32)));
/** Slabs side by side, whose tops slope by up to 34 degrees. */
export const hills = heights.slice(1).map((right, i) => [
  { x: i * SLAB, y: heights[i] },
  { x: (i + 1) * SLAB, y: right },
  { x: (i + 1) * SLAB, y: 96 },
  { x: i * SLAB, y: 96 },
]);

/** An upright capsule about its position. */
export const RADIUS = 6;
export const HALF_CORE = 6;
/** Where they start, just above the ground. They pass through each other. */
export const walkers = Array.from({ length: 200 }, (_, i) => ({ x: 400 + 140 * i, y: -13 }));
export const FRAMES = 100;
export const SPEED = 2;
export const GRAVITY = 0.3;

/**
 * A round in which all walk one way, the next being back. `step(i, dx, dy)` moves one and says whether it is on
 * the ground. `xOf` reads its place, and `endFrame` is for an engine that moves them all at once.
 */
export function walk(step, xOf, endFrame = () => {}) {
  const falls = walkers.map(() => 0);
  let dx = -SPEED;
  return () => {
    dx = -dx;
    const starts = walkers.map((_, i) => xOf(i));
    for (let frame = 0; frame < FRAMES; frame++) {
      for (let i = 0; i < falls.length; i++)
        falls[i] = step(i, dx, falls[i] + GRAVITY) ? 0 : falls[i] + GRAVITY;
      endFrame();
    }
    return Math.round(starts.reduce((sum, x, i) => sum + Math.abs(xOf(i) - x), 0) / starts.length);
  };
}

/** A round of rays. `cast` gives the x of the point hit, or null. */
export const shoot = (cast) => () =>
  rays.reduce((hits, { from, to }) => hits + (cast(from, to) === null ? 0 : 1), 0);
