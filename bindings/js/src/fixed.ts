// Arithmetic on multiples of 1/65536 that gives the same bits as C++'s `Fixed`, in every browser. `Math.sin` and
// its like need not. Sums and differences of such numbers are exact as they are. An invalid result is NaN.
import * as abi from "./abi.js";
import { call, core, nobody, reserve } from "./call.js";
import * as read from "./results.js";
import type { Vec } from "./types.js";
import { number, vec } from "./values.js";

/** The nearest multiple of 1/65536. */
export const snap = (a: number): number => core.abut_snap(a);
export const multiply = (a: number, b: number): number => core.abut_multiply(a, b);
export const divide = (a: number, b: number): number => core.abut_divide(a, b);
export const sqrt = (a: number): number => core.abut_sqrt(a);
export const sin = (degrees: number): number => core.abut_sin(degrees);
export const cos = (degrees: number): number => core.abut_cos(degrees);
/** In degrees, +x toward +y. */
export const atan2 = (y: number, x: number): number => core.abut_atan2(y, x);
export const dot = (a: Vec, b: Vec): number => core.abut_dot(a.x, a.y, b.x, b.y);
export const length = (v: Vec): number => core.abut_length(v.x, v.y);

function vector(name: string, v: Vec, out: Partial<Vec> | undefined, work: (at: number) => void): Vec {
  return call(name, nobody, () => {
    const at = reserve(abi.vec.sizeof);
    vec(v, "v");
    work(at);
    return read.vec(at, out);
  });
}

/** The vector of the given length that points as `v` does; zero if `v` is. */
export const direction = (v: Vec, length = 1, out?: Partial<Vec>): Vec =>
  vector("direction", v, out, (at) => {
    core.abut_direction(v.x, v.y, number(length, "length"), at);
  });

export const rotate = (v: Vec, degrees: number, out?: Partial<Vec>): Vec =>
  vector("rotate", v, out, (at) => {
    core.abut_rotate(v.x, v.y, number(degrees, "degrees"), at);
  });

/** Mirrors `v` in a surface with this unit normal. */
export const reflect = (v: Vec, normal: Vec, out?: Partial<Vec>): Vec =>
  vector("reflect", v, out, (at) => {
    core.abut_reflect(v.x, v.y, vec(normal, "normal").x, normal.y, at);
  });
