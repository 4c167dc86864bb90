// The editor's state: where it stands, and the drafts. Every change goes through here, and editor.js draws the result.
/** @import { Draft, Editing, OutChoice, Save, Visit } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
/** @import { Stored } from "../lib/storage.js" */
import { asDraft, draftOf, edited, isOnTape, playersWithDrafts, wayFor } from "../game/drafts.js";
import { playerIn, withWaiting } from "../game/rounds.js";
import { upgradedDraft } from "../game/upgrades.js";
import { emit } from "../lib/events.js";
import { stored } from "../lib/storage.js";
import { currentState } from "../sync/state.js";

/** @type {Visit | null} */
let session = null;

/** @type {(round: string, player: string) => Stored<import("../game/upgrades.js").StoredDraft>} */
const storedDraft = (round, player) => stored(`draft ${round} ${player}`);
/** @type {(round: string) => Stored<OutChoice>} */
const storedOut = (round) => stored(`draft ${round} out`);

export const isEditorOpen = () => session !== null;

/** @type {(round: string, player: string) => Draft | null} */
function readDraft(round, player) {
  const draft = storedDraft(round, player).get();
  return draft && upgradedDraft(draft);
}

/** @returns {Editing} */
export function editing() {
  if (!session) throw new Error("The editor is not open");
  const [state, { id, players }] = [currentState(), session.known];
  const kept = Object.fromEntries(players.map((player) => [player.id, readDraft(id, player.id)]));
  const now = {
    ...session,
    state,
    round: withWaiting(session.known, state.saves),
    kept,
    outChoice: storedOut(id).get(),
  };
  return { ...now, way: wayFor(now, now.way) };
}

/** @param {Partial<Visit>} [changes] */
export function update(changes) {
  session &&= { ...session, ...changes };
  emit("editor-changed");
}

/**
 * It is drawn with the next update.
 * @type {(player: string, draft: Draft | null) => void}
 */
export const keepDraft = (player, draft) => storedDraft(editing().round.id, player).set(draft);

/** @type {(changes: Partial<Draft>, where?: Partial<Visit>) => void} */
export function edit(changes, where) {
  const now = editing();
  keepDraft(now.player, edited(now, changes));
  update({ way: now.way, startsAtTop: false, ...where });
}

/** @param {string} player Their draft has been saved, or given up for the entry that is. */
export function dropDraft(player) {
  keepDraft(player, null);
  session &&= { ...session, awaited: session.awaited.filter((id) => id !== player) };
}

/** @param {string | null} out Null leaves it as it is saved. */
export function chooseOut(out) {
  const { round, visit } = editing();
  storedOut(round.id).set(out === null || out === round.out ? null : { out, over: round.out, visit });
}

/**
 * A save that the server could not read stays held until it has been mended and saved again.
 * @param {Editing} now
 */
function takeRefused(now) {
  const { state, round, player, visit } = now;
  const save = state.saves.find((it) => it.round === round.id && player in it.entries && it.refusal?.status === 422);
  if (save?.refusal && !draftOf(now))
    keepDraft(player, {
      ...asDraft(save.entries[player], visit),
      refusal: { message: save.refusal.message, field: save.refusal.field },
    });
}

/** @type {(player: string, wanted?: string | null, lastWay?: Visit["way"]) => void} */
function turnTo(player, wanted, lastWay) {
  if (!session) return;
  if (player !== session.player) session = { ...session, player, zone: null, field: null, startsAtTop: false };
  takeRefused(editing());
  const now = editing();
  const way = wayFor(now, wanted, lastWay);
  const top =
    now.startsAtTop && isOnTape({ way }) && !draftOf(now) && now.round.players.find(({ isMissing }) => isMissing);
  update({ way, ...(top && { player: top.id, startsAtTop: false }) });
}

/** @param {{ player?: string, way?: string }} wanted Another player, another way, or both. */
export const show = ({ player = editing().player, way }) => turnTo(player, way, editing().way);

/** @type {(known: Sent.Round, query: URLSearchParams, visit: string) => void} */
export function openEditor(known, query, visit) {
  const { facts, saves } = currentState();
  const round = withWaiting(known, saves);
  const { id: player, way } =
    playerIn(round, query.get("player")) ?? round.players.find(({ isMissing }) => isMissing) ?? round.players[0];
  // A draft that covers no entry is always taken up again.
  for (const { id, revision, isWaiting } of round.players) {
    const draft = readDraft(round.id, id);
    if (draft && !revision && !isWaiting) storedDraft(round.id, id).set({ ...draft, revision, visit });
  }
  session = {
    visit,
    known,
    player,
    way,
    isForAll: query.has("all") || round.scoring === "totals",
    zone: null,
    field: null,
    passed: [],
    awaited: round.players.filter(({ isMissing }) => isMissing).map(({ id }) => id),
    startsAtTop: query.has("all") && !query.has("mode"),
    playsOn: query.has("plays-on"),
    wasInPlay: round.gameId === facts.gameId,
    isGone: false,
    isLeaving: false,
  };
  emit("editor-opened");
  turnTo(player, query.get("mode"));
}

export function closeEditor() {
  if (!session) return;
  session = null;
  emit("editor-closed");
}

/** @param {Sent.Round} target */
export function moveDrafts(target) {
  const now = editing();
  for (const { id } of playersWithDrafts(now).filter((player) => playerIn(target, player.id))) {
    storedDraft(target.id, id).set(edited(now, { revision: "" }, id));
    keepDraft(id, null);
  }
}

/**
 * A draft that was begun on top of a waiting save now stands on what that became.
 * @type {(round: string, revisions: Record<string, string>) => void}
 */
export function followDelivery(round, revisions) {
  for (const [player, revision] of Object.entries(revisions)) {
    const draft = readDraft(round, player);
    if (draft && draft.visit === session?.visit) storedDraft(round, player).set({ ...draft, revision });
  }
}

/**
 * Someone who undoes a first save most likely wants to mend it.
 * @param {Save} save
 */
export function backToDrafts({ round, entries }) {
  for (const [player, entry] of Object.entries(entries)) {
    if (!entry.revision && !readDraft(round, player)) storedDraft(round, player).set(asDraft(entry, null));
  }
}
