"""Processes that save at once, and die at any moment."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import count
from queue import SimpleQueue
from select import select

from tests.servers import Server
from tests.sheets import PLAYERS, sheet_text
from tests.storage.databases import app_on, fork, forking, outsider, store_of, together
from tests.web.visitors import Table

pytestmark = forking


def lines(value):
    return f"Ann total: {value}\nBob total: {-value}"


def assert_whole(state, acknowledged):
    """Save number n writes n and −n over the first round, so it makes version n + 1."""
    saved = state["version"] - 1
    assert saved >= acknowledged
    assert state["totals"] == {"Ann": saved, "Bob": -saved}
    return saved


def assert_history_is_whole(url):
    with outsider(url) as sql:
        for version, changes, last in sql(
            "SELECT t.version, count(*), max(c.version) FROM tables t "
            "JOIN changes c ON c.table_id = t.id GROUP BY t.id, t.version"
        ):
            assert version == changes == last


def test_fifty_kills_lose_no_acknowledged_save_and_leave_no_half_written_round(app, url):
    tables = [Table(app, sheet_text(lines(0))) for _ in range(2)]
    for table in tables:
        table.put(1, lines(1))  # Also warms the caches that the writers inherit.
    saved, chance = [1, 1], random.Random(0)

    def write(table, start, pipe):
        for value in count(start + 1):
            assert table.put(1, lines(value)).status_code == 200
            os.write(pipe, b".")

    for _ in range(25):
        store_of(app).engine.dispose()  # Connections must not cross a fork.
        pipes = [os.pipe() for _ in tables]
        writers = [fork(write, *each) for each in zip(tables, saved, (w for _, w in pipes), strict=True)]  # fmt: skip
        try:
            assert all(select([acks], [], [], 60)[0] for acks, _ in pipes)
        finally:
            for writer in writers:
                time.sleep(chance.uniform(0, 0.02))
                writer.kill()
                writer.join()
        assert [writer.exitcode for writer in writers] == [-signal.SIGKILL] * 2
        for index, pipe in enumerate(pipes):
            acknowledged = saved[index] + len(os.read(pipe[0], 65536))
            saved[index] = assert_whole(tables[index].state, acknowledged)
            assert tables[index].game.rounds[0].round.entries["Bob"].total == -saved[index]
            for end in pipe:
                os.close(end)
        assert_history_is_whole(url)


def test_the_real_server_loses_nothing_to_kills_either(url, tmp_path):
    with Server(tmp_path, "--database", url) as server, ThreadPoolExecutor() as pool:
        saved = {server.table(sheet_text(lines(0)))["api"]: 0 for _ in range(3)}

        def write(api, acks):
            with suppress(OSError, HTTPException):
                while True:
                    status, _ = server.call("PUT", f"{api}/rounds/1", lines(saved[api] + 1))
                    assert status == 200
                    saved[api] += 1
                    acks.put(api)

        for _ in range(2):
            acks = SimpleQueue()
            writers = [pool.submit(write, api, acks) for api in saved]
            try:
                for _ in range(10):
                    acks.get(timeout=60)
            finally:
                server.stop(signal.SIGKILL)
            for writer in writers:
                writer.result()
            server.start()
            for api in saved:
                saved[api] = assert_whole(server.call("GET", api)[1], saved[api])
    assert_history_is_whole(url)


def test_eight_writers_on_one_table_have_no_save_lost_or_doubled(app, url):
    table, rounds = Table(app, sheet_text(players=8)), 5
    game, ids = table.game.row.id, table.ids
    first = int(table.game.next_round.row.id.partition("-")[2])
    store_of(app).engine.dispose()

    def write(seat):
        client = app_on(url).test_client()
        for serial in range(first, first + rounds):
            form = {f"total-{ids[PLAYERS[seat]]}": seat + 1, "op": f"{seat} {serial}"}
            for _ in range(2):  # As a phone does when an answer is lost.
                path = f"{table.play}/rounds/{game}-{serial}/numbers"
                while (status := client.post(path, data=form).status_code) == 503:
                    pass
                assert status == 303

    together(write, 8)
    assert table.totals == tuple(rounds * seat for seat in range(1, 9))
    assert (len(table.game.rounds), table.state["version"]) == (rounds, 1 + 8 * rounds)
    assert_history_is_whole(url)
