"""Finds the indices in a picture with one network, and reads them with the other."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from onnxruntime import InferenceSession, SessionOptions, disable_telemetry_events
from PIL import Image

from scorekeeper.photo.crops import JOKER_RANK, NO_INDEX, Pose, Pyramid, peaks
from scorekeeper.rummy.cards import JOKER, SUITS, Card

WEIGHTS = Path(__file__).parent / "weights"
# This bounds the work on a picture full of things that look like indices.
_MOST_PLACES = 250
_LEAST_PLACE, _FIRM_PLACE = 0.1, 0.4
# Only a first reading that is between these two is worth the time of a second.
_HOPELESS, _CERTAIN = 0.15, 0.99
# A true index reads the same when it is cut a little differently, and a chance likeness does not.
_GLANCES = ((0, 0, 0, 0), (0.02, 0.02, 0.1, 0.07), (-0.02, -0.02, -0.1, -0.07))


class Index(NamedTuple):
    card: Card
    pose: Pose
    belief: float
    # How likely it is to be in a right corner of its card, and not a left one.
    rightness: float

    @property
    def on_right(self) -> bool:
        return self.rightness > 0.5


def read_indices(picture: Image.Image) -> list[Index]:
    """The surest first."""
    pyramid = Pyramid(picture)
    indices: list[Index] = []
    certain: list[Pose] = []
    for chance, pose in sorted(_places(pyramid), reverse=True)[:_MOST_PLACES]:
        if any(_overlap(pose, other) for other in certain):
            continue  # As when two levels of the pyramid find the same index.
        index = _read(pyramid, [pose])
        if _HOPELESS < index.belief < _CERTAIN:
            index = _read(pyramid, [index.pose.moved(*glance) for glance in _GLANCES])
        belief = index.belief * min(math.sqrt(chance / _FIRM_PLACE), 1)
        if belief >= _CERTAIN:
            certain.append(index.pose)
        if belief > _HOPELESS:
            indices.append(index._replace(belief=belief))
    distinct: list[Index] = []
    for index in sorted(indices, key=lambda each: -each.belief):
        if not any(_overlap(kept.pose, index.pose) for kept in distinct):
            distinct.append(index)
    return distinct


@cache
def _network(name: str) -> InferenceSession:
    disable_telemetry_events()
    options = SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are for scoring.
    options.enable_cpu_mem_arena = False  # It would keep the most that any photo needed.
    return InferenceSession(WEIGHTS / f"{name}.onnx", options, ["CPUExecutionProvider"])


def _places(pyramid: Pyramid) -> Iterator[tuple[float, Pose]]:
    for halvings, level in enumerate(pyramid.levels):
        padding = (0, -level.height % 8), (0, -level.width % 8), (0, 0)
        pixels = np.pad(np.asarray(level), padding, mode="edge")
        (answer,) = _network("finder").run(None, {"pixels": pixels[None]})
        yield from peaks(answer[0], _LEAST_PLACE, 2**halvings)


def _read(pyramid: Pyramid, glances: list[Pose]) -> Index:
    """The mean reading of one place, at a truer pose than the first glance's."""
    crops = np.stack([pyramid.crop(pose) for pose in glances])
    *answers, moves = _network("reader").run(None, {"pixels": crops})
    ranks, suits, rightness = (answer.mean(axis=0) for answer in answers)
    rank, suit = int(ranks[:NO_INDEX].argmax()), int(suits.argmax())
    card = JOKER if rank == JOKER_RANK else Card(rank, SUITS[suit])
    belief = float(ranks[rank] * (1 if card.is_joker else suits[suit]))
    return Index(card, glances[0].moved(*moves[0].tolist()), belief, float(rightness))


def _overlap(one: Pose, other: Pose) -> bool:
    """Narrow, since the indices of a tight fan are a third of their length apart."""
    return math.dist(one[:2], other[:2]) < max(one.length, other.length) and any(
        abs(right) < 0.2 and abs(down) < 0.55
        for right, down, _, _ in (one.way_to(other), other.way_to(one))
    )
