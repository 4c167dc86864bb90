// What follows the table on any of its pages: parts that htmx renews, rulings, and who is entering.
import { button, findAll, ifPresent, make, parsePage } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { whyLinkIsDead } from "../sync/connection.js";
import { whoIsEntering } from "../sync/live.js";
import { isFromLivePart } from "../sync/navigation.js";
import { isScorecardOpen } from "./scorecard.js";

const RETRY_MS = 2000;
let heardVersion = page.version;
let renewal = 0;

function renewParts() {
  clearTimeout(renewal);
  // htmx may still be on its way, and would miss the event.
  if (document.querySelector("[data-htmx-powered]") || !document.querySelector("[hx-trigger]"))
    document.body.dispatchEvent(new Event("table-changed"));
  else renewal = setTimeout(renewParts, 100);
}

/**
 * A part whose renewal failed would otherwise stay as it was until the next change.
 * @param {Event} event
 */
function renewLater(event) {
  if (!isFromLivePart(event) || whyLinkIsDead()) return;
  clearTimeout(renewal);
  renewal = setTimeout(renewParts, RETRY_MS);
}

/**
 * On any page but the scorecard, and on the editor that covers it.
 * @param {string} html
 */
function showRuling(html) {
  const ruling = parsePage(html).getElementById("ruling");
  ifPresent("news")?.replaceChildren(ruling ?? "");
  if (!ruling) return;
  ruling.removeAttribute("id");
  // Beside the keys there is room only for the verdict.
  if (ruling.closest(".side"))
    ruling.append(make("details", {}, make("summary", {}, "Why"), ruling.lastElementChild ?? ""));
  ruling.append(button("OK", () => ruling.remove(), "inline"));
}

function showEntering() {
  const entering = whoIsEntering();
  for (const cell of findAll("[data-awaited]"))
    cell.textContent = entering.has(cell.dataset.awaited ?? "") ? "entering…" : "to enter";
}

export function keepPartsLive() {
  on("heard", (html, version) => {
    const isNew = version !== heardVersion;
    heardVersion = version;
    if (isNew) showRuling(html);
    if (isScorecardOpen() ? ifPresent("controls")?.matches(":empty") : isNew) renewParts();
  });
  on("scorecard-changed", () => isScorecardOpen() && renewParts());
  on(["entering", "scorecard-drawn"], showEntering);
  document.addEventListener("htmx:error", renewLater);
  document.addEventListener(
    "htmx:response:error",
    (event) => event.detail.ctx.response.status >= 429 && renewLater(event),
  );
}
