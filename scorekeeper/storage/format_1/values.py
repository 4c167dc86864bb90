"""Format 1's rows as today's values, mended where they would not be valid."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.rounds import Judge
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.referee.position import PublicRuling
from scorekeeper.rummy.round import Adjustment, Round
from scorekeeper.rummy.scoring import unscored
from scorekeeper.rummy.verdicts import Verdict
from scorekeeper.storage.format_1 import mending
from scorekeeper.storage.format_1.rows import GameRow, PersonRow, RoundRow, TableRow
from scorekeeper.storage.format_1.verdicts import words


def table_of(row: TableRow, people: Collection[PersonRow]) -> Table:
    table = Table(
        names={person.id: person.name for person in people},
        house_rules=row.house_rules,
        ways={person.id: person.entry_mode for person in people},
    )
    if not (old := row.ruling):
        return table
    remarks = words(old.question), words(old.headline), words(old.text)
    ruling = PublicRuling("", old.verdict, remarks=remarks)
    return replace(table, ruling=ruling, ruled_at=old.version)


def game_of(row: GameRow, judge: Judge) -> Game:
    live = (each for each in row.rounds if not each.deleted)
    return replace(
        without_rounds(row),
        rounds=tuple(_scored(row, each, number, judge) for number, each in enumerate(live, 1)),
        last_deleted=max((each.serial for each in row.rounds if each.deleted), default=0),
    )


def without_rounds(row: GameRow) -> Game:
    game = Game(
        rules=row.rules,
        seats=row.seats,
        id=row.id,
        date=row.started_at,
        note=row.note,
        away=row.away,
        first_dealer=row.first_dealer,
        stopped=row.stopped,
    )
    return mending.game(game)


def round_of(row: RoundRow, seats: Collection[str]) -> Round:
    round_ = Round(
        rules=row.rules,
        players=row.seats,
        entries=row.entries,
        adjustments={player: _adjustments(each) for player, each in row.adjustments.items()},
        away=row.away,
        out=row.out,
        wild=row.wild,
        overrule=row.overrule.reason if row.overrule else None,
        dealer=row.dealer,
    )
    return mending.round_among(round_, seats)


def standing(verdict: Verdict | None, round_: Round) -> Verdict | None:
    return mending.verdict_among(verdict, round_.players) if verdict and verdict.scores else None


def _adjustments(pairs: Iterable[tuple[int, str]]) -> tuple[Adjustment, ...]:
    return tuple(map(Adjustment._make, pairs))


def _scored(game: GameRow, row: RoundRow, number: int, judge: Judge) -> ScoredRound:
    round_ = replace(round_of(row, game.seats), number=number)
    # Format 1 counted the scores of a report even where an undo had left it unposted.
    posted = standing(row.posted, round_) or standing(row.report, round_)
    report = mending.report_on(round_, row.report or unscored(round_))
    if report.problems and not report.scores:
        return ScoredRound(game.id_of(row), round_, report, kept=posted)
    return ScoredRound(game.id_of(row), round_, posted or judge(round_))
