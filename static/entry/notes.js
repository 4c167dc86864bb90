// What the sheet has to say about the draft that it shows.
class Notes {
  constructor(sheet) { this.sheet = sheet; }

  get whyStranded() {
    return this.sheet.isGone ? `Round ${this.sheet.drafts.round.number} has been deleted.` : "A new game has started.";
  }

  // The most pressing thing: its words, whether it is a problem, and perhaps a button.
  get note() {
    const { sheet } = this;
    const { drafts, player } = sheet;
    const { name, said, tapes, isWaiting, isAway } = drafts.entry(player);
    const { refusal, notice } = drafts.shown(player);
    if (sheet.isStranded) return { text: `${this.whyStranded} What you entered is still here.`, isProblem: true };
    const theirs = { label: "Show theirs", act: () => drafts.drop(player) };
    if (refusal) return { text: refusal.message, isProblem: true, ...(refusal.isConflict && theirs) };
    if (drafts.isOvertaken(player)) return { text: `Someone has just saved an entry for ${name}.`, ...theirs };
    if (notice) return { text: notice };
    if (isAway) return { text: `${name} is sitting out this round.` };
    if (drafts.isSetAside(player)) return { text: "You left changes here unsaved.", label: "Bring them back", act: () => drafts.bringBack(player) };
    if (tapes.total && !sheet.isOnTape) return { text: `Cards would replace ${isWaiting ? "the total" : said}.` };
    if (drafts.round.gameId !== scorecard.facts.gameId) return { text: "This round is from an earlier game." };
    return {};
  }

  draw() {
    const { sheet, note: { text, isProblem, label, act } } = this;
    const remarks = sheet.isOnTape ? null : sheet.preview.reading?.remarks;
    if (remarks !== $("remarks").firstElementChild) $("remarks").replaceChildren(remarks ?? "");
    // Drawn again, it would be read out again.
    if (this.shown === `${sheet.player} ${text}`) return;
    this.shown = `${sheet.player} ${text}`;
    const onclick = () => { act(); sheet.show({ way: sheet.isOnTape ? sheet.way : sheet.drafts.shown(sheet.player).way }); };
    const button = label ? make("button", { type: "button", className: "inline", onclick }, label) : "";
    $("note").replaceChildren(text ? make("p", { className: isProblem ? "notice problem" : "notice" }, ...withCards(text), " ", button) : "");
  }
}
