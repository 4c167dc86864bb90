import json

from click.testing import CliRunner

from scorekeeper.cli.ask import ask


def run(*arguments):
    return CliRunner().invoke(ask, arguments)


def test_json_answers_by_the_rules_named():
    result = run("king", "ace", "two", "--rules", "pagat + round-the-corner", "--json")
    first = json.loads(result.output)["answers"][0]
    assert (first["topic"], first["question"]) == ("wrap-around", "Is K-A-2 a run?")
    for part in ("At this table: yes.", "K♠ A♠ 2♠", "Most tables", "ace_runs"):
        assert part in first["answer"]


def test_people_get_the_question_and_its_answer():
    assert run("is K-A-2 a run").output.startswith("Is K-A-2 a run?\nAt this table: no.")


def test_a_meaning_comes_without_an_empty_example():
    first = json.loads(run("A meld is what?", "--json").output)["answers"][0]
    assert (first["topic"], first["question"]) == ("glossary", "What does “meld” mean?")
    assert "a set or a run" in first["answer"]
    assert "Example" not in first["answer"]


def test_it_says_when_nothing_fits():
    assert "Nothing in the rulebook" in run("pizza recipe").output
    result = run("pizza recipe", "--json")
    assert (result.exit_code, json.loads(result.output)) == (0, {"answers": [], "clear": False})


def test_no_answer_is_given_to_a_question_that_the_book_does_not_have():
    asked = "Is there a time limit on a turn?"
    assert "The nearest questions" in run(asked).output
    assert "At this table" not in run(asked).output
    assert json.loads(run(asked, "--json").output) == {"answers": [], "clear": False}


def test_unknown_rules_are_refused():
    result = run("ace", "--rules", "pagta")
    assert result.exit_code == 2
    assert "Did you mean pagat?" in result.output
