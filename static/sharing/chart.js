// Draws the race chart where there is no Python to do it. The ranking beside it names the colours.
import { make } from "../lib/dom.js";
import { withMinus } from "../lib/words.js";

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => Element} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * One round is no race yet: the totals say all.
 * @param {number[][]} lines each seat's total before the first round, and after each
 * @param {{ first: number, target: number | null, sign: number }} game
 */
export function raceChart(lines, { first, target, sign }) {
  const steps = lines[0].length - 1;
  if (steps < 2) return "";
  const [low, high] = [Math.min(0, ...lines.flat()), Math.max(10, target ?? 0, ...lines.flat())];
  /** @param {number} total */
  const y = (total) => 95 - (86 * (total - low)) / (high - low);
  /** @type {(total: number, kind: string, label: string) => Element[]} */
  const level = (total, kind, label) => [
    shape("line", { class: kind, x2: "100%", y1: `${y(total)}%`, y2: `${y(total)}%` }),
    shape("text", { class: "goal", y: `${y(total)}%`, dy: "-.4em" }, label),
  ];
  const paths = lines.map((totals, seat) => {
    const points = totals.map((total, step) => `${(100 * step) / steps},${y(total)}`).join(" ");
    const stretched = shape(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shape("polyline", { points }),
    );
    return shape("g", { class: `seat-${seat}` }, stretched);
  });
  const goal = target
    ? level(target, "target", `${sign > 0 ? "Target" : "Limit"} ${target}`)
    : level(high, "rule", withMinus(high));
  return make(
    "figure",
    { className: "chart" },
    make("figcaption", {}, `Totals, rounds ${first} to ${first + steps - 1}${sign < 0 ? ", lowest is best" : ""}`),
    make(
      "div",
      { role: "img", ariaLabel: "Race chart" },
      shape("svg", { class: "plot" }, ...level(0, "zero", ""), ...goal, ...paths),
    ),
  );
}
