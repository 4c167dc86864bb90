// One stream of the table's changes for each page. It tells the page through events on <body>:
// table-changed, entering (with who is), reconnected and dead-link.
(() => {
  const { body } = document;
  const SILENCE_MS = 40_000; // the server pings every 15 s
  const RETRY_MS = 2000;
  const ENTERING_MS = 12_000;
  const entering = new Map();
  let stream, watchdog, wasCut, isFirst, facts, renewal;

  function reconnectIn(delay) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, delay);
  }

  function disconnect() {
    stream?.close();
    clearTimeout(watchdog);
  }

  function connect() {
    disconnect();
    // Browsers allow six connections to a host, so a hidden tab gives its own up.
    if (document.hidden || body.dataset.dead) return;
    // Only secure addresses offer this, and the lock ends whenever the page is hidden.
    navigator.wakeLock?.request().catch(() => {});
    stream = new EventSource(`${body.dataset.link}/events`);
    isFirst = true;
    stream.onmessage = receive;
    stream.addEventListener("facts", ({ data }) => { facts = JSON.parse(data); });
    stream.addEventListener("ping", () => reconnectIn(SILENCE_MS));
    stream.addEventListener("entering", ({ data }) => setEntering(data));
    stream.onerror = () => {
      wasCut = true;
      body.classList.add("cut-off");
      reconnectIn(RETRY_MS);
      if (stream.readyState === EventSource.CLOSED) askWhy();
    };
    reconnectIn(SILENCE_MS);
  }

  // The server answered, but not with a stream, and EventSource does not say what it did answer.
  async function askWhy() {
    const asked = fetch(body.dataset.link, { headers: { Accept: "application/json" } });
    const { dead_link: isDead, message } = await asked.then((answer) => answer.json()).catch(() => ({}));
    if (!isDead) return;
    disconnect();
    body.classList.remove("cut-off");
    body.dataset.dead = message;
    $("connection")?.replaceChildren(message);
    tell("dead-link");
  }

  function receive({ data, lastEventId }) {
    reconnectIn(SILENCE_MS);
    if (wasCut) tell("reconnected");
    wasCut = false;
    body.classList.remove("cut-off");
    if ($("scorecard")) {
      scorecard.take({ version: Number(lastEventId), html: data, facts }, isFirst);
    } else if (lastEventId !== body.dataset.version) {
      body.dataset.version = lastEventId;
      showRuling(data);
      announceChange();
    }
    isFirst = false;
  }

  function announceChange() {
    // htmx may still be on its way, and would miss the event.
    if (document.querySelector("[data-htmx-powered]") || !document.querySelector("[hx-trigger]")) tell("table-changed");
    else setTimeout(announceChange, 100);
  }

  function showRuling(html) {
    const ruling = new DOMParser().parseFromString(html, "text/html").getElementById("ruling");
    $("news")?.replaceChildren(ruling ?? "");
  }

  function setEntering(who) {
    clearTimeout(entering.get(who));
    entering.set(who, setTimeout(() => { entering.delete(who); showEntering(); }, ENTERING_MS));
    showEntering();
  }

  function showEntering() {
    for (const cell of document.querySelectorAll("[data-awaited]")) {
      cell.textContent = entering.has(cell.dataset.awaited) ? "entering…" : "to enter";
    }
    tell("entering", new Set(entering.keys()));
  }

  // A part of the page whose renewal failed would otherwise stay as it was until the next change.
  function renewLater({ target }) {
    if (!target.matches?.("[hx-trigger^=table-changed]") || body.dataset.dead) return;
    clearTimeout(renewal);
    renewal = setTimeout(announceChange, RETRY_MS);
  }
  document.addEventListener("htmx:error", renewLater);
  document.addEventListener("htmx:response:error", (event) => { if (event.detail.ctx.response.status >= 429) renewLater(event); });
  hear("scorecard-changed", announceChange);
  hear("scorecard-drawn", showEntering);

  // A form sent into the void would leave the browser's error page in place of ours.
  let isProven = false;
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (isProven || form.method !== "post" || (navigator.onLine && !body.classList.contains("cut-off"))) return;
    event.preventDefault();
    const isThere = await fetch(body.dataset.link, { method: "HEAD" }).then(() => true, () => false);
    if (!isThere) return $("connection")?.replaceChildren("No connection, so that was not done. Try again when it is back.");
    isProven = true;
    setTimeout(() => { form.requestSubmit(submitter); isProven = false; });
  });

  // A phone drops the stream silently when its screen locks.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => { wasCut = true; });
  addEventListener("pageshow", connect);
  addEventListener("pagehide", disconnect);
})();
