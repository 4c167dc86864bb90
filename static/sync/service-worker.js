// Answers with what copy.js has kept, when the server does not. It stores nothing itself.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const DOUBT_MS = 1000;
const PATIENCE_MS = 2000;
const FROM_A_PROXY = [502, 504];

/** @param {RequestInfo} address */
const kept = (address) => caches.match(address, { ignoreVary: true });

/** @type {(ms: number) => Promise<undefined>} */
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

// Settles only if the server is gone, since a slow page is no reason to give up on it.
async function whenGone() {
  await pause(DOUBT_MS);
  const answer = await Promise.race([fetch("alive").catch(() => null), pause(PATIENCE_MS)]);
  if (answer?.status === 204) await new Promise(() => {});
  return null;
}

/** @param {Request} request */
async function pageFor(request) {
  const copy = await kept(request.url.match(/^.*\/(?:play|watch)\/[^/?#]+/)?.[0] ?? request.url);
  const fresh = fetch(request);
  if (!copy) return fresh;
  const usable = fresh.then(
    (answer) => (FROM_A_PROXY.includes(answer.status) ? null : answer),
    () => null,
  );
  return (await Promise.race([usable, whenGone()])) ?? copy;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageFor(request));
  else if (request.url.startsWith(`${worker.registration.scope}static/`))
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
