"""The poll that carries other processes' saves to live pages."""

import pytest

from scorekeeper.services import watching
from scorekeeper.services.tables import versions
from scorekeeper.services.watching import VersionWatch
from tests.sheets import sheet_text
from tests.storage.databases import app_on, command, id_of, seen_from, store_of
from tests.web.visitors import Table


@pytest.fixture
def table(app):
    return Table(app, sheet_text())


def test_a_save_is_seen_whichever_process_made_it(app, url, table):
    watch, table_id = VersionWatch(store_of(app)), id_of(table)
    assert watch.versions([table_id, "gone"]) == {table_id: 1}
    for version, writer in enumerate((table, seen_from(app_on(url), table), table), 2):
        writer.put(1, f"Ann total: {version}")
        assert watch.versions([table_id]) == {table_id: version}


def test_a_table_that_changed_before_it_was_watched_is_read(app, table):
    watch, table_id = VersionWatch(store_of(app)), id_of(table)
    watch.versions([table_id])
    table.put(1, "Ann total: 5")
    assert watch.versions([]) == {}
    assert watch.versions([table_id]) == {table_id: 2}


def test_a_save_just_after_the_query_is_seen_next_time(app, table, monkeypatch):
    def overtaken(store, table_ids):
        found = versions(store, table_ids)
        table.put(1, "Ann total: 5")
        return found

    monkeypatch.setattr(watching, "versions", overtaken)
    watch, table_id = VersionWatch(store_of(app)), id_of(table)
    assert [watch.versions([table_id])[table_id] for _ in range(2)] == [1, 2]


def test_a_restore_is_seen(app, url, tmp_path):
    assert command("backup", tmp_path / "empty.db", url).exit_code == 0
    watch, table_id = VersionWatch(store_of(app)), id_of(Table(app, sheet_text()))
    assert watch.versions([table_id])
    assert command("restore", tmp_path / "empty.db", url).exit_code == 0
    assert not watch.versions([table_id])


def test_no_table_is_read_again_while_nobody_saves(app, table, monkeypatch):
    asked = []

    def counted(store, table_ids):
        asked.extend(table_ids)
        return versions(store, table_ids)

    monkeypatch.setattr(watching, "versions", counted)
    watch, table_id = VersionWatch(store_of(app)), id_of(table)
    assert [watch.versions([table_id]) for _ in range(50)] == [{table_id: 1}] * 50
    assert len(asked) < 25  # PostgreSQL's own housekeeping may count as a write.
