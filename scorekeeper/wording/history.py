"""What a change did, in the names that people have today."""

from collections.abc import Callable, Iterator

from scorekeeper.rummy.cards import KING, labelled, plural_rank
from scorekeeper.rummy.game.changes import Change, GameEdit, RoundEdit
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.rules.options import differences
from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.rummy.words import quoted, shown, signed
from scorekeeper.wording.names import Names
from scorekeeper.wording.problems import asking
from scorekeeper.wording.rule_sheet import house_rule
from scorekeeper.wording.rulings import announcement

ACTIONS = {
    "started": "Started a game of {preset} for {people}",
    "imported": "Imported a game of {preset} for {people}",
    "imported_games": "Imported {count} games",
    "deleted_game": "Deleted the game of {preset} between {people}",
    "resumed": "Resumed the game of {preset} between {people}",
    "stopped": "Stopped the game early",
    "played_on": "Took the game up again",
    "noted": "Noted {quoted} on a game",
    "unnoted": "Removed a game’s note",
    "tallied": "Set the earlier wins: {tally}",
    "untallied": "Removed the earlier wins",
    "rules_onward": "Changed the rules from now on{begun}. {rules}",
    "rules_for_all": "Changed the rules for the whole game. {rules}",
    "entered": "Round {round}: {entries}",
    "answered": "Round {round}: {answer}",
    "overruled": "Round {round}: let it stand{reason}",
    "went_out": "Round {round}: {people} went out",
    "knocked": "Round {round}: {people} knocked",
    "out_unsaid": "Round {round}: the cards tell how it ended",
    "at_once": "Round {round}: going out took one turn",
    "not_at_once": "Round {round}: going out took more than one turn",
    "wild": "Round {round}: {rank} are wild",
    "adjusted": "Round {round}: {points} for {people}{reason}",
    "unadjusted": "Round {round}: removed the penalties and bonuses for {people}",
    "missed": "Round {round}: {people} sat out",
    "deleted_round": "Deleted round {round}",
    "renamed": "Renamed {renaming}",
    "merged": "Merged {text} with {people}",
    "starting_scores": "Changed a starting score: {starts}",
    "final_scores": "Changed a final score: {starts}",
    "moved": "Changed the seating to {people}",
    "deals": "{people} deals round {round}",
    "joined": "{people} joined from round {round}{start}",
    "away": "{people} sits out",
    "back": "{people} is back in",
    "ruled": "Asked the referee: {ruling}",
    "wrote_rule": "Wrote a house rule: {house_rule}",
    "removed_rule": "Removed the house rule: {text}",
    "new_watch_link": "Replaced the watch link",
    "new_links": "Replaced both links",
    "restored": "Restored a backup",
    "undid": "Undid: {undone}",
    "redid": "Redid: {undone}",
}
_MOST_NAMED = 3
_ROLES = {"": "Someone", "host": "The host", "owner": "The owner", "program": "A program"}


def actor(change: Change, names: Names) -> str:
    return _ROLES.get(change.actor) or names[change.actor]


def summary(change: Change, names: Names, undone: Change | None = None) -> str:
    """`undone` is the change that an undo names."""
    return _with_lost_win(_sentence(change, names, undone), change, names)


def confirmation(
    change: Change, names: Names, undone: Change | None, find: Callable[[str], ScoredRound | None]
) -> str:
    """Short, for whoever has just made the change."""
    return _with_lost_win(_short(change, names, undone, find), change, names)


def _with_lost_win(sentence: str, change: Change, names: Names) -> str:
    if not change.lost:
        return sentence
    lost = f"{names.listed(change.lost)} no longer {'win' if change.lost[1:] else 'wins'}"
    won = f"; {names.listed(change.won)} {'do' if change.won[1:] else 'does'}" if change.won else ""
    return f"{sentence.rstrip('.')}. {lost}{won}"


def _sentence(change: Change, names: Names, undone: Change | None = None) -> str:
    action, edits = change.action, change.edits
    people = names.listed(action.people)
    ruling = edits.after.ruling and announcement(edits.after.ruling)
    renamed = [p for p in action.people if p in edits.before.names and p in edits.after.names]
    return ACTIONS.get(action.kind, "{text}").format(
        people=people,
        round=action.round,
        text=action.text,
        house_rule=house_rule(action.text, action.number),
        quoted=quoted(action.text),
        reason=f" ({action.text})" if action.text else "",
        preset=GAMES[action.text].title if action.text in GAMES else action.text,
        count=f"{action.number:,}",
        points=signed(action.number),
        start=f", starting on {shown(action.number)}" if action.number else "",
        rank=plural_rank(action.number % (KING + 1)),
        answer=" ".join(asking(remark, people) for remark in action.remarks),
        entries="; ".join(_entries(change, names)) or "changed its details",
        rules=". ".join(_rules(change)),
        renaming=", ".join(f"{edits.before.names[p]} to {edits.after.names[p]}" for p in renamed),
        starts=", ".join(_starts(change, names)),
        begun=f", and for what was entered in round {action.round}" if action.round else "",
        tally=", ".join(f"{names[person]} {won:,}" for person, won in edits.after.tally.items()),
        ruling=f"{ruling.question} {ruling.headline}. {ruling.text}" if ruling else "",
        undone=_sentence(undone, names) if undone else action.text,
    )


def _short(
    change: Change, names: Names, undone: Change | None, find: Callable[[str], ScoredRound | None]
) -> str:
    if undone and undone.action.kind == "entered" and any(_changed_entries(undone)):
        whose = names.listed(dict.fromkeys(player for player, _, _ in _changed_entries(undone)))
        return f"{'Undone' if change.action.kind == 'undid' else 'Redone'}: the save for {whose}"
    players = [player for player, _, _ in _changed_entries(change)]
    scored = next(filter(None, map(find, change.edits.round_ids)), None)
    if change.action.kind != "entered" or not players or not scored:
        return _sentence(change, names, undone)
    verdict, few = scored.verdict, players if len(players) <= _MOST_NAMED else []
    if verdict.status == "ok":
        if scored.round.rules.scoring == "gin":  # Only one of the two scores.
            few = [player for player, points in verdict.scores.items() if points]
        scores = ", ".join(f"{names[p]} {signed(verdict.scores.get(p, 0))}" for p in few)
        return (
            f"Round {scored.number} {'checked' if verdict.checked else 'scored'}. {scores}".strip()
        )
    whose = names.listed(few) if few else f"{len(players)} players"
    return f"Saved for {whose}" + (", but it needs a look" if verdict.faults else "")


def described(entry: Entry | None) -> str:
    if entry is None:
        return "empty"
    if entry.total is not None:
        return f"a total of {shown(entry.total)}"
    table = entry.table_points or labelled(entry.table_cards)
    hand = entry.hand_points or labelled(entry.hand) or "nothing"
    return f"{table} laid down and {hand} in hand" if table else f"{hand} in hand"


def _changed_entries(change: Change) -> Iterator[tuple[str, Entry | None, Entry]]:
    for edit in (each for game in change.edits.games.values() for each in game.rounds.values()):
        for player, entry in edit.after.entries.items() if edit.after else ():
            if (old := edit.before.entries.get(player) if edit.before else None) != entry:
                yield player, old, entry


def _entries(change: Change, names: Names) -> Iterator[str]:
    for player, old, entry in _changed_entries(change):
        if old:
            yield f"changed {names[player]} from {described(old)} to {described(entry)}"
        else:
            yield f"entered for {names[player]}: {described(entry)}"


def _starts(change: Change, names: Names) -> Iterator[str]:
    for edit in change.edits.games.values():
        old, new = (game.starts if game else {} for game in (edit.before, edit.after))
        for player in {**old, **new}:
            if (was := old.get(player, 0)) != (now := new.get(player, 0)):
                yield f"{names[player]} from {shown(was)} to {shown(now)}"


def _rules(change: Change) -> list[str]:
    """Scoring again may change the rules of old rounds alone."""
    edits: list[GameEdit | RoundEdit] = []
    for game in change.edits.games.values():
        edits += [game, *game.rounds.values()]
    pairs = {
        (edit.after.rules, edit.before.rules): None for edit in edits if edit.before and edit.after
    }
    lines = (f"{o.title}: {o.words(new)}" for new, old in pairs for o in differences(new, old))
    return list(dict.fromkeys(lines))
