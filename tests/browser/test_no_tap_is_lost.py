from playwright.sync_api import expect

from tests.sheets import sheet_text


def half_entered(phone, server):
    table = server.table(sheet_text(players=3))
    ann = phone(table["play"]).tap("Ann", "Enter my cards").tap_cards("5H 6H")
    return table, ann.to_hand().tap_cards("KS")


def still_there(ann):
    expect(ann.page.locator("#save")).to_have_text("Save +1")
    assert ann.lit() == "KS 5H 6H"
    assert ann.key("KS").get_attribute("data-zone") == "hand"


def test_a_reload_back_a_locked_screen_and_a_turn_of_the_phone(phone, server):
    _, ann = half_entered(phone, server)
    ann.page.reload()
    still_there(ann)
    ann.page.go_back()
    still_there(ann.tap("Enter my cards"))
    ann.lock(True).lock(False).page.set_viewport_size({"width": 664, "height": 390})
    still_there(ann)


def test_the_keys_never_move_while_others_enter_or_the_connection_drops(phone, server):
    table, ann = half_entered(phone, server)
    boxes = "keys => keys.map(key => JSON.stringify(key.getBoundingClientRect()))"
    before = ann.page.locator(".key").evaluate_all(boxes)
    server.call("PUT", table["api"] + "/rounds/1", "Bob table: KS KH KD\nCal hand: 2C")
    still_there(ann.sees("Bob ✓ · Cal ✓").sees("was entered by Ann and Bob"))
    ann.page.context.set_offline(True)
    ann.tap_cards("A-KC A-KD").save().tap("Enter my cards").sees("1 entry is waiting")
    assert ann.page.locator(".key").evaluate_all(boxes) == before


def test_a_save_whose_answer_is_lost_is_not_applied_again(phone, server):
    table = server.table(sheet_text())
    ann = phone(table["play"]).tap("Ann", "Enter my cards")

    def deliver_but_drop_the_answer(route):
        server.relay(route.request)
        server.call("PUT", table["api"] + "/rounds/1", "Ann total: 99")
        route.abort()

    ann.page.route("**/cards", lambda route: route.abort())
    ann.page.route("**/cards", deliver_but_drop_the_answer, times=1)
    ann.enter("5-7H").sees("1 entry is waiting").page.unroute("**/cards")
    expect(ann.page.locator("#connection")).to_be_empty()
    assert "Ann total: 99" in server.call("GET", table["api"] + "/sheet")[1]


def test_an_entry_for_a_deleted_round_is_shown_and_not_redirected(phone, server):
    table = server.table(sheet_text("Bob total: 5"))
    ann = phone(table["play"]).tap("Ann", "Enter my cards").tap_cards("5-7H")
    ann.page.context.set_offline(True)
    ann.tap("I went out").sees("1 entry is waiting").leave_while_offline()
    assert "Ann table" not in server.call("GET", table["api"] + "/sheet")[1]
    bob = phone(table["play"]).tap("1 open", "Delete this round")
    ann.page.context.set_offline(False)
    ann.go(table["play"]).sees("That round is gone").sees("5♥ 6♥ 7♥")
    bob.tap("Undo")
    ann.sees_totals({"Ann": 18, "Bob": 5})


def test_plain_forms_score_a_game_without_javascript(phone):
    host = phone("/new", java_script_enabled=False)
    host.page.get_by_label("Player 1").fill("Ann")
    host.page.get_by_label("Player 2").fill("Bob")
    host.tap("Start", "Enter everyone’s cards")
    host.page.get_by_role("textbox", name="Laid down").fill("5-7H")
    host.tap("Save").sees("Round 1 · Bob").page.get_by_role("textbox", name="In hand").fill("KS")
    host.tap("Save").sees_totals({"Ann": 18, "Bob": -10}).tap("Enter everyone’s cards", "Add up")
    host.page.get_by_label("Ann: total").fill("500 - 10")
    host.page.get_by_label("Bob: total").fill("0")
    host.tap("Save").sees("Ann wins!")


def test_the_main_button_outlasts_its_neighbours_going(phone, server):
    table = server.table(sheet_text("Ann total: 5"))
    shared = phone(table["play"]).sees("Start round")
    button = shared.control("Enter everyone’s cards").element_handle()
    server.call("PUT", table["api"] + "/rounds/1", "Bob total: 9")
    expect(shared.page.locator("#controls a")).to_have_count(1)
    assert button.evaluate("(it) => it.isConnected")
