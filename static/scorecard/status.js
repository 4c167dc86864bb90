// The line that says what is wrong with the connection, and how old the scores are.
import { button, ifPresent } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { counted } from "../lib/words.js";
import { isCutOff, whyLinkIsDead } from "../sync/connection.js";
import { lastHeardAt } from "../sync/latest.js";

/** @typedef {{ text: string, onShow?: () => void }} Status */

const REFRESH_MS = 5000;

export function ageOfScores() {
  const minutes = Math.floor((Date.now() - lastHeardAt()) / 60_000);
  const time = new Date(lastHeardAt()).toLocaleString([], {
    dateStyle: minutes < 12 * 60 ? undefined : "medium",
    timeStyle: "short",
  });
  const hours = Math.floor(minutes / 60);
  const age =
    hours < 2
      ? counted(minutes, "minute")
      : hours < 48
        ? counted(hours, "hour")
        : counted(Math.floor(hours / 24), "day");
  return `These scores are from ${time}, ${minutes < 1 ? "under a minute" : age} ago.`;
}

export const watchersStatus = () => ({
  text: whyLinkIsDead() || (isCutOff() ? `No connection. ${ageOfScores()}` : ""),
});

/** @param {() => Status} status */
export function showStatus(status) {
  function draw() {
    const [place, { text, onShow }] = [ifPresent("connection"), status()];
    // Drawn again, it would be read out again.
    if (!place || place.textContent === text + (onShow ? " Show" : "")) return;
    place.replaceChildren(text, ...(onShow ? [" ", button("Show", onShow, "inline")] : []));
  }
  on(["cut-off", "reconnected", "dead-link", "phone-changed", "storage-failed", "scorecard-opened"], draw);
  setInterval(draw, REFRESH_MS);
  draw();
}
