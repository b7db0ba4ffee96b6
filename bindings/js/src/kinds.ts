// Kinds go by their names here, and by numbers in the core. These work on the world of the call in progress.
import { check, core, owner, reserve, textAt } from "./call.js";
import { bytes, wrong } from "./values.js";

const encoder = new TextEncoder();

export const kindName = (value: unknown, name = "the kind"): string =>
  typeof value === "string" && value !== "" && !value.includes("\0") ? value : wrong(name, value, "a name");

const text = (name: string): number => bytes(encoder.encode(`${name}\0`))[0];

/** 0 if there is no such kind. */
export function findKind(value: unknown): number {
  const name = kindName(value);
  let kind = owner.kinds.get(name);
  if (kind === undefined) {
    kind = core.abut_find_kind(owner.pointer, text(name));
    if (kind !== 0) owner.kinds.set(name, kind);
  }
  return kind;
}

/** It throws first if the call has been refused, so that a refused call makes no kind. */
export function makeKind(name: string, parent = 0): number {
  check();
  const kind = core.abut_make_kind(owner.pointer, text(name), parent);
  check();
  return kind;
}

export function nameOf(kind: number): string | null {
  if (kind === 0) return null;
  const size = core.abut_kind_name(owner.pointer, kind, 0, 0) + 1;
  const at = reserve(size);
  core.abut_kind_name(owner.pointer, kind, at, size);
  return textAt(at);
}
