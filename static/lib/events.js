// How a module tells those above it that something has happened.
/** @import { Events } from "./event-types.js" */

const target = new EventTarget();

/** @type {<Name extends keyof Events>(name: Name, ...detail: Events[Name]) => void} */
export const emit = (name, ...detail) => void target.dispatchEvent(new CustomEvent(name, { detail }));

/** @type {<Name extends keyof Events>(names: Name | Name[], listener: (...detail: Events[Name]) => unknown) => void} */
export const on = (names, listener) => {
  for (const name of Array.isArray(names) ? names : [names]) {
    target.addEventListener(name, (event) => listener(.../** @type {CustomEvent} */ (event).detail));
  }
};
