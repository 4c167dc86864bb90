// No link or form leaves a page before the server has answered, since the browser's error page would replace ours.
import { showConfirmation } from "../lib/confirmation.js";
import { closest, ifPresent, make } from "../lib/dom.js";
import { emit } from "../lib/events.js";
import { page } from "../lib/page.js";
import { fieldsOf } from "../lib/requests.js";
import { answersAtOnce, BRIEF_MS, isCutOff, serverAnswers } from "./connection.js";

/** @typedef {() => Promise<boolean>} StandIn Shows an address without the server, and says whether it could. */

/** @type {(address: URL) => StandIn | undefined} */
let standInFor = () => undefined;

/** @param {typeof standInFor} finder */
export function useStandIns(finder) {
  standInFor = finder;
}

const toScores = () =>
  page.link && !ifPresent("scorecard") ? standInFor(new URL(page.link, location.href)) : undefined;

export function sayNoConnection(text = "No connection. That needs the scorekeeper’s computer.") {
  showConfirmation({ text, label: "Scores", act: toScores() });
}

/** @type {(go: () => void, standIn?: StandIn) => Promise<void>} */
async function attempt(go, standIn) {
  if (standIn && !(await answersAtOnce()) && (await standIn())) return;
  const slow = setTimeout(() => showConfirmation({ text: "Trying to reach the scorekeeper…" }), BRIEF_MS);
  const isThere = (standIn && !isCutOff()) || (await serverAnswers());
  clearTimeout(slow);
  if (isThere) go();
  else sayNoConnection();
}

/** @type {(link: HTMLElement, address: URL) => void} */
function follow(link, address) {
  // A page that can be reached from anywhere leads back to where it was reached from.
  if (link.matches("[data-goes-back] .back") && document.referrer && history.length > 1) return history.back();
  // The plain address would give the browser's kept copy.
  if (address.pathname === page.link) address.searchParams.set("fresh", "");
  location.assign(address);
}

/** @param {MouseEvent} event */
function onLink(event) {
  const link = closest(event, "a[href^=http], a[href]:not([href*=':']), a[href^='/']");
  if (
    !(link instanceof HTMLAnchorElement) ||
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey
  )
    return;
  const address = new URL(link.href);
  event.preventDefault();
  attempt(() => follow(link, address), standInFor(address) ?? (link.matches(".back") ? toScores() : undefined));
}

/** @param {[string, FormDataEntryValue]} field */
function inputFor([name, value]) {
  if (typeof value === "string") return make("input", { type: "hidden", name, value });
  const chosen = new DataTransfer();
  if (value.name) chosen.items.add(value);
  return make("input", { type: "file", name, files: chosen.files });
}

/** @param {SubmitEvent} event */
function onForm(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  // Not `form.action`, which a control of that name would hide.
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  // A live page may have changed the form by the time that it is sent.
  const asTapped = make(
    "form",
    { action, method: form.method, enctype: form.enctype, hidden: true },
    ...fieldsOf(form, submitter).map(inputFor),
  );
  attempt(() => {
    emit("submitting", form);
    document.body.appendChild(asTapped).submit();
  });
}

/** @param {Event} event From htmx. */
export const isFromLivePart = ({ target }) =>
  target instanceof Element && target.matches("[hx-trigger^=table-changed]");

export function guardNavigation() {
  // On the window, so that the page's own listeners have had their turn.
  addEventListener("click", onLink);
  addEventListener("submit", onForm);
  addEventListener("offline", () => serverAnswers());
  document.addEventListener("htmx:error", async (event) => {
    if (!isFromLivePart(event) && !(await serverAnswers())) sayNoConnection();
  });
}
