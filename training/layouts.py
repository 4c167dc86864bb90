"""Where players put down groups of cards. Distances are in the pixels of a deck's cards."""

import math

import cv2
import numpy as np

from scorekeeper.rummy.cards import Card
from training.chance import Chance
from training.decks import Deck
from training.scenes import Matrix, moved, rotation, shift

Spread = list[Matrix]
# Each card with its place, in the order that they are put down. None is one that lies face down.
Laid = list[tuple[Card | None, Matrix]]
# A player's groups on the table, each from its bottom card up, and their hand.
Holding = tuple[list[list[Card]], list[Card]]


def one_player(holding: Holding, chance: Chance, deck: Deck) -> Laid:
    """The groups are huddled together without touching, and the hand is nearest."""
    table, hand = holding
    groups = [group for group in (*table, hand) if group]
    sizes = [len(group) for group in groups]
    disorder = chance.choice([0.05, 0.15, 0.3, 2])
    gap = deck.width * chance.ratio(0.1, 0.6)
    spreads: list[Spread] = []
    taken: list[np.ndarray] = []
    for size in sizes:
        askew = rotation(chance.gauss(0, disorder))
        spread = [askew @ place for place in _legible_spread(size, deck, chance)]
        hull = cv2.convexHull(np.vstack([corners(each, deck, gap / 2) for each in spread]))[:, 0]
        ways = [_way_out(hull, taken, chance.uniform(0, math.tau), deck) for _ in range(5)]
        way = min(ways, key=lambda each: np.hypot(*(each + hull.mean(axis=0))))
        if hand and taken and len(taken) == len(sizes) - 1:
            way = _way_out(hull, taken, chance.gauss(math.pi / 2, 0.2), deck, _lowest(taken))
        taken.append(hull + way)
        spreads.append([shift(*way) @ place for place in spread])
    return [it for each in zip(groups, spreads, strict=True) for it in zip(*each, strict=True)]


def whole_table(holdings: list[Holding], pile: list[Card], chance: Chance, deck: Deck) -> Laid:
    """The first player is at the bottom. The pile, spread or in a heap, lies beside the stock."""
    seats = len(holdings)
    bearings = [math.tau * seat / seats for seat in range(seats)]
    if seats == 3 and chance.happens(0.4):  # At a square table.
        bearings = [math.tau * side / 4 for side in (0, *sorted(chance.sample((1, 2, 3), 2)))]
    heap = [
        shift(chance.gauss(0, 12), chance.gauss(0, 12)) @ rotation(chance.gauss(0, 0.1))
        for _ in pile
    ]
    spread = _legible_spread(len(pile), deck, chance) if pile and chance.happens(0.7) else heap
    stock = [shift(2 * n, 2 * n) for n in range(4)]
    turn = rotation(chance.choice([0, 0, chance.uniform(0, math.tau)]))
    middle = _row(
        [list(zip([None] * 4, stock, strict=True)), list(zip(pile, spread, strict=True))],
        deck,
        chance,
    )
    laid = [(card, turn @ shift(0, -deck.height / 2) @ place) for card, place in middle]
    taken, radius = [_hull(laid, deck)], deck.height * chance.uniform(0.9, 1.6)
    for holding, bearing in zip(holdings, bearings, strict=True):
        rows, turn = _rows(holding, deck, chance), rotation(bearing + chance.gauss(0, 0.08))
        way = turn @ shift(chance.gauss(0, deck.width / 3), radius)
        while any(
            cv2.intersectConvexConvex(_hull([(c, way @ at) for c, at in row], deck), other)[0] > 0
            for row in rows
            for other in taken
        ):
            way = way @ shift(0, deck.width / 5)
        placed = [[(card, way @ place) for card, place in row] for row in rows]
        taken += [_hull(row, deck) for row in placed]
        laid += [each for row in placed for each in row]
    return laid


def _rows(holding: Holding, deck: Deck, chance: Chance) -> list[Laid]:
    """From the middle of the table to the player's edge, with the hand in a row of its own."""
    table, hand = holding
    rows: list[list[Laid]] = [[]]
    room = deck.height * chance.uniform(3.5, 6)
    for group in table:
        spread = _legible_spread(len(group), deck, chance)
        if len(group) < 5 and chance.happens(0.1):  # With gaps.
            step = deck.width * chance.uniform(1.05, 1.3)
            spread = [shift(step * n, chance.gauss(0, 8)) for n in range(len(group))]
        laid: Laid = list(zip(group, spread, strict=True))
        if rows[-1] and sum(np.ptp(_hull(each, deck)[:, 0]) for each in (*rows[-1], laid)) > room:
            rows.append([])
        rows[-1].append(laid)
    if hand:
        rows.append([list(zip(hand, _legible_spread(len(hand), deck, chance), strict=True))])
    top, placed = 0.0, []
    for row in filter(None, rows):
        placed.append([(card, shift(0, top) @ place) for card, place in _row(row, deck, chance)])
        top = _lowest([_hull(placed[-1], deck, 0)]) + deck.width * chance.uniform(0.15, 0.5)
    return placed


def _row(groups: list[Laid], deck: Deck, chance: Chance) -> Laid:
    """Side by side and a little askew, below the origin."""
    left, row = 0.0, []
    for group in filter(None, groups):
        askew = rotation(chance.gauss(0, 0.12))
        group = [(card, askew @ place) for card, place in group]
        hull = _hull(group, deck, 0)
        way = shift(
            left - hull[:, 0].min(), abs(chance.gauss(0, deck.height / 10)) - hull[:, 1].min()
        )
        row += [(card, way @ place) for card, place in group]
        left += np.ptp(hull[:, 0]) + deck.width * chance.uniform(0.2, 0.7)
    return [(card, shift(-left / 2, 0) @ place) for card, place in row]


def _hull(laid: Laid, deck: Deck, margin: float = 0.15) -> np.ndarray:
    """With a margin of that many card widths."""
    points = np.vstack([corners(place, deck, margin * deck.width) for _, place in laid])
    return cv2.convexHull(points)[:, 0]


def corners(place: Matrix, deck: Deck, margin: float = 0) -> np.ndarray:
    low, right, bottom = -margin, deck.width + margin, deck.height + margin
    box = [(low, low), (right, low), (right, bottom), (low, bottom)]
    return moved(box, place).astype(np.float32)


def _lowest(hulls: list[np.ndarray]) -> float:
    return max(float(hull[:, 1].max()) for hull in hulls)


def _way_out(
    hull: np.ndarray, taken: list[np.ndarray], angle: float, deck: Deck, down: float = 0
) -> np.ndarray:
    """From that far below the middle of the table, in that direction, to the first free place."""
    way = np.array([0, down], np.float32) - hull.mean(axis=0)
    while any(cv2.intersectConvexConvex(hull + way, other)[0] > 0 for other in taken):
        way += np.array([math.cos(angle), math.sin(angle)], np.float32) * deck.width / 15
    return way


def _legible_spread(size: int, deck: Deck, chance: Chance) -> Spread:
    """A player leaves an index of each card showing."""
    while True:
        spread = _spread(size, deck, chance)
        if all(_shows(place, spread[n + 1 :], deck) for n, place in enumerate(spread)):
            return spread


def _spread(size: int, deck: Deck, chance: Chance) -> Spread:
    tight = deck.inset * chance.uniform(1.1, 2)
    wide = deck.width * chance.uniform(0.35, 0.8)
    drop = deck.index_top + deck.length * chance.uniform(1.1, 1.6)
    fan = (tight, 0, min(tight / deck.height * chance.uniform(0.5, 1.3), 2 / size))
    row, column = (tight, chance.gauss(0, tight / 8), 0), (chance.gauss(0, tight / 4), drop, 0)
    styles = [fan, fan, fan, row, row]
    if size < 7:
        styles += [column, column, (wide, 0, chance.gauss(0, 0.05)), (tight, drop / 2, 0)]
    across, down, swing = chance.choice(styles)
    place, spread = rotation(-swing * size / 2), []
    for _ in range(size):
        slip = shift(chance.gauss(0, deck.inset / 7), chance.gauss(0, deck.length / 10))
        spread.append(place @ slip @ rotation(chance.gauss(0, 0.03)))
        place = place @ shift(across, down) @ rotation(swing)
    if deck.four_corners and chance.happens(0.2):  # Spread to the left.
        mirror = np.diag([-1, 1, 1])
        return [mirror @ each @ mirror @ shift(-deck.width, 0) for each in spread]
    return spread


def _shows(place: Matrix, above: Spread, deck: Deck) -> bool:
    reach = max(deck.rank_width, deck.suit_width) * 0.4
    columns = [deck.index_x, deck.width - deck.index_x][: 1 + deck.four_corners]
    for x in columns:
        rows = deck.index_top, deck.index_top + deck.length
        index = [(x + side, y) for side in (-reach, reach) for y in rows]
        on_others = [moved(index, np.linalg.inv(other) @ place) for other in above]
        if not any(((on > 0) & (on < (deck.width, deck.height))).all(1).any() for on in on_others):
            return True
    return False
