// The most pressing thing that the editor has to say about the draft that it shows.
/** @import { Editing } from "./state.js" */
import { listed, signed } from "../lib/words.js";
import { hasSetAside, isOnTape, isOvertaken, isStranded, savedFor, shownFor, wouldCancelWin } from "./drafts.js";
import { doubtsOfTable } from "./provisional.js";
import { currentRound } from "./rounds.js";
import { readSum } from "./sums.js";

/** @typedef {{ text: string, isProblem?: boolean, offer?: "Show theirs" | "Bring them back" }} Note */

/** @param {Editing} editing */
export const whyStranded = ({ state, isGone, round: { gameId, number, isStarted } }) =>
  gameId === state.facts.gameId || (isGone && isStarted)
    ? `Round ${number} has been deleted.`
    : "A new game has started.";

/** @param {Editing} editing */
export const whoHasWon = ({
  state: {
    facts: { winners },
  },
}) => `${listed(winners)} ${winners.length > 1 ? "have" : "has"} won the game.`;

/** @param {Editing} editing */
function replacedTotal(editing) {
  const { said, tapes, isWaiting } = savedFor(editing);
  const typed = readSum(shownFor(editing).tapes.total ?? "");
  if (typed !== undefined && typed !== readSum(tapes.total ?? "")) return `the ${signed(typed)} under Add up`;
  return tapes.total && (isWaiting ? "the total" : said);
}

/** @param {Editing} editing */
function aboutTheRound(editing) {
  const { round, state } = editing;
  if (round.gameId !== state.facts.gameId) return "This round is from an earlier game.";
  if (wouldCancelWin(editing)) return whoHasWon(editing);
  const now = currentRound(state).number;
  return savedFor(editing).isMissing && round.number < now
    ? `This is round ${round.number}. Play has gone on to round ${now}.`
    : "";
}

/**
 * `isGuessing` says that no preview has come, or is likely to.
 * @type {(editing: Editing, isGuessing: boolean) => Note}
 */
export function noteOf(editing, isGuessing) {
  const { name, isAway } = savedFor(editing);
  const { refusal, notice, cards } = shownFor(editing);
  if (isStranded(editing)) return { text: `${whyStranded(editing)} What you entered is still here.`, isProblem: true };
  if (refusal) return { text: refusal.message, isProblem: true };
  if (isOvertaken(editing)) return { text: `Someone has just saved an entry for ${name}.`, offer: "Show theirs" };
  if (notice) return { text: notice };
  if (isAway) return { text: `${name} is sitting out this round.` };
  if (hasSetAside(editing)) return { text: "You left changes here unsaved.", offer: "Bring them back" };
  if (!isOnTape(editing) && replacedTotal(editing)) return { text: `Cards would replace ${replacedTotal(editing)}.` };
  const assumed = editing.way === "keypad" && isGuessing ? doubtsOfTable(editing.round, cards?.table ?? []) : [];
  return { text: assumed.length ? `This sum assumes that ${listed(assumed)}.` : aboutTheRound(editing) };
}
