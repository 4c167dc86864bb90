// The only module that knows how the table's changes arrive: as server-sent events, or in the phone app
// by asking again whenever the shell tells of one.
/** @import * as Sent from "../lib/server.js" */
import { page } from "../lib/page.js";
import { FOR_JSON } from "../lib/requests.js";

/**
 * @typedef {object} Listener
 * @property {(scorecard: import("./latest.js").Scorecard) => void} scorecard Every stream starts with one.
 * @property {(who: string) => void} entering
 * @property {() => void} ping
 * @property {(wasRefused: boolean) => void} error Refused, if the answer was no stream.
 */

/** @typedef {(listener: Listener) => { close(): void }} Open */

const PING_MS = 15_000;

/** @type {Open} */
export const openStream = (listener) => (page.inPhoneApp ? fromShell : fromServer)(listener);

/** @type {Open} */
function fromShell({ scorecard, ping, error }) {
  const changes = new BroadcastChannel(new URL(".", new URL(page.alive, location.href)).href);
  const pings = setInterval(ping, PING_MS);
  let isOpen = true;
  async function ask() {
    const answer = await fetch(`${page.link}/events`, { headers: FOR_JSON }).catch(() => null);
    const sent = answer?.ok ? await answer.json() : null;
    if (isOpen && sent) scorecard(sent);
    else if (isOpen) error(Boolean(answer));
  }
  changes.onmessage = ask;
  ask();
  return {
    close() {
      isOpen = false;
      clearInterval(pings);
      changes.close();
    },
  };
}

/** @type {Open} */
function fromServer({ scorecard, entering, ping, error }) {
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
