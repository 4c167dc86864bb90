// Shows the latest scorecard, and keeps its newest round in sight.
import { byId, find, findAll, make } from "../lib/dom.js";
import { emit, on } from "../lib/events.js";
import { latestScorecard, recallScorecard, takeScorecard } from "../sync/latest.js";
import { startTray } from "./tray.js";

/** @type {HTMLElement | undefined} */
let box;
/** @param {string} html */
let amended = (html) => html;
let drawn = "";
let followsNewest = true;
let wasScrolled = false;

export const isScorecardOpen = () => Boolean(box);

const summary = () =>
  findAll("[data-announce]", box)
    .concat(findAll("[data-announce]", byId("shown-news")))
    .map((item) => item.textContent.trim().replace(/[^.!?]$/, "$&."))
    .join(" ");

// How far the newest round lies below the window onto the pad.
const beneath = () =>
  find(".pad", box).getBoundingClientRect().bottom - find(".paper", box).getBoundingClientRect().bottom;

function showNewest() {
  if (followsNewest && (beneath() > 0 || !wasScrolled)) find(".paper", box).scrollTop += Math.ceil(beneath());
}

/** @type {(target: HTMLElement, text: string) => Promise<void>} */
async function morph(target, text) {
  if (window.htmx) await window.htmx.swap({ text, target, sourceElement: target, swap: "innerMorph" });
  else target.innerHTML = text;
}

async function draw() {
  if (!box) return;
  const html = amended(latestScorecard().html);
  if (html === drawn) return;
  drawn = html;
  const before = summary();
  const scores = make("template", { innerHTML: html });
  const news = find("#table-news", scores.content);
  news.remove();
  await Promise.all([morph(box, scores.innerHTML), morph(byId("shown-news"), news.outerHTML)]);
  showNewest();
  emit("scorecard-drawn");
  if (summary() !== before) byId("announcer").textContent = summary();
}

/**
 * Whoever has scrolled up to an early round is left there.
 * @param {HTMLElement} scorecard
 */
function followScrolling(scorecard) {
  const onGesture = () => {
    [followsNewest, wasScrolled] = [false, true];
  };
  const onScroll = () => {
    followsNewest ||= beneath() < 2;
  };
  for (const gesture of ["wheel", "touchmove", "keydown"])
    scorecard.addEventListener(gesture, onGesture, { passive: true });
  scorecard.addEventListener("scroll", onScroll, true);
  new ResizeObserver(showNewest).observe(scorecard);
}

/**
 * When the page has loaded, or another has turned into this one.
 * @param {number} version That of the scorecard in the document.
 */
export function openScorecard(version) {
  const found = byId("scorecard");
  drawn = found.innerHTML;
  takeScorecard({ version, html: drawn, facts: JSON.parse(found.dataset.facts ?? "null") });
  recallScorecard();
  box = found;
  byId("shown-news").append(byId("table-news"));
  startTray();
  followScrolling(box);
  on(["scorecard-changed", "phone-changed", "cut-off", "reconnected"], draw);
  emit("scorecard-opened");
  if (latestScorecard().version !== version) emit("scorecard-changed");
  draw();
}

/** @param {typeof amended} amend Writes into the server's scorecard what only this phone knows. */
export function amendScorecard(amend) {
  amended = amend;
}
