// The database as IndexedDB holds it. This is a released format: see docs/phone.md.
import { NAME } from "./release.js";

/**
 * @typedef {object} Stored
 * @property {Uint8Array<ArrayBuffer>[]} chunks the SQLite file, in order
 * @property {string | undefined} stamp of the last write
 *
 * @typedef {object} Change
 * @property {Map<number, Uint8Array>} chunks those that differ
 * @property {number} count how many the file now has
 * @property {Copy[]} copies to be added
 *
 * @typedef {object} Copy The database as it was before an upgrade or a restore.
 * @property {string} name
 * @property {number} at
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

export const CHUNK_BYTES = 16_384;
const COPIES_KEPT = 3;
const STORES = ["chunks", "copies", "facts"];

/** Another tab has written since this one read. */
export class OvertakenError extends Error {}

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => {
    for (const name of STORES) opening.result.createObjectStore(name, { autoIncrement: name === "copies" });
  };
  return resultOf(opening).then((database) => Object.assign(database, { onversionchange: () => database.close() }));
}

/**
 * Settles once all of the work is on the disk, or none. It is tried twice, because iOS drops
 * connections in the background.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Record<string, IDBObjectStore>) => Promise<T>} work
 */
function transact(mode, work) {
  async function attempt() {
    connection ??= connect();
    const transaction = (await connection).transaction(STORES, mode, { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
    worked.catch(() => transaction.abort()).catch(() => {});
    return (await Promise.all([worked, committed]))[0];
  }
  return attempt().catch(() => {
    connection?.then((database) => database.close()).catch(() => {});
    connection = null;
    return attempt();
  });
}

/** @returns {Promise<Stored>} */
export const readDatabase = () =>
  transact("readonly", async ({ chunks, facts }) => ({
    stamp: await resultOf(facts.get("stamp")),
    chunks: await resultOf(chunks.getAll()),
  }));

/** @returns {Promise<Copy[]>} the oldest first */
export const readCopies = () => transact("readonly", ({ copies }) => resultOf(copies.getAll()));

/**
 * @param {Change} change
 * @param {string | undefined} was the stamp of the database to which it was made
 * @returns {Promise<string>} the new stamp
 */
export function writeDatabase(change, was) {
  const stamp = crypto.randomUUID();
  return transact("readwrite", async ({ chunks, copies, facts }) => {
    const found = await resultOf(facts.get("stamp"));
    if (found === stamp) return stamp; // The first try did get through.
    if (found !== was) throw new OvertakenError();
    facts.put(stamp, "stamp");
    for (const [index, chunk] of change.chunks) chunks.put(chunk, index);
    chunks.delete(IDBKeyRange.lowerBound(change.count));
    for (const copy of change.copies) {
      copies.add(copy);
      for (const key of (await resultOf(copies.getAllKeys())).slice(0, -COPIES_KEPT)) copies.delete(key);
    }
    return stamp;
  });
}
