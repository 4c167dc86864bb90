"""The simulator, the referee's questions, its two interfaces and the scorer all agree.

TURN_SEEDS=20 plays that many rounds of each kind, in place of one.
"""

import os
import random
from dataclasses import replace
from itertools import islice

import pytest
from werkzeug.datastructures import MultiDict

from scorekeeper.formats.position import read_position
from scorekeeper.rummy.cards import faces, written
from scorekeeper.rummy.referee import decide
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.round import NOBODY, Entry, Round
from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.web.referee.forms import sent_position, written_melds
from tests.sheets import rules_of
from tests.turns import pinned, turns, without

SEEDS = int(os.environ.get("TURN_SEEDS", "1"))
MOST_TURNS = 6 if SEEDS == 1 else 14
TABLES = {name: rules_of(name) for name in GAMES if name != "tally" and "10000" not in name} | {
    "slap": rules_of("rummy-slap + jokers"),
    "slap and boathouse": rules_of("rummy-slap + boathouse", packs=2),
    "floating": rules_of("floating + jokers + round-the-corner"),
    "no throwback": rules_of("no-throwback + boathouse", top_discard="may_keep"),
    "opening": rules_of("pagat", opening=30, layoff_needs_meld="yes", pickup_for="new_meld"),
    "persian opening": rules_of("persian", opening=40),
    "long runs": rules_of("jokers + ace-1-11", min_run=4, wild_limit="one"),
    "gin, no throwback": rules_of("gin + no-throwback", knock_limit=30),
}


def ruled(position, question, cards=(), **facts):
    return decide(replace(position, question=question, cards=tuple(cards), **facts), Budget())


def said(ruling, *codes):
    return [card for each in ruling.reason if each.code in codes for card in each.cards]


def table_of(played):
    return tuple(pinned(played.rules, meld) for meld in played.melds)


def check_that_the_turn_is_allowed(position, turn):
    player, before, after = turn.player, turn.before, turn.after
    laid = without(after.table(player), before.table(player))
    if turn.drew_from == "pile":
        hand = tuple(without(position.hand, turn.drew))
        taking = ruled(position, "take", turn.drew[:1], pile=turn.pile, hand=hand)
        assert taking.verdict == "yes" or turn.pile[-1].is_special
    new = table_of(after)[len(before.melds) :]
    if new and len(laid) == sum(map(len, new)) and not position.rules.contracts:
        assert ruled(position, "meld", sum(new, ()), groups=new).verdict == "yes"
    if new and len(laid) == sum(map(len, new)):
        assert ruled(position, "meld", sorted(laid)).verdict == "yes"
    if laid and not new:
        assert ruled(position, "lay off", laid).verdict == "yes"
    if laid:
        best = ruled(position, "play")
        assert best.verdict == "yes"
        if position.rules.scoring == "melds":
            assert best.merit >= sum(position.rules.value(c, "low") for c in laid)
    if turn.discard:
        assert ruled(once_laid(position, laid, table_of(after)), "discard", [turn.discard]).verdict == "yes"  # fmt: skip
    if turn.goes_out:
        assert ruled(position, "go out").verdict == "yes"


def once_laid(position, laid, melds):
    return replace(
        position,
        melds=melds,
        hand=tuple(without(position.hand, laid)),
        played=tuple(card for card in position.drew if card in laid),
        has_melded=position.has_melded or bool(laid),
    )


def check_that_it_scores(position, turn, laid, kept):
    hands = turn.before.hands | {turn.player: kept}
    entries = {
        player: Entry(table=(*turn.before.table(player), *(laid if player == turn.player else ())), hand=tuple(hand))
        for player, hand in hands.items()
    }  # fmt: skip
    is_out = position.rules.scoring == "gin" or not entries[turn.player].holds_cards
    out = turn.player if is_out else NOBODY
    round_ = Round(position.rules, tuple(hands), position.round, entries, out=out, wild=position.wild)  # fmt: skip
    assert score_round(round_).status in ("ok", "ambiguous"), score_round(round_).problems


def check_the_way_out(position, turn):
    ruling = ruled(position, "go out")
    if ruling.verdict != "yes" or said(ruling, "swap_for_wild", "discard_both"):
        return
    last = said(ruling, "discard", "discard_instead")
    if position.rules.scoring == "gin":
        assert ruled(position, "knock") == ruling
        assert all(ruled(position, "discard", [card]).verdict == "yes" for card in last)
        check_that_it_scores(position, turn, (), without(position.hand, last))
        return
    laid = said(ruling, "new_meld", "lays_off")
    check_that_it_scores(position, turn, laid, without(position.hand, laid + last))
    assert not laid or ruled(position, "play").verdict == "yes"
    if last:
        assert ruled(once_laid(position, laid, ()), "discard", last).verdict == "yes"
    if last and not any(map(position.rules.is_wild, (*laid, *sum(position.melds, ())))):
        grown = [meld for meld in position.melds if not any(set(meld) <= set(m) for m in ruling.melds)]  # fmt: skip
        slap = Position(position.rules, "", melds=(*grown, *ruling.melds), round=position.round, wild=position.wild)  # fmt: skip
        call = ruled(slap, "call rummy", pile=(*position.pile, *last), last_card=True)
        assert (call.verdict == "yes") == (ruling.then[0].code == "can_be_slapped")


def check_the_best_play(position, turn):
    ruling = ruled(position, "play")
    if ruling.verdict != "yes" or said(ruling, "swap_for_wild"):
        return
    laid = sum(ruling.laid, ())
    assert sorted((*laid, *ruling.left)) == sorted(position.hand)
    if position.rules.scoring != "gin":
        check_that_it_scores(position, turn, laid, ruling.left)
    if position.has_melded:
        for step in ruling.reason:
            question = {"new_meld": "meld", "lays_off": "lay off"}[step.code]
            assert ruled(position, question, step.cards).verdict == "yes"


def check_both_interfaces(position, name, cards):
    """The table is tapped with its melds marked off, and with nothing left blank by mistake."""
    question, rules = QUESTIONS[name], position.rules
    known = {
        "hand": written(position.hand),
        "melds": written_melds(position.melds) + "," if position.melds else "none",
        "pile": written(position.pile),
        "drew": written(position.drew),
    }
    zones = {z.field: known[z.field] for z in question.zones_under(rules) if z.field in known}
    flags = {"from_pile": position.drew_from == "pile", "not_melded": not position.has_melded}
    form = zones | {flag: "on" for flag in question.flags_under(rules) if flags.get(flag)}
    form["cards"] = written(cards) if cards else ""
    setting = Position(rules, name, players=position.players, wild=position.wild, round=position.round)  # fmt: skip
    lines = zones | {"players": position.players, "round": position.round}
    lines |= {"wild": position.wild} if position.wild else {}
    lines |= {"drew": f"{position.drew_from} {zones['drew']}"} if "drew" in zones else {}
    lines |= {"has melded": "no"} if not position.has_melded and "not_melded" in question.flags else {}  # fmt: skip
    lines["question"] = f"{name} {form['cards']}"
    typed = read_position("\n".join(f"{key}: {value}" for key, value in lines.items()), rules)
    tapped = sent_position(question, MultiDict(form), setting)
    assert decide(tapped, Budget()).verdict == decide(typed, Budget()).verdict, lines


@pytest.mark.parametrize("name", TABLES)
def test_everyone_gives_one_account_of_a_turn(name):
    rules, checked = TABLES[name], 0
    players = 4 if rules.seats == 4 else 2
    for seed in range(SEEDS):
        rng = random.Random(f"{name} {seed}")
        number = rng.choice([1, rng.randint(1, len(rules.contracts) or 1), len(rules.contracts) or 1])  # fmt: skip
        wild = rng.randint(2, 9) if rules.wild_rank == "each_round" else None
        most = MOST_TURNS // 2 if rules.scoring == "gin" else MOST_TURNS
        for turn in islice(turns(rng, rules.in_round(number, wild), players), most):
            position = Position(
                rules,
                "",
                players=players,
                melds=table_of(turn.before),
                pile=turn.pile[: -len(turn.drew)] if turn.drew_from == "pile" else turn.pile,
                hand=faces(turn.before.hands[turn.player]),
                drew=turn.drew,
                drew_from=turn.drew_from,
                has_melded=bool(turn.before.table(turn.player)),
                wild=wild,
                round=number,
            )
            check_that_the_turn_is_allowed(position, turn)
            check_the_way_out(position, turn)
            check_the_best_play(position, turn)
            for question in ("play", "knock" if rules.scoring == "gin" else "go out"):
                check_both_interfaces(position, question, ())
            check_both_interfaces(position, "discard", rng.sample(position.hand, 1))
            if not (position.has_melded and rules.contracts):
                check_both_interfaces(position, "meld", sorted(position.hand)[-3:])
            if rules.scoring != "gin":
                check_both_interfaces(position, "lay off", rng.sample(position.hand, 1))
            checked += 1
    assert checked
