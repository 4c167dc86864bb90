// What Save does. It turns drafts into saves, asking first where a touch could be a slip.
/** @import { Said } from "../game/state.js" */
import {
  chosenOut,
  draftOf,
  edited,
  hasPlayedOn,
  isOnTape,
  isOvertaken,
  isStranded,
  savedFor,
  savedTogether,
  shownFor,
  wouldCancelWin,
} from "../game/drafts.js";
import { pointsShown } from "../game/keypad.js";
import { whoHasWon } from "../game/notes.js";
import { currentRound, playerIn } from "../game/rounds.js";
import { createSave } from "../game/saves.js";
import { changedRows, currentField, faultOf, fieldName, fieldsOf, hasOnlyCards, nextField } from "../game/tape.js";
import { ask } from "../lib/question.js";
import { addSave } from "../sync/outbox.js";
import { forgetShown, seat } from "../sync/state.js";
import { leave } from "./address.js";
import { previewOf } from "./preview.js";
import { chooseOut, dropDraft, edit, editing, keepDraft, moveDrafts, openEditor, show, update } from "./session.js";

/** @param {string} player */
async function mayReplace(player) {
  const { name, said, revision, isAway } = savedFor(editing(), player);
  if (isAway) return ask(`${name} is sitting out this round. Score it for ${name} after all?`, "Yes, score it");
  if (!isOvertaken(editing(), player)) return true;
  const agreed = await ask(
    `Someone else got there first: ${name}’s entry is now ${said}. Replace it with this one?`,
    "Replace it",
  );
  if (agreed) keepDraft(player, edited(editing(), { revision }, player));
  return agreed;
}

async function mayPlayOn() {
  if (!wouldCancelWin(editing())) return true;
  const agreed = await ask(
    `${whoHasWon(editing())} Saving round ${editing().round.number} sets that aside. Play on?`,
    "Yes, play on",
  );
  if (agreed) update({ playsOn: true });
  return agreed;
}

/** @param {Said} said */
function send(said) {
  const { state, known, round, way, isForAll } = editing();
  const save = createSave(state, known, {
    way,
    ...said,
    isForAll,
    playsOn: hasPlayedOn(editing()),
    shownOut: round.out,
    by: seat.get() ?? "",
  });
  for (const player of Object.keys(said.entries)) dropDraft(player);
  forgetShown(save);
  addSave(save);
}

/** @param {boolean} knocks */
async function areCardsMeant(knocks) {
  const now = editing();
  const { name } = savedFor(now);
  const knocker = playerIn(now.round, now.round.out);
  const isEmpty = !Object.values(shownFor(now).text).some((text) => text.trim());
  const ifEmpty =
    now.round.scoring === "melds" ? `Did ${name} go out with nothing laid down?` : `Was ${name}’s hand empty?`;
  if (isEmpty && !(await ask(`No cards are entered for ${name}. ${ifEmpty}`, "Yes, no cards"))) return false;
  if (!knocks || !knocker || knocker.id === now.player) return true;
  return ask(
    `${knocker.name} has already ${now.round.scoring === "gin" ? "knocked" : "gone out"}. Was it ${name} instead?`,
    `Yes, ${name}`,
  );
}

/**
 * Says whether the player is done with.
 * @param {boolean} knocks
 */
async function sendCards(knocks) {
  const { player } = editing();
  const { isMissing, isAway } = savedFor(editing());
  if (!draftOf(editing()) && !isMissing && !isAway && !knocks) return true;
  const refusal = previewOf(editing())?.unreadable;
  if (refusal) edit({ refusal });
  if (refusal || !(await areCardsMeant(knocks)) || !(await mayReplace(player)) || !(await mayPlayOn())) return false;
  const now = editing();
  const previewed = previewOf(now)?.sums ? pointsShown(now, previewOf(now)) : undefined;
  const entry = { ...shownFor(now, player), way: now.way, tapes: {}, previewed };
  send({
    entries: { [player]: entry },
    out: knocks ? player : undefined,
    atOnce: knocks && now.round.scoring !== "gin",
  });
  return true;
}

/** @param {boolean} knocks It is said of the player who is shown. */
async function saveTogether(knocks) {
  const players = savedTogether(editing()).map(({ id }) => id);
  for (const player of players) if (!(await mayReplace(player))) return;
  if (!(await mayPlayOn())) return;
  const now = editing();
  /** @type {Said["entries"]} */
  const entries = Object.fromEntries(players.map((id) => [id, { ...shownFor(now, id), way: "keypad", tapes: {} }]));
  send({ entries, way: "keypad", out: knocks ? now.player : undefined, atOnce: knocks && now.round.scoring !== "gin" });
  leave();
}

/** @param {boolean} knocks */
async function saveCards(knocks) {
  if (savedTogether(editing()).length > 1) return saveTogether(knocks);
  if (!(await sendCards(knocks))) return;
  const {
    round: { players },
    player,
    isForAll,
  } = editing();
  const next =
    isForAll &&
    [...players.slice(players.findIndex(({ id }) => id === player)), ...players].find(({ isMissing }) => isMissing);
  if (next) show({ player: next.id });
  else leave();
}

/** @param {import("../game/tape.js").Field[]} fields Marks the first that is not a sum. */
function areSums(fields) {
  const faulty = fields.find((field) => faultOf(editing(), field));
  if (!faulty) return true;
  update({ player: faulty.player, field: faulty.zone });
  edit({ refusal: { message: faultOf(editing(), faulty), field: fieldName(faulty) } });
  return false;
}

/** @param {boolean} atOnce */
async function sendSums(atOnce) {
  const saysOut = () => atOnce || chosenOut(editing()) !== editing().round.out;
  const players = Object.keys(changedRows(editing()));
  for (const player of players) if (!(await mayReplace(player))) return;
  if ((players.length || saysOut()) && !(await mayPlayOn())) return;
  const said = { entries: changedRows(editing()), out: saysOut() ? chosenOut(editing()) : undefined, atOnce };
  chooseOut(null);
  if (Object.keys(said.entries).length || said.out !== undefined) send(said);
  leave();
}

/** @param {boolean} atOnce */
async function saveSums(atOnce) {
  const now = editing();
  const [field, next] = [currentField(now), nextField(now)];
  if (next) {
    if (areSums([field]))
      update({ player: next.player, field: next.zone, zone: null, passed: [...now.passed, fieldName(field)] });
  } else if (hasOnlyCards(now)) {
    // Cards are saved only where they can be seen.
    show({ way: "keypad" });
  } else if (areSums(fieldsOf(now))) await sendSums(atOnce);
}

/** The second button `knocks`: in gin that is a knock, and otherwise going out at once. */
export function save(knocks = false) {
  const now = editing();
  if (now.isLeaving) return;
  if (isStranded(now)) {
    moveDrafts(currentRound(now.state));
    openEditor(currentRound(now.state), new URL(location.href).searchParams, now.visit);
  } else if (isOnTape(now)) saveSums(knocks);
  else saveCards(knocks);
}

/** @param {number} wild */
export async function saveWild(wild) {
  if (await mayPlayOn()) send({ entries: {}, wild });
}
