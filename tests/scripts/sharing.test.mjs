import assert from "node:assert/strict";
import { test } from "node:test";
import { fromText, pack, runningTotals, toText, unpack } from "../../static/sharing/packing.js";
import { newKeys, openLink, seal, unseal } from "../../static/sharing/sealing.js";
import { statusOf, withMessage } from "../../static/sharing/watching.js";

const AT = 1_798_000_000_000;

function game(names, count) {
  const rounds = Array.from({ length: count }, (_, round) => ({
    scores: names.map((_, seat) => (((round + 3) * (seat + 7) * 37) % 190) - 50),
    extras: names.map(() => []),
    out: round % names.length,
  }));
  const sides = names.map((name, seat) => ({ names: [name], before: 0, total: 9, place: seat + 1, hasWon: false }));
  return { title: "Rummy 500", target: 500, sign: 1, current: count + 1, dealer: 0, first: 1, sides, rounds };
}

const UNUSUAL = {
  title: "Gin",
  target: null,
  sign: -1,
  current: 0,
  dealer: null,
  first: 1,
  sides: [
    { names: ["Zoë 🎉", "<b>"], before: -40, total: -1_000_000, place: 1, hasWon: true },
    { names: ["李", "Dee"], before: 0, total: 500_000_000, place: null, hasWon: false },
  ],
  rounds: [
    { scores: [], extras: [], out: null },
    { scores: [0, null, -1, 95], extras: [[], [], [], [25, -10]], out: 3 },
  ],
};

test("a code that was printed by this format's first release still reads", () => {
  assert.deepEqual(
    unpack(fromText("AYD4momqNANHaW4AAQAAAQICCVpvw6sg8J-OiQM8Yj5P_4h6AwID5p2OA0RlZQCAlOvcAwACAAUCAAT_AgIyEw")),
    { at: AT, summary: UNUSUAL },
  );
});

test("four players' twelve rounds make a small code, and come back equal", () => {
  const message = { at: AT, summary: game(["Ann", "Bob", "Cal", "Dee"], 12) };
  assert.deepEqual(unpack(pack(message, 400)), message);
  assert.ok(toText(pack(message, 400)).length <= 220);
});

test("a link that is cut short or altered is refused, or gives only numbers and text", () => {
  const bytes = pack({ at: AT, summary: UNUSUAL }, 400);
  for (let end = 8; end < bytes.length; end++) assert.throws(() => unpack(bytes.slice(0, end)));
  assert.throws(() => unpack(Uint8Array.of(...bytes, 0)));
  let read = 0;
  for (let change = 0; change < bytes.length * 256; change += 3) {
    let message;
    try {
      message = unpack(bytes.with(change >> 8, change % 256));
    } catch {
      continue;
    }
    assert.deepEqual(unpack(pack(message, 4000)), message);
    assert.ok(runningTotals(message.summary).flat().every(Number.isSafeInteger));
    read++;
  }
  assert.ok(read > 100);
});

test("the largest game fits one message, without its oldest rounds and with the same totals", async () => {
  const summary = game(
    [..."12345678"].map((seat) => seat + "🎉".repeat(39)),
    500,
  );
  const keys = await newKeys();
  const { text } = await seal(keys, { at: AT, summary });
  assert.ok(text.length > 4000 && text.length < 4096);
  const got = (await unseal(await openLink(keys.shared), text)).summary;
  assert.equal(got.first + got.rounds.length, 501);
  assert.deepEqual(got.rounds, summary.rounds.slice(got.first - 1));
  assert.deepEqual(
    runningTotals(got),
    runningTotals(summary).map((totals) => totals.slice(got.first - 1)),
  );
});

test("a watcher cannot forge a message, and the relay can neither read nor alter one", async () => {
  const [keys, other] = [await newKeys(), await newKeys()];
  const [link, message] = [await openLink(keys.shared), { at: AT, summary: game(["Margaret", "Bob"], 2) }];
  const { text } = await seal(keys, message);
  assert.deepEqual(await unseal(link, text), message);
  assert.ok(!Buffer.from(fromText(text)).includes("Margaret"));
  const forged = await seal({ shared: keys.shared, signing: other.signing }, message);
  const altered = toText(fromText(text).map((byte, at) => (at === 90 ? byte ^ 1 : byte)));
  for (const junk of [forged.text, (await seal(other, message)).text, altered, "", "not base 64 ☹"])
    assert.equal(await unseal(link, junk), null);
});

test("an old or replayed message changes nothing, and a stop keeps the scores with their age", () => {
  const [old, fresh] = [1, 2].map((count) => ({ at: AT + count, summary: game(["Ann", "Bob"], count) }));
  const watched = [fresh, old, null, fresh].reduce(withMessage, { state: "live", summary: null, at: 0 });
  assert.equal(watched.summary, fresh.summary);
  assert.equal(statusOf(watched, AT + 9 * 60_000), "");
  assert.equal(statusOf(watched, AT + 25.5 * 60_000), "These scores are from 25 minutes ago.");
  const stopped = [{ at: AT + 3, summary: null }, fresh].reduce(withMessage, watched);
  assert.equal(statusOf(stopped, AT + 3.5 * 3600_000), "Sharing has stopped. These scores are from 3 hours ago.");
});
