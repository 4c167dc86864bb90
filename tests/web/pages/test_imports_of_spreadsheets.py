import io
import re
from datetime import date, timedelta

import pytest

from scorekeeper.formats.spreadsheet.dates import local_day
from scorekeeper.storage.rows import now
from scorekeeper.web.imports import routes as imports
from tests.sheets import sheet_text
from tests.spreadsheets import xlsx
from tests.web.visitors import LEGAL, WON, Table, Visitor, assert_sound, imported, preview

RESULTS = b"Date,Ann,Bob\n2019-03-09,410,505\n2019-03-02,515,340\n2019-03-02,520,100\n"
IN_ORDER = [("2019-03-02", 520, 100), ("2019-03-02", 515, 340), ("2019-03-09", 410, 505)]
REFRESH = "Update the preview"


def into(table, data):
    return preview(table.app, data, f"{table.play}/import")


def record(table):
    with table.reading() as ledger:
        games = [game for game in ledger.outcomes() if game.winners]
    return [(str(local_day(it.date)), *(each.total for each in it.standings)) for it in games]


def field(page, start):
    return next(name for name in page.fields("/import") if name.startswith(start))


def test_games_make_a_new_table_in_date_order_with_the_latest_on_the_scorecard(app):
    table = imported(app, RESULTS)
    assert (record(table), table.state["winners"]) == (IN_ORDER, ["Bob"])
    assert "Imported 3 games" in table.open("/history").text
    assert_sound(table)


@pytest.mark.parametrize("rounds", [[], [LEGAL]], ids=["fresh", "under way"])
def test_games_go_into_the_record_once_and_one_undo_takes_them_all_back(new_table, rounds):
    table = new_table(*rounds)
    playing, page = table.game, into(table, RESULTS)
    assert (table.version, "3 games" in page.text) == (1, True)
    done, again = page.submit("/import"), page.submit("/import")
    assert (done.path, again.path) == (f"{table.play}/record",) * 2
    assert (record(table), table.game, table.version) == (IN_ORDER, playing, 2)
    undone = done.tap("Undo")
    assert (record(table), table.game) == ([], playing)
    undone.tap("Redo")
    assert record(table) == IN_ORDER
    assert_sound(table)


@pytest.mark.parametrize(("rounds", "totals"), [([WON], (45, 65)), ([LEGAL], (23, 30))])
def test_an_unfinished_last_game_is_taken_up_unless_another_is_in_progress(new_table, rounds, totals):  # fmt: skip
    table = new_table(*rounds)
    rows = "2019-03-02,1,300,200\n,2,215,140\n2019-03-09,1,35,20\n,2,10,45"
    into(table, f"Date,Round,Ann,Bob\n{rows}".encode()).submit("/import")
    assert (table.totals, record(table)[0]) == (totals, ("2019-03-02", 515, 340))


def test_only_a_game_that_comes_alone_is_dated_today(app):
    assert local_day(imported(app, b"Ann,Bob\n5,6").game.date) == local_day(now())
    table = imported(app, b"Game,Ann,Bob\n1,515,340\n2,410,505")
    assert (table.game.date, table.totals) == (None, (410, 505))
    assert table.download(table.game_path("export.txt")).startswith(b"# Rummy 500.\n")
    assert b"1,No date,Ann,515" in table.download("/games/export.csv")


def test_the_same_games_again_are_warned_of_and_only_new_ones_are_taken(new_table):
    table = new_table()
    page = into(table, RESULTS)
    assert "already" not in page.text
    page.submit("/import")
    assert "These games are already in the record" in into(table, RESULTS).text
    longer = into(table, RESULTS.replace(b"Ann", b"ANN") + b"2019-02-01,515,340\n")
    assert "3 of these games are already in the record" in longer.text
    longer.submit("/import")
    assert record(table) == [("2019-02-01", 515, 340), *IN_ORDER]
    longer.submit("/import", skip_repeats="no")
    assert len(record(table)) == 8


@pytest.mark.parametrize("data", [RESULTS, sheet_text(WON).encode()], ids=["cells", "scoresheet"])
def test_games_that_another_phone_has_just_imported_are_warned_of(new_table, data):
    table = new_table()
    first, second = into(table, data), into(table, data)
    first.submit("/import")
    once, warning = record(table), second.submit("/import")
    assert (warning.status, "already in the record" in warning.text) == (422, True)
    assert record(table) == once
    warning.submit("/import")
    assert len(record(table)) == 2 * len(once)


def test_a_new_name_is_pointed_out_and_its_games_are_known_again_once_matched(new_table):
    table, data = new_table(), RESULTS.replace(b"Ann", b"Annie")
    page = into(table, data)
    assert "New to this table: Annie" in page.text
    page.submit("/import", {field(page, "name-"): "Ann"})
    assert "These games are already in the record" in into(table, data).text
    assert "already" not in into(table, data.replace(b"2019", b"2018")).text
    assert "already" not in into(table, RESULTS.replace(b"Ann,Bob", b"Bob,Ann")).text


def test_a_scoresheet_again_is_warned_of_until_its_import_is_undone(new_table):
    table, data = new_table(), sheet_text(WON).encode()
    into(table, data).submit("/import")
    assert "already in the record" in into(table, data).text
    table.undo()
    assert "already in the record" not in into(table, data).text


def test_a_doubt_is_shown_before_anything_is_stored_and_its_answer_counts(app):
    data = b"Date,Ann,Bob\n02/03/2019,515,340"
    page = Visitor(app).post("/import", {"file": (io.BytesIO(data), "a"), "confirm": "1"})
    assert (page.status, "which day is “02/03/2019”?" in page.text) == (422, True)
    for order, day in [("day_first", "2019-03-02"), ("month_first", "2019-02-03")]:
        table = Table.shown_on(page.submit("/import", {"date-order": order}))
        assert record(table) == [(day, 515, 340)]


def test_changed_roles_add_up_from_one_preview_to_the_next(app):
    page = preview(app, b"Ann,Bob,Cal\n35,20,15\n10,45,60\n5,50,-5")
    page = page.tap(REFRESH, typed={field(page, "column-C"): "ignore"})
    page = page.tap(REFRESH, typed={"row-0-A4": "ignore"})
    assert "Ann 45 Bob 65 Today" in page.text
    assert Table.shown_on(page.submit("/import")).state["totals"] == {"Ann": 45, "Bob": 65}


def test_a_refusal_shows_the_grid_so_that_a_role_can_mend_it(app):
    page = preview(app, xlsx({"Lake": [["Ann", "Bob"], [35, 20], [10, "lost"], [5, 50]]}))
    assert (page.status, "Sheet “Lake”, cell B3: “lost”" in page.text) == (422, True)
    assert page.submit("/import").status == 422
    assert Table.shown_on(page.submit("/import", {"row-0-A3": "ignore"})).totals == (40, 70)


def test_a_name_can_be_matched_to_someone_at_the_table(new_table):
    table = new_table()
    people, page = table.ids, into(table, b"Annie,BOB\n35,20")
    assert "Annie New to this table BOB Known here" in page.text
    assert "Two players are called" in page.submit("/import", {field(page, "name-"): "Bob"}).text
    page.submit("/import", {field(page, "name-"): "ann"})
    assert (table.ids, table.totals) == (people, (35, 20))


def test_pasted_cells_are_read_and_stay_text(app):
    page = Visitor(app).get("/import").tap("Preview", cells="<b>Ann</b>\tBob\r\n35\t20\r\n")
    assert "<b>Ann" not in page.html
    assert Table.shown_on(page.submit("/import")).state["totals"] == {"<b>Ann</b>": 35, "Bob": 20}


def test_a_spreadsheet_that_the_preview_cannot_carry_is_chosen_again(app, monkeypatch):
    monkeypatch.setattr(imports, "_MOST_CARRIED", 10)
    assert "Choose it once more" in preview(app, RESULTS).text
    assert record(imported(app, RESULTS, file=(io.BytesIO(RESULTS), "again"))) == IN_ORDER


def test_five_thousand_games_have_a_small_preview_and_come_back_from_their_export(app):
    rows = (f"{date(2005, 1, 1) + timedelta(n)},{500 + n % 97},{n % 499}" for n in range(5000))
    data = "\n".join(["Date,Ann,Bob", *rows]).encode()
    page = preview(app, data)
    assert len(page.html) < 150_000
    assert "2018-09-09" in page.tap(REFRESH, part="100").text
    table = Table.shown_on(page.submit("/import"))
    twin = imported(app, table.download("/games/export.csv"))
    assert (record(twin), len(record(table))) == (record(table), 5000)


def test_every_export_says_what_it_leaves_out_and_watchers_get_all_games(visitor, new_table):
    table = new_table(WON)
    for path, count in [(f"{table.play}/more", 5), (f"{table.watch}/record/{table.game.id}", 4)]:
        links = re.findall(
            r'<a [^>]*href="([^"]*export[^"]*)" data-download>(.*?)</a>', visitor.get(path).html
        )
        assert [("Leaves out" in text, visitor.client.get(to).status_code) for to, text in links] == [(True, 200)] * count  # fmt: skip


def test_the_preview_opens_with_a_summary(app):
    page = preview(app, RESULTS + b"Average,481,315\n")
    assert "3 games When 2 Mar 2019 to 9 Mar 2019 Wins Ann 2, Bob 1 Numbers 9 of 11 used" in page.text  # fmt: skip
    assert "Left out Row 5, “Average 481 315”: 2 numbers" in page.text


def test_a_guess_that_was_left_alone_is_made_again_after_an_answer(app):
    page = preview(app, b"Ann,Bob\n200,20\n320,10\n510,30\n30,250\n10,400\n40,520")
    assert "2 games" in page.text
    page = page.tap(REFRESH, typed={"meaning": "scores"})
    assert "2 games" not in page.text
    assert "2 games" in page.tap(REFRESH, typed={"meaning": "running"}).text


def test_a_worksheet_can_be_left_out_and_one_named_for_a_year_gives_its_games_that(app):
    rows = [["Game", "Ann", "Bob"], [1, 515, 340], [2, 410, 505]]
    page = preview(app, xlsx({"2019": rows, "2020": rows[:2]}))
    assert "3 games When 2019 to 2020" in page.text
    page = page.tap(REFRESH, typed={"sheet-0": "omit", "sheet-1": "omit"})
    page = page.tap(REFRESH, typed={"sheet-0": "keep"})
    assert re.search("Left out All of sheet “ ?2020", page.text)
    game = Table.shown_on(page.submit("/import")).game
    assert (game.date, game.year) == (None, 2019)


def earlier_wins(table):
    with table.reading() as ledger:
        return {ledger.table.names[it]: won for it, won in ledger.table.tally.items()}


@pytest.mark.parametrize("games", [b"", b"2019-03-02,515,340\n2019-03-09,410,505"])
def test_counts_of_wins_become_earlier_wins_once_and_are_undone_with_the_games(app, new_table, games):  # fmt: skip
    data = b"Date,ann,Bob\nBrought forward,41,39\n" + games if games else b"Year,ann,Bob\n2017,21,30\n2018,20,9"  # fmt: skip
    assert earlier_wins(imported(app, data)) == {"ann": 41, "Bob": 39}
    table = new_table()
    for _ in range(2):
        into(table, data).submit("/import")
        assert (earlier_wins(table), len(record(table))) == ({"Ann": 41, "Bob": 39}, 2 * bool(games))  # fmt: skip
    assert "in place of Bob 39" in into(table, data.replace(b"9\n", b"8\n").replace(b",30", b",31")).text  # fmt: skip
    table.undo()
    assert (earlier_wins(table), record(table)) == ({}, [])


@pytest.mark.parametrize("text", ["Оля,Bob\n35,20", "players: Оля, Bob\nround\nОля total: 35\nBob total: 20"])  # fmt: skip
def test_a_name_from_an_old_code_page_can_be_retyped(app, text):
    page = preview(app, text.encode("cp1251"))
    table = Table.shown_on(page.submit("/import", {field(page, "name-"): "Оля"}))
    assert table.state["totals"] == {"Оля": 35, "Bob": 20}
