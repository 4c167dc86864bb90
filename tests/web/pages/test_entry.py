import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.rummy import scoring
from tests.sheets import PLAYERS
from tests.web.visitors import LEGAL, Visitor, assert_sound, imported

GIN = (
    "Ann hand: AS 2S 3S 7H 7D 7C 9D 10D JD 2C | Bob hand: 4H 5H 6H KS KH KC 2D 4C 6S 8S | out: Ann"
)


def numbers(table, /, **zones):
    """The fields for `total=(35, 20)` and the like, in seat order."""
    return {
        f"{zone}-{person}": value
        for zone, values in zones.items()
        for person, value in zip(table.ids.values(), values, strict=True)
    }


def test_the_round_posts_when_the_last_player_has_typed_their_cards(new_table):
    table = new_table()
    assert table.enter("Ann", table="7s", melds="8-9-10 hearts", hand="4d").path == table.play
    assert (table.state["status"], table.codes) == ("incomplete", {"not_entered"})  # The 7S waits.
    table.enter("Bob", table="4-6S")
    assert table.state["rounds"] == [
        {"status": "ok", "checked": True, "scores": {"Ann": 30, "Bob": 15}, "readings": []}
    ]


def test_coming_back_edits_the_entry(new_table):
    table = new_table("Ann table: 8H 9H 10H | Ann hand: 4D")
    assert table.entry("Ann").fields("/cards")["table"] == "8H 9H 10H"
    table.enter("Ann", hand="5D")
    table.enter("Bob", table="KS KD KC")
    assert (len(table.state["rounds"]), table.totals) == (1, (22, 30))


def test_entering_for_everyone_opens_the_next_missing_player(new_table):
    table = new_table()
    page = table.open(f"{table.round_path()}/enter?all=1&mode=text").submit("/cards", hand="4D")
    assert page.fields("/cards")["player"] == table.ids["Bob"]
    assert page.submit("/cards", table="KS KD KC").path == table.play
    assert table.totals == (-4, 30)


def test_unreadable_cards_are_explained_and_kept(new_table):
    table = new_table()
    page = table.enter("Ann", table="8H 9H 10H", hand="4X")
    assert page.status == 422
    assert "4X" in page.text
    assert table.state["rounds"] == []
    page.submit("/cards", hand="4D")
    assert "Ann table: 8H 9H 10H\nAnn hand: 4D" in table.sheet


def test_a_sum_is_added_up_and_kept_as_typed(new_table):
    table = new_table()
    table.entry(mode="totals").submit("/numbers", numbers(table, total=("30+27 − 19", "-5-5")))
    assert table.totals == (38, -10)
    kept = numbers(table, total=("30 + 27 - 19", "-5 - 5"))
    assert table.entry(mode="totals").fields("/numbers").items() >= kept.items()
    assert_sound(table)
    assert imported(table.app, table.sheet.encode()).sheet == table.sheet


def test_a_sum_for_one_zone_keeps_the_cards_in_the_other(new_table):
    table = new_table(LEGAL)
    table.entry(mode="sums").submit("/numbers", numbers(table, hand=(9, ""), table=("", 40)))
    assert table.totals == (18, 40)
    table.entry(mode="sums").submit("/numbers", numbers(table, table=(50, 40)))
    assert table.totals == (41, 40)


def test_an_error_marks_its_field(new_table):
    table = new_table()
    pages = {
        "hand": table.enter("Ann", table="5-7H", hand="4X"),
        f"total-{table.ids['Bob']}": table.entry(mode="totals").submit(
            "/numbers", numbers(table, total=(5, "2o"))
        ),
    }
    for name, page in pages.items():
        assert re.findall(r'name="([^"]+)"[^>]* aria-invalid="true"', page.html) == [name]


def test_a_plain_form_with_no_cards_asks_before_it_saves(new_table):
    table = new_table("Bob hand: 4D")
    asked = table.enter("Ann")
    assert ("No cards are entered for Ann" in asked.text, table.version) == (True, 1)
    asked.submit("/cards")
    assert table.totals == (0, -4)


def test_a_second_knock_is_refused_once(new_table):
    table = new_table(rules="gin-500")
    ann, bob = table.entry("Ann"), table.entry("Bob")
    ann.submit("/cards", hand="A-10S", knocked="on")
    refused = bob.submit("/cards", hand="A-10H", knocked="on")
    assert (refused.status, "out: Ann" in table.sheet) == (409, True)
    refused.submit("/cards")
    assert "out: Bob" in table.sheet


def test_sums_and_who_went_out(new_table):
    table = new_table()
    table.entry(mode="sums").submit(
        "/numbers", numbers(table, table=(87, 30), hand=("", 90)), out=table.ids["Ann"]
    )
    assert table.totals == (87, -60)
    assert "out: Ann" in table.sheet


def test_an_empty_row_leaves_cards_as_they_are(new_table):
    table = new_table(LEGAL)
    table.entry(mode="totals").submit("/numbers", numbers(table, total=("", 50)))
    assert table.totals == (23, 50)


def test_an_unreadable_number_saves_nobody_and_keeps_the_form(new_table):
    table = new_table()
    typed = numbers(table, total=("35", "2o"))
    page = table.entry(mode="totals").submit("/numbers", typed)
    assert (page.status, table.state["rounds"]) == (422, [])
    assert page.fields("/numbers").items() >= typed.items()


def test_the_way_of_entering_is_remembered_for_each_seat(new_table):
    table = new_table(players=3)
    table.enter("Ann", hand="4D")
    table.entry(mode="sums").submit("/numbers", numbers(table, table=("", 30, "")))
    pages = [table.entry(name, mode="", number=2) for name in PLAYERS[:3]]
    assert "Or write out the melds" in pages[0].text
    assert pages[1].fields("/numbers")["mode"] == "sums"
    asked = table.app.test_client().get(pages[2].path, headers={"Accept": "application/json"})
    assert [player["way"] for player in asked.json["players"]] == ["text", "sums", "keypad"]


def test_a_game_without_cards_offers_only_totals(new_table):
    assert new_table(rules="tally").entry(mode="keypad").fields("/numbers")["mode"] == "totals"


def test_the_wild_rank_is_asked_once_a_round(new_table):
    table = new_table(rules="5000")
    assert table.entry("Ann").submit("/wild", rank=6).fields("/cards")["player"] == table.ids["Ann"]
    assert "Which rank is wild" not in table.entry("Bob").text
    assert "Which rank is wild" in table.entry("Bob", number=2).text


def test_a_knock_can_be_taken_back(new_table):
    table = new_table(GIN, rules="gin-500")
    table.enter("Bob", hand="4H 5H 6H KS KH KC 2D 4C 6S 9S")
    assert "out: Ann" in table.sheet
    table.enter("Ann", knocked=None)
    assert "out: Ann" not in table.sheet


def test_a_preview_finds_the_melds_and_stores_nothing(new_table, visitor):
    table = new_table()
    page = visitor.post(
        f"{table.round_path()}/preview", {"player": table.ids["Ann"], "table": "10H 8H 9H"}
    )
    assert "8♥ 9♥ 10♥ Run, 27" in page.text
    assert (table.state["version"], table.state["rounds"]) == (1, [])


@pytest.mark.parametrize(
    ("cards", "runs"), [("2-9S", 1), ("2-KS AS", 1), ("2-4S 6-8S", 2), ("2-4S 5-7H", 2)]
)
def test_a_long_run_is_shown_whole(new_table, visitor, cards, runs):
    table = new_table()
    page = visitor.post(
        f"{table.round_path()}/preview", {"player": table.ids["Ann"], "table": cards}
    )
    assert page.text.count("Run, ") == runs


def test_the_second_to_edit_an_entry_is_told_and_keeps_theirs(new_table):
    table = new_table(LEGAL)
    first, second = table.entry("Ann"), table.entry("Ann")
    first.submit("/cards", hand="5D")
    refused = second.submit("/cards", hand="6D")
    assert (refused.status, table.totals) == (409, (22, 30))
    assert "5♦" in refused.text
    refused.submit("/cards")
    assert table.totals == (21, 30)


def test_a_stale_keypad_save_learns_the_revision_to_replace(new_table, visitor):
    table = new_table("Bob table: KS KD KC")
    fields = {"player": table.ids["Ann"], "revision": "", "mode": "keypad", "hand": "6D"}
    table.enter("Ann", hand="5D")

    def save(**more):
        return visitor.client.post(
            f"{table.round_path()}/cards",
            data=fields | more,
            headers={"Accept": "application/json"},
        )

    refused = save()
    assert (refused.status_code, table.totals) == (409, (-5, 30))
    assert save(revision=refused.json["revisions"][table.ids["Ann"]]).status_code == 200
    assert table.totals == (-6, 30)


def test_only_the_rows_that_were_changed_can_be_stale(new_table):
    table = new_table("Ann total: 10 | Bob total: 20")
    first, second, third = (table.entry(mode="totals") for _ in range(3))
    first.submit("/numbers", numbers(table, total=(11, 20)))
    second.submit("/numbers", numbers(table, total=(10, 22)))
    refused = third.submit("/numbers", numbers(table, total=(13, 20)))
    assert (refused.status, table.totals) == (409, (11, 22))
    refused.submit("/numbers")
    assert table.totals == (13, 22)


def test_a_double_tap_counts_once(new_table):
    table = new_table("Bob table: KS KD KC")
    page = table.entry("Ann")
    assert [page.submit("/cards", hand="4D").status for _ in range(2)] == [200, 200]
    assert (table.state["version"], len(table.state["rounds"])) == (2, 1)


def test_a_late_retry_does_not_bring_back_what_was_corrected(new_table):
    table = new_table(LEGAL)
    page = table.entry("Ann")
    page.submit("/cards", hand="5D")
    table.enter("Ann", hand="4D")  # The revision is again the one that the retry replaces.
    assert page.submit("/cards", hand="5D").status == 200
    assert table.totals == (23, 30)


def test_a_late_save_does_not_land_in_the_rematch(new_table, visitor):
    table = new_table(LEGAL)
    page = table.entry("Ann", number=2)
    visitor.post(table.game_path("rematch"))
    assert page.submit("/cards", hand="4D").status == 200
    assert table.state["rounds"] == []


def test_phones_that_start_a_round_at_once_all_land_in_it(app, twin, new_table):
    table = new_table(players=8)
    path = table.round_path()
    saves = [
        (Visitor([app, twin][seat % 2]), {f"total-{person}": seat})
        for seat, person in enumerate(table.ids.values())
    ]
    with ThreadPoolExecutor(8) as pool:
        statuses = set(
            pool.map(lambda save: save[0].post(f"{path}/numbers", save[1]).status, saves)
        )
    assert statuses == {200}
    assert (table.totals, table.state["version"], len(table.state["rounds"])) == (
        tuple(range(8)),
        9,
        1,
    )


@pytest.mark.parametrize("rounds", [[], ["dealer: Bob"]], ids=["new round", "open round"])
def test_another_process_can_save_during_the_search(twin, new_table, monkeypatch, rounds):
    table = new_table(*rounds)

    def overtaken(*given):
        monkeypatch.undo()
        assert (
            twin.test_client().put(f"{table.api}/rounds/1", data="Bob table: KS KD KC").status_code
            == 200
        )
        return scoring._count(*given)

    monkeypatch.setattr(scoring, "_count", overtaken)
    table.enter("Ann", hand="4D")
    assert (table.totals, table.state["version"]) == ((-4, 30), 3)


def test_a_change_whose_history_cannot_be_written_is_not_made(app, new_table):
    table = new_table(LEGAL)
    before = table.state
    engine = app.extensions["site"].store.engine
    breaks, mends = {
        "sqlite": ("CREATE TRIGGER broken BEFORE INSERT ON changes BEGIN SELECT * FROM gone; END", "DROP TRIGGER broken"),
        "postgresql": ("LOCK TABLE changes IN EXCLUSIVE MODE", "ROLLBACK"),
    }[engine.name]  # fmt: skip
    with engine.connect() as database:
        database.exec_driver_sql(breaks)
        try:
            assert table.enter("Ann", hand="5D").status == 503
        finally:
            database.exec_driver_sql(mends)
    assert table.state == before


def test_enter_my_cards_leads_to_the_round_that_i_owe(new_table):
    table = new_table("Bob total: 5", "Bob total: 7")
    page = table.open().tap("Ann")
    assert re.search(r"-1/enter[^>]*>Enter my cards", page.html)
    assert re.search(r"-2/enter[^>]*>Go on to round", page.html)


def test_a_card_that_is_claimed_twice_gets_no_guess(new_table):
    table = new_table("Ann table: 8H | Bob table: 5-7S 8H 9H 10H | Bob hand: 2C")
    for page in (table.open(), table.open(table.round_path().removeprefix(table.play))):
        assert "was entered by Ann and Bob" in page.html
        assert "fits no meld" not in page.html
    assert not any(fault.slip for fault in table.game.rounds[0].verdict.faults)
