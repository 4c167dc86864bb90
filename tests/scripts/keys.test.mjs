import assert from "node:assert/strict";
import { test } from "node:test";
import { keysAlong } from "../../static/editor/strokes.js";
import { withTapped, withTyped, wouldCancelWin, zoneOf } from "../../static/game/drafts.js";
import { keypadLabel, touched, zoneSums } from "../../static/game/keypad.js";
import { noteOf } from "../../static/game/notes.js";
import { flagged, withoutPhoto, withPhoto } from "../../static/game/photo.js";
import { edit, editor, phone, words } from "./phone.mjs";

const zones = (table, hand = "") => ({ table: words(table), hand: words(hand) });
const tap = (editing, table, hand) => edit(editing, withTapped(editing, zones(table, hand)));
const JOKERS = { rules: "standard + jokers" };

test("a stroke is a straight line of keys, however it wobbles, and a short slide is a tap", () => {
  const boxes = Array.from({ length: 12 }, (_, key) => ({
    left: 40 * (key >> 2),
    right: 40 * (key >> 2) + 38,
    top: 40 * (key % 4),
    bottom: 40 * (key % 4) + 38,
  }));
  const along = (first, [clientX, clientY], [x, y]) =>
    keysAlong(boxes, first, { clientX, clientY }, { clientX: x, clientY: y });
  assert.deepEqual(along(3, [20, 140], [55, 20]), [3, 2, 1, 0]);
  assert.deepEqual(along(1, [20, 60], [100, 85]), [1, 5, 9]);
  assert.deepEqual(along(0, [20, 35], [20, 47]), [0]);
  assert.deepEqual(along(0, [20, 20], [20, 83]), [0, 1]);
});

test("the keys add up without the server", async () => {
  const now = tap(editor(await phone()), "5H 6H KS", "2C");
  assert.deepEqual([zoneSums(now, null), keypadLabel(now, null)], [{ table: 21, hand: -2 }, "Save +19"]);
  assert.equal(keypadLabel(tap(now, "5H 6H 7H"), null), "I went out");
  assert.equal(keypadLabel(editor(await phone()), null), "Save");
});

test("editing the hand leaves melds as they were declared", async () => {
  const now = tap(editor(await phone(["Ann melds: 5H 6H 7H | Ann hand: 2C"])), "5H 6H 7H", "2C 3C");
  assert.deepEqual(now.kept.Ann.text, { melds: "5H 6H 7H", hand: "2C 3C" });
});

test("the keys open on the zone of a faulty card", async () => {
  const state = await phone(["Ann table: 5-7H | Ann hand: KS | Bob table: KS KH KD | Bob hand: 2C"]);
  assert.deepEqual(
    ["Ann", "Bob"].map((player) => zoneOf(editor(state, 1, { player }))),
    ["hand", "table"],
  );
});

test("a saved hand card that is tapped away is mended in the hand, unless a zone was chosen", async () => {
  const now = editor(await phone(["Ann table: 5-7H | Ann hand: KS 2C"]));
  const zoneAfter = (editing) => touched(editing, zones("5H 6H 7H", "2C"), String).zone;
  assert.deepEqual([zoneOf(now), zoneAfter(now), zoneAfter({ ...now, zone: "table" })], ["table", "hand", "table"]);
});

test("a card that leaves the other zone is pointed out", async () => {
  const now = { ...tap(editor(await phone([], { packs: 2 })), "5H 6H"), zone: "hand" };
  assert.match(touched(now, zones("5H"), String).notice, /^6H was taken from those laid down. For one in each/);
});

test("only an entry after the winning round would set a win aside", async () => {
  const state = await phone(["Ann total: 500 | Bob total: 5"]);
  const now = editor(state, 2);
  assert.deepEqual(
    [now, { ...now, playsOn: true }, { ...now, round: { ...now.round, isPosted: true } }].map(wouldCancelWin),
    [true, false, false],
  );
  assert.equal(noteOf(now, false).text, "Ann has won the game.");
});

test("a sum that guesses says so", async () => {
  const now = tap(editor(await phone([], { rules: "jokers", wild_scores: "as_card" })), "5H 7H JK");
  assert.equal(noteOf(now, true).text, "This sum assumes that a wild card on the table counts 10.");
});

// Each group is its cards as they lie, with what their order says.
function shoot(editing, table, hand = "") {
  const group = (zone) => (meld) => ({
    zone,
    cards: words(meld).map((word) => word.split("=")[0]),
    melds: [meld],
    unsure: [],
  });
  const groups = [...table.split(", ").filter(Boolean).map(group("table")), ...(hand ? [group("hand")(hand)] : [])];
  const { changes, report } = withPhoto(editing, groups);
  return {
    ...edit(editing, changes),
    report,
    undo: (later) => edit(later, withoutPhoto(later, editing.kept.Ann, report)),
  };
}
const tableOf = ({ kept }) => kept.Ann.text.table;
const tapMore = (editing, card) => tap(editing, `${editing.kept.Ann.cards.table.join(" ")} ${card}`);

test("what a photo's order said outlasts taps on other melds, and ends when its own meld is mended", async () => {
  const now = shoot(editor(await phone([], JOKERS)), "8H 9H JK=10H, AS=low 2S 3S");
  assert.equal(tableOf(tapMore(now, "KD")), "8H 9H JK=10H AS=low 2S 3S KD");
  assert.equal(tableOf(tapMore(now, "10H")), "8H 9H JK AS=low 2S 3S 10H");
});

test("it outlasts a save too", async () => {
  const now = editor(await phone(["Ann table: JK=7H 8H 9H 4-6S"], JOKERS));
  assert.match(tableOf(tap(now, `${now.round.players[0].cards.table.join(" ")} 7S`)), /JK=7H.*7S/);
});

for (const second of ["8H 9H JK=10H", "9D 10D JK=JD"]) {
  test(`undoing a photo of ${second} after a tap brings back what the earlier one said`, async () => {
    const now = shoot(shoot(editor(await phone([], JOKERS)), "JK=7H 8H 9H, 4S 5S 6S"), second);
    assert.equal(tableOf(now.undo(tapMore(now, "7S"))), "JK=7H 8H 9H 4S 5S 6S 7S");
  });
}

for (const [meld, options] of [
  ["JK 8H 9H", JOKERS],
  ["7H 8H 9H", { players: 5 }],
]) {
  test(`${meld}, which a second photo puts in hand, counts once`, async () => {
    const now = shoot(shoot(editor(await phone([], options)), `${meld}, 4S 5S 6S`), "4S 5S 6S", `${meld} KC`);
    assert.deepEqual(now.kept.Ann.cards, zones("4S 5S 6S", `${meld} KC`));
    assert.deepEqual(
      now.report.moved.map(({ card }) => card),
      words(meld),
    );
    assert.deepEqual(now.undo(now).kept.Ann.cards, zones(`4S 5S 6S ${meld}`));
  });
}

test("a joker that two photos put in both zones is pointed out", async () => {
  const now = shoot(shoot(editor(await phone([], JOKERS)), "4S 5S 6S", "JK 8H KC"), "4S 5S 6S, JK=8D 9D 10D", "8H KC");
  assert.deepEqual([now.report.doubled, flagged(now, []).unsure], [["JK"], ["JK"]]);
});

for (const [first, second] of [
  ["8H 9H JK=10H, QH KH AH", "QH KH AH"],
  ["8H 9H JK=10H", "KH KS KD"],
]) {
  test(`a photo of ${second} leaves another meld's pin alone`, async () => {
    assert.match(tableOf(shoot(shoot(editor(await phone([], JOKERS)), first), second)), /^8H 9H JK=10H /);
  });
}

test("a joker in the same company is the same, and in other company another", async () => {
  const again = shoot(shoot(editor(await phone([], JOKERS)), "JK=7H 8H 9H"), "JK=7H 8H 9H");
  assert.deepEqual([tableOf(again), again.report.repeated], ["JK=7H 8H 9H", ["JK"]]);
  assert.deepEqual(shoot(again, "4S 5S JK=6S").kept.Ann.cards.table, words("JK 8H 9H 4S 5S JK"));
});

test("photos add up without doubling", async () => {
  const now = shoot(shoot(tap(editor(await phone([], { players: 5 })), "4H"), "4H 5H 6H"), "6H 7H 8H");
  assert.deepEqual([tableOf(now), now.report.repeated], ["4H 5H 6H 7H 8H", ["6H"]]);
});

test("a photo joins half-typed text, and neither is lost", async () => {
  const now = editor(await phone(), 1, { way: "text" });
  const { text } = shoot(
    edit(
      now,
      withTyped(now, "table", "5h K", () => false),
    ),
    "5H 6H 7H",
    "2C",
  ).kept.Ann;
  assert.deepEqual(text, { table: "6H 7H 5h K", hand: "2C" });
});
