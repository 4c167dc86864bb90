"""The phone app in Chromium, beside the native code. It needs Linux, for /proc, and ntfy.

Both get the same database and the same requests, in turns. The phone's processor time is that of
the thread that runs Python and writes to IndexedDB; the whole browser's is given beside it. The
page's memory is all that its process has resident, the browser's own code included.
"""

import gzip
import json
import os
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.decades import store_decades
from benchmarks.figures import Figure
from benchmarks.search import hard_tables
from scorekeeper.config import Settings
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.phone.site import Runtime, own_files, site_files
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.scoring import score_round
from scorekeeper.storage.backups import back_up
from scorekeeper.web import create_app
from tests.browser.phones import FLAGS, PROGRAMS
from tests.phone.apps import App
from tests.phone.hosts import StaticHost
from tests.relays import Ntfy
from tests.sheets import rules_of, sheet_text
from tests.simulation import as_round, play_round
from tests.web.visitors import Table

ROUNDS = 50
_FORM = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
_OPENING = """if (window === top) window.opening = (async () => {
    const page = () => document.querySelector("[data-screen=pages] iframe")?.contentDocument;
    while (!page()?.querySelector(".standing")) await new Promise(requestAnimationFrame);
    const inSight = performance.now();
    await fetch("app/healthz");
    return [inSight, performance.now()];
})()"""

_EVENING = """<iframe src="." width="390" height="664"></iframe><script type="module">
const [rounds, headers] = %s, shell = frames[0];
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
while (!shell.frames[0]?.document.querySelector(".standing")) await pause(100);
for (const requests of rounds) {
    for (const [path, body] of requests) {
        const address = new URL(`app${path}`, location);
        const answer = await shell.frames[0].fetch(address, { method: "POST", body, headers });
        await (answer.ok ? answer.text() : fetch("refused"));
    }
    await fetch("played");
    await pause(500);
}
</script>"""


class Cost(NamedTuple):
    """Milliseconds of processor time."""

    native: float
    python: float
    browser: float


class Pair:
    """The native application, and a phone that is given a backup of its database."""

    def __init__(self, folder: Path, app: App) -> None:
        self.settings = Settings(data_dir=str(folder))
        self.native, self.app = create_app(self.settings), app

    def hand_over(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            back_up(self.settings.database_url, backup := Path(folder, "backup.db"))
            self.app.is_ready().go("/new").try_("restore a backup")
            self.app.shell_says("Choose a backup")
            with self.app.shell.expect_event("load", timeout=600_000):
                self.app.shell.get_by_label("Backup file").set_input_files(backup)
                if self.app.shell.locator("#replacing").is_visible():
                    self.app.shell_tap("Restore")
        self.app.is_ready()

    def cost(self, method: str, path: str, body: str, **headers: str) -> Cost:
        start = time.process_time()
        answer = self.native.test_client().open(path, method=method, data=body, headers=headers)
        native = (time.process_time() - start) * 1000
        before = self._used()
        assert self.app.call(method, path, body, **headers)[0] == answer.status_code < 300
        return Cost(native, *(now - was for now, was in zip(self._used(), before, strict=True)))

    def _used(self) -> tuple[float, float]:
        used = {task: _milliseconds(task) for task in _threads(self.app)}
        return sum(used[task] for task in used if _is_worker(task)), sum(used.values())


def _megabytes(app: App) -> float:
    pids = (int(task.parts[2]) for task in _threads(app) if _is_worker(task))
    return psutil.Process(next(pids)).memory_info().rss / 1e6


def _threads(app: App) -> list[Path]:
    folders = (Path(f"/proc/{process.pid}/task") for process in app.processes())
    return [task for folder in folders for task in folder.glob("*")]


def _program() -> str:
    return next(filter(None, map(shutil.which, PROGRAMS)))


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:  # The thread has ended.
        return "0"


def _is_worker(task: Path) -> bool:
    return _read(task / "comm").startswith("DedicatedWorker")


def _milliseconds(task: Path) -> float:
    return int(_read(task / "schedstat").split()[0]) / 1e6


@contextmanager
def _pair(relay: str) -> Iterator[Pair]:
    with (
        tempfile.TemporaryDirectory() as folder,
        StaticHost(site_files(own_files(), Runtime(lambda _: None), relay)) as host,
        sync_playwright() as playwright,
    ):
        app = App(playwright.chromium, _program(), Path(folder, "profile"), host)
        app.visit().shell_says("now works without a connection").shell_tap("Not now")
        yield Pair(Path(folder), app)
        app.close()


def measure() -> Iterator[Figure]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Ntfy(Path(folder)) as ntfy,
        _pair(ntfy.address) as pair,
    ):
        host = pair.app.host
        size = sum(len(gzip.compress(host.files.get(name, b""), 6)) for name in host.asked) / 1e6
        yield Figure("Phone: the first visit, gzipped", f"{size:.1f} MB", "17 MB", size <= 17)
        yield from _evening(pair)
        yield _watching(pair.app)
        yield _reopening(pair.app)
        yield _hardest(pair)
        yield _growth(pair)


def _against_native(name: str, costs: Sequence[Cost], goal: int) -> Figure:
    native, python, browser = map(median, zip(*costs, strict=True))
    ratio = median(each.python / each.native for each in costs)
    measured = f"{ratio:.1f} ({python:,.0f} ms; the whole browser {browser:,.0f} ms)"
    return Figure(f"Phone: {name}", measured, f"{goal} times {native:,.1f} ms", ratio <= goal)


def _evening(pair: Pair) -> Iterator[Figure]:
    """Four players, with a preview after every second card, and the scorecard open."""
    table = Table(pair.native, sheet_text(rules="pagat", players=4, target=50_000))
    rounds = [*_requests(table)]
    pair.hand_over()
    yield _memory(pair.app, rounds)
    pair.hand_over()
    pair.app.close().launch().visit().is_ready()
    costs = [
        (path, pair.cost("POST", path, form, **_FORM)) for it in rounds[:20] for path, form in it
    ]
    for name, route in (("a keypad preview", "preview"), ("a save", "cards")):
        yield _against_native(name, [cost for path, cost in costs if path.endswith(route)], 3)


def _requests(table: Table) -> Iterator[list[tuple[str, str]]]:
    """The paths and forms of each round."""
    rng, rules, ids = random.Random(24), rules_of("pagat"), table.ids
    game = table.round_path(1).rpartition("-")[0]
    for number in range(1, ROUNDS + 1):
        requests, path = [], f"{game}-{number}"
        for name, entry in as_round(rng, play_round(rng, rules, 4)).entries.items():
            cards, fields = entry.table or (), {"player": ids[name], "mode": "keypad"}
            for count in range(2, len(cards), 2):
                form = urlencode(fields | {"table": written(cards[:count])})
                requests.append((f"{path}/preview", form))
            form = urlencode(fields | {"table": written(cards), "hand": written(entry.hand)})
            requests.append((f"{path}/cards", form))
        yield requests


def _memory(app: App, rounds: list[list[tuple[str, str]]]) -> Figure:
    """In a browser that plays by itself, since a debugger makes it keep every answer."""
    host, memory = app.close().host, []
    host.files["evening.html"] = (_EVENING % json.dumps([rounds, _FORM])).encode()
    flags = [*FLAGS, "--headless", "--remote-debugging-port=0"]  # The port only keeps it running.
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    command = [_program(), *flags, f"--user-data-dir={app.profile}", f"{host.address}evening.html"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL):
        deadline = time.monotonic() + 1200
        while len(memory) < ROUNDS and "refused" not in host.asked and time.monotonic() < deadline:
            if host.asked.count("played") > len(memory):
                memory.append(_megabytes(app))
            time.sleep(0.02)
        app.kill()
    app.launch().visit()
    assert len(memory) == ROUNDS
    # Of five rounds each, since the browser collects its garbage in bursts.
    last, halfway = median(memory[-5:]), median(memory[ROUNDS // 2 - 5 : ROUNDS // 2])
    return Figure(
        f"Phone: memory after {ROUNDS} rounds, and its growth over the last half",
        f"{last:.0f} and {last - halfway:.0f} MB",
        "350 and 10 MB",
        last <= 350 and last - halfway <= 10,
    )


def _watching(app: App) -> Figure:
    """On the wall clock, from a round's being sent until another tab shows it, through ntfy."""
    table, times = app.table(sheet_text()), []
    app.go(table["play"]).tap("Share", "Share live").sees("Sharing live")
    watcher = app.context.new_page()
    watcher.goto(app.page.locator("#live-url").input_value())
    for number in range(1, 11):
        start = time.monotonic()
        app.call("PUT", f"{table['api']}/rounds/{number}", "Ann total: 11\nBob total: 0")
        watcher.locator(".race .points", has_text=str(11 * number)).wait_for(state="attached")
        times.append(time.monotonic() - start)
    app.tap("Stop sharing")
    measured = f"{median(times):.2f} s, and {max(times):.2f} s at worst"
    return Figure("Phone: a round reaches a watcher", measured, "2 s", max(times) <= 2)


def _reopening(app: App) -> Figure:
    """On the wall clock, in a browser that has just started."""
    times = []
    for _ in range(3):
        app.close().launch().context.add_init_script(_OPENING)
        app.visit().is_ready()
        times.append(app.shell.evaluate("opening"))
    share = median(in_sight / ready for in_sight, ready in times)
    in_sight, ready = (median(each) / 1000 for each in zip(*times, strict=True))
    return Figure(
        "Phone: reopening, until the scorecard is in sight",
        f"{share:.2f} ({in_sight:.1f} s)",
        f"0.25 of the {ready:.1f} s until Python is ready",
        share <= 0.25,
    )


def _hardest(pair: Pair) -> Figure:
    """The worst on the phone, of the five hard rounds that take longest natively."""
    timed = []
    for round_ in hard_tables():
        start = time.process_time()
        score_round(round_)
        timed.append((time.process_time() - start, round_))
    hardest = [round_ for _, round_ in sorted(timed, key=lambda each: each[0])[-5:]]
    sheets = (write_sheet(Sheet(it.rules, it.players, (it,))) for it in hardest)
    costs = [pair.cost("POST", "/api/tables", sheet) for sheet in sheets]
    return _against_native("the hardest round", [max(costs, key=lambda it: it.python)], 10)


def _growth(pair: Pair) -> Figure:
    """Each in a database of its own, since it is the whole file that is stored in chunks."""
    times = []
    for games in (200, 2000):
        with tempfile.TemporaryDirectory() as folder:
            other = Pair(Path(folder), pair.app)
            path = f"/api/tables/{store_decades(other.settings.database_url, games)}/rounds/8"
            other.hand_over()
            lines = "Ann total: {}\nBob total: 1\nCal total: 2\nDee total: 3"
            costs = [other.cost("PUT", path, lines.format(score)) for score in range(60)]
            # The native save is the same at either size, and takes out the machine's drift.
            ratio = median(it.python / it.native for it in costs)
            times.append((ratio, median(it.python for it in costs)))
    (few, few_ms), (many, many_ms) = times
    return Figure(
        "Phone: a save at 2,000 games",
        f"{many / few:.1f} ({many_ms:.0f} ms)",
        f"1.5 times that at 200 games ({few_ms:.0f} ms)",
        many / few <= 1.5,
    )
