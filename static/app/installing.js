// The first visit: downloading the release, and asking the browser to keep what it stores.
import { recall, remember } from "./notes.js";
import { DownloadError, download, SITE } from "./release.js";
import { byId, showScreen } from "./screens.js";

/** @import { Release } from "./release.js" */

const SERVICE_WORKER = `${SITE}service-worker.js`;
const RETRY_MS = 3000;

export const isInstalled = () => navigator.serviceWorker.controller?.scriptURL === SERVICE_WORKER;

/**
 * Ends by loading the shell again, from the phone.
 * @param {Release} release
 */
export async function install(release) {
  const bar = /** @type {HTMLProgressElement} */ (byId("downloaded"));
  showScreen("installing");
  for (;;) {
    try {
      await download(release, (share) => {
        byId("cut-off").hidden ||= share > bar.value;
        bar.value = Math.max(bar.value, share);
        byId("percent").textContent = `${Math.floor(bar.value * 100)}%`;
      });
      await register();
      return location.reload();
    } catch (error) {
      if (!(error instanceof DownloadError || error instanceof TypeError)) throw error;
      byId("cut-off").hidden = false;
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      if (await isReplaced(release)) return location.reload();
    }
  }
}

/**
 * Its files are then gone from the host, and would be waited for in vain.
 * @param {Release} release
 */
async function isReplaced({ id }) {
  const answer = await fetch(SITE, { cache: "reload" }).catch(() => null);
  const page = answer?.ok ? await answer.text().catch(() => "") : "";
  return page.includes('id="release"') && !page.includes(id);
}

async function register() {
  const registration = await navigator.serviceWorker.register(SERVICE_WORKER, {
    type: "module",
    updateViaCache: "none",
  });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new DownloadError();
    await new Promise((wake) => worker.addEventListener("statechange", wake, { once: true }));
  }
}

/**
 * Once, and only when every file is known to be here.
 * @param {Release} release
 */
export async function sayWhenReady(release) {
  await download(release);
  if (recall("said ready")) return;
  remember("said ready", "yes");
  byId("ready").hidden = false;
  const hide = () => {
    byId("ready").hidden = true;
  };
  byId("ready-ok").onclick = hide;
  new BroadcastChannel(`${SITE}app/`).onmessage = hide; // The first game has begun.
}

/** Where the browser may erase what is stored, says how to prevent that. */
export async function adviseHomeScreen() {
  // Firefox asks its user, who may never answer.
  const isKept = await Promise.race([navigator.storage?.persist?.(), new Promise((wake) => setTimeout(wake, 500))]);
  if (isKept || matchMedia("(display-mode: standalone)").matches || recall("advised") || recall("opens on")) return;
  byId("standalone" in navigator ? "in-safari" : "in-others").hidden = false;
  byId("advice").hidden = false;
  byId("not-now").onclick = () => {
    remember("advised", "yes");
    byId("advice").hidden = true;
  };
}
