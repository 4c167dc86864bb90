import json

from click.testing import CliRunner

from scorekeeper.cli import main


def ask(text):
    result = CliRunner().invoke(main, ["rule", "-", "--json"], input=text)
    return result.exit_code, json.loads(result.output)


def test_any_verdict_exits_with_0():
    status, answer = ask("pile: 8C\nquestion: take 8C")
    assert (status, answer["verdict"], answer["take"]) == (0, "no", [])
    assert answer["options"][0] == "top_discard"


def test_an_unreadable_position_exits_with_2():
    status, answer = ask("pile: 8X\nquestion: take 8C")
    assert (status, answer["problems"][0]["line"]) == (2, 1)
