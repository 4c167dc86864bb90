// Saves and drafts wait on phones through an upgrade. Whatever an earlier release stored becomes today's shape here.
// Formats 1 and 2 wrote no `version`. A save's fields never change, so the server knows one that has arrived before.
/** @import * as Sent from "../lib/server.js" */
/** @import { Draft, Entry, Save } from "./state.js" */
import { mapped } from "../lib/lists.js";

/**
 * @typedef {{ version?: undefined, route?: undefined, round: string, name: string, fields: Record<string, string> }} Save1
 * @typedef {Omit<Save, "version" | "entries"> & { version?: undefined, entries: Record<string, Entry & { read?: number }> }} Save2
 * @typedef {{ version?: undefined, zones: Sent.Cards, zone: Draft["zone"], revision: string }} Draft1
 * @typedef {Omit<Draft, "version"> & { version?: undefined }} Draft2
 * @typedef {Save | Save2 | Save1} StoredSave
 * @typedef {Draft | Draft2 | Draft1} StoredDraft
 */

/** @type {(cards: Sent.Cards, revision: string) => Entry} */
const tapped = (cards, revision) => ({
  revision,
  way: "keypad",
  cards,
  text: { table: cards.table.join(" "), hand: cards.hand.join(" ") },
  tapes: {},
});

/** @type {(save: StoredSave) => Save} */
export function upgradedSave(save) {
  if (save.version) return save;
  if (save.route === undefined) {
    const { round, name, fields } = save;
    const [table, hand] = [fields.table, fields.hand].map((text) => text.split(" ").filter(Boolean));
    const entries = { [fields.player]: tapped({ table, hand }, fields.revision) };
    const out = fields.knocked ? fields.player : undefined;
    return {
      version: 3,
      round,
      route: "cards",
      fields,
      entries,
      out,
      way: "keypad",
      names: { [fields.player]: name },
      at: 0,
    };
  }
  const entries = mapped(save.entries, ({ read, ...entry }) => ({ ...entry, previewed: read }));
  // One that was refused is sent again, and gets today's answer.
  return { ...save, version: 3, entries, refusal: undefined };
}

/** @type {(draft: StoredDraft) => Draft} */
export function upgradedDraft(draft) {
  if ("zones" in draft) return { ...tapped(draft.zones, draft.revision), version: 3, zone: draft.zone, visit: null };
  return { ...draft, version: 3 };
}
