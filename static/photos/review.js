// A photo's groups, each with a button for every place that it could go. No tap moves a row.
/** @import { Keys } from "../editor/keys.js" */
/** @import * as Sent from "../lib/server.js" */
import { backButton, button, make, setPressed, setText, showDialog, withCards } from "../lib/dom.js";
import { guardAfter } from "../lib/double-taps.js";
import { sumOf } from "../lib/lists.js";
import { counted } from "../lib/words.js";
import { isCutOff } from "../sync/connection.js";

/** @typedef {Sent.PhotoGroup & { isChosen?: boolean, from?: number }} Group `from` is the card that is wanted from a pile. */

/**
 * @typedef {object} Review
 * @property {string} title
 * @property {Group[]} groups
 * @property {string} [html] The marked picture.
 * @property {Keys} keys
 * @property {Record<string, string>} zones The places, and their names.
 * @property {(groups: Group[]) => void} onAccept
 * @property {() => void} onRetake
 * @property {() => void} [onChange]
 * @property {() => void} [onCancel]
 * @property {(group: Group, changed: () => void) => HTMLElement | null} [cardsOf] Draws a group in its own way.
 */

const LEFT_OUT = "none";
/** @type {HTMLDialogElement | null} */
let shown = null;

/** @param {Group} group */
const isFlagged = ({ doubt, isChosen }) => Boolean(doubt) && !isChosen;

/** @param {Group[]} groups */
const kept = (groups) => groups.filter(({ zone }) => zone !== LEFT_OUT);

/** @param {Review} review */
function countOf({ groups, zones }) {
  const flagged = groups.filter(isFlagged).length;
  const isEmptyHanded = "table" in zones && !groups.some(({ zone }) => zone === "hand");
  const cards = counted(sumOf(kept(groups).map((group) => group.cards.length)), "card");
  const advice = flagged ? `Check the marked ${flagged > 1 ? "groups" : "group"}.` : "Count them, then accept.";
  return `${cards}${isEmptyHanded ? ", none in hand" : ""}. ${advice}`;
}

/** @type {(review: Review, group: Group, changed: () => void) => { row: HTMLElement, draw(): void }} */
function rowOf({ keys, zones, cardsOf }, group, changed) {
  const places = Object.entries({ ...zones, [LEFT_OUT]: "Drop" }).map(([zone, label]) => {
    const onclick = () => {
      Object.assign(group, { zone, isChosen: true });
      changed();
    };
    return make("button", { type: "button", value: zone, onclick }, label);
  });
  const choice = make(
    "div",
    { className: "places", role: "group", ariaLabel: group.cards.map((card) => keys.spoken(card)).join(", ") },
    ...places,
  );
  const unsure = group.unsure.map((card) => keys.label(card)).join(" ");
  const note = make(
    "p",
    {},
    make("span", { className: "doubt" }, group.doubt),
    " ",
    make("b", {}, ...withCards(unsure && `Not sure of ${unsure}.`)),
    " ",
  );
  note.append(make("span", { className: "meaning" }, ...withCards(group.meaning)));
  const laid = make("div", { className: "laid-out" });
  const row = make("li", {}, laid, choice, note);
  function draw() {
    row.dataset.zone = group.zone;
    row.classList.toggle("flagged", isFlagged(group));
    for (const place of places) setPressed(place, place.value === group.zone);
    laid.replaceChildren(cardsOf?.(group, changed) ?? keys.fan(group.cards));
  }
  return { row, draw };
}

export function closeReview() {
  const dialog = shown;
  shown = null;
  dialog?.close();
  dialog?.remove();
}

/** @param {Review} review */
export function showReview(review) {
  closeReview();
  const { title, groups, html = "", onAccept, onRetake, onChange, onCancel } = review;
  /** @type {(then?: (groups: Group[]) => void) => (tap: MouseEvent) => void} */
  const end = (then) => (tap) => {
    guardAfter(tap);
    closeReview();
    then?.(kept(groups));
  };
  const count = make("p", { className: "count", role: "status" });
  const rows = groups.map((group) =>
    rowOf(review, group, () => {
      draw();
      onChange?.();
    }),
  );
  function draw() {
    for (const row of rows) row.draw();
    setText(count, countOf(review));
  }
  const picture = make("div", { className: "picture", innerHTML: html });
  picture.querySelector(".thumbnail")?.addEventListener("click", () => picture.querySelector("dialog")?.showModal());
  const accept = button("Accept", end(onAccept), "primary");
  // A camera that is closed without a picture leaves this one in place.
  const retake = button("Retake", () =>
    isCutOff() ? setText(count, "No connection, so no new photo. Accept this one, or go back.") : onRetake(),
  );
  const dialog = make(
    "dialog",
    { id: "photo-review", className: "page" },
    make("header", { className: "bar" }, backButton(end(onCancel)), make("h2", { id: "photo-title" }, title)),
    make(
      "div",
      { className: "padded scrolls", tabIndex: -1 },
      picture,
      count,
      make("ul", { className: "groups" }, ...rows.map(({ row }) => row)),
    ),
    make("p", { className: "actions" }, retake, accept),
  );
  dialog.setAttribute("aria-labelledby", "photo-title");
  dialog.addEventListener("close", () => shown === dialog && onCancel?.());
  shown = dialog;
  draw();
  showDialog(dialog);
  accept.focus();
  dialog.querySelector(".flagged")?.scrollIntoView({ block: "nearest" });
}
