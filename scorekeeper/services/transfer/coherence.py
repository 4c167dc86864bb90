"""Whether a table file's columns, each of the right shape, also agree with one another."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import suppress

from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules.compose import check_player_count
from scorekeeper.services.transfer.shapes import DamagedError, require
from scorekeeper.storage.columns import load_rules
from scorekeeper.storage.rows import Json

Rows = dict[str, Json]  # the columns of people, games and rounds, by id


def check_game(game: Json, rows: Mapping[str, Json]) -> None:
    _check_seats(game, rows)
    check_player_count(load_rules(game["rules"]), len(game["seats"]))


def check_round(round_: Json, rows: Mapping[str, Json]) -> None:
    _check_seats(round_, rows)
    seats = set(round_["seats"])
    named = {round_["dealer"], round_["out"], *round_["entries"], *round_["adjustments"]}
    for verdict in filter(None, (round_["report"], round_["posted"])):
        named |= set(_named_in(verdict))
        require(set(verdict["scores"]) in (seats, set()), "someone has no score")
        require(verdict["status"] == "ok" or verdict["problems"], "a problem is missing")
    require(set(filter(None, named)) <= seats, "it refers to someone who has no seat")
    require(not round_["posted"] or round_["posted"]["scores"], "the posted scores are missing")
    if load_rules(round_["rules"]).scoring == "gin":
        require(len(seats) == 2, "gin is for two players")


def _check_seats(row: Json, rows: Mapping[str, Json]) -> None:
    checked_names(rows[person]["name"] for person in row["seats"])
    require(set(row["away"]) <= set(row["seats"]), "someone who is away has no seat")


def _named_in(verdict: Json) -> Iterator[str | None]:
    for people in ("scores", "outs", "sums", "hints"):
        yield from verdict[people]
    for reading in verdict["readings"]:
        yield from reading
    yield from (line[-1] for lines in verdict["sums"].values() for line in lines)
    yield from (problem[2] for problem in verdict["problems"])
    yield from (verdict["question"] or [])[:1]


def keep_safe_undos(history: list[Json], rows: Rows, games: list[str]) -> None:
    """An undo writes old values back. A change whose old values do not fit keeps only its words."""
    then = dict(rows)
    for change in reversed(history):
        edits = change["edits"]
        earlier = _undone(edits, then, games)
        fits_now = not _reads_as_after(edits, rows) or _undone(edits, rows, games) is not None
        then |= earlier or {}
        if earlier is None or not fits_now:
            change["edits"] = []


def _reads_as_after(edits: list[Json], rows: Rows) -> bool:
    return all(edit["after"].items() <= rows[edit["id"]].items() for edit in edits)


def _undone(edits: list[Json], rows: Rows, games: list[str]) -> Rows | None:
    """The rows that an undo would change, unless it would leave the table unsound."""
    changed = {edit["id"]: rows[edit["id"]] | edit["before"] for edit in edits}
    after = ChainMap(changed, rows)
    with suppress(DamagedError, UnreadableError):
        require(len(changed) == len(edits) and _reads_as_after(edits, rows), "out of step")
        for edit in edits:
            if edit["kind"] == "round":  # An undo judges the round again.
                check_round(changed[edit["id"]] | {"report": {}}, after)
            elif edit["kind"] == "game":
                check_game(changed[edit["id"]], after)
                require(not all(after[game]["deleted"] for game in games), "no game is left")
            elif edit["kind"] == "person":
                for game in games:
                    _check_seats(after[game], after)
        return changed
    return None
