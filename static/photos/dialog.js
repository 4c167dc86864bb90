// What every review of a photo has: a page of its own, the picture, and the question "Which card is this?".
import { backButton, button, closest, make, setText, showDialog } from "../lib/dom.js";
import { guardAfter } from "../lib/double-taps.js";
import { ask } from "../lib/question.js";
import { counted } from "../lib/words.js";
import { isCutOff } from "../sync/connection.js";

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {HTMLElement[]} contents
 * @property {HTMLElement} status
 * @property {() => number} unread
 * @property {() => boolean} [isBusy] What is shown is about to change.
 * @property {() => void} onAccept
 * @property {() => void} onRetake
 * @property {() => void} [onCancel]
 */

/** @type {HTMLDialogElement | null} */
let shown = null;

export function closeReview() {
  const dialog = shown;
  shown = null;
  dialog?.close();
  dialog?.remove();
}

/** @type {(status: HTMLElement, take: () => void) => () => void} */
export const ifConnected = (status, take) => () =>
  isCutOff() ? setText(status, "No connection, so no new photo. Accept this one, or go back.") : take();

/** @param {Page} page */
export function showPage({ title, contents, status, unread, isBusy, onAccept, onRetake, onCancel }) {
  closeReview();
  /** @type {(tap: MouseEvent, then?: () => void) => void} */
  const end = (tap, then) => {
    guardAfter(tap);
    closeReview();
    then?.();
  };
  const mayLeaveOut = () =>
    !unread() ||
    ask(`${counted(unread(), "card")} in the photo would not be counted. Accept all the same?`, "Yes, accept");
  const accept = button(
    "Accept",
    async (tap) => !isBusy?.() && (await mayLeaveOut()) && shown === dialog && end(tap, onAccept),
    "primary",
  );
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { id: "photo-review", className: "page" },
    make(
      "header",
      { className: "bar" },
      backButton((tap) => end(tap, onCancel)),
      make("h2", { id: "photo-title" }, title),
    ),
    make("div", { className: "padded scrolls", tabIndex: -1 }, ...contents),
    status,
    // A camera that is closed without a picture leaves this one in place.
    make("p", { className: "actions" }, button("Retake", ifConnected(status, onRetake)), accept),
  );
  dialog.setAttribute("aria-labelledby", "photo-title");
  dialog.addEventListener("close", () => shown === dialog && onCancel?.());
  shown = dialog;
  showDialog(dialog);
  accept.focus();
  return { dialog, accept };
}

/**
 * The server draws on pictures that it does not keep. After a reload, the phone has none either.
 * @type {(root: HTMLElement, html: string, pictures: (string | undefined)[]) => void}
 */
export function drawWithPictures(root, html, pictures) {
  root.innerHTML = html;
  for (const image of root.querySelectorAll("image")) {
    const picture = pictures[Number(image.dataset.photo)];
    if (picture) image.setAttribute("href", picture);
  }
}

/**
 * The numbers of the cards that a control is about.
 * @param {Element} control
 */
export const numbersAt = (control) => control.closest("[data-numbers]")?.getAttribute("data-numbers")?.split(" ") ?? [];

/** @type {(root: HTMLElement, name: (number: string, card: string) => unknown) => void} */
export function onNaming(root, name) {
  for (const [kind, selector] of Object.entries({ click: "button[data-names]", change: "select[data-names]" })) {
    root.addEventListener(kind, (event) => {
      const control = /** @type {HTMLSelectElement | null} */ (closest(event, selector));
      if (control?.value) name(numbersAt(control)[0], control.value);
    });
  }
}
