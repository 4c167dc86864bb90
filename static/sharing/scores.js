// Draws a shared summary as the table's own scorecard, from the same parts and styles.
/** @import { RoundSummary, Summary } from "../lib/server.js" */
import { make } from "../lib/dom.js";
import { counted, listed, withMinus } from "../lib/words.js";
import { extraMark, scoreMark } from "../scorecard/cells.js";
import { progressOf, raceList } from "../scorecard/race.js";
import { raceChart } from "./chart.js";
import { runningTotals } from "./packing.js";

/** @param {{ names: string[] }} side */
const nameOf = ({ names }) => names.join(" & ");

/** @param {Summary} summary */
export function dealOf({ current, dealer, sides }) {
  if (dealer === null) return ["Game over"];
  return [`Round ${current} · `, make("bdi", {}, sides.flatMap(({ names }) => names)[dealer]), " deals"];
}

/** @param {Summary} summary */
function podiumOf({ sides, first, rounds }) {
  const winners = sides.filter(({ hasWon }) => hasWon);
  if (!winners.length) return "";
  const verb = winners.length > 1 ? "share the win" : winners[0].names.length > 1 ? "win" : "wins";
  const played = first + rounds.length - 1;
  return make(
    "div",
    { className: "podium" },
    make("p", { className: "finish" }, make("bdi", {}, listed(winners.map(nameOf))), ` ${verb}!`),
    played ? make("p", {}, `After ${counted(played, "round")}.`) : "",
  );
}

/** @param {Summary} summary */
function rankingOf({ sides, target, sign }) {
  const isRacing = sign > 0 && !sides.some(({ hasWon }) => hasWon);
  const totals = sides.map(({ total }) => total);
  return raceList(
    sides.map((side, seat) => ({
      name: nameOf(side),
      seat,
      total: withMinus(side.total),
      place: side.place,
      progress: progressOf(side.total, totals, { target, sign }),
      note: isRacing && target && target > side.total ? `${target - side.total} to go` : "",
    })),
  );
}

/** @type {(round: RoundSummary, column: number, sign: number) => HTMLElement[]} */
function marksOf({ scores, extras, out }, column, sign) {
  if (!scores.length) return [make("span", { className: "score awaited" }, "open")];
  return [scoreMark(scores[column], out === column), ...extras[column].map((points) => extraMark(points, sign))];
}

/** @type {(summary: Summary, running: number[][]) => HTMLElement} */
function padOf({ sides, rounds, first, sign }, running) {
  const columns = sides.flatMap(({ names }, seat) => names.map(() => seat));
  /** @type {(seat: number, step: number) => HTMLElement} */
  const total = (seat, step) =>
    make("b", { className: running[seat][step] < 0 ? "negative" : "" }, withMinus(running[seat][step]));
  /** @type {(label: string, cellOf: (seat: number) => (HTMLElement | string)[]) => HTMLElement} */
  const line = (label, cellOf) =>
    make("tr", {}, make("th", { scope: "row" }, label), ...sides.map((_, seat) => make("td", {}, ...cellOf(seat))));
  const lines = rounds.map((round, at) =>
    line(`${first + at}`, (seat) => [
      ...columns.flatMap((side, column) => (side === seat ? marksOf(round, column, sign) : [])),
      round.scores.length ? total(seat, at + 1) : "",
    ]),
  );
  if (first > 1 || sides.some(({ before }) => before))
    lines.unshift(line(first > 1 ? `1–${first - 1}` : "Start", (seat) => [total(seat, 0)]));
  const heads = sides.map((side, seat) =>
    make("th", { scope: "col", className: `seat-${seat}` }, make("bdi", {}, nameOf(side))),
  );
  return make(
    "table",
    { className: "pad" },
    make(
      "thead",
      {},
      make("tr", {}, make("th", { scope: "col" }, make("span", { className: "unseen" }, "Round")), ...heads),
    ),
    make("tbody", {}, ...lines),
  );
}

/** @param {Summary} summary */
export function scoresOf(summary) {
  const { sides, first, target, sign } = summary;
  const running = runningTotals(summary);
  // A line ends on the side's total, which includes any closing bonus.
  const lines = running.map((totals, seat) => [...totals.slice(0, -1), sides[seat].total]);
  return [
    make("div", { className: "ranking" }, podiumOf(summary), rankingOf(summary)),
    raceChart(lines, { first, target, sign }),
    make(
      "div",
      { className: `rounds columns-${sides.length}`, tabIndex: 0, role: "region", ariaLabel: "Rounds" },
      padOf(summary, running),
    ),
  ];
}
