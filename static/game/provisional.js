// A provisional score, from the values that the server gave. It finds no melds and checks nothing.
// This is a second statement of the rules: tests/scripts/test_provisional.py holds it to the first.
/** @import { Count, Entry, Player, Round, Zone } from "./state.js" */
import { sumOf, unique } from "../lib/lists.js";
import { sumGiven } from "./sums.js";

const NOBODY = "nobody";

/** @type {(round: Round, card: string) => boolean} */
export const isWild = (round, card) => card === "JK" || round.wild.includes(card);

/** @type {(round: Round, cards: string[], place: Zone | "held") => number} */
export const worthOf = (round, cards, place) => sumOf(cards.map((card) => round.worth[card]?.[place] ?? 0));

/** @type {(entry: Entry, zone: Zone) => string[]} */
const cardsIn = (entry, zone) => (entry.cards && sumGiven(entry, zone) === undefined ? entry.cards[zone] : []);

/** @param {Entry & { isMissing?: boolean }} entry */
const isHidden = (entry) => entry.isMissing || !entry.cards || sumGiven(entry, "total") !== undefined;

/** @type {(round: Round, entry: Entry) => number} */
const heldBy = (round, entry) => sumGiven(entry, "hand") ?? worthOf(round, cardsIn(entry, "hand"), "held");

/**
 * Undefined where the hand is not known.
 * @type {(round: Round, entry: Entry) => boolean | undefined}
 */
export function holdsCards(round, entry) {
  if (isHidden(entry)) return undefined;
  return Boolean(sumGiven(entry, "hand")) || cardsIn(entry, "hand").some((card) => round.worth[card]?.held !== null);
}

/**
 * Everyone who may have gone out, the likeliest first.
 * @param {Round} round
 */
function possibleOuts(round) {
  if (round.out) return [round.out];
  const playing = round.players.filter(({ isAway }) => !isAway);
  const [empty, unknown] = [false, undefined].map((holds) =>
    playing.filter((it) => holdsCards(round, it) === holds).map(({ id }) => id),
  );
  return empty.length === 1 && !(round.floats && unknown.length) ? empty : [...empty, ...unknown, NOBODY];
}

/**
 * The score if `out` went out, given what the player's own cards come to.
 * @type {(round: Round, player: Player, side: string[], out: string, cards: number) => Required<Count>}
 */
function ifOut(round, player, side, out, cards) {
  const { hand, gain, bonus, freesHands, atOnce, doubles } = round.ending;
  const opponents = round.players.filter(({ id, isAway }) => !isAway && !side.includes(id));
  /** @type {(points: number, whose: number) => number} */
  const doubled = (points, whose) => (round.atOnce && doubles === whose && points > 0 ? 2 * points : points);
  if (out === NOBODY) return { points: cards - (freesHands ? hand * heldBy(round, player) : 0), assumed: [] };
  if (out !== player.id) {
    const isUnsaid = doubles < 0 && !round.atOnce && opponents.some(({ isMissing }) => isMissing);
    return {
      points: side.includes(out) ? cards : doubled(cards, -1),
      assumed: isUnsaid ? ["nobody went out at once"] : [],
    };
  }
  const givers = gain ? opponents : [];
  const gained = gain * sumOf(givers.filter((other) => !isHidden(other)).map((other) => heldBy(round, other)));
  return {
    points: doubled(cards + bonus + gained + (round.atOnce ? (atOnce ?? 0) : 0), 1),
    assumed: givers.filter(isHidden).map(({ name }) => `${name}’s hand is worth nothing`),
  };
}

/**
 * What the sum of these table cards assumes.
 * @type {(round: Round, cards: string[]) => string[]}
 */
export function doubtsOfTable(round, cards) {
  const guesses = cards.filter((card) => round.worth[card]?.isGuess);
  /** @param {string} card */
  const hasFour = (card) =>
    cards.filter((it) => isWild(round, it) || it.slice(0, -1) === card.slice(0, -1)).length >= 4;
  return [
    ...unique(
      guesses.map(
        (it) => `${isWild(round, it) ? "a wild card" : "an ace"} on the table counts ${round.worth[it].table}`,
      ),
    ),
    ...(round.doublesFours && round.scoring === "melds" && cards.some(hasFour) ? ["no set of four counts double"] : []),
  ];
}

/** @param {Round} round */
export const dependsOnEnding = ({ ending: { gain, bonus, freesHands, atOnce, doubles } }) =>
  Boolean(gain || bonus || freesHands || atOnce || doubles);

/** @type {(round: Round, player: Player, sides: string[][]) => Count} */
export function count(round, player, sides) {
  const total = sumGiven(player, "total");
  if (total !== undefined) return { points: total + player.adjustment, assumed: [] };
  const [table, hand] = [cardsIn(player, "table"), cardsIn(player, "hand")];
  const lacksWild = round.asksWild && table.length + hand.length > 0;
  if (round.scoring === "gin" || !player.cards || lacksWild || (round.isPosted && dependsOnEnding(round)))
    return { assumed: [] };
  const doubts = doubtsOfTable(round, table);
  // The server's preview gave one of the ways in which they could lie, which is a better guess than ours.
  if (doubts.length && player.previewed !== undefined && !dependsOnEnding(round)) {
    return { points: player.previewed, assumed: ["the cards lie as the keypad showed"] };
  }
  const onTable = round.scoring === "melds" ? (sumGiven(player, "table") ?? worthOf(round, table, "table")) : 0;
  const inHand = round.ending.hand * (sumGiven(player, "hand") ?? 0) + worthOf(round, hand, "hand");
  const side = sides.find((each) => each.includes(player.id)) ?? [player.id];
  const outs = possibleOuts(round);
  const [likely, ...others] = outs.map((out) => ifOut(round, player, side, out, onTable + inHand));
  const outMatters = others.some((it) => it.points !== likely.points || it.assumed.length > likely.assumed.length);
  const who = outMatters ? [`${outs[0] === player.id ? player.name : "someone else"} went out`] : [];
  return { points: likely.points + player.adjustment, assumed: [...doubts, ...who, ...likely.assumed] };
}
