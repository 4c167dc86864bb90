// Draws what surrounds every way to enter: the title, the players, the notes and the buttons.
/** @import { Editing } from "../game/state.js" */
import { chosenOut, draftOf, isOnTape, isStranded, savedFor, shownFor, ZONES } from "../game/drafts.js";
import { asksWild, hasHand, keypadLabel } from "../game/keypad.js";
import { noteOf } from "../game/notes.js";
import { currentRound, playerIn } from "../game/rounds.js";
import { nextField, tapeLabel } from "../game/tape.js";
import { button, byId, find, findAll, make, setPressed, setText, withCards } from "../lib/dom.js";
import { isCutOff } from "../sync/connection.js";
import { whoIsEntering } from "../sync/live.js";
import { isAlone } from "../sync/state.js";
import { previewOf } from "./preview.js";
import { dropDraft, editing, keepDraft, show } from "./session.js";

/** @typedef {{ isReading: boolean, wasUsed: boolean }} PhotoState */

let [drawnNames, drawnNote] = ["", ""];

/** @param {boolean} isOpen */
export function showPane(isOpen) {
  byId("editor").hidden = !isOpen;
  document.body.classList.toggle("entering", isOpen);
  byId("news").replaceChildren();
  if (isOpen) byId("notes").append(byId("notices"));
  else byId("tray").append(byId("notices"));
  find(isOpen ? "#editor" : "main").focus();
  if (!isOpen) document.title = "Scores · Scorekeeper";
}

/** @param {Editing} now */
function drawPlayers(now) {
  const [{ players, id: round }, menu] = [now.round, byId("player", HTMLSelectElement)];
  const names = JSON.stringify(players.map(({ id, name }) => [id, name]));
  if (names !== drawnNames) menu.replaceChildren(...players.map(({ id, name }) => new Option(name, id)));
  drawnNames = names;
  menu.value = now.player;
  const others = players.filter(({ id, isAway }) => id !== now.player && !isAway);
  const done = others.filter(({ isMissing }) => !isMissing);
  const busy = others.filter(
    ({ id, isMissing }) => isMissing && whoIsEntering().has(`${round} ${id}`) && !draftOf(now, id),
  );
  const named = [...done.map(({ name }) => `${name} ✓`), ...busy.map(({ name }) => `${name} entering…`)].join(" · ");
  const isTooLong = named.length + savedFor(now).name.length > 24;
  setText(byId("others"), isOnTape(now) ? "" : isTooLong ? `${done.length}/${others.length} ✓` : named);
}

/** @param {import("../game/notes.js").Note["offer"]} offer */
function takeOffer(offer) {
  const now = editing();
  const kept = offer === "Bring them back" ? now.kept[now.player] : null;
  if (kept) keepDraft(now.player, { ...kept, revision: savedFor(now).revision, visit: now.visit });
  else dropDraft(now.player);
  show({ way: isOnTape(now) ? now.way : shownFor(editing()).way });
}

/** @param {Editing} now */
function drawNotes(now) {
  const { text, isProblem, offer } = noteOf(now, isAlone() && !previewOf(now));
  const remarks = (!isOnTape(now) && previewOf(now)?.remarks) || null;
  if (remarks !== byId("remarks").firstElementChild) byId("remarks").replaceChildren(remarks ?? "");
  // Drawn again, it would be read out again.
  if (drawnNote === `${now.player} ${text}`) return;
  drawnNote = `${now.player} ${text}`;
  const action = offer ? button(offer, () => takeOffer(offer), "inline") : "";
  byId("note").replaceChildren(
    text && make("p", { className: isProblem ? "notice problem" : "notice" }, ...withCards(text), " ", action),
  );
}

/** @type {(now: Editing, photo: PhotoState) => void} */
export function drawButtons(now, photo) {
  const [save, knock, nextPhoto] = ["save", "knock", "next-photo"].map((id) => byId(id, HTMLButtonElement));
  const [isLost, isGin] = [isStranded(now), now.round.scoring === "gin"];
  const label = isOnTape(now) ? tapeLabel(now) : keypadLabel(now, previewOf(now));
  setText(save, isLost ? `Move to the new round ${currentRound(now.state).number}` : label);
  const mayBeOut = isOnTape(now) ? playerIn(now.round, chosenOut(now)) && !nextField(now) : !hasHand(now);
  setText(knock, isGin ? "Knock or gin" : "Out at once");
  knock.hidden = isLost || (isGin ? isOnTape(now) : now.round.ending.atOnce === null || !mayBeOut);
  // On a shared phone, one player's photo leads to the next one's.
  const isEmpty = now.way === "keypad" && ZONES.every((zone) => !shownFor(now).cards?.[zone].length);
  const isPhotoNext = photo.wasUsed && now.isForAll && isEmpty && !isLost && !isCutOff();
  setText(nextPhoto, `Photo for ${savedFor(now).name}`);
  nextPhoto.hidden = !isPhotoNext;
  save.classList.toggle("primary", !isPhotoNext);
  // Until a photo's cards arrive, Save would enter an empty hand.
  for (const each of [save, knock]) each.disabled = photo.isReading || (asksWild(now) && !isLost);
}

/** @param {Editing} now */
export function drawFrame(now) {
  const { round } = now;
  document.title = `Round ${round.number} · Scorekeeper`;
  setText(byId("editor-title"), `Round ${round.number}`);
  byId("ways").hidden = round.scoring === "totals";
  for (const tab of findAll("#ways [data-way]"))
    setPressed(tab, tab.dataset.way === (isOnTape(now) ? "tape" : now.way));
  byId("jokers-only").hidden = !round.copies.JK;
  drawPlayers(now);
  drawNotes(now);
}
