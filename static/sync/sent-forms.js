// Safari's Back brings a page back as it was left, where a form that is sent again passes for a repeat.
// So the page that answers a form leaves word for the one that sent it. A form that had no answer keeps
// its operation, since sending it again is a retry.
import { showConfirmation } from "../lib/confirmation.js";
import { emit, on } from "../lib/events.js";
import { randomId } from "../lib/ids.js";
import { page } from "../lib/page.js";
import { tabNote } from "../lib/storage.js";

/** @type {import("../lib/storage.js").Note<string>} */
const sending = tabNote("sending");
/** @type {(id: string) => import("../lib/storage.js").Note<{ isTaken: boolean }>} */
const answerTo = (id) => tabNote(id);
/** @type {{ form: HTMLFormElement, id: string } | null} */
let sent = null;

/** A page that answered a post names a plain one to stand in for it, or Back would ask to post again. */
export const backTo = document.querySelector("[data-back-to]")?.getAttribute("data-back-to");

// Safari resets the fields that have autocomplete off as it restores a page.
function keepFields() {
  for (const field of document.querySelectorAll("input")) {
    if (!["file", "hidden"].includes(field.type))
      Object.assign(field, { defaultChecked: field.checked, defaultValue: field.value });
  }
  for (const option of document.querySelectorAll("option")) option.defaultSelected = option.selected;
}

function onRestored() {
  const answer = sent && answerTo(sent.id).take();
  sending.take();
  if (sent && !answer) return;
  const taken = sent && answer?.isTaken ? sent.form : null;
  sent = null;
  const op = taken?.elements.namedItem("op");
  if (op instanceof HTMLInputElement) op.value = randomId();
  showConfirmation(null);
  emit("restored", taken);
}

export function followSentForms() {
  if (backTo) history.replaceState(null, "", backTo);
  // A form that is taken leads on to another address, and one that is not is answered on the spot.
  const awaited = sending.take();
  if (awaited && document.referrer) answerTo(awaited).leave({ isTaken: !page.answersPost });
  on("submitting", (form) => {
    sent = { form, id: randomId() };
    sending.leave(sent.id);
  });
  addEventListener("pagehide", keepFields);
  addEventListener("pageshow", ({ persisted }) => persisted && onRestored());
}
