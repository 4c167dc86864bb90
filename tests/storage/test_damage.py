"""Pages of a real database are overwritten, as by a failing disk."""

import re
import shlex
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.config import Settings
from scorekeeper.storage import backups
from scorekeeper.storage.dated_backups import DatedBackups
from scorekeeper.storage.files import checkpoint
from scorekeeper.storage.rows import now
from scorekeeper.storage.soundness import is_damaged
from scorekeeper.web import create_app
from tests.servers import Server
from tests.sheets import sheet_text
from tests.storage.databases import (
    app_on,
    damage_rounds,
    full_disk,
    overwrite_pages,
    seen_from,
    store_of,
)
from tests.web.visitors import LEGAL, Table, Visitor


class Laptop:
    def __init__(self, folder):
        self.settings, self.file = Settings(data_dir=str(folder)), folder / "scorekeeper.db"
        self.table = Table(create_app(self.settings), sheet_text(*[LEGAL] * 12))
        self.backup = DatedBackups(self.file, self.settings.backup_folder).make(
            datetime(2025, 6, 1)
        )
        store_of(self.table.app).engine.dispose()
        checkpoint(self.file)
        self.pages = self.file.stat().st_size // 4096

    def run(self, *arguments):
        return CliRunner().invoke(main, [*arguments, "--data-dir", self.settings.data_dir])


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path / "Ann’s data")


def advised_command(text):
    return shlex.split(re.search(r"scorekeeper (restore .*\")", text)[1])


@pytest.mark.parametrize("filler", [b"\0", b"\xa5", b"a"])
def test_damage_to_any_page_is_found_or_harmless(laptop, tmp_path, filler):
    before, unnoticed = laptop.table.download(), []
    for page in range(laptop.backup.stat().st_size // 4096):
        copy = shutil.copy(laptop.backup, tmp_path / f"{page}.db")
        overwrite_pages(copy, page, 1, filler)
        if not is_damaged(copy):
            unnoticed.append(seen_from(app_on(f"sqlite:///{copy}"), laptop.table).download())
    assert set(unnoticed) <= {before}


def test_a_running_server_says_which_backup_to_restore(laptop):
    damage_rounds(laptop.file)
    for page in (Visitor(laptop.table.app).get("/healthz"), laptop.table.open()):
        assert page.status == 503
        assert f"The last good backup is {laptop.backup.name}" in page.text
        assert str(laptop.backup) in advised_command(page.text)


@pytest.mark.parametrize("first_page", [0, 3, -4])
def test_the_advised_command_brings_the_scores_back(laptop, tmp_path, first_page):
    overwrite_pages(laptop.file, first_page % laptop.pages)
    damaged = laptop.file.read_bytes()
    refusals = laptop.run("backup", str(tmp_path / "bad.db")), laptop.run("serve", "--host", "127.0.0.1", "--port", "0")  # fmt: skip
    for refusal in refusals:
        assert (refusal.exit_code, laptop.backup.name in refusal.output) == (1, True)
    assert not (tmp_path / "bad.db").exists()
    restored = CliRunner().invoke(main, advised_command(refusals[1].output))
    assert "Restored 1 table" in restored.output
    assert seen_from(create_app(laptop.settings), laptop.table).totals == (12 * 23, 12 * 30)
    assert laptop.file.with_name("scorekeeper-damaged-1.db").read_bytes() == damaged


@pytest.mark.parametrize("lose", [lambda file: overwrite_pages(file, 0), Path.unlink])
def test_open_pages_never_see_a_version_go_down(laptop, lose, monkeypatch):
    table = laptop.table
    for hours in (1, 2):  # The same backup serves twice.
        for total in (1, 2, 3):
            table.put(13, f"Ann total: {total} | Bob total: 0")
        seen = table.state["version"]
        store_of(table.app).engine.dispose()
        lose(laptop.file)
        monkeypatch.setattr(
            backups, "now", lambda late=hours: now() + timedelta(hours=late - 1) * 2
        )
        assert laptop.run("restore", str(laptop.backup)).exit_code == 0
        table = seen_from(create_app(laptop.settings), table)
        assert (table.state["version"] > seen, table.totals) == (True, (12 * 23, 12 * 30))
    assert "Restored a backup" in table.open("/history").text
    assert table.download()


def test_a_restore_on_a_full_disk_leaves_the_damaged_file_where_it_was(laptop):
    overwrite_pages(laptop.file, 3)
    folder, damaged = laptop.file.parent, laptop.file.read_bytes()
    before = set(folder.iterdir())
    with full_disk(folder):
        refusal = laptop.run("restore", str(laptop.backup))
    assert "Nothing was restored" in refusal.output
    assert (set(folder.iterdir()), laptop.file.read_bytes()) == (before, damaged)


def test_without_a_backup_the_advice_says_so(laptop, tmp_path):
    overwrite_pages(laptop.file, 3)
    overwrite_pages(laptop.backup, 3)
    assert "There is no good backup" in laptop.run("backup", str(tmp_path / "bad.db")).output


def test_a_damaged_database_is_not_moved_from_under_its_server(laptop):
    with Server(laptop.file.parent) as server:
        assert server.call("GET", laptop.table.api)[0] == 200
        overwrite_pages(laptop.file, laptop.pages - 4)
        refusal = laptop.run("restore", str(laptop.backup))
    assert (refusal.exit_code, "Stop Scorekeeper" in refusal.output) == (1, True)


def test_a_lost_database_is_noticed_at_start(laptop):
    laptop.file.unlink()
    with Server(laptop.file.parent) as server:
        assert str(laptop.backup) in advised_command(server.output)
