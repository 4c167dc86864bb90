"""Plays whole evenings through the pages' own forms: each at once, twice, or late and stale.

EVENING_STEPS sets the least number of steps, and EVENING_SEED the first seed.
"""

import io
import os
import re
from collections import Counter
from functools import lru_cache
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorekeeper.config import Settings
from scorekeeper.services.hosting import delete_table
from scorekeeper.services.tables import follow_link, owner_key
from scorekeeper.web import create_app
from tests.evenings.pencil import Cards, Pencil
from tests.sheets import PLAYERS, sheet_text
from tests.web.visitors import Table, Visitor

STEPS = int(os.environ.get("EVENING_STEPS", 500))
HOW = st.sampled_from(["once", "twice", "late"])
ANY = st.integers(0, 7)  # picks a person, a round or a change, counting back from the last
POINTS = st.sampled_from([35, 0, -20, 60, 120])
NAMES = st.sampled_from([*PLAYERS[:6], "ANN"])
RULES = st.sampled_from([
    {"option-pips": "fives"}, {"option-pips": "face"}, {"option-target": "100"},
    {"option-target": "500"}, {"house": "partners"}, {"house": None},
])  # fmt: skip


def pick(items, back):
    return list(items)[-1 - back % len(items)]


@lru_cache(2)
def contents_of(store, table_id, _version):
    with store.reading(table_id) as ledger:
        whole = ledger.contents()
        return whole._replace(games=list(whole.games), history=list(whole.history))


class Evening(RuleBasedStateMachine):
    def __init__(self, app, tally):
        super().__init__()
        self.app, self.tally, self.store = app, tally, app.extensions["site"].store
        self.phone, self.late, self.checked, self.dealt = Visitor(app), [], 0, {}

    @initialize(
        players=st.sampled_from([2, 3, 4, 4]),
        goal=st.sampled_from([100, 500]),
        partners=st.booleans(),
    )
    def sit_down(self, players, goal, partners):
        rules = "partners" if partners and players == 4 else "standard"
        self.table = Table(self.app, sheet_text(players=players, rules=rules, target=goal))
        self.now = self.table.current
        self.pencil = Pencil(self.game.id)

    @property
    def game(self):
        return self.now.game

    @property
    def version(self):
        return self.now.row.version

    def games(self):
        return {each.game.id: each.game for each in self.contents().games if not each.deleted}

    def contents(self):
        row = self.now.row
        return contents_of(self.store, row.id, row.version)

    def page(self, path=""):
        page = self.phone.get(self.table.play + path)
        assert page.status == 200, (path, page.text)
        return page

    def send(self, how, what, page, ending, fields=(), effect=lambda before: None):
        """`effect` gets the games as they were, and runs only if the table changed."""
        if how == "late":
            self.late.append((f"{what}, late", page, ending, fields, effect))
            return None
        version, before = self.version, self.games()
        answer = page.submit(ending, fields)
        self.now = self.table.current
        assert answer.status < 500
        if changed := self.version != version:
            assert (answer.status, self.version) == (200, version + 1)
            self.pencil.change(self.version, lambda: effect(before))
        self.tally[f"{what}: {'done' if changed else 'nothing'}"] += 1
        if how == "twice":
            again = page.submit(ending, fields)
            self.now = self.table.current
            assert (again.status, again.path, self.version) == (
                answer.status,
                answer.path,
                version + changed,
            )
        return answer

    @precondition(lambda self: self.late)
    @rule(how=st.sampled_from(["once", "twice"]), back=ANY)
    def send_a_stale_form(self, how, back):
        self.send(how, *self.late.pop(-1 - back % len(self.late)))

    def type_totals(self, how, scored, points):
        page = self.page(f"/rounds/{scored.id}/enter?mode=totals")
        fields = {f"total-{p}": n for p, n in points.items()}
        shown = self.pencil.of(scored.id, "entry")
        typed = {person: n for person, n in points.items() if shown.get(person) != n}
        self.send(
            how, "totals", page, "/numbers", fields, lambda _: self.pencil.enter(scored.id, typed)
        )

    @rule(how=HOW, points=st.lists(POINTS, min_size=8, max_size=8))
    def enter_a_round(self, how, points):
        current = self.game.current
        self.type_totals(how, current, dict(zip(current.round.playing, points, strict=False)))

    @rule(how=HOW, back=ANY, who=ANY, points=POINTS)
    def correct_a_total(self, how, back, who, points):
        scored = pick([*self.game.rounds, self.game.upcoming], back)
        self.type_totals(how, scored, {pick(scored.round.playing, who): points})

    @rule(how=HOW, back=ANY, who=ANY)
    def enter_cards(self, how, back, who):
        scored = pick([*self.game.rounds, self.game.upcoming], back)
        person = pick(scored.round.players, who)
        place = self.dealt.setdefault(
            (scored.id, person), sum(key[0] == scored.id for key in self.dealt)
        )
        cards = Cards((2, 6)[place // 4 % 2], "SHDC"[place % 4])
        page = self.page(f"/rounds/{scored.id}/enter?mode=text&player={person}")
        self.send(
            how,
            "cards",
            page,
            "/cards",
            cards.zones,
            lambda _: self.pencil.enter(scored.id, {person: cards}),
        )

    @rule(how=HOW, back=ANY, who=ANY)
    def give_a_penalty(self, how, back, who):
        scored = pick([*self.game.rounds, self.game.upcoming], back)
        person, game_id = pick(scored.round.players, who), self.game.id

        def effect(before):
            game = before[game_id]
            too_late = game.is_over and scored.id == game.current.id
            self.pencil.adjust(game.posted[-1].id if too_late else scored.id, person, -10)

        fields = {"person": person, "points": 10, "minus": "on"}
        self.send(how, "penalty", self.page(f"/rounds/{scored.id}"), "/adjust", fields, effect)

    @precondition(lambda self: self.game.rounds)
    @rule(how=HOW, back=ANY)
    def delete_a_round(self, how, back):
        round_id = pick(self.game.rounds, back).id
        page = self.page(f"/rounds/{round_id}")
        self.send(
            how, "delete round", page, "/delete", effect=lambda _: self.pencil.erase(round_id)
        )

    @rule(how=HOW, name=NAMES, start=POINTS)
    def join(self, how, name, start):
        game_id = self.game.id
        fields = {
            "action": "join",
            "name": name,
            "score": abs(start),
            "minus": "on" if start < 0 else None,
        }
        page = self.page(f"/games/{game_id}/players")
        self.send(
            how,
            "join",
            page,
            "/players",
            fields,
            lambda _: self.pencil.start(game_id, self.games()[game_id].seats[-1], start),
        )

    @rule(how=HOW, who=ANY)
    def sit_out_or_come_back(self, how, who):
        is_away = pick(self.game.seats, who) in self.game.away
        self.change_a_seat(how, who, "back" if is_away else "away", "")

    @rule(how=HOW, who=ANY, action=st.sampled_from(["move", "deal", "rename"]), name=NAMES)
    def change_a_seat(self, how, who, action, name):
        game = self.game
        fields = {
            "action": action,
            "person": pick(game.seats, who),
            "name": name,
            "round": game.current.id,
        }

        def effect(before):
            if action == "move":
                totals = (
                    each.race.totals.items() for each in (before[game.id], self.games()[game.id])
                )
                was, now = ({frozenset(side): total for side, total in each} for each in totals)
                assert was == now or not before[game.id].posted

        self.send(how, action, self.page(f"/games/{game.id}/players"), "/players", fields, effect)

    @rule(how=HOW, fields=RULES, reach=st.sampled_from(["all", "onward"]))
    def change_the_rules(self, how, fields, reach):
        game_id = self.game.id

        def effect(before):
            was, now = before[game_id], self.games()[game_id]
            assert "option-pips" in fields or now.rules.pips == was.rules.pips
            assert "option-target" in fields or now.rules.target == was.rules.target
            if reach == "all":
                assert {each.round.rules.pips for each in now.rounds} <= {now.rules.pips}
            elif was.posted:
                assert now.race.totals == was.race.totals

        self.send(
            how,
            "rules",
            self.page(f"/games/{game_id}/rules"),
            "/rules",
            fields | {"reach": reach},
            effect,
        )

    @precondition(lambda self: self.game.posted and not self.game.is_over)
    @rule(how=HOW)
    def stop(self, how):
        game = self.game

        def effect(before):
            last = before[game.id].posted[-1]
            for each in (each for each in before[game.id].rounds if not each.posted):
                for person, points in self.pencil.of(each.id, "adjustment").items():
                    if person in last.round.players:
                        self.pencil.adjust(last.id, person, points)
                    else:
                        start = self.pencil.of(f"{game.id}-", "start").get(person, 0)
                        self.pencil.start(game.id, person, start + points)
                self.pencil.erase(each.id)
            assert self.games()[game.id].is_over

        page = self.page("/more")
        if game.unfinished:
            page = self.send("once", "stop", page, "/stop")
            assert "is still open" in page.text
        self.send(how, "stop", page, "/stop", {"drop": 1} if game.unfinished else {}, effect)

    @precondition(lambda self: self.game.is_over)
    @rule(how=HOW)
    def play_on(self, how):
        game_id = self.game.id

        def effect(_):
            assert not self.games()[game_id].is_over

        self.send(how, "play on", self.page(), "/stop", {"resume": ""}, effect)

    def note_new_games(self, before):
        new = [game for game_id, game in self.games().items() if game_id not in before]
        for game in new:
            self.pencil.keep(game.id)
        return new

    @precondition(lambda self: self.game.rounds)
    @rule(how=HOW)
    def start_the_next_game(self, how):
        game = self.game

        def effect(before):
            (new,) = self.note_new_games(before)
            assert self.game.id == new.id

        if game.is_over:
            self.send(how, "rematch", self.page(), "/rematch", effect=effect)
        else:
            self.send(how, "new game", self.page(f"/games/{game.id}/next"), "/next", effect=effect)

    @precondition(lambda self: len(self.contents().games) < 5)
    @rule(how=HOW, back=ANY)
    def delete_a_game(self, how, back):
        game_id = pick(self.games(), back)

        def effect(before):
            self.pencil.keep(game_id, exists=False)
            assert len(self.note_new_games(before)) == (len(before) == 1)

        self.send(how, "delete game", self.page(f"/record/{game_id}"), "/delete", effect=effect)

    @precondition(lambda self: len(self.contents().games) < 4)
    @rule(how=HOW, points=st.sampled_from([40, 600]))
    def import_a_game(self, how, points):
        sheet = f"players: ANN, Zed\nZed starts: -5\nround\nANN total: {points}\nZed total: 7"
        page = self.phone.post(
            f"{self.table.play}/import", {"file": (io.BytesIO(sheet.encode()), "game.txt")}
        )

        def effect(before):
            (new,) = self.note_new_games(before)
            ann, zed = new.seats
            self.pencil.copy_in(new.id, {zed: -5}, {ann: points, zed: 7})
            was = list(before.values())[-1]
            assert self.game.id == was.id or not was.is_in_progress

        self.send(how, "import", page, "/import", effect=effect)

    @rule(how=HOW, back=ANY)
    def undo(self, how, back):
        page = self.page("/history")
        if not page.forms:
            return
        action, was = pick(list(page.forms)[::-1], back), self.version
        version = int(re.search(r"/(\d+)/undo", action)[1])
        self.send(how, "undo", page, action, effect=lambda _: self.pencil.undo(version))
        assert how == "late" or self.version == was + 1, "An undo that is offered works."

    @rule(first=ANY, second=ANY)
    def undo_two_changes(self, first, second):
        """Most faults need an undo, so it comes up more often than the other steps."""
        self.undo("once", first)
        self.all_is_well()
        self.undo("once", second)

    @invariant()
    def all_is_well(self):
        self.tally["steps"] += 1
        if self.checked != self.version:
            self.checked = self.version
            self.check_the_totals()
            self.check_the_pages()
            self.check_the_table_file()

    def check_the_totals(self):
        games, (_, _, current, names) = self.games(), self.now
        assert set(games) == self.pencil.games
        for game in games.values():
            assert game.race.totals == self.pencil.totals(game)
            assert all(
                each.round.dealer in each.round.playing for each in (*game.rounds, game.upcoming)
            )
        assert self.table.state["totals"] == {
            names.side(side): n for side, n in self.pencil.totals(current).items()
        }

    def check_the_pages(self):
        game = self.game
        last = (game.upcoming, *game.rounds)[-1]
        for path in (
            "",
            "/history",
            "/record",
            "/more",
            "/rules",
            f"/rounds/{last.id}",
            f"/games/{game.id}/players",
            f"/games/{game.id}/print",
        ):
            assert self.phone.client.get(self.table.play + path).status_code == 200, path
        assert self.phone.client.get("/").status_code == 200

    def check_the_table_file(self):
        client = self.app.test_client()
        file = io.BytesIO(client.get(f"{self.table.play}/export").data)
        answer = client.post("/import", data={"file": (file, "table"), "confirm": 1})
        assert answer.status_code == 303, answer.text
        copy = follow_link(self.store, "play", answer.location.rpartition("/")[2]).table_id
        assert contents_of(self.store, copy, 0) == self.contents()
        delete_table(self.store, copy)

    def teardown(self):
        if hasattr(self, "table"):
            assert self.phone.get(f"/owner/{owner_key(self.store)}").status == 200
            delete_table(self.store, self.now.row.id)


@pytest.mark.timeout(max(600, STEPS))
def test_every_evening_adds_up(tmp_path):
    app = create_app(
        Settings(data_dir=str(tmp_path), cdn=False, new_tables=10**9, search_seconds=10**9)
    )
    app.testing = True
    tally, seeds = Counter(), count(int(os.environ.get("EVENING_SEED", 0)))
    batch = settings(
        max_examples=min(STEPS // 50, 50),
        stateful_step_count=50,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    while tally["steps"] < STEPS:
        run_state_machine_as_test(seed(next(seeds))(lambda: Evening(app, tally)), settings=batch)
    print(*sorted(tally.items()), sep="\n")
    assert tally["undo: done"]
