"""Has a photo read in a worker of its own, whose memory the phone then gets back."""

import json
from base64 import b64decode

from pydantic import TypeAdapter

from scorekeeper.phone import errands
from scorekeeper.phone.parts import MissingPartError
from scorekeeper.photo import UnusablePhotoError
from scorekeeper.photo.seen import SeenPhoto

_FAILED = (
    "This phone could not read that photo. Close other apps and take it again, or tap the cards. "
    "An iPhone needs iOS 16.4 or later."
)


def read_in_worker(file: bytes) -> tuple[SeenPhoto, bytes]:
    if not errands.run("photo reader", b""):
        raise MissingPartError("the photo reader")
    read = json.loads(errands.run("photo", file) or b"{}")
    if "seen" not in read:
        raise UnusablePhotoError(read.get("refusal", _FAILED))
    return TypeAdapter(SeenPhoto).validate_json(json.dumps(read["seen"])), b64decode(read["jpeg"])
