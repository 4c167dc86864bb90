"""Large print, the notices that fold, and the result that is sent."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.sheets import sheet_text

ROUNDS = "Ann total: 40 | Bob total: 90", "Ann total: 470 | Bob total: -5"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file], ...rest }) => { window.shared = { type: file.type, ...rest }; };"""


def test_large_print_lasts_and_enlarges_the_keys_and_the_melds(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("Ann", "Enter my cards").stroke("5H 7H")

    def sizes():
        parts = ann.key("10S"), ann.page.locator(".laid .card").first, ann.page.locator("#save")
        return [it.evaluate("it => parseFloat(getComputedStyle(it).fontSize)") for it in parts]

    usual = sizes()
    ann.tap("Back", "More").page.get_by_role("switch", name="Large print").check()
    ann.tap("Scores", "Enter my cards").sees("Run, 18")
    assert all(large > 1.25 * small for large, small in zip(sizes(), usual, strict=True))


def test_notices_stay_folded_until_there_is_a_new_one(phone, server):
    table = server.table(sheet_text("Ann table: 5H 6H 9S | Bob hand: 2C"))
    host = phone(table["play"]).tap("Hide 2 notices")
    server.call("PUT", table["api"] + "/rounds/2", "Ann total: 7\nBob total: 9")
    host.sees_totals({"Ann": 7, "Bob": 9}).sees("Show 2 notices")
    expect(host.control("Let it stand")).to_be_hidden()
    host.connect(False).sees("No connection")


def test_the_result_goes_to_the_share_sheet_with_no_link(phone, server):
    ann = phone()
    ann.page.add_init_script(SHARE_SHEET)
    ann.go(server.table(sheet_text(*ROUNDS))["play"]).tap("Send result").until("window.shared")
    assert ann.page.evaluate("shared") == {"type": "image/png", "text": "Rummy 500: Ann wins! Ann 510, Bob 85."}  # fmt: skip


def test_without_a_share_sheet_or_a_server_the_scores_so_far_are_saved(phone, server):
    ann = phone(server.table(sheet_text(ROUNDS[0]))["play"]).tap("Enter everyone’s cards", "Back")
    ann.until("performance.getEntriesByType('resource').some((it) => it.name.endsWith('result-picture.js'))")  # fmt: skip
    ann.connect(False).tap("Enter everyone’s cards").add_up(100, 5).sees("not checked")
    ann.tap("Send the scores so far")
    text = "Rummy 500. The scores so far, not checked yet: Ann 140, Bob 95."
    expect(ann.page.get_by_role("textbox", name="The result")).to_have_value(text)
    with ann.try_("Copy text").sees("Copied").page.expect_download() as saving:
        ann.try_("Save picture")
    picture = Image.open(io.BytesIO(saving.value.path().read_bytes())).convert("RGB")
    colours = {colour for count, colour in picture.getcolors(1 << 20) if count > 2000}
    assert {(0x2B, 0x80, 0x49), (0x35, 0x71, 0xC2)} <= colours  # Each player's bar
