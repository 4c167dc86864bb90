// The sheet on which a round is entered. It shares the scorecard's document, and has an address and
// a step in the browser's history of its own, so that Back and a reload work and need no request.
const sheet = {
  pane: $("sheet"),
  isOpen: false,

  start() {
    this.preview = new Preview(this);
    this.keypad = new Keypad(this);
    this.typing = new Typing(this, this.keypad.keys);
    this.tape = new Tape(this);
    this.notes = new Notes(this);
    this.listen();
    $("plain")?.remove();
    this.lookedUp = JSON.parse(this.pane.dataset.round ?? "null");
    this.followAddress();
  },

  get isOnTape() { return this.way === "sums" || this.way === "totals"; },
  get asksWild() { return this.drafts.round.asksWild && !this.isOnTape && !this.drafts.saves.some(({ route }) => route === "wild"); },

  // A deleted round, or the next one of a game that has given way to another.
  get isStranded() {
    const { gameId, isStarted, isPosted } = this.drafts.round;
    return this.isGone || (gameId !== scorecard.facts.gameId && (!isStarted || (this.wasInPlay && !isPosted)));
  },

  knownRound(id) { return [scorecard.facts.rounds[id], this.lookedUp].find((round) => round && round.id === id); },
  roundIdIn(address) { return address.pathname.match(/\/rounds\/([^/]+)\/enter\/?$/)?.[1]; },

  followAddress() {
    const address = new URL(location.href);
    const id = this.roundIdIn(address);
    if (!id) this.close();
    else if (this.knownRound(id)) this.open(this.knownRound(id), address.searchParams);
    else location.reload();
  },

  enter(round, query) {
    const state = { visit: randomId(), isOverScores: !this.isOpen || history.state?.isOverScores };
    history[this.isOpen ? "replaceState" : "pushState"](state, "");
    this.open(round, query);
  },

  open(round, query) {
    if (!history.state?.visit) history.replaceState({ visit: randomId() }, "");
    this.drafts = new Drafts(round, history.state.visit);
    const { entries } = this.drafts;
    const player = (this.drafts.entry(query.get("player")) ?? entries.find(({ isMissing }) => isMissing) ?? entries[0]).id;
    Object.assign(this, { isOpen: true, isGone: false, isLeaving: false, wasInPlay: round.gameId === scorecard.facts.gameId, player: null, way: null });
    this.isForAll = Boolean(query.get("all")) || round.scoring === "totals";
    this.showPane();
    this.pane.focus();
    confirmation.show(null);
    this.show({ player, way: query.get("mode") });
  },

  close() {
    if (!this.isOpen) return;
    this.isOpen = false;
    saving.cancel();
    this.keypad.photo?.stop();
    this.showPane();
    document.title = "Scores · Scorekeeper";
    document.querySelector("main").focus();
  },

  showPane() {
    this.pane.hidden = !this.isOpen;
    document.body.classList.toggle("entering", this.isOpen);
    if (this.isOpen) $("notes").append($("notices"));
    else $("controls").before($("notices"));
  },

  leave() {
    if (this.isLeaving) return;
    this.isLeaving = true;
    if (history.state?.isOverScores) return history.back();
    history.replaceState(null, "", document.body.dataset.link);
    this.close();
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
    this.pane.dataset.way = way;
    if (this.isOnTape) this.tape.open();
    else this.preview.ask();
    this.point(player);
  },

  point(player) {
    this.player = player;
    const query = new URLSearchParams({ player, mode: this.way, ...(this.isForAll && { all: 1 }) });
    history.replaceState(history.state, "", `${document.body.dataset.link}/rounds/${this.drafts.round.id}/enter?${query}`);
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
    this.pane.dataset.way = this.asksWild ? "wild" : this.way;
    document.title = `Round ${drafts.round.number} · Scorekeeper`;
    $("sheet-title").textContent = `Round ${drafts.round.number}`;
    $("ways").hidden = drafts.round.scoring === "totals";
    for (const tab of $("ways").querySelectorAll("[data-way]")) tab.setAttribute("aria-pressed", tab.dataset.way === (this.isOnTape ? "tape" : this.way));
    $("jokers-only").hidden = !drafts.round.copies.JK;
    ({ keypad: this.keypad, text: this.typing, tape: this.tape })[view]?.draw();
    this.drawPlayers();
    this.notes.draw();
    this.drawButtons();
  },

  drawPlayers() {
    const { entries, round } = this.drafts;
    const names = JSON.stringify(entries.map(({ id, name }) => [id, name]));
    if (names !== this.names) $("player").replaceChildren(...entries.map(({ id, name }) => new Option(name, id)));
    this.names = names;
    $("player").value = this.player;
    const others = entries.filter(({ id, isAway }) => id !== this.player && !isAway);
    const done = others.filter(({ isMissing }) => !isMissing);
    const busy = others.filter(({ id, isMissing }) => isMissing && this.entering?.has(`${round.id} ${id}`) && !this.drafts.draft(id));
    const named = [...done.map(({ name }) => `${name} ✓`), ...busy.map(({ name }) => `${name} entering…`)].join(" · ");
    $("others").textContent = this.isOnTape ? "" : named.length + this.drafts.entry(this.player).name.length > 24 ? `${done.length}/${others.length} ✓` : named;
  },

  drawButtons() {
    if (!this.isOpen) return;
    const { isStranded, isOnTape } = this;
    $("save").textContent = isStranded ? `Move to the new round ${this.currentRound.number}` : (isOnTape ? this.tape : this.keypad).label;
    $("knock").hidden = this.drafts.round.scoring !== "gin" || isOnTape || isStranded;
    // Until a photo's cards arrive, Save would enter an empty hand.
    $("save").disabled = $("knock").disabled = Boolean(this.keypad.photo?.request) || (this.asksWild && !isStranded);
  },

  get currentRound() { return scorecard.facts.rounds[scorecard.facts.current]; },

  async save(knocks = false) {
    const { drafts, player, tape } = this;
    if (this.isLeaving) return;
    if (this.isStranded) {
      drafts.moveTo(this.currentRound);
      return this.open(this.currentRound, new URL(location.href).searchParams);
    }
    if (this.isOnTape) {
      if (tape.next) return tape.check([tape.field]) && tape.next.focus();
      // Cards are saved only where they can be seen.
      if (tape.hasOnlyCards) return this.show({ way: "keypad" });
      return tape.check() && (await saving.sums(this, tape)) && this.leave();
    }
    if (!(await saving.cards(this, this.keypad.points, knocks))) return;
    const seat = drafts.entries.findIndex(({ id }) => id === player);
    const next = this.isForAll && [...drafts.entries.slice(seat), ...drafts.entries].find(({ isMissing }) => isMissing);
    if (next) this.show({ player: next.id });
    else this.leave();
  },

  // The scorecard brings the rounds in play. Any other is asked for.
  async catchUp() {
    if (!this.isOpen) return;
    const { drafts } = this;
    const found = scorecard.facts.rounds[drafts.round.id] ?? (await this.lookUp(drafts.round.id));
    if (!this.isOpen || drafts !== this.drafts) return;
    this.isGone = found === null;
    if (found) drafts.round = found;
    if (!drafts.entry(this.player)) return this.show({ player: drafts.entries[0].id });
    if (this.isStranded && !drafts.players.length) {
      confirmation.show({ text: this.notes.whyStranded });
      return this.leave();
    }
    this.draw();
    if (!this.isOnTape) this.preview.ask();
  },

  // Null if it is gone, and undefined if there is no telling.
  async lookUp(id) {
    try {
      const response = await fetch(`${document.body.dataset.link}/rounds/${id}/enter`, { headers: { Accept: "application/json" } });
      const answer = await response.json();
      if (response.ok) return (this.lookedUp = answer);
      if (response.status === 404 && !answer.dead_link) return null;
    } catch { /* The next change or reconnection asks again. */ }
  },

  followLink(event) {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey) return;
    const address = new URL(link.href);
    const [awaitedRound, awaited] = link.querySelector("[data-awaited]")?.dataset.awaited.split(" ") ?? [];
    if (awaited) address.search = new URLSearchParams({ player: awaited });
    // A button that has not been renewed yet still means the round being played.
    const round = "current" in link.dataset ? this.currentRound : scorecard.facts.rounds[awaitedRound] ?? this.knownRound(this.roundIdIn(address));
    if (!round) return;
    event.preventDefault();
    this.enter(round, address.searchParams);
  },

  listen() {
    const DOUBLE_TAP = { ms: 400, px: 30 };
    const cameFromRound = /\/rounds\/[^/]+$/.test(document.referrer);
    let saveTap, lastSave;
    // After a save the second half of a double tap would land on whatever has taken its place.
    addEventListener("click", (event) => {
      const isSecondHalf = saveTap && event.detail && event.timeStamp - saveTap.timeStamp < DOUBLE_TAP.ms
        && Math.hypot(event.clientX - saveTap.clientX, event.clientY - saveTap.clientY) < DOUBLE_TAP.px;
      saveTap = !isSecondHalf && event.target.matches("#save, #knock") && !(this.isOnTape && this.tape.next) && event;
      if (!isSecondHalf) return;
      event.preventDefault();
      event.stopPropagation();
    }, true);
    for (const name of ["input", "pointerdown"]) $("board").addEventListener(name, () => { saveTap = null; });

    document.addEventListener("click", (event) => this.followLink(event));
    addEventListener("popstate", () => this.followAddress());
    $("leave").addEventListener("click", () => (cameFromRound && !history.state?.isOverScores ? history.back() : this.leave()));
    $("player").addEventListener("change", ({ target }) => this.show({ player: target.value }));
    $("ways").addEventListener("click", ({ target }) => {
      if (target.dataset.way || target.id === "photo") this.choose(target.dataset.way ?? "keypad");
    });
    $("save").addEventListener("click", () => this.save());
    $("knock").addEventListener("click", () => this.save(true));
    $("board").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      event.preventDefault();
      this.save();
    });
    $("wild").addEventListener("click", ({ target: { value: rank } }) => {
      const fields = { rank, version: document.body.dataset.version };
      if (rank) outbox.add({ round: this.drafts.round.id, route: "wild", name: "The wild rank", entries: {}, fields });
    });

    hear("scorecard-changed", () => this.catchUp());
    hear("reconnected", () => this.catchUp());
    hear("outbox-changed", () => queueMicrotask(() => this.draw()));
    hear("entering", (who) => { this.entering = who; if (this.isOpen) this.drawPlayers(); });
    hear("delivered", ({ save, revisions }) => {
      lastSave = save;
      if (save.round === this.drafts?.round.id) this.drafts.follow(revisions);
    });
    addEventListener("submit", ({ target, defaultPrevented }) => { if (lastSave && target.matches(".toast") && !defaultPrevented) Drafts.reopen(lastSave); });
    // A refused save comes back by itself, unless that would take the keys from another player.
    hear("refused", ({ round, entries, status }) => {
      const [player] = Object.keys(entries);
      const facts = this.knownRound(round);
      if (!player || status === 404 || !facts || this.isLeaving && this.isOpen) return;
      if (!this.isOpen) this.enter(facts, new URLSearchParams({ player, mode: entries[player].way }));
      else if (round === this.drafts.round.id && this.player in entries) this.show({ way: entries[this.player].way });
    });
  },
};
sheet.start();
