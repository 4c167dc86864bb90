// A photo of one player's cards. Accepting it lights the keys; only Save scores them.
class EntryPhoto {
  constructor(keypad) {
    const { sheet, keys } = keypad;
    Object.assign(this, { keypad, sheet, keys });
    this.reading = new PhotoReading(keypad.camera, { onBusy: () => sheet.frame.drawButtons(), onRead: (groups, html) => this.offer(groups, html) });
    this.open();
  }

  get request() { return this.reading.request; }

  // The groups, though never the picture, outlast Back and a reload until they are accepted.
  open() {
    this.stop();
    // For each lit card that came from a photo, whether the read was doubtful.
    this.doubtful = this.keypad.shown.doubtful ?? {};
    const { drafts, player, isOpen } = this.sheet;
    const kept = saved.get(this.keypad.photoKey);
    if (kept && kept.revision !== drafts.entry(player).revision) this.keep(null);
    else if (kept && isOpen) this.offer(kept.groups);
  }

  stop() {
    this.reading.stop();
    this.review?.close();
  }

  keep(groups) {
    saved.set(this.keypad.photoKey, groups && { groups, revision: this.sheet.drafts.entry(this.sheet.player).revision });
  }

  // The sheet may have moved on while the camera was open.
  read(file, subject) {
    const { drafts, player, isOpen } = this.sheet;
    if (!isOpen || subject !== this.keypad.photoKey) return;
    this.review?.close();
    this.keep(null);
    this.reading.read(file, `${document.body.dataset.link}/rounds/${drafts.round.id}/photo?${new URLSearchParams({ player })}`);
  }

  offer(groups, html) {
    const { drafts, player } = this.sheet;
    const { revision, text, cards, tapes } = drafts.shown(player);
    const shown = { revision, text, cards, tapes };
    this.keep(groups);
    this.review = new PhotoReview({
      keys: this.keys,
      zones: { ...(drafts.round.scoring !== "gin" && { table: "Table" }), hand: "Hand" },
      onChange: (changed) => this.keep(changed),
      onCancel: () => this.keep(null),
      onRetake: () => this.keypad.takePhoto(),
      onAccept: (kept) => { this.keep(null); this.accept(kept, shown); },
    });
    const known = groups.filter(({ cards }) => cards.every((card) => this.keys.knows(card)));
    this.review.show(`${drafts.entry(player).name}’s cards`, known, html);
  }

  // It builds on what the player last saw, so Save asks before it replaces a newer entry.
  async accept(groups, shown) {
    if (groups.length && !this.sheet.drafts.draft(this.sheet.player)) this.sheet.edit(shown);
    await this.sheet.choose("keypad");
    if (this.sheet.way !== "keypad" || !groups.length) return;
    const before = { ...this.keypad.shown };
    const { added, moved, repeated, doubled } = this.light(groups);
    this.keypad.edited();
    this.pin(before, groups.flatMap(({ zone, melds }) => (zone === "table" ? melds : [])));
    const after = JSON.stringify(this.keypad.shown.text);
    this.keypad.isPhotographing = true;
    const undo = () => {
      this.reading.stop();
      const { text, cards, tapes } = before;
      if (JSON.stringify(this.keypad.shown.text) === after) return this.sheet.edit({ text, cards, tapes });
      // Whatever has been tapped since stays.
      this.keys.picks = this.keys.picks.filter((pick) => !added.includes(pick));
      for (const { card, zone } of moved) this.keys.add(card, zone);
      this.keypad.edited();
      this.writeTable(pins.keptFrom(before, this.keypad.cards.table));
    };
    const another = $("another").hidden ? "tap its key" : "use “2nd copy”";
    const said = [
      `${counted(sumOf(groups.map(({ cards }) => cards.length)), "card")} read.`,
      repeated.length && `Already in, so counted once: ${this.labels(repeated)}. For another, ${another}.`,
      moved.length && `Moved across: ${this.labels(moved.map(({ card }) => card))}.`,
      doubled.length && `Now both on the table and in hand: ${this.labels(doubled)}.`,
    ];
    this.reading.say(said.filter(Boolean).join(" "), "", button("Undo photo", undo, "inline"));
  }

  isWild(card) { return rounds.isWild(this.sheet.drafts.round, card); }

  // Each card of a group, with what its company says of it. Wilds are alike, so only that tells them apart.
  readsIn({ cards, zone, unsure }) {
    const zonesOf = (card) => this.keys.picks.filter((pick) => pick.card === card).map((pick) => pick.zone);
    const naturals = cards.filter((card) => !this.isWild(card));
    const isAmongNew = naturals.length > 0 && !naturals.some((card) => zonesOf(card).length);
    // Enough for a meld, all lit in the other zone: they have crossed, even where the deck has more copies.
    const across = cards.filter((card) => zonesOf(card).length && !zonesOf(card).includes(zone));
    return cards.map((card) => ({
      card, zone, isUnsure: unsure.includes(card), isAnother: isAmongNew && this.isWild(card), hasCrossed: across.length > 2 && across.includes(card),
    }));
  }

  // Photos may overlap, so a card is added only where its zone has too few of it.
  light(groups) {
    const { keys } = this;
    const [added, moved, doubled] = [[], [], []];
    const unmatched = [...keys.picks];
    const take = (isIt) => (unmatched.some(isIt) ? unmatched.splice(unmatched.findIndex(isIt), 1)[0] : null);
    const hasAnother = ({ card, zone }) => keys.hasRoom(keys.keyFor(card, zone), zone);
    const isLit = (read) => !(read.isAnother && hasAnother(read)) && take((pick) => pick.card === read.card && pick.zone === read.zone);
    const reads = groups.flatMap((group) => this.readsIn(group));
    const repeated = reads.filter(isLit);
    for (const read of reads.filter((each) => !repeated.includes(each))) {
      const { card, zone } = read;
      const twin = take((pick) => pick.card === card && pick.zone !== zone);
      const moves = twin && (read.hasCrossed || !hasAnother(read));
      if (moves) {
        keys.picks = keys.picks.filter((other) => other !== twin);
        moved.push(twin);
      } else if (twin) doubled.push(card);
      this.doubtful[card] ||= read.isUnsure || doubled.includes(card);
      added.push(keys.add(card, zone));
    }
    return { added, moved, doubled, repeated: repeated.filter(hasAnother).map(({ card }) => card) };
  }

  // A meld that is in two photos is as the newer one shows it. One that is wholly new leaves other pins alone.
  pin(before, melds) {
    const { table } = this.keypad.cards;
    const faceOf = (word) => word.split("=")[0];
    const gone = before.cards.table.filter((card) => !table.includes(card));
    const bearsOn = (face) => (cards) => {
      const wasLit = cards.filter((card) => !this.isWild(card)).map((card) => before.cards.table.includes(card));
      return cards.length < 3 || (wasLit.includes(true) && (wasLit.includes(false) || cards.includes(face)));
    };
    const laid = melds.map((meld) => meld.split(" "));
    const earlier = pins.despite(before.text.table, gone).flatMap((word) => (
      pins.despite(word, laid.map((words) => words.map(faceOf)).filter(bearsOn(faceOf(word))).flat().filter((card) => card !== "JK"))));
    this.writeTable(pins.written(table, [...laid.flat(), ...earlier]));
  }

  // Melds that were typed stay as typed.
  writeTable(table) {
    const { text } = this.keypad.shown;
    if (!text.melds && !text.layoffs && table.includes("=")) this.sheet.edit({ text: { ...text, table } });
  }

  labels(cards) { return cards.map((card) => this.keys.label(card)).join(" "); }

  // Asks for a second look at some of the photos' cards, and returns them.
  flag(unplaced = []) {
    for (const card in this.doubtful) if (!this.keys.picks.some((pick) => pick.card === card)) delete this.doubtful[card];
    const read = Object.keys(this.doubtful);
    const unsure = read.filter((card) => this.doubtful[card]);
    const loose = read.filter((card) => unplaced.includes(card));
    const notes = [unsure.length && `Not sure of ${this.labels(unsure)}.`, loose.length && `In no meld so far: ${this.labels(loose)}.`].filter(Boolean);
    $("photo-flags").replaceChildren(...(notes.length ? withCards(`${notes.join(" ")} Tap a wrong card to remove it.`) : []));
    return [...unsure, ...loose];
  }
}
