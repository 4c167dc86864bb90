"""Files within the size limit that cost as much memory as we know how to make them."""

import io
import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from scorekeeper.formats.lines import MAX_BYTES
from scorekeeper.formats.packed_json import MAX_MARKS, MAX_PIECE
from scorekeeper.formats.spreadsheet import grid, reader
from scorekeeper.formats.uploads import MAX_UPLOAD_BYTES
from scorekeeper.photo import MAX_PHOTO_BYTES, decoding

FORMAT_1_TABLE = Path(__file__).parent.parent / "tests/web/files/format-1.scorekeeper"

_UNPACKED = 50_000_000  # A table file is read in pieces, so a longer one would only take longer.
_HEAD = (
    '{"format":"scorekeeper-table","version":%d,"created_at":"2024-01-01T00:00:00Z",'
    '"house_rules":[],"ruling":{},"people":[],"table":{"names":{"a":"Ann","b":"Bob"}},'
)
_GAME = (
    '{"game":{"id":"g","date":"2024-01-01T00:00:00Z","seats":["a","b"],'
    '"rules":{"game":"standard","houses":[],"options":{}}}}'
)


def files() -> Iterator[tuple[str, bytes]]:
    for version in (1, 2):
        head = _HEAD % version
        for item in ('"ab"', "{}"):
            many = _joined(item, _UNPACKED - 1000)
            yield f"format {version}, all {item}", _packed(f'{head}"games":[{many}]}}')
            rounds = (
                f'"rounds":[{_joined(item, MAX_PIECE)[: (len(item) + 1) * (MAX_MARKS // 5) - 1]}]'
            )
            game = f'"games":[{{{rounds},"game":{{{rounds}}}}}]}}'
            yield f"format {version}, rounds of {item}", _packed(head + game)
        yield f"format {version}, unpacked", _filled(head + '"games":[{"rounds":[', "{},", "{}]}]}")
    yield "one long string", _packed(f'{{"table":"😀{"a" * (_UNPACKED - 100)}"}}')
    keys = ",".join(f'"{key:x}":"ab"' for key in range(MAX_MARKS // 2))
    yield "many keys", _packed(f'{_HEAD % 2}"games":[{{{keys}}}]}}')
    yield "history of remarks", _history('{"code":"a"}', MAX_MARKS // 3 - 100)
    yield (
        "history of wide text",
        _history(f'{{"code":"a","text":"😀{"a" * 99_000}"}}', MAX_PIECE // 100_000),
    )
    games = ",".join(f'"{key:x}":{{}}' for key in range(MAX_MARKS // 3 - 100))
    yield "history of edits", _history("", 0, f'"games":{{{games}}}')
    yield "history of cards", _history(f'{{"code":"a","cards":"{"7h " * 240}"}}', MAX_PIECE // 750)
    yield "a full table of format 1", _full_format_1()
    yield "a scoresheet of lines", _filled("players: Ann, Bob\n", "a\n", "")
    yield "a spreadsheet of cells", _filled("Ann,Bob\n", "1,1\n", "")
    yield "a spreadsheet of empty cells", _filled("Ann,Bob\n", ",", "")
    yield "a spreadsheet of the most bytes", b"Ann,Bob\n".ljust(grid.MAX_SPREADSHEET_BYTES, b",")
    yield "text of the most bytes", b"a\n" * (MAX_UPLOAD_BYTES // 2 - 1000)
    rounds = range(reader.MAX_SCORES // reader.MAX_GAMES // 2)
    rows = (f"{game},{n + 1},{n % 7},-5" for game in range(reader.MAX_GAMES) for n in rounds)
    yield "a spreadsheet of the most scores", "\n".join(["Game,Round,Ann,Bob", *rows]).encode()


def photos() -> Iterator[tuple[str, bytes]]:
    most = decoding.IN_AN_UPLOAD
    kinds: list[tuple[str, str, int, dict[str, Any]]] = [
        ("JPEG", "RGB", most.heic, {"progressive": True, "subsampling": 0}),
        ("JPEG", "RGB", most.jpeg, {}),
        ("PNG", "RGBA", most.other, {}),
        ("WEBP", "RGBA", most.other, {"method": 0}),
        ("HEIF", "RGB", most.heic, {"enc_params": {"preset": "ultrafast"}}),
    ]
    for kind, mode, megapixels, options in kinds:
        side, file = int(1000 * megapixels**0.5) // 64 * 64, io.BytesIO()
        Image.new(mode, (side, side), "#14532d80").save(file, kind, **options)
        yield f"{kind} {side} {options}", file.getvalue().ljust(MAX_PHOTO_BYTES, b"\0")


def _joined(item: str, size: int) -> str:
    return ",".join([item] * (size // (len(item) + 1)))


def _filled(start: str, filling: str, end: str) -> bytes:
    return (start + filling * ((MAX_BYTES - 2000) // len(filling)) + end).encode()


def _packed(text: str) -> bytes:
    """With the largest dictionary that is allowed, and padded to the largest upload."""
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 1, "dict_size": 2**23}]
    return lzma.compress(text.encode(), filters=filters).ljust(MAX_UPLOAD_BYTES - 2000, b"\0")


def _history(remark: str, count: int, edits: str = "") -> bytes:
    """Valid, and as long as it may be."""
    deed = f'{{"kind":"x","remarks":[{",".join([remark] * count)}]}},"edits":{{{edits}}}'
    changes = ",".join(
        f'{{"version":{version},"at":"2024-01-01T00:00:00Z","actor":"a","deed":{deed}}}'
        for version in range(1, (_UNPACKED - 5000) // len(deed.encode()) + 1)
    )
    return _packed(f'{_HEAD % 2}"games":[{_GAME}],"history":[{changes}]}}')


def _full_format_1() -> bytes:
    """What format 1 really wrote, again and again."""
    document = json.loads(lzma.decompress(FORMAT_1_TABLE.read_bytes()))
    played = json.dumps([document["games"], document["history"]], separators=(",", ":"))
    ids, document["games"], document["history"] = [it["id"] for it in document["games"]], [], []
    for number in range(_UNPACKED * 95 // 100 // len(played)):
        text = played
        for game_id in ids:
            text = text.replace(game_id, f"{game_id[4:]}{number:04}")
        games, history = json.loads(text)
        document["games"] += games
        document["history"] += history
    for version, change in enumerate(document["history"], 1):
        change["version"] = version
    return _packed(json.dumps(document, separators=(",", ":")))
