import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageChops, ImageStat

from scorekeeper.photo import MAX_PHOTO_BYTES, WORKING_PIXELS, UnusablePhotoError, native
from scorekeeper.photo.decoding import Megapixels, open_photo
from scorekeeper.photo.seen import by_suit
from scorekeeper.rummy.cards import written
from tests.tabletop import file_of, picture_of

RUN = picture_of("4-6H")
SMALL = RUN.resize((160, 120))
SAMPLES = [file_of(SMALL, kind) for kind in ("JPEG", "PNG", "WEBP", "HEIF")]
PROGRESSIVE = file_of(SMALL, progressive=True)


def looks_like(opened, picture):
    pixels = Image.fromarray(opened.pixels)
    difference = ImageChops.difference(pixels, picture.convert("RGB").resize(pixels.size))
    return max(ImageStat.Stat(difference).mean) < 6


def png_claiming(width, height):
    """Only a header, so it would be found damaged if its pixels were ever asked for."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n\0\0\0\r"
        + header
        + struct.pack(">I", zlib.crc32(header))
        + b"\0\0\0\0IDAT"
    )


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (4032, 3024)), ("HEIF", (1400, 1050))])
def test_a_phones_sideways_photo_is_turned_shrunk_and_read(kind, size):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways = RUN.resize(size).transpose(Image.Transpose.ROTATE_90)
    opened = open_photo(file_of(sideways, kind, exif=exif.tobytes()))
    assert opened.pixels.size / 3 == pytest.approx(WORKING_PIXELS, rel=0.01)
    assert looks_like(opened, RUN)
    height, width, _ = opened.pixels.shape
    left_half = opened._replace(pixels=opened.enlarged((0, 0, width // 2, height), (width, height)))
    assert looks_like(left_half, RUN.crop((0, 0, RUN.width // 2, RUN.height)))
    found = by_suit(native.read(opened).cards)
    assert written(each.card for each in found) == "4H 5H 6H"


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "L"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA"), ("PNG", "LA"), ("WEBP", "RGB"), ("MPO", "RGB")],
)  # fmt: skip
def test_other_formats_and_colour_modes(kind, mode):
    picture = SMALL.convert(mode)
    assert looks_like(open_photo(file_of(picture, kind)), picture)


def test_a_progressive_jpeg():
    assert looks_like(open_photo(PROGRESSIVE), SMALL)


def test_sixteen_bit_grey_is_not_washed_out():
    grey = SMALL.convert("L")
    deep = grey.convert("I").point(lambda value: value * 256).convert("I;16")
    assert looks_like(open_photo(file_of(deep, "PNG")), grey)


REFUSED = {
    "empty": (b"", "not a JPEG"),
    "text": (b"players: Ann, Bob", "not a JPEG"),
    "PostScript": (file_of(SMALL, "EPS"), "not a JPEG"),
    "half a JPEG": (SAMPLES[0][:900], "cut short"),
    "half a HEIC": (SAMPLES[3][:-200], "cut short"),
    "a JPEG of 64 megapixels": (
        SAMPLES[0].replace(struct.pack(">HH", 120, 160), struct.pack(">HH", 8000, 8000), 1),
        "52 megapixels",
    ),
    "a PNG of 20 megapixels": (png_claiming(5000, 4000), "16 for PNG"),
    "endless scans": (
        PROGRESSIVE[:-2] + PROGRESSIVE[PROGRESSIVE.rindex(b"\xff\xda") : -2] * 100 + b"\xff\xd9",
        "damaged",
    ),
    "100 megapixels": (png_claiming(10_000, 10_000), "52 megapixels"),
    "a million megapixels": (png_claiming(10**6, 10**6), "52 megapixels"),
    "a thread": (png_claiming(10**6, 1), "long and thin"),
    "too many bytes": (SAMPLES[0].ljust(MAX_PHOTO_BYTES + 1), "20 MB"),
}


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(UnusablePhotoError, match=cause):
        open_photo(data)


@given(st.sampled_from(range(4)), st.integers(0, 900), st.binary(min_size=1, max_size=8))
def test_a_damaged_file_gives_a_picture_or_a_message(sample, place, noise):
    data = SAMPLES[sample]
    try:
        outcome = open_photo(data[:place] + noise + data[place + len(noise) :]).pixels.shape[2]
    except UnusablePhotoError as error:
        outcome = str(error)
    assert outcome == 3 or outcome.startswith("That ")


@pytest.mark.parametrize("data", [PROGRESSIVE, SAMPLES[3], png_claiming(160, 120)])
def test_costly_kinds_have_lower_limits_than_a_plain_jpeg(data):
    most = Megapixels(jpeg=1, heic=0, other=0)
    assert open_photo(SAMPLES[0], most)
    with pytest.raises(UnusablePhotoError, match="1 megapixels, 0 for HEIC and progressive"):
        open_photo(data, most)
