// Puts the page together in build/web, from page.wasm and the npm package. With --serve, it then serves it.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { serve } from "./serve.js";

process.chdir(path.join(import.meta.dirname, "../../.."));
const out = "build/web";
fs.rmSync(out, { recursive: true, force: true });

await build({
  entryPoints: ["apps/web/src/main.ts", "apps/web/style.css"],
  outdir: out,
  entryNames: "[name]",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});

const tarball = `abut-${JSON.parse(fs.readFileSync("build/js/abut/package.json", "utf8")).version}.tgz`;
const copies = {
  "icon.svg": "apps/web/icon.svg",
  "page.wasm": "build/wasm/page.wasm",
  "LICENSE.txt": "LICENSE",
  "NOTICES.txt": "build/js/abut/NOTICES.txt",
  [tarball]: `build/packages/${tarball}`,
};
for (const [name, file] of Object.entries(copies)) fs.copyFileSync(file, `${out}/${name}`);

// Only the workflow knows where the project is kept.
const repository = process.env.ABUT_REPOSITORY_URL;
const page = fs
  .readFileSync("apps/web/index.html", "utf8")
  .replaceAll("@TARBALL@", tarball)
  .replace(/<a href="@REPOSITORY@">.*?<\/a>/s, (link) =>
    repository ? link.replace("@REPOSITORY@", repository) : "",
  );
fs.writeFileSync(`${out}/index.html`, page);

if (process.argv.includes("--serve")) console.log(`The page is at ${(await serve(out, 8000)).url}`);
