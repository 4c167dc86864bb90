// Entering by keys: the keys themselves, and the two zones beside them.
/** @import { Editing, Zone } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
import { draftOf, shownFor, ZONES, zoneOf } from "../game/drafts.js";
import { claimedCards, touched, zoneSums } from "../game/keypad.js";
import { byId, closest, find, make, setPressed, setText } from "../lib/dom.js";
import { isEqual } from "../lib/lists.js";
import { signed } from "../lib/words.js";
import { Keys } from "./keys.js";
import { previewOf } from "./preview.js";
import { edit, editing, isEditorOpen, keepDraft, update } from "./session.js";

const SETTLE_MS = 250;

/** @param {Zone} zone */
const panelOf = (zone) => find(`.zone[data-zone=${zone}]`);

/** @type {(now: Editing, zone: Zone) => string[]} */
function advice(now, zone) {
  const { text } = shownFor(now);
  const isGin = now.round.scoring === "gin";
  if (text[zone]) return [text[zone]];
  if (zone !== zoneOf(now)) return [`Tap here for cards ${zone === "hand" ? "left in hand" : "laid down"}.`];
  const how =
    zone === "table"
      ? "Stroke along a run or a set, or tap cards one by one."
      : isGin
        ? "Tap all of your cards, melded or not."
        : "Tap the cards left in your hand.";
  return [how];
}

export class Keypad {
  settling = 0;
  /** @type {(now: Editing) => string[]} The cards that a photo asks to have looked at again. */
  doubtful = () => [];

  constructor() {
    /** @type {Keys} */
    this.keys = new Keys({
      onChange: () => this.put(this.cards),
      onPreview: () => isEditorOpen() && this.drawKeys(editing()),
    });
    for (const zone of ZONES) panelOf(zone).addEventListener("click", () => this.choose(zone));
    byId("remarks").addEventListener("click", (event) => {
      const [wrong, right] = closest(event, "[data-swap]")?.dataset.swap?.split(" ") ?? [];
      const { table, hand } = this.cards;
      if (right) this.put({ table: table.map((card, at) => (at === table.indexOf(wrong) ? right : card)), hand });
    });
  }

  /** @returns {Sent.Cards} */
  get cards() {
    return { table: this.keys.cards("table"), hand: this.keys.cards("hand") };
  }

  /** @param {Sent.Cards} cards */
  put(cards) {
    if (!isEditorOpen()) return;
    const changes = touched(editing(), cards, (card) => this.keys.label(card));
    edit(changes, { zone: changes.zone });
  }

  /** @param {Zone} zone */
  choose(zone) {
    const draft = draftOf(editing());
    if (draft) keepDraft(editing().player, { ...draft, zone });
    update({ zone });
  }

  // For another player, or another round.
  clear() {
    this.keys.wantAnother(false);
    for (const zone of ZONES) find(".laid", panelOf(zone)).replaceChildren();
  }

  /** @param {Editing} now */
  draw(now) {
    const { keys } = this;
    const [{ cards }, sums] = [shownFor(now), zoneSums(now, previewOf(now))];
    keys.useDeck(now.round.copies, now.round.wild);
    keys.zone = zoneOf(now);
    if (cards && !keys.isStroking && !isEqual(this.cards, cards)) {
      keys.picks = [];
      for (const zone of ZONES) for (const card of cards[zone]) keys.add({ card, zone });
    }
    this.drawKeys(now);
    for (const zone of ZONES) {
      panelOf(zone).hidden = zone === "table" && now.round.scoring !== "melds" && !keys.cards(zone).length;
      setPressed(find("button", panelOf(zone)), zone === keys.zone);
      setText(find("b", panelOf(zone)), sums?.[zone] ? signed(sums[zone]) : "");
    }
    this.drawLaid(now);
  }

  /** @param {Editing} now */
  drawKeys(now) {
    this.keys.draw(
      { table: "laid down", hand: "in hand" },
      { claims: claimedCards(now), faulty: previewOf(now)?.faulty, doubtful: this.doubtful(now) },
    );
  }

  /**
   * The last melds stay for a moment, or every touch would make them flicker into a heap and back.
   * @param {Editing} now
   */
  drawLaid(now, isSettled = false) {
    const melds = previewOf(now)?.melds;
    const melding = now.round.scoring === "gin" ? "hand" : "table";
    clearTimeout(this.settling);
    for (const zone of ZONES) {
      const [laid, cards] = [find(".laid", panelOf(zone)), this.keys.cards(zone)];
      if (zone === melding && melds?.children.length) laid.replaceChildren(melds);
      else if (!cards.length) laid.replaceChildren(...advice(now, zone).map((text) => make("small", {}, text)));
      else if (zone !== melding || melds || isSettled || !laid.querySelector("ul"))
        laid.replaceChildren(this.keys.fan(cards));
      else this.settling = setTimeout(() => isEditorOpen() && this.drawLaid(editing(), true), SETTLE_MS);
    }
  }
}
