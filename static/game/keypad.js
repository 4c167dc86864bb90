// What the keys say of a draft's cards. The server supplies each card's worth, and its preview brings the exact sum.
/** @import * as Sent from "../lib/server.js" */
/** @import { Draft, Editing, Zone } from "./state.js" */
import { signed } from "../lib/words.js";
import { draftOf, isOnTape, savedTogether, shownFor, withTapped, zoneOf } from "./drafts.js";
import { worthOf } from "./provisional.js";

/** @typedef {Partial<Sent.Preview> | null} Previewed What the server has said of the cards that are shown. */

/** @param {Editing} editing */
export const asksWild = (editing) => editing.round.asksWild && !isOnTape(editing);

/** @type {(editing: Editing, preview: Previewed) => Record<Zone, number> | null} */
export function zoneSums(editing, preview) {
  const { cards } = shownFor(editing);
  return (
    preview?.sums ??
    (cards && { table: worthOf(editing.round, cards.table, "table"), hand: worthOf(editing.round, cards.hand, "hand") })
  );
}

/** @type {(editing: Editing, preview: Previewed) => number | undefined} */
export function pointsShown(editing, preview) {
  const sums = zoneSums(editing, preview);
  return sums && editing.round.scoring !== "gin" ? sums.table + sums.hand : undefined;
}

/** @param {Editing} editing */
export function hasHand(editing) {
  const { text, cards } = shownFor(editing);
  return cards?.hand.length ? cards.hand.some((card) => editing.round.worth[card]?.held !== null) : Boolean(text.hand);
}

/** @type {(editing: Editing, preview: Previewed) => string} */
export function keypadLabel(editing, preview) {
  if (savedTogether(editing).length > 1) return "Save all";
  const points = pointsShown(editing, preview);
  if (points === undefined || asksWild(editing) || (shownFor(editing).tapes.total && !draftOf(editing))) return "Save";
  if (hasHand(editing)) return `Save ${signed(points)}`;
  // With nothing picked yet, nobody has said that they went out. Saving then asks.
  if (!Object.values(shownFor(editing).text).some(Boolean)) return "Save";
  return editing.round.floats ? "No cards left" : "I went out";
}

/**
 * By card, the other players who have entered it, or will with the same Save.
 * @param {Editing} editing
 */
export function claimedCards(editing) {
  /** @type {Record<string, string[]>} */
  const claims = {};
  const together = savedTogether(editing);
  for (const saved of editing.round.players) {
    const [{ id, name }, { cards }] = [saved, together.includes(saved) ? shownFor(editing, saved.id) : saved];
    for (const card of id === editing.player || !cards ? [] : [...cards.table, ...cards.hand])
      claims[card] = [...(claims[card] ?? []), name];
  }
  return claims;
}

/**
 * The changes after a touch on the keys. A card that leaves the other zone is easily missed, so that is said.
 * If it is the first thing done to a saved entry, that zone is being mended, and the next card goes there.
 * @type {(editing: Editing, cards: Sent.Cards, labelOf: (card: string) => string) => Partial<Draft> & { zone: Zone }}
 */
export function touched(editing, cards, labelOf) {
  const zone = zoneOf(editing);
  const other = zone === "hand" ? "table" : "hand";
  const before = shownFor(editing).cards?.[other] ?? [];
  const taken = before.length > cards[other].length && before.find((card, at) => card !== cards[other][at]);
  if (!taken) return { ...withTapped(editing, cards), zone };
  const copy = editing.round.copies[taken] > 1 ? " For one in each, use “2nd copy”." : "";
  const notice = `${labelOf(taken)} was taken ${other === "table" ? "from those laid down" : "out of the hand"}.${copy}`;
  const isMending = !draftOf(editing) && !editing.zone && editing.round.scoring === "melds";
  return { ...withTapped(editing, cards), notice, zone: isMending ? other : zone };
}
