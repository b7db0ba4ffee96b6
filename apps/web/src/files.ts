// The files that the user has dropped or picked. They are read only when the loader asks, and never leave the page.
import { type Contents, finder, type ReadFile, whenFetched } from "../../../bindings/js/src/files.js";

export type Picked = Map<string, () => Promise<File>>;

const PROJECT = /\.(yyp|ldtk|tmx|tmj)$/i;
/** From the likeliest to be the level. */
const LEVELS = [PROJECT, /\.json$/i, /\.png$/i];
const MOST_BYTES = 128 * 2 ** 20;

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const isProject = (path: string): boolean => PROJECT.test(path);

export const fromList = (files: Iterable<File>): Picked =>
  new Map([...files].map((file) => [file.webkitRelativePath || file.name, () => Promise.resolve(file)]));

export async function fromDrop(drop: DataTransfer): Promise<Picked> {
  const entries = [...drop.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return fromList(drop.files);
  const picked: Picked = new Map();
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.isFile) {
      picked.set(entry.fullPath.slice(1), () => new Promise((entry as FileSystemFileEntry).file.bind(entry)));
    } else if (entry.name !== ".git" && entry.name !== "node_modules") {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      for (;;) {
        const some = await new Promise(reader.readEntries.bind(reader));
        if (some.length === 0) return;
        await Promise.all(some.map(visit));
      }
    }
  };
  await Promise.all(entries.map(visit));
  return picked;
}

/** The files that may be levels, the shallowest first. With none, all of them: the loader will say what is wrong. */
export function candidates(picked: Picked): string[] {
  const depth = (path: string): number => path.split("/").length;
  const paths = [...picked.keys()]
    .filter((path) => !/(^|\/)\./.test(path))
    .sort((a, b) => depth(a) - depth(b) || a.localeCompare(b));
  const found = LEVELS.map((pattern) => paths.filter((path) => pattern.test(path))).find(
    (some) => some.length > 0,
  );
  return found ?? paths.slice(0, 100);
}

export class Folder {
  readonly #read = new Map<string, Contents | undefined>();
  readonly #find: (path: string) => string | undefined;

  constructor(readonly picked: Picked) {
    const find = finder([...picked.keys()].map((path) => [path, path] as const));
    // Files picked one by one have no folders, so they go by their names alone.
    this.#find = (path) => find(path) ?? find(nameOf(path));
  }

  /** Whether the loader has asked in vain for a file of one of these names. */
  lacks(paths: Iterable<string>): boolean {
    const names = new Set([...paths].map((path) => nameOf(path).toLowerCase()));
    return this.missing.some((path) => names.has(nameOf(path).toLowerCase()));
  }

  get missing(): string[] {
    return [...this.#read].flatMap(([path, contents]) => (contents === undefined ? [path] : []));
  }

  /** Tries until every file that `attempt` asks for has been read. */
  use<Result>(attempt: (read: ReadFile) => Result): Promise<Result> {
    return whenFetched(attempt, (path) => this.#readWithKin(path), this.#read);
  }

  /** A GameMaker room needs hundreds of files, and each one that is missed costs another try. */
  async #readWithKin(wanted: string): Promise<Contents | undefined> {
    const path = this.#find(wanted);
    if (path === undefined) return undefined;
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const isKin = (other: string): boolean =>
      path.endsWith(".yy")
        ? other.endsWith(".yy")
        : /sprites\/[^/]+\/$/.test(folder) && other.startsWith(folder);
    const kin = [...this.picked.keys()].filter((other) => isKin(other) && !this.#read.has(other));
    await Promise.allSettled(kin.map(async (other) => this.#read.set(other, await this.#contents(other))));
    return this.#read.get(path) ?? this.#contents(path);
  }

  async #contents(path: string): Promise<Contents | undefined> {
    try {
      const file = await this.picked.get(path)?.();
      if (file && file.size > MOST_BYTES) throw new Error("past the limit of 128 MiB for a file");
      return await file?.arrayBuffer();
    } catch (error) {
      throw new Error(`${path}: ${(error as Error).message}`, { cause: error });
    }
  }
}
