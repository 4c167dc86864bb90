// Opened from an iPhone's home screen, a page would give way to a preview of the file with no way back.
// So a file goes to the share sheet, which only a secure address has, or else by its link to Safari.
import { button, closest, ifPresent, make, showDialog } from "../lib/dom.js";
import { timeLimit } from "../lib/requests.js";
import { serverAnswers } from "./connection.js";
import { sayNoConnection } from "./navigation.js";

/** @param {Response} answer */
function nameOf({ headers }) {
  const disposition = headers.get("Content-Disposition") ?? "";
  const encoded = disposition.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  return encoded ? decodeURIComponent(encoded) : (disposition.match(/filename="?([^";]+)/)?.[1] ?? "scores");
}

/** @param {string} address */
async function shareable(address) {
  if (!navigator.canShare) return null;
  const answer = await fetch(address, { signal: timeLimit(30_000).signal });
  if (!answer.ok) return null;
  const content = await answer.blob();
  const file = new File([content], nameOf(answer), { type: content.type });
  return navigator.canShare({ files: [file] }) ? file : null;
}

/** @type {(text: string, action: HTMLElement, ...fields: HTMLElement[]) => HTMLDialogElement} */
function offer(text, action, ...fields) {
  ifPresent("download")?.remove();
  const dialog = make("dialog", { id: "download", ariaLabel: "Download" }, make("p", {}, text), ...fields);
  dialog.append(
    make(
      "p",
      { className: "actions" },
      button("Close", () => dialog.close()),
      action,
    ),
  );
  showDialog(dialog);
  return dialog;
}

/** @param {string} value */
function offerLink(value) {
  const field = make("input", {
    id: "download-link",
    className: "wide",
    value,
    readOnly: true,
    ariaLabel: "Link to the file",
  });
  const copy = make("button", { type: "button", className: "primary", dataset: { copy: field.id } }, "Copy the link");
  offer(
    "Files cannot be saved from the home screen. Copy this link, and open it in Safari.",
    copy,
    make("p", { className: "number-row" }, field),
  );
}

/**
 * Sharing needs a fresh tap, and the first may be too old by the time that the file has come.
 * @type {(file: File, address: string) => void}
 */
function offerFile(file, address) {
  const share = () =>
    navigator.share({ files: [file] }).then(
      () => dialog.close(),
      ({ name }) => name === "AbortError" || offerLink(address),
    );
  /** @type {HTMLDialogElement} */
  const dialog = offer(`${file.name} is ready.`, button("Save or share", share, "primary"));
}

export function shareDownloads() {
  document.addEventListener("click", async (event) => {
    const link = closest(event, "a[data-download]");
    if (!(link instanceof HTMLAnchorElement) || !navigator.standalone) return;
    event.preventDefault();
    if (!(await serverAnswers())) return sayNoConnection();
    const file = await shareable(link.href).catch(() => null);
    if (file) offerFile(file, link.href);
    else offerLink(link.href);
  });
}
