// A sum as it is typed on the tape.
/** @import { Entry } from "./state.js" */
import { sumOf } from "../lib/lists.js";

const LAST_OPERATOR = / ?[+−-] ?$/;

/**
 * Undefined unless it is a sum. An operator at its end is still being typed.
 * @param {string} text
 */
export function readSum(text) {
  const plain = text
    .trim()
    .replace(LAST_OPERATOR, "")
    .replace(/[−–]/g, "-")
    .replace(/\s*([+-])\s*/g, "$1");
  return /^[+-]?\d+([+-]\d+)*$/.test(plain) ? sumOf(plain.split(/(?=[+-])/).map(Number)) : undefined;
}

/**
 * A sum that was given in place of a zone's cards, or as the "total".
 * @type {(entry: Entry, zone: string) => number | undefined}
 */
export const sumGiven = ({ tapes, text }, zone) =>
  readSum(tapes[zone] || (text[zone]?.match(/^(\d+) points$/)?.[1] ?? ""));

/**
 * How the keys and the text show a zone that has a sum and no cards.
 * @param {string} [tape]
 */
export function asPoints(tape = "") {
  const sum = readSum(tape);
  return sum !== undefined && sum >= 0 ? `${sum} points` : "";
}

/**
 * After a minus, each number is taken away until the player says plus.
 * @param {string} text
 */
export const isCountingDown = (text) => /[−-] ?\d*$/.test(text);

/**
 * Such a key is a whole number, so a digit after it starts another.
 * @param {string} key
 */
export const isQuickKey = (key) => /^\+\d/.test(key);

/**
 * The text before the caret, after a key of the number pad.
 * @type {(text: string, key: string, lastKey: string) => string}
 */
export function pressed(text, key, lastKey) {
  const stem = text.replace(LAST_OPERATOR, "");
  const endsInNumber = Boolean(text) && stem === text;
  if (key === "erase") return endsInNumber ? text.slice(0, -1) : stem;
  if (key === "+" || key === "−") return stem ? `${stem} ${key} ` : key.replace("+", "");
  const operator = isCountingDown(text) ? " − " : " + ";
  return text + (endsInNumber && [key, lastKey].some(isQuickKey) ? operator : "") + key.replace("+", "");
}
