"""Invents a make of deck, and draws its cards."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageOps

from scorekeeper.photo.signs import ENGLISH, JOKER_SIGN, UNKNOWN_SIGN, Letters
from scorekeeper.rummy.cards import RANK_LABELS, SUITS, Card
from training.artwork import Artwork
from training.chance import Chance, Colour
from training.shapes import (
    barred_queen,
    barred_ten,
    bent,
    drawn_suit,
    filled,
    monogram,
    ringed,
    star,
    thickened,
)  # fmt: skip

# These are no rank in any deck, nor much like one.
_STRANGE_LETTERS = "CFLMNPTUWXY$&?+§"

# The pips of a card's upper half, as (column, row) from -1 to 1. They repeat in the lower.
_CORNERS, _WAIST = [(-1, -1), (1, -1)], [(-1, 0), (1, 0)]
_THIRDS = [*_CORNERS, (-1, -1 / 3), (1, -1 / 3)]
PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, -1)], 3: [(0, -1), (0, 0)], 4: [*_CORNERS], 5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, *_WAIST], 7: [*_CORNERS, *_WAIST, (0, -0.5)],
    8: [*_CORNERS, *_WAIST, (0, -0.5)], 9: [*_THIRDS, (0, 0)], 10: [*_THIRDS, (0, -2 / 3)],
}  # fmt: skip


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def opposite(self, face: Image.Image) -> "Box":
        return self._replace(x=face.width - self.x, y=face.height - self.y)


class Corner(NamedTuple):
    """Where an index is printed. For a joker, the boxes are the ends of its mark."""

    sign: str
    rank: Box
    suit: Box
    on_right: bool


Mark = tuple[Image.Image, Box]


def stamp(face: Image.Image, shape: Image.Image, box: Box, ink: Colour) -> None:
    size = max(round(box.width), 1), max(round(box.height), 1)
    place = round(box.x - size[0] / 2), round(box.y - size[1] / 2)
    face.paste(ink, place, shape.resize(size, Image.Resampling.BILINEAR))


class Deck:
    def __init__(
        self, art: Artwork, chance: Chance, index_length: float, letters: Letters = ENGLISH
    ) -> None:
        self.signs = ("", letters[0], *RANK_LABELS[2:11], *letters[1:])
        self.art, self.chance, self.length = art, chance, index_length
        jumbo = chance.happens(0.18)
        share = chance.uniform(0.27, 0.42) if jumbo else chance.uniform(0.15, 0.25)
        self.height = round(index_length / share)
        self.width = round(self.height * chance.uniform(0.62, 0.74))
        self.four_corners = chance.happens(0.1 if jumbo else 0.5)
        self._choose_inks()
        self._choose_shapes()
        self._choose_layout()

    def _choose_inks(self) -> None:
        chance = self.chance
        self.paper = chance.near((226, 216, 190) if chance.happens(0.1) else (240, 240, 240), 4)
        grey = chance.randint(8, 55)
        black = chance.near((grey, grey, grey), 5)
        red = chance.near(chance.choice([(205, 30, 40), (160, 25, 40), (230, 65, 55)]), 11)
        self.inks = {"S": black, "C": black, "H": red, "D": red}
        if chance.happens(0.04):
            self.inks |= {"C": chance.near((20, 130, 60), 15), "D": chance.near((30, 70, 190), 15)}
        self.court_blue = chance.choice(
            [black, black, (40, 70, 160), (70, 120, 200), (20, 110, 70)]
        )

    def _choose_shapes(self) -> None:
        art, chance = self.art, self.chance
        families = [art.slab_families, art.other_families, [art.stroked_family]]
        self.letters = chance.choice(chance.choice(chance.choices(families, (4, 4, 3))[0]))
        self.court_letters = self.letters
        if chance.happens(0.14):
            self.court_letters = chance.choice(chance.choice(art.ornate_families))
            if chance.happens(0.5):
                self.letters = self.court_letters
        self.pen = chance.choice([(1, 1)] * 6 + [(3, 1), (5, 1), (3, 3)])
        self.suits = {
            suit: drawn_suit(suit, chance)
            if chance.happens(0.4)
            else chance.choice(art.suits[suit])
            for suit in SUITS
        }
        self.suits = {suit: bent(shape, chance, 0.09) for suit, shape in self.suits.items()}

    def _choose_layout(self) -> None:
        chance, length = self.chance, self.length
        self.rank_height = length * chance.uniform(0.46, 0.62)
        self.suit_height = length * chance.uniform(0.87, 0.97) - self.rank_height
        self.rank_width = self.rank_height * chance.uniform(0.45, 0.85)
        self.suit_width = self.suit_height * chance.uniform(0.68, 1.02)
        column = max(self.rank_width * 1.15, self.suit_width)
        self.index_x = column / 2 + self.width * chance.uniform(0.015, 0.06)
        self.index_top = self.height * chance.uniform(0.02, 0.065)
        self.inset = self.index_x + column / 2 + self.width * chance.uniform(-0.015, 0.04)
        room = self.width - 2 * self.inset
        self.pip_width = min(self.width * chance.uniform(0.17, 0.26), room * 0.42)
        self.frame_top = self.height * chance.uniform(0.06, 0.15)
        self.framed_pips = chance.happens(0.12)
        self.framed_courts = chance.happens(0.8)

    def blank(self) -> Image.Image:
        return Image.new("RGB", (self.width, self.height), self.paper)

    def face(self, card: Card) -> tuple[Image.Image, list[Corner]]:
        """The card, and the indices of its upper end. Its lower end is the same, turned."""
        face = self.blank()
        ink = self.inks[card.suit or self.chance.choice(SUITS)]
        if card.rank > 10:
            self._draw_court(face, card)
        elif card.name:
            self._draw_jester(face, ink)
        else:
            self._draw_pips(face, card, ink)
        sign, marks, ends = self._index_of(card)
        corners = []
        for on_right in (False, True)[: 1 + self.four_corners]:
            x = self.width - self.index_x if on_right else self.index_x
            for shape, offset in marks:
                box = offset._replace(x=x + offset.x)
                stamp(face, shape, box, ink)
                stamp(face, shape.rotate(180), box.opposite(face), ink)
            top, bottom = (box._replace(x=x + box.x) for box in ends)
            corners.append(Corner(sign, top, bottom, on_right))
        return face, corners

    def _index_of(self, card: Card) -> tuple[str, list[Mark], list[Box]]:
        """Its sign, what is printed, and its two ends. A special card's is one that has no name."""
        chance = self.chance
        if card.is_joker:
            word = "Joker" if chance.happens(0.15) else "JOKER"
            return JOKER_SIGN, *(self._word(word) if chance.happens(0.4) else self._emblem())
        if card.is_special and chance.happens(0.4):
            return UNKNOWN_SIGN, *self._word(card.name[:5])
        sign = UNKNOWN_SIGN if card.is_special else self.signs[card.rank]
        label = chance.choice(_STRANGE_LETTERS) if card.is_special else sign
        marks = self._rank_and_suit(label, card.suit or chance.choice(SUITS))
        return sign, marks, [box for _, box in marks]

    def _rank_and_suit(self, label: str, suit_name: str) -> list[Mark]:
        chance = self.chance
        letter = (self.court_letters if label.isalpha() else self.letters)[label]
        if label == "Q" and chance.happens(0.3):
            letter = barred_queen(self.letters[chance.choice("O0")], chance)
        if label == "1" and chance.happens(0.25):
            letter = self.letters["I"]
        if label == "10" and chance.happens(0.45):
            letter = barred_ten(self.letters["0"], chance)
        eight = self.letters["8"]
        natural = letter.width / letter.height / (eight.width / eight.height)
        width = self.rank_width * min(natural, chance.uniform(1.05, 1.5)) * chance.uniform(0.9, 1.1)
        letter = thickened(bent(letter, chance, 0.07), *self.pen)
        rank = Box(0, self.index_top + self.rank_height / 2, width, self.rank_height)
        suit_y = self.index_top + self.length - self.suit_height / 2
        suit = Box(chance.gauss(0, width / 25), suit_y, self.suit_width, self.suit_height)
        return [(letter, rank), (self.suits[suit_name], suit)]

    def _word(self, word: str) -> tuple[list[Mark], list[Box]]:
        """It runs down the edge, with its letters upright or on their sides."""
        chance = self.chance
        is_spaced = chance.happens(0.3)
        step = self.length * (
            chance.uniform(0.45, 0.7) if is_spaced else chance.uniform(0.26, 0.42)
        )
        step = min(step, self.height / 7)
        height = step * (chance.uniform(0.42, 0.62) if is_spaced else chance.uniform(0.72, 0.9))
        width = height * chance.uniform(0.75, 1.45)
        turn = chance.choice([0] * 7 + [-90, -90, 90])
        marks = [
            (
                thickened(self.letters[letter], *self.pen).rotate(turn, expand=True),
                Box(0, self.index_top + place * step + height / 2, width, height),
            )
            for place, letter in enumerate(word[::-1] if turn > 0 else word)
        ]
        return marks, [marks[0][1], marks[1 if is_spaced else 2][1]]

    def _emblem(self) -> tuple[list[Mark], list[Box]]:
        """A star, a monogram, a letter or a little picture, where a rank would be, with no suit."""
        chance = self.chance
        letters = chance.choice(
            [self.letters, chance.choice(chance.choice(self.art.ornate_families))]
        )
        match chance.choice(
            ["star", "star", "monogram", "monogram", "letter", "letter", "picture"]
        ):
            case "star":
                shape = star(chance)
                shape = ringed(shape, chance) if chance.happens(0.25) else shape
            case "monogram":
                initials = chance.choice(["US", "US", "JK", chance.sample("ABCGHJMPRSTUW", 2)])
                shape = monogram([letters[each] for each in initials], chance)
            case "letter":
                shape = letters[chance.choice("JJJJJJJJ$$S" + _STRANGE_LETTERS)]
            case _:
                shape = chance.choice(self.art.doodles)
                shape = filled(shape) if chance.happens(0.4) else shape
        shape = ringed(shape, chance) if chance.happens(0.2) else shape
        height = self.rank_height * chance.uniform(0.8, 1.3)
        width = min(height * shape.width / shape.height, 1.8 * self.index_x)
        height = min(height, 1.5 * width * shape.height / shape.width)
        box = Box(0, self.index_top + height / 2, width, height)
        marks, below = [(shape, box)], self.index_top + height * chance.uniform(1.1, 1.4)
        if chance.happens(0.3):
            word, _ = self._word("JOKER")
            marks += [(each, at._replace(y=at.y - self.index_top + below)) for each, at in word]
        elif chance.happens(0.15):
            marks.append((star(chance), Box(0, below + width * 0.4, width * 0.8, width * 0.8)))
        return marks, [box, box._replace(y=box.y + height * 0.75)]

    def _frame(self, face: Image.Image, fill: Colour | None = None) -> None:
        box = (self.inset, self.frame_top, self.width - self.inset, self.height - self.frame_top)
        line = max(round(self.height / 280), 1)
        ImageDraw.Draw(face).rectangle(box, fill, self.court_blue, line)

    def _draw_pips(self, face: Image.Image, card: Card, ink: Colour) -> None:
        chance, shape = self.chance, self.suits[card.suit]
        if self.framed_pips:
            self._frame(face, chance.near((240, 232, 190), 8) if chance.happens(0.5) else None)
        width = self.pip_width
        height = width * min(self.suit_height / self.suit_width, 1.3)
        if card.rank == 1:
            growth = chance.choice([1, 1, 1.5, 2.4])
            middle = Box(self.width / 2, self.height / 2, width * growth, height * growth)
            stamp(face, shape, middle, ink)
            if growth > 2:
                ornament = middle._replace(width=width * 1.4, height=height * 1.4)
                stamp(face, chance.choice(self.art.doodles), ornament, self.paper)
            return
        across = self.width / 2 - self.inset - width / 2
        down = self.height / 2 - self.frame_top - height / 2
        for column, row in PIPS[card.rank]:
            box = Box(self.width / 2 + column * across, self.height / 2 + row * down, width, height)
            stamp(face, shape, box, ink)
            if row and (card.rank, row) != (7, -0.5):
                stamp(face, shape.rotate(180), box.opposite(face), ink)

    def _draw_court(self, face: Image.Image, card: Card) -> None:
        size = round(self.width - 2 * self.inset), round(self.height - 2 * self.frame_top)
        picture = self.art.courts[RANK_LABELS[card.rank], card.suit].resize(size)
        if self.chance.happens(0.3):
            picture = ImageOps.mirror(picture)
        # The source is printed in pure red, yellow and blue, which this deck's inks replace.
        pixels = np.array(picture)
        red, green, blue = (pixels[..., channel].astype(int) for channel in range(3))
        pixels[blue > red + 60, :3] = self.court_blue
        pixels[(red > blue + 60) & (green < 110), :3] = self.inks["H"]
        pixels[(red > blue + 60) & (green >= 110), :3] = self.chance.near((230, 190, 45), 15)
        picture = Image.fromarray(pixels)
        face.paste(picture, (round(self.inset), round(self.frame_top)), picture)
        if self.framed_courts:
            self._frame(face)

    def _draw_jester(self, face: Image.Image, ink: Colour) -> None:
        chance = self.chance
        room, is_plain = self.width - 2 * self.inset, chance.happens(0.4)
        for _ in range(chance.randint(1, 7)):
            size = room * chance.uniform(0.4, 1)
            x = self.width / 2 + (room - size) * chance.uniform(-0.5, 0.5)
            box = Box(
                x, self.height * chance.uniform(0.3, 0.7), size, size * chance.uniform(1, 1.4)
            )
            doodle = chance.choice(self.art.doodles)
            if not is_plain:
                stamp(face, filled(doodle), box, chance.near(chance.colour(), 60))
            stamp(face, doodle, box, ink)
        if chance.happens(0.4):
            self._engrave(face, chance.choice([ink, self.inks["S"]]))
        if chance.happens(0.25):
            self._frame(face)

    def _engrave(self, face: Image.Image, ink: Colour) -> None:
        """Most jesters are in fine lines. A court card's, cut to another figure, stand in."""
        chance = self.chance
        lines = chance.choice([*self.art.courts.values()]).rotate(chance.uniform(0, 360))
        lines = Image.alpha_composite(Image.new("RGBA", lines.size, "white"), lines).convert("L")
        figure = filled(chance.choice(self.art.doodles)).resize(lines.size)
        size = self.width * chance.uniform(0.5, 0.85), self.height * chance.uniform(0.45, 0.85)
        box = Box(self.width / 2, self.height / 2, *size)
        stamp(face, figure, box, self.paper)
        stamp(face, ImageChops.multiply(ImageOps.invert(lines), figure), box, ink)

    def back(self) -> Image.Image:
        chance, back = self.chance, self.blank()
        border = round(self.width * chance.uniform(0, 0.08))
        inside = Image.new("RGB", (self.width - 2 * border, self.height - 2 * border))
        inside.paste(
            chance.choice([self.inks["H"], (30, 50, 130), chance.colour()]), (0, 0, *inside.size)
        )
        motif = chance.choice([*self.suits.values(), *chance.sample(self.art.doodles, 8)])
        step = max(round(self.width / chance.uniform(3, 12)), 2)
        motif = motif.resize((step, step))
        tiled = np.tile(motif, (inside.height // step + 1, inside.width // step + 1))
        inside.paste(self.paper, (0, 0), Image.fromarray(tiled[: inside.height, : inside.width]))
        if chance.happens(0.5):  # Seen from afar, a fine pattern is a paler ink.
            inside = Image.blend(inside, inside.resize((1, 1)).resize(inside.size), chance.random())
        for y in chance.choice([(), (), (0.5,), (0.28, 0.72)]):
            side = inside.width * chance.uniform(0.3, 0.7)
            badge = ringed(chance.choice(self.art.doodles), chance)
            stamp(inside, badge, Box(inside.width / 2, inside.height * y, side, side), self.paper)
        back.paste(inside, (border, border))
        return back
