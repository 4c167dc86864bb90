// The card keys, which the referee uses too. A tap or stroke that starts on a lit key takes cards back.
import { byId, closest, findAll, make, setPressed } from "../lib/dom.js";
import { watchStrokes } from "./strokes.js";

/** @typedef {{ key: number, card: string, zone: string, pin?: string, endsMeld?: boolean }} Pick A card in a zone. */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const [step, from] = [ARROWS[event.key], closest(event, ".key")];
  if (!step || !from || event.altKey) return;
  const { x, y, width, height } = from.getBoundingClientRect();
  event.preventDefault();
  const to = document.elementFromPoint(x + (0.5 + step[0]) * width, y + (0.5 + step[1]) * height)?.closest(".key");
  if (to instanceof HTMLElement) to.focus();
}

export class Keys {
  /** @type {Pick[]} */
  picks = [];
  /** @type {Pick[] | null} The picks before a stroke that is under way. */
  before = null;
  zone = "";
  wantsAnother = false;
  buttons = findAll(".key[data-card]");
  faces = this.buttons.map(({ dataset }) => dataset.card ?? "");
  copies = this.faces.map(() => 0);
  another = byId("another");

  /**
   * With `zonesApart`, a card may be in several zones, and the keys show one zone at a time.
   * `onPreview` is called while a stroke is under way, and `onChange` when it is done.
   * @param {{ onChange(): void, onPreview(): void, zonesApart?: boolean }} options
   */
  constructor({ onChange, onPreview, zonesApart = false }) {
    this.zonesApart = zonesApart;
    const grid = byId("keys");
    let strokedAt = -Infinity;
    const done = () => {
      this.before = null;
      this.wantAnother(false);
      onChange();
    };
    watchStrokes(grid, {
      onStart: () => {
        this.before = this.picks;
      },
      onMove: (buttons) => {
        this.stroke(buttons);
        onPreview();
      },
      onEnd: (buttons) => {
        this.stroke(buttons);
        strokedAt = performance.now();
        done();
      },
    });
    // A keyboard or a screen reader sends a click alone; a mouse sends one after its stroke.
    for (const button of this.buttons) {
      button.addEventListener("click", ({ detail }) => {
        if (detail && button.parentElement === grid && performance.now() - strokedAt < 400) return;
        this.stroke([button]);
        done();
      });
    }
    grid.addEventListener("keydown", moveFocus);
    this.another.addEventListener("click", () => this.wantAnother(!this.wantsAnother));
  }

  get isStroking() {
    return this.before !== null;
  }

  /**
   * Jokers are shared between two keys, so that two of them need no "2nd copy".
   * @param {Record<string, number>} copies
   * @param {string[]} wild
   */
  useDeck(copies, wild = []) {
    this.faces.forEach((card, key) => {
      const twins = this.keysOf(card);
      this.buttons[key].classList.toggle("wild", wild.includes(card));
      this.copies[key] = Math.max(0, Math.ceil(((copies[card] ?? 0) - twins.indexOf(key)) / twins.length));
    });
    this.another.hidden = !this.copies.some((count) => count > 1);
  }

  /** @param {boolean} wanted */
  wantAnother(wanted) {
    this.wantsAnother = wanted;
    setPressed(this.another, wanted);
  }

  /** @param {string} card */
  keysOf(card) {
    return [...this.faces.keys()].filter((key) => this.faces[key] === card);
  }

  /** @param {number} key */
  picksOn(key, zone = this.zone) {
    return this.picks.filter((pick) => pick.key === key && (!this.zonesApart || pick.zone === zone));
  }

  /** @param {number} key */
  hasRoom(key, zone = this.zone) {
    return this.picksOn(key, zone).length < this.copies[key];
  }

  /** @param {Element[]} buttons */
  stroke(buttons) {
    this.picks = [...(this.before ?? this.picks)];
    const keys = buttons.map((button) => this.buttons.indexOf(/** @type {HTMLElement} */ (button)));
    const takesBack = this.picksOn(keys[0]).length && !this.wantsAnother;
    for (const key of keys) {
      const own = this.picksOn(key);
      if (takesBack) {
        const last = own.findLast((pick) => pick.zone === this.zone) ?? own.at(-1);
        this.picks = this.picks.filter((pick) => pick !== last);
      } else if (this.hasRoom(key) && (this.wantsAnother || !own.length)) {
        this.picks.push({ key, card: this.faces[key], zone: this.zone });
      }
    }
  }

  /** @param {string} zone */
  cards(zone) {
    return this.picks.filter((pick) => pick.zone === zone).map((pick) => pick.card);
  }

  /** @param {string} card */
  knows(card) {
    return this.faces.includes(card);
  }

  /** @param {string} card */
  label(card) {
    return this.buttons[this.faces.indexOf(card)].textContent;
  }

  /** @param {string} card */
  spoken(card) {
    return this.buttons[this.faces.indexOf(card)].dataset.name ?? "";
  }

  /**
   * A card goes to whichever of its keys holds the fewest. One that the deck lacks is kept, to be tapped away.
   * @param {Omit<Pick, "key">} pick
   */
  add(pick) {
    /** @param {number} key */
    const load = (key) => (this.hasRoom(key, pick.zone) ? this.picksOn(key, pick.zone).length : 99);
    this.picks.push({ ...pick, key: this.keysOf(pick.card).sort((a, b) => load(a) - load(b))[0] });
  }

  /** @param {string[]} cards */
  fan(cards) {
    const drawn = cards.map((card) => {
      const { classList, innerHTML } = this.buttons[this.faces.indexOf(card)];
      return make("span", { className: `card ${classList[1]}`, innerHTML, role: "img", ariaLabel: this.spoken(card) });
    });
    return make("span", { className: "cards" }, ...drawn);
  }

  /**
   * @param {Record<string, string>} zones Each one's spoken name.
   * @param {{ claims?: Record<string, string[]>, faulty?: string[], doubtful?: string[] }} [marks] Claims are who else has entered a card.
   */
  draw(zones, { claims = {}, faulty = [], doubtful = [] } = {}) {
    const unshown = structuredClone(claims);
    this.buttons.forEach((button, key) => {
      const [card, copies] = [this.faces[key], this.copies[key]];
      const own = this.picksOn(key).map((pick) => pick.zone);
      const others = unshown[card]?.splice(0, copies) ?? [];
      const isDoubted = doubtful.includes(card) && own.length > 0;
      const initials = own.length ? "" : others.map((other) => [...other][0]).join("");
      button.hidden = !copies && !own.length;
      setPressed(button, own.length > 0);
      button.dataset.zone = own.at(-1) ?? "";
      button.dataset.mark = (own.length > 1 ? `×${own.length}` : initials) + (isDoubted ? "?" : "");
      button.classList.toggle("doubtful", isDoubted);
      button.classList.toggle("claimed", others.length >= copies);
      button.classList.toggle("faulty", faulty.includes(card));
      const spoken = [
        button.dataset.name,
        ...own.map((zone) => zones[zone]),
        ...others.map((other) => `entered by ${other}`),
      ];
      button.setAttribute("aria-label", spoken.join(", ") + (isDoubted ? ", check this one" : ""));
    });
  }
}
