"""Starting, resuming, stopping, noting and deleting games."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.game import Game, lifecycle
from scorekeeper.rummy.game.changes import Action, Change
from scorekeeper.rummy.game.house_rules import HouseRule, with_house_rule
from scorekeeper.rummy.game.table import Filed, Table, checked_table
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.problems import require
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import tidy
from scorekeeper.services.authors import Author, StaleError
from scorekeeper.services.importing import NewTable, new_table
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.people import people_called
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.rows import new_id, now


def rematch(author: Author, game_id: str) -> None:
    def work(ledger: Ledger) -> Action | None:
        if (game := ledger.filed(game_id).game).id != ledger.current_id:
            return None  # Someone was quicker.
        if author.seen not in (None, ledger.row.version) and not game.is_over:
            raise StaleError("This game is not over after all. Look at the scorecard again.")
        return _begin(ledger, lifecycle.following(game, game.rules, game.playing))

    author.change(work)


def first_game(rules: Rules, names: Sequence[str], written: HouseRule, like: Table) -> NewTable:
    """A new table, which takes over the house rules of the one that it is like."""
    table = Table(
        {new_id(): name for name in names},
        house_rules=like.house_rules,
        house_points=like.house_points,
        house_best=like.house_best,
    )
    table = checked_table(_with_written(table, written, rules))
    game = checked(Game(rules, tuple(table.names), new_id(), now()), table.names)
    started = Change(1, now(), "host", Action("started", game.seats, text=rules.game))
    return new_table(Contents(now(), table, [Filed(game)], [started]))


def start_game(
    author: Author, after_game: str, rules: Rules, names: Sequence[str], written: HouseRule
) -> None:
    def work(ledger: Ledger) -> Action | None:
        game = ledger.game()
        seats = people_called(ledger, _as_called_now(ledger, names, author.seen), author.operation)
        if game.id == after_game:
            ledger.put_table(_with_written(ledger.table, written, rules))
            return _begin(ledger, lifecycle.following(game, rules, seats))
        if (game.rules, game.seats) == (rules, seats):
            return None
        raise StaleError("Someone has started another game meanwhile. Start again to replace it.")

    author.change(work)


def resume(author: Author, game_id: str) -> None:
    """An unfinished game takes the scorecard, and the one that was there goes into the record."""

    def work(ledger: Ledger) -> Action:
        game = ledger.game(game_id)
        require(not game.is_over, "That game has been finished meanwhile.")
        ledger.resume(game_id)
        return Action("resumed", game.seats, text=game.rules.game)

    author.change(work)


def stop(author: Author, game_id: str, *, drop_open: bool, in_play: bool = True) -> None:
    def work(game: Game) -> tuple[Game, Action]:
        return lifecycle.stop(game, drop_open=drop_open), Action("stopped")

    author.change_game(game_id, work, unless_stale=True, in_play=in_play)


def play_on(author: Author, game_id: str) -> None:
    author.change_game(
        game_id, lambda game: (lifecycle.play_on(game), Action("played_on")), in_play=True
    )


def write_note(author: Author, game_id: str, text: str) -> None:
    action = Action("noted" if tidy(text) else "unnoted", text=tidy(text))
    author.change_game(
        game_id, lambda game: (replace(game, note=action.text), action), unless_stale=True
    )


def delete_game(author: Author, game_id: str) -> None:
    """A table always has a game, so its only one gives way to a fresh one."""

    def work(ledger: Ledger) -> Action:
        game = ledger.filed(game_id).game
        ledger.set_deleted(game_id, deleted=True)
        if not ledger.current_id:
            _begin(ledger, Game(game.rules, game.seats))
        return Action("deleted_game", game.seats, text=game.rules.game)

    author.change(work, unless_stale=True)


def _as_called_now(ledger: Ledger, names: Sequence[str], seen: int | None) -> list[str]:
    """A form may hold the name of someone who has been renamed since it was shown."""
    since = ledger.history(seen + 1, ledger.row.version) if seen else ()
    today = {old: ledger.names[p] for it in since for p, old in it.edits.before.names.items()}
    return [name if ledger.table.person_called(name) else today.get(name, name) for name in names]


def _with_written(table: Table, written: HouseRule, rules: Rules) -> Table:
    rule = written.under(rules)
    return with_house_rule(table, rule, rules) if any(rule) else table


def _begin(ledger: Ledger, game: Game) -> Action:
    ledger.add(replace(game, id=new_id(), date=now()))
    return Action("started", game.seats, text=game.rules.game)
