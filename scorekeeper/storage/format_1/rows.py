"""Format 1's rows, nested as in its table file. Reading a column gives today's value for it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
)

from scorekeeper.rummy.cards import KING
from scorekeeper.rummy.limits import MAX_PLAYERS
from scorekeeper.rummy.problems import require
from scorekeeper.rummy.words import tidy
from scorekeeper.storage.codec import Codec, Distinct, Keyed, Many
from scorekeeper.storage.scalars import Count, Id, Moment, Number, Prose, Word

if TYPE_CHECKING:  # What the shapes give, rather than what they take.
    from scorekeeper.rummy.round import Entry as EntryShape
    from scorekeeper.rummy.rules import Rules as RulesShape
    from scorekeeper.rummy.verdicts import Verdict as VerdictShape
else:
    from scorekeeper.storage.format_1.verdicts import VerdictShape
    from scorekeeper.storage.scalars import EntryShape, RulesShape

T = TypeVar("T")
_OrEmpty = Annotated[T | None, BeforeValidator(lambda value: None if value == {} else value)]
_Typed = Annotated[str, Field(max_length=1000), AfterValidator(tidy)]
_Seats = Annotated[Many[Id], Field(min_length=1, max_length=MAX_PLAYERS)]
_UNEDITED = {"id", "serial", "started_at", "rounds", "people", "games", "history"}


class Row(BaseModel, validate_assignment=True):
    def edited(self, columns: Mapping[str, object]) -> Self:
        """A copy with these columns, as one side of an edit gives them."""
        require(columns.keys() <= type(self).model_fields.keys() - _UNEDITED, "no such column")
        row = self.model_copy()
        for name, value in columns.items():
            setattr(row, name, value)
        return row


class Ruling(BaseModel):
    version: Count
    verdict: Literal["yes", "no", "depends"]
    question: Prose
    headline: Prose
    text: Prose


class TableRow(Row):
    house_rules: Many[_Typed]
    ruling: _OrEmpty[Ruling]


class PersonRow(Row):
    id: Id
    name: _Typed
    entry_mode: Literal["keypad", "text", "sums", "totals"]


class Overrule(BaseModel):
    reason: _Typed


class RoundRow(Row):
    serial: Annotated[StrictInt, Field(ge=1, le=1_000_000)]
    rules: RulesShape
    seats: _Seats
    dealer: Id
    away: Distinct[Id]
    entries: Keyed[Id, EntryShape]
    adjustments: Keyed[Id, Many[tuple[Number, _Typed]]]
    out: Word | None
    wild: Annotated[StrictInt, Field(ge=0, le=KING)] | None
    overrule: _OrEmpty[Overrule]
    report: _OrEmpty[VerdictShape]  # on the entries as they were when it was last judged
    posted: _OrEmpty[VerdictShape]  # the last verdict that stood
    deleted: StrictBool


class GameRow(Row):
    id: Id
    started_at: Moment
    rules: RulesShape
    seats: _Seats
    away: Distinct[Id]
    first_dealer: Id | None
    note: _Typed
    stopped: StrictBool
    deleted: StrictBool
    rounds: Many[RoundRow]  # deleted ones too

    def id_of(self, round_: RoundRow) -> str:
        return f"{self.id}-{round_.serial}"


class Edit(BaseModel):
    kind: Literal["table", "person", "game", "round"]
    id: Prose
    before: Keyed[str, Any]  # only the columns that changed
    after: Keyed[str, Any]


class ChangeRow(BaseModel):
    version: Count
    at: Moment
    actor: Prose
    summary: Prose
    edits: Many[Edit]


def _distinct(people: Many[PersonRow]) -> Many[PersonRow]:
    require(len({person.id for person in people}) == len(people), "two people have the same id")
    return people


class Head(TableRow):
    """All but the games and the history."""

    created_at: Moment
    people: Annotated[Many[PersonRow], AfterValidator(_distinct)]


HEAD, GAME_ROW, CHANGE_ROW = Codec[Head](Head), Codec[GameRow](GameRow), Codec[ChangeRow](ChangeRow)
