import assert from "node:assert/strict";
import { test } from "node:test";
import { checkedRound, differencesIn, stillTrue, withScore, withStandings } from "../../static/game/differences.js";
import { nextSteps } from "../../static/game/next-steps.js";
import { standingsOf, uncertainCells } from "../../static/game/standings.js";
import { cards, phone, saved, total, totalsOf } from "./phone.mjs";

const assumed = (state) => standingsOf(state).rows[0].cells.Ann.assumed;
const steps = (state, seat = "Ann") =>
  nextSteps(state, seat).map(({ label, round }) => `${label.replace("\u00a0", " ")}: ${round}`);

test("a corrected score does not come back", async () => {
  const first = saved(await phone([], { low_ace: 1, target: 30 }), 1, {
    Ann: cards("AH 2H 3H", "", { previewed: 46 }),
  });
  const later = saved(saved(first, 1, { Ann: cards("AH 2H 3H", "KS") }), 1, { Bob: total(0) });
  assert.deepEqual([totalsOf(first), totalsOf(later), standingsOf(later).seemsOver], [["≈46", 0], ["≈10", 0], false]);
});

test("starting rounds, penalties and partners are in the totals", async () => {
  const state = await phone(["Ann adjust: -10 | Bob total: 7"], { players: 4, partners: "yes" });
  const later = saved({ ...state, facts: { ...state.facts, starts: { Dee: 100 } } }, 1, {
    Ann: total(30),
    Cal: total(5),
    Dee: total(1),
  });
  assert.deepEqual(totalsOf(later), [25, 108]);
});

test("a waiting correction of a posted round keeps its penalty", async () => {
  const state = await phone(["Ann total: 20 | Ann adjust: -10 | Bob total: 7"]);
  assert.deepEqual(totalsOf(saved(state, 1, { Ann: total(30) })), [20, 7]);
});

test("one phone of three knows what it lacks, and calls no winner", async () => {
  const state = saved(saved(await phone([], { players: 3 }), 1, { Ann: total(300) }), 2, { Ann: total(300) });
  const { totals, isAtEnd, seemsOver } = standingsOf(state);
  assert.deepEqual([totals.map(({ gaps }) => gaps), isAtEnd, seemsOver], [[0, 2, 2], true, false]);
});

test("each round counts by its own wild rank", async () => {
  let state = await phone([], { rules: "5000" });
  for (const [serial, wild] of [
    [1, 6],
    [2, 13],
  ]) {
    state = saved(saved(state, serial, {}, { wild }), serial, { Ann: cards("5H 6H 7H"), Bob: cards("", "KS") });
  }
  const rounds = [6, "K"].map((wild) => `wild: ${wild} | Ann table: 5-7H | Bob hand: KS`);
  assert.deepEqual(totalsOf(state), totalsOf(await phone(rounds, { rules: "5000" })));
  assert.notEqual(
    ...standingsOf(state)
      .rows.slice(0, 2)
      .map(({ cells }) => cells.Ann.points),
  );
});

test("what another phone may change is not shown as sure", async () => {
  const doubled = saved(await phone([], { rules: "contract", at_once: "double" }), 1, { Ann: cards("", "KS") });
  assert.deepEqual(assumed(doubled), ["nobody went out at once"]);
  const out = saved(await phone([], { leftovers: "to_out" }), 1, { Ann: cards("5H 6H 7H") });
  assert.deepEqual(assumed(out), ["Bob’s hand is worth nothing"]);
  assert.deepEqual(totalsOf(saved(out, 1, { Bob: cards("", "KS") })), [28, 0]);
});

test("a wild that scores as its card is a guess, even after a preview", async () => {
  const state = await phone([], { rules: "jokers", wild_scores: "as_card" });
  assert.deepEqual(totalsOf(saved(state, 1, { Ann: cards("5H 7H JK") })), ["≈22", 0]);
  assert.deepEqual(totalsOf(saved(state, 1, { Ann: cards("5H 6H JK", "", { previewed: 18 }) })), ["≈18", 0]);
});

test("a number that was given can be changed, or taken back", async () => {
  const state = saved(await phone([], { low_ace: 1 }), 1, { Ann: cards("AH 2H 3H") });
  const given = { ...state, shown: withScore({}, "g-1", "Ann", 60, true) };
  assert.deepEqual([totalsOf(given), uncertainCells(standingsOf(given).rows).length], [[60, 0], 1]);
  assert.deepEqual(withScore(given.shown, "g-1", "Ann"), {});
});

test("the check's score is pointed out only while it is true", async () => {
  const shown = withStandings(
    {},
    standingsOf(saved(await phone([], { low_ace: 1 }), 1, { Ann: cards("AH 2H 3H") })),
    false,
  );
  const checked = await phone(["Ann table: A-3H | Bob hand: 2C"], { low_ace: 1 });
  const found = differencesIn(shown, checkedRound(checked.facts, "g-1"));
  assert.deepEqual(
    stillTrue(checked, found).map(({ name, was, is }) => [name, was, is]),
    [["Ann", 20, 6]],
  );
  const corrected = await phone(["Ann table: A-4H | Bob hand: 2C"], { low_ace: 1 });
  for (const later of [corrected, saved(checked, 1, { Ann: total(1) }), await phone()])
    assert.deepEqual(stillTrue(later, found), []);
});

test("old scores that outlast a faulty correction are not the check's", async () => {
  const { facts } = await phone(["Ann table: 5-7H | Bob hand: 2C"]);
  facts.lines[0].isTroubled = true;
  assert.deepEqual(differencesIn(withScore({}, "g-1", "Ann", 28), checkedRound(facts, "g-1")), []);
});

test("Enter my cards opens the round that I owe, but not one that nobody has entered", async () => {
  const state = await phone(["Bob total: 5", "Bob total: 7"]);
  assert.deepEqual(steps(state), ["Go on to round 2: g-2", "Enter my cards: g-1"]);
  assert.equal(steps(saved(state, 1, { Ann: total(1) })).at(-1), "Enter my cards: g-2");
  assert.equal(steps({ ...(await phone()), skippedTo: "g-2" }).at(-1), "Enter my cards: g-2");
});

test("a game that seems over offers to play on, and a save after it says so", async () => {
  const won = saved(await phone(), 1, { Ann: total(500), Bob: total(0) });
  assert.deepEqual(steps(won), ["Play on: g-2", "Rematch: g-2", "Send result: g-2"]);
  assert.equal(saved(won, 2, { Ann: total(1) }).saves[1].fields["plays-on"], "1");
  assert.equal(
    saved(await phone(["Ann total: 500 | Bob total: 0"]), 2, { Ann: total(1) }).saves[0].fields["plays-on"],
    undefined,
  );
});
