// The last scorecard that this phone was sent, with whatever still waits here written into it.
const scorecard = (() => {
  const { body } = document;
  const box = $("scorecard");
  let last = { version: Number(body.dataset.version), html: box.innerHTML, facts: JSON.parse(box.dataset.facts ?? "null") };
  let drawn = last.html;
  let followsNewest = true;

  // An older version counts only if the server has just said so, as after a backup is restored.
  function take(sent, isAuthority = false) {
    if (isAuthority ? sent.version === last.version : sent.version <= last.version) return;
    last = sent;
    body.dataset.version = sent.version;
    keep();
    draw();
    tell("scorecard-changed");
  }

  const keep = () => saved.set("scorecard", { ...last, link: body.dataset.link });

  function withWaiting(html) {
    const saves = last.facts ? outbox.waiting() : [];
    if (!saves.length) return html;
    const page = make("template", { innerHTML: html });
    for (const { round, entries } of saves) {
      const row = page.content.getElementById(`round-${round}`) ?? addRow(page.content, last.facts.rounds[round]);
      for (const [player, { points }] of Object.entries(entries)) {
        const cell = row?.querySelector(`[data-player="${player}"]`);
        const score = make("span", { className: "score waiting" }, make("b", {}, points === undefined ? "in" : signed(points)), " waiting");
        score.dataset.player = player;
        cell?.replaceWith(score);
      }
    }
    return page.innerHTML;
  }

  function addRow(page, round) {
    if (!round) return null;
    const row = Object.assign(page.querySelector(".pad tbody").insertRow(), { id: `round-${round.id}`, className: "open" });
    row.append(make("th", { scope: "row" }, round.number));
    for (const side of page.querySelectorAll(".standing")) {
      const cell = row.insertCell();
      for (const { dataset } of side.querySelectorAll("[data-player]")) {
        cell.appendChild(make("span", { className: "score awaited" }, "to enter")).dataset.player = dataset.player;
      }
    }
    return row;
  }

  async function draw() {
    const html = withWaiting(last.html);
    if (html === drawn) return;
    drawn = html;
    const before = summary();
    if (window.htmx) await htmx.swap({ text: html, target: box, sourceElement: box, swap: "innerMorph" });
    else box.innerHTML = html;
    showNewest();
    tell("scorecard-drawn");
    if (summary() !== before) $("announcer").textContent = summary();
  }

  const summary = () => [...box.querySelectorAll("[data-announce]")]
    .map((item) => item.textContent.trim().replace(/[^.!?]$/, "$&.")).join(" ");

  // How far the newest round lies below the window onto the pad.
  function beneath() {
    const [paper, pad] = [".paper", ".pad"].map((part) => box.querySelector(part).getBoundingClientRect());
    return pad.bottom - paper.bottom;
  }

  function showNewest() {
    if (followsNewest && beneath() > 0) box.querySelector(".paper").scrollTop += Math.ceil(beneath());
  }

  // Whoever has scrolled up to an early round is left there.
  for (const gesture of ["wheel", "touchmove", "keydown"]) {
    box.addEventListener(gesture, () => { followsNewest = false; }, { passive: true });
  }
  box.addEventListener("scroll", () => { followsNewest ||= beneath() < 2; }, true);
  new ResizeObserver(showNewest).observe(box);
  hear("outbox-changed", draw);
  hear("delivered", (answer) => take(answer.scorecard));

  // Back may bring a page that is older than what another page was sent.
  function catchUp() {
    const kept = saved.get("scorecard");
    if (kept?.link === body.dataset.link) take(kept);
    keep();
    draw();
  }
  addEventListener("pageshow", catchUp);
  return { take, get facts() { return last.facts; } };
})();
