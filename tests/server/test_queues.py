"""One request must not hurt the rest."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from sqlalchemy import event

from scorekeeper.photo import native
from scorekeeper.photo.seen import SeenPhoto
from scorekeeper.server import queues
from scorekeeper.storage import engines
from scorekeeper.web import MAX_BODY
from scorekeeper.web.http.pools import Pool, pool_of
from scorekeeper.web.imports import routes as imports
from tests.storage.databases import outsider, store_of
from tests.tabletop import photo_of

PHOTOS_WAITING = queues.SIZES[Pool.PHOTOS].places
MORE_THAN_THE_THREADS = queues.SIZES[Pool.USUAL].threads + 2


def stalled(path, sent=10):
    return f"POST {path} HTTP/1.1\r\nHost: lan.test\r\nContent-Length: 900000\r\n\r\n{'x' * sent}"


def test_a_full_queue_of_photos_refuses_the_next_and_holds_up_no_save(served, monkeypatch):
    let_go = threading.Event()
    monkeypatch.setattr(native, "read", lambda _: let_go.wait(60) and SeenPhoto((4, 3)))
    upload = (
        "POST",
        f"{served.table.round_path().partition('/rounds')[0]}/photo",
        photo_of("4H").ljust(5 * MAX_BODY),
    )
    with ThreadPoolExecutor(PHOTOS_WAITING + 1) as phones:
        uploads = [phones.submit(served.call, *upload) for _ in range(PHOTOS_WAITING + 1)]
        refused = next(as_completed(uploads)).result()
        saved = served.save()
        finished = sum(each.done() for each in uploads)
        let_go.set()
    assert (refused[0], "Too many photos" in refused[1]) == (503, True)
    assert (saved[0], finished) == (200, 1)
    assert [each.result()[0] for each in uploads].count(200) == PHOTOS_WAITING


def test_a_large_photo_is_read_while_others_stall(served):
    path = f"{served.table.round_path().partition('/rounds')[0]}/photo"
    for _ in range(PHOTOS_WAITING):
        served.begin(stalled(path))
        dead = served.begin(stalled(path.replace("/play/", "/play/dead")))
        assert dead.recv(12) == b"HTTP/1.1 404"
    _, answer = served.call("POST", path, photo_of("4H").ljust(3 * MAX_BODY))
    assert json.loads(answer)["seen"]["groups"][0][0]["card"][:2] == [4, "H"]


def test_a_stalled_upload_is_given_up(served, monkeypatch):
    monkeypatch.setattr(queues, "BODY_SECONDS", 0.1)
    assert served.begin(stalled("/import")).recv(12) == b"HTTP/1.1 408"


def test_arriving_uploads_hold_only_so_much_memory_and_a_save_still_gets_through(
    served, monkeypatch
):
    monkeypatch.setattr(queues, "MAX_HELD_BYTES", 5)
    assert served.begin(stalled(served.table.play)).recv(12) == b"HTTP/1.1 503"
    whole = f"PUT {served.table.api}/rounds/1 HTTP/1.1\r\nHost: lan.test\r\nContent-Length: 12\r\n\r\nAnn total: 5"
    assert served.begin(whole).recv(12) == b"HTTP/1.1 200"


def test_imports_that_take_long_hold_up_no_save(served, monkeypatch):
    has_begun, let_go, read_upload = threading.Event(), threading.Event(), imports.read_upload

    def slowly(*_):
        has_begun.set()
        let_go.wait(90)
        return read_upload(b"players: Ann, Bob")

    monkeypatch.setattr(imports, "read_upload", slowly)
    whole = "POST /import HTTP/1.1\r\nHost: lan.test\r\nContent-Length: 0\r\n\r\n"
    previews = [served.begin(whole) for _ in range(MORE_THAN_THE_THREADS)]
    has_begun.wait(60)
    saved, page = served.save(), served.call("GET", served.table.play)
    let_go.set()
    assert (saved[0], page[0]) == (200, 200)
    assert {each.recv(12) for each in previews} == {b"HTTP/1.1 200"}


@pytest.mark.parametrize(
    ("method", "path", "pool"),
    [
        ("POST", "/api/tables", Pool.FILES),
        ("POST", "/play/a/import", Pool.FILES),
        ("HEAD", "/play/a/export", Pool.FILES),
        ("POST", "/play/a/games/b/rules", Pool.FILES),
        ("POST", "/play/a/history/3/undo", Pool.SEARCHES),
        ("POST", "/play/a/rounds/b-1/preview", Pool.SEARCHES),
        ("POST", "/watch/a/referee/call", Pool.SEARCHES),
        ("POST", "/referee/call", Pool.SEARCHES),
        ("POST", "/play/a/rounds/b-1/cards", Pool.USUAL),
        ("GET", "/import", Pool.USUAL),
        ("POST", "/nowhere/photo", Pool.USUAL),
    ],
)
def test_heavy_work_has_threads_of_its_own(unserved, method, path, pool):
    assert pool_of(unserved, method, path)[0] is pool


def test_saves_that_queue_for_a_locked_database_share_their_wait(served, monkeypatch):
    """Counts the seconds that each was allowed, so a slow machine changes nothing."""
    monkeypatch.setattr(engines, "WAIT_SECONDS", 1)
    engine, allowed = store_of(served.app).engine, []

    @event.listens_for(engine, "handle_error")
    def count(error):
        database = error.connection.connection.driver_connection
        allowed.append(database.execute("PRAGMA busy_timeout").fetchone()[0] / 1000)

    with outsider(engine.url) as sql, ThreadPoolExecutor(4) as phones:
        sql("UPDATE tables SET version = version")
        answers = [*phones.map(served.save, range(4))]
    assert {(status, "has locked" in text) for status, text in answers} == {(503, True)}
    assert len(allowed) == 4
    assert sum(allowed) < 3
    assert served.save()[0] == 200
