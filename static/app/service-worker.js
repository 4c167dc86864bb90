// Serves one release from the phone, and passes the requests for app/ on to the shell's Python.
// It holds no state, since browsers stop it when idle. The browser runs it only once it is installed,
// which it is only with all of its files.
import { ask } from "./messages.js";
import { download, dropOtherReleases, fileAt, SITE } from "./release.js";

/** @import { Answer, Sent } from "./messages.js" */
/** @import { Release } from "./release.js" */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGES = "app/";
const PAGES_STATIC = /^app\/static\/[^/]+\//;

/** @param {Release} release */
export function serve(release) {
  worker.addEventListener("install", (event) => event.waitUntil(download(release)));
  worker.addEventListener("message", ({ data }) => data === "take over" && worker.skipWaiting());
  worker.addEventListener("activate", (event) => {
    const { installing, waiting } = worker.registration;
    if (!installing && !waiting) event.waitUntil(dropOtherReleases(release));
  });
  worker.addEventListener("fetch", (event) => {
    const answer = answerTo(event.request, release);
    if (answer) event.respondWith(answer);
  });
}

/**
 * @param {Request} request
 * @param {Release} release
 */
function answerTo(request, release) {
  const { origin, pathname } = new URL(request.url);
  // The shell fetches a missing file itself, to show its progress.
  if (!`${origin}${pathname}`.startsWith(SITE.href) || /\?\w{64}$/.test(request.url)) return null;
  const path = pathname.slice(SITE.pathname.length).replace(PAGES_STATIC, `static/${release.id}/`) || "index.html";
  if (Object.hasOwn(release.files, path)) return fileAt(release, path);
  return pathname.startsWith(SITE.pathname + PAGES) ? relay(request) : null;
}

/** @param {Request} request */
async function relay(request) {
  const { method, url, referrer } = request;
  // The browser hides both from us. Without an origin, another site's form would pass for ours.
  const sender = { referer: referrer, origin: referrer.startsWith("http") ? new URL(referrer).origin : "null" };
  const headers = Object.entries({ ...Object.fromEntries(request.headers), ...sender });
  /** @type {Sent} */
  const sent = { method, url, headers, body: await request.arrayBuffer() };
  const shells = (await worker.clients.matchAll()).filter((client) =>
    /^(index\.html)?([?#]|$)/.test(client.url.slice(SITE.href.length)),
  );
  /** @type {Answer | null} Only the shell that runs Python gives one. */
  const answer = await Promise.any(shells.map((shell) => ask(shell, sent))).catch(() => null);
  if (!answer) return request.mode === "navigate" ? toShell(method === "GET" ? url : "") : Response.error();
  const location = new Headers(answer.headers).get("Location");
  if (location && answer.status >= 300) return Response.redirect(new URL(location, url), answer.status);
  return new Response(answer.body.length ? answer.body : null, { status: answer.status, headers: answer.headers });
}

/** @param {string} page */
const toShell = (page) => Response.redirect(`${SITE}#${page.slice(SITE.href.length)}`, 303);
