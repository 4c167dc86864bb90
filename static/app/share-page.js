// The Share tab on the phone.
/** @import { Sharing } from "./sharing.js" */
import { byId, parsePage, setText } from "../lib/dom.js";
import { pack, toText } from "../sharing/packing.js";
import { askSharing, followSharing, site } from "./asking-shell.js";

// More would make a code too fine to scan from a phone's screen.
const MOST_BYTES = 400;
const TROUBLES = {
  busy: "is taking no more messages for now.",
  unreachable: "cannot be reached.",
};
const addresses = byId("sharing").dataset;
const scoresSoFar = byId("so-far", HTMLDetailsElement);

/** @type {(name: string, link: string) => Promise<void>} */
async function showLink(name, link) {
  const [field, code] = [byId(`${name}-url`, HTMLInputElement), byId(`${name}-code`)];
  if (field.value === link) return;
  field.value = link;
  code.replaceChildren();
  // Posted, since the link holds keys that no address may.
  const picture = await (await fetch(`${addresses.code}`, { method: "POST", body: link })).text();
  if (field.value === link) code.replaceChildren(...parsePage(picture).querySelectorAll("svg"));
}

/** @param {Sharing} sharing */
function draw({ relay, watchPage, keys, trouble }) {
  const [button, { host }] = [byId("share-live"), new URL(relay)];
  byId("sharing").hidden = false;
  setText(byId("live-title"), keys ? "Sharing live" : "Let others watch");
  setText(byId("relay"), host);
  setText(button, keys ? "Stop sharing" : "Share live");
  button.className = keys ? "" : "primary";
  button.onclick = () => askSharing(keys ? "stop" : "start").then(draw);
  const waiting = keys ? "The newest scores will be sent" : "Watchers will be told of the stop";
  setText(
    byId("trouble"),
    trouble && `${host} ${TROUBLES[trouble]} ${waiting} when that is possible. Your game goes on.`,
  );
  byId("trouble").hidden = !trouble;
  byId("live").hidden = !keys;
  if (keys) showLink("live", `${watchPage}#live=${keys}`);
}

async function drawScoresSoFar() {
  if (!scoresSoFar.open) return;
  const summary = await (await fetch(`${addresses.summary}`)).json();
  await showLink("scores", `${site}watch.html#scores=${toText(pack({ at: Date.now(), summary }, MOST_BYTES))}`);
  scoresSoFar.scrollIntoView();
}

followSharing(draw);
scoresSoFar.addEventListener("toggle", drawScoresSoFar);
