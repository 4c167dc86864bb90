"""The part of a form that picks a preset, house rules and options."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import (
    applied,
    compose,
    house_rule_fits,
    named,
    own_options,
    read_rules,
)
from scorekeeper.rummy.rules.options import GROUPS, OPTIONS, Option, differences
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES, Preset
from scorekeeper.rummy.rules.switches import captioned, chosen, switches
from scorekeeper.wording import set_up


class Query(NamedTuple):
    """An option that families differ on, as a plain question with an example."""

    option: Option
    question: str
    cards: str
    answers: dict[str, str]  # by the option's text


_QUERIES = (
    Query(OPTIONS["jokers"], "Do you play with jokers?", "6C 7C JK", {"0": "No", "2": "Yes"}),
    Query(
        OPTIONS["low_ace"], "What is a low ace worth?", "AH 2H 3H", {"1": "1", "5": "5", "15": "15"}
    ),
    Query(
        OPTIONS["pips"],
        "What are twos to nines worth?",
        "7D 8D 9D",
        {"face": "Face value", "fives": "5 each"},
    ),
    Query(
        OPTIONS["ace_runs"],
        "May a run go round the corner?",
        "KS AS 2S",
        {"either": "No", "wrap": "Yes"},
    ),
    Query(
        OPTIONS["going_out"],
        "Must you discard to go out?",
        "3S 3H 3D",
        {"any": "No", "discard": "Yes"},
    ),
)


@dataclass(frozen=True)
class RulesForm:
    """The rules that the form showed, and what has been done to it since."""

    shown: Rules
    preset: str
    on: list[str]
    typed: dict[str, str] = field(default_factory=dict)
    was: Rules | None = None  # in force when the form was opened
    conflict: str = ""  # why the switches and options cannot be made to agree

    @classmethod
    def showing(cls, rules: Rules) -> "RulesForm":
        shown = captioned(rules)
        return cls(shown, shown.game, switches(shown), was=shown)

    @classmethod
    def sent(cls, form: MultiDict[str, str]) -> "RulesForm":
        shown = _read(form.get("shown", ""))
        typed = {
            name: text
            for name, option in OPTIONS.items()
            for control in ("answer", "option")
            if (text := form.get(f"{control}-{name}", "").strip()) and text != option.text(shown)
        }
        preset = compose(form.get("game", "standard")).game
        was = _read(form["was"]) if "was" in form else None
        return cls(shown, preset, form.getlist("house"), typed, was)

    def rules(self) -> Rules:
        return chosen(self.shown, self.preset, self.on, self.typed)

    def refreshed(self) -> "RulesForm":
        """With switches and options in agreement, unless they contradict each other."""
        try:
            return replace(self.showing(self.rules()), was=self.was)
        except UnreadableError as error:
            return replace(self, conflict=str(error))

    @property
    def hidden(self) -> dict[str, str]:
        return {"shown": _written(self.shown), "was": _written(self.was) if self.was else ""}

    @property
    def target(self) -> Option:
        return OPTIONS["target"]

    @property
    def presets(self) -> dict[str, Preset]:
        return GAMES

    @property
    def houses(self) -> dict[str, Preset]:
        preset = compose(self.preset)
        return {name: rule for name, rule in HOUSE_RULES.items() if house_rule_fits(name, preset)}

    @property
    def groups(self) -> dict[str, list[Option]]:
        groups = {
            heading: [
                option
                for option in options
                if self.shown.scoring in option.scorings and option is not self.target
            ]
            for heading, options in GROUPS.items()
        }
        return {heading: options for heading, options in groups.items() if options}

    @property
    def queries(self) -> list[Query]:
        """One whose answers do not cover the rules in force is left to the full list."""
        return [
            query
            for query in _QUERIES
            if self.shown.scoring in query.option.scorings
            and query.option.text(self.shown) in query.answers
            and self.shown.scoring != "gin"
            and (query.option.name != "jokers" or self.shown.jokers_total == "auto")
        ]

    def summary(self, game: str) -> str:
        return set_up.game_summary(game, self.shown)

    def example(self, house: str) -> str:
        return set_up.house_example(house, self.shown)

    def other_words(self, *options: str) -> str:
        return set_up.other_words(*options)

    def changed(self, options: list[Option]) -> int:
        """How many of them differ from the preset."""
        return len(set(options) & set(differences(self.shown, compose(self.preset))))

    def text(self, option: Option) -> str:
        return self.typed.get(option.name, option.text(self.shown))


def _written(rules: Rules) -> str:
    return f"{named(rules)}?{urlencode(own_options(rules))}".rstrip("?")


def _read(text: str) -> Rules:
    names, _, options = text.partition("?")
    return applied(read_rules(names), dict(parse_qsl(options)))
