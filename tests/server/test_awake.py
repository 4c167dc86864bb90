import threading
from contextlib import contextmanager
from datetime import timedelta

import pytest

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.server import awake
from scorekeeper.services.activity import changed_within
from scorekeeper.services.importing import store_table, table_for
from scorekeeper.services.store import Store
from scorekeeper.storage.rows import now


@pytest.fixture
def store(tmp_path):
    store = Store(f"sqlite:///{tmp_path / 'scores.db'}")
    yield store
    store.engine.dispose()


def create_table(store):
    store_table(store, lambda: table_for(GameFile(read_sheet("players: Ann, Bob")), "started"), "1")


def watch(*playing):
    left = list(playing)
    awake.keep_watch(lambda: left.pop(0), lambda: not left)
    assert not left


def test_a_table_is_in_play_for_an_hour_after_a_change(store, monkeypatch):
    assert not changed_within(store, awake.QUIET)
    create_table(store)
    assert changed_within(store, awake.QUIET)
    monkeypatch.setattr("scorekeeper.services.activity.now", lambda: now() + timedelta(minutes=61))
    assert not changed_within(store, awake.QUIET)


def test_sleep_is_held_off_only_during_games(monkeypatch):
    calls = []

    @contextmanager
    def running(on_fail):
        calls.append(f"hold or {on_fail}")
        yield
        calls.append("release")

    monkeypatch.setattr("wakepy.keep.running", running)
    watch(False, False)
    assert calls == []
    watch(False, True, True, True, False, True)
    assert calls == ["hold or pass", "release"] * 2


def test_a_system_that_refuses_is_passed_over_in_silence(monkeypatch, capsys):
    monkeypatch.setattr("wakepy.keep.running", lambda on_fail: 1 / 0)
    watch(True, True)
    assert capsys.readouterr() == ("", "")


def test_a_system_that_hangs_does_not_hold_up_stopping(store, monkeypatch):
    asked, answered = threading.Event(), threading.Event()
    monkeypatch.setattr("wakepy.keep.running", lambda on_fail: asked.set() or answered.wait(30))
    monkeypatch.setattr(awake, "POLL_SECONDS", 0.01)
    create_table(store)
    with awake.awake_during_games(store):
        assert asked.wait(10)
    (thread,) = (each for each in threading.enumerate() if each.name == "awake" and each.is_alive())
    assert thread.daemon
    answered.set()
    thread.join(10)
    assert not thread.is_alive()
