// The user's own level: which file and room, what blocks in it, and the options that say so.
import { type LoadOptions, reworded } from "../../../bindings/js/src/files.js";
import { optionArguments } from "../../../bindings/js/src/host.js";
import { loadingCode, show } from "./code.js";
import { find, make } from "./dom.js";
import type { Engine } from "./engine.js";
import { candidates, Folder, fromDrop, fromList, isProject, type Picked } from "./files.js";
import { commonUse, type Group, groupsOf, optionsFor, playsAlike, type Summary, type Use } from "./roles.js";
import { OWN_LEVEL, type Stage } from "./stage.js";

const WORDS = {
  solid: "solid",
  oneWay: "one-way",
  actor: "actor",
  crate: "crate",
  sensor: "off",
  mixed: "partly",
};
const MOST_CHIPS = 400;
const next = (use: Group["use"]): Use => (use === "solid" ? "oneWay" : use === "oneWay" ? "sensor" : "solid");

export class OwnLevel {
  #folder = new Folder(new Map());
  /** The last error was for want of a file, which may be dropped next. */
  #isIncomplete = false;
  /** Each job waits for the one before, since they share the engine's one level. */
  #jobs = Promise.resolve();
  #path = "";
  /** The room, where a project has several. */
  #roomOption: LoadOptions = {};
  #level: Summary | undefined;
  #byShapes = false;
  readonly #file: HTMLSelectElement;
  readonly #room: HTMLSelectElement;

  constructor(
    private readonly engine: Engine,
    private readonly root: HTMLElement,
    private readonly stage: Stage,
  ) {
    this.#file = find(root, "#file", HTMLSelectElement);
    this.#room = find(root, "#room", HTMLSelectElement);
    this.#file.onchange = () => {
      const path = this.#file.value;
      this.#queue(() => this.#openFile(path));
    };
    this.#room.onchange = () => {
      const room = this.#room.value;
      this.#queue(() => this.#openRoom(room));
    };
    for (const input of root.querySelectorAll("input")) {
      input.onchange = () => {
        const picked = fromList(input.files ?? []);
        input.value = "";
        this.#queue(() => this.#take(picked));
      };
    }
    document.ondragover =
      document.ondragleave =
      document.ondrop =
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          document.body.classList.toggle("dragging", event.type === "dragover");
          if (event.type !== "drop") return;
          const picked = fromDrop(event.dataTransfer);
          root.scrollIntoView();
          this.#queue(async () => this.#take(await picked));
        };
  }

  #queue(job: () => Promise<void>): void {
    this.#jobs = this.#jobs.then(async () => {
      const alert = find(this.root, ".error", HTMLElement);
      this.root.ariaBusy = "true";
      try {
        await job();
        alert.textContent = "";
        this.#isIncomplete = false;
      } catch (error) {
        const { message } = error as Error;
        this.#isIncomplete = this.#folder.missing.some((path) => message.includes(path));
        alert.textContent =
          message + (this.#isIncomplete ? ". Add it, or give the whole project's folder." : "");
        alert.scrollIntoView({ block: "nearest" });
      }
      this.root.ariaBusy = "false";
    });
  }

  #run<Result extends object>(name: "load" | "list", options: LoadOptions = {}): Promise<Result> {
    const { host } = this.engine;
    return this.#folder.use((read) => {
      const result = host.run(host.exports[name], [this.#path, ...optionArguments(options)], read);
      if (typeof result === "string") throw new Error(reworded(result));
      return result as Result;
    });
  }

  async #take(picked: Picked): Promise<void> {
    // A whole project that happens to hold the missing file starts afresh.
    const holdsLevel =
      this.#folder.picked.has(candidates(picked)[0] ?? "") || [...picked.keys()].some(isProject);
    if (this.#isIncomplete && !holdsLevel && this.#folder.lacks(picked.keys())) {
      this.#folder = new Folder(new Map([...this.#folder.picked, ...picked]));
      return this.#openFile(this.#path);
    }
    const paths = candidates(picked);
    const [first] = paths;
    if (first === undefined) throw new Error("There are no files in that.");
    this.#folder = new Folder(picked);
    fill(this.#file, paths);
    // A map and its tile sets may all be JSON, so the first that reads as a level is taken.
    for (this.#path of paths.slice(0, 50)) {
      if (await this.#run("list").then(Boolean, () => false)) return this.#openFile(this.#path);
    }
    return this.#openFile(first);
  }

  async #openFile(path: string): Promise<void> {
    this.#close();
    this.#path = this.#file.value = path;
    fill(this.#room, []);
    fill(this.#room, await this.#run<string[]>("list"));
    await this.#openRoom("");
  }

  #close(): void {
    this.#level = undefined;
    this.root.classList.remove("open");
  }

  /** The guess is put into words if that can be done exactly, since a game should name its solids. */
  async #openRoom(room: string): Promise<void> {
    this.#close();
    this.#room.value = room;
    const guessed = await this.#run<Summary>("load", room === "" ? {} : { level: room });
    this.#room.value = guessed.name;
    this.#roomOption = this.#room.length > 0 ? { level: guessed.name } : {};
    const [level, options] = (await this.#named(guessed)) ?? [
      await this.#run<Summary>("load", this.#roomOption),
      this.#roomOption,
    ];
    this.root.classList.add("open");
    this.stage.open(OWN_LEVEL);
    this.#show(level, options, guessed.guesses);
    if (document.activeElement?.tagName !== "SELECT") this.stage.root.focus();
  }

  async #named(guessed: Summary): Promise<[Summary, LoadOptions] | null> {
    for (this.#byShapes of [false, true]) {
      const named = await this.#loadWith(guessed, groupsOf(guessed)).catch(() => null);
      if (named && playsAlike(named[0], guessed)) return named;
    }
    this.#byShapes = false;
    return null;
  }

  async #loadWith(level: Summary, groups: Group[]): Promise<[Summary, LoadOptions]> {
    const load = async (withSensors: boolean): Promise<[Summary, LoadOptions]> => {
      const options = {
        ...this.#roomOption,
        ...optionsFor(level, groups, { byShapes: this.#byShapes, withSensors }),
      };
      return [await this.#run<Summary>("load", options), options];
    };
    const brief = await load(false);
    const off = new Set(
      groups.filter(({ use }) => use === "sensor").map(({ layer, kind }) => `${layer}:${kind}`),
    );
    const isStubborn = ({ layer, kind, use }: Summary["bodies"][0]): boolean =>
      use !== "sensor" && off.has(`${layer}:${kind}`);
    return brief[0].bodies.some(isStubborn) ? load(true) : brief;
  }

  /** Gives the next use to a layer or a kind. */
  async #change(by: "layer" | "kind", name: string): Promise<void> {
    const before = this.#level;
    if (!before) return;
    const groups = groupsOf(before);
    const chosen = groups.filter((group) => group[by] === name);
    const use = next(commonUse(chosen.map((group) => group.use)));
    for (const group of chosen) group.use = use;
    // A picture is one mask, so its kinds are alternatives.
    const [level, options] = await this.#loadWith(
      before,
      chosen.length > 0 ? groups : [{ layer: "", kind: name, parts: [], use }],
    );
    this.stage.resume();
    this.#show(level, options, []);
  }

  #show(level: Summary, options: LoadOptions, guesses: string[]): void {
    this.#level = level;
    const groups = groupsOf(level);
    const focused = (document.activeElement as HTMLElement | null)?.dataset.chip;
    for (const by of ["layer", "kind"] as const) {
      const uses = new Map<string, Group["use"][]>();
      if (by === "kind" && level.format === "png")
        for (const kind of ["opaque", "dark", "light"]) uses.set(kind, []);
      for (const group of groups) uses.set(group[by], [...(uses.get(group[by]) ?? []), group.use]);
      const names = [...uses.keys()].filter((name) => name !== "").sort((a, b) => a.localeCompare(b));
      const chips = names.slice(0, MOST_CHIPS).map((name) => {
        const use = commonUse(uses.get(name) ?? []);
        const chip = make("button", `chip ${use}`, make("bdi", "", name), make("small", "", WORDS[use]));
        chip.dataset.chip = `${by}:${name}`;
        chip.onclick = () => {
          this.#queue(() => this.#change(by, name));
        };
        return chip;
      });
      const more = names.length > MOST_CHIPS ? [`and ${String(names.length - MOST_CHIPS)} more`] : [];
      find(this.root, `#${by}s`, HTMLElement).replaceChildren(...chips, ...more);
      chips.find((chip) => chip.dataset.chip === focused)?.focus({ preventScroll: true });
    }

    const notes = [...guesses, ...level.warnings].map((note) => make("li", "", reworded(note)));
    find(this.root, ".notes", HTMLElement).replaceChildren(...notes);
    const code = loadingCode(this.#path, options);
    for (const language of ["js", "cpp"] as const)
      show(find(this.root, `pre.${language}`, HTMLElement), code[language]);
  }
}

/** It shows only if there is a choice. */
function fill(select: HTMLSelectElement, names: string[]): void {
  select.replaceChildren();
  for (const name of names) select.add(new Option(name, name));
  if (select.parentElement) select.parentElement.hidden = names.length < 2;
}
