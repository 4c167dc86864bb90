"""Every example goes through the referee or the scorer, so the text cannot drift from the code."""

import re
from contextlib import suppress

import pytest

from scorekeeper.formats.position import read_position
from scorekeeper.rulebook.answering import answering_rules
from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.examples import example_of
from scorekeeper.rummy.cards import labelled
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.referee import decide
from scorekeeper.rummy.rules.compose import compose, named, own_options
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.verdicts import points
from tests.sheets import PLAYERS, game, rules_of

CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♣♦]")
OPTIONS_TRIED = [
    {"ace_runs": "low"}, {"ace_runs": "high"}, {"min_run": 4}, {"min_run": 4, "ace_runs": "wrap"},
    {"opening": 30}, {"layoff_needs_meld": "yes"}, {"pickup_for": "new_meld"}, {"pile_reach": "top"},
    {"no_throwback": "stock_card"}, {"no_throwback": "both"}, {"stock_out": "free"}, {"out_bonus": 20},
    {"winner": "went_out"}, {"winner": "must_go_out"}, {"best": "lowest"}, {"target": "none"},
    {"wild_rank": 9}, {"wild_rank": "A"}, {"wild_rank": "K"}, {"jokers": 1}, {"card_values": "QS=40 9=1"},
    {"rummy_call": "top_only"}, {"double_fours": "yes"}, {"knock_limit": 0},
    {"pile_reach": "any"}, {"pile_reach": "whole"}, {"pile_reach": "whole", "pickup_for": "new_meld"}, {"at_once": 25},
    {"at_once": "double"}, {"at_once": "double", "out_bonus": 10}, {"runs_touch": "yes"}, {"buys": 0},
    {"jokers_total": 0}, {"jokers_total": 1}, {"jokers": 2, "joker_swap": "runs"}, {"jokers": 2, "joker_swap": "any"},
    {"jokers": 2, "wild_limit": "one"}, {"jokers": 2, "wild_limit": "half"}, {"jokers": 2, "wild_limit": "minority"},
    {"jokers": 2, "wild_scores": "as_card"}, {"jokers": 2, "joker_value": 50, "wild_in_hand": 30},
]  # fmt: skip


def tables():
    yield from map(compose, GAMES)
    for preset in ("standard", "5000", "contract", "gin-500"):
        for house in HOUSE_RULES:
            with suppress(UnreadableError):
                yield compose(preset, [house])
        for options in OPTIONS_TRIED:
            with suppress(UnreadableError):
                yield rules_of(preset, **options)


TABLES = list(dict.fromkeys(tables()))


def ruled(example):
    ruling = decide(read_position("\n".join(example.lines), example.rules), Budget())
    return f"{ruling.verdict} {labelled(ruling.take)}".strip()


def scored(example):
    rules, lines = example.rules, list(example.lines)
    count = 4 if rules.partners else 2
    if absent := [name for name in PLAYERS[:count] if name not in " ".join(lines)]:
        lines.append(f"away: {', '.join(absent)}")
    played = game(" | ".join(lines), rules=named(rules), players=count, **own_options(rules))
    (verdict,), race = [each.verdict for each in played.rounds], played.race
    assert verdict.status == "ok", verdict.problems
    winners = [side[0] for side in race.winners] or ["nobody"]
    return {
        "ok",
        *(f"{name} wins" for name in winners),
        *(f"{name} scores {score}" for name, score in verdict.scores.items()),
        *(f"{' & '.join(side)} total {total}" for side, total in race.totals.items()),
        *(f"{name} melds {points(line for line in sums if len(line.cards) > 2)}" for name, sums in verdict.sums.items()),
    }  # fmt: skip


@pytest.mark.parametrize("key", articles())
def test_the_code_agrees_with_the_example(key):
    article = articles()[key]
    for example in dict.fromkeys(example_of(article, answering_rules(article, t)) for t in TABLES):
        where = (named(example.rules), own_options(example.rules), example.text)
        assert set(CARD.findall(example.text)) <= set(CARD.findall(" ".join(example.lines))), where
        assert bool(example.claim) == bool(example.lines), where
        if any(line.startswith("question:") for line in example.lines):
            assert ruled(example) == example.claim, where
        elif example.lines:
            assert example.claim in scored(example), where
