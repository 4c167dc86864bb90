// Asks the real scorer what it makes of the cards in the editor: the melds, the exact sum, any fault.
/** @import { Editing } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
import { draftOf, savedTogether, shownFor } from "../game/drafts.js";
import { find, make } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { FOR_JSON, timeLimit } from "../lib/requests.js";
import { isCutOff } from "../sync/connection.js";
import { latestScorecard } from "../sync/latest.js";
import { editing, isEditorOpen, keepDraft, update } from "./session.js";

/** @typedef {Partial<Sent.Preview> & { melds?: Element, remarks?: Element, unreadable?: Sent.Refusal }} Preview */

const PATIENCE_MS = 5000;
/** @type {{ subject: string, preview: Preview } | undefined} */
let answered;
/** @type {AbortController | undefined} */
let request;
let asked = "";

/** @param {Editing} now */
const subjectOf = (now) => JSON.stringify([now.round.id, now.player, shownFor(now).text]);

/** @param {Editing} now Nothing, unless it is about what the editor shows. */
export const previewOf = (now) => (answered?.subject === subjectOf(now) ? answered.preview : null);

/** @type {(now: Editing, signal: AbortSignal) => Promise<Preview | null>} */
async function fetchPreview(now, signal) {
  const body = new URLSearchParams({ player: now.player, ...shownFor(now).text, dirty: draftOf(now) ? "1" : "" });
  for (const { id } of savedTogether(now))
    for (const [zone, cards] of Object.entries(shownFor(now, id).text)) body.set(`${zone}-cards-${id}`, cards);
  const answer = await fetch(`${page.link}/rounds/${now.round.id}/preview`, {
    method: "POST",
    headers: FOR_JSON,
    body,
    signal,
  });
  if (answer.status === 422) return { unreadable: await answer.json() };
  if (!answer.ok) return null;
  const parts = find("[data-preview]", make("template", { innerHTML: await answer.text() }).content);
  return { ...JSON.parse(parts.dataset.preview ?? ""), melds: parts.children[0], remarks: parts.children[1] };
}

export async function askForPreview() {
  const subject = subjectOf(editing());
  request?.abort();
  request = timeLimit(PATIENCE_MS);
  const preview = !isCutOff() && (await fetchPreview(editing(), request.signal).catch(() => null));
  if (!preview || !isEditorOpen() || subject !== subjectOf(editing())) return;
  answered = { subject, preview };
  const draft = draftOf(editing());
  if (draft && !draft.cards && preview.cards) keepDraft(editing().player, { ...draft, cards: preview.cards });
  update();
}

/** @param {Editing} now Asks again whenever the answer may be another. */
export function keepPreviewFresh(now) {
  const question = JSON.stringify([
    subjectOf(now),
    savedTogether(now).map(({ id }) => shownFor(now, id).text),
    now.visit,
    now.way,
    now.known,
    latestScorecard().version,
    isCutOff(),
  ]);
  if (question === asked) return;
  asked = question;
  askForPreview();
}
