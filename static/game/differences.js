// The provisional scores that a phone has shown, and those of them that the check found otherwise.
/** @import * as Sent from "../lib/server.js" */
/** @import { Difference, Shown, Standings, State } from "./state.js" */
import { filtered } from "../lib/lists.js";
import { gameOf } from "./rounds.js";

/** @typedef {{ id: string, number: number, players: { id: string, name: string, points: number | null }[] }} Checked */

/**
 * Undefined points take the score out.
 * @type {(shown: Shown, round: string, player: string, points?: number, isGiven?: boolean) => Shown}
 */
export function withScore(shown, round, player, points, isGiven) {
  const own =
    points === undefined
      ? filtered(shown[round] ?? {}, (id) => id !== player)
      : { ...shown[round], [player]: { points, isGiven } };
  return filtered({ ...shown, [round]: own }, (_, scores) => Object.keys(scores).length);
}

/**
 * While saves are arriving, the scores change faster than anyone could read them, so the first ones stand.
 * @type {(shown: Shown, standings: Standings, areArriving: boolean) => Shown}
 */
export function withStandings(shown, { rows }, areArriving) {
  let all = shown;
  for (const { round, cells } of rows.filter((row) => row.round.hasWaiting)) {
    for (const [player, { points, isOurs, isGiven }] of Object.entries(cells)) {
      if (isOurs && !isGiven && !(areArriving && shown[round.id]?.[player]))
        all = withScore(all, round.id, player, points);
    }
  }
  return all;
}

/**
 * A round of the game in play, once it has posted. Old scores that outlast a faulty correction are nobody's result.
 * @type {(facts: Sent.Facts, id: string) => Checked | undefined}
 */
export function checkedRound({ lines, upcoming }, id) {
  const at = lines.findIndex((line) => line.id === id);
  const { scores, isTroubled } = lines[at] ?? {};
  if (!scores) return undefined;
  return {
    id,
    number: at + 1,
    players: isTroubled ? [] : upcoming.players.map((it, seat) => ({ ...it, points: scores[seat] })),
  };
}

/** @type {(shown: Shown, round: Checked) => Difference[]} */
export const differencesIn = (shown, { id: round, number, players }) =>
  players.flatMap(({ id: player, name, points }) => {
    const [was, is] = [shown[round]?.[player]?.points, points ?? 0];
    return was === undefined || was === is ? [] : [{ round, number, player, name, was, is }];
  });

/**
 * A later correction, undo or deletion ends what was said of a score.
 * @type {(state: State, found: Difference[]) => Difference[]}
 */
export const stillTrue = ({ facts, saves }, found) =>
  found.filter(({ round, player, is }) => {
    if (gameOf(round) !== facts.gameId) return true;
    const now = checkedRound(facts, round)?.players.find(({ id }) => id === player);
    return now && (now.points ?? 0) === is && !saves.some((save) => save.round === round && player in save.entries);
  });
