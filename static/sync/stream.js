// The only module that knows how the table's changes arrive: as server-sent events.
/** @import * as Sent from "../lib/server.js" */
import { page } from "../lib/page.js";

/**
 * @typedef {object} Listener
 * @property {(scorecard: import("./latest.js").Scorecard) => void} scorecard Every stream starts with one.
 * @property {(who: string) => void} entering
 * @property {() => void} ping
 * @property {(wasRefused: boolean) => void} error Refused, if the answer was no stream.
 */

/** @type {(listener: Listener) => { close(): void }} */
export function openStream({ scorecard, entering, ping, error }) {
  const stream = new EventSource(`${page.link}/events`);
  /** @type {Sent.Facts | null} */
  let facts = null;
  stream.addEventListener("facts", ({ data }) => {
    facts = JSON.parse(data);
  });
  stream.addEventListener("message", ({ data, lastEventId }) =>
    scorecard({ version: Number(lastEventId), html: data, facts }),
  );
  stream.addEventListener("entering", ({ data }) => entering(data));
  stream.addEventListener("ping", ping);
  stream.addEventListener("error", () => error(stream.readyState === EventSource.CLOSED));
  return stream;
}
