"""Whatever a phone shows without ≈ is what the real scorer makes of the finished round.

In each simulated round, an entry is on the server, waits on this phone, or is on another one.
"""

import json
import random
from dataclasses import replace

import pytest

from scorekeeper.rummy.entries import tapes_of
from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.round import NOBODY, Adjustment, Entry
from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.rummy.scoring import score_round
from scorekeeper.web.live.game_facts import game_facts
from scorekeeper.web.live.round_facts import card_faces, card_fields
from tests.sheets import PLAYERS, game, rules_of
from tests.simulation import play_round

ROUNDS = 12
VARIANTS = [
    *((name, {}) for name in GAMES),
    ("standard", {"out_bonus": 25, "stock_out": "free", "pips": "fives"}),
    ("standard", {"leftovers": "to_out", "partners": "yes"}),
    ("standard", {"double_fours": "yes", "going_out": "float", "out_bonus": 10}),
    ("jokers", {"wild_scores": "as_card", "wild_in_hand": 30, "at_once": 25}),
    ("5000", {"wild_scores": "as_card", "joker_value": 50, "at_once": "double"}),
    ("shanghai", {"at_once": "double", "partners": "yes"}),
]


def entry_of(rng, rules, played, player):
    hand, dice = tuple(played.hands[player]), rng.random()
    if rules.scoring == "totals" or dice < 0.1:
        return Entry(total=rng.randrange(-50, 150))
    entry = Entry(table=tuple(played.table(player)), hand=hand)
    if dice < 0.25 and hand and not any(card.is_special for card in hand):
        return replace(entry, hand=(), hand_points=sum(map(played.rules.value, hand)))
    return entry


def save_of(player, entry, **said):
    waiting = {"text": card_fields(entry), "cards": card_faces(entry), "tapes": tapes_of(entry)}
    return {"entries": {player: waiting}, **said}


def simulated(rng, preset, options):
    """What one phone knows of a round, and the round's scores once all of it has arrived."""
    rules = rules_of(preset, **options)
    count = 2 if rules.scoring == "gin" else 4
    seats, table = PLAYERS[:count], Table({name: name for name in PLAYERS[:count]})
    wild = rng.randrange(1, 14) if rules.wild_rank == "each_round" else None
    played = play_round(rng, rules.in_round(1, wild), count)
    whole = known = replace(game(rules=preset, players=count, **options), id="g")
    saves = [{"entries": {}, "wild": wild}] if wild else []
    if wild:
        whole = rounds.amend(whole, "g-1", wild=wild)
    if rng.random() < 0.3:
        penalty = rng.choice(seats), Adjustment(-25, "")
        whole, known = (rounds.adjust(each, "g-1", *penalty) for each in (whole, known))
    at_once = bool(played.out and rules.rewards_at_once and rng.random() < 0.5)
    for player in rng.sample(seats, count):
        entry, place = entry_of(rng, rules, played, player), rng.random()
        says_out = player == played.out and (at_once or entry.total is not None)
        facts = {"out": player, "at_once": at_once} if says_out else {}
        whole = rounds.enter(whole, "g-1", {player: entry}, **facts)
        if place < 0.25 and not wild:
            known = rounds.enter(known, "g-1", {player: entry}, **facts)
        elif place < 0.85:
            saves.append(save_of(player, entry, **({"out": player, "atOnce": at_once} if facts else {})))  # fmt: skip
    if whole.rounds[0].verdict.status == "incomplete":
        whole = rounds.amend(whole, "g-1", out=played.out or NOBODY)
    # The simulation does not keep to contracts or openings.
    verdict = score_round(replace(whole.rounds[0].round, overrule=""))
    case = {"facts": game_facts(known, table), "saves": [{"round": "g-1", **it} for it in saves]}
    return case, verdict.readings or [verdict.scores]


@pytest.mark.parametrize(("preset", "options"), VARIANTS, ids=str)
def test_a_score_that_assumes_nothing_is_the_real_one(node, preset, options):
    rng = random.Random(f"{preset} {options}")
    cases, results = zip(*(simulated(rng, preset, options) for _ in range(ROUNDS)), strict=True)
    shown = json.loads(node("tests/scripts/count.mjs", given=json.dumps(cases)))
    sure = [
        (cell["points"], {scores[player] for scores in readings}, player, case["saves"])
        for case, cells, readings in zip(cases, shown, results, strict=True)
        for player, cell in cells.items()
        if "points" in cell and not cell["assumed"] and readings[0]
    ]
    assert [each for each in sure if {each[0]} != each[1]] == []
    assert sure or rules_of(preset).scoring == "gin"
