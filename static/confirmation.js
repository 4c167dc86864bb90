// The short confirmation that follows a change. History keeps its Undo once it has gone.
const confirmation = (() => {
  const SHOWN_MS = 10_000;
  const place = $("confirmation");
  let timer;

  function fadeLater() {
    clearTimeout(timer);
    timer = setTimeout(() => (place.matches(":focus-within") ? fadeLater() : place.replaceChildren()), SHOWN_MS);
  }

  function show(done) {
    if (!place) return;
    place.replaceChildren();
    if (!done) return;
    const { text, label, address } = done;
    const toast = make("form", { className: "toast", method: "post" }, make("p", {}, ...withCards(text)));
    if (address) {
      toast.action = address;
      toast.append(make("button", { name: "confirmation", value: "" }, label), make("input", { type: "hidden", name: "op", value: randomId() }));
    }
    place.append(toast);
    fadeLater();
  }

  // Or a reload would confirm it again, and a copied address would to someone else.
  const address = new URL(location.href);
  if (address.searchParams.has("did")) {
    address.searchParams.delete("did");
    history.replaceState(history.state, "", address);
    fadeLater();
  }
  return { show };
})();
