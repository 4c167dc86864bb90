"""Reads cards from photos. Internal. All but this file needs the `photo` extra."""

import os
from functools import cache
from importlib.util import find_spec

# Importing onnxruntime writes a device id and starts to report to its maker, unless this is set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

MAX_PHOTO_BYTES = 20_000_000
NO_CARDS = "No cards were found. Lay them face up in good light, with a corner of each showing."
NOT_INSTALLED = "Reading photos needs the photo extra. Start with: uv run --extra photo scorekeeper"


class UnusablePhotoError(Exception):
    """The file cannot be read as a photo. The message says why, for a player."""


@cache
def is_installed() -> bool:
    return all(find_spec(name) for name in ("numpy", "onnxruntime", "PIL", "pillow_heif"))
