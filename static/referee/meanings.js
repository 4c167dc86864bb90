// A word that is linked to the glossary is explained on the spot, so that nobody loses their place.
import { button, closest, make, showDialog, withCards } from "../lib/dom.js";

/** @param {HTMLAnchorElement} word */
function explain({ dataset, title, href }) {
  const dialog = make(
    "dialog",
    { className: "meaning" },
    make("h2", { id: "term" }, dataset.term ?? ""),
    make("p", {}, ...withCards(title)),
  );
  const done = button("OK", () => dialog.close(), "primary");
  dialog.append(
    make(
      "p",
      { className: "actions" },
      make("a", { className: "button", href, onclick: () => dialog.close() }, "Glossary"),
      done,
    ),
  );
  dialog.setAttribute("aria-labelledby", "term");
  document.querySelector("dialog.meaning")?.remove();
  showDialog(dialog);
  done.focus();
}

export function explainWords() {
  document.addEventListener("click", (event) => {
    const word = closest(event, "a.word");
    if (!(word instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    explain(word);
  });
}
