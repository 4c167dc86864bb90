// Starts Python in a worker, from the release's own files.
import { SITE } from "./release.js";

/**
 * @typedef {object} Pyodide As much of it as we use.
 * @property {any} FS
 * @property {(name: string) => any} pyimport
 * @property {(code: string) => any} runPython
 * @property {(value: unknown) => any} toPy
 * @property {(archive: ArrayBuffer, format: string) => void} unpackArchive
 */

const LIBRARIES = "/lib/libraries.zip";

/** @param {string} name */
const archive = async (name) => (await fetch(`${SITE}python/${name}.zip`)).arrayBuffer();

/**
 * @param {string[]} names the archives to unpack. libraries.zip is imported from as it is.
 * @returns {Promise<Pyodide>}
 */
export async function startPython(names) {
  const { loadPyodide } = await import(`${SITE}python/pyodide.mjs`);
  // The bytecode has no docstrings, which some libraries must be told.
  const env = { PYTHONOPTIMIZE: "2", PYTHONPATH: LIBRARIES };
  const [pyodide, ...archives] = await Promise.all([loadPyodide({ env }), ...names.map(archive)]);
  for (const [at, name] of names.entries()) {
    if (name === "libraries") pyodide.FS.writeFile(LIBRARIES, new Uint8Array(archives[at]), { canOwn: true });
    else pyodide.unpackArchive(archives[at], "zip");
  }
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  return pyodide;
}
