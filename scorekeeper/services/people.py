"""The people of a table, from game to game: finding them by name, renaming and merging."""

from collections.abc import Iterable
from itertools import count

from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.limits import MAX_NAME
from scorekeeper.rummy.problems import NotFoundError, require
from scorekeeper.rummy.words import tidy
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.store import fingerprint


def people_called(ledger: Ledger, names: Iterable[str], salt: str) -> tuple[str, ...]:
    """A name in use keeps its spelling. The same salt gives a newcomer the same id."""
    people = []
    for name in names:
        known = ledger.table.person_called(name)
        person = known or fingerprint([salt, name])
        if not known or (tidy(name) != ledger.names[known] and not is_in_record(ledger, known)):
            ledger.put_table(ledger.table.with_name(person, name))
        people.append(person)
    return tuple(people)


def everyone(ledger: Ledger) -> dict[str, str]:
    """The names of those in the record, by id."""
    table = ledger.table
    lineups = {game.people for game in ledger.digests()}
    seen = {table.who(person) for lineup in lineups for person in lineup.split()}
    return {p: name for p, name in table.people.items() if p in seen or is_in_record(ledger, p)}


def is_in_record(ledger: Ledger, person: str) -> bool:
    """Someone whose joining was undone is not, although the history still names them."""
    seatings = (seats for id_ in _ids_of(ledger, person) for seats in ledger.seatings(id_))
    return person in ledger.table.tally or any(seatings)


def rename(author: Author, person: str, name: str) -> None:
    def work(ledger: Ledger) -> Action:
        holder = ledger.table.person_called(name)
        if holder and holder != _known(ledger, person) and not is_in_record(ledger, holder):
            _give_way(ledger, holder)
        ledger.put_table(ledger.table.with_name(_known(ledger, person), name))
        return Action("renamed", (person,))

    author.change(work, unless_stale=True)


def merge(author: Author, person: str, into: str) -> None:
    def work(ledger: Ledger) -> Action | None:
        old, kept = _known(ledger, person), _known(ledger, into)
        if old == kept:
            return None
        check_never_met(ledger, old, kept)
        action = Action("merged", (kept,), text=ledger.names[old])
        ledger.put_table(ledger.table.merging(old, kept))
        return action

    author.change(work, unless_stale=True)


def check_never_met(ledger: Ledger, one: str, other: str) -> None:
    """A deleted game counts, since History can bring it back."""
    others = _ids_of(ledger, other)
    for id_ in _ids_of(ledger, one):
        require(
            all(map(others.isdisjoint, ledger.seatings(id_, deleted_too=True))),
            f"{ledger.names.listed([one, other])} sat in the same game, so they are two people.",
        )


def _known(ledger: Ledger, person: str) -> str:
    if person not in ledger.table.names:
        raise NotFoundError("That person is not at this table.")
    return ledger.table.who(person)


def _ids_of(ledger: Ledger, person: str) -> set[str]:
    return {person, *(old for old, kept in ledger.table.merged.items() if kept == person)}


def _give_way(ledger: Ledger, person: str) -> None:
    """They stay under a numbered name, in case what removed them is undone."""
    names = (f"{ledger.names[person][: MAX_NAME - 7]} ({number})" for number in count(2))
    free = next(name for name in names if not ledger.table.person_called(name))
    ledger.put_table(ledger.table.with_name(person, free))
