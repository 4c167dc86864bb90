// A pin says where an ace lies or what a wild stands for: "AS=low", "JK=8C", "JK=A=set".

/**
 * The pins in this text. A card that comes or goes may mend a meld of its suit or rank, so it ends that meld's pins.
 * @type {(text: string | undefined, changed: string[]) => string[]}
 */
export const pinsDespite = (text, changed) =>
  (text ?? "").split(/[\s,]+/).filter((word) => {
    const [, face, as = face, place] = word.match(/^(\w+)(?==)(?:=([\dAJQK]+[SHDC]?))?(?:=(low|high|set))?$/) ?? [];
    const [, rank, suit] = as?.match(/^(.+?)([SHDC]?)$/) ?? [];
    /** @param {string} card */
    const bearsOnIt = (card) =>
      card === face || (suit && place !== "set" ? card.endsWith(suit) : card.slice(0, -1) === rank && card !== "JK");
    return face && !changed.some(bearsOnIt);
  });

/** @type {(cards: string[], card: string) => number} */
export const copiesIn = (cards, card) => cards.filter((each) => each === card).length;

/** @type {(cards: string[], pins: string[]) => string} */
export function writtenWith(cards, [...pins]) {
  const words = cards.map((card) => {
    const at = pins.findIndex((pin) => pin.startsWith(`${card}=`));
    return at < 0 ? card : pins.splice(at, 1)[0];
  });
  return words.join(" ");
}

/**
 * The table's text, once it holds other cards.
 * @type {(text: string | undefined, before: string[], after: string[]) => string}
 */
export function rewritten(text, before, after) {
  const changed = [...before, ...after].filter((card) => copiesIn(before, card) !== copiesIn(after, card));
  return writtenWith(after, pinsDespite(text, changed));
}
