// Any page behind a watch link.
import { watchersStatus } from "../scorecard/status.js";
import { startTablePage } from "../scorecard/table-page.js";

startTablePage(watchersStatus, { hasSaves: () => false, isAtRisk: () => false, canEnter: () => false });
