// Turns a finger's path over a grid of keys into a straight line of them.
// Only where it began and where it is count, so speed skips no key, and a wobble adds none.
import { closest } from "../lib/dom.js";

/** @typedef {{ clientX: number, clientY: number }} Point */
/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

const TAP_PX = 14; // a shorter slide is a tap
const REACH_PX = 6; // how far into a key the finger must go
const ACROSS = /** @type {const} */ ({ point: "clientX", start: "left", end: "right", lane: "top" });
const DOWN = /** @type {const} */ ({ point: "clientY", start: "top", end: "bottom", lane: "left" });

/**
 * The keys from the first to where the finger is, by their places in `boxes`.
 * @type {(boxes: Box[], first: number, down: Point, now: Point) => number[]}
 */
export function keysAlong(boxes, first, down, now) {
  const [dx, dy] = [now.clientX - down.clientX, now.clientY - down.clientY];
  if (Math.hypot(dx, dy) < TAP_PX) return [first];
  const { point, start, end, lane } = Math.abs(dx) > Math.abs(dy) ? ACROSS : DOWN;
  const from = boxes[first];
  /** @param {Box} box */
  const isReached = (box) =>
    Math.abs(box[lane] - from[lane]) < 1 &&
    (box[start] > from[start] ? now[point] >= box[start] + REACH_PX : now[point] <= box[end] - REACH_PX);
  const distances = boxes.map((box) => Math.abs(box[start] - from[start]));
  return [...boxes.keys()]
    .filter((key) => key === first || isReached(boxes[key]))
    .sort((a, b) => distances[a] - distances[b]);
}

/**
 * For a touch in the gap between two keys.
 * @type {(boxes: Box[], touch: Point) => number}
 */
function nearest(boxes, { clientX, clientY }) {
  const distances = boxes.map(({ left, right, top, bottom }) =>
    Math.hypot((left + right) / 2 - clientX, (top + bottom) / 2 - clientY),
  );
  return distances.indexOf(Math.min(...distances));
}

/** @type {(grid: HTMLElement, listener: { onStart(): void, onMove(keys: Element[]): void, onEnd(keys: Element[]): void }) => void} */
export function watchStrokes(grid, { onStart, onMove, onEnd }) {
  const buttons = [...grid.children];
  /** @type {{ down: PointerEvent, first: number, boxes: Box[], keys: Element[] } | null} */
  let stroke = null;
  /** @param {Element[]} keys */
  function finish(keys) {
    stroke = null;
    onEnd(keys);
  }
  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== stroke?.down.pointerId) return;
    const keys = keysAlong(stroke.boxes, stroke.first, stroke.down, event).map((key) => buttons[key]);
    if (event.type !== "pointermove") return finish(event.type === "pointerup" ? keys : []);
    if (keys.at(-1) === stroke.keys.at(-1)) return;
    stroke.keys = keys;
    onMove(keys);
  }
  grid.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    if (stroke) finish(stroke.keys); // Two thumbs overlap.
    const [boxes, touched] = [buttons.map((key) => key.getBoundingClientRect()), closest(down, ".key")];
    const first = touched ? buttons.indexOf(touched) : nearest(boxes, down);
    stroke = { down, first, boxes, keys: [buttons[first]] };
    onStart();
    onMove(stroke.keys);
  });
  for (const name of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(name, follow);
  // `touch-action` stops scrolling, but not the swipe back from the edge of an iPhone.
  grid.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}
