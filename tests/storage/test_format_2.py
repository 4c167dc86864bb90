"""What the release of format 2 stored or exported opens whole. format_2/README.md has the data."""

import json
import lzma
from pathlib import Path

import pytest

from scorekeeper.rummy.game.house_rules import house_points
from scorekeeper.services import history
from scorekeeper.storage.database import UnusableDatabaseError, open_database
from tests.sheets import rules_of
from tests.storage.databases import app_on, load_dump, outsider, store_of, table_at
from tests.web.visitors import assert_sound, imported

DATA = Path(__file__).parent / "format_2"
DUMP = lzma.decompress((DATA / "database.sql.xz").read_bytes()).decode()
TABLES = json.loads((DATA / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    load_dump(DUMP, url := f"sqlite:///{tmp_path_factory.mktemp('upgraded')}/scores.db", "2")
    return app_on(url)


def results(table):
    with table.reading() as ledger:
        side = ledger.names.side
        return {
            game.id: {
                "totals": {side(each.side): each.total for each in game.standings},
                "winners": list(map(side, game.winners)),
            }
            for game in ledger.outcomes()
        }


def assert_as_it_was(table, old):
    assert (results(table), table.version) == (old["games"], old["version"])
    with table.reading() as ledger:
        listed = history.page(ledger, old["version"] + 1)
    assert len(listed) == len(old["history"])
    assert sorted(each.change.version for each in listed if each.can_undo) == old["undoable"]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_opens_with_its_results_and_history(app, name):
    assert_as_it_was(table := table_at(app, TABLES[name]["play"]), TABLES[name])
    assert_sound(table)


@pytest.mark.parametrize("name", TABLES)
def test_its_table_file_imports_as_the_same_table(app, name):
    table = imported(app, (DATA / "exports" / f"{name}.scorekeeper").read_bytes())
    assert_as_it_was(table, TABLES[name])


@pytest.mark.parametrize("ending", [".txt", ".json", ".csv", "-all.csv"])
@pytest.mark.parametrize("name", TABLES)
def test_its_other_files_import_with_their_totals(app, name, ending):
    old = TABLES[name]
    table = imported(app, (DATA / "exports" / f"{name}{ending}").read_bytes())
    if ending == "-all.csv":
        assert [*results(table).values()] == [*old["games"].values()]
    elif (name, ending) == ("partners", ".csv"):  # It does not say that they were partners.
        assert table.totals == (310, 40, 230, 50)
    else:
        assert table.state["totals"] == old["current"]["totals"]


def test_the_upgrade_works_out_comebacks_again(url):
    """Format 2 had Ann 305 behind after round 1, when Cal was yet to join on 320."""
    load_dump(DUMP, url, "2")
    table = table_at(app := app_on(url), TABLES["late-join"]["play"])
    with table.reading() as ledger:
        assert ledger.outcomes()[0].comeback[1:] == (60, 5)
        assert ledger.digests()[0].comeback == 60
    store_of(app).engine.dispose()


def test_an_old_penalty_hurts_in_either_kind_of_game(url):
    """Misdeal was −10 at a table of Rummy 500, and +25 at one of Contract Rummy."""
    load_dump(DUMP, url, "2")
    app = app_on(url)
    for name, points in (("family", 10), ("contract", 25)):
        table = table_at(app, TABLES[name]["play"]).current.table
        assert house_points(table, rules_of("standard")) == {"Misdeal": -points}
        assert house_points(table, rules_of("contract")) == {"Misdeal": points}
    store_of(app).engine.dispose()


def test_a_damaged_game_is_named_and_nothing_is_changed(url):
    load_dump(DUMP, url, "2")
    (game,) = TABLES["gin"]["games"]
    with outsider(url) as sql:
        sql(f"UPDATE rounds SET scored = '{{}}' WHERE game_id = '{game}'")
    with pytest.raises(UnusableDatabaseError, match=f"game {game} of table"):
        open_database(url)
    with outsider(url) as sql:
        assert sql("SELECT version_num FROM alembic_version").scalar() == "2"
