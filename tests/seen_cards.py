"""What the reader would see of some cards, with no picture to read."""

import cmath
import math

from scorekeeper.photo.pose import Pose
from scorekeeper.photo.seen import PicturedCard, SeenPhoto
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.sorting import UNREAD


def _card(word, middle, turn):
    """`?` is an unread card, and `8D?8H` a doubtful 8♦ that could be the 8♥."""
    name, doubt, others = word.partition("?")
    spot = middle * 100 + (700 + 700j)
    corners = (
        spot + each * cmath.rect(1, turn) for each in (-35 - 50j, 35 - 50j, 35 + 50j, -35 + 50j)
    )
    return PicturedCard(
        card=read_cards(name)[0] if name else UNREAD,
        x=middle.real, y=middle.imag, turn=turn,
        is_doubtful=bool(name and doubt), others=read_cards(others) if others else (),
        index=Pose(spot.real, spot.imag, 20, turn),
        outline=tuple((each.real, each.imag) for each in corners),
    )  # fmt: skip


def _words(fan):
    return [
        it for word in fan.split() for it in ([word] if "?" in word else map(str, read_cards(word)))
    ]


def seat(rows, degrees=0, first=2.0):
    """Slashes part the rows, the nearest last. Commas part groups, and `+` leaves a small gap."""
    groups, turn = [], math.radians(degrees)
    for row, text in enumerate(rows.split("/")):
        fans, left = [], 0
        for part in filter(str.strip, text.split(",")):
            for fan in map(_words, part.split("+")):
                fans.append([(word, left + 0.17 * at) for at, word in enumerate(fan)])
                left += 0.17 * len(fan) + 0.65
            left += 0.5
        groups += [
            tuple(_card(word, complex(x - left / 2 + 0.7, first + 1.3 * row) * cmath.rect(1, turn), turn) for word, x in fan)
            for fan in fans
        ]  # fmt: skip
    return groups


def seen_table(*seats, pile="4D JC 8H", degrees=None):
    degrees = degrees or [360 * at / len(seats) for at in range(len(seats))]
    around = [
        group for rows, turn in zip(seats, degrees, strict=True) for group in seat(rows, turn)
    ]
    return SeenPhoto((1400, 1400), (*seat(pile, first=0), *around)).numbered(0)
