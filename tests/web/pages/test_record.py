import re
from datetime import datetime
from urllib.parse import urlencode

import pytest

from scorekeeper.rummy import scoring
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Action
from scorekeeper.services.statistics import Lead
from scorekeeper.web.record.lead_chart import lead_chart
from tests.sheets import rules_of
from tests.web.visitors import LEGAL, ON_BOTH_DATABASES, WON, Visitor, assert_sound, imported


@pytest.fixture
def table(new_table):
    """Ann has won from 7 behind, and the rematch has begun."""
    table = new_table(LEGAL, "Ann total: 490 | Bob total: -15")
    table.first = table.game
    table.page = f"/record/{table.first.id}"
    table.open().submit("/rematch")
    return table


@ON_BOTH_DATABASES
def test_the_record_lists_games_and_statistics(table, visitor):
    page = visitor.get(f"{table.watch}/record")
    for phrase in (
        "1 of 1",
        "Being played",
        "Ann won",
        "Ann 1 – 0 Bob",
        "Best round 490 Ann",
        "Worst round −15 Bob",
        "Biggest comeback 7 Ann",
        "Ann 2 256.5 490 23",
    ):
        assert phrase in page.text
    assert table.watch + table.page in page.links


def test_a_rename_carries_through_the_record(table):
    table.seating("rename", "Ann", name="Annie")
    assert "Annie 1 – 0 Bob" in table.open("/record").text


def test_a_past_game_opens_to_its_sums_and_watchers_get_no_forms(table, visitor):
    page = visitor.get(table.watch + table.page)
    assert "Ann wins! By 498 points in 2 rounds, from 7 behind." in page.text
    assert not page.forms
    first_round = f"rounds/{table.first.id}-1"
    assert first_round in page.links
    assert f'<base href="{table.watch}/">' in page.html
    assert "Every meld was checked" in visitor.get(f"{table.watch}/{first_round}").text


def test_a_note_is_saved_refused_when_too_long_and_removed(table):
    table.open(table.page).submit("/note", note="  Christmas at <b>Gran’s ")
    assert "Christmas at <b>Gran’s" in table.open("/record").text
    refused = table.open(table.page).submit("/note", note="x" * 201)
    assert (refused.status, refused.fields("/note")["note"]) == (409, "x" * 201)
    assert "x" * 200 in refused.submit("/note", note="x" * 200).text
    assert "xxx" not in table.open(table.page).submit("/note", note="").text


def test_a_deleted_game_leaves_the_record(table):
    table.open(table.page).submit("/delete")
    text = table.open("/record").text
    assert "Ann won" not in text
    assert "Best round" not in text
    assert table.open(table.page).status == 404


def test_reading_never_scores_a_round_again(table, twin, monkeypatch):
    monkeypatch.setattr(scoring, "_count", None)
    paths = ("/record", table.page, f"/games/{table.first.id}/print", "/big-screen", "/card")
    assert {Visitor(twin).get(table.play + path).status for path in paths} == {200}


def test_a_starting_score_is_no_ones_best_round(new_table):
    table = new_table("Ann total: 10 | Ann adjust: 200 Starting score | Bob total: 35")
    table.seating("join", name="Cal", score="300")
    table.put(2, "Ann total: 1 | Bob total: 1 | Cal total: 1")
    assert "Best round 35 Bob" in table.open("/record").text


def set_tally(table, page=None, **won):
    typed = {f"won-{table.ids[name]}": text for name, text in won.items()}
    return (page or table.open("/tally")).submit("/tally", typed)


def test_the_opening_tally_counts_in_games_won_and_in_nothing_else(app, table, visitor):
    page = set_tally(table, Ann="398", Bob=" 1,412 ").text
    for phrase in (
        "Set the earlier wins: Ann 398, Bob 1,412",
        "Bob 1,412 1,412 before, and 0 of 1 since Ann 399 398 before, and 1 of 1 since In a row: 1 now, 1 at best",
        "Ann 1 – 0 Bob",
        "so far Ann 1 of 1 game",
    ):
        assert phrase in page
    assert "Games won: Ann 399 · Bob 1,412" in visitor.get(table.watch).text
    assert "412" not in table.open(f"/record?with={table.ids['Bob']}").text
    assert "Bob 1,412" in imported(app, table.download()).open().text
    assert visitor.get(f"{table.watch}/tally").status == 403
    table.undo()
    assert "Games won: Ann 1" in table.open().text


@pytest.mark.parametrize("typed", ["many", "-3", "2.5", "99999999999"])
def test_a_bad_tally_is_named_and_kept(table, typed):
    page = set_tally(table, Ann="412", Bob=typed)
    assert (page.status, "Bob: " in page.text) == (422, True)
    assert [*page.fields("/tally").values()][-2:] == ["412", typed]


def test_a_stale_tally_wipes_out_nothing(table):
    stale = table.open("/tally")
    set_tally(table, Ann="412")
    assert "changed after your page was shown" in set_tally(table, stale, Bob="398").text
    assert re.search("Games won: Ann 413 [^·]", table.open().text)


def test_the_series_counts_a_game_while_it_is_won(new_table):
    table = new_table(LEGAL)
    assert "Games won" not in table.open().text
    table.put(2, WON)
    for path in ("", "/big-screen"):
        assert "in 2 rounds, from 7 behind. Games won: Ann 1" in table.open(path).text
    table.put(3, "Ann total: 5")
    assert "Games won" not in table.open().text
    assert "1 of 1" not in table.open("/record").text


@pytest.fixture
def years(new_table):
    """Ann wins 12 in 2018 and Bob 3 of Pagat in 2019. Cal wins one that has no date."""
    table = new_table(players=3)
    ann, bob, cal = table.game.seats
    played = [(2019, "pagat", bob, ann)] * 3 + [(2018, "standard", ann, bob)] * 12
    played += [(None, "standard", cal, ann)]

    def work(ledger):
        for number, (year, rules, *seats) in enumerate(played):
            day = year and datetime(year, 1, number + 1, 12).astimezone()
            scores = dict(zip(seats, (500 + number, 7), strict=True))
            game = Game(
                rules_of(rules), tuple(seats), f"g{number}", day, starts=scores, stopped=True
            )
            ledger.add(game, behind=True)
        return Action("imported", (ann, bob))

    table.author().change(work)
    return table


def test_the_record_has_streaks_champions_and_the_lead(years):
    text = years.open("/record").text
    for phrase in (
        "Ann 12 of 16 In a row: 0 now, 12 at best Bob 3 of 15 In a row: 3 now, 3 at best",
        "Ann leads Bob by 9 games",
        "Champions 2019 Bob 3 of 3 games 2018 Ann 12 of 12 games Games",
    ):
        assert phrase in text
    assert_sound(years)


@pytest.mark.parametrize(
    ("year", "game", "people", "phrase"),
    [
        ("2019", "", [], "By points Bob 3 of 3"),
        ("0", "", [], "By points Cal 1 of 1"),
        ("", "pagat.melds.none.no.highest", [], "By points Bob 3 of 3"),
        ("", "", ["Ann", "Cal"], "By points Cal 1 of 1"),
        ("2018", "", ["Cal"], "No finished game fits"),
        ("nonsense", "\0", [], "No finished game fits"),
    ],
)
def test_the_record_is_narrowed(years, visitor, year, game, people, phrase):
    choice = {"year": year, "game": game, "with": [years.ids[name] for name in people]}
    assert phrase in visitor.get(f"{years.watch}/record?{urlencode(choice, doseq=True)}").text


def test_the_label_of_a_year_that_has_just_begun_stands_at_the_end_of_the_lead():
    lead = Lead("ann", "bob", list(range(21)), [2018] * 17 + [2019] * 2 + [2026])
    assert lead_chart(lead).years == [(2018, 0), (2026, 100)]


def test_the_pages_of_a_narrowed_list_show_each_game_once_and_latest_first(years):
    first = years.open("/record?year=2018")
    (earlier,) = (link for link in first.links if "page=2" in link)
    links = [*first.links, *years.open(earlier).links]
    assert [link.rpartition("/g")[2] for link in links if "/record/g" in link] == [*map(str, range(14, 2, -1))]  # fmt: skip
    assert "No date" in years.open("/record?page=99").text


@pytest.mark.parametrize("typed", ["-20", "lots"])
def test_a_tally_that_is_no_count_is_refused_by_name(new_table, typed):
    table = new_table()
    page = table.open("/tally").tap("Save the wins", **{f"won-{table.ids['Ann']}": typed})
    assert (page.status, f"Ann: “{typed}” is not a number of games." in page.text) == (422, True)
