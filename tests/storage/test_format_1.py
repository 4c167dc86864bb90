"""What the release of format 1 stored or exported opens whole. format_1/README.md has the data."""

import io
import json
import lzma
import re
from dataclasses import replace
from pathlib import Path

import pytest

from scorekeeper.formats.uploads import read_upload
from scorekeeper.services import history, importing
from scorekeeper.storage.database import UnusableDatabaseError, open_database
from scorekeeper.storage.rows import new_id
from scorekeeper.wording.history import summary
from tests.storage.databases import app_on, id_of, load_dump, outsider, store_of, table_at
from tests.web.visitors import Visitor

DATA = Path(__file__).parent / "format_1"
DUMP = lzma.decompress((DATA / "database.sql.xz").read_bytes()).decode()
EXPECTED = json.loads((DATA / "expected.json").read_text("utf-8"))
TABLES = EXPECTED["tables"]
GAME_FILES = [
    (name, kind)
    for name, old in TABLES.items()
    for kind in ("txt", "json", "csv")
    # The old release refused its own scoresheet of gin for three, which has no scores.
    if old["exports"][kind] and (name != "broken-gin-for-three" or kind == "csv")
]

# Undos that the old release offered, and today's does not.
WITHDRAWN = {
    # They changed only a deleted round or game.
    "games": {3, 19},
    "broken-only-game-deleted": {3},
    "broken-contract-renumbered": {2},
    # Mending has taken back what they did.
    "broken-away-without-seat": {5},
    "broken-one-player-left": {5},
    "broken-nobody-left": {7},
    "broken-first-dealer-without-seat": {3},
    "broken-no-game-left": {6},
    "broken-away-with-entry": {4},
    "broken-away-and-out": {4},
    # They would leave an invalid game, or regroup past scores.
    "broken-partners-moved": {3},
    "broken-partners-onward": {3},
    "broken-partners-round-of-three": {3},
    "broken-mixed-scoring": {5},
    "broken-undo-refused": {3},
    # The later change that broke the round is undone instead, or first.
    "broken-cards-in-tally": {4},
    "broken-score-without-seat": {4},
}
# A table needs a game, so mending brings back the last one that was deleted.
BROUGHT_BACK = {
    "broken-no-game-left": {"ed4d1d3c7acd0129": {"totals": {"Ann": 0, "Bob": 0}, "winners": []}}
}
# Totals that differ from the old release's, after the undo of a version or with none.
OTHER_TOTALS = {
    # Five cannot be partners, so each has their own share of their side's total.
    ("broken-partners-for-five", None): [11, 22, 44, 88, 16],
    ("broken-partners-for-five", 2): [1, 2, 4, 8, 16],
    ("broken-partners-for-five", 6): [10, 20, 40, 80, 0],
    # The round cannot be scored without what is undone, so it opens again.
    ("cards", 18): [104, 192],
    ("wild-rank", 2): [0, 0],
    ("contract", 5): [0, 14, 30],
    ("seating", 12): [90, 40, 85, 60, 0],
    ("broken-round-of-one", 2): [0, 0],
    # Posted scores outlast a faulty correction, here a seat that came too late.
    ("broken-seat-without-score", 5): [15, 20, 0],
    # The rematch that was brought back stays on the scorecard.
    ("broken-no-game-left", 5): [0, 0],
}


def upgraded(url):
    load_dump(DUMP, url)
    return app_on(url)


def imported(app, file, **answers):
    upload = io.BytesIO((DATA / "exports" / file).read_bytes()), file
    page = Visitor(app).post("/import", {"file": upload, "confirm": "yes", **answers})
    assert page.status == 200, page.text
    return table_at(app, "/".join(page.path.split("/")[:3]))


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return upgraded(f"sqlite:///{tmp_path_factory.mktemp('upgraded')}/scores.db")


def contents(table):
    with store_of(table.app).reading(id_of(table)) as ledger:
        found = ledger.contents()
        return found._replace(games=list(found.games), history=list(found.history))


def copy_of(table):
    row = importing.store_table(store_of(table.app), lambda: importing.new_table(contents(table)), new_id())  # fmt: skip
    return table_at(table.app, f"/play/{row.play_token}")


def assert_result(now, was, name, undone=None):
    if other := OTHER_TOTALS.get((name, undone)):
        assert (list(now["totals"].values()), now["winners"]) == (other, [])
    elif was:
        assert (now["totals"], now["winners"]) == (was["totals"], was["winners"]), undone


def assert_same_results(table, name):
    old = TABLES[name]
    with store_of(table.app).reading(id_of(table)) as ledger:
        side, outcomes = ledger.names.side, {each.id: each for each in ledger.outcomes()}
        changes = ledger.history(1, old["version"])
        assert [summary(change, ledger.names) for change in changes] == old["history"]
    games = old["games"] | BROUGHT_BACK.get(name, {})
    assert outcomes.keys() == games.keys()
    for game_id, was in games.items():
        totals = {side(each.side): each.total for each in outcomes[game_id].standings}
        winners = list(map(side, outcomes[game_id].winners))
        assert_result({"totals": totals, "winners": winners}, was, name)
    assert_result(table.state, old["state"], name)
    assert table.state["version"] == old["version"]


def assert_same_as_upgraded(table, name, app):
    """So its pages and undos are the same too. A table file has times in whole seconds."""
    ours, theirs = contents(table), contents(table_at(app, TABLES[name]["play"]))
    assert ours[:3] == theirs[:3]
    assert ours.table.ways == theirs.table.ways
    for one, other in zip(ours.history, theirs.history, strict=True):
        assert replace(one, at=other.at) == other
        assert one.at.replace(microsecond=0) == other.at.replace(microsecond=0)


def assert_pages_open(table):
    paths = ["", "/more", "/record", "/history", "/rules", "/big-screen", "/card"]
    for game in (game for game, deleted in contents(table).games if not deleted):
        pages = ("players", "rules", "next", "print", "export.txt", "export.json", "export.csv")
        paths += [f"/record/{game.id}", *(f"/games/{game.id}/{page}" for page in pages)]
        paths += [f"/rounds/{each.id}" for each in game.rounds]
        paths.append(f"/rounds/{game.current.id}/enter")
    client = table.app.test_client()
    for path in paths:
        assert client.get(table.play + path, follow_redirects=True).status_code == 200, path


@pytest.mark.parametrize("name", TABLES)
def test_a_table_opens_with_its_results_and_exports_again(app, name):
    table = table_at(app, TABLES[name]["play"])
    assert_same_results(table, name)
    assert_pages_open(table)
    file = read_upload(app.test_client().get(f"{table.play}/export").data)
    assert file._replace(games=list(file.games), history=list(file.history)) == contents(table)


@pytest.mark.parametrize("name", TABLES)
def test_its_history_can_still_be_undone(app, name):
    old, table = TABLES[name], table_at(app, TABLES[name]["play"])
    with store_of(app).reading(id_of(table)) as ledger:
        listed = history.page(ledger, old["version"] + 1)
    offered = {each.change.version for each in listed if each.can_undo}
    undos = {int(version): after for version, after in old["undos"].items() if after}
    assert undos.keys() - offered == WITHDRAWN.get(name, set())
    for version in offered:
        copy = copy_of(table)
        assert app.test_client().post(f"{copy.play}/history/{version}/undo").status_code == 303
        assert copy.state["version"] == old["version"] + 1
        assert_result(copy.state, undos.get(version), name, version)


def test_postgresql_is_upgraded_to_the_same_tables(app, cluster):
    hosted = upgraded(cluster.new_database())
    for name, old in TABLES.items():
        assert_same_results(table := table_at(hosted, old["play"]), name)
        assert_same_as_upgraded(table, name, app)
    store_of(hosted).engine.dispose()


@pytest.mark.parametrize("name", [name for name, old in TABLES.items() if old["exports"]["table"]])
def test_a_table_file_imports_as_the_same_table(app, name):
    assert_same_results(table := imported(app, TABLES[name]["exports"]["table"]), name)
    assert_same_as_upgraded(table, name, app)


@pytest.mark.parametrize(("name", "kind"), GAME_FILES)
def test_a_games_file_imports_with_its_totals(app, name, kind):
    game = "persian" if name == "persian" else "standard"  # A spreadsheet does not say.
    table = imported(app, TABLES[name]["exports"][kind], meaning="scores", game=game)
    assert_result(table.state, TABLES[name]["state"], name)
    assert_pages_open(table)


def test_an_old_starting_score_is_an_adjustment_that_can_be_removed(app):
    table = copy_of(table_at(app, TABLES["seating"]["play"]))
    Visitor(app).post(f"{table.round_path(2)}/adjust", {"clear": table.ids["Dee"]})
    assert "Starting score" not in table.open(table.round_path(2)).text
    assert table.state["totals"]["Dee"] == 60 - 40


def test_a_rename_reaches_an_old_sum(app):
    table = copy_of(table_at(app, TABLES["gin"]["play"]))
    for name, person in table.ids.items():
        renaming = {"action": "rename", "person": person, "name": name[::-1]}
        Visitor(app).post(table.game_path("players"), renaming)
    sums = " ".join(table.open(table.round_path(each.number)).text for each in table.game.posted)
    assert re.search("(nnA|boB)’s", sums)
    assert not re.search("(Ann|Bob)’s", sums)


def test_the_upgrade_keeps_links_keys_versions_and_operations(url):
    def kept():
        with outsider(url) as sql:
            return [
                set(sql(f"SELECT {columns}"))
                for columns in (
                    "id, play_token, watch_token, host_key, version, links_version FROM tables",
                    "table_id, version, operation FROM changes",
                    "* FROM secrets",
                )
            ]

    load_dump(DUMP, url)
    before = kept()
    open_database(url).dispose()
    assert kept() == before


def test_a_table_that_cannot_be_converted_is_named_and_nothing_is_changed(url):
    load_dump(DUMP, url)
    with outsider(url) as sql:
        last = sql("SELECT max(id) FROM tables").scalar()
        sql(f"UPDATE games SET seats = '7' WHERE table_id = '{last}'")
        rounds = sql("SELECT count(posted) FROM rounds").scalar()
    with pytest.raises(UnusableDatabaseError, match=f"table {last}.* games › 1 › seats"):
        open_database(url)
    with outsider(url) as sql:
        assert sql("SELECT version_num FROM alembic_version").scalar() == "1"
        assert sql("SELECT count(posted) FROM rounds").scalar() == rounds


def test_saves_that_were_waiting_on_phones_arrive_exactly_once(url):
    app = upgraded(url)
    for kind, saves in (("unsent", 1), ("unanswered", 0)):
        waiting = EXPECTED["waiting"][kind]
        old = TABLES[waiting["table"]]
        for _ in range(2):
            answer = app.test_client().post(
                waiting["path"], data=waiting["fields"], headers={"Accept": "application/json"}
            )
            assert [*answer.json["revisions"].values()] == [waiting["answer"]["revision"]]
        state = table_at(app, old["play"]).state
        assert (state["totals"], state["version"]) == (waiting["totals"], old["version"] + saves)
