// Folds the scorecard's notices into one line. A notice that is new opens them again.
import { byId, findAll, setText } from "../lib/dom.js";
import { counted } from "../lib/words.js";

export function startTray() {
  const [tray, fold, unfolded] = ["tray", "fold", "unfolded"].map((id) => byId(id));
  /** @type {string[] | null} What was there when it was folded. */
  let folded = null;

  // Of the status line only the cause counts, since its minutes and entries keep changing.
  const notices = () =>
    findAll(".notice, .seats, .invitation, .connection:not(:empty)", tray)
      .filter((notice) => !notice.closest("[hidden]"))
      .map((notice) => (notice.matches(".connection") ? notice.textContent.split(".")[0] : notice.textContent));

  function draw() {
    const shown = notices();
    if (!shown.length || shown.some((notice) => !folded?.includes(notice))) folded = null;
    const isSmall =
      shown.length < 2 && unfolded.scrollHeight < innerHeight / 5 && unfolded.scrollHeight <= unfolded.clientHeight;
    if (fold.hidden !== (isSmall && !folded)) fold.hidden = !fold.hidden;
    fold.setAttribute("aria-expanded", `${!folded}`);
    setText(fold, `${folded ? "Show" : "Hide"} ${counted(shown.length, "notice")}`);
  }

  fold.addEventListener("click", () => {
    folded = folded ? null : notices();
    draw();
  });
  new MutationObserver(draw).observe(tray, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["hidden"],
  });
  addEventListener("resize", draw);
  draw();
}
