"""The rules form and the rule sheet."""

import re

from playwright.sync_api import expect

from tests.sheets import sheet_text


def rules_form(phone, server, rules="standard"):
    host = phone(server.table(sheet_text(rules=rules))["play"])
    return host.tap("More", "Our rules", "Change the rules").open_everything()


def switch(host, name):
    return host.page.get_by_role("switch", name=name)


def option(host, name):
    return host.page.locator(f"[name=option-{name}]")


def test_a_switch_and_its_options_follow_each_other(phone, server):
    host = rules_form(phone, server)
    switch(host, "Boathouse").check()
    expect(option(host, "going_out")).to_have_value("discard")
    option(host, "going_out").select_option(index=0)
    expect(switch(host, "Boathouse")).not_to_be_checked()
    option(host, "partners").select_option("yes")
    expect(switch(host, "Partners")).to_be_checked()


def test_set_up_asks_plain_questions_that_follow_the_game_and_its_switches(phone):
    host = phone("/new")
    host.page.wait_for_selector("[data-htmx-powered]")
    jokers, ace = (host.page.get_by_role("radiogroup", name=each) for each in ("jokers", "low ace"))
    ace.get_by_label("5", exact=True).check()
    expect(host.page.locator("[name=house][value=ace-values]")).to_be_checked()
    host.page.get_by_text("Other games").tap()
    host.page.get_by_role("radio", name=re.compile("^Wild 500 ")).check()
    expect(jokers.get_by_label("Yes")).to_be_checked()
    jokers.get_by_label("No").check()
    for label, text in (("Play to", "300"), ("Player 1", "Ann"), ("Player 2", "Bob")):
        host.page.get_by_label(label).fill(text)
    host.tap("Start", "Wild 500 to 300").sees(
        re.compile(r"Jokers\s+None.*below a 2 in a run\s+5", re.S)
    )


def test_the_folded_rules_can_be_searched(phone):
    host = phone("/new")
    host.page.wait_for_selector("[data-htmx-powered]")
    assert host.page.locator("main").evaluate("it => it.scrollHeight") < 1600
    host.page.get_by_role("searchbox").fill("partner")
    expect(host.page.locator("#every-rule label:visible")).to_have_count(2)
    switch(host, "Partners").check()
    expect(option(host, "partners")).to_have_value("yes")
    expect(host.page.locator("#every-rule label:visible")).to_have_count(2)
    for words, name in {
        "teams": "partners", "deuces": "wild_rank", "minimum": "opening", "queen of spades": "card_values",
    }.items():  # fmt: skip
        host.page.get_by_role("searchbox").fill(words)
        expect(option(host, name)).to_be_visible()
    expect(host.page.locator("#summary-standard")).to_have_text("Played your way, with Partners.")
    host.page.get_by_role("searchbox").fill("pizza")
    host.sees("No rule has those words")


def test_switches_that_disagree_say_so_at_once(phone, server):
    host = rules_form(phone, server)
    switch(host, "Ace Values").check()
    expect(option(host, "low_ace")).to_have_value("5")
    switch(host, "Aces 1 or 11").check()
    conflict = host.page.get_by_text("Switch one of them off")
    expect(conflict).to_be_in_viewport()
    switch(host, "Ace Values").uncheck()
    expect(conflict).to_be_hidden()
    expect(option(host, "low_ace")).to_have_value("1")


def test_special_cards_keep_the_worth_that_the_game_gives_them(phone, server):
    host = rules_form(phone, server, "5000")
    host.page.get_by_role("radio", name=re.compile("^Wild 5000")).check()
    expect(option(host, "special_value")).to_have_value("50")
    expect(switch(host, "Special cards")).to_be_checked()


def test_after_back_the_form_shows_the_rules_in_force(phone, server):
    host = rules_form(phone, server)
    option(host, "target").fill("300")
    host.tap("Use these rules").sees("300 points")
    other = phone(host.page.url).tap("Change the rules").open_everything()
    option(other, "target").fill("750")
    other.tap("Use these rules").sees("750 points")
    host.page.go_back()
    expect(option(host, "target")).to_have_value("750")


def test_back_after_choosing_about_past_rounds_leads_to_the_form(phone, server):
    host = phone(server.table(sheet_text("Ann total: 5 | Bob total: 9"))["play"])
    host.tap("More", "Our rules", "Change the rules").open_everything()
    option(host, "target").fill("300")
    host.tap("Use these rules", "Only from now on").page.go_back()
    expect(option(host, "target")).to_have_value("300")


def test_more_follows_the_game_and_keeps_what_was_changed(phone):
    host = phone("/new")
    host.page.get_by_text("Card values").tap()
    host.page.get_by_label("Ace left in hand").fill("20")
    host.page.get_by_text("Other games").tap()
    host.page.get_by_role("radio", name="Contract Rummy Seven").check()
    host.page.get_by_text("Melds", exact=True).tap()
    expect(host.page.get_by_role("textbox", name="Contracts")).to_have_value(
        re.compile("^S3 S3, S3 R4")
    )
    expect(host.page.get_by_label("Ace left in hand")).to_have_value("20")
    host.page.get_by_role("textbox", name="Contracts").fill("R4 S2, 2xS3")
    host.page.get_by_label("Player 1").fill("Ann")
    host.page.get_by_label("Player 2").fill("Bob")
    host.tap("Start").sees("a run of 4 and a pair").sees("Round 1 of 2")


def test_changing_the_rules_in_mid_game_asks_first(phone, server):
    host = phone(server.table(sheet_text("Ann table: A-3H | Bob hand: 4D"))["play"])
    host.tap("More", "Our rules", "Change the rules").page.get_by_text("House rules").tap()
    host.page.get_by_role("switch", name="Ace Values").check()
    host.tap("Use these rules").sees(re.compile(r"Ann\s+20\s+10")).tap("Score all again")
    host.sees("★ Ace below a 2 in a run").tap("Scores").sees_totals({"Ann": 10, "Bob": -4})


def test_a_rule_sheet_prints_on_one_page(phone, server):
    host = phone(server.table(sheet_text(rules="wild-10000 + jokers"))["play"]).tap(
        "More", "Our rules"
    )
    assert host.printed_pages() == 1
