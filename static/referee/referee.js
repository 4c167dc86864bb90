// Taps the cards of a question into its form. Nothing is kept on the phone: a hand is private.
(() => {
  const $ = (id) => document.getElementById(id);
  const fields = $("question").elements;
  const tabs = [...document.querySelectorAll(".zones button")];
  const zones = Object.fromEntries(tabs.map(({ dataset }) => [dataset.zone, { mark: "", name: dataset.title }]));
  const keys = new Keys(() => { fields[keys.zone].value = written(keys.zone); draw(); }, true);

  const picksIn = (zone) => keys.picks.filter((pick) => pick.zone === zone);
  const written = (zone) => picksIn(zone).map((pick) => pick.card + (pick.pin ?? "") + (pick.endsMeld ? "," : "")).join(" ");

  // Whatever was typed in plain notation lights its keys too.
  function readFields() {
    const known = new Set(keys.buttons.map(({ dataset }) => dataset.card));
    const words = (zone) => [...fields[zone].value.toUpperCase().matchAll(/(\w+)(=\w+)?(\s*,)?/g)].filter(([, card]) => known.has(card));
    keys.load(Object.fromEntries(Object.keys(zones).map((zone) => [zone, words(zone).map(([, card]) => card)])));
    for (const zone of Object.keys(zones)) {
      words(zone).forEach(([, , pin, endsMeld], at) => Object.assign(picksIn(zone)[at], { pin, endsMeld }));
    }
    draw();
  }

  function drawn(pick) {
    const key = keys.buttons[pick.key];
    const className = `card ${key.classList[1]}${pick.endsMeld ? " ends-meld" : ""}`;
    return Object.assign(document.createElement("span"), { className, textContent: key.textContent });
  }

  function draw() {
    keys.draw(zones);
    for (const tab of tabs) {
      tab.setAttribute("aria-pressed", tab.dataset.zone === keys.zone);
      tab.querySelector("b").textContent = picksIn(tab.dataset.zone).length || "";
    }
    $("zone-title").textContent = `${zones[keys.zone].name}:`;
    $("tapped").replaceChildren(...picksIn(keys.zone).map(drawn));
    $("next-meld").hidden = keys.zone !== "melds";
  }

  for (const tab of tabs) tab.addEventListener("click", () => { keys.zone = tab.dataset.zone; draw(); });
  $("next-meld").addEventListener("click", () => {
    Object.assign(picksIn("melds").at(-1) ?? {}, { endsMeld: true });
    fields.melds.value = written("melds");
    draw();
  });
  $("question").addEventListener("change", readFields);
  keys.zone = tabs[0].dataset.zone;
  readFields();
})();
