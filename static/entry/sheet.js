// The sheet on which a round is entered: which round, player and way are open, and what Save does.
const sheet = {
  isOpen: false,

  start() {
    this.preview = new Preview(this);
    this.keypad = new Keypad(this);
    this.typing = new Typing(this, this.keypad.keys);
    this.tape = new Tape(this);
    this.notes = new Notes(this);
    this.frame = new SheetFrame(this);
    this.route = new SheetRoute(this);
    this.listen();
    $("plain")?.remove();
    rounds.remember(JSON.parse($("editor").dataset.round ?? "null"));
    this.route.followAddress();
  },

  get isOnTape() { return this.way === "sums" || this.way === "totals"; },
  get asksWild() { return this.drafts.round.asksWild && !this.isOnTape; },

  // A deleted round, or the next one of a game that has given way to another.
  get isStranded() {
    const { gameId, isStarted, isPosted } = this.drafts.round;
    return this.isGone || (gameId !== latest.facts.gameId && (!isStarted || (this.wasInPlay && !isPosted)));
  },

  open(round, query) {
    this.drafts = new Drafts(round, this.route.visit);
    const { entries } = this.drafts;
    const player = (this.drafts.entry(query.get("player")) ?? entries.find(({ isMissing }) => isMissing) ?? entries[0]).id;
    Object.assign(this, { isOpen: true, isGone: false, isLeaving: false, wasInPlay: round.gameId === latest.facts.gameId, player: null, way: null });
    this.isForAll = Boolean(query.get("all")) || round.scoring === "totals";
    this.frame.showPane();
    confirmation.show(null);
    this.show({ player, way: query.get("mode") });
    if (round.isPosted) this.catchUp();
  },

  close() {
    if (!this.isOpen) return;
    this.isOpen = false;
    question.cancel();
    this.keypad.photo?.stop();
    this.frame.showPane();
    tell("sheet-closed");
  },

  // With a save that was refused, unless that would take the keys from another player. Says whether it did.
  reopen({ round, entries }) {
    const [player] = Object.keys(entries);
    const isShown = this.isOpen && !this.isLeaving && round === this.drafts.round.id && player === this.player;
    if (!player || !rounds.find(round) || (this.isOpen && !isShown)) return false;
    if (isShown) this.show({ way: entries[player].way });
    else this.route.enter(rounds.find(round), new URLSearchParams({ player, mode: entries[player].way }));
    return true;
  },

  // Another player, another way, or both.
  show({ player = this.player, way }) {
    const { drafts } = this;
    const isNewPlayer = player !== this.player;
    drafts.takeRefused(player);
    const hasNothing = drafts.entry(player).isMissing && !drafts.draft(player);
    if (!["keypad", "text", "sums", "totals"].includes(way)) way = (hasNothing && this.way) || drafts.shown(player).way;
    if (drafts.round.scoring === "totals") way = "totals";
    if (way === "keypad" && !drafts.shown(player).cards) way = "text";
    Object.assign(this, { player, way });
    if (isNewPlayer || this.keypad.player !== player) this.keypad.open();
    this.keypad.player = player;
    $("editor").dataset.way = way;
    if (this.isOnTape) this.tape.open();
    else this.preview.ask();
    this.point(player);
  },

  point(player) {
    this.player = player;
    this.route.point(this.drafts.round, { player, mode: this.way, ...(this.isForAll && { all: 1 }) });
    this.draw();
  },

  async choose(way) {
    const { drafts, player } = this;
    if (way === "tape") {
      const given = Object.keys(drafts.shown(player).tapes).filter((zone) => drafts.shown(player).tapes[zone]);
      return this.isOnTape || this.show({ way: given.length ? (given.includes("total") ? "totals" : "sums") : drafts.round.tapeWay });
    }
    if (way === "keypad" && !drafts.shown(player).cards) {
      await this.preview.ask();
      if (!this.isOpen || player !== this.player) return;
      const cutOff = { message: "These cards cannot be read without a connection. Save them as they are, or write them like 8H 9H 10H." };
      if (!drafts.shown(player).cards) this.edit({ refusal: this.preview.reading?.unreadable ?? cutOff });
    }
    this.show({ way });
  },

  edit(changes) {
    this.drafts.edit(this.player, { way: this.way, ...changes });
    this.draw();
    if (changes.text) this.preview.ask();
  },

  // Newer cards take the place of a total on the tape, and of the sums for their zones.
  editCards(zones, changes) {
    const tapes = Object.entries(this.drafts.shown(this.player).tapes).filter(([zone]) => zone !== "total" && !zones.includes(zone));
    this.edit({ ...changes, tapes: Object.fromEntries(tapes) });
  },

  draw() {
    if (!this.isOpen) return;
    const { drafts, player } = this;
    if (this.way === "keypad" && !drafts.shown(player).cards) this.way = "text";
    const view = this.asksWild ? "wild" : this.isOnTape ? "tape" : this.way;
    $("editor").dataset.way = this.asksWild ? "wild" : this.way;
    ({ keypad: this.keypad, text: this.typing, tape: this.tape })[view]?.draw();
    this.notes.draw();
    this.frame.draw();
  },

  // The second button `knocks`: in gin that is a knock, and otherwise going out at once.
  async save(knocks = false) {
    const { drafts, player, tape } = this;
    if (this.isLeaving) return;
    if (this.isStranded) {
      drafts.moveTo(rounds.current());
      return this.open(rounds.current(), new URL(location.href).searchParams);
    }
    if (this.isOnTape) {
      if (tape.next) return tape.check([tape.field]) && tape.next.focus();
      // Cards are saved only where they can be seen.
      if (tape.hasOnlyCards) return this.show({ way: "keypad" });
      return tape.check() && (await saving.sums(this, tape, knocks)) && this.route.leave();
    }
    if (!(await saving.cards(this, knocks))) return;
    const seat = drafts.entries.findIndex(({ id }) => id === player);
    const next = this.isForAll && [...drafts.entries.slice(seat), ...drafts.entries].find(({ isMissing }) => isMissing);
    if (next) this.show({ player: next.id });
    else this.route.leave();
  },

  // The scorecard brings the rounds in play. Any other is asked for.
  async catchUp() {
    if (!this.isOpen) return;
    const { drafts } = this;
    const found = rounds.inPlay(drafts.round.id) ?? (await rounds.lookUp(drafts.round.id));
    if (!this.isOpen || drafts !== this.drafts) return;
    this.isGone = found === null;
    if (found) drafts.round = found;
    if (found?.isPosted) rounds.remember(found);
    if (!drafts.entry(this.player)) return this.show({ player: drafts.entries[0].id });
    if (this.isStranded && !drafts.players.length) {
      confirmation.show({ text: this.notes.whyStranded });
      return this.route.leave();
    }
    this.draw();
    if (!this.isOnTape) this.preview.ask();
  },

  listen() {
    let lastSave;
    for (const change of ["scorecard-changed", "reconnected"]) hear(change, () => this.catchUp());
    for (const change of ["outbox-changed", "cut-off"]) hear(change, () => queueMicrotask(() => this.draw()));
    hear("delivered", ({ save, revisions }) => {
      lastSave = save;
      if (save.round === this.drafts?.round.id) this.drafts.follow(revisions);
    });
    hear("submitting", (form) => { if (lastSave && form.matches(".toast")) Drafts.reopen(lastSave); });
  },
};
hear("scorecard-opened", () => sheet.start());
