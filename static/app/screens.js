// What the shell itself shows: a screen in place of the pages, or a line above them.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const SLOW_MS = 500;
/** @type {string[]} */
const waits = [];
let progress = { text: "", share: 0 };

/** @param {"opening" | "installing" | "elsewhere" | "failed" | "pages"} name */
export function showScreen(name) {
  document.body.dataset.screen = name;
}

/**
 * @param {string} text none, once it is over
 * @param {number} share
 */
export function showProgress(text, share = 0) {
  progress = { text, share };
  draw();
}

/**
 * Says what is going on, if the work is slow.
 * @template T
 * @param {string} text
 * @param {Promise<T>} work
 */
export async function showWhile(text, work) {
  let isShown = false;
  const slow = setTimeout(() => {
    isShown = true;
    waits.push(text);
    draw();
  }, SLOW_MS);
  try {
    return await work;
  } finally {
    clearTimeout(slow);
    if (isShown) waits.splice(waits.indexOf(text), 1);
    draw();
  }
}

function draw() {
  const text = progress.text || (waits[0] ?? "");
  const shown = progress.text ? `${text} ${Math.floor(progress.share * 100)}%` : text;
  if (byId("busy").textContent !== shown) byId("busy").textContent = shown;
}

/** @param {unknown} error */
export function explain(error) {
  const { name, message } = Object(error);
  if (name === "QuotaExceededError")
    return "This phone’s storage is full. Make some room, and try again. Scores saved earlier are safe.";
  if (["SecurityError", "InvalidStateError", "UnknownError", "NotAllowedError", "NotSupportedError"].includes(name)) {
    return "This browser refuses to store anything for Scorekeeper. Leave private browsing, or allow this site to keep data, and try again.";
  }
  return name === "DatabaseError" ? message : `Something went wrong: ${String(message).trim().split("\n").at(-1)}`;
}

/** @param {string} reason */
export function showFailure(reason) {
  byId("failure").textContent = reason;
  showScreen("failed");
}
