// The adding tape as a value: its fields, where Next leads, and what Save would send.
/** @import { Draft, Editing, Entry } from "./state.js" */
import { filtered, isEqual } from "../lib/lists.js";
import { signed, withMinus } from "../lib/words.js";
import { chosenOut, draftOf, playersWithDrafts, savedFor, shownFor, ZONES } from "./drafts.js";
import { asPoints, readSum } from "./sums.js";

/** @typedef {{ player: string, zone: string }} Field */

/** @param {Field} field As the server names it. */
export const fieldName = ({ player, zone }) => `${zone}-${player}`;

/** @param {Editing} editing */
export const zonesOf = ({ way, round }) => (way === "sums" && round.apart.length ? round.apart : ["total"]);

/** @param {Editing} editing */
export const rowsOf = (editing) =>
  editing.round.players.filter(({ id, isAway }) => !isAway || id === editing.player || draftOf(editing, id));

/** @param {Editing} editing */
export const fieldsOf = (editing) =>
  rowsOf(editing).flatMap(({ id }) => zonesOf(editing).map((zone) => ({ player: id, zone })));

/** @type {(editing: Editing) => Field} */
export const currentField = (editing) => ({
  player: editing.player,
  zone: zonesOf(editing).find((zone) => zone === editing.field) ?? zonesOf(editing)[0],
});

/** @type {(editing: Editing, field: Field) => string} */
export const textIn = (editing, { player, zone }) => withMinus(shownFor(editing, player).tapes[zone] ?? "");

/** @type {(editing: Editing, zone: string) => string} */
export const titleOf = ({ round }, zone) =>
  ({ table: "laid down", hand: round.scoring === "gin" ? "deadwood" : "in hand" })[zone] ?? zone;

/**
 * What a player's row holds under the other way, whole or apart, while it is empty under this one.
 * @type {(editing: Editing, player: string) => Record<string, string> | null}
 */
function otherForm(editing, player) {
  const given = filtered(shownFor(editing, player).tapes, (_, text) => readSum(text) !== undefined);
  return Object.keys(given).length && !zonesOf(editing).some((zone) => zone in given) ? given : null;
}

/** @type {(editing: Editing, player: string) => boolean} */
const hasUnsavedCards = (editing, player) => !isEqual(shownFor(editing, player).cards, savedFor(editing, player).cards);

/**
 * The player's other half, or else the next player round the table who has nothing yet.
 * @param {Editing} editing
 */
export function nextField(editing) {
  const fields = fieldsOf(editing);
  const at = fields.map(fieldName).indexOf(fieldName(currentField(editing)));
  const above = fields.slice(0, at).filter(({ player }) => player !== editing.player);
  return [...fields.slice(at + 1), ...above].find((field) => {
    const { player, zone } = field;
    const isWanted = (player === editing.player || editing.isForAll) && !editing.passed.includes(fieldName(field));
    const hasNoHand = zone === "hand" && zonesOf(editing).length > 1 && player === chosenOut(editing);
    return (
      isWanted &&
      !hasNoHand &&
      !textIn(editing, field) &&
      savedFor(editing, player).isMissing &&
      !otherForm(editing, player)
    );
  });
}

/**
 * Whether a first key starts the current field afresh. A digit would otherwise turn a saved 40 into 402.
 * Within a saved sum, it mends the number at the caret.
 * @type {(editing: Editing, key: string, isAtEnd: boolean) => boolean}
 */
export function startsAfresh(editing, key, isAtEnd) {
  const field = currentField(editing);
  const text = textIn(editing, field);
  return (
    /^\d$/.test(key) &&
    text === withMinus(savedFor(editing).tapes[field.zone] ?? "") &&
    (isAtEnd || /^−?\d+$/.test(text))
  );
}

/**
 * The changes after typing in the current field.
 * @type {(editing: Editing, value: string) => Partial<Draft>}
 */
export function withSum(editing, value) {
  const { tapes, text, cards } = shownFor(editing);
  const { zone } = currentField(editing);
  const isBareHalf = ZONES.some((each) => each === zone && cards?.[each].length === 0);
  return { tapes: { ...tapes, [zone]: value }, ...(isBareHalf && { text: { ...text, [zone]: asPoints(value) } }) };
}

/**
 * By player. An empty row is left as it is.
 * @type {(editing: Editing) => Record<string, Entry>}
 */
export function changedRows(editing) {
  /** @type {Record<string, Entry>} */
  const rows = {};
  for (const saved of playersWithDrafts(editing)) {
    const other = otherForm(editing, saved.id);
    const zones = other ? Object.keys(other) : zonesOf(editing);
    /** @param {Entry} entry */
    const written = ({ tapes }) =>
      Object.fromEntries(
        zones.map((zone) => [
          zone,
          (tapes[zone] ?? "")
            .replaceAll("−", "-")
            .replace(/ ?\+ ?$/, "")
            .trim(),
        ]),
      );
    const draft = shownFor(editing, saved.id);
    const tapes = written(draft);
    if (!Object.values(tapes).some(Boolean) || isEqual(tapes, written(saved))) continue;
    rows[saved.id] = { ...draft, previewed: undefined, way: tapes.total ? "totals" : "sums", tapes };
  }
  return rows;
}

/** @param {Editing} editing */
export const hasOnlyCards = (editing) =>
  hasUnsavedCards(editing, editing.player) &&
  !Object.keys(changedRows(editing)).length &&
  chosenOut(editing) === editing.round.out;

/** @param {Editing} editing */
export function tapeLabel(editing) {
  const next = nextField(editing);
  if (next)
    return `Next: ${next.player === editing.player ? titleOf(editing, next.zone) : savedFor(editing, next.player).name}`;
  const [only, ...others] = Object.values(changedRows(editing));
  const points = readSum(only?.tapes.total ?? "");
  return points === undefined || others.length ? "Save" : `Save ${signed(points)}`;
}

/** @type {(editing: Editing, field: Field) => string} */
export function faultOf(editing, field) {
  const { player, zone } = field;
  const text = textIn(editing, field);
  const sum = readSum(text);
  if (!text.trim()) {
    const isEmptied =
      savedFor(editing, player).tapes[zone] && !Object.values(shownFor(editing, player).tapes).some(Boolean);
    return isEmptied && !hasUnsavedCards(editing, player)
      ? "A saved score cannot be left empty. Give a number, or undo it in History."
      : "";
  }
  if (/− ?$/.test(text)) return "Nothing follows that minus. For a score below zero, put it first.";
  if (sum === undefined) return "That is not a sum. Write it like 30 + 27 − 19.";
  return zone !== "total" && sum < 0 ? "Give what these cards add up to, without a minus." : "";
}

/** @type {(editing: Editing, field: Field) => string} */
export function placeholderOf(editing, { player, zone }) {
  const other = Object.entries(otherForm(editing, player) ?? {}).map(
    ([each, text]) => `${withMinus(readSum(text) ?? "")} ${titleOf(editing, each)}`,
  );
  if (other.length) return zone === zonesOf(editing)[0] ? other.join(", ") : "";
  const { cards } = shownFor(editing, player);
  if (cards && ZONES.every((each) => (zone !== "total" && zone !== each) || !cards[each].length)) {
    return zone === "total" && savedFor(editing, player).isMissing ? "to enter" : titleOf(editing, zone);
  }
  if (hasUnsavedCards(editing, player)) return "cards, not saved yet";
  return zone === "total" && cards && !cards.hand.length ? "cards, none in hand" : "entered as cards";
}
