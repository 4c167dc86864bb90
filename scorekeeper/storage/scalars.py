"""The smallest stored shapes: ids, numbers, text, and what is kept in scoresheet notation."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainSerializer, StrictInt, WrapSerializer
from typing_extensions import TypedDict

from scorekeeper.rummy.cards import Cards, written
from scorekeeper.rummy.entries import ZONES, read_entry, zones_of
from scorekeeper.rummy.limits import MAX_CARDS
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose
from scorekeeper.rummy.rules.options import differences, find_option
from scorekeeper.rummy.words import tidy
from scorekeeper.storage.codec import Keyed, Many


def in_utc(when: datetime) -> datetime:
    """SQLite forgets that its times are in UTC."""
    if not 1900 <= when.year <= 9000:
        raise ValueError("the year is out of range")
    return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)


Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,40}$")]
RoundId = Annotated[str, Field(pattern=r"^[0-9a-z]{1,40}-[1-9][0-9]{0,8}$")]
Word = Annotated[str, Field(max_length=40)]
Prose = Annotated[str, Field(max_length=100_000)]
Typed = Annotated[Prose, AfterValidator(tidy)]  # goes into scoresheets, so it must be one line
Number = Annotated[StrictInt, Field(ge=-(10**10), le=10**10)]
Count = Annotated[StrictInt, Field(ge=0, le=100_000_000)]
Year = Annotated[StrictInt, Field(ge=1900, le=9000)]
Moment = Annotated[datetime, AfterValidator(in_utc)]

_Notation = Annotated[str, Field(max_length=20_000)]


def _check_written_out(cards: Cards, text: str) -> None:
    """With ranges, a small file could fill the memory."""
    if len(cards) > len(text.split()):
        raise ValueError("each card must be written out")


@lru_cache(4096)
def _read_cards(text: str) -> Cards:
    _check_written_out(cards := read_cards(text), text)
    return cards


def _read_entry(zones: dict[str, str]) -> Entry:
    _check_written_out((entry := read_entry(zones.items())).cards, " ".join(zones.values()))
    return entry


CardsShape = Annotated[
    str, Field(max_length=12 * MAX_CARDS), AfterValidator(_read_cards), PlainSerializer(written)
]
EntryShape = Annotated[
    Keyed[Literal[ZONES], _Notation],  # type: ignore[valid-type]
    AfterValidator(_read_entry),
    PlainSerializer(zones_of),
]


class _RulesKeys(TypedDict):
    game: Word
    houses: Many[Word]
    options: Keyed[Word, _Notation]


@lru_cache(256)
def _read_rules(game: str, houses: tuple[str, ...], *options: tuple[str, str]) -> Rules:
    compose(game, houses)
    values = {(option := find_option(name)).name: option.read(text) for name, text in options}
    return Rules(game, houses, **values)


@lru_cache(256)
def _rules_keys(rules: Rules) -> dict[str, Any]:
    """Over the defaults and not the preset, so that no change to a preset alters an old round."""
    options = {option.name: option.text(rules) for option in differences(rules, Rules())}
    return {"game": rules.game, "houses": rules.houses, "options": options}


RulesShape = Annotated[
    _RulesKeys,
    AfterValidator(lambda it: _read_rules(it["game"], it["houses"], *it["options"].items())),
    WrapSerializer(lambda rules, inner: inner(_rules_keys(rules))),
]
