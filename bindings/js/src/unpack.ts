import unpacker from "unpack.wasm";
import { type Exports, instantiate } from "./instance.js";

interface Unpacker extends Exports {
  unpack(packed: number, packedSize: number, out: number, size: number): number;
}

const PAGE = 65536;
/** Where LZMA's header has the unpacked size. */
const SIZE_AT = 5;

/** Compiles a module from the form in which it is part of a script. */
export function compile(packed: Uint8Array): WebAssembly.Module {
  const exports = instantiate(new WebAssembly.Module(unpacker), {}) as Unpacker;
  const size = new DataView(packed.buffer, packed.byteOffset).getUint32(SIZE_AT, true);
  const out = exports.memory.grow(Math.ceil((size + packed.length) / PAGE)) * PAGE;
  const memory = new Uint8Array(exports.memory.buffer);
  memory.set(packed, out + size);
  if (exports.unpack(out + size, packed.length, out, size) !== 0)
    throw new Error("abut: its script is damaged");
  return new WebAssembly.Module(memory.subarray(out, out + size));
}
