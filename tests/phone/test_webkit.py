"""The app on Safari's engine, with the host stopped once it is ready."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.phone.apps import WebKitApp
from tests.phone.hosts import StaticHost
from tests.phone.proofs import (
    KILLS,
    NEXT_FORMAT,
    RELEASE,
    UPDATE,
    compare_a_photo_with_native,
    compare_samples_with_native,
    play_to_500_and_ask_the_referee,
)
from tests.sheets import sheet_text
from tests.webkit.browsers import group, screen

long_run = pytest.mark.skipif(KILLS == 1, reason="PHONE_KILLS=20 runs it")
# Under WebDriver, WebKit keeps nothing on the disk. So this page frames the shell, saves a round by
# itself, and tells the host at once what the table then holds.
SAVER = """<iframe src="."></iframe><script type="module">
const ask = async (path, options) => (await frames[0].fetch(path, options)).json();
while (frames[0].document.body?.dataset.screen !== "pages") await new Promise((wake) => setTimeout(wake, 100));
const { token, round } = %s;
const table = token || (await ask("app/api/tables", { method: "POST", body: "players: Ann, Bob" })).api_url.split("/").pop();
const { totals } = await ask(`app/api/tables/${table}/rounds/${round}`, { method: "PUT", body: "Ann total: 3\\nBob total: 1" });
fetch(`saved/${table}/${totals?.Ann}`);
</script>"""


@pytest.fixture(scope="module")
def app(webkit, site):
    with StaticHost(site) as host:
        app = WebKitApp(webkit.driver, host).visit().shell_says("now works without a connection")
    yield app.shell_tap("Not now")
    webkit.driver.switch_to.default_content()
    webkit.driver.get("about:blank")
    assert webkit.take_errors() == []


def test_a_game_to_500_and_a_ruling(app):
    play_to_500_and_ask_the_referee(app)


def test_every_sample_scoresheet_gives_the_native_result(app, tmp_path):
    compare_samples_with_native(app, tmp_path)


def test_a_photo_gives_the_native_cards(app):
    app.host.start()
    compare_a_photo_with_native(app)
    app.host.stop()


@long_run
def test_entries_wait_through_an_upgrade(app, build):
    table, old = app.table(sheet_text("Ann total: 5 | Bob total: 9")), app.in_shell(RELEASE)
    app.go(table["play"]).tap("Enter everyone’s cards", "Add up")
    app.run("fetch = () => Promise.reject(new TypeError())")
    app.press("3 0").tap("Next: Bob").press("7").tap("Save").sees("2 entries are waiting")
    app.host.files = build(NEXT_FORMAT)
    app.host.start()
    assert app.in_shell(f"({UPDATE})()")
    app.host.stop()
    app.visit().to_frame().sees("Undo").shows_totals(35, 16)
    assert app.in_shell(RELEASE) != old


@long_run
@pytest.mark.timeout(3600)
@pytest.mark.usefixtures("webkit")
def test_no_acknowledged_save_is_lost_to_a_kill(site, tmp_path):
    program, token = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")), ""
    with StaticHost(dict(site)) as host, screen(tmp_path, subprocess.DEVNULL) as environment:
        for round_ in range(1, KILLS + 2):
            host.files["saver.html"] = (
                SAVER % json.dumps({"token": token, "round": round_})
            ).encode()
            host.asked = []
            with group([program, f"{host.address}saver.html"], env=environment) as browser:
                while not (saved := [name for name in host.asked if name.startswith("saved/")]):
                    assert browser.poll() is None, f"WebKit ended by itself in round {round_}"
                    time.sleep(0.002)
                os.killpg(browser.pid, signal.SIGKILL)
            _, token, total = saved[0].split("/")
            assert total == str(3 * round_)
            host.files = {}
