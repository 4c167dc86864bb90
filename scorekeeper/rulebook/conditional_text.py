"""Text whose sentences are chosen by the values of options.

A line may start with a condition: `[going_out=discard|float opening!=0]`, all of whose parts must
hold. `[else ...]` is skipped once a line of its chain has been used. `{target}` is an option's
value, and `{deal_words}` the same as the rule sheet says it.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from scorekeeper.rummy.cards import ACE, JOKER, Card, card_names
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.rummy.words import listed

Facts = Mapping[str, str]

_LINE = re.compile(r"(?:\[(else\b)?([^\]]*)\] ?)?(.*)")


@lru_cache(maxsize=64)
def facts_of(rules: Rules) -> Facts:
    """Every option as text, and the few things that follow from several."""
    facts = {}
    for name, option in OPTIONS.items():
        words = option.words(rules)
        facts[name] = option.text(rules)
        facts[f"{name}_words"] = words[0].lower() + words[1:]
    with card_names(rules.has_princesses):
        facts["joker"] = JOKER.label
    wild_card = facts["joker"] if rules.wild_rank == "none" else f"{facts['wild_rank']}♦"
    facts["wilds"] = "yes" if rules.has_wilds else "no"
    facts["wild_card"] = wild_card.replace("each_round", "6")
    facts["ace_exception"] = "yes" if any(c.rank == ACE for c, _ in rules.card_values) else "no"
    facts["has_jokers"] = "yes" if rules.has_jokers else "no"
    in_all = rules.jokers_total != "auto"
    facts["joker_count"] = f"{rules.jokers_total} in the deck" if in_all else facts["jokers_words"]
    if rules.target != "none":
        facts |= {"over_target": str(rules.target + 10), "far_over_target": str(rules.target + 40)}
    return facts | _values(rules) | _titles(rules)


def _values(rules: Rules) -> dict[str, str]:
    """Several options bear on each of these, so the rules are asked."""
    wild_rank = rules.wild_rank if isinstance(rules.wild_rank, int) else 6
    with_wilds, wild = rules.in_round(1, wild_rank), Card(wild_rank)
    values = {
        "ace_held": rules.value(Card(ACE)),
        "joker_held": rules.value(JOKER),
        "joker_melded": rules.value(JOKER, "set"),
        "wild_held": with_wilds.value(wild),
        "wild_melded": with_wilds.value(wild, "set"),
    }
    return {name: str(value) for name, value in values.items()}


def _titles(rules: Rules) -> dict[str, str]:
    played = listed(HOUSE_RULES[name].title for name in rules.houses) if rules.houses else ""
    return {
        "game_title": GAMES[rules.game].title,
        "house_titles": played or "none of the named house rules",
        "all_house_titles": listed(house.title for house in HOUSE_RULES.values()),
    }


def holds(condition: str, facts: Facts) -> bool:
    for part in condition.split():
        name, _, values = part.partition("=")
        if (facts[name.removesuffix("!")] in values.split("|")) == name.endswith("!"):
            return False
    return True


def chosen(wording: str, facts: Facts) -> Iterator[str]:
    """The lines whose conditions hold, not yet filled in."""
    used = False
    for otherwise, condition, text in _LINE.findall(wording.strip()):
        if not (otherwise or condition or text) or (otherwise and used):
            continue
        used = holds(condition, facts)
        if used and text:
            yield text


def said(wording: str, facts: Facts) -> str:
    return " ".join(chosen(wording, facts)).format_map(facts)
