"""The real server in this process, where a test can keep its photo reader busy."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from http.client import HTTPConnection

import pytest
import uvicorn

from scorekeeper.config import Settings
from scorekeeper.photo import cards
from scorekeeper.server.gateway import MAX_PHOTOS_WAITING, Gateway
from scorekeeper.web import MAX_BODY, create_app
from tests.tabletop import photo_of
from tests.web.visitors import Table


@pytest.fixture
def served(tmp_path):
    app = create_app(Settings(data_dir=str(tmp_path)))
    server = uvicorn.Server(uvicorn.Config(Gateway(app), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]

        def call(method, path, body):
            connection = HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request(method, path, body)
            with connection.getresponse() as response:
                return response.status, response.read().decode()

        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield Table(app, "players: Ann, Bob"), call
        server.should_exit = True
        thread.join()


def test_a_full_queue_of_photos_refuses_the_next_and_holds_up_no_save(served, monkeypatch):
    table, call = served
    let_go = threading.Event()
    monkeypatch.setattr(cards, "find_cards", lambda _: let_go.wait(60) and [])
    upload = "POST", f"{table.round_path()}/photo", photo_of("4H").ljust(5 * MAX_BODY)
    with ThreadPoolExecutor(MAX_PHOTOS_WAITING + 1) as phones:
        uploads = [phones.submit(call, *upload) for _ in range(MAX_PHOTOS_WAITING + 1)]
        refused = next(as_completed(uploads)).result()
        saved = call("PUT", f"{table.api}/rounds/1", "Ann total: 5")
        finished = sum(each.done() for each in uploads)
        let_go.set()
    assert (refused[0], "Too many photos" in refused[1]) == (503, True)
    assert (saved[0], finished) == (200, 1)
    assert [each.result()[0] for each in uploads].count(200) == MAX_PHOTOS_WAITING


def test_a_photo_may_be_larger_than_other_bodies(served):
    table, call = served
    _, answer = call("POST", f"{table.round_path()}/photo", photo_of("4H").ljust(3 * MAX_BODY))
    assert json.loads(answer)["cards"] == [{"card": "4H", "doubtful": False}]
