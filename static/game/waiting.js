// What becomes of the list of saves on a phone, as each is added, delivered, refused or moved.
/** @import * as Sent from "../lib/server.js" */
/** @import { Refusal, Save, State } from "./state.js" */
import { grouped, isEqual, mapped, present } from "../lib/lists.js";
import { claimsOf, dealOf, hasNoRound, isClash, isWaiting } from "./claims.js";
import { currentRound, gameOf, idsUpTo, inPlay, playerIn, roundAfter, serialOf, withWaiting } from "./rounds.js";
import { createSave, only, replacing } from "./saves.js";

/** @type {(one: Pick<Save, "fields">, other: Pick<Save, "fields">) => boolean} */
export const isSame = (one, other) => one.fields.op === other.fields.op;

/** @param {Save[]} saves */
export const inRoundOrder = (saves) => [...saves].sort((one, other) => serialOf(one.round) - serialOf(other.round));

/**
 * Once the table has changed, a held save may have its round again, or clash with something else.
 * @type {(saves: Save[], version: number) => Save | undefined}
 */
export const nextToSend = (saves, version) =>
  saves.find(
    (it) => isWaiting(it) || ((hasNoRound(it) || isClash(it)) && !it.heldBehind && it.refusal?.version !== version),
  );

/**
 * Later rounds go on once the one that held them has been settled.
 * @type {(saves: Save[]) => Save[]}
 */
export function released(saves) {
  const unsettled = saves.filter((save) => isWaiting(save) || isClash(save)).map(({ round }) => round);
  return saves.map((save) =>
    save.heldBehind && !unsettled.includes(save.heldBehind) ? { ...save, heldBehind: undefined } : save,
  );
}

/**
 * These claims go from every save for the same deal.
 * @type {(saves: Save[], like: Save, claims: string[]) => Save[]}
 */
export const without = (saves, like, claims) =>
  saves.flatMap((save) => (dealOf(save) === dealOf(like) ? only(save, (claim) => !claims.includes(claim)) : [save]));

/**
 * It takes the place of what was refused.
 * @type {(saves: Save[], save: Save) => Save[]}
 */
export const added = (saves, save) => [
  ...saves.flatMap((other) => (other.refusal ? without([other], save, claimsOf(save)) : [other])),
  save,
];

/**
 * A later save for the same seat replaces what has just arrived, not what that replaced.
 * @type {(saves: Save[], save: Save, revisions: Record<string, string>) => Save[]}
 */
export function delivered(saves, save, revisions) {
  if (!saves.some((other) => isSame(other, save))) return saves;
  /** @param {Save} other */
  const follows = (other) =>
    other.round === save.round && isWaiting(other) && Object.keys(revisions).some((id) => id in other.entries);
  return saves
    .filter((other) => !isSame(other, save))
    .map((other) => (follows(other) ? replacing(other, { revisions }) : other));
}

/**
 * A phone that finds taken what it thought was free may have missed a round, and be a round early ever since.
 * @type {(saves: Save[], clash: Save) => Save[]}
 */
function holdLaterRounds(saves, { round, entries, wild }) {
  if (wild === undefined && !Object.values(entries).some(({ revision }) => !revision)) return saves;
  /** @param {Save} save */
  const isLater = (save) =>
    isWaiting(save) && gameOf(save.round) === gameOf(round) && serialOf(save.round) > serialOf(round);
  return saves.map((save) => (isLater(save) && save.expects ? { ...save, heldBehind: round } : save));
}

/**
 * One claim must not hold up the others, so a save of several is sent again in parts.
 * @type {(saves: Save[], save: Save, refusal: Refusal) => Save[]}
 */
export function refused(saves, save, refusal) {
  // It may have been decided on while it was on its way.
  const at = saves.findIndex((other) => isEqual(other.fields, save.fields));
  if (at < 0) return saves;
  const later = saves.slice(at + 1);
  const since = later.filter((other) => dealOf(other) === dealOf(save) && !other.heldBehind).flatMap(claimsOf);
  const claims = claimsOf(save).filter((claim) => !since.includes(claim));
  const isWhole = claimsOf(save).length === 1;
  const parts = claims.flatMap((claim) =>
    only({ ...save, refusal: isWhole ? refusal : undefined }, (it) => it === claim),
  );
  const list = [...saves.slice(0, at), ...parts, ...later];
  return refusal.theirs !== undefined && !save.refusal ? holdLaterRounds(list, save) : list;
}

/**
 * Where these saves could go instead: the first rounds in play that lack all of their players.
 * Their rounds keep their order and any gaps.
 * @type {(state: State, saves: Save[]) => { rounds: Sent.Round[], saves: Save[] } | undefined}
 */
export function moved(state, saves) {
  const { facts } = state;
  if (facts.isOver) return undefined;
  const rest = { ...state, saves: state.saves.filter((other) => !saves.some((save) => isSame(save, other))) };
  const deals = grouped(inRoundOrder(saves), dealOf);
  const from = deals[0][0].round;
  /** @type {(round: Sent.Round | undefined, deal: Save[]) => boolean} */
  const isFree = (round, deal) =>
    round !== undefined &&
    deal
      .flatMap((it) => Object.keys(it.entries))
      .every((id) => playerIn(withWaiting(round, rest.saves), id)?.isMissing);
  // A phone that clashes has fallen behind.
  const after = saves.some(isClash) && gameOf(from) === facts.gameId ? serialOf(from) : 0;
  const places = idsUpTo(facts, roundAfter(facts, currentRound(rest).id).id)
    .filter((id) => id !== from && serialOf(id) > after)
    .map((id) =>
      deals.map(([{ round }]) => inPlay(facts, `${facts.gameId}-${serialOf(id) + serialOf(round) - serialOf(from)}`)),
    )
    .find((rounds) => rounds.every((round, at) => isFree(round, deals[at])));
  if (!places) return undefined;
  const rounds = present(places);
  /** @type {(save: Save, round: Sent.Round) => Save} */
  const anew = ({ entries, out, atOnce, wild, way, by }, round) =>
    createSave(rest, round, {
      entries: mapped(entries, (it) => ({ ...it, revision: "" })),
      out,
      atOnce,
      wild,
      way,
      by,
    });
  return { rounds, saves: deals.flatMap((deal, at) => deal.map((save) => anew(save, rounds[at]))) };
}
