"""A full, locked or unreachable database, each brought about for real."""

import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import event
from werkzeug.test import stream_encode_multipart

from scorekeeper.storage import engines, spooled_list
from tests.sheets import sheet_text
from tests.storage.databases import app_on, id_of, outsider, seen_from, store_of
from tests.web.visitors import LEGAL, Table, preview


@contextmanager
def full(engine, _):
    def limit(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite makes that the present size.

    with outsider(str(engine.url)) as sql:
        # Every save now needs new pages, however much room the old ones have.
        sql("CREATE TABLE ballast (weight BLOB)")
        sql("CREATE TRIGGER heavy AFTER INSERT ON changes BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END")  # fmt: skip
    event.listen(engine, "checkout", limit)
    yield
    event.remove(engine, "checkout", limit)
    pooled = [engine.connect() for _ in range(engine.pool.checkedin())]
    for connection in pooled:
        connection.exec_driver_sql("PRAGMA max_page_count = 1000000")
        connection.close()


@contextmanager
def locked(engine, _):
    with outsider(engine.url.render_as_string(hide_password=False)) as sql:
        sql("UPDATE tables SET version = version")
        yield


@contextmanager
def stopped(_, cluster):
    cluster.stop()
    try:
        yield
    finally:
        cluster.start()


@pytest.mark.parametrize(
    ("kind", "trouble", "words"),
    [
        ("sqlite", full, "disk is full"),
        ("sqlite", locked, "has locked"),
        ("postgresql", locked, "has locked"),
        ("postgresql", stopped, "cannot reach"),
    ],
)
def test_trouble_is_explained_and_entries_are_kept_until_it_passes(
    kind, trouble, words, request, tmp_path, monkeypatch
):
    monkeypatch.setattr(engines, "WAIT_SECONDS", 0.2)
    cluster = request.getfixturevalue("cluster") if kind == "postgresql" else None
    app = app_on(cluster.new_database() if cluster else f"sqlite:///{tmp_path}/scores.db")
    table = Table(app, sheet_text(LEGAL))
    cards, totals, bob = (
        table.entry(number=2),
        table.entry(mode="totals", number=2),
        table.ids["Bob"],
    )
    with trouble(store_of(app).engine, cluster):
        program = table.put(2, "Ann total: 5")
        keypad = app.test_client().post(
            cards.action("/cards"),
            data=cards.fields("/cards") | {"hand": "2C"},
            headers={"Accept": "application/json"},
        )
        cards = cards.submit("/cards", table="4-6S", hand="2C")
        totals = totals.submit("/numbers", {f"total-{bob}": "-7"})
    for answer in (program, keypad):
        assert answer.status_code == 503
        assert words in answer.json["message"]
    for page in (cards, totals):
        assert page.status == 503
        assert words in page.text
    assert table.state["version"] == 1
    assert cards.submit("/cards").status == totals.submit("/numbers").status == 200
    assert table.totals == (23 + 13, 30 - 7)


def test_a_table_is_read_as_it_was_at_one_moment(app, url):
    table = Table(app, sheet_text(LEGAL))
    with store_of(app).reading(id_of(table)) as loaded:
        assert seen_from(app_on(url), table).put(2, "Ann total: 5").status_code == 200
        assert (loaded.row.version, len(loaded.game().rounds)) == (1, 1)


def test_times_are_in_utc_whatever_the_databases_zone(app):
    with store_of(app).reading(id_of(Table(app, sheet_text()))) as ledger:
        assert not ledger.row.created_at.utcoffset()


def test_nul_characters_which_postgresql_cannot_hold_never_reach_it(app):
    table, nul = Table(app, sheet_text(LEGAL)), "a\0b"
    link = {"role": "play", "token": table.play.rpartition("/")[2], "version": 1, "number": 1}
    ids = {"game_id": table.game.id, "round_id": table.game.rounds[0].id}
    texts = dict.fromkeys(("name", "text", "note", "reason", "op", "mode", "player", "out"), nul)
    forms = [
        texts | {"person": person, "action": action, "points": "5"}
        for person, action in ((nul, "deal"), (table.ids["Ann"], "rename"), ("", "join"))
    ]
    urls, client = app.url_map.bind("localhost"), app.test_client()
    for rule in app.url_map.iter_rules():
        if rule.endpoint.endswith("delete") or rule.arguments - {*link, *ids, "key"}:
            continue
        paths = {
            urls.build(rule.endpoint, {name: real.get(name, nul) for name in rule.arguments})
            for real in (link | {"token": nul}, link, link | ids)
        }
        for path in sorted(paths):
            if "POST" in rule.methods:
                answers = [client.post(path, data=form | {"op": nul + path}) for form in forms]
            else:
                answers = [client.get(path, query_string={"player": nul, "game": nul})]
            assert all(answer.status_code < 500 for answer in answers), path
    assert "Wrote a house rule: a b" in table.open("/history").text


@pytest.mark.parametrize("kind", ["table", "sheet", "grid"])
def test_an_import_onto_a_full_disk_is_refused_like_a_save(kind, tmp_path):
    app = app_on(f"sqlite:///{tmp_path}/scores.db")
    table = Table(app, sheet_text(LEGAL))
    data = {"table": table.download(), "sheet": table.sheet.encode(), "grid": b"Ann,Bob\n23,30"}
    pages = [preview(app, data[kind], path) for path in ("/import", f"{table.play}/import")]
    with full(store_of(app).engine, None):
        refusals = [page.submit("/import") for page in pages]
    assert {(page.status, "disk is full" in page.text) for page in refusals} == {(503, True)}
    assert table.version == 1
    assert {page.submit("/import").status for page in pages} == {200}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has a file that is full.")
def test_a_large_upload_needs_no_temporary_file_and_a_large_table_says_that_it_does(
    tmp_path, monkeypatch
):
    app = app_on(f"sqlite:///{tmp_path}/scores.db")
    table = Table(app, sheet_text(LEGAL))
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: Path("/dev/full").open("r+b"))  # noqa: SIM115
    monkeypatch.setattr("werkzeug.test.stream_encode_multipart", partial(stream_encode_multipart, use_tempfile=False))  # fmt: skip
    assert preview(app, f"{table.sheet}#".encode().ljust(700_000, b"x")).status == 200
    monkeypatch.setattr(spooled_list, "_IN_MEMORY", 1)
    refusal = preview(app, table.download())
    assert (refusal.status, "disk is full" in refusal.text) == (503, True)
