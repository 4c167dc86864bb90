// A page of forms that Back has restored is fetched again if the table has changed since it was made,
// so that its forms show, and name, the present version. What was typed and not yet taken goes along.
import { closest, findAll, ifPresent } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { tabNote } from "../lib/storage.js";
import { latestScorecard } from "./latest.js";
import { backTo } from "./sent-forms.js";

/** @typedef {{ typed: Record<string, string | boolean>, open: string[] }} Carried */

const address = () => location.pathname + location.search;
/** @type {() => import("../lib/storage.js").Note<Carried>} */
const carried = () => tabNote(address());
const typedIn = new Set();
let isInDoubt = false;

/** @param {HTMLInputElement} field */
const stateOf = ({ type }) => (type === "checkbox" || type === "radio" ? "checked" : "value");
const folds = () =>
  [...document.querySelectorAll("details")].map((fold) => ({ fold, title: fold.firstElementChild?.textContent ?? "" }));

// By keys that hold on the new page, whose forms may be fewer or in another order.
function fields() {
  return [...document.forms].flatMap((form) => {
    const own = /** @type {HTMLInputElement[]} */ (
      findAll("input[name]:not([type=hidden], [type=file]), select, textarea", form)
    );
    const subject = [
      form.getAttribute("action"),
      form.querySelector("[type=hidden][name=person]")?.getAttribute("value"),
    ];
    return own.map((field) => {
      const which =
        stateOf(field) === "checked" ? field.value : own.filter(({ name }) => name === field.name).indexOf(field);
      return { field, key: [...subject, field.name, which].join(" ") };
    });
  });
}

function fetchAgain() {
  const typed = fields()
    .filter(({ key }) => typedIn.has(key))
    .map(({ key, field }) => [key, field[stateOf(field)]]);
  const open = folds()
    .filter(({ fold }) => fold.open)
    .map(({ title }) => title);
  carried().leave({ typed: Object.fromEntries(typed), open });
  // A reload would send again the form that this page answered.
  location.replace(address());
}

/** @param {Carried} carried */
function putBack({ typed, open }) {
  for (const { title, fold } of folds()) fold.open ||= open.includes(title);
  for (const { key, field } of fields().filter((each) => each.key in typed)) {
    Object.assign(field, { [stateOf(field)]: typed[key] });
    typedIn.add(key);
  }
}

export function renewWhenOutdated() {
  document.addEventListener("input", ({ target }) => typedIn.add(fields().find(({ field }) => field === target)?.key));
  on("restored", (taken) => {
    for (const { key, field } of fields()) if (field.form === taken) typedIn.delete(key);
    // The answer to a post cannot be fetched again, and gives way to its stand-in only once it has served.
    isInDoubt = Boolean(page.answersPost ? taken && backTo : document.querySelector("main [name=op]"));
  });
  // Whoever has already tapped on is not interrupted.
  /** @param {MouseEvent} event */
  const onTap = (event) => {
    isInDoubt &&= !closest(event, "a, button");
  };
  addEventListener("click", onTap, true);
  on("heard", () => {
    if (isInDoubt && latestScorecard().version !== page.version && !ifPresent("scorecard")) fetchAgain();
    isInDoubt = false;
  });
  const left = carried().take();
  if (left) putBack(left);
}
