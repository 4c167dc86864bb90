// What the phone keeps. Its storage may be full or switched off, and values then last as long as the page.
import { emit } from "./events.js";

/** @type {Map<string, unknown>} */
const unstored = new Map();

/** @type {(key: string, value: unknown) => boolean} */
function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Kept scorecards give way to anything else, since the server has them too.
function dropScorecards() {
  try {
    return (
      Object.keys(localStorage)
        .filter((key) => key.startsWith("scorecard "))
        .map((key) => write(key, null)).length > 0
    );
  } catch {
    return false;
  }
}

/** @type {(key: string, value: unknown) => boolean} */
const squeezeIn = (key, value) => write(key, value) || (dropScorecards() && write(key, value));

/**
 * @template T
 * @typedef {{ get(): T | null, set(value: T | null): void }} Stored
 */

/**
 * @template T
 * @typedef {{ leave(value: T): void, peek(): T | null, take(): T | null }} Note
 */

/**
 * One value in localStorage. Null is no value.
 * @template T
 * @param {string} key
 * @returns {Stored<T>}
 */
export const stored = (key) => ({
  get() {
    if (unstored.has(key)) return unstored.get(key);
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  },
  set(value) {
    if (squeezeIn(key, value)) return void unstored.delete(key);
    unstored.set(key, value);
    emit("storage-failed");
  },
});

/**
 * One value that lasts as long as the tab, and is gone once it has been taken.
 * @template T
 * @param {string} key
 * @returns {Note<T>}
 */
export const tabNote = (key) => ({
  leave(value) {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is switched off.
    }
  },
  peek() {
    try {
      return JSON.parse(sessionStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  },
  take() {
    const value = this.peek();
    if (value !== null) sessionStorage.removeItem(key);
    return value;
  },
});

export const unstoredKeys = () => [...unstored.keys()];

/** @param {number} characters */
export const hasRoomFor = (characters) => squeezeIn("room", " ".repeat(characters)) && write("room", null);
