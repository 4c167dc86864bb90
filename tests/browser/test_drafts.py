"""One draft for each player and round, and what happens around a save."""

import json
import re

from playwright.sync_api import expect

GIN = "4-6S 9C 9D 9H JC JD JH 5D", "2-4C QS QC QD 7S 8S KD 2H"


def test_cards_carry_over_both_ways_and_the_newest_counts(keypad):
    _, ann = keypad()
    typed = ann.page.get_by_role("textbox", name="Laid down")
    ann.stroke("5H 6H").tap("Type")
    expect(typed).to_have_value("5H 6H")
    typed.fill("5-7 hearts, king of spades")
    ann.tap("Cards")
    expect(ann.key("KS")).to_have_attribute("aria-pressed", "true")
    ann.tap_cards("KS 8H").page.reload()
    ann.tap("Type")
    expect(typed).to_have_value("5H 6H 7H 8H")
    typed.fill("5-7 hearts")
    ann.page.reload()
    expect(typed).to_have_value("5-7 hearts")
    ann.save().tap("Edit mine")
    expect(typed).to_have_value("5H 6H 7H")


def test_text_that_cannot_be_read_is_marked_and_does_not_reach_the_keys(keypad):
    _, ann = keypad()
    hand = ann.tap("Type").page.get_by_role("textbox", name="In hand")
    hand.fill("4X")
    ann.tap("Cards").sees("“4X” is not a card")
    expect(hand).to_have_attribute("aria-invalid", "true")
    ann.tap("Save").sees("“4X” is not a card")
    hand.fill("4D")
    ann.tap("Save −4").sees("Saved for Ann")


def test_in_a_contract_game_table_cards_can_be_typed_and_are_checked(keypad):
    _, ann = keypad(rules="contract", players=3)
    ann.tap("Type").page.get_by_role("textbox", name="Laid down").fill("KS KH KD 2-5C")
    ann.sees("This round’s contract is exactly two sets of 3")


def test_an_abandoned_draft_does_not_stand_in_for_the_saved_entry(keypad, server):
    table, ann = keypad()
    ann.stroke("5H 7H").tap("Back")
    server.call("PUT", table["api"] + "/rounds/1", "Ann table: KS KH KD")
    assert ann.tap("Edit mine").sees("You left changes here unsaved").lit() == "KS KH KD"
    assert ann.tap("Bring them back").lit() == "5H 6H 7H"


def test_a_draft_and_a_waiting_save_from_format_1_are_taken_up(keypad):
    _, ann = keypad()
    round_id = ann.page.url.split("/")[-2]
    first, second = ann.page.locator("#player option").evaluate_all("o => o.map(it => it.value)")
    fields = {"player": second, "revision": "", "mode": "keypad", "table": "KS KH KD", "hand": "", "op": "1-2"}  # fmt: skip
    old = {
        f"draft {round_id} {first}": {"zones": {"table": ["5H", "6H", "7H"], "hand": ["2C"]}, "zone": "hand", "revision": ""},
        f"outbox {ann.page.locator('body').get_attribute('data-table')}": [{"round": round_id, "name": "Bob", "fields": fields}],
    }  # fmt: skip
    ann.page.evaluate("old => Object.assign(localStorage, old)", {k: json.dumps(v) for k, v in old.items()})  # fmt: skip
    ann.page.reload()
    ann.sees("Bob ✓").tap("Save +16").sees_totals({"Ann": 16, "Bob": 30})


def test_entering_for_someone_who_has_since_sat_out_is_asked_about(keypad, server):
    table, ann = keypad(players=3)
    ann.stroke("3H 6H")
    server.call("PUT", table["api"] + "/rounds/1", "away: Ann")
    ann.sees("Ann is sitting out").tap("I went out", "No, go back")
    assert "away: Ann" in server.sheet(table)


def test_undoing_a_save_brings_its_cards_back_to_the_keys(keypad):
    _, ann = keypad()
    assert ann.enter("3-6H").tap("Undo", "Enter my cards").sees("Run, 18").lit() == "3H 4H 5H 6H"


def test_going_out_on_an_empty_keypad_is_asked_about(keypad, server):
    table, ann = keypad("Bob hand: 4D")
    ann.tap("Save").sees("No cards are entered for Ann").tap("No, go back")
    assert "Ann hand" not in server.sheet(table)
    ann.tap("Save", "Yes, no cards").sees_totals({"Ann": 0, "Bob": -4})


def test_a_second_knock_is_asked_about(keypad, phone, server):
    table, ann = keypad(rules="gin-500")
    bob = phone(table["play"]).tap("Bob", "Enter my cards").tap_cards(GIN[1])
    ann.tap_cards(GIN[0]).tap("Knock or gin")
    bob.sees("Ann ✓").tap("Knock or gin").sees("Ann has already knocked").tap("No, go back")
    bob.tap("Save").sees_totals({"Ann": 7, "Bob": 0})


def test_a_knock_that_crosses_another_is_asked_about_and_its_cards_arrive(keypad, server):
    table, ann = keypad(rules="gin-500")
    ann.tap_cards(GIN[0]).page.context.set_offline(True)
    ann.tap("Knock or gin").sees("1 entry is waiting")
    server.call("PUT", table["api"] + "/rounds/1", f"Bob hand: {GIN[1]}\nout: Bob")
    ann.page.context.set_offline(False)
    ann.sees("Bob knocked").sees("Ann knocked").tap(re.compile("^Keep this phone’s"))
    ann.sees_totals({"Ann": 7, "Bob": 0})


def test_a_slip_is_mended_in_one_touch(keypad):
    _, ann = keypad("Bob table: 6-8D | Bob hand: 2C")
    ann.tap_cards("9H").sees("Was it 9♦?")
    assert ann.tap("Yes").lit() == "9D"
    ann.save().sees_totals({"Ann": 9, "Bob": 19}).sees("Round 1 checked. Ann +9")


def test_save_answers_at_once_and_a_later_edit_follows_it(keypad, server):
    table, ann = keypad()
    held = []
    ann.page.route("**/cards", lambda route: held.append(route), times=1)
    ann.stroke("5H 7H").tap("I went out").sees("Sending…")
    expect(ann.page.locator(".waiting")).to_have_text("+18 waiting")
    expect(ann.key("5H")).to_be_hidden()
    assert ann.tap("Enter my cards").tap_cards("8H").lit() == "5H 6H 7H 8H"
    held[0].continue_()
    ann.sees("Saved for Ann").save()
    expect(ann.page.locator(".provisional")).to_have_text("+26")
    assert "Ann table: 5H 6H 7H 8H" in server.sheet(table)


def test_the_keypad_learns_of_a_rematch_and_takes_its_cards_along(keypad, phone, server):
    table, ann = keypad("Ann total: 9 | Bob total: 5")
    ann.stroke("5H 7H")
    phone(table["play"]).tap("More", "Stop early: the leader wins", "Rematch")
    ann.sees("A new game has started").page.reload()
    ann.sees("A new game has started").tap("Move to the new round 1").sees("Round 1").sees(
        "Run, 18"
    )
    ann.page.locator("#save").press("Enter")
    ann.sees("Saved for Ann")
    assert "round 1\ndealer: Bob\nAnn table: 5H 6H 7H" in server.sheet(table)


def test_the_keypad_learns_of_a_deleted_round(keypad, phone):
    table, ann = keypad("Bob total: 5", players=3)
    cal = phone(table["play"]).tap("Cal", "Enter my cards")
    ann.stroke("5H 7H")
    bob = phone(table["play"]).tap("1 open", "Delete this round")
    expect(cal.sees("Round 1 has been deleted").control("Enter my cards")).to_be_visible()
    ann.sees("Round 1 has been deleted").sees("Move to the new round 1")
    bob.tap("Undo")
    ann.sees("Bob ✓").tap("I went out").sees("Saved for Ann")
