// A photo for a question to the referee. It may show a hand, so nothing of it is kept on the phone.
/** @import { Tapping } from "../referee/tapping.js" */
/** @import { Group, Photo } from "./review.js" */
import { button, find, findAll, make, setPressed } from "../lib/dom.js";
import { grouped } from "../lib/lists.js";
import { closeReview } from "./dialog.js";
import { PhotoReading } from "./reading.js";
import { showReview } from "./review.js";

/**
 * A pile with gaps is several groups. The wanted card may lie after this one's cards, or before them.
 * @type {(groups: Group[], group: Group) => number}
 */
function wantedIn(groups, group) {
  const parts = groups.filter(({ zone }) => zone === "pile");
  const chosen = parts.find((part) => part.from !== undefined) ?? parts[0];
  if (group === chosen) return group.from ?? 0;
  return parts.indexOf(group) < parts.indexOf(chosen) ? group.cards.length : -1;
}

/**
 * A meld that is in two photos is as the newer one shows it, unless that shows only a part.
 * @type {(before: string, read: string[]) => string}
 */
function withMelds(before, read) {
  /** @param {string} meld */
  const faces = (meld) =>
    meld
      .toUpperCase()
      .split(/\s+/)
      .map((word) => word.split("=")[0]);
  /** @type {(meld: string) => (other: string) => boolean} */
  const isWithin = (meld) => (other) => faces(meld).every((card) => faces(other).includes(card));
  const earlier = before
    .split(",")
    .map((meld) => meld.trim())
    .filter((meld) => meld && !read.some(isWithin(meld)));
  return `${[...earlier, ...read.filter((meld) => !earlier.some(isWithin(meld)))].join(", ")},`;
}

/**
 * Melds lie all round the table, so they add up over photos. Any other zone is replaced.
 * @type {(zone: string, before: string, groups: Group[]) => string}
 */
function written(zone, before, groups) {
  const melds = groups.flatMap((group) => group.melds);
  if (zone === "melds") return withMelds(before, melds);
  if (zone === "cards") return melds.join(", ");
  return groups
    .flatMap((group) => group.cards.slice(zone === "pile" ? Math.max(wantedIn(groups, group), 0) : 0))
    .join(" ");
}

export class RefereePhoto {
  /**
   * @param {{ input: HTMLElement, panel: HTMLElement, open(subject: string): void }} camera
   * @param {Tapping} tapping
   */
  constructor(camera, tapping) {
    this.camera = camera;
    this.tapping = tapping;
    this.settings = find("#photo", tapping.pane).dataset;
    this.reading = new PhotoReading(camera);
    addEventListener("popstate", closeReview);
  }

  /**
   * @param {File} file
   * @param {string} zone
   */
  read(file, zone) {
    closeReview();
    const address = `${this.settings.address}?${new URLSearchParams({ zone })}`;
    this.reading.readGroups(file, address, (photo) => this.tapping.form.isConnected && this.offer(photo));
  }

  /** @param {Photo} photo */
  offer(photo) {
    const [{ keys, pane }, { groups }] = [this.tapping, photo];
    /** @type {Record<string, string>} */
    const zones = Object.fromEntries(
      findAll(".zone", pane).map((panel) => [panel.dataset.zone, find("button", panel).textContent.trim()]),
    );
    // A photo of the hand often follows one of the pile, with the pile still chosen.
    for (const group of groups) {
      const replaces = group.zone !== "melds" && group.zone in zones && this.tapping.field(group.zone).value.trim();
      if (replaces) group.doubt ||= `Replace the cards under ${zones[group.zone]}, or do these go elsewhere?`;
    }
    showReview({
      title: "The cards",
      photo,
      onResorted: (again) => this.offer(again),
      keys,
      zones,
      cardsOf: (group, changed) => (group.zone === "pile" ? this.pile(groups, group, changed) : null),
      onRetake: () => this.camera.open(keys.zone),
      onAccept: (accepted) => this.accept(accepted),
    });
  }

  /**
   * Where the question is about a pickup, a tap on the card that is wanted leaves out those beneath it.
   * @param {Group[]} groups
   * @param {Group} group
   * @param {() => void} changed
   */
  pile(groups, group, changed) {
    const [{ keys }, { picksUp }, from] = [this.tapping, this.settings, wantedIn(groups, group)];
    const cards = group.cards.map((card, at) => {
      if (!picksUp) return keys.fan([card]);
      const want = () => {
        for (const each of groups) each.from = each === group ? at : undefined;
        changed();
      };
      const choice = button(keys.fan([card]), want, at < from ? "beneath" : "", `From the ${keys.spoken(card)}`);
      setPressed(choice, at === from);
      return choice;
    });
    const reverse = () => {
      group.cards = [...group.cards].reverse();
      if (group.from !== undefined) group.from = group.cards.length - 1 - group.from;
      changed();
    };
    const advice = picksUp ? "Oldest first. Tap the card that you want. " : "Oldest first. ";
    return make(
      "div",
      { className: "pile" },
      ...cards,
      make("small", {}, advice, cards.length > 1 ? button("Reverse", reverse, "inline") : ""),
    );
  }

  /** @param {Group[]} groups */
  accept(groups) {
    const { tapping } = this;
    const changes = grouped(groups, ({ zone }) => zone).map((own) => {
      const { zone } = own[0];
      const before = tapping.field(zone).value;
      tapping.fill(zone, written(zone, before, own));
      return { zone, before, after: tapping.field(zone).value };
    });
    if (!changes.length) return;
    const undo = () => {
      // Cards that have been tapped since follow the photo's, and stay.
      for (const { zone, before, after } of changes) {
        const now = tapping.field(zone).value;
        if (now.startsWith(after)) tapping.fill(zone, `${before}${now.slice(after.length)}`.trim());
      }
      this.reading.stop();
    };
    const unsure = groups
      .flatMap((group) => group.unsure)
      .map((card) => tapping.keys.label(card))
      .join(" ");
    this.reading.say(unsure && `Not sure of ${unsure}.`, button("Undo photo", undo, "inline"));
  }
}
