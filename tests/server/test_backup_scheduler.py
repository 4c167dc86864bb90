"""The one file holds the scores, and backups are made without anyone's asking."""

import shutil
import signal
import sqlite3
import sys
from datetime import datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from scorekeeper.config import Settings
from scorekeeper.server import backup_scheduler
from scorekeeper.server.backup_scheduler import (
    BREAK_SECONDS,
    DAY_SECONDS,
    PAUSE_SECONDS,
    BackupScheduler,
)
from scorekeeper.storage import files
from scorekeeper.storage.engines import LONG_LOG_BYTES
from scorekeeper.web import create_app
from tests.servers import Server, wait_for
from tests.sheets import sheet_text
from tests.storage.databases import app_on, outsider, store_of, table_at
from tests.web.visitors import LEGAL, Table


@pytest.fixture
def totals_in(tmp_path_factory):
    """As found by someone who copies only this one file."""

    def read(file, play):
        copy = shutil.copy(file, tmp_path_factory.mktemp("copy") / "scores.db")
        return table_at(app_on(f"sqlite:///{copy}"), play).state.get("totals")

    return read


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one process")
@pytest.mark.parametrize(("how", "workers"), [("SIGINT", 1), ("SIGHUP", 1), ("SIGTERM", 2)])
def test_a_clean_stop_leaves_one_whole_file_and_a_backup(tmp_path, totals_in, how, workers):
    synced = tmp_path / "Our cloud/rummy"
    with Server(tmp_path, "--workers", str(workers), "--backup-dir", str(synced)) as server:
        table = server.table(sheet_text(LEGAL))
        with server.stream(table["watch"]):
            server.call("PUT", f"{table['api']}/rounds/2", "Ann total: 1\nBob total: 2")
            assert server.stop(signal.Signals[how]) == 0
    assert [path.name for path in tmp_path.glob("scorekeeper.db*")] == ["scorekeeper.db"]
    for file in (tmp_path / "scorekeeper.db", max(synced.iterdir())):
        assert totals_in(file, table["play"]) == {"Ann": 24, "Bob": 32}


def test_a_running_servers_file_is_brought_up_to_date(server):
    file, name = server.folder / "scorekeeper.db", "Wilhelmina"
    server.table(f"players: Ann, {name}")
    wait_for(lambda: name.encode() in file.read_bytes())


class Evening:
    """A scheduler whose clock the test turns."""

    def __init__(self, folder):
        self.settings, self.file = Settings(data_dir=str(folder)), folder / "scorekeeper.db"
        self.table = Table(create_app(self.settings), sheet_text())
        self.scheduler = BackupScheduler(self.settings, store_of(self.table.app).engine, self.file)
        self.now, self.scores = 0, count(1)
        self.wait(0)

    def play(self):
        self.table.put(1, f"Ann total: {next(self.scores)} | Bob total: 0")
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        self.scheduler.look(self.now)

    @property
    def backups(self):
        return sorted(self.settings.backup_folder.glob("*.db"))


@pytest.fixture
def evening(tmp_path, monkeypatch):
    moments = (datetime(2025, 1, 1) + timedelta(days=n) for n in count())
    monkeypatch.setattr(backup_scheduler, "datetime", SimpleNamespace(now=lambda: next(moments)))
    return Evening(tmp_path)


def test_the_file_is_whole_after_each_pause(evening, totals_in):
    for total in (1, 2):
        evening.play()
        assert totals_in(evening.file, evening.table.play) != {"Ann": total, "Bob": 0}
        evening.wait(PAUSE_SECONDS)
        assert totals_in(evening.file, evening.table.play) == {"Ann": total, "Bob": 0}


def test_a_long_log_is_checkpointed_without_a_pause_and_never_by_an_old_sqlite(evening):
    with outsider(f"sqlite:///{evening.file}") as sql:
        sql(f"CREATE TABLE ballast AS SELECT zeroblob({2 * LONG_LOG_BYTES})")
    if sqlite3.sqlite_version_info < (3, 51, 3):
        assert evening.file.stat().st_size < LONG_LOG_BYTES
    evening.wait(0)
    assert evening.file.stat().st_size > 2 * LONG_LOG_BYTES
    evening.play()
    assert evening.file.with_suffix(".db-wal").stat().st_size <= LONG_LOG_BYTES


def test_no_checkpoint_begins_while_a_save_could_start_the_log_afresh(evening, monkeypatch):
    monkeypatch.setattr(files, "WAIT_SECONDS", 0)
    evening.play()
    before = evening.file.read_bytes()
    with outsider(f"sqlite:///{evening.file}") as sql:
        sql("BEGIN IMMEDIATE")
        evening.wait(PAUSE_SECONDS)
        assert evening.file.read_bytes() == before
    evening.wait(1)
    assert evening.file.read_bytes() != before


def test_a_backup_follows_play_and_never_idleness(evening, totals_in):
    assert len(evening.backups) == 1  # The last run may have been cut short.
    for _ in range(3):
        evening.play()
        evening.wait(BREAK_SECONDS - 1)
    assert len(evening.backups) == 1
    evening.wait(1)
    evening.wait(5 * DAY_SECONDS)
    evening.scheduler.finish()
    assert len(evening.backups) == 2
    assert totals_in(evening.backups[-1], evening.table.play) == {"Ann": 3, "Bob": 0}


def test_a_server_that_never_rests_is_backed_up_daily(evening):
    evening.now += DAY_SECONDS
    evening.play()
    assert len(evening.backups) == 2


def test_a_folder_that_is_out_of_reach_is_reported_and_tried_again(evening, caplog):
    shutil.rmtree(folder := evening.settings.backup_folder)
    folder.write_text("In the way")
    evening.play()
    evening.wait(BREAK_SECONDS)
    assert f"No backup was made in {folder}" in caplog.text
    folder.unlink()
    evening.wait(BREAK_SECONDS)
    assert len(evening.backups) == 1
