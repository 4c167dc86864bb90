"""Format 1's verdicts: positional arrays, with sentences where today there are facts."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StrictBool

from scorekeeper.rummy.cards import Cards
from scorekeeper.rummy.problems import STATUS_OF, Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.verdicts import Answer, Line, Question, Verdict
from scorekeeper.rummy.words import quoted
from scorekeeper.storage.codec import Keyed, Many
from scorekeeper.storage.scalars import CardsShape, EntryShape, Id, Number, Prose, Word

# Labels that code looks for, or that name someone who may yet be renamed. The rest stay as text.
_LABEL_CODES = {
    "Adjustment": "adjustment",
    "on {}’s run": "on_run",
    "on {}’s set": "on_set",
    "From {}’s hand": "gained",
    "{}’s deadwood": "won_deadwood",
}
# Today's sentence for these needs no fact that format 1 lacks, so it can follow a rename.
_SELF_EXPLAINING = {"not_entered", "out_holds_cards", "layoff_before_meld"}


def words(text: str) -> Remark:
    return Remark("text", text=text)


def _line(label: str, points: int, cards: Cards, note: str, other: str | None) -> Line:
    code = _LABEL_CODES.get(label)
    remark = Remark(code, people=(other,) if other else ()) if code else words(label)
    return Line(remark, points, cards, (words(note),) if note else ())


def _problem(code: str, message: str, player: str | None, cards: Cards) -> Problem:
    if STATUS_OF.get(code, "unreadable") == "unreadable":
        raise ValueError(f"{quoted(code)} is not a problem that a round can have")
    return Problem(
        code, player or None, cards, None if code in _SELF_EXPLAINING else words(message)
    )


_Words = Annotated[Prose, AfterValidator(words)]
_Line = Annotated[
    tuple[Prose, Number, CardsShape, Prose, Id | None], AfterValidator(lambda it: _line(*it))
]
_Problem = Annotated[
    tuple[Word, Prose, Id | Literal[""] | None, CardsShape],
    AfterValidator(lambda it: _problem(*it)),
]
_Answer = Annotated[tuple[_Words, EntryShape], AfterValidator(Answer._make)]
_Question = Annotated[
    tuple[Id, _Words, Annotated[Many[_Answer], Field(min_length=1)]],
    AfterValidator(Question._make),
]


class _Verdict(BaseModel):
    status: Literal["illegal", "incomplete", "ambiguous", "ok"]
    checked: StrictBool
    scores: Keyed[Id, Number]
    sums: Keyed[Id, Many[_Line]]
    readings: Many[Keyed[Id, Number]]
    problems: Many[_Problem]
    outs: Many[Word]
    question: _Question | None
    hints: Keyed[Id, _Words]


def _verdict(old: _Verdict) -> Verdict:
    return Verdict(**vars(old))


VerdictShape = Annotated[_Verdict, AfterValidator(_verdict)]
