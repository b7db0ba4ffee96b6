// One of the page's pictures, with its status and its keys. The element's data attributes say what it shows.
import { Controls, KEYS } from "./controls.js";
import { find, make } from "./dom.js";
import type { Engine, Functions } from "./engine.js";

/** In the order of the playground's `Command`. */
const COMMANDS = ["Q", "E", "T", "G"];
const NARROW = 600;
/** The demonstrations are 640 px wide, and the playground's camera zooms by quarters. */
const ZOOM_STEP = 160;
export const OWN_LEVEL = "level";

interface Description {
  caption: string;
  status: string;
  player?: { x: number; y: number };
  hints: [keys: string, action: string][];
}

let slots = 0;

export class Stage {
  readonly #slot = slots++;
  readonly #call: Functions;
  readonly #canvas: HTMLCanvasElement;
  readonly #pen: CanvasRenderingContext2D;
  readonly controls: Controls;
  /** It has a player to follow, rather than a whole scene to show. */
  readonly isPlayed: boolean;
  /** How much of it is on the screen, from 0 to 1. */
  seen = 0;
  #scene = "";
  #paused = false;
  #hints = "";
  /** The picture's width in its own pixels, and the parts of the world that it shows one under another. */
  #width = 1;
  #parts: number[][] = [];
  #isPointedAt = false;

  constructor(
    private readonly engine: Engine,
    readonly root: HTMLElement,
  ) {
    this.#call = engine.host.exports;
    this.isPlayed = root.classList.contains("played");
    root.append(find(document, "#stage", HTMLTemplateElement).content.cloneNode(true));
    this.#canvas = find(root, "canvas", HTMLCanvasElement);
    const pen = this.#canvas.getContext("2d");
    if (!pen) throw new Error("There is no canvas to draw on.");
    this.#pen = pen;
    this.#listenToPointer();
    this.controls = new Controls(root, (key) => {
      this.#press(key);
    });
    new ResizeObserver(() => {
      this.#resize();
    }).observe(this.#canvas);
    new IntersectionObserver((entries) => (this.seen = entries.at(-1)?.intersectionRatio ?? 0), {
      threshold: [0, 0.01, 0.5],
    }).observe(this.#canvas);
    if (root.dataset.scene) this.open(root.dataset.scene);
  }

  open(scene: string): void {
    this.#scene = scene;
    this.engine.host.run(() => {
      this.#call.open(this.#slot);
    }, [scene]);
    for (const key of this.root.dataset.press ?? "") this.#press(key);
    this.#resize();
  }

  /** Goes on in the level as it has just been loaded again. */
  resume(): void {
    this.#call.resume(this.#slot);
    this.#draw();
  }

  advance(steps: number): void {
    if (this.seen === 0 || this.#paused || this.#scene === "") return;
    const { controls } = this;
    for (let i = 0; i < steps; i++) {
      const [x, y] = [controls.axis("A", "D"), controls.axis("W", "S")];
      const jump = controls.isDown("Space") || controls.isDown("W");
      this.#call.step(
        this.#slot,
        x,
        y,
        jump,
        controls.isDown("Click"),
        controls.isDown("F"),
        controls.isDown("Z"),
      );
      controls.endStep();
    }
    this.#draw();
  }

  #press(key: string): void {
    if (COMMANDS.includes(key)) this.#call.command(this.#slot, COMMANDS.indexOf(key));
    if (key === "R") this.open(this.#scene);
    if (key === "P") this.#paused = !this.#paused;
    if (this.isPlayed && (key === "+" || key === "−"))
      this.#call.zoom(this.#slot, key === "+" ? 1.5 : 1 / 1.5);
    if (this.#paused) this.#draw();
  }

  #listenToPointer(): void {
    const follow = (event: PointerEvent): void => {
      const scale = this.#width / this.#canvas.clientWidth;
      this.#call.point(this.#slot, event.offsetX * scale, event.offsetY * scale);
      this.#call.pan(this.#slot, this.isPlayed && event.buttons > 1);
      this.#isPointedAt = event.type !== "pointerleave";
      if (this.#paused) this.#draw();
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
      this.#canvas.addEventListener(type, follow);
    }
  }

  #resize(): void {
    const canvas = this.#canvas;
    const { clientWidth, clientHeight } = canvas;
    if (clientWidth === 0 || this.#scene === "") return;
    const parts = clientWidth < NARROW ? (this.root.dataset.narrow?.split(";") ?? []) : [];
    this.#parts = parts.map((part) => part.trim().split(" ").map(Number));
    const height = this.#parts.reduce((sum, [, , w = 1, h = 0]) => sum + h / w, 0);
    canvas.style.aspectRatio = height > 0 ? String(1 / height) : "";

    this.#width = this.isPlayed ? clientWidth : Math.max(3, Math.round(clientWidth / ZOOM_STEP)) * ZOOM_STEP;
    canvas.width = Math.round(clientWidth * devicePixelRatio);
    canvas.height = Math.round(clientHeight * devicePixelRatio);
    // A pixel to spare, lest the rounding of the canvas's height cost a step of zoom.
    this.#call.resize(
      this.#slot,
      this.#width,
      ((clientHeight + 1) * this.#width) / clientWidth,
      this.isPlayed ? 17.5 : 0,
    );
    this.#draw();
  }

  #draw(): void {
    this.engine.painter.paint(this.#pen, this.#canvas.width / this.#width, () => {
      const isLabelled = this.#isPointedAt && (this.#scene === OWN_LEVEL || this.#paused);
      if (this.#parts.length === 0) this.#call.draw(this.#slot, isLabelled);
      let top = 0;
      for (const [x = 0, y = 0, w = 1, h = 0] of this.#parts) {
        this.#call.draw_part(this.#slot, top, this.#width, x, y, w, h);
        top += (h * this.#width) / w;
      }
    });
    this.#describe();
  }

  #describe(): void {
    const { caption, status, player, hints } = this.engine.host.run(() => {
      this.#call.describe(this.#slot);
    }) as Description;
    const write = (selector: string, text: string): void => {
      const element = find(this.root, selector, HTMLElement);
      if (element.textContent !== text) element.textContent = text;
    };
    write(".caption", caption);
    write(".status", this.#paused ? `${status}, paused` : status);
    write(".place", player && this.isPlayed ? `x ${player.x.toFixed(2)}, y ${player.y.toFixed(2)}` : "");

    if (hints.join() === this.#hints) return;
    this.#hints = hints.join();
    if (this.isPlayed) hints.push(["+ −", "zoom"]);
    hints.push(["P", "pause"], ["R", "restart"]);
    find(this.root, ".hints", HTMLElement).replaceChildren(...hints.map((each) => hint(each, this.isPlayed)));
  }
}

/** Each key that it names is a button too, for a screen with no keyboard. */
function hint([keys, action]: [string, string], isPlayed: boolean): HTMLElement {
  const isTouched = matchMedia("(pointer: coarse)").matches;
  const caps = keys.split(" ").map((key) => {
    if (!KEYS.has(key)) return make("kbd", "", isTouched ? (key === "Click" ? "Tap" : "Drag") : key);
    const button = make("button", "", key);
    button.dataset.key = key;
    button.ariaLabel = `${key}: ${action}`;
    return button;
  });
  // The pad does the running, and on a demonstration a finger only aims.
  const needsDesk = ["A D", "W A S D", "S", "Space"].includes(keys) || (keys === "Click" && !isPlayed);
  return make("li", needsDesk ? "for-keyboards" : "", ...caps, action);
}
