"""An article's example under given rules, with the outcome that its text claims.

An article's `position` holds the lines of a position or of a scoresheet round, divided by ` | `.
One line of its `example` starts with a claim and ` => `. The claim is a verdict (`no`), a verdict
with the cards taken (`yes 9♣ 4♦`), a winner (`Ann wins`, `nobody wins`), a round's status
(`ok`), a side's total (`Ann & Cal total 25`), or a sum of cards, options and numbers, which the
text quotes as `{score}`, or works out as `{sum}`: a round's score (`Ann scores -4♦ out_bonus`), or
only what is on the table (`Ann melds A♥=set A♦=set A♣=set`).
"""

import re
from dataclasses import dataclass, replace

from scorekeeper.rulebook.articles import Article
from scorekeeper.rulebook.conditional_text import Facts, chosen, facts_of
from scorekeeper.rummy.cards import RANK_LABELS
from scorekeeper.rummy.limits import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.words import shown


@dataclass(frozen=True)
class Example:
    text: str
    lines: tuple[str, ...]
    claim: str
    rules: Rules


def example_of(article: Article, rules: Rules, players: int = MIN_PLAYERS) -> Example:
    facts = {**facts_of(rules), **_facts_of_deal(rules, players)}
    position = " | ".join(chosen(article.position, facts))
    aside = ""
    if rules.wild_rank == "each_round":
        rules = replace(rules, wild_rank=6)
    if isinstance(rules.wild_rank, int):
        label = RANK_LABELS[rules.wild_rank]
        # The cards were chosen as naturals, and a table may make any rank wild.
        if clash := re.search(f"{label}[♠♥♣♦]", position):
            rules = replace(rules, wild_rank="none", jokers=rules.jokers or 2, jokers_wild=True)
            facts["wild_card"] = facts["joker"]
            if facts["wild_rank"] != "each_round":
                aside = f" (Take {clash[0]} as an ordinary card here, not a wild one.)"
        elif facts["wild_rank"] == "each_round" and "{wild_card}" in position:
            aside = " (Sixes are wild in this round.)"

    claim, sentences = "", []
    for line in chosen(article.example, facts):
        claimed, _, sentence = line.rpartition(" => ")
        claim = claimed.format_map(facts) or claim
        sentences.append(sentence)
    if sum_ := re.fullmatch(r"(\w+ (?:scores|melds)) (.+)", claim):
        terms = [_worth(term, rules) for term in sum_[2].split()]
        claim, facts["score"] = f"{sum_[1]} {sum(terms)}", shown(sum(terms))
        facts["sum"] = " + ".join(map(shown, terms)).replace("+ −", "− ")
    lines = tuple(position.format_map(facts).split(" | ")) if position else ()
    return Example(" ".join(sentences).format_map(facts) + aside, lines, claim, rules)


def _facts_of_deal(rules: Rules, players: int) -> Facts:
    """For the table's own number of players, and for the nearest that would change something."""

    def deal(count: int) -> tuple[int | None, int]:
        return rules.dealt(count, 1), sum(rules.deck(count).values())

    allowed = sorted(_player_counts(rules), key=lambda count: (abs(count - players), -count))
    own = allowed[0]
    other = next((count for count in allowed if deal(count) != deal(own)), None)
    facts = {"players": own, "other_players": other or "none"}
    facts["dealt"], facts["deck"] = map(str, deal(own))
    facts["other_dealt"], facts["other_deck"] = map(str, deal(other or own))
    return {name: str(fact) for name, fact in facts.items()}


def _player_counts(rules: Rules) -> list[int]:
    if rules.seats != "any":
        return [rules.seats]
    return [4, 6, 8] if rules.partners else list(range(MIN_PLAYERS, MAX_PLAYERS + 1))


def _worth(term: str, rules: Rules) -> int:
    if term.startswith("-"):
        return -_worth(term[1:], rules)
    if term in OPTIONS:
        return int(OPTIONS[term].value(rules))
    if term.isdigit():
        return int(term)
    (card,) = read_cards(term)
    return rules.value(card, card.pin.place if card.pin else "")
