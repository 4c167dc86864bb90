"""Share live, through the real ntfy."""

import base64
import hashlib
import json
import os
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.round import Entry
from scorekeeper.web.share.summary import summary_of
from scorekeeper.wording.names import Names
from tests.phone.apps import WebKitApp
from tests.phone.hosts import StaticHost
from tests.relays import Ntfy
from tests.scripts.conftest import node  # noqa: F401
from tests.sheets import game, sheet_text
from tests.web.visitors import LEGAL

MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def ntfy(tmp_path_factory):
    if not shutil.which("ntfy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("ntfy is not installed.")
    with Ntfy(tmp_path_factory.mktemp("ntfy")) as running:
        yield running


@pytest.fixture(scope="module")
def site(build, ntfy):
    return build(relay=ntfy.address)


def topic_of(link):
    keys = base64.urlsafe_b64decode(link.partition("#live=")[2])
    return base64.urlsafe_b64encode(hashlib.sha256(keys).digest()[:24]).decode()


def test_a_summary_has_posted_scores_and_nothing_of_an_open_round():
    posted = "Ann total: 30 | Ann adjust: -5 | Bob total: -10 | away: Cal | out: Ann"
    summary = summary_of(game(posted, players=3), Names())
    assert summary == summary_of(game(posted, "Ann table: 4-6H | Ann hand: KS", players=3), Names())
    assert summary["rounds"] == [{"scores": [25, -10, None], "extras": [[-5], [], []], "out": 0}]
    assert [(side["total"], side["place"]) for side in summary["sides"]] == [
        (25, 1),
        (-10, 3),
        (0, 2),
    ]


def test_an_evening_of_forty_rounds_takes_a_message_for_each_round_and_game(ntfy, node):  # noqa: F811
    summaries = []
    for _ in range(5):
        summaries.append(summary_of(played := replace(game(players=4), id="g"), Names()))
        for number in range(1, 9):
            for player in played.seats:
                played = rounds.enter(played, f"g-{number}", {player: Entry(total=number)})
                summaries.append(summary_of(played, Names()))
    given = json.dumps({"relay": ntfy.address, "summaries": summaries})
    messages = json.loads(node("tests/scripts/send.mjs", given=given))
    assert (len(messages), messages[-1]["summary"]) == (45, summaries[-1])
    assert [each["at"] for each in messages] == sorted({each["at"] for each in messages})


def test_a_cousin_follows_an_evening_whatever_the_relay_does(new_app, ntfy, chromium):
    app = new_app().visit().shell_says("now works without a connection").shell_tap("Not now")
    table = app.table(sheet_text(LEGAL))

    def play(number, ann, bob):
        body = f"Ann total: {ann}\nBob total: {bob}"
        assert app.call("PUT", f"{table['api']}/rounds/{number}", body)[0] == 200

    def link(name):
        expect(app.page.locator(f"#{name}-code svg")).to_be_visible()
        return app.page.locator(f"#{name}-url").input_value()

    sent = []
    app.context.on("request", lambda it: it.url.startswith(ntfy.address) and sent.append(it.url))
    app.go(table["play"]).tap("Share").sees(f"through {ntfy.listens}")
    app.page.get_by_text("A code with the scores so far").tap()
    app.sees("It is not live")
    with chromium.new_context(viewport={"width": 390, "height": 664}) as context:
        cousin, loaded = context.new_page(), []
        cousin.on("response", lambda it: loaded.append(int(it.headers.get("content-length", 0))))
        totals, status = cousin.locator(".race .points"), cousin.locator("#status")
        cousin.goto(link("scores"))
        expect(totals).to_have_text(["30", "23"])
        expect(status).to_contain_text("Not live")
        assert 10_000 < sum(loaded) < 100_000
        assert sent == []

        app.tap("Share live").sees("Sharing live")
        first = link("live")
        assert app.scan("QR code of the live link") == first
        cousin.goto(first)
        expect(status).to_be_empty()
        play(2, 100, -40)
        expect(totals).to_have_text(["123", "−10"])
        expect(cousin.locator(".pad tbody tr").last).to_have_text("2+100123−40−10")

        ntfy.post(topic_of(first), ntfy.messages(topic_of(first))[0])
        ntfy.post(topic_of(first), MARKUP)
        cousin.reload()
        expect(totals).to_have_text(["123", "−10"])

        ntfy.stop()
        play(3, 400, 0)
        app.sees("cannot be reached")
        expect(status).to_contain_text("No connection")
        cousin.goto("about:blank")
        ntfy.start(requests=1).post("other", "The only request")
        app.shell.evaluate("dispatchEvent(new Event('online'))")
        app.sees("is taking no more messages")
        ntfy.stop().start()
        cousin.goto(first)
        expect(cousin.locator(".finish")).to_have_text("Ann wins!", timeout=60_000)

        app.tap("Scores").sees("Live").tap("Rematch")
        expect(totals).to_have_text(["0", "0"])
        app.tap(app.named("Share"), "Stop sharing")
        expect(status).to_contain_text("Sharing has stopped")
        app.tap("Share live").sees("Sharing live")
        assert link("live") != first
        assert not any(first.partition("=")[2] in address for address in sent)

        cousin.goto(first[:-9])
        expect(status).to_contain_text("incomplete or damaged")


def test_webkit_shares_and_watches_and_a_name_stays_text(webkit, site):
    with StaticHost(site) as host:
        app = WebKitApp(webkit.driver, host).visit().shell_says("now works without a connection")
        app.shell_tap("Not now").fill("Player 1", MARKUP).fill("Player 2", "Bob").follow("Start")
        app.follow("Share").tap("Share live").until("document.querySelector('#live-code svg')")
        link = app.run("return document.getElementById('live-url').value")
        webkit.driver.switch_to.default_content()
        app.until("Object.values(localStorage).some((note) => note.includes('Bob') && note.includes('signing'))")  # fmt: skip
        webkit.driver.get(link)
        app.sees(f"Round 1 · {MARKUP} deals").sees("500 to go")
        assert app.run("return document.images.length") == 0
        webkit.driver.get("about:blank")
    assert webkit.take_errors() == []
