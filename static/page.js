// Small conveniences for every page. Each page also works without them.

// localStorage, which may be full or switched off; values then last as long as the page.
const saved = {
  unstored: new Map(),
  get(key) {
    if (this.unstored.has(key)) return this.unstored.get(key);
    try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      this.unstored.delete(key);
    } catch { this.unstored.set(key, value); }
  },
};

document.addEventListener("click", ({ target }) => {
  const { copy, print, back } = target.closest("button")?.dataset ?? {};
  if (print !== undefined) window.print();
  if (back !== undefined) history.back();
  if (copy) {
    // A plain LAN address has no clipboard API.
    document.getElementById(copy).select();
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});

// Enter moves on to the next name or number, and does not send a half-filled form.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.enterKeyHint !== "next") return;
  const fields = [...event.target.form.querySelectorAll("[enterkeyhint=next]")];
  const next = fields[fields.indexOf(event.target) + 1];
  if (!next || !event.target.value) return;
  event.preventDefault();
  next.closest("details")?.setAttribute("open", "");
  next.focus();
});

const fourColours = document.getElementById("four-colours");
const showColours = () => document.body.classList.toggle("four-colours", Boolean(saved.get("four colours")));
showColours();
if (fourColours) {
  fourColours.checked = Boolean(saved.get("four colours"));
  fourColours.addEventListener("change", () => { saved.set("four colours", fourColours.checked || null); showColours(); });
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const style = { dateStyle: "medium", timeStyle: "dateOnly" in time.dataset ? undefined : "short" };
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
}
showLocalTimes();
document.addEventListener("htmx:after:swap", showLocalTimes);

// A page that answered a post names a plain one to stand in for it, or Back would ask to post again.
const backTo = document.querySelector("[data-back-to]")?.dataset.backTo;
if (backTo) history.replaceState(null, "", backTo);

// The server keeps the rules form's switches and options in agreement. A morph changes only what
// they default to, and a page that Back brings out of the cache shows rules that may be gone.
const rulesForm = document.querySelector("[data-rules]");
document.addEventListener("htmx:after:swap", () => {
  for (const box of rulesForm?.querySelectorAll("[name=house]") ?? []) box.checked = box.defaultChecked;
  for (const option of rulesForm?.querySelectorAll("option") ?? []) option.selected = option.defaultSelected;
});
addEventListener("pageshow", ({ persisted }) => { if (persisted && rulesForm) location.reload(); });

// A typed entry is kept until the server shows, by new revisions, that it has arrived.
for (const form of document.querySelectorAll("form[data-draft]")) {
  const key = `form ${form.dataset.draft}`;
  const fields = [...form.elements].filter(({ name }) => name && !["op", "version", "all"].includes(name));
  const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const keep = (sent) => saved.set(key, { sent, values: Object.fromEntries(fields.map((f) => [f.name, valueOf(f)])) });
  const draft = saved.get(key);
  const movedOn = fields.some((f) => f.name.startsWith("revision") && f.value !== draft?.values[f.name]);
  if ("refused" in form.dataset) keep(false);
  else if (draft?.sent && movedOn) saved.set(key, null);
  else if (draft) {
    for (const field of fields.filter(({ name }) => name in draft.values)) {
      field[field.type === "checkbox" ? "checked" : "value"] = draft.values[field.name];
    }
  }
  form.addEventListener("input", () => keep(false));
  form.addEventListener("submit", (event) => {
    keep(true);
    if (navigator.onLine && !document.body.classList.contains("cut-off")) return;
    event.preventDefault();
    document.getElementById("connection").textContent = "No connection. This entry is waiting; keep the page open.";
    document.body.addEventListener("reconnected", () => form.submit(), { once: true });
  });
}
