// The world's tests, on shapes that are in no world.
import * as abi from "./abi.js";
import { call, check, context, core, reserve } from "./call.js";
import * as write from "./options.js";
import * as read from "./results.js";
import type { Bisection, Placed, Rect, ShapeRayHit, ShapeSweepHit, Vec } from "./types.js";
import * as given from "./values.js";
import { createWorld } from "./world.js";

// With no world the core has nowhere to say what is wrong, so an empty one is shown the input first.
const judge = createWorld();
const dummy = core.abut_add(judge.pointer, 0);

function placed(value: Placed, name: string): number {
  const at = write.placed(value, name);
  core.abut_set_placed(judge.pointer, dummy, at);
  core.abut_set_placed(judge.pointer, dummy, 0);
  check();
  return at;
}

function point(value: Vec, name: string): [x: number, y: number] {
  const { x, y } = given.vec(value, name);
  core.abut_point(judge.pointer, x, y, 0);
  check();
  return [x, y];
}

/** Whether the shapes share area. Touching is not overlap. */
export const overlaps = (a: Placed, b: Placed): boolean =>
  call("overlaps", judge, () => core.abut_placed_overlaps(placed(a, "a"), placed(b, "b")) !== 0);

/** Whether the shape holds the point. A box holds its top and left edges, as a pixel does. */
export const contains = (shape: Placed, at: Vec): boolean =>
  call(
    "contains",
    judge,
    () => core.abut_placed_contains(placed(shape, "the placed shape"), ...point(at, "at")) !== 0,
  );

export const raycast = (shape: Placed, from: Vec, to: Vec, out?: Partial<ShapeRayHit>): ShapeRayHit | null =>
  call("raycast", judge, () => {
    const at = reserve(abi.ray_hit.sizeof);
    return core.abut_placed_raycast(
      placed(shape, "the placed shape"),
      ...point(from, "from"),
      ...point(to, "to"),
      at,
    )
      ? read.shapeRayHit(at, out)
      : null;
  });

/** Where the obstacle would stop the mover. */
export const sweep = (
  mover: Placed,
  by: Vec,
  obstacle: Placed,
  out?: Partial<ShapeSweepHit>,
): ShapeSweepHit | null =>
  call("sweep", judge, (world) => {
    const { x, y } = given.vec(by, "by");
    const [moving, fixed] = [write.placed(mover, "the mover"), placed(obstacle, "the obstacle")];
    const at = reserve(abi.sweep_hit.sizeof);
    core.abut_sweep(world, moving, x, y, 0, 0);
    return core.abut_placed_sweep(moving, x, y, fixed, at) ? read.shapeSweepHit(at, out) : null;
  });

/** The gap to a shape or a point: 0 only if they touch or overlap, and NaN for an empty shape. */
export const distance = (shape: Placed, to: Placed | Vec): number =>
  call("distance", judge, () =>
    "shape" in given.object(to, "to")
      ? core.abut_placed_distance(placed(shape, "the placed shape"), placed(to as Placed, "to"))
      : core.abut_placed_distance_to_point(placed(shape, "the placed shape"), ...point(to as Vec, "to")),
  );

/** The least shift of `a` that parts it from `b`; zero if they do not overlap. */
export const penetration = (a: Placed, b: Placed, out?: Partial<Vec>): Vec =>
  call("penetration", judge, () => {
    const at = reserve(abi.vec.sizeof);
    core.abut_placed_penetration(placed(a, "a"), placed(b, "b"), at);
    return read.vec(at, out);
  });

/** The smallest upright box around it. */
export const bounds = (shape: Placed, out?: Partial<Rect>): Rect =>
  call("bounds", judge, () => {
    const at = reserve(abi.rect.sizeof);
    core.abut_placed_bounds(placed(shape, "the placed shape"), at);
    return read.rect(at, out);
  });

/** Halves a line to find where a game's own yes-or-no test first blocks it, to within `precision`. */
export const bisect = (
  from: Vec,
  to: Vec,
  blocked: (from: Vec, to: Vec) => boolean,
  precision = 1 / 256,
): Bisection | null =>
  call("bisect", judge, () => {
    const line = [...point(from, "from"), ...point(to, "to")] as const;
    const test = given.callback(blocked, "blocked");
    if (!Number.isFinite(precision)) given.wrong("precision", precision, "a finite number");
    const asker = context((x1, y1, x2, y2) => (test({ x: x1, y: y1 }, { x: x2, y: y2 }) ? 1 : 0));
    const at = reserve(abi.bisection.sizeof);
    return core.abut_bisect(...line, core.line_test(), asker, precision, at)
      ? { point: read.vec(at + abi.bisection.point), clear: read.vec(at + abi.bisection.clear) }
      : null;
  });
