"""A new field of `Round` fails here until its shape, the writer and the reader all know it."""

from dataclasses import dataclass, fields, replace

import pytest
from typing_extensions import TypedDict

from scorekeeper.formats.scoresheet import Sheet, game_of, sheet_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.rummy.entries import read_entry
from scorekeeper.rummy.round import Adjustment, Entry, Round
from scorekeeper.storage.codec import Codec, shape_of
from scorekeeper.storage.shapes import RoundShape
from tests.sheets import rules_of

ZONES = [
    {"table": "5-7H", "melds": "2-4S, KS KD KC", "layoffs": "5S", "hand": "9D"},
    {"table": "40 points", "hand": "3 points", "tape": "30 + 10 / 3"},
    {"total": "-20"},
]
PLAYERS = ("ann", "bob", "cal", "dee")
BLANK = Round(rules_of("5000"), PLAYERS)
FULL = Round(
    rules=rules_of("5000", hand_ace=3),
    players=PLAYERS,
    number=2,
    entries={p: read_entry(zones.items()) for p, zones in zip(PLAYERS, ZONES, strict=False)},
    adjustments={"ann": (Adjustment(-10, "Misdeal"), Adjustment(5))},
    awarded={"ann": 1, "bob": 2, "cal": 3, "dee": 0},
    away=frozenset({"dee"}),
    out="cal",
    at_once=True,
    wild=6,
    overrule="Gran says so",
    dealer="cal",
)
SHEET = Sheet(BLANK.rules, PLAYERS, (BLANK, FULL), {"bob": -40})


def test_the_sample_says_something_of_every_fact():
    unsaid = [f.name for f in fields(Round) if getattr(FULL, f.name) == getattr(BLANK, f.name)]
    assert unsaid == ["players"]
    for field in fields(Entry):
        assert any(getattr(each, field.name) != field.default for each in FULL.entries.values())


def test_the_stored_shape_keeps_every_fact():
    """Awarded scores are kept as the round's verdict."""
    codec = Codec(RoundShape)
    assert codec.read(codec.write(FULL)) == replace(FULL, awarded={})


def test_a_scoresheet_keeps_every_fact():
    assert read_sheet(write_sheet(SHEET)) == SHEET


def test_a_game_keeps_every_fact_of_its_scoresheet():
    assert sheet_of(game_of(SHEET), {player: player for player in PLAYERS}).rounds[1] == FULL


def test_renaming_reaches_every_fact():
    renamed = repr(SHEET.renamed({player: player.upper() for player in PLAYERS}))
    assert [player for player in PLAYERS if repr(player) in renamed] == []


def test_a_shape_that_forgets_a_field_cannot_be_declared():
    @dataclass
    class Value:
        old: int = 0
        new: int = 0

    with pytest.raises(TypeError, match="new"):
        shape_of(Value)(TypedDict("Shape", {"old": int}))
