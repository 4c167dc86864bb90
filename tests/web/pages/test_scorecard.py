import gzip
import json

import pytest

from scorekeeper.rummy import scoring
from scorekeeper.services.store import Store
from scorekeeper.web.live import feed
from tests.web.visitors import LEGAL, ON_BOTH_DATABASES, STRAY, Visitor


@pytest.mark.parametrize(
    ("rounds", "header", "phrases"),
    [
        (
            ["Ann total: -20 | Bob total: 35"],
            {},
            ["Round 2 · Bob deals 13 each", "Ann −20 520 to go Bob 35 465 to go"],
        ),
        (["Ann total: 5"], {"players": 3}, ["Ann deals 7 each", "5 to enter to enter"]),
        (["Ann total: 500 | Bob total: 35"], {}, ["Ann wins!", "Rematch"]),
        (
            ["Ann total: 1 | Bob total: 2 | Cal total: 3 | Dee total: 4"],
            {"players": 4, "partners": "yes"},
            ["Ann & Cal 4 496 to go Bob & Dee 6 494 to go 1 +1 +3 4 +2 +4 6"],
        ),
        (
            ["Ann total: 50 | Bob total: 5 | Cal total: 0"],
            {"players": 3, "rules": "contract"},
            ["Contract: ", "Ann 50 Bob 5 Cal 0", "6 rounds to go"],
        ),
    ],
)
def test_the_race(new_table, rounds, header, phrases):
    text = new_table(*rounds, **header).open().text
    for phrase in phrases:
        assert phrase in text


def test_no_winner_is_named_while_an_earlier_round_is_open(new_table):
    table = new_table("Ann total: 5")
    assert table.put(2, "Ann total: 600 | Bob total: 0").json["winners"] == []
    assert "wins" not in table.open().text
    assert table.put(1, "Bob total: 5").json["winners"] == ["Ann"]
    assert "Ann wins" in table.open().text


def test_a_browser_remembers_its_seat(new_table, visitor):
    table = new_table()
    visitor.get(table.play).submit("/seat", person=table.ids["Bob"])
    page = visitor.get(table.play)
    assert "Who are you?" not in page.text
    assert f"{table.round_path()}/enter?player={table.ids['Bob']}" in page.links
    assert "Who are you?" in table.open().text


def test_showing_a_game_never_scores_it_again(twin, new_table, monkeypatch):
    table = new_table(LEGAL, STRAY, "Ann table: 2S 3S 4S")
    before = table.state
    monkeypatch.setattr(scoring, "_count", None)  # Every way of scoring goes through this.
    paths = [table.play + page for page in ("", "/controls", "/events", "/history")]
    paths += [table.watch, f"{table.api}/sheet", "/", *map(table.round_path, (1, 2, 3))]
    visitor = Visitor(twin)
    assert {visitor.get(path).status for path in paths} == {200}
    assert table.state == before
    with pytest.raises(TypeError):
        table.put(3, "Bob hand: 9D")


def test_a_scorecard_is_rendered_once_for_each_version(new_table, visitor, monkeypatch):
    table, rendered, render = new_table(), [], feed.live_scorecard_values
    monkeypatch.setattr(
        feed, "live_scorecard_values", lambda *given: rendered.append(1) or render(*given)
    )
    for total in (1, 2):
        table.put(1, f"Ann total: {total}")
        for path in (table.play, table.watch, f"{table.watch}/events"):
            visitor.get(path)
    assert len(rendered) == 2


def test_a_plain_wsgi_server_answers_a_stream_with_one_snapshot(new_table, visitor):
    answer = visitor.client.get(f"{new_table(LEGAL).watch}/events")
    assert answer.mimetype == "text/event-stream"
    assert answer.text.startswith("retry: 1000\nid: 1\ndata: ")
    assert "477 to go" in answer.text


def test_only_players_streams_bring_facts_and_those_are_a_named_event(new_table, visitor):
    table = new_table("Ann hand: 4D")
    facts, scorecard, _ = visitor.client.get(f"{table.play}/events").text.split("\n\n")
    name, data = facts.splitlines()[1:]
    sent = json.loads(data.removeprefix("data: "))
    assert name == "event: facts"
    assert sent["rounds"][sent["current"]]["players"][0]["cards"]["hand"] == ["4D"]
    assert visitor.client.get(f"{table.watch}/events").text == f"retry: 1000\n{scorecard}\n\n"


def test_a_shared_phone_is_not_asked_again(new_table, visitor):
    table = new_table()
    visitor.get(table.play).tap("We share this phone")
    assert "Who are you?" not in visitor.get(table.play).text


@ON_BOTH_DATABASES
def test_a_confirmation_is_only_for_whoever_made_the_change(new_table):
    table = new_table("Bob table: KS KD KC")
    assert "Round 1 checked. Ann −4 Undo" in table.enter("Ann", hand="4D").text
    assert "Undo" not in table.open().text + table.open("?did=0").text + table.open("?did=%00").text


def test_the_kept_page_is_packed_only_for_those_who_can_unpack_it(new_table):
    table = new_table("Ann total: 47 | Bob total: 5")
    for accepted in ("gzip, deflate", "identity", "gzip"):
        answer = table.app.test_client().get(table.play, headers={"Accept-Encoding": accepted})
        is_packed = accepted != "identity"
        assert answer.content_encoding == ("gzip" if is_packed else None)
        assert b"453 to go" in (gzip.decompress(answer.data) if is_packed else answer.data)


def test_a_saved_game_reaches_the_scorecard_as_it_was_stored_without_being_read(
    new_table, monkeypatch
):
    table = new_table("Ann total: 1 | Bob total: 2", "Ann total: 10 | Bob total: 20")
    assert "+10 11 +20 22" in table.open().text
    with monkeypatch.context() as patch:
        patch.setattr(Store, "reading", None)
        table.put(1, "Ann total: 100\nAnn adjust: -3 misdeal")
        assert "+97 with −3 penalty 97 +2 2 2 +10 107 +20 22" in table.open().text
    with table.reading() as ledger:
        assert (table.version, table.game) == (ledger.row.version, ledger.game())
