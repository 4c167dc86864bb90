from scorekeeper.photo import native
from scorekeeper.photo.decoding import open_photo
from tests.tabletop import file_of


def seen_in(picture):
    return native.read(open_photo(file_of(picture, quality=95)))
