// The tarball, installed outside the checkout and used as its README says.
import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { serve } from "../../../apps/web/tools/serve.js";
import { launch, open } from "./browser.js";
import { cave, writeFolder } from "./samples.js";
import { root, version } from "./support.js";

const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

test("every function of the C API is bound", () => {
  const unbound = [...read(root, "include/abut/abut.h").matchAll(/^ABUT_API .*?(abut_\w+)\(/gm)]
    .map(([, name]) => name)
    .filter((name) => !new RegExp(`\\.${name}\\b`).test(read(root, "build/js/abut/index.js")));
  // Shapes are shared, options start from the world's own, and reports are kept for the next call.
  deepEqual(unbound, ["abut_shape_copy", "abut_world_options_init", "abut_report_destroy"]);
});

test("the tarball", async (t) => {
  const readme = read(root, "bindings/js/README.md");
  const [twoJobs, ...others] = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  const sample = `${twoJobs}
import { load } from "abut/levels";
const level = load("maps/cave.tmx", ${JSON.stringify(cave)});
const walls = world.add({ ...level.bodies[0].def, at: { x: 0, y: 500 } });
console.log(JSON.stringify([world.distance(block, player), hit?.body === block, world.shape(walls).type]));`;
  const answer = '[0,true,"tiles"]';
  const icon = '<link rel="icon" href="data:,">';
  const imports = { abut: "./node_modules/abut/index.js", "abut/levels": "./node_modules/abut/levels.js" };
  const game = writeFolder(t, {
    ...cave,
    "package.json": '{"type": "module"}',
    "main.js": sample,
    "typed.ts": sample,
    "mistyped.ts": 'import { World } from "abut"; new World().add({ role: "hero" });',
    "index.html": `${icon}<script type="module" src="./main.js"></script>`,
    "plain.html": `${icon}<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="./main.js"></script>`,
  });
  const run = (program, ...rest) => execFileSync(program, rest, { cwd: game, encoding: "utf8" });
  run("npm", "install", "--offline", "--no-audit", path.join(root, `build/packages/abut-${version}.tgz`));

  const browser = await launch();
  t.after(() => browser.close());
  const site = await serve(game);
  t.after(site.close);
  const printedBy = async (url) => {
    const page = await open(browser, "about:blank");
    const printed = page.waitForEvent("console", (message) => message.text().endsWith('"]'));
    await page.goto(url);
    const text = (await printed).text();
    deepEqual(page.errors, []);
    return text;
  };

  await t.test("has a core of at most 300 KB gzipped", () => {
    const size = gzipSync(read(game, "node_modules/abut/index.js")).length;
    t.diagnostic(`${size} bytes`);
    ok(size <= 300_000, `${size} bytes`);
  });

  await t.test("runs in Node", () => {
    equal(run(process.execPath, "main.js").trim().split("\n").at(-1), answer);
  });

  await t.test("has types", () => {
    const settings = ["--strict", "--noEmit", "--skipDefaultLibCheck", "--module", "nodenext"];
    throws(() => run(path.join(root, "node_modules/.bin/tsc"), ...settings, "typed.ts", "mistyped.ts"), {
      stdout: /^mistyped.ts\(1,\d+\).*"hero".*\n$/,
    });
  });

  await t.test("runs in a plain module script", async () => {
    equal(await printedBy(`${site.url}plain.html`), answer);
  });

  await t.test("runs in a Vite build, and under Vite's own server", async () => {
    await build({ root: game, base: "./", logLevel: "error" });
    equal(await printedBy(`${site.url}dist/`), answer);
    const server = await createServer({ root: game, logLevel: "error", server: { host: "127.0.0.1" } });
    try {
      equal(await printedBy((await server.listen()).resolvedUrls.local[0]), answer);
    } finally {
      await server.close();
    }
  });

  await t.test("runs the README's other samples", () => {
    const prelude = `${twoJobs}\nconst velocity = { x: 1, y: 1 }, enemies = [{ eye: gun }];\n`;
    const code = others.map((each) => each.replace("/maps/", `${site.url}maps/`)).join("\n");
    fs.writeFileSync(path.join(game, "rest.js"), prelude + code);
    // Not synchronously, since this process is also the server.
    return promisify(execFile)(process.execPath, ["rest.js"], { cwd: game });
  });

  await t.test("plays the README's game", async () => {
    fs.writeFileSync(path.join(game, "game.html"), icon + /```html\n(.*?)```/s.exec(readme)[1]);
    const page = await open(browser, `${site.url}game.html`);
    const isGreen = ([x, y]) =>
      document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data[1] === 200;
    await page.waitForFunction(isGreen, [45, 150]);
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction(isGreen, [299, 110]);
    deepEqual(page.errors, []);
  });
});
