// Loads htmx from its CDN, or from this server if the CDN fails or stalls.
// The CDN's copy is only preloaded at first, so a late arrival can never run beside ours.
import { make } from "./dom.js";
import { page } from "./page.js";
import { tabNote } from "./storage.js";

const PATIENCE_MS = 700;
const RETRY_MS = 2000;
const { cdn, integrity, local } = page.htmx;
const checks = { integrity, crossOrigin: "anonymous" };
const cdnFailed = tabNote("cdnFailed");
let isChosen = false;

/** @param {string} src */
function run(src) {
  if (isChosen) return;
  isChosen = true;
  const script = make("script", { ...(src === cdn && checks), src });
  const again = () => {
    isChosen = false;
    script.remove();
    run(local);
  };
  // A page that was opened without the server needs htmx once that is back.
  script.onerror = () => setTimeout(again, src === cdn ? 0 : RETRY_MS);
  document.head.append(script);
}

function giveUp() {
  if (!isChosen) cdnFailed.leave(true);
  run(local);
}

export function loadHtmx() {
  if (!cdn || cdnFailed.peek()) return run(local);
  // A preload that began before the page had loaded would hold up its load event.
  addEventListener("load", () => {
    document.head.append(
      make("link", { rel: "preload", as: "script", ...checks, href: cdn, onload: () => run(cdn), onerror: giveUp }),
    );
    setTimeout(giveUp, PATIENCE_MS);
  });
}
