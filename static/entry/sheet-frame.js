// What surrounds every way to enter: the title, the players, the ways and the buttons.
class SheetFrame {
  constructor(sheet) {
    this.sheet = sheet;
    $("player").addEventListener("change", ({ target }) => sheet.show({ player: target.value }));
    $("ways").addEventListener("click", ({ target }) => {
      if (target.id === "photo") sheet.keypad.takePhoto();
      if (target.dataset.way || target.id === "photo") sheet.choose(target.dataset.way ?? "keypad");
    });
    $("next-photo").addEventListener("click", () => $("photo").click());
    $("save").addEventListener("click", (event) => this.save(event));
    $("knock").addEventListener("click", (event) => this.save(event, true));
    $("board").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      event.preventDefault();
      if (event.target.dataset.field && event.target.dataset.field !== "hand") $("typing").querySelector("[data-field=hand]").focus();
      else sheet.save();
    });
    $("wild").addEventListener("click", ({ target: { value: rank } }) => rank && saving.wild(sheet, Number(rank)));
    hear("entering", (who) => { this.entering = who; if (sheet.isOpen) this.drawPlayers(); });
    for (const name of ["input", "pointerdown"]) $("board").addEventListener(name, doubleTaps.forget);
  }

  save(tap, knocks) {
    // On the tape, a second tap may be meant to pass over a row.
    if (!(this.sheet.isOnTape && this.sheet.tape.next)) doubleTaps.beware(tap);
    this.sheet.save(knocks);
  }

  showPane() {
    const { isOpen } = this.sheet;
    $("editor").hidden = !isOpen;
    document.body.classList.toggle("entering", isOpen);
    $("news").replaceChildren();
    if (isOpen) $("notes").append($("notices"));
    else $("controls").before($("notices"));
    (isOpen ? $("editor") : document.querySelector("main")).focus();
    if (!isOpen) document.title = "Scores · Scorekeeper";
  }

  draw() {
    const { drafts: { round }, way, isOnTape } = this.sheet;
    document.title = `Round ${round.number} · Scorekeeper`;
    $("editor-title").textContent = `Round ${round.number}`;
    $("ways").hidden = round.scoring === "totals";
    for (const tab of $("ways").querySelectorAll("[data-way]")) tab.setAttribute("aria-pressed", tab.dataset.way === (isOnTape ? "tape" : way));
    $("jokers-only").hidden = !round.copies.JK;
    this.drawPlayers();
    this.drawButtons();
  }

  drawPlayers() {
    const { drafts, player, isOnTape } = this.sheet;
    const { entries, round } = drafts;
    const names = JSON.stringify(entries.map(({ id, name }) => [id, name]));
    if (names !== this.names) $("player").replaceChildren(...entries.map(({ id, name }) => new Option(name, id)));
    this.names = names;
    $("player").value = player;
    const others = entries.filter(({ id, isAway }) => id !== player && !isAway);
    const done = others.filter(({ isMissing }) => !isMissing);
    const busy = others.filter(({ id, isMissing }) => isMissing && this.entering?.has(`${round.id} ${id}`) && !drafts.draft(id));
    const named = [...done.map(({ name }) => `${name} ✓`), ...busy.map(({ name }) => `${name} entering…`)].join(" · ");
    $("others").textContent = isOnTape ? "" : named.length + drafts.entry(player).name.length > 24 ? `${done.length}/${others.length} ✓` : named;
  }

  drawButtons() {
    if (!this.sheet.isOpen) return;
    const { isStranded, isOnTape, isForAll, asksWild, drafts, player, way, tape, keypad } = this.sheet;
    setText($("save"), isStranded ? `Move to the new round ${rounds.current().number}` : (isOnTape ? tape : keypad).label);
    const isGin = drafts.round.scoring === "gin";
    const mayBeOut = isOnTape ? drafts.entry(drafts.out) && !tape.next : !keypad.holdsCards;
    setText($("knock"), isGin ? "I knocked" : "Out at once");
    $("knock").hidden = isStranded || (isGin ? isOnTape : !(drafts.round.ending.at_once != null && mayBeOut));
    // On a shared phone, one player's photo leads to the next one's.
    const isPhotoNext = Boolean(keypad.isPhotographing && isForAll && way === "keypad" && keypad.isEmpty && !isStranded && !connection.isCut);
    setText($("next-photo"), `Photo for ${drafts.entry(player).name}`);
    $("next-photo").hidden = !isPhotoNext;
    $("save").classList.toggle("primary", !isPhotoNext);
    // Until a photo's cards arrive, Save would enter an empty hand.
    $("save").disabled = $("knock").disabled = Boolean(keypad.photo?.request) || (asksWild && !isStranded);
  }
}
