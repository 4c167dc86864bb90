// Paints a game's result for the family chat: who won, the ranking and the race. It is given a plain value.
import { make } from "../lib/dom.js";

/**
 * @typedef {object} Result
 * @property {string} heading The game and the day.
 * @property {string} headline
 * @property {string} detail
 * @property {boolean} isWon
 * @property {{ place: string, name: string, total: string, colour: string, progress: number | null }[]} ranking
 * @property {Race | null} race
 *
 * @typedef {object} Race Positions are percentages of the plot, from its top left.
 * @property {{ colour: string, points: number[][] }[]} lines
 * @property {{ label: string, y: number }[]} levels
 * @property {{ label: string, x: number }[]} rounds
 * @property {{ label: string, y: number } | null} target
 *
 * @typedef {CanvasRenderingContext2D} Pen
 */

const [WIDTH, EDGE, INSET, ROW, RACE] = [1080, 48, 96, 108, 460];
const [INK, MUTED, RULE, GOLD, PAPER] = ["#1b221e", "#555e58", "#ddd6c4", "#e9c46a", "#fbf8ef"];
const CUP = "M6 2h12v7a6 6 0 0 1-4.8 5.9V18H16l1 4H7l1-4h2.8v-3.1A6 6 0 0 1 6 9z";
const HANDLES = "M6 4.5H3V7a4 4 0 0 0 4 4M18 4.5h3V7a4 4 0 0 1-4 4";

/**
 * Text that is too wide for its room is set smaller.
 * @type {(pen: Pen, text: string, x: number, y: number, style: { size: number, colour: string, align?: CanvasTextAlign, isBold?: boolean, room?: number }) => void}
 */
function write(pen, text, x, y, { size, colour, align = "center", isBold, room = WIDTH - 2 * INSET }) {
  /** @param {number} pixels */
  const font = (pixels) => `${isBold ? 800 : 400} ${pixels}px system-ui, sans-serif`;
  Object.assign(pen, { font: font(size), fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.font = font(Math.floor(size * Math.min(1, room / pen.measureText(text).width)));
  pen.fillText(text, x, y);
}

/** @type {(pen: Pen, points: number[][], colour: string, width: number, dashes?: number[]) => void} */
function stroke(pen, points, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.setLineDash(dashes);
  pen.stroke(new Path2D(`M${points.join("L")}`));
}

/** @type {(pen: Pen, x: number, y: number, radius: number, colour: string) => void} */
function dot(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: Pen, result: Result, height: number) => void} */
function paintBanner(pen, { heading, headline, detail, isWon }, height) {
  write(pen, heading, WIDTH / 2, 72, { size: 36, colour: GOLD });
  if (isWon) {
    pen.setTransform(6, 0, 0, 6, WIDTH / 2 - 72, 116);
    Object.assign(pen, { fillStyle: "#e8b93e", strokeStyle: "#c8922a", lineWidth: 1.6 });
    pen.stroke(new Path2D(HANDLES));
    pen.fill(new Path2D(CUP));
    pen.resetTransform();
  }
  write(pen, headline, WIDTH / 2, height - 150, { size: 96, colour: "#fff", isBold: true });
  write(pen, detail, WIDTH / 2, height - 66, { size: 38, colour: "#d5e8da" });
}

/** @type {(pen: Pen, side: Result["ranking"][number], y: number) => void} */
function paintPlace(pen, { place, name, total, colour, progress }, y) {
  const [left, right] = [INSET + 88, WIDTH - INSET];
  dot(pen, INSET + 30, y, 32, colour);
  write(pen, place, INSET + 30, y + 2, { size: 38, colour: "#fff", isBold: true });
  const middle = progress === null ? y : y - 10;
  write(pen, name, left, middle, { size: 50, colour: INK, align: "left", isBold: place === "1", room: 570 });
  const ink = total.includes("−") ? "#b3201a" : INK;
  write(pen, total, right, middle, { size: 60, colour: ink, align: "right", isBold: true, room: 210 });
  if (progress === null) return;
  /** @type {(percent: number, colour: string) => void} */
  const bar = (percent, colour) =>
    stroke(
      pen,
      [left + 6, left + 6 + ((right - left - 12) * percent) / 100].map((x) => [x, y + 34]),
      colour,
      12,
    );
  bar(100, RULE);
  if (progress) bar(progress, colour);
}

/** @type {(pen: Pen, race: Race, top: number) => void} */
function paintRace(pen, { lines, levels, rounds, target }, top) {
  const [left, right, height] = [INSET + 88, WIDTH - INSET - 12, RACE - 60];
  /** @param {number[]} point */
  const at = ([x, y]) => [left + ((right - left) * x) / 100, top + (height * y) / 100];
  /** @param {number} y */
  const across = (y) => [at([0, y]), at([100, y])];
  for (const { label, y } of levels) {
    stroke(pen, across(y), label === "0" ? MUTED : RULE, 2);
    write(pen, label, left - 16, at([0, y])[1], { size: 28, colour: MUTED, align: "right", room: 100 });
  }
  for (const { label, x } of rounds) write(pen, label, at([x, 0])[0], top + height + 16, { size: 28, colour: MUTED });
  if (target) {
    stroke(pen, across(target.y), INK, 3, [10, 12]);
    write(pen, target.label, left, at([0, target.y])[1] - 22, { size: 28, colour: INK, align: "left", isBold: true });
  }
  for (const { colour, points } of lines) {
    const [x, y] = at(points[points.length - 1]);
    stroke(pen, points.map(at), colour, 7);
    dot(pen, x, y, 12, colour);
  }
}

/** @param {Result} result */
export function resultPicture(result) {
  const banner = result.isWon ? 470 : 330;
  const sheet = 64 + result.ranking.length * ROW + (result.race ? RACE + 16 : 0);
  const canvas = make("canvas", { width: WIDTH, height: banner + sheet + 96 });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const felt = pen.createRadialGradient(WIDTH / 2, banner, 0, WIDTH / 2, banner, WIDTH * 0.7);
  felt.addColorStop(0, "#23753f");
  felt.addColorStop(1, "#14532d");
  pen.fillStyle = felt;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  paintBanner(pen, result, banner);
  // A thick round line makes the sheet's corners, since iOS 15 has no roundRect.
  Object.assign(pen, { fillStyle: PAPER, strokeStyle: PAPER, lineWidth: 64, lineJoin: "round" });
  pen.strokeRect(EDGE + 32, banner + 32, WIDTH - 2 * EDGE - 64, sheet - 64);
  pen.fillRect(EDGE + 32, banner + 32, WIDTH - 2 * EDGE - 64, sheet - 64);
  for (const [at, side] of result.ranking.entries()) paintPlace(pen, side, banner + 32 + (at + 0.5) * ROW);
  if (result.race) paintRace(pen, result.race, banner + 56 + result.ranking.length * ROW);
  write(pen, "Scorekeeper", WIDTH / 2, canvas.height - 48, { size: 30, colour: GOLD });
  return canvas;
}
