"""The one-tap question that narrows an ambiguous round down."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.cards import Card, Cards, Pin, Place, without
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.scoring.melded import is_doubled
from scorekeeper.rummy.search.readings import ace_options
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Layout, Spread
from scorekeeper.rummy.verdicts import Answer, Question, Scores


def question_for(
    round_: Round, solver: Solver, readings: Sequence[tuple[Layout, Scores]]
) -> Question | None:
    """Asks about the ace that best tells the readings apart, or else about a set of four."""
    spread = solver.spread
    if len({tuple(scores.values()) for _, scores in readings}) == 1:
        return None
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


def _about_ace(round_: Round, solver: Solver, index: int, allowance: int) -> Question | None:
    piece = solver.spread.pieces[index]
    answers = tuple(
        Answer(
            _company(solver.spread, layout, index, place),
            _repinned(round_.entered[piece.owner], solver.spread, index, place),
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


def _repinned(entry: Entry, spread: Spread, index: int, place: Place) -> Entry:
    _, card, use = spread.pieces[index]

    def pin(cards: Cards) -> Cards:
        at = cards.index(card)
        return (*cards[:at], card.pinned(Pin(place)), *cards[at + 1 :])

    for meld in spread.declared:
        if index in meld:
            at = entry.melds.index(tuple(spread.pieces[other].card for other in meld))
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
