"""Reads a whole scoresheet."""

import re
from dataclasses import replace

from scorekeeper.formats.lines import Collector, TextLine, read_lines
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.scoresheet.round_reader import read_round
from scorekeeper.formats.scoresheet.rule_lines import RuleLines
from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.rummy.names import checked_names, find_player, split_names
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import check_player_count
from scorekeeper.rummy.words import quoted, read_number

# More than the fullest round needs, and little enough to be read in a moment.
_MAX_SECTION = 60_000


def read_sheet(data: bytes | str) -> Sheet:
    """Raises UnreadableError, with a problem for each line that is at fault."""
    header, *sections = _sections(read_lines(data))
    if len(sections) > MAX_ROUNDS:
        raise unreadable("too_large", f"A game has at most {MAX_ROUNDS} rounds.")
    sheet = _read_header(header)
    problems = Collector()
    rounds = tuple(
        read_round(lines, Round(sheet.rules, sheet.players, number), problems)
        for number, lines in enumerate(sections, 1)
    )
    problems.check()
    return replace(sheet, rounds=rounds)


def read_round_lines(data: bytes | str, blank: Round) -> Round:
    """One round on its own, with or without its `round` line."""
    sections = [lines for lines in _sections(read_lines(data)) if lines]
    if len(sections) != 1:
        raise unreadable("bad_line", "Send the lines of one round, such as “Ann total: 35”.")
    problems = Collector()
    round_ = read_round(sections[0], blank, problems)
    problems.check()
    return round_


def _sections(lines: list[TextLine]) -> list[list[TextLine]]:
    sections: list[list[TextLine]] = [[]]
    for line in lines:
        if re.fullmatch(r"round ?#?\d*\.?", line.key) and re.fullmatch(r"\d*", line.value):
            sections.append([])
        else:
            sections[-1].append(line)
    for section in sections:
        if sum(len(line.text) for line in section) > _MAX_SECTION:
            message = f"A round, or the heading, has at most {_MAX_SECTION:,} characters."
            raise unreadable("too_large", message).at(section[0].number)
    return sections


def _read_header(lines: list[TextLine]) -> Sheet:
    problems, rule_lines = Collector(), RuleLines(Rules())
    players: tuple[str, ...] = ()
    players_line, start_lines = None, []
    for line in lines:
        with problems.at(line.number):
            if line.key == "players" and not players_line:
                players_line = line.number
                players = checked_names(split_names(line.value))
            elif _is_start(line):
                start_lines.append(line)
            elif not (line.has_colon and rule_lines.read(line)):
                raise unreadable(
                    "bad_line",
                    f"Cannot read {quoted(line.text)}. Before the first “round” line come only "
                    "rules:, option lines, one players: line and starting scores, like "
                    "“Ann starts: 40”. A title starts with #.",
                )
    if not players_line:
        with problems.at(None):
            raise unreadable("bad_players", "Name the players, like “players: Ann, Bob”.")
    problems.check()
    rules = rule_lines.rules()
    with problems.at(players_line):
        check_player_count(rules, len(players))
    starts: dict[str, int] = {}
    for line in start_lines:
        with problems.at(line.number):
            player = find_player(line.key.removesuffix(" starts"), players)
            if starts.setdefault(player, points := read_number(line.value)) != points:
                raise unreadable("bad_line", f"{player} has two starting scores. Keep one.")
    problems.check()
    return Sheet(rules, players, starts=starts)


def _is_start(line: TextLine) -> bool:
    """`option starts: dealer` is the option, even where a player is called Option."""
    is_option = line.key == "option starts" and not re.search(r"\d", line.value)
    return line.has_colon and line.key.endswith(" starts") and not is_option
