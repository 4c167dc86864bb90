"""Lets tests be written in the game's own notation."""

from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.rules.compose import read_rules, with_options

PLAYERS = ("Ann", "Bob", "Cal", "Dee", "Eve", "Fay", "Gus", "Hal")


def rules_of(text="standard", **options):
    return with_options(read_rules(text), {name: str(value) for name, value in options.items()})


def sheet_text(*rounds, rules="standard", players=2, **options):
    """Each round is its lines, separated by ` | `."""
    lines = [f"rules: {rules}", f"players: {', '.join(PLAYERS[:players])}"]
    lines += [f"option {name}: {value}" for name, value in options.items()]
    for round_ in rounds:
        lines += ["round", *round_.split(" | ")]
    return "\n".join(lines)


def game(*rounds, **header):
    return game_of(read_sheet(sheet_text(*rounds, **header)))


def verdict(*rounds, **header):
    return game(*rounds, **header).rounds[-1].verdict


def outcome(*rounds, **header):
    """The last round's scores in seat order; or its readings; or else its problems' codes."""
    result = verdict(*rounds, **header)
    if result.status == "ok":
        return tuple(result.scores.values())
    if result.status == "ambiguous":
        return sorted(tuple(reading.values()) for reading in result.readings)
    return {problem.code for problem in result.problems}
