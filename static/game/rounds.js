// The rounds as this phone knows them: the server's, then any number that it names by itself, and over
// both whatever is waiting. An id is the game's and a serial, so every phone names them alike.
/** @import * as Sent from "../lib/server.js" */
/** @import { Entry, Player, Round, Save, State } from "./state.js" */
import { present } from "../lib/lists.js";
import { isWaiting } from "./claims.js";
import { holdsCards } from "./provisional.js";

export const RANKS = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** @param {string} id */
export const serialOf = (id) => Number(id.slice(id.lastIndexOf("-") + 1));

/** @param {string} id */
export const gameOf = (id) => id.slice(0, id.lastIndexOf("-"));

/** @type {(round: Round, id: string | null) => Player | undefined} */
export const playerIn = (round, id) => round.players.find((player) => player.id === id);

/** @type {(facts: Sent.Facts, id: string | null) => string | undefined} */
export const nameOf = (facts, id) => playerIn(facts.upcoming, id)?.name;

/** @type {(facts: Sent.Facts, id: string) => number} */
const stepsTo = (facts, id) => serialOf(id) - serialOf(facts.upcoming.id);

/** @type {(facts: Sent.Facts, steps: number) => Sent.Round} */
function ahead({ upcoming, gameId, dueToDeal }, steps) {
  const playing = upcoming.players.filter(({ isAway }) => !isAway).map(({ id }) => id);
  const inTurn = playing[(playing.indexOf(upcoming.dealer ?? "") + steps) % playing.length];
  const dealer = steps === 0 ? upcoming.dealer : dueToDeal ? null : inTurn;
  return { ...upcoming, id: `${gameId}-${serialOf(upcoming.id) + steps}`, number: upcoming.number + steps, dealer };
}

/** @type {(facts: Sent.Facts, id: string) => Sent.Round} */
export const roundAfter = (facts, id) => ahead(facts, Math.max(0, stepsTo(facts, id) + 1));

/**
 * Nothing for a round that has posted, is gone or is of another game.
 * @type {(facts: Sent.Facts, id: string) => Sent.Round | undefined}
 */
export function inPlay(facts, id) {
  if (Object.hasOwn(facts.rounds, id)) return { ...facts.upcoming, ...facts.rounds[id] };
  return gameOf(id) === facts.gameId && stepsTo(facts, id) >= 0 ? ahead(facts, stepsTo(facts, id)) : undefined;
}

/**
 * Of a posted round, a phone knows the entries that are waiting on it and no others.
 * @type {(state: State, id: string) => Sent.Round | undefined}
 */
function reopened({ facts: { upcoming, lines }, saves }, id) {
  const at = lines.findIndex((line) => line.id === id);
  const players = upcoming.players
    .filter((player) => saves.some(({ round, entries }) => round === id && player.id in entries))
    .map((player) => ({ ...player, adjustment: lines[at]?.adjustments?.[player.id] ?? 0 }));
  if (at < 0 || !players.length) return undefined;
  return { ...upcoming, id, number: at + 1, isStarted: true, isPosted: true, out: lines[at].out ?? "", players };
}

/** @type {(state: State, id: string) => Sent.Round | undefined} */
export const findRound = (state, id) =>
  inPlay(state.facts, id) ?? (state.lookedUp?.id === id ? state.lookedUp : reopened(state, id));

/** @type {(round: Round, rank: number) => Round} */
function withWild(round, rank) {
  const wild = Object.keys(round.worth).filter((card) => rank && card.slice(0, -1) === RANKS[rank] && card !== "JK");
  const worth = { ...round.worth, ...Object.fromEntries(wild.map((card) => [card, round.worthIfWild[rank]])) };
  return { ...round, wild, worth, asksWild: false };
}

/**
 * Each field is named, so that nothing of an earlier entry shows through a later one.
 * @param {Entry} entry
 * @returns {Entry}
 */
export const bareEntry = ({ revision, way, text, cards, tapes, previewed }) => ({
  revision,
  way,
  text,
  cards,
  tapes,
  previewed,
});

/** @type {(round: Round, save: Save) => Round} */
function withSave(round, { entries, out, atOnce, wild }) {
  const players = round.players.map((player) =>
    entries[player.id]
      ? { ...player, ...bareEntry(entries[player.id]), isMissing: false, isAway: false, isWaiting: true }
      : player,
  );
  const isStillOut = round.scoring === "gin" || !entries[round.out] || !holdsCards(round, entries[round.out]);
  const said = {
    ...round,
    players,
    out: out ?? (isStillOut ? round.out : ""),
    wildRank: wild ?? round.wildRank,
    hasWaiting: true,
  };
  said.atOnce = Boolean(out && atOnce) || (round.atOnce && (!round.out || said.out === round.out));
  return wild !== undefined && round.asksWild ? withWild(said, wild) : said;
}

/**
 * A save that is still waiting counts as that player's entry. Where only hands score, so does going out.
 * @type {(known: Round, saves: Save[]) => Round}
 */
export function withWaiting(known, saves) {
  const round = saves.filter((save) => isWaiting(save) && save.round === known.id).reduce(withSave, known);
  if (round.scoring !== "penalties") return round;
  const players = round.players.map((it) =>
    it.isMissing && it.id === round.out ? { ...it, isMissing: false, isWaiting: true } : it,
  );
  return { ...round, players };
}

/** @param {Round} round */
export const hasEntries = (round) => round.players.some(({ isMissing, isAway }) => !isMissing && !isAway);

/**
 * The round being played.
 * @param {State} state
 */
export function currentRound({ facts, saves, skippedTo }) {
  const ids = present([facts.current, skippedTo, ...saves.filter(isWaiting).map(({ round }) => round)]);
  const begun = present(ids.map((id) => inPlay(facts, id)));
  const last = begun.reduce((one, other) => (other.number > one.number ? other : one));
  return withWaiting(last, saves).players.some(({ isMissing }) => isMissing) ? last : roundAfter(facts, last.id);
}

/**
 * The ids of the game's rounds, up to this one.
 * @type {(facts: Sent.Facts, last: string) => string[]}
 */
export function idsUpTo(facts, last) {
  const further = Array.from({ length: Math.max(0, stepsTo(facts, last) + 1) }, (_, steps) => ahead(facts, steps));
  return [...facts.lines, ...further].map(({ id }) => id);
}

/**
 * The first round that others have entered and this player has not, or else the one being played.
 * @type {(state: State, player: string) => Sent.Round}
 */
export function roundOwedBy(state, player) {
  const current = currentRound(state);
  const open = present(idsUpTo(state.facts, current.id).map((id) => inPlay(state.facts, id)));
  /** @param {Round} round */
  const isOwed = (round) => !round.isPosted && hasEntries(round) && playerIn(round, player)?.isMissing;
  return open.find((round) => isOwed(withWaiting(round, state.saves))) ?? current;
}
