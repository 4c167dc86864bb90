"""Who is in a game: the order, the deal, joining, starting scores and sitting out."""

from collections.abc import Mapping

from scorekeeper.rummy.game import Game, seats
from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.names import checked_name
from scorekeeper.rummy.problems import require
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.people import people_called


def move_up(author: Author, game_id: str, person: str) -> None:
    def work(game: Game) -> tuple[Game, Action]:
        moved = seats.move_up(game, person)
        return moved, Action("moved", moved.seats)

    author.change_game(game_id, work, unless_stale=True, in_play=True)


def set_dealer(author: Author, game_id: str, person: str, round_id: str) -> None:
    """`round_id` is the round that the sender meant, if they said."""

    def work(game: Game) -> tuple[Game, Action]:
        number = game.current.number
        require(
            round_id in ("", game.current.id),
            f"The game has moved on to round {number}. Look again at who deals that one.",
        )
        return seats.set_dealer(game, person), Action("deals", (person,), number)

    author.change_game(game_id, work, unless_stale=True, in_play=True)


def join(author: Author, game_id: str, text: str, start: int) -> None:
    def work(ledger: Ledger) -> Action:
        game = author.in_play(ledger, game_id)
        (person,) = people_called(ledger, [checked_name(text)], author.operation)
        name = ledger.names[person]
        require(
            person not in map(ledger.table.who, game.seats),
            f"Two players are called {name}. Add an initial to tell them apart.",
        )
        ledger.put(game := seats.join(game, person, start))
        first = game.current if person in game.current.round.players else game.upcoming
        return Action("joined", (person,), first.number, start)

    author.change(work)


def set_starts(author: Author, game_id: str, starts: Mapping[str, int]) -> None:
    def work(game: Game) -> tuple[Game, Action]:
        action = Action("final_scores" if game.has_only_final_scores else "starting_scores")
        return seats.set_starts(game, starts), action

    author.change_game(game_id, work, unless_stale=True)


def set_away(author: Author, game_id: str, person: str, *, away: bool) -> None:
    def work(game: Game) -> tuple[Game, Action]:
        return seats.set_away(game, person, away=away), Action(
            "away" if away else "back", (person,)
        )

    author.change_game(game_id, work, in_play=True)
