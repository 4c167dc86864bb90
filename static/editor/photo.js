// The editor's Photo button. It loads static/photos/ when that is first needed, and lends it the draft.
/** @import { Editing } from "../game/state.js" */
/** @import { Keypad } from "./keypad.js" */
import { shownFor } from "../game/drafts.js";
import { byId } from "../lib/dom.js";
import { stored } from "../lib/storage.js";
import { Camera } from "../photos/camera.js";
import { previewOf } from "./preview.js";
import { edit, editing, isEditorOpen, keepDraft, show, update } from "./session.js";
import { chooseWay } from "./ways.js";

/** @param {Editing} now */
const subjectOf = ({ round, player }) => `photo ${round.id} ${player}`;
/** @param {Editing} now */
const tableOf = ({ round, isForAll }) => (isForAll ? `photo ${round.id}` : "");

/** @type {(keypad: Keypad, onBusy: () => void) => { state(): import("./frame.js").PhotoState, turnTo(now: Editing): void, stop(): void }} */
export function startPhoto(keypad, onBusy) {
  const subject = () => (isEditorOpen() ? subjectOf(editing()) : "");
  const table = () => (isEditorOpen() ? tableOf(editing()) : "");
  // Which cards are melds depends on the wild rank, so that is asked first.
  const takePhoto = (of = subject()) => editing().round.asksWild || camera.open(of);
  /** @type {Camera<import("../photos/for-entry.js").EntryPhoto>} */
  const camera = new Camera(async () => {
    const { EntryPhoto } = await import("../photos/for-entry.js");
    const lent = { subject, table, editing, edit, keepDraft, show, chooseWay, takePhoto, onBusy };
    return new EntryPhoto(camera, { keys: keypad.keys, ...lent });
  });
  keypad.doubtful = (now) => camera.taker?.flag(now, previewOf(now)?.unplaced) ?? [];
  for (const id of ["photo", "next-photo"]) {
    byId(id).addEventListener("click", () => {
      takePhoto((id === "photo" && table()) || subject());
      chooseWay("keypad");
    });
  }
  return {
    state: () => ({ isReading: Boolean(camera.taker?.reading.request), wasUsed: Boolean(camera.taker?.wasUsed) }),
    stop: () => camera.taker?.stop(),
    turnTo(now) {
      const isKept = [subjectOf(now), tableOf(now)].some((key) => key && stored(key).get());
      if (camera.taker) camera.taker.open();
      else if (shownFor(now).doubtful || isKept) camera.load().then(() => update());
    },
  };
}
