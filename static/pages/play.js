// Any page behind a play link. Each sends what is waiting, and can become the scorecard with its editor.
import { canEnter } from "../editor/address.js";
import { reopenEditor, startEditor } from "../editor/editor.js";
import { isEditorOpen } from "../editor/session.js";
import { isWaiting } from "../game/claims.js";
import { on } from "../lib/events.js";
import { showNextSteps } from "../scorecard/next-steps.js";
import { showProvisionalScores } from "../scorecard/provisional.js";
import { isScorecardOpen } from "../scorecard/scorecard.js";
import { startTablePage } from "../scorecard/table-page.js";
import { keepWaitingListDrawn, openWaitingList } from "../scorecard/waiting-list.js";
import { playersStatus } from "../scorecard/waiting-status.js";
import { allSaves, isAtRisk, startOutbox } from "../sync/outbox.js";
import { startState } from "../sync/state.js";

const FRESH_MS = 10_000;
let hasRefusal = false;

// Once the rest has arrived, and never over someone's keys.
function showRefusals() {
  hasRefusal &&= allSaves().length > 0;
  if (!hasRefusal || allSaves().some(isWaiting) || !isScorecardOpen() || isEditorOpen()) return;
  hasRefusal = false;
  openWaitingList();
}

// A slip in what was just typed is best mended in the editor, which comes back by itself.
on("refused", (op) => {
  const slip = allSaves().find(
    ({ fields, refusal, at }) => fields.op === op && refusal?.status === 422 && Date.now() - at < FRESH_MS,
  );
  hasRefusal ||= !(slip && isScorecardOpen() && reopenEditor(slip));
  showRefusals();
});
on(["phone-changed", "editor-closed"], showRefusals);
on("scorecard-opened", showNextSteps);
on("scorecard-opened", startEditor);
startOutbox();
startState();
showProvisionalScores();
keepWaitingListDrawn();
startTablePage(playersStatus, { hasSaves: () => allSaves().length > 0, isAtRisk, canEnter });
