// The second half of a double tap would land on whatever has taken the first button's place.
import { closest } from "./dom.js";

const [MS, PX] = [400, 30];
const SOON_GONE = ":is(#waiting, #question, #own-controls, #controls, #unfolded) :is(a, button)";
/** @type {MouseEvent | null} */
let first = null;

/** @param {MouseEvent} tap */
export const isSecondTap = (tap) =>
  first !== null &&
  tap.timeStamp - first.timeStamp < MS &&
  Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < PX;

/** @param {MouseEvent | null} tap One whose second half is to be ignored. */
export function guardAfter(tap) {
  first = tap;
}

/** @param {MouseEvent} tap */
function onTap(tap) {
  const isIgnored = tap.detail > 0 && isSecondTap(tap);
  guardAfter(!isIgnored && closest(tap, SOON_GONE) ? tap : null);
  if (!isIgnored) return;
  tap.preventDefault();
  tap.stopPropagation();
}

export const ignoreDoubleTaps = () => addEventListener("click", onTap, true);
