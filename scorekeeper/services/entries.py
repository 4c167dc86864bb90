"""Saving what players enter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.formats.scoresheet.reader import read_round_lines
from scorekeeper.rummy.entries import says_the_same, zones_of
from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.problems import NotFoundError
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.words import listed
from scorekeeper.services.arrivals import Expected, game_for, who_said
from scorekeeper.services.authors import Author, ClashError
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.rounds import action_of_going_out
from scorekeeper.services.store import fingerprint
from scorekeeper.wording.history import described


class StaleEntryError(ClashError):
    def __init__(
        self, message: str, theirs: str, revisions: dict[str, str], **about: object
    ) -> None:
        super().__init__(message, theirs, {"revisions": revisions, **about})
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


def revision(entry: Entry | None) -> str:
    """Names an entry. Saves that wait on phones hold these, so the recipe cannot change."""
    return fingerprint(zones_of(entry)) if entry else ""


def save_entries(
    author: Author,
    round_id: str,
    saves: Mapping[str, Save],
    way: str,
    out: Out | None = None,
    expected: Expected | None = None,
    **facts: object,
) -> None:
    """Saves are keyed by person. `facts` are any others of the round."""

    def work(ledger: Ledger) -> Action:
        game = game_for(ledger, round_id, expected)
        scored = game.round(round_id)
        round_ = scored.round
        _check_revisions(ledger, scored, saves)
        said = _checked_out(ledger, scored, out) if out else {}
        entries = {person: save.entry for person, save in saves.items()}
        ledger.put(rounds.enter(game, round_id, entries, **said, **facts))
        # Numbers are typed for everyone at once, which says nothing of how the others enter.
        for_all = way in ("sums", "totals") and author.seat in round_.players
        ways = {**ledger.table.ways, **dict.fromkeys([author.seat] if for_all else saves, way)}
        if ways != ledger.table.ways:
            ledger.put_table(replace(ledger.table, ways=ways))
        if out and not saves:
            return action_of_going_out(round_, out.said)
        return Action("entered", round=round_.number)

    author.change(work)


def put_round(author: Author, number: int, text: bytes) -> None:
    """Applies scoresheet lines to a round of the current game, leaving what they do not name."""

    def work(ledger: Ledger) -> Action:
        game = ledger.game()
        if not 1 <= number <= game.upcoming.number:
            raise NotFoundError(f"There is no round {number}. The next is {game.upcoming.number}.")
        scored = (*game.rounds, game.upcoming)[number - 1]
        people = {ledger.table.names[person]: person for person in scored.round.players}
        new = read_round_lines(text, Round(scored.round.rules, tuple(people), number))
        ledger.put(rounds.merge(game, scored.id, new.renamed(people)))
        return Action("entered", round=number)

    author.change(work)


def _checked_out(ledger: Ledger, scored: ScoredRound, out: Out) -> dict[str, str | None]:
    round_, names = scored.round, ledger.names
    if round_.out not in (None, out.said, out.shown):
        did = "knocked" if round_.rules.scoring == "gin" else "went out"
        theirs = f"{names[round_.out] if round_.out else 'nobody'} {did}"
        raise ClashError(
            f"Someone has said meanwhile that {theirs}. What you entered is "
            "still here; save again if that is wrong.",
            theirs,
            {
                "shownOut": round_.out or "nobody",
                "by": who_said(ledger, scored.id, lambda r: r.out),
            },
        )
    return {"out": out.said}


def _check_revisions(ledger: Ledger, scored: ScoredRound, saves: Mapping[str, Save]) -> None:
    round_, names = scored.round, ledger.names
    theirs = {person: round_.entries.get(rounds.seated(round_, person)) for person in saves}
    stale = {
        person: entry
        for person, entry in theirs.items()
        if revision(entry) != saves[person].replaces
        and not (entry and says_the_same(entry, saves[person].entry))
    }
    if stale:
        first = next(iter(stale))
        said = (f"{names[p]}’s entry is now {described(entry)}" for p, entry in stale.items())
        raise StaleEntryError(
            f"Someone else got there first: {listed(said)}. What you entered is still here; "
            "save again to replace theirs.",
            "; ".join(map(described, stale.values())),
            {person: revision(entry) for person, entry in stale.items()},
            by=who_said(ledger, scored.id, lambda each: each.entries.get(first)),
            points=scored.points_so_far(first),
        )
