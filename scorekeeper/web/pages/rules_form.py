"""The part of a form that picks a game, house rules and options."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import (
    compose,
    house_rule_fits,
    named,
    read_rules,
    with_options,
)
from scorekeeper.rummy.rules.options import GROUPS, OPTIONS, Option, differences
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES, Preset


@dataclass(frozen=True)
class RulesForm:
    """A game with its house rules, and the text of each option that was changed from them."""

    base: Rules
    changed: dict[str, str]

    @classmethod
    def showing(cls, rules: Rules) -> "RulesForm":
        # A scoresheet may let a house rule override an earlier one. What is left of that one
        # becomes options, since the form would refuse both switches together.
        overridden = {first for first, _, _ in _disagreements(rules.houses)}
        base = compose(rules.game, [name for name in rules.houses if name not in overridden])
        return cls(base, {option.name: option.text(rules) for option in differences(rules, base)})

    @classmethod
    def sent(cls, form: MultiDict[str, str]) -> "RulesForm":
        """An option counts as changed if it differs from what the form first showed for it."""
        game = compose(form.get("game", "standard"))
        houses = [h for h in HOUSE_RULES if h in form.getlist("house") and house_rule_fits(h, game)]
        base, shown = compose(game.game, houses), read_rules(form.get("shown", ""))
        changed = {
            name: text
            for name, option in OPTIONS.items()
            if (text := form.get(f"option-{name}", "").strip())
            and text != option.text(shown)
            and base.scoring in option.scorings
        }
        return cls(base, changed)

    def rules(self) -> Rules:
        # Switches have no order, so one cannot be said to override another.
        for first, second, option in _disagreements(self.base.houses):
            raise unreadable(
                "bad_option",
                f"{HOUSE_RULES[first].title} and {HOUSE_RULES[second].title} disagree about "
                f"“{OPTIONS[option].title}”. Switch one of them off.",
            )
        return with_options(self.base, self.changed)

    @property
    def shown(self) -> str:
        return named(self.base)

    @property
    def games(self) -> dict[str, Preset]:
        return GAMES

    @property
    def houses(self) -> dict[str, Preset]:
        return {
            name: rule for name, rule in HOUSE_RULES.items() if house_rule_fits(name, self.base)
        }

    @property
    def groups(self) -> dict[str, list[Option]]:
        groups = {
            heading: [option for option in options if self.base.scoring in option.scorings]
            for heading, options in GROUPS.items()
        }
        return {heading: options for heading, options in groups.items() if options}

    def text(self, option: Option) -> str:
        return self.changed.get(option.name, option.text(self.base))


def _disagreements(houses: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Two house rules, and an option that they set differently."""
    for first, second in combinations(houses, 2):
        for option, value in HOUSE_RULES[first].options.items():
            if HOUSE_RULES[second].options.get(option, value) != value:
                yield first, second, option
