// The built page, in Chromium, by real key, pointer and file events. Screenshots go to build/web-shots.
import { deepEqual, equal, match, notEqual, ok } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { load } from "../../../build/js/abut/levels.js";
import { launch, open } from "../../../bindings/js/test/browser.js";
import { cave, picture, writeFolder } from "../../../bindings/js/test/samples.js";
import { root, shared, Shape, v, World } from "../../../bindings/js/test/support.js";
import { serve } from "../tools/serve.js";

// From a folder that is not the site's root, as on a project's pages.
const site = await serve(path.join(root, "build"));
const browser = await launch();
after(() => Promise.all([browser.close(), site.close()]));

const DESKTOP = { viewport: { width: 1360, height: 800 } };
const PHONE = { viewport: { width: 375, height: 700 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

async function visit(t, device = DESKTOP) {
  const page = await open(browser, `${site.url}web/`, device);
  await page.waitForSelector("#blocks .hints li", { state: "attached" });
  const requests = [];
  page.on("request", (request) => request.url().endsWith("icon.svg") || requests.push(request.url()));
  t.after(async () => {
    await page.close();
    deepEqual(page.errors, []);
    deepEqual(requests, []);
  });
  return page;
}

const shoot = (page, name) => page.screenshot({ path: path.join(root, `build/web-shots/${name}.png`) });
const says = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).waitFor({ state: "attached" });

async function place(page, id) {
  const [x, y] = (await page.textContent(`#${id} .place`)).match(/-?[\d.]+/g).map(Number);
  return { x, y };
}

async function until(page, id, holds) {
  for (let tries = 0; tries < 1000; tries++) {
    const at = await place(page, id);
    if (holds(at)) return at;
    await page.waitForTimeout(20);
  }
  throw new Error(`The player is at ${JSON.stringify(await place(page, id))}, and never met ${holds}`);
}

async function hold(page, key, work) {
  await page.keyboard.down(key);
  const result = await work();
  await page.keyboard.up(key);
  return result;
}

/** Drags files or folders from the desktop onto the page. */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** What the canvases write within their bounds from now on. */
const listen = (page) =>
  page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    globalThis.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      const at = this.getTransform().transformPoint({ x, y });
      if (at.x > 0 && at.x < this.canvas.width && at.y < this.canvas.height) globalThis.written.push(text);
      fillText.call(this, text, x, y);
    };
  });
const writes = (page, text) =>
  page.waitForFunction((start) => globalThis.written.some((each) => each.startsWith(start)), text);

async function pointAt(page, id, x, y) {
  await page.locator(`#${id} canvas`).scrollIntoViewIfNeeded();
  const box = await page.locator(`#${id} canvas`).boundingBox();
  return [box.x + box.width * x, box.y + box.height * y];
}

/** The options in the code to paste, as a game would get them. */
async function pastedOptions(page) {
  const [, given] = /fetchLevel\((.*)\);\nlevels.add/s.exec(await page.textContent("#own pre.js"));
  return new Function(`return [${given}]`)()[1] ?? {};
}

test("it opens on the two demonstrations, running", async (t) => {
  const page = await visit(t);
  await listen(page);
  await writes(page, "gear, pixel ");
  await shoot(page, "desktop-top");
  await page.mouse.move(...(await pointAt(page, "laser", 230 / 640, 228 / 288)));
  await writes(page, "ball");

  await pointAt(page, "blocks", 0, 0);
  equal(await page.textContent("#blocks .status"), "0.10 px a frame");
  await page.waitForFunction(
    () => new Set(globalThis.written.filter((each) => each.startsWith("at x"))).size > 20,
  );
  const gaps = await page.evaluate(() => [
    ...new Set(globalThis.written.filter((each) => each.startsWith("gap"))),
  ]);
  deepEqual(gaps, ["gap 0.00000 px"]);
  await page.click("#blocks button[data-language=cpp]");
  ok(await page.isVisible("#blocks pre.cpp"));
  await shoot(page, "desktop-blocks");
  await page.click("#blocks [data-key=E]");
  await says(page, "#blocks .status", "0.30 px");
});

test("the code beside them runs", () => {
  const html = fs.readFileSync(path.join(root, "apps/web/index.html"), "utf8");
  const samples = (language) =>
    [...html.matchAll(new RegExp(`<pre class="${language}">([^<]+)`, "g"))].map(([, code]) => code);
  const [laser, blocks] = samples("js");
  const run = (code, names) => new Function(...Object.keys(names), code)(...Object.values(names));
  const drawn = [];
  const draw = (...given) => drawn.push(...given);
  const game = { pixels: () => true, angle: 0, gun: v(-9, 4), mouse: v(9, 4), drawLaser: draw, sparks: draw };
  run(laser, { world: new World(), Shape, ...game });
  deepEqual(drawn, [game.gun, v(0, 4), v(-1, 0), v(0, 1)]);
  equal(run(`${blocks}\nreturn gap`, { world: new World(), Shape }), 0);

  const input = `#include <abut/abut.hpp>
using namespace abut;
void draw_laser(Vec2, Vec2), sparks(Vec2, Cell);
void game(World& world, std::span<const std::uint8_t> pixels, Fixed angle, Vec2 gun, Vec2 mouse) {
${samples("cpp").join("\n")}\n}`;
  execFileSync("g++", ["-std=c++20", "-fsyntax-only", `-I${root}/include`, "-xc++", "-"], { input });
});

test("the course is played with the keyboard", async (t) => {
  const page = await visit(t);
  await page.click("nav >> text=Play");
  await page.waitForTimeout(300);
  await hold(page, "ArrowRight", () => until(page, "course", ({ x, y }) => x > 100 && y < 240));
  const scroll = await page.evaluate(() => scrollY);
  await page.keyboard.press("r");
  await until(page, "course", ({ x }) => x === 40);
  await hold(page, "Space", () => until(page, "course", ({ y }) => y < 230));
  equal(await page.evaluate(() => scrollY), scroll);
  await hold(page, "a", () => until(page, "course", ({ x }) => x < 0));
  await shoot(page, "desktop-course");

  await page.keyboard.press("p");
  await says(page, "#course .status", "paused");
  const paused = await place(page, "course");
  await hold(page, "d", () => page.waitForTimeout(200));
  deepEqual(await place(page, "course"), paused);
  await page.keyboard.press("p");
  for (const scene of ["Terrain", "Crowd"]) {
    const before = await page.textContent("#course .caption");
    await page.click(`#course >> text=${scene}`);
    notEqual(await page.textContent("#course .caption"), before);
    await shoot(page, `desktop-${scene.toLowerCase()}`);
  }
});

test("a phone fits it, and plays it with two thumbs", async (t) => {
  const page = await visit(t, PHONE);
  await shoot(page, "phone-top");
  await listen(page);
  await pointAt(page, "blocks", 0, 0);
  await writes(page, "gap 0.00000");
  await shoot(page, "phone-blocks");
  await page.tap("nav >> text=Play");
  const session = await page.context().newCDPSession(page);
  const touch = async (...keys) => {
    const boxes = await Promise.all(
      keys.map((key) => page.locator(`#course .pad [data-key=${key}]`).boundingBox()),
    );
    const touchPoints = boxes.map(({ x, y }, id) => ({ x: x + 20, y: y + 20, id }));
    await session.send("Input.dispatchTouchEvent", {
      type: keys.length > 0 ? "touchStart" : "touchEnd",
      touchPoints,
    });
  };
  await touch("A", "W");
  await until(page, "course", ({ x, y }) => x < 30 && y < 230);
  await touch();
  await until(page, "course", ({ y }) => y > 235);
  await page.waitForTimeout(600);
  await shoot(page, "phone-course");

  await page.setInputFiles("#pick-folder", writeFolder(t, cave));
  await page.waitForSelector("#own.open");
  await page.touchscreen.tap(...(await pointAt(page, "own", 0.5, 0.98)));
  await says(page, "#own .status", "shot Walls");
  await shoot(page, "phone-level");
  equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("a dropped folder is played, and clicks change what blocks", async (t) => {
  const page = await visit(t);
  await drop(page, writeFolder(t, cave));
  await page.waitForSelector("#own.open");
  deepEqual(await page.locator(".chip").allTextContents(), ["Skyoff", "Thingsoff", "Wallssolid", "boxoff"]);
  deepEqual(await pastedOptions(page), { solid: ["Walls"] });
  match(await page.textContent("#own .notes"), /Taken as solid.*Walls/);
  const wall = await hold(page, "d", () => until(page, "own", ({ x }) => x === 139));
  await hold(page, "Space", () => until(page, "own", ({ y }) => y < wall.y - 20));
  await page.mouse.click(...(await pointAt(page, "own", 0.5, 0.99)));
  await says(page, "#own .status", "shot Walls");

  const click = async (name, word) => {
    await page.click(`.chip:has-text("${name}")`);
    await says(page, `.chip:has-text("${name}")`, word);
    return pastedOptions(page);
  };
  deepEqual(await click("box", "solid"), { solid: ["Walls", "Things"] });
  await page.mouse.click(...(await pointAt(page, "own", 0.635, 0.445)));
  await says(page, "#own .status", "shot box");
  const options = await click("box", "one-way");
  deepEqual(options, { solid: ["Walls"], oneWay: ["Things"] });
  equal(load("maps/cave.tmx", cave, options).bodies.find((body) => body.kind === "box").def.oneWay, true);
  match(
    await page.textContent("#own pre.cpp"),
    /cave.tmx",\s+\{\s+.solid = \{"Walls"\},\s+.one_way = \{"Things"\},\s+\}\);/,
  );
  await click("box", "off");
  await click("Walls", "one-way");
  await click("Walls", "off");
  await until(page, "own", ({ y }) => y !== 80);
});

test("a missing or broken file is named, and a missing one can be added", async (t) => {
  const page = await visit(t);
  const folder = writeFolder(t, {
    ...cave,
    "half.tmx": cave["maps/cave.tmx"].slice(0, 200),
    "notes.txt": "hi",
    "hill.png": picture,
  });
  const pick = (...names) =>
    page.setInputFiles(
      "#pick-files",
      names.map((name) => path.join(folder, name)),
    );
  await pick("half.tmx");
  await says(page, "#own .error", /^half.tmx:\d+/);
  await pick("notes.txt");
  await says(page, "#own .error", /^notes.txt: not a level/);
  await pick("maps/cave.tmx");
  await says(page, "#own .error", /there is no file .*rock set.tsx.*Add it/);
  await shoot(page, "desktop-error");
  await pick("tiles/rock set.tsx");
  await says(page, "#own .caption", "cave: tiled");
  equal(await page.textContent("#own .error"), "");

  await pick("hill.png");
  await says(page, "#own .caption", "hill: png");
  await until(page, "own", ({ y }) => y === 48);
  await page.click('.chip:has-text("light")');
  await says(page, "#own pre.js", 'solid: ["light"]');
  await pick("maps/cave.tmx", "tiles/rock set.tsx");
  await says(page, "#own .caption", "cave: tiled");
});

test("names from a level stay text", async (t) => {
  const page = await visit(t);
  const name = '<img src=x onerror="alert(1)">\\*/';
  const map = cave["maps/cave.tmx"].replace("Walls", name.replace("<", "&lt;").replaceAll('"', "&quot;"));
  await drop(page, writeFolder(t, { ...cave, "maps/cave.tmx": map, "maps/<b>.tmx": "<b>" }));
  await says(page, "#own .caption", "cave");
  await says(page, ".chip bdi", name);
  deepEqual(await pastedOptions(page), { solid: [name] });
  await page.selectOption("#file", { index: 0 });
  await says(page, "#own .error", "<b>.tmx");
  equal(await page.locator("#own img, #own b").count(), 0);
});

const levels = path.join(shared, "levels");

test("real projects play", { skip: !fs.existsSync(levels) && "../shared is absent" }, async (t) => {
  const page = await visit(t);
  for (const [format, dropped, name, room] of [
    ["tiled", "tiled/bevy-ecs-tiled/assets/demo_platformer", "demo"],
    [
      "ldtk",
      "ldtk/ldtk-samples/app/extraFiles/samples/Typical_2D_platformer_example.ldtk",
      "Your_typical_2D_platformer",
    ],
    ["gamemaker", "gamemaker/libretower", "agm_3", "agm_3"],
  ]) {
    await drop(page, path.join(levels, dropped));
    if (room) await page.selectOption("#room", room);
    await says(page, "#own .caption", `${name}: ${format}`);
    ok((await pastedOptions(page)).solid.length > 0);
    await page.mouse.click(...(await pointAt(page, "own", 0.5, 0.99)));
    await says(page, "#own .status", /shot .*side view/);
    let last;
    const rest = await until(page, "own", ({ y }) => last === (last = y));
    await hold(page, "Space", () => until(page, "own", ({ y }) => y < rest.y - 4));
    await hold(page, "d", () => until(page, "own", ({ x }) => x > rest.x + 4));
    await shoot(page, `desktop-${format}`);
  }
});
