// What waits on a phone, in words.
/** @import { Entry, Save, State } from "./state.js" */
import { withMinus } from "../lib/words.js";
import { claimsOf } from "./claims.js";
import { count } from "./provisional.js";
import { findRound, playerIn, RANKS, withWaiting } from "./rounds.js";
import { sumGiven } from "./sums.js";

/** @typedef {{ claim: string, save: Save, subject: string, says: string }} Claim */

/** @param {Entry} entry */
function described(entry) {
  /** @type {(zone: string, ...fields: string[]) => string} */
  const inZone = (zone, ...fields) =>
    `${
      sumGiven(entry, zone) ??
      [...fields, zone]
        .map((field) => entry.text[field])
        .filter(Boolean)
        .join(", ")
    }`.replace(/\b(10|[2-9AJQK])([SHCD])\b/g, (_, rank, suit) => rank + "♠♥♣♦"["SHCD".indexOf(suit)]);
  const [total, table, hand] = [
    sumGiven(entry, "total"),
    inZone("table", "melds", "layoffs"),
    inZone("hand") || "nothing",
  ];
  if (total !== undefined) return `a total of ${withMinus(total)}`;
  return table ? `${table} laid down and ${hand} in hand` : `${hand} in hand`;
}

/** @type {(save: Save, claim: string) => Claim} */
function inWords(save, claim) {
  const { wild, out, names, isKnock, atOnce, entries } = save;
  if (claim === "wild") return { claim, save, subject: "Wild rank", says: `${wild ? RANKS[wild] : "joker"}s are wild` };
  if (claim !== "out") return { claim, save, subject: names[claim], says: described(entries[claim]) };
  const says = out
    ? `${names[out] ?? "nobody"} ${isKnock ? "knocked" : "went out"}${atOnce ? " at once" : ""}`
    : "not said";
  return { claim, save, subject: "The end", says };
}

/**
 * Each claim of one round's saves, as it stands.
 * @param {Save[]} saves
 */
export function claimsIn(saves) {
  const lastOf = new Map(saves.flatMap((save) => claimsOf(save).map((claim) => [claim, save])));
  return [...lastOf].map(([claim, save]) => inWords(save, claim));
}

/**
 * What a held entry would score, if it stood.
 * @type {(state: State, save: Save, player: string) => import("./state.js").Count}
 */
export function countIfKept(state, save, player) {
  const known = findRound(state, save.round);
  const round = known && withWaiting(known, [{ ...save, refusal: undefined }]);
  const entry = round && playerIn(round, player);
  return entry ? count(round, entry, state.facts.sides) : { assumed: [] };
}
