// Entering a round on the keypad. It holds no rules: the server supplies each card's value for a
// provisional sum, and its preview brings the melds and the exact one.
(() => {
  const $ = (id) => document.getElementById(id);
  const { round, scoring, emptyLabel, all } = $("keypad").dataset;
  const values = JSON.parse($("keypad").dataset.values);
  const ZONES = { table: { mark: "+", name: "on the table" }, hand: { mark: scoring === "melds" ? "−" : "•", name: "in hand" } };
  const DOUBLE_TAP_MS = 500;
  const zoneButtons = [...document.querySelectorAll(".zones button")];
  const keys = new Keys(edited);
  const photo = $("photo") && new Photo(keys, { onChange: edited, onBusy: holdSaving });

  let players = JSON.parse($("keypad").dataset.players);
  let me, revision, dirty, exact, saving;
  let heldUp; // whose save must get through before we can move on
  let stamp = 0;
  let savedAt = 0;
  let entering = new Set();

  const draftKey = () => `draft ${round} ${me}`;
  const split = (text) => text.split(" ").filter(Boolean);
  const zonesOf = ({ fields }) => ({ table: split(fields.table), hand: split(fields.hand) });
  const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));
  const sameCards = (a, b) => [...a].sort().join() === [...b].sort().join();

  // A save that is still waiting counts as that player's entry.
  function everyone() {
    return players.map((player) => {
      const waiting = outbox.waitingFor(round, player.id);
      return waiting ? { ...player, ...zonesOf(waiting), missing: false } : player;
    });
  }

  function edited() {
    dirty = true;
    heldUp = null;
    changed();
    keepDraft();
  }

  // Until a photo's cards arrive, Save would enter an empty hand.
  function holdSaving(held) {
    for (const button of document.querySelectorAll("#save, #knock")) button.disabled = held;
  }

  function keepDraft() {
    const zones = { table: keys.cards("table"), hand: keys.cards("hand") };
    saved.set(draftKey(), dirty ? { zones, zone: keys.zone, revision, doubtful: photo?.doubtful } : null);
  }

  function open(id) {
    if (id !== me || !photo?.request) photo?.stop();
    me = $("player").value = id;
    const entry = everyone().find((player) => player.id === me);
    const refused = outbox.takeRefused(round, me);
    // A draft that has since been saved in another way, such as by typing, is done with.
    const kept = saved.get(draftKey());
    const superseded = kept?.typed && kept.revision !== entry.revision;
    const draft = (superseded ? null : kept) ?? (refused && { zones: zonesOf(refused), revision: refused.fields.revision });
    keys.load(draft?.zones ?? { table: entry.table, hand: entry.hand });
    if (photo) photo.doubtful = draft?.doubtful ?? {};
    keys.zone = draft?.zone ?? (scoring === "melds" && (entry.table.length || !entry.hand.length) ? "table" : "hand");
    revision = refused?.revisions?.[me] ?? draft?.revision ?? entry.revision;
    dirty = Boolean(draft);
    keepDraft();
    $("refusal").hidden = !refused;
    $("refusal").textContent = refused?.refusal ?? "";
    $("preview").replaceChildren();
    history.replaceState(null, "", withPlayer(location.href, "keypad"));
    changed();
  }

  function withPlayer(address, mode) {
    const url = new URL(address);
    url.searchParams.set("player", me);
    url.searchParams.set("mode", mode);
    return url;
  }

  function changed() {
    exact = null;
    const fields = { player: me, table: keys.cards("table").join(" "), hand: keys.cards("hand").join(" "), dirty: dirty ? "1" : "", stamp: ++stamp };
    for (const [name, value] of Object.entries(fields)) $("picked").elements[name].value = value;
    // Unsaved taps go along to the typed form.
    const typing = withPlayer(location.href, "text");
    if (dirty) for (const [name, value] of Object.entries({ table: fields.table, hand: fields.hand, revision })) typing.searchParams.set(name, value);
    $("typing").href = typing;
    $("picked").dispatchEvent(new Event("picked"));
    draw();
  }

  function draw() {
    const others = everyone().filter((player) => player.id !== me);
    const claims = {};
    for (const { name, table, hand } of others) for (const card of [...table, ...hand]) (claims[card] ??= []).push(name);
    keys.draw(ZONES, claims, exact?.faulty, photo?.flag(exact?.unplaced));

    const provisional = (zone, index) => keys.cards(zone).reduce((sum, card) => sum + values[card][index], 0);
    const sums = exact?.sums ?? { table: provisional("table", 0), hand: provisional("hand", 1) };
    for (const button of zoneButtons) {
      button.setAttribute("aria-pressed", button.dataset.zone === keys.zone);
      button.querySelector("b").textContent = sums[button.dataset.zone] ? signed(sums[button.dataset.zone]) : "";
    }
    const holdsCards = keys.picks.some((pick) => pick.zone === "hand" && !("special" in keys.buttons[pick.key].dataset));
    const total = signed(sums.table + sums.hand);
    $("save").textContent = scoring === "gin" ? "Save" : holdsCards ? `Save ${total}` : emptyLabel;
    $("others").textContent = others
      .map(({ id, name, missing }) => (!missing ? `${name} ✓` : entering.has(`${round} ${id}`) ? `${name} entering…` : ""))
      .filter(Boolean).join(" · ");
  }

  function learn({ stamp: answered, state }) {
    if (Number(answered) !== stamp) return;
    exact = JSON.parse(state);
    players = exact.players;
    const entry = everyone().find((player) => player.id === me);
    const shown = sameCards(entry.table, keys.cards("table")) && sameCards(entry.hand, keys.cards("hand"));
    // Nothing of ours is at stake until the first tap, so until then we follow the server.
    if (!dirty && !saving && (!shown || entry.revision !== revision)) open(me);
    else draw();
  }

  async function save(extra = {}) {
    // The second half of a double tap would otherwise save the next player's empty hand.
    if (saving || (!dirty && performance.now() - savedAt < DOUBLE_TAP_MS && savedAt)) return;
    saving = true;
    const { name, missing } = everyone().find((player) => player.id === me);
    // Saving an untouched entry again would flatten melds that were typed or asked about.
    if (dirty || missing || extra.knocked) {
      const fields = { player: me, revision, mode: "keypad", table: keys.cards("table").join(" "), hand: keys.cards("hand").join(" "), ...extra };
      const wasCutOff = outbox.isCutOff();
      const answered = outbox.add({ round, name, fields });
      dirty = false;
      keepDraft();
      if (!wasCutOff) await answered;
    }
    saving = false;
    savedAt = performance.now();
    moveOn();
  }

  function moveOn() {
    if (outbox.wasRefused(round, me)) return open(me);
    const next = all !== undefined && everyone().find((player) => player.missing && player.id !== me);
    if (next && (next.keypad || outbox.isCutOff())) open(next.id);
    else if (outbox.isCutOff()) open((heldUp = me));
    else leaveFor(next ? `${location.pathname}?all=1&player=${next.id}` : document.body.dataset.link);
  }

  function leaveFor(address) {
    saving = true;
    location.assign(address);
  }

  for (const button of zoneButtons) {
    button.addEventListener("click", () => { keys.zone = button.dataset.zone; keepDraft(); draw(); });
  }
  $("player").addEventListener("change", ({ target }) => open(target.value));
  $("typing").addEventListener("click", () => { if (dirty) saved.set(draftKey(), { ...saved.get(draftKey()), typed: true }); });
  $("save").addEventListener("click", () => save());
  $("knock")?.addEventListener("click", () => save({ knocked: "1" }));
  document.addEventListener("htmx:after:swap", () => {
    const preview = $("preview").firstElementChild;
    if (preview) learn(preview.dataset);
  });
  document.body.addEventListener("entering", ({ detail }) => { entering = detail; draw(); });
  document.body.addEventListener("delivered", ({ detail }) => {
    if (detail.save.round !== round) return;
    const player = players.find(({ id }) => id === detail.save.fields.player);
    Object.assign(player, zonesOf(detail.save), { missing: false, revision: detail.revision });
    if (player.id === me) { revision = detail.revision; keepDraft(); }
    if (heldUp === me && player.id === me && !saving && !photo?.request && !outbox.waitingFor(round, me)) moveOn();
  });
  document.body.addEventListener("refused", ({ detail }) => {
    if (detail.round === round && !saving) open(detail.fields.player);
  });
  addEventListener("pageshow", ({ persisted }) => { if (persisted) { saving = false; open(me); } });
  open($("player").value);
})();
