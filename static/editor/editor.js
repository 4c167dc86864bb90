// The pane on which a round is entered. This connects its controls, and draws all of it after every change.
/** @import { Save } from "../game/state.js" */
import { isOnTape, isStranded, playersWithDrafts } from "../game/drafts.js";
import { asksWild } from "../game/keypad.js";
import { whyStranded } from "../game/notes.js";
import { findRound, inPlay, playerIn } from "../game/rounds.js";
import { nextField } from "../game/tape.js";
import { showConfirmation } from "../lib/confirmation.js";
import { byId, findAll, ifPresent } from "../lib/dom.js";
import { guardAfter } from "../lib/double-taps.js";
import { on } from "../lib/events.js";
import { cancelQuestion } from "../lib/question.js";
import { lastDelivered } from "../sync/outbox.js";
import { currentState, lookUpRound, rememberRound } from "../sync/state.js";
import { enter, followAddresses, leave, writeAddress } from "./address.js";
import { drawButtons, drawFrame, showPane } from "./frame.js";
import { Keypad } from "./keypad.js";
import { startPhoto } from "./photo.js";
import { keepPreviewFresh } from "./preview.js";
import { save, saveWild } from "./saving.js";
import { backToDrafts, editing, followDelivery, isEditorOpen, show, update } from "./session.js";
import { drawTape, putTapeAway, startTape } from "./tape.js";
import { drawTyping, startTyping } from "./typing.js";
import { chooseWay } from "./ways.js";

// The scorecard brings the rounds in play. Any other is asked for.
async function catchUp() {
  if (!isEditorOpen()) return;
  const { round, visit, state } = editing();
  const found = inPlay(state.facts, round.id) ?? (await lookUpRound(round.id));
  if (!isEditorOpen() || editing().visit !== visit || editing().round.id !== round.id) return;
  if (found?.isPosted) rememberRound(found);
  const known = found ?? editing().known;
  update({ known, isGone: found === null, player: (playerIn(known, editing().player) ?? known.players[0]).id });
  if (!isStranded(editing()) || playersWithDrafts(editing()).length) return;
  showConfirmation({ text: whyStranded(editing()) });
  leave();
}

/**
 * Opens a save that was refused, unless that would take the keys from another player. Says whether it did.
 * @param {Save} save
 */
export function reopenEditor({ round: id, entries }) {
  const [[player], round, now] = [Object.keys(entries), findRound(currentState(), id), isEditorOpen() && editing()];
  if (!player || !round || (now && (now.isLeaving || now.round.id !== id || now.player !== player))) return false;
  if (now) show({ way: entries[player].way });
  else enter(round, new URLSearchParams({ player, mode: entries[player].way }));
  return true;
}

function connectControls() {
  const menu = byId("player", HTMLSelectElement);
  menu.addEventListener("change", () => show({ player: menu.value }));
  for (const tab of findAll("#ways [data-way]")) tab.addEventListener("click", () => chooseWay(tab.dataset.way ?? ""));
  for (const rank of byId("wild").querySelectorAll("button"))
    rank.addEventListener("click", () => saveWild(Number(rank.value)));
  for (const id of ["save", "knock"]) {
    byId(id).addEventListener("click", (tap) => {
      // On the tape, a second tap may be meant to pass over a row.
      if (!(isOnTape(editing()) && nextField(editing()))) guardAfter(tap);
      save(id === "knock");
    });
  }
  for (const name of ["input", "pointerdown"]) byId("board").addEventListener(name, () => guardAfter(null));
}

function keepDrawn() {
  const keypad = new Keypad();
  const buttons = () =>
    isEditorOpen() && drawButtons(editing(), photo?.state() ?? { isReading: false, wasUsed: false });
  /** @type {ReturnType<typeof startPhoto> | null} */
  const photo = ifPresent("photo") && startPhoto(keypad, buttons);
  let drawnFor = "";
  function draw() {
    if (!isEditorOpen() || editing().isLeaving) return;
    const now = editing();
    if (drawnFor !== now.player) {
      drawnFor = now.player;
      keypad.clear();
      photo?.turnTo(now);
    }
    byId("editor").dataset.way = asksWild(now) ? "wild" : now.way;
    if (isOnTape(now)) drawTape(now);
    else {
      putTapeAway();
      keepPreviewFresh(now);
      if (now.way === "keypad") keypad.draw(now);
      else drawTyping(now);
    }
    drawFrame(now);
    buttons();
    writeAddress(now);
  }
  startTyping((word) => keypad.keys.knows(word));
  on(["editor-changed", "entering"], draw);
  // Save goes on to the next player, or leaves, in the same breath.
  on(["phone-changed", "cut-off"], () => queueMicrotask(draw));
  on("editor-opened", () => {
    drawnFor = "";
    putTapeAway();
    showPane(true);
    showConfirmation(null);
    if (editing().round.isPosted) catchUp();
  });
  on("editor-closed", () => {
    cancelQuestion();
    photo?.stop();
    showPane(false);
  });
}

export function startEditor() {
  ifPresent("plain")?.remove();
  rememberRound(JSON.parse(byId("editor").dataset.round ?? "null"));
  connectControls();
  startTape();
  keepDrawn();
  on(["scorecard-changed", "reconnected"], catchUp);
  on("delivered", followDelivery);
  on("submitting", (form) => {
    const undone = form.matches(".toast") && lastDelivered();
    if (undone) backToDrafts(undone);
  });
  followAddresses();
}
