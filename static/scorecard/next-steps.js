// The buttons under the pad, when the server cannot send its own or does not know what is waiting.
import { nextSteps } from "../game/next-steps.js";
import { button, byId, make } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { isEqual } from "../lib/lists.js";
import { page } from "../lib/page.js";
import { sayNoConnection } from "../sync/navigation.js";
import { currentState, isAlone, seat, skipTo } from "../sync/state.js";

/** @typedef {import("../game/next-steps.js").Step} Step */

const NO_REMATCH = page.inPhoneApp
  ? "A rematch can begin once Scorekeeper has started, and every entry is saved."
  : "No connection. A rematch has to wait for the scorekeeper’s computer.";
/** @type {Step[]} */
let drawn = [];

/** @param {Step} step */
function controlFor({ label, isMain, round, query, act }) {
  const className = isMain ? "primary" : "";
  if (act === "skip") return button(label, () => skipTo(round), className);
  if (act === "send") return make("button", { type: "button", className, dataset: { sendResult: "" } }, label);
  if (act === "rematch") return button(label, () => sayNoConnection(NO_REMATCH), className);
  return make(
    "a",
    { className: `button ${className}`, href: `rounds/${round}/enter?${new URLSearchParams(query)}` },
    label,
  );
}

/** @param {Step} step In the phone app, no other phone can hold a round. */
const isOffered = ({ act }) => act !== "skip" || !page.inPhoneApp;

function draw() {
  const isOwn = isAlone() || byId("controls").matches(":empty");
  byId("own-controls").hidden = !isOwn;
  for (const part of ["controls", "prompts", "invitation"]) byId(part).hidden = isOwn;
  const steps = isOwn ? nextSteps(currentState(), seat.get()).filter(isOffered) : [];
  // Drawn again, a button would lose the touch that has begun on it.
  if (!isEqual(steps, drawn)) byId("own-controls").replaceChildren(...steps.map(controlFor));
  drawn = steps;
}

function noteSeat() {
  const said = byId("controls").querySelector("[data-seat]")?.getAttribute("data-seat");
  if (typeof said === "string") seat.set(said);
}

export function showNextSteps() {
  if (!page.isCopy || seat.get() === null) noteSeat();
  if (page.isCopy) for (const part of ["controls", "prompts", "invitation"]) byId(part).replaceChildren();
  document.addEventListener("htmx:after:swap", () => {
    noteSeat();
    draw();
  });
  on(["scorecard-changed", "phone-changed", "cut-off", "reconnected"], draw);
  draw();
}
