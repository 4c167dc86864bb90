from urllib.error import HTTPError

import pytest

from scorekeeper.server.hub import PING
from tests.servers import next_event
from tests.sheets import sheet_text


def test_replacing_a_link_ends_the_streams_that_it_opened(server):
    table = server.table(sheet_text())
    owner = {"Cookie": "owner=" + server.owner_path.rpartition("/")[2]}
    with server.stream(table["watch"]) as stream:
        assert next_event(stream)["id"] == "1"
        assert server.call("POST", table["play"] + "/host/links", "", **owner)[0] == 200
        assert stream.read().replace(PING, b"") == b""
    with pytest.raises(HTTPError, match="404"):
        server.stream(table["watch"])
