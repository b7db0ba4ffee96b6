// Puts the package together in build/js/abut, from the modules that scripts/wasm has built.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { abiOf } from "./abi.js";
import { notices } from "./notices.js";

process.chdir(path.join(import.meta.dirname, "../../.."));
const source = "bindings/js";
const out = "build/js/abut";
const read = (/** @type {string} */ file) => fs.readFileSync(file, "utf8");

fs.rmSync(out, { recursive: true, force: true });
fs.writeFileSync(`${source}/src/abi.ts`, abiOf(read("include/abut/abut.h")));

/** @param {string} file */
function pack(file) {
  const packed = execFileSync("xz", ["--format=lzma", "--lzma1=preset=9e,pb=0,dict=2MiB", "--stdout", file]);
  packed.writeBigUInt64LE(BigInt(fs.statSync(file).size), 5); // xz leaves the header's size unknown
  return packed;
}

/**
 * A module is part of its script, so that no bundler or server needs to know of it. It is packed first, since
 * base64 hides its repeats from gzip.
 * @type {import("esbuild").Plugin}
 */
const modules = {
  name: "modules",
  setup(builder) {
    builder.onResolve({ filter: /\.wasm(\.lzma)?$/ }, (file) => ({
      path: path.resolve("build/wasm", file.path),
    }));
    builder.onLoad({ filter: /\.lzma$/ }, (file) => ({
      contents: pack(file.path.slice(0, -5)),
      loader: "binary",
    }));
    // abut/levels must use the same core as the game does.
    builder.onResolve({ filter: /^\.\/index\.js$/ }, () => ({ external: true }));
  },
};

await build({
  entryPoints: [`${source}/src/index.ts`, `${source}/src/levels.ts`],
  outdir: out,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  lineLimit: 500,
  banner: { js: "/*! abut: MIT licence. See LICENSE and NOTICES.txt in the package. */" },
  loader: { ".wasm": "binary" },
  plugins: [modules],
});
execFileSync("node_modules/.bin/tsc", ["--project", source, "--outDir", `${out}/types`], {
  stdio: "inherit",
});
const PUBLIC = ["index", "levels", "files", "fixed", "placed", "shape", "types", "world"].map(
  (name) => `${name}.d.ts`,
);
for (const file of fs.readdirSync(`${out}/types`))
  if (!PUBLIC.includes(file)) fs.rmSync(`${out}/types/${file}`);

const version = /ABUT_VERSION "(.*)"/.exec(read("include/abut/version.hpp"))?.[1];
fs.writeFileSync(
  `${out}/package.json`,
  JSON.stringify({ ...JSON.parse(read(`${source}/package.json`)), version }, null, 2),
);
fs.writeFileSync(`${out}/NOTICES.txt`, notices());
fs.copyFileSync(`${source}/README.md`, `${out}/README.md`);
fs.copyFileSync("LICENSE", `${out}/LICENSE`);
