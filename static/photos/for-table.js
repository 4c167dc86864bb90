// A photo of the whole table. Accepting it gives every player a draft, and one Save enters them all.
/** @import * as Sent from "../lib/server.js" */
/** @import { Editor } from "./for-entry.js" */
/** @import { Failure, PhotoReading, Said } from "./reading.js" */
import { draftsFromTable } from "../game/photo.js";
import { button, make, showDialog } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { stored } from "../lib/storage.js";
import { seat } from "../sync/state.js";
import { closeReview } from "./dialog.js";
import { sorted } from "./reading.js";
import { showTableReview } from "./table-review.js";

/**
 * @typedef {object} Table
 * @property {Said} said
 * @property {string} holder Who took the photo. Seats run clockwise from there.
 * @property {Sent.WholeTable} answer
 * @property {Record<string, string>} revisions Of the entries that there were when it was taken.
 */

/** @type {import("../lib/storage.js").Stored<string>} */
const lastHolder = stored(`holder ${page.table}`);

/** @type {(players: { id: string, name: string }[]) => Promise<string>} Empty if nobody says. */
function askWhoHolds(players) {
  const choices = players.map(({ id, name }) => button(name, () => dialog.close(id)));
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { id: "question", ariaLabel: "Who took the photo?" },
    make("p", {}, "Who took the photo? The others’ seats follow clockwise."),
    make("p", { className: "holders" }, ...choices),
  );
  showDialog(dialog);
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue)));
}

export class TablePhoto {
  /** @type {string[]} */
  pictures = [];
  /** Whether the camera was opened for a further part of the table. */
  isAdding = false;

  /**
   * @param {PhotoReading} reading
   * @param {Editor} editor
   * @param {(read: Sent.Picture) => Promise<Failure | (() => void)>} takeAsOwn
   */
  constructor(reading, editor, takeAsOwn) {
    this.reading = reading;
    this.editor = editor;
    this.takeAsOwn = takeAsOwn;
  }

  /**
   * All but the pictures outlasts Back and a reload, until it is accepted.
   * @returns {import("../lib/storage.js").Stored<Table>}
   */
  get kept() {
    return stored(this.editor.table());
  }

  get playing() {
    return this.editor.editing().round.players.filter(({ isAway }) => !isAway);
  }

  open(message = "") {
    const table = this.editor.table() && this.kept.get();
    if (!table) return;
    const [seated, read] = [this.playing.map(({ id }) => id), table.answer.entries.map(({ player }) => player)];
    if (`${seated.sort()}` === `${read.sort()}` && !this.editor.editing().round.isPosted) this.offer(table, message);
    else this.kept.set(null);
  }

  /** @type {(table: Omit<Table, "answer">, signal?: AbortSignal) => Promise<Table | Failure>} */
  async sort(table, signal) {
    const query = new URLSearchParams({ holder: table.holder });
    /** @type {Sent.WholeTable | Failure} */
    const answer = await sorted(
      `${page.link}/rounds/${this.editor.editing().round.id}/table-photo?${query}`,
      table.said,
      signal,
    );
    return "message" in answer ? answer : { ...table, answer };
  }

  /** @param {File} file */
  async read(file) {
    const [earlier, subject, { playing }] = [this.isAdding ? this.kept.get() : null, this.editor.table(), this];
    this.isAdding = false;
    closeReview();
    const known = [earlier?.holder, lastHolder.get(), seat.get()].find((it) => playing.some(({ id }) => id === it));
    const holder = known ?? (await askWhoHolds(playing));
    if (!holder || subject !== this.editor.table()) return;
    lastHolder.set(holder);
    const revisions = earlier?.revisions ?? Object.fromEntries(playing.map(({ id, revision }) => [id, revision]));
    /** @type {Parameters<PhotoReading["read"]>[1]} */
    const sort = async ({ seen, picture }, signal) => {
      const before = earlier?.said.photos ?? [];
      const table = await this.sort(
        { said: { ...earlier?.said, photos: [...before, seen] }, holder, revisions },
        signal,
      );
      if ("message" in table) return table;
      return () => {
        this.pictures = [...before.map((_, at) => this.pictures[at]), picture];
        this.offer(table);
      };
    };
    this.reading.read(
      file,
      sort,
      this.kept.get() ? (why) => this.open(why && `${why} The earlier photo is kept.`) : undefined,
    );
  }

  /** @param {Table} first */
  offer(first, message = "") {
    const [{ editor, kept }, subject] = [this, this.editor.table()];
    let table = first;
    kept.set(table);
    /** @param {boolean} isAdding */
    const take = (isAdding) => {
      this.isAdding = isAdding;
      editor.takePhoto(subject);
    };
    const own = this.playing.find(({ id }) => id === editor.editing().player);
    showTableReview({
      table,
      message,
      pictures: this.pictures,
      players: this.playing,
      onChange: async (changes) => {
        const changed = await this.sort({ ...table, ...changes });
        if ("message" in changed || !kept.get()) return changed;
        table = changed;
        kept.set(table);
        lastHolder.set(table.holder);
        return table;
      },
      onlyOwn: own && {
        name: own.name,
        take: async () => {
          const next = await this.takeAsOwn({ seen: table.said.photos[0], picture: this.pictures[0] });
          if (typeof next !== "function") return next;
          if (!kept.get()) return;
          kept.set(null);
          closeReview();
          next();
        },
      },
      onAdd: () => take(true),
      onRetake: () => take(false),
      onCancel: () => {
        this.isAdding = false;
        kept.set(null);
      },
      onAccept: () => this.accept(table),
    });
  }

  /** @param {Table} table */
  accept({ answer, revisions }) {
    const { editing, keepDraft, show } = this.editor;
    this.isAdding = false;
    this.kept.set(null);
    for (const [player, draft] of draftsFromTable(editing(), answer.entries, revisions)) keepDraft(player, draft);
    const isShown = answer.entries.some(({ player }) => player === editing().player);
    show({ way: "keypad", ...(!isShown && { player: answer.entries[0].player }) });
    this.reading.say("Everyone’s cards are in, and Save all enters them. Choose a name above to mend any.", "");
  }
}
