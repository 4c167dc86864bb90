"""What holds for every form that changes a table: sent twice, sent late, and then undone."""

import re
from typing import NamedTuple

import pytest

from tests.web.visitors import (
    LEGAL,
    ON_BOTH_DATABASES,
    STRAY,
    THREE,
    WON,
    Visitor,
    assert_sound,
    preview,
)

SLIP = "Ann table: 6-8D | Ann hand: 2C | Bob table: 9H"
OPEN = "Ann total: 1 | Bob adjust: -5"


class Case(NamedTuple):
    rounds: list[str]
    page: str
    taps: list  # Each is a label, or a label and what was typed. Only the last changes anything.
    header: tuple = ()


def three(page, *taps):
    return Case([THREE, OPEN], page, taps, (("players", 3),))


ROUND, PLAYERS, RECORD = "/rounds/{game}-2", "/games/{game}/players", "/record/{game}"
RULES, ACE = "/games/{game}/rules", ("Use these rules", {"option-hand_ace": "1"})
# fmt: off
CASES = {
    "cards": three(ROUND + "/enter?mode=text", ("Save", {"hand": "4D"})),
    "totals": three(ROUND + "/enter?mode=totals", ("Save", {"total-{ann}": "7"})),
    "penalty": three(ROUND, ("Add", {"points": "10"})),
    "no penalty": three(ROUND, "Remove the penalty"),
    "sat out": three(ROUND, "Sat this round out"),
    "went out": three(ROUND, "Nobody"),
    "delete round": three(ROUND, "Delete this round"),
    "delete scored round": three("/rounds/{game}-1", "Delete this round"),
    "wild": Case([LEGAL], "/rounds/{game}-1", ["6"], (("rules", "5000"),)),
    "at once": Case([LEGAL], "/rounds/{game}-1", ["At once"], (("at_once", 25),)),
    "agreed adjustment": Case(["Ann total: 1"], "/rounds/{game}-1", ["Ann"], (("cut_bonus", 50),)),
    "overrule": Case([STRAY], "", ["Let it stand"]),
    "slip": Case([SLIP], "", ["Yes"]),
    "clear out": Case([f"{LEGAL} | out: Bob"], "/rounds/{game}-1", ["Clear"]),
    "answer": Case(["Ann table: A-KH | Bob hand: 2C"], "", ["Low, with 2♥ 3♥"], (("rules", "bicycle"),)),
    "rename": three(PLAYERS, ("Rename", {"name": "Annie"})),
    "move": three(PLAYERS, "Move up"),
    "deal": three(PLAYERS, "Deals"),
    "leave": three(PLAYERS, "Sit out or leave"),
    "join": three(PLAYERS, ("Join", {"name": "Dee", "score": "-40"})),
    "starting score": three("/games/{game}/starts", ("Save the scores", {"start-{ann}": "40"})),
    "rename anyone": three("/names", ("Rename", {"person": "{ann}", "name": "Annie"})),
    "stop from the record": three(RECORD, "Stop it: the leader wins", "Stop without it"),
    "rules onward": three(RULES, ACE, "Only from now on"),
    "rules for all": three(RULES, ACE, "Score all again"),
    "rules at once": Case([], RULES, [ACE]),
    "house rule": three("/rules/settle", ("Write it down", {"text": "No phones"})),
    "house rule with points": three("/rules/settle", ("Write it down", {"text": "Misdeal", "points": "10"})),
    "ruling": Case([], "/referee/meld", [("Ask", {"cards": "5-7H"}), "Show everyone"]),
    "stop": Case([LEGAL], "/more", ["Stop early: the leader wins"]),
    "stop and drop": three("/more", "Stop early: the leader wins", "Stop without it"),
    "play on": Case([WON], "", ["Play on"]),
    "rematch": Case([WON], "", ["Rematch"]),
    "new game": three("/games/{game}/next", ("Start", {"game": "pagat"})),
    "note": three(RECORD, ("Save note", {"note": "At Gran’s"})),
    "tally": three("/tally", ("Save the wins", {"won-{ann}": "412"})),
    "delete game": three(RECORD, "Delete the game"),
}
# fmt: on
CHANGE_NOTHING = {
    "scorecard.take_seat",
    "home.rule_choices",
    "entry.preview",
    "photos.read",
    "photos.sort",
    "photos.sort_for_referee",
    "photos.sort_whole_table",
    "referee.ask",
    "referee.notation",
    "referee_alone.notation",
    "referee_alone.ask",
    "referee_alone.show_everyone",
}  # fmt: skip
UPHEAVALS = {
    "round deleted": lambda table: f"{table.round_path(len(table.game.rounds) or 1)}/delete",
    "game deleted": lambda table: table.game_path("delete"),
    "rematch": lambda table: table.game_path("rematch"),
}
# The upheaval did what the form asks.
ALREADY_DONE = {
    ("delete round", "round deleted"),
    ("delete game", "game deleted"),
    ("play on", "round deleted"),
    ("rematch", "rematch"),
    ("rematch", "game deleted"),
}


@pytest.fixture(params=CASES)
def ready(request, new_table):
    """A table, and a function that sends a form which has already been shown."""
    case = CASES[request.param]
    table = new_table(*case.rounds, **dict(case.header))
    ids = {"game": table.game.id, "ann": table.ids["Ann"]}

    def tap(page, step):
        label, typed = (step, {}) if isinstance(step, str) else step
        return page.tap(
            label, typed={name.format(**ids): text.format(**ids) for name, text in typed.items()}
        )

    page = table.open(case.page.format(**ids))
    for step in case.taps[:-1]:
        page = tap(page, step)
    assert table.version == 1
    return table, lambda: tap(page, case.taps[-1])


def facts(table):
    _, details, game, _ = table.current
    return game, table.seats, details.house_rules, details.house_points, details.ruling, details.tally  # fmt: skip


@ON_BOTH_DATABASES
def test_sent_twice_it_acts_once_and_can_be_undone_and_redone(ready):
    table, send = ready
    before, first = facts(table), send()
    after, second = facts(table), send()
    assert (first.status, second.status, second.path) == (200, 200, first.path)
    assert (facts(table), table.version) == (after, 2)
    assert after != before
    assert_sound(table)
    table.undo()
    assert facts(table) == before
    assert (send().status, facts(table)) == (200, before)
    table.undo()
    assert facts(table) == after


def test_sent_after_an_unrelated_change_it_acts_and_keeps_that_change(ready):
    table, send = ready
    table.seating("rename", "Bob", name="Rob")
    assert (send().status, table.version, "Rob" in table.seats) == (200, 3, True)
    after = table.game
    table.undo(2)
    assert (table.game, "Bob" in table.seats) == (after, True)


@pytest.mark.parametrize("upheaval", UPHEAVALS)
def test_sent_after_its_subject_has_gone_it_acts_or_says_why_not(ready, upheaval, request):
    table, send = ready
    assert Visitor(table.app).post(UPHEAVALS[upheaval](table)).status == 200
    version, answer = table.version, send()
    case = request.node.callspec.params["ready"], upheaval
    if case in ALREADY_DONE:
        assert (answer.status, table.version) == (200, version)
    elif answer.status == 200:
        assert table.version == version + 1
    else:
        assert (answer.status in (404, 409, 422), table.version) == (True, version)
        assert re.search(r'role="alert">\s*[^<\s]', answer.html)
    for action in table.open("/history").forms:
        assert Visitor(table.app).post(action).status in (200, 409)
        assert table.open().status == 200


def test_every_form_that_changes_something_names_its_operation(app, visitor, new_table):
    """Every route that takes a post must be found on a page here, or be excused."""
    tables = [
        new_table(STRAY, "Ann table: A-KH | Bob hand: 2C", OPEN, rules="bicycle"),
        new_table(f"{LEGAL} | wild: 6", LEGAL, rules="5000"),
        new_table(WON, "Ann total: 1 | Bob total: 1 | option pips: fives"),
        new_table(SLIP, at_once=25),
        new_table(LEGAL),
    ]
    tables[4].open(tables[4].game_path("next")).tap("Start")
    tables[0].open("/rules/settle").tap("Write it down", text="No phones")
    own = visitor.get("/new").tap("Start", name=["Ann", "Bob"]).path
    waiting = {"/new", own, *(table.play for table in tables)}
    waiting |= {f"{tables[0].round_path(3)}/enter?mode=text", f"{own}/rules/settle?option=pips"}
    waiting.add(f"{own}/host/links")
    seen, pages = set(), []
    while waiting:
        seen.add(path := waiting.pop())
        pages.append(page := visitor.get(path))
        links = (link.partition("#")[0] for link in page.links)
        links = (f"{page.path}/{link}" if link.startswith("rounds/") else link for link in links)
        waiting |= {link for link in links if link.startswith("/play/") and not re.search(r"\?|export", link)} - seen  # fmt: skip
    pages += [
        preview(app, b"Ann,Bob\n1,2", path) for path in ("/import", f"{tables[0].play}/import")
    ]
    pages += [
        tables[1].open("/more").submit("/stop"),
        tables[1].rules_form().tap("Use these rules", typed=ACE[1]),
        tables[0].entry(mode="totals"),
        tables[0].open("/referee/meld").tap("Ask", cards="5-7H"),
    ]
    routes, stamped = app.url_map.bind("localhost"), set()
    for button in (button for page in pages for button in page.buttons):
        endpoint, _ = routes.match(button.action, "POST")
        if endpoint not in CHANGE_NOTHING and button.label != "Preview":
            assert button.fields.get("op"), button
            stamped.add(endpoint)
    posts = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert posts - stamped == CHANGE_NOTHING | {"api.create", "history.recall"}
