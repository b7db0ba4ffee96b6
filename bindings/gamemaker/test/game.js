// Loads an unpacked abut.yymps into the stand-in, by what its project files declare.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import vm from "node:vm";
import { Yy } from "@bscotch/yy";
import koffi from "koffi";
import { runtime } from "./runtime.js";

export const folder = process.env.ABUT_YYMPS_FOLDER;
export const read = (path) => readFileSync(join(folder, path), "utf8");
export const readYy = (path) => Yy.parse(read(path));
export const resources = (kind) =>
  readYy("abut.yyp").resources.map(({ id }) => id.path).filter((path) => path.startsWith(kind));

const EXTENSION = "extensions/abut_native";
const fileFor = (target) =>
  readYy(`${EXTENSION}/abut_native.yy`).files.find(({ copyToTargets }) => (copyToTargets >> target) & 1);

function html5() {
  const { filename, functions } = fileFor(5);
  const page = vm.createContext({ atob });
  vm.runInContext(read(`${EXTENSION}/${filename}`), page);
  return Object.fromEntries(functions.map(({ name, externalName }) => [name, page[externalName]]));
}

function ubuntu() {
  const { ProxyFiles, functions } = fileFor(7);
  const library = koffi.load(join(folder, EXTENSION, ProxyFiles.find(({ TargetMask }) => TargetMask === 7).name));
  const type = (code) => (code === 1 ? "void *" : "double");
  return Object.fromEntries(functions.map((f) => [f.name, library.func(f.externalName, type(f.returnType), f.args.map(type))]));
}

/** The native runner keeps positions, scales and angles as 32-bit floats. */
export const targets = { HTML5: { load: html5, store: Number }, native: { load: ubuntu, store: Math.fround } };

/** Gives the stand-in's means to set up a room, and `as(instance)` to call abut as that instance. */
export function start({ load, store }, more = {}) {
  const { gml, room } = runtime(store);
  vm.createContext(Object.assign(gml, load(), more));
  for (const script of resources("scripts")) vm.runInContext(read(script.replace(/yy$/, "gml")), gml, script);
  return Object.assign(room, { store, as: (instance) => Object.assign(gml, { self: instance }) });
}
