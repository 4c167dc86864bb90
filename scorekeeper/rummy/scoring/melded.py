"""Hands a round's table cards to the search, and turns a layout back into each player's lines."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby

from scorekeeper.rummy.cards import Card, Pin, Place, written
from scorekeeper.rummy.explain import why_no_meld
from scorekeeper.rummy.melds import FULL_SET, Run, arrangements
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.scoring.lines import card_line, kind_of
from scorekeeper.rummy.search.spread import Layout, Meld, Piece, Spread
from scorekeeper.rummy.verdicts import Line, Sums
from scorekeeper.rummy.wild_pins import with_pin

_Placed = tuple[tuple[int, Place, Pin | None], ...]


def spread_of(round_: Round, *, has_unseen: bool) -> tuple[Spread, list[Problem]]:
    """The table cards, less any declared meld that is not a meld: those become problems."""
    rules = round_.in_force
    pieces: list[Piece] = []
    declared = []
    problems = []
    entries = round_.entered.items()
    for player, entry in _in_fixed_order(entries) if rules.wilds_score_as_cards else entries:
        for meld in entry.melds:
            if arrangements(meld, rules):
                declared.append(tuple(range(len(pieces), len(pieces) + len(meld))))
                pieces += [Piece(player, card) for card in meld]
            else:
                problems.append(not_a_meld(round_, player, meld))
        # Sorted, so that the order of the taps can never change the answer.
        pieces += [Piece(player, card) for card in sorted(entry.table or (), key=_card_order)]
        pieces += [Piece(player, card, "layoff") for card in sorted(entry.layoffs, key=_card_order)]
    must_start = frozenset(
        player
        for player, entry in round_.entered.items()
        if (rules.layoff_needs_meld or rules.contract) and entry.table_cards
    )
    return Spread(rules, tuple(pieces), tuple(declared), must_start, has_unseen), problems


def not_a_meld(round_: Round, player: str, meld: tuple[Card, ...]) -> Problem:
    return Problem("not_a_meld", player, meld, why_no_meld(meld, round_.in_force))


def _in_fixed_order(entries: Iterable[tuple[str, Entry]]) -> list[tuple[str, Entry]]:
    """Near the work limit, luck decides. So the order of seats and melds must have no part."""

    def tidied(entry: Entry) -> Entry:
        melds = (tuple(sorted(meld, key=_card_order)) for meld in entry.melds)
        return replace(entry, melds=tuple(sorted(melds, key=written)))

    def cards_of(seat: tuple[str, Entry]) -> list[list[str]]:
        entry = seat[1]
        return [sorted(map(str, each)) for each in (entry.table or (), entry.layoffs, *entry.melds)]

    return sorted(((player, tidied(entry)) for player, entry in entries), key=cards_of)


def _card_order(card: Card) -> tuple[str, int, str]:
    return card.suit, card.rank, str(card)


def table_sums(spread: Spread, layouts: Iterable[Layout], unplaced_label: str) -> list[Sums]:
    @cache  # A table may have hundreds of readings, which share most of their lines.
    def line_of(label: str, placed: _Placed, other: str) -> Line:
        cards = [(with_pin(spread.pieces[i].card, pin), at) for i, at, pin in placed]
        return card_line(spread.rules, Remark(label, people=(other,) if other else ()), cards)

    return [_sums(spread, layout, unplaced_label, line_of) for layout in layouts]


def _sums(
    spread: Spread,
    layout: Layout,
    unplaced_label: str,
    line_of: Callable[[str, _Placed, str], Line],
) -> Sums:
    def line(label: str, indexes: list[int], other: str = "") -> Line:
        placed = [(index, layout.places[index], layout.pins.get(index)) for index in indexes]
        return line_of(label, tuple(placed), other)

    melds: dict[str, list[Line]] = {piece.owner: [] for piece in spread.pieces}
    extras: dict[str, list[Line]] = {piece.owner: [] for piece in spread.pieces}
    for meld in layout.melds:
        kind = kind_of(meld.shape)
        for owner, indexes in _stretches(spread, meld):
            if meld.starter.isdisjoint(indexes):
                own = owner == meld.owner
                label = f"on_own_{kind}" if own else f"on_{kind}"
                extras[owner].append(line(label, indexes, "" if own else meld.owner))
                continue
            melds[owner].append(line(kind, indexes))
            if is_doubled(spread, meld):
                worth = line("", sorted(meld.starter)).points
                melds[owner].append(Line(Remark("doubled"), worth))
    for owner, lines in extras.items():
        if indexes := [index for index in layout.unplaced if spread.pieces[index].owner == owner]:
            lines.append(line(unplaced_label, indexes))
    return {owner: (*melds[owner], *extras[owner]) for owner in melds}


def is_doubled(spread: Spread, meld: Meld) -> bool:
    is_four = not isinstance(meld.shape, Run) and len(meld.starter) == FULL_SET
    return spread.rules.double_fours and is_four


def _stretches(spread: Spread, meld: Meld) -> Iterator[tuple[str, list[int]]]:
    """The cards of a meld that lie side by side and belong to one player."""

    def owner(index: int) -> str:
        return spread.pieces[index].owner

    order = meld.pieces if isinstance(meld.shape, Run) else sorted(meld.pieces, key=owner)
    return ((player, list(indexes)) for player, indexes in groupby(order, owner))
