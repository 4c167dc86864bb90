// Entering cards as text. It edits the same draft as the keys.
class Typing {
  constructor(sheet, keys) {
    this.sheet = sheet;
    this.fields = [...$("typing").querySelectorAll("input")];
    $("typing").addEventListener("input", ({ target }) => {
      const text = Object.fromEntries(this.fields.map((field) => [field.dataset.field, field.value]));
      const words = (...zones) => zones.flatMap((zone) => text[zone].toUpperCase().split(/[\s,]+/)).filter(Boolean);
      const cards = { table: words("melds", "layoffs", "table"), hand: words("hand") };
      // Anything but plain notation is left for the server to read.
      const isPlain = [...cards.table, ...cards.hand].every((card) => keys.knows(card));
      sheet.editCards([target.dataset.field === "hand" ? "hand" : "table"], { text, cards: isPlain ? cards : null });
    });
  }

  draw() {
    const { drafts, player } = this.sheet;
    const { text, refusal } = drafts.shown(player);
    for (const field of this.fields) {
      const { field: zone, scorings } = field.dataset;
      if (field.value !== (text[zone] ?? "")) field.value = text[zone] ?? "";
      field.closest("label").hidden = !scorings.includes(drafts.round.scoring) && !field.value;
      field.setAttribute("aria-invalid", refusal?.field === zone);
      if (field.value) field.closest("details")?.setAttribute("open", "");
    }
  }
}
