"""What the three networks are shown and what they answer. Training imports this too.

The finder proposes indices, the reader names them, and `faces` sees where face-up cards lie.
"""

import math
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from scorekeeper.photo.pose import Pose

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).parent / "weights"
Network = Literal["finder", "reader", "faces"]
# Runs a network on a batch of pictures. A browser can only do that in its own time.
Run = Callable[[Network, Pixels], Awaitable[list[Floats]]]

# The finder and `faces` answer once for every CELL pixels.
CELL = 4
# In pixels: the indices that the finder looks for, and the cards that `faces` does.
USUAL_LENGTH, FACE_WIDTH = 28, 36
# The reader is shown an index this long, upright, in a crop of this size.
CROP_LENGTH, CROP_WIDTH, CROP_HEIGHT = 38, 40, 56
# A large picture is shown in bands, to bound the memory. They overlap by as far as a cell sees.
_MOST_PIXELS, _REACH = 800_000, 72


async def scan(run: Run, network: Network, picture: Pixels) -> Floats:
    """A network's answers for each cell of a picture of any size."""
    height, width, _ = picture.shape
    padded = np.pad(picture, ((0, -height % 8), (0, -width % 8), (0, 0)), mode="edge")
    count = math.ceil(height * width / _MOST_PIXELS)
    bands, rows = [], math.ceil(height / count / 8) * 8
    for top in range(0, len(padded), rows):
        above = min(top, _REACH)
        (answers,) = await run(network, padded[None, top - above : top + rows + _REACH])
        bands.append(answers[0, :, above // CELL : (above + rows) // CELL])
    return np.concatenate(bands, axis=1)


def peaks(answer: Floats, least: float, scale: float = 1) -> list[tuple[float, Pose]]:
    """Where the finder's answer has an index at least that likely, and how likely."""
    likelihood = answer[0]
    around = np.pad(likelihood, 1)
    rows, columns = likelihood.shape
    shifts = [around[y : y + rows, x : x + columns] for y in range(3) for x in range(3)]
    found = []
    for row, column in np.argwhere((likelihood >= least) & (likelihood == np.max(shifts, axis=0))):
        chance, right, down, growth, cos, sin = answer[:, row, column].tolist()
        x, y = (int(column) + 0.5 + right) * CELL, (int(row) + 0.5 + down) * CELL
        length = USUAL_LENGTH * math.exp(min(max(growth, -1), 1))
        found.append((chance, Pose(x * scale, y * scale, length * scale, math.atan2(sin, cos))))
    return found
