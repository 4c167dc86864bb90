import cmath
from dataclasses import replace

import pytest

from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.cards import faces, written
from scorekeeper.rummy.sorting import Sorted
from scorekeeper.rummy.sorting.choosing import entries_of
from scorekeeper.rummy.sorting.overlap import merged
from scorekeeper.rummy.sorting.rereading import reread
from scorekeeper.rummy.sorting.table import sort_table
from tests.seen_cards import seat, seen_table
from tests.sheets import sheet_text


def round_of(players=2, **header):
    return read_sheet(sheet_text("Bob adjust: 1", players=players, **header)).rounds[0]


def sorted_table(seen, players, moved=None, **header):
    """Each player's table cards and hand, and the cards that are asked about."""
    round_ = round_of(players, **header)
    groups, _ = reread(seen, round_)
    moves = {
        at: it for at, group in enumerate(groups) if (it := (moved or {}).get(written(group.cards)))
    }
    places = sort_table(groups, round_, round_.players, moves)
    entries = entries_of(groups, places, round_, round_.players).values()
    asked = [written(it.cards) for it, place in zip(groups, places, strict=True) if place.doubt]
    return [f"{written(faces(each.table))} / {written(each.hand)}" for each in entries], asked


SEATS = "5S 6S 7S QH / 2C 9D", "9H 10H JH 8S / none", "KS KD KC / 3D", "none / AC 4S"
LAID = "5-7S, QH / 2C 9D", "9-JH, 8S", "KS KD KC / 3D", "/ AC 4S"


@pytest.mark.parametrize("degrees", [(0, 180), (0, 120, 240), (0, 90, 270), (0, 90, 180), (25, 115, 205, 295)])  # fmt: skip
@pytest.mark.parametrize("pile", ["4D JC 8H", "4D JC + 8H 2S", "KH"])
def test_seats_run_clockwise_from_the_bottom_and_the_pile_is_nobodys(degrees, pile):
    players = len(degrees)
    seen = seen_table(*LAID[:players], pile=pile, degrees=degrees)
    assert sorted_table(seen.groups, players) == (list(SEATS[:players]), [])


def test_where_the_pile_is_not_seen_no_lay_off_is_taken_for_it_without_a_question():
    assert sorted_table(seen_table(*LAID, pile="").groups, 4)[0] == list(SEATS)
    assert "QH" in sorted_table(seen_table(*LAID[:3], pile="", degrees=(0, 90, 270)).groups, 3)[1]


def test_cards_that_face_any_way_go_by_where_they_lie():
    groups = seen_table(*LAID).groups
    turned = [[replace(card, turn=1.1 * at) for card in group] for at, group in enumerate(groups)]
    assert sorted_table(turned, 4)[0] == list(SEATS)


@pytest.mark.parametrize(("seats", "header", "expected", "asked"), [
    # Bob is out, so Ann must hold something. If he is not, she may have gone out on the queen.
    (("5-7S / QH", "9-JH"), {}, ["5S 6S 7S / QH", "9H 10H JH / none"], []),
    (("5-7S / QH", "9-JH / 2C 9D"), {}, ["5S 6S 7S QH / none", "9H 10H JH / 2C 9D"], ["QH"]),
    (("5-7S / KH", "9-JH / 2C 9D"), {}, ["5S 6S 7S / KH", "9H 10H JH / 2C 9D"], []),
    (("5S + 6S + 7S + 8S + 9S", "9-JH / 2C + 9D"), {}, ["5S 6S 7S 8S 9S / none", "9H 10H JH / 2C 9D"], []),
    (("5S 6S 7S 8C / 2C 9D", "9-JH"), {}, ["5S 6S 7S 8C / 2C 9D", "9H 10H JH / none"], ["5S 6S 7S 8C"]),
    (("/ 2-4S, 2C 9D", "10-QH"), {"opening": 30}, ["none / 2S 3S 4S 2C 9D", "10H JH QH / none"], ["2S 3S 4S"]),
    (("5-8S, KD KH KS / 2C 9D 4H", "7-10C / 9-JH, 3S 3D 3H"), {"rules": "gin-500"}, ["none / 5S 6S 7S 8S KD KH KS 2C 9D 4H", "none / 7C 8C 9C 10C 9H 10H JH 3S 3D 3H"], []),
])  # fmt: skip
def test_the_rules_choose_and_ask_only_where_two_legal_rounds_differ(
    seats, header, expected, asked
):
    assert sorted_table(seen_table(*seats).groups, 2, **header) == (expected, asked)


def test_a_group_that_was_moved_stays_and_settles_what_hung_on_it():
    seen = seen_table("5-7S / QH", "9-JH / 8S").groups
    assert sorted_table(seen, 2)[1] == ["QH", "8S"]
    found = sorted_table(seen, 2, {"8S": Sorted("table", "", "Bob")})
    assert found == (["5S 6S 7S / QH", "9H 10H JH 8S / none"], [])


@pytest.mark.parametrize(
    ("cards", "expected", "surplus"),
    [
        ("5S 6S? 7S", "5S 6S 7S", "none"),
        ("5S 8S?6S 7S", "5S 6S 7S", "none"),
        ("5S ?6S 7S", "5S 6S 7S", "none"),
        ("5S ? 7S", "5S ? 7S", "none"),
        ("2C 8S?6S", "2C 8S?", "none"),
        ("2C 8S?8C", "2C 8S", "none"),
        ("6S 8S?6S", "6S 8S", "none"),
        ("8S 8S?6S", "8S 6S?", "none"),
        ("6S 2C, 5-7S", "2C 5S 6S 7S", "6S"),
    ],
)
def test_a_doubtful_read_is_settled_by_its_meld_and_the_deck(cards, expected, surplus):
    groups, extra = reread(seat(cards), round_of())
    said = " ".join(
        f"{each.card}{'?' * each.is_doubtful}" for group in groups for each in group.seen
    )
    assert (said, written(each.card for each in extra)) == (expected, surplus)


def test_two_photos_are_joined_by_the_cards_in_both_and_a_second_copy_stays():
    seats = "5-7S / 2C 9D", "9-JH", "5-7S / 3D", "/ AC 4S", "KS KD KC / 2C"
    pile, *groups = seen_table(*seats).groups

    def from_across(card):
        spot = card.middle * cmath.rect(1.05, 2.6) + 3
        return replace(
            card, x=spot.real, y=spot.imag, turn=card.turn + 2.6, number=card.number + 100
        )

    first, second = [pile, *groups[:4]], [[*map(from_across, it)] for it in (pile, *groups[3:])]
    joined, twins = merged(first, second)
    assert len(twins) == 6
    assert sorted_table(joined, 5) == sorted_table([pile, *groups], 5)
    assert merged(groups[:2], second[2:]) is None
