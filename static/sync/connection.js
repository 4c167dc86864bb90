// Whether the server is there.
import { emit } from "../lib/events.js";
import { page } from "../lib/page.js";
import { timeLimit } from "../lib/requests.js";

const PATIENCE_MS = 3000;
export const BRIEF_MS = 1000; // where the phone has something of its own to show
let isCut = false;
let deadLink = "";

export const isCutOff = () => isCut;

/** Why this page's link leads nowhere any more, if it does not. */
export const whyLinkIsDead = () => deadLink;

/** @param {boolean} cut */
export function setCutOff(cut) {
  if (cut === isCut) return;
  isCut = cut;
  emit(cut ? "cut-off" : "reconnected");
}

/** @param {string} why */
export function setLinkDead(why) {
  deadLink = why;
  emit("dead-link");
}

export async function serverAnswers(patience = PATIENCE_MS) {
  if (page.inPhoneApp) return true;
  const answer = await fetch(page.alive, { signal: timeLimit(patience).signal }).catch(() => null);
  if (answer?.status !== 204) setCutOff(true);
  return answer?.status === 204;
}

export const answersAtOnce = async () => !isCut && serverAnswers(BRIEF_MS);
