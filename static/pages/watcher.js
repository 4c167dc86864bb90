// The page that a phone's links open. It shares an origin with the family's scores, so it touches
// no storage, and what a link or a message holds becomes only numbers and text.
/** @import { Watched } from "../sharing/watching.js" */
import { byId, setText } from "../lib/dom.js";
import { fromText, unpack } from "../sharing/packing.js";
import { listen } from "../sharing/relay.js";
import { dealOf, scoresOf } from "../sharing/scores.js";
import { openLink, unseal } from "../sharing/sealing.js";
import { statusOf, withMessage } from "../sharing/watching.js";

/** @type {Watched} */
let watched = { state: "connecting", summary: null, at: 0 };

/** @param {Watched} next */
function show(next) {
  const { summary } = next;
  setText(byId("status"), statusOf(next, Date.now()));
  if (summary && summary !== watched.summary) {
    setText(byId("title"), summary.title);
    byId("deal").replaceChildren(...dealOf(summary));
    byId("scores").replaceChildren(...scoresOf(summary));
    byId("scores").lastElementChild?.scrollTo(0, Number.MAX_SAFE_INTEGER);
  }
  watched = next;
}

/** @param {string} keys */
async function watch(keys) {
  const link = await openLink(keys);
  listen(
    `${document.body.dataset.relay}/${link.topic}`,
    (text) => unseal(link, text).then((message) => show(withMessage(watched, message))),
    (isConnected) => watched.state === "stopped" || show({ ...watched, state: isConnected ? "live" : "cut off" }),
  );
}

async function open() {
  const [, kind, text] = location.hash.match(/^#(live|scores)=([\w-]{1,4096})$/) ?? [];
  if (kind === "live") return watch(text);
  const message = unpack(fromText(text));
  show({ ...message, state: message.summary ? "not live" : "damaged" });
}

addEventListener("hashchange", () => location.reload());
setInterval(() => show(watched), 20_000);
open().catch(() => show({ ...watched, state: "damaged" }));
