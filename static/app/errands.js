// Work that Python cannot do itself, because it means waiting, or may take all the memory there is.
// scorekeeper/phone/errands.py asks for it.
import { ask } from "./messages.js";
import { fileAt } from "./release.js";
import { showProgress } from "./screens.js";

/** @import { Errand } from "./messages.js" */
/** @import { Release } from "./release.js" */

const WORKBOOK_MS = 60_000;

/** @type {Record<string, (data: Uint8Array<ArrayBuffer>, release: Release) => Promise<Uint8Array>>} */
const ERRANDS = {
  download: async (path, release) =>
    new Uint8Array(await (await fetchShown(release, new TextDecoder().decode(path))).arrayBuffer()),
  workbook: (data) => inOwnWorker("workbook-worker.js", data, WORKBOOK_MS),
};

/**
 * @param {Errand} errand
 * @param {Release} release
 */
export const run = ({ name, data }, release) => ERRANDS[name](data, release).catch(() => null);

/**
 * @param {Release} release
 * @param {string} path
 */
function fetchShown(release, path) {
  const { size, part } = release.files[path];
  let arrived = 0;
  return fileAt(release, path, (bytes) => {
    arrived += bytes;
    showProgress(`Downloading ${part}, this once…`, arrived / size);
  }).finally(() => showProgress(""));
}

/**
 * The worker is thrown away afterwards, with all its memory.
 * @param {string} script
 * @param {unknown} question
 * @param {number} limit in milliseconds
 * @returns {Promise<Uint8Array>}
 */
function inOwnWorker(script, question, limit) {
  const worker = new Worker(new URL(script, import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onerror = reject;
    setTimeout(reject, limit);
    ask(worker, question).then(resolve, reject);
  }).finally(() => worker.terminate());
}
