import assert from "node:assert/strict";
import { test } from "node:test";
import { claimsOf, isWaiting } from "../../static/game/claims.js";
import { claimsIn, countIfKept } from "../../static/game/descriptions.js";
import { replacing } from "../../static/game/saves.js";
import { scoresheetOf } from "../../static/game/scoresheet.js";
import { upgradedDraft, upgradedSave } from "../../static/game/upgrades.js";
import { added, delivered, moved, nextToSend, refused, released, without } from "../../static/game/waiting.js";
import { cards, phone, saved, total, totalsOf } from "./phone.mjs";

const CLASH = { status: 409, version: 2, message: "", theirs: "a total of 1", revisions: { Ann: "theirs" } };
const listed = (saves) =>
  saves.map(
    (save) => `${save.round} ${claimsOf(save)}${save.refusal ? " refused" : ""}${save.heldBehind ? " held" : ""}`,
  );
const refuse = (saves, at = 0, refusal = CLASH) => released(refused(saves, saves[at], refusal));
const threeRounds = async () =>
  [1, 2, 3].reduce((state, serial) => saved(state, serial, { Ann: total(serial) }), await phone());

test("a correction follows the save before it, with the same operation", async () => {
  const { saves } = saved(saved(await phone(), 1, { Ann: cards("5H 6H 7H") }), 1, { Ann: cards("5H 6H 7H 8H") });
  const [next] = delivered(saves, saves[0], { Ann: "first" });
  assert.deepEqual([next.fields.revision, next.fields.op], ["first", saves[1].fields.op]);
});

test("a refused save of several claims is sent again in parts", async () => {
  const { saves } = saved(await phone(), 1, { Ann: total(1), Bob: total(2) }, { out: "Bob" });
  assert.deepEqual(listed(refuse(saves)), ["g-1 Ann", "g-1 Bob", "g-1 out"]);
});

test("a slip that was mended is no clash, but later rounds wait for the mended one", async () => {
  const { saves } = saved(await threeRounds(), 1, { Ann: total(9) });
  const left = refuse(saves);
  assert.deepEqual(listed(left), ["g-2 Ann held", "g-3 Ann held", "g-1 Ann"]);
  assert.deepEqual(listed(released(delivered(left, left[2], {}))), ["g-2 Ann", "g-3 Ann"]);
});

test("when a first round clashes, the rest are held until that is settled", async () => {
  const held = refuse((await threeRounds()).saves);
  assert.deepEqual(
    [listed(held), nextToSend(held, 2)],
    [["g-1 Ann refused", "g-2 Ann held", "g-3 Ann held"], undefined],
  );
  assert.ok(released(without(held, held[0], ["Ann"])).every(isWaiting));
});

test("an entry that is made meanwhile neither waits for them nor replaces them", async () => {
  const held = refuse((await threeRounds()).saves);
  const [fresh] = saved(await phone(), 2, { Ann: total(7) }).saves;
  const list = released(added(held, fresh));
  assert.deepEqual([list.length, nextToSend(list, 2)], [4, fresh]);
});

test("a clash over a correction holds nothing else", async () => {
  const { saves } = saved(saved(await phone(["Ann total: 1"]), 1, { Ann: total(2, { revision: "old" }) }), 2, {
    Ann: total(3),
  });
  assert.deepEqual(listed(refuse(saves)), ["g-1 Ann refused", "g-2 Ann"]);
});

for (const [rounds, numbers] of [
  [["Ann total: 1 | Bob total: 2"], [2, 3, 4]],
  [
    ["Ann total: 1 | Bob total: 2", "Bob total: 4"],
    [2, 3, 4],
  ],
  [
    ["Ann total: 1", "Ann total: 1 | Bob total: 4"],
    [3, 4, 5],
  ],
]) {
  test(`after ${rounds.join("; ")} they all move to rounds ${numbers}`, async () => {
    const saves = refuse((await threeRounds()).saves);
    const move = moved({ ...(await phone(rounds)), saves }, saves);
    assert.deepEqual(
      move.saves.map(({ round, fields }) => [round, fields["total-Ann"]]),
      numbers.map((number, at) => [`g-${number}`, `${at + 1}`]),
    );
  });
}

test("a round's entries move together, past a round that has one of them", async () => {
  const saves = refuse(refuse(refuse(saved(await phone(), 1, { Ann: total(1), Bob: total(2) }).saves)), 1);
  const state = { ...(await phone(["Ann total: 10 | Bob total: 20", "Bob total: 7"])), saves };
  assert.deepEqual(listed(moved(state, saves).saves), ["g-3 Ann", "g-3 Bob"]);
});

test("a clash, or a round that was gone, is asked about again once the table has changed", async () => {
  const { saves } = saved(await phone(), 1, { Ann: total(1) });
  const isSentAt = (refusal) =>
    [2, 3].map((version) => Boolean(nextToSend(refuse(saves, 0, { version: 2, ...refusal }), version)));
  assert.deepEqual([CLASH, { status: 404 }, { overtaken: true }, { status: 422 }].map(isSentAt), [
    [false, true],
    [false, true],
    [false, true],
    [false, false],
  ]);
});

test("a late refusal does not undo a choice that was made meanwhile", async () => {
  const [held] = refuse(saved(await phone(), 1, { Ann: total(1) }).saves);
  const chosen = [replacing({ ...held, refusal: undefined }, CLASH)];
  assert.deepEqual(refused(chosen, held, CLASH), chosen);
});

test("a held entry is told in words and points, and counts for nothing", async () => {
  const state = saved(await phone(), 1, { Ann: cards("5H 6H 7H", "2C") });
  const held = { ...state, saves: refuse(state.saves) };
  assert.equal(claimsIn(held.saves)[0].says, "5♥ 6♥ 7♥ laid down and 2♣ in hand");
  assert.deepEqual([countIfKept(held, held.saves[0], "Ann").points, totalsOf(held)], [16, [0, 0]]);
});

test("the scoresheet of a phone that missed a round has that round too", async () => {
  const { facts } = await phone(["Ann total: 10 | Ann adjust: -5 | Bob total: 20"]);
  const lines = scoresheetOf(facts, refuse((await threeRounds()).saves)).match(/^Ann .*/gm);
  assert.deepEqual(lines, ["Ann total: 10", "Ann adjust: -5", "Ann total: 1", "Ann total: 2", "Ann total: 3"]);
});

test("a save and a draft of format 1 are taken up", async () => {
  const fields = { player: "Bob", revision: "", mode: "keypad", table: "KS KH KD", hand: "", knocked: "1", op: "1-2" };
  const save = upgradedSave({ round: "g-1", name: "Bob", fields });
  assert.deepEqual([save.version, save.route, save.fields, save.out], [3, "cards", fields, "Bob"]);
  assert.deepEqual(totalsOf({ ...(await phone()), saves: [save] }), [0, 30]);
  const draft = upgradedDraft({ zones: { table: ["5H", "6H"], hand: ["2C"] }, zone: "hand", revision: "r" });
  assert.deepEqual(
    [draft.version, draft.text, draft.zone, draft.revision],
    [3, { table: "5H 6H", hand: "2C" }, "hand", "r"],
  );
});

test("a save and a draft of format 2 are taken up", async () => {
  const fields = {
    player: "Ann",
    revision: "",
    table: "AH 2H 3H",
    hand: "",
    expects: 1,
    mode: "keypad",
    all: "",
    op: "1-2",
  };
  const old = {
    entries: { Ann: cards("AH 2H 3H", "", { read: 6 }) },
    way: "keypad",
    shownOut: "",
    round: "g-1",
    number: 1,
    names: { Ann: "Ann" },
    at: 5,
    expects: 1,
    route: "cards",
    fields,
  };
  const save = upgradedSave({ ...old, refusal: { status: 409, theirs: "a total of 1", version: 4 } });
  assert.deepEqual([save.version, save.fields, nextToSend([save], 4), upgradedSave(save)], [3, fields, save, save]);
  assert.deepEqual(totalsOf({ ...(await phone([], { low_ace: 1 })), saves: [save] }), ["≈6", 0]);
  const draft = { ...total("30 + 9"), refusal: null, notice: "", visit: "v" };
  assert.deepEqual(upgradedDraft(draft), { ...draft, version: 3 });
});
