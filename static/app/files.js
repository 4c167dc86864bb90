// Hands a file to the player: by the share sheet, or else as a download.
import { saveFile } from "../lib/files.js";

/**
 * Says whether it went, which it did not if the player closed the sheet.
 * @param {File} file
 */
export async function share(file) {
  // Chromium shares only a few kinds of file. Ours are known by their content, not their names.
  const files = ["userAgentData" in navigator ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file];
  if (navigator.canShare?.({ files })) {
    const failure = await navigator.share({ files }).catch((error) => error);
    // A second tap finds the sheet already open.
    if (!failure || ["AbortError", "InvalidStateError"].includes(failure.name)) return !failure;
  }
  saveFile(file);
  return true;
}
