// The card keys. A pick is a card in a zone; a tap or stroke that starts on a lit key takes picks back.
class Keys {
  // With `zonesApart`, a card may be in several zones, and the keys show one zone at a time.
  // `onPreview` is called while a stroke is under way, and `onChange` when it is done.
  constructor({ onChange, onPreview, zonesApart = false }) {
    Object.assign(this, { zonesApart, picks: [], zone: "", before: null });
    this.buttons = [...document.querySelectorAll(".key[data-card]")];
    let strokedAt = -Infinity;
    const redo = (buttons) => {
      this.picks = [...this.before];
      this.stroke(buttons);
    };
    const done = () => {
      this.before = null;
      this.wantAnother(false);
      onChange();
    };
    watchStrokes($("keys"), {
      onStart: () => { this.before = this.picks; },
      onMove: (buttons) => { redo(buttons); onPreview(); },
      onEnd: (buttons) => { redo(buttons); strokedAt = performance.now(); done(); },
    });
    // A keyboard or a screen reader sends a click alone; a mouse sends one after its stroke.
    for (const button of this.buttons) {
      button.addEventListener("click", ({ detail }) => {
        if (detail && button.parentElement === $("keys") && performance.now() - strokedAt < 400) return;
        this.stroke([button]);
        done();
      });
    }
    $("keys").addEventListener("keydown", (event) => this.moveFocus(event));
    $("another").addEventListener("click", () => this.wantAnother(!this.wantsAnother));
  }

  moveFocus(event) {
    const [dx, dy] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    if (dx === undefined || event.altKey) return;
    const { x, y, width, height } = event.target.getBoundingClientRect();
    event.preventDefault();
    document.elementFromPoint(x + (0.5 + dx) * width, y + (0.5 + dy) * height)?.closest(".key")?.focus();
  }

  get isStroking() { return Boolean(this.before); }

  // Jokers are shared between two keys, so that two of them need no "2nd copy".
  useDeck(copies, wild = []) {
    for (const button of this.buttons) {
      const { card } = button.dataset;
      button.classList.toggle("wild", wild.includes(card));
      const twins = this.buttons.filter((other) => other.dataset.card === card);
      button.dataset.copies = Math.max(0, Math.ceil(((copies[card] ?? 0) - twins.indexOf(button)) / twins.length));
    }
    $("another").hidden = !this.buttons.some(({ dataset }) => dataset.copies > 1);
  }

  wantAnother(wanted) {
    this.wantsAnother = wanted;
    $("another").setAttribute("aria-pressed", wanted);
  }

  picksOn(key, zone = this.zone) {
    return this.picks.filter((pick) => pick.key === key && (!this.zonesApart || pick.zone === zone));
  }

  hasRoom(key, zone = this.zone) {
    return this.picksOn(key, zone).length < Number(this.buttons[key].dataset.copies);
  }

  stroke(buttons) {
    const keys = buttons.map((button) => this.buttons.indexOf(button));
    const takesBack = this.picksOn(keys[0]).length && !this.wantsAnother;
    for (const key of keys) {
      const own = this.picksOn(key);
      if (takesBack) {
        const last = own.filter((pick) => pick.zone === this.zone).pop() ?? own.pop();
        this.picks = this.picks.filter((pick) => pick !== last);
      } else if (this.hasRoom(key) && (this.wantsAnother || !own.length)) {
        this.picks.push({ key, card: this.buttons[key].dataset.card, zone: this.zone });
      }
    }
  }

  cards(zone) {
    return this.picks.filter((pick) => pick.zone === zone).map((pick) => pick.card);
  }

  buttonOf(card) { return this.buttons.find(({ dataset }) => dataset.card === card); }
  label(card) { return this.buttonOf(card).textContent; }
  knows(card) { return Boolean(this.buttonOf(card)); }

  // A card goes to whichever of its keys holds the fewest.
  keyFor(card, zone) {
    const load = (key) => (this.hasRoom(key, zone) ? this.picksOn(key, zone).length : 99);
    const keys = [...this.buttons.keys()].filter((key) => this.buttons[key].dataset.card === card);
    return keys.sort((a, b) => load(a) - load(b))[0];
  }

  // Returns the pick, or nothing if the deck has no such card left.
  add(card, zone) {
    const key = this.keyFor(card, zone);
    if (key === undefined || !this.hasRoom(key, zone)) return null;
    this.picks.push({ key, card, zone });
    return this.picks.at(-1);
  }

  // An entry that was typed may hold cards that the deck lacks. They are kept, to be tapped away.
  load(zones) {
    this.picks = [];
    for (const [zone, cards] of Object.entries(zones)) {
      for (const card of cards) this.picks.push({ key: this.keyFor(card, zone), card, zone });
    }
  }

  fan(cards) {
    return make("span", { className: "cards" }, ...cards.map((card) => {
      const key = this.buttonOf(card);
      const drawn = make("span", { className: `card ${key.classList[1]}`, innerHTML: key.innerHTML });
      drawn.setAttribute("role", "img");
      drawn.setAttribute("aria-label", key.dataset.name);
      return drawn;
    }));
  }

  // `zones` gives each zone's spoken name; `claims` who else has entered each card.
  draw(zones, claims = {}, faulty = [], doubtful = []) {
    const unshown = structuredClone(claims);
    this.buttons.forEach((button, key) => {
      const { card, name } = button.dataset;
      const copies = Number(button.dataset.copies);
      const own = this.picksOn(key).map((pick) => pick.zone);
      const others = unshown[card]?.splice(0, copies) ?? [];
      const doubted = doubtful.includes(card) && own.length > 0;
      const initials = own.length ? "" : others.map((other) => [...other][0]).join("");
      button.hidden = !copies && !own.length;
      button.setAttribute("aria-pressed", own.length > 0);
      button.dataset.zone = own.at(-1) ?? "";
      button.dataset.mark = (own.length > 1 ? `×${own.length}` : initials) + (doubted ? "?" : "");
      button.classList.toggle("doubtful", doubted);
      button.classList.toggle("claimed", others.length >= copies);
      button.classList.toggle("faulty", faulty.includes(card));
      const spoken = [name, ...own.map((zone) => zones[zone]), ...others.map((other) => `entered by ${other}`)];
      button.setAttribute("aria-label", spoken.join(", ") + (doubted ? ", check this one" : ""));
    });
  }
}
