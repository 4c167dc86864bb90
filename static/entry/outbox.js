// Saves wait here, on the phone, until the server has answered them. Each carries its round and
// an operation id, so sending it again does no harm. Any page of the table carries on sending.
//
// A save has the `route` and `fields` to post, and `entries`: by player, what to show meanwhile.
const outbox = (() => {
  const { body } = document;
  const KEY = `outbox ${body.dataset.table}`;
  const RETRY_MS = 3000;
  const PATIENCE_MS = 5000;
  let sending = Promise.resolve();
  let trouble = "";
  let retry;

  const all = () => (saved.get(KEY) ?? []).map((save) => (save.route ? save : fromFormat1(save)));
  const waiting = () => all().filter((save) => !save.refusal);
  const refused = () => all().filter((save) => save.refusal);

  function fromFormat1(save) {
    const { player, revision, table, hand } = save.fields;
    const cards = { table: table.split(" ").filter(Boolean), hand: hand.split(" ").filter(Boolean) };
    return { ...save, route: "cards", entries: { [player]: { revision, way: "keypad", text: { table, hand }, cards, tapes: {} } } };
  }

  function update(change) {
    saved.set(KEY, change(all()));
    tell("outbox-changed");
  }

  async function send(save) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    try {
      const response = await fetch(`${body.dataset.link}/rounds/${save.round}/${save.route}`, {
        method: "POST",
        headers: { Accept: "application/json" },
        body: new URLSearchParams(save.fields),
        signal: abort.signal,
      });
      return { ...(await response.json()), status: response.status };
    } catch {
      return { status: 503, message: "No connection." };
    } finally {
      clearTimeout(timer);
    }
  }

  // A later save for the same seat replaces what has just arrived, not what that replaced.
  function following(save, revisions) {
    const next = structuredClone(save);
    for (const [player, revision] of Object.entries(revisions).filter(([id]) => id in save.entries)) {
      next.fields[save.route === "cards" ? "revision" : `revision-${player}`] = next.entries[player].revision = revision;
    }
    return next;
  }

  async function sendAll() {
    clearTimeout(retry);
    for (let save; (save = waiting()[0]); ) {
      const answer = await send(save);
      const { status, message, revisions, field } = answer;
      // A replaced link leaves the save waiting, and a page of the new link sends it.
      if (status >= 500 || status === 429 || answer.dead_link) {
        if (!trouble) confirmation.show(null);
        trouble = message;
        retry = setTimeout(flush, RETRY_MS);
        break;
      }
      trouble = "";
      confirmation.show(answer.confirmation);
      const isIt = (other) => other.fields.op === save.fields.op;
      if (status === 200) {
        tell("delivered", { ...answer, save });
        update((saves) => saves.filter((other) => !isIt(other)).map((other) => (other.round === save.round ? following(other, revisions) : other)));
      } else {
        update((saves) => saves.map((other) => (isIt(other) ? { ...other, refusal: message, revisions, status, field } : other)));
        tell("refused", { ...save, status });
      }
    }
    showState();
  }

  function showState() {
    const count = waiting().length;
    const cause = body.dataset.dead ?? (count ? trouble : "");
    const state = count && cause ? `${cause} ${count} ${count === 1 ? "entry is" : "entries are"} waiting on this phone.` : cause;
    $("connection")?.replaceChildren(state, ...refused().slice(0, 1).flatMap(refusalNote));
  }

  function refusalNote(save) {
    const [player] = Object.keys(save.entries);
    const lead = ` ${player ? `${save.name}’s entry` : save.name} was not saved. `;
    if (player && save.status !== 404) {
      const href = `${body.dataset.link}/rounds/${save.round}/enter?player=${player}&mode=${save.entries[player].way}`;
      return [lead, make("a", { href }, "Look at it")];
    }
    const typed = Object.values(save.entries).map(({ text, tapes }) => Object.values(save.route === "cards" ? text : tapes).filter(Boolean).join(" / "));
    const button = (label, onclick) => make("button", { className: "inline", onclick }, label);
    return [
      lead, ...withCards(save.refusal), player ? ` It was ${typed.join("; ")}. ` : " ",
      button("Try again", () => { forget(save); add({ ...save, refusal: null }); }), " ", button("Discard", () => forget(save)),
    ];
  }

  const flush = () => (sending = sending.then(sendAll));

  function add(save) {
    update((saves) => [...saves, { ...save, fields: { ...save.fields, op: randomId() } }]);
    if (!trouble) confirmation.show({ text: "Sending…" });
    showState();
    flush();
  }

  function forget(save) {
    update((saves) => saves.filter((other) => other.fields.op !== save.fields.op));
    showState();
  }

  hear("reconnected", flush);
  hear("dead-link", showState);
  addEventListener("online", flush);
  addEventListener("pageshow", flush);
  return { add, forget, waiting, refused };
})();
