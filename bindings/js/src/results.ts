// The C API's results, as plain objects. Each reader fills `old`, an earlier result, if it is given one.
import * as abi from "./abi.js";
import { bytesAt, core, reserve, view } from "./call.js";
import type * as T from "./types.js";

type Old<Result> = Partial<Result> | null | undefined;

export const ROLES = ["solid", "actor", "crate", "sensor"] as const;

export const double = (at: number): number => view.getFloat64(at, true);
export const int = (at: number): number => view.getInt32(at, true);
export const flag = (at: number): boolean => view.getUint8(at) !== 0;
export const bits = (at: number): bigint => view.getBigUint64(at, true);
export const bodyOrNull = (body: number): T.Body | null => (body === 0 ? null : body);

function xy(x: number, y: number, old: Old<T.Vec>): T.Vec {
  if (!old) return { x, y };
  old.x = x;
  old.y = y;
  return old as T.Vec;
}

export const vec = (at: number, old?: Old<T.Vec>): T.Vec => xy(double(at), double(at + abi.vec.y), old);

const cell = (at: number, old: Old<T.Vec>): T.Vec | null =>
  int(at) < 0 ? null : xy(int(at), int(at + abi.cell.y), old);

export function rect(at: number, old?: Old<T.Rect>): T.Rect {
  const out = vec(at, old) as T.Rect;
  out.w = double(at + abi.rect.w);
  out.h = double(at + abi.rect.h);
  return out;
}

export function cellRect(at: number): T.Rect {
  return {
    x: int(at),
    y: int(at + abi.cell_rect.y),
    w: int(at + abi.cell_rect.w),
    h: int(at + abi.cell_rect.h),
  };
}

export function pair(at: number, old?: Old<T.Pair>): T.Pair {
  const out = old ?? [0, 0];
  out[0] = double(at + abi.pair.first);
  out[1] = double(at + abi.pair.second);
  return out as T.Pair;
}

export function shapeRayHit(at: number, old?: Old<T.ShapeRayHit>): T.ShapeRayHit {
  const out = old ?? {};
  out.point = vec(at + abi.ray_hit.point, out.point);
  out.normal = vec(at + abi.ray_hit.normal, out.normal);
  out.distance = double(at + abi.ray_hit.distance);
  out.cell = cell(at + abi.ray_hit.cell, out.cell);
  out.inside = flag(at + abi.ray_hit.inside);
  return out as T.ShapeRayHit;
}

export function rayHit(at: number, old?: Old<T.RayHit>): T.RayHit {
  const out = old ?? {};
  out.body = double(at + abi.ray_hit.body);
  return shapeRayHit(at, out) as T.RayHit;
}

export function raySpan(at: number, old?: Old<T.RaySpan>): T.RaySpan {
  const out = old ?? {};
  out.enter = rayHit(at + abi.ray_span.enter, out.enter);
  out.exit = rayHit(at + abi.ray_span.exit, out.exit);
  return out as T.RaySpan;
}

export function shapeSweepHit(at: number, old?: Old<T.ShapeSweepHit>): T.ShapeSweepHit {
  const out = old ?? {};
  out.at = vec(at + abi.sweep_hit.at, out.at);
  out.normal = vec(at + abi.sweep_hit.normal, out.normal);
  out.point = vec(at + abi.sweep_hit.point, out.point);
  out.distance = double(at + abi.sweep_hit.distance);
  out.inside = flag(at + abi.sweep_hit.inside);
  return out as T.ShapeSweepHit;
}

export function sweepHit(at: number, old?: Old<T.SweepHit>): T.SweepHit {
  const out = old ?? {};
  out.body = double(at + abi.sweep_hit.body);
  return shapeSweepHit(at, out) as T.SweepHit;
}

export function nearest(at: number, old?: Old<T.Nearest>): T.Nearest {
  const out = old ?? {};
  out.body = double(at + abi.nearest_hit.body);
  out.point = vec(at + abi.nearest_hit.point, out.point);
  out.distance = double(at + abi.nearest_hit.distance);
  return out as T.Nearest;
}

export function contact(at: number, old?: Old<T.Contact>): T.Contact {
  const out = old ?? {};
  out.body = double(at + abi.contact.body);
  out.normal = vec(at + abi.contact.normal, out.normal);
  out.point = vec(at + abi.contact.point, out.point);
  out.cell = cell(at + abi.contact.cell, out.cell);
  return out as T.Contact;
}

const contactOrNull = (at: number, old: Old<T.Contact>): T.Contact | null =>
  double(at + abi.contact.body) === 0 ? null : contact(at, old);

export function moveResult(at: number, old?: Old<T.MoveResult>): T.MoveResult {
  const out = old ?? {};
  out.at = vec(at + abi.move_result.at, out.at);
  out.moved = vec(at + abi.move_result.moved, out.moved);
  out.velocity = vec(at + abi.move_result.velocity, out.velocity);
  out.hit = contactOrNull(at + abi.move_result.hit, out.hit);
  out.stuck = flag(at + abi.move_result.stuck);
  return out as T.MoveResult;
}

export function walkResult(at: number, old?: Old<T.WalkResult>): T.WalkResult {
  const out = old ?? {};
  out.at = vec(at + abi.walk_result.at, out.at);
  out.moved = vec(at + abi.walk_result.moved, out.moved);
  out.floor = contactOrNull(at + abi.walk_result.floor, out.floor);
  out.wall = contactOrNull(at + abi.walk_result.wall, out.wall);
  out.ceiling = contactOrNull(at + abi.walk_result.ceiling, out.ceiling);
  out.stuck = flag(at + abi.walk_result.stuck);
  return out as T.WalkResult;
}

export function pushResult(at: number, old?: Old<T.PushResult>): T.PushResult {
  const out = old ?? {};
  out.pushed = int(at + abi.push_result.pushed);
  out.carried = int(at + abi.push_result.carried);
  out.pinned = int(at + abi.push_result.pinned);
  out.halted = flag(at + abi.push_result.halted);
  return out as T.PushResult;
}

function displacement(at: number, old?: Old<T.Displacement>): T.Displacement {
  const out = old ?? {};
  out.body = double(at + abi.displacement.body);
  out.by = bodyOrNull(double(at + abi.displacement.by));
  out.moved = vec(at + abi.displacement.moved, out.moved);
  out.turned = double(at + abi.displacement.turned);
  out.pushed = flag(at + abi.displacement.pushed);
  out.carried = flag(at + abi.displacement.carried);
  return out as T.Displacement;
}

function pinned(at: number, old?: Old<T.Pinned>): T.Pinned {
  const out = old ?? {};
  out.body = double(at + abi.pinned.body);
  out.pusher = double(at + abi.pinned.pusher);
  out.obstacle = bodyOrNull(double(at + abi.pinned.obstacle));
  out.depth = double(at + abi.pinned.depth);
  return out as T.Pinned;
}

/** Writes up to `capacity` values, and says how many there are. */
type Fill = (at: number, capacity: number) => number;

const FIRST_TRY = 32 * 1024;

/** Asks again if the list proves long. */
function fetch(size: number, fill: Fill, guess = Math.floor(FIRST_TRY / size)): [at: number, count: number] {
  const at = reserve(guess * size);
  const count = fill(at, guess);
  return count <= guess ? [at, count] : fetch(size, fill, count);
}

export function list<Value>(
  size: number,
  fill: Fill,
  read: (at: number, old?: Value) => Value,
  out: Value[] = [],
) {
  const [at, count] = fetch(size, fill);
  for (let i = 0; i < count; i++) out[i] = read(at + i * size, out[i]);
  if (out.length > count) out.length = count;
  return out;
}

export const bodies = (fill: Fill, out?: T.Body[]): T.Body[] => list(8, fill, double, out);
export const points = (fill: Fill, out?: T.Vec[]): T.Vec[] => list(abi.vec.sizeof, fill, vec, out);
export const pairs = (fill: Fill, out?: T.Pair[]): T.Pair[] => list(abi.pair.sizeof, fill, pair, out);
export const rayHits = (fill: Fill, out?: T.RayHit[]): T.RayHit[] =>
  list(abi.ray_hit.sizeof, fill, rayHit, out);
export const bytes = (fill: Fill, guess?: number): Uint8Array<ArrayBuffer> =>
  bytesAt(...fetch(1, fill, guess)).slice();

export function report(from: number, out: T.Report): void {
  list(abi.contact.sizeof, (at, most) => core.abut_report_contacts(from, at, most), contact, out.contacts);
  bodies((at, most) => core.abut_report_sensors(from, at, most), out.sensors);
  list(
    abi.displacement.sizeof,
    (at, most) => core.abut_report_moved(from, at, most),
    displacement,
    out.moved,
  );
  list(abi.pinned.sizeof, (at, most) => core.abut_report_pinned(from, at, most), pinned, out.pinned);
}
