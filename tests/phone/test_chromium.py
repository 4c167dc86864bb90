"""One phone, from its first visit on, with the host stopped once the app is ready."""

import re

import pytest
from playwright.sync_api import expect

from tests.phone.proofs import (
    KILLS,
    NEXT_FORMAT,
    RELEASE,
    UPDATE,
    WHOLE_TABLE,
    compare_samples_with_native,
    play_to_500_and_ask_the_referee,
)
from tests.sheets import sheet_text
from tests.spreadsheets import xlsx
from tests.tabletop import file_of, table_picture

ROUND = "Ann total: 5 | Bob total: 9"


@pytest.fixture(scope="module")
def app(new_app):
    """The first visit is cut off, and goes on from there."""
    app = new_app()
    app.host.cut_off = {"python/libraries.zip"}
    app.visit().shell_says("The download was cut off")
    assert 0.1 < app.shell.get_by_role("progressbar").evaluate("(bar) => bar.value") < 1
    app.host.cut_off = set()
    app.shell_says("now works without a connection").shell_says("Add it to your home screen")
    assert app.host.asked.count("python/native.zip") == 1
    assert not [name for name in app.host.asked if re.match("python/search|photos/", name)]
    app.host.stop()
    return app.shell_tap("Not now")


def test_a_game_to_500_and_a_ruling_and_then_a_backup_is_offered(app):
    play_to_500_and_ask_the_referee(app.go("/new"))
    app.shell_says("No backup yet")
    app.shell.evaluate("() => { navigator.canShare = () => true; navigator.share = async ({ files }) => { window.shared = await files[0].text(); }; }")  # fmt: skip
    app.shell_tap("Back up")
    expect(app.shell.locator("#offer")).to_be_hidden()
    assert app.shell.evaluate("shared").startswith("SQLite format 3")
    app.tap("More").try_("Back up or restore").shell_says("Last backup: today")
    app.shell_tap("Back")


def test_every_sample_scoresheet_gives_the_native_result(app, tmp_path):
    compare_samples_with_native(app, tmp_path)


def test_a_workbook_is_imported_and_a_table_file_leaves_and_comes_back(app):
    def bring(data):
        file = {"name": "scores", "mimeType": "application/octet-stream", "buffer": data}
        app.go("/import").page.get_by_label("Which file?").set_input_files(file)
        app.tap("Preview", "Import as new table").shows_totals(515, 25)

    bring(xlsx({"Lake": [["Ann", "Bob"], [300, 20], [215, 5]]}))
    with app.shell.expect_download() as download:
        app.tap("More").open_everything().try_(re.compile("^The whole table"))
    bring(download.value.path().read_bytes())


def test_search_is_downloaded_when_first_used_and_then_kept(app):
    question = "/referee?q=can+i+go+king+ace+two"
    assert "must be downloaded once" in app.call("GET", question)[1]
    app.host.start()
    assert "At this table: no" in app.call("GET", question)[1]
    app.host.stop()
    assert app.shell.evaluate("fetch('python/search.zip').then((answer) => answer.ok)")


def test_the_photo_reader_is_downloaded_once_and_its_worker_thrown_away(app):
    table, photo = app.table(sheet_text(players=3)), file_of(table_picture(*WHOLE_TABLE))
    assert "must be downloaded once" in app.read_photo(table, photo)["message"]
    app.host.start()
    assert "not a picture" in app.read_photo(table, b"players: Ann, Bob")["message"]
    app.host.stop()
    app.go(table["play"]).tap("Enter everyone’s cards")
    with app.shell.expect_file_chooser() as camera:
        app.tap("Photo")
    camera.value.set_files({"name": "photo", "mimeType": "image/jpeg", "buffer": photo})
    with app.shell.expect_worker(lambda it: "photo-worker" in it.url) as worker:
        app.sees("Who took the photo?").tap("Bob")
    app.tap("Accept, lay-offs settled", "Save all").shows_totals(27, 25, 29)
    assert worker.value not in app.shell.workers


def test_another_sites_form_changes_nothing(app):
    script = "fetch(new URL('app/api/tables', top.location), { method: 'POST', body: 'players: Ann, Bob', referrer: '' }).then((it) => it.status)"
    assert app.page.evaluate(script) == 403


def test_no_acknowledged_save_is_lost_to_a_kill_or_to_full_storage(app):
    table = app.table(sheet_text(target=5000))
    app.go(table["play"]).has_its_copy()
    for kills in range(1, KILLS + 1):
        app.tap("Enter everyone’s cards").add_up(30, 7)
        expect(app.page.locator(".toast button")).to_have_text("Undo", timeout=120_000)
        app.kill().launch().visit()
        assert app.result(table)["totals"] == {"Ann": 30 * kills, "Bob": 7 * kills}
        app.shows_totals(30 * kills, 7 * kills)

    # Only now, since Chromium remembers for a while that there was room.
    devtools, origin = app.context.new_cdp_session(app.shell), {"origin": app.host.origin}
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    app.tap("Enter everyone’s cards").add_up(1, 2).sees("storage is full")
    assert app.result(table)["totals"] == {"Ann": 30 * kills, "Bob": 7 * kills}
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    app.sees("All sent").shows_totals(30 * kills + 1, 7 * kills + 2)


def test_a_second_tab_takes_over_and_takes_entries_while_its_python_starts(app):
    app.go(app.table(sheet_text(ROUND))["play"]).has_its_copy()
    first = app.shell
    app.visit().shows_totals(5, 9).shell_says("Starting…")
    expect(first.get_by_text("Moved to another tab")).to_be_visible()
    expect(first.locator("iframe")).to_have_count(0)
    first.close()
    app.tap("Enter everyone’s cards").add_up(1, 2).shows_totals(6, 11)
    app.is_ready().sees("Undo").shows_totals(6, 11)


def test_a_backup_is_restored_and_a_wrong_file_changes_nothing(app):
    def choose(data):
        file = {"name": "backup", "mimeType": "application/octet-stream", "buffer": data}
        app.shell.get_by_label("Backup file").set_input_files(file)
        app.shell_tap("Restore")

    kept = app.table(sheet_text("Ann total: 70 | Bob total: 80"))
    app.go(kept["play"]).tap("More").try_("Back up or restore")
    with app.shell.expect_download() as download:
        app.shell_tap("Back up now")
    later = app.table(sheet_text(ROUND))
    choose(b"players: Ann, Bob")
    app.shell_says("That file is not a usable Scorekeeper backup")
    assert app.result(later)["totals"] == {"Ann": 5, "Bob": 9}
    with app.shell.expect_event("load"):
        choose(download.value.path().read_bytes())
    app.shows_totals(70, 80)
    assert app.call("GET", later["api"])[0] == 404


def test_entries_wait_through_refused_storage_and_an_upgrade(app, build):
    table, old = app.table(sheet_text(ROUND)), app.shell.evaluate(RELEASE)
    app.go(table["play"]).tap("Enter everyone’s cards")
    app.host.files, app.host.cut_off = build(NEXT_FORMAT), {"python/scorekeeper.zip"}
    app.host.start()
    assert not app.shell.evaluate(UPDATE)
    app.host.cut_off, app.host.asked = set(), []
    assert app.shell.evaluate(UPDATE)
    assert [name for name in app.host.asked if "python/" in name] == ["python/scorekeeper.zip"]
    app.host.stop()

    app.shell.workers[0].evaluate("() => { IDBObjectStore.prototype.delete = () => { throw new DOMException('', 'UnknownError'); }; }")  # fmt: skip
    app.add_up(30, 7).sees("would not store that").sees("2 entries are waiting")
    assert app.result(table)["totals"] == {"Ann": 5, "Bob": 9}
    assert app.shell.evaluate(RELEASE) == old

    app.close().launch().visit().is_ready().sees("Undo").shows_totals(35, 16)
    assert app.shell.evaluate(RELEASE) != old
    app.tap("More").try_("Back up or restore").shell_says("Before the upgrade")
