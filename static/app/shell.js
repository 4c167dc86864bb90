// The page that a phone opens. It owns the worker that runs Python, and shows the app's pages in a
// frame, so that Python outlasts them. Only one tab does so at a time: the one opened last.
import { offerBackup, openBackups, setUpBackups } from "./backups.js";
import { adviseHomeScreen, install, isInstalled, sayWhenReady } from "./installing.js";
import { answering } from "./messages.js";
import { recall, remember } from "./notes.js";
import { Python } from "./python.js";
import { NAME, SITE } from "./release.js";
import { asksForPage, copyAt, keepIfCopy } from "./scorecards.js";
import { byId, explain, showFailure, showScreen, showWhile } from "./screens.js";
import { startSharing } from "./sharing.js";
import { watchForReleases } from "./updates.js";

/** @import { Answer, Sent } from "./messages.js" */
/** @import { Release } from "./release.js" */

const PAGES = `${SITE}app/`;
const QUIET_MS = 5000;
/** @type {Release} */
const release = JSON.parse(byId("release").textContent ?? "");
const python = new Python(release);
const frame = Object.assign(document.createElement("iframe"), { title: "Scorekeeper" });
let touchedAt = 0;

/**
 * @param {Sent} sent
 * @returns {Promise<Answer>}
 */
async function answer(sent) {
  if (!frame.isConnected) throw new Error("Another tab runs Python.");
  const copy = !python.isReady && asksForPage(sent) && (await copyAt(sent.url, release));
  if (copy) return copy;
  const answered = await showWhile("Working…", python.answer(sent)).catch((error) => {
    fail(error);
    return { status: 503, headers: [], body: new Uint8Array() };
  });
  keepIfCopy(sent, answered, release).catch(() => {});
  return answered;
}

/** @param {unknown} error */
function fail(error) {
  if (document.body.dataset.screen === "elsewhere") return;
  frame.remove();
  console.error(error);
  showFailure(explain(error));
}

function giveWay() {
  frame.remove();
  python.stop();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showScreen("elsewhere");
}

const home = () => recall("opens on") || PAGES;

/** @param {string} address */
function showPages(address) {
  frame.src = address;
  frame.onload = () => {
    const page = frame.contentDocument;
    // A browser that tires of waiting for Python asks the host, which has no such page.
    if (!page?.documentElement.dataset.release) return fail(new Error("That page took too long."));
    showScreen("pages");
    document.title = page.title || "Scorekeeper";
    for (const kind of ["pointerdown", "keydown"]) {
      page.addEventListener(kind, () => {
        touchedAt = Date.now();
      });
    }
  };
  byId("pages").append(frame);
}

/** Only a scorecard is sure to hold nothing half done, and only with its editor closed and nothing waiting. */
function isIdle() {
  const page = frame.contentDocument;
  const isAtRest =
    page?.getElementById("scorecard") && !page.querySelector(".entering, dialog[open], #connection:not(:empty)");
  return (
    Boolean(isAtRest) && !python.pending && !document.querySelector("dialog[open]") && Date.now() - touchedAt > QUIET_MS
  );
}

async function run() {
  navigator.locks.request(NAME, { steal: true }, () => new Promise(() => {})).catch(giveWay);
  if (await watchForReleases(isIdle)) await new Promise((wake) => setTimeout(wake, QUIET_MS));
  const changes = new BroadcastChannel(PAGES);
  const sharing = startSharing(python, frame);
  python.onPlaying = (playing, isNews) => {
    sharing.update();
    remember("opens on", playing?.link ?? "");
    if (playing) byId("advice").hidden = true; // It is for before the first game.
    if (!isNews) return;
    changes.postMessage("changed");
    offerBackup(playing);
  };
  navigator.serviceWorker.onmessage = answering(answer);
  addEventListener(
    "message",
    ({ source, data }) => source === frame.contentWindow && data === "backups" && openBackups(),
  );
  setUpBackups(python);
  const asked = location.hash.startsWith("#app/") ? `${SITE}${location.hash.slice(1)}` : "";
  history.replaceState(null, "", SITE);
  const started = showWhile("Starting…", python.start());
  const first = asked || recall("opens on");
  if (first && (await copyAt(first, release))) showPages(first);
  else await started.then(() => showPages(asked || home()));
  await started;
  // A browser that is killed may lose its last notes, and the database knows better.
  if (!asked && !touchedAt && frame.src !== home()) frame.src = home();
  await sayWhenReady(release).catch(() => {});
}

for (const button of document.querySelectorAll(".reload")) button.addEventListener("click", () => location.reload());
// A page that the browser kept asleep may have lost its turn without being told.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (!isSecureContext) showFailure("Scorekeeper needs an address that begins with https.");
else if (!(navigator.serviceWorker && navigator.locks && self.WebAssembly)) {
  showFailure(
    "This browser cannot keep Scorekeeper. Open it in an up-to-date Safari or Chrome, and not in private browsing.",
  );
} else {
  adviseHomeScreen().catch(() => {});
  (isInstalled() ? run() : install(release)).catch(fail);
}
