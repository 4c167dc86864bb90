import json
import re
import runpy
from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.config import Settings, variable
from scorekeeper.formats import documents, packed_json, position
from scorekeeper.formats.lines import _MOST_PROBLEMS, MAX_BYTES
from scorekeeper.formats.scoresheet.reader import _MAX_SECTION
from scorekeeper.formats.spreadsheet import grid, reader, workbook
from scorekeeper.formats.table_file.reader import _MOST_FORMAT_1_ROWS, MAX_CHANGES, MAX_GAMES
from scorekeeper.formats.uploads import MAX_UPLOAD_BYTES
from scorekeeper.photo import MAX_PHOTO_BYTES, decoding
from scorekeeper.rummy import limits
from scorekeeper.rummy.cards import SPECIAL_COPIES, written
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.problems import CODES
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.rummy.search.budget import WHOLE_LIMIT, WORK_LIMIT
from scorekeeper.server import connections, hub, network, queues, workbooks
from scorekeeper.storage.formats import MIGRATIONS, _formats
from scorekeeper.web import MAX_BODY
from scorekeeper.web.http.cookies import _MOST_TABLES
from scorekeeper.web.http.pools import Pool

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]


def read(page):
    return (ROOT / page).read_text("utf-8")


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", read(page), re.DOTALL)[1]


def table(page, heading):
    """The rows of the first table under a heading, without their code marks."""
    section = read(page).partition(f"## {heading}\n")[2]
    lines = re.search(r"(?:^\|.*\n)+", section, re.MULTILINE)[0].splitlines()[2:]
    return [[cell.strip() for cell in line.replace("`", "").split("|")[1:-1]] for line in lines]


def flags(command):
    names = (name for each in command.params for name in (*each.opts, *each.secondary_opts))
    return {name for name in names if name.startswith("--")}


def flags_in(text):
    return set(re.findall(r"--[a-z-]+", text))


def test_the_readme_example_prints_what_it_shows(tmp_path, monkeypatch):
    command, _, output = block("README.md", "console").partition("\n")
    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_text(block("README.md", "scoresheet"), "utf-8")
    result = CliRunner().invoke(main, command.removeprefix("$ scorekeeper "))
    assert (result.output, result.exit_code) == (output, 0)


def test_the_readmes_commands_suit_every_shell_and_ci_runs_the_test_command():
    run, test = re.findall(r"```sh\n(.*?)\n```", read("README.md"), re.DOTALL)
    assert re.fullmatch(r"[a-z\d -]+", run + test)
    assert test in read(".ci/run").splitlines()


def test_the_nginx_example_holds_the_promised_streams():
    numbers = dict(re.findall(r"(worker_\w+) (\d+);", block("docs/hosting.md", "nginx")))
    files, sockets = int(numbers["worker_rlimit_nofile"]), int(numbers["worker_connections"])
    assert files > sockets > 2 * Settings.streams


def test_the_example_scoresheet_gives_the_result_shown():
    sheet = block("docs/scoresheets.md", "scoresheet")
    result = CliRunner().invoke(main, ["score", "-", "--json"], input=sheet)
    assert json.loads(result.output) == json.loads(block("docs/scoresheets.md", "json"))


def test_the_example_cards_read_as_shown():
    for typed, meant in table("docs/scoresheets.md", "Cards"):
        assert written(read_cards(typed)) == meant


def test_the_page_of_options_is_current():
    generated = runpy.run_path(str(ROOT / "docs/generate.py"))["page"]()
    assert read("docs/options.md") == generated, "Run `python docs/generate.py`."


@pytest.mark.parametrize(
    ("heading", "names"),
    [("Games", GAMES), ("House rules", HOUSE_RULES), ("Special cards", SPECIAL_COPIES)],
)
def test_every_game_house_rule_and_special_card_is_documented(heading, names):
    assert {row[0] for row in table("docs/games.md", heading)} == set(names)


def test_every_problem_code_is_documented_with_its_status():
    documented = {code: status for code, status, _ in table("docs/scoresheets.md", "Problem codes")}
    assert documented == {code: status for status, codes in CODES.items() for code in codes}


def limits_under(heading):
    """The numbers of each row."""
    rows = table("docs/limits.md", heading)
    return [[int(n) for n in re.findall(r"\d+", row[1].replace(",", ""))] for row in rows]


def test_the_limits_of_games_and_tables_are_those_of_the_code():
    rows = [
        ["PLAYERS"], ["ROUNDS"], ["CARDS"], ["ADJUSTMENTS"], ["POINTS"], ["NAME"], ["REASON"], ["NOTE"], ["PEOPLE"], ["HOUSE_RULES", "HOUSE_RULE"],
    ]  # fmt: skip
    known = {name[4:]: value for name, value in vars(limits).items() if name.startswith("MAX_")}
    expected = [[known.pop(name) for name in row] for row in rows]
    assert limits_under("Games and tables") == [*expected, [WORK_LIMIT], [WHOLE_LIMIT]]
    assert not known, "These limits are not documented."


def test_the_limits_of_files_are_those_of_the_code():
    assert limits_under("Files") == [
        [MAX_UPLOAD_BYTES],
        [MAX_BYTES],
        [_MAX_SECTION],
        [_MOST_PROBLEMS],
        [position._MOST_LINES],
        [grid.MAX_SPREADSHEET_BYTES, grid.MAX_CELLS, grid.MAX_ROWS, grid.MAX_COLUMNS],
        [reader.MAX_GAMES, reader.MAX_SCORES],
        [workbook.MAX_UNPACKED, workbooks.MAX_MEMORY, workbooks.MAX_SECONDS],
        [packed_json.MAX_UNPACKED, MAX_GAMES, MAX_CHANGES],
        [_MOST_FORMAT_1_ROWS],
        [packed_json.MAX_PIECE, packed_json.MAX_MARKS],
        [MAX_PHOTO_BYTES, decoding.IN_A_FILE.jpeg, decoding.IN_A_FILE.other],
        [*decoding.IN_AN_UPLOAD[1:]],
    ]


def test_the_limits_of_a_server_are_those_of_the_code():
    assert limits_under("A server") == [
        [MAX_BODY],
        [connections.MAX_HEADER_BYTES, connections.HEADER_SECONDS],
        [queues.BODY_SECONDS],
        [queues.MAX_HELD_BYTES],
        *([queues.SIZES[pool].places] for pool in (Pool.PHOTOS, Pool.FILES, Pool.SEARCHES)),
        [Settings.streams, hub.MOST_AT_ONE_TABLE, network.MOST_ON_WINDOWS - 100],
        [Settings.new_tables],
        [Settings.search_seconds],
        [_MOST_TABLES],
    ]


def test_the_stored_formats_are_those_of_the_code():
    named = " ".join(row[0] for row in table("docs/interfaces.md", "Stored formats"))
    for name, number in {"Database": _formats(MIGRATIONS)[0], **documents.VERSIONS}.items():
        assert f"{name} format {number}" in named


@pytest.mark.parametrize("page", PAGES)
def test_the_source_paths_that_a_page_names_exist(page):
    """Each is given whole, from the top of the project or from scorekeeper/."""
    for path in re.findall(r"`(\w[\w/-]*(?:\.py|\.js|/))`", read(page)):
        assert (ROOT / path).exists() or (ROOT / "scorekeeper" / path).exists(), path


def test_every_command_is_documented_with_its_flags():
    usages = [row[0] for row in table("docs/interfaces.md", "Commands")]
    documented = {usage.split()[1]: flags_in(usage) for usage in usages}
    documented["serve"] = flags_in(
        " ".join(row[0] for row in table("docs/interfaces.md", "Settings"))
    )
    assert documented == {name: flags(command) for name, command in main.commands.items()}
    assert flags(main) <= flags_in(read("docs/interfaces.md"))


def test_every_setting_is_documented():
    documented = {row[1] for row in table("docs/interfaces.md", "Settings")}
    assert documented == {variable(setting.name) for setting in fields(Settings)}


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\]\((docs/[\w-]+\.md)\)", read("README.md"))) == set(PAGES[1:])


@pytest.mark.parametrize("page", PAGES)
def test_links_between_pages_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', read(page)):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
