import sqlite3
from contextlib import closing
from itertools import combinations

import pytest

from scorekeeper.config import Settings
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.services.tables import owner_key
from scorekeeper.web import create_app
from tests.sheets import PLAYERS
from tests.web.visitors import ON_BOTH_DATABASES, Visitor


def set_up(visitor, names=PLAYERS[:2], typed=(), **choices):
    return visitor.get("/new").submit("/new", typed, name=list(names), **choices)


def sheet_of(page):
    return page.visitor.client.get(page.path.replace("/play/", "/api/tables/") + "/sheet").text


def test_one_screen_starts_a_game(visitor):
    page = visitor.get("/").submit(
        "/new", {"option-target": "300"}, name=[" Ann ", "", "Mary Jo"], house="jokers"
    )
    assert sheet_of(page) == "rules: standard + jokers\noption target: 300\nplayers: Ann, Mary Jo\n"


@pytest.mark.parametrize("game", GAMES)
def test_every_game_starts_with_its_own_options(visitor, game):
    page = set_up(visitor, PLAYERS[: 2 if game.startswith("gin") else 4], game=game)
    assert sheet_of(page).startswith(f"rules: {game}\nplayers: ")
    assert visitor.get(f"{page.path}/rules").status == 200


@pytest.mark.parametrize(
    ("names", "typed", "reason"),
    [
        (["Ann"], {}, "2 to 8 players"),
        (["Ann", "ann"], {}, "Two players are called"),
        (["Ann", "Bob, Jr"], {}, "cannot be a name"),
        (["Ann", "Bob"], {"option-target": "lots"}, "lots"),
        (
            ["Ann", "Bob", "Cal"],
            {"option-partners": "yes", "house": ["jokers", "partners"]},
            "artners",
        ),
        (["Ann", "Bob"], {"house": ["ace-values", "ace-1-11"]}, "Switch one of them off"),
    ],
)
def test_a_refused_set_up_says_why_and_keeps_what_was_typed(visitor, names, typed, reason):
    typed = {"game": "pagat", "house": "jokers", "option-target": "300", **typed}
    page = set_up(visitor, names, typed)
    assert page.status == 422
    assert reason in page.text.partition("Who is playing?")[0]
    assert page.fields("/new").items() >= typed.items()
    assert page.fields("/new")["name"][: len(names)] == names


def test_any_two_house_rules_leave_a_form_to_mend(visitor):
    for pair in combinations(HOUSE_RULES, 2):
        answer = visitor.client.post("/new", data={"name": "Ann", "house": list(pair)})
        assert 'value="Ann"' in answer.text, pair


def test_changing_the_game_keeps_only_the_options_that_were_changed(visitor):
    fields = visitor.get("/new").fields("/new") | {"game": "5000", "option-hand_ace": "3"}
    choices = visitor.post("/rule-choices", fields).html
    assert 'name="option-target" value="5000"' in choices
    assert 'name="option-hand_ace" value="3"' in choices


def test_home_lists_only_this_browsers_tables(app, visitor, new_table):
    own, joined, watched, _ = set_up(visitor), new_table(), new_table(), new_table()
    for path in (joined.play, joined.watch, watched.watch):
        visitor.get(path)
    assert set(visitor.get("/").links) == {own.path, joined.play, watched.watch, "/new", "/referee"}
    assert Visitor(app).get("/").links == ["/referee", "/import"]


@ON_BOTH_DATABASES
def test_the_owner_link_lists_every_table(app, visitor, new_table):
    tables, key = [new_table(), new_table()], owner_key(app.extensions["site"].store)
    assert visitor.get(f"/owner/{key[:-1]}").status == 404
    assert visitor.get(f"/owner/{key}").links[:2] == [tables[1].play, tables[0].play]


def test_healthz_follows_the_database(tmp_path):
    client = create_app(Settings(data_dir=str(tmp_path))).test_client()
    assert client.get("/healthz").status_code == 200
    with closing(sqlite3.connect(tmp_path / "scorekeeper.db")) as database:
        database.execute("DROP TABLE secrets")
    assert client.get("/healthz").status_code == 503


@ON_BOTH_DATABASES
def test_a_double_tap_on_start_makes_one_table_and_a_changed_form_another(visitor):
    page = visitor.get("/new")
    first, second, other = (page.tap("Start", name=["Ann", name]) for name in ("Bob", "Bob", "Cal"))
    assert first.path == second.path != other.path
    assert sum("/play/" in link for link in visitor.get("/").links) == 2
    assert set_up(visitor).path != first.path
