// Asking the server, with a time limit: a sleeping computer refuses nothing.
import { page } from "./page.js";

export const FOR_JSON = { Accept: "application/json" };

/**
 * Every time limit on a request is set here. `AbortSignal.timeout` needs iOS 16.
 * @param {number} ms
 */
export function timeLimit(ms) {
  const controller = new AbortController();
  if (!page.inPhoneApp) setTimeout(() => controller.abort(), ms);
  return controller;
}

/**
 * A form's fields, with the button that sent it.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function fieldsOf(form, submitter) {
  const fields = new FormData(form);
  const { name, value } = /** @type {HTMLButtonElement | null} */ (submitter) ?? {};
  if (name) fields.append(name, value ?? "");
  return [...fields];
}
