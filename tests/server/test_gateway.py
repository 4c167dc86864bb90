import socket
from contextlib import ExitStack

from scorekeeper.web import MAX_BODY
from tests.servers import Server, next_event

SHEET = "players: Ann, Bob"


def scorecard_at(stream, version):
    """Passes over pings and repeats of earlier versions."""
    while event := next_event(stream):
        if int(event.get("id", 0)) >= version:
            return event
    raise AssertionError("The stream ended")


def test_a_stream_opens_with_a_snapshot_and_its_ids_are_versions(server):
    table = server.table(SHEET)
    server.call("PUT", f"{table['api']}/rounds/1", "Ann total: 35")
    with server.stream(table["watch"]) as stream:
        assert next_event(stream)["id"] == "2"
        _, state = server.call("PUT", f"{table['api']}/rounds/1", "Bob total: 5")
        event = scorecard_at(stream, 3)
    assert event["id"] == str(state["version"]) == "3"
    assert "465 to go" in event["data"]


def test_a_stream_carries_only_its_own_table(server):
    ours, theirs = server.table(SHEET), server.table("players: Cal, Dee")
    with server.stream(ours["watch"]) as stream, server.stream(theirs["watch"]) as other:
        server.call("PUT", f"{theirs['api']}/rounds/1", "Cal total: 5")
        scorecard_at(other, 2)
        server.call("PUT", f"{ours['api']}/rounds/1", "Ann total: 5")
        assert "Cal" not in scorecard_at(stream, 2)["data"]


def test_open_streams_and_stalled_uploads_leave_room_for_a_save(server):
    table = server.table(SHEET)
    with ExitStack() as held:
        streams = [held.enter_context(server.stream(table["watch"])) for _ in range(20)]
        for _ in range(20):
            upload = held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            upload.sendall(
                b"POST /api/tables HTTP/1.1\r\nHost: lan.test\r\nContent-Length: 99\r\n\r\nplay"
            )
        assert server.call("PUT", f"{table['api']}/rounds/1", "Ann total: 5")[0] == 200
        assert {scorecard_at(stream, 2)["id"] for stream in streams} == {"2"}


def test_a_chunked_body_arrives_whole(server):
    table = server.table(iter([b"players: A", b"nn, Bob"]))
    _, state = server.call(
        "PUT", f"{table['api']}/rounds/1", iter([b"Ann total: 3", b"5\nBob total: 5"])
    )
    assert state["totals"] == {"Ann": 35, "Bob": 5}


def test_a_chunked_body_has_the_same_limit(server):
    _, answer = server.call(
        "POST", "/api/tables", iter([f"{SHEET}\n#".encode().ljust(MAX_BODY + 1, b"x")])
    )
    assert answer["problems"][0]["code"] == "too_large"


def test_changes_reach_the_streams_of_every_process(server, tmp_path):
    """The second server makes sure that some changes come from another process."""
    database = f"sqlite:///{server.folder / 'scorekeeper.db'}"
    table = server.table(SHEET)
    with Server(tmp_path, "--workers", "2", "--database", database) as workers, ExitStack() as held:
        streams = [
            held.enter_context(each.stream(table["watch"])) for each in (server, *[workers] * 6)
        ]
        for version, writer in enumerate((workers, server), 2):
            writer.call("PUT", f"{table['api']}/rounds/1", f"Ann total: {version}")
            assert {scorecard_at(stream, version)["id"] for stream in streams} == {str(version)}
