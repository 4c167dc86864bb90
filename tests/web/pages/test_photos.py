import re
import sys
from dataclasses import asdict
from typing import get_args

import pytest

from scorekeeper import photo
from scorekeeper.photo.seen import SeenPhoto
from scorekeeper.rummy.sorting import Doubt
from scorekeeper.web import MAX_BODY
from scorekeeper.wording.photos import DOUBTS
from tests.seen_cards import seat, seen_table
from tests.tabletop import photo_of


def post(table, path, query=None, **body):
    address = table.round_path().partition("/rounds")[0] + path if path[0] == "/" else f"{table.round_path()}/{path}"  # fmt: skip
    headers = {"Accept": "application/json"}
    return table.app.test_client().post(address, headers=headers, query_string=query, **body)


def send(table, data):
    return post(table, "/photo", data=data)


def review(table, rows, path="photo", query=None, **said):
    seen = SeenPhoto((1400, 1400), tuple(seat(rows)))
    return post(table, path, query, json={"photos": [asdict(seen)], **said})


def cards_in(answer):
    return " ".join(card for group in answer.json["groups"] for card in group["cards"])


def test_a_photo_is_read_and_nothing_is_scored_or_written(new_table, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    table, large = new_table(), photo_of("4-6H").ljust(2 * MAX_BODY)
    before, written, watching = table.state, [], [True]

    def note_writing(event, details):
        if watching and event == "open":
            written.extend(details[:1] if details[2] & 3 else ())

    sys.addaudithook(note_writing)  # It cannot be removed again.
    answer = post(table, "photo", json={"photos": [send(table, large).json["seen"]]})
    watching.clear()
    assert cards_in(answer) == "4H 5H 6H"
    assert (table.state, written, answer.headers["Cache-Control"]) == (before, [], "no-store")


@pytest.mark.parametrize(
    ("header", "kept", "left_out"),
    [({}, "7H 8H", True), ({"players": 5, "rules": "standard + jokers"}, "7H JK 7H 8H", False)],
)
def test_cards_beyond_the_tables_deck_are_left_out(new_table, header, kept, left_out):
    answer = review(new_table(**header), "7H JK 7H 8H")
    assert (cards_in(answer), "left out" in answer.json["html"]) == (kept, left_out)


def test_groups_come_sorted_with_what_their_order_says(new_table):
    answer = review(new_table(rules="pagat"), "JK 5H 6H / 2C 9D, QC")
    said = {(*each["melds"], each["zone"], each["meaning"], each["doubt"]) for each in answer.json["groups"]}  # fmt: skip
    assert said == {
        ("JK=4H 5H 6H", "table", "Joker as 4♥", ""),
        ("QC", "table", "", "Laid off, or still in hand?"),
        ("2C 9D", "hand", "", ""),
    }
    assert answer.json["groups"][0]["cards"] == ["QC"]


def test_a_photo_for_nobody_or_for_no_question_is_refused(new_table):
    table = new_table()
    assert review(table, "4D", query={"player": "nobody"}).status_code in range(400, 500)
    assert review(table, "4D", "table-photo", {"holder": "nobody"}).status_code == 422
    assert review(table, "4D", "/referee/nothing/photo").status_code == 404
    (pile,) = review(table, "4D JC 8H", "/referee/call/photo", {"zone": "nowhere"}).json["groups"]
    assert (pile["cards"], pile["zone"]) == (["4D", "JC", "8H"], "pile")


def test_every_doubt_has_its_words():
    assert set(DOUBTS) == set(get_args(Doubt))


def test_a_picture_without_cards_says_so(new_table):
    answer = review(new_table(), "")
    assert (cards_in(answer), photo.NO_CARDS in answer.json["html"]) == ("", True)


@pytest.mark.parametrize(
    ("size", "status", "cause"),
    [(9, 422, "not a JPEG"), (photo.MAX_PHOTO_BYTES + 1, 413, "20,000,000 bytes")],
)
def test_a_refusal_names_the_cause(new_table, size, status, cause):
    answer = send(new_table(), bytes(size))
    assert (answer.status_code, cause in answer.json["message"]) == (status, True)


def test_without_the_extra_there_is_no_button(new_table, change_host):
    table = new_table()
    assert 'id="photo"' in table.entry(mode="keypad").html
    change_host(read_photo=None)
    assert 'id="photo' not in table.entry(mode="keypad").html
    assert send(table, photo_of("4H")).status_code == 404


@pytest.mark.parametrize(("rules", "offered"), [("standard", ["4H"]), ("standard + jokers", ["JK", "4H"])])  # fmt: skip
def test_an_unread_card_is_asked_about_until_it_is_named(new_table, rules, offered):
    table, rows = new_table(rules=rules), "2C ?4H"
    answer = review(table, rows).json
    assert (answer["unread"], re.findall(r'data-names value="(\w+)"', answer["html"])) == (1, [*offered, "none"])  # fmt: skip
    for name, cards in (("KD", "2C KD"), ("none", "2C")):
        answer = review(table, rows, named={1: name})
        assert (cards_in(answer), answer.json["unread"]) == (cards, 0)


@pytest.mark.parametrize("damage", [{"card": [99, "S"]}, {"others": [[0, "", "<b>"]]}, {"x": 1e300}, {"index": []}])  # fmt: skip
def test_what_no_photo_could_show_is_refused(new_table, damage):
    seen = asdict(seen_table("5-7S", "2C"))
    seen["groups"][0][0].update(damage)
    assert post(new_table(), "photo", json={"photos": [seen]}).status_code == 422


def whole(table, holder, *photos, **said):
    ids = table.ids
    moved = {at: (ids.get(name, ""), zone) for at, (name, zone) in said.pop("moved", {}).items()}
    body = {"photos": [*map(asdict, photos)], "moved": moved, **said}
    answer = post(table, "table-photo", {"holder": ids[holder]}, json=body).json
    entries = {each["player"]: f"{each['pinned']} / {' '.join(each['cards']['hand'])}" for each in answer.get("entries", ())}  # fmt: skip
    return {name: entries[person] for name, person in ids.items() if person in entries}, answer


def test_the_whole_table_is_seated_from_whoever_took_it_and_a_card_can_be_given_away(new_table):
    table, seen = new_table(players=3), seen_table("5-8S", "A-3H / 2C 9D", "/ KD 4S")
    entries, answer = whole(table, "Cal", seen)
    assert entries == {
        "Cal": "5S 6S 7S 8S / ",
        "Ann": "AH=low 2H 3H / 2C 9D",
        "Bob": " / KD 4S",
    }
    assert (answer["questions"], answer["mayHideLayoffs"]) == (0, True)
    entries, answer = whole(table, "Cal", seen, moved={6: ("Bob", "table"), 10: ("", "none")})
    assert entries == {"Cal": "5S 6S 7S / ", "Ann": "AH=low 2H 3H / 9D", "Bob": "8S / KD 4S"}


def test_a_second_photo_counts_what_is_in_both_once_or_says_that_nothing_is(new_table):
    table, seen = new_table(), seen_table("5-8S", "A-3H / 2C 9D")
    assert whole(table, "Ann", seen, seen)[0] == whole(table, "Ann", seen)[0]
    other = seen_table("KS KD KC", "/ 3D", pile="")
    assert "too few cards in common" in whole(table, "Ann", seen, other)[1]["message"]
