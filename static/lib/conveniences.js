// Small things that any page may have: buttons that copy, print or close, Return, looks and times.
import { byId, closest, findAll, ifPresent } from "./dom.js";
import { stored } from "./storage.js";

/** @param {MouseEvent} event */
function onButton(event) {
  const pressed = closest(event, "button");
  if (!pressed) return;
  const { copy, print, closes } = pressed.dataset;
  if (print !== undefined) window.print();
  if (closes !== undefined) pressed.closest("dialog")?.close();
  if (copy) {
    // A plain LAN address has no clipboard API.
    /** @type {HTMLInputElement} */ (byId(copy)).select();
    if (document.execCommand("copy")) pressed.textContent = "Copied";
  }
}

/**
 * Return moves on to the next name or number, and does not send a half-filled form.
 * @param {KeyboardEvent} event
 */
function onReturn(event) {
  const field = event.target;
  if (event.key !== "Enter" || !(field instanceof HTMLInputElement) || field.enterKeyHint !== "next" || !field.form)
    return;
  const fields = findAll("[enterkeyhint=next]", field.form);
  const next = fields[fields.indexOf(field) + 1];
  if (!next || !field.value) return;
  event.preventDefault();
  next.closest("details")?.setAttribute("open", "");
  next.focus();
}

/** @param {string} name Of a switch under More, and of the class that it gives every page. */
function keepLook(name) {
  const [isOn, box] = [stored(name.replace("-", " ")), ifPresent(name)];
  const show = () => {
    document.documentElement.classList.toggle(name, Boolean(isOn.get()));
    if (box instanceof HTMLInputElement) box.checked = Boolean(isOn.get());
  };
  // Back may bring a page from before the switch.
  addEventListener("pageshow", show);
  show();
  if (!(box instanceof HTMLInputElement)) return;
  box.addEventListener("change", () => {
    isOn.set(box.checked || null);
    show();
    box.scrollIntoView({ block: "nearest" });
  });
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const timeStyle = "dateOnly" in time.dataset ? undefined : "short";
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle });
  }
}

export function addConveniences() {
  document.addEventListener("click", onButton);
  document.addEventListener("keydown", onReturn);
  document.addEventListener("htmx:after:swap", showLocalTimes);
  for (const name of ["large-print", "four-colours"]) keepLook(name);
  showLocalTimes();
}
