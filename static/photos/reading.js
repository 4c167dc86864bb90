// Sends a picture to be read, and says in the photo's panel how that is going.
/** @import * as Sent from "../lib/server.js" */
/** @import { Photo } from "./review.js" */
import { button, findAll, make, withCards } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { FOR_JSON, timeLimit } from "../lib/requests.js";
import { serverAnswers } from "../sync/connection.js";

// As CLOSER_PIXELS in scorekeeper/photo/: small cards are read again from so many.
const PIXELS = 6_000_000;
const PATIENCE_MS = 40_000;

/**
 * A browser that cannot open the file, as most cannot open HEIC, sends it as it is.
 * @type {(file: File) => Promise<Blob>}
 */
async function shrunk(file) {
  try {
    const picture = await createImageBitmap(file);
    const scale = Math.min(1, Math.sqrt(PIXELS / (picture.width * picture.height)));
    const canvas = make("canvas", { width: picture.width * scale, height: picture.height * scale });
    const context = canvas.getContext("2d");
    if (!context) return file;
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
    return await new Promise((done) => canvas.toBlob((blob) => done(blob ?? file), "image/jpeg", 0.82));
  } catch {
    return file;
  }
}

/** @typedef {{ message: string, mayPass?: boolean }} Failure */

/**
 * What was seen in some photos, and what players have said of it. The server keeps none of this.
 * @typedef {object} Said
 * @property {Sent.Picture["seen"][]} photos
 * @property {Record<string, string>} [named] By a card's number: what it is.
 * @property {Record<string, string[]>} [moved] By a card's number: a player and a zone.
 */

/** @type {(address: string, body: Blob, signal: AbortSignal) => Promise<any>} */
async function post(address, body, signal) {
  try {
    const answer = await fetch(address, { method: "POST", headers: FOR_JSON, body, signal });
    if (answer.ok) return await answer.json();
    const isPlain = answer.headers.get("Content-Type")?.startsWith("text/plain");
    return { message: isPlain ? await answer.text() : (await answer.json()).message, mayPass: answer.status >= 500 };
  } catch {
    return { message: "The photo did not reach the scorekeeper. Try again, or tap the cards.", mayPass: true };
  }
}

/** @type {<Sorted>(address: string, said: Said, signal?: AbortSignal) => Promise<Sorted | Failure>} */
export const sorted = (address, said, signal = timeLimit(PATIENCE_MS).signal) =>
  post(address, new Blob([JSON.stringify(said)], { type: "application/json" }), signal);

export class PhotoReading {
  /** @type {AbortController | null} */
  request = null;

  /**
   * @param {{ input: HTMLElement, panel: HTMLElement }} camera
   * @param {() => void} [onBusy]
   */
  constructor({ input, panel }, onBusy) {
    this.panel = panel;
    this.limit = Number(input.dataset.limit);
    this.onBusy = onBusy;
    on("cut-off", () => this.request?.abort());
  }

  /**
   * Has a picture read, and then sorted. `sort` gives what to do next, which is not done if the player has moved on.
   * @param {File} file
   * @param {(read: Sent.Picture, signal: AbortSignal) => Promise<Failure | (() => void)>} sort
   * @param {(message: string) => unknown} [onGivingUp]
   */
  async read(file, sort, onGivingUp) {
    this.stop();
    const request = timeLimit(PATIENCE_MS);
    this.request = request;
    // A sleeping computer refuses nothing, so the upload alone would use up all of that patience.
    serverAnswers(10_000).then((isThere) => isThere || request.abort());
    this.onBusy?.();
    const cancel = () => {
      this.stop();
      onGivingUp?.("");
    };
    this.say("Reading the photo…", button("Cancel", cancel, "inline"));
    const body = await shrunk(file);
    /** @type {Sent.Picture | Failure} */
    const read =
      body.size > this.limit
        ? { message: `That file is too large. The limit is ${this.limit / 1e6} MB.` }
        : await post(`${page.link}/photo`, body, request.signal);
    const next = "message" in read ? read : await sort(read, request.signal);
    if (request !== this.request) return;
    this.stop();
    if (typeof next === "function") return next();
    const again = button("Try again", () => this.read(file, sort, onGivingUp), "inline");
    if (onGivingUp) onGivingUp(next.message);
    else this.say(next.message, next.mayPass ? again : "", "fault");
  }

  /**
   * A picture of one player's cards, or for the referee.
   * @param {File} file
   * @param {string} address
   * @param {(photo: Photo) => void} offer
   */
  readGroups(file, address, offer) {
    return this.read(file, (read, signal) => this.sortGroups(read, address, offer, signal));
  }

  /**
   * @param {Sent.Picture} read
   * @param {string} address
   * @param {(photo: Photo) => void} offer
   * @param {AbortSignal} [signal]
   */
  async sortGroups({ seen, picture }, address, offer, signal) {
    const said = { photos: [seen] };
    /** @type {Sent.Photo | Failure} */
    const answer = await sorted(address, said, signal);
    if ("message" in answer) return answer;
    if (answer.groups.length || answer.unread) return () => offer({ ...answer, address, said, picture });
    return () => this.panel.append(...findAll(":scope > p", make("div", { innerHTML: answer.html })));
  }

  stop() {
    this.request?.abort();
    this.request = null;
    this.panel.replaceChildren();
    this.onBusy?.();
  }

  /**
   * @param {string} text
   * @param {HTMLElement | string} action
   */
  say(text, action, className = "") {
    this.panel.append(make("p", { className }, ...withCards(text), " ", action));
    this.panel.scrollIntoView({ block: "nearest" });
  }
}
