// The copy of each table's scorecard, which its pages ask Python for. It is shown while Python
// starts, and its scripts then take entries as they do when a server is away.
import { NAME } from "./release.js";

/** @import { Answer, Sent } from "./messages.js" */
/** @import { Release } from "./release.js" */

const COPY_HEADER = "X-Scorekeeper-Copy";
const RELEASE_HEADER = "X-Scorekeeper-Release";
const CACHE = `${NAME} scorecards`;

/** @param {Sent} sent */
const linkOf = ({ url }) => url.split("?")[0];
/** @param {Sent} sent */
const asksForCopy = ({ headers }) => new Headers(headers).has(COPY_HEADER);

/**
 * @param {Sent} sent
 * @param {Answer} answer
 * @param {Release} release
 */
export async function keepIfCopy(sent, { status, headers, body }, release) {
  if (status !== 200 || !asksForCopy(sent)) return;
  const copy = new Response(body, { headers: [...headers, [RELEASE_HEADER, release.id]] });
  await (await caches.open(CACHE)).put(linkOf(sent), copy);
}

/** @param {Sent} sent */
export const asksForPage = ({ method, headers }) =>
  method === "GET" && new Headers(headers).get("Accept")?.startsWith("text/html");

/**
 * @param {string} link
 * @param {Release} release
 * @returns {Promise<Answer | null>}
 */
export async function copyAt(link, release) {
  const copy = await caches.match(link, { cacheName: CACHE, ignoreVary: true }).catch(() => null);
  if (copy?.headers.get(RELEASE_HEADER) !== release.id) return null;
  return { status: 200, headers: [...copy.headers], body: new Uint8Array(await copy.arrayBuffer()) };
}
