"""Is this a meld? Can these be laid off?"""

from collections import Counter

from scorekeeper.rummy.cards import Cards, labelled
from scorekeeper.rummy.explain import why_no_meld
from scorekeeper.rummy.melds import FULL_SET, Arrangement, Run, Set, Shape, arrangements
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.turn import PLAYER, Finding, Turn, obstacle
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.kinds import contract_words
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.spread import Piece, places_in
from scorekeeper.wording.remarks import NO_MELD, said


def meld(position: Position, _: Budget) -> Ruling:
    cards, rules = position.cards, position.rules
    ways = arrangements(cards, rules)
    if not ways:
        return Ruling("no", said(why_no_meld(cards, rules), NO_MELD), "The cards stay in the hand.")
    if refusal := _beyond_the_deck(position, cards):
        return refusal
    ways_wanted = [way for way in ways if _suits_the_contract(position, way.shape, len(cards))]
    if not ways_wanted:
        reason = f"This round’s contract is {contract_words(rules.contract)}, with no such meld."
        return Ruling("no", reason, "The cards stay in the hand.", "contracts")
    worths = {way: _worth(cards, way, rules) for way in ways_wanted}
    best = max(worths, key=worths.__getitem__)
    if not position.has_melded and worths[best] < rules.opening:
        reason = f"It is worth {worths[best]}, and a first lay-down must be worth {rules.opening}."
        return Ruling(
            "no", reason, "It may go down with other cards that make up the rest.", "opening"
        )
    kind = "run" if isinstance(best.shape, Run) else "set"
    one_worth = rules.scoring == "melds" and len(set(worths.values())) == 1
    has_choice = len({way.shape[:3] for way in worths}) > 1
    return Ruling(
        "yes",
        f"{labelled(cards)} is a {kind}" + (f", worth {worths[best]}." if one_worth else "."),
        "Say what the wild card stands for; it cannot change later." if has_choice else "",
        melds=(tuple(cards[at].face for at in best.order),),
    )


def _worth(cards: Cards, way: Arrangement, rules: Rules) -> int:
    worth = sum(map(rules.value, (cards[at] for at in way.order), places_in(way.shape)))
    is_four = isinstance(way.shape, Set) and len(cards) == FULL_SET
    return 2 * worth if is_four and rules.double_fours else worth


def _suits_the_contract(position: Position, shape: Shape, size: int) -> bool:
    """With no round named, the question is only whether the cards make a meld."""
    kind, contract = "run" if isinstance(shape, Run) else "set", position.rules.contract
    if not (position.round and contract):
        return True
    return any(need.kind == kind and need.size <= size for need in contract)


def lay_off(position: Position, budget: Budget) -> Ruling:
    cards = position.cards

    def find(position: Position) -> tuple[Turn, Finding]:
        turn = Turn(position, [Piece(PLAYER, card, "layoff") for card in cards], budget)
        return turn, turn.certainty(lambda meanings: turn.leaving((), meanings, unplayable=False))

    turn, (verdict, layout, doubt) = find(position)
    if not layout:
        if blocked := obstacle(position, lambda other: bool(find(other)[1].layout)):
            return Ruling("no", blocked[1], "The cards stay in the hand for now.", blocked[0])
        reason = "does not fit any meld" if len(cards) == 1 else "do not all fit the melds"
        why = "A set takes its own rank, and a run the next card at either end."
        return Ruling("no", f"{labelled(cards)} {reason} on the table. {why}")
    on_table = tuple(card for meld in position.melds for card in meld)
    if refusal := _beyond_the_deck(position, cards + on_table):
        return refusal
    melds = turn.melds_with(layout)
    placed = {"on_meld": "Lay them on the meld", "with_player": "Lay them in front of you"}
    then = placed[position.rules.layoffs_placed] + (
        "; they score for you." if position.rules.scoring == "melds" else "."
    )
    how = " ".join(map(turn.described, melds))
    if doubt:
        return Ruling(verdict, doubt, f"One way would allow it: {how}", melds=turn.drawn(melds))
    return Ruling(verdict, how, then, melds=turn.drawn(melds))


def _beyond_the_deck(position: Position, cards: Cards) -> Ruling | None:
    deck = position.rules.deck(position.players)
    for card, count in Counter(card.face for card in cards).items():
        if count > deck.get(card, 0):
            reason = f"This table’s deck has {deck.get(card) or 'no'} {card.label}."
            return Ruling("no", reason, rule="jokers" if card.is_joker else "packs")
    return None
