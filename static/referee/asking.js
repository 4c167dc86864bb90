// A question and its ruling are one document. The ruling is a step in the browser's history, and each
// step holds what was asked, so Back, Forward and a reload lose no card and never repeat a post.
/** @import { Tapping } from "./tapping.js" */
import { showConfirmation } from "../lib/confirmation.js";
import { closest, find, findAll, ifPresent, parsePage } from "../lib/dom.js";
import { guardAfter, isSecondTap } from "../lib/double-taps.js";
import { emit, on } from "../lib/events.js";
import { fieldsOf, timeLimit } from "../lib/requests.js";
import { serverAnswers } from "../sync/connection.js";
import { sayNoConnection } from "../sync/navigation.js";
import { keepMelds } from "./earlier-melds.js";

/** @typedef {[string, string][]} Asked */

const [SLOW_MS, PATIENCE_MS] = [1000, 30_000];
const address = location.pathname + location.search;
/** @type {Promise<Document | null> | null} */
let awaited = null;

const isRuling = () => Boolean(history.state?.isRuling);
// Without the server, this page may have turned into the scorecard.
const isReplaced = () => Boolean(ifPresent("scorecard"));

/** @type {(form: HTMLFormElement, submitter?: HTMLElement | null) => Asked} */
const askedBy = (form, submitter) => fieldsOf(form, submitter).map(([name, value]) => [name, `${value}`]);

/** @param {Tapping} tapping */
function remember({ form }) {
  if (isRuling() || isReplaced()) return;
  try {
    history.replaceState({ asked: askedBy(form) }, "");
  } catch {
    // Safari allows only so many a minute.
  }
}

/** @type {(tapping: Tapping, asked: Asked) => void} */
function putBack(tapping, asked) {
  const values = new Map(asked);
  for (const field of /** @type {HTMLInputElement[]} */ (findAll("[name]", tapping.form))) {
    if (field.type === "checkbox") field.checked = values.has(field.name);
    else field.value = values.get(field.name) ?? "";
  }
  tapping.readAll();
}

/**
 * Whatever has been shown to everyone stays in sight.
 * @type {(parts: Element[], focus: HTMLElement) => void}
 */
function show(parts, focus) {
  const news = [...(ifPresent("news")?.children ?? [])];
  document.body.replaceChildren(...parts);
  ifPresent("news")?.replaceChildren(...news);
  focus.focus();
}

/** @param {Tapping} tapping */
function showQuestion(tapping) {
  awaited = null;
  if (tapping.pane.isConnected) return;
  const wanted = ifPresent("verdict")?.dataset.wants;
  show([tapping.pane], find("main", tapping.pane));
  if (wanted) tapping.turnTo(wanted);
  emit("cards-changed");
}

/** @param {Asked} asked */
async function answerTo(asked) {
  if (!(await serverAnswers())) return null;
  const sent = fetch(address, {
    method: "POST",
    body: new URLSearchParams(asked),
    signal: timeLimit(PATIENCE_MS).signal,
  });
  return sent.then((answer) => answer.text()).then(parsePage, () => null);
}

/** @type {(tapping: Tapping, problem?: Element | null) => void} */
function refuse({ pane }, problem) {
  if (problem) find("#refusal", pane).replaceChildren(problem);
  else sayNoConnection();
  if (isRuling() && (problem || pane.isConnected)) history.back();
  problem?.scrollIntoView({ block: "nearest" });
}

/** @type {(tapping: Tapping, asked: Asked) => Promise<void>} */
async function ask(tapping, asked) {
  const asking = answerTo(asked);
  awaited = asking;
  const slow = setTimeout(() => showConfirmation({ text: "Asking the referee…" }), SLOW_MS);
  const answer = await asking;
  clearTimeout(slow);
  showConfirmation(null);
  if (asking !== awaited || isReplaced()) return;
  awaited = null;
  const verdict = answer?.getElementById("verdict");
  if (!answer || !verdict) return refuse(tapping, answer?.querySelector("main [role=alert]"));
  history[isRuling() ? "replaceState" : "pushState"]({ asked, isRuling: true }, "");
  find("#refusal", tapping.pane).replaceChildren();
  // What a wild was said to stand for goes back into the question.
  putBack(tapping, asked);
  keepMelds(tapping.form, verdict);
  show([...answer.body.children], verdict);
}

/** @param {MouseEvent} event */
function onTap(event) {
  const leadsBack = ifPresent("verdict") && closest(event, ".bar .back");
  if (!isReplaced() && (leadsBack || closest(event, "button:not([type=button])"))) guardAfter(event);
  if (!leadsBack) return;
  event.preventDefault();
  history.back();
}

/** @param {Tapping} tapping */
export function startAsking(tapping) {
  function followHistory() {
    if (isReplaced()) return;
    if (isRuling()) ask(tapping, history.state.asked);
    else showQuestion(tapping);
  }
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (
      isReplaced() ||
      !(form instanceof HTMLFormElement) ||
      submitter?.hasAttribute("formaction") ||
      form.hasAttribute("action")
    )
      return;
    event.preventDefault();
    if (submitter?.getAttribute("name") === "edit") history.back();
    else if (!awaited) ask(tapping, askedBy(form, submitter));
  });
  document.addEventListener("click", onTap);
  // A key may have taken the place of Change, and keys do not wait for a click.
  addEventListener("pointerdown", (event) => !isReplaced() && isSecondTap(event) && event.stopPropagation(), true);
  on("cards-changed", () => remember(tapping));
  addEventListener("popstate", followHistory);
  // The rules may have changed while the page was away.
  addEventListener("pageshow", ({ persisted }) => persisted && followHistory());
  if (history.state?.asked) putBack(tapping, history.state.asked);
  emit("cards-changed");
  followHistory();
}
