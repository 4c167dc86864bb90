"""House rules as switches. A switch is on exactly when the options say what its rule says."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import (
    applied,
    compose,
    house_rule_fits,
    is_allowed,
    own_options,
    with_options,
)
from scorekeeper.rummy.rules.options import OPTIONS, differences
from scorekeeper.rummy.rules.presets import HOUSE_RULES


def holds(name: str, rules: Rules) -> bool:
    house = HOUSE_RULES[name]
    return house_rule_fits(name, rules) and all(
        OPTIONS[option].value(rules) if house.any_amount else OPTIONS[option].text(rules) == text
        for option, text in (house.options | house.needs).items()
    )


def switches(rules: Rules) -> list[str]:
    """Those that are on. One that is only a part of another counts if it was chosen itself."""
    held = {
        name: house.options.items() for name, house in HOUSE_RULES.items() if holds(name, rules)
    }
    return [n for n in held if n in rules.houses or not any(held[n] < o for o in held.values())]


def captioned(rules: Rules) -> Rules:
    """The same options, under the names of the house rules that they add to the preset."""
    preset = compose(rules.game)
    added = (name for name in switches(rules) if not holds(name, preset))
    return replace(rules, houses=tuple(name for name in added if house_rule_fits(name, preset)))


def chosen(shown: Rules, preset: str, on: Collection[str], typed: Mapping[str, str]) -> Rules:
    """The rules after choosing a preset, setting the switches and changing single options."""
    rules = _switched(shown, preset, on)
    scoring = applied(rules, typed).scoring
    options = {name: text for name, text in typed.items() if scoring in OPTIONS[name].scorings}
    if options.get("rounds") == "none" and rules.target == "none":  # The rounds had displaced it.
        options.setdefault("target", OPTIONS["target"].text(compose(preset)))
    return _suited(with_options(rules, options))


def _suited(rules: Rules) -> Rules:
    """Captioned, and without options that mean nothing in its way of scoring."""
    preset = compose(rules.game)
    idle = (option for option in differences(rules, preset) if not is_allowed(option.name, rules))
    return captioned(replace(rules, **{option.name: option.value(preset) for option in idle}))


def _switched(shown: Rules, preset: str, on: Collection[str]) -> Rules:
    """Single options carry over, unless a switch that was flipped decides them."""
    shown, rules, was_on = captioned(shown), compose(preset), switches(shown)
    flipped = [name for name in HOUSE_RULES if (name in on) != (name in was_on)]
    houses = [
        name
        for name in HOUSE_RULES
        if name in on and name in (*shown.houses, *flipped) and house_rule_fits(name, rules)
    ]
    _check_agree(houses)
    for name in flipped:
        if name not in on and holds(name, rules):
            rules = applied(rules, {o: OPTIONS[o].text(Rules()) for o in HOUSE_RULES[name].options})
    decided = {o for name in flipped for o in HOUSE_RULES[name].options | HOUSE_RULES[name].needs}
    for name in houses:
        if not holds(name, rules):
            rules = applied(rules, HOUSE_RULES[name].options | HOUSE_RULES[name].needs)
    own = {
        name: text
        for name, text in own_options(shown).items()
        if name not in decided and rules.scoring in OPTIONS[name].scorings
    }
    return replace(applied(rules, own), houses=tuple(houses))


def rebased(sent: Rules, seen: Rules, now: Rules) -> Rules:
    """Today's rules, with only what a sender changed in the rules that they had seen."""
    values = {option.name: option.value(sent) for option in differences(sent, seen)}
    if not values and sent.game == seen.game:
        return now
    preset = now.game if sent.game == seen.game else sent.game
    return _suited(replace(now, game=preset, houses=now.houses + sent.houses, **values))


def _check_agree(houses: Sequence[str]) -> None:
    """Switches have no order, so one cannot be said to override another."""
    for first, second in combinations((HOUSE_RULES[name] for name in houses), 2):
        for option, value in first.options.items():
            if second.options.get(option, value) != value:
                raise unreadable(
                    "bad_option",
                    f"{first.title} and {second.title} disagree about "
                    f"“{OPTIONS[option].title}”. Switch one of them off.",
                )
