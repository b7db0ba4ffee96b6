// The package's files, by the rules that GameMaker's own projects follow.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { Yy } from "@bscotch/yy";
import { parser } from "../node_modules/@bscotch/gml-parser/dist/parser.js";
import { folder, read, readYy, resources } from "./game.js";

const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());

function* records(value) {
  if (typeof value !== "object" || value === null) return;
  if (!Array.isArray(value)) yield value;
  for (const inner of Object.values(value)) yield* records(inner);
}

it("lists every file in its manifest", () => {
  const md5 = (path) => createHash("md5").update(readFileSync(join(folder, path))).digest("hex").toUpperCase();
  const listed = [...read("yymanifest.xml").matchAll(/<file md5="(\w+)">(.*)<\/file>/g)].map(([, sum, path]) => `${path} ${sum}`);
  assert.deepEqual(listed.sort(), files.filter((path) => path !== "yymanifest.xml").map((path) => `${path} ${md5(path)}`).sort());
});

it("has tagged records, with their fields in order and their references whole", () => {
  const project = readYy("abut.yyp");
  const known = [...files, ...project.Folders.map(({ folderPath }) => folderPath), "texturegroups/Default"];
  const rank = (key) => `${"$%".includes(key[0]) ? key[0] : "~"}${key.toLowerCase().replaceAll("_", "|")}`;
  assert.deepEqual(resources("").sort(), files.filter((path) => path.endsWith(".yy")).sort());
  for (const path of ["abut.yyp", ...resources("")]) {
    Yy.readSync(join(folder, path), path.includes("/") ? path.split("/")[0] : "project");
    assert.doesNotMatch(read(path), /@VERSION@/);
    for (const record of records(readYy(path))) {
      const keys = Object.keys(record);
      assert.deepEqual(keys.map(rank), keys.map(rank).sort(), path);
      if (record.resourceType) assert.equal(keys[0], `$${record.resourceType}`);
      if (record.path) assert.ok(known.includes(record.path), record.path);
      if (record.filename) assert.ok(files.includes(join(dirname(path), record.filename)), record.filename);
      // A package made for the tests has this machine's library alone.
      if (record.TargetMask && process.env.ABUT_RELEASE) assert.ok(files.includes(join(dirname(path), record.name)), record.name);
    }
  }
});

it("is GML", () => {
  for (const path of files.filter((name) => name.endsWith(".gml"))) {
    const { lexed, errors } = parser.parse(read(path));
    assert.deepEqual([...lexed.errors, ...errors].map(({ message, token }) => `${token?.startLine}: ${message}`), [], path);
  }
  assert.notEqual(parser.parse("var _f = (a) => a;").errors.length, 0);
});

it("has JSDoc for each parameter", () => {
  const functions = [...read("scripts/abut/abut.gml").matchAll(/((?:^\/\/\/.*\n)*)^function \w+\((.*)\)/gm)];
  assert.ok(functions.length > 0);
  for (const [, doc, parameters] of functions) {
    const documented = [...doc.matchAll(/@param \{.*?\} (\S+)/g)].map(([, name]) => name);
    assert.deepEqual(documented, parameters.split(", ").map((p) => p.replace(/_(\w+) = .*/, "[$1]").replace(/^_/, "")));
  }
});
