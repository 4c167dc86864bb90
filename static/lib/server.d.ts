// Made from scorekeeper/web/http/sent.py by `python -m tests.scripts.server_types`.

export interface Cards {
  table: string[];
  hand: string[];
}

/** What a card adds to its owner's score. */
export interface Worth {
  table: number;
  hand: number;
  /** its value as a leftover; null for a card that keeps nobody in */
  held: number | null;
  /** what it scores on the table depends on where it lies */
  isGuess: boolean;
}

/** What the way that a round ends does to the scores. */
export interface Ending {
  /** what a point in hand adds to its owner's score */
  hand: number;
  /** what it adds for an opponent who went out */
  gain: number;
  bonus: number;
  /** if nobody went out */
  freesHands: boolean;
  /** added for going out in one turn; null at a table that does not ask */
  atOnce: number | null;
  /** whose score that doubles: 1 for the player's own, -1 for the opponents' */
  doubles: number;
}

/** A player in one round, with their entry. */
export interface Player {
  id: string;
  name: string;
  isMissing: boolean;
  isAway: boolean;
  /** as the pad shows them */
  points: number | null;
  adjustment: number;
  way: "keypad" | "text" | "sums" | "totals";
  /** empty if there is no entry */
  revision: string;
  /** the entry, in words */
  said: string;
  text: Record<string, string>;
  cards: Cards;
  tapes: Record<string, string>;
  /** where the cards lie that keep the round from posting */
  faultyZone: "table" | "hand" | null;
}

export interface Round {
  id: string;
  gameId: string;
  number: number;
  isStarted: boolean;
  isPosted: boolean;
  dealer: string | null;
  scoring: "melds" | "penalties" | "gin" | "totals";
  floats: boolean;
  asksWild: boolean;
  wild: string[];
  wildRank: number | null;
  /** the zones whose sums may be given in place of a total */
  apart: string[];
  tapeWay: "keypad" | "text" | "sums" | "totals";
  /** a player, "nobody", or empty if it has not been said */
  out: string;
  atOnce: boolean;
  copies: Record<string, number>;
  worth: Record<string, Worth>;
  /** by rank, while that has yet to be said */
  worthIfWild: Record<number, Worth>;
  doublesFours: boolean;
  ending: Ending;
  players: Player[];
}

/** A round on the pad. Until it has posted, it has only its id. */
export interface Line {
  id: string;
  /** by seat, with null for whoever took no part */
  scores?: (number | null)[];
  out?: string;
  /** which the scores include */
  adjustments?: Record<string, number>;
  /** these are its old scores, and a correction is not legal yet */
  isTroubled?: boolean;
}

/** What a phone needs in order to carry a game on by itself. */
export interface Facts {
  gameId: string;
  current: string;
  isOver: boolean;
  /** their names */
  winners: string[];
  upcoming: Round;
  /** as they differ from that */
  rounds: Record<string, Partial<Round>>;
  lines: Line[];
  sides: string[][];
  starts: Record<string, number>;
  /** -1 where the lowest total wins */
  sign: number;
  target: number | null;
  lastRound: number | null;
  /** how many cards each gets, round by round; the last one goes on */
  deals: (number | null)[];
  /** in place of a dealer whom a phone cannot name */
  dueToDeal: string | null;
  contracts: string[];
  /** of the game's scoresheet */
  header: string[];
}

export interface Scorecard {
  version: number;
  html: string;
  facts: Facts;
}

export interface Confirmation {
  text: string;
  label: string;
  address: string;
}

/** The answer to a save that is stored. */
export interface Receipt {
  revisions: Record<string, string>;
  confirmation: Confirmation | null;
  scorecard: Scorecard;
}

export interface Refusal {
  message: string;
  /** the one that cannot be read */
  field?: string;
  dead_link?: boolean;
  /** in a clash, what someone else has said */
  theirs?: string;
  /** who that was */
  by?: string;
  /** what their entry scores */
  points?: number | null;
  /** to name as seen, in order to replace it */
  revisions?: Record<string, string>;
  /** likewise */
  shownOut?: string;
  /** likewise */
  shownWild?: number;
  /** the round is no longer what the sender took it for */
  overtaken?: boolean;
  /** its number, if that has changed */
  becomes?: number | null;
}

export interface Sums {
  table: number;
  hand: number;
}

/** What the scorer makes of cards that are not saved yet. */
export interface Preview {
  cards: Cards;
  faulty: string[];
  unplaced: string[];
  sums: Sums | null;
}

export interface SideSummary {
  names: string[];
  /** its total before the rounds that are listed */
  before: number;
  total: number;
  /** null while all are level */
  place: number | null;
  hasWon: boolean;
}

export interface RoundSummary {
  /** with null for whoever was away; empty until it has posted */
  scores: (number | null)[];
  /** the bonuses and penalties that each score includes */
  extras: number[][];
  out: number | null;
}

/** A game for a phone's watchers. Players are counted side by side, from 0. */
export interface Summary {
  title: string;
  target: number | null;
  sign: number;
  /** the number of the round being played */
  current: number;
  /** null once the game is over */
  dealer: number | null;
  /** the number of the first round that is listed */
  first: number;
  sides: SideSummary[];
  rounds: RoundSummary[];
}

/** Cards that were typed for the referee, in the plainest notation. */
export interface Notation {
  cards: string;
}

export interface PhotoGroup {
  /** of its cards, unread ones included */
  numbers: number[];
  cards: string[];
  melds: string[];
  meaning: string;
  zone: string;
  doubt: string;
  unsure: string[];
}

export interface Picture {
  /** only to be sent back, to be sorted */
  seen: unknown;
  /** a small copy, as a data URL */
  picture: string;
}

export interface PhotoEntry {
  player: string;
  cards: Cards;
  /** the table cards, with what their order says */
  pinned: string;
}

export interface WholeTable {
  entries: PhotoEntry[];
  questions: number;
  unread: number;
  mayHideLayoffs: boolean;
  /** for a further photo */
  hasRoom: boolean;
  html: string;
}

export interface Photo {
  groups: PhotoGroup[];
  unread: number;
  html: string;
}
