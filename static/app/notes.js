// What the shell remembers in localStorage. No score is lost if it is forgotten.
import { NAME } from "./release.js";

/** @typedef {"opens on" | "backed up at" | "advised" | "said ready" | "sharing"} Note */

/** @param {Note} note */
export function recall(note) {
  try {
    return localStorage.getItem(`${NAME} ${note}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Note} note
 * @param {string} value
 */
export function remember(note, value) {
  try {
    localStorage.setItem(`${NAME} ${note}`, value);
  } catch {
    // Storage is full, or switched off.
  }
}
