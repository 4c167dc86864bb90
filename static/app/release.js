// The files of a release, as the phone keeps them. Each is kept under its checksum, and only once
// that matches. So a download resumes where it was cut off, and a new release fetches what changed.

/**
 * @typedef {object} Release What `scorekeeper site` wrote.
 * @property {string} id
 * @property {Record<string, ReleaseFile>} files by their paths in the site
 *
 * @typedef {object} ReleaseFile
 * @property {string} sha256
 * @property {number} size
 * @property {string} type
 * @property {string} [part] what it is needed for, unless it comes with the first visit
 */

/** This script lies in static/RELEASE/app/. */
export const SITE = new URL("../../../", import.meta.url);
/** For all that is stored, since other sites may share the origin. */
export const NAME = `scorekeeper ${SITE.pathname}`;

const STALLED_MS = 30_000;
const AT_ONCE = 4;
const LARGE_BYTES = 200_000;

export class DownloadError extends Error {}

const openCache = () => caches.open(`${NAME} files`);
/** @param {ReleaseFile} file */
const keyOf = ({ sha256 }) => `${SITE}files/${sha256}`;
/** @param {string} part */
const markOf = (part) => `${SITE}parts/${part}`;

/**
 * From the phone, or else from the host.
 * @param {Release} release
 * @param {string} path
 * @param {(bytes: number) => void} [onBytes]
 */
export async function fileAt(release, path, onBytes) {
  const [cache, file] = [await openCache(), release.files[path]];
  const kept = await cache.match(keyOf(file));
  if (kept) return kept;
  const body = await checked(path, file, onBytes).catch((cause) => {
    throw new DownloadError(`${path} could not be downloaded.`, { cause });
  });
  const response = new Response(body, { headers: { "Content-Type": file.type } });
  await cache.put(keyOf(file), response.clone());
  if (file.part) await cache.put(markOf(file.part), new Response(""));
  return response;
}

/**
 * @param {string} path
 * @param {ReleaseFile} file
 * @param {(bytes: number) => void} [onBytes]
 */
async function checked(path, { sha256 }, onBytes) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED_MS);
  let stalled = watch();
  const response = await fetch(`${SITE}${path}?${sha256}`, { cache: "no-store", signal: stop.signal });
  if (!response.ok || !response.body) throw new Error(`The host answered ${response.status}.`);
  const pieces = [];
  for (const reader = response.body.getReader(); ; stalled = watch()) {
    const { value } = await reader.read();
    clearTimeout(stalled);
    if (!value) break;
    pieces.push(value);
    onBytes?.(value.length);
  }
  const body = await new Blob(pieces).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const found = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (found !== sha256) throw new Error("The host has another file there.");
  return body;
}

/**
 * Gets whatever the phone lacks of the first visit's files, and of the parts that it has used.
 * @param {Release} release
 * @param {(share: number) => void} [onProgress]
 */
export async function download(release, onProgress) {
  const kept = new Set((await (await openCache()).keys()).map(({ url }) => url));
  const wanted = Object.entries(release.files).filter(([, { part }]) => !part || kept.has(markOf(part)));
  const missing = wanted.filter(([, file]) => !kept.has(keyOf(file)));
  /** @param {typeof wanted} files */
  const sizeOf = (files) => files.reduce((sum, [, { size }]) => sum + size, 0);
  let left = sizeOf(missing);
  /** @param {number} bytes */
  const count = (bytes) => {
    left -= bytes;
    onProgress?.(1 - left / sizeOf(wanted));
  };
  count(0);
  /** @param {typeof wanted} files */
  async function line(files) {
    for (let next = files.pop(); next; next = files.pop()) await fileAt(release, next[0], count);
  }
  // Large files come one at a time, so that a cut wastes only part of one.
  const [large, small] = [true, false].map((is) => missing.filter(([, { size }]) => size > LARGE_BYTES === is));
  const lines = [line(large), ...Array.from({ length: AT_ONCE }, () => line(small))];
  await Promise.allSettled(lines); // None may still be running when the caller tries again.
  await Promise.all(lines);
}

/** @param {Release} release */
export async function dropOtherReleases(release) {
  const cache = await openCache();
  const ours = Object.values(release.files).flatMap((file) => [keyOf(file), markOf(file.part ?? "")]);
  const others = (await cache.keys()).filter(({ url }) => !ours.includes(url));
  await Promise.all(others.map((key) => cache.delete(key)));
}
