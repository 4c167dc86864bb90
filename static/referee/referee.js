// Taps the cards of a question into its form. Nothing is kept on the phone: a hand is private.
(() => {
  const fields = $("asking").elements;
  const panels = [...document.querySelectorAll(".zone")];
  const zones = Object.fromEntries(panels.map(({ dataset }) => [dataset.zone, dataset.title]));
  const keys = new Keys({ zonesApart: true, onPreview: draw, onChange: () => { fields[keys.zone].value = written(keys.zone); draw(); } });

  const picksIn = (zone) => keys.picks.filter((pick) => pick.zone === zone);
  const written = (zone) => picksIn(zone).map((pick) => pick.card + (pick.pin ?? "") + (pick.endsMeld ? "," : "")).join(" ");

  // Whatever was typed in plain notation lights its keys too.
  function readFields() {
    const words = (zone) => [...fields[zone].value.toUpperCase().matchAll(/(\w+)(=\w+)?(\s*,)?/g)].filter(([, card]) => keys.knows(card));
    keys.load(Object.fromEntries(Object.keys(zones).map((zone) => [zone, words(zone).map(([, card]) => card)])));
    for (const zone of Object.keys(zones)) {
      words(zone).forEach(([, , pin, endsMeld], at) => Object.assign(picksIn(zone)[at], { pin, endsMeld }));
    }
    draw();
  }

  function fans(zone) {
    const melds = [[]];
    for (const { card, endsMeld } of picksIn(zone)) {
      melds.at(-1).push(card);
      if (endsMeld) melds.push([]);
    }
    return melds.filter((cards) => cards.length).map((cards) => keys.fan(cards));
  }

  function draw() {
    keys.draw(zones);
    for (const { dataset: { zone, title }, firstElementChild: button, lastElementChild: laid } of panels) {
      button.setAttribute("aria-pressed", zone === keys.zone);
      laid.replaceChildren(make("small", {}, title), ...fans(zone));
    }
    $("next-meld").hidden = keys.zone !== "melds";
  }

  for (const panel of panels) panel.addEventListener("click", () => { keys.zone = panel.dataset.zone; draw(); });
  $("next-meld").addEventListener("click", () => {
    Object.assign(picksIn("melds").at(-1) ?? {}, { endsMeld: true });
    fields.melds.value = written("melds");
    draw();
  });
  $("asking").addEventListener("change", readFields);
  keys.useDeck(JSON.parse($("asking").dataset.copies));
  keys.zone = panels[0].dataset.zone;
  readFields();
})();
