// Keeps one stream of the table's changes open while the page is in sight.
/** @import * as Sent from "../lib/server.js" */
import { emit, on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { FOR_JSON } from "../lib/requests.js";
import { isCutOff, serverAnswers, setCutOff, setLinkDead, whyLinkIsDead } from "./connection.js";
import { confirmScorecard, takeScorecard } from "./latest.js";
import { openStream } from "./stream.js";

const SILENCE_MS = 20_000; // the server pings every 15 s
const DOUBT_MS = 1000;
const RETRY_MS = 2000;
const ENTERING_MS = 12_000;
/** @type {Map<string, number>} */
const entering = new Map();
/** @type {{ close(): void } | undefined} */
let stream;
let [watchdog, doubt] = [0, 0];

export const whoIsEntering = () => new Set(entering.keys());

/** @param {number} delay */
function reconnectIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, delay);
}

function onSignOfLife() {
  clearTimeout(doubt);
  setCutOff(false);
  confirmScorecard();
  reconnectIn(SILENCE_MS);
}

/** @param {string} who */
function onEntering(who) {
  const stop = () => entering.delete(who) && emit("entering");
  clearTimeout(entering.get(who));
  entering.set(who, setTimeout(stop, ENTERING_MS));
  emit("entering");
}

function disconnect() {
  stream?.close();
  clearTimeout(watchdog);
  clearTimeout(doubt);
}

// A stream that is refused does not say why.
async function askWhy() {
  /** @type {Sent.Refusal | null} */
  const refusal = await fetch(page.link, { headers: FOR_JSON, cache: "no-store" })
    .then((answer) => answer.json())
    .catch(() => null);
  if (!refusal?.dead_link) return;
  disconnect();
  setLinkDead(refusal.message);
}

function connect() {
  disconnect();
  // Browsers allow six connections to a host, so a hidden tab gives its own up.
  if (document.hidden || whyLinkIsDead()) return;
  // Only secure addresses offer this, and the lock ends whenever the page is hidden.
  navigator.wakeLock?.request().catch(() => {});
  let isFirst = true;
  stream = openStream({
    scorecard(sent) {
      takeScorecard(sent, isFirst);
      isFirst = false;
      onSignOfLife();
      emit("heard", sent.html, sent.version);
    },
    entering: onEntering,
    ping: onSignOfLife,
    error(wasRefused) {
      // Under a plain WSGI server every stream ends after its first scorecard.
      if (isFirst) setCutOff(true);
      else serverAnswers();
      reconnectIn(RETRY_MS);
      if (wasRefused) askWhy();
    },
  });
  doubt = setTimeout(() => isCutOff() || serverAnswers(), DOUBT_MS);
  reconnectIn(isCutOff() ? SILENCE_MS / 4 : SILENCE_MS);
}

export function stayLive() {
  on("cut-off", () => reconnectIn(RETRY_MS));
  // A phone drops the stream silently when its screen locks.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", connect);
  addEventListener("pagehide", disconnect);
}
