// Saves wait here, on the phone, until the server has answered them. Each carries its round and
// an operation id, so sending it again does no harm. Any page of the table carries on sending.
const outbox = (() => {
  const { body } = document;
  const KEY = `outbox ${body.dataset.table}`;
  const RETRY_MS = 3000;
  const PATIENCE_MS = 5000;
  let sending = Promise.resolve();
  let trouble = "";
  let retry;

  const all = () => saved.get(KEY) ?? [];
  const waiting = () => all().filter((save) => !save.refusal);
  const update = (change) => saved.set(KEY, change(all()));
  const sameSeat = (a, b) => a.round === b.round && a.fields.player === b.fields.player;

  async function send(save) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    try {
      const response = await fetch(`${body.dataset.link}/rounds/${save.round}/cards`, {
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

  async function sendAll() {
    clearTimeout(retry);
    for (let save; (save = waiting()[0]); ) {
      const { status, message, revision, revisions, dead_link: isDead } = await send(save);
      // A replaced link leaves the save waiting, and a page of the new link sends it.
      if (status >= 500 || status === 429 || isDead) {
        trouble = message;
        retry = setTimeout(flush, RETRY_MS);
        break;
      }
      trouble = "";
      const isIt = (other) => other.fields.op === save.fields.op;
      if (status === 200) {
        // A later save for the same seat replaces this one, not what this one replaced.
        update((saves) => saves.filter((other) => !isIt(other)).map((other) =>
          sameSeat(other, save) ? { ...other, fields: { ...other.fields, revision } } : other));
        body.dispatchEvent(new CustomEvent("delivered", { detail: { save, revision } }));
      } else {
        update((saves) => saves.map((other) => (isIt(other) ? { ...other, refusal: message, revisions, status } : other)));
        body.dispatchEvent(new CustomEvent("refused", { detail: save }));
      }
    }
    showState();
  }

  function showState() {
    const note = document.getElementById("connection");
    const count = waiting().length;
    const refused = all().find((save) => save.refusal);
    const cause = body.dataset.dead ?? (count ? trouble : "");
    note?.replaceChildren(count ? `${cause} ${count} ${count === 1 ? "entry is" : "entries are"} waiting on this phone.` : cause);
    if (!note || !refused || document.getElementById("keypad")?.dataset.round === refused.round) return;
    const href = `${body.dataset.link}/rounds/${refused.round}/enter?mode=keypad&player=${refused.fields.player}`;
    const link = Object.assign(document.createElement("a"), { href, textContent: "Look at it" });
    const cards = `${refused.fields.table} / ${refused.fields.hand}`;
    note.append(` ${refused.name}’s entry was not saved. `);
    if (refused.status !== 404) return note.append(link);
    const dismiss = Object.assign(document.createElement("button"), { textContent: "Discard" });
    dismiss.onclick = () => { takeRefused(refused.round, refused.fields.player); showState(); };
    const again = Object.assign(document.createElement("button"), { textContent: "Try again" });
    again.onclick = () => { const save = takeRefused(refused.round, refused.fields.player); add({ ...save, refusal: null }); };
    note.append(`${refused.refusal} It was ${cards}. `, again, " ", dismiss);
  }

  const flush = () => (sending = sending.then(sendAll));

  function add(save) {
    const op = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
    update((saves) => [...saves, { ...save, fields: { ...save.fields, op } }]);
    return flush();
  }

  const latest = (saves, round, player) => saves.filter((save) => sameSeat(save, { round, fields: { player } })).pop();

  function takeRefused(round, player) {
    const refused = latest(all().filter((save) => save.refusal), round, player);
    if (refused) update((saves) => saves.filter((save) => !(save.refusal && sameSeat(save, refused))));
    return refused;
  }

  body.addEventListener("reconnected", flush);
  body.addEventListener("dead-link", showState);
  addEventListener("online", flush);
  addEventListener("pageshow", flush);
  return {
    add,
    takeRefused,
    wasRefused: (round, player) => Boolean(latest(all().filter((save) => save.refusal), round, player)),
    isCutOff: () => Boolean(trouble) && waiting().length > 0,
    waitingFor: (round, player) => latest(waiting(), round, player),
  };
})();
