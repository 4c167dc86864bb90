// Saves wait here, on the phone, until the server has taken them. They go one at a time and in order,
// each with its round and an operation id, so sending one again does no harm. Any page carries on sending.
/** @import { Save } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
/** @import { Stored } from "../lib/storage.js" */
import { isWaiting } from "../game/claims.js";
import { upgradedSave } from "../game/upgrades.js";
import * as list from "../game/waiting.js";
import { showConfirmation } from "../lib/confirmation.js";
import { emit, on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { FOR_JSON, timeLimit } from "../lib/requests.js";
import { stored, unstoredKeys } from "../lib/storage.js";
import { isCutOff, serverAnswers } from "./connection.js";
import { latestScorecard, takeScorecard } from "./latest.js";

/** @typedef {Pick<Save, "round" | "route" | "fields">} Request */

const KEY = `outbox ${page.table}`;
const RETRY_MS = 3000;
const PATIENCE_MS = 5000;
const HELD_UP_MS = 1000;
/** @type {Stored<import("../game/upgrades.js").StoredSave[]>} */
const kept = stored(KEY);
/** @type {Stored<Omit<Request, "route"> & { isDiscarded?: boolean }>} The last save that was sent, and not answered. */
const tried = stored(`tried ${page.table}`);
const read = () => list.released((kept.get() ?? []).map(upgradedSave));

let saves = read();
/** @type {Save | null} */
let arrived = null;
/** @type {Promise<unknown>} */
let pause = Promise.resolve();
let sending = Promise.resolve();
let trouble = "";
let wasHeldUp = false; // until all has arrived
let retry = 0;

export const allSaves = () => saves;
export const lastDelivered = () => arrived;
export const sendingTrouble = () => (saves.some(isWaiting) ? trouble : "");
export const isHeldUp = () =>
  saves.some((save) => isWaiting(save) && (wasHeldUp || Date.now() - save.at >= HELD_UP_MS));
export const isAtRisk = () => saves.length > 0 && unstoredKeys().includes(KEY);

/** @param {(saves: Save[]) => Save[]} change */
function update(change) {
  saves = list.released(change(read()));
  wasHeldUp &&= saves.some(isWaiting);
  kept.set(saves.length ? saves : null);
  emit("phone-changed");
}

/** @type {(request: Request) => Promise<{ receipt: Sent.Receipt } | { status: number, refusal: Sent.Refusal }>} */
async function post({ round, route, fields }) {
  try {
    const [body, { signal }] = [new URLSearchParams(fields), timeLimit(PATIENCE_MS)];
    const answer = await fetch(`${page.link}/rounds/${round}/${route}`, {
      method: "POST",
      headers: FOR_JSON,
      body,
      signal,
    });
    return answer.ok ? { receipt: await answer.json() } : { status: answer.status, refusal: await answer.json() };
  } catch {
    serverAnswers();
    return { status: 503, refusal: { message: "No connection." } };
  }
}

/**
 * Null if it is to be tried again later.
 * @param {Request} request
 */
async function send(request) {
  const answer = await post(request);
  await pause;
  const was = trouble;
  // A replaced link leaves the save waiting, and a page of the new link sends it.
  const mayPass =
    "refusal" in answer && (answer.status >= 500 || [408, 429].includes(answer.status) || answer.refusal.dead_link);
  trouble = mayPass ? answer.refusal.message : "";
  if (!mayPass) return answer;
  if (!was) showConfirmation(null);
  wasHeldUp = saves.some(isWaiting);
  retry = setTimeout(flush, RETRY_MS);
  emit("phone-changed");
  return null;
}

/** @type {(save: Save, receipt: Sent.Receipt) => void} */
function onDelivered(save, { scorecard, confirmation: done, revisions }) {
  takeScorecard(scorecard);
  const isLast = wasHeldUp && saves.length === 1;
  showConfirmation(isLast && done ? { ...done, text: `All sent. ${done.text}` } : done);
  arrived = save;
  emit("delivered", save.round, revisions);
  update((all) => list.delivered(all, save, revisions));
}

/** @type {(save: Save, refusal: import("../game/state.js").Refusal) => void} */
function onRefused(save, refusal) {
  update((all) => list.refused(all, save, refusal));
  if (save.refusal || !saves.some((other) => other.refusal && list.isSame(other, save))) return;
  showConfirmation(null);
  emit("refused", save.fields.op);
}

/**
 * A sleeping computer may act on a save long after it has been discarded here.
 * @param {Omit<Request, "route">} discarded
 */
async function recall({ round, fields }) {
  const answer = await send({ round, route: "recall", fields });
  if (!answer) return false;
  tried.set(null);
  showConfirmation(
    "refusal" in answer ? { text: `A discarded entry had already arrived. ${answer.refusal.message}` } : null,
  );
  return true;
}

// Says whether to go on.
async function sendNext() {
  await pause;
  const last = tried.get();
  if (last?.isDiscarded) return recall(last);
  const { version } = latestScorecard();
  const save = list.nextToSend(saves, version);
  if (!save) return false;
  tried.set({ round: save.round, fields: save.fields });
  const answer = await send(save);
  if (!answer) return false;
  if (tried.get()?.isDiscarded) return true;
  tried.set(null);
  if ("receipt" in answer) onDelivered(save, answer.receipt);
  else onRefused(save, { ...answer.refusal, status: answer.status, version });
  return true;
}

function flush() {
  sending = sending.then(async () => {
    clearTimeout(retry);
    while (await sendNext());
  });
}

/**
 * Any change that a player makes to what waits. A save that goes while it may be on its way is recalled.
 * @param {(saves: Save[]) => Save[]} change
 */
export function changeSaves(change) {
  const last = tried.get();
  const hasIt = () => last !== null && saves.some((save) => list.isSame(save, last));
  const hadIt = hasIt();
  update(change);
  if (last && hadIt && !hasIt()) tried.set({ ...last, isDiscarded: true });
  setTimeout(() => saves.some(isWaiting) && emit("phone-changed"), HELD_UP_MS + 1);
  flush();
}

/** @param {Save} save */
export function addSave(save) {
  changeSaves((all) => list.added(all, save));
  showConfirmation(isCutOff() || sendingTrouble() ? null : { text: "Sending…" });
}

/**
 * Nothing leaves the list while a player is deciding what to do with it.
 * @param {Promise<unknown>} deciding
 */
export function pauseFor(deciding) {
  pause = deciding;
}

export function startOutbox() {
  const catchUp = () => {
    saves = read();
    emit("phone-changed");
  };
  on("reconnected", () => {
    trouble = "";
  });
  on(["reconnected", "scorecard-changed"], flush);
  addEventListener("online", flush);
  addEventListener("pageshow", () => {
    catchUp();
    flush();
  });
  addEventListener("storage", ({ key }) => key === KEY && catchUp());
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
}
