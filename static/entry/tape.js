// The adding tape: a row for each player, and a number pad of its own.
class Tape {
  static ZONES = { total: "total", table: "on the table", hand: "in hand" };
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
    const startsTerm = key.startsWith("+") || this.isTermDone;
    return text + (startsTerm && endsInNumber ? " + " : "") + key.replace("+", "");
  }

  edited() {
    const { player, zone } = this.field.dataset;
    this.sheet.edit({ tapes: { ...this.drafts.shown(player).tapes, [zone]: this.field.value } });
  }

  // The player's other half, or else the next player who has nothing yet.
  get next() {
    return this.fields.slice(this.fields.indexOf(this.field) + 1).find(({ dataset: { player }, value }) => {
      const isWanted = player === this.sheet.player || this.sheet.isForAll;
      return isWanted && !value && this.drafts.entry(player).isMissing;
    });
  }

  get label() {
    const { player, zone } = this.next?.dataset ?? {};
    if (player) return `Next: ${player === this.sheet.player ? Tape.ZONES[zone] : this.drafts.entry(player).name}`;
    const [only, ...others] = Object.values(this.changed);
    return only?.points === undefined || others.length ? "Save" : `Save ${signed(only.points)}`;
  }

  // By player. An empty row is left as it is.
  get changed() {
    const written = (tapes) => this.zones.map((zone) => (tapes[zone] ?? "").replaceAll("−", "-").replace(/ ?\+ ?$/, "").trim());
    const rows = this.drafts.players.flatMap(({ id }) => {
      const draft = this.drafts.draft(id);
      const texts = written(draft.tapes);
      if (!texts.some(Boolean) || `${texts}` === `${written(this.drafts.entry(id).tapes)}`) return [];
      const tapes = Object.fromEntries(this.zones.map((zone, at) => [zone, texts[at]]));
      return [[id, { ...draft, way: this.sheet.way, tapes, points: tapes.total && Tape.sum(tapes.total) }]];
    });
    return Object.fromEntries(rows);
  }

  // Marks the first field that is not a sum, and says whether there was none.
  check(fields = this.fields) {
    const endsInMinus = ({ value }) => /[−-] ?$/.test(value);
    const faulty = fields.find((field) => field.value.trim() && (endsInMinus(field) || Tape.sum(field.value) === undefined));
    if (!faulty) return true;
    const { player, zone } = faulty.dataset;
    const message = endsInMinus(faulty) ? "Nothing follows that minus. For a score below zero, put it first." : "That is not a sum. Write it like 30 + 27 − 19.";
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
    for (const row of $("tapes").children) row.querySelector("button")?.setAttribute("aria-pressed", drafts.out === row.dataset.player);
    $("apart").hidden = !drafts.round.apart.length;
    $("apart").textContent = sheet.way === "sums" ? "Give whole scores instead" : drafts.round.apart.length > 1 ? "Give table and hand apart" : "Give only the hands";
  }

  drawField(field) {
    const { player, zone } = field.dataset;
    const { tapes, cards, refusal } = this.drafts.shown(player);
    const { isMissing, said, isWaiting } = this.drafts.entry(player);
    const value = (tapes[zone] ?? "").replaceAll("-", "−");
    if (field.value.replaceAll("-", "−") !== value) field.value = value;
    const hasCards = !cards || (zone === "total" ? [...cards.table, ...cards.hand] : cards[zone]).length;
    const other = isMissing || zone !== "total" ? "" : isWaiting || said.includes("total") ? "entered" : "entered apart";
    field.placeholder = hasCards ? "entered as cards" : other || (zone === "total" ? "to enter" : Tape.ZONES[zone]);
    field.classList.toggle("current", field === this.field);
    field.setAttribute("aria-invalid", refusal?.field === `${zone}-${player}`);
    const sum = Tape.sum(value);
    field.nextElementSibling.textContent = `${sum ?? ""}`.replace("-", "−");
    field.nextElementSibling.classList.toggle("negative", sum < 0);
  }

  row({ id, name }) {
    const { scoring } = this.drafts.round;
    const row = make("div", { className: "tape" }, make("strong", {}, make("bdi", {}, name)));
    row.dataset.player = id;
    for (const zone of this.zones) {
      const field = make("input", { inputMode: "none", autocomplete: "off" });
      Object.assign(field.dataset, { player: id, zone });
      field.setAttribute("aria-label", `${name}: ${Tape.ZONES[zone]}`);
      row.append(field, make("b", { className: "points" }));
    }
    const did = scoring === "gin" ? "Knocked" : "Out";
    row.appendChild(make("button", { type: "button" }, did)).setAttribute("aria-label", `${did}: ${name}`);
    return row;
  }
}
