"""Writes a table file. It is made from `Contents`, which holds no link or key."""

import io
from collections.abc import Iterable, Iterator

from scorekeeper.formats.documents import END, GAMES_BEGIN, HISTORY_BEGINS, TABLE, VERSIONS
from scorekeeper.storage import shapes
from scorekeeper.storage.contents import Contents


def write_table(contents: Contents) -> bytes:
    import lzma  # Some Pythons are built without it, and must still keep score.

    head = (
        f'{{"format":"{TABLE}","version":{VERSIONS[TABLE]},'
        f'"created_at":"{contents.created_at.isoformat()}",'
        f'"table":{shapes.TABLE.write(contents.table)},'
    )
    with lzma.open(packed := io.BytesIO(), "w") as file:
        file.write(head.encode() + GAMES_BEGIN)
        file.writelines(_lines(map(shapes.FILED.write, contents.games)))
        file.write(HISTORY_BEGINS)
        file.writelines(_lines(map(shapes.CHANGE.write, contents.history)))
        file.write(END)
    return packed.getvalue()


def _lines(items: Iterable[str]) -> Iterator[bytes]:
    return (f"{',' if place else ''}{item}\n".encode() for place, item in enumerate(items))
