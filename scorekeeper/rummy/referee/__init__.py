"""Rules on one question about the actual cards, by the table's own rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.referee import finishing, melding, pile
from scorekeeper.rummy.referee.position import Alternative, Position, QuestionKind, Ruling
from scorekeeper.rummy.referee.sensitivity import (
    common_settings,
    may_allow_more_melds,
    rarer_options,
)
from scorekeeper.rummy.referee.worlds import possible_worlds
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import HOUSE_RULES
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError

# Each question's judge, and how its yes and its no are announced.
_JUDGES: dict[QuestionKind, tuple[Callable[[Position, Budget], Ruling], str, str]] = {
    "meld": (melding.meld, "Yes, that is a meld", "No, that cannot go down"),
    "lay off": (melding.lay_off, "Yes, you may lay off", "No, you may not lay off"),
    "take": (pile.take, "Yes, you may take it", "No, you may not take it"),
    "call rummy": (pile.call_rummy, "Yes, the call is good", "No, the call is not good"),
    "discard": (finishing.discard, "Yes, you may discard it", "No, you may not discard it"),
    "go out": (finishing.go_out, "Yes, you can go out", "No, you cannot go out"),
    "knock": (finishing.knock, "Yes, you may knock", "No, you may not knock"),
}


def rule(position: Position) -> Ruling:
    budget = Budget()
    ruling = _decide(position, budget)
    alternatives = list(_alternatives(position, ruling, budget))
    deciding = [alternative.option for alternative in alternatives]
    name = _rule_to_name(ruling, deciding)
    alternatives.sort(key=lambda alternative: alternative.option != name)
    untried = [] if budget.left > 0 else list(common_settings(position))
    options = filter(None, [name, *deciding, *untried, *rarer_options(position)])
    _, yes, no = _JUDGES[position.question]
    return replace(
        ruling,
        headline={"yes": yes, "no": no, "depends": "It depends"}[ruling.verdict],
        rule=name,
        rule_words=name and f"Rule: {OPTIONS[name].title} — {OPTIONS[name].words(position.rules)}.",
        options=tuple(dict.fromkeys(options)),
        alternative=alternatives[0] if name and alternatives else None,
    )


def _rule_to_name(ruling: Ruling, deciding: list[str]) -> str:
    """A refusal names the rule that stands in the way, and a yes the one that was asked about."""
    if ruling.rule in deciding or not deciding or ruling.verdict == "depends":
        return ruling.rule
    return deciding[0] if ruling.verdict == "no" else ruling.rule or deciding[0]


def _decide(position: Position, budget: Budget) -> Ruling:
    if position.rules.scoring == "totals":
        return Ruling(
            "depends", "This table keeps totals only, so we do not know its game’s rules."
        )
    try:
        first, *others = (
            _JUDGES[position.question][0](w, budget) for w in possible_worlds(position)
        )
    except OutOfWorkError:
        return Ruling("depends", "There are too many ways to try. Pin the wild cards, like JK=8C.")
    if all((other.verdict, other.take) == (first.verdict, first.take) for other in others):
        return replace(first, lacks_melds=all(each.lacks_melds for each in (first, *others)))
    unknown = "which round it is" if position.rules.contracts else "which rank is wild"
    return Ruling("depends", f"We need to know {unknown}.")


def _alternatives(position: Position, ruling: Ruling, budget: Budget) -> Iterator[Alternative]:
    """For each option, the first of its other common settings that would decide otherwise."""
    for name, values in common_settings(position).items():
        for value in values:
            if ruling.lacks_melds and not may_allow_more_melds(position.rules, name, value):
                continue
            rules = replace(position.rules, **{name: value})
            with suppress(UnreadableError):  # The table's own melds would not be legal.
                other = _decide(replace(position, rules=rules), budget).verdict
                if other != ruling.verdict and budget.left > 0:
                    text = OPTIONS[name].text(rules)
                    yield Alternative(
                        name, text, _sentence(name, text, OPTIONS[name].words(rules), other)
                    )
                    break


def _sentence(name: str, text: str, words: str, verdict: str) -> str:
    answer = "it would depend" if verdict == "depends" else f"it would be {verdict}"
    for house in HOUSE_RULES.values():
        if house.options == {name: text}:
            return f"With the house rule {house.title}, {answer}."
    return f"At tables with “{OPTIONS[name].title} — {words}”, {answer}."
