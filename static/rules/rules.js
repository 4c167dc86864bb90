// The rules form. The server keeps its questions, switches and options in agreement.
import { byId, find } from "../lib/dom.js";

/** @type {(text: string) => string[]} */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
const groups = () => byId("every-rule").querySelectorAll("details");

/** @param {string} query */
function filter(query) {
  const words = wordsOf(query);
  for (const rule of byId("every-rule").querySelectorAll("label")) {
    const own = wordsOf(rule.innerHTML.replace(/<[^>]*>/g, " "));
    rule.hidden = !words.every((word) => own.some((each) => each.startsWith(word)));
  }
  for (const group of groups()) {
    group.hidden = !group.querySelector("label:not([hidden])");
    if (words.length) group.open = true;
  }
  byId("no-rule").hidden = [...groups()].some((group) => !group.hidden);
}

export function startRulesForm() {
  const [form, search] = [find("[data-rules]"), byId("rule-search", HTMLInputElement)];
  // A morph changes only what the controls default to, and would fold up what has been opened.
  /** @type {HTMLDetailsElement[]} */
  let opened = [];
  document.addEventListener("htmx:before:swap", () => {
    opened = [...form.querySelectorAll("details")].filter(({ open }) => open);
  });
  document.addEventListener("htmx:after:swap", () => {
    if (!form.isConnected) return;
    for (const box of form.querySelectorAll("input"))
      if (box.matches("[name=house], [name^=answer-]")) box.checked = box.defaultChecked;
    for (const option of byId("choices").querySelectorAll("option")) option.selected = option.defaultSelected;
    for (const group of opened) group.open = true;
    filter(search.value);
  });
  search.hidden = false;
  search.addEventListener("input", () => {
    for (const group of groups()) group.open = false;
    filter(search.value);
  });
  search.addEventListener("change", (event) => event.stopPropagation());
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}
