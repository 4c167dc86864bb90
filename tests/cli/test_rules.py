import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES


def rules(*arguments):
    return CliRunner().invoke(main, ["rules", *arguments])


def starred(output):
    """The options that a rule sheet marks as differing from standard."""
    lines = [line for line in output.splitlines() if line.startswith("*") and line.endswith("]")]
    return {line.rpartition("[")[2][:-1] for line in lines}


def test_without_a_name_it_lists_the_games_and_then_the_house_rules():
    result = rules()
    games, houses = result.output.removeprefix("Games\n").split("House rules\n")
    assert [line.split()[0] for line in games.splitlines()] == list(GAMES)
    assert [line.split()[0] for line in houses.splitlines()] == list(HOUSE_RULES)
    assert result.exit_code == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_rule_sheet(game):
    result = rules(game)
    assert result.output.splitlines()[0] == GAMES[game].title
    assert bool(starred(result.output)) == (game != "standard")
    assert result.exit_code == 0


def test_the_sheet_marks_what_differs_from_standard():
    output = rules("bicycle + boathouse").output
    assert output.startswith("Rummy 500, Bicycle rules + Boathouse\n")
    assert "* Ace below a 2 in a run: 1 point [low_ace]\n" in output
    assert "  Ace in a set: 15 points [set_ace]\n" in output
    assert starred(output) == {"low_ace", "going_out"}


def test_the_name_needs_no_quotes_and_a_house_rule_needs_no_game():
    assert rules("Pagat", "+", "boathouse").output == rules("pagat + boathouse").output
    assert rules("jokers").output == rules("standard + jokers").output


def test_a_sheet_leaves_out_what_cannot_come_up():
    assert "[knock_limit]" in rules("gin-500").output
    assert "[knock_limit]" not in rules("standard").output
    assert "[wild_value]" not in rules("standard").output
    assert "[packs]" not in rules("tally").output


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("persain", "persian"),
        ("gin-500 + partners", "Partners has no meaning in Gin Rummy 500"),
        ("pagat + bicycle", "Name one game first"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(name, reason):
    result = rules(name)
    assert reason in result.stderr
    assert result.stdout == ""
    assert result.exit_code == 2
