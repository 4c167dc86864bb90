from dataclasses import replace

import pytest

from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.cards import JOKER, written
from scorekeeper.rummy.notation import read_cards, read_melds
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.sorting import Group, SeenCard, row_by_row
from scorekeeper.rummy.sorting.entry import sort_entry
from scorekeeper.rummy.sorting.order import as_laid
from scorekeeper.rummy.sorting.position import sort_position
from tests.sheets import sheet_text

BOB_IS_OUT, BOB_HOLDS = "Bob table: 9-JH", "Bob table: 9-JH | Bob hand: 3D"
NOT_YET = "Bob adjust: 1"


def groups_of(picture):
    """Slashes part the rows, the nearest last."""
    rows = enumerate(picture.split("/"))
    return [
        Group(tuple(SeenCard(card, 3 * at + n / 6, 1.3 * row) for n, card in enumerate(cards)))
        for row, text in rows
        for at, cards in enumerate(read_melds(text))
    ]


def cut_off(group):
    return Group(tuple(replace(each, is_cut_off=True) for each in group.seen))


def said(found):
    return " ".join(zone + (f"?{doubt}" if doubt else "") for zone, doubt, _ in found)


# fmt: off
PICTURES = [
    ("5-7S, KD KH KS / 2C 9D", NOT_YET, {}, "table table hand"),
    ("5-7S, KD KH KS, 2C 9D", NOT_YET, {}, "table table hand"),
    ("5-7S KD KH KS / 2C 9D", NOT_YET, {}, "table hand"),
    ("2C 9D / 5-7S", NOT_YET, {}, "hand?apart table"),
    ("2C 9D / 5-7S, KD KH KS", NOT_YET, {}, "hand?apart table table"),
    ("QD KC 3H 4S, A-3D / 4-6H", BOB_IS_OUT, {}, "hand table table"),
    ("2C 9D", NOT_YET, {}, "hand"),
    ("", NOT_YET, {}, ""),
    ("5-7S / KD KH KS", NOT_YET, {}, "table table"),
    ("5-7S / KD KH KS", BOB_IS_OUT, {}, "table hand"),
    ("5-7S / KD KH KS", "out: Ann", {}, "table table"),
    ("5-7S / KD KH KS, 2C 9D", NOT_YET, {}, "table table hand"),
    ("5-7S, QH / 2C 9D", NOT_YET, {}, "table table hand"),
    ("5-7S, QH KH / 2C", NOT_YET, {}, "table table hand?layoff"),
    ("5-7S / QH", BOB_HOLDS, {}, "table table?layoff"),
    ("5-7S / QH", BOB_IS_OUT, {}, "table hand"),
    ("5-7S / 2C", BOB_HOLDS, {}, "table hand"),
    ("5-7S, QH 8H / 2C", BOB_IS_OUT, {}, "table table hand"),
    ("5-7S / 2C, 9D", BOB_IS_OUT, {}, "table hand hand"),
    ("4D JC 8H / 5-7S / 2C 9D", NOT_YET, {}, "none?stray table hand"),
    ("4D JC 8H / 5-7S / 2C", NOT_YET, {}, "none?stray table hand?layoff"),
    ("9-JH, 5-7S / 2C 9D", BOB_IS_OUT, {}, "none?entered table hand"),
    ("3S 4S 5S 6C / 2C 9D", NOT_YET, {}, "table?broken hand"),
    ("5H 10H JH / 2C 9D", NOT_YET, {}, "table hand"),
    ("5-7S / 5H 10H JH", NOT_YET, {}, "table hand?layoff"),
    ("5-7S / 9H 10H QH KH AH", NOT_YET, {}, "table table?layoff"),
    ("5-7S / 9H 10H QH KH AH", BOB_IS_OUT, {}, "table hand"),
    ("5-7S / QH 9H AH 10H KH", NOT_YET, {}, "table hand"),
    ("5-7S / 2C 9D, QH", NOT_YET, {}, "table hand table?layoff"),
    ("5-7S / 2C 9D, 3H", BOB_HOLDS, {}, "table hand hand"),
    ("5-7S / 2C, KD KH KS", NOT_YET, {}, "table table?layoff table"),
    ("5-7S / 2C 9D, 4H JS", NOT_YET, {}, "table hand?apart hand?apart"),
    ("QH", NOT_YET, {"layoff_needs_meld": "yes"}, "hand"),
    ("2-4S / 2C 9D", NOT_YET, {"opening": 30}, "hand?unmet hand?apart"),
    ("5S 5H 5D, KD KH KS / 2C 9D", NOT_YET, {"rules": "contract"}, "table table hand"),
    ("5S 5H 5D / 2C 9D", NOT_YET, {"rules": "contract"}, "hand?unmet hand?apart"),
    ("5-8S, KD KH KS / 2C 9D 4H", NOT_YET, {"rules": "gin-500"}, "hand hand hand"),
    ("A-9S / KD KH KS", NOT_YET, {"rules": "gin-500"}, "hand?apart hand?apart"),
    ("5S 2H 7S / 3C 9D", "wild: 2", {"rules": "5000"}, "table hand"),
    ("5-7S / 3C 9D", NOT_YET, {"rules": "5000"}, "table hand"),
]
# fmt: on


@pytest.mark.parametrize(("picture", "others", "header", "expected"), PICTURES)
def test_a_players_groups(picture, others, header, expected):
    (round_,) = read_sheet(sheet_text(others, **header)).rounds
    assert said(sort_entry(groups_of(picture), round_, "Ann")) == expected


def test_a_group_that_the_edge_cuts_is_never_settled_silently():
    (round_,) = read_sheet(sheet_text(NOT_YET)).rounds
    groups = [cut_off(group) for group in groups_of("5-7S, QH / 2C 9D")]
    assert said(sort_entry(groups, round_, "Ann")) == "table?edge table?edge hand?edge"
    assert said(sort_position(groups[2:], Rules(), ["pile"], "pile")) == "pile?edge"


def test_a_whole_fan_is_a_likelier_hand_than_a_heap_that_the_edge_cuts():
    (round_,) = read_sheet(sheet_text(NOT_YET)).rounds
    meld, fan, heap = groups_of("5-7S / 2C 9D, 4H JS")
    found = sort_entry([meld, fan, cut_off(heap)], round_, "Ann")
    assert said(found) == "table hand?apart hand?apart"


def test_groups_are_listed_row_by_row_however_crooked_the_rows():
    assert row_by_row(
        [Group((SeenCard(JOKER, y=nearness),)) for nearness in (2.1, 0.6, 1.9, 0.4)]
    ) == [1, 3, 0, 2]


@pytest.mark.parametrize(
    ("cards", "options", "expected"),
    [
        ("5H 6H JK", {}, "5H 6H JK=7H"),
        ("JK 5H 6H", {}, "JK=4H 5H 6H"),
        ("6H 5H JK", {}, "6H 5H JK=4H"),
        ("5H JK 6H", {}, "5H JK 6H"),
        ("5H JK JK", {}, "5H JK JK"),
        ("7H 5H JK", {}, "7H 5H JK=6H"),
        ("QH KH JK", {}, "QH KH JK=AH=high"),
        ("AS JK AD", {}, "AS=set JK=A=set AD=set"),
        ("AH 2H 3H KS KD KC", {}, "AH=low 2H 3H, KS KD KC"),
        ("AH 2H 3H", {"ace_runs": "wrap"}, "AH 2H 3H"),
        ("A-KH", {}, "AH=low 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"),
        ("2-KH AH", {}, "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH=high"),
        ("AH JK", {}, "AH JK"),
    ],
)
def test_order_settles_aces_and_wilds(cards, options, expected):
    laid = as_laid(read_cards(cards), Rules(jokers=2, **options))
    assert ", ".join(map(written, laid)) == expected
    assert read_melds(expected) == laid


@pytest.mark.parametrize(
    ("picture", "zones", "chosen", "expected"),
    [
        ("5-7S", "pile melds", "pile", "pile"),
        ("4D JC 8H", "pile melds", "melds", "melds?zone"),
        ("4D JC 8H, 5-7S", "pile melds", "pile", "pile melds"),
        ("2-4D, 5-7S", "pile melds", "pile", "melds?zone melds?zone"),
        ("2-4D, 5-7S", "pile melds", "melds", "melds melds"),
        ("4D JC, 5-7S / 2C 9D KS", "pile hand melds", "pile", "pile?zone melds hand?zone"),
        ("4D JC 8H, 8S, 5-7S", "cards melds", "cards", "none?zone cards?zone melds"),
    ],
)
def test_groups_for_the_referee(picture, zones, chosen, expected):
    assert said(sort_position(groups_of(picture), Rules(), zones.split(), chosen)) == expected
