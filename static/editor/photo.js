// The editor's Photo button. It loads static/photos/ when that is first needed, and lends it the draft.
/** @import { Editing } from "../game/state.js" */
/** @import { Keypad } from "./keypad.js" */
import { shownFor } from "../game/drafts.js";
import { byId } from "../lib/dom.js";
import { stored } from "../lib/storage.js";
import { Camera } from "../photos/camera.js";
import { previewOf } from "./preview.js";
import { edit, editing, isEditorOpen, update } from "./session.js";
import { chooseWay } from "./ways.js";

/** @param {Editing} now */
const subjectOf = ({ round, player }) => `photo ${round.id} ${player}`;

/** @type {(keypad: Keypad, onBusy: () => void) => { state(): import("./frame.js").PhotoState, turnTo(now: Editing): void, stop(): void }} */
export function startPhoto(keypad, onBusy) {
  const subject = () => (isEditorOpen() ? subjectOf(editing()) : "");
  // Which cards are melds depends on the wild rank, so that is asked first.
  const takePhoto = () => editing().round.asksWild || camera.open(subject());
  /** @type {Camera<import("../photos/for-entry.js").EntryPhoto>} */
  const camera = new Camera(async () => {
    const { EntryPhoto } = await import("../photos/for-entry.js");
    return new EntryPhoto(camera, { keys: keypad.keys, subject, editing, edit, chooseWay, takePhoto, onBusy });
  });
  keypad.doubtful = (now) => camera.taker?.flag(now, previewOf(now)?.unplaced) ?? [];
  for (const id of ["photo", "next-photo"]) {
    byId(id).addEventListener("click", () => {
      takePhoto();
      chooseWay("keypad");
    });
  }
  return {
    state: () => ({ isReading: Boolean(camera.taker?.reading.request), wasUsed: Boolean(camera.taker?.wasUsed) }),
    stop: () => camera.taker?.stop(),
    turnTo(now) {
      if (camera.taker) camera.taker.open();
      else if (shownFor(now).doubtful || stored(subjectOf(now)).get()) camera.load().then(() => update());
    },
  };
}
