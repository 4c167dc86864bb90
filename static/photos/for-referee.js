// A photo for a question to the referee. It may show a hand, so nothing of it is kept on the phone.
class RefereePhoto {
  constructor(camera) {
    const { keys, form } = tapping;
    const pane = form.closest(".pane");
    const tabs = [...pane.querySelectorAll(".zone")].map((panel) => [panel.dataset.zone, panel.firstElementChild.textContent.trim()]);
    Object.assign(this, { keys, fields: form.elements, ...pane.querySelector("#photo").dataset });
    this.review = new PhotoReview({
      keys,
      zones: Object.fromEntries(tabs),
      cardsOf: (group, changed) => (group.zone === "pile" ? this.pile(group, changed) : null),
      onRetake: () => camera.open(keys.zone),
      onAccept: (groups) => this.accept(groups),
    });
    this.reading = new PhotoReading(camera, { onRead: (groups, html) => form.isConnected && this.offer(groups, html) });
    addEventListener("popstate", () => this.review.close());
  }

  read(file, zone) {
    this.review.close();
    this.reading.read(file, `${this.address}?${new URLSearchParams({ zone })}`);
  }

  // A photo of the hand often follows one of the pile, with the pile still chosen.
  offer(groups, html) {
    for (const group of groups) {
      const replaces = group.zone !== "melds" && this.fields[group.zone]?.value.trim();
      if (replaces) group.doubt ||= `Replace the cards under ${this.review.zones[group.zone]}, or do these go elsewhere?`;
    }
    this.review.show("The cards", groups, html);
  }

  // Where the question is about a pickup, a tap on the card that is wanted leaves out those beneath it.
  pile(group, changed) {
    const from = this.wantedIn(group);
    const cards = group.cards.map((card, at) => {
      const drawn = this.keys.fan([card]);
      if (!this.picksUp) return drawn;
      const choice = button(drawn, () => { this.want(group, at); changed(); }, at < from ? "beneath" : "");
      choice.setAttribute("aria-label", `From the ${this.keys.buttonOf(card).dataset.name}`);
      choice.setAttribute("aria-pressed", at === from);
      return choice;
    });
    const reverse = button("Reverse", () => {
      group.cards = [...group.cards].reverse();
      if ("from" in group) group.from = group.cards.length - 1 - group.from;
      changed();
    }, "inline");
    const advice = this.picksUp ? "Oldest first. Tap the card that you want. " : "Oldest first. ";
    return make("div", { className: "pile" }, ...cards, make("small", {}, advice, cards.length > 1 ? reverse : ""));
  }

  want(group, at) {
    for (const other of this.review.groups) delete other.from;
    group.from = at;
  }

  // A pile with gaps is several groups. The wanted card may lie after this one's cards, or before them.
  wantedIn(group) {
    const parts = this.review.groups.filter(({ zone }) => zone === "pile");
    const chosen = parts.find((part) => "from" in part) ?? parts[0];
    if (group === chosen) return group.from ?? 0;
    return parts.indexOf(group) < parts.indexOf(chosen) ? group.cards.length : -1;
  }

  // Melds lie all round the table, so they add up over photos. Any other zone is replaced.
  accept(groups) {
    const changes = grouped(groups, ({ zone }) => zone).map((own) => {
      const { zone } = own[0];
      const before = this.fields[zone].value;
      tapping.fill(zone, zone === "melds" ? this.withMelds(before, own) : this.written(zone, own));
      return { zone, before, after: this.fields[zone].value };
    });
    if (!changes.length) return;
    const undo = () => {
      // Cards that have been tapped since follow the photo's, and stay.
      for (const { zone, before, after } of changes) {
        const now = this.fields[zone].value;
        if (now.startsWith(after)) tapping.fill(zone, `${before}${now.slice(after.length)}`.trim());
      }
      this.reading.stop();
    };
    const unsure = groups.flatMap((group) => group.unsure).map((card) => this.keys.label(card)).join(" ");
    this.reading.say(unsure ? `Not sure of ${unsure}.` : "", "", button("Undo photo", undo, "inline"));
  }

  written(zone, groups) {
    if (zone === "cards") return groups.flatMap(({ melds }) => melds).join(", ");
    return groups.flatMap((group) => group.cards.slice(zone === "pile" ? Math.max(this.wantedIn(group), 0) : 0)).join(" ");
  }

  // A meld that is in two photos is as the newer one shows it, unless that shows only a part.
  withMelds(before, groups) {
    const faces = (meld) => meld.toUpperCase().split(/\s+/).map((word) => word.split("=")[0]);
    const isWithin = (meld) => (other) => faces(meld).every((card) => faces(other).includes(card));
    const read = groups.flatMap(({ melds }) => melds);
    const earlier = before.split(",").map((meld) => meld.trim()).filter((meld) => meld && !read.some(isWithin(meld)));
    return `${[...earlier, ...read.filter((meld) => !earlier.some(isWithin(meld)))].join(", ")},`;
  }
}
