import sqlite3
import sys
from contextlib import closing

import pytest
from sqlalchemy import event, select
from sqlalchemy.engine import Engine

from scorekeeper.services import hosting
from scorekeeper.services.authors import Author
from scorekeeper.storage.drafts import draft_in
from scorekeeper.storage.rows import TableRow
from tests.sheets import sheet_text
from tests.storage.databases import app_on, command, full_disk, id_of, outsider, seen_from, store_of
from tests.web.visitors import LEGAL, STRAY, Table, Visitor


def every_row(app):
    with store_of(app).engine.connect() as connection:
        return {
            name: sorted(
                repr([v.replace(tzinfo=None) if hasattr(v, "tzinfo") else v for v in row])
                for row in connection.execute(select(table))
            )
            for name, table in TableRow.metadata.tables.items()
        }


def replace_links(table):
    store, table_id = store_of(table.app), id_of(table)
    hosting.replace_links(Author(store, table_id), play_too=True)
    with store.reading(table_id) as ledger:
        return f"/play/{ledger.row.play_token}", f"/watch/{ledger.row.watch_token}"


def assert_replaced(app, links, by):
    for old, new in zip(links, by, strict=True):
        refusal = Visitor(app).get(old)
        assert (refusal.status, "replaced" in refusal.text) == (404, True)
        assert Visitor(app).get(new).status == 200


@pytest.fixture
def table(app):
    return Table(app, sheet_text(LEGAL))


@pytest.fixture
def backup(table, url, tmp_path):
    assert command("backup", tmp_path / "backup.db", url).exit_code == 0
    return tmp_path / "backup.db"


def test_a_backup_is_one_private_sqlite_file_with_every_row(app, backup):
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0 or sys.platform == "win32"
    assert every_row(app_on(f"sqlite:///{backup}")) == every_row(app)


def test_a_backup_leaves_out_a_save_that_is_under_way(app, table, url, tmp_path):
    before = every_row(app)
    with outsider(url) as sql:
        sql("DELETE FROM rounds")
        assert command("backup", tmp_path / "backup.db", url).exit_code == 0
    assert every_row(app_on(f"sqlite:///{tmp_path}/backup.db")) == before


def test_a_backup_of_postgresql_is_not_torn_by_a_save(cluster, tmp_path):
    url, saves = cluster.new_database(), []
    table = Table(app_on(url), sheet_text(LEGAL))
    before = every_row(table.app)

    def save_midway(connection, cursor, statement, *_):
        if "INSERT INTO games" in statement:
            saves.append(table.put(2, LEGAL).status_code)

    event.listen(Engine, "before_cursor_execute", save_midway)
    try:
        command("backup", tmp_path / "backup.db", url)
    finally:
        event.remove(Engine, "before_cursor_execute", save_midway)
    assert saves == [200]
    assert every_row(app_on(f"sqlite:///{tmp_path}/backup.db")) == before


def test_a_backup_never_replaces_a_file(url, backup):
    backup.write_text("Precious")
    result = command("backup", backup, url)
    assert (result.exit_code, backup.read_text()) == (1, "Precious")
    assert "already exists" in result.output


def test_a_backup_into_a_missing_folder_says_so(url, table, tmp_path):
    result = command("backup", tmp_path / "nowhere/backup.db", url)
    assert (result.exit_code, "There is no folder" in result.output) == (1, True)


def test_there_is_no_backup_of_nothing(url, tmp_path):
    assert command("backup", tmp_path / "backup.db", url).exit_code == 1
    assert not list(tmp_path.iterdir())


def test_tables_move_from_sqlite_with_their_links(url, tmp_path):
    old = f"sqlite:///{tmp_path}/old.db"
    laptop = app_on(old)
    tables = [Table(laptop, sheet_text(LEGAL, STRAY)), Table(laptop, "players: Zoë, 李")]
    command("backup", tmp_path / "move.db", old)
    assert command("restore", tmp_path / "move.db", url).output.startswith("Restored 2 tables")
    host = app_on(url)
    moved, left = every_row(host), every_row(laptop)
    assert set(moved.pop("changes")) > set(left.pop("changes"))
    assert moved | {"tables": 0} == left | {"tables": 0}
    for table in tables:
        assert seen_from(host, table).state | {"version": 0} == table.state | {"version": 0}
        assert Visitor(host).get(table.watch).status == 200
    assert seen_from(host, tables[0]).put(2, LEGAL).status_code == 200


def test_a_restore_keeps_a_copy_of_what_it_replaces(app, table, url, backup):
    table.put(2, LEGAL)
    later = Table(app, sheet_text(LEGAL))
    before = every_row(app)
    kept = command("restore", backup, url).output.partition("kept in ")[2].removesuffix(".\n")
    assert (table.totals, later.open().status) == ((23, 30), 404)
    assert every_row(app_on(f"sqlite:///{kept}")) == before


def test_a_running_server_shows_no_scorecard_from_before_a_restore(table, url, backup):
    table.put(2, "Ann total: 300 | Bob total: 0")
    assert "323" in table.open().text
    command("restore", backup, url)
    table.put(2, "Ann total: 200 | Bob total: 0")
    assert "223" in table.open().text
    assert "Restored a backup" in table.open("/history").text


def test_a_restore_does_not_revive_a_replaced_link(app, table, url, backup):
    fresh = replace_links(table)
    assert command("restore", backup, url).exit_code == 0
    assert_replaced(app, (table.play, table.watch), by=fresh)


def test_a_restore_does_not_keep_a_link_that_the_backup_has_replaced(app, table, url, backup):
    elsewhere = f"sqlite:///{backup}"
    fresh = replace_links(seen_from(app_on(elsewhere), table))
    assert command("backup", later := backup.with_name("later.db"), elsewhere).exit_code == 0
    assert command("restore", later, url).exit_code == 0
    assert_replaced(app, (table.play, table.watch), by=fresh)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"Ann owes Bob a rematch.\n" * 50, "not a usable"),
        (lambda data: b"", "not a usable"),
        (lambda data: data[: len(data) // 2], "not a usable"),
        ("DROP TABLE rounds", "not a usable"),
        ("UPDATE alembic_version SET version_num = '999'", "newer release"),
        ("DELETE FROM games", "Nothing was restored"),  # Found out only halfway through.
    ],
)
def test_a_file_that_is_not_a_sound_backup_changes_nothing(app, url, backup, spoil, words):
    if callable(spoil):
        backup.write_bytes(spoil(backup.read_bytes()))
    else:
        with closing(sqlite3.connect(backup)) as database:
            database.executescript(spoil)
    before = every_row(app), backup.read_bytes()
    result = command("restore", backup, url)
    assert result.exit_code == 1
    assert words in result.output
    assert (every_row(app), backup.read_bytes()) == before


def test_a_restore_that_fails_leaves_no_copy_to_fill_the_disk(tmp_path):
    small, large = (f"sqlite:///{tmp_path}/{name}/scores.db" for name in ("small", "large"))
    (
        Table(app_on(small), sheet_text()),
        Table(app_on(large), sheet_text(*["Ann total: 1 | Bob total: 1"] * 400)),
    )
    command("backup", backup := tmp_path / "backup.db", large)
    with full_disk(tmp_path / "small/scores.db"):
        assert "disk is full" in command("restore", backup, small).output
    assert [path.name for path in tmp_path.glob("small/*.db")] == ["scores.db"]


def test_drafts_of_killed_programs_are_cleared_away_and_no_others(table, url, tmp_path):
    (killed := tmp_path / ".unfinished-1").mkdir()
    (killed / "copy.db").write_text("Half of it")
    (not_ours := tmp_path / ".unfinished-novel").mkdir()
    (not_ours / "chapter-1.txt").touch()
    with draft_in(tmp_path) as under_way:
        killed.mkdir()
        assert command("backup", tmp_path / "backup.db", url).exit_code == 0
        assert set(tmp_path.glob(".unfinished-*")) == {not_ours, under_way.parent}
