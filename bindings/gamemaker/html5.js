// The library for GameMaker's HTML5 target. bindings/gamemaker/assemble puts the WebAssembly in it.
"use strict";

/**
 * The same as the native function, but with the buffer's ArrayBuffer for its address.
 * @type {(buffer: ArrayBuffer, count: number, capacity: number) => number}
 */
// eslint-disable-next-line no-unused-vars -- GameMaker calls it
var abut_gamemaker_call = (() => {
  /**
   * @typedef {object} Library
   * @property {WebAssembly.Memory} memory
   * @property {() => void} _initialize
   * @property {(address: number, size: number) => number} realloc
   * @property {(address: number, count: number, capacity: number) => number} abut_gamemaker_call
   */

  /** @returns {Library} */
  function load() {
    const module = new WebAssembly.Module(Uint8Array.from(atob("@WASM@"), (letter) => letter.charCodeAt(0)));
    // Of the system it needs nothing: there are no files, and errors come back as text.
    const system = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]));
    const { exports } = new WebAssembly.Instance(module, { env: system, wasi_snapshot_preview1: system });
    const loaded = /** @type {Library} */ (/** @type {unknown} */ (exports));
    loaded._initialize();
    return loaded;
  }

  /** @type {Library | undefined} */
  let library;
  let address = 0;
  const ERROR = 4;

  return (buffer, count, capacity) => {
    library ??= load();
    address = library.realloc(address, capacity * 8);
    new Uint8Array(library.memory.buffer).set(new Uint8Array(buffer, 0, count * 8), address);
    const status = library.abut_gamemaker_call(address, count, capacity);
    // The memory may have grown, so these views are new.
    const length = status === ERROR ? capacity : 1 + new DataView(library.memory.buffer).getFloat64(address, true);
    new Uint8Array(buffer).set(new Uint8Array(library.memory.buffer, address, length * 8));
    return status;
  };
})();
