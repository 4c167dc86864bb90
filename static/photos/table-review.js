// The review of the whole table. The server draws it anew after every tap, since one answer can settle others.
/** @import { Table } from "./for-table.js" */
/** @import { Failure } from "./reading.js" */
import { button, closest, find, findAll, make, setPressed, setText, showDialog } from "../lib/dom.js";
import { counted, listed } from "../lib/words.js";
import { drawWithPictures, ifConnected, numbersAt, onNaming, showPage } from "./dialog.js";

/**
 * @typedef {object} TableReview
 * @property {Table} table
 * @property {string} message Why a further photo was not used.
 * @property {string[]} pictures
 * @property {{ id: string, name: string, revision: string }[]} players
 * @property {(changes: Partial<Table>) => Promise<Table | Failure>} onChange
 * @property {{ name: string, take(): Promise<Failure | undefined> }} [onlyOwn] For a photo of just one player's cards.
 * @property {() => void} onAdd
 * @property {() => void} onAccept
 * @property {() => void} onRetake
 * @property {() => void} onCancel
 */

/** @param {Table["answer"]} answer */
function adviceFor({ questions, mayHideLayoffs }) {
  if (questions) return `${counted(questions, "question")} below the photo.`;
  if (!mayHideLayoffs) return "Tap any cards that are not where they belong.";
  return "Did anyone lay off on another’s meld? Tap that card, to give it to them.";
}

/** @type {(root: HTMLElement, selector: string) => Node} */
const copyOf = (root, selector) => find(selector, root, HTMLTemplateElement).content.cloneNode(true);

/**
 * A group's cards, and everywhere that they could go. A card that is tapped there goes alone.
 * @type {(drawn: HTMLElement, group: string) => HTMLDialogElement}
 */
function moverFor(drawn, group) {
  const mover = make("dialog", { className: "mover", ariaLabel: "Move these cards" });
  mover.append(copyOf(drawn, `[data-group="${group}"]`));
  const [cards, singles] = [find("[data-numbers]", mover), findAll("[data-single]", mover)];
  const [all, misread] = [cards.dataset.numbers, make("div", {})];
  misread.append(copyOf(drawn, "#misread"));
  misread.hidden = singles.length > 1;
  cards.append(
    misread,
    make(
      "p",
      { className: "actions" },
      button("Close", () => mover.close()),
    ),
  );
  for (const single of singles) {
    single.addEventListener("click", () => {
      setPressed(single, single.getAttribute("aria-pressed") !== "true");
      const chosen = singles.filter((each) => each.getAttribute("aria-pressed") === "true");
      cards.dataset.numbers = chosen.map((each) => each.dataset.single).join(" ") || all;
      misread.hidden = numbersAt(cards).length > 1;
    });
  }
  return mover;
}

/** @param {TableReview} review */
export function showTableReview(review) {
  const { pictures, players, onlyOwn } = review;
  let [{ table }, pending, queue] = [review, 0, Promise.resolve()];
  const [drawn, status] = [
    make("div", { className: "table-review" }),
    make("p", { className: "count", role: "status" }),
  ];
  const holder = make("select", {}, ...players.map(({ id, name }) => new Option(name, id)));
  const add = button("Add a photo of the rest", ifConnected(status, review.onAdd), "inline");
  const takeOwn = async () => setText(status, (await onlyOwn?.take())?.message ?? "");
  const own = button(`These are only ${onlyOwn?.name}’s cards`, takeOwn, "inline");
  const entered = players.filter(({ revision }) => revision).map(({ name }) => name);
  const replaces = entered.length ? ` This replaces what was saved for ${listed(entered)}.` : "";

  function draw(message = "") {
    drawWithPictures(drawn, table.answer.html, pictures);
    // The page's security policy allows no styles in markup.
    for (const { dataset, style } of findAll("[data-shape], [data-x]", drawn))
      for (const [name, value = ""] of Object.entries(dataset)) style.setProperty(`--${name}`, value);
    holder.value = table.holder;
    add.hidden = !table.answer.hasRoom;
    own.hidden = !onlyOwn || table.said.photos.length > 1;
    setText(status, message || `${adviceFor(table.answer)}${replaces}`);
    setText(accept, table.answer.mayHideLayoffs ? "Accept, lay-offs settled" : "Accept");
  }
  /** @param {(table: Table) => Partial<Table>} changes Of the table as the taps before this one leave it. */
  function change(changes) {
    pending++;
    queue = queue.then(async () => {
      const changed = await review.onChange(changes(table));
      pending--;
      if (!("message" in changed)) table = changed;
      draw(
        "message" in changed
          ? "No answer came, so that was not changed. Try again, or accept and mend it on the keys."
          : "",
      );
    });
  }
  /** @param {HTMLElement} root */
  function listen(root, done = () => {}) {
    onNaming(root, (number, card) => {
      change(({ said }) => ({ said: { ...said, named: { ...said.named, [number]: card } } }));
      done();
    });
    root.addEventListener("click", (tap) => {
      const place = closest(tap, "[data-moves]");
      if (!(place instanceof HTMLButtonElement)) return;
      const moved = Object.fromEntries(
        numbersAt(place).map((number) => [number, [place.dataset.moves ?? "", place.value]]),
      );
      change(({ said }) => ({ said: { ...said, moved: { ...said.moved, ...moved } } }));
      done();
    });
  }

  listen(drawn);
  drawn.addEventListener("click", (tap) => {
    const group = closest(tap, "[data-opens]")?.getAttribute("data-opens");
    if (!group) return;
    const mover = moverFor(drawn, group);
    listen(mover, () => mover.close());
    dialog.addEventListener("close", () => mover.close());
    showDialog(mover);
  });
  holder.addEventListener("change", () => {
    const { value } = holder;
    // Seats change hands, so what was moved to a player by name no longer holds.
    change(({ said }) => ({ holder: value, said: { ...said, moved: {} } }));
  });
  const { dialog, accept } = showPage({
    ...review,
    title: "The whole table",
    contents: [own, drawn, make("div", { className: "table-more" }, make("label", {}, "Taken by ", holder), add)],
    status,
    unread: () => table.answer.unread,
    isBusy: () => pending > 0,
  });
  draw(review.message);
}
