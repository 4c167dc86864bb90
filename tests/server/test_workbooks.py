import subprocess

import pytest

from scorekeeper.formats.spreadsheet.workbook import read_workbook
from scorekeeper.formats.spreadsheet.workbook_cells import parts_of
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.server import workbooks
from tests.spreadsheets import xlsx

WORKBOOK = xlsx({"2019": [["Ann", "Zoë"], [515, -10]]})


def test_the_child_reads_what_a_phone_reads_by_itself():
    assert read_workbook(WORKBOOK, workbooks.open_in_child) == read_workbook(WORKBOOK, parts_of)


@pytest.mark.parametrize(
    ("greed", "seconds"), [("held = b'x' * 170_000_000", 600), ("", 0)], ids=["memory", "time"]
)
def test_a_reader_that_the_system_does_not_limit_is_stopped(tmp_path, monkeypatch, greed, seconds):
    """As on Windows and macOS."""
    (child := tmp_path / "child.py").write_text(f"import time\n{greed}\ntime.sleep(900)")
    monkeypatch.setattr(workbooks, "_CHILD", child)
    monkeypatch.setattr(workbooks, "MAX_SECONDS", seconds)
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[0])  # fmt: skip
    with pytest.raises(UnreadableError, match="too large"):
        read_workbook(WORKBOOK, workbooks.open_in_child)
    assert started[0].returncode not in (None, 0)
