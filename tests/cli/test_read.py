import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper import photo
from scorekeeper.cli import main
from tests.tabletop import file_of, photo_of, table_picture


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("run.jpg").write_bytes(photo_of("6H 4H 5H"))
    Path("bare.jpg").write_bytes(photo_of())
    Path("notes.jpg").write_text("players: Ann, Bob")
    return lambda line, **options: CliRunner().invoke(main, f"read {line}", **options)


def test_a_line_for_each_photo(read):
    result = read("run.jpg - bare.jpg", input=photo_of("KS"))
    assert result.output == f"run.jpg: 4♥ 5♥ 6♥\n-: K♠\nbare.jpg: {photo.NO_CARDS}\n"
    assert result.exit_code == 0


def test_a_bad_file_is_named_and_the_rest_are_still_read(read):
    result = read("notes.jpg gone.jpg run.jpg --json")
    answers = [json.loads(line) for line in result.output.splitlines()]
    assert [(each["file"], each["status"], each["cards"]) for each in answers] == [
        ("notes.jpg", "unreadable", []),
        ("gone.jpg", "unreadable", []),
        ("run.jpg", "ok", ["4H", "5H", "6H"]),
    ]
    assert "not a JPEG" in answers[0]["message"]
    assert "Cannot open gone.jpg" in answers[1]["message"]
    assert result.exit_code == 2


def test_a_card_that_cannot_be_named_is_counted(read):
    answer = json.loads(read("- --json", input=photo_of("4-6H, JK", joker="")).output)
    assert (answer["groups"], answer["unread"]) == ([["4H", "5H", "6H"]], 1)
    assert answer["message"] == "4♥ 5♥ 6♥ (1 card could not be read)"


def test_a_whole_table_by_seats(read):
    picture = table_picture("5-7S, QH / 2C 9D", "9-JH, 8S", "KS KD KC / 3D")
    answer = json.loads(read("- --players 3 --json", input=file_of(picture)).output)
    assert [(" ".join(sorted(seat["table"])), " ".join(seat["hand"])) for seat in answer["seats"]] == [
        ("5S 6S 7S QH", "2C 9D"), ("10H 8S 9H JH", ""), ("KC KD KS", "3D"),
    ]  # fmt: skip
    assert (len(answer["cards"]), answer["questions"], answer["unread"]) == (17, [], 0)
    assert json.loads(read("bare.jpg --players 2 --json").output)["seats"] == [{"table": [], "hand": []}] * 2  # fmt: skip
    assert read("run.jpg --players 1").exit_code == 2


def test_without_the_extra_it_says_how_to_get_it(read, monkeypatch):
    monkeypatch.setattr(photo, "is_installed", lambda: False)
    result = read("run.jpg")
    assert ("--extra photo" in result.output, result.exit_code) == (True, 1)


def test_reading_a_photo_leaves_no_device_id_or_report_behind(read, tmp_path):
    (home := tmp_path / "home").mkdir()
    # Nothing else is passed on, since `CI` and the like would silence onnxruntime by themselves.
    names = ("HOME", "USERPROFILE", "LOCALAPPDATA", "TMPDIR")
    environment = dict.fromkeys(names, str(home)) | {"SYSTEMROOT": os.getenv("SYSTEMROOT", "")}
    program = [sys.executable, "-m", "scorekeeper", "read", "run.jpg"]
    subprocess.run(program, env=environment, check=True)
    assert list(home.iterdir()) == []


def test_nothing_else_loads_the_extra():
    program = "import sys, scorekeeper.cli, scorekeeper.server.gateway; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"flask", "numpy", "onnxruntime", "pillow_heif"} & set(loaded) == {"flask"}


def test_json_gives_each_group_from_its_bottom_card_to_its_top(read):
    result = read("- bare.jpg notes.jpg --json", input=photo_of("6H 4H 5H, KD"))
    answers = [json.loads(line) for line in result.output.splitlines()]
    assert [each["groups"] for each in answers] == [[["6H", "4H", "5H"], ["KD"]], [], []]
    assert answers[0]["cards"] == ["4H", "5H", "6H", "KD"]
