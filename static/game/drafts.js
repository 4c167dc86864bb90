// What the editor shows for each player: a draft if there is one, over the saved or waiting entry.
/** @import * as Sent from "../lib/server.js" */
/** @import { Draft, Editing, Entry, Player, Way, Zone } from "./state.js" */
import { filtered } from "../lib/lists.js";
import { isWaiting } from "./claims.js";
import { rewritten } from "./pins.js";
import { bareEntry, gameOf, playerIn } from "./rounds.js";
import { asPoints } from "./sums.js";

/** @type {Zone[]} */
export const ZONES = ["table", "hand"];
/** @type {Way[]} */
const WAYS = ["keypad", "text", "sums", "totals"];

/** @param {{ way: Way }} editing */
export const isOnTape = ({ way }) => way === "sums" || way === "totals";

/** @type {(editing: Editing, player?: string) => Player} */
export function savedFor(editing, player = editing.player) {
  const saved = playerIn(editing.round, player);
  if (!saved) throw new Error(`${player} has no seat in this round`);
  return saved;
}

/** @type {(editing: Editing, player?: string) => Draft | null} */
export const draftOf = (editing, player = editing.player) =>
  editing.kept[player]?.visit === editing.visit ? editing.kept[player] : null;

/** @type {(editing: Editing, player?: string) => Entry & Partial<Draft>} */
export const shownFor = (editing, player = editing.player) => draftOf(editing, player) ?? savedFor(editing, player);

/** @param {Editing} editing */
export const playersWithDrafts = (editing) => editing.round.players.filter(({ id }) => draftOf(editing, id));

/**
 * Those whom one touch of Save enters together, if it does so for more than the player who is shown.
 * @param {Editing} editing
 */
export const savedTogether = (editing) =>
  draftOf(editing)?.isOfAll && !isOnTape(editing)
    ? playersWithDrafts(editing).filter(({ id }) => draftOf(editing, id)?.isOfAll && !isOnTape(shownFor(editing, id)))
    : [];

/** @type {(entry: Entry, visit: string | null) => Draft} */
export const asDraft = (entry, visit) => ({ ...bareEntry(entry), previewed: undefined, version: 3, visit });

/** @type {(editing: Editing, changes: Partial<Draft>, player?: string) => Draft} */
export function edited(editing, changes, player = editing.player) {
  const saved = savedFor(editing, player);
  const revision = editing.awaited.includes(player) ? "" : saved.revision;
  const draft = draftOf(editing, player) ?? asDraft({ ...saved, revision }, editing.visit);
  return { ...draft, way: editing.way, refusal: null, notice: "", ...changes };
}

/**
 * Whether changes from an earlier visit lie behind the saved entry.
 * @param {Editing} editing
 */
export function hasSetAside(editing) {
  /** @param {Entry} entry */
  const said = ({ text, tapes }) =>
    [...Object.values(text), ...Object.values(tapes)].filter(Boolean).sort().join().replaceAll("−", "-");
  const kept = editing.kept[editing.player];
  return !!kept && !draftOf(editing) && said(kept) !== said(savedFor(editing));
}

/** @type {(editing: Editing, player?: string) => boolean} */
export function isOvertaken(editing, player) {
  const { revision } = savedFor(editing, player);
  return Boolean(revision) && shownFor(editing, player).revision !== revision;
}

/**
 * A deleted round, or the next one of a game that has given way to another.
 * @param {Editing} editing
 */
export const isStranded = ({ isGone, wasInPlay, state, round: { gameId, isStarted, isPosted } }) =>
  isGone || (gameId !== state.facts.gameId && (!isStarted || (wasInPlay && !isPosted)));

/** @param {Editing} editing */
export const hasPlayedOn = ({ state, round, playsOn }) =>
  playsOn || state.saves.some((save) => save.playsOn && isWaiting(save) && gameOf(save.round) === round.gameId);

/**
 * Whether an entry in this round would take up a game that is over, without anyone having said so.
 * @param {Editing} editing
 */
export function wouldCancelWin(editing) {
  const { state, round } = editing;
  return state.facts.isOver && round.gameId === state.facts.gameId && !round.isPosted && !hasPlayedOn(editing);
}

/**
 * Who went out. A choice on the tape lasts for one visit, and only while nobody else has said.
 * @param {Editing} editing
 */
export const chosenOut = ({ outChoice, round, visit }) =>
  outChoice?.visit === visit && outChoice.over === round.out ? outChoice.out : round.out;

/**
 * The way that is wanted, if it can show this player's entry. Whoever has nothing yet carries on in `lastWay`.
 * @type {(editing: Editing, wanted?: string | null, lastWay?: Way) => Way}
 */
export function wayFor(editing, wanted, lastWay) {
  const shown = shownFor(editing);
  const hasNothing = savedFor(editing).isMissing && !draftOf(editing);
  const way = WAYS.find((each) => each === wanted) ?? ((hasNothing && lastWay) || shown.way);
  if (editing.round.scoring === "totals") return "totals";
  return way === "keypad" && !shown.cards ? "text" : way;
}

/**
 * Where the keys put a card.
 * @type {(editing: Editing) => Zone}
 */
export function zoneOf(editing) {
  const { cards, zone } = shownFor(editing);
  const hasOnlyHand = cards?.hand.length && !cards.table.length;
  const likely =
    editing.round.scoring !== "melds"
      ? "hand"
      : (zone ?? savedFor(editing).faultyZone ?? (hasOnlyHand ? "hand" : "table"));
  return editing.zone ?? likely;
}

/**
 * Newer cards take the place of a saved total, and of the saved sums for their zones. A sum that is not saved stays.
 * @type {(editing: Editing, zones: string[]) => Record<string, string>}
 */
export function tapesBeside(editing, zones) {
  const saved = savedFor(editing).tapes;
  return filtered(
    shownFor(editing).tapes,
    (zone, sum) => sum !== saved[zone] || (zone !== "total" && !zones.includes(zone)),
  );
}

/**
 * The changes that give the draft these cards. Melds or a sum that were typed for the other zone stay as typed.
 * @type {(editing: Editing, cards: Sent.Cards) => Pick<Draft, "text" | "tapes" | "doubtful"> & { cards: Sent.Cards }}
 */
export function withTapped(editing, cards) {
  const shown = shownFor(editing);
  const before = shown.cards ?? { table: [], hand: [] };
  const changed = ZONES.filter((zone) => `${cards[zone]}` !== `${before[zone]}`);
  const tapes = tapesBeside(editing, changed);
  const text = { ...shown.text };
  if (changed.includes("table"))
    Object.assign(text, { melds: "", layoffs: "", table: rewritten(text.table, before.table, cards.table) });
  if (changed.includes("hand")) text.hand = cards.hand.join(" ");
  for (const zone of changed) text[zone] ||= asPoints(tapes[zone]);
  const doubtful =
    shown.doubtful && filtered(shown.doubtful, (card) => ZONES.some((zone) => cards[zone].includes(card)));
  return { text, cards, tapes, doubtful };
}

/**
 * The changes after typing in one field. Anything but plain notation is left for the server to read.
 * @type {(editing: Editing, field: string, value: string, isCard: (word: string) => boolean) => Partial<Draft>}
 */
export function withTyped(editing, field, value, isCard) {
  const text = { ...shownFor(editing).text, [field]: value };
  /** @param {string[]} fields */
  const words = (...fields) =>
    fields.flatMap((each) => (text[each] ?? "").toUpperCase().split(/[\s,]+/)).filter(Boolean);
  const cards = { table: words("melds", "layoffs", "table"), hand: words("hand") };
  const isPlain = [...cards.table, ...cards.hand].every(isCard);
  return { text, cards: isPlain ? cards : null, tapes: tapesBeside(editing, [field === "hand" ? "hand" : "table"]) };
}
