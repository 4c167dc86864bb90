// Turns drafts into saves, asking first where a touch could be a slip. Each function says whether it did.
const saving = (() => {
  const dialog = $("question");

  function ask(question, yes) {
    dialog.querySelector("p").replaceChildren(...withCards(question));
    $("yes").textContent = yes;
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((answer) => { dialog.onclose = () => answer(dialog.returnValue === "yes"); });
  }
  dialog.addEventListener("click", ({ target }) => { if (target.matches("button")) dialog.close(target.id); });

  async function mayReplace(drafts, player) {
    const { name, said, revision, isAway } = drafts.entry(player);
    if (isAway) return ask(`${name} is sitting out this round. Score it for ${name} after all?`, "Yes, score it");
    if (!drafts.isOvertaken(player)) return true;
    const agreed = await ask(`Someone else got there first: ${name}’s entry is now ${said}. Replace it with this one?`, "Replace it");
    if (agreed) drafts.edit(player, { revision });
    return agreed;
  }

  function send(sheet, route, fields, entries, out) {
    const { drafts, way, isForAll } = sheet;
    const name = Object.keys(entries).map((id) => drafts.entry(id).name).join(" and ") || "Who went out";
    for (const id of Object.keys(entries)) drafts.drop(id);
    outbox.add({ round: drafts.round.id, route, name, entries, out, fields: { ...fields, mode: way, all: isForAll ? "1" : "" } });
  }

  async function cards(sheet, points, knocks) {
    const { drafts, player, way, preview } = sheet;
    const { name, isMissing, isAway } = drafts.entry(player);
    const knocker = drafts.entry(drafts.savedOut);
    if (!drafts.draft(player) && !isMissing && !isAway && !knocks) return true;
    if (preview.reading?.unreadable) {
      sheet.edit({ refusal: preview.reading.unreadable });
      return false;
    }
    const isEmpty = !Object.values(drafts.shown(player).text).some((text) => text.trim());
    const empty = drafts.round.scoring === "melds"
      ? `No cards are entered for ${name}. Did ${name} go out with nothing on the table?`
      : `No cards are entered for ${name}. Was ${name}’s hand empty?`;
    if (isEmpty && !(await ask(empty, "Yes, no cards"))) return false;
    if (knocks && knocker && knocker.id !== player && !(await ask(`${knocker.name} has already knocked. Was it ${name} instead?`, `Yes, ${name}`))) return false;
    if (!(await mayReplace(drafts, player))) return false;
    const { revision, text, cards: read } = drafts.shown(player);
    const knock = knocks ? { knocked: "1", "shown-out": knocker?.id ?? "" } : {};
    const entry = { revision, way, text, cards: read, tapes: {}, points };
    send(sheet, "cards", { player, revision, ...text, ...knock }, { [player]: entry }, knocks ? player : undefined);
    return true;
  }

  async function sums(sheet, tape) {
    const { drafts } = sheet;
    for (const player of Object.keys(tape.changed)) if (!(await mayReplace(drafts, player))) return false;
    const { changed: entries } = tape;
    const { out, savedOut } = drafts;
    const fields = { out, "shown-out": savedOut };
    for (const [id, entry] of Object.entries(entries)) {
      fields[`revision-${id}`] = entry.revision;
      for (const [zone, sum] of Object.entries(entry.tapes)) fields[`${zone}-${id}`] = sum;
      // Cards that were tapped for the other half go along.
      for (const [zone, text] of entry.way === "sums" ? Object.entries({ hand: "", ...entry.text }) : []) fields[`${zone}-cards-${id}`] = text;
    }
    drafts.sayOut(savedOut);
    if (Object.keys(entries).length || out !== savedOut) send(sheet, "numbers", fields, entries, out === savedOut ? undefined : out);
    return true;
  }

  return { cards, sums, cancel: () => dialog.close("") };
})();
