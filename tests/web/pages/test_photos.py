import sys
from typing import get_args

import pytest

from scorekeeper import photo
from scorekeeper.rummy.sorting import Doubt
from scorekeeper.web import MAX_BODY
from scorekeeper.wording.photos import DOUBTS
from tests.tabletop import photo_of


def send(table, data, path=None, **query):
    address, headers = f"{path or table.round_path()}/photo", {"Accept": "application/json"}
    return table.app.test_client().post(address, data=data, headers=headers, query_string=query)


def cards_in(answer):
    return " ".join(each["card"] for each in answer.json["cards"])


def test_a_photo_is_read_and_nothing_is_scored_or_written(new_table, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    table, large = new_table(), photo_of("4-6H").ljust(2 * MAX_BODY)
    before, written, watching = table.state, [], [True]

    def note_writing(event, details):
        if watching and event == "open":
            written.extend(details[:1] if details[2] & 3 else ())

    sys.addaudithook(note_writing)  # It cannot be removed again.
    answer = send(table, large)
    watching.clear()
    assert cards_in(answer) == "4H 5H 6H"
    assert (table.state, written, answer.headers["Cache-Control"]) == (before, [], "no-store")


@pytest.mark.parametrize(
    ("header", "kept", "left_out"),
    [({}, "7H 8H", True), ({"players": 5, "rules": "standard + jokers"}, "JK 7H 7H 8H", False)],
)
def test_cards_beyond_the_tables_deck_are_left_out(new_table, header, kept, left_out):
    answer = send(new_table(**header), photo_of("7H JK 7H 8H"))
    assert (cards_in(answer), "left out" in answer.json["html"]) == (kept, left_out)


def test_groups_come_sorted_with_what_their_order_says(new_table):
    answer = send(new_table(rules="pagat"), photo_of("JK 5H 6H, QC", "2C 9D"))
    said = {(*each["melds"], each["zone"], each["meaning"], each["doubt"]) for each in answer.json["groups"]}  # fmt: skip
    assert said == {
        ("JK=4H 5H 6H", "table", "Joker as 4♥", ""),
        ("QC", "table", "", "Laid off, or still in hand?"),
        ("2C 9D", "hand", "", ""),
    }
    assert answer.json["groups"][0]["cards"] == ["QC"]


def test_a_photo_for_nobody_or_for_no_question_is_refused(new_table):
    table, picture = new_table(), photo_of("4D JC 8H")
    referee = table.round_path().partition("/rounds")[0] + "/referee"
    assert send(table, picture, player="nobody").status_code in range(400, 500)
    assert send(table, picture, f"{referee}/nothing").status_code == 404
    (pile,) = send(table, picture, f"{referee}/call", zone="nowhere").json["groups"]
    assert (pile["cards"], pile["zone"]) == (["4D", "JC", "8H"], "pile")


def test_every_doubt_has_its_words():
    assert set(DOUBTS) == set(get_args(Doubt))


def test_a_picture_without_cards_says_so(new_table):
    answer = send(new_table(), photo_of())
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
    change_host(reads_photos=False)
    assert 'id="photo' not in table.entry(mode="keypad").html
    assert send(table, photo_of("4H")).status_code == 404
