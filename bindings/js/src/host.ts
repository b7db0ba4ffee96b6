// Passing files, options and results between JavaScript and a module. wasm/host.hpp is the other side.
import type { LoadOptions, ReadFile } from "./files.js";
import { type Exports, instantiate } from "./instance.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A call's arguments are texts. Each null ends a list. */
export type Arguments = (string | null)[];

export function optionArguments(options: LoadOptions): Arguments {
  const { level = "", solid = [], oneWay = [], actor = [], crate = [], sensor = [] } = options;
  return [level, ...[solid, oneWay, actor, crate, sensor].flatMap((names) => [...names, null])];
}

export class Host<Functions> {
  readonly exports: Exports & Functions;
  #arguments: Arguments = [];
  #read: ReadFile | undefined;
  #ready: Uint8Array = new Uint8Array();
  /** The values of the list or object being built, and of those around it. */
  #values: unknown[] = [];
  readonly #outer: unknown[][] = [];

  constructor(module: WebAssembly.Module, imports: Record<string, object> = {}) {
    const host = {
      argument: () => this.#offer(this.#arguments.shift()),
      file: (at: number, size: number) => this.#offer(this.#read?.(this.text(at, size))),
      take: (at: number) => {
        this.#bytes(at).set(this.#ready);
      },
      number: (value: number) => this.#values.push(value),
      boolean: (value: number) => this.#values.push(value !== 0),
      text: (at: number, size: number) => this.#values.push(this.text(at, size)),
      bytes: (at: number, size: number) => this.#values.push(this.#bytes(at, size).slice()),
      open: () => {
        this.#outer.push(this.#values);
        this.#values = [];
      },
      close: (asObject: number) => {
        const values = this.#values;
        const entry = (_: unknown, i: number): [string, unknown] => [
          values[2 * i] as string,
          values[2 * i + 1],
        ];
        this.#values = this.#outer.pop() ?? [];
        this.#values.push(
          asObject ? Object.fromEntries(Array.from({ length: values.length / 2 }, entry)) : values,
        );
      },
    };
    this.exports = instantiate(module, { ...imports, host }) as Exports & Functions;
  }

  /** Runs an exported function, and gives the value that it has built. */
  run(work: () => void, texts: Arguments = [], read?: ReadFile): unknown {
    this.#arguments = [...texts];
    this.#read = read;
    this.#values = [];
    work();
    return this.#values.pop();
  }

  text(at: number, size: number): string {
    return decoder.decode(this.#bytes(at, size));
  }

  #bytes(at: number, size?: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, at, size);
  }

  #offer(contents: ReturnType<ReadFile>): number {
    if (contents === undefined || contents === null) return -1;
    if (typeof contents === "string") this.#ready = encoder.encode(contents);
    else this.#ready = contents instanceof ArrayBuffer ? new Uint8Array(contents) : contents;
    return this.#ready.length;
  }
}
