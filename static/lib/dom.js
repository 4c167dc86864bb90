// Finding and making elements.

/** @typedef {Node | string} Child */

/**
 * An element that the template is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function find(selector, root = document, kind) {
  const found = root.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @type {<T extends HTMLElement = HTMLElement>(id: string, kind?: new () => T) => T} */
export const byId = (id, kind) => find(`#${id}`, document, kind);

/** @param {string} id */
export const ifPresent = (id) => document.getElementById(id);

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, root = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)),
];

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, { dataset, role, ariaLabel, ...properties }, ...children) {
  const element = /** @type {HTMLElementTagNameMap[Tag]} */ (Object.assign(document.createElement(tag), properties));
  Object.assign(element.dataset, dataset);
  // Older browsers have these only as attributes.
  if (role) element.setAttribute("role", role);
  if (ariaLabel) element.setAttribute("aria-label", ariaLabel);
  element.append(...children);
  return element;
}

/** @type {(label: Child, onclick: ((event: MouseEvent) => unknown) | null, className?: string, ariaLabel?: string) => HTMLButtonElement} */
export const button = (label, onclick, className = "", ariaLabel = "") =>
  make("button", { type: "button", className, onclick, ariaLabel }, label);

/** @param {(event: MouseEvent) => unknown} onclick */
export const backButton = (onclick) => button(make("i", { className: "icon" }), onclick, "back", "Back");

/** @type {(element: Element, isPressed: boolean) => void} */
export const setPressed = (element, isPressed) => element.setAttribute("aria-pressed", `${isPressed}`);

/**
 * WebKit drops a press whose text is replaced under it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} html */
export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * Shows a dialog, which leaves the page once it is closed.
 * @param {HTMLDialogElement} dialog
 */
export function showDialog(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/**
 * A sentence as text and drawn cards, as the server's `with_cards` makes it.
 * @param {string} sentence
 */
export function withCards(sentence) {
  return sentence.split(/\b((?:10|[2-9AJPQK])[♠♥♣♦])/).map((part, at) => {
    if (at % 2 === 0) return part;
    const [rank, pip] = [part.slice(0, -1), part.slice(-1)];
    return make(
      "span",
      { className: `card suit-${"SHCD"["♠♥♣♦".indexOf(pip)]}` },
      rank,
      make("i", { className: "pip" }, pip),
    );
  });
}
