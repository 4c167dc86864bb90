"""Who is at the table: names, order, the deal, joining and sitting out."""

from dataclasses import replace

from scorekeeper.rummy.limits import MIN_PLAYERS
from scorekeeper.rummy.names import checked_name, checked_names
from scorekeeper.rummy.round import Adjustment
from scorekeeper.rummy.rules.compose import check_player_count
from scorekeeper.rummy.words import folded, listed
from scorekeeper.services.errors import NotFoundError, RefusedError
from scorekeeper.services.games import person_called
from scorekeeper.services.settling import settle
from scorekeeper.services.store import Author
from scorekeeper.services.table import Table
from scorekeeper.services.views import GameView


def rename(author: Author, game_id: str, person: str, text: str) -> None:
    name = checked_name(text)

    def work(table: Table) -> str:
        old = _seated(table.game(game_id), person)
        if any(folded(p.name) == folded(name) and p.id != person for p in table.people.values()):
            raise RefusedError(f"This table already has a {name}. Add an initial.")
        table.people[person].name = name
        for view in table.game(game_id).rounds:
            if view.report.status != "ok":  # Its messages name the players.
                settle(view, view.round)
        return f"Renamed {old} to {name}"

    author.change(work)


def move_up(author: Author, game_id: str, person: str) -> None:
    def work(table: Table) -> str:
        game = table.game(game_id)
        _seated(game, person)
        seats, at = list(game.row.seats), game.row.seats.index(person)
        seats[at - 1], seats[at] = seats[at], seats[at - 1]
        game.row.seats = seats
        return f"Changed the seating to {listed(table.game(game_id).players)}"

    author.change(work)


def set_dealer(author: Author, game_id: str, person: str) -> None:
    """For the round being played. The deal passes on from there."""

    def work(table: Table) -> str:
        game = table.game(game_id)
        name, current = _seated(game, person), game.current_round
        if name not in current.round.playing:
            raise RefusedError(f"{name} is not playing in round {current.number}.")
        if game.rounds:
            view = table.round(current.row.id)
            settle(view, replace(view.round, dealer=name))
        else:
            game.row.first_dealer = person
        return f"{name} deals round {current.number}"

    author.change(work)


def join(author: Author, game_id: str, text: str, starting_score: int) -> None:
    """From the first round in which nobody has entered yet. Earlier rounds keep their seats."""

    def work(table: Table) -> str:
        game = table.game(game_id)
        players = checked_names([*game.players, checked_name(text)])
        check_player_count(game.rules, len(players))
        name, first = players[-1], game.current_round
        first = game.next_round if first.row.entries else first
        person = person_called(table, name).id
        row = table.round(first.row.id).row if starting_score or first.row.report else None
        game.row.seats = [*game.row.seats, person]
        if row:
            row.seats = game.row.seats
            view = table.round(row.id)
            start = (
                {name: (Adjustment(starting_score, "Starting score"),)} if starting_score else {}
            )
            settle(view, replace(view.round, adjustments={**view.round.adjustments, **start}))
        return f"{name} joined from round {first.number}"

    author.change(work)


def set_away(author: Author, game_id: str, person: str, *, away: bool) -> None:
    """Sits a player out, or brings them back, from the first round that they have not entered."""

    def work(table: Table) -> str:
        game = table.game(game_id)
        name, others = _seated(game, person), [p for p in game.row.away if p != person]
        game.row.away = [*others, person] if away else others
        if len(game.row.seats) - len(game.row.away) < MIN_PLAYERS:
            raise RefusedError("A round needs two players. To finish now, stop the game.")
        view = game.current_round
        if view is not game.next_round and person in view.names and person not in view.row.entries:
            absent = view.round.away | {name} if away else view.round.away - {name}
            settle(view, replace(view.round, away=absent))
        return f"{name} sits out" if away else f"{name} is back in"

    author.change(work)


def _seated(game: GameView, person: str) -> str:
    if person not in game.names:
        raise NotFoundError("That player has no seat in this game.")
    return game.names[person]
