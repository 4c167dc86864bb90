"""From the home screen an iPhone has no Back, so no link may lead to a file. Only its flag is imitated."""

import pytest

from tests.sheets import sheet_text

STANDALONE = "navigator.standalone = window.isSamePage = true"
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => { window.shared = [file.name, await file.text()]; };
"""


def test_every_download_gives_its_link_for_safari_and_keeps_the_page(iphone):
    iphone.go("/new").fill("Player 1", "Ann").fill("Player 2", "Bob").follow("Start")
    offered = []
    for page in ("More", "Replace a link"):
        iphone.follow(page).run(f"{STANDALONE};document.querySelector('details')?.toggleAttribute('open')")  # fmt: skip
        for link in iphone.driver.find_elements("css selector", "a[href*='/export']"):
            iphone.tap(link).sees("open it in Safari")
            assert iphone.value("Link to the file") == link.get_property("href")
            offered.append(link.get_property("href").rpartition("/")[2])
            iphone.tap("Copy the link").sees("Copied").tap("Close").until("isSamePage")
    assert offered == ["export.txt", "export.csv", "export.json", "export.csv", "export", "export"]


@pytest.mark.parametrize("name", ["Ann", "Зоя"])
def test_where_there_is_a_share_sheet_it_gets_the_file(iphone, laptop, name):
    table = laptop.table(sheet_text("Ann total: 5 | Bob total: 9").replace("Ann", name))
    iphone.go(table["watch"]).follow("More").tap("Export").run(f"{STANDALONE};{SHARE_SHEET}")
    iphone.tap("This game as a scoresheet").sees("is ready").tap("Save or share").until(
        "window.shared"
    )
    filename, text = iphone.run("return shared")
    assert filename.endswith(f"-{name}-Bob.txt")
    assert f"{name} total: 5" in text


def test_waiting_entries_are_offered_as_text_and_not_as_a_file(iphone, laptop, at_table):
    at_table()
    iphone.follow("Ann").has_its_copy().run(STANDALONE)
    laptop.kill()
    iphone.sees("No connection").tap("Enter my cards").stroke("7H", "10H").tap("I went out", "Show")
    assert "7H" in iphone.value("Scoresheet")
    assert iphone.driver.find_elements("css selector", "a[download]") == []
