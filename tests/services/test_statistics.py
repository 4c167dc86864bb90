from dataclasses import replace

from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.game.outcome import outcome_of
from scorekeeper.services import statistics


def game(*rounds, over=False, out="", rules="standard", **options):
    """People are the letters from A. A score of None is a round sat out."""
    people = "ABCD"[: len(rounds[0])]
    lines = [f"rules: {rules}", f"players: {', '.join(people)}"]
    lines += [f"option {name}: {value}" for name, value in options.items()]
    for scores in rounds:
        pairs = zip(people, scores, strict=True)
        lines += ["round", *(f"away: {p}" if n is None else f"{p} total: {n}" for p, n in pairs)]
    lines += [f"out: {out}"] if out else []
    return outcome_of(replace(game_of(read_sheet("\n".join(lines))), stopped=over))


def test_wins_count_finished_games_that_one_played_in():
    games = [game((5, 9, None), over=True), game((7, 7, 1), over=True), game((90, 0, 0))]
    assert statistics.wins(games) == [("B", 2, 2), ("A", 1, 2), ("C", 0, 1)]


def test_head_to_head_follows_the_rules_of_each_game():
    games = [
        game((510, 520), out="A", winner="went_out"),
        game((10, 90), over=True, best="lowest"),
        game((10, 500), over=True),
        game((5, 5), over=True),
        game((0, 90)),
    ]
    assert statistics.head_to_head(games) == [("A", "B", 2, 1, 1)]


def test_partners_win_together_and_are_not_rivals():
    games = [game((0, 50, 10, 0), (400, 0, 100, 0), partners="yes")]
    assert {row.person for row in statistics.wins(games) if row.won} == {"A", "C"}
    assert {r.first + r.second for r in statistics.head_to_head(games)} == {"AB", "AD", "CB", "CD"}
    assert games[0].comeback == (("A", "C"), 40, 1)


def test_kinds_are_kept_apart_and_rounds_sat_out_are_not_averaged():
    usual, contract, big = statistics.kinds(
        [
            game((10, -5), (None, 30)),
            game((50, 5), rules="jokers"),
            game((0, 80), (20, 5), rules="contract"),
            game((900, 700), rules="5000"),
        ]
    )
    assert usual.forms == [("A", 2, 30, 50, 10), ("B", 3, 10, 30, -5)]
    assert (usual.best[:2], usual.worst[:2]) == (("A", 50), ("B", -5))
    assert contract.forms == [("A", 2, 10, 0, 20), ("B", 2, 42.5, 5, 80)]
    assert (contract.best[:2], contract.worst[:2]) == (("A", 0), ("B", 80))
    assert big.name == "5000 Rummy"


def test_typed_games_differ_by_target_and_direction():
    options = [{}, {"target": 100}, {"best": "lowest"}]
    assert len(statistics.kinds([game((1, 2), rules="tally", **each) for each in options])) == 3


def test_a_comeback_needs_a_winner_who_trailed():
    rounds = (0, 30), (0, 70), (600, 0)
    assert game(*rounds).comeback == (("A",), 100, 2)
    assert game(*rounds, target=1000).comeback is None
    assert game(*rounds, best="lowest").comeback == (("B",), 100, 2)
    assert game((9, 0), (500, 0)).comeback is None
