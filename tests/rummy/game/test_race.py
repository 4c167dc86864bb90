import pytest

from tests.sheets import game, result


def totals(ann, bob, out=""):
    return f"Ann total: {ann} | Bob total: {bob}" + (f" | out: {out}" if out else "")


@pytest.mark.parametrize(
    ("rounds", "header", "winners"),
    [
        ([totals(499, -20)], {}, ()),
        ([totals(250, 0), totals(250, 0)], {}, ("Ann",)),
        ([totals(510, 510)], {}, ()),
        ([totals(510, 0), totals(-20, 0)], {}, ()),
        ([totals(510, 0), "Ann total: 5"], {}, ("Ann",)),
        (["Ann total: 5", totals(510, 0)], {}, ()),
        ([totals(500, 520, "Ann")], {"winner": "went_out"}, ("Ann",)),
        ([totals(490, 520, "Ann")], {"winner": "went_out"}, ("Bob",)),
        ([totals(490, 520)], {"winner": "went_out"}, ("Bob",)),
        ([totals(490, 520, "Ann")], {"winner": "must_go_out"}, ()),
        ([totals(900, 0)], {"rules": "tally", "rounds": 2}, ()),
        ([totals(9, 4), totals(0, 5)], {"rules": "tally", "rounds": 2}, ("Ann", "Bob")),
        ([totals(100, 40)], {"rules": "tally", "target": 100, "best": "lowest"}, ("Bob",)),
    ],
)
def test_winners(rounds, header, winners):
    race = game(*rounds, **header).race
    assert (race.winners, race.problem) == (tuple((name,) for name in winners), None)


def test_who_went_out_is_asked_when_it_decides_the_winner():
    answer = result(totals(500, 520), winner="went_out")
    assert (answer["status"], answer["winners"]) == ("incomplete", [])
    assert [problem["code"] for problem in answer["problems"]] == ["out_missing"]


def test_six_partners_sit_opposite():
    lines = (
        "Ann total: 1 | Bob total: 2 | Cal total: 3 | Dee total: 10 | Eve total: 20 | Fay total: 30"
    )
    answer = result(lines, rules="partners", players=6)
    assert answer["totals"] == {"Ann & Dee": 11, "Bob & Eve": 22, "Cal & Fay": 33}


def test_level_sides_in_persian_add_nothing_and_share_the_win():
    lines = "Ann total: 10 | Bob total: 5 | Cal total: 0 | Dee total: 5"
    answer = result(lines, lines, rules="persian", players=4)
    assert answer["totals"] == {"Ann & Cal": 20, "Bob & Dee": 20}
    assert len(answer["winners"]) == 2


@pytest.mark.parametrize(
    ("rounds", "header", "ann", "bob", "winners"),
    [
        ([totals(64, 0), totals(0, 30), totals(45, 0)], {}, 259, 55, ["Ann"]),
        ([totals(60, 0), totals(0, 0), totals(50, 0)], {}, 370, 0, ["Ann"]),
        ([totals(60, 0), totals(0, 20), totals(30, 0)], {}, 90, 20, []),
        ([*[totals(0, 11)] * 9, totals(100, 0)], {}, 225, 324, ["Ann"]),
        ([totals(100, 0) + " | Bob adjust: 5 a kindness"], {}, 325, 5, ["Ann"]),
        ([totals(20, 0), totals(0, 20)], {"rounds": 2}, 45, 45, ["Ann", "Bob"]),
    ],
)
def test_gins_bonuses_wait_for_the_end_and_never_change_the_winner(
    rounds, header, ann, bob, winners
):
    answer = result(*rounds, rules="gin", **header)
    assert (answer["totals"], answer["winners"]) == ({"Ann": ann, "Bob": bob}, winners)
