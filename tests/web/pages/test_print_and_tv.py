from dataclasses import replace

import pytest

from scorekeeper.web import create_app
from tests.web.visitors import LEGAL, Visitor


def test_the_big_screen_never_shows_the_play_link(new_table):
    table = new_table(LEGAL)
    page = table.open("/big-screen")
    assert page.path == f"{table.watch}/big-screen"
    assert table.play.rpartition("/")[2] not in page.html


def test_the_printed_scorecard_has_running_totals_and_names_open_rounds(new_table):
    table = new_table(LEGAL, "Ann total: -30 | away: Bob", "Ann total: 1")
    text = table.open(table.game_path("print")).text
    assert "Ann −7 507 to go Bob 30 470 to go 1 +23 23 +30 out 30 2 −30 −7 away 30" in text
    assert "not counted: round 3" in text


@pytest.mark.parametrize(
    ("host_name", "offered"),
    [("Grans-Laptop", True), ("grans-laptop.fritz.box", True), ("localhost", False), ("", False)],
)
def test_the_card_offers_the_computers_name(new_table, visitor, monkeypatch, host_name, offered):
    monkeypatch.setattr("socket.gethostname", lambda: host_name)
    monkeypatch.setattr("scorekeeper.server.local_name._bonjour_name", lambda: "")
    table = new_table()
    html = visitor.client.get(f"{table.play}/card", base_url="http://lan.test:8501").text
    assert f"http://lan.test:8501{table.play}" in html
    assert (f"http://grans-laptop.local:8501{table.play}" in html) == (".local" in html) == offered
    assert visitor.get(f"{table.watch}/card").status == 403


def test_a_public_url_is_the_only_address_on_the_card(app, new_table):
    public = create_app(replace(app.extensions["site"].settings, public_url="https://lan.test"))
    table = new_table()
    text = Visitor(public).get(f"{table.play}/card").text
    assert f"https://lan.test{table.play}" in text
    assert ".local" not in text
