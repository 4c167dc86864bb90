from datetime import UTC, datetime

from scorekeeper.services.results import Result, Scored, Side

from scorekeeper.services import statistics
from tests.sheets import rules_of


def game(*rounds, won="", teams=None, rules="standard", **options):
    """People are the letters from A. A score of None is a round sat out."""
    people = "ABCD"[: len(rounds[0])]
    scored = tuple(
        Scored(
            number,
            {p: score or 0 for p, score in zip(people, scores, strict=True)},
            frozenset(p for p, score in zip(people, scores, strict=True) if score is not None),
            {},
        )
        for number, scores in enumerate(rounds, 1)
    )
    sides = tuple(
        Side(team, tuple(team), sum(r.scores[p] for r in scored for p in team), team[0] in won)
        for team in teams or people
    )
    return Result("id", datetime.now(UTC), "", rules_of(rules, **options), {}, sides, scored)


def test_wins_count_finished_games_that_one_played_in():
    games = [game((5, 9, None), won="B"), game((7, 7, 1), won="AB"), game((90, 0, 0))]
    assert statistics.wins(games) == [("B", 2, 2), ("A", 1, 2), ("C", 0, 1)]


def test_head_to_head_follows_the_rules_of_each_game():
    games = [
        game((510, 520), won="A"),  # by going out
        game((10, 90), won="A", best="lowest"),
        game((10, 500), won="B"),
        game((5, 5), won="AB"),
        game((0, 90)),
    ]
    assert statistics.head_to_head(games) == [("A", "B", 2, 1, 1)]


def test_partners_win_together_and_are_not_rivals():
    games = [game((0, 50, 10, 0), (400, 0, 100, 0), won="A", teams=["AC", "BD"], partners="yes")]
    assert {row.person for row in statistics.wins(games) if row.won} == {"A", "C"}
    assert {r.first + r.second for r in statistics.head_to_head(games)} == {"AB", "AD", "CB", "CD"}
    comeback = statistics.comeback(games[0])
    assert (comeback.side.name, comeback.deficit) == ("AC", 40)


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
    assert statistics.comeback(game(*rounds, won="A"))[1::2] == (100, 2)
    assert statistics.comeback(game(*rounds)) is None
    assert statistics.comeback(game(*rounds, won="B", best="lowest")).deficit == 100
    assert statistics.comeback(game((9, 0), (500, 0), won="A")) is None
