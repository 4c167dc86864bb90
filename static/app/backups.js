// Backing up and restoring. A backup is the stored SQLite file itself, so making one needs no Python.
import { share } from "./files.js";
import { recall, remember } from "./notes.js";
import { byId, explain } from "./screens.js";
import { readCopies, readDatabase } from "./storage.js";

/** @import { Playing } from "./messages.js" */
/** @import { Python } from "./python.js" */
/** @import { Copy } from "./storage.js" */

const DAY_MS = 86_400_000;
const OLD_MS = 7 * DAY_MS;
const dialog = /** @type {HTMLDialogElement} */ (byId("backups"));
const picker = /** @type {HTMLInputElement} */ (byId("backup-file"));
/** @type {Blob | null} */
let chosen = null;
let declined = "";

/** @param {number} time */
const dayOf = (time) => Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY_MS);

function showAge() {
  const at = Number(recall("backed up at"));
  const days = new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(dayOf(at) - dayOf(Date.now()), "day");
  for (const each of document.querySelectorAll(".backup-age"))
    each.textContent = at ? `Last backup: ${days}.` : "No backup yet.";
}

/** @param {string} text */
function refuse(text) {
  Object.assign(byId("backup-refusal"), { textContent: text, hidden: !text });
  if (text && !dialog.open) dialog.showModal();
}

async function backUp() {
  const { chunks } = await readDatabase();
  if (!chunks.length) return refuse("Nothing is stored yet.");
  const day = new Date(dayOf(Date.now()) * DAY_MS).toISOString().slice(0, 10);
  if (!(await share(new File(chunks, `scorekeeper-backup-${day}.db`, { type: "application/octet-stream" })))) return;
  remember("backed up at", String(Date.now()));
  byId("offer").hidden = true;
  showAge();
}

/**
 * @param {Blob | null} backup
 * @param {string} [name]
 */
function choose(backup, name = "") {
  chosen = backup;
  refuse("");
  byId("chosen").textContent = name;
  byId("replacing").hidden = !backup;
  if (backup) byId("replacing").scrollIntoView();
}

/** @param {Python} python */
async function restore(python) {
  const backup = chosen;
  choose(null);
  if (!backup) return;
  byId("restoring").hidden = false;
  const refusal = await backup
    .arrayBuffer()
    .then((bytes) => python.restore(bytes))
    .catch(explain);
  byId("restoring").hidden = true;
  if (refusal) return refuse(refusal);
  remember("opens on", "");
  location.replace(location.pathname);
}

/** @param {Copy} copy */
function copyItem({ name, at, bytes }) {
  const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const cause = name.includes("format") ? "the upgrade" : "the restore";
  const item = document.createElement("li");
  const button = item.appendChild(document.createElement("button"));
  button.textContent = `Before ${cause} of ${when}`;
  button.onclick = () => choose(new Blob([bytes]), `the copy of ${when}`);
  return item;
}

export async function openBackups() {
  showAge();
  choose(null);
  if (!dialog.open) dialog.showModal();
  byId("may-erase").hidden = Boolean(await navigator.storage?.persisted?.());
  const copies = await readCopies().catch(() => []);
  byId("copies").hidden = !copies.length;
  byId("copy-list").replaceChildren(...copies.reverse().map(copyItem));
}

/** @param {Playing | null} playing after a change */
export function offerBackup(playing) {
  const isOld = Date.now() - Number(recall("backed up at")) > OLD_MS;
  showAge();
  byId("offer").hidden = !(playing?.isOver && isOld && playing.gameId !== declined);
  byId("decline").onclick = () => {
    declined = playing?.gameId ?? "";
    byId("offer").hidden = true;
  };
}

/** @param {Python} python */
export function setUpBackups(python) {
  for (const button of document.querySelectorAll(".back-up")) {
    button.addEventListener("click", () => backUp().catch((error) => refuse(explain(error))));
  }
  Object.assign(byId("to-backups"), { hidden: false, onclick: openBackups });
  byId("close-backups").onclick = () => dialog.close();
  byId("pick-backup").onclick = () => picker.click();
  byId("keep").onclick = () => choose(null);
  byId("replace").onclick = () => restore(python);
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    if (file) choose(file, file.name);
    picker.value = "";
    // With no tables, there is nothing to think twice about.
    if (python.isReady && !recall("opens on")) restore(python);
  };
}
