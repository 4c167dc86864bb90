"""Writes docs/options.md from the tables of options and presets: `python docs/generate.py`."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose
from scorekeeper.rummy.rules.options import EVERY_GAME, GROUPS, Option, differences
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES

PAGE = Path(__file__).with_name("options.md")

_INTRODUCTION = """\
# Options

<!-- Written by docs/generate.py. Change options.py or presets.py, then run it again. -->

Set an option under **More** on the set-up screen, or in a [scoresheet](scoresheets.md) with a line
such as `option low_ace: 5`. The defaults are those of the game `standard`. *Applies to* names the
values of `scoring` under which an option means something. [Games](games.md) explains how options
combine.
"""


def page() -> str:
    lines = [_INTRODUCTION]
    for heading, options in GROUPS.items():
        columns = ("Option", "Meaning", "Default", "Values", "Applies to")
        lines += _section(heading, columns, map(_option_row, options))
    lines += _section("What each game sets", ("Game", "Shown as", "Options"), _game_rows())
    lines += _section(
        "What each house rule sets", ("House rule", "Shown as", "Options"), _house_rows()
    )
    return "\n".join(lines)


def _section(heading: str, columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> list[str]:
    table = [columns, ("---",) * len(columns), *rows]
    return [f"## {heading}", "", *(f"| {' | '.join(row)} |" for row in table), ""]


def _option_row(option: Option) -> tuple[str, ...]:
    families = "all" if option.scorings == EVERY_GAME else ", ".join(option.scorings)
    return f"`{option.name}`", option.title, f"`{option.text(Rules())}`", _values(option), families


def _values(option: Option) -> str:
    kind, choices = option.kind, option.kind.choices
    if choices and all(text in kind.accepts for text in choices):
        return "<br>".join(f"`{text}`: {words}" for text, words in choices.items())
    default, words = option.text(Rules()), option.words(Rules())
    explained = "" if default in words.lower() else f"<br>`{default}`: {words}"
    return kind.accepts + explained


def _game_rows() -> Iterator[tuple[str, ...]]:
    for name, game in GAMES.items():
        rules = compose(name)
        changed = {option.name: option.text(rules) for option in differences(rules, Rules())}
        yield f"`{name}`", game.title, _settings(changed) or "The defaults"


def _house_rows() -> Iterator[tuple[str, ...]]:
    for name, house in HOUSE_RULES.items():
        yield f"`{name}`", house.title, _settings(house.options)


def _settings(options: Mapping[str, str]) -> str:
    return ", ".join(f"`{name}: {text}`" for name, text in options.items())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
