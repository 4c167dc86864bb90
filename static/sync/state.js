// Gathers what a player's phone knows into one value, and holds the parts that are neither scorecard nor saves.
/** @import { Difference, Save, Shown, Standings, State } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
/** @import { Stored } from "../lib/storage.js" */
import { claimsOf } from "../game/claims.js";
import { checkedRound, differencesIn, stillTrue, withScore, withStandings } from "../game/differences.js";
import { gameOf, inPlay } from "../game/rounds.js";
import { emit, on } from "../lib/events.js";
import { filtered, isEqual } from "../lib/lists.js";
import { page } from "../lib/page.js";
import { FOR_JSON, timeLimit } from "../lib/requests.js";
import { stored } from "../lib/storage.js";
import { isCutOff } from "./connection.js";
import { latestScorecard } from "./latest.js";
import { allSaves, isHeldUp, sendingTrouble } from "./outbox.js";

/** @type {Stored<string>} */
const skip = stored(`skipped ${page.table}`);
/** @type {Stored<Shown>} */
const shown = stored(`provisional ${page.table}`);
/** @type {Stored<Difference[]>} */
const found = stored(`differences ${page.table}`);
/** @type {Stored<string>} Whose phone this is, as the server last said. */
export const seat = stored(`seat ${page.table}`);
/** @type {Sent.Round | null} */
let lookedUp = null;

/** Whether the phone must show its own standings, rather than wait a moment for the server's. */
export const isAlone = () => isCutOff() || isHeldUp();

/** Only a page that is not the scorecard can lack them, until the server has been heard. */
export const hasFacts = () => latestScorecard().facts !== null;

/** @returns {State} */
export function currentState() {
  const { facts } = latestScorecard();
  if (!facts) throw new Error("The server has not been heard yet");
  return { facts, saves: allSaves(), lookedUp, skippedTo: isAlone() ? skip.get() : null, shown: shown.get() ?? {} };
}

/** @param {Sent.Round | null} round One that is not in play. */
export function rememberRound(round) {
  lookedUp = round;
}

/**
 * Null if it is gone, and undefined if there is no telling.
 * @type {(id: string) => Promise<Sent.Round | null | undefined>}
 */
export async function lookUpRound(id) {
  try {
    const answer = await fetch(`${page.link}/rounds/${id}/enter`, {
      headers: FOR_JSON,
      signal: timeLimit(5000).signal,
    });
    const sent = await answer.json();
    if (answer.ok) return sent;
    return answer.status === 404 && !sent.dead_link ? null : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string | null} round */
export function skipTo(round) {
  skip.set(round);
  emit("phone-changed");
}

/** @param {(shown: Shown) => Shown} change */
function changeShown(change) {
  const before = shown.get() ?? {};
  const after = change(before);
  if (!isEqual(before, after)) shown.set(Object.keys(after).length ? after : null);
}

/** @param {Standings} standings */
export const rememberShown = (standings) =>
  changeShown((all) => withStandings(all, standings, !isCutOff() && !sendingTrouble()));

/** @type {(save: Save, claims?: string[]) => void} */
export const forgetShown = (save, claims = claimsOf(save)) =>
  changeShown((all) => claims.reduce((rest, claim) => withScore(rest, save.round, claim), all));

/** @param {{ round: string, player: string, points?: number }[]} numbers */
export function giveNumbers(numbers) {
  for (const { round, player, points } of numbers) changeShown((all) => withScore(all, round, player, points, true));
  emit("phone-changed");
}

export const differences = () => stillTrue(currentState(), found.get() ?? []);

export function dismissDifferences() {
  found.set(null);
  emit("phone-changed");
}

/**
 * Null if it will never post, and undefined until that is known.
 * @param {string} id
 */
async function checked(id) {
  const { facts } = currentState();
  if (gameOf(id) === facts.gameId)
    return (
      checkedRound(facts, id) ?? (facts.lines.some((line) => line.id === id) || inPlay(facts, id) ? undefined : null)
    );
  const round = await lookUpRound(id);
  return round && (round.isPosted ? round : null);
}

async function compareWithCheck() {
  if (!hasFacts() || isCutOff()) return;
  /** @param {string} id */
  const hasArrived = (id) => !allSaves().some(({ round }) => round === id);
  for (const id of Object.keys(shown.get() ?? {}).filter(hasArrived)) {
    const round = await checked(id);
    if (round === undefined || !hasArrived(id)) continue;
    const fresh = round ? differencesIn(shown.get() ?? {}, round) : [];
    changeShown((all) => filtered(all, (each) => each !== id));
    if (!fresh.length) continue;
    found.set([...differences().filter((old) => old.round !== id), ...fresh]);
    emit("phone-changed");
  }
}

export function startState() {
  on(["heard", "phone-changed"], compareWithCheck);
  // The server's scorecard has its own way to go on.
  on("heard", () => allSaves().length || skip.set(null));
}
