import json
import subprocess
import sys

from click.testing import CliRunner

from scorekeeper.cli import main
from tests.sheets import sheet_text

GOOD = sheet_text("Ann table: AH 2H 3H | Bob hand: 4D", rules="bicycle", target=5)


def score(*arguments, stdin=None):
    return CliRunner().invoke(main, ["score", *map(str, arguments)], input=stdin)


def test_people_get_an_itemised_scorecard():
    result = score("-", stdin=GOOD)
    lines = [" ".join(line.split()) for line in result.output.splitlines()]
    assert "A♥ 2♥ 3♥ Run +6 An ace below a 2 is worth 1." in lines
    assert lines[-3:] == ["Ann 6", "Bob −4", "Ann wins!"]
    assert result.exit_code == 0


def test_each_file_gets_a_line_and_the_worst_sets_the_exit_status(tmp_path):
    good, unfinished = tmp_path / "good.txt", tmp_path / "unfinished.txt"
    good.write_text(GOOD)
    unfinished.write_text(sheet_text("Ann total: 5"))
    assert score(good, unfinished, "--json").exit_code == 1

    result = score(good, tmp_path / "absent.txt", unfinished, "--json")
    answers = [json.loads(line) for line in result.output.splitlines()]
    assert [answer["status"] for answer in answers] == ["ok", "unreadable", "incomplete"]
    assert "Cannot open" in answers[1]["problems"][0]["message"]
    assert result.exit_code == 2


def test_scoring_loads_neither_flask_nor_sqlalchemy():
    command = [sys.executable, "-X", "importtime", "-m", "scorekeeper", "score", "-"]
    done = subprocess.run(command, input=GOOD, capture_output=True, encoding="utf-8", check=True)
    assert "scorekeeper.rummy" in done.stderr
    assert "flask" not in done.stderr
    assert "sqlalchemy" not in done.stderr
