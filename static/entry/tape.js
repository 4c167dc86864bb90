// The adding tape: a row for each player, and a number pad of its own.
class Tape {
  static OPERATOR = / ?[+−-] ?$/;

  // Undefined unless it is a sum. An operator at its end is still being typed.
  static sum(text) {
    const plain = text.trim().replace(Tape.OPERATOR, "").replace(/[−–]/g, "-").replace(/\s*([+-])\s*/g, "$1");
    if (/^[+-]?\d+([+-]\d+)*$/.test(plain)) return plain.match(/[+-]?\d+/g).reduce((sum, term) => sum + Number(term), 0);
  }

  constructor(sheet) {
    this.sheet = sheet;
    // The field keeps the focus, and so its caret.
    $("digits").addEventListener("mousedown", (event) => event.preventDefault());
    $("digits").addEventListener("click", ({ target }) => { if (target.dataset.key) this.press(target.dataset.key); });
    $("apart").addEventListener("click", () => sheet.show({ way: sheet.way === "sums" ? "totals" : "sums" }));
    $("tapes").addEventListener("focusin", ({ target }) => { if (target.dataset.zone) this.moveTo(target); });
    $("tapes").addEventListener("input", () => this.edited());
    $("tapes").addEventListener("click", ({ target }) => {
      const row = target.closest(".tape");
      if (target.matches("button")) {
        sheet.drafts.sayOut(sheet.drafts.out === row.dataset.player ? "" : row.dataset.player);
        sheet.draw();
      } else if (row && !target.matches("input")) row.querySelector("input").focus();
    });
  }

  get drafts() { return this.sheet.drafts; }
  get zones() { return this.sheet.way === "sums" ? this.drafts.round.apart : ["total"]; }
  get fields() { return [...$("tapes").querySelectorAll("input")]; }

  title(zone) {
    return { total: "total", table: "on the table", hand: this.drafts.round.scoring === "gin" ? "deadwood" : "in hand" }[zone];
  }

  open() {
    this.field = null;
    this.draw();
    this.field.focus({ preventScroll: true });
  }

  moveTo(field) {
    this.field = field;
    this.isTermDone = false;
    this.sheet.point(field.dataset.player);
    field.closest(".tape").scrollIntoView({ block: "nearest" });
  }

  press(key) {
    const { field } = this;
    const [before, after] = [field.value.slice(0, field.selectionStart), field.value.slice(field.selectionEnd)];
    const hasSelection = before + after !== field.value;
    const typed = key === "erase" && hasSelection ? before : this.after(before, key);
    this.isTermDone = /^\+\d/.test(key);
    field.value = typed + after;
    field.setSelectionRange(typed.length, typed.length);
    if (!after) field.scrollLeft = field.scrollWidth;
    this.edited();
  }

  after(text, key) {
    const stem = text.replace(Tape.OPERATOR, "");
    const endsInNumber = Boolean(text) && stem === text;
    if (key === "erase") return endsInNumber ? text.slice(0, -1) : stem;
    if (key === "+" || key === "−") return stem ? `${stem} ${key} ` : key.replace("+", "");
    const isQuick = key.startsWith("+");
    const operator = this.isCountingDown ? " − " : " + ";
    return text + ((isQuick || this.isTermDone) && endsInNumber ? operator : "") + key.replace("+", "");
  }

  // After a minus the quick keys take away, and say so, until the player says plus.
  get isCountingDown() {
    return /[−-] ?\d*$/.test(this.field.value.slice(0, this.field.selectionStart));
  }

  edited() {
    const { player, zone } = this.field.dataset;
    const { tapes, text, cards } = this.drafts.shown(player);
    const sum = Tape.sum(this.field.value);
    // The keys and the text show a half that has no cards as its sum.
    const half = zone !== "total" && cards && !cards[zone].length && { text: { ...text, [zone]: sum >= 0 ? `${sum} points` : "" } };
    this.sheet.edit({ tapes: { ...tapes, [zone]: this.field.value }, ...half });
  }

  // The player's other half, or else the next player who has nothing yet.
  get next() {
    return this.fields.slice(this.fields.indexOf(this.field) + 1).find(({ dataset: { player, zone }, value }) => {
      const isWanted = player === this.sheet.player || this.sheet.isForAll;
      const hasNoHand = zone === "hand" && this.zones.length > 1 && player === this.drafts.out;
      return isWanted && !value && !hasNoHand && this.drafts.entry(player).isMissing && !this.otherForm(player);
    });
  }

  get label() {
    const { player, zone } = this.next?.dataset ?? {};
    if (player) return `Next: ${player === this.sheet.player ? this.title(zone) : this.drafts.entry(player).name}`;
    const [only, ...others] = Object.values(this.changed);
    return only?.points === undefined || others.length ? "Save" : `Save ${signed(only.points)}`;
  }

  // What a player's row holds under the other way, whole or apart, while it is empty under this one.
  otherForm(player) {
    const given = Object.entries(this.drafts.shown(player).tapes).filter(([, text]) => Tape.sum(text) !== undefined);
    return given.length && !given.some(([zone]) => this.zones.includes(zone)) ? Object.fromEntries(given) : null;
  }

  // By player. An empty row is left as it is.
  get changed() {
    const rows = this.drafts.players.flatMap(({ id }) => {
      const draft = this.drafts.draft(id);
      const other = this.otherForm(id);
      const zones = other ? Object.keys(other) : this.zones;
      const written = (tapes) => zones.map((zone) => [zone, (tapes[zone] ?? "").replaceAll("−", "-").replace(/ ?\+ ?$/, "").trim()]);
      const tapes = Object.fromEntries(written(draft.tapes));
      if (!Object.values(tapes).some(Boolean) || `${written(tapes)}` === `${written(this.drafts.entry(id).tapes)}`) return [];
      return [[id, { ...draft, read: undefined, way: tapes.total ? "totals" : "sums", tapes, points: tapes.total && Tape.sum(tapes.total) }]];
    });
    return Object.fromEntries(rows);
  }

  hasUnsavedCards(player) {
    const { cards } = this.drafts.shown(player);
    return JSON.stringify(cards) !== JSON.stringify(this.drafts.entry(player).cards);
  }

  get hasOnlyCards() {
    return this.hasUnsavedCards(this.sheet.player) && !Object.keys(this.changed).length && this.drafts.out === this.drafts.savedOut;
  }

  faultOf({ value, dataset: { player, zone } }) {
    if (!value.trim()) {
      const isEmptied = this.drafts.entry(player).tapes[zone] && !Object.values(this.drafts.shown(player).tapes).some(Boolean);
      return isEmptied && !this.hasUnsavedCards(player) && "A saved score cannot be left empty. Give a number, or undo it in History.";
    }
    if (/[−-] ?$/.test(value)) return "Nothing follows that minus. For a score below zero, put it first.";
    if (Tape.sum(value) === undefined) return "That is not a sum. Write it like 30 + 27 − 19.";
    return zone !== "total" && Tape.sum(value) < 0 && "Give what these cards add up to, without a minus.";
  }

  // Marks the first field that is not a sum, and says whether there was none.
  check(fields = this.fields) {
    const faulty = fields.find((field) => this.faultOf(field));
    if (!faulty) return true;
    const { player, zone } = faulty.dataset;
    const message = this.faultOf(faulty);
    faulty.focus();
    this.sheet.edit({ refusal: { message, field: `${zone}-${player}` } });
    return false;
  }

  draw() {
    const { drafts, zones, sheet } = this;
    const players = drafts.entries.filter(({ id, isAway }) => !isAway || id === sheet.player || drafts.draft(id));
    const layout = JSON.stringify([zones, drafts.round.scoring, players.map(({ id, name }) => [id, name])]);
    if (layout !== this.layout) $("tapes").replaceChildren(...players.map((player) => this.row(player)));
    this.layout = layout;
    if (!this.field?.isConnected) this.field = this.fields.find(({ dataset }) => dataset.player === sheet.player);
    for (const field of this.fields) this.drawField(field);
    for (const row of $("tapes").children) row.querySelector("button").setAttribute("aria-pressed", drafts.out === row.dataset.player);
    for (const key of $("digits").querySelectorAll("[data-key^='+']:not([data-key='+'])")) {
      setText(key, key.dataset.key.replace("+", this.isCountingDown ? "−" : "+"));
    }
    $("apart").hidden = !drafts.round.apart.length;
    setText($("apart"), sheet.way === "sums" ? "Give whole scores instead" : drafts.round.apart.length > 1 ? "Give table and hand apart" : "Give only the hands");
  }

  drawField(field) {
    const { player, zone } = field.dataset;
    const { tapes, refusal } = this.drafts.shown(player);
    const value = withMinus(tapes[zone] ?? "");
    if (withMinus(field.value) !== value) field.value = value;
    field.placeholder = this.placeholder(player, zone);
    field.classList.toggle("current", field === this.field);
    field.setAttribute("aria-invalid", refusal?.field === `${zone}-${player}`);
    const sum = Tape.sum(value);
    const label = zone === "total" || sum === undefined ? "" : make("small", {}, `${this.title(zone).split(" ").pop()} `);
    field.nextElementSibling.replaceChildren(label, withMinus(sum ?? ""));
    field.nextElementSibling.classList.toggle("negative", sum < 0);
  }

  placeholder(player, zone) {
    const { cards } = this.drafts.shown(player);
    const other = Object.entries(this.otherForm(player) ?? {}).map(([each, text]) => `${withMinus(Tape.sum(text))} ${this.title(each)}`);
    if (other.length) return zone === this.zones[0] ? other.join(", ") : "";
    if (cards && !(zone === "total" ? [...cards.table, ...cards.hand] : cards[zone]).length) {
      return zone === "total" && this.drafts.entry(player).isMissing ? "to enter" : this.title(zone);
    }
    if (this.hasUnsavedCards(player)) return "cards, not saved yet";
    return zone === "total" && cards && !cards.hand.length ? "cards, none in hand" : "entered as cards";
  }

  row({ id, name }) {
    const { scoring } = this.drafts.round;
    const row = make("div", { className: "tape" }, make("strong", {}, make("bdi", {}, name)));
    row.dataset.player = id;
    for (const zone of this.zones) {
      const field = make("input", { inputMode: "none", autocomplete: "off" });
      Object.assign(field.dataset, { player: id, zone });
      field.setAttribute("aria-label", `${name}: ${this.title(zone)}`);
      row.append(field, make("b", { className: "points" }));
    }
    const did = scoring === "gin" ? "Knocked" : "Out";
    row.appendChild(make("button", { type: "button" }, did)).setAttribute("aria-label", `${did}: ${name}`);
    return row;
  }
}
