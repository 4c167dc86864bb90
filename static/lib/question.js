// A question in a dialog, perhaps with fields.
/** @import { Child } from "./dom.js" */
import { button, ifPresent, make, showDialog, withCards } from "./dom.js";

export const cancelQuestion = () => /** @type {HTMLDialogElement | null} */ (ifPresent("question"))?.close("");

/**
 * Says whether the answer was yes.
 * @param {string} text
 * @param {string} yes
 * @param {Child[]} fields
 * @returns {Promise<boolean>}
 */
export function ask(text, yes, ...fields) {
  const agree = () =>
    [...dialog.querySelectorAll("input")].every((field) => field.reportValidity()) && dialog.close("yes");
  const buttons = make(
    "p",
    { className: "actions" },
    button("No, go back", () => dialog.close("")),
    button(yes, agree, "primary"),
  );
  /** @type {HTMLDialogElement} */
  const dialog = make("dialog", { id: "question" }, make("p", { id: "asked" }, ...withCards(text)), ...fields, buttons);
  dialog.setAttribute("aria-labelledby", "asked");
  cancelQuestion();
  showDialog(dialog);
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes")));
}
