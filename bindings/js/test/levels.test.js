import { deepEqual, equal, match, ok, rejects, throws } from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { add, fetchLevel, list, load } from "../../../build/js/abut/levels.js";
import { serve } from "../../../apps/web/tools/serve.js";
import { cave, picture, writeFolder } from "./samples.js";
import { refuses, root, shared, v, World } from "./support.js";

test("a Tiled map and its tile set load from memory", () => {
  const level = load("maps/cave.tmx", cave, { solid: ["Walls"], crate: ["box"] });
  deepEqual([level.format, level.name, level.size, level.guesses], ["tiled", "cave", v(160, 96), []]);
  deepEqual(
    level.layers.map(({ name, tiles }) => [name, tiles]),
    [
      ["Sky", 60],
      ["Walls", 20],
    ],
  );
  ok(level.files.includes("tiles/rock set.tsx"));
  const box = level.bodies.findIndex((body) => body.kind === "box");
  deepEqual(Object.entries(level.bodies[box].properties), [
    ["__proto__", "text"],
    ["heavy", true],
    ["mass", 2.5],
  ]);

  const world = new World();
  const bodies = add(world, level, v(1000, 0));
  deepEqual([world.kindOf(bodies[box]), world.role(bodies[box])], ["box", "crate"]);
  deepEqual(world.move(bodies[box], v(0, 99)).at, v(1112, 64));
});

test("files may be a Map or a function, text or bytes, and in another letter case", () => {
  const bytes = (text) => new TextEncoder().encode(text);
  const shouted = Object.entries(cave).map(([name, text]) => [name.toUpperCase(), bytes(text).buffer]);
  for (const files of [new Map(shouted), (name) => cave[name] && bytes(cave[name])]) {
    match(load("maps/cave.tmx", files).guesses.join(), /Walls/);
  }
  deepEqual(list("maps/cave.tmx", cave), []);
});

test("a PNG is a mask", () => {
  const { shape } = load("hill.png", { "hill.png": picture }).bodies[0].def;
  deepEqual([shape.type, shape.pixel(0, 0), shape.pixel(0, 63)], ["mask", false, true]);
});

test("an error names the file and the cause", () => {
  const map = cave["maps/cave.tmx"];
  const broken = (files, options) => () => load(Object.keys(files)[0], files, options);
  refuses(broken({ "maps/cave.tmx": map }), /there is no file "tiles\/rock set.tsx"/, "invalidLevel");
  refuses(() => load("lost.tmx", cave), /^lost.tmx: there is no such file/, "invalidLevel");
  refuses(broken({ "half.tmx": map.slice(0, 300) }), /^half.tmx:\d+/, "invalidLevel");
  refuses(broken({ "half.png": picture.subarray(0, 60) }), /^half.png: /, "invalidLevel");
  refuses(broken({ "deep.json": "[".repeat(1e5).replace("[", '{"a":') }), /^deep.json.*128/, "invalidLevel");
  refuses(broken(cave, { solid: ["Wall"] }), /nothing is named "Wall".*Walls/, "invalidLevel");
  refuses(broken(cave, { solid: "Walls" }), /solid must be a list of names/);
  refuses(broken(cave, { one_way: [] }), /cannot have "one_way"/);
  refuses(() => load("cave.tmx", map), /the files must be/);
  refuses(() => load("cave.tmx", picture), /the files must be/);
  refuses(() => load("cave.tmx", async () => map), /cave.tmx.*a string, a Uint8Array or an ArrayBuffer/);
  throws(() => load("cave.tmx", () => fs.readFileSync(root)), { code: "EISDIR" });
});

test("a level that does not fit adds nothing", () => {
  const world = new World();
  const hash = world.hash();
  refuses(() => add(world, load("maps/cave.tmx", cave), v(3_999_950, 0)), /4,000,000/);
  equal(world.hash(), hash);
});

test("fetchLevel gets the files that a level refers to", async (t) => {
  const { url, close } = await serve(writeFolder(t, { ...cave, "alone/a/cave.tmx": cave["maps/cave.tmx"] }));
  t.after(close);
  equal((await fetchLevel(`${url}maps/cave.tmx?v=2`, { solid: ["Walls"] })).bodies[0].name, "Walls");
  await rejects(fetchLevel(`${url}alone/a/cave.tmx`), /there is no file "\/alone\/tiles\/rock set.tsx"/);
});

const table = path.join(shared, "levels/expected.tsv");

test(
  "real projects load as their table says",
  { skip: !fs.existsSync(table) && "../shared is absent" },
  () => {
    const rows = fs.readFileSync(table, "utf8").trim().split("\n").slice(1);
    ok(rows.length > 0);
    for (const [file, name, format, width, height, objects] of rows.map((row) => row.split("\t"))) {
      const read = (each) => (fs.existsSync(each) ? fs.readFileSync(each) : null);
      const level = load(path.join(shared, "levels", file), read, name === "-" ? {} : { level: name });
      deepEqual([level.format, level.size, level.objects], [format, v(+width, +height), +objects], file);
      if (name !== "-") ok(list(path.join(shared, "levels", file), read).includes(name));
      equal(add(new World(), level).length, level.bodies.length);
    }
  },
);
