// The game as this phone makes it out: a row for each round, up to the one being played.
/** @import { Cell, Round, Row, Standings, State, Total } from "./state.js" */
import { sumOf } from "../lib/lists.js";
import { count, dependsOnEnding } from "./provisional.js";
import { currentRound, findRound, idsUpTo, playerIn, withWaiting } from "./rounds.js";

/** @type {(state: State, round: Round, id: string, posted: number | null | undefined) => Cell} */
function cellOf({ facts, shown }, round, id, posted) {
  const player = playerIn(round, id);
  if (posted !== undefined && !player?.isWaiting)
    return { state: posted === null ? "away" : "posted", points: posted ?? 0, assumed: [] };
  if (!player || player.isAway) return { state: "away", points: player?.adjustment ?? 0, assumed: [] };
  if (player.isMissing) return { state: "missing", assumed: [] };
  const state = player.isWaiting ? "waiting" : "entered";
  const given = shown[round.id]?.[id];
  if (given?.isGiven) return { state, ...given, assumed: [], isOurs: true };
  const counted = count(round, player, facts.sides);
  // Until a round has posted, the server's sum is a guess too, unless nothing can change it.
  if (player.isWaiting || player.points === null || dependsOnEnding(round)) return { state, ...counted, isOurs: true };
  return {
    state,
    points: player.points,
    assumed: counted.assumed.length ? ["the cards lie as the keypad showed"] : [],
  };
}

/** @type {(total: Total, cells: Cell[], isBlank: boolean) => Total} */
const plus = (total, cells, isBlank) => ({
  points: total.points + sumOf(cells.map(({ points }) => points ?? 0)),
  gaps: total.gaps + Number(!isBlank && cells.some(({ points }) => points === undefined)),
  isGuess: total.isGuess || cells.some(({ assumed }) => assumed.length > 0),
});

/** @param {State} state */
function rowsOf(state) {
  const { lines, upcoming, sides, starts, target, lastRound } = state.facts;
  const current = currentRound(state);
  let totals = sides.map((side) => ({ points: sumOf(side.map((id) => starts[id] ?? 0)), gaps: 0, isGuess: false }));
  return idsUpTo(state.facts, current.id).map((id, at) => {
    const scores = lines[at]?.scores;
    const round = withWaiting(findRound(state, id) ?? { ...upcoming, id }, state.saves);
    const cells = Object.fromEntries(
      upcoming.players.map((it, seat) => [it.id, cellOf(state, round, it.id, scores?.[seat])]),
    );
    const isBlank = id === current.id && Object.values(cells).every((cell) => ["missing", "away"].includes(cell.state));
    totals = sides.map((side, index) =>
      plus(
        totals[index],
        side.map((player) => cells[player]),
        isBlank,
      ),
    );
    const isAtEnd =
      (target !== null && totals.some(({ points }) => points >= target)) || (lastRound !== null && at + 1 >= lastRound);
    return { round, number: at + 1, cells, totals, isBlank, isAtEnd, isPosted: Boolean(scores) };
  });
}

/** @type {(state: State) => Standings} */
export function standingsOf(state) {
  const { sign, lastRound, isOver } = state.facts;
  const rows = rowsOf(state);
  const current = rows[rows.length - 1];
  const { totals } = current;
  const best = Math.max(...totals.map(({ points }) => sign * points));
  const leaders = [...totals.keys()].filter((index) => sign * totals[index].points === best);
  const hasWaiting = rows.some(({ round }) => round.hasWaiting);
  const isAtEnd = hasWaiting && Boolean(rows.findLast(({ isBlank }) => !isBlank)?.isAtEnd);
  const isDecided = current.isBlank && (leaders.length === 1 || lastRound !== null) && !totals.some(({ gaps }) => gaps);
  return { rows, current, totals, leaders, hasWaiting, isAtEnd, seemsOver: hasWaiting ? isAtEnd && isDecided : isOver };
}

/**
 * The cells whose numbers a player may give, or has given.
 * @param {Row[]} rows
 */
export const uncertainCells = (rows) =>
  rows
    .flatMap((row) => Object.entries(row.cells).map(([player, cell]) => ({ ...cell, player, row })))
    .filter((cell) => cell.isGiven || cell.assumed.length || (cell.isOurs && cell.points === undefined));
