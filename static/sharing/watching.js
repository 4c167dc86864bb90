// What a watcher knows, and the line that says how far to trust it.
/** @import { Summary } from "../lib/server.js" */
/** @import { Message } from "./packing.js" */
import { counted } from "../lib/words.js";

/**
 * @typedef {object} Watched
 * @property {"connecting" | "live" | "cut off" | "stopped" | "not live" | "damaged"} state
 * @property {Summary | null} summary
 * @property {number} at when that was sent
 */

const A_WHILE_MS = 10 * 60_000;

/**
 * Messages may come in any order, and again. A stop is for good: sharing again makes a new link.
 * @type {(watched: Watched, message: Message | null) => Watched}
 */
export function withMessage(watched, message) {
  if (message && !message.summary) return { ...watched, state: "stopped" };
  return message && message.at > watched.at ? { ...watched, ...message } : watched;
}

/** @param {number} ms */
function ago(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "a moment ago";
  if (minutes < 120) return `${counted(minutes, "minute")} ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} hours ago` : `${Math.floor(minutes / 1440)} days ago`;
}

/** @type {(watched: Watched, now: number) => string} */
export function statusOf({ state, summary, at }, now) {
  const age = summary ? `These scores are from ${ago(now - at)}.` : "";
  const waiting = "No scores have come yet. They will once the scorer’s phone has Scorekeeper open and a connection.";
  return {
    connecting: "Connecting…",
    live: summary ? (now - at < A_WHILE_MS ? "" : age) : waiting,
    "cut off": `No connection. ${age}`,
    stopped: `Sharing has stopped. ${age}`,
    "not live": `Not live. ${age}`,
    damaged: "This link is incomplete or damaged. Ask for it again.",
  }[state].trim();
}
