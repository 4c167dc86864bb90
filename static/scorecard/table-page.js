// Starts any page of a table. Each follows the scorecard, so that it can become it when the server is gone.
import { ifPresent } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { recallScorecard } from "../sync/latest.js";
import { stayLive } from "../sync/live.js";
import { keepPartsLive } from "./live-parts.js";
import { openScorecard } from "./scorecard.js";
import { offerResults } from "./send-result.js";
import { standInForServer } from "./stand-in.js";
import { showStatus } from "./status.js";

/** @type {(status: () => import("./status.js").Status, entries: import("./stand-in.js").Entries) => void} */
export function startTablePage(status, entries) {
  recallScorecard();
  addEventListener("pageshow", recallScorecard);
  stayLive();
  keepPartsLive();
  standInForServer(entries);
  showStatus(status);
  offerResults();
  if (ifPresent("scorecard")) openScorecard(page.version);
}
