"""One shape for each stored thing. It serves the database, the table file and that file's checks.

Shapes bound types and sizes. `rummy/game/validity.py` says whether the values agree.
"""

from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, StrictBool, StrictInt
from typing_extensions import TypedDict

from scorekeeper.rummy.cards import KING
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Action, Change, Edits, GameEdit, RoundEdit
from scorekeeper.rummy.game.outcome import Comeback, Outcome, RoundFigures, RoundScore, Standing
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.table import Filed, Table
from scorekeeper.rummy.problems import STATUS_OF, Problem
from scorekeeper.rummy.referee.position import PublicRuling
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Adjustment, Round
from scorekeeper.rummy.verdicts import Answer, Line, Question, Verdict
from scorekeeper.storage.codec import Codec, Distinct, Keyed, Many, shape_of
from scorekeeper.storage.scalars import (
    CardsShape,
    Count,
    EntryShape,
    Id,
    Moment,
    Number,
    Prose,
    RoundId,
    RulesShape,
    Typed,
    Word,
    Year,
)

Seats = Annotated[Many[Id], Field(min_length=1)]
People = Annotated[Distinct[Id], PlainSerializer(sorted)]


@shape_of(Adjustment)
class AdjustmentShape(TypedDict):
    points: Number
    reason: Typed


@shape_of(Round, unstored=("number", "awarded"))
class RoundShape(TypedDict):
    rules: RulesShape
    players: Seats
    entries: Keyed[Id, EntryShape]
    adjustments: Keyed[Id, Many[AdjustmentShape]]
    away: People
    out: Word | None
    at_once: StrictBool | None
    wild: Annotated[StrictInt, Field(ge=0, le=KING)] | None
    overrule: Typed | None
    dealer: Id | None


@shape_of(Remark)
class RemarkShape(TypedDict):
    code: Word
    cards: CardsShape
    others: CardsShape
    people: Many[Id]
    number: Number
    limit: Number
    text: Prose


@shape_of(Line)
class LineShape(TypedDict):
    label: RemarkShape
    points: Number
    cards: CardsShape
    notes: Many[RemarkShape]


@shape_of(Problem)
class ProblemShape(TypedDict):
    code: Literal[tuple(c for c, s in STATUS_OF.items() if s != "unreadable")]  # type: ignore[valid-type]
    player: Id | None
    cards: CardsShape
    why: RemarkShape | None


@shape_of(Answer)
class AnswerShape(TypedDict):
    label: RemarkShape
    entry: EntryShape


@shape_of(Question)
class QuestionShape(TypedDict):
    player: Id
    prompt: RemarkShape
    answers: Annotated[Many[AnswerShape], Field(min_length=1)]


@shape_of(Verdict)
class VerdictShape(TypedDict):
    status: Literal["illegal", "incomplete", "ambiguous", "ok"]
    checked: StrictBool
    scores: Keyed[Id, Number]
    sums: Keyed[Id, Many[LineShape]]
    readings: Many[Keyed[Id, Number]]
    problems: Many[ProblemShape]
    outs: Many[Word]
    question: QuestionShape | None
    hints: Keyed[Id, RemarkShape]


@shape_of(ScoredRound)
class ScoredShape(TypedDict):
    id: RoundId
    round: RoundShape
    verdict: VerdictShape
    kept: VerdictShape | None


@shape_of(Game)
class GameShape(TypedDict):
    id: Id
    date: Moment | None
    year: Year | None
    note: Typed
    rules: RulesShape
    seats: Seats
    starts: Keyed[Id, Number]
    away: People
    first_dealer: Id | None
    stopped: StrictBool
    played_past: RoundId
    last_deleted: Count
    rounds: Many[ScoredShape]


@shape_of(Filed)
class FiledShape(TypedDict):
    game: GameShape
    deleted: StrictBool


@shape_of(Standing)
class StandingShape(TypedDict):
    side: Seats
    total: int
    has_won: bool


@shape_of(RoundScore)
class RoundScoreShape(TypedDict):
    points: int
    round: int


@shape_of(RoundFigures)
class RoundFiguresShape(TypedDict):
    rounds: int
    points: int
    best: RoundScoreShape
    worst: RoundScoreShape


@shape_of(Comeback)
class ComebackShape(TypedDict):
    side: Seats
    deficit: int
    round: int


@shape_of(Outcome)
class OutcomeShape(TypedDict):
    id: Id
    date: Moment | None
    note: str
    rules: RulesShape
    standings: Many[StandingShape]
    forms: Keyed[Id, RoundFiguresShape]
    comeback: ComebackShape | None
    rounds: int
    entries: int
    is_over: bool
    year: int | None


@shape_of(PublicRuling)
class RulingShape(TypedDict):
    question: Word
    verdict: Literal["yes", "no", "depends"]
    cards: CardsShape
    remarks: Many[RemarkShape]
    rule: Word
    setting: Prose
    asker: Id


@shape_of(Table)
class TableShape(TypedDict):
    names: Keyed[Id, Typed]
    merged: Keyed[Id, Id]
    house_rules: Many[Typed]
    house_points: Keyed[Typed, Number]
    house_best: Keyed[Typed, Literal["highest", "lowest"]]
    ruling: RulingShape | None
    ruled_at: Count
    tally: Keyed[Id, Count]
    ways: Keyed[Id, Literal["keypad", "text", "sums", "totals"]]


@shape_of(Action)
class ActionShape(TypedDict):
    kind: Word
    people: Many[Id]
    round: Count
    number: Number
    text: Prose
    remarks: Many[RemarkShape]


@shape_of(RoundEdit)
class RoundEditShape(TypedDict):
    before: RoundShape | None
    after: RoundShape | None
    posted: VerdictShape | None


@shape_of(GameEdit)
class GameEditShape(TypedDict):
    before: GameShape | None
    after: GameShape | None
    rounds: Keyed[RoundId, RoundEditShape]


@shape_of(Edits)
class EditsShape(TypedDict):
    before: TableShape
    after: TableShape
    games: Keyed[Id, GameEditShape]
    added: Keyed[Id, Count]
    removed: Many[Id]
    swapped: tuple[Id, Id] | None


@shape_of(Change)
class ChangeShape(TypedDict):
    version: Count
    at: Moment
    actor: Prose
    action: Annotated[ActionShape, Field(alias="deed")]
    edits: EditsShape
    lost: Many[Id]
    won: Many[Id]


TABLE = Codec[Table](TableShape)
GAME = Codec[Game](GameShape)
FILED = Codec[Filed](FiledShape)
SCORED = Codec[ScoredRound](ScoredShape)
OUTCOME = Codec[Outcome](OutcomeShape)
CHANGE = Codec[Change](ChangeShape)
