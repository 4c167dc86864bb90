"""`python -m training`: draws scenes, and trains the three networks on them in turn."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
import torch
from torch import Tensor, nn

from scorekeeper.photo.networks import WEIGHTS
from scorekeeper.photo.pyramid import Pyramid
from training import sources
from training.artwork import Artwork
from training.chance import Chance
from training.faces import teach_faces
from training.finding import proposals, teach_finder
from training.fitting import Course
from training.networks import Faces, Finder, Reader, export
from training.reading import is_decoy, teach_reader
from training.resuming import resume
from training.scenes import Scene, draw_scene

SCENES = 6000
FACES, FINDER, READER = Course(14_000, 3e-3), Course(7000, 1.5e-3), Course(14_000, 1.2e-3)
# Random weights have nothing to lose by longer strides.
RATE_AFRESH = 4e-3


@dataclass(frozen=True)
class Run:
    """Each stage keeps its result in the work folder, so that a stopped run can go on."""

    work: Path
    seed: int
    effort: float
    is_afresh: bool

    def result(self, stage: Callable[["Run", Chance], Any]) -> Any:
        name = f"{stage.__name__}-{self.seed}-{self.effort}{'-afresh' * self.is_afresh}"
        file = self.work / f"{name}.pickle"
        if not file.exists():
            chance = Chance(f"{stage.__name__} {self.seed}")
            torch.manual_seed(chance.getrandbits(32))
            file.write_bytes(pickle.dumps(stage(self, chance)))
        return pickle.loads(file.read_bytes())

    def begin(self, network: nn.Module, weights: str, sample: Tensor, course: Course) -> Course:
        steps = round(course.steps * self.effort)
        if self.is_afresh:
            return Course(steps, RATE_AFRESH)
        resume(network, WEIGHTS / f"{weights}.onnx", sample)
        return Course(steps, course.rate)


def scenes(run: Run, chance: Chance) -> list[Scene]:
    art = Artwork(run.work / "sources")
    return [draw_scene(art, chance) for _ in range(round(SCENES * run.effort))]


def faces(run: Run, chance: Chance) -> Faces:
    network, drawn = Faces(), run.result(scenes)
    teach_faces(network, drawn, run.begin(network, "faces", _pictures(drawn), FACES), chance)
    return network


def finder(run: Run, chance: Chance) -> Finder:
    network, drawn = Finder(), run.result(scenes)
    network.fine.requires_grad_(run.is_afresh)
    teach_finder(network, drawn, run.begin(network, "finder", _pictures(drawn), FINDER), chance)
    return network


def harder_scenes(run: Run, chance: Chance) -> list[Scene]:
    """The scenes, with the finder's own mistakes for decoys."""
    network = run.result(finder)

    def harder(scene: Scene) -> Scene:
        mistakes = [pose for pose in proposals(network, scene, chance) if is_decoy(pose, scene)]
        return scene._replace(decoys=mistakes + scene.decoys[: 4 + len(mistakes) // 4])

    return [harder(scene) for scene in run.result(scenes)]


def reader(run: Run, chance: Chance) -> Reader:
    network, drawn = Reader(), run.result(harder_scenes)
    # The first layers take a third of the time, and have already learnt what strokes look like.
    network.layers[:2].requires_grad_(run.is_afresh)
    teach_reader(network, drawn, run.begin(network, "reader", _crops(drawn), READER), chance)
    return network


def _pictures(drawn: list[Scene]) -> Tensor:
    return torch.from_numpy(np.stack([scene.picture().reduce(2) for scene in drawn[:24]]))


def _crops(drawn: list[Scene]) -> Tensor:
    pyramids = [(Pyramid(np.asarray(scene.picture())), scene.indices) for scene in drawn[:24]]
    crops = [pyramid.crop(index.pose) for pyramid, indices in pyramids for index in indices]
    return torch.from_numpy(np.stack(crops))


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=502)
@click.option("--effort", default=1.0, help="Scales the numbers of scenes and steps.")
@click.option("--afresh", is_flag=True, help="Start from random weights, not the package's.")
@click.option("--work", type=Path, default=".training", help="For downloads and finished stages.")
@click.option("--out", type=Path, default=WEIGHTS, show_default=False)
def main(seed: int, effort: float, afresh: bool, work: Path, out: Path) -> None:
    """Train the photo reader on drawn scenes, and write its weights into the package."""
    sources.fetch(work / "sources")
    # With one thread, sums always add up in the same order.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    run = Run(work, seed, effort, afresh)
    networks = {stage.__name__: run.result(stage) for stage in (faces, finder, reader)}
    out.mkdir(parents=True, exist_ok=True)
    for name, network in networks.items():
        export(network, out / f"{name}.onnx")
