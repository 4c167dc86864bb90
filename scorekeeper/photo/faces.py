"""Where face-up cards show in a picture, whatever is printed on them."""

from typing import NamedTuple

import numpy as np

from scorekeeper.photo.networks import CELL, FACE_WIDTH, Floats, Run, scan
from scorekeeper.photo.perspective import Points
from scorekeeper.photo.pyramid import Pyramid


class Faces(NamedTuple):
    chances: Floats  # for each cell
    cell: int  # its side, in the picture's pixels
    size: tuple[int, int]  # the picture's

    def spots(self, least: float = 0.5) -> Points:
        """The middle of each cell that is at least that likely."""
        rows, columns = np.nonzero(self.chances >= least)
        spots: Points = (columns + 0.5 + 1j * (rows + 0.5)) * self.cell
        return np.asarray(spots[self.are_inside(spots)])

    def are_inside(self, spots: Points) -> np.ndarray:
        (width, height), x, y = self.size, spots.real, spots.imag
        return (x >= 0) & (x < width) & (y >= 0) & (y < height)

    def at(self, spots: Points) -> Floats:
        """The chance at each spot that is in the picture, blended from the cells round it."""
        inside = spots[self.are_inside(spots)] / self.cell
        right, column = np.modf(inside.real + 0.5)
        down, row = np.modf(inside.imag + 0.5)
        padded, x, y = (
            np.pad(self.chances, (1, 2), mode="edge"),
            column.astype(int),
            row.astype(int),
        )
        upper, lower = (padded[n, x] * (1 - right) + padded[n, x + 1] * right for n in (y, y + 1))
        return np.asarray(upper * (1 - down) + lower * down, np.float32)


async def find_faces(run: Run, pyramid: Pyramid, card_width: float) -> Faces:
    """For cards of about that many pixels across."""
    level = pyramid.level_for(card_width / FACE_WIDTH / 1.1)
    height, width, _ = pyramid.levels[0].shape
    (chances,) = await scan(run, "faces", pyramid.levels[level])
    return Faces(chances, CELL * 2**level, (width, height))
