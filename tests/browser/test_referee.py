import re

import pytest
from playwright.sync_api import expect

from tests.sheets import sheet_text


def test_a_slap_is_settled_in_fifteen_taps_and_everyone_sees_it(phone, server):
    table = server.table(sheet_text(rules="rummy-slap"))
    ann, bob, gran = phone(table["play"]), phone(table["play"]).tap("More"), phone(table["watch"])
    ann.tap("Referee", "Is the Rummy call good?").tap_cards("2H 9C 4D 8C")
    ann.tap("Laid down").tap_cards("5C 6C 7C KS KH KD").tap("Ask").sees("Yes, the call is good")
    expect(ann.page.locator("mark .card")).to_have_text(["9♣", "4♦", "8♣"])
    ann.tap("Show everyone")
    assert ann.taps == 15
    for other in (bob, gran):
        other.sees("Yes, the call is good").sees("The caller takes 9♣ 4♦ 8♣")
    bob.tap("More", "History and undo").sees("Asked the referee: Is the Rummy call good?")


def test_a_hand_stays_private(phone, server):
    table = server.table(sheet_text())
    ann = phone(table["play"]).tap("Referee", "May I take the pile?").tap_cards("4C 9H")
    ann.tap("Hand").tap_cards("4D 4S").tap("Ask").sees("4♦").tap(
        "Show everyone", "More", "History and undo"
    )
    ann.sees("The pickup is 4♣ 9♥")
    assert "♦" not in ann.page.content() + server.call("GET", table["watch"])[1]
    kinds = {key.split()[0] for key in ann.page.evaluate("Object.keys(localStorage)")}
    assert kinds == {"scorecard", "heard", "seat", "play"}


def test_a_ruling_can_switch_its_option(phone, server):
    ann = phone(server.table(sheet_text(rules="pagat", target=300))["play"])
    ann.tap("Referee", "Can these go down?").tap_cards("KS AS 2S").tap("Ask").sees(
        "No, that cannot"
    )
    ann.tap("We play it differently").page.get_by_label("Aces in runs").select_option("wrap")
    ann.tap("Switch to this").sees("★ Aces in runs").sees("300 points")


def test_search_as_you_type_finds_the_rulebook_and_our_own_rules(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("Referee", "Our rules", "Add our own")
    ann.page.get_by_role("textbox").first.fill("Grandpa <b>always</b> shuffles")
    ann.tap("Write it down").sees("Grandpa <b>always</b> shuffles").tap("Referee")
    ann.page.wait_for_selector("[data-htmx-powered]")
    search, first = ann.page.get_by_role("searchbox"), ann.page.locator(".answer[open]")
    search.fill("grandpa")
    expect(ann.page.locator("#answers > :first-child")).to_contain_text("<b>always</b>")
    search.fill("can i go king ace two")
    expect(first).to_contain_text(re.compile("At this table: no", re.I))
    search.fill("is there a time limit on a turn")
    ann.sees("The nearest questions")
    expect(first).to_have_count(0)
    search.fill("pizza recipe")
    ann.sees("Nothing in the rulebook fits")


def test_the_referee_works_without_a_table(phone):
    anyone = phone("/").tap("Ask the referee")
    anyone.page.get_by_text("Pick the rules").tap()
    anyone.page.get_by_role("switch", name="Round the corner").check()
    anyone.tap("Use these rules", "Can these go down?").tap_cards("KS AS 2S").tap("Ask")
    anyone.sees("Yes, that can go down").tap("Change")
    expect(anyone.page.locator(".laid .card")).to_have_text(["K♠", "A♠", "2♠"])


def test_next_meld_fixes_how_the_cards_go_down(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("Referee", "Can these go down?")
    ann.tap_cards("3H 4H 5H 6H").tap("Next meld").tap_cards("6S 6D").tap("Ask")
    ann.sees("No, that cannot").sees("is not a meld")


def test_one_tap_says_what_a_joker_stands_for(phone, server):
    ann = phone(server.table(sheet_text(rules="jokers"))["play"])
    ann.tap("Referee", "Can these be laid off?").tap_cards("9H").tap("Laid down").tap_cards("9C JK")
    ann.key("JK").last.tap()
    ann.tap("Ask").sees("It depends").tap(re.compile("jack of clubs")).sees("No, you may not")
    ann.tap("Show everyone").sees("No, you may not lay off")


def test_a_floating_table_is_asked_for_its_melds_before_a_last_discard(phone, server):
    ann = phone(server.table(sheet_text(rules="floating"))["play"])
    ann.tap("Referee", "May I discard this?").tap_cards("8C").tap("Hand").tap_cards("8C")
    ann.tap("Laid down").tap_cards("5-7C").tap("Ask", "Another card, from the stock")
    ann.sees("Yes, you may discard it").sees("you are not out")


def test_without_a_table_the_round_can_be_picked(phone):
    anyone = phone("/referee/meld?rules=contract").tap_cards("5-7H")
    anyone.page.get_by_label("Round").select_option("2")
    anyone.tap("Ask").sees("No, that cannot go down")


def laid(visitor, cards):
    expect(visitor.page.locator(".laid .card")).to_have_text(cards.split())
    return visitor


def posts_that_lead_to_a_page(visitor):
    """Only such a post can make a browser warn of sending it again."""
    posts = []
    visitor.page.on("request", lambda it: it.is_navigation_request() and it.method == "POST" and posts.append(it.url))  # fmt: skip
    return posts


def test_back_forward_and_a_reload_keep_the_cards_and_repeat_no_post(phone, server):
    ann = phone(server.table(sheet_text(rules="rummy-slap"))["play"])
    posts, page = posts_that_lead_to_a_page(ann), ann.page
    ann.tap("Referee", "Is the Rummy call good?").tap_cards("8C").tap("Laid down").tap_cards(
        "5C 6C"
    )
    page.get_by_label("The next player has drawn").check()
    ann.try_("Ask").sees("is not a meld").tap_cards("7C").tap("Ask").sees("too late")
    for way_back in (page.go_back, lambda: ann.tap("Back"), lambda: ann.tap("Change")):
        way_back()
        laid(ann, "8♣ 5♣ 6♣ 7♣")
        expect(page.get_by_role("alert")).to_have_count(0)
        page.go_forward()
        ann.sees("too late")
    page.reload()
    ann.sees("too late").tap("We play it differently").page.go_back()
    ann.sees("too late").page.go_back()
    laid(ann, "8♣ 5♣ 6♣ 7♣").page.reload()
    expect(page.get_by_label("The next player has drawn")).to_be_checked()
    laid(ann, "8♣ 5♣ 6♣ 7♣").page.go_back()
    laid(ann.sees("Show me the cards").tap("Is the Rummy call good?").tap_cards("2H"), "2♥")
    assert posts == []


def test_back_after_showing_everyone_and_after_a_change_of_rules(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("Referee", "Can these go down?")
    ann.tap_cards("KS AS 2S").tap("Ask", "Show everyone").sees("to go").page.go_back()
    ann.tap("We play it differently").page.get_by_label("Aces in runs").select_option("wrap")
    ann.tap("Switch to this").sees("★ Aces in runs").page.go_back()
    ann.sees("How we play it").page.go_back()
    laid(ann.sees("Yes, that can go down").tap("Change"), "K♠ A♠ 2♠")


def test_a_double_tap_asks_once_and_touches_no_key(phone):
    anyone = phone("/referee/meld").tap_cards("5-7H")
    steps = anyone.page.evaluate("history.length")
    anyone.double_tap("Ask").sees("Yes, that can go down").double_tap("Change")
    laid(anyone, "5♥ 6♥ 7♥")
    assert anyone.page.evaluate("history.length") == steps + 1


def test_without_the_server_the_cards_stay_and_can_be_asked_about_later(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("Referee", "Can these go down?")
    ann.tap_cards("5-7H").tap("Ask").sees("Yes, that can").page.context.set_offline(True)
    laid(ann.tap("Change"), "5♥ 6♥ 7♥")
    typed(ann, "5-8 hearts").tap_cards("9H").try_("Ask").sees("That needs the scorekeeper")
    ann.connect(True).tap("Ask").sees("5♥ 6♥ 7♥ 8♥ 9♥ is a run")


def typed(visitor, text):
    fold = visitor.page.get_by_text("Type the cards")
    fold.tap()
    visitor.page.get_by_role("textbox").first.fill(text)
    fold.tap()
    return visitor


@pytest.mark.parametrize("text", ["5h 6H 7h", "5-7H", "five six seven of hearts", "♥5, ♥6, ♥7"])
def test_typed_cards_light_their_keys_and_survive_the_next_tap(phone, text):
    anyone = laid(typed(phone("/referee/meld"), text), "5♥ 6♥ 7♥")
    assert anyone.lit() == "5H 6H 7H"
    anyone.tap_cards("8H 5H 9H").tap("Ask").sees("6♥ 7♥ 8♥ 9♥ is a run")


def test_typing_that_cannot_be_read_is_kept_and_named(phone):
    anyone = typed(phone("/referee/meld"), "5H <b>6X").tap_cards("7H").try_("Ask")
    anyone.sees("“<B>6X” is not a card")
    expect(anyone.page.locator("[name=cards]")).to_have_value("5H <b>6X 7H")


def test_melds_are_offered_to_the_next_question_of_that_round_only(phone, server):
    table = server.table(sheet_text(rules="jokers"))
    ann = phone(table["play"]).tap("Referee", "Can these be laid off?").tap_cards("4C")
    ann.tap("Laid down").tap_cards("6C 7C JK KS KH KD").tap("Ask", re.compile("^five of clubs"))
    ann.sees("Yes, you may lay off").tap("Referee", "May I take the pile?").tap_cards("9C")
    ann.tap("Use the 2 melds from before", "Laid down").tap_cards("8C")
    ann.tap("Ask").sees("Yes, you may take it").sees("9♣ plays on Joker 6♣ 7♣ 8♣")
    ann.tap("Referee", "Can I go out?").sees("from before")
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 5\nBob total: 5")
    ann.tap("Back", "Can I go out?").tap_cards("2H")
    expect(ann.page.get_by_text("from before")).to_be_hidden()


def test_a_blank_that_matters_leads_back_to_its_zone(phone):
    anyone = phone("/referee/lay-off").tap_cards("8C").tap("Ask").sees("Which melds")
    anyone.tap("Add the cards").tap_cards("5-7C").tap("Ask").sees("Yes, you may lay off")


def test_a_shared_ruling_reaches_the_keys_moves_none_and_goes_with_its_undo(keypad, phone):
    table, ann = keypad(rules="rummy-slap")
    bob = phone(table["play"]).tap("Bob", "Enter my cards", "Add up")
    cal = phone(table["watch"]).tap("Referee", "May I take the pile?")
    places = ann.tap_cards("2H").centre("KD"), bob.page.locator("#digits").bounding_box()
    dee = phone(table["play"]).tap("Referee", "Is the Rummy call good?").tap_cards("9C 4D 8C")
    dee.tap("Laid down").tap_cards("5-7C").tap("Ask", "Show everyone")
    for other in (ann, bob, cal):
        expect(other.page.locator("#news h2")).to_be_in_viewport(ratio=1)
        other.sees("Yes, the call is good")
    expect(ann.page.locator(".zone[data-zone=hand]")).to_be_in_viewport(ratio=0.9)
    assert (ann.centre("KD"), bob.page.locator("#digits").bounding_box()) == places
    assert ann.lit() == "2H"
    ann.page.get_by_text("Why").tap()
    ann.sees("The caller takes 9♣ 4♦ 8♣")
    bob.tap("OK")
    expect(bob.page.locator("#news")).to_be_empty()
    dee.tap("More", "History and undo", re.compile("^Undo"))
    expect(ann.page.locator("#news")).to_be_empty()


@pytest.mark.parametrize("size", [(390, 664), (320, 568)])
def test_a_long_ruling_and_the_invitation_leave_the_totals_in_sight(phone, server, size):
    table = server.table(sheet_text(rules="contract"))
    newcomer = phone(table["play"], size=size)
    ann = phone(table["play"]).tap("Referee", "Can these go down?").tap_cards("8H 8D 8C 3-6S")
    ann.tap("Ask", "Show everyone")
    newcomer.sees("No, that cannot go down")
    for total in newcomer.page.locator(".standing .points").all():
        expect(total).to_be_in_viewport(ratio=1)
    assert newcomer.scan("QR code of the play link").endswith(table["play"].split("/")[-1])


def test_tapped_cards_are_in_sight_beside_the_special_cards_keys(phone, server):
    table = server.table(sheet_text(rules="wild-500"))
    ann = phone(table["play"]).tap("Referee", "Can I go out?").tap_cards("QH 2C")
    ann.tap("Laid down").tap_cards("9H 10H JK 5S 5D 5C").tap("Drew").tap_cards("5H")
    expect(cards := ann.page.locator(".zone .card")).to_have_count(9)
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=0.9)


def test_a_word_is_explained_on_the_spot_and_in_the_glossary(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("Referee", "How to play")
    ann.try_("stock").sees("The face-down cards that are left").tap("OK")
    ann.try_("lay off").tap("Glossary")
    expect(ann.page.locator(":target")).to_contain_text("To add a card to a meld")
    expect(ann.page.locator(":target")).to_be_in_viewport()
    ann.tap("Back").sees("The aim")


def test_how_to_play_follows_a_change_of_round(phone, server):
    table = server.table(sheet_text(rules="contract"))
    gran = phone(table["watch"]).tap("More", "How to play").sees("In round 1 it is two sets")
    server.call("PUT", table["api"] + "/rounds/1", "Ann hand: 5C\nout: Bob")
    gran.sees("In round 2 it is a set of 3 and a run of 4")


@pytest.mark.parametrize("game", ["standard", "wild-5000", "shanghai", "gin-500"])
def test_how_to_play_prints_on_one_page(phone, game):
    assert phone(f"/how-to-play?rules={game}").printed_pages() == 1
