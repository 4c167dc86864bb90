// Words on the screen that are clipped, broken in the middle, or lying over others.
() => {
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const walker = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  const [faults, placed, windows] = [[], [], new Map()];
  const screen = { left: 0, right: innerWidth, top: -Infinity, bottom: Infinity };
  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const isReal = ({ left, right, top, bottom }) => right - left > 1 && bottom - top > 1;

  // What of an element can ever be seen, what is seen now, and the pinned box that it belongs to.
  function windowOf(element) {
    if (!element) return { ever: screen, now: screen, layer: null };
    if (windows.has(element)) return windows.get(element);
    const [style, box] = [getComputedStyle(element), element.getBoundingClientRect().toJSON()];
    let { ever, now, layer, isUnseen } = windowOf(element === front ? null : element.parentElement);
    if (style.overflowX !== "visible" && style.display !== "inline") now = common(now, box);
    if (["auto", "scroll"].includes(style.overflowY))
      ever = element.matches(".sideways, .side") ? { ...screen, left: -Infinity, right: Infinity } : { ...common(ever, box), top: -Infinity, bottom: Infinity };
    else if (style.overflowX !== "visible" || element.matches("button, .button, td, th")) ever = common(ever, box);
    if (["sticky", "fixed"].includes(style.position) || style.zIndex !== "auto") layer = element.closest("thead") ?? element;
    // Fanned cards cover each other, and a picture's labels lie where its cards do.
    isUnseen ||= style.clipPath !== "none" || element.matches(".pip, .cards, .tag, select, textarea");
    return windows.set(element, { ever, now, layer, isUnseen }).get(element);
  }

  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim() || !node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    const { ever, now, layer, isUnseen } = windowOf(node.parentElement);
    if (isUnseen) continue;
    for (const { 0: word, index } of node.data.matchAll(/[^\s\-–—/<>\p{sc=Han}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      // A line's box is taller than its letters.
      const parts = [...range.getClientRects()]
        .filter(({ width }) => width > 0)
        .map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 4, bottom: bottom - height / 4 }));
      const say = (fault) => faults.push(`“${word}” ${fault}, in ${node.parentElement.closest("[id], [class]")?.cloneNode().outerHTML.slice(0, 50)}`);
      // No phone has a line for a word as long as a link.
      if (word.length < 20 && !node.parentElement.matches(".address") && parts.some(({ top }) => top >= parts[0].bottom)) say("is broken");
      for (const part of parts) {
        if (part.left < ever.left - 1 || part.right > ever.right + 1 || part.top < ever.top - 1 || part.bottom > ever.bottom + 1) say("is clipped");
        const seen = common(part, now);
        if (!isReal(seen)) continue;
        const under = placed.find((other) => other.node !== node && other.layer === layer && isReal(common(other.seen, seen)));
        if (under) say(`overlaps “${under.word}”`);
        placed.push({ node, word, layer, seen });
      }
    }
  }
  for (const box of [document.documentElement, ...document.querySelectorAll("main, footer, #paper, #unfolded")])
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${box.id || box.localName} scrolls sideways`);

  // On the scorecard, every name and total is on the screen, with nothing over it.
  if (front === document.body && document.querySelector("#scorecard")?.checkVisibility()) {
    const shown = [...document.querySelectorAll(".race li, .standing")]
      .map((side) => [...side.querySelectorAll("strong, .who, .points")].filter((it) => it.checkVisibility()))
      .filter((parts) => parts.length === 2);
    if (shown.length !== document.querySelectorAll(".standing").length) faults.push("Not every side has one name and total");
    for (const part of shown.flat()) {
      const { x, y, width, height } = part.getBoundingClientRect();
      if (![0.2, 0.8].every((down) => part.parentElement.contains(document.elementFromPoint(x + width / 2, y + height * down))))
        faults.push(`“${part.textContent}” is out of sight`);
    }
    if (document.documentElement.scrollHeight > innerHeight + 1) faults.push("The buttons are below the screen");
  }
  return faults;
}
