// Offers the melds of this phone's last question to the next one in that round. They are on the table
// for all to see, so unlike a hand they may be kept. They are not filled in, since the table moves on.
/** @import { Tapping } from "./tapping.js" */
import { find, ifPresent } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { page } from "../lib/page.js";
import { stored } from "../lib/storage.js";

const KEPT_MS = 3_600_000; // without a table, nothing else says that a round is over
/** @type {import("../lib/storage.js").Stored<{ round?: string, melds: string, said: Record<string, string>, at: number }>} */
const kept = stored(`melds ${page.table}`);

/** @param {HTMLFormElement} form */
const settingsOf = (form) =>
  [...form.querySelectorAll("select")].filter(({ name }) => ["wild", "round"].includes(name));

/** @param {HTMLFormElement} form */
function recalled(form) {
  const earlier = kept.get();
  return earlier && earlier.round === form.dataset.round && Date.now() - earlier.at < KEPT_MS ? earlier : null;
}

/**
 * As the ruling read them, with what each wild was said to stand for.
 * @type {(form: HTMLFormElement, verdict: HTMLElement) => void}
 */
export function keepMelds(form, { dataset: { melds, round } }) {
  form.dataset.round = round;
  if (melds)
    kept.set({
      round,
      melds,
      said: Object.fromEntries(settingsOf(form).map(({ name, value }) => [name, value])),
      at: Date.now(),
    });
}

/** @param {Tapping} tapping */
export function offerEarlierMelds(tapping) {
  const [offer, { form, pane }] = [ifPresent("earlier-melds"), tapping];
  if (!offer) return;
  const draw = () => {
    const count = recalled(form)?.melds.split(",").length ?? 0;
    offer.hidden = !count || Boolean(tapping.field("melds").value.trim());
    offer.textContent = `Use the ${count > 1 ? `${count} melds` : "meld"} from before`;
  };
  offer.addEventListener("click", () => {
    const earlier = recalled(form);
    if (!earlier) return draw();
    for (const setting of settingsOf(form)) setting.value ||= earlier.said[setting.name] ?? "";
    tapping.fill("melds", `${earlier.melds},`);
    find("[data-zone=melds] > button", pane).focus();
  });
  on(["cards-changed", "restored"], draw);
  draw();
}
