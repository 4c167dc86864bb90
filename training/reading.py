"""Teaches the reader, on crops that are cut as carelessly as the finder may cut them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scorekeeper.photo.networks import CROP_HEIGHT, CROP_WIDTH, Pixels
from scorekeeper.photo.pose import Pose
from scorekeeper.photo.pyramid import Pyramid
from scorekeeper.photo.signs import NO_INDEX, SIGNS
from scorekeeper.rummy.cards import SUITS
from training.chance import Chance
from training.fitting import Course, fit
from training.networks import Reader
from training.scenes import HIDDEN, PLAIN, Index, Scene

BATCH, SHUFFLED = 96, 12_000
NO_SUIT = -1
DECOYS_A_SCENE = 11


class Example(NamedTuple):
    crop: Pixels
    sign: int = SIGNS.index(NO_INDEX)
    suit: int = NO_SUIT
    on_right: bool = False
    move: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)


def teach_reader(reader: Reader, scenes: list[Scene], course: Course, chance: Chance) -> None:
    batches = _batches(scenes, chance)

    def next_losses() -> dict[str, Tensor]:
        crops, ranks, suits, sides, moves = next(batches)
        rank, suit, on_right, move = reader(crops)
        real = ranks != SIGNS.index(NO_INDEX)
        return {
            "rank": functional.cross_entropy(rank, ranks),
            "suit": functional.cross_entropy(suit, suits, ignore_index=NO_SUIT),
            "side": functional.binary_cross_entropy_with_logits(
                on_right[real], sides[real].float()
            ),
            "move": functional.smooth_l1_loss(move[real], moves[real].float(), beta=0.03) * 4,
        }

    fit(reader, next_losses, course)


def is_decoy(pose: Pose, scene: Scene) -> bool:
    """Whether a crop there shows no index that could fairly be read."""
    ways = (index.pose.way_to(pose) for index in scene.indices if index.showing >= HIDDEN)
    return not any(
        abs(right) < 0.25 and abs(down) < 0.33 and abs(growth) < 0.5 and abs(turn) < 0.8
        for right, down, growth, turn in ways
    )


def _batches(scenes: list[Scene], chance: Chance) -> Iterator[list[Tensor]]:
    waiting: list[Example] = []
    while True:
        for scene in chance.sample(scenes, len(scenes)):
            waiting += _examples(scene, chance)
            if len(waiting) >= SHUFFLED:
                chance.shuffle(waiting)
                while len(waiting) >= BATCH:
                    batch = zip(*(waiting.pop() for _ in range(BATCH)), strict=True)
                    yield [torch.from_numpy(np.array(part)) for part in batch]


def _examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    pyramid = Pyramid(np.asarray(scene.picture()))
    plain = [index for index in scene.indices if index.showing >= PLAIN]
    for index in plain:
        pose = _jittered(index.pose, chance, chance.choice([0.5, 1, 1.5]))
        suit = SUITS.index(index.suit) if index.suit else NO_SUIT
        crop = _retouched(pyramid.crop(pose), chance)
        yield Example(crop, SIGNS.index(index.sign), suit, index.on_right, pose.way_to(index.pose))
    half_seen = [index.pose for index in scene.indices if 0 < index.showing < HIDDEN]
    decoys = chance.sample(scene.decoys, min(len(scene.decoys), DECOYS_A_SCENE))
    decoys += chance.sample(half_seen, min(len(half_seen), 2))
    decoys += [_misplaced(index, chance) for index in plain if chance.happens(0.08)]
    for decoy in decoys:
        pose = _jittered(decoy, chance, 0.6)
        if is_decoy(pose, scene):
            crop = _retouched(pyramid.crop(pose), chance)
            yield Example(_disguised(crop, chance))
    yield from (Example(_disguised(_braid(pyramid, scene, chance), chance)) for _ in range(2))


def _jittered(pose: Pose, chance: Chance, amount: float) -> Pose:
    return pose.moved(*(chance.triangular(-most, most) * amount for most in (0.1, 0.14, 0.22, 0.3)))


def _misplaced(index: Index, chance: Chance) -> Pose:
    """Upside down a 6 is a 9, and beside an index lies a pip."""
    turn = chance.choice([math.pi, math.pi, chance.uniform(0, math.tau)])
    return index.pose.moved(chance.gauss(0, 0.15), chance.uniform(-0.6, 0.3), 0, turn)


def _retouched(crop: Pixels, chance: Chance) -> Pixels:
    """Another tone curve, which also thins or thickens the strokes."""
    curve = np.linspace(0, 1, 256) ** chance.ratio(0.6, 1.6) * 255
    return curve.astype(np.uint8)[crop]


def _disguised(decoy: Pixels, chance: Chance) -> Pixels:
    """One artist drew all our court cards. Other colours stand in for other artists."""
    if chance.happens(0.35):
        decoy = decoy[:, ::-1, chance.sample(range(3), 3)]
    return 255 - decoy if chance.happens(0.1) else decoy


def _braid(pyramid: Pyramid, scene: Scene, chance: Chance) -> Pixels:
    """A motif repeated down a band, as on a robe or a sword, which looks much like JOKER."""
    ground, motif = (pyramid.crop(pose) for pose in chance.choices(scene.decoys, k=2))
    height, width = chance.randint(4, 16), chance.randint(8, 24)
    top, left = chance.randint(8, 30), (CROP_WIDTH - width) // 2
    start = chance.randint(0, 14)
    rows = top + np.arange(CROP_HEIGHT - start) % height
    braid = ground.copy()
    braid[start:, left : left + width] = motif[rows, left : left + width]
    return braid
