"""Starting, stopping and deleting games, and changing the rules of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.formats.result import score_rounds
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.round import Round, next_dealer
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import check_player_count, title
from scorekeeper.rummy.rules.options import differences
from scorekeeper.rummy.verdicts import Verdict
from scorekeeper.rummy.words import folded, listed
from scorekeeper.services.errors import RefusedError
from scorekeeper.services.settling import record, settle
from scorekeeper.services.store import Author, Store
from scorekeeper.services.table import Table
from scorekeeper.services.views import GameView
from scorekeeper.storage.columns import dump_rules
from scorekeeper.storage.rows import GameRow, PersonRow


@dataclass(frozen=True)
class Rescoring:
    """What scoring a game again under other rules would do."""

    before: GameView
    after: GameView


def start_game(author: Author, after_game: str, sheet: Sheet) -> None:
    """Does nothing if another game has followed already, so that a double tap counts once."""
    verdicts = score_rounds(sheet.rounds)

    def work(table: Table) -> str:
        if table.game().row.id == after_game:
            add_game(table, sheet, verdicts)
        return f"Started a game of {title(sheet.rules)} for {listed(sheet.players)}"

    author.change(work)


def add_game(table: Table, sheet: Sheet, verdicts: Sequence[Verdict]) -> GameRow:
    game = table.add(
        GameRow(
            table_id=table.row.id,
            number=len(table.game_rows) + 1,
            rules=dump_rules(sheet.rules),
            seats=[person_called(table, name).id for name in sheet.players],
            deleted=True,
        )
    )
    game.deleted = False  # History thus has a "before" to which an undo can return.
    table.game_rows.append(game)
    dealer = None
    for round_, verdict in zip(sheet.rounds, verdicts, strict=True):
        dealer = round_.dealer or next_dealer(sheet.players, dealer, round_.away)
        view = table.round(table.game(game.id).next_round.row.id)
        record(view, replace(round_, dealer=dealer), verdict)
    return game


def person_called(table: Table, name: str) -> PersonRow:
    """The same name at the same table is the same person, spelt as it was typed last."""
    person = next((p for p in table.people.values() if folded(p.name) == folded(name)), None)
    person = person or table.add(PersonRow(table_id=table.row.id, name=name))
    person.name = name
    table.people[person.id] = person
    return person


def change_rules(author: Author, game_id: str, rules: Rules, *, rescore: bool) -> None:
    def work(table: Table) -> str:
        game = table.game(game_id)
        changes = [f"{o.title}: {o.words(rules)}" for o in differences(rules, game.rules)]
        _apply_rules(game, rules, rescore=rescore)
        reach = "for the whole game" if rescore else "from now on"
        return f"Changed the rules {reach}. {'. '.join(changes)}"

    author.change(work)


def try_rules(store: Store, table_id: str, game_id: str, rules: Rules) -> Rescoring:
    with store.reading(table_id) as table:
        before = table.game(game_id)
    with store.reading(table_id) as table:
        _apply_rules(table.game(game_id), rules, rescore=True)
        return Rescoring(before, table.game(game_id))


def _apply_rules(game: GameView, rules: Rules, *, rescore: bool) -> None:
    check_player_count(rules, len(game.players))
    if rules.scoring != game.rules.scoring and any(view.row.entries for view in game.rounds):
        raise RefusedError(
            f"{title(rules)} is scored unlike the rounds so far. Start it as a new game."
        )
    game.row.rules = dump_rules(rules)
    for view in game.rounds:
        if rescore or not view.row.posted:
            settle(view, _under(view.round, rules))


def _under(round_: Round, rules: Rules) -> Round:
    wild = round_.wild if rules.wild_rank == round_.rules.wild_rank else None
    return replace(round_, rules=rules, wild=wild)


def set_stopped(author: Author, game_id: str, *, stopped: bool) -> None:
    def work(table: Table) -> str:
        table.game(game_id).row.stopped = stopped
        return "Stopped the game early" if stopped else "Took the game up again"

    author.change(work)


def delete_game(author: Author, game_id: str) -> None:
    """A table always has a game, so its only one gives way to a fresh one."""

    def work(table: Table) -> str:
        game = table.game(game_id)
        game.row.deleted = True
        if all(row.deleted for row in table.game_rows):
            add_game(table, Sheet(game.rules, game.players), ())
        return f"Deleted the game of {title(game.rules)} between {listed(game.players)}"

    author.change(work)
