// The shell's side of the worker: a queue of requests, the errands that they need, and a new
// worker whenever one fails.
import { run } from "./errands.js";
import { ask } from "./messages.js";

/** @import { Answer, Errand, Outcome, Playing, Sent } from "./messages.js" */
/** @import { Release } from "./release.js" */

/** @type {Answer} */
const NOT_WANTED = { status: 409, headers: [], body: new Uint8Array() };

export class Python {
  isReady = false;
  /** How many requests are yet to be answered. */
  pending = 0;
  /** @type {(playing: Playing | null, isNews: boolean) => void} */
  onPlaying = () => {};
  /** @type {{ worker: Worker, failed: Promise<never> } | null} */
  #running = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Sent | null} */
  #lastPreview = null;
  #isStopped = false;
  #release;

  /** @param {Release} release */
  constructor(release) {
    this.#release = release;
  }

  start() {
    return this.#inTurn(() => this.#open());
  }

  /** For good. */
  stop() {
    this.#isStopped = true;
    this.#discard();
  }

  /**
   * @param {Sent} sent
   * @returns {Promise<Answer>}
   */
  async answer(sent) {
    // A page wants only its newest preview, and hard ones must not pile up before a save.
    const isPreview = sent.url.endsWith("/preview") && sent.url.includes("/rounds/");
    if (isPreview) this.#lastPreview = sent;
    /** @type {Errand[]} */
    const errands = [];
    this.pending++;
    try {
      for (;;) {
        /** @type {Outcome} */
        const { answer, errand, playing } = await this.#inTurn(async () => {
          await this.#open();
          return isPreview && sent !== this.#lastPreview ? { answer: NOT_WANTED } : this.#ask("answer", sent, errands);
        });
        if (playing !== undefined) this.onPlaying(playing, true);
        if (!errand) return /** @type {Answer} */ (answer);
        errands.push({ ...errand, result: await run(errand, this.#release) });
      }
    } finally {
      this.pending--;
    }
  }

  /**
   * @param {ArrayBuffer} backup
   * @returns {Promise<string | null>} why not
   */
  restore(backup) {
    return this.#inTurn(() => {
      this.isReady = false;
      return this.#ask("restore", backup);
    });
  }

  async #open() {
    if (this.isReady) return;
    const { playing } = await this.#ask("open");
    this.isReady = true;
    this.onPlaying(playing, false);
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {unknown[]} question */
  async #ask(...question) {
    if (this.#isStopped) throw new Error("Scorekeeper is open in another tab.");
    this.#running ??= startWorker();
    try {
      return await Promise.race([ask(this.#running.worker, question), this.#running.failed]);
    } catch (error) {
      this.#discard();
      throw error;
    }
  }

  #discard() {
    this.#running?.worker.terminate();
    this.#running = null;
    this.isReady = false;
  }
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const failed = new Promise((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? "Python could not be started."));
  });
  return { worker, failed };
}
