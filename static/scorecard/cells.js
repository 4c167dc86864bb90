// What stands in a cell of the pad.
import { make } from "../lib/dom.js";
import { signed } from "../lib/words.js";

/**
 * A posted score.
 * @type {(points: number | null, isOut: boolean) => HTMLElement}
 */
export function scoreMark(points, isOut) {
  if (points === null) return make("span", { className: "score awaited" }, "away");
  const className = `score${points < 0 ? " negative" : ""}${isOut ? " out" : ""}`;
  return make("span", { className }, signed(points), isOut ? make("span", {}, " out") : "");
}

/**
 * A bonus or a penalty that the score includes.
 * @type {(points: number, sign: number) => HTMLElement}
 */
export function extraMark(points, sign) {
  const isBonus = points * sign > 0;
  const [before, after] = ["with ", isBonus ? " bonus" : " penalty"].map((words) => make("span", {}, words));
  return make("small", { className: isBonus ? "extra bonus" : "extra" }, before, signed(points), after);
}
