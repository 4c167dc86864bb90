"""Opens a file as an upright picture of the size that the networks work at, or refuses it."""

import io
import warnings
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from scorekeeper.photo import (
    CLOSER_PIXELS,
    MAX_PHOTO_BYTES,
    SHOWN_SIDE,
    WORKING_PIXELS,
    UnusablePhotoError,
)
from scorekeeper.photo.closer import Box, Picture
from scorekeeper.photo.networks import Pixels
from scorekeeper.photo.sizes import size_for

# Pillow knows dozens more, and some of those run other programs.
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP")
# A progressive JPEG has about ten scans, and each one is a pass over the whole picture.
_SCAN, _MOST_SCANS = b"\xff\xda", 100


class Megapixels(NamedTuple):
    """The most of each kind. Only a plain JPEG can be shrunk while it is decoded."""

    jpeg: int
    heic: int  # and progressive JPEG
    other: int

    def of(self, picture: Image.Image) -> int:
        if picture.format in ("PNG", "WEBP"):
            return self.other
        return self.heic if picture.format == "HEIF" or "progressive" in picture.info else self.jpeg

    @property
    def refusal(self) -> str:
        heic = f"{self.heic} for HEIC and progressive JPEG, " * (self.heic < self.jpeg)
        limit = f"{self.jpeg} megapixels, {heic}or {self.other} for PNG and WebP"
        return f"That picture is too large. The limit is {limit}."


# A server has less memory to spare, and a phone shrinks whatever it can open before sending it.
IN_A_FILE, IN_AN_UPLOAD = Megapixels(52, 52, 16), Megapixels(52, 13, 4)

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Our own limit is lower, and gives a message in place of this warning.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def open_photo(data: bytes, most: Megapixels = IN_A_FILE) -> Picture:
    image, detail = _opened(data, most, WORKING_PIXELS)

    @cache
    def detailed() -> Image.Image:
        """Few photos need it, and a JPEG is decoded much sooner at a smaller size."""
        return _opened(data, most, CLOSER_PIXELS, exactly=False)[0] if detail > 1 else image

    def enlarged(box: Box, size: tuple[int, int]) -> Pixels:
        across, down = (detailed().size[n] / image.size[n] for n in (0, 1))
        right, bottom = (
            min(box[2] * across, detailed().width),
            min(box[3] * down, detailed().height),
        )
        return np.asarray(
            detailed().resize(size, box=(box[0] * across, box[1] * down, right, bottom))
        )

    return Picture(np.asarray(image), enlarged, detail)


def _opened(
    data: bytes, most: Megapixels, pixels: int, exactly: bool = True
) -> tuple[Image.Image, float]:
    """Upright, with about so many pixels, and how many times wider the file's own picture is."""
    if len(data) > MAX_PHOTO_BYTES:
        limit = MAX_PHOTO_BYTES // 10**6
        raise UnusablePhotoError(f"That file is too large. The limit is {limit} MB.")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            if picture.info.get("progressive") and data.count(_SCAN) > _MOST_SCANS:
                raise ValueError("Too many scans")
            # The size comes from the header, so a huge picture is refused before it takes memory.
            if picture.width * picture.height > most.of(picture) * 10**6:
                raise UnusablePhotoError(most.refusal)
            size, detail = size_for(pixels, *picture.size)
            return _decoded(picture, size, exactly), detail
    except UnusablePhotoError:
        raise
    except UnidentifiedImageError:
        raise UnusablePhotoError("That is not a JPEG, HEIC, PNG or WebP picture.") from None
    except Image.DecompressionBombError:
        raise UnusablePhotoError(most.refusal) from None
    # Decoders report damage with errors of many kinds, SyntaxError among them.
    except Exception as error:
        raise UnusablePhotoError("That picture is damaged or cut short. Take it again.") from error


def _decoded(picture: Image.Image, size: tuple[int, int], exactly: bool) -> Image.Image:
    picture.draft("RGB", size)
    if picture.mode == "I;16":
        picture = picture.point(lambda value: value / 256)
    in_colour = picture if picture.mode == "RGB" else picture.convert("RGB")
    if exactly:
        return ImageOps.exif_transpose(in_colour.resize(size, reducing_gap=2))
    return ImageOps.exif_transpose(in_colour.reduce(max(in_colour.width // size[0], 1)))


def small_jpeg(picture: Picture) -> bytes:
    """To show the player, who may have sent a format that their browser cannot draw."""
    jpeg = io.BytesIO()
    small = ImageOps.contain(Image.fromarray(picture.pixels), (SHOWN_SIDE, SHOWN_SIDE))
    small.save(jpeg, "JPEG", quality=70)
    return jpeg.getvalue()
