// The desktop playground's scenes and level logic, compiled. wasm/page.cpp says what each function does.
import { Host } from "../../../bindings/js/src/host.js";
import { Painter } from "./painter.js";

export interface Functions {
  load: () => void;
  list: () => void;
  open: (slot: number) => void;
  resume: (slot: number) => void;
  step: (
    slot: number,
    x: number,
    y: number,
    ...held: [jump: boolean, fire: boolean, build: boolean, rewind: boolean]
  ) => void;
  command: (slot: number, command: number) => void;
  point: (slot: number, x: number, y: number) => void;
  zoom: (slot: number, factor: number) => void;
  pan: (slot: number, on: boolean) => void;
  resize: (slot: number, w: number, h: number, leastPlayerHeight: number) => void;
  draw: (slot: number, withLabel: boolean) => void;
  draw_part: (slot: number, top: number, width: number, ...part: number[]) => void;
  describe: (slot: number) => void;
}

export interface Engine {
  host: Host<Functions>;
  painter: Painter;
}

export async function startEngine(): Promise<Engine> {
  const response = await fetch("page.wasm");
  if (!response.ok) throw new Error(`page.wasm: the server answered ${String(response.status)}`);
  // Not as a stream, which would need the web host to know the file's type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const painter: Painter = new Painter(() => host.exports.memory.buffer);
  const host = new Host<Functions>(module, { canvas: painter.imports });
  return { host, painter };
}
