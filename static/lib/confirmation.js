// The short confirmation that follows a change. History keeps its Undo once it has gone.
import { button, ifPresent, make, withCards } from "./dom.js";
import { randomId } from "./ids.js";

const SHOWN_MS = 10_000;
let timer = 0;

const place = () =>
  ifPresent("confirmation") ??
  document.body.appendChild(make("div", { id: "confirmation", className: "afloat", role: "status" }));

function fadeLater() {
  clearTimeout(timer);
  timer = setTimeout(() => (place().matches(":focus-within") ? fadeLater() : place().replaceChildren()), SHOWN_MS);
}

/**
 * Its button posts to `address`, or calls `act`. Null clears it.
 * @param {{ text: string, label?: string, address?: string, act?: () => unknown } | null} done
 */
export function showConfirmation(done) {
  ifPresent("confirmation")?.replaceChildren();
  if (!done) return;
  const { text, label = "", address, act } = done;
  const toast = make("form", { className: "toast", method: "post" }, make("p", {}, ...withCards(text)));
  if (address) {
    toast.action = address;
    toast.append(
      make("button", { name: "confirmation", value: "" }, label),
      make("input", { type: "hidden", name: "op", value: randomId() }),
    );
  }
  if (act) toast.append(button(label, act));
  place().append(toast);
  fadeLater();
}

// Or a reload would confirm it again, and a copied address would to someone else.
export function tidyAddress() {
  const address = new URL(location.href);
  const names = ["did", "fresh"].filter((name) => address.searchParams.has(name));
  if (!names.length) return;
  for (const name of names) address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  fadeLater();
}
