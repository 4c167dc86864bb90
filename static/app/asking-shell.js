// How a page in the frame learns whether its table is shared live.
/** @import { Sharing } from "./sharing.js" */
import { ask } from "./messages.js";

export const [site] = import.meta.url.split(/app\/static\/(?!.*app\/static\/)/);

/** @type {Parameters<typeof ask>[0]} */
const shell = { postMessage: (message, transfer) => parent.postMessage(message, location.origin, transfer) };

/**
 * @param {"start" | "stop"} [turn]
 * @returns {Promise<Sharing>}
 */
export const askSharing = (turn) => ask(shell, { sharing: document.body.dataset.link, turn });

/** @param {(sharing: Sharing) => unknown} draw at once, and after each change */
export function followSharing(draw) {
  const update = () => askSharing().then(draw);
  new BroadcastChannel(`${site}sharing`).onmessage = update;
  update();
}
