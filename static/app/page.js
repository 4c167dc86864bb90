// What each of the app's pages does on the phone, inside the shell's frame.
import { followSharing, site } from "./asking-shell.js";

// A link that was opened in a tab of its own.
if (window === top) location.replace(`${site}#${location.href.slice(site.length)}`);
else if ("plays" in document.body.dataset) {
  followSharing(({ keys, trouble }) => {
    for (const mark of document.querySelectorAll("#live-mark"))
      Object.assign(mark, { hidden: !keys, textContent: trouble ? "Paused" : "Live" });
  });
}

// Python may be starting, or searching.
document.addEventListener("htmx:config:request", (event) => {
  /** @type {CustomEvent} */ (event).detail.ctx.request.timeout = 0;
});

addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest("[data-backups]"))) return;
    event.preventDefault();
    parent.postMessage("backups", location.origin);
  },
  true,
);
