import hashlib
import shutil
from datetime import datetime, timedelta

import pytest

from scorekeeper.storage.dated_backups import KEPT, DatedBackups
from scorekeeper.storage.errors import DamagedDatabaseError
from scorekeeper.storage.files import checkpoint, opened_sqlite
from tests.sheets import sheet_text
from tests.storage.databases import (
    app_on,
    command,
    damage_rounds,
    overwrite_pages,
    seen_from,
    store_of,
)
from tests.web.visitors import Table

NIGHT = datetime(2025, 6, 1, 21)


class Family:
    def __init__(self, folder, name="scores.db"):
        self.file, self.folder = folder / name, folder / "backups"
        self.table = Table(app_on(f"sqlite:///{self.file}"), sheet_text())
        self.backups = DatedBackups(self.file, self.folder)

    def plays(self, when):
        self.table.put(1, f"Ann total: {self.table.version}")
        return self.backups.make(when)

    def loses_its_first_pages(self):
        store_of(self.table.app).engine.dispose()
        overwrite_pages(self.file, 0)

    @property
    def kept(self):
        return [path.name[12:25] for path in sorted(self.folder.glob("scorekeeper-2*"))]


@pytest.fixture
def family(tmp_path):
    return Family(tmp_path)


@pytest.fixture
def few(monkeypatch):
    for period in KEPT:
        monkeypatch.setitem(KEPT, period, 1)


def test_old_backups_are_thinned_to_days_months_and_years(family, monkeypatch):
    for period, count in {"moment": 2, "day": 3, "month": 3}.items():
        monkeypatch.setitem(KEPT, period, count)
    nights = "2022-03-01-21 2022-11-05-21 2024-01-01-21 2024-02-01-21 2024-12-24-21 2024-12-25-21 2025-02-01-21 2025-03-01-21 2025-03-02-21 2025-03-03-19 2025-03-03-21 2025-03-09-19 2025-03-09-20 2025-03-09-21"  # fmt: skip
    for night in nights.split():
        family.plays(datetime.strptime(night, "%Y-%m-%d-%H"))
    assert " ".join(family.kept) == "2022-11-05-21 2024-12-25-21 2025-02-01-21 2025-03-02-21 2025-03-03-21 2025-03-09-20 2025-03-09-21"  # fmt: skip


def test_a_damaged_database_displaces_no_backup(family, few):
    good = family.plays(NIGHT)
    family.table.put(1, "Bob total: 5")
    checkpoint(family.file)
    damage_rounds(family.file)
    with pytest.raises(DamagedDatabaseError):
        family.backups.make(NIGHT + timedelta(1))
    assert [*family.folder.iterdir()] == [good] == [family.backups.last_good()]


def test_a_backup_that_has_gone_bad_holds_no_place(family, few, monkeypatch):
    monkeypatch.setitem(KEPT, "day", 2)
    first, second = family.plays(NIGHT), family.plays(NIGHT + timedelta(1))
    damage_rounds(second)
    assert family.backups.last_good() == first
    assert family.backups.make(NIGHT + timedelta(2))
    assert first.exists()


def test_a_new_database_thins_out_nothing_of_a_lost_one(family, few, tmp_path):
    lost = family.plays(NIGHT)
    (notes := family.folder / "scorekeeper-notes.db").write_text("Not ours")
    fresh = Family(tmp_path, "fresh.db")
    made = [fresh.plays(NIGHT + timedelta(days)) for days in (1, 2)]
    assert set(family.folder.iterdir()) == {lost, notes, made[1]}


@pytest.mark.parametrize("how", ["restored", "copied", "copied to another computer"])
def test_a_second_installation_neither_thins_nor_stands_in_for_the_first(
    family, few, tmp_path, how, monkeypatch
):
    first, file = family.plays(NIGHT), tmp_path / "second/scores.db"
    with monkeypatch.context() as elsewhere:
        if how == "restored":
            command("restore", first, f"sqlite:///{file}")
        elif how == "copied":
            checkpoint(family.file)
            shutil.copytree(tmp_path, file.parent, ignore=shutil.ignore_patterns("*.db-*"))
        else:
            file = family.file
            elsewhere.setattr("socket.gethostname", lambda: "attic")
        table = seen_from(app_on(f"sqlite:///{file}"), family.table)
        second = DatedBackups(file, family.folder)
        for hours in (1, 2, 3):
            table.put(1, f"Bob total: {hours}")
            last = second.make(NIGHT + timedelta(hours=hours))
    assert set(family.folder.iterdir()) == {first, last}
    assert second.last_good() == last
    assert file == family.file or family.backups.last_good() == first


def test_the_last_backup_is_the_last_made_whatever_the_clock_said(family, few, monkeypatch):
    monkeypatch.setitem(KEPT, "moment", 2)
    made = [family.plays(NIGHT - timedelta(minutes=back)) for back in (1, 2, 3, 4)]
    assert set(family.folder.iterdir()) == set(made[2:])
    assert family.backups.last_good() == made[3]
    assert DatedBackups(family.file.with_name("new.db"), family.folder).likeliest() == made[3]


def test_a_database_that_cannot_be_read_is_given_its_own_backup_or_none(family, tmp_path):
    own, neighbour, newcomer = family.plays(NIGHT), Family(tmp_path, "b.db"), Family(tmp_path, "c.db")  # fmt: skip
    neighbour.plays(NIGHT + timedelta(1))
    for each in (family, newcomer):
        each.loses_its_first_pages()
    assert (family.backups.last_good(), newcomer.backups.last_good()) == (own, None)


def test_a_new_database_is_not_given_the_backup_of_the_one_before_it(family, tmp_path):
    lost = family.plays(NIGHT)
    Family(tmp_path, "b.db").plays(NIGHT + timedelta(1))
    store_of(family.table.app).engine.dispose()
    family.file.unlink()
    fresh = Family(tmp_path)
    assert (fresh.backups.last_good(), fresh.backups.likeliest()) == (None, lost)


def test_a_backup_with_format_2s_tag_is_still_found(family):
    with opened_sqlite(family.file) as database:
        key = database.execute("SELECT value FROM secrets").fetchall()
    family.folder.mkdir()
    tag = hashlib.sha256(repr(key).encode()).hexdigest()[:6]
    old = family.folder / f"scorekeeper-2025-01-01-210000-{tag}.db"
    command("backup", old, f"sqlite:///{family.file}")
    assert family.backups.last_good() == old


def test_nothing_new_makes_no_backup(family):
    family.plays(NIGHT)
    assert family.backups.make(NIGHT + timedelta(1)) is None
    assert family.kept == ["2025-06-01-21"]


def test_a_second_backup_within_one_second_is_made_and_is_the_newest(family):
    first, second = family.plays(NIGHT), family.plays(NIGHT)
    assert first != second == family.backups.last_good()
