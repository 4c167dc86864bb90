"""Real servers, set up as docs/hosting.md describes."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
from sqlalchemy.exc import OperationalError

from scorekeeper.storage.engines import engine_for, quick_rows
from tests.servers import Server, next_event
from tests.sheets import sheet_text
from tests.web.visitors import LEGAL


def next_version(stream, after):
    """A commit and a poll can both send the same version, and pages pass over the repeat."""
    while int((event := next_event(stream)).get("id", after)) == after:
        assert event, "The stream has ended."
    return int(event["id"])


def test_two_servers_share_live_updates_and_outlast_a_restart_of_postgresql(cluster, tmp_path):
    flags = ("--database", cluster.new_database())
    with Server(tmp_path / "a", *flags, "--workers", "2") as one, Server(tmp_path / "b", *flags) as other:  # fmt: skip
        table = one.table(sheet_text())
        with one.stream(table["watch"]) as near, other.stream(table["watch"]) as far:
            assert next_version(near, 0) == next_version(far, 0) == 1
            assert one.call("PUT", f"{table['api']}/rounds/1", LEGAL.replace(" | ", "\n"))[0] == 200
            assert next_version(near, 1) == next_version(far, 1) == 2

            save = ("PUT", f"{table['api']}/rounds/2", "Ann total: 1\nBob total: 2")
            cluster.stop()
            try:
                status, answer = other.call(*save)
                assert (status, other.call("GET", "/healthz")[0]) == (503, 503)
                assert "cannot reach" in answer["message"]
            finally:
                cluster.start()

            assert other.call(*save)[0] == 200
            assert next_version(near, 2) == next_version(far, 2) == 3
        assert one.call("GET", table["api"])[1]["totals"] == {"Ann": 24, "Bob": 32}
    assert "Traceback" not in one.output + other.output


def cookie_behind_a_proxy(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
        connection.request("GET", server.table(sheet_text())["play"], headers=headers)
        return connection.getresponse().headers["Set-Cookie"]


def test_forwarded_headers_are_believed_only_from_a_trusted_proxy(server, tmp_path):
    assert "Secure" in cookie_behind_a_proxy(server)
    with Server(tmp_path, FORWARDED_ALLOW_IPS="127.0.0.2") as wary:
        assert "Secure" not in cookie_behind_a_proxy(wary)


def test_a_connection_lost_in_mid_query_is_dropped_quietly(cluster, caplog):
    engine = engine_for(cluster.new_database())
    with pytest.raises(OperationalError):
        quick_rows(engine, "SELECT pg_terminate_backend(pg_backend_pid())", [])
    assert quick_rows(engine, "SELECT 1", []) == [(1,)]
    assert caplog.records == []
    engine.dispose()
