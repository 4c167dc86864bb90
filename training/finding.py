"""Teaches the finder, and collects its mistakes for the reader to learn from."""

import math

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from scorekeeper.photo.networks import CELL, USUAL_LENGTH, Floats, Pixels, peaks
from scorekeeper.photo.pose import Pose
from training.chance import Chance
from training.fitting import Course, fit
from training.networks import Finder
from training.scenes import HIDDEN, PLAIN, SIZE, Scene

TILE = 160
SCENES_A_STEP, TILES_A_SCENE = 4, 3
# A little over one doubling, so that each index suits some level of a pyramid.
SHORTEST, LONGEST = 18, 42


def teach_finder(finder: Finder, scenes: list[Scene], course: Course, chance: Chance) -> None:
    def next_losses() -> dict[str, Tensor]:
        chosen = [(scene, scene.picture()) for scene in chance.choices(scenes, k=SCENES_A_STEP)]
        tiles = [_tile(*each, chance) for each in chosen for _ in range(TILES_A_SCENE)]
        pixels, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*tiles, strict=True))
        return _losses(finder(pixels), wanted)

    fit(finder, next_losses, course)


def _tile(scene: Scene, picture: Image.Image, chance: Chance) -> tuple[Pixels, Floats]:
    plain = [index.pose for index in scene.indices if index.showing >= PLAIN]
    focus = chance.choice(plain or scene.decoys)
    scale = chance.ratio(SHORTEST, LONGEST) / focus.length
    if chance.happens(0.25):
        # The other levels of a pyramid show pips and pictures at an index's size.
        focus, scale = chance.choice(scene.decoys), chance.ratio(0.3, 1.8)
    side = min(TILE / scale, SIZE - 1)
    scale = TILE / side
    left, top = (
        min(max(at - chance.uniform(0.1, 0.9) * side, 0), SIZE - side - 1e-3) for at in focus[:2]
    )
    box = (left, top, left + side, top + side)
    pixels = np.asarray(picture.resize((TILE, TILE), Image.Resampling.BILINEAR, box))
    wanted = np.zeros((8, TILE // CELL, TILE // CELL), np.float32)
    for index in scene.indices:
        x, y, length, turn = index.pose
        if index.showing >= HIDDEN:
            pose = Pose((x - left) * scale, (y - top) * scale, length * scale, turn)
            _mark(wanted, pose, index.showing >= PLAIN)
    return pixels, wanted


def _mark(wanted: Floats, pose: Pose, plain: bool) -> None:
    """The planes are the finder's six, then where its pose counts, then where nothing does."""
    if not (-8 < pose.x < TILE + 8 and -8 < pose.y < TILE + 8):
        return
    down, right = np.indices(wanted.shape[1:]) + 0.5
    right, down = pose.x / CELL - right, pose.y / CELL - down
    distance = np.hypot(right, down)
    inside = all(pose.length / 4 < at < TILE - pose.length / 4 for at in pose[:2])
    if not (plain and inside and SHORTEST * 0.9 < pose.length < LONGEST * 1.1):
        wanted[7, distance < 2.5] = 1
        return
    closeness = np.exp(-(distance**2) / 2)
    closeness[distance == distance.min()] = 1
    nearest = (closeness > wanted[0]) & (distance < 1.5)
    wanted[0] = np.maximum(wanted[0], closeness)
    growth = math.log(pose.length / USUAL_LENGTH)
    for plane, value in enumerate(
        (right, down, growth, math.cos(pose.turn), math.sin(pose.turn), closeness), 1
    ):
        wanted[plane] = np.where(nearest, value, wanted[plane])


def _losses(answer: Tensor, wanted: Tensor) -> dict[str, Tensor]:
    """The focal loss of Zhou, Wang and Krähenbühl's "Objects as Points"."""
    score, closeness = answer[:, 0], wanted[:, 0]
    likelihood, centres = score.sigmoid(), closeness == 1
    missed = -functional.logsigmoid(score) * (1 - likelihood) ** 2
    invented = -functional.logsigmoid(-score) * likelihood**2 * (1 - closeness) ** 4
    errors = functional.smooth_l1_loss(answer[:, 1:], wanted[:, 1:6], reduction="none", beta=0.1)
    errors = (errors * wanted[:, 6:7]).sum((0, 2, 3)) / wanted[:, 6].sum().clamp(min=1)
    place = torch.where(centres, missed, invented * (1 - wanted[:, 7]))
    return {
        "place": place.sum() / centres.sum().clamp(min=1),
        "offset": errors[:2].sum() / 2,
        "length": errors[2] * 2,
        "turn": errors[3:].sum() * 1.5,
    }


def proposals(finder: Finder, scene: Scene, chance: Chance) -> list[Pose]:
    """What the finder takes for an index, rightly or not, with the scene at some size."""
    side = round(chance.ratio(0.35, 1.2) * SIZE / 8) * 8
    pixels = np.array(scene.picture().resize((side, side), Image.Resampling.BILINEAR))
    with torch.no_grad():
        answer = finder(torch.from_numpy(pixels[None]))[0].numpy()
    return [pose for _, pose in peaks(answer, 0.04, SIZE / side)]
