// Posting to an ntfy server, and listening to one.

/** @typedef {"" | "busy" | "unreachable"} Trouble */

const SLOW_MS = 10_000;
// ntfy sends a sign of life every 45 seconds.
const SILENT_MS = 100_000;

/** @param {number} failures in a row */
export const retryMs = (failures) => Math.min(1000 * 2 ** failures, 60_000);

/** @type {(relay: string, sealed: { topic: string, text: string }) => Promise<Trouble>} */
export async function post(relay, { topic, text }) {
  const limit = new AbortController();
  const slow = setTimeout(() => limit.abort(), SLOW_MS);
  try {
    // Or ntfy.sh would pass each message on to Google, for its Android app.
    const { ok, status } = await fetch(`${relay}/${topic}?firebase=no`, {
      method: "POST",
      body: text,
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: limit.signal,
    });
    return ok ? "" : status === 429 ? "busy" : "unreachable";
  } catch {
    return "unreachable";
  } finally {
    clearTimeout(slow);
  }
}

/**
 * Gives every message that the relay has kept, since the latest may be junk, and then each new one.
 * @param {string} address of the topic
 * @param {(text: string) => void} onText
 * @param {(isConnected: boolean) => void} onConnection
 * @returns {() => void} which stops it
 */
export function listen(address, onText, onConnection) {
  /** @type {EventSource | undefined} */
  let source;
  let [timer, failures] = [0, 0];
  const stop = () => {
    source?.close();
    clearTimeout(timer);
  };
  /** @param {number} ms */
  const connectIn = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  };

  function connect() {
    stop();
    connectIn(SILENT_MS);
    source = new EventSource(`${address}/sse?since=all`);
    source.addEventListener("keepalive", () => connectIn(SILENT_MS));
    source.onopen = () => {
      failures = 0;
      onConnection(true);
    };
    source.onmessage = ({ data }) => {
      connectIn(SILENT_MS);
      onText(String(JSON.parse(data).message));
    };
    // A browser's own retries end at the first refusal.
    source.onerror = () => {
      stop();
      onConnection(false);
      connectIn(retryMs(failures++));
    };
  }

  const wake = () => document.hidden || connect();
  document.addEventListener("visibilitychange", wake);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", wake);
    stop();
  };
}
