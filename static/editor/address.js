// The editor shares the scorecard's document, and has an address and a step in the browser's history
// of its own, so that Back and a reload work and need no request.
/** @import { Editing } from "../game/state.js" */
/** @import * as Sent from "../lib/server.js" */
import { currentRound, findRound, roundOwedBy } from "../game/rounds.js";
import { byId, closest } from "../lib/dom.js";
import { randomId } from "../lib/ids.js";
import { page } from "../lib/page.js";
import { answersAtOnce, serverAnswers } from "../sync/connection.js";
import { currentState, hasFacts } from "../sync/state.js";
import { closeEditor, editing, isEditorOpen, openEditor, update } from "./session.js";

/** @param {URL} address */
const roundIn = (address) => address.pathname.match(/\/rounds\/([^/]+)\/enter\/?$/)?.[1] ?? "";

/** @param {URL} address */
export const canEnter = (address) => hasFacts() && Boolean(findRound(currentState(), roundIn(address)));

function showScores() {
  history.replaceState(null, "", page.link);
  closeEditor();
}

/** @type {(round: Sent.Round, query: URLSearchParams) => void} */
export function enter(round, query) {
  const state = { visit: randomId(), isOverScores: !isEditorOpen() || history.state?.isOverScores };
  history[isEditorOpen() ? "replaceState" : "pushState"](state, "");
  openEditor(round, query, state.visit);
}

export function leave() {
  if (!isEditorOpen() || editing().isLeaving) return;
  update({ isLeaving: true });
  if (history.state?.isOverScores) history.back();
  else showScores();
}

/** @param {Editing} now */
export function writeAddress({ round, player, way, isForAll, playsOn, isLeaving }) {
  const query = new URLSearchParams({
    player,
    mode: way,
    ...(isForAll && { all: "1" }),
    ...(playsOn && { "plays-on": "1" }),
  });
  const address = `${page.link}/rounds/${round.id}/enter?${query}`;
  if (!isLeaving && address !== location.pathname + location.search) history.replaceState(history.state, "", address);
}

async function followAddress() {
  const address = new URL(location.href);
  if (!roundIn(address)) return closeEditor();
  const round = findRound(currentState(), roundIn(address));
  if (!round) return (await serverAnswers()) ? location.reload() : showScores();
  if (!history.state?.visit) history.replaceState({ visit: randomId() }, "");
  openEditor(round, address.searchParams, history.state.visit);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = closest(event, "a[href]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  const [address, state] = [new URL(link.href), currentState()];
  const cell = closest(event, "[data-awaited]") ?? link.querySelector("[data-awaited]");
  const [awaitedRound, awaited] = cell?.getAttribute("data-awaited")?.split(" ") ?? [];
  const tapped = awaited ?? closest(event, ".waiting")?.dataset.player;
  if (tapped) address.search = `player=${tapped}`;
  // A button that has not been renewed yet still means the round being played, or the one that its player owes.
  const { current, owedBy } = link.dataset;
  const round = owedBy
    ? roundOwedBy(state, owedBy)
    : current === ""
      ? currentRound(state)
      : findRound(state, awaitedRound ?? roundIn(address));
  if (!round) return;
  event.preventDefault();
  enter(round, address.searchParams);
}

export function followAddresses() {
  const cameFromRound = /\/rounds\/[^/]+$/.test(document.referrer);
  document.addEventListener("click", followLink);
  addEventListener("popstate", followAddress);
  byId("leave").addEventListener("click", async () => {
    if (cameFromRound && !history.state?.isOverScores && (await answersAtOnce())) history.back();
    else leave();
  });
  followAddress();
}
