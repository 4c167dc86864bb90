"""What the server does for a phone that has played on without it."""

import uuid

import pytest

from scorekeeper.web.http import sent
from tests.web.visitors import LEGAL, WON, assert_sound


def send(table, serial, route="numbers", /, game=None, **fields):
    """As the outbox does."""
    path = f"{table.play}/rounds/{game or table.game.id}-{serial}/{route}"
    fields = {"op": uuid.uuid4().hex} | {name.replace("_", "-"): v for name, v in fields.items()}
    answer = table.app.test_client().post(path, data=fields, headers={"Accept": "application/json"})
    if answer.status_code in (404, 409):
        assert answer.json.keys() <= sent.Refusal.__annotations__.keys()
    return answer


def total(table, name, points, revision=""):
    return {f"total-{table.ids[name]}": points, f"revision-{table.ids[name]}": revision}


def test_rounds_before_the_one_that_arrives_are_opened_for_other_phones(new_table):
    table = new_table()
    assert send(table, 3, expects=3, **total(table, "Ann", 30)).status_code == 200
    assert [each["status"] for each in table.state["rounds"]] == ["incomplete"] * 3
    assert_sound(table)
    for serial in (1, 2):
        send(table, serial, expects=serial, **total(table, "Ann", 1), **total(table, "Bob", 2))
    send(table, 3, expects=3, **total(table, "Bob", 40))
    assert table.totals == (32, 44)
    dealers = [table.current.names[each.round.dealer] for each in table.game.rounds]
    assert dealers == ["Ann", "Bob", "Ann"]


def test_undo_leads_back_to_the_round_that_was_being_played(new_table):
    table = new_table(LEGAL)
    before = table.game.current
    send(table, 4, expects=4, **total(table, "Ann", 30))
    table.undo()
    assert table.game.current == before


@pytest.mark.parametrize(
    ("routes", "version"),
    [("numbers recall recall numbers", 3), ("recall numbers recall", 1)],
    ids=["after the save", "overtaking it"],
)
def test_a_recall_leaves_nothing_of_its_save(new_table, routes, version):
    table = new_table()
    fields = {"op": "the same", **total(table, "Ann", 30)}
    for route in routes.split():
        assert send(table, 1, route, **fields).status_code == 200
    assert (table.version, table.game.entries) == (version, 0)


@pytest.mark.parametrize(
    ("serial", "fields"),
    [(3, {}), (501, {"expects": 501}), ("03", {"expects": 3}), ("9" * 5000, {"expects": 3})],
    ids=["not expected", "past the limit", "misspelt", "endless"],
)
def test_no_other_round_is_made_up(new_table, serial, fields):
    table = new_table()
    assert send(table, serial, **fields, **total(table, "Ann", 30)).status_code == 404
    assert table.state["rounds"] == []


def test_a_round_after_a_win_is_asked_about_unless_its_phone_knew(new_table):
    for answer in ("insists", "plays_on"):
        table = new_table(WON)
        refusal = send(table, 2, expects=2, **total(table, "Bob", 5))
        assert (refusal.status_code, refusal.json["overtaken"]) == (409, True)
        assert "over before round 2" in refusal.json["message"]
        assert len(table.game.rounds) == 1
        send(table, 2, expects=2, **{answer: "1"}, **total(table, "Bob", 5))
        assert len(table.game.rounds) == 2


def test_a_round_of_the_game_before_a_rematch_lands_in_neither_game(new_table):
    table = new_table(WON)
    old = table.game.id
    table.open().tap("Rematch")
    version = table.version
    refusal = send(table, 2, game=old, expects=2, plays_on="1", **total(table, "Bob", 5))
    assert "Another game was started" in refusal.json["message"]
    assert table.version == version


def test_a_round_whose_number_has_changed_is_asked_about(new_table):
    table = new_table(LEGAL, LEGAL)
    table.open(table.round_path(1)).submit("/delete")
    refusal = send(table, 3, expects=3, **total(table, "Bob", 5))
    assert "round 3 would be round 2" in refusal.json["message"]
    assert len(table.game.rounds) == 1


def test_the_same_cards_in_another_order_are_no_clash(new_table):
    table = new_table("Ann table: 8H 9H 10H | Ann hand: 4D 2S")
    ann = {"player": table.ids["Ann"], "revision": "", "table": "10H 8H 9H"}
    assert send(table, 1, "cards", hand="2S 4D", **ann).status_code == 200
    clash = send(table, 1, "cards", hand="2S", **ann)
    assert clash.status_code == 409
    assert "4♦" in clash.json["theirs"]
    ann["revision"] = clash.json["revisions"][table.ids["Ann"]]
    assert send(table, 1, "cards", hand="2S", **ann).status_code == 200


def test_that_nobody_went_out_is_not_overwritten_unseen(new_table):
    table = new_table("Ann total: 5 | out: nobody")
    clash = send(table, 1, out=table.ids["Bob"], shown_out="")
    assert (clash.json["theirs"], clash.json["shownOut"]) == ("nobody went out", "nobody")
    send(table, 1, out=table.ids["Bob"], shown_out="nobody")
    assert "out: Bob" in table.sheet


def test_two_wild_ranks_for_one_round_clash(new_table):
    table = new_table(wild_rank="each_round")
    for _ in range(2):
        assert send(table, 2, "wild", expects=2, rank=7, shown="").status_code == 200
    clash = send(table, 2, "wild", expects=2, rank=9, shown="")
    assert (clash.status_code, clash.json["shownWild"]) == (409, 7)
    send(table, 2, "wild", rank=9, shown=7)
    assert table.game.rounds[1].round.wild == 9


def test_a_total_for_someone_without_a_seat_is_refused_rather_than_dropped(new_table):
    table = new_table()
    stranger = {"total-gone": 5, "revision-gone": ""}
    assert send(table, 1, **stranger, **total(table, "Ann", 3)).status_code == 404
    assert table.state["rounds"] == []


def test_only_the_copy_may_be_kept_and_only_by_that_browser(new_table, visitor):
    table = new_table()
    for link in (table.play, table.watch):
        copy = visitor.client.get(link, headers={"X-Scorekeeper-Copy": "1"})
        assert copy.cache_control.private
        assert copy.cache_control.max_age >= 30 * 24 * 3600
        assert "Card values" in copy.text
        assert visitor.client.get(link).cache_control.no_store
    assert table.play not in copy.text


def test_the_question_whether_the_server_is_there_is_never_answered_from_a_cache(visitor):
    answer = visitor.client.get("/alive")
    assert (answer.status_code, answer.cache_control.no_store) == (204, True)


def test_a_clash_says_who_entered_the_other_version_and_its_points(new_table):
    table = new_table()
    bob = table.open().tap("Bob").visitor
    bob.get(f"{table.round_path()}/enter?player={table.ids['Ann']}&mode=text").submit("/cards", table="KS KH KD", hand="2C")  # fmt: skip
    table.enter("Bob", hand="3C")
    clash = send(table, 1, **total(table, "Ann", 5)).json
    assert (clash["by"], clash["points"]) == ("Bob", 28)


def test_a_round_that_has_only_its_wild_rank_does_not_cancel_a_win(new_table):
    table = new_table("Ann total: 6000", "wild: 6", rules="5000")
    table.put(1, "Bob total: 5")
    assert send(table, 2, expects=2, **total(table, "Ann", 1)).json["overtaken"]


def test_the_facts_tell_old_scores_that_outlast_a_faulty_correction(new_table):
    table = new_table("Ann table: 5-7H | Bob hand: 2C")
    ann = {"player": table.ids["Ann"], "table": "5-7H KS"}
    seen = send(table, 1, "cards", revision="", **ann).json["revisions"][table.ids["Ann"]]
    (line,) = send(table, 1, "cards", revision=seen, **ann).json["scorecard"]["facts"]["lines"]
    assert (line["scores"], line["isTroubled"]) == ([18, -2], True)
