// What can be told from a save alone. Each thing that it says is a claim: an entry, who went out or the wild rank.
/** @import { Save } from "./state.js" */

/** @param {Save} save */
export const isWaiting = (save) => !save.refusal && !save.heldBehind;

/** @param {Save} save */
export const isClash = (save) => save.refusal?.theirs !== undefined;

/** @param {Save} save */
export const hasNoRound = ({ refusal }) => refusal?.status === 404 || Boolean(refusal?.overtaken);

/**
 * Once a round has been deleted, an id that a phone made up may stand for another deal.
 * @param {Save} save
 */
export const dealOf = ({ round, number }) => `${round} ${number}`;

/** @param {Save} save */
export const claimsOf = ({ entries, out, wild }) => [
  ...Object.keys(entries),
  ...(out === undefined ? [] : ["out"]),
  ...(wild === undefined ? [] : ["wild"]),
];

/**
 * Who went out and the wild rank count only where they wait alone.
 * @param {Save[]} saves
 */
export function countEntries(saves) {
  const entries = saves.flatMap((save) => Object.keys(save.entries).map((id) => `${dealOf(save)} ${id}`));
  return new Set(entries).size || saves.length;
}
