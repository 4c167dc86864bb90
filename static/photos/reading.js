// Sends a picture to be read, and says in the photo's panel how that is going.
/** @import * as Sent from "../lib/server.js" */
import { button, make, withCards } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { FOR_JSON, timeLimit } from "../lib/requests.js";
import { serverAnswers } from "../sync/connection.js";

const PIXELS = 2_000_000;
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
    return await new Promise((done) => canvas.toBlob((blob) => done(blob ?? file), "image/jpeg", 0.85));
  } catch {
    return file;
  }
}

/** @type {(body: Blob, address: string, signal: AbortSignal) => Promise<Sent.Photo | { message: string, mayPass?: boolean }>} */
async function send(body, address, signal) {
  try {
    const answer = await fetch(address, {
      method: "POST",
      headers: { ...FOR_JSON, "Content-Type": "application/octet-stream" },
      body,
      signal,
    });
    if (answer.ok) return await answer.json();
    const isPlain = answer.headers.get("Content-Type")?.startsWith("text/plain");
    return { message: isPlain ? await answer.text() : (await answer.json()).message, mayPass: answer.status >= 500 };
  } catch {
    return { message: "The photo did not reach the scorekeeper. Try again, or tap the cards.", mayPass: true };
  }
}

export class PhotoReading {
  /** @type {AbortController | null} */
  request = null;

  /**
   * @param {{ input: HTMLElement, panel: HTMLElement }} camera
   * @param {{ onRead(groups: Sent.PhotoGroup[], html: string): void, onBusy?(): void }} listener
   */
  constructor({ input, panel }, listener) {
    this.panel = panel;
    this.limit = Number(input.dataset.limit);
    this.listener = listener;
    on("cut-off", () => this.request?.abort());
  }

  /**
   * @param {File} file
   * @param {string} address
   */
  async read(file, address) {
    this.stop();
    const request = timeLimit(PATIENCE_MS);
    this.request = request;
    // A sleeping computer refuses nothing, so the upload alone would use up all of that patience.
    serverAnswers(10_000).then((isThere) => isThere || request.abort());
    this.listener.onBusy?.();
    this.say(
      "Reading the photo…",
      button("Cancel", () => this.stop(), "inline"),
    );
    const body = await shrunk(file);
    const answer =
      body.size > this.limit
        ? { message: `That file is too large. The limit is ${this.limit / 1e6} MB.` }
        : await send(body, address, request.signal);
    if (request !== this.request) return;
    this.stop();
    if ("message" in answer)
      this.say(
        answer.message,
        answer.mayPass ? button("Send it again", () => this.read(file, address), "inline") : "",
        "fault",
      );
    else if (answer.groups.length) this.listener.onRead(answer.groups, answer.html);
    else this.panel.innerHTML = answer.html;
  }

  stop() {
    this.request?.abort();
    this.request = null;
    this.panel.replaceChildren();
    this.listener.onBusy?.();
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
