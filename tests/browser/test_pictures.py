from itertools import pairwise

NAMES = [
    "Ann",
    "Bartholomew-James III",
    "Cal",
    "محمد عبد الرحمن",
    "山田太郎",
    "Александра Петровна",
    "Gus",
    "Hal",
]


def scores(*totals):
    return "".join(f"{name} total: {total}\n" for name, total in zip(NAMES, totals, strict=True))


def test_a_big_screen_follows_eight_players_to_the_finish_without_scrolling(phone, server):
    table = server.table(f"players: {', '.join(NAMES)}\nround\n{scores(-40, 5, 5, 5, 5, 5, 5, 5)}")
    tv = phone(f"{table['play']}/big-screen", size=(1280, 720), reduced_motion="reduce")
    assert tv.scan("QR code of the watch link") == tv.origin + table["watch"]

    server.call("PUT", f"{table['api']}/rounds/2", scores(600, 0, 0, 0, 0, 0, 0, 0))
    tv.sees("Ann wins!").sees("from 45 behind")
    assert table["play"] not in tv.page.url + tv.page.content()
    assert tv.page.evaluate("document.getAnimations().length") == 0
    assert tv.page.locator("main").evaluate("e => [e.scrollWidth, e.scrollHeight]") == [1280, 720]
    boxes = sorted(
        (name.bounding_box() for name in tv.page.locator(".names bdi").all()),
        key=lambda box: box["y"],
    )
    assert len(boxes) == 8
    assert all(0 < upper["height"] <= lower["y"] - upper["y"] for upper, lower in pairwise(boxes))

    game = phone(f"{table['play']}/record").sees("Ann won")
    game.page.get_by_text("Ann won").tap()
    assert game.tap("Print").sees("Total").printed_pages() == 1
    assert game.go(f"{table['play']}/card").printed_pages() == 1
    assert game.scan("QR code of the play link") == game.origin + table["play"]
