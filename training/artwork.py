"""Letters, suits and pictures, rendered once from the sources. A shape is a white-on-black mask."""

import io
import re
import string
from functools import cache
from pathlib import Path

import resvg_py
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from scorekeeper.rummy.cards import RANK_LABELS, SUIT_SYMBOLS, SUITS
from training import sources

Shapes = dict[str, Image.Image]
LETTERS = (*string.ascii_uppercase, *string.digits, "10", "Kn", *"$&?+§oker")


class Artwork:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        slabs, others, ornate = (
            [sources.font_files(folder, name, weights="3-7") for name in names]
            for names in (sources.SLAB_FONTS, sources.OTHER_FONTS, sources.ORNATE_FONTS)
        )
        self.slab_families = [[_letters(file) for file in family] for family in slabs]
        self.other_families = [[_letters(file) for file in family] for family in others]
        self.ornate_families = [[_letters(file) for file in family] for family in ornate]
        self.stroked_family = [self._stroked_letters(width) for width in range(65, 165, 12)]
        self.suits = {suit: self._suit_shapes(suit) for suit in SUITS}
        self.courts = {(rank, suit): self._court(rank + suit) for rank in "JQK" for suit in SUITS}
        writing = sources.font_files(folder, sources.HANDWRITING) * 3
        self.text_fonts = writing + [family[0] for family in slabs + others]
        doodle_files = sources.font_files(folder, sources.DOODLES, "[3-9]", "4")
        self.doodles = [
            doodle
            for file in doodle_files
            for code in sorted(TTFont(file).getBestCmap())[::3]
            # From here on they are pictures; below are suits, digits and letters.
            if 0x1F300 <= code < 0xE0000 and (doodle := _shape(_font(file), chr(code)))
        ]

    def _symbol(self, card: str, kind: str, stroke: int = 80) -> Image.Image:
        pattern = rf'<symbol id="{kind}{card[1]}{card[0]}".*?>(.*?)</symbol>'
        (path,) = re.findall(pattern, sources.deck_file(self.folder, card))
        path = path.replace('stroke-width="80"', f'stroke-width="{stroke}"')
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-700 -700 1400 1400">{path}</svg>'
        shape = _rendered(svg, 140).getchannel("A")
        return shape.crop(shape.getbbox())

    def _stroked_letters(self, width: int) -> Shapes:
        """Even strokes and slab serifs, as on most American decks."""
        ranks = {
            label: self._symbol(label.replace("10", "T") + "S", "V", width)
            for label in RANK_LABELS[1:]
        }
        return self.slab_families[0][2] | ranks

    def _suit_shapes(self, suit: str) -> list[Image.Image]:
        symbol = SUIT_SYMBOLS[suit]
        shapes = [self._symbol("A" + suit, "S")] * 3
        for name in sources.SUIT_FONTS:
            files = sources.font_files(self.folder, name, "*", "4")
            having = (file for file in files if ord(symbol) in TTFont(file).getBestCmap())
            if (file := next(having, None)) and (shape := _shape(_font(file), symbol)):
                shapes.append(shape)
        return shapes

    def _court(self, card: str) -> Image.Image:
        """The picture inside its frame, on a clear ground."""
        svg = re.sub(
            r'<rect [^>]*fill="white"[^>]*></rect>', "", sources.deck_file(self.folder, card)
        )
        return _rendered(svg, 240).crop((39, 39, 201, 297))


def _rendered(svg: str, width: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, dpi=96)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


@cache
def _font(file: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, 120)


def _shape(font: ImageFont.FreeTypeFont, text: str) -> Image.Image | None:
    sheet = Image.new("L", (260, 220))
    ImageDraw.Draw(sheet).text((30, 150), text, 255, font, anchor="ls")
    box = sheet.getbbox()
    return sheet.crop(box) if box else None


def _letters(font: Path) -> Shapes:
    return {letter: shape for letter in LETTERS if (shape := _shape(_font(font), letter))}
