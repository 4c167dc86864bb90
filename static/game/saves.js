// Makes a save, with the fields that are posted for it.
/** @import { Entry, Round, Said, Save, State } from "./state.js" */
import { randomId } from "../lib/ids.js";
import { filtered, mapped } from "../lib/lists.js";
import { claimsOf } from "./claims.js";
import { bareEntry, hasEntries } from "./rounds.js";
import { standingsOf } from "./standings.js";

/** @typedef {Omit<Save, "route" | "fields">} Unsent */

/**
 * Cards that were tapped for the other half go along. A photo of the whole table gives rows of cards alone.
 * @param {[string, Entry]} row
 */
const sumFields = ([id, { revision, tapes, way, text }]) => [
  [`revision-${id}`, revision],
  ...Object.entries(tapes).map(([zone, sum]) => [`${zone}-${id}`, sum]),
  ...Object.entries(way === "totals" ? {} : { hand: "", ...text }).map(([zone, cards]) => [
    `${zone}-cards-${id}`,
    cards,
  ]),
];

/** @type {(save: Unsent) => [route: string, fields: Record<string, string>]} */
function requestOf({ entries, out, shownOut = "", wild, shownWild }) {
  if (wild !== undefined) return ["wild", { rank: `${wild}`, shown: `${shownWild ?? ""}` }];
  const rows = Object.entries(entries);
  if (rows.length === 1 && ["keypad", "text"].includes(rows[0][1].way)) {
    const [[player, { revision, text }]] = rows;
    return ["cards", { player, revision, ...text, ...(out && { knocked: "1", "shown-out": shownOut }) }];
  }
  return [
    "numbers",
    { ...(out !== undefined && { out, "shown-out": shownOut }), ...Object.fromEntries(rows.flatMap(sumFields)) },
  ];
}

/** @type {(save: Unsent, op?: string) => Save} */
export function withFields(save, op = randomId()) {
  const { out, atOnce, expects, playsOn, insists, way = "", isForAll } = save;
  const [route, own] = requestOf(save);
  const place = expects
    ? { expects: `${expects}`, ...(playsOn && { "plays-on": "1" }), ...(insists && { insists: "1" }) }
    : {};
  const fields = {
    ...own,
    ...place,
    ...(out && atOnce && { "at-once": "1" }),
    mode: way,
    all: isForAll ? "1" : "",
    op,
  };
  return { ...save, route, fields };
}

/** @type {(state: State, known: Round, said: Said) => Save} */
export function createSave(state, known, said) {
  const { rows, hasWaiting } = standingsOf(state);
  return withFields({
    ...said,
    version: 3,
    entries: mapped(said.entries, bareEntry),
    round: known.id,
    number: known.number,
    names: Object.fromEntries(known.players.map(({ id, name }) => [id, name])),
    isKnock: known.scoring === "gin",
    header: state.facts.header,
    at: Date.now(),
    expects: known.isPosted || hasEntries(known) ? undefined : known.number,
    // The phone's own scorecard has shown that the end was reached.
    playsOn: said.playsOn || (hasWaiting && Boolean(rows[known.number - 2]?.isAtEnd)),
  });
}

/**
 * A list of the save with just these of its claims, or of nothing if it has none of them.
 * @type {(save: Save, isKept: (claim: string) => boolean) => Save[]}
 */
export function only(save, isKept) {
  const claims = claimsOf(save).filter(isKept);
  if (claims.length === claimsOf(save).length) return [save];
  const part = { ...save, entries: filtered(save.entries, isKept), out: isKept("out") ? save.out : undefined };
  return claims.length ? [withFields(part)] : [];
}

/**
 * The same save, in place of these entries and facts.
 * @type {(save: Save, seen: { revisions?: Record<string, string>, shownOut?: string, shownWild?: number }) => Save}
 */
export function replacing(save, { revisions = {}, shownOut = save.shownOut, shownWild = save.shownWild }) {
  const entries = mapped(save.entries, (entry, id) => ({ ...entry, revision: revisions[id] ?? entry.revision }));
  return withFields({ ...save, entries, shownOut, shownWild }, save.fields.op);
}
