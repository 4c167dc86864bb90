"""Text whose sentences are chosen by the values of options.

A line may start with a condition: `[going_out=discard|float opening!=0]`, all of whose parts must
hold. `[else ...]` is skipped once a line of its chain has been used. `{target}` is an option's
value, and `{deal_words}` the same as the rule sheet says it.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from scorekeeper.rummy.cards import ACE
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import OPTIONS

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
    wild_jokers = rules.jokers and rules.jokers_wild
    wild_card = "Joker" if rules.wild_rank == "none" else f"{facts['wild_rank']}♦"
    facts["wilds"] = "yes" if wild_jokers or rules.wild_rank != "none" else "no"
    facts["wild_card"] = wild_card.replace("each_round", "6")
    facts["ace_exception"] = "yes" if any(c.rank == ACE for c, _ in rules.card_values) else "no"
    facts["dealt_to_two"] = str(rules.dealt(2, 1))
    facts["dealt_to_four"] = str(rules.dealt(4, 1))
    facts["deck_for_two"] = str(sum(rules.deck(2).values()))
    facts["deck_for_four"] = str(sum(rules.deck(4).values()))
    if rules.target != "none":
        facts |= {"over_target": str(rules.target + 10), "far_over_target": str(rules.target + 40)}
    return facts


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
