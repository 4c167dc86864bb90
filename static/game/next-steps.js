// What a player can do next, when the server cannot say or does not know what is waiting.
// templates/scorecard/_next_step.html is the server's own answer.
/** @import { Round, State } from "./state.js" */
import { playerIn, roundAfter, roundOwedBy } from "./rounds.js";
import { standingsOf } from "./standings.js";

/** @typedef {{ label: string, isMain?: boolean, round: string, query?: Record<string, string>, act?: "skip" | "rematch" | "send" }} Step */

/** @type {(label: string, round: Round, query: Record<string, string>, isMain?: boolean) => Step} */
const enter = (label, round, query, isMain) => ({ label, round: round.id, query, isMain });

/** @type {(state: State, seat: string | null) => Step[]} */
export function nextSteps(state, seat) {
  const {
    current: { round, isBlank },
    seemsOver,
  } = standingsOf(state);
  const next = roundAfter(state.facts, round.id);
  const seated = playerIn(round, seat);
  const me = seated && !seated.isAway && round.scoring !== "totals" ? seated : undefined;
  /** @type {Record<string, string>} */
  const mine = me ? { player: me.id } : { all: "1" };
  const start = `Start round\u00a0${next.number}`;
  if (seemsOver)
    return [
      enter("Play on", round, { ...mine, "plays-on": "1" }),
      { label: "Rematch", round: round.id, act: "rematch" },
      { label: "Send result", round: round.id, act: "send", isMain: true },
    ];
  const owed = me ? roundOwedBy(state, me.id) : round;
  if (owed.id !== round.id) {
    const onward = me?.isMissing ? round : next;
    return [enter(`Go on to round\u00a0${onward.number}`, onward, mine), enter("Enter my cards", owed, mine, true)];
  }
  if (me && !me.isMissing) {
    const first = round.players.find(({ isMissing }) => isMissing);
    return [
      enter("Edit mine", round, mine),
      enter(`Enter for ${first?.name}`, round, { all: "1" }),
      enter(start, next, mine, true),
    ];
  }
  // Another phone may hold this round.
  /** @type {Step} */
  const skip = isBlank
    ? { label: `Skip to round\u00a0${next.number}`, round: next.id, act: "skip" }
    : enter(start, next, mine);
  if (me)
    return [skip, enter("For everyone", round, { ...mine, all: "1" }), enter("Enter my cards", round, mine, true)];
  return [skip, enter(round.scoring === "totals" ? "Enter the scores" : "Enter everyone’s cards", round, mine, true)];
}
