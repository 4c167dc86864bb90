"""Reads cards from photos. Internal.

`reader` is the way in, and needs only NumPy. `decoding` and `native` need the `photo` extra, and
`in_browser` does their work on a phone. What is read is a `seen.SeenPhoto`, which needs nothing.
"""

import os
from functools import cache
from importlib.util import find_spec

# Importing onnxruntime writes a device id and starts to report to its maker, unless this is set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

MAX_PHOTO_BYTES = 20_000_000
# A picture is first read at one size, and small cards again from up to the other.
WORKING_PIXELS, CLOSER_PIXELS = 1_500_000, 6_000_000
SHOWN_SIDE = 1100  # of the copy that players review
MOVE_CLOSER = "The cards are too small to be sure of them all. Move closer, and take it again."
NO_CARDS = "No cards were found. Lay them face up in good light, with a corner of each showing."
NOT_INSTALLED = "Reading photos needs the photo extra. Start with: uv run --extra photo scorekeeper"


class UnusablePhotoError(Exception):
    """The file cannot be read as a photo. The message says why, for a player."""


@cache
def is_installed() -> bool:
    return all(find_spec(name) for name in ("numpy", "onnxruntime", "PIL", "pillow_heif"))
