// What every page does, with or without a table.
import { tidyAddress } from "../lib/confirmation.js";
import { addConveniences } from "../lib/conveniences.js";
import { ignoreDoubleTaps } from "../lib/double-taps.js";
import { loadHtmx } from "../lib/htmx.js";
import { guardNavigation } from "../sync/navigation.js";
import { followSentForms } from "../sync/sent-forms.js";

loadHtmx();
addConveniences();
followSentForms();
tidyAddress();
ignoreDoubleTaps();
guardNavigation();
