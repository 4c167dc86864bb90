// The shell's part in Share live: it outlasts the pages, so it does the sending.
/** @import { Python } from "./python.js" */
import { Sender } from "../sharing/sender.js";
import { answering } from "./messages.js";
import { recall, remember } from "./notes.js";
import { SITE } from "./release.js";

/**
 * @typedef {object} Sharing What a page is told about its table.
 * @property {string} relay
 * @property {string} watchPage
 * @property {string} keys empty while it is not shared
 * @property {import("../sharing/relay.js").Trouble} trouble
 */

/**
 * @param {Python} python
 * @param {HTMLIFrameElement} frame which holds the pages, for as long as this tab is the one in use
 */
export function startSharing(python, frame) {
  const relay = document.body.dataset.relay ?? "";
  const changes = new BroadcastChannel(`${SITE}sharing`);
  const sender = new Sender(relay, JSON.parse(recall("sharing") || "[]"), {
    async summaryOf(table) {
      const url = `${location.origin}${table}/share/summary`;
      const { status, body } = await python.answer({ method: "GET", url, headers: [], body: new ArrayBuffer(0) });
      if (status === 404) return null;
      if (status !== 200) throw new Error(`Python answered ${status}.`);
      return JSON.parse(new TextDecoder().decode(body));
    },
    onChange(shares) {
      if (document.body.dataset.screen === "elsewhere") return;
      remember("sharing", JSON.stringify(shares));
      changes.postMessage("changed");
    },
  });
  const answer = answering(async (/** @type {{ sharing: string, turn?: "start" | "stop" }} */ { sharing, turn }) => {
    if (turn) await sender[turn](sharing);
    return { relay, watchPage: `${SITE}watch.html`, keys: sender.keysOf(sharing), trouble: sender.trouble };
  });
  addEventListener("message", (event) => event.source === frame.contentWindow && event.data?.sharing && answer(event));
  addEventListener("online", () => sender.tryNow());
  document.addEventListener("visibilitychange", () => document.hidden || sender.tryNow());
  return sender;
}
