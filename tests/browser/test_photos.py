import io
from dataclasses import asdict

from PIL import Image
from pillow_heif import register_heif_opener
from playwright.sync_api import expect

from scorekeeper.photo.seen import SeenPhoto
from tests.modules import module
from tests.seen_cards import seat
from tests.sheets import sheet_text
from tests.tabletop import file_of, photo_of, picture_of, table_picture

register_heif_opener()


def group(phone, card):
    """The row that holds this card, as it is spoken."""
    return phone.page.locator(".groups li").filter(has=phone.page.get_by_role("img", name=card))


def move(phone, card, place):
    group(phone, card).get_by_role("button", name=place, exact=True).tap()
    return phone


def expect_in(phone, card, place, flagged=False):
    expect(group(phone, card).locator(".places [aria-pressed=true]")).to_have_text(place)
    expect(group(phone, card).and_(phone.page.locator(".flagged"))).to_have_count(int(flagged))


def test_five_touches_from_the_scorecard_to_a_saved_and_checked_entry(phone, server):
    table = server.table(sheet_text("Bob table: 9-JH"))
    ann = phone(table["play"]).tap("Ann")
    ann.taps, version, shutter = 0, server.call("GET", table["api"])[1]["version"], 1
    ann.tap("Enter my cards")
    ann.photograph(photo_of("5-8S, KS KD KC", "2C 4D")).sees("9 cards. Count them").tap("Accept")
    assert server.call("GET", table["api"])[1]["version"] == version
    ann.tap("Save +50").has_sent_all().sees_totals({"Ann": 50, "Bob": 29})
    assert ann.taps + shutter == 5
    expect(ann.page.locator(".icon.checked").first).to_be_attached()
    ann.tap("Undo").tap("Enter my cards").sees("Laid down +56")


def test_nothing_of_photos_loads_before_it_is_wanted(keypad):
    _, ann = keypad()
    loaded = "performance.getEntriesByType('resource').filter(({ name }) => /photo\\.css|for-entry/.test(name)).length"
    assert ann.sees("Photo").page.evaluate(loaded) == 0
    assert ann.photograph(photo_of("5-7S")).sees("3 cards").page.evaluate(loaded) > 0


def test_what_could_be_either_is_flagged_and_crosses_in_a_tap(keypad):
    _, ann = keypad()
    ann.photograph(photo_of("5-7S, KS KD KC", "QH")).sees("Check the marked group.")
    expect_in(ann, "king of clubs", "Laid down")
    expect_in(ann, "queen of hearts", "Hand", flagged=True)
    expect_in(move(ann, "queen of hearts", "Laid down"), "queen of hearts", "Laid down")
    ann.sees("none in hand").double_tap("Accept").sees("Laid down +58").sees("I went out")


def test_an_unread_card_is_asked_about_even_after_a_reload(keypad):
    _, ann = keypad(rules="standard + jokers")
    ann.photograph(photo_of("5-7S, KS KD KC", "2C 9D JK", joker="")).sees(
        "1 that could not be read"
    )
    move(ann, "king of clubs", "Leave out").page.reload()
    ann.tap("Accept").sees("1 card in the photo would not be counted").tap("No, go back", "Joker")
    ann.sees("6 cards. Count them").tap("Accept")
    assert ann.sees("6 cards read").lit() == "5S 6S 7S 2C 9D JK"


WHOLE_TABLE = "5-8S, QH / 2C 9D", "9-JH", "KS KD KC / 3D"


def test_five_touches_enter_the_whole_table_and_one_takes_it_back(phone, server):
    shared = phone(server.table(sheet_text(players=3))["play"])
    photo, shutter = file_of(table_picture(*WHOLE_TABLE)), 1
    shared.tap("Enter everyone’s cards").photograph(photo).sees("Who took the photo?").tap("Bob")
    shared.sees("Did anyone lay off").tap("Accept, lay-offs settled", "Save all")
    shared.has_sent_all().sees_totals({"Ann": 27, "Bob": 25, "Cal": 29})
    shared.tap("Undo").sees_totals({"Ann": 0, "Bob": 0, "Cal": 0}).taps = 0
    shared.tap("Enter everyone’s cards").photograph(photo).tap(
        "Accept, lay-offs settled", "Save all"
    )
    shared.has_sent_all().sees_totals({"Ann": 27, "Bob": 25, "Cal": 29})
    assert shared.taps + shutter == 5
    expect(shared.page.locator(".icon.checked").first).to_be_attached()


def test_a_lay_off_is_given_to_its_player_and_that_outlasts_a_reload_and_an_outage(phone, server):
    table = server.table(sheet_text(players=3))
    shared = phone(table["play"]).tap("Enter everyone’s cards")
    shared.photograph(file_of(table_picture(*WHOLE_TABLE))).sees("Who took the photo?").tap("Ann")
    shared.page.locator(".tint.seat-0.table polygon").nth(1).tap(force=True)
    mover = shared.page.locator(".mover")
    mover.get_by_role("button", name="eight of spades").tap()
    mover.get_by_role("group", name="Cal").get_by_role("button", name="Laid down").tap()
    scores = shared.page.locator(".score-tag")
    expect(scores).to_have_text(["Ann 17", "Bob 29", "Cal 35"])
    shared.page.reload()
    expect(scores).to_have_text(["Ann 17", "Bob 29", "Cal 35"])
    server.call("PUT", table["api"] + "/rounds/1", "Bob hand: 4C")
    shared.sees("Bob ✓").connect(False).tap("Accept", "Save all")
    shared.sees("Someone else got there first").tap("Replace it").connect(True)
    shared.has_sent_all().sees_totals({"Ann": 17, "Bob": 29, "Cal": 35})


def test_a_photo_says_whose_entries_it_replaces_and_outlasts_a_failed_retake(phone, server):
    table = server.table(sheet_text("Bob table: KS KD KC | Bob hand: 2C", players=3))
    shared = phone(table["play"]).tap("Enter everyone’s cards")
    shared.photograph(file_of(table_picture(*WHOLE_TABLE))).sees("Who took the photo?").tap("Ann")
    shared.sees("This replaces what was saved for Bob.")
    shared.photograph(photo_of(), "Retake").sees("No cards were found").tap(
        "Accept, lay-offs settled"
    )
    shared.sees("on Bob’s run")
    expect(shared.page.locator("body")).not_to_contain_text("was entered by", use_inner_text=True)
    shared.tap("Save all").has_sent_all().sees_totals({"Ann": 25, "Bob": 29, "Cal": 27})
    shared.tap("Undo", "Enter everyone’s cards").sees("was entered by")
    shared.photograph(file_of(table_picture(*WHOLE_TABLE))).tap("Accept, lay-offs settled")
    shared.sees("on Bob’s run")


def test_on_a_shared_phone_one_photo_leads_to_the_next(phone, server):
    shared = phone(server.table(sheet_text(players=3))["play"])
    shared.tap("Enter everyone’s cards").photograph(photo_of("5-7S")).sees("Who took").tap("Ann")
    shared.tap("These are only Ann’s cards").sees("3 cards,").tap("Accept", "I went out")
    shared.photograph(photo_of("KS KD KC", "2C 9D"), "Photo for Bob").sees("Bob’s cards")
    shared.tap("Accept", "Save +19").photograph(photo_of("4D JC"), "Photo for Cal")
    shared.tap("Accept", "Save −14").has_sent_all().sees_totals({"Ann": 18, "Bob": 19, "Cal": -14})


def test_groups_outlast_back_and_a_reload_until_they_are_given_up(keypad):
    _, ann = keypad()
    move(ann.photograph(photo_of("5-7S", "KS KD KC")), "king of clubs", "Hand").page.go_back()
    expect(ann.page.locator("#photo-review")).to_have_count(0)
    expect_in(ann.tap("Enter my cards"), "king of clubs", "Hand")
    ann.page.reload()
    expect_in(ann, "king of clubs", "Hand")
    ann.photograph(photo_of("2C 9D"), "Retake").sees("2 cards.").tap("Back")
    assert ann.lit() == ""
    assert not ann.page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('photo'))")


def test_a_photo_accepted_after_another_phone_has_saved_asks_before_it_replaces(keypad, server):
    table, ann = keypad(players=3)
    ann.photograph(photo_of("5-7S", "2C 9D")).sees("5 cards.")
    server.call("PUT", table["api"] + "/rounds/1", "Ann hand: KH")
    ann.until(f"{module('editor/session.js')}.editing().round.players[0].revision").tap("Accept")
    assert ann.sees("Someone has just saved an entry for Ann").lit() == "5S 6S 7S 2C 9D"
    ann.tap("Save +7").sees("Someone else got there first")


def test_the_phone_shrinks_a_large_photo_and_shows_it_marked(keypad):
    _, ann = keypad()
    ann.page.evaluate("""() => {
        const send = fetch;
        fetch = (address, options) => { if (options?.body?.type === "image/jpeg") window.sent = options.body; return send(address, options); };
    }""")
    ann.photograph(file_of(picture_of("5-7H").resize((4032, 3024)))).tap("See the marked photo")
    expect(ann.page.locator("dialog .tag")).to_have_text(["5♥", "6♥", "7♥"])
    sent = ann.page.evaluate("async () => [...new Uint8Array(await sent.arrayBuffer())]")
    assert Image.open(io.BytesIO(bytes(sent))).size == (2828, 2121)
    assert ann.tap("Back to the groups", "Accept").sees("3 cards read").lit() == "5H 6H 7H"


def test_heic_which_the_browser_cannot_open(keypad):
    _, ann = keypad()
    ann.photograph(file_of(picture_of("5-7H"), "HEIF")).tap("Accept")
    assert ann.sees("3 cards read").lit() == "5H 6H 7H"


def test_a_claimed_card_and_a_stray_one_are_flagged_and_mended_with_a_tap(keypad):
    _, ann = keypad("Bob table: 8H 8S 8D | Bob hand: 2C", players=3)
    ann.photograph(photo_of("QC", "5-8H")).tap("Accept").sees("was entered by Ann and Bob")
    ann.sees("In no meld so far: Q♣")
    expect(ann.key("QC")).to_have_accessible_name("queen of clubs, laid down, check this one")
    ann.tap_cards("QC 8H").tap("I went out").sees("18")


def test_a_doubt_outlasts_a_reload_and_ends_with_a_tap(keypad):
    _, ann = keypad()
    seen = asdict(SeenPhoto((1400, 1400), tuple(seat("5H 6H? KH"))))
    ann.page.route("**/photo", lambda route: route.fulfill(json={"seen": seen, "picture": ""}))
    ann.photograph(photo_of()).sees("Not sure of 6♥").tap("Accept").sees("3 cards read")
    ann.page.reload()
    ann.sees("Not sure of 6♥").tap_cards("6H 6H")
    expect(ann.page.locator("#photo-flags")).to_be_empty()
    assert ann.lit() == "5H 6H KH"


def test_a_photo_moves_a_tapped_card_and_undoing_it_keeps_later_taps(keypad):
    _, ann = keypad()
    ann.tap_cards("4-7H").photograph(photo_of("KS 7H")).tap("Accept").sees("Hand −17")
    assert ann.tap_cards("8H").tap("Undo photo").sees("Laid down +30").lit() == "4H 5H 6H 7H 8H"


def test_a_photo_that_fails_says_why_and_leaves_the_taps(keypad, tmp_path):
    (large := tmp_path / "large.jpg").write_bytes(bytes(20_000_001))
    _, ann = keypad()
    ann.tap_cards("4H").photograph(photo_of()).sees("No cards were found")
    ann.photograph(b"not a picture").sees("That is not a JPEG")
    ann.photograph(large).sees("The limit is 20 MB")
    ann.page.route("**/photo", lambda route: route.abort())
    assert ann.photograph(photo_of("5-7H")).sees("did not reach the scorekeeper").lit() == "4H"
    expect(ann.page.locator("#save")).to_be_enabled()
    ann.page.unroute("**/photo")
    ann.tap("Try again").sees("3 cards,").connect(False).tap("Retake").sees("no new photo")
    ann.tap("Accept").sees("Laid down +22")
    ann.tap("Photo").sees("Photos are read by the scorekeeper’s computer")


def test_photo_scripts_that_did_not_arrive_are_asked_for_again(keypad):
    _, ann = keypad()
    ann.page.route(lambda address: "review.js" in address, lambda route: route.abort())
    ann.photograph(photo_of("5-7H")).sees("Photos are read by").page.unroute_all()
    ann.photograph(photo_of("5-7H")).tap("Accept").sees("Laid down +18")


def test_a_slow_photo_holds_save_back_and_never_lands_on_another_player(keypad):
    _, ann = keypad()
    ann.page.route("**/photo", lambda route: None)
    with ann.page.expect_request("**/photo"):
        ann.photograph(photo_of("4-6H")).sees("Reading the photo")
    expect(ann.page.locator("#save")).to_be_disabled()
    ann.page.get_by_label("Whose cards").select_option(label="Bob")
    expect(ann.page.locator("#save")).to_be_enabled()
    expect(ann.page.locator("#photo-read")).to_be_empty()


def test_the_referee_reads_the_pile_in_its_order(phone, server):
    ann = phone(server.table(sheet_text())["play"] + "/referee/take")
    ann.photograph(photo_of("KC 4D JC 8H, 5-7S", "4S 4H QD")).tap("From the four of diamonds")
    expect_in(ann, "queen of diamonds", "Hand", flagged=True)
    ann.tap("Accept")
    for zone, cards in {"pile": "4D JC 8H", "hand": "4S 4H QD", "melds": "5S 6S 7S,"}.items():
        expect(ann.page.locator(f"[name={zone}]")).to_have_value(cards)
    ann.tap("Ask").sees("Yes, you may take it").page.go_back()
    ann.photograph(photo_of("2C 9D KH")).tap("Reverse", "Accept")
    expect(ann.page.locator("[name=pile]")).to_have_value("KH 9D 2C")
    expect(ann.tap("Undo photo").page.locator("[name=pile]")).to_have_value("4D JC 8H")
    assert "QD" not in ann.page.evaluate("Object.keys(localStorage).filter((key) => !key.startsWith('scorecard')).map((key) => localStorage[key]).join()")  # fmt: skip


def test_the_wanted_card_stays_chosen_when_the_pile_is_reversed(phone, server):
    ann = phone(server.table(sheet_text())["play"] + "/referee/take")
    ann.photograph(photo_of("KC 4D JC 8H")).tap("From the jack of clubs", "Reverse", "Accept")
    expect(ann.page.locator("[name=pile]")).to_have_value("JC 4D KC")


def test_a_pile_with_a_gap_has_one_wanted_card(phone, server):
    ann = phone(server.table(sheet_text())["play"] + "/referee/take")
    move(ann.photograph(photo_of("KC 4D, JC 8H", "8S 8D QD")), "eight of hearts", "Pile")
    ann.tap("From the four of diamonds", "From the eight of hearts")
    expect(ann.page.locator(".pile .beneath")).to_have_count(3)
    expect(ann.tap("Accept").page.locator("[name=pile]")).to_have_value("8H")


def test_the_referee_takes_the_newer_photo_of_a_meld(phone, server):
    ann = phone(server.table(sheet_text(rules="standard + jokers"))["play"] + "/referee/lay-off")
    ann.tap_cards("7H").tap("Laid down").photograph(photo_of("JK 8H 9H, 5-7S")).tap("Accept")
    ann.photograph(photo_of("8H 9H JK, 5-8S")).tap("Accept").photograph(photo_of("6-8S")).tap(
        "Accept"
    )
    expect(ann.page.locator("[name=melds]")).to_have_value("8H 9H JK=10H, 5S 6S 7S 8S,")


def test_the_referee_asks_before_a_photo_of_the_hand_replaces_the_pile(phone, server):
    ann = phone(server.table(sheet_text())["play"] + "/referee/take")
    expect_in(ann.photograph(photo_of("8H 2S 9D")), "eight of hearts", "Pile")
    ann.tap("Accept").photograph(photo_of("8S 8D 5C")).sees("Replace the cards under Pile,")
    expect_in(ann, "five of clubs", "Pile", flagged=True)
    move(ann, "five of clubs", "Hand").tap("Accept", "Ask").sees("Yes, you may take it")


def test_the_referees_melds_add_up_over_photos(phone, server):
    table = server.table(sheet_text())
    ann = phone(table["play"] + "/referee/lay-off").tap_cards("8S").tap("Laid down")
    ann.photograph(photo_of("5-7S")).tap("Accept")
    ann.photograph(photo_of("5-7S, KS KD KC")).tap("Accept")
    expect(ann.page.locator("[name=melds]")).to_have_value("5S 6S 7S, KS KD KC,")
    ann.tap("Ask").sees("Yes, you may lay off")
    expect(phone(table["watch"] + "/referee/lay-off").page.locator("#photo")).to_have_count(0)
