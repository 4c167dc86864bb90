"""Saving what players enter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.formats.scoresheet.reader import read_round_lines
from scorekeeper.rummy.entries import zones_of
from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.game.changes import Deed
from scorekeeper.rummy.game.scored import game_id_of
from scorekeeper.rummy.problems import NotFoundError
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.words import listed
from scorekeeper.services.authors import Author, StaleError
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.rounds import deed_of_going_out
from scorekeeper.services.store import fingerprint
from scorekeeper.wording.history import described
from scorekeeper.wording.names import Names


class StaleEntryError(StaleError):
    def __init__(self, message: str, revisions: dict[str, str]) -> None:
        super().__init__(message)
        self.revisions = revisions


@dataclass(frozen=True)
class Save:
    """A player's new entry, and the revision of the one that it replaces."""

    entry: Entry
    replaces: str


@dataclass(frozen=True)
class Out:
    """Who is said to have gone out or knocked, and who had when the sender looked."""

    said: str | None
    shown: str | None
    is_blind: bool = False  # A save that has waited since format 1 does not say what it showed.


def revision(entry: Entry | None) -> str:
    """Names an entry. Saves that wait on phones hold these, so the recipe cannot change."""
    return fingerprint(zones_of(entry)) if entry else ""


def save_entries(
    author: Author,
    round_id: str,
    saves: Mapping[str, Save],
    way: str,
    out: Out | None = None,
    **facts: object,
) -> None:
    """Saves are keyed by person. `facts` are any others of the round."""

    def work(ledger: Ledger) -> Deed:
        game = ledger.game(game_id_of(round_id))
        round_ = game.round(round_id).round
        _check_revisions(round_, saves, ledger.names)
        said = _checked_out(round_, out, ledger.names) if out else {}
        entries = {person: save.entry for person, save in saves.items()}
        ledger.put(rounds.enter(game, round_id, entries, **said, **facts))
        # Numbers are typed for everyone at once, which says nothing of how the others enter.
        for_all = way in ("sums", "totals") and author.seat in round_.players
        ways = {**ledger.table.ways, **dict.fromkeys([author.seat] if for_all else saves, way)}
        if ways != ledger.table.ways:
            ledger.put_table(replace(ledger.table, ways=ways))
        if out and not saves:
            return deed_of_going_out(round_, out.said)
        return Deed("entered", round=round_.number)

    author.change(work)


def put_round(author: Author, number: int, text: bytes) -> None:
    """Applies scoresheet lines to a round of the current game, leaving what they do not name."""

    def work(ledger: Ledger) -> Deed:
        game = ledger.game()
        if not 1 <= number <= game.upcoming.number:
            raise NotFoundError(f"There is no round {number}. The next is {game.upcoming.number}.")
        scored = (*game.rounds, game.upcoming)[number - 1]
        people = {ledger.table.names[person]: person for person in scored.round.players}
        new = read_round_lines(text, Round(scored.round.rules, tuple(people), number))
        ledger.put(rounds.merge(game, scored.id, new.renamed(people)))
        return Deed("entered", round=number)

    author.change(work)


def _checked_out(round_: Round, out: Out, names: Names) -> dict[str, str | None]:
    if round_.out and round_.out not in (out.said, out.shown) and not out.is_blind:
        did = "knocked" if round_.rules.scoring == "gin" else "went out"
        raise StaleEntryError(
            f"Someone has said meanwhile that {names[round_.out]} {did}. What you entered is "
            "still here; save again if that is wrong.",
            {},
        )
    return {"out": out.said}


def _check_revisions(round_: Round, saves: Mapping[str, Save], names: Names) -> None:
    stale = {
        person: now
        for person, save in saves.items()
        if (now := revision(round_.entries.get(rounds.seated(round_, person))))
        not in (save.replaces, revision(save.entry))
    }
    if stale:
        said = (f"{names[p]}’s entry is now {described(round_.entries.get(p))}" for p in stale)
        raise StaleEntryError(
            f"Someone else got there first: {listed(said)}. What you entered is still here; "
            "save again to replace theirs.",
            stale,
        )
