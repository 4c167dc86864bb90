// A scorecard as few enough bytes for a QR code. Codes get printed, so this is a released format.
// Unpacking can give only whole numbers and text, within the bounds of a real game.
/** @import { RoundSummary, SideSummary, Summary } from "../lib/server.js" */
import { sumOf } from "../lib/lists.js";

/**
 * @typedef {object} Message
 * @property {number} at in milliseconds, and higher than in any earlier message
 * @property {Summary | null} summary none, once sharing has stopped
 */

const FORMAT = 1;
const MOST = { sides: 8, partners: 2, rounds: 500, extras: 2, textBytes: 400, number: 2 ** 45 };

/** @param {Uint8Array} bytes */
export const toText = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
export const fromText = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** @type {(count: number) => number[]} Seven bits a byte, the lowest first. */
const whole = (count) => (count < 128 ? [count] : [128 + (count % 128), ...whole(Math.floor(count / 128))]);
/** @param {number} points */
const unsigned = (points) => (points < 0 ? -2 * points - 1 : 2 * points);
/** @param {number} count */
const withSign = (count) => (count % 2 ? -(count + 1) / 2 : count / 2);
/** @param {number} points */
const signed = (points) => whole(unsigned(points));
/** @type {<T>(items: T[], each: (item: T, at: number) => number[]) => number[]} */
const list = (items, each) => [...whole(items.length), ...items.flatMap(each)];
/** @param {string} words */
const text = (words) => list([...new TextEncoder().encode(words)], (byte) => [byte]);

/** @param {RoundSummary} round */
function roundBytes({ scores, extras, out }) {
  if (!scores.length) return [0];
  const cells = scores.flatMap((points, at) => {
    if (points === null) return [0];
    if (!extras[at].length) return whole(2 * unsigned(points) + 2);
    return [...whole(2 * unsigned(points) + 3), ...list(extras[at], signed)];
  });
  return [(out ?? -1) + 2, ...cells];
}

/** @param {Summary} summary */
const headBytes = ({ title, target, sign, current, dealer, first, sides }) => [
  ...text(title),
  ...[target ?? 0, Number(sign < 0), current, (dealer ?? -1) + 1, first].flatMap(whole),
  ...list(sides, ({ names, before, total, place, hasWon }) => [
    ...list(names, text),
    ...[before, total].flatMap(signed),
    2 * (place ?? 0) + Number(hasWon),
  ]),
];

/**
 * Each side's total before the rounds, and after each of them.
 * @param {Summary} summary
 */
export function runningTotals({ sides, rounds }) {
  let column = 0;
  return sides.map(({ names, before }) => {
    const totals = [before];
    for (const { scores } of rounds) {
      const own = scores.slice(column, column + names.length).map((points) => points ?? 0);
      totals.push(totals[totals.length - 1] + sumOf(own));
    }
    column += names.length;
    return totals;
  });
}

/**
 * The oldest rounds are folded into the totals before them, until it fits.
 * @type {(message: Message, mostBytes: number) => Uint8Array<ArrayBuffer>}
 */
export function pack({ at, summary }, mostBytes) {
  const start = [FORMAT, ...whole(at)];
  if (!summary) return Uint8Array.from(start);
  const [totals, rounds] = [runningTotals(summary), summary.rounds.map(roundBytes)];
  for (let dropped = 0; ; dropped++) {
    const sides = summary.sides.map((side, seat) => ({ ...side, before: totals[seat][dropped] }));
    const kept = rounds.slice(dropped);
    const head = [...start, ...headBytes({ ...summary, sides, first: summary.first + dropped }), ...whole(kept.length)];
    const size = head.length + sumOf(kept.map(({ length }) => length));
    if (size <= mostBytes || !kept.length) return Uint8Array.from([...head, ...kept.flat()]);
  }
}

class Reader {
  #bytes;
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get isDone() {
    return this.#at === this.#bytes.length;
  }

  byte() {
    if (this.isDone) throw new RangeError("It is cut short.");
    return this.#bytes[this.#at++];
  }

  whole(most = MOST.number) {
    for (let count = 0, scale = 1; scale <= MOST.number; scale *= 128) {
      const byte = this.byte();
      count += (byte % 128) * scale;
      if (count > most) break;
      if (byte < 128) return count;
    }
    throw new RangeError("A number is too large.");
  }

  signed() {
    return withSign(this.whole());
  }

  /** @type {<T>(least: number, most: number, each: () => T) => T[]} */
  list = (least, most, each) => {
    const length = this.whole(most);
    if (length < least) throw new RangeError("A list is too short.");
    return Array.from({ length }, each);
  };

  text() {
    const bytes = Uint8Array.from(this.list(0, MOST.textBytes, () => this.byte()));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  }
}

/** @type {(from: Reader) => SideSummary} */
function readSide(from) {
  const names = from.list(1, MOST.partners, () => from.text());
  const [before, total, standing] = [from.signed(), from.signed(), from.whole(2 * MOST.sides + 1)];
  return { names, before, total, place: standing >> 1 || null, hasWon: standing % 2 === 1 };
}

/** @type {(from: Reader, players: number) => RoundSummary} */
function readRound(from, players) {
  const ending = from.whole(players + 1);
  /** @type {RoundSummary} */
  const round = { scores: [], extras: [], out: ending > 1 ? ending - 2 : null };
  for (let left = ending && players; left; left--) {
    const cell = from.whole();
    round.scores.push(cell < 2 ? null : withSign(Math.floor(cell / 2) - 1));
    round.extras.push(cell % 2 ? from.list(1, MOST.extras, () => from.signed()) : []);
  }
  return round;
}

/** @type {(from: Reader) => Summary} */
function readSummary(from) {
  const [title, target, sign] = [from.text(), from.whole() || null, from.whole(1) ? -1 : 1];
  const [current, dealer, first] = [from.whole(MOST.rounds + 1), from.whole(MOST.sides), from.whole(MOST.rounds + 1)];
  const sides = from.list(1, MOST.sides, () => readSide(from));
  const players = sumOf(sides.map(({ names }) => names.length));
  if (dealer > players) throw new RangeError("The dealer has no seat.");
  const rounds = from.list(0, MOST.rounds, () => readRound(from, players));
  return { title, target, sign, current, dealer: dealer ? dealer - 1 : null, first, sides, rounds };
}

/**
 * Throws on anything that `pack` could not have made.
 * @type {(bytes: Uint8Array) => Message}
 */
export function unpack(bytes) {
  const from = new Reader(bytes);
  if (from.byte() !== FORMAT) throw new RangeError("It has another format.");
  const message = { at: from.whole(), summary: from.isDone ? null : readSummary(from) };
  if (!from.isDone) throw new RangeError("Something follows its end.");
  return message;
}
