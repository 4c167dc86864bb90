// What the server has written into this page's <html> and <body>. Scripts take every address from here.
const {
  release = "",
  alive = "",
  worker = "",
  answersPost,
  htmxCdn = "",
  htmxIntegrity = "",
  htmxLocal = "",
} = document.documentElement.dataset;
const { table = "", link = "", version = "0", plays } = document.body.dataset;

export const page = {
  release,
  /** Answers 204 while the server is there. */
  alive,
  /** The service worker that opens the kept copy, if the host has one. */
  worker,
  /** Only the phone app's shell may frame a page. Its Python is never away, though it may be busy for long. */
  inPhoneApp: window !== top,
  answersPost: answersPost !== undefined,
  htmx: { cdn: htmxCdn, integrity: htmxIntegrity, local: htmxLocal },
  /** Empty on a page that belongs to no table. */
  table,
  link,
  /** The table's, when the page was made. */
  version: Number(version),
  plays: plays !== undefined,
  /** A page becomes the copy if it turns into the scorecard without the server. */
  get isCopy() {
    return "copy" in document.body.dataset;
  },
};
