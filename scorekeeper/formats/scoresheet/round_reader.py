"""Reads the lines of one round."""

import re
from dataclasses import replace
from typing import Any

from scorekeeper.formats.lines import Collector, TextLine
from scorekeeper.formats.scoresheet.rule_lines import RuleLines, read_wild
from scorekeeper.rummy.entries import check_suits_game, with_zone
from scorekeeper.rummy.limits import MAX_ADJUSTMENTS, MAX_REASON
from scorekeeper.rummy.names import NOBODY_WORDS, find_player, split_names
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.round import NOBODY, Adjustment, Round
from scorekeeper.rummy.rules.compose import check_player_count
from scorekeeper.rummy.words import folded, quoted, read_number

_PLAYER_KEY = re.compile(r"(.+) (table|melds?|lay[ -]?offs?|hand|total|adjust|awarded)")
# The number takes all that could be part of it, so `1 000` loses no digits to the reason.
_ADJUSTMENT = re.compile(
    r"(\W? ?\d+(?:[,.']\d+| 000\b)*+)(?:(?:points?|pts?)\b)?(?:[ ,:;]+(.*))?", re.IGNORECASE
)


def read_round(lines: list[TextLine], blank: Round, problems: Collector) -> Round:
    """The blank round, which brings its rules, players and number, filled in from the lines."""
    round_, rule_lines = blank, RuleLines(blank.rules)
    last_line: dict[str, int] = {}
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
            check_player_count(round_.rules, len(blank.players))
    for player, entry in round_.entries.items():
        with problems.at(last_line[player], blank.number):
            check_suits_game(entry, round_.rules)
    with problems.at(lines[-1].number if lines else None, blank.number):
        check_attendance(round_)
    return round_


def check_attendance(round_: Round) -> None:
    for player in round_.players:
        if player in round_.away and (player in round_.entries or player == round_.out):
            raise unreadable("bad_line", f"{player} is away, so cannot also score or go out.")
    if round_.away and len(round_.playing) < (2 if round_.rules.scoring == "gin" else 1):
        raise unreadable("bad_line", "Too few players are left to play this round.")


def checked_reason(text: str) -> str:
    if len(text) > MAX_REASON:
        raise unreadable("too_large", f"A reason has at most {MAX_REASON} characters.")
    return text


def _with_player_line(round_: Round, player: str, key: str, value: str) -> Round:
    if key == "awarded":
        if round_.awarded.get(player, points := read_number(value)) != points:
            raise unreadable("bad_line", f"{player} is awarded two different scores. Keep one.")
        return replace(round_, awarded={**round_.awarded, player: points})
    if key == "adjust":
        adjustments = (*round_.adjustments.get(player, ()), _read_adjustment(value))
        if len(adjustments) > MAX_ADJUSTMENTS:
            raise unreadable("too_large", f"The limit is {MAX_ADJUSTMENTS} adjustments a round.")
        return replace(round_, adjustments={**round_.adjustments, player: adjustments})
    zone = {"m": "melds", "l": "layoffs"}.get(key[0], key)
    entry = with_zone(round_.entries.get(player), zone, value)
    return replace(round_, entries={**round_.entries, player: entry})


def _read_adjustment(value: str) -> Adjustment:
    match = _ADJUSTMENT.fullmatch(value)
    if not match:
        raise unreadable("bad_line", f"Cannot read {quoted(value)}. Write it like “-10 misdeal”.")
    return Adjustment(read_number(match[1]), checked_reason(match[2] or ""))


def _with_fact(round_: Round, line: TextLine) -> Round:
    is_nobody = folded(line.value) in NOBODY_WORDS
    value: Any
    match line.key:
        case "away":
            names = [] if is_nobody else split_names(line.value)
            away = {find_player(name, round_.players) for name in names}
            return replace(round_, away=round_.away | away)
        case "overrule":
            return replace(round_, overrule=checked_reason(line.value))
        case "out":
            value = NOBODY if is_nobody else find_player(line.value, round_.players)
        case "dealer":
            value = find_player(line.value, round_.players)
        case "wild":
            value = read_wild(line.value)
        case _:
            raise _bad_line(line)
    if getattr(round_, line.key) not in (None, value):
        raise unreadable("bad_line", f"This round has two different “{line.key}” lines. Keep one.")
    return replace(round_, **{line.key: value})


def _bad_line(line: TextLine) -> Exception:
    return unreadable(
        "bad_line",
        f"Cannot read {quoted(line.text)}. A line in a round looks like “Ann table: 5H 6H 7H”, "
        "“Ann hand: KD”, “Ann total: 35” or “out: Ann”.",
    )
