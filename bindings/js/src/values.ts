// Checks the game's values, and writes them into the core's memory. Each `name` is for the error message.
import * as abi from "./abi.js";
import { bytesAt, refuse, reserve, view } from "./call.js";
import type { Vec } from "./types.js";

export function wrong(name: string, value: unknown, wanted: string): never {
  let shown = typeof value === "string" ? JSON.stringify(value.slice(0, 80)) : `a ${typeof value}`;
  if (typeof value === "object")
    shown = value === null ? "null" : Array.isArray(value) ? "a list" : "an object";
  if (typeof value === "number" || typeof value === "boolean" || value === undefined) shown = String(value);
  return refuse(`${name} is ${shown}, but must be ${wanted}`);
}

/** The core judges its range. */
export const number = (value: unknown, name: string): number =>
  typeof value === "number" ? value : wrong(name, value, "a number");

export const whole = (value: unknown, name: string): number =>
  typeof value === "number" && (value | 0) === value
    ? value
    : wrong(name, value, "a whole number of 32 bits");

export const handle = (value: unknown, name = "the body"): number =>
  typeof value === "number" ? value : wrong(name, value, "a body's handle");

export const flag = (value: unknown, name: string): number =>
  typeof value === "boolean" ? Number(value) : wrong(name, value, "true or false");

export const bits = (value: unknown, name: string): bigint =>
  Number.isInteger(value) || typeof value === "bigint"
    ? within64Bits(BigInt(value as number | bigint), name)
    : wrong(name, value, "a whole number or a bigint");

const within64Bits = (value: bigint, name: string): bigint =>
  BigInt.asUintN(64, value) === value || BigInt.asIntN(64, value) === value
    ? value
    : refuse(`${name} is ${String(value)}, but must fit 64 bits`);

export const object = (value: unknown, name: string): Record<string, unknown> =>
  typeof value === "object" && value !== null
    ? (value as Record<string, unknown>)
    : wrong(name, value, "an object");

export const array = (value: unknown, name: string): readonly unknown[] =>
  Array.isArray(value) ? value : wrong(name, value, "a list");

export const callback = (value: unknown, name: string): ((...values: unknown[]) => unknown) =>
  typeof value === "function" ? (value as () => unknown) : wrong(name, value, "a function");

/** The place of a word among its alternatives. */
export function choice(words: readonly unknown[], value: unknown, name: string): number {
  const index = words.indexOf(value);
  return index >= 0 ? index : wrong(name, value, `one of "${words.join('", "')}"`);
}

export function vec(value: unknown, name: string): Vec {
  const given = value as Partial<Vec> | null | undefined;
  return typeof given?.x === "number" && typeof given.y === "number"
    ? (given as Vec)
    : wrong(name, value, "an object with numbers x and y");
}

// These take values that are worked out already, since working one out may replace `view`.

export function putDouble(at: number, value: number): void {
  view.setFloat64(at, value, true);
}

export function putInt(at: number, value: number): void {
  view.setInt32(at, value, true);
}

export function putVec(at: number, value: unknown, name: string): void {
  const { x, y } = vec(value, name);
  putDouble(at + abi.vec.x, x);
  putDouble(at + abi.vec.y, y);
}

// The rest take memory for the call in progress, and give its address.

const SIDES = ["x", "y", "w", "h"];

export function rect(value: unknown, name: string): number {
  const at = reserve(abi.rect.sizeof);
  SIDES.forEach((side, i) => {
    putDouble(at + 8 * i, number(object(value, name)[side], `${name}'s ${side}`));
  });
  return at;
}

export function cellRect(value: unknown, name: string): number {
  const at = reserve(abi.cell_rect.sizeof);
  SIDES.forEach((side, i) => {
    putInt(at + 4 * i, whole(object(value, name)[side], `${name}'s ${side}`));
  });
  return at;
}

/** An array in the core's memory: its address and its length. */
export type Span = [at: number, count: number];

export function span(
  values: ArrayLike<unknown>,
  size: number,
  put: (at: number, value: unknown) => void,
): Span {
  const count = values.length;
  const at = reserve(count * size);
  for (let i = 0; i < count; i++) put(at + i * size, values[i]);
  return [at, count];
}

export function bytes(values: Uint8Array | Uint8ClampedArray): Span {
  const at = reserve(values.length);
  bytesAt(at).set(values);
  return [at, values.length];
}

export const arrayLike = (value: unknown, name: string): ArrayLike<unknown> =>
  typeof object(value, name).length === "number" ? (value as unknown[]) : wrong(name, value, "a list");

export function pixels(value: unknown, name: string): Span {
  if (value instanceof Uint8Array || value instanceof Uint8ClampedArray) return bytes(value);
  return span(arrayLike(value, name), 1, (at, pixel) => {
    const isSet = typeof pixel === "boolean" ? pixel : number(pixel, "a pixel") !== 0;
    view.setUint8(at, Number(isSet));
  });
}

export function tile(value: unknown): number {
  const cell = whole(value, "a tile");
  return cell >= 0 && cell < 2 * abi.C.TILE_ONE_WAY
    ? cell
    : wrong("a tile", cell, "0, or an id with Tile's flags");
}

export function cell(value: unknown): [x: number, y: number] {
  const { x, y } = vec(value, "the cell");
  return [whole(x, "the cell's x"), whole(y, "the cell's y")];
}

// A place for the result is checked first, since a move cannot be taken back.

export function out(value: unknown): void {
  if (value !== undefined) object(value, "out");
}

export function outList(value: unknown): void {
  if (value !== undefined) array(value, "out");
}
