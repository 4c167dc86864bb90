// What a photo's groups do to a draft. Photos may overlap, so a card is added only where its zone has too few of it.
/** @import * as Sent from "../lib/server.js" */
/** @import { Draft, Editing, Entry, Round, Zone } from "./state.js" */
import { filtered } from "../lib/lists.js";
import { asDraft, shownFor, withTapped, withTyped, ZONES } from "./drafts.js";
import { copiesIn, pinsDespite, rewritten, writtenWith } from "./pins.js";
import { isWild } from "./provisional.js";

/** @typedef {{ card: string, zone: Zone }} Placed */
/** @typedef {{ added: Placed[], moved: Placed[], repeated: string[], doubled: string[] }} Report */

/** @param {Sent.Cards | null} cards */
const placedIn = (cards) => ZONES.flatMap((zone) => (cards?.[zone] ?? []).map((card) => ({ card, zone })));

/** @type {(placed: Placed[]) => Sent.Cards} */
function cardsOf(placed) {
  const [table, hand] = ZONES.map((zone) => placed.filter((it) => it.zone === zone).map(({ card }) => card));
  return { table, hand };
}

/** @type {(round: Round, placed: Placed[], card: string) => boolean} */
const hasAnother = (round, placed, card) =>
  copiesIn(
    placed.map((it) => it.card),
    card,
  ) < (round.copies[card] ?? 0);

/** @type {(group: Sent.PhotoGroup) => Zone} */
const zoneOfGroup = ({ zone }) => (zone === "table" ? "table" : "hand");

/**
 * Each card of a group, with what its company says of it. Wilds are alike, so only that tells them apart.
 * @type {(round: Round, lit: Placed[], group: Sent.PhotoGroup) => (Placed & { isUnsure: boolean, isAnother: boolean, hasCrossed: boolean })[]}
 */
function readsIn(round, lit, group) {
  const [{ cards, unsure }, zone] = [group, zoneOfGroup(group)];
  /** @param {string} card */
  const zonesOf = (card) => lit.filter((it) => it.card === card).map((it) => it.zone);
  const naturals = cards.filter((card) => !isWild(round, card));
  const isAmongNew = naturals.length > 0 && !naturals.some((card) => zonesOf(card).length);
  // Enough for a meld, all lit in the other zone: they have crossed, even where the deck has more copies.
  const across = cards.filter((card) => zonesOf(card).length && !zonesOf(card).includes(zone));
  return cards.map((card) => ({
    card,
    zone,
    isUnsure: unsure.includes(card),
    isAnother: isAmongNew && isWild(round, card),
    hasCrossed: across.length > 2 && across.includes(card),
  }));
}

/** @type {(round: Round, before: Entry & Partial<Draft>, groups: Sent.PhotoGroup[]) => Report & { cards: Sent.Cards, doubtful: Record<string, boolean> }} */
function merged(round, before, groups) {
  let lit = placedIn(before.cards);
  const [unmatched, doubtful] = [[...lit], { ...before.doubtful }];
  /** @type {Report} */
  const report = { added: [], moved: [], repeated: [], doubled: [] };
  /** @param {(placed: Placed) => boolean} isIt */
  const take = (isIt) => (unmatched.some(isIt) ? unmatched.splice(unmatched.findIndex(isIt), 1)[0] : null);
  const reads = groups.flatMap((group) => readsIn(round, lit, group));
  const repeats = reads.filter(
    ({ card, zone, isAnother }) =>
      !(isAnother && hasAnother(round, lit, card)) && take((it) => it.card === card && it.zone === zone),
  );
  for (const { card, zone, hasCrossed, isUnsure } of reads.filter((read) => !repeats.includes(read))) {
    const twin = take((it) => it.card === card && it.zone !== zone);
    if (twin && (hasCrossed || !hasAnother(round, lit, card))) {
      lit = lit.filter((it) => it !== twin);
      report.moved.push(twin);
    } else if (twin) report.doubled.push(card);
    doubtful[card] ||= isUnsure || report.doubled.includes(card);
    if (!hasAnother(round, lit, card)) continue;
    lit.push({ card, zone });
    report.added.push({ card, zone });
  }
  report.repeated = repeats.map(({ card }) => card).filter((card) => hasAnother(round, lit, card));
  return { ...report, cards: cardsOf(lit), doubtful };
}

/**
 * A meld that is in two photos is as the newer one shows it. One that is wholly new leaves other pins alone.
 * @type {(round: Round, before: Entry, table: string[], melds: string[]) => string}
 */
function pinned(round, before, table, melds) {
  const was = before.cards?.table ?? [];
  /** @param {string} word */
  const faceOf = (word) => word.split("=")[0];
  /** @type {(cards: string[], face: string) => boolean} */
  function bearsOn(cards, face) {
    const wasLit = cards.filter((card) => !isWild(round, card)).map((card) => was.includes(card));
    return cards.length < 3 || (wasLit.includes(true) && (wasLit.includes(false) || cards.includes(face)));
  }
  const laid = melds.map((meld) => meld.split(" "));
  const earlier = pinsDespite(
    before.text.table,
    was.filter((card) => !table.includes(card)),
  ).flatMap((pin) => {
    const near = laid.map((words) => words.map(faceOf)).filter((cards) => bearsOn(cards, faceOf(pin)));
    return pinsDespite(
      pin,
      near.flat().filter((card) => card !== "JK"),
    );
  });
  return writtenWith(table, [...laid.flat(), ...earlier]);
}

/**
 * Melds that were typed stay as typed.
 * @type {(text: Entry["text"], table: string) => Entry["text"]}
 */
const withTable = (text, table) => (!text.melds && !text.layoffs && table.includes("=") ? { ...text, table } : text);

/**
 * Text that cannot be read stays, to be finished, and the photo's cards go in front of it.
 * @type {(editing: Editing, groups: Sent.PhotoGroup[]) => Partial<Draft>}
 */
function besideText(editing, groups) {
  const text = { ...shownFor(editing).text };
  for (const zone of ZONES) {
    const typed = (zone === "table" ? [text.melds, text.layoffs, text.table] : [text.hand])
      .join(" ")
      .toUpperCase()
      .split(/[\s,]+/);
    const read = groups
      .filter((group) => zoneOfGroup(group) === zone)
      .flatMap((group) => (zone === "table" ? group.melds.join(" ").split(" ") : group.cards));
    text[zone] = [...read.filter((word) => !typed.includes(word.split("=")[0])), text[zone] ?? ""].join(" ").trim();
  }
  return { ...withTyped(editing, "table", text.table, () => false), text, cards: null };
}

/** @type {(editing: Editing, groups: Sent.PhotoGroup[]) => { changes: Partial<Draft>, report: Report }} */
export function withPhoto(editing, groups) {
  const before = shownFor(editing);
  if (!before.cards)
    return { changes: besideText(editing, groups), report: { added: [], moved: [], repeated: [], doubled: [] } };
  const { cards, doubtful, ...report } = merged(editing.round, before, groups);
  const changes = withTapped(editing, cards);
  const melds = groups.flatMap((group) => (group.zone === "table" ? group.melds : []));
  return {
    changes: { ...changes, text: withTable(changes.text, pinned(editing.round, before, cards.table, melds)), doubtful },
    report,
  };
}

/**
 * Takes a photo's cards out again, and leaves whatever has been tapped since.
 * @type {(editing: Editing, before: Entry, report: Report) => Partial<Draft>}
 */
export function withoutPhoto(editing, before, { added, moved }) {
  const lit = placedIn(shownFor(editing).cards);
  for (const { card, zone } of added) {
    const at = lit.findLastIndex((it) => it.card === card && it.zone === zone);
    if (at >= 0) lit.splice(at, 1);
  }
  for (const placed of moved) if (hasAnother(editing.round, lit, placed.card)) lit.push(placed);
  const changes = withTapped(editing, cardsOf(lit));
  return {
    ...changes,
    text: withTable(changes.text, rewritten(before.text.table, before.cards?.table ?? [], changes.cards.table)),
  };
}

/**
 * The cards from photos that want a second look.
 * @type {(editing: Editing, unplaced: string[]) => { unsure: string[], loose: string[] }}
 */
export function flagged(editing, unplaced) {
  const { doubtful = {}, cards } = shownFor(editing);
  const read = Object.keys(filtered(doubtful, (card) => placedIn(cards).some((it) => it.card === card)));
  return { unsure: read.filter((card) => doubtful[card]), loose: read.filter((card) => unplaced.includes(card)) };
}

/**
 * A photo of the whole table replaces whatever each player had. Save asks if they have entered since it was taken.
 * @type {(editing: Editing, entries: Sent.PhotoEntry[], revisions: Record<string, string>) => [string, Draft][]}
 */
export const draftsFromTable = ({ visit }, entries, revisions) =>
  entries.map(({ player, cards, pinned: table }) => {
    const text = { table, melds: "", layoffs: "", hand: cards.hand.join(" ") };
    const draft = asDraft({ revision: revisions[player] ?? "", way: "keypad", text, cards, tapes: {} }, visit);
    return [player, { ...draft, isOfAll: true }];
  });
