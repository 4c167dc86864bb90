// How the service worker, the shell and the workers ask things of each other.

/**
 * @typedef {object} Sent A request, as it can be posted.
 * @property {string} method
 * @property {string} url
 * @property {[string, string][]} headers
 * @property {ArrayBuffer} body
 *
 * @typedef {object} Answer
 * @property {number} status
 * @property {[string, string][]} headers
 * @property {Uint8Array<ArrayBuffer>} body
 *
 * @typedef {object} Errand Work that Python cannot do itself. See scorekeeper/phone/errands.py.
 * @property {string} name
 * @property {Uint8Array<ArrayBuffer>} data
 * @property {Uint8Array | null} [result] once it has been run; null if that failed
 *
 * @typedef {object} Playing The table that the app opens on.
 * @property {string} link
 * @property {string} gameId
 * @property {boolean} isOver
 *
 * @typedef {object} Outcome What the worker makes of a request.
 * @property {Answer} [answer]
 * @property {Errand} [errand] in place of an answer
 * @property {Playing | null} [playing] if anything changed
 */

/**
 * @param {{ postMessage(message: unknown, transfer: Transferable[]): void }} other
 * @param {unknown} question
 * @returns {Promise<any>}
 */
export function ask(other, question) {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("error" in data) reject(Object.assign(new Error(), data.error));
      else resolve(data.value);
    };
    other.postMessage(question, [port2]);
  });
}

/**
 * Makes the listener for what `ask` sends.
 * @param {(question: any) => unknown} answer
 */
export function answering(answer) {
  return async (/** @type {MessageEvent} */ { data, ports: [port] }) => {
    try {
      port.postMessage({ value: await answer(data) });
    } catch (error) {
      // Not every kind of error can be posted.
      const { name = "Error", message = String(error) } = Object(error);
      port.postMessage({ error: { name, message } });
    }
  };
}
