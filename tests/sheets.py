"""Lets tests be written in the game's own notation."""

from scorekeeper.formats.result import result_json
from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.rules.compose import read_rules, with_options
from scorekeeper.wording.names import Names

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


def result(*rounds, **header):
    """As the command line gives it."""
    return result_json(game(*rounds, **header), Names())


def verdict(*rounds, **header):
    return game(*rounds, **header).rounds[-1].verdict


def outcome(*rounds, **header):
    """The last round's scores in seat order; or its readings; or else its problems' codes."""
    last = verdict(*rounds, **header)
    if last.status == "ok":
        return tuple(last.scores.values())
    if last.status == "ambiguous":
        return sorted(tuple(reading.values()) for reading in last.readings)
    return {problem.code for problem in last.problems}
