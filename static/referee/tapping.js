// Keeps a question's keys and its typed fields saying the same.
/** @import * as Sent from "../lib/server.js" */
import { Keys } from "../editor/keys.js";
import { byId, find, findAll, make, setPressed, withCards } from "../lib/dom.js";
import { emit } from "../lib/events.js";
import { present } from "../lib/lists.js";

const PLAIN = /^(\w+)(=[\w=]+)?(,)?$/;

export class Tapping {
  form = byId("asking", HTMLFormElement);
  pane = find(".pane.asking");
  typing = find("details", this.form, HTMLDetailsElement);
  nextMeld = byId("next-meld");
  panels = findAll(".zone").map((panel) => ({
    panel,
    zone: panel.dataset.zone ?? "",
    title: panel.dataset.title ?? "",
  }));
  zones = Object.fromEntries(this.panels.map(({ zone, title }) => [zone, title]));
  /** @type {Record<string, string>} Typing that only the server can read. It stays in front of whatever is tapped after it. */
  unread = {};
  /** @type {Keys} */
  keys = new Keys({ zonesApart: true, onPreview: () => this.draw(), onChange: () => this.write(this.keys.zone) });

  constructor() {
    for (const { panel, zone } of this.panels) {
      panel.addEventListener("click", () => this.turnTo(zone));
      this.field(zone).addEventListener("input", () => this.read(zone));
    }
    this.nextMeld.addEventListener("click", () => this.endMeld());
    this.form.addEventListener("input", () => emit("cards-changed"));
    // Not while the fields show, or they would be rewritten under the thumb.
    this.typing.addEventListener(
      "toggle",
      () => this.typing.open || this.panels.map(({ zone }) => this.haveRead(zone)),
    );
    this.keys.useDeck(JSON.parse(this.form.dataset.copies ?? "{}"));
    this.keys.zone = this.panels[0].zone;
    this.readAll();
  }

  /** @param {string} zone */
  field(zone) {
    return find(`[name=${zone}]`, this.form, HTMLInputElement);
  }

  /** @param {string} zone */
  picksIn(zone) {
    return this.keys.picks.filter((pick) => pick.zone === zone);
  }

  /** @param {string} zone */
  tapped(zone) {
    return this.picksIn(zone).map((pick) => pick.card + (pick.pin ?? "") + (pick.endsMeld ? "," : ""));
  }

  /** @param {string} zone */
  write(zone) {
    this.field(zone).value = present([this.unread[zone], ...this.tapped(zone)]).join(" ");
    this.draw();
    emit("cards-changed");
  }

  /** @param {string} zone */
  read(zone) {
    const { keys } = this;
    const text = this.field(zone).value.trim();
    const words = present(
      text
        .toUpperCase()
        .replace(/\s*,\s*/g, ", ")
        .split(/\s+/),
    ).map((word) => word.match(PLAIN));
    const isPlain = words.every((word) => word && keys.knows(word[1]));
    this.unread[zone] = isPlain ? "" : text;
    keys.picks = keys.picks.filter((pick) => pick.zone !== zone);
    for (const [, card, pin, comma] of isPlain ? present(words) : [])
      keys.add({ card, zone, pin, endsMeld: Boolean(comma) });
    this.draw();
  }

  /**
   * With no answer the typing simply stays as it is, and Ask says what is wrong with it.
   * @param {string} zone
   */
  async haveRead(zone) {
    const text = this.unread[zone];
    if (!text) return;
    const body = new URLSearchParams({ field: zone, text });
    /** @type {Partial<Sent.Notation>} */
    const { cards } = await fetch(this.form.dataset.notation ?? "", { method: "POST", body })
      .then((answer) => answer.json())
      .catch(() => ({}));
    // "none" has no cards to light, and says more than a blank.
    if (!cards || this.unread[zone] !== text || this.keys.isStroking || this.typing.open) return;
    this.fill(zone, [cards + (text.endsWith(",") ? "," : ""), ...this.tapped(zone)].join(" "));
  }

  readAll() {
    for (const { zone } of this.panels) {
      this.read(zone);
      this.haveRead(zone);
    }
  }

  /**
   * @param {string} zone
   * @param {string} text
   */
  fill(zone, text) {
    this.field(zone).value = text;
    this.read(zone);
    emit("cards-changed");
  }

  endMeld() {
    const { zone } = this.keys;
    const last = this.picksIn(zone).at(-1);
    if (last) last.endsMeld = true;
    else this.unread[zone] &&= this.unread[zone].replace(/,?$/, ",");
    this.write(zone);
  }

  /** @param {string} zone */
  turnTo(zone) {
    if (zone in this.zones) this.keys.zone = zone;
    this.draw();
  }

  /** @param {string} zone */
  fans(zone) {
    /** @type {string[][]} */
    const melds = [[]];
    for (const { card, endsMeld } of this.picksIn(zone)) {
      melds.at(-1)?.push(card);
      if (endsMeld) melds.push([]);
    }
    return melds.filter((meld) => meld.length).map((meld) => this.keys.fan(meld));
  }

  draw() {
    this.keys.draw(this.zones);
    for (const { panel, zone, title } of this.panels) {
      setPressed(find("button", panel), zone === this.keys.zone);
      const unread = this.unread[zone] ? make("span", {}, ...withCards(this.unread[zone])) : "";
      find(".laid", panel).replaceChildren(make("small", {}, title), unread, ...this.fans(zone));
    }
    this.nextMeld.hidden = this.keys.zone !== this.nextMeld.dataset.forZone;
  }
}
