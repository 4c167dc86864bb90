"""Reads a photo on a computer: Pillow decodes it, and onnxruntime runs the networks."""

from functools import cache

from onnxruntime import InferenceSession, SessionOptions, disable_telemetry_events

from scorekeeper.photo.closer import Picture
from scorekeeper.photo.networks import WEIGHTS, Floats, Network, Pixels
from scorekeeper.photo.reader import read_picture
from scorekeeper.photo.seen import SeenPhoto


def read(picture: Picture) -> SeenPhoto:
    """Nothing here waits, so the reader finishes in one step and needs no event loop."""
    try:
        read_picture(picture, _run).send(None)
    except StopIteration as finished:
        seen: SeenPhoto = finished.value
    return seen


async def _run(network: Network, pixels: Pixels) -> list[Floats]:
    return list(_session(network).run(None, {"pixels": pixels}))


@cache
def _session(network: Network) -> InferenceSession:
    disable_telemetry_events()
    options = SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are for scoring.
    options.enable_cpu_mem_arena = False  # It would keep the most that any photo needed.
    return InferenceSession(WEIGHTS / f"{network}.onnx", options, ["CPUExecutionProvider"])
