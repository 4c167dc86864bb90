// Entering cards as text. It edits the same draft as the keys.
/** @import { Editing } from "../game/state.js" */
import { shownFor, withTyped } from "../game/drafts.js";
import { byId } from "../lib/dom.js";
import { save } from "./saving.js";
import { edit, editing } from "./session.js";

const fields = () => [...byId("typing").querySelectorAll("input")];

/**
 * Only Return in the hand saves. Anywhere else the hand is still to come, and an empty one means going out.
 * @param {string} name
 */
function onReturn(name) {
  if (name === "hand") return save();
  const next = (name === "melds" ? ["layoffs", "hand"] : ["hand"]).flatMap((each) =>
    fields().filter(({ dataset }) => dataset.field === each),
  );
  next.find((field) => !field.closest("[hidden]"))?.focus();
}

/** @param {(word: string) => boolean} isCard */
export function startTyping(isCard) {
  for (const field of fields()) {
    const name = field.dataset.field ?? "";
    field.addEventListener("input", () => edit(withTyped(editing(), name, field.value, isCard)));
    field.addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && onReturn(name));
  }
}

/** @param {Editing} now */
export function drawTyping(now) {
  const { text, refusal } = shownFor(now);
  for (const field of fields()) {
    const { field: name = "", scorings = "" } = field.dataset;
    if (field.value !== (text[name] ?? "")) field.value = text[name] ?? "";
    field.closest("label")?.toggleAttribute("hidden", !scorings.includes(now.round.scoring) && !field.value);
    field.setAttribute("aria-invalid", `${refusal?.field === name}`);
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
}
