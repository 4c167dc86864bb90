// Turns a finger's path over a grid of keys into a straight line of them.
// Only where it began and where it is count, so speed skips no key, and a wobble adds none.
function watchStrokes(grid, { onStart, onMove, onEnd }) {
  const TAP_PX = 14; // a shorter slide is a tap
  const REACH_PX = 6; // how far into a key the finger must go
  const AXES = {
    across: { point: "clientX", start: "left", end: "right", lane: "top" },
    down: { point: "clientY", start: "top", end: "bottom", lane: "left" },
  };
  let stroke = null;

  function keysTo(event) {
    const { down, first, boxes } = stroke;
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (Math.hypot(dx, dy) < TAP_PX) return [first];
    const { point, start, end, lane } = Math.abs(dx) > Math.abs(dy) ? AXES.across : AXES.down;
    const from = boxes.get(first);
    const isReached = (box) => (box[start] > from[start] ? event[point] >= box[start] + REACH_PX : event[point] <= box[end] - REACH_PX);
    const distance = (key) => Math.abs(boxes.get(key)[start] - from[start]);
    return [...boxes]
      .filter(([key, box]) => key === first || (Math.abs(box[lane] - from[lane]) < 1 && isReached(box)))
      .map(([key]) => key)
      .sort((a, b) => distance(a) - distance(b));
  }

  // A touch in the gap between two keys.
  function nearest(boxes, { clientX, clientY }) {
    const away = ([, box]) => Math.hypot(box.x + box.width / 2 - clientX, box.y + box.height / 2 - clientY);
    return [...boxes].sort((a, b) => away(a) - away(b))[0][0];
  }

  function finish(keys) {
    stroke = null;
    onEnd(keys);
  }

  grid.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    if (stroke) finish(stroke.keys); // Two thumbs overlap.
    const boxes = new Map([...grid.children].map((key) => [key, key.getBoundingClientRect()]));
    const first = down.target.closest(".key") ?? nearest(boxes, down);
    stroke = { down, first, boxes, keys: [first] };
    onStart();
    onMove(stroke.keys);
  });
  const whileStroking = (name, listener) => addEventListener(name, (event) => {
    if (event.pointerId === stroke?.down.pointerId) listener(event);
  });
  whileStroking("pointermove", (event) => {
    const keys = keysTo(event);
    if (keys.at(-1) !== stroke.keys.at(-1)) onMove((stroke.keys = keys));
  });
  whileStroking("pointerup", (event) => finish(keysTo(event)));
  whileStroking("pointercancel", () => finish([]));
  // `touch-action` stops scrolling, but not the swipe back from the edge of an iPhone.
  grid.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}
