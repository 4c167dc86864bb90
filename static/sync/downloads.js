// Opened from an iPhone's home screen, a page would give way to a preview of the file with no way back.
// So a file goes to the share sheet, which only a secure address has, or else by its link to Safari.
// The phone app's links lead nowhere outside it, so there a file is always fetched first.
import { button, closest, ifPresent, make, showDialog } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { page } from "../lib/page.js";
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
async function fetchFile(address) {
  const answer = await fetch(address, { signal: timeLimit(30_000).signal });
  if (!answer.ok) return null;
  const content = await answer.blob();
  return new File([content], nameOf(answer), { type: content.type });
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
      ({ name }) => name === "AbortError" || (page.inPhoneApp ? saveFile(file) : offerLink(address)),
    );
  /** @type {HTMLDialogElement} */
  const dialog = offer(`${file.name} is ready.`, button("Save or share", share, "primary"));
}

export function shareDownloads() {
  document.addEventListener("click", async (event) => {
    const link = closest(event, "a[data-download]");
    if (!(link instanceof HTMLAnchorElement) || !(navigator.standalone || page.inPhoneApp)) return;
    event.preventDefault();
    if (!(await serverAnswers())) return sayNoConnection();
    const file = page.inPhoneApp || "canShare" in navigator ? await fetchFile(link.href).catch(() => null) : null;
    if (file && navigator.standalone && navigator.canShare?.({ files: [file] })) offerFile(file, link.href);
    else if (!page.inPhoneApp) offerLink(link.href);
    else if (file) saveFile(file);
    else location.assign(link.href); // To be told why.
  });
}
