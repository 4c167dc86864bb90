// A photo's groups, each with a button for every place that it could go. No tap moves a row.
/** @import { Keys } from "../editor/keys.js" */
/** @import * as Sent from "../lib/server.js" */
/** @import { Failure, Said } from "./reading.js" */
import { closest, make, setPressed, setText, withCards } from "../lib/dom.js";
import { sumOf } from "../lib/lists.js";
import { counted } from "../lib/words.js";
import { drawWithPictures, onNaming, showPage } from "./dialog.js";
import { sorted } from "./reading.js";

/** @typedef {Sent.PhotoGroup & { isChosen?: boolean, from?: number }} Group `from` is the card that is wanted from a pile. */

/** @typedef {Omit<Sent.Photo, "groups"> & { groups: Group[], address: string, said: Said, picture?: string }} Photo */

/**
 * @typedef {object} Review
 * @property {string} title
 * @property {Photo} photo
 * @property {(photo: Photo) => void} onResorted After a card has been named.
 * @property {Keys} keys
 * @property {Record<string, string>} zones The places, and their names.
 * @property {(groups: Group[]) => void} onAccept
 * @property {() => void} onRetake
 * @property {() => void} [onChange]
 * @property {() => void} [onCancel]
 * @property {(group: Group, changed: () => void) => HTMLElement | null} [cardsOf] Draws a group in its own way.
 */

const LEFT_OUT = "none";

/** @param {Group} group */
const isFlagged = ({ doubt, isChosen }) => Boolean(doubt) && !isChosen;

/** @param {Group[]} groups */
const kept = (groups) => groups.filter(({ zone }) => zone !== LEFT_OUT);

/** @param {Review} review */
function countOf({ photo: { groups, unread }, zones }) {
  const flagged = groups.filter(isFlagged).length;
  const isEmptyHanded = "table" in zones && !groups.some(({ zone }) => zone === "hand");
  const cards = counted(sumOf(kept(groups).map((group) => group.cards.length)), "card");
  const advice = flagged ? `Check the marked ${flagged > 1 ? "groups" : "group"}.` : "Count them, then accept.";
  if (unread) return `${cards}, and ${unread} that could not be read.`;
  return `${cards}${isEmptyHanded ? ", none in hand" : ""}. ${advice}`;
}

/** @type {(review: Review, group: Group, changed: () => void) => { row: HTMLElement, draw(): void }} */
function rowOf({ keys, zones, cardsOf }, group, changed) {
  const places = Object.entries({ ...zones, [LEFT_OUT]: "Leave out" }).map(([zone, label]) => {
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

/**
 * A group that a player has placed stays there.
 * @type {(photo: Photo, number: string, card: string) => Promise<Photo | Failure>}
 */
async function withNamed(photo, number, card) {
  const said = { ...photo.said, named: { ...photo.said.named, [number]: card } };
  /** @type {Sent.Photo | Failure} */
  const answer = await sorted(photo.address, said);
  if ("message" in answer) return answer;
  const groups = answer.groups.map((group) => {
    const was = photo.groups.find(
      ({ isChosen, numbers }) => isChosen && numbers.some((it) => group.numbers.includes(it)),
    );
    return was ? { ...group, zone: was.zone, isChosen: true } : group;
  });
  return { ...photo, ...answer, groups, said };
}

/** @param {Review} review */
export function showReview(review) {
  const { photo, onAccept, onChange, onResorted } = review;
  const status = make("p", { className: "count", role: "status" });
  const rows = photo.groups.map((group) =>
    rowOf(review, group, () => {
      draw();
      onChange?.();
    }),
  );
  function draw() {
    for (const row of rows) row.draw();
    setText(status, countOf(review));
  }
  let isNaming = false;
  const picture = make("div", { className: photo.picture ? "picture" : "picture gone" });
  drawWithPictures(picture, photo.html, [photo.picture]);
  picture.addEventListener(
    "click",
    (tap) => closest(tap, ".thumbnail") && picture.querySelector("dialog")?.showModal(),
  );
  onNaming(picture, async (number, card) => {
    if (isNaming) return;
    isNaming = true;
    const named = await withNamed(photo, number, card);
    isNaming = false;
    if ("message" in named) setText(status, named.message);
    else if (dialog.open) onResorted(named);
  });
  draw();
  const { dialog } = showPage({
    ...review,
    contents: [picture, make("ul", { className: "groups" }, ...rows.map(({ row }) => row))],
    status,
    unread: () => photo.unread,
    isBusy: () => isNaming,
    onAccept: () => onAccept(kept(photo.groups)),
  });
  dialog.querySelector(".flagged")?.scrollIntoView({ block: "nearest" });
}
