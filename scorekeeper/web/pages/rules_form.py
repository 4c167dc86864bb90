"""The part of a form that picks a preset, house rules and options."""

from dataclasses import dataclass, field, replace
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
from scorekeeper.rummy.rules.options import GROUPS, OPTIONS, Option
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES, Preset
from scorekeeper.rummy.rules.switches import captioned, chosen, switches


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
            if (text := form.get(f"option-{name}", "").strip()) and text != option.text(shown)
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
    def presets(self) -> dict[str, Preset]:
        return GAMES

    @property
    def houses(self) -> dict[str, Preset]:
        preset = compose(self.preset)
        return {name: rule for name, rule in HOUSE_RULES.items() if house_rule_fits(name, preset)}

    @property
    def groups(self) -> dict[str, list[Option]]:
        groups = {
            heading: [option for option in options if self.shown.scoring in option.scorings]
            for heading, options in GROUPS.items()
        }
        return {heading: options for heading, options in groups.items() if options}

    @property
    def has_own_options(self) -> bool:
        return bool(self.typed or own_options(self.shown))

    def text(self, option: Option) -> str:
        return self.typed.get(option.name, option.text(self.shown))


def _written(rules: Rules) -> str:
    return f"{named(rules)}?{urlencode(own_options(rules))}".rstrip("?")


def _read(text: str) -> Rules:
    names, _, options = text.partition("?")
    return applied(read_rules(names), dict(parse_qsl(options)))
