// Starts any page of a table. Each follows the scorecard, so that it can become it when the server is gone.
import { closest, ifPresent } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { recallScorecard } from "../sync/latest.js";
import { stayLive } from "../sync/live.js";
import { sayNoConnection } from "../sync/navigation.js";
import { keepPartsLive } from "./live-parts.js";
import { openScorecard } from "./scorecard.js";
import { standInForServer } from "./stand-in.js";
import { showStatus } from "./status.js";

// A first visit does without it. It is fetched once play is under way, so that it is there in an outage.
function offerResults() {
  const load = () => import("./send-result.js").catch(() => null);
  if (document.querySelector(".podium")) load();
  on("heard", (_, version) => version !== page.version && load());
  on("editor-closed", load);
  document.addEventListener("click", async (event) => {
    if (closest(event, "[data-send-result]")) ((await load())?.sendResult ?? sayNoConnection)();
  });
}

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
