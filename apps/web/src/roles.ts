// From what the user wants of each layer and kind, to the options that say so.
import type { LoadOptions } from "../../../bindings/js/src/files.js";

export type Use = "solid" | "oneWay" | "actor" | "crate" | "sensor";

export interface Part {
  name: string;
  kind: string;
  layer: string;
  use: Use;
  /** How many cells, if it is a tile map. */
  tiles: number;
  properties: Record<string, unknown>;
}

/** What wasm/page.cpp says of a level. */
export interface Summary {
  format: string;
  name: string;
  guesses: string[];
  warnings: string[];
  kinds: { name: string; parent: string }[];
  layers: { name: string; tiles: number }[];
  bodies: Part[];
}

/** All of one kind on one layer: the most particular thing that can always be named. */
export interface Group {
  layer: string;
  kind: string;
  parts: Part[];
  /** Tiles that were left out count as a sensor. */
  use: Use | "mixed";
}

export function commonUse(uses: Group["use"][]): Group["use"] {
  const [first = "sensor"] = uses;
  return uses.every((use) => use === first) ? first : "mixed";
}

export function groupsOf(level: Summary): Group[] {
  const groups = new Map<string, Group>();
  const join = (layer: string, kind: string, use: Use): Group => {
    const key = JSON.stringify([layer, kind]);
    const group = groups.get(key) ?? { layer, kind, parts: [], use };
    groups.set(key, group);
    group.use = commonUse([group.use, use]);
    return group;
  };
  const leftOut = new Map<string, number>();
  for (const { name, tiles } of level.layers) leftOut.set(name, (leftOut.get(name) ?? 0) + tiles);
  for (const part of level.bodies) {
    join(part.layer, part.kind, part.use).parts.push(part);
    leftOut.set(part.layer, (leftOut.get(part.layer) ?? 0) - part.tiles);
  }
  for (const [layer, tiles] of leftOut) if (tiles > 0) join(layer, "", "sensor");
  return [...groups.values()];
}

/** Whether the same things block in both. */
export function playsAlike(a: Summary, b: Summary): boolean {
  const blocking = (level: Summary): string =>
    JSON.stringify(
      level.bodies
        .flatMap(({ layer, kind, use, tiles }) => (use === "sensor" ? [] : [[layer, kind, use, tiles]]))
        .sort(),
    );
  return blocking(a) === blocking(b);
}

export interface Naming {
  /** Where only some of a layer's tiles block, they are those with collision shapes, not those with a property. */
  byShapes: boolean;
  /** What does not block needs no name, unless the loader would guess or the level states otherwise. */
  withSensors: boolean;
}

function propertyName({ properties }: Part): string | undefined {
  const all = Object.entries(properties);
  return all.find(([, value]) => value === true)?.[0] ?? all[0]?.join("=");
}

/** Names each group by its layer or its kind, where that takes in nothing else. */
export function optionsFor(level: Summary, groups: Group[], naming: Naming): LoadOptions {
  const parents = new Map(level.kinds.map(({ name, parent }) => [name, parent]));
  // The uses of all that each name would match.
  const matched = new Map<string, Set<Group["use"]>>();
  for (const { layer, kind, use } of groups) {
    const names = [layer];
    for (let each = kind; each !== ""; each = parents.get(each) ?? "") names.push(each);
    for (const name of names) matched.set(name, (matched.get(name) ?? new Set()).add(use));
  }

  const uses = new Map<string, Use>();
  const bodyNames = new Set(level.bodies.map((part) => part.name));
  for (const { layer, kind, parts, use } of groups) {
    if (use !== "mixed") {
      const short = [layer, kind].find((name) => name !== "" && matched.get(name)?.size === 1);
      uses.set(short ?? `${layer}:${kind}`, use);
      continue;
    }
    for (const part of parts.filter((each) => each.use !== "sensor")) {
      // The loader numbers a repeated name, and knows it only without the number.
      const repeated = part.name.replace(/#\d+$/, "");
      const own = bodyNames.has(repeated) ? repeated : part.name;
      const ofTiles = naming.byShapes ? `${layer}:shaped` : propertyName(part);
      uses.set(part.tiles > 0 ? (ofTiles ?? own) : own, part.use);
    }
  }

  const lists: Record<Use, string[]> = { solid: [], oneWay: [], actor: [], crate: [], sensor: [] };
  for (const [name, use] of uses) if (use !== "sensor" || naming.withSensors) lists[use].push(name);
  // With no solid named, the loader would go on guessing.
  if (lists.solid.length === 0) lists.solid = lists.oneWay;
  return Object.fromEntries(Object.entries(lists).filter(([, names]) => names.length > 0));
}
