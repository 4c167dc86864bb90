"""Reads a photo on a phone, where static/app/photo-worker.js decodes it and runs the networks."""

import json
from base64 import b64encode
from dataclasses import asdict
from typing import Any

import numpy as np

from scorekeeper.photo import SHOWN_SIDE, WORKING_PIXELS, UnusablePhotoError
from scorekeeper.photo.closer import Box, Picture
from scorekeeper.photo.networks import Floats, Network, Pixels
from scorekeeper.photo.reader import read_picture
from scorekeeper.photo.sizes import size_for


async def read(photo: Any, networks: Any) -> bytes:
    """As JSON, for scorekeeper/phone/photos.py. Both arguments are the worker's own objects."""

    async def run(network: Network, pixels: Pixels) -> list[Floats]:
        answers = await networks(network, pixels.ravel(), *pixels.shape)
        return [
            np.frombuffer(each.data.to_bytes(), np.float32).reshape(*each.dims) for each in answers
        ]

    try:
        seen = await read_picture(_picture(photo), run)
    except UnusablePhotoError as error:
        return json.dumps({"refusal": str(error)}).encode()
    jpeg = b64encode((await photo.jpeg(SHOWN_SIDE)).to_bytes()).decode()
    return json.dumps({"seen": asdict(seen), "jpeg": jpeg}).encode()


def _picture(photo: Any) -> Picture:
    (width, height), detail = size_for(WORKING_PIXELS, photo.width, photo.height)

    def part(box: Box, size: tuple[int, int]) -> Pixels:
        shares = np.divide(box, (width, height, width, height)).tolist()
        colours = np.frombuffer(photo.pixels(*shares, *size).to_bytes(), np.uint8)
        return np.ascontiguousarray(colours.reshape(size[1], size[0], 4)[..., :3])

    return Picture(part((0, 0, width, height), (width, height)), part, detail)
