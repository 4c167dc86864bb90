// Every event that one module may emit for others, and what comes with it.

export interface Events {
  "cut-off": [];
  reconnected: [];
  "dead-link": [];
  "storage-failed": [];
  /** The stream has brought a scorecard, new or not. */
  heard: [html: string, version: number];
  entering: [];
  "scorecard-changed": [];
  "scorecard-opened": [];
  "scorecard-drawn": [];
  /** Something that only this phone knows has changed: its saves, a skip or a given number. */
  "phone-changed": [];
  delivered: [round: string, revisions: Record<string, string>];
  refused: [op: string];
  "editor-opened": [];
  "editor-changed": [];
  "editor-closed": [];
  /** Those of a question to the referee. */
  "cards-changed": [];
  submitting: [form: HTMLFormElement];
  /** Back has brought the page back as it was left, perhaps with a form that the server has taken since. */
  restored: [taken: HTMLFormElement | null];
}
