"""The one declaration of the JSON that pages' scripts are sent.

`python -m tests.scripts.server_types` writes it out for them, as static/lib/server.d.ts.
"""

from typing import Annotated, Literal, NotRequired, TypedDict

from scorekeeper.rummy.rules import Scoring

Way = Literal["keypad", "text", "sums", "totals"]
Zone = Literal["table", "hand"]


class Cards(TypedDict):
    table: list[str]
    hand: list[str]


class Worth(TypedDict):
    """What a card adds to its owner's score."""

    table: int
    hand: int
    held: int | None  # its value as a leftover; None for a card that keeps nobody in
    isGuess: bool  # what it scores on the table depends on where it lies


class Ending(TypedDict):
    """What the way that a round ends does to the scores."""

    hand: int  # what a point in hand adds to its owner's score
    gain: int  # what it adds for an opponent who went out
    bonus: int
    freesHands: bool  # if nobody went out
    atOnce: int | None  # added for going out in one turn; None at a table that does not ask
    doubles: int  # whose score that doubles: 1 for the player's own, -1 for the opponents'


class Player(TypedDict):
    """A player in one round, with their entry."""

    id: str
    name: str
    isMissing: bool
    isAway: bool
    points: int | None  # as the pad shows them
    adjustment: int
    way: Way
    revision: str  # empty if there is no entry
    said: str  # the entry, in words
    text: dict[str, str]
    cards: Cards
    tapes: dict[str, str]
    faultyZone: Zone | None  # where the cards lie that keep the round from posting


class Round(TypedDict):
    id: str
    gameId: str
    number: int
    isStarted: bool
    isPosted: bool
    dealer: str | None
    scoring: Scoring
    floats: bool
    asksWild: bool
    wild: list[str]
    wildRank: int | None
    apart: list[str]  # the zones whose sums may be given in place of a total
    tapeWay: Way
    out: str  # a player, "nobody", or empty if it has not been said
    atOnce: bool
    copies: dict[str, int]
    worth: dict[str, Worth]
    worthIfWild: dict[int, Worth]  # by rank, while that has yet to be said
    doublesFours: bool
    ending: Ending
    players: list[Player]


class Line(TypedDict):
    """A round on the pad. Until it has posted, it has only its id."""

    id: str
    scores: NotRequired[list[int | None]]  # by seat, with None for whoever took no part
    out: NotRequired[str]
    adjustments: NotRequired[dict[str, int]]  # which the scores include
    isTroubled: NotRequired[bool]  # these are its old scores, and a correction is not legal yet


class Facts(TypedDict):
    """What a phone needs in order to carry a game on by itself."""

    gameId: str
    current: str
    isOver: bool
    winners: list[str]  # their names
    upcoming: Round
    rounds: dict[str, Annotated[dict[str, object], "Partial<Round>"]]  # as they differ from that
    lines: list[Line]
    sides: list[list[str]]
    starts: dict[str, int]
    sign: int  # -1 where the lowest total wins
    target: int | None
    lastRound: int | None
    deals: list[int | None]  # how many cards each gets, round by round; the last one goes on
    dueToDeal: str | None  # in place of a dealer whom a phone cannot name
    contracts: list[str]
    header: list[str]  # of the game's scoresheet


class Scorecard(TypedDict):
    version: int
    html: str
    facts: Facts


class Confirmation(TypedDict):
    text: str
    label: str
    address: str


class Receipt(TypedDict):
    """The answer to a save that is stored."""

    revisions: dict[str, str]
    confirmation: Confirmation | None
    scorecard: Scorecard


class Refusal(TypedDict):
    message: str
    field: NotRequired[str]  # the one that cannot be read
    dead_link: NotRequired[bool]
    theirs: NotRequired[str]  # in a clash, what someone else has said
    by: NotRequired[str]  # who that was
    points: NotRequired[int | None]  # what their entry scores
    revisions: NotRequired[dict[str, str]]  # to name as seen, in order to replace it
    shownOut: NotRequired[str]  # likewise
    shownWild: NotRequired[int]  # likewise
    overtaken: NotRequired[bool]  # the round is no longer what the sender took it for
    becomes: NotRequired[int | None]  # its number, if that has changed


class Sums(TypedDict):
    table: int
    hand: int


class Preview(TypedDict):
    """What the scorer makes of cards that are not saved yet."""

    cards: Cards
    faulty: list[str]
    unplaced: list[str]
    sums: Sums | None


class SideSummary(TypedDict):
    names: list[str]
    before: int  # its total before the rounds that are listed
    total: int
    place: int | None  # None while all are level
    hasWon: bool


class RoundSummary(TypedDict):
    scores: list[int | None]  # with None for whoever was away; empty until it has posted
    extras: list[list[int]]  # the bonuses and penalties that each score includes
    out: int | None


class Summary(TypedDict):
    """A game for a phone's watchers. Players are counted side by side, from 0."""

    title: str
    target: int | None
    sign: int
    current: int  # the number of the round being played
    dealer: int | None  # None once the game is over
    first: int  # the number of the first round that is listed
    sides: list[SideSummary]
    rounds: list[RoundSummary]


class Notation(TypedDict):
    """Cards that were typed for the referee, in the plainest notation."""

    cards: str


class PhotoGroup(TypedDict):
    numbers: list[int]  # of its cards, unread ones included
    cards: list[str]
    melds: list[str]
    meaning: str
    zone: str
    doubt: str
    unsure: list[str]


class Picture(TypedDict):
    seen: Annotated[dict[str, object], "unknown"]  # only to be sent back, to be sorted
    picture: str  # a small copy, as a data URL


class PhotoEntry(TypedDict):
    player: str
    cards: Cards
    pinned: str  # the table cards, with what their order says


class WholeTable(TypedDict):
    entries: list[PhotoEntry]
    questions: int
    unread: int
    mayHideLayoffs: bool
    hasRoom: bool  # for a further photo
    html: str


class Photo(TypedDict):
    groups: list[PhotoGroup]
    unread: int
    html: str
