// GameMaker, Tiled, LDtk and PNG levels, and abut's own scenes.
import packed from "levels.wasm.lzma";
import { type Files, finder, type LoadOptions, type ReadFile, reworded, whenFetched } from "./files.js";
import { type Arguments, Host, optionArguments } from "./host.js";
import { AbutError, type Body, type BodyState, fixed, type Shape, type Vec, World } from "./index.js";
import { compile } from "./unpack.js";

export type { Contents, Files, LoadOptions, ReadFile } from "./files.js";

/** Values set in the editor. Nested ones are flattened: "stats.speed", "patrol.0.cx". */
export type Properties = Record<string, boolean | number | string>;

/** An object of the level, or the tiles of one layer that share a kind and a role. */
export interface LevelBody {
  /** Unique within the level. */
  name: string;
  /** The id by which the properties of other Tiled objects or LDtk entities refer to it, or "". */
  id: string;
  /** The name of its kind, or "". */
  kind: string;
  /** The name of the editor's layer that it came from, or "". */
  layer: string;
  /** All but its kind, which `add` fills in. A marker, such as a spawn point, has the empty shape. */
  def: BodyState;
  properties: Properties;
  /** For a sprite with a mask for each frame, those masks. */
  frames: Shape[];
}

/** A level of any format, as plain data that you may change before `add`. */
export interface Level {
  format: "gamemaker" | "tiled" | "ldtk" | "png" | "scene";
  name: string;
  /** In pixels, as the file states it. Bodies may lie outside. */
  size: Vec;
  /** Its place in an LDtk world, to pass to `add`. */
  offset: Vec;
  /** For a world's options. Only scenes state another than (0, -1). */
  up: Vec;
  /** A parent of "" is none. */
  kinds: { name: string; parent: string }[];
  bodies: LevelBody[];
  /** The grid layers, whether or not they collide, with how many cells are not empty. */
  layers: { name: string; tiles: number; properties: Properties }[];
  /** How many instances, objects or entities the file holds. */
  objects: number;
  properties: Properties;
  /** What was decided for want of being told, a sentence each. */
  guesses: string[];
  /** What was left out or repaired, a sentence each. */
  warnings: string[];
  /** Every file that the level is made from, its pictures included. */
  files: string[];
  /** A guess that its floor is looked down on. */
  seemsTopDown: boolean;
}

/** What wasm/levels.cpp gives. Bodies and frames are handles in the world whose bytes are `carrier`. */
interface Carried extends Omit<Level, "bodies"> {
  bodies: (Omit<LevelBody, "def" | "frames"> & { def: Body; frames: Body[] })[];
  carrier: Uint8Array;
}

let module: WebAssembly.Module | undefined;

function refuse(name: string, cause: string): never {
  throw new AbutError(`${name}: ${cause}`, "invalidArgument");
}

const isText = (value: unknown): value is string => typeof value === "string";
const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

function reader(name: string, files: Files): ReadFile {
  const isMap = files instanceof Map;
  if (typeof files !== "function" && !isMap && (!isObject(files) || Symbol.iterator in files)) {
    refuse(name, "the files must be an object or a Map of contents by path, or a function");
  }
  const read = typeof files === "function" ? files : finder<unknown>(isMap ? files : Object.entries(files));
  return (path) => {
    const contents = read(path) ?? null;
    return contents === null ||
      isText(contents) ||
      contents instanceof Uint8Array ||
      contents instanceof ArrayBuffer
      ? contents
      : refuse(name, `${path} must be given as a string, a Uint8Array or an ArrayBuffer`);
  };
}

function run(name: "load" | "list", path: string, files: Files, texts: Arguments = []): unknown {
  if (!isText(path)) refuse(name, "the path must be a string");
  module ??= compile(packed);
  // An instance of its own gives back all the memory that a large level took.
  const host = new Host<Record<typeof name, () => void>>(module);
  const result = host.run(host.exports[name], [path, ...texts], reader(name, files));
  if (isText(result)) throw new AbutError(reworded(result), "invalidLevel");
  return result;
}

function checkOptions(options: LoadOptions): void {
  const lists = ["solid", "oneWay", "actor", "crate", "sensor"];
  if (!isObject(options)) refuse("load", "the options must be an object");
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (name === "level") {
      if (!isText(value)) refuse("load", "level must be a name");
    } else if (!lists.includes(name)) {
      refuse("load", `the options cannot have "${name}", only level, ${lists.join(", ")}`);
    } else if (!Array.isArray(value) || !value.every(isText)) {
      refuse("load", `${name} must be a list of names`);
    }
  }
}

/** Reads a level from memory. The format is told from the contents. An error names the file and the cause. */
export function load(path: string, files: Files, options: LoadOptions = {}): Level {
  checkOptions(options);
  const { carrier, bodies, ...level } = run("load", path, files, optionArguments(options)) as Carried;
  const world = new World().fromBytes(carrier);
  const unpacked = bodies.map((body) => ({
    ...body,
    def: world.get(body.def),
    frames: body.frames.map((frame) => world.shape(frame)),
  }));
  world.dispose();
  return { ...level, bodies: unpacked };
}

/** The levels of a GameMaker or LDtk project, in its own order. None for a file that is one level. */
export function list(path: string, files: Files): string[] {
  return run("list", path, files) as string[];
}

/** Fetches a level and the files that it refers to, which are sought beside it, and reads it. */
export async function fetchLevel(url: string | URL, options?: LoadOptions): Promise<Level> {
  const whole = new URL(url, typeof document === "undefined" ? undefined : document.baseURI);
  const start = decodeURIComponent(whole.pathname);
  const fetchFile = async (path: string): Promise<ArrayBuffer | undefined> => {
    // Only the path is set, so that a level cannot name another host.
    const file = new URL(whole);
    if (path !== start) file.pathname = path.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(file);
    if (response.status === 404) return undefined;
    if (!response.ok)
      throw new AbutError(`${path}: the server answered ${String(response.status)}`, "invalidLevel");
    return response.arrayBuffer();
  };
  return whenFetched((read) => load(start, read, options), fetchFile);
}

/** Adds the level's kinds and bodies to a world, moved by `offset`. Gives the handles in the order of `bodies`. */
export function add(world: World, level: Level, offset: Vec = { x: 0, y: 0 }): Body[] {
  if (!(world instanceof World)) refuse("add", "the first argument must be a World");
  const before = world.clone();
  try {
    for (const { name, parent } of level.kinds) world.defineKind(name, parent || undefined);
    const [x, y] = [fixed.snap(offset.x), fixed.snap(offset.y)];
    return level.bodies.map(({ def, kind }) =>
      world.add({ ...def, kind: kind || null, at: { x: def.at.x + x, y: def.at.y + y } }),
    );
  } catch (error) {
    world.assign(before);
    throw error;
  } finally {
    before.dispose();
  }
}
