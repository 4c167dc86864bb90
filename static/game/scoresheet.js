// One game's saves as a scoresheet, with the game's other rounds so far as this phone knows them.
/** @import * as Sent from "../lib/server.js" */
/** @import { Entry, Round, Save } from "./state.js" */
import { grouped, present } from "../lib/lists.js";
import { dealOf, hasNoRound } from "./claims.js";
import { gameOf, idsUpTo, inPlay, RANKS } from "./rounds.js";
import { sumGiven } from "./sums.js";
import { inRoundOrder } from "./waiting.js";

/** @type {(name: string, entry: Entry) => string[]} */
function entryLines(name, entry) {
  const [total, table, hand] = ["total", "table", "hand"].map((zone) => sumGiven(entry, zone));
  if (total !== undefined) return [`${name} total: ${total}`];
  const zones = { ...entry.text };
  if (table !== undefined) Object.assign(zones, { table: `${table} points`, melds: "", layoffs: "" });
  if (hand !== undefined) zones.hand = `${hand} points`;
  const given = Object.entries(zones).filter(([, text]) => text.trim());
  return given.length ? given.map(([zone, text]) => `${name} ${zone}: ${text}`) : [`${name} hand: none`];
}

/**
 * What the server has of a round. Of a posted one, a phone has only the scores.
 * @type {(facts: Sent.Facts, id: string) => Round | undefined}
 */
function known(facts, id) {
  const { scores, out, adjustments } = facts.lines.find((line) => line.id === id) ?? {};
  if (!scores) return inPlay(facts, id);
  const players = facts.upcoming.players.map((player, seat) => {
    const adjustment = adjustments?.[player.id] ?? 0;
    return {
      ...player,
      isMissing: false,
      isAway: scores[seat] === null,
      adjustment,
      tapes: { total: `${(scores[seat] ?? 0) - adjustment}` },
    };
  });
  return { ...facts.upcoming, players, out: out ?? "" };
}

/** @type {(names: Record<string, string>, saves: Save[], round?: Partial<Round>) => string[]} */
function roundLines(names, saves, { players = [], out: savedOut, atOnce, wildRank } = {}) {
  const entered = players.filter((it) => !it.isMissing && !it.isAway).map((it) => [it.id, it]);
  /** @type {Record<string, Entry>} */
  const entries = Object.assign(Object.fromEntries(entered), ...saves.map((save) => save.entries));
  const out = saves.findLast((save) => save.out !== undefined)?.out ?? savedOut;
  const wild = saves.findLast((save) => save.wild !== undefined)?.wild ?? wildRank ?? null;
  const away = players.filter((it) => it.isAway && !entries[it.id]).map((it) => names[it.id]);
  const isAtOnce = saves.some((save) => save.atOnce && save.out === out) || (atOnce && (!savedOut || savedOut === out));
  const lines = present([
    wild !== null && `wild: ${RANKS[wild] || "none"}`,
    away.length > 0 && `away: ${away.join(", ")}`,
    ...Object.entries(entries).flatMap(([player, entry]) => entryLines(names[player], entry)),
    ...players.map((it) => it.adjustment !== 0 && `${names[it.id]} adjust: ${it.adjustment}`),
    out && `out: ${names[out] ?? "nobody"}`,
    isAtOnce && "at once: yes",
  ]);
  return ["", "round", ...lines];
}

/** @type {(facts: Sent.Facts | null, saves: Save[]) => string} */
export function scoresheetOf(facts, saves) {
  const game = facts?.gameId === gameOf(saves[0].round) ? facts : null;
  /** @type {Record<string, string>} */
  const names = Object.assign({}, ...saves.map((save) => save.names));
  for (const { id, name } of game?.upcoming.players ?? []) names[id] = name;
  // Saves that have no round in this game, or none yet, come after all that have.
  const sorted = inRoundOrder(saves);
  const holding = sorted.map(({ heldBehind }) => heldBehind);
  const placed = sorted.filter(
    (it) => game && known(game, it.round) && !hasNoRound(it) && !it.heldBehind && !holding.includes(it.round),
  );
  const rounds = game
    ? idsUpTo(game, placed.at(-1)?.round ?? `${game.gameId}-0`).map((id) =>
        roundLines(
          names,
          placed.filter(({ round }) => round === id),
          known(game, id),
        ),
      )
    : [];
  const others = grouped(
    sorted.filter((save) => !placed.includes(save)),
    dealOf,
  ).map((own) => roundLines(names, own));
  const header = (game ?? saves[saves.length - 1]).header ?? [`players: ${Object.values(names).join(", ")}`];
  return `${[header, ...rounds, ...others].flat().join("\n")}\n`;
}
