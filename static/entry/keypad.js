// Entering by keys. It holds no rules: the server supplies each card's worth for a provisional sum,
// and its preview brings the melds and the exact one.
class Keypad {
  static SETTLE_MS = 250;

  constructor(sheet) {
    this.sheet = sheet;
    this.keys = new Keys({ onChange: () => this.edited(), onPreview: () => this.drawKeys() });
    this.camera = $("photo") && new Camera(() => new EntryPhoto(this));
    this.zones = [...document.querySelectorAll(".zone")];
    for (const zone of this.zones) zone.addEventListener("click", () => this.choose(zone.dataset.zone));
    $("remarks").addEventListener("click", ({ target }) => {
      const swap = target.closest("button")?.dataset.swap;
      if (swap) this.swap(...swap.split(" "));
    });
  }

  get round() { return this.sheet.drafts.round; }
  get shown() { return this.sheet.drafts.shown(this.sheet.player); }
  get cards() { return { table: this.keys.cards("table"), hand: this.keys.cards("hand") }; }
  get isEmpty() { return !this.keys.picks.length; }
  get photo() { return this.camera?.taker; }
  get photoKey() { return `photo ${this.round.id} ${this.sheet.player}`; }

  // Which cards are melds depends on the wild rank, so that is asked first.
  takePhoto() {
    if (!this.round.asksWild) this.camera.open(this.photoKey);
  }

  // For another player, or another round.
  open() {
    const { cards, zone, doubtful } = this.shown;
    const hasOnlyHand = cards && cards.hand.length && !cards.table.length;
    this.keys.zone = this.round.scoring !== "melds" ? "hand" : zone ?? (hasOnlyHand ? "hand" : "table");
    this.keys.wantAnother(false);
    if (this.photo) this.photo.open();
    else if (doubtful || saved.get(this.photoKey)) this.camera?.load().then(() => this.sheet.draw());
    for (const zone of this.zones) zone.lastElementChild.replaceChildren();
  }

  choose(zone) {
    const { drafts, player } = this.sheet;
    this.keys.zone = zone;
    if (drafts.draft(player)) drafts.keep(player, { ...drafts.draft(player), zone });
    this.sheet.draw();
  }

  swap(wrong, right) {
    const { table, hand } = this.cards;
    table[table.indexOf(wrong)] = right;
    this.keys.load({ table, hand });
    this.edited();
  }

  // Melds or a sum that were typed for the other zone stay as typed.
  edited() {
    if (!this.sheet.isOpen) return;
    const { cards, shown } = this;
    const changed = ["table", "hand"].filter((zone) => `${cards[zone]}` !== `${shown.cards[zone]}`);
    const text = { ...shown.text, ...(changed.includes("table") && { melds: "", layoffs: "" }) };
    for (const zone of changed) text[zone] = zone === "table" ? pins.keptFrom(shown, cards.table) : cards.hand.join(" ");
    this.sheet.editCards(changed, { text, cards, zone: this.keys.zone, notice: this.takenFromOtherZone, ...(this.photo && { doubtful: this.photo.doubtful }) });
  }

  // It is easily missed, since the player was not looking there.
  get takenFromOtherZone() {
    const other = this.keys.zone === "hand" ? "table" : "hand";
    const [before, now] = [this.shown.cards[other], this.cards[other]];
    const card = before.length > now.length && before.find((each, at) => each !== now[at]);
    if (!card) return "";
    const copy = this.round.copies[card] > 1 ? " For one in each, use “2nd copy”." : "";
    return `${this.keys.label(card)} was taken ${other === "table" ? "off the table" : "out of the hand"}.${copy}`;
  }

  get sums() {
    const worth = (zone, index) => this.shown.cards[zone].reduce((sum, card) => sum + (this.round.worth[card]?.[index] ?? 0), 0);
    return this.sheet.preview.reading?.sums ?? (this.shown.cards && { table: worth("table", 0), hand: worth("hand", 1) });
  }

  get points() {
    const { sums } = this;
    return sums && this.round.scoring !== "gin" ? sums.table + sums.hand : undefined;
  }

  get holdsCards() {
    const { text, cards } = this.shown;
    return cards?.hand.length ? !cards.hand.every((card) => "special" in this.keys.buttonOf(card).dataset) : text.hand;
  }

  get label() {
    if (this.points === undefined || this.sheet.asksWild || (this.shown.tapes.total && !this.sheet.drafts.draft(this.sheet.player))) return "Save";
    if (this.holdsCards) return `Save ${signed(this.points)}`;
    return this.round.floats ? "No cards left" : "I went out";
  }

  draw() {
    const { keys, sums } = this;
    keys.useDeck(this.round.copies, this.round.wild);
    if (!keys.isStroking && JSON.stringify(this.cards) !== JSON.stringify(this.shown.cards)) keys.load(this.shown.cards);
    this.drawKeys();
    for (const zone of this.zones) {
      const name = zone.dataset.zone;
      zone.hidden = name === "table" && this.round.scoring !== "melds" && !keys.cards(name).length;
      zone.firstElementChild.setAttribute("aria-pressed", name === keys.zone);
      setText(zone.querySelector("b"), sums[name] ? signed(sums[name]) : "");
    }
    this.drawLaid();
  }

  drawKeys() {
    const { drafts, player, preview } = this.sheet;
    const claims = {};
    for (const { id, name, cards } of drafts.entries) {
      for (const card of id === player || !cards ? [] : [...cards.table, ...cards.hand]) (claims[card] ??= []).push(name);
    }
    const zones = { table: "on the table", hand: "in hand" };
    this.keys.draw(zones, claims, preview.reading?.faulty, this.photo?.flag(preview.reading?.unplaced));
  }

  // The last melds stay for a moment, or every touch would make them flicker into a heap and back.
  drawLaid(isSettled = false) {
    const melds = this.sheet.preview.reading?.melds;
    const melding = this.round.scoring === "gin" ? "hand" : "table";
    clearTimeout(this.settling);
    for (const { dataset: { zone }, lastElementChild: laid } of this.zones) {
      const cards = this.keys.cards(zone);
      if (zone === melding && melds?.children.length) laid.replaceChildren(melds);
      else if (!cards.length) laid.replaceChildren(make("small", {}, this.advice(zone)), this.photoHint(zone));
      else if (zone !== melding || melds || isSettled || !laid.querySelector("ul")) laid.replaceChildren(this.keys.fan(cards));
      else this.settling = setTimeout(() => this.sheet.isOpen && this.drawLaid(true), Keypad.SETTLE_MS);
    }
  }

  photoHint(zone) {
    const isWanted = this.camera && this.isEmpty && zone === this.keys.zone && this.round.scoring !== "gin";
    return isWanted ? make("small", {}, "For a photo, fan your hand nearest you, below your melds.") : "";
  }

  advice(zone) {
    if (this.shown.text[zone]) return this.shown.text[zone];
    if (zone !== this.keys.zone) return `Tap here for cards ${zone === "hand" ? "left in hand" : "on the table"}.`;
    if (zone === "table") return "Stroke along a run or a set, or tap cards one by one.";
    return this.round.scoring === "gin" ? "Tap all of your cards, melded or not." : "Tap the cards left in your hand.";
  }
}
