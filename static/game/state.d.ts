// What a phone knows. All that it shows is a function of `State`, and of `Editing` while the editor is open.
import type * as Sent from "../lib/server.js";

export type Way = Sent.Player["way"];
export type Zone = keyof Sent.Cards;

export interface State {
  facts: Sent.Facts;
  /** Oldest first. */
  saves: Save[];
  /** A round that is not in play, and that the server was asked for. */
  lookedUp: Sent.Round | null;
  /** The round that Skip led to. */
  skippedTo: string | null;
  shown: Shown;
}

/** One player's cards or sums. */
export interface Entry {
  /** Of the entry that it replaces. */
  revision: string;
  way: Way;
  /** By field, what a save of cards sends. */
  text: Record<string, string>;
  /** What that text means, or null until the server has read it. */
  cards: Sent.Cards | null;
  /** The sums as they were typed: a total, or the table's and the hand's. */
  tapes: Record<string, string>;
  /** What the server's preview made of these very cards. */
  previewed?: number;
}

/** A player in a round, with any entry that is waiting in place of the server's. */
export interface Player extends Omit<Sent.Player, keyof Entry>, Entry {
  isWaiting?: boolean;
}

export interface Round extends Omit<Sent.Round, "players"> {
  players: Player[];
  hasWaiting?: boolean;
}

/** What one touch of Save says. Each entry is a claim, and so are `out` and `wild`. */
export interface Said {
  entries: Record<string, Entry>;
  out?: string;
  atOnce?: boolean;
  wild?: number;
  /** What the phone showed in place of those two. */
  shownOut?: string;
  shownWild?: number;
  way?: Way;
  isForAll?: boolean;
  /** The players knew of a win, and went on. */
  playsOn?: boolean;
  /** Whose phone this is. */
  by?: string;
}

export interface Save extends Said {
  version: 3;
  round: string;
  /** `fields` are posted to it, the same at every try, so that the server knows a repeat. */
  route: string;
  fields: Record<string, string>;
  at: number;
  /** The number that the round had, if the phone had not seen anyone enter it. */
  expects?: number;
  insists?: boolean;
  // For telling of it, even when its game has gone.
  number?: number;
  names: Record<string, string>;
  isKnock?: boolean;
  header?: string[];
  /** It is held until a player decides. */
  refusal?: Refusal;
  /** An earlier round that clashed. If the phone had missed a round, this one's number is wrong too. */
  heldBehind?: string;
}

export interface Refusal extends Sent.Refusal {
  status: number;
  /** The table's, as the phone knew it. */
  version: number;
}

/** By round and player, the provisional scores that were shown, and those that a player gave. */
export type Shown = Record<string, Record<string, { points: number; isGiven?: boolean }>>;

export interface Difference {
  round: string;
  number: number;
  player: string;
  name: string;
  was: number;
  is: number;
}

export interface Count {
  /** Absent if there is no telling. */
  points?: number;
  assumed: string[];
}

export interface Cell extends Count {
  state: "posted" | "entered" | "waiting" | "missing" | "away";
  /** Counted on this phone. */
  isOurs?: boolean;
  isGiven?: boolean;
}

/** A side's score so far. */
export interface Total {
  points: number;
  /** How many rounds it lacks. */
  gaps: number;
  isGuess: boolean;
}

export interface Row {
  round: Round;
  number: number;
  /** By player. */
  cells: Record<string, Cell>;
  /** By side. */
  totals: Total[];
  isBlank: boolean;
  isPosted: boolean;
  isAtEnd: boolean;
}

export interface Standings {
  rows: Row[];
  current: Row;
  totals: Total[];
  /** Sides, by their places in `totals`. */
  leaders: number[];
  hasWaiting: boolean;
  isAtEnd: boolean;
  seemsOver: boolean;
}

/** What has been tapped or typed for one player, and not saved. */
export interface Draft extends Entry {
  version: 3;
  /** The visit to the editor in which it was last open. */
  visit: string | null;
  zone?: Zone;
  refusal?: Pick<Sent.Refusal, "message" | "field"> | null;
  notice?: string;
  /** For each card that came from a photo, whether the read was doubtful. */
  doubtful?: Record<string, boolean>;
  /** It came from a photo of the whole table, and is saved together with the others that did. */
  isOfAll?: boolean;
}

/** Who went out, as chosen on the tape. */
export interface OutChoice {
  out: string;
  /** What was saved at the time. */
  over: string;
  visit: string;
}

/** Where the editor stands. */
export interface Visit {
  /** It lasts through a reload, and ends when the editor is left. */
  visit: string;
  /** Without what is waiting. */
  known: Sent.Round;
  player: string;
  way: Way;
  isForAll: boolean;
  /** Where the keys put a card, once a player has said. */
  zone: Zone | null;
  /** Which of the player's fields on the tape is being typed in. */
  field: string | null;
  /** The tape's fields that Next has left behind. */
  passed: string[];
  /** Nobody has been chosen yet, so the tape starts at its first row. */
  startsAtTop: boolean;
  /** Players who had no entry when the editor opened. One that arrives from elsewhere is not replaced unasked. */
  awaited: string[];
  playsOn: boolean;
  wasInPlay: boolean;
  isGone: boolean;
  isLeaving: boolean;
}

export interface Editing extends Visit {
  state: State;
  round: Round;
  /** By player, of this visit or an earlier one. */
  kept: Record<string, Draft | null>;
  outChoice: OutChoice | null;
}
