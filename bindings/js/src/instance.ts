// Starts a module that scripts/wasm has built.

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
}

const NOT_SUPPORTED = 52;

/**
 * `imports` has the module's own imports. The C library's lead nowhere, since there are no files. `onGrowth`
 * is called when the memory has grown, which empties every view of it.
 */
export function instantiate(
  module: WebAssembly.Module,
  imports: Record<string, object>,
  onGrowth = (): void => undefined,
): Exports {
  const system: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => NOT_SUPPORTED;
  const view = (): DataView => new DataView(exports.memory.buffer);
  const wasi_snapshot_preview1 = {
    ...system,
    environ_sizes_get(count: number, size: number) {
      for (const at of [count, size]) view().setUint32(at, 0);
      return 0;
    },
    environ_get: () => 0,
    clock_time_get(_clock: number, _precision: bigint, at: number) {
      view().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
  };
  const env = { ...system, emscripten_notify_memory_growth: onGrowth };
  const instance = new WebAssembly.Instance(module, { ...imports, env, wasi_snapshot_preview1 });
  const exports = instance.exports as unknown as Exports;
  exports._initialize();
  return exports;
}
