"""How to play: a first round, step by step, under one table's rules."""

from typing import NamedTuple

from scorekeeper.rulebook.articles import data
from scorekeeper.rulebook.conditional_text import Facts, facts_of, holds, said
from scorekeeper.rulebook.illustrations import ILLUSTRATIONS, Illustration
from scorekeeper.rummy.cards import JOKER, card_names, plural_rank
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.kinds import contract_words
from scorekeeper.rummy.words import counted

_PACKS = ("one pack", "two packs", "three packs", "four packs")
_FEWEST_PARTNERS = 4


class Passage(NamedTuple):
    text: str
    illustration: Illustration | None


class Step(NamedTuple):
    title: str
    passages: list[Passage]
    can_wait: bool  # until it comes up in play


def how_to_play(rules: Rules, players: int, round_: int = 1, wild: int | None = None) -> list[Step]:
    """`wild` is the round's wild rank, where the table has named one."""
    players = _seated(rules, players)
    in_force = rules.in_round(round_, wild)
    facts = {**facts_of(rules), **_facts_of_round(in_force, players, round_)}

    def passage(entry: dict[str, str]) -> Passage:
        text, name = said(entry["text"], facts), said(entry.get("shows", ""), facts)
        with card_names(rules.has_princesses):
            return Passage(text, ILLUSTRATIONS[name](in_force) if name and text else None)

    steps = (
        Step(
            step["title"],
            [each for each in map(passage, step["passage"]) if each.text],
            step.get("can_wait", False),
        )
        for step in data("guide.toml")["step"]
        if holds(step.get("holds", ""), facts)
    )
    return [step for step in steps if step.passages]


def _seated(rules: Rules, players: int) -> int:
    """Without a table, the number of players may be one that the rules do not allow."""
    if rules.seats != "any":
        return rules.seats
    return max(players + players % 2, _FEWEST_PARTNERS) if rules.partners else players


def _facts_of_round(rules: Rules, players: int, round_: int) -> Facts:
    jokers = rules.deck(players).get(JOKER, 0)
    runs = sum(need.kind == "run" for need in rules.contract)
    is_named = isinstance(rules.wild_rank, int)
    return {
        "players": str(players),
        "round": str(round_),
        "dealt": counted(rules.dealt(players, round_) or 0, "card"),
        "extra_cards": str(rules.extra_cards),
        "packs_used": _PACKS[rules.pack_count(players) - 1],
        "jokers_used": counted(jokers, "joker") if jokers else "none",
        "contract": contract_words(rules.contract) if rules.contract else "none",
        "runs_in_contract": "several" if runs > 1 else str(runs),
        "sets_in_contract": "several" if len(rules.contract) - runs > 1 else "one or none",
        "goes_down_whole": "yes" if rules.goes_down_whole else "no",
        "wilds": "yes" if rules.has_wilds else "no",
        "princesses": "yes" if rules.has_princesses else "no",
        "wild_now": plural_rank(int(rules.wild_rank)) if is_named else str(rules.wild_rank),
    }
