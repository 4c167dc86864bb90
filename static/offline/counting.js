// A provisional score, from the values that the server gave. It finds no melds and checks nothing.
// A count has `points`, unless there is no telling, and lists what it `assumed`.
const counting = (() => {
  const NOBODY = "nobody";

  // A sum that was given in place of a zone's cards.
  function typed({ tapes, text }, zone) {
    return Tape.sum(tapes[zone] || (text[zone]?.match(/^(\d+) points$/)?.[1] ?? ""));
  }

  const cardsIn = (entry, zone) => (typed(entry, zone) === undefined ? entry.cards[zone] : []);
  const worthOf = (round, entry, zone, column) => sumOf(cardsIn(entry, zone).map((card) => round.worth[card]?.[column] ?? 0));
  const isHidden = (entry) => entry.isMissing || !entry.cards || typed(entry, "total") !== undefined;
  const heldBy = (round, entry) => typed(entry, "hand") ?? worthOf(round, entry, "hand", 2);

  // Undefined where the hand is not known.
  function holdsCards(round, entry) {
    if (!isHidden(entry)) return Boolean(typed(entry, "hand")) || cardsIn(entry, "hand").some((card) => round.worth[card]?.[2] !== null);
  }

  // Everyone who may have gone out, the likeliest first.
  function possibleOuts(round) {
    const holding = (cards) => round.players.filter((each) => !each.isAway && holdsCards(round, each) === cards).map(({ id }) => id);
    const [empty, unknown] = [holding(false), holding(undefined)];
    if (round.out) return [round.out];
    return empty.length === 1 && !(round.floats && unknown.length) ? empty : [...empty, ...unknown, NOBODY];
  }

  // The score if `out` went out, given what the player's own `cards` come to.
  function ending(round, entry, out, cards) {
    const { hand, gain, bonus, frees_hands: freesHands, at_once: atOnce, doubles } = round.ending;
    const side = latest.facts.sides.find((each) => each.includes(entry.id)) ?? [entry.id];
    const opponents = round.players.filter(({ id, isAway }) => !isAway && !side.includes(id));
    const doubled = (points, sign) => (round.atOnce && doubles === sign && points > 0 ? 2 * points : points);
    if (out === NOBODY) return { points: cards - (freesHands ? hand * heldBy(round, entry) : 0), assumed: [] };
    if (out !== entry.id) {
      const isUnsaid = doubles < 0 && !round.atOnce && opponents.some(({ isMissing }) => isMissing);
      return { points: side.includes(out) ? cards : doubled(cards, -1), assumed: isUnsaid ? ["nobody went out at once"] : [] };
    }
    const givers = gain ? opponents : [];
    const gained = gain * sumOf(givers.filter((other) => !isHidden(other)).map((other) => heldBy(round, other)));
    return {
      points: doubled(cards + bonus + gained + (round.atOnce ? atOnce : 0), 1),
      assumed: givers.filter(isHidden).map(({ name }) => `${name}’s hand is worth nothing`),
    };
  }

  function doubtsOfTable(round, cards) {
    const guesses = cards.filter((card) => round.worth[card]?.[3]);
    const kindOf = (card) => (rounds.isWild(round, card) ? "a wild card" : "an ace");
    const alike = (card) => cards.filter((other) => rounds.isWild(round, other) || other.slice(0, -1) === card.slice(0, -1));
    return [
      ...new Set(guesses.map((card) => `${kindOf(card)} on the table counts ${round.worth[card][0]}`)),
      round.doublesFours && round.scoring === "melds" && cards.some((card) => alike(card).length >= 4) && "no set of four counts double",
    ].filter(Boolean);
  }

  const dependsOnEnding = ({ ending: { gain, bonus, frees_hands: freesHands, at_once: atOnce, doubles } }) => Boolean(gain || bonus || freesHands || atOnce || doubles);

  function count(round, entry) {
    const total = typed(entry, "total");
    if (total !== undefined) return { points: total + entry.adjustment, assumed: [] };
    if (round.scoring === "gin" || !entry.cards) return { assumed: [] };
    const cards = [...cardsIn(entry, "table"), ...cardsIn(entry, "hand")];
    if (round.asksWild && cards.length) return { assumed: [] };
    if (round.isPosted && dependsOnEnding(round)) return { assumed: [] };
    const doubts = doubtsOfTable(round, cardsIn(entry, "table"));
    // The server's preview gave one of the ways in which they could lie.
    if (entry.read !== undefined && !dependsOnEnding(round)) return { points: entry.read, assumed: doubts.length ? ["the cards lie as the keypad showed"] : [] };
    const table = round.scoring === "melds" ? typed(entry, "table") ?? worthOf(round, entry, "table", 0) : 0;
    const hand = round.ending.hand * (typed(entry, "hand") ?? 0) + worthOf(round, entry, "hand", 1);
    const outs = possibleOuts(round);
    const [likely, ...others] = outs.map((out) => ending(round, entry, out, table + hand));
    const who = outs[0] === entry.id ? entry.name : "someone else";
    return {
      points: likely.points + entry.adjustment,
      assumed: [
        ...doubts,
        ...(others.some((other) => other.points !== likely.points || other.assumed.length > likely.assumed.length) ? [`${who} went out`] : []),
        ...likely.assumed,
      ],
    };
  }

  return { count, holdsCards, doubtsOfTable, dependsOnEnding, typed };
})();
