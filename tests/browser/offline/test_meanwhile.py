"""What arrives at a table that has moved on."""

import re

from playwright.sync_api import expect

from tests.sheets import sheet_text

MINE, THEIRS = re.compile("^Keep this phone’s"), re.compile("^Keep the other")


def scores(server, table):
    return [
        tuple(each["scores"].values()) for each in server.call("GET", table["api"])[1]["rounds"]
    ]


def test_phones_that_differ_on_one_player_choose_and_the_rest_merges(cut_off, server):
    table, ann, bob = cut_off(seats=("", ""), players=3)
    ann.tap("Enter everyone’s cards").add_up(10, 20, 30).tap("Enter everyone’s cards").add_up(
        1, 2, 3
    )
    bob.tap("Enter everyone’s cards").add_up(10, 25, 30).tap("Enter everyone’s cards").add_up(
        1, 2, 4
    )
    bob.tap("Enter everyone’s cards").add_up(7, 8, 9)
    ann.connect(True).has_sent_all()
    bob.connect(True).sees("2 later rounds are held")
    expect(bob.page.locator(".option span")).to_have_text(["a total of 25", "a total of 20"])
    bob.reopen(table["play"]).sees("7 entries need a look").tap("Show", MINE)
    expect(bob.page.locator(".option span")).to_have_text(["a total of 4", "a total of 3"])
    bob.tap(THEIRS).has_sent_all()
    assert scores(server, table) == [(10, 25, 30), (1, 2, 3), (7, 8, 9)]
    assert "other scores" not in bob.page.inner_text("body")


def test_phones_that_differ_on_the_wild_rank_choose(cut_off, server):
    table, ann, bob = cut_off(seats=("Ann", "Bob"), rules="5000")
    ann.tap("Enter my cards", "sixes").enter("5-7H").tap("Start round 2", "fours").enter("9-JH")
    bob.tap("Enter my cards", "sixes").enter(hand="2C").tap("Start round 2", "fives").enter(
        hand="3C"
    )
    ann.connect(True).has_sent_all()
    bob.connect(True).sees("5s are wild").sees("4s are wild").tap(MINE).has_sent_all()
    assert re.findall(r"wild: (\w+)", server.sheet(table)) == ["6", "5"]


def test_a_connected_phone_can_go_on_while_another_is_cut_off(cut_off):
    _, ann, bob = cut_off(seats=("Ann", "Bob"))
    ann.connect(True).has_sent_all().tap("Enter my cards").add_up(1).sees("Saved for Ann")
    ann.tap("Start round 2").add_up(3)
    bob.tap("Enter my cards").add_up(2).tap("Start round 2").add_up(4).connect(True)
    ann.sees_totals({"Ann": 4, "Bob": 6})


def test_after_a_deleted_round_no_later_one_slips_into_its_place(cut_off, phone, server):
    table, ann = cut_off("Bob total: 5")
    ann.tap("Enter my cards").add_up(10).tap("Enter my cards").add_up(20)
    phone(table["play"]).tap("1 open", "Delete this round")
    ann.connect(True).sees("That round is gone").sees("a total of 20")
    assert scores(server, table) == []
    ann.tap("Move to round 1").sees("round 2 would be round 1").tap(
        "Move to round 2"
    ).has_sent_all()
    assert server.sheet(table).endswith("round 1\nAnn total: 10\n\nround 2\nAnn total: 20\n")


def test_after_a_rematch_the_players_say_which_game_the_rounds_belong_to(cut_off, phone, server):
    table, ann, bob = cut_off("Ann total: 9 | Bob total: 5", seats=("Ann", "Bob"))
    ann.tap("Enter my cards").add_up(10)
    bob.tap("For everyone", "Add up").page.get_by_label("Ann: total").tap()
    bob.add_up(1, 20).tap("Enter my cards").add_up(30)
    host = phone(table["play"]).tap("More", "Stop early: the leader wins", "Rematch")
    ann.connect(True).sees("Another game was started").sees("Round 2 of an earlier game")
    assert scores(server, table) == []
    ann.tap("Move to round 1 of the new game").has_sent_all()
    bob.connect(True).sees("Another game was started").tap("Enter these 2 rounds there anyway")
    bob.has_sent_all()
    assert server.sheet(table).endswith("Ann total: 10\n")
    host.tap("Record").sees("Bob 25")


def test_a_game_that_ended_meanwhile_is_not_taken_up_again_unasked(cut_off, phone, server):
    table, ann = cut_off("Ann total: 9 | Bob total: 5")
    ann.tap("For everyone").add_up(10, 20)
    host = phone(table["play"]).tap("More", "Stop early: the leader wins")
    ann.connect(True).sees("The game was over before round 2 arrived")
    assert scores(server, table) == [(9, 5)]
    host.tap("Play on")
    ann.has_sent_all().sees_totals({"Ann": 19, "Bob": 25})


def test_text_that_the_server_cannot_read_stays_until_it_is_mended(cut_off, server):
    table, ann = cut_off("Bob total: 5")
    ann.tap("Enter my cards", "Type").page.get_by_role("textbox", name="In hand").fill("4X")
    ann.save().tap("For everyone").add_up(1, 2).connect(True).sees("“4X” is not a card")
    ann.reopen(table["play"]).sees("1 entry needs a look").tap("Show", "Change Ann in round 1")
    ann.page.get_by_role("textbox", name="In hand").fill("4D")
    ann.save().has_sent_all()
    assert scores(server, table) == [(-4, 5), (1, 2)]


def test_entries_for_a_deleted_table_can_still_be_copied_out(phone, server):
    owner = phone(server.owner_path)
    table = server.table(sheet_text())
    ann = phone(table["play"]).has_its_copy().connect(False)
    ann.tap("Enter everyone’s cards").add_up(10, 20)
    gran = phone(table["watch"]).has_its_copy()
    owner.go(table["play"]).tap("More", "Replace a link or delete the table").open_everything()
    owner.page.get_by_role("checkbox").last.check()
    owner.tap(re.compile("^Delete"))
    ann.connect(True).sees("leads to no table").reopen(table["play"]).sees("leads to no table")
    assert "Bob total: 20" in ann.tap("Show").page.get_by_label("Scoresheet").input_value()
    gran.sees("leads to no table").reopen(table["watch"]).sees("That did not work")


def test_a_double_tap_settles_one_clash_and_skips_one_round(cut_off, server):
    table, ann = cut_off()
    ann.tap("For everyone").add_up(1, 2).double_tap("Skip to round 3").sees("Skip to round 4")
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 10\nBob total: 20")
    ann.connect(True).sees("2 entries need a look").double_tap(THEIRS)
    expect(ann.page.locator(".option span")).to_have_text(["a total of 2", "a total of 20"])


def test_an_entry_that_was_discarded_while_the_computer_slept_on_it_stays_gone(phone, laptop):
    table = laptop.table(sheet_text())
    ann = phone(table["play"], on=laptop).tap("Ann", "For everyone").has_its_copy()
    with laptop.asleep():
        ann.add_up(99, 5).sees("No connection")
        ann.tap("Show", "Discard Ann in round 1", "Yes, discard", "Back")
    ann.has_sent_all().sees("All sent")
    assert re.findall(r"\w+ total: \d+", laptop.sheet(table)) == ["Bob total: 5"]
