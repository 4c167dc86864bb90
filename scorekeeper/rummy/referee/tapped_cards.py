"""What tapped cards leave unsaid: the melds among them, and what each could be."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, chain, pairwise

from scorekeeper.rummy.cards import Cards, faces
from scorekeeper.rummy.melds import Shape, arrangements, pinned_meanings
from scorekeeper.rummy.referee.groupings import in_tapped_order
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Piece, Spread


def completed(tapped: Position, *, has_marks: bool) -> Position:
    """The position with its table split into melds, and with what goes without saying.

    `has_marks` says whether the player has marked where any meld ends.
    """
    rules = tapped.rules.in_round(tapped.round or 1, tapped.wild)
    melds = tuple(meld for cards in tapped.melds for meld in _grouped(cards, rules))
    marked = tuple(cards for cards in tapped.melds if has_marks and arrangements(cards, rules))
    return replace(
        tapped,
        melds=_with_strays_laid_off(melds, rules),
        marked=marked,
        ungrouped=tuple(card for cards in tapped.melds if cards not in marked for card in cards),
        hand=_whole_hand(tapped),
        drew_from="pile" if len(tapped.drew) > 1 else tapped.drew_from,
        has_melded=tapped.has_melded and not _is_yet_to_meld(tapped),
    )


def wanted_from(pile: Cards, rules: Rules) -> Cards:
    """The card that a pickup is for, where only the cards to be taken are tapped."""
    return pile[-1:] if rules.pile_reach == "whole" else pile[:1]


def _is_yet_to_meld(tapped: Position) -> bool:
    """Whoever asks about melding in a contract game is not down, or they could not meld."""
    question, is_empty = QUESTIONS[tapped.question], "melds" not in tapped.not_given
    if question.in_any_round:
        return bool(tapped.rules.contracts)
    return is_table_bare(tapped, said_to_be_empty=is_empty)


def is_table_bare(position: Position, *, said_to_be_empty: bool) -> bool:
    """Whether no meld is down, and so none of the player's own.

    With a contract down only lay-offs are left, so a whole hand shown without a table is not.
    """
    question = QUESTIONS[position.question]
    is_asked = any(zone.field == "melds" for zone in question.zones)
    goes_without_saying = bool(position.rules.contracts and question.needs_hand)
    return is_asked and not position.melds and (said_to_be_empty or goes_without_saying)


def _whole_hand(tapped: Position) -> Cards:
    """A card that was drawn, or is to be discarded, is held without being tapped twice."""
    named = faces(tapped.cards) if QUESTIONS[tapped.question].among == "hand" else ()
    drawn = Counter(faces(tapped.drew)) - Counter(tapped.played)
    on_table = Counter(card.face for meld in tapped.melds for card in meld)
    # A card with no copy left off the table has been played.
    drawn -= on_table & (on_table + drawn - Counter(tapped.rules.deck(tapped.players)))
    implied = tuple(((drawn | Counter(named)) - Counter(faces(tapped.hand))).elements())
    if named and not tapped.hand and all(card in named or card.is_special for card in implied):
        return ()  # The hand was left out, which does not make this its last card.
    return tapped.hand + implied


def _with_strays_laid_off(groups: tuple[Cards, ...], rules: Rules) -> tuple[Cards, ...]:
    """Cards that were tapped after the melds that they extend join them."""
    melds = [group for group in groups if arrangements(group, rules)]
    strays = [card for group in groups if group not in melds for card in group]
    return (melds and strays and _laid_out(melds, tuple(strays), rules)) or groups


def _laid_out(melds: Sequence[Cards], loose: Cards, rules: Rules) -> tuple[Cards, ...] | None:
    """The melds and the loose cards as one table, if every card has a place."""
    cards = (*chain(*melds), *loose)
    ends = accumulate(map(len, melds), initial=0)
    declared = tuple(tuple(range(start, end)) for start, end in pairwise(ends))
    spread = Spread(rules, tuple(Piece("", card) for card in cards), declared)
    with suppress(OutOfWorkError):
        if layout := Solver(spread, Budget()).solve():
            return tuple(tuple(cards[index] for index in meld.pieces) for meld in layout.melds)
    return None


def _grouped(cards: Cards, rules: Rules) -> tuple[Cards, ...]:
    """Meld by meld as they were tapped, or else in any order. Cards that fail stay as they are."""
    return next(in_tapped_order(cards, rules), None) or _laid_out((), cards, rules) or (cards,)


def open_melds(position: Position) -> dict[int, dict[Shape, Cards]]:
    """The meanings of each meld on the table that has several, by its index."""
    first, *others = position.in_each_round()
    if any(other.rules.wild_rank != first.rules.wild_rank for other in others):
        return {}  # Which cards are wild has to be said first.
    found = (pinned_meanings(meld, first.rules) for meld in position.melds)
    return {at: each for at, each in enumerate(found) if len(each) > 1}
