import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import vm from "node:vm";
import { cases } from "./cases.js";
import { read, readYy, resources, start, targets } from "./game.js";

/** Sets up the demo's room from its files. `run` runs an event of every instance. */
function demo(target, more) {
  const game = start(target, { vk_left: "left", vk_right: "right", vk_space: "space", ...more });
  const assets = {};
  for (const { name, width, height, collisionKind, sequence } of resources("sprites").map(readYy)) {
    const [kind, origin] = [collisionKind === 0 ? "precise" : "rotated", [sequence.xorigin, sequence.yorigin]];
    assets[name] = game.sprite({ width, height, kind, origin, isSet: (x, y) => Math.hypot(x - 24, y - 24) < 20 });
  }
  const objects = resources("objects").map(readYy);
  for (const { name } of objects) assets[name] = game.object();
  for (const { name, parentObjectId } of objects) assets[name].parent = assets[parentObjectId?.name];
  const instances = readYy(resources("rooms")[0]).layers[0].instances.map((i) => {
    const object = objects.find(({ name }) => name === i.objectId.name);
    return game.create(assets[object.name], {
      object, sprite_index: assets[object.spriteId.name], x: i.x, y: i.y, xstart: i.x, hsp: 0, vsp: 0,
      image_xscale: i.scaleX, image_yscale: i.scaleY, image_angle: i.rotation,
    });
  });
  const scripts = {};
  const run = (event, type) => {
    for (const instance of instances.filter(({ object }) => object.eventList.some((e) => e.eventType === type))) {
      const path = `objects/${instance.object.name}/${event}_0.gml`;
      scripts[path] ??= new vm.Script(`with (self) {${read(path)}}`, path);
      scripts[path].runInContext(Object.assign(game.as(instance), assets));
    }
  };
  return { run, named: (name) => instances.filter(({ object }) => object.name === name) };
}

for (const [name, target] of Object.entries(targets)) {
  describe(name, () => {
    cases(() => start(target));

    it("runs the samples of its page", () => {
      const page = readFileSync(new URL("../../../docs/gamemaker-extension.md", import.meta.url), "utf8");
      const [laser, push, walk] = [...page.matchAll(/```gml\n(.*?)```/gs)].map(([, code]) => code);
      const lines = [];
      const game = start(target, { draw_line: (...ends) => lines.push(ends), mouse_x: 200, mouse_y: 0 });
      const names = { obj_wall: game.object(), obj_ledge: game.object(), par_pushable: game.object() };
      names.tilemap = game.tilemap(game.tileset(16, () => true), 0, 16, [Array(9).fill(1)]);
      const sprite_index = game.sprite({ width: 16, height: 16 });
      const put = (object, x, hsp) => game.create(object, { sprite_index, x, hsp, vsp: 0 });
      const [block, player] = [put(names.obj_wall, 9.75, 0.5), put(names.par_pushable, 25.75, 0)];
      put(names.obj_wall, 96, 0);
      for (const [code, instance] of [[push, block], [walk, player], [laser, player]]) {
        vm.runInContext(`with (self) {${code}}`, Object.assign(game.as(instance), names));
      }
      assert.deepEqual([block.x, player.x, player.y, player.vsp, lines], [10.25, 26.25, 0, 0, [[26.25, 0, 96, 0]]]);
    });

    it("plays the demo", () => {
      const lines = [];
      const nothing = () => undefined;
      const { run, named } = demo(target, {
        keyboard_check: () => false, mouse_x: 300, mouse_y: 170, draw_line: (...ends) => lines.push(ends),
        draw_self: nothing, draw_set_colour: nothing, draw_text: nothing, c_red: 0, c_yellow: 0, c_white: 0,
      });
      const [[block], [player], crates] = ["block", "player", "crate"].map((part) => named(`obj_abut_${part}`));
      run("Create", 0);
      for (let frame = 0; frame < 2000 && block.hsp > 0; frame++) run("Step", 3);
      assert.deepEqual([block, player, ...crates].map(({ x }) => x), [180, 212, 228, 244]);
      run("Draw", 8);
      assert.ok(Math.abs(Math.hypot(lines[0][2] - 300, lines[0][3] - 170) - 40) < 4, "the laser ends on the star");
    });
  });
}

it("says so if the library has not loaded", () => {
  const broken = () => assert.fail("bad magic number");
  for (const [library, cause] of [[{}, /not defined/], [{ __abut_call: () => 0 }, /missing/], [{ __abut_call: broken }, /magic/]]) {
    const game = start({ load: () => library, store: Number });
    assert.throws(() => game.as({}).abut_collision_line_point(0, 0, 1, 1, [], true, true), (error) =>
      error.includes("library did not load") && cause.test(error));
  }
});
