// Hands a file to the player: by the share sheet, or else as a download.

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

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
  save(file);
  return true;
}
