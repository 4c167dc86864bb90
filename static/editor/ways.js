// Going from one way of entering to another.
import { isOnTape, shownFor } from "../game/drafts.js";
import { askForPreview, previewOf } from "./preview.js";
import { edit, editing, isEditorOpen, show } from "./session.js";

const CUT_OFF = {
  message: "These cards cannot be read without a connection. Save them as they are, or write them like 8H 9H 10H.",
};

function showTape() {
  const { tapes } = shownFor(editing());
  const way = tapes.total ? "totals" : Object.values(tapes).some(Boolean) ? "sums" : editing().round.tapeWay;
  if (!isOnTape(editing())) show({ way });
}

/** @param {string} way The keys can show only text that has been read. */
export async function chooseWay(way) {
  if (way === "tape") return showTape();
  const { player } = editing();
  if (way === "keypad" && !shownFor(editing()).cards) {
    await askForPreview();
    if (!isEditorOpen() || player !== editing().player) return;
    if (!shownFor(editing()).cards) edit({ refusal: previewOf(editing())?.unreadable ?? CUT_OFF });
  }
  show({ way });
}
