// Without the server, any page of a table turns into the kept copy of its scorecard.
/** @import { Stored } from "../lib/storage.js" */
import { byId, find, findAll, ifPresent, parsePage } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { stored } from "../lib/storage.js";
import { serverAnswers } from "../sync/connection.js";
import { fromCache, keepCopy, keptCopy } from "../sync/copy.js";
import { useStandIns } from "../sync/navigation.js";
import { isScorecardOpen, openScorecard } from "./scorecard.js";

/**
 * @typedef {object} Entries What a player's page knows, and a watcher's does not.
 * @property {() => boolean} hasSaves
 * @property {() => boolean} isAtRisk
 * @property {(address: URL) => boolean} canEnter
 */

const RETRY_MS = 1000;
const RULES = `${page.link}/rules`;
/** @type {Stored<string>} */
const playLink = stored(`play link ${page.table}`);
let upgrade = 0;

/**
 * Only a page that has nothing to lose. Any other gives way to a new one soon enough.
 * @param {Entries} entries
 */
async function takeUpgrade(entries) {
  clearTimeout(upgrade);
  const isFree = () =>
    (ifPresent("scorecard") || ifPresent("screen")) &&
    !document.querySelector(".entering, dialog[open]") &&
    !entries.isAtRisk();
  if (isFree() && (await serverAnswers()) && isFree()) location.reload();
  else upgrade = setTimeout(() => takeUpgrade(entries), RETRY_MS);
}

/**
 * In place, since a browser that keeps no cache, as in private browsing, could not open the copy as a new page.
 * @param {string | URL} address
 */
async function turnToScores(address) {
  const text = await keptCopy();
  if (!text || isScorecardOpen()) return Boolean(text);
  const [copy, { body }] = [parsePage(text), document];
  const styles = findAll("link[rel=stylesheet]", copy).map((link) => link.getAttribute("href"));
  for (const link of findAll("link[rel=stylesheet]"))
    link.setAttribute("media", styles.includes(link.getAttribute("href")) ? "all" : "not all");
  document.head.append(find("base", copy));
  document.title = copy.title;
  history.replaceState(null, "", address);
  delete body.dataset.goesBack;
  body.dataset.copy = "";
  body.replaceChildren(...copy.body.children);
  openScorecard(Number(copy.body.dataset.version));
  window.htmx?.process(body);
  return true;
}

// The big screen is on the watch link, even for a player.
async function leadToScores() {
  const own = playLink.get();
  if (isScorecardOpen()) return true;
  if (!own || own === page.link || !(await fromCache(own))?.ok) return turnToScores(page.link);
  location.assign(own);
  return true;
}

async function showRules() {
  if (!(await turnToScores(page.link))) return false;
  const rules = find("#kept-rules", parsePage(await keptCopy()));
  ifPresent("kept-rules")?.remove();
  document.body.append(rules);
  byId("kept-rules", HTMLDialogElement).showModal();
  return true;
}

/** @param {Entries} entries */
export function standInForServer(entries) {
  keepCopy({ onUpgrade: () => takeUpgrade(entries), hasSaves: entries.hasSaves });
  useStandIns((address) => {
    if (address.pathname === page.link) return leadToScores;
    if (address.pathname === RULES) return showRules;
    return entries.canEnter(address) ? () => turnToScores(address) : undefined;
  });
  on("scorecard-opened", () => {
    document.querySelector(".unstarted")?.remove();
    // The service worker answers every address of the table with the copy.
    if (location.pathname === RULES) showRules();
    if (!/\/enter\/?$/.test(location.pathname) && location.pathname !== page.link)
      history.replaceState(null, "", page.link);
  });
  if (page.plays && !page.isCopy) playLink.set(page.link);
}
