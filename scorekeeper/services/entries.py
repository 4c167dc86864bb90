"""Saving and previewing what players enter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.formats.scoresheet.reader import read_round_lines
from scorekeeper.rummy.cards import labelled
from scorekeeper.rummy.entries import check_suits_game, zones_of
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.scoring import sketch_round
from scorekeeper.rummy.verdicts import Verdict
from scorekeeper.rummy.words import listed, shown
from scorekeeper.services.errors import NotFoundError, StaleEntryError
from scorekeeper.services.settling import settle
from scorekeeper.services.store import Author
from scorekeeper.services.table import Table
from scorekeeper.services.views import RoundView, fingerprint


@dataclass(frozen=True)
class Save:
    """A player's new entry, and the revision of the one that it replaces."""

    entry: Entry
    replaces: str

    @property
    def revision(self) -> str:
        return fingerprint(zones_of(self.entry))


def save_entries(
    author: Author, round_id: str, saves: Mapping[str, Save], mode: str, out: str | None = None
) -> None:
    """Saves are keyed by person. `out` is a person, NOBODY, or None to leave it as it is."""

    def work(table: Table) -> str:
        view = table.round(round_id)
        _check_not_stale(view, saves)
        # Numbers are typed for everyone at once, which says nothing of how the others enter.
        for_all = mode in ("sums", "totals") and author.seat in view.names
        for person in [author.seat] if for_all else saves:
            table.people[person].entry_mode = mode
        entries = {name_at(view, person): save.entry for person, save in saves.items()}
        round_ = with_entries(view.round, entries)
        if out is not None:
            round_ = replace(round_, out=out and name_at(view, out))
        elif mode == "text" and round_.rules.scoring == "gin" and view.row.out in saves:
            round_ = replace(round_, out=None)  # The knocker has unticked "I knocked".
        summary = _summary(view, entries)
        if round_ != view.round:
            settle(view, round_)
        return summary

    author.change(work)


def preview(view: RoundView, person: str, entry: Entry) -> Verdict:
    """How the round would stand with this entry."""
    return sketch_round(with_entries(view.round, {name_at(view, person): entry}))


def put_round(author: Author, number: int, text: bytes) -> None:
    """Applies scoresheet lines to a round of the current game, leaving what they do not name."""

    def work(table: Table) -> str:
        game = table.game()
        if not 1 <= number <= game.next_round.number:
            raise NotFoundError(
                f"There is no round {number}. The next is {game.next_round.number}."
            )
        view = table.round([*game.rounds, game.next_round][number - 1].row.id)
        old = view.round
        new = read_round_lines(text, Round(old.rules, old.players, number))
        merged = _merged(old, new)
        for entry in merged.entries.values():  # New rules must also suit the entries that stay.
            check_suits_game(entry, merged.rules)
        summary = _summary(view, new.entries)
        if merged != old or new.overrule is not None:
            settle(view, merged, overruling=new.overrule is not None)
        return summary

    author.change(work)


def _merged(old: Round, new: Round) -> Round:
    away = (old.away - {*new.entries, new.out}) | new.away
    facts = {name: getattr(new, name) for name in ("out", "wild", "overrule", "dealer")}
    return replace(
        replace(old, out=None) if old.out in away else old,
        rules=new.rules,
        entries={p: entry for p, entry in {**old.entries, **new.entries}.items() if p not in away},
        adjustments={**old.adjustments, **new.adjustments},
        awarded=new.awarded,
        away=away,
        **{name: value for name, value in facts.items() if value is not None},
    )


def with_entries(round_: Round, entries: Mapping[str, Entry]) -> Round:
    """Whoever enters is playing after all, and whoever now holds cards is no longer out."""
    for entry in entries.values():
        check_suits_game(entry, round_.rules)
    out_entry = entries.get(round_.out or "")
    still_out = not (out_entry and out_entry.holds_cards) or round_.rules.scoring == "gin"
    return replace(
        round_,
        entries={**round_.entries, **entries},
        away=round_.away - set(entries),
        out=round_.out if still_out else None,
    )


def name_at(view: RoundView, person: str) -> str:
    if person not in view.names:
        raise NotFoundError("That player has no seat in this round.")
    return view.names[person]


def _check_not_stale(view: RoundView, saves: Mapping[str, Save]) -> None:
    stale = {
        person: view.revision(person)
        for person, save in saves.items()
        if name_at(view, person) and view.revision(person) not in (save.replaces, save.revision)
    }
    if stale:
        now = (_now(view, view.names[person]) for person in stale)
        raise StaleEntryError(
            f"Someone else got there first: {listed(now)}. What you entered is still here; "
            "save again to replace theirs.",
            stale,
        )


def _now(view: RoundView, player: str) -> str:
    return f"{player}’s entry is now {described(view.round.entries.get(player))}"


def _summary(view: RoundView, entries: Mapping[str, Entry]) -> str:
    changes = []
    for player, entry in entries.items():
        if (old := view.round.entries.get(player)) is None:
            changes.append(f"entered for {player}: {described(entry)}")
        elif old != entry:
            changes.append(f"changed {player} from {described(old)} to {described(entry)}")
    return f"Round {view.number}: {'; '.join(changes) or 'changed its details'}"


def described(entry: Entry | None) -> str:
    if entry is None:
        return "empty"
    if entry.total is not None:
        return f"a total of {shown(entry.total)}"
    table = entry.table_points or labelled(entry.table_cards)
    hand = entry.hand_points or labelled(entry.hand) or "nothing"
    return f"{table} on the table and {hand} in hand" if table else f"{hand} in hand"
