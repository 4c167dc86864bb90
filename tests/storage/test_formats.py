"""formats/ has a dump of each released format, and what it must read as. Never edit those."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.storage import migrations
from tests.storage.databases import app_on, command, table_at
from tests.web.visitors import Visitor

FORMATS = [
    file.stem.removeprefix("format_")
    for file in sorted(Path(migrations.__file__).parent.glob("versions/format_*.py"))
]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_opens_with_its_scores_pages_and_links(name, url, tmp_path):
    sample, file = Path(__file__).parent / "formats" / name, tmp_path / "old.db"
    expected = json.loads(sample.with_suffix(".json").read_text("utf-8"))
    with closing(sqlite3.connect(file)) as database:
        database.executescript(sample.with_suffix(".sql").read_text("utf-8"))
    if url.startswith("sqlite"):
        url = f"sqlite:///{file}"
    else:
        assert command("restore", file, url).exit_code == 0
    table = table_at(app_on(url), expected["play"])
    visitor, rounds = Visitor(table.app), table.game.rounds

    def by_name(scores):
        return {table.current.names[person]: score for person, score in scores.items()}

    assert table.state["totals"] == expected["totals"]
    assert [each.posted and by_name(each.posted.scores) for each in rounds] == expected["scores"]
    assert all(line in table.sheet for line in expected["sheet"])
    assert table.play in visitor.get(expected["owner"]).links
    for link in (table.play, expected["watch"]):
        for path, words in expected["pages"].items():
            assert words in visitor.get(link + path).text
        for path in ("", "/more", "/record", *(f"/rounds/{each.id}" for each in rounds)):
            assert visitor.get(link + path).status == 200, path

    visitor.post(f"{table.play}/history/{expected['deleted_at']}/undo")
    assert table.state["totals"] == expected["undeleted_totals"]
