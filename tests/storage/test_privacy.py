"""Links and deleted tables do not get out through the files."""

import os
import sys
from datetime import datetime

import pytest

from scorekeeper.services.hosting import delete_table
from scorekeeper.storage.dated_backups import DatedBackups
from scorekeeper.storage.files import checkpoint
from tests.sheets import sheet_text
from tests.storage.databases import app_on, command, id_of, outsider, store_of
from tests.web.visitors import LEGAL, Table

SECRET = "players: Wilhelmina, Bob" + "\nround\nWilhelmina total: 5\nBob total: 7" * 60


@pytest.mark.skipif(sys.platform == "win32", reason="A user's folders are private there")
def test_a_new_database_is_private_and_an_old_one_is_made_so(tmp_path):
    usual, url = os.umask(0o022), f"sqlite:///{tmp_path}/data/scores.db"
    try:
        running = Table(app_on(url), sheet_text(LEGAL))
    finally:
        os.umask(usual)
    parts = [*tmp_path.glob("data/*")]
    assert [path.stat().st_mode & 0o777 for path in parts] == [0o600] * 3
    for path in parts:
        path.chmod(0o644)
    app_on(url)
    assert [path.stat().st_mode & 0o777 for path in parts] == [0o600] * 3
    assert running.totals == (23, 30)


def test_a_deleted_table_is_overwritten(tmp_path):
    app = app_on(f"sqlite:///{tmp_path}/scores.db")
    delete_table(store_of(app), id_of(Table(app, SECRET)))
    checkpoint(tmp_path / "scores.db")
    assert b"Wilhelmina" not in (tmp_path / "scores.db").read_bytes()


def test_no_backup_holds_a_table_that_was_deleted_without_overwriting(tmp_path):
    url = f"sqlite:///{(file := tmp_path / 'scores.db')}"
    Table(app := app_on(url), sheet_text())
    gone = Table(app, SECRET)
    table_id, link = id_of(gone), gone.play.rpartition("/")[2].encode()
    with outsider(url) as sql:
        sql("PRAGMA secure_delete = OFF")
        for name in ("rounds", "games", "changes"):
            sql(f"DELETE FROM {name} WHERE table_id = '{table_id}'")
        sql(f"DELETE FROM tables WHERE id = '{table_id}'")
    checkpoint(file)
    assert link in file.read_bytes()
    command("backup", by_hand := tmp_path / "backup.db", url)
    for backup in (by_hand, DatedBackups(file, tmp_path / "backups").make(datetime.now())):
        assert not any(word in backup.read_bytes() for word in (link, b"Wilhelmina"))
