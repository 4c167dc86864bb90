"""Reads the lines of one round."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scorekeeper.formats.lines import Collector, TextLine
from scorekeeper.formats.scoresheet.rule_lines import RuleLines, read_wild
from scorekeeper.rummy.entries import check_suits_game, with_zone
from scorekeeper.rummy.game.validity import check_round
from scorekeeper.rummy.names import NOBODY_WORDS, find_player, split_names
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.round import NOBODY, Adjustment, Round
from scorekeeper.rummy.rules.compose import check_player_count
from scorekeeper.rummy.words import folded, quoted, read_number

_PLAYER_KEY = re.compile(r"(.+) (table|melds?|lay[ -]?offs?|hand|total|tape|adjust|awarded)")
# The number takes all that could be part of it, so `1 000` loses no digits to the reason.
_ADJUSTMENT = re.compile(
    r"(\W? ?\d+(?:[,.']\d+| 000\b)*)(?![,.']?\d| 000\b)"
    r"(?:(?:points?|pts?)\b)?(?:(?: ?[,:;] ?| )(.*))?",
    re.IGNORECASE,
)


def read_round(lines: list[TextLine], blank: Round, problems: Collector) -> Round:
    """The blank round, which brings its rules, players and number, filled in from the lines."""
    round_, rule_lines = blank, RuleLines(blank.rules)
    last_line: dict[str, int] = {}
    earlier_problems = len(problems.problems)
    for line in lines:
        with problems.at(line.number, blank.number):
            if not line.has_colon:
                raise _bad_line(line)
            if match := _PLAYER_KEY.fullmatch(line.key):
                player = find_player(match[1], blank.players)
                round_ = _with_player_line(round_, player, match[2], line.value)
                last_line[player] = line.number
            elif not rule_lines.read(line):
                round_ = _with_fact(round_, line)
    with problems.at(rule_lines.last_line, blank.number):
        round_ = replace(round_, rules=rule_lines.rules())
        if round_.rules != blank.rules:
            _check_seats(round_)
    for player, entry in round_.entries.items():
        with problems.at(last_line[player], blank.number):
            check_suits_game(entry, round_.rules)
    if len(problems.problems) == earlier_problems:
        with problems.at(lines[-1].number if lines else None, blank.number):
            check_round(round_)
    return round_


def _check_seats(round_: Round) -> None:
    """Those who are away may have joined after the round, and need not fit its rules."""
    for count in range(len(round_.playing), len(round_.players)):
        with suppress(UnreadableError):
            return check_player_count(round_.rules, count)
    return check_player_count(round_.rules, len(round_.players))


def _with_player_line(round_: Round, player: str, key: str, value: str) -> Round:
    if key == "awarded":
        if round_.awarded.get(player, points := read_number(value)) != points:
            raise unreadable("bad_line", f"{player} is awarded two different scores. Keep one.")
        return replace(round_, awarded={**round_.awarded, player: points})
    if key == "adjust":
        adjustments = (*round_.adjustments.get(player, ()), _read_adjustment(value))
        return replace(round_, adjustments={**round_.adjustments, player: adjustments})
    zone = {"m": "melds", "l": "layoffs"}.get(key[0], key)
    entry = with_zone(round_.entries.get(player), zone, value)
    return replace(round_, entries={**round_.entries, player: entry})


def _read_adjustment(value: str) -> Adjustment:
    match = _ADJUSTMENT.fullmatch(value)
    if not match:
        raise unreadable("bad_line", f"Cannot read {quoted(value)}. Write it like “-10 misdeal”.")
    return Adjustment(read_number(match[1]), match[2] or "")


def _with_fact(round_: Round, line: TextLine) -> Round:
    is_nobody = folded(line.value) in NOBODY_WORDS
    value: Any
    match line.key:
        case "away":
            names = [] if is_nobody else split_names(line.value, round_.players)
            away = {find_player(name, round_.players) for name in names}
            return replace(round_, away=round_.away | away)
        case "overrule":
            return replace(round_, overrule=line.value)
        case "out":
            value = NOBODY if is_nobody else find_player(line.value, round_.players)
        case "dealer":
            value = find_player(line.value, round_.players)
        case "at once" | "at_once" | "at-once":
            value = _read_yes_or_no(line)
        case "wild":
            value = read_wild(line.value)
        case key if key.endswith(" starts"):
            raise unreadable("bad_line", "A starting score goes before the first “round” line.")
        case _:
            raise _bad_line(line)
    fact = re.sub("[ -]", "_", line.key)
    if getattr(round_, fact) not in (None, value):
        raise unreadable("bad_line", f"This round has two different “{line.key}” lines. Keep one.")
    return replace(round_, **{fact: value})


def _read_yes_or_no(line: TextLine) -> bool:
    if (answer := folded(line.value)) not in ("yes", "no"):
        raise unreadable("bad_line", f"Cannot read {quoted(line.text)}. Write yes or no.")
    return answer == "yes"


def _bad_line(line: TextLine) -> Exception:
    return unreadable(
        "bad_line",
        f"Cannot read {quoted(line.text)}. A line in a round looks like “Ann table: 5H 6H 7H”, "
        "“Ann hand: KD”, “Ann total: 35” or “out: Ann”.",
    )
