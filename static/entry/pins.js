// A pin says where an ace lies or what a wild stands for: "AS=low", "JK=8C", "JK=A=set".
const pins = {
  // A card that comes or goes may mend a meld of its suit or rank, so it ends that meld's pins.
  despite(text, changed) {
    return (text ?? "").split(/[\s,]+/).filter((word) => {
      const [, face, as = face, place] = word.match(/^(\w+)(?==)(?:=([\dAJQK]+[SHDC]?))?(?:=(low|high|set))?$/) ?? [];
      const [, rank, suit] = as?.match(/^(.+?)([SHDC]?)$/) ?? [];
      return face && !changed.some((card) => card === face || (suit && place !== "set" ? card.endsWith(suit) : card.slice(0, -1) === rank && card !== "JK"));
    });
  },

  changed(before, after) {
    const copies = (cards, card) => cards.filter((each) => each === card).length;
    return [...before, ...after].filter((card) => copies(before, card) !== copies(after, card));
  },

  written(cards, [...words]) {
    return cards.map((card) => {
      const at = words.findIndex((word) => word.startsWith(`${card}=`));
      return at < 0 ? card : words.splice(at, 1)[0];
    }).join(" ");
  },

  // The table's text, once it holds these cards.
  keptFrom({ text, cards }, table) { return pins.written(table, pins.despite(text.table, pins.changed(cards.table, table))); },
};
