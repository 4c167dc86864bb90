// The copy of the scorecard's document that stands in for the server. It is kept in three places:
// in this page, so that the page can turn into it; in the browser's cache, which opens it at the
// table's link; and, at a secure address, where the service worker finds it.
import { findAll, parsePage } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { present } from "../lib/lists.js";
import { page } from "../lib/page.js";
import { forgetScorecard, isOurRelease, stampOn } from "./latest.js";

let copy = "";
let wanted = "";

/** @param {string} address */
export const fromCache = async (address) =>
  (await window.caches?.match(address, { ignoreVary: true }).catch(() => null)) ??
  fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);

/** Empty if there is none that suits this page's scripts. */
export async function keptCopy() {
  const kept = copy ? null : await fromCache(page.link);
  const text = kept?.ok ? await kept.text() : copy;
  if (isOurRelease(text)) copy = text;
  return copy;
}

/** @param {Document} kept */
function filesOf(kept) {
  const named = findAll("link[rel=stylesheet], link[rel=modulepreload], script[src]", kept).map(
    (it) => it.getAttribute("href") ?? it.getAttribute("src"),
  );
  return present([...named, kept.documentElement.dataset.htmxLocal]).map(
    (address) => new URL(address, location.href).href,
  );
}

/** @type {(answer: Response, files: string[]) => Promise<void>} */
async function keepForWorker(answer, files) {
  const root = new URL(".", new URL(page.worker, location.href));
  const cache = await caches.open(page.link);
  const kept = (await cache.keys()).map(({ url }) => url);
  await cache.addAll([...new Set(files)].filter((file) => !kept.includes(file)));
  await cache.put(page.link, answer);
  await Promise.all(
    kept.filter((url) => url.includes("/static/") && !files.includes(url)).map((url) => cache.delete(url)),
  );
  // The bare address leads to the table that was played last.
  if (page.plays) await (await caches.open("home")).put(root, Response.redirect(new URL(page.link, root)));
  // A page that was loading while the worker took over has been missed by it.
  const { active } = await navigator.serviceWorker.register(page.worker);
  if (!navigator.serviceWorker.controller) active?.postMessage("claim");
}

/**
 * A page asks once, and again when the rules or the release have changed.
 * @type {(html: string, onUpgrade: () => void) => Promise<void>}
 */
async function renew(html, onUpgrade) {
  const edition = `${stampOn(html, "release")} ${stampOn(html, "rules-seen")}`;
  if (edition === wanted) return;
  wanted = edition;
  try {
    const answer = await fetch(page.link, { headers: { "X-Scorekeeper-Copy": "1" }, cache: "no-cache" });
    if (answer.redirected) return location.replace(location.href.replace(page.link, new URL(answer.url).pathname));
    if (!answer.ok) throw new Error(answer.statusText);
    const text = await answer.clone().text();
    const files = filesOf(parsePage(text));
    if (page.worker && navigator.serviceWorker) await keepForWorker(answer, files).catch(() => {});
    if (isOurRelease(text)) {
      copy = text;
      return;
    }
    // The new copy cannot open without its own files, and this page may not reload for a while.
    await Promise.allSettled(files.map(async (file) => (await fetch(file)).blob()));
    onUpgrade();
  } catch {
    wanted = "";
  }
}

/** @param {{ onUpgrade: () => void, hasSaves: () => boolean }} page */
export function keepCopy({ onUpgrade, hasSaves }) {
  on("heard", (html) => renew(html, onUpgrade));
  on("dead-link", async () => {
    // Waiting entries keep their way in, so that they can still be copied out.
    if (hasSaves()) return;
    forgetScorecard();
    await Promise.allSettled([window.caches?.delete(page.link), fetch(page.link, { cache: "reload" })]);
    if (page.isCopy) location.replace(`${page.link}?fresh`);
  });
}
