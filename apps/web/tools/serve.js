import { preview } from "vite";

/**
 * Serves a folder's files as they are, to this machine alone.
 * @param {string} folder
 * @param {number} port 0 for any that is free
 */
export async function serve(folder, port = 0) {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port },
  });
  return { url: server.resolvedUrls?.local[0], close: () => server.close() };
}
