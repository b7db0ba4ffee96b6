// abut beside the physics engines that web games use, in one run. scripts/bench-js runs it.
import os from "node:os";
import { abut } from "./abut.js";
import { box2d } from "./box2d.js";
import { planck } from "./planck.js";
import { rapier } from "./rapier.js";
import { boxes, FRAMES, hills, rays, walkers } from "./scenes.js";

const ROUNDS = 7;
const libraries = [abut, box2d, rapier, planck];

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Each contestant's `run` does `count` operations, and gives a figure by which to compare their answers. */
function race(title, figure, count, contestants) {
  for (let round = 0; round < ROUNDS; round++) {
    for (const each of contestants) {
      const start = cpuSeconds();
      each.answer = each.run();
      each.time = Math.min(each.time ?? Infinity, ((cpuSeconds() - start) * 1e9) / count);
    }
  }
  console.log(`\n${title}`);
  const rows = contestants.map(({ name, time, answer }) => [
    name,
    { ns: Math.round(time), "times abut": +(time / contestants[0].time).toFixed(1), [figure]: answer },
  ]);
  console.table(Object.fromEntries(rows));
}

const entries = (job, ...scene) =>
  libraries.flatMap((library) =>
    Object.entries(library[job]).map(([way, make]) => ({
      name: `${library.name}: ${way}`,
      run: make(...scene),
    })),
  );

console.log(`Node ${process.version}, ${os.cpus()[0].model}; CPU time, the best of ${ROUNDS} rounds`);
race("The nearest hit of a 300 px ray among 10,000 boxes", "hits", rays.length, entries("rays", boxes, rays));
race("A step of a capsule on slopes", "px walked", walkers.length * FRAMES, entries("steps", hills, walkers));
