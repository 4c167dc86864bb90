// A photo's groups, each with a button for every place that it could go. No tap moves a row.
class PhotoReview {
  static LEFT_OUT = "none";

  // `zones` names the places. `cardsOf` may draw a group in its own way, and call back when it changes it.
  constructor({ keys, zones, onAccept, onRetake, onChange = () => {}, onCancel = () => {}, cardsOf = () => null }) {
    Object.assign(this, { keys, zones, onAccept, onRetake, onChange, onCancel, cardsOf });
  }

  show(title, groups, html = "") {
    this.close();
    this.groups = groups;
    const end = (then) => (tap) => {
      doubleTaps.beware(tap);
      this.close();
      then(groups.filter(({ zone }) => zone !== PhotoReview.LEFT_OUT));
    };
    const back = button(make("i", { className: "icon" }), end(this.onCancel), "back");
    back.setAttribute("aria-label", "Back");
    this.count = make("p", { className: "count" });
    this.count.setAttribute("role", "status");
    const picture = make("div", { className: "picture", innerHTML: html });
    picture.querySelector(".thumbnail")?.addEventListener("click", () => picture.querySelector("dialog").showModal());
    this.drawings = [];
    const list = make("ul", { className: "groups" }, ...groups.map((group) => this.row(group)));
    const accept = button("Accept", end(this.onAccept), "primary");
    // A camera that is closed without a picture leaves this one in place.
    const retake = button("Retake", () => (connection.isCut ? setText(this.count, "No connection, so no new photo. Accept this one, or go back.") : this.onRetake()));
    const dialog = (this.dialog = make("dialog", { id: "photo-review", className: "page" },
      make("header", { className: "bar" }, back, make("h2", { id: "photo-title" }, title)),
      make("div", { className: "padded scrolls", tabIndex: -1 }, picture, this.count, list),
      make("p", { className: "actions" }, retake, accept)));
    dialog.setAttribute("aria-labelledby", "photo-title");
    dialog.onclose = () => this.dialog === dialog && (this.close(), this.onCancel());
    this.drawCount();
    document.body.appendChild(dialog).showModal();
    accept.focus();
    list.querySelector(".flagged")?.scrollIntoView({ block: "nearest" });
  }

  close() {
    const { dialog } = this;
    this.dialog = null;
    dialog?.close();
    dialog?.remove();
  }

  row(group) {
    const [laid, note] = [make("div", { className: "laid-out" }), make("p", {})];
    const changed = () => {
      for (const drawRow of this.drawings) drawRow();
      this.drawCount();
      this.onChange(this.groups);
    };
    const places = Object.entries({ ...this.zones, [PhotoReview.LEFT_OUT]: "Drop" }).map(([zone, label]) => (
      Object.assign(button(label, () => { Object.assign(group, { zone, isChosen: true }); changed(); }), { value: zone })));
    const choice = make("div", { className: "places" }, ...places);
    choice.setAttribute("role", "group");
    choice.setAttribute("aria-label", group.cards.map((card) => this.keys.buttonOf(card).dataset.name).join(", "));
    const row = make("li", {}, laid, choice, note);
    const draw = () => {
      row.dataset.zone = group.zone;
      row.classList.toggle("flagged", PhotoReview.isFlagged(group));
      for (const place of places) place.setAttribute("aria-pressed", place.value === group.zone);
      laid.replaceChildren(this.cardsOf(group, changed) ?? this.keys.fan(group.cards));
    };
    const unsure = group.unsure.map((card) => this.keys.label(card)).join(" ");
    note.append(
      make("span", { className: "doubt" }, group.doubt), " ",
      make("b", {}, ...withCards(unsure && `Not sure of ${unsure}.`)), " ",
      make("span", { className: "meaning" }, ...withCards(group.meaning)));
    draw();
    this.drawings.push(draw);
    return row;
  }

  static isFlagged({ doubt, isChosen }) { return Boolean(doubt) && !isChosen; }

  drawCount() {
    const kept = this.groups.filter(({ zone }) => zone !== PhotoReview.LEFT_OUT);
    const flagged = this.groups.filter(PhotoReview.isFlagged).length;
    const isEmptyHanded = "table" in this.zones && !kept.some(({ zone }) => zone === "hand");
    const cards = counted(sumOf(kept.map((group) => group.cards.length)), "card");
    setText(this.count, `${cards}${isEmptyHanded ? ", none in hand" : ""}. ${flagged ? `Check the marked ${flagged > 1 ? "groups" : "group"}.` : "Count them, then accept."}`);
  }
}
