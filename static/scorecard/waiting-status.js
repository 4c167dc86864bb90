// What the status line says on a player's phone, where entries may be waiting.
import { countEntries, isWaiting } from "../game/claims.js";
import { present } from "../lib/lists.js";
import { hasRoomFor, unstoredKeys } from "../lib/storage.js";
import { counted } from "../lib/words.js";
import { isCutOff, whyLinkIsDead } from "../sync/connection.js";
import { lastHeardAt } from "../sync/latest.js";
import { allSaves, isHeldUp, sendingTrouble } from "../sync/outbox.js";
import { ageOfScores } from "./status.js";
import { openWaitingList } from "./waiting-list.js";

const OLD_MS = 600_000;
const hasRoom = hasRoomFor(100_000); // a long evening's entries

export function playersStatus() {
  const saves = allSaves();
  const [waiting, held] = [true, false].map((waits) => countEntries(saves.filter((save) => isWaiting(save) === waits)));
  const cause = whyLinkIsDead() || (isCutOff() ? "No connection." : sendingTrouble());
  const mayGoOn = cause && !waiting && !whyLinkIsDead();
  const isUnsafe = !hasRoom || unstoredKeys().some((key) => /^(outbox|draft) /.test(key));
  const parts = present([
    cause,
    waiting && (cause || isHeldUp()) && `${counted(waiting, "entry is", "entries are")} waiting on this phone.`,
    mayGoOn && Date.now() - lastHeardAt() > OLD_MS && ageOfScores(),
    mayGoOn && "You can go on entering rounds.",
    held && `${counted(held, "entry needs", "entries need")} a look.`,
    isUnsafe &&
      "This phone’s storage is full or switched off. Keep this page open while entries wait, or they are lost.",
  ]);
  const hasList = held || isHeldUp() || (waiting && isCutOff());
  return { text: parts.join(" "), onShow: hasList ? () => openWaitingList() : undefined };
}
