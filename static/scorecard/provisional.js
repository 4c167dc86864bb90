// Writes into a player's scorecard what only this phone knows, and answers the buttons that come with that.
/** @import { Standings, State } from "../game/state.js" */
import { isWaiting } from "../game/claims.js";
import { gameOf, nameOf } from "../game/rounds.js";
import { standingsOf, uncertainCells } from "../game/standings.js";
import { closest, make } from "../lib/dom.js";
import { ask } from "../lib/question.js";
import { withMinus } from "../lib/words.js";
import {
  currentState,
  differences,
  dismissDifferences,
  giveNumbers,
  isAlone,
  rememberShown,
  skipTo,
} from "../sync/state.js";
import * as news from "./news.js";
import { writeDeal, writeRows, writeTotals } from "./pad.js";
import { amendScorecard } from "./scorecard.js";
import { openWaitingList } from "./waiting-list.js";

/**
 * The round that Skip has just passed over.
 * @type {(state: State, standings: Standings) => Standings["current"] | undefined}
 */
function skippedRow({ skippedTo }, { rows, current }) {
  const row = current.isBlank && current.round.id === skippedTo ? rows.at(-2) : undefined;
  return row && Object.values(row.cells).some(({ state }) => state === "missing") ? row : undefined;
}

/** @param {string} html */
function withOwnKnowledge(html) {
  const [state, found, alone] = [currentState(), differences(), isAlone()];
  const { facts, saves } = state;
  if (!alone && !saves.length && !found.length) return html;
  const template = make("template", { innerHTML: html });
  const standings = standingsOf(state);
  const hasMovedOn = alone && (standings.hasWaiting || standings.current.round.id !== facts.current);
  writeRows(template.content, facts, standings, alone);
  if (hasMovedOn) writeDeal(template.content, facts, standings);
  if (alone && standings.hasWaiting) {
    writeTotals(template.content, facts, standings);
    rememberShown(standings);
  }
  const isAtEnd = hasMovedOn && standings.isAtEnd;
  const isStuck = saves.some((save) => gameOf(save.round) === facts.gameId && (alone || !isWaiting(save)));
  const passedOver = skippedRow(state, standings);
  const notices = [
    news.differencesNotice(found),
    isAtEnd && news.whoIsAhead(facts, standings),
    (isAtEnd || facts.isOver) && isStuck && news.scoresheetOffer(),
    hasMovedOn && news.aboutTheRound(facts, standings),
    hasMovedOn && news.doubts(standings),
    passedOver ? news.skipped(passedOver.number) : null,
  ];
  news.writeNews(template.content, notices, !hasMovedOn);
  return template.innerHTML;
}

async function askForNumbers() {
  const state = currentState();
  const cells = uncertainCells(standingsOf(state).rows);
  const fields = cells.map(({ points, isGiven }) =>
    make("input", { type: "number", ...(isGiven ? { value: `${points}` } : { placeholder: withMinus(points ?? "") }) }),
  );
  const labels = cells.map(({ row, player }, at) =>
    make(
      "label",
      { className: "number-row" },
      make("span", {}, `Round ${row.number}, ${nameOf(state.facts, player)}`),
      fields[at],
    ),
  );
  if (!(await ask("What did they score? The cards are still checked later.", "Use these", ...labels))) return;
  giveNumbers(
    cells.map(({ row, player }, at) => ({
      round: row.round.id,
      player,
      points: fields[at].value ? fields[at].valueAsNumber : undefined,
    })),
  );
}

function undoSkip() {
  const state = currentState();
  skipTo(skippedRow(state, standingsOf(state))?.round.id ?? null);
}

/** @type {Record<string, (() => unknown) | undefined>} */
const ACTIONS = {
  "give-numbers": askForNumbers,
  "seen-differences": dismissDifferences,
  "undo-skip": undoSkip,
  "keep-scoresheet": () => openWaitingList("textarea"),
};

export function showProvisionalScores() {
  amendScorecard(withOwnKnowledge);
  document.addEventListener("click", (event) => ACTIONS[closest(event, "#table-news button")?.id ?? ""]?.());
}
