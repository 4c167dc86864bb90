import assert from "node:assert/strict";
import { test } from "node:test";
import { chosenOut, isOvertaken, withTapped } from "../../static/game/drafts.js";
import { keypadLabel } from "../../static/game/keypad.js";
import { noteOf } from "../../static/game/notes.js";
import { createSave } from "../../static/game/saves.js";
import { pressed, readSum } from "../../static/game/sums.js";
import * as tape from "../../static/game/tape.js";
import { edit, editor, phone, words } from "./phone.mjs";

const typed = (keys) => words(keys).reduce((text, key, at, all) => pressed(text, key, all[at - 1] ?? ""), "");
const type = (editing, text, where = {}) =>
  edit({ ...editing, ...where }, tape.withSum({ ...editing, ...where }, text));
const tap = (editing, table) => edit(editing, withTapped(editing, { table: words(table), hand: [] }));
const fieldsSent = (editing) => createSave(editing.state, editing.known, { entries: tape.changedRows(editing) }).fields;

for (const [keys, text, sum] of [
  ["− +10 +10 7", "−10 − 10 − 7", -27],
  ["− 7 +5 + +5 2", "−7 − 5 + 5 + 2", -5],
  ["+10 +10 7 − +5 +10 + +15 + − 2 +5 + erase", "10 + 10 + 7 − 5 − 10 + 15 − 2 − 5", 20],
  ["+ 3 5 erase 0 +", "30 + ", 30],
]) {
  test(`the keys ${keys} count down until the player says plus`, () =>
    assert.deepEqual([typed(keys), readSum(typed(keys))], [text, sum]));
}

test("only a sum is read as one", () => {
  assert.deepEqual(["30+27 – 19", "-5-5", "", "3 4", "1e3", "5 + + 2"].map(readSum), [
    38,
    -10,
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test("for everyone, Next goes all the way round before Save is offered", async () => {
  let now = type(editor(await phone([], { players: 3 }), 1, { way: "totals", isForAll: true }), "5", { player: "Bob" });
  assert.equal(tape.tapeLabel(now), "Next: Cal");
  now = { ...now, player: "Cal" };
  assert.equal(tape.tapeLabel(now), "Next: Ann");
  assert.equal(tape.tapeLabel({ ...now, player: "Ann", passed: ["total-Cal"] }), "Save +5");
});

test("where leftovers go to whoever is out, the hand is asked for, except of that player", async () => {
  const state = await phone([], { rules: "5000" });
  const now = type(editor(state, 1, { way: state.facts.upcoming.tapeWay }), "90");
  assert.equal(tape.tapeLabel(now), "Next: in hand");
  assert.equal(tape.tapeLabel({ ...now, outChoice: { out: "Ann", over: "", visit: "now" } }), "Save");
});

test("whole scores and halves are saved together", async () => {
  const whole = type(editor(await phone(), 1, { way: "totals" }), "40");
  const both = type(type(whole, "30", { way: "sums", player: "Bob" }), "5", { field: "hand" });
  assert.equal(tape.placeholderOf(both, { player: "Ann", zone: "table" }), "40 total");
  const fields = fieldsSent(both);
  assert.deepEqual([fields["total-Ann"], fields["table-Bob"], fields["hand-Bob"]], ["40", "30", "5"]);
});

test("a hand on the tape goes with table cards on the keys", async () => {
  const now = tap(
    { ...type(editor(await phone(), 1, { way: "sums", field: "hand" }), "4"), way: "keypad" },
    "5H 6H 7H",
  );
  assert.deepEqual(now.kept.Ann.text, { table: "5H 6H 7H", hand: "4 points", melds: "", layoffs: "" });
  assert.equal(keypadLabel(now, { sums: { table: 18, hand: -4 } }), "Save +14");
});

test("a tap on a card leaves a sum that is not saved, and says which Save would take", async () => {
  const now = tap({ ...type(editor(await phone(), 1, { way: "totals" }), "30 + 9"), way: "keypad" }, "2S");
  assert.equal(noteOf(now, false).text, "Cards would replace the +39 under Add up.");
  assert.equal(tape.tapeLabel({ ...now, way: "totals" }), "Save +39");
});

test("a half's sum comes back when its stray card goes", async () => {
  const now = tap(tap(type(editor(await phone(), 1, { way: "sums" }), "30"), "2S"), "");
  assert.equal(now.kept.Ann.text.table, "30 points");
});

test("cards take the place of a saved total, and are saved only where they can be seen", async () => {
  const now = { ...tap(editor(await phone(["Ann total: 9"])), "2S 3S 4S"), way: "totals" };
  assert.equal(tape.placeholderOf(now, tape.currentField(now)), "cards, not saved yet");
  assert.ok(tape.hasOnlyCards(now));
});

test("an Out that was abandoned, or overtaken, is not sent", async () => {
  const choice = { out: "Bob", over: "", visit: "now" };
  const now = editor(await phone(), 1, { outChoice: choice });
  assert.equal(chosenOut(now), "Bob");
  assert.equal(chosenOut({ ...now, visit: "later" }), "");
  assert.equal(chosenOut(editor(await phone(["Ann total: 5 | out: Ann"]), 1, { outChoice: choice })), "Ann");
});

test("what is not a sum is named", async () => {
  const now = editor(await phone(["Ann total: 5"]), 1, { way: "totals" });
  const fault = (text, way = "totals") => tape.faultOf(type(now, text, { way }), tape.currentField({ ...now, way }));
  assert.match(fault(""), /cannot be left empty/);
  assert.match(fault("20 − "), /put it first/);
  assert.match(fault("2x"), /not a sum/);
  assert.match(fault("-3", "sums"), /without a minus/);
  assert.equal(fault("-3"), "");
});

test("someone else's save leaves unsent rows, and is not sent again", async () => {
  const { kept } = type(editor(await phone([], { players: 3 }), 1, { way: "totals" }), "35");
  const now = editor(await phone(["Cal total: 12"], { players: 3 }), 1, { way: "totals", kept });
  assert.equal(tape.textIn(now, { player: "Cal", zone: "total" }), "12");
  assert.deepEqual(Object.keys(tape.changedRows(now)), ["Ann"]);
});

test("a first digit replaces a saved score, except within a sum", async () => {
  const state = await phone(["Ann total: 40 | Bob total: 39 | Bob tape: 30 + 9"], { players: 3 });
  const [ann, bob] = ["Ann", "Bob"].map((player) => editor(state, 1, { way: "totals", player }));
  assert.deepEqual(
    ["2", "+5", "−", "erase"].map((key) => tape.startsAfresh(ann, key, false)),
    [true, false, false, false],
  );
  assert.deepEqual(
    [true, false].map((isAtEnd) => tape.startsAfresh(bob, "2", isAtEnd)),
    [true, false],
  );
  assert.equal(tape.startsAfresh(type(ann, "2"), "1", true), false);
});

test("an entry that arrived while the editor was open is not replaced unasked", async () => {
  const now = editor(await phone(["Ann total: 50"]), 1, { way: "totals" });
  assert.deepEqual(
    [now, { ...now, awaited: ["Ann"] }].map((each) => isOvertaken(type(each, "5"))),
    [false, true],
  );
});
