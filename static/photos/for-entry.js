// A photo of one player's cards. Accepting it lights the keys; only Save scores them.
/** @import { Draft, Editing, Entry } from "../game/state.js" */
/** @import { Group, Photo } from "./review.js" */
import { draftOf, savedFor, shownFor } from "../game/drafts.js";
import { flagged, withoutPhoto, withPhoto } from "../game/photo.js";
import { bareEntry } from "../game/rounds.js";
import { button, byId, withCards } from "../lib/dom.js";
import { isEqual, present, sumOf } from "../lib/lists.js";
import { page } from "../lib/page.js";
import { stored } from "../lib/storage.js";
import { counted } from "../lib/words.js";
import { closeReview } from "./dialog.js";
import { TablePhoto } from "./for-table.js";
import { PhotoReading } from "./reading.js";
import { showReview } from "./review.js";

/**
 * @typedef {object} Editor
 * @property {import("../editor/keys.js").Keys} keys
 * @property {() => string} subject Names the round and the player. It is empty while the editor is closed.
 * @property {() => string} table Names the round, where everyone's cards are being entered.
 * @property {(player: string, draft: Draft) => void} keepDraft
 * @property {(wanted: { player?: string, way?: string }) => void} show
 * @property {() => Editing} editing
 * @property {(changes: Partial<Draft>) => void} edit
 * @property {(way: string) => Promise<void>} chooseWay
 * @property {(subject?: string) => void} takePhoto
 * @property {() => void} onBusy
 */

export class EntryPhoto {
  wasUsed = false;

  /**
   * @param {{ input: HTMLElement, panel: HTMLElement }} camera
   * @param {Editor} editor
   */
  constructor(camera, editor) {
    this.editor = editor;
    this.reading = new PhotoReading(camera, editor.onBusy);
    this.table = new TablePhoto(this.reading, editor, (read) => this.takeAsOwn(read));
    this.open();
  }

  /**
   * The groups, though never the picture, outlast Back and a reload until they are accepted.
   * @returns {import("../lib/storage.js").Stored<{ photo?: Photo, revision: string }>}
   */
  get kept() {
    return stored(this.editor.subject());
  }

  open() {
    this.stop();
    const kept = this.editor.subject() && this.kept.get();
    if (!kept) return this.table.open();
    if (kept.photo && kept.revision === savedFor(this.editor.editing()).revision) this.offer(kept.photo);
    else this.kept.set(null);
  }

  stop() {
    this.reading.stop();
    closeReview();
  }

  /**
   * @param {File} file
   * @param {string} subject The editor may have moved on while the camera was open.
   */
  read(file, subject) {
    if (subject === this.editor.table()) return this.table.read(file);
    if (subject !== this.editor.subject()) return;
    closeReview();
    this.kept.set(null);
    this.reading.readGroups(file, this.address, (photo) => this.offer(photo));
  }

  get address() {
    const { round, player } = this.editor.editing();
    return `${page.link}/rounds/${round.id}/photo?${new URLSearchParams({ player })}`;
  }

  /**
   * For a picture that was taken to be of the whole table.
   * @param {import("../lib/server.js").Picture} read
   */
  takeAsOwn(read) {
    return this.reading.sortGroups(read, this.address, (photo) => this.offer(photo));
  }

  /** @param {Photo} photo */
  offer(photo) {
    const {
      editor: { keys, editing, takePhoto },
      kept,
    } = this;
    const now = editing();
    photo.groups = photo.groups.filter(({ cards }) => cards.every((card) => keys.knows(card)));
    const keep = () => kept.set({ photo: { ...photo, picture: undefined }, revision: savedFor(editing()).revision });
    keep();
    showReview({
      title: `${savedFor(now).name}’s cards`,
      photo,
      onResorted: (again) => this.offer(again),
      keys,
      zones: { ...(now.round.scoring !== "gin" && { table: "Laid down" }), hand: "Hand" },
      onChange: keep,
      onCancel: () => kept.set(null),
      onRetake: () => takePhoto(),
      onAccept: (accepted) => this.accept(accepted, bareEntry(shownFor(now))),
    });
  }

  /**
   * It builds on what the player last saw, so Save asks before it replaces a newer entry.
   * @param {Group[]} groups
   * @param {Entry} seen
   */
  async accept(groups, seen) {
    const [{ editing, edit, chooseWay, subject }, { kept }] = [this.editor, this];
    const whose = subject();
    if (groups.length && !draftOf(editing())) edit(seen);
    await chooseWay("keypad");
    if (subject() !== whose) return;
    kept.set(null);
    if (!groups.length) return;
    const [before, { changes, report }] = [shownFor(editing()), withPhoto(editing(), groups)];
    this.wasUsed = true;
    edit(changes);
    if (!before.cards) return;
    const undo = () => {
      this.reading.stop();
      const { text, cards, tapes, doubtful } = before;
      edit(
        isEqual(shownFor(editing()).text, changes.text)
          ? { text, cards, tapes, doubtful }
          : withoutPhoto(editing(), before, report),
      );
    };
    this.reading.say(this.inWords(groups, report), button("Undo photo", undo, "inline"));
  }

  /**
   * @param {Group[]} groups
   * @param {import("../game/photo.js").Report} report
   */
  inWords(groups, { repeated, moved, doubled }) {
    const another = this.editor.keys.another.hidden ? "tap its key" : "use “2nd copy”";
    return present([
      `${counted(sumOf(groups.map(({ cards }) => cards.length)), "card")} read.`,
      repeated.length && `Already in, so counted once: ${this.labels(repeated)}. For another, ${another}.`,
      moved.length && `Moved across: ${this.labels(moved.map(({ card }) => card))}.`,
      doubled.length && `Now both laid down and in hand: ${this.labels(doubled)}.`,
    ]).join(" ");
  }

  /** @param {string[]} cards */
  labels(cards) {
    return cards.map((card) => this.editor.keys.label(card)).join(" ");
  }

  /**
   * Asks for a second look at some of the photos' cards, and returns them.
   * @param {Editing} now
   * @param {string[]} unplaced
   */
  flag(now, unplaced = []) {
    const { unsure, loose } = flagged(now, unplaced);
    const notes = present([
      unsure.length && `Not sure of ${this.labels(unsure)}.`,
      loose.length && `In no meld so far: ${this.labels(loose)}.`,
    ]);
    byId("photo-flags").replaceChildren(
      ...(notes.length ? withCards(`${notes.join(" ")} Tap a wrong card to remove it.`) : []),
    );
    return [...unsure, ...loose];
  }
}
