// Where a level's files come from.

export type Contents = string | Uint8Array | ArrayBuffer;

/**
 * Gives a file, or nothing if there is no such file. It is asked for the path that is being loaded, and then for
 * those that the level refers to: joined to that path, with "/" between folders and ".." worked out.
 */
export type ReadFile = (path: string) => Contents | null | undefined;

/** Files by their paths, or a function that reads them. */
export type Files = Readonly<Record<string, Contents>> | ReadonlyMap<string, Contents> | ReadFile;

/**
 * Each list names what takes that role: a kind, a layer, "layer:kind", a body, a property that is true, or
 * "property=value". If `solid` is empty, roles are guessed for whatever was not named. The rest become sensors,
 * except that tiles of no kind are left out.
 */
export interface LoadOptions {
  /** The room or level of a project. With none, the first that has anything solid. */
  level?: string;
  solid?: readonly string[];
  /** Solid from above only. */
  oneWay?: readonly string[];
  actor?: readonly string[];
  crate?: readonly string[];
  sensor?: readonly string[];
}

/** @internal Finds files as an editor's own disk may: in another letter case, or with accents encoded another way. */
export function finder<File>(files: Iterable<readonly [string, File]>): (path: string) => File | undefined {
  const fold = (path: string): string =>
    path.replaceAll("\\", "/").replace(/^\.\//, "").normalize().toLowerCase();
  const exact = new Map(files);
  const alike = new Map([...exact].map(([path, file]) => [fold(path), file]));
  return (path) => exact.get(path) ?? alike.get(fold(path));
}

/** @internal The loader cannot wait, so it is tried again and again until it asks for no file that is new. */
export async function whenFetched<Result>(
  attempt: (read: ReadFile) => Result,
  fetchFile: (path: string) => Promise<Contents | undefined>,
  known = new Map<string, Contents | undefined>(),
): Promise<Result> {
  for (;;) {
    const wanted = new Set<string>();
    try {
      const result = attempt((path) => {
        if (!known.has(path)) wanted.add(path);
        return known.get(path);
      });
      if (wanted.size === 0) return result;
    } catch (error) {
      if (wanted.size === 0) throw error;
    }
    await Promise.all([...wanted].map(async (path) => known.set(path, await fetchFile(path))));
  }
}

/** @internal The loader's message, in words that suit files which came from anywhere. */
export const reworded = (message: string): string =>
  message.replace("the game's `read` function has no such file", "there is no such file");
