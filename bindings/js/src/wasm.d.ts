// The build puts a module into the script that imports it: as it is, or packed if the name ends in .lzma.
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.wasm.lzma" {
  const packed: Uint8Array;
  export default packed;
}
