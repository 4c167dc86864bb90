import json
import lzma
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.table_file.writer import write_table
from scorekeeper.formats.uploads import read_upload
from scorekeeper.rummy.game.changes import Action, Change, Edits, game_edit
from scorekeeper.rummy.game.table import Filed, Table
from scorekeeper.rummy.problems import RefusedError
from scorekeeper.storage.contents import Contents
from tests.sheets import sheet_text
from tests.web.visitors import LEGAL, STRAY

DAY = datetime(2024, 12, 24, 20, tzinfo=UTC)
SHEET = read_sheet(
    sheet_text(
        LEGAL, f"{STRAY} | overrule: fine", "Ann table: A-KH | Bob hand: 2C", rules="bicycle"
    )
)
GAME = replace(game_of(SHEET.renamed({"Ann": "a", "Bob": "b"}), "one"), date=DAY, starts={"b": -40})
FINAL = replace(GAME, id="two", rounds=(), starts={"a": 500, "b": 0}, stopped=True)
EDITS = Edits(games={"one": game_edit(GAME.without_rounds("one-1"), GAME)})
CONTENTS = Contents(
    DAY,
    Table({"a": "Ann", "b": "Zoë"}, ('No "games":[ here',)),
    [Filed(GAME), Filed(FINAL, deleted=True)],
    [
        Change(1, DAY, "host", Action("started", ("a", "b"))),
        Change(2, DAY, "a", Action("entered"), EDITS),
    ],
)
FILE = write_table(CONTENTS)
TEXT = lzma.decompress(FILE)


def packed(text):
    return lzma.compress(text, preset=0)


def read(data):
    contents = read_upload(data)
    return contents._replace(games=list(contents.games), history=list(contents.history))


def reformatted(**layout):
    return json.dumps(json.loads(TEXT), **layout)


SAVED = {
    "as written": FILE,
    "unpacked": TEXT,
    "on one line": packed(reformatted().encode()),
    "indented": packed(reformatted(indent=2).encode()),
    "with sorted keys": packed(reformatted(indent=0, sort_keys=True).encode()),
    "broken at every bracket": packed(reformatted(indent=0, separators=(",", ":")).encode()),
    "with Windows line ends": packed(TEXT.replace(b"\n", b"\r\n")),
    "without the last line end": packed(TEXT.rstrip()),
    "with commas at the line ends": packed(TEXT.replace(b"\n,", b",\n")),
    "with a blank line": packed(TEXT.replace(b"\n,", b"\n\n,")),
    "from Notepad": TEXT.decode().encode("utf-16"),
    "from Notepad, and packed again": packed(TEXT.decode().encode("utf-8-sig")),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_back_however_its_json_is_laid_out(way):
    assert read(SAVED[way]) == CONTENTS


def test_a_game_is_read_only_when_it_is_taken():
    games = read_upload(packed(TEXT.replace(b'"id":"two"', b'"id":2'))).games
    assert next(games) == Filed(GAME)
    with pytest.raises(RefusedError, match="damaged"):
        next(games)


def test_a_file_cut_short_is_refused():
    line_ends = [at + 1 for at, byte in enumerate(TEXT[:-1]) if byte == ord("\n")]
    cuts = [FILE[:end] for end in (*range(6, len(FILE), 50), len(FILE) - 1)]
    cuts += [packed(TEXT[:end]) for end in (*line_ends, *range(0, len(TEXT) - 1, 500))]
    for data in cuts:
        with pytest.raises(RefusedError, match="damaged"):
            read(data)


def test_a_changed_byte_is_noticed():
    for at in range(6, len(FILE), 37):
        with pytest.raises(RefusedError, match="damaged"):
            read(FILE[:at] + bytes([FILE[at] ^ 1]) + FILE[at + 1 :])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"b":"Zoë"', '"b":"ANN"', "at table: Two people have the same name"),
        ('"id":"two"', '"id":"one"', "at games › 2: two games have the same id"),
        ('"seats":["a","b"]', '"seats":["a","c"]', "at games › 1: Someone is not at this table"),
        ('"seats":["a","b"]', '"seats":["a"]', "2 to 8 players"),
        ('"starts":{"b":-40}', '"starts":{"c":-40}', "no seat"),
        ('"starts":{"b":-40}', '"starts":{"b":"-40"}', "at games › 1 › game › starts › b"),
        ('"starts":{"b":-40}', '"away":["b"]', "needs two players"),
        ('"dealer":"a"', '"dealer":"c"', "no seat"),
        ('"id":"one-2"', '"id":"one-1"', "rounds are in disorder"),
        ('"id":"one-2"', '"id":"two-2"', "another game"),
        ('"hand":"4D"', '"hand":"4X"', "“4X” is not a card"),
        ('"game":"bicycle"', '"game":"tricycle"', "no game “tricycle”"),
        ('{"game":{"id":"one"', '{"deleted":true,"game":{"id":"one"', "it has no game"),
        ('{"version":2,"at"', '{"version":1,"at"', "at history › 2: it is in disorder"),
        ('"version":3,"created', '"version":4,"created', "newer release"),
        ("\n]}\n", "\n]}\n{}", "damaged"),
    ],
)
def test_damage_is_refused_with_its_place_and_cause(old, new, cause):
    assert old in TEXT.decode()
    with pytest.raises(RefusedError, match=cause):
        read(packed(TEXT.decode().replace(old, new, 1).encode()))
