"""`python -m training`: from nothing to the two weight files, on two cores."""

import os
import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click
import cv2
import torch

from scorekeeper import photo
from training import sources
from training.artwork import Artwork
from training.chance import Chance
from training.finding import proposals, teach_finder
from training.networks import Finder, Reader, export
from training.reading import Lesson, is_decoy, teach_reader
from training.scenes import Scene, draw_scene

SCENES_A_HALF = 3500
FINDER_STEPS = 9500
FIRST_READER_STEPS = 5000
SECOND_READER_STEPS = 6000


@dataclass(frozen=True)
class Run:
    """Each stage keeps its result in the work folder, so that a stopped run can go on."""

    work: Path
    seed: int
    effort: float

    def result(self, stage: Callable[..., Any], *arguments: int) -> Any:
        name = "-".join(map(str, (stage.__name__, *arguments, self.seed, self.effort)))
        file = self.work / f"{name}.pickle"
        if not file.exists():
            chance = Chance(f"{stage.__name__} {arguments} {self.seed}")
            torch.manual_seed(chance.getrandbits(32))
            file.write_bytes(pickle.dumps(stage(self, chance, *arguments)))
        return pickle.loads(file.read_bytes())

    def scaled(self, count: int) -> int:
        return round(count * self.effort)

    def both_halves(self, stage: Callable[..., list[Scene]]) -> list[Scene]:
        return [scene for half in (0, 1) for scene in self.result(stage, half)]


def scenes(run: Run, chance: Chance, half: int) -> list[Scene]:
    art = Artwork(run.work / "sources")
    return [draw_scene(art, chance) for _ in range(run.scaled(SCENES_A_HALF))]


def finder(run: Run, chance: Chance) -> Finder:
    network = Finder()
    teach_finder(network, run.both_halves(scenes), run.scaled(FINDER_STEPS), chance)
    return network


def first_reader(run: Run, chance: Chance) -> Reader:
    network = Reader()
    lesson = Lesson(run.scaled(FIRST_READER_STEPS), 4e-3, decoys_a_scene=6, disguises=False)
    teach_reader(network, run.both_halves(scenes), lesson, chance)
    return network


def harder_scenes(run: Run, chance: Chance, half: int) -> list[Scene]:
    """The scenes, with the finder's own mistakes for decoys."""
    network = run.result(finder)

    def harder(scene: Scene) -> Scene:
        mistakes = [pose for pose in proposals(network, scene, chance) if is_decoy(pose, scene)]
        return scene._replace(decoys=mistakes + scene.decoys[: 2 + len(mistakes) // 4])

    return [harder(scene) for scene in run.result(scenes, half)]


def second_reader(run: Run, chance: Chance) -> Reader:
    network: Reader = run.result(first_reader)
    lesson = Lesson(run.scaled(SECOND_READER_STEPS), 2e-3, decoys_a_scene=12, disguises=True)
    teach_reader(network, run.both_halves(harder_scenes), lesson, chance)
    return network


STAGES = (
    [(scenes, 0), (scenes, 1)],
    [(finder,), (first_reader,)],
    [(harder_scenes, 0), (harder_scenes, 1)],
    [(second_reader,)],
)


def work_on(run: Run, stage: Callable[..., Any], *arguments: int) -> None:
    # One thread each: it is quicker than two shared, and sums always add up in the same order.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    run.result(stage, *arguments)


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=500)
@click.option("--effort", default=1.0, help="Scales the numbers of scenes and steps.")
@click.option("--work", type=Path, default=".training", help="For downloads and finished stages.")
@click.option(
    "--out", type=Path, default=Path(photo.__file__).parent / "weights", show_default=False
)
def main(seed: int, effort: float, work: Path, out: Path) -> None:
    """Train the photo reader on drawn scenes, and write its weights into the package."""
    sources.fetch(work / "sources")
    run = Run(work, seed, effort)
    # Stops glibc from returning each tensor's memory, which costs a third of the time.
    os.environ.update(MALLOC_TRIM_THRESHOLD_=str(2**32), MALLOC_MMAP_THRESHOLD_=str(2**30))
    with ProcessPoolExecutor(2, get_context("spawn")) as workers:
        for side_by_side in STAGES:
            for job in [workers.submit(work_on, run, *stage) for stage in side_by_side]:
                job.result()
    out.mkdir(parents=True, exist_ok=True)
    export(run.result(finder), out / "finder.onnx")
    export(run.result(second_reader), out / "reader.onnx")
