// Sends the scores as a picture and a line of text. It reads them off the page, so it needs no server and holds no link.
/** @import { Race, Result } from "./result-picture.js" */
import { button, find, findAll, make, showDialog } from "../lib/dom.js";
import { resultPicture } from "./result-picture.js";

/** @param {Element | null | undefined} element */
const textOf = (element) => element?.textContent?.replace(/\s+/g, " ").trim() ?? "";

/** @param {Element} element */
const colourOf = (element) => getComputedStyle(element).getPropertyValue("--seat").trim();

/** @type {(element: Element, name: string) => number} */
const percent = (element, name) => Number.parseFloat(element.getAttribute(name) ?? "");

/** @type {(chart: Element) => Race} */
function raceOn(chart) {
  const goal = chart.querySelector(".goal");
  return {
    lines: [...chart.querySelectorAll("polyline")].map((line) => ({
      colour: colourOf(line),
      points: (line.getAttribute("points") ?? "").split(" ").map((point) => point.split(",").map(Number)),
    })),
    levels: findAll(".levels text", chart).map((tick) => ({ label: textOf(tick), y: percent(tick, "y") })),
    rounds: findAll(".plot > text[x]", chart).map((tick) => ({ label: textOf(tick), x: percent(tick, "x") })),
    target: goal && { label: textOf(goal), y: percent(goal, "y") },
  };
}

/** @type {(scores: HTMLElement) => Result} */
function resultOn(scores) {
  const ranking = findAll(".race li", scores).map((row) => ({
    place: textOf(find(".place", row)),
    name: textOf(find("strong", row)),
    total: textOf(find(".points", row)),
    colour: colourOf(row),
    progress: row.querySelector("progress")?.value ?? null,
  }));
  const [finish, margin] = findAll(".podium p:not(.series)", scores).map(textOf);
  const leaders = ranking.filter(({ place }) => place === "1");
  const lead = leaders.length === 1 ? `${leaders[0].name} in the lead` : "Level at the top";
  const isUnchecked = scores.querySelector(".race.unchecked");
  const day =
    textOf(document.querySelector(".dateline .day")) || new Date().toLocaleDateString([], { dateStyle: "long" });
  const chart = scores.querySelector(".chart");
  return {
    heading: `${scores.dataset.title} · ${day}`,
    headline: finish ?? lead,
    detail: finish ? (margin ?? "") : `The scores so far${isUnchecked ? ", not checked yet" : ""}.`,
    isWon: Boolean(finish),
    ranking,
    race: chart && raceOn(chart),
  };
}

/** @type {(title: string, result: Result) => string} */
function lineOf(title, { headline, detail, isWon, ranking }) {
  const totals = ranking.map(({ name, total }) => `${name} ${total}`).join(", ");
  return isWon ? `${title}: ${headline} ${totals}.` : `${title}. ${detail.replace(/\.$/, ":")} ${totals}.`;
}

/** @type {(picture: string, file: File, text: string) => void} */
function offerToKeep(picture, file, text) {
  const line = make("textarea", { id: "result-text", value: text, readOnly: true, rows: 4, ariaLabel: "The result" });
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { className: "sending", ariaLabel: "Send result" },
    make("img", { src: picture, alt: text }),
    make("p", { className: "hint" }, "Press and hold the picture to share or copy it."),
    line,
    make(
      "p",
      { className: "actions" },
      make("a", { className: "button primary", href: picture, download: file.name, autofocus: true }, "Save picture"),
      make("button", { type: "button", dataset: { copy: line.id } }, "Copy text"),
      button("Close", () => dialog.close()),
    ),
  );
  showDialog(dialog);
}

// Nothing is awaited first: the share sheet opens only straight after a tap.
export function sendResult() {
  const scores = find(".scores[data-title]");
  const result = resultOn(scores);
  const [picture, text] = [resultPicture(result).toDataURL(), lineOf(scores.dataset.title ?? "", result)];
  const bytes = Uint8Array.from(atob(picture.split(",")[1]), (byte) => byte.charCodeAt(0));
  const file = new File([bytes], `${result.heading.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}.png`, {
    type: "image/png",
  });
  if (!navigator.canShare?.({ files: [file] })) return offerToKeep(picture, file, text);
  navigator.share({ files: [file], text }).catch(({ name }) => {
    // The sheet was closed, or is open already.
    if (name !== "AbortError" && name !== "InvalidStateError") offerToKeep(picture, file, text);
  });
}
