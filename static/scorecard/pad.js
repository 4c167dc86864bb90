// Draws standings on the score pad. It is given values, and knows nothing of where they came from.
/** @import { Count, Row, Standings, Total } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
import { nameOf, playerIn } from "../game/rounds.js";
import { find, findAll, make } from "../lib/dom.js";
import { counted, signed, withMinus } from "../lib/words.js";
import { extraMark } from "./cells.js";
import { progressOf, raceList } from "./race.js";

/** @param {Total} total */
export const totalText = ({ points, isGuess }) => `${isGuess ? "≈" : ""}${withMinus(points)}`;

/** @param {Count} count */
export const scoreText = ({ points, assumed }) =>
  points === undefined ? "?" : `${assumed.length ? "≈" : ""}${signed(points)}`;

/** @type {(row: Row, player: string) => HTMLElement} */
function scoreOf({ cells, round }, player) {
  const { state } = cells[player];
  const figure = scoreText(cells[player]);
  const { kind, parts } = {
    posted: { kind: "", parts: [figure] },
    entered: { kind: "provisional", parts: [figure] },
    waiting: { kind: "waiting", parts: [make("b", {}, figure), " ", make("span", {}, "waiting")] },
    missing: { kind: "awaited", parts: ["to enter"] },
    away: { kind: "awaited", parts: ["away"] },
  }[state];
  const dataset = { player, ...(state === "missing" && { awaited: `${round.id} ${player}` }) };
  return make("span", { className: `score ${kind}`, dataset }, ...parts);
}

/** @type {(row: Row, player: string, sign: number) => HTMLElement | string} */
function extraOf({ cells, round }, player, sign) {
  const points = playerIn(round, player)?.adjustment;
  if (!points || cells[player].points === undefined) return "";
  return extraMark(points, sign);
}

/**
 * A tap on a score opens it to be changed.
 * @type {(row: Row, sides: string[][], sign: number) => HTMLTableRowElement}
 */
export function lineOf(row, sides, sign) {
  const cells = sides.map((side) => {
    const player = side.find((id) => row.cells[id].state === "waiting") ?? side[0];
    return make(
      "td",
      {},
      make(
        "a",
        { href: `rounds/${row.round.id}/enter?player=${player}` },
        ...side.flatMap((id) => [scoreOf(row, id), extraOf(row, id, sign)]),
      ),
    );
  });
  return make(
    "tr",
    { id: `round-${row.round.id}`, className: "open" },
    make("th", { scope: "row" }, `${row.number}`),
    ...cells,
  );
}

/** @type {(line: HTMLElement, row: Row, sides: string[][]) => void} */
function writeRunning(line, row, sides) {
  line.classList.add("unchecked");
  findAll("td > a", line).forEach((cell, index) => {
    cell.querySelector(":scope > b")?.remove();
    if (!row.isBlank && sides[index].every((id) => row.cells[id].points !== undefined))
      cell.append(make("b", {}, totalText(row.totals[index])));
  });
}

/**
 * A phone that is not alone adds only what is on its way.
 * @type {(scorecard: DocumentFragment, facts: Sent.Facts, standings: Standings, isAlone: boolean) => void}
 */
export function writeRows(scorecard, { sides, sign }, { rows, hasWaiting, seemsOver }, isAlone) {
  let isPastChecked = false;
  for (const row of rows) {
    const old = scorecard.getElementById(`round-${row.round.id}`);
    const isNeeded =
      row.round.hasWaiting || (isAlone ? !row.isPosted && !(row.isBlank && seemsOver) : !old && !row.isBlank);
    const line = isNeeded ? lineOf(row, sides, sign) : old;
    if (line && !old) find(".pad tbody", scorecard).append(line);
    else if (line && line !== old) old?.replaceWith(line);
    isPastChecked ||= row.round.hasWaiting || !row.isPosted;
    if (line && isPastChecked && hasWaiting && isAlone) writeRunning(line, row, sides);
  }
}

/** @type {(scorecard: DocumentFragment, facts: Sent.Facts, standings: Standings) => void} */
export function writeTotals(scorecard, facts, { totals }) {
  const { sign, sides } = facts;
  const everyones = totals.map(({ points }) => points);
  const isLevel = totals.every(({ points }) => points === totals[0].points);
  const places = totals.map(({ points, gaps }, seat) => ({
    name: sides[seat].map((id) => nameOf(facts, id)).join(" & "),
    seat,
    total: totalText(totals[seat]),
    place: isLevel ? null : 1 + totals.filter((other) => sign * other.points > sign * points).length,
    progress: progressOf(points, everyones, facts),
    note: gaps ? `lacks ${counted(gaps, "round")}` : "not checked",
  }));
  findAll(".standing", scorecard).forEach((standing, seat) => {
    const { total, place, progress, note } = places[seat];
    standing.classList.add("unchecked");
    standing.classList.toggle("leads", place === 1);
    standing.querySelector("small")?.remove();
    Object.assign(find(".points", standing), { className: "points", textContent: total });
    standing.querySelector("progress")?.setAttribute("value", `${progress}`);
    standing.append(" ", make("small", {}, note));
  });
  const race = raceList(places);
  race.classList.add("unchecked");
  find(".standings", scorecard).replaceChildren(race);
  const scores = find(".scores", scorecard);
  const digits = Math.min(8, Math.max(3, ...places.map(({ total }) => total.length)));
  scores.className = scores.className.replace(/digits-(\d)/, (_, was) => `digits-${Math.max(was, digits)}`);
  scores.classList.remove("won");
  find(".send", scorecard).hidden = false;
  find(".send button", scorecard).textContent = "Send the scores so far";
  // Neither knows of the waiting rounds.
  for (const outdated of findAll(".chart, .legend", scorecard)) outdated.remove();
}

/** @type {(scorecard: DocumentFragment, facts: Sent.Facts, standings: Standings) => void} */
export function writeDeal(scorecard, facts, { current: { number, round }, seemsOver }) {
  const { deals, lastRound, dueToDeal } = facts;
  const dealt = deals[Math.min(number, deals.length) - 1];
  const each = round.scoring === "totals" ? "" : dealt ? ` ${dealt} each` : " by upcard";
  const place = find(".bar > span", scorecard);
  for (const mark of findAll(".dealer", scorecard)) mark.remove();
  if (seemsOver) return place.replaceChildren("Waiting for the check");
  place.replaceChildren(
    make("span", {}, `Round ${number}${lastRound && number <= lastRound ? ` of ${lastRound}` : ""} ·`),
    " ",
    make("span", {}, make("bdi", {}, nameOf(facts, round.dealer) ?? dueToDeal ?? ""), ` deals${each}`),
  );
  for (const name of findAll(`bdi[data-player="${round.dealer}"]`, scorecard))
    name.after(make("i", { className: "dealer", role: "img", ariaLabel: "deals" }));
}
