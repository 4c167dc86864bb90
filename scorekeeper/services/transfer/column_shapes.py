"""The shape of each column in a table file. Reading one also gives its people their new ids."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args

from scorekeeper.rummy.entries import ZONES, read_entry
from scorekeeper.rummy.limits import (
    MAX_ADJUSTMENTS,
    MAX_HOUSE_RULE,
    MAX_HOUSE_RULES,
    MAX_NAME,
    MAX_NOTE,
    MAX_PLAYERS,
    MAX_POINTS,
    MAX_REASON,
)
from scorekeeper.rummy.names import checked_name
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.problems import CODES, Status
from scorekeeper.rummy.round import NOBODY
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose, with_options
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.rummy.words import tidy
from scorekeeper.services.transfer.shapes import (
    Shape,
    either,
    flag,
    in_order,
    keyed,
    number,
    one_of,
    record,
    require,
    several,
    text,
)
from scorekeeper.storage.columns import load_rules
from scorekeeper.storage.rows import Json

VERSION = number(1, 100_000_000)
PROSE = text(100_000)
NOTE = text(MAX_NOTE, tidy)
_MANY = 5000
_SCORE = number(-1000 * MAX_POINTS, 1000 * MAX_POINTS)
_REASON = text(MAX_REASON, tidy)
_RULES = record(
    {
        "game": one_of(GAMES),
        "houses": several(one_of(HOUSE_RULES), len(HOUSE_RULES)),
        "options": keyed(one_of(OPTIONS), text(20_000)),
    }
)
_ZONES = keyed(one_of(ZONES), text(5000))
_RULING = record(
    {"version": VERSION, "verdict": text(40), "question": PROSE, "headline": PROSE, "text": PROSE}
)


def column_shapes(new_ids: Mapping[str, str]) -> dict[str, dict[str, Shape]]:
    """For each kind of row, the columns that a change may write."""

    def renamed(old: str) -> str:
        require(old in new_ids, "it refers to someone who is not among the people")
        return new_ids[old]

    def fault(words: str) -> str:
        return " ".join(new_ids.get(word, word) for word in words.split(" "))

    person = text(40, renamed)
    people = several(person, MAX_PLAYERS)
    adjustment = in_order(number(-MAX_POINTS, MAX_POINTS), _REASON)
    overrule = record({"reason": _REASON, "covers": several(text(20_000, fault), _MANY)})
    return {
        "table": {
            "house_rules": several(text(MAX_HOUSE_RULE, tidy), MAX_HOUSE_RULES),
            "ruling": either([{}], _RULING),
        },
        "person": {"name": text(MAX_NAME, checked_name)},
        "game": {
            "rules": _rules,
            "seats": people,
            "away": people,
            "first_dealer": either([None], person),
            "note": NOTE,
            "stopped": flag,
            "deleted": flag,
        },
        "round": {
            "rules": _rules,
            "seats": people,
            "dealer": person,
            "away": people,
            "entries": keyed(person, _entry),
            "adjustments": keyed(person, several(adjustment, MAX_ADJUSTMENTS)),
            "out": either([None, NOBODY], person),
            "wild": either([None], number(0, 13)),
            "overrule": either([{}], overrule),
            "posted": either([{}], _verdict(person)),
            "deleted": flag,
        },
    }


def _verdict(person: Shape) -> Shape:
    someone = either([None, NOBODY], person)
    cards = text(20_000, _cards)
    code = one_of({code for codes in CODES.values() for code in codes})
    line = in_order(PROSE, _SCORE, cards, PROSE, either([None], person))
    question = in_order(person, PROSE, several(in_order(PROSE, _entry), _MANY))
    return record(
        {
            "status": one_of(get_args(Status)[1:]),  # What is unreadable is never stored.
            "checked": flag,
            "scores": keyed(person, _SCORE),
            "outs": several(either([NOBODY], person), MAX_PLAYERS + 1),
            "sums": keyed(person, several(line, _MANY)),
            "readings": several(keyed(person, _SCORE), _MANY),
            "problems": several(in_order(code, PROSE, someone, cards), _MANY),
            "question": either([None], question),
            "hints": keyed(person, PROSE),
        }
    )


@lru_cache(maxsize=4096)
def _cards(written: str) -> str:
    read_cards(written)
    return written


def _entry(value: Any) -> Json:
    return dict(_readable(tuple(_ZONES(value).items())))


@lru_cache(maxsize=4096)
def _readable(zones: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    read_entry(zones)
    return zones


def _rules(value: Any) -> Json:
    stored: Json = _RULES(value)
    _check_playable(stored["game"], tuple(stored["houses"]), load_rules(stored))
    return stored


@lru_cache(maxsize=256)
def _check_playable(game: str, houses: tuple[str, ...], rules: Rules) -> None:
    compose(game, houses)
    with_options(rules, {})
