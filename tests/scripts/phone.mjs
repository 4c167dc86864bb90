// A phone as a value, over facts that the real Python makes. PYTHON names the project's interpreter.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { edited } from "../../static/game/drafts.js";
import { findRound, withWaiting } from "../../static/game/rounds.js";
import { createSave } from "../../static/game/saves.js";
import { standingsOf } from "../../static/game/standings.js";
import { added } from "../../static/game/waiting.js";

const python = spawn(process.env.PYTHON ?? "python", ["-m", "tests.scripts.facts"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const answers = createInterface(python.stdout)[Symbol.asyncIterator]();
after(() => python.stdin.end());

/** Rounds and options are written as for `sheet_text` in tests/sheets.py. */
export async function phone(rounds = [], options = {}) {
  python.stdin.write(`${JSON.stringify([rounds, options])}\n`);
  return { facts: JSON.parse((await answers.next()).value), saves: [], lookedUp: null, skippedTo: null, shown: {} };
}

export const words = (text) => text.split(" ").filter(Boolean);
export const cards = (table, hand = "", more = {}) => ({
  revision: "",
  way: "keypad",
  text: { table, hand },
  cards: { table: words(table), hand: words(hand) },
  tapes: {},
  ...more,
});
export const total = (points, more = {}) => cards("", "", { way: "totals", tapes: { total: `${points}` }, ...more });

/** The phone after a Save, with its saves as they come back from storage. */
export function saved(state, serial, entries, said = {}) {
  const save = createSave(
    state,
    findRound(state, `g-${serial}`) ?? { ...state.facts.upcoming, id: `g-${serial}`, number: serial, isPosted: true },
    { entries, ...said },
  );
  return { ...state, saves: JSON.parse(JSON.stringify(added(state.saves, save))) };
}

export const totalsOf = (state) =>
  standingsOf(state).totals.map(({ points, isGuess }) => (isGuess ? `≈${points}` : points));

/** The editor, just opened for Ann at the keys. */
export function editor(state, serial = 1, where = {}) {
  const known = findRound(state, `g-${serial}`);
  const start = {
    visit: "now",
    known,
    player: "Ann",
    way: "keypad",
    isForAll: false,
    zone: null,
    field: null,
    passed: [],
    awaited: [],
    playsOn: false,
  };
  return { ...start, state, round: withWaiting(known, state.saves), kept: {}, outChoice: null, ...where };
}

export const edit = (editing, changes) => ({
  ...editing,
  kept: { ...editing.kept, [editing.player]: edited(editing, changes) },
});
