// The list of all that waits on this phone, where a player changes it, decides on it or copies it out.
/** @import { Claim } from "../game/descriptions.js" */
/** @import { Save } from "../game/state.js" */
import { claimsOf, dealOf, hasNoRound, isClash } from "../game/claims.js";
import { claimsIn, countIfKept } from "../game/descriptions.js";
import { gameOf } from "../game/rounds.js";
import { replacing, withFields } from "../game/saves.js";
import { scoresheetOf } from "../game/scoresheet.js";
import { inRoundOrder, isSame, moved, without } from "../game/waiting.js";
import { backButton, button, closest, make, showDialog, withCards } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { grouped, present } from "../lib/lists.js";
import { page } from "../lib/page.js";
import { ask } from "../lib/question.js";
import { counted, inRounds, signed } from "../lib/words.js";
import { latestScorecard } from "../sync/latest.js";
import { allSaves, changeSaves, pauseFor } from "../sync/outbox.js";
import { currentState, forgetShown, hasFacts, seat } from "../sync/state.js";
import { scoreText } from "./pad.js";

/** @type {{ dialog: HTMLDialogElement, body: HTMLElement, drawn: string } | null} */
let open = null;

/** @param {(HTMLElement | false | null | undefined)[]} buttons */
const row = (...buttons) => make("p", { className: "row" }, ...present(buttons));

/** @param {Save} save */
const isInPlay = ({ round }) => gameOf(round) === latestScorecard().facts?.gameId;

/** @type {(save: Save, claims: string[]) => void} */
function discard(save, claims) {
  forgetShown(save, claims);
  changeSaves((saves) => without(saves, save, claims));
}

/** @type {(save: Save, claims: string[], what: string) => void} */
const askToDiscard = (save, claims, what) =>
  pauseFor(
    ask(`Discard ${what}? It is stored nowhere else.`, "Yes, discard").then((yes) => yes && discard(save, claims)),
  );

/** @type {(held: Save[], change: (save: Save) => Save) => void} */
const sendAgain = (held, change) =>
  changeSaves((saves) =>
    saves.map((save) =>
      held.some((it) => isSame(it, save)) ? change({ ...save, refusal: undefined, at: Date.now() }) : save,
    ),
  );

/** @param {Save[]} held */
function moveButton(held) {
  const move = hasFacts() && moved(currentState(), held);
  if (!move) return null;
  const numbers = move.rounds.map(({ number }) => number);
  const label = `Move ${numbers.length > 1 ? "them all " : ""}to ${inRounds(numbers)}${isInPlay(held[0]) ? "" : " of the new game"}`;
  return button(label, () => {
    for (const save of held) forgetShown(save);
    const anew = move.saves.map((save) => ({ ...save, at: Date.now() }));
    changeSaves((saves) => [...saves.filter((save) => !held.some((it) => isSame(it, save))), ...anew]);
  });
}

/** @type {(label: string, by: string | undefined, words: string, points: string, onclick: () => void) => HTMLElement} */
function option(label, by, words, points, onclick) {
  const source = make("small", {}, `${label}${by ? `, entered by ${by}` : ""}`);
  return make(
    "button",
    { type: "button", className: "option", onclick },
    source,
    make("span", {}, ...withCards(words)),
    points && make("b", {}, points),
  );
}

/** @type {(claim: Claim, refusal: import("../game/state.js").Refusal) => HTMLElement} */
function choice({ claim, save, subject, says }, refusal) {
  const ours = claim in save.entries && hasFacts() ? countIfKept(currentState(), save, claim) : undefined;
  const by = save.names[save.by ?? seat.get() ?? ""];
  return make(
    "div",
    { className: "notice problem" },
    make("p", {}, make("strong", {}, `${subject}: `), "Someone else got there first. Which is right?"),
    option("Keep this phone’s", by, says, ours?.points === undefined ? "" : scoreText(ours), () =>
      sendAgain([save], (it) => replacing(it, refusal)),
    ),
    option(
      "Keep the other",
      refusal.by,
      refusal.theirs ?? "",
      typeof refusal.points === "number" ? signed(refusal.points) : "",
      () => discard(save, [claim]),
    ),
  );
}

/** @param {Claim} said */
function item(said) {
  const { claim, save, subject, says } = said;
  const { refusal, round, number, entries } = save;
  if (refusal && isClash(save)) return choice(said, refusal);
  const text = make("p", {}, make("strong", {}, `${subject}: `), ...withCards(says));
  if (hasNoRound(save) || save.heldBehind) return text;
  const href = `${page.link}/rounds/${round}/enter?player=${claim}&mode=${entries[claim]?.way}`;
  const change =
    claim in entries &&
    make("a", { href, className: "button", ariaLabel: `Change ${subject} in round ${number}` }, "Change");
  const drop = button(
    "Discard",
    () => askToDiscard(save, [claim], `“${subject}: ${says}”`),
    "",
    `Discard ${subject} in round ${number}`,
  );
  return make(
    "div",
    { className: refusal ? "notice problem" : "kept" },
    text,
    refusal ? make("p", {}, ...withCards(refusal.message)) : "",
    row(change, drop),
  );
}

/**
 * A round's entries move together, or it would be split between two, and so do the rounds that it holds back.
 * @type {(deal: Save[], ofGame: Save[]) => HTMLElement | string}
 */
function moveAfterClash(deal, ofGame) {
  const later = ofGame.filter(({ heldBehind }) => heldBehind === deal[0].round);
  if (!later.length)
    return deal.some((save) => isClash(save) && Object.keys(save.entries).length) ? row(moveButton(deal)) : "";
  const rounds = counted(grouped(later, dealOf).length, "later round is", "later rounds are");
  const why = `Did this phone miss a round? Then move its rounds. If not, choose below. ${rounds} held until then.`;
  return make("div", { className: "notice" }, make("p", {}, why), row(moveButton([...deal, ...later])));
}

/**
 * Rounds are placed in order, so only a game's first one without a place is asked about.
 * @type {(held: Save[], ofGame: Save[]) => HTMLElement | string}
 */
function placing(held, ofGame) {
  const { refusal } = held[0];
  if (!refusal || ofGame.find(hasNoRound) !== held[0]) return "";
  const overtaken = ofGame.filter((save) => save.refusal?.overtaken);
  const insist = () => sendAgain(overtaken, (save) => withFields({ ...save, insists: true }));
  const count = grouped(overtaken, dealOf).length;
  const where = refusal.becomes ? `${count > 1 ? "from" : "as"} round ${refusal.becomes}` : "there anyway";
  const choices = row(
    refusal.overtaken && button(count > 1 ? `Enter these ${count} rounds ${where}` : `Enter it ${where}`, insist),
    moveButton(held),
    button("Discard", () => askToDiscard(held[0], held.flatMap(claimsOf), "what waits for this round")),
  );
  return make("div", { className: "notice problem" }, make("p", {}, refusal.message), choices);
}

/** @type {(saves: Save[], id: string) => HTMLElement} */
function scoresheetSection(saves, id) {
  const value = scoresheetOf(latestScorecard().facts, saves);
  const copy = make("button", { type: "button", dataset: { copy: id } }, "Copy");
  // From an iPhone's home screen, a file would take the page's place and leave no way back.
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(value)}`;
  const file =
    !navigator.standalone && make("a", { className: "button", download: "scoresheet.txt", href }, "Save as a file");
  return make(
    "section",
    {},
    make("h3", {}, "As a scoresheet"),
    make("textarea", { id, readOnly: true, rows: 5, value, ariaLabel: "Scoresheet" }),
    row(copy, file),
  );
}

/** @type {(saves: Save[], index: number) => HTMLElement[]} */
function sectionsOfGame(saves, index) {
  const sorted = inRoundOrder(saves);
  const rounds = grouped(sorted, dealOf).map((deal) => {
    const title = `${deal[0].number ? `Round ${deal[0].number}` : "A round"}${isInPlay(deal[0]) ? "" : " of an earlier game"}`;
    const [heading, items] = [make("h3", {}, title), claimsIn(deal).map(item)];
    if (deal.some(hasNoRound)) return make("section", {}, heading, ...items, placing(deal.filter(hasNoRound), sorted));
    return make("section", {}, heading, moveAfterClash(deal, sorted), ...items);
  });
  return [...rounds, scoresheetSection(saves, `scoresheet-${index}`)];
}

function draw() {
  if (!open?.dialog.open) return;
  if (!allSaves().length) return open.dialog.close();
  // Each failed try at sending would otherwise take the selection away.
  const subject = JSON.stringify([allSaves(), latestScorecard().version]);
  if (subject !== open.drawn)
    open.body.replaceChildren(...grouped(allSaves(), ({ round }) => gameOf(round)).flatMap(sectionsOfGame));
  open.drawn = subject;
}

/** @param {string} [selector] What to bring into sight. */
export function openWaitingList(selector = ".problem") {
  if (open?.dialog.open) return;
  const body = make("div", { className: "padded scrolls", tabIndex: 0 });
  const dialog = make("dialog", { id: "waiting", className: "page", ariaLabel: "Waiting on this phone", tabIndex: -1 });
  dialog.append(
    make(
      "header",
      { className: "bar" },
      backButton(() => dialog.close()),
      make("h2", {}, "Waiting on this phone"),
    ),
    body,
  );
  dialog.addEventListener("click", (event) => closest(event, "a:not([download])") && dialog.close());
  open = { dialog, body, drawn: "" };
  showDialog(dialog);
  dialog.focus();
  draw();
  dialog.querySelector(selector)?.closest("section")?.scrollIntoView();
}

export const keepWaitingListDrawn = () => on(["phone-changed", "scorecard-changed"], draw);
