import logging

import pytest

from scorekeeper.config import Settings
from scorekeeper.server.limits import Allowance
from scorekeeper.web import create_app
from scorekeeper.web.share import routes as share
from tests.sheets import sheet_text
from tests.web.visitors import Table


def post_table(app, address):
    return app.test_client().post(
        "/api/tables", data=sheet_text(), environ_base={"REMOTE_ADDR": address}
    )


def test_new_tables_are_limited_for_each_household(tmp_path):
    app = create_app(Settings(data_dir=str(tmp_path), new_tables=2))
    answers = [post_table(app, f"2001:db8::{host}") for host in (1, 2, 3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert "Too many tables" in answers[-1].json["message"]
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 1800
    assert post_table(app, "2001:db8:1::1").status_code == 201


def test_an_address_that_has_used_its_search_time_can_still_read(tmp_path, monkeypatch):
    table = Table(create_app(Settings(data_dir=str(tmp_path), search_seconds=10)), sheet_text())
    clock = iter(range(0, 1000, 4))
    monkeypatch.setattr("scorekeeper.server.limits.time.thread_time", lambda: next(clock))
    assert [table.put(1, f"Ann total: {n}").status_code for n in range(4)] == [200, 200, 200, 429]
    assert "Ann total: 2" in table.sheet


def test_an_allowance_comes_back_with_time():
    now = [0]
    allowance = Allowance(per_hour=60, clock=lambda: now[0])
    allowance.use("a", 60)
    assert (allowance.wait("a"), allowance.wait("b")) == (60, 0)
    now[0] = 60
    assert allowance.wait("a") == 0


def test_eight_busy_phones_never_meet_the_search_limit():
    """A round every five minutes, of 20 taps each, every tap as slow as the goal allows."""
    now = [0]
    allowance = Allowance(Settings().search_seconds, clock=lambda: now[0])
    for now[0] in range(0, 24 * 3600, 300):
        allowance.use("home", 8 * 20 * 0.150)
        assert allowance.wait("home") == 0


@pytest.mark.parametrize("role", ["play", "watch"])
def test_a_crash_leaves_no_link_in_the_log(tmp_path, monkeypatch, caplog, role):
    table = Table(create_app(Settings(data_dir=str(tmp_path))), sheet_text())
    monkeypatch.setattr(share, "table_url", None)
    link = getattr(table, role)
    with caplog.at_level(logging.DEBUG):
        assert table.app.test_client().get(f"{link}/share").status_code == 500
    assert "share.show" in caplog.text
    assert link.rpartition("/")[2] not in caplog.text
