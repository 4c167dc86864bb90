// The newest scorecard that this phone has been sent, on any page, and when it was last known to hold.
/** @import * as Sent from "../lib/server.js" */
/** @import { Stored } from "../lib/storage.js" */
import { emit } from "../lib/events.js";
import { page } from "../lib/page.js";
import { stored } from "../lib/storage.js";

/** @typedef {Omit<Sent.Scorecard, "facts"> & { facts: Sent.Facts | null }} Scorecard Watchers get no facts. */

/** @type {Stored<Scorecard>} */
const kept = stored(`scorecard ${page.link}`);
/** @type {Stored<{ version: number, at: number }>} */
const heard = stored(`heard ${page.link}`);
/** @type {Scorecard} */
let last = { version: 0, html: "", facts: null };
let heardAt = page.isCopy ? Date.parse(document.lastModified) : Date.now();

export const latestScorecard = () => last;
export const lastHeardAt = () => heardAt;

/** @type {(html: string, name: "release" | "rules-seen") => string | undefined} */
export const stampOn = (html, name) => html.match(`data-${name}="(\\w*)"`)?.[1];

/** @param {string} html Another release's may not suit these scripts. */
export const isOurRelease = (html) => stampOn(html, "release") === page.release;

/**
 * An older version counts only if the server has just said so, as after a backup is restored.
 * @type {(sent: Scorecard, isAuthority?: boolean) => void}
 */
export function takeScorecard(sent, isAuthority = false) {
  if (!isOurRelease(sent.html) || (isAuthority ? sent.version === last.version : sent.version <= last.version)) return;
  last = sent;
  kept.set(sent);
  emit("scorecard-changed");
}

export function confirmScorecard() {
  heardAt = Date.now();
  heard.set({ version: last.version, at: heardAt });
}

// Back, or a kept copy, may bring a page that is older than what another page was sent.
export function recallScorecard() {
  const [scorecard, when] = [kept.get(), heard.get()];
  if (scorecard) takeScorecard(scorecard);
  if (when?.version === last.version) heardAt = Math.max(heardAt, when.at);
}

export function forgetScorecard() {
  kept.set(null);
  heard.set(null);
}
