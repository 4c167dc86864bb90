import pytest

from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.wording.rule_sheet import how_to_play, rule_sheet
from scorekeeper.wording.set_up import OTHER_WORDS, game_summary, house_example
from tests.sheets import rules_of


@pytest.mark.parametrize(
    ("house", "rules", "options", "example"),
    [
        ("ace-values", "standard", {}, "A♥ 2♥ 3♥ scores 10."),
        ("ace-values", "standard", {"pips": "fives"}, "A♥ 2♥ 3♥ scores 15."),
        ("ace-values", "standard", {"min_run": 4}, "A♥ 2♥ 3♥ 4♥ scores 14."),
        ("ace-values", "standard", {"ace_runs": "high"}, ""),
        ("ace-values", "standard", {"wild_rank": 2}, ""),
        ("ace-1-11", "standard", {}, "Q♠ K♠ A♠ scores 31."),
        ("ace-1-11", "standard", {"card_values": "QS=40"}, "Q♠ K♠ A♠ scores 61."),
        ("math-experts", "contract", {}, ""),
        ("round-the-corner", "contract", {}, "K♠ A♠ 2♠ 3♠ is a run."),
    ],
)
def test_an_example_follows_the_options_in_force(house, rules, options, example):
    assert house_example(house, rules_of(rules, **options)) == example


def test_every_house_rule_has_an_example_at_the_usual_table():
    assert all(house_example(name, rules_of("standard")) for name in HOUSE_RULES)


def test_a_changed_game_is_not_summed_up_as_the_usual_one():
    changed = rules_of("standard + ace-values", opening=30)
    assert game_summary("standard", changed) == "Played your way, with Ace Values and 1 change."
    assert game_summary("pagat", changed) == GAMES["pagat"].summary
    assert "every ace is 15" in game_summary("standard", rules_of("standard"))


def test_other_words_belong_to_options():
    assert OTHER_WORDS.keys() <= OPTIONS.keys()


@pytest.mark.parametrize(
    ("rules", "options", "said", "not_said"),
    [
        ("standard", {}, "Anyone may lay off", "Only a player"),
        ("standard", {"layoff_needs_meld": "yes"}, "Once you have started a meld", "Anyone may"),
        ("standard", {"ace_runs": "high"}, "High only", "Ace below a 2"),
        ("5000", {}, "opponents’ hands for whoever went out", "less cards in hand"),
        ("shanghai", {}, "the last round has no discard", "Starting a run takes"),
        ("contract", {"contracts": "none"}, "as penalties", "round’s contract"),
    ],
)
def test_the_rule_sheet_agrees_with_itself(rules, options, said, not_said):
    rules = rules_of(rules, **options)
    clauses = [f"{c.option.title} {c.words}" for each in rule_sheet(rules).values() for c in each]
    sheet = " ".join([how_to_play(rules), *clauses])
    assert said in sheet
    assert not_said not in sheet
