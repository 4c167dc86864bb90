// Keeps the relay up to date with each shared table. It sends only what differs from the last
// message, one at a time, and nothing ever waits for it.
/** @import { Summary } from "../lib/server.js" */
/** @import { Trouble } from "./relay.js" */
/** @import { Keys } from "./sealing.js" */
import { post, retryMs } from "./relay.js";
import { newKeys, seal } from "./sealing.js";

/**
 * @typedef {object} Share
 * @property {string | null} table null once it is stopped, until the watchers have been told
 * @property {string} relay
 * @property {Keys} keys
 * @property {number} at of the last message that was tried
 * @property {string} sent the summary that the relay is known to have
 *
 * @typedef {object} Surroundings
 * @property {(table: string) => Promise<Summary | null>} summaryOf null if the table is gone
 * @property {(shares: Share[]) => void} onChange
 */

// ntfy forgets a message after twelve hours, and a newcomer would then see nothing.
const RENEW_MS = 6 * 3600_000;

export class Sender {
  /** @type {Trouble} */
  trouble = "";
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #queue = Promise.resolve();
  #shares;
  #relay;
  #around;

  /**
   * @param {string} relay
   * @param {Share[]} shares as `onChange` last gave them. Nobody agreed to those of another relay.
   * @param {Surroundings} around
   */
  constructor(relay, shares, around) {
    this.#relay = relay;
    this.#shares = shares.filter((share) => share.relay === relay);
    this.#around = around;
  }

  /** @param {string} table */
  keysOf(table) {
    return this.#find(table)?.keys.shared ?? "";
  }

  /** @param {string} table */
  async start(table) {
    const keys = await newKeys();
    if (!this.#find(table)) this.#shares.push({ table, relay: this.#relay, keys, at: 0, sent: "" });
    this.#around.onChange(this.#shares);
    this.tryNow();
  }

  /** @param {string} table */
  stop(table) {
    Object.assign(this.#find(table) ?? {}, { table: null });
    this.#around.onChange(this.#shares);
    this.tryNow();
  }

  /** After any change. A relay in trouble is left alone until its retry is due. */
  update() {
    this.#queue = this.#queue.then(() => (this.#retry ? undefined : this.#sendAll()));
    return this.#queue;
  }

  tryNow() {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    return this.update();
  }

  /** @param {string} table */
  #find(table) {
    return this.#shares.find((share) => share.table === table);
  }

  async #sendAll() {
    /** @type {Trouble} */
    let trouble = "";
    for (const share of [...this.#shares]) trouble ||= await this.#send(share).catch(() => "unreachable");
    this.#failures = trouble ? this.#failures + 1 : 0;
    if (trouble) this.#retry = setTimeout(() => this.tryNow(), retryMs(this.#failures));
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#around.onChange(this.#shares);
  }

  /** @param {Share} share */
  async #send(share) {
    const read = share.table ? await this.#around.summaryOf(share.table) : null;
    if (!read) share.table = null;
    const summary = share.table ? read : null; // It may have been stopped meanwhile.
    const state = JSON.stringify(summary);
    if (state === share.sent && Date.now() - share.at < RENEW_MS) return "";
    // A try that seems to fail may yet arrive, so the relay's state is unknown until one succeeds.
    Object.assign(share, { at: Math.max(share.at + 1, Date.now()), sent: "" });
    this.#around.onChange(this.#shares);
    const trouble = await post(this.#relay, await seal(share.keys, { at: share.at, summary }));
    if (trouble) return trouble;
    share.sent = state;
    if (!summary) this.#shares = this.#shares.filter((other) => other !== share);
    this.#around.onChange(this.#shares);
    return "";
  }
}
