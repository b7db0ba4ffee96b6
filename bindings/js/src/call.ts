// The core's module, and what every call into it needs: room for its structs, callbacks and errors.
import packed from "core.wasm.lzma";
import * as abi from "./abi.js";
import { type Exports, instantiate } from "./instance.js";
import { AbutError, type ErrorCode } from "./types.js";
import { compile } from "./unpack.js";

/** With what wasm/core.cpp adds. */
interface Core extends abi.Functions, Exports {
  start(): void;
  allocate(size: number): number;
  release(pointer: number): void;
  predicate(): number;
  responder(): number;
  line_test(): number;
}

/** A world, as its calls need it. */
export interface Owner {
  /** 0 for none. */
  pointer: number;
  /** The kinds that have been looked up. */
  kinds: Map<string, number>;
}

type Handler = (a: number, b: number, c: number, d: number) => number;

const handlers: Handler[] = [];
/** What a handler threw. It waits here, since the core cannot be left half way through a call. */
let failure: { error: unknown } | undefined;

/** Runs handlers for the core. Once one has thrown, the answer is `safe`. */
const dispatcher =
  (safe: number) =>
  (index: number, a: number, b: number, c: number, d: number): number => {
    try {
      return failure ? safe : (handlers[index]?.(a, b, c, d) ?? safe);
    } catch (error) {
      failure = { error };
      return safe;
    }
  };

const host = {
  predicate: dispatcher(1),
  responder: dispatcher(abi.C.STOP),
  line_test: dispatcher(1),
  out_of_memory: () => refuse("there is not enough memory", "limit"),
};

export const core = instantiate(compile(packed), { host }, () => {
  view = new DataView(core.memory.buffer);
}) as Core;
/** Any call into the core may replace it. */
export let view = new DataView(core.memory.buffer);
core.start();

export const nobody: Owner = { pointer: 0, kinds: new Map() };

// Calls nest, from a callback or from a getter of the game's, so all that a call holds is kept in stacks.
const ROOM = 256 * 1024;
let top = core.allocate(ROOM);
const end = top + ROOM;
const cleanups: (() => void)[] = [];
/** The name of the call in progress, or "". */
export let running = "";
export let owner = nobody;

/** Does one call's work, and throws if the core refuses any of it. */
export function call<T>(name: string, world: Owner, work: (world: number) => T): T {
  const outerName = running;
  const outerOwner = owner;
  const outerTop = top;
  const outerCleanups = cleanups.length;
  running = name;
  owner = world;
  try {
    if (world.pointer === 0 && world !== nobody) refuse("the world has been disposed of");
    const result = work(world.pointer);
    check();
    return result;
  } catch (error) {
    // The core may have refused something first, which must not be left for the next call.
    if (world.pointer !== 0) core.abut_take_error(world.pointer, 0);
    throw error;
  } finally {
    running = outerName;
    owner = outerOwner;
    top = outerTop;
    while (cleanups.length > outerCleanups) cleanups.pop()?.();
  }
}

export function refuse(cause: string, code: ErrorCode = "invalidArgument"): never {
  throw new AbutError(`${running}: ${cause}`, code);
}

const codes: Record<number, ErrorCode> = {
  [abi.C.ERROR_INVALID_NUMBER]: "invalidNumber",
  [abi.C.ERROR_OUT_OF_RANGE]: "outOfRange",
  [abi.C.ERROR_STALE_HANDLE]: "staleHandle",
  [abi.C.ERROR_INVALID_SHAPE]: "invalidShape",
  [abi.C.ERROR_IN_CALLBACK]: "inCallback",
  [abi.C.ERROR_LIMIT]: "limit",
  [abi.C.ERROR_INVALID_BYTES]: "invalidBytes",
};
const refusal = core.allocate(abi.error.sizeof);

/** Throws what has gone wrong so far in this call, if anything has. */
export function check(): void {
  const code = owner.pointer === 0 ? 0 : core.abut_take_error(owner.pointer, refusal);
  if (failure) {
    const { error } = failure;
    failure = undefined;
    throw error;
  }
  if (code === 0) return;
  const message = textAt(refusal + abi.error.message);
  refuse(camelCase(message.slice(message.indexOf(": ") + 2)), codes[code]);
}

/** Gives the core's names as they are spelt here. The game's own are in quotes, and stay. */
export const camelCase = (text: string): string =>
  text.replace(/"[^"]*"?|_([a-z])/g, (all, letter?: string) => letter?.toUpperCase() ?? all);

/** Runs when this call ends. */
export function defer(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** Memory that lasts until this call ends. */
export function reserve(size: number): number {
  const at = top;
  if (size <= end - top) {
    top += (size + 7) & ~7;
    return at;
  }
  if (size >= 2 ** 31) host.out_of_memory();
  const memory = core.allocate(size);
  defer(() => {
    core.release(memory);
  });
  return memory;
}

/** The `context` with which the core's callbacks reach the handler, until this call ends. */
export function context(handler: Handler): number {
  defer(() => handlers.pop());
  return handlers.push(handler) - 1;
}

const spareReports: number[] = [];

/** A report of the C API's, until this call ends. */
export function borrowReport(): number {
  const report = spareReports.pop() ?? core.abut_report_create();
  defer(() => spareReports.push(report));
  return report;
}

export const bytesAt = (at: number, size?: number): Uint8Array => new Uint8Array(view.buffer, at, size);

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function textAt(at: number): string {
  return decoder.decode(bytesAt(at, bytesAt(at).indexOf(0)));
}
