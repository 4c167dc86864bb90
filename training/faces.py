"""Teaches the network that sees where face-up cards lie, whatever is printed on them."""

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scorekeeper.photo.networks import CELL, FACE_WIDTH, Floats, Pixels
from training.chance import Chance
from training.fitting import Course, fit
from training.networks import Faces
from training.scenes import SIZE, Scene

TILE, TILES_A_STEP = 96, 20


def teach_faces(network: Faces, scenes: list[Scene], course: Course, chance: Chance) -> None:
    wide = [scene for scene in scenes if SIZE / scene.card_width > 2.2]
    shrunk = [(np.asarray(scene.picture().reduce(2)), scene) for scene in wide]

    def next_losses() -> dict[str, Tensor]:
        tiles = [_tile(*each, chance) for each in chance.choices(shrunk, k=TILES_A_STEP)]
        pixels, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*tiles, strict=True))
        return {"faces": functional.binary_cross_entropy_with_logits(network(pixels)[:, 0], wanted)}

    fit(network, next_losses, course)


def _tile(pixels: Pixels, scene: Scene, chance: Chance) -> tuple[Pixels, Floats]:
    cards_across = TILE / FACE_WIDTH * chance.ratio(0.62, 1.6)
    share = min(cards_across * scene.card_width / SIZE, 1)
    left, top = chance.uniform(0, 1 - share), chance.uniform(0, 1 - share)
    turns = chance.randrange(4)

    def cut(whole: np.ndarray, side: int) -> np.ndarray:
        x, y, reach = (round(each * len(whole)) for each in (left, top, share))
        part = whole[y : y + reach, x : x + reach]
        return np.rot90(cv2.resize(part, (side, side), interpolation=cv2.INTER_AREA), turns)

    curve = (np.linspace(0, 1, 256) ** chance.ratio(0.6, 1.6) * 255).astype(np.uint8)
    tile = curve[cut(pixels, TILE)]
    if chance.happens(0.15):  # Other makes print in other colours.
        tile = tile[..., chance.sample(range(3), 3)]
    return tile, cut(scene.faces.astype(np.float32), TILE // CELL)
