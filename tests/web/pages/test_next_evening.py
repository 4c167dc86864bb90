"""Coming back another day: home, a new table, unfinished games, names and the record's periods."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from scorekeeper.rummy.game.changes import Action
from scorekeeper.services import record
from scorekeeper.storage.rows import now
from tests.web.visitors import LEGAL, ON_BOTH_DATABASES, WON, Table, Visitor, assert_sound, imported


def start_next(table, *names, **fields):
    """Gives the id of the game that is left."""
    left = table.game.id
    table.open(table.game_path("next")).tap("Start", name=list(names or table.seats), **fields)
    return left


def test_home_continues_the_table_last_played_at(visitor, new_table):
    first, second = new_table(LEGAL), new_table(players=3)
    visitor.get(first.play), visitor.get(second.play)
    first.put(2, "Ann total: 100 | Bob total: 5")
    page = visitor.get("/")
    assert re.findall(r'primary[^>]*href="(.*?)"', page.html) == [first.play]
    assert "Continue Ann 123 · Bob 35" in page.text
    assert second.play in page.links


def test_a_new_table_offers_the_known_names_and_the_last_rules(visitor, new_table):
    last = new_table(rules="pagat + partners", players=4, target=300)
    last.open("/rules/settle").tap("Write it down", text="Misdeal", points="10")
    visitor.get(last.play)
    page = visitor.get("/new")
    assert re.findall(r'checkbox" name="name" value="(\w+)', page.html) == [*last.seats]
    (same,) = (link for link in page.links if "like=" in link)
    new = Table.shown_on(visitor.get(same).tap("Start"))
    assert (new.seats, new.game.rules) == (last.seats, last.game.rules)
    assert (new.play != last.play, new.current.table.house_points) == (True, {"Misdeal": -10})
    assert "Ann" not in Visitor(last.app).get(same).html


@pytest.mark.parametrize(("game", "points"), [("standard", -25), ("contract", 25)])
def test_set_up_takes_a_house_rule_with_points(visitor, game, points):
    page = visitor.get("/new").tap("Start", name=["Ann", "Bob"], game=game, points="25")
    assert (page.status, page.fields("/new")["points"]) == (422, "25")
    table = Table.shown_on(page.tap("Start", text="Misdeal"))
    start_next(table, text="Peeking", points="5")
    assert table.current.table.house_points == {"Misdeal": points, "Peeking": points // 5}


@ON_BOTH_DATABASES
def test_an_unfinished_game_waits_in_the_record_and_is_resumed_from_its_page(app, new_table):
    table = new_table(LEGAL)
    said = "(Bob 30 · Ann 23) will stay in the record as not finished"
    assert said in re.sub(r"(?<=\() | (?=\))", "", table.open(table.game_path("next")).text)
    left = start_next(table)
    table.put(1, "Ann total: 1 | Bob total: 2")
    page = table.open(f"/record/{left}")
    assert "Resumed the game" in page.tap("Resume").text
    page.tap("Resume")
    assert (table.totals, table.version) == ((23, 30), 4)
    for each in (table, imported(app, table.download())):
        each.undo()
        assert each.totals == (1, 2)
        each.undo()
        assert each.totals == (23, 30)
    assert_sound(table)


def test_an_unfinished_game_is_stopped_from_its_page(new_table):
    table = new_table(LEGAL, "Ann total: 90")
    left = start_next(table)
    stale = table.open(f"/record/{left}")
    page = stale.tap("Stop it: the leader wins").tap("Stop without it")
    assert ("Bob wins" in page.text, table.game.id != left) == (True, True)
    assert "finished meanwhile" in stale.tap("Resume").text


def test_a_starting_score_can_be_edited(new_table):
    table = new_table(LEGAL)
    table.seating("join", name="Cal", score="400")
    field = f"start-{table.ids['Cal']}"
    refused = table.open(table.game_path("starts")).tap("Save the scores", typed={field: "4o"})
    assert "Cal: “4o” is not a whole number" in refused.text
    assert "Cal from 400 to −40" in refused.tap("Save the scores", typed={field: "-40"}).text
    assert table.totals == (23, 30, -40)


@ON_BOTH_DATABASES
def test_two_spellings_become_one_person_until_that_is_undone(new_table):
    table = new_table("Ann total: 5 | Bob total: 510")
    ann, bob = table.ids.values()
    table.open("/tally").tap("Save the wins", typed={f"won-{bob}": "10"})
    first = start_next(table, "Ann", "Bobby")
    bobby = table.ids["Bobby"]
    table.put(1, "Ann total: 7 | Bobby total: 520")
    assert "they are two people" in table.open("/names").tap("Merge", person=ann, into=bob).text

    table.open("/names").tap("Merge", person=bobby, into=bob)
    text = table.open("/record").text
    assert ("Bob 12" in text, "Bob 2 – 0 Ann" in text, "Bobby" in text) == (True, True, False)
    assert "Bob 1,030 in 2 games" in table.open("/record?by=points").text
    assert "Games won: Bob 12" in table.open().text
    assert_sound(table)
    table.open().tap("Rematch")
    assert "Two players are called Bob" in table.seating("join", name="bob").text

    table.seating("rename", "Bob", name="Robert")
    assert "Robert wins" in table.open(f"/record/{first}").text
    table.undo()
    table.undo(5)
    assert "Bob 11" in table.open("/record").text
    table.seating("join", name="Bob")
    assert table.seats == ("Ann", "Bobby", "Bob")
    assert not table.can_undo(9)


def test_someone_who_is_only_in_past_games_can_be_renamed(new_table):
    table = new_table(WON)
    ann = table.ids["Ann"]
    first = start_next(table, "Bob", "Cal")
    assert "Renamed Ann to Anne" in table.open("/names").tap("Rename", person=ann, name="Anne").text
    assert "Anne wins" in table.open(f"/record/{first}").text


def test_an_undone_join_frees_the_name(new_table):
    table = new_table(LEGAL)
    table.seating("join", name="cal")
    table.undo()
    assert "cal had won" not in table.open("/tally").text
    table.seating("join", name="Cal")
    assert table.seats == ("Ann", "Bob", "Cal")
    table.undo()
    table.seating("rename", "Bob", name="Cal")
    assert table.seats == ("Ann", "Cal")
    assert_sound(table)


def test_a_refusal_shows_in_its_form_with_what_was_typed(new_table):
    table = new_table(LEGAL)
    pages = {
        "Cal": table.seating("join", name="Cal", score="lots"),
        "bob": table.seating("rename", "Ann", name="bob"),
        "Peeked": table.open(table.round_path()).tap("Add", points="ten", reason="Peeked"),
        "Misdeal": table.open("/rules/settle").tap("Write it down", text="Misdeal", points="x"),
    }
    for typed, page in pages.items():
        (form,) = (it for it in re.findall("(?s)<form.*?</form>", page.html) if '"alert"' in it)
        assert (page.status >= 400, bool(re.search(f'[">]{typed}["<]', form))) == (True, True)


def test_a_refusal_about_what_has_gone_shows_on_the_history(new_table):
    table = new_table(LEGAL, LEGAL)
    page = table.open(table.round_path())
    page.tap("Delete this round")
    answer = page.tap("Add", points="5")
    assert (answer.status, "That round is gone" in answer.text) == (404, True)
    assert answer.offers("Undo")


@ON_BOTH_DATABASES
def test_the_record_has_tonight_this_month_and_this_year(new_table, monkeypatch):
    table = new_table()

    def dated(game, days):
        return replace(game, date=now() - timedelta(days=days)), Action("noted")

    table.author().change_game(table.game.id, lambda game: dated(game, 800))
    table.put(1, WON)  # Begun long ago, and played tonight.
    start_next(table)
    table.put(1, "Ann total: -600 | Bob total: 505")
    start_next(table, game="contract")
    table.put(1, "Ann total: 0 | Bob total: 30")

    def shown(label):
        html = table.open("/record").html
        (link,) = re.findall(f'href="([^"]*)"[^>]*>{label}<', html)
        return table.open(link)

    assert "3 games since" in shown("Tonight").text
    assert "2 games since" in shown("This month").text
    assert "2 games since" in shown("This year").text
    points = "Bob 525 in 2 games Ann −90 in 2 games In games where the lowest total wins: Ann 0 in"
    assert points in shown("By points").text
    monkeypatch.setattr(record, "now", lambda: now() + timedelta(hours=13))
    assert "0 games" in shown("Tonight").text


def test_an_imported_day_is_not_left_to_the_readers_time_zone(app):
    table = imported(app, b"Date,Ann,Bob\n2019-12-31,510,20\n2020-01-05,30,505\n")
    page = table.open("/record")
    assert ("31 Dec 2019" in page.text, "<time" in page.html) == (True, False)
    table.open().tap("Rematch")
    assert "<time" in table.open("/record").html


def test_rules_chosen_by_plain_questions_are_our_rules(visitor):
    answers = {"answer-low_ace": "5", "answer-pips": "fives"}
    table = Table.shown_on(visitor.get("/new").tap("Start", typed=answers, name=["Ann", "Bob"]))
    assert "Our rules for Rummy 500" in table.open("/rules").text
    assert "Math Experts" not in table.open("/rules").text + table.open("/how-to-play").text
