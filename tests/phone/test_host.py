"""The phone's host, run natively."""

import json
import re
import sys
from urllib.parse import urljoin

import pytest

from scorekeeper.phone import errands, parts, workbooks
from scorekeeper.phone.app import Phone
from scorekeeper.phone.site.runtime import zipped
from tests.sheets import sheet_text
from tests.spreadsheets import xlsx
from tests.web.visitors import LEGAL, WON

ADDRESS = "https://example.test/our%20games/app"
_ADDRESSES = re.compile(
    r'\b(href|src|action|formaction|hx-get|hx-post|data-back-to|data-link)="([^"]+)"'
)


@pytest.fixture
def phone(tmp_path):
    phone = Phone(str(tmp_path / "data"), ADDRESS)
    assert phone.open() is None
    yield phone
    phone.close()


def sent(method, url, body=b"", kind="text/plain"):
    url = ADDRESS + url if url.startswith("/") else url
    return {"method": method, "url": url, "body": body, "headers": [["content-type", kind]]}


def ask(phone, *request, done=()):
    answer = phone.answer(sent(*request), done)["answer"]
    phone.playing()
    return answer["status"], answer["body"].decode(errors="replace")


def new_table(phone, *rounds):
    return json.loads(ask(phone, "POST", "/api/tables", sheet_text(*rounds).encode())[1])[
        "play_url"
    ]


def upload(data):
    part = b'--x\r\nContent-Disposition: form-data; name="file"; filename="scores"\r\n\r\n'
    return "POST", "/import", part + data + b"\r\n--x--\r\n", "multipart/form-data; boundary=x"


def test_every_page_keeps_below_the_apps_address_and_shows_nothing_that_needs_a_server(phone):
    link, pages = new_table(phone, LEGAL), {}
    waiting = [f"{ADDRESS}/new", f"{link}/more", link]
    while waiting:
        address = waiting.pop()
        if (name := address.partition("?")[0]) in pages:
            continue
        status, pages[name] = ask(phone, "GET", address)
        assert status < 400, address
        base = f"{link}/" if "<base " in pages[name] else address
        for attribute, value in _ADDRESSES.findall(pages[name] if "<html" in pages[name] else ""):
            found = urljoin(base, value).partition("#")[0]
            assert found.startswith(f"{ADDRESS}/"), f"{attribute}={value} on {address}"
            if attribute == "href" and "/static/" not in found:
                waiting.append(found.replace("&amp;", "&"))
    assert len(pages) > 20
    for name, page in pages.items():
        assert not re.search("QR card|Scan to|(play|watch|owner) link|computer|Who are you|Whose phone", page), name  # fmt: skip


def test_every_table_is_listed_and_the_app_opens_on_the_game_in_progress(phone):
    assert phone.playing() is None
    playing, won = new_table(phone, LEGAL), new_table(phone, WON)
    assert phone.playing()["link"] == playing
    ask(phone, "PUT", playing.replace("/play/", "/api/tables/") + "/rounds/2", WON.replace(" | ", "\n").encode())  # fmt: skip
    assert phone.playing().items() >= {"link": playing, "isOver": True}.items()
    home = ask(phone, "GET", "/")[1]
    assert [link.rpartition("/")[2] in home for link in (playing, won)] == [True, True]


def test_a_request_that_could_not_be_stored_is_refused_and_not_made_again(phone):
    answer = phone.refuse(sent("POST", "/api/tables", b"players: Ann, Bob"), True)["answer"]
    assert (answer["status"], b"storage is full" in answer["body"]) == (503, True)
    assert phone.playing() is None


def test_a_damaged_database_is_named_and_a_backup_replaces_it(phone, tmp_path):
    link, file = new_table(phone, LEGAL), tmp_path / "data/scorekeeper.db"
    phone.close()
    backup = file.read_bytes()
    file.write_bytes(b"\xff" * 5000 + backup[5000:])
    assert "Restore a backup" in phone.open()
    assert phone.restore(backup[:9000]).startswith("That file is not a usable")
    assert (phone.restore(backup), phone.open()) == (None, None)
    assert phone.playing()["link"] == link


def test_after_a_restore_it_opens_on_the_table_that_was_played_last(phone, tmp_path):
    played, *_ = (new_table(phone, LEGAL) for _ in range(8))
    ask(phone, "PUT", played.replace("/play/", "/api/tables/") + "/rounds/2", b"Ann total: 5")
    phone.close()
    assert phone.restore((tmp_path / "data/scorekeeper.db").read_bytes()) is None
    assert (phone.open(), phone.playing()["link"]) == (None, played)


def test_a_workbook_is_an_errand_and_one_that_kills_its_worker_is_too_large(phone):
    request = upload(xlsx({"Lake": [["Ann", "Bob"], [300, 20], [215, 5]]}))
    errand = phone.answer(sent(*request), ())["errand"]
    assert "is too large" in ask(phone, *request, done=[errand | {"result": None}])[1]
    result = workbooks.open_here(errand["data"])
    assert "515" in ask(phone, *request, done=[errand | {"result": result}])[1]


def test_a_part_is_asked_for_when_it_is_first_imported(monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "PARTS", {"search": (["of_a_part"], ["part.zip"])})
    monkeypatch.setattr(parts, "_BESIDE_US", tmp_path)
    monkeypatch.setattr(sys, "meta_path", [parts.PartFinder(), *sys.meta_path])
    monkeypatch.syspath_prepend(tmp_path)
    errand = {"name": "download", "data": b"python/part.zip"}
    with pytest.raises(errands.Needed):
        __import__("of_a_part")
    with errands.done([errand | {"result": None}]), pytest.raises(ImportError, match="connection"):
        __import__("of_a_part")
    with errands.done([errand | {"result": zipped({"of_a_part.py": b"answer = 42"})}]):
        assert __import__("of_a_part").answer == 42
