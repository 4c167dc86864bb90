"""What one player's cards can do on the table as it is, by the search that scores rounds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.cards import Card, Cards, Pin, faces, without, written
from scorekeeper.rummy.melds import (
    Run,
    Shape,
    arrangements,
    extensions,
    outline,
    room_for_wilds,
    takes,
)
from scorekeeper.rummy.referee.position import Position, Remarks, Ruling, YesOrNo
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.solver import Demands, Flaw, Richest, Solver
from scorekeeper.rummy.search.spread import Layout, Meld, Piece, Spread

PLAYER, TABLE = "player", "table"
Meanings = dict[tuple[int, ...], Shape]
Attempt = Callable[[Meanings], Layout | None]


class Finding(NamedTuple):
    verdict: YesOrNo
    layout: Layout | None = None
    doubt: Remarks = ()  # what it depends on


class Turn:
    """The player's pieces come first, so their indexes are those of the cards given.

    A turn that is `about` one natural card leaves out the melds that could not hold it. One that
    is `scored` can be asked for its richest play.
    """

    def __init__(
        self,
        position: Position,
        pieces: Sequence[Piece],
        budget: Budget,
        about: Card | None = None,
        *,
        scored: bool = False,
    ) -> None:
        rules = position.rules
        self._opening = 0 if position.has_melded else rules.opening
        if rules.wilds_score_as_cards and not (self._opening or scored):  # Then no value matters.
            rules = replace(rules, wild_scores="own")
        self.rules = rules
        self._count = len(pieces)
        self.every_meld_matters = False  # and not only those that are built on
        self.objection: Flaw = lambda _: None  # to any layout
        contract_is_down = bool(rules.contract) and position.has_melded
        self.pieces = [p._replace(use="layoff") if contract_is_down else p for p in pieces]
        self._meanings: dict[tuple[int, ...], list[Shape]] = {}
        for meld in position.melds:
            shapes = [outline(shape) for shape, _ in arrangements(meld, rules)]
            if about and not any(shape[0] in (about.suit, about.rank) for shape in shapes):
                continue
            indexes = tuple(range(len(self.pieces), len(self.pieces) + len(meld)))
            self.pieces += [Piece(TABLE, card) for card in meld]
            self._meanings[indexes] = list(dict.fromkeys(shapes))
        starters = frozenset([PLAYER] if must_start(position) else [])
        self._solver = Solver(
            Spread(rules, tuple(self.pieces), tuple(self._meanings), starters, about=about), budget
        )

    def certainty(self, attempt: Attempt) -> Finding:
        """Whether something can be done whatever the wilds on the table stand for."""
        layout = attempt({})
        if not layout:
            return Finding("no")
        open_melds = [meld for meld, shapes in self._meanings.items() if len(shapes) > 1]
        if not open_melds:
            return Finding("yes", layout)
        found = [layout]

        def noting(meanings: Meanings) -> Layout | None:
            if another := attempt(meanings):
                found.append(another)
            return another

        if self._always(noting, {}, open_melds):
            return Finding("yes", next((way for way in found if not self.assumed_in(way)), layout))
        used = [meld for meld in open_melds if self._is_built_on(meld, layout)] or open_melds
        melds = ", ".join(written(faces(self.pieces[i].card for i in meld)) for meld in used)
        return Finding("depends", layout, (Remark("wild_meaning_unknown", text=melds),))

    def _always(self, attempt: Attempt, fixed: Meanings, open_melds: list[tuple[int, ...]]) -> bool:
        """Tries one meaning for each meld, then the other meanings of just those that it used."""
        layout = attempt({meld: self._meanings[meld][0] for meld in open_melds} | fixed)
        if not layout:
            return False
        for meld in (m for m in open_melds if m not in fixed and self._is_built_on(m, layout)):
            first, *others = self._meanings[meld]
            if not all(
                self._always(attempt, fixed | {meld: other}, open_melds) for other in others
            ):
                return False
            fixed = fixed | {meld: first}
        return True

    def _is_built_on(self, declared: tuple[int, ...], layout: Layout) -> bool:
        if self.every_meld_matters:
            return True
        return any(declared[0] in m.pieces and len(m.pieces) > len(declared) for m in layout.melds)

    def playing(self, placed: Sequence[int], meanings: Meanings) -> Layout | None:
        """A layout with these cards on the table, and no wild if it can do without."""
        spare = [index for index in range(self._count) if index not in placed]
        wilds = [index for index in spare if self.rules.is_wild(self.pieces[index].card)]
        thrifty = wilds and self.meeting(Demands(placed, wilds, meanings))
        return thrifty or self.meeting(Demands(placed, (), meanings))

    def strands_more_than(self, count: int) -> bool:
        """Whether more than so many cards are left in hand, however the rest are played."""
        return self._count > count and not self._solver.solve(count)

    def leaving(
        self, kept: Sequence[int], meanings: Meanings, *, unplayable: bool
    ) -> Layout | None:
        """A layout with all cards on the table but these. The last may have to fit nowhere."""
        placed = [index for index in range(self._count) if index not in kept]

        def flaw(layout: Layout) -> Shape | None:
            if not (kept and unplayable):
                return None
            last = self.pieces[kept[-1]].card
            return next((m.shape for m in layout.melds if takes(m.shape, last, self.rules)), None)

        return self.meeting(Demands(placed, kept, meanings), flaw)

    def meeting(self, demands: Demands, flaw: Flaw = lambda _: None) -> Layout | None:
        """A layout that meets the demands, and is worth any opening."""
        opened = replace(demands, points=self._opening)
        return self._solver.play(opened, lambda it: self.objection(it) or flaw(it))

    def richest(self, demands: Demands) -> Richest | None:
        return self._solver.richest(replace(demands, points=self._opening), self.objection)

    def own_cards(self, meld: Meld) -> Cards:
        return faces(self.pieces[index].card for index in meld.pieces if index < self._count)

    def left_in(self, layout: Layout) -> Cards:
        return tuple(self.pieces[index].card for index in layout.unplaced)

    def table_after(self, layout: Layout) -> tuple[Cards, ...]:
        """Every meld, with the player's wilds pinned to what the layout takes them for."""

        def laid(index: int, rank: int, shape: Shape) -> Card:
            card, suit = self.pieces[index].card, shape.suit if isinstance(shape, Run) else ""
            is_own_wild = index < self._count and self.rules.is_wild(card)
            return card.pinned(Pin("" if suit else "set", rank, suit)) if is_own_wild else card

        return tuple(
            tuple(
                laid(*seat, meld.shape) for seat in zip(meld.pieces, meld.shape.ranks, strict=True)
            )
            for meld in layout.melds
        )

    def melds_with(self, layout: Layout, card: Card | None = None) -> list[Meld]:
        """The melds that the player's cards, or this one of them, are in."""
        melds = [
            meld
            for meld in layout.melds
            if any(i < self._count and card in (None, self.pieces[i].card) for i in meld.pieces)
        ]
        return melds or (self.melds_with(layout) if card else [])

    def drawn(self, melds: Sequence[Meld]) -> tuple[Cards, ...]:
        return tuple(tuple(self.pieces[index].card.face for index in meld.pieces) for meld in melds)

    def described(self, melds: Sequence[Meld]) -> Remarks:
        return tuple(map(self._step, melds))

    def assumed_in(self, layout: Layout, melds: Sequence[Meld] | None = None) -> Remarks:
        """What a layout, or these melds of it, take wilds on the table for, where that matters."""
        return tuple(
            self._assumption(meld)
            for meld in (layout.melds if melds is None else melds)
            if not self._suits_every_meaning(meld, layout)
        )

    def _suits_every_meaning(self, meld: Meld, layout: Layout) -> bool:
        shapes = self._meanings.get(tuple(sorted(i for i in meld.pieces if i >= self._count)), [])
        if len(shapes) < 2:
            return True
        added = tuple(self.pieces[index].card for index in meld.pieces if index < self._count)
        kept = [self.pieces[index].card for index in layout.unplaced if self.every_meld_matters]
        return all(
            any(
                not any(takes(grown, card, self.rules) for card in kept)
                for grown in with_all_laid_off(shape, added, self.rules)
            )
            for shape in shapes
        )

    def _assumption(self, meld: Meld) -> Remark:
        steps = [step for step, index in enumerate(meld.pieces) if index >= self._count]
        lying = faces(self.pieces[index].card for index in sorted(meld.pieces[s] for s in steps))
        if isinstance(shape := meld.shape, Run):
            return Remark(
                "assumes_run", lying, tuple(Card(shape.ranks[s], shape.suit) for s in steps)
            )
        return Remark("assumes_set", lying, number=shape.rank)

    def _step(self, meld: Meld) -> Remark:
        own = self.own_cards(meld)
        rest = faces(self.pieces[index].card for index in meld.pieces if index >= self._count)
        return Remark("new_meld", own) if meld.owner == PLAYER else Remark("lays_off", own, rest)


def with_all_laid_off(shape: Shape, cards: Cards, rules: Rules) -> set[Shape]:
    """What a meld can become when these cards are laid off on it, in any order."""
    stages = {(shape, cards)}
    for _ in cards:
        stages = {
            (grown, without(left, [card]))
            for before, left in stages
            for card in set(left)
            for grown in extensions(before, card, rules)
        }
    return {grown for grown, _ in stages if room_for_wilds(grown, rules) >= 0}


def must_start(position: Position) -> bool:
    rules = position.rules
    return not position.has_melded and (rules.layoff_needs_meld or bool(rules.contract))


def has_to_get_down(position: Position) -> bool:
    """Whether the player must meet a rule for a first lay-down before a card may be played."""
    return must_start(position) or (bool(position.rules.opening) and not position.has_melded)


def own(cards: Sequence[Card]) -> list[Piece]:
    return [Piece(PLAYER, card) for card in cards]


def obstacle(position: Position, can: Callable[[Position], object], then: Remarks) -> Ruling | None:
    """The refusal, if only the player's not being down yet stands in the way."""
    rules = position.rules
    if not has_to_get_down(position) or not can(replace(position, has_melded=True)):
        return None
    if rules.opening and can(replace(position, rules=replace(rules, opening=0))):
        return Ruling("no", (Remark("opening_not_reached", limit=rules.opening),), then, "opening")
    if rules.contract:
        return Ruling("no", (Remark("contract_first"),), then, "contracts")
    return Ruling("no", (Remark("own_meld_first"),), then, "layoff_needs_meld")
