import { startSamples } from "./code.js";
import { keyOf } from "./controls.js";
import { find } from "./dom.js";
import { startEngine } from "./engine.js";
import { OwnLevel } from "./level.js";
import { Stage } from "./stage.js";

const FRAME = 1000 / 60;

function run(stages: Stage[]): void {
  let last = 0;
  let owed = 0;
  const tick = (now: number): void => {
    // A 60 Hz display gets exactly one step for each picture, and a slow machine slows the game.
    owed += Math.abs(now - last - FRAME) < 1 ? FRAME : now - last;
    last = now;
    const steps = Math.min(Math.floor(owed / FRAME), 3);
    owed %= FRAME;
    if (steps > 0) for (const stage of stages) stage.advance(steps);
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}

async function start(): Promise<void> {
  startSamples();
  const engine = await startEngine();
  const stageOf = (id: string): Stage => new Stage(engine, find(document, `#${id} .stage`, HTMLElement));
  const [course, own] = [stageOf("course"), stageOf("own")];
  new OwnLevel(engine, find(document, "#own", HTMLElement), own);

  const tabs = document.querySelectorAll<HTMLButtonElement>("button[data-scene]");
  for (const tab of tabs) {
    tab.onclick = () => {
      for (const each of tabs) each.ariaPressed = String(each === tab);
      course.open(tab.dataset.scene ?? "");
      course.root.focus({ preventScroll: true });
    };
  }

  // Running left or right needs no click first. Up, down and Space scroll the page until then.
  document.onkeydown = (event) => {
    const key = keyOf(event);
    const stage = [course, own].find((each) => each.seen >= 0.5);
    if (
      !stage ||
      (key !== "A" && key !== "D") ||
      event.defaultPrevented ||
      event.target instanceof HTMLSelectElement
    )
      return;
    stage.root.focus({ preventScroll: true });
    stage.controls.press(key);
  };
  run([stageOf("laser"), stageOf("blocks"), course, own]);
}

start().catch((error: unknown) => {
  find(document, "#trouble", HTMLElement).textContent =
    `The demonstrations could not start. They need a web server, and a browser from 2023 or later. (${String(error)})`;
});
