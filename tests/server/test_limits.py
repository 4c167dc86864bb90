import socket
from urllib.error import HTTPError

import pytest

from tests.servers import Server, next_event
from tests.sheets import sheet_text


def test_one_stream_too_many_is_refused_while_the_others_go_on(tmp_path):
    with Server(tmp_path, "--streams", "2") as server:
        table = server.table(sheet_text())
        with server.stream(table["watch"]) as first, server.stream(table["play"]):
            with pytest.raises(HTTPError, match="503") as refusal:
                server.stream(table["watch"])
            assert b"Too many live pages" in refusal.value.read()
            server.call("PUT", table["api"] + "/rounds/1", "Ann total: 1")
            assert [next_event(first)["id"] for _ in range(2)] == ["1", "2"]


def test_stalled_uploads_hold_up_nobody(server):
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(30)]
    for each in stalled:
        each.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nplay")
    assert server.call("GET", "/healthz") == (200, "ok")
    for each in stalled:
        each.close()
