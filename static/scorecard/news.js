// The notices over the pad that a phone writes by itself. It is given values, like pad.js.
/** @import { Difference, Standings } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
import { nameOf, RANKS } from "../game/rounds.js";
import { uncertainCells } from "../game/standings.js";
import { find, make } from "../lib/dom.js";
import { present, unique } from "../lib/lists.js";
import { inRounds, listed, signed } from "../lib/words.js";
import { totalText } from "./pad.js";

/** @param {(Node | string)[]} parts */
const notice = (...parts) => make("p", { className: "notice" }, ...parts);

/**
 * The scorecard is redrawn from its HTML, so a button is known by its id.
 * @type {(id: string, label: string) => HTMLElement}
 */
const action = (id, label) => make("button", { id, type: "button", className: "inline" }, label);

/** @type {(facts: Sent.Facts, standings: Standings) => HTMLElement} */
export function whoIsAhead(facts, { leaders, totals }) {
  const names = facts.sides.map((side) => side.map((id) => nameOf(facts, id)).join(" & "));
  const lacking = names.filter((_, index) => totals[index].gaps);
  const lead = `${listed(leaders.map((index) => names[index]))} ${leaders.length > 1 ? "are level" : facts.sides[0][1] ? "are ahead" : "is ahead"}`;
  const claim = `${lead} with ${totalText(totals[leaders[0]])}${lacking.length ? " on this phone" : ""}, pending the check.`;
  const doubts = [
    lacking.length ? ` It lacks scores for ${listed(lacking)}.` : "",
    totals.some(({ isGuess }) => isGuess) ? " That rests on a guess." : "",
  ];
  return make("p", { className: "notice", dataset: { announce: "" } }, make("strong", {}, claim), ...doubts);
}

// Safari erases a site's storage after a week without a visit.
export const scoresheetOffer = () =>
  notice(
    "Some entries are only on this phone, which may erase them after a week. ",
    action("keep-scoresheet", "Keep the scoresheet"),
  );

/** @param {Standings} standings */
export function doubts({ rows }) {
  const cells = uncertainCells(rows);
  const assumed = unique(cells.flatMap((cell) => cell.assumed));
  const unknown = unique(cells.filter(({ points }) => points === undefined).map(({ row }) => row.number));
  const areGiven = cells.every(({ isGiven }) => isGiven);
  if (!cells.length) return null;
  return notice(
    unknown.length ? `This phone cannot count all of ${inRounds(unknown)}. ` : "",
    assumed.length ? `Scores with ≈ assume that ${listed(assumed)}. ` : "",
    areGiven ? "What you gave stands until the check. " : "",
    action("give-numbers", `${areGiven ? "Change" : "Give"} the ${cells.length > 1 ? "numbers" : "number"}`),
  );
}

/** @type {(facts: Sent.Facts, standings: Standings) => HTMLElement | null} */
export function aboutTheRound({ contracts }, { current: { number, round }, seemsOver }) {
  if (seemsOver) return null;
  if (contracts.length)
    return notice("Contract: ", make("strong", {}, contracts[Math.min(number, contracts.length) - 1]));
  return round.wildRank ? notice("Wild this round: ", make("strong", {}, RANKS[round.wildRank])) : null;
}

/** @param {number} number */
export const skipped = (number) =>
  notice(`Round ${number} is left to another phone. `, action("undo-skip", `Back to round\u00a0${number}`));

/** @param {Difference[]} found */
export function differencesNotice(found) {
  const items = found.map(({ round, number, name, was, is }) =>
    make(
      "p",
      {},
      make("a", { href: `rounds/${round}` }, `Round ${number}`),
      `: ${name} scored ${signed(is)}, not ${signed(was)}.`,
    ),
  );
  const heading = make("strong", { dataset: { announce: "" } }, "The check gave other scores than this phone had.");
  return found.length
    ? make("section", { className: "notice" }, make("p", {}, heading, " ", action("seen-differences", "OK")), ...items)
    : null;
}

/** @type {(scorecard: DocumentFragment, notices: (HTMLElement | null | false)[], keepsServers: boolean) => void} */
export function writeNews(scorecard, notices, keepsServers) {
  const area = find("#table-news", scorecard);
  area.replaceChildren(...present(notices), ...(keepsServers ? area.children : []));
}
