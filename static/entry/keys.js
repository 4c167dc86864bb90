// The card keys. A pick is a card in a zone; tapping a lit key always takes one pick back.
class Keys {
  // With `zonesApart`, a card may be in several zones, and the keys show one zone at a time.
  constructor(onChange, zonesApart = false) {
    this.zonesApart = zonesApart;
    this.picks = [];
    this.zone = "";
    this.buttons = [...document.querySelectorAll(".key[data-card]")];
    this.another = document.getElementById("another");
    this.another?.addEventListener("click", () => this.wantAnother(!this.wantsAnother));
    document.getElementById("keys").addEventListener("click", ({ target }) => {
      if (!target.dataset.card) return;
      this.tap(target);
      onChange();
    });
  }

  wantAnother(wanted) {
    this.wantsAnother = wanted;
    this.another?.setAttribute("aria-pressed", wanted);
  }

  picksOn(key, zone = this.zone) {
    return this.picks.filter((pick) => pick.key === key && (!this.zonesApart || pick.zone === zone));
  }

  hasRoom(key, zone = this.zone) {
    return this.picksOn(key, zone).length < Number(this.buttons[key].dataset.copies);
  }

  tap(button) {
    const key = this.buttons.indexOf(button);
    const own = this.picksOn(key);
    if (own.length && !this.wantsAnother) {
      const last = own.filter((pick) => pick.zone === this.zone).pop() ?? own.pop();
      this.picks = this.picks.filter((pick) => pick !== last);
    } else if (this.hasRoom(key)) {
      this.picks.push({ key, card: button.dataset.card, zone: this.zone });
    }
    this.wantAnother(false);
  }

  cards(zone) {
    return this.picks.filter((pick) => pick.zone === zone).map((pick) => pick.card);
  }

  // Jokers have two keys, so a card goes to whichever of its keys holds the fewest.
  keyFor(card, zone) {
    const load = (key) => this.picksOn(key, zone).length;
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

  // An entry that was typed may hold too many copies. They are kept, to be tapped away.
  load(zones) {
    this.picks = [];
    for (const [zone, cards] of Object.entries(zones)) {
      for (const card of cards) {
        const key = this.keyFor(card, zone);
        if (key !== undefined) this.picks.push({ key, card, zone });
      }
    }
  }

  // `zones` gives each zone's mark and spoken name; `claims` who else has entered each card.
  draw(zones, claims = {}, faulty = [], doubtful = []) {
    const unshown = structuredClone(claims);
    this.buttons.forEach((button, key) => {
      const { card, copies, name } = button.dataset;
      const own = this.picksOn(key).map((pick) => pick.zone);
      const others = unshown[card]?.splice(0, Number(copies)) ?? [];
      const claimed = others.length >= Number(copies);
      button.setAttribute("aria-pressed", own.length > 0);
      button.dataset.zone = own.at(-1) ?? "";
      button.dataset.mark = own.map((zone) => zones[zone].mark).join("") || others.map((other) => [...other][0]).join("");
      const doubted = doubtful.includes(card) && own.length > 0;
      if (doubted) button.dataset.mark += "?";
      button.classList.toggle("doubtful", doubted);
      button.classList.toggle("claimed", claimed);
      button.classList.toggle("faulty", faulty.includes(card));
      const spoken = [name, ...own.map((zone) => zones[zone].name), ...others.map((other) => `entered by ${other}`)];
      button.setAttribute("aria-label", spoken.join(", ") + (doubted ? ", check this one" : ""));
    });
  }
}
