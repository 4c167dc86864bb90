// A page of a table other than its scorecard. It may have forms and downloads.
import { shareDownloads } from "../sync/downloads.js";
import { renewWhenOutdated } from "../sync/outdated-page.js";

renewWhenOutdated();
shareDownloads();
