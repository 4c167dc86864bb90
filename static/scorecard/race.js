// Draws the ranking from plain values, as templates/scorecard/_race.html does on the server.
import { make } from "../lib/dom.js";

/**
 * @typedef {object} Place
 * @property {string} name
 * @property {number} seat Which gives its colour.
 * @property {string} total As it is shown.
 * @property {number | null} place Shared by those who are level, and null while all are.
 * @property {number | null} progress Out of 100, or null where the lowest total wins.
 * @property {string} [note]
 */

/** @param {Place[]} places Rounded up to a width that race.css has a class for. */
const lettersOf = (places) => Math.min(40, 4 * Math.ceil(Math.max(...places.map(({ name }) => name.length)) / 4));

/** @type {(total: number, everyones: number[], game: { target: number | null, sign: number }) => Place["progress"]} */
export const progressOf = (total, everyones, { target, sign }) =>
  sign > 0 ? Math.max(0, Math.floor((100 * total) / (target ?? Math.max(1, ...everyones)))) : null;

/** @param {Place} side */
const rowOf = ({ name, seat, total, place, progress, note }) =>
  make(
    "li",
    { className: `seat-${seat}${place === 1 ? " leads" : ""}` },
    make("span", { className: "place" }, `${place ?? ""}`),
    make("strong", {}, make("bdi", {}, name)),
    note ? make("small", {}, note) : "",
    make("span", { className: total.includes("−") ? "points negative" : "points" }, total),
    progress === null ? "" : make("progress", { max: 100, value: progress, ariaHidden: "true" }),
  );

/** @param {Place[]} places In any order. */
export const raceList = (places) =>
  make(
    "ol",
    { className: `race letters-${lettersOf(places)}`, ariaLabel: "Ranking" },
    ...[...places].sort((one, other) => (one.place ?? 0) - (other.place ?? 0)).map(rowOf),
  );
