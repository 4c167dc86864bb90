"""WebKit's Back brings a page back as it was left, with forms that may have been sent."""

import pytest
from selenium.webdriver.support.select import Select

from tests.sheets import sheet_text

ROUND = "Ann total: 5 | Bob total: 9"


@pytest.fixture
def table(iphone, laptop):
    """With the phone on the first round's page."""
    made = laptop.table(sheet_text(ROUND))
    iphone.go(made["play"]).follow("1")
    return made


def add_penalty(iphone, points):
    return iphone.tap("Add a penalty").fill("Points", points).follow("Add")


def totals(laptop, table):
    return tuple(laptop.call("GET", table["api"])[1]["totals"].values())


def test_the_same_penalty_a_second_time_counts(iphone, laptop, table):
    add_penalty(iphone, "10").back_to_a_new_page()
    assert iphone.value("Points") == ""
    iphone.fill("Points", "10").follow("Add")
    assert totals(laptop, table) == (-15, 9)


def test_a_second_penalty_counts_if_the_server_was_gone_at_back(iphone, laptop, table):
    add_penalty(iphone, "10")
    laptop.kill()
    iphone.back().sees("No connection").tap("Add").sees("That needs the scorekeeper")
    laptop.start()
    iphone.until("!connection.isCut").follow("Add")
    assert totals(laptop, table) == (-15, 9)


def test_a_penalty_whose_answer_was_lost_counts_once_when_it_is_sent_again(iphone, laptop, table):
    lose_the_answer = """
        const { submit } = HTMLFormElement.prototype;
        HTMLFormElement.prototype.submit = async function () {
            HTMLFormElement.prototype.submit = submit;
            await fetch(this.action, { method: "POST", body: new URLSearchParams(new FormData(this)) });
            location.assign("/healthz");
        };
    """
    iphone.run(lose_the_answer)
    add_penalty(iphone, "10")
    assert totals(laptop, table) == (-5, 9)
    iphone.back().sees("Remove the penalty").follow("Add")
    assert totals(laptop, table) == (-5, 9)


def test_a_correction_does_not_clash_with_what_it_corrects(iphone, laptop, table):
    iphone.tap("Who went out?").follow("Ann").back_to_a_new_page().follow("Bob").sees_totals(5, 9)
    assert "out: Bob" in laptop.sheet(table)


def test_an_entry_is_corrected_again_after_back(iphone, table):
    iphone.follow("Edit Ann").press("5 0").tap("Save").sees_totals(50, 9)
    iphone.follow("1", "Edit Ann").press("5 0 1").tap("Save").sees_totals(501, 9)
    iphone.back().sees("501").back().sees_totals(501, 9).back().sees("501")
    iphone.follow("Edit Ann").press("erase erase").tap("Save").sees_totals(5, 9)


def test_what_was_typed_and_not_sent_is_kept(iphone, laptop, table):
    iphone.tap("Add a penalty").fill("Points", "7").fill("Reason", "Table talk")
    Select(iphone.field("For whom")).select_by_visible_text("Bob")
    iphone.field("Take the points away").click()
    iphone.tap("Who went out?").follow("Ann").back_to_a_new_page()
    assert iphone.value("Reason") == "Table talk"
    iphone.follow("Add")
    assert totals(laptop, table) == (5, 16)


def test_another_phones_change_is_shown_before_it_can_be_replaced(iphone, laptop, table):
    iphone.follow("More", "Players").fill("New player’s name", "Cal").follow("Record")
    laptop.call("PUT", table["api"] + "/rounds/2", "Ann total: 1\nBob total: 1")
    assert iphone.back_to_a_new_page().sees("Deals round 3").value("New player’s name") == "Cal"


def test_a_name_is_corrected_after_back(iphone, laptop, table):
    iphone.follow("More", "Players").fill("Name of Ann", "Anne").follow("Rename")
    iphone.back_to_a_new_page().fill("Name of Anne", "Annie").follow("Rename")
    assert "players: Annie, Bob" in laptop.sheet(table)


def test_a_change_of_rules_is_taken_back_after_back(iphone, laptop, at_table):
    table = at_table()
    iphone.follow("Rummy", "Change the rules").fill("Play to", "300").follow("Use these rules")
    assert "300" in laptop.sheet(table)
    iphone.back_to_a_new_page().fill("Play to", "500").follow("Use these rules")
    assert "300" not in laptop.sheet(table)


def test_the_names_are_still_there_and_start_makes_another_table(iphone):
    iphone.go("/new").fill("Player 1", "Ann").fill("Player 2", "Bob").follow("Start")
    first = iphone.driver.current_url
    assert iphone.back().value("Player 2") == "Bob"
    assert iphone.follow("Start").sees_totals(0, 0).driver.current_url != first


def test_the_cards_that_are_lit_for_the_referee_are_the_ones_asked_about(iphone):
    iphone.go("/referee/meld").tap_cards("5H 6H").tap("Ask").sees("No, that cannot").back()
    iphone.tap_cards("7H").tap("Ask").sees("Yes, that can go down")


def test_a_ruling_that_was_shown_leads_back_to_its_cards_and_can_be_shown_again(iphone, laptop, at_table):  # fmt: skip
    table = at_table()
    iphone.follow("Referee", "Can these go down?").tap_cards("5H 6H").tap("Ask").follow(
        "Show everyone"
    )
    iphone.back().sees("We play it differently").back().tap_cards("7H").tap("Ask")
    iphone.sees("Yes, that can go down").follow("Show everyone").sees("Yes, that can go down")
    assert laptop.call("GET", table["api"])[1]["version"] == 3
    iphone.back().sees("We play it differently").driver.refresh()
    iphone.sees("Yes, that can go down").tap("Change").until("document.querySelectorAll('.laid .card').length === 3")  # fmt: skip
