"""The part of a form that picks a game, house rules and options."""

from dataclasses import dataclass
from itertools import combinations

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.compose import compose, house_rule_fits, named, read_rules, with_options
from scorekeeper.rummy.options import GROUPS, OPTIONS, Option, differences
from scorekeeper.rummy.presets import GAMES, HOUSE_RULES, Preset
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.rules import Rules


@dataclass(frozen=True)
class RulesForm:
    """A game with its house rules, and the text of each option that was changed from them."""

    base: Rules
    changed: dict[str, str]

    @classmethod
    def showing(cls, rules: Rules) -> "RulesForm":
        base = compose(rules.game, rules.houses)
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
        for first, second in combinations((HOUSE_RULES[name] for name in self.base.houses), 2):
            for name in first.options.keys() & second.options.keys():
                if first.options[name] != second.options[name]:
                    raise unreadable(
                        "bad_option",
                        f"{first.title} and {second.title} disagree about "
                        f"“{OPTIONS[name].title}”. Switch one of them off.",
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
