"""A table file in format 1 may hold anything."""

import json
import lzma
import random
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from scorekeeper.formats.table_file.reader import read_table
from scorekeeper.formats.table_file.writer import write_table
from scorekeeper.formats.uploads import read_upload
from scorekeeper.rummy.game.changes import Edits
from scorekeeper.storage.codec import DamagedError

EXPORTS = Path(__file__).parent / "format_1/exports"
ODD = [None, True, -1, 0, 10**30, "", "x", "x" * 100_001, [], [[]], {}, {"x": "y"}]


def document(name):
    return json.loads(lzma.decompress((EXPORTS / f"{name}.scorekeeper").read_bytes()))


def spoilt(name, path, value):
    reduce(getitem, path[:-1], found := document(name))[path[-1]] = value
    return found


def taken(contents):
    return contents._replace(games=list(contents.games), history=list(contents.history))


def paths(value, path=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield (*path, step)
            yield from paths(value[step], (*path, step))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("games",), [], "it has no game"),
        (("games", 0, "id"), "No-id", "at games › 1 › id"),
        (("games", 0, "seats"), ["x", "y"], "at games › 1: nobody in a round has a seat"),
        (("games", 0, "rules", "options", "target"), "soon", "at games › 1 › rules: .*soon"),
        (("games", 0, "rules", "game"), "pagatt", r"Did you mean pagat\?$"),
        (("games", 0, "rounds", 0, "serial"), 9, "at games › 1: The rounds are in disorder"),
        (("games", 0, "rounds", 1, "posted", "scores"), 7, "rounds › 2 › posted › scores"),
        (("people", 0, "name"), "nobody", "cannot be a name"),
        (("history", 0, "version"), 9, "at history › 2: it is in disorder"),
    ],
)
def test_damage_is_refused_with_its_place_and_cause(path, value, words):
    with pytest.raises(DamagedError, match=words):
        taken(read_table(spoilt("cards", path, value)))


@pytest.mark.parametrize(
    ("key", "value"),
    [("id", "gone-1"), ("before", {"entries": 7}), ("before", {"serial": 2}), ("after", {"_": 1})],
)
def test_a_change_whose_old_values_make_no_sense_keeps_only_its_words(key, value):
    sound = taken(read_table(document("cards")))
    odd = taken(read_table(spoilt("cards", ("history", 1, "edits", 0, key), value)))
    assert (odd.history[1].action, odd.history[1].edits) == (sound.history[1].action, Edits())
    assert sound.history[1].edits != Edits()
    assert (odd.games, odd.history[2:]) == (sound.games, sound.history[2:])


@pytest.mark.parametrize("name", ["ambiguous", "broken-away-with-entry", "illegal-correction"])
def test_whatever_is_not_refused_can_be_written_and_read_again(name):
    chance, accepted = random.Random(0), 0
    places = [path for path in paths(document(name)) if "options" not in path[:-1]]
    for path in chance.sample(places[2:], 100):  # Its format and version are checked before.
        contents = None
        with suppress(DamagedError):
            contents = taken(read_table(spoilt(name, path, chance.choice(ODD))))
        if contents:
            assert taken(read_upload(write_table(contents))) == contents, path
            accepted += 1
    assert 0 < accepted < 100
