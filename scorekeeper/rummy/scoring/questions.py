"""The one-tap question that narrows an ambiguous round down."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.cards import Card, Cards, Pin, Place, faces, without
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.scoring.melded import is_doubled
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.readings import ace_options
from scorekeeper.rummy.search.seats import Pool, Seating
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Layout, Spread
from scorekeeper.rummy.verdicts import Answer, Question, Scores
from scorekeeper.rummy.wild_pins import with_pin


def question_for(
    round_: Round, solver: Solver, readings: Sequence[tuple[Layout, Scores]]
) -> Question | None:
    """Asks about the wild or the ace that best tells the readings apart, or else a set of four."""
    spread = solver.spread
    if len({tuple(scores.values()) for _, scores in readings}) == 1:
        return None
    if question := _about_wild(round_, solver, readings):
        return question
    aces = solver.seating.aces
    outcomes = {index: _outcomes_by_value(spread, index, readings) for index in aces}
    if movable := [index for index in aces if len(outcomes[index]) > 1]:
        index = min(movable, key=lambda ace: max(map(len, outcomes[ace].values())))
        if question := _about_ace(round_, solver, index, len(readings[0][0].unplaced)):
            return question
    return _about_four(round_, spread, [layout for layout, _ in readings]) or _about_ace(
        round_, solver, movable[0], len(spread.pieces)
    )


def _outcomes_by_value(
    spread: Spread, index: int, readings: Sequence[tuple[Layout, Scores]]
) -> dict[int, set[tuple[int, ...]]]:
    outcomes = defaultdict(set)
    for layout, scores in readings:
        value = spread.rules.value(spread.pieces[index].card, layout.places[index])
        outcomes[value].add(tuple(scores.values()))
    return outcomes


def _about_wild(
    round_: Round, solver: Solver, readings: Sequence[tuple[Layout, Scores]]
) -> Question | None:
    most_left = {}
    for pool in solver.seating.scored_as_cards:
        outcomes = defaultdict(set)
        for layout, scores in readings:
            outcomes[tuple(solver.worths.values(pool, layout))].add(tuple(scores.values()))
        if len(outcomes) > 1:
            most_left[pool] = max(map(len, outcomes.values()))
    if not most_left:
        return None
    pool = min(most_left, key=most_left.__getitem__)
    pins = solver.pins_of(pool, len(readings[0][0].unplaced))
    return _what_it_stands_for(round_, solver.spread, pool, pins)


def question_at_the_limit(round_: Round, spread: Spread, budget: Budget) -> Question | None:
    """Asks about any open wild. Each answer pins one, until the search is small enough."""
    seating = Seating(spread)
    for pool in seating.scored_as_cards:
        card = spread.pieces[pool[0]].card
        pins = seating.pins_for(pool)
        with budget.at_most(budget.left):
            pins = (
                Solver(spread, budget).pins_of(pool, len(spread.pieces) * spread.has_unseen) or pins
            )
        if any(with_pin(card, pin) != card for pin in pins):
            return _what_it_stands_for(round_, spread, pool, pins)
    return None


def _what_it_stands_for(
    round_: Round, spread: Spread, pool: Pool, pins: list[Pin]
) -> Question | None:
    owner, card, _ = spread.pieces[pool[0]]
    pinned = (with_pin(card, pin) for pin in pins)
    answers = tuple(
        Answer(
            Remark("stands_for", (each,)),
            _repinned(round_.entered[owner], spread, pool[0], each),
        )
        for each in pinned
    )
    return (
        Question(owner, _which_wild(round_.entered[owner], spread, pool), answers)
        if answers
        else None
    )


def _which_wild(entry: Entry, spread: Spread, pool: Pool) -> Remark:
    card = spread.pieces[pool[0]].card.face
    for meld in (meld for meld in spread.declared if pool[0] in meld):
        return Remark("what_wild_in", (card,), faces(entry.melds[_place_of(meld, entry, spread)]))
    return Remark("what_one_wild" if len(pool) > 1 else "what_wild", (card,))


def _about_ace(round_: Round, solver: Solver, index: int, allowance: int) -> Question | None:
    piece = solver.spread.pieces[index]
    answers = tuple(
        Answer(
            _company(solver.spread, layout, index, place),
            _repinned(
                round_.entered[piece.owner], solver.spread, index, piece.card.pinned(Pin(place))
            ),
        )
        for place, layout in ace_options(solver, index, allowance).items()
    )
    prompt = Remark("where_ace", (piece.card.face,))
    return Question(piece.owner, prompt, answers) if answers else None


def _company(spread: Spread, layout: Layout, index: int, place: Place) -> Remark:
    meld = next((meld for meld in layout.melds if index in meld.pieces), None)
    if not meld or place == "set":
        return Remark(f"lies_{place}")
    step = meld.pieces.index(index)
    beside = meld.pieces[1:3] if place == "low" else meld.pieces[max(step - 2, 0) : step]
    return Remark(f"{place}_with", tuple(spread.pieces[other].card for other in beside))


def _place_of(meld: tuple[int, ...], entry: Entry, spread: Spread) -> int:
    """Which of the entry's melds this is."""
    cards = Counter(spread.pieces[index].card for index in meld)
    return list(map(Counter, entry.melds)).index(cards)


def _repinned(entry: Entry, spread: Spread, index: int, pinned: Card) -> Entry:
    _, card, use = spread.pieces[index]

    def pin(cards: Cards) -> Cards:
        at = cards.index(card)
        return (*cards[:at], pinned, *cards[at + 1 :])

    for meld in spread.declared:
        if index in meld:
            at = _place_of(meld, entry, spread)
            melds = (*entry.melds[:at], pin(entry.melds[at]), *entry.melds[at + 1 :])
            return replace(entry, melds=melds)
    if use == "layoff":
        return replace(entry, layoffs=pin(entry.layoffs))
    return replace(entry, table=pin(entry.table or ()))


def _about_four(round_: Round, spread: Spread, layouts: Sequence[Layout]) -> Question | None:
    for meld in (meld for layout in layouts for meld in layout.melds):
        indexes = tuple(sorted(meld.starter))
        if is_doubled(spread, meld) and indexes not in spread.declared:
            cards: list[Card] = [spread.pieces[index].card for index in indexes]
            cards.sort(key=spread.rules.is_wild)
            entry = round_.entered[meld.owner]
            rest = replace(entry, table=without(entry.table or (), cards))
            at_once = replace(rest, melds=(*rest.melds, tuple(cards)))
            later = replace(
                rest, melds=(*rest.melds, tuple(cards[:3])), layoffs=(*rest.layoffs, cards[3])
            )
            return Question(
                meld.owner,
                Remark("four_together", tuple(cards)),
                (Answer(Remark("at_once"), at_once), Answer(Remark("not_at_once"), later)),
            )
    return None
