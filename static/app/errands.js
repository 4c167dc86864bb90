// Work that Python cannot do itself, because it means waiting, or may take all the memory there is.
// scorekeeper/phone/errands.py asks for it.
import { ask } from "./messages.js";
import { fileAt } from "./release.js";
import { showProgress } from "./screens.js";

/** @import { Errand } from "./messages.js" */
/** @import { Release } from "./release.js" */

const WORKBOOK_MS = 60_000;
const PHOTO_MS = 120_000;

/** @type {Record<string, (data: Uint8Array<ArrayBuffer>, release: Release) => Promise<Uint8Array>>} */
const ERRANDS = {
  async download(data, release) {
    const path = new TextDecoder().decode(data);
    const [file] = await fetchShown(release, [path], `${release.files[path].part}`);
    return new Uint8Array(await file.arrayBuffer());
  },
  async "photo reader"(_, release) {
    const paths = Object.keys(release.files).filter((path) => release.files[path].part === "photos");
    await fetchShown(release, ["python/search.zip", ...paths], "the photo reader");
    return Uint8Array.of(1);
  },
  photo: (data) => inOwnWorker("photo-worker.js", data, PHOTO_MS),
  workbook: (data) => inOwnWorker("workbook-worker.js", data, WORKBOOK_MS),
};

/** @type {Promise<Uint8Array | null>} */
let last = Promise.resolve(null);

/**
 * One at a time, so that a second try neither downloads twice nor takes twice the memory.
 * @param {Errand} errand
 * @param {Release} release
 */
export function run({ name, data }, release) {
  last = last.then(() => ERRANDS[name](data, release)).catch(() => null);
  return last;
}

/**
 * @param {Release} release
 * @param {string[]} paths
 * @param {string} what
 */
async function fetchShown(release, paths, what) {
  const size = paths.reduce((sum, path) => sum + release.files[path].size, 0);
  let arrived = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    arrived += bytes;
    showProgress(`Downloading ${what}, this once…`, arrived / size);
  };
  try {
    const files = [];
    for (const path of paths) files.push(await fileAt(release, path, count));
    return files;
  } finally {
    showProgress("");
  }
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
