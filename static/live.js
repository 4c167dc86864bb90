// One stream of the table's changes for each page. It tells the page through events on <body>:
// table-changed, entering (with who is), reconnected and dead-link.
(() => {
  const { body } = document;
  const SILENCE_MS = 40_000; // the server pings every 15 s
  const RETRY_MS = 2000;
  const ENTERING_MS = 12_000;
  const entering = new Map();
  let stream, watchdog, wasCut;

  const tell = (name, detail) => body.dispatchEvent(new CustomEvent(name, { detail }));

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
    stream.onmessage = receive;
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
    document.getElementById("connection")?.replaceChildren(message);
    tell("dead-link");
  }

  function receive({ data, lastEventId }) {
    reconnectIn(SILENCE_MS);
    if (wasCut) tell("reconnected");
    wasCut = false;
    body.classList.remove("cut-off");
    if (lastEventId === body.dataset.version) return;
    body.dataset.version = lastEventId;
    showScorecard(data);
    announceChange();
  }

  function announceChange() {
    // htmx may still be on its way, and would miss the event.
    if (document.querySelector("[data-htmx-powered]") || !document.querySelector("[hx-trigger]")) tell("table-changed");
    else setTimeout(announceChange, 100);
  }

  function showScorecard(html) {
    const scorecard = document.getElementById("scorecard");
    if (!scorecard) return showRuling(html);
    const summary = () => [...scorecard.querySelectorAll("[data-announce]")]
      .map((item) => item.textContent.trim().replace(/[^.!?]$/, "$&.")).join(" ");
    const before = summary();
    if (window.htmx) htmx.swap({ text: html, target: scorecard, sourceElement: scorecard, swap: "innerMorph" }).then(shown);
    else { scorecard.innerHTML = html; shown(); }

    function shown() {
      showEntering();
      if (summary() !== before) document.getElementById("announcer").textContent = summary();
    }
  }

  function showRuling(html) {
    const ruling = new DOMParser().parseFromString(html, "text/html").getElementById("ruling");
    document.getElementById("news")?.replaceChildren(ruling ?? "");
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

  // A phone drops the stream silently when its screen locks.
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => { wasCut = true; });
  addEventListener("pageshow", connect);
  addEventListener("pagehide", disconnect);
})();
