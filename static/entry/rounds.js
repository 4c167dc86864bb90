// The rounds as this phone knows them: the server's, then any number that it names by itself, and
// over both whatever is waiting. An id is the game's and a serial, so every phone names them alike.
const rounds = (() => {
  const RANKS = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
  const serialOf = (id) => Number(id.slice(id.lastIndexOf("-") + 1));
  const gameOf = (id) => id.slice(0, id.lastIndexOf("-"));
  let lookedUp, skippedTo;

  function ahead(steps) {
    const { upcoming, gameId, dueToDeal } = latest.facts;
    const playing = upcoming.players.filter(({ isAway }) => !isAway).map(({ id }) => id);
    const dealer = dueToDeal ? !steps && upcoming.dealer : playing[(playing.indexOf(upcoming.dealer) + steps) % playing.length];
    return { ...upcoming, id: `${gameId}-${serialOf(upcoming.id) + steps}`, number: upcoming.number + steps, dealer };
  }

  const stepsTo = (id) => serialOf(id) - serialOf(latest.facts.upcoming.id);
  const after = (round) => ahead(Math.max(0, stepsTo(round.id) + 1));

  // Nothing for a round that has posted, is gone or is of another game.
  function inPlay(id) {
    const { upcoming, rounds: started, gameId } = latest.facts;
    if (Object.hasOwn(started, id)) return { ...upcoming, ...started[id] };
    if (gameOf(id) === gameId && stepsTo(id) >= 0) return ahead(stepsTo(id));
  }

  // Of a posted round, a phone knows the entries that are waiting on it and no others.
  function reopened(id) {
    const { upcoming, lines } = latest.facts;
    const at = lines.findIndex((line) => line.id === id);
    const players = upcoming.players.filter((player) => outbox.all.some(({ round, entries }) => round === id && player.id in entries));
    if (at >= 0 && players.length) return { ...upcoming, id, number: at + 1, isStarted: true, isPosted: true, out: lines[at].out ?? "", players };
  }

  // Null if it is gone, and undefined if there is no telling.
  async function lookUp(id) {
    try {
      const asked = { headers: { Accept: "application/json" }, signal: timeLimit(5000) };
      const response = await fetch(`${document.body.dataset.link}/rounds/${id}/enter`, asked);
      const answer = await response.json();
      if (response.ok) return answer;
      if (response.status === 404 && !answer.dead_link) return null;
    } catch { /* The next change or reconnection asks again. */ }
  }

  function withWild(round, rank) {
    const wild = Object.keys(round.worth).filter((card) => rank && card.slice(0, -1) === RANKS[rank] && card !== "JK");
    const worth = { ...round.worth, ...Object.fromEntries(wild.map((card) => [card, round.worthIfWild[rank]])) };
    return { ...round, wild, worth, asksWild: false };
  }

  function withSave(round, { entries, out, atOnce, wild }) {
    const players = round.players.map((player) => (entries[player.id]
      ? { ...player, ...entries[player.id], isMissing: false, isAway: false, isWaiting: true }
      : player));
    const isStillOut = round.scoring === "gin" || !entries[round.out] || !counting.holdsCards(round, entries[round.out]);
    const said = { ...round, players, out: out ?? (isStillOut ? round.out : ""), wildRank: wild ?? round.wildRank, hasWaiting: true };
    said.atOnce = Boolean(out && atOnce) || (round.atOnce && (!round.out || said.out === round.out));
    return wild !== undefined && round.asksWild ? withWild(said, wild) : said;
  }

  // A save that is still waiting counts as that player's entry. Where only hands score, so does going out.
  function withWaiting(known, list = outbox.waiting) {
    const round = list.filter((save) => save.round === known.id).reduce(withSave, known);
    const isOut = ({ id, isMissing }) => isMissing && id === round.out && round.scoring === "penalties";
    return { ...round, players: round.players.map((player) => (isOut(player) ? { ...player, isMissing: false, isWaiting: true } : player)) };
  }

  // The round being played.
  function current() {
    const begun = [latest.facts.current, skippedTo, ...outbox.waiting.map(({ round }) => round)].filter((id) => id && inPlay(id));
    const last = inPlay(begun.reduce((one, other) => (serialOf(other) > serialOf(one) ? other : one)));
    return withWaiting(last).players.some(({ isMissing }) => isMissing) ? last : after(last);
  }

  // The ids of the game's rounds, up to this one.
  function idsUpTo(last) {
    const count = Math.max(0, stepsTo(last.id) + 1);
    return [...latest.facts.lines.map(({ id }) => id), ...Array.from({ length: count }, (_, steps) => ahead(steps).id)];
  }

  hear("withdrawn", () => { skippedTo = null; });
  return {
    RANKS, serialOf, gameOf, after, inPlay, lookUp, withWaiting, current, idsUpTo,
    find: (id) => inPlay(id) ?? (lookedUp?.id === id ? lookedUp : reopened(id)),
    isWild: (round, card) => card === "JK" || Boolean(round.wild?.includes(card)),
    remember: (round) => { lookedUp = round; },
    skip: () => { skippedTo = after(current()).id; },
  };
})();
