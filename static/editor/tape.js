// Draws the adding tape: a row for each player, and a number pad of its own.
/** @import { Editing, Player } from "../game/state.js" */
/** @import { Field } from "../game/tape.js" */
import { chosenOut, shownFor } from "../game/drafts.js";
import { isCountingDown, isQuickKey, pressed, readSum } from "../game/sums.js";
import {
  currentField,
  fieldName,
  fieldsOf,
  placeholderOf,
  rowsOf,
  startsAfresh,
  textIn,
  titleOf,
  withSum,
  zonesOf,
} from "../game/tape.js";
import { button, byId, closest, find, findAll, make, setPressed, setText } from "../lib/dom.js";
import { withMinus } from "../lib/words.js";
import { save } from "./saving.js";
import { chooseOut, edit, editing, isEditorOpen, show, update } from "./session.js";

let [layout, focused, lastKey] = ["", "", ""];

/** @param {Field} field */
const inputOf = (field) => find(`[name="${fieldName(field)}"]`, byId("tapes"), HTMLInputElement);

/** @param {HTMLInputElement} input */
const beforeCaret = ({ value, selectionStart }) => value.slice(0, selectionStart ?? undefined);

/** @type {(input: HTMLInputElement, key: string) => void} */
function selectIfReplaced(input, key) {
  if (!lastKey && startsAfresh(editing(), key, beforeCaret(input) === input.value))
    input.setSelectionRange(0, input.value.length);
}

/** @param {string} key */
function press(key) {
  const input = inputOf(currentField(editing()));
  selectIfReplaced(input, key);
  const [before, after] = [beforeCaret(input), input.value.slice(input.selectionEnd ?? Infinity)];
  const hasSelection = before + after !== input.value;
  const typed = key === "erase" && hasSelection ? before : pressed(before, key, lastKey);
  lastKey = key;
  input.value = typed + after;
  input.setSelectionRange(typed.length, typed.length);
  if (!after) input.scrollLeft = input.scrollWidth;
  edit(withSum(editing(), input.value));
}

/** @type {(now: Editing, field: Field, name: string) => HTMLInputElement} */
function makeInput(now, field, name) {
  const input = make("input", {
    name: fieldName(field),
    inputMode: "none",
    autocomplete: "off",
    ariaLabel: `${name}: ${titleOf(now, field.zone)}`,
  });
  input.addEventListener("focus", () => {
    if (isEditorOpen() && input.name !== fieldName(currentField(editing())))
      update({ player: field.player, field: field.zone, zone: null, startsAtTop: false });
  });
  input.addEventListener("input", () => {
    lastKey = "typed";
    edit(withSum(editing(), input.value));
  });
  input.addEventListener("keydown", ({ key, repeat }) =>
    key === "Enter" ? repeat || save() : selectIfReplaced(input, key),
  );
  return input;
}

/** @type {(now: Editing, player: Player) => HTMLElement} */
function makeRow(now, { id, name }) {
  const did = now.round.scoring === "gin" ? "Knocked" : "Out";
  const toggleOut = () => {
    chooseOut(chosenOut(editing()) === id ? "" : id);
    update();
  };
  const fields = zonesOf(now).flatMap((zone) => [
    makeInput(now, { player: id, zone }, name),
    make("b", { className: "points" }),
  ]);
  const row = make(
    "div",
    { className: "tape", dataset: { player: id } },
    make("strong", {}, make("bdi", {}, name)),
    ...fields,
    button(did, toggleOut, "", `${did}: ${name}`),
  );
  row.addEventListener("click", (event) => closest(event, "input, button") || fields[0].focus());
  return row;
}

/** @type {(now: Editing, field: Field) => void} */
function drawField(now, field) {
  const [input, text] = [inputOf(field), textIn(now, field)];
  if (withMinus(input.value) !== text) {
    input.value = text;
    // It has come from elsewhere, so the next key is a first one.
    if (input.name === fieldName(currentField(now))) lastKey = "";
  }
  input.placeholder = placeholderOf(now, field);
  input.classList.toggle("current", input.name === fieldName(currentField(now)));
  input.setAttribute("aria-invalid", `${shownFor(now, field.player).refusal?.field === input.name}`);
  const sum = readSum(text);
  const label =
    field.zone === "total" || sum === undefined
      ? ""
      : make("small", {}, `${titleOf(now, field.zone).split(" ").pop()} `);
  input.nextElementSibling?.replaceChildren(label, withMinus(sum ?? ""));
  input.nextElementSibling?.classList.toggle("negative", (sum ?? 0) < 0);
}

/** @param {Editing} now */
export function drawTape(now) {
  const { apart, scoring } = now.round;
  const wanted = JSON.stringify([zonesOf(now), scoring, rowsOf(now).map(({ id, name }) => [id, name])]);
  if (wanted !== layout) byId("tapes").replaceChildren(...rowsOf(now).map((player) => makeRow(now, player)));
  layout = wanted;
  for (const field of fieldsOf(now)) drawField(now, field);
  for (const row of findAll(".tape", byId("tapes")))
    setPressed(find("button", row), chosenOut(now) === row.dataset.player);
  const input = inputOf(currentField(now));
  if (focused !== layout + input.name) {
    [focused, lastKey] = [layout + input.name, ""];
    input.focus({ preventScroll: true });
    input.parentElement?.scrollIntoView({ block: "nearest" });
  }
  for (const key of findAll("#digits [data-key]")) {
    const { key: name = "" } = key.dataset;
    if (isQuickKey(name)) setText(key, isCountingDown(beforeCaret(input)) ? name.replace("+", "−") : name);
  }
  byId("apart").hidden = !apart.length;
  setText(
    byId("apart"),
    now.way === "sums"
      ? "Enter one score each instead"
      : apart.length > 1
        ? "Count laid down and in hand separately"
        : "Count only the cards in hand",
  );
}

/** The tape takes the focus when it is next drawn. */
export function putTapeAway() {
  focused = "";
}

export function startTape() {
  // The field keeps the focus, and so its caret.
  byId("digits").addEventListener("mousedown", (event) => event.preventDefault());
  for (const key of findAll("#digits [data-key]")) key.addEventListener("click", () => press(key.dataset.key ?? ""));
  byId("apart").addEventListener("click", () => show({ way: editing().way === "sums" ? "totals" : "sums" }));
}
