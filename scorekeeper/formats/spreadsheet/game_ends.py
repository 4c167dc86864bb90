"""Cuts a block's lines into runs, one for each game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.formats.spreadsheet.cells import Kind, kind_of
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.columns import ColumnLayout
from scorekeeper.formats.spreadsheet.dates import read_date, year_in
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.patterns import given, share
from scorekeeper.formats.spreadsheet.row_roles import Divider
from scorekeeper.formats.spreadsheet.score_lines import ScoreLine
from scorekeeper.formats.spreadsheet.vocabulary import Word, says_wins

CUTS = {
    "games": "Each is a whole game’s final scores",
    "rounds": "Rounds, in games as the file marks them",
    "races": "Rounds, with a new game after each win",
    "one": "Rounds of one game",
    "wins": "Counts of games won",
}
_SAME_OR_NEW = {"same": "The same game goes on", "new": "A new game begins"}
_FALL = 0.4  # of the leader's running total, which is more than one bad round takes
_MOST_IN_A_DAY = 9  # games
_LOWEST_FINAL = 100  # Few games are won with less, and in few does every round bring that much.


@dataclass
class GameLines:
    lines: list[ScoreLine] = field(default_factory=list)  # starting scores and rounds
    total: ScoreLine | None = None
    is_final: bool = False  # Its one line is the game's final scores.

    @property
    def first(self) -> ScoreLine:
        return (self.lines or [line for line in [self.total] if line])[0]

    def has_reached(self, target: int) -> bool:
        """Whether the numbers are scores or running totals."""
        totals = Counter[str]()
        for line in self.lines:
            totals.update({player: score or 0 for player, score in line.scores.items()})
        return max([*totals.values(), self.lines[-1].top]) >= target


def cut_keys(layout: ColumnLayout) -> tuple[str, str]:
    """That of the doubt, which worksheets with the same headings share, and this one's own."""
    return f"cut-{layout.block.key}", f"cut-{layout.block.key}-{layout.block.grid.sheet}"


def cut(
    lines: list[ScoreLine], layout: ColumnLayout, target: int, choices: Choices
) -> tuple[list[GameLines], list[ScoreLine]]:
    """The games, and the lines that count games won."""
    lines = _in_order(_without_mirrors(lines, choices))
    scores = [line for line in lines if line.role is Role.SCORES]
    if not scores:
        return _without_rounds(lines), []
    has_rounds = _has_rounds(scores, layout, choices)
    marked = _GameCutter(scores, has_rounds, target, Choices(choices.answers)).runs(lines)
    pads = [race for run in marked for race in _at_each_win(run, target, is_running=True)]
    pads = marked if has_rounds else pads
    meaning = choices.answers.get("meaning") or ("running" if looks_running(pads, target) else "")
    is_running = meaning == "running" and len(pads) < len(scores)
    guess = _if_counts(scores, layout, has_rounds, target)
    if guess and (guess, choices.answers.get("wins")) != ("wins", "scores"):
        is_doubtful = guess != "wins"  # Earlier wins have a question of their own.
    elif is_running:
        guess, is_doubtful = ("races", True) if len(pads) > len(marked) else ("rounds", False)
    elif len(layout.having(Role.NAME)) > 1 and not has_rounds:
        guess, is_doubtful = _guess_for_fixtures(scores, marked)
    else:
        guess, is_doubtful = _guess(scores, marked, has_rounds, target)
    if guess == "rounds" and any(map(_has_a_name_twice, marked)):
        is_doubtful = True
    doubt = f"{scores[0].place}: are these scores rounds or whole games, and where do games end?"
    shared, own = cut_keys(layout)
    way = choices.settle(own, choices.settle(shared, guess, CUTS, doubt * is_doubtful), CUTS)
    starts = [line for line in lines if line.role is Role.START]
    if way == "wins":
        return [], [*starts, *scores]
    if way == "games":
        return [GameLines([line], is_final=True) for line in scores], starts
    if way == "one":
        total = lines[-1] if lines[-1].role is Role.TOTAL else None
        return [GameLines([line for line in lines if line.role is not Role.TOTAL], total)], []
    runs = _GameCutter(scores, has_rounds, target, choices).runs(lines)
    if way == "races":
        return [
            race for run in runs for race in _at_each_win(run, target, is_running=is_running)
        ], []
    for run in runs:
        run.is_final = len(run.lines) == 1 and not has_rounds and run.first.top >= target
    return runs, []


def _without_mirrors(lines: list[ScoreLine], choices: Choices) -> list[ScoreLine]:
    """Some files give each game twice, once from each player's side."""
    kept = lines[:1]
    for before, line in pairwise(lines):
        if line.is_row and line.scores == before.scores and [*line.scores] != [*before.scores]:
            choices.explained.update(line.cells)
        else:
            kept.append(line)
    return kept


def _has_a_name_twice(run: GameLines) -> bool:
    """In rows that are each one player's, with nothing to say that they are rounds."""
    return len({line.place.row for line in run.lines if not line.is_row and not line.round}) > 1


def _if_counts(scores: list[ScoreLine], layout: ColumnLayout, has_rounds: bool, target: int) -> str:
    """How to take numbers that may be no points at all, but games won or places."""
    numbers = [number for line in scores for number in given(line.scores.values())]
    if layout.block.is_export or scores[0].rules or min(numbers) < 0:
        return ""
    is_dated = any(read_date(line.date) for line in scores)
    if len(scores) > 1 and max(numbers) <= (_MOST_IN_A_DAY if is_dated else 1):
        return "rounds" if has_rounds else "games" if max(numbers) == 1 else "wins"
    if has_rounds or is_dated:
        return ""
    if says_wins(f"{layout.block.grid.name} {scores[0].title} {layout.block.headings[0]}"):
        return "wins"
    first = next(iter(layout.roles))
    labels = {it for it in first.filled if kind_of(it) is not Kind.NUMBER or year_in(it)}
    labels -= {*layout.players.values()}  # They dealt.
    is_listed = layout.roles[first] is not Role.NAME and len(labels) == len(scores) > 1
    is_listed = is_listed and not any(
        line.number or read_heading(line.game).number for line in scores
    )
    is_yearly = len({line.year for line in scores}) == len(scores) > 1
    if not (is_listed or is_yearly) or any(line.top >= target for line in scores):
        return ""
    are_points = all(number % 5 == 0 for number in numbers) or max(numbers) >= _LOWEST_FINAL
    return ("games" if is_yearly else "rounds") if are_points else "wins"


def _in_order(lines: list[ScoreLine]) -> list[ScoreLine]:
    """Rounds that have been sorted otherwise, or that are listed newest first."""
    numbers = given(line.number for line in lines)
    for line in lines[:1]:
        line.divider = Divider.NOTHING  # The headings stay on top, wherever it goes.
    games = {game: at for at, game in enumerate(dict.fromkeys(line.game for line in lines))}
    is_unique = len({(line.game, line.number) for line in lines}) == len(lines) == len(numbers)
    if is_unique and "" not in games:
        return sorted(lines, key=lambda line: (games[line.game], line.number or 0))
    if len(numbers) < len(lines) or share(b == a - 1 for a, b in pairwise(numbers)) <= 0.5:
        return lines
    groups: list[list[ScoreLine]] = []
    for at, line in enumerate(lines):
        if not at or numbers[at] >= numbers[at - 1]:
            groups.append([])
        groups[-1].append(line)
    is_dated = len({line.day for line in lines}) > len(groups)
    return lines if is_dated else [line for group in groups for line in reversed(group)]


def _without_rounds(lines: list[ScoreLine]) -> list[GameLines]:
    """Totals alone are final scores, unless the game has yet to begin."""
    if lines and (lines[0].role is Role.START or not any(lines[0].scores.values())):
        return [GameLines(lines[:1])]
    return [GameLines([line], is_final=True) for line in lines]


def _has_rounds(scores: Sequence[ScoreLine], layout: ColumnLayout, choices: Choices) -> bool:
    """Whether anything says so. A column that only counts 1, 2, 3 may count games."""
    for column in layout.having(Role.ROUND):
        if column.heading.says(Word.ROUND) or column.key in choices.answers:
            return True
    return any(read_heading(line.round).says(Word.ROUND) for line in scores[:10])


class _GameCutter:
    """Cuts where the file marks a new game."""

    def __init__(
        self, scores: Sequence[ScoreLine], has_rounds: bool, target: int, choices: Choices
    ) -> None:
        numbers = given(line.number for line in scores)
        self._lowest = min(numbers, default=1)
        # Numbers that never start again, and are not called rounds, may be anything.
        self._counts_rounds = has_rounds or any(b <= a for a, b in pairwise(numbers))
        self._target, self._choices = target, choices

    def runs(self, lines: Sequence[ScoreLine]) -> list[GameLines]:
        runs = [GameLines()]
        so_far = ScoreLine(lines[0].place, Role.SCORES, Divider.NOTHING)  # the game's latest labels
        for line, after in zip(lines, [*lines[1:], None], strict=True):
            run = runs[-1]
            if line.role is Role.TOTAL:
                run.total = run.total or (line if run.lines else None)
                continue
            if run.lines and self._begins_game(line, after, run, so_far):
                runs.append(run := GameLines())
                so_far = ScoreLine(line.place, Role.SCORES, Divider.NOTHING)
            run.lines.append(line)
            run.total = None  # It was a subtotal.
            so_far.date, so_far.game = line.date or so_far.date, line.game or so_far.game
            so_far.session = line.session or so_far.session
            so_far.round = line.round if line.number is not None else so_far.round
        return runs

    def _begins_game(
        self, line: ScoreLine, after: ScoreLine | None, run: GameLines, so_far: ScoreLine
    ) -> bool:
        if line.divider is Divider.CHOSEN or line.role is Role.START:
            return True
        if run.lines[-1].role is Role.START:
            return False
        if line.game and so_far.game and line.game != so_far.game:
            return True
        if line.running and _restarts(line, run.lines[-1]):
            return True
        is_other_day = bool(so_far.date and line.date) and line.day != so_far.day
        is_other_day = is_other_day or (not line.date and line.year != run.lines[-1].year)
        is_other_session = bool(so_far.session) and line.session not in ("", so_far.session)
        is_marked = is_other_day or is_other_session or line.divider is Divider.TITLE
        number, last = (line.number, so_far.number) if self._counts_rounds else (None, None)
        is_skip = line.place.row > run.lines[-1].place.row + 1 and line.is_row and not line.divider
        if (
            number is not None
            and last is not None
            and (number <= last or (is_skip and number > last + 1))
        ):
            if number <= max(self._lowest, 1) or is_marked or run.total or line.divider:
                return True
            return self._ask(line, "disorder", False, f"round {number} follows round {last}")
        if not (is_marked or run.total or line.divider):
            return False
        is_same_game = bool(line.game) and line.game == so_far.game
        if is_same_game or (number is not None and last is not None):
            # The count may run on through the games, or one game through several days.
            is_running = rises([GameLines([*run.lines, line])]) == 1
            counted = GameLines(run.lines[-1:]) if is_running else run
            is_won = counted.has_reached(self._target) and (is_marked or not is_same_game)
            if is_won and is_same_game and number is None:  # Each evening may have its game 1.
                return True
            cause = "the numbering goes on after a win, a new date or a title"
            return (is_won or is_marked) and self._ask(line, "numbered", is_won, cause)
        if is_marked or run.total or run.has_reached(self._target):
            return True
        is_alone = not after or bool(after.divider) or len(run.lines) == 1
        return self._ask(line, "gap", not is_alone, "an empty row or a remark comes before it")

    def _ask(self, line: ScoreLine, topic: str, is_new: bool, cause: str) -> bool:
        doubt = f"{line.place}: {cause}. Does a new game begin here?"
        guess = "new" if is_new else "same"
        return self._choices.settle(f"{topic}-{guess}", guess, _SAME_OR_NEW, doubt) == "new"


def _restarts(line: ScoreLine, before: ScoreLine) -> bool:
    """Whether the running totals beside the scores begin again."""
    totals = (line.running or {}).items()
    is_fresh = all(total == (line.scores.get(player) or 0) for player, total in totals)
    return is_fresh and any((before.running or {}).get(player) for player, _ in totals)


def _at_each_win(run: GameLines, target: int, *, is_running: bool = False) -> Iterator[GameLines]:
    """Scores add up to the target, and running totals fall back."""
    race, totals = GameLines(), Counter[str]()
    for line, after in pairwise(run.lines):
        race.lines.append(line)
        totals.update({player: score or 0 for player, score in line.scores.items()})
        falls_back = line.top - after.top > _FALL * max(line.top, target)
        if falls_back if is_running else max(totals.values()) >= target:
            yield race
            race, totals = GameLines(), Counter()
    yield GameLines([*race.lines, run.lines[-1]], run.total if is_running else None)


def looks_running(runs: Sequence[GameLines], target: int) -> bool:
    """No single round brings a whole game's points, but the last running total does."""
    long = [run for run in runs if len(run.lines) > 2]
    if len(long) * 2 < len(runs):
        return False
    ends = [(run.lines[0].top, run.lines[-1].top) for run in long]
    if share(first < (1 - _FALL) * target and last >= target for first, last in ends) >= 0.5:
        return rises(long) > 0.5
    long = [run for run in long if len(run.lines) > 3]
    is_past = share(GameLines(run.lines[:-2]).has_reached(target) for run in long) > 0.5
    has_grown = share(last > 2 * first for first, last in ends) > 0.5
    return has_grown and rises(long) >= (0.55 if is_past else 0.75)


def rises(runs: Sequence[GameLines]) -> float:
    """The share of numbers that are no lower than the player's last, as running totals are."""
    return share(
        after >= before
        for run in runs
        for player in {player for line in run.lines for player in line.scores}
        for before, after in pairwise(given(line.scores.get(player) for line in run.lines))
        if before or after
    )


def goes_on(before: GameLines, run: GameLines, target: int) -> bool:
    """Whether a game that nobody has won is taken up in the next block, as in a second column."""
    last, first = before.lines[-1], run.first
    if before.is_final or run.is_final or before.has_reached(target) or not last.number:
        return False
    is_same_game = (not first.game or first.game == last.game) and first.day in ("", last.day)
    has_same_players = last.scores.keys() == first.scores.keys()
    return is_same_game and has_same_players and first.number == last.number + 1


def _guess_for_fixtures(scores: list[ScoreLine], marked: list[GameLines]) -> tuple[str, bool]:
    """Rows that name their own players are games, unless they are low and share a game's label."""
    is_high = share(line.top >= _LOWEST_FINAL for line in scores) >= 0.9
    if is_high or len(marked) == len(scores) or len({it.day for it in scores}) == len(scores):
        return "games", False
    line_ups = {frozenset(line.scores) for line in scores}
    return ("rounds", True) if scores[0].game else ("games", len(line_ups) == 1)


def _guess(
    scores: list[ScoreLine], marked: list[GameLines], has_rounds: bool, target: int
) -> tuple[str, bool]:
    """How to cut the lines, and whether that is in doubt."""
    finals = share(line.top >= target for line in scores)
    are_high = share(line.top >= min(target, _LOWEST_FINAL) for line in scores) >= 0.9
    has_winners = share(line.winner for line in scores) >= 0.8
    has_games = any(line.game for line in scores)
    is_dated = any(line.date or line.session for line in scores)
    if len(scores) == 1:
        is_game = not has_rounds and (finals or has_games or has_winners)
        return "games" if is_game else "rounds", False
    if len(marked) >= len(scores):
        is_sure = has_games or has_winners or are_high or not all(it.is_row for it in scores)
        return "rounds" if has_rounds else "games", not (is_sure or has_rounds)
    if has_rounds or has_games:
        is_odd = finals >= 0.8 and len(scores) > 2 and (len(marked) == 1 or not has_rounds)
        days = len({line.day for line in scores})
        return "games" if is_odd and days * 2 > len(scores) else "rounds", is_odd
    if finals >= 0.6 or (are_high and has_winners):
        is_stacked = not any(line.is_row for line in scores)
        is_sure = (is_dated or has_winners or is_stacked) and (
            finals >= 0.6 or len(marked) * 2 > len(scores)
        )
        is_summed = all(run.total for run in marked) and not is_dated and not has_winners
        return "rounds" if is_summed else "games", not is_sure
    return _guess_for_low_scores(scores, marked, target, (are_high and is_dated) or has_winners)


def _guess_for_low_scores(
    scores: list[ScoreLine], marked: list[GameLines], target: int, may_be_finals: bool
) -> tuple[str, bool]:
    """Nothing names the rounds or the games, and few lines reach the target."""
    if any(line.running for line in scores) or all(run.total for run in marked):
        return "rounds", False
    races = [list(_at_each_win(run, target)) for run in marked]
    end_with_a_win = all(run.has_reached(target) for run in marked[:-1] or marked)
    if end_with_a_win and all(len(each) == 1 for each in races):
        return "rounds", len(marked) == 1 and bool(may_be_finals and scores[0].winner)
    is_divided = any(line.divider for line in scores[1:])
    if len(marked) * 3 >= len(scores) * 2 and not is_divided:
        return "games", True
    whole = list(_at_each_win(GameLines(scores), target))
    is_one_race = len(marked) > 1 and len(whole) == 1 and whole[0].has_reached(target)
    plays_on = any(len(each) > 2 or (each[1:] and len(each[1].lines) > 1) for each in races)
    has_finals = sum(line.top >= target for line in scores) > 1
    if plays_on and not may_be_finals and all(each[-1].has_reached(target) for each in races):
        # The last line ends a game too, which is seldom chance. A winner at each end settles it.
        ends = [race.lines[-1] for each in races for race in each]
        return "races", ends != [line for line in scores if line.winner]
    return "rounds", may_be_finals or (is_one_race and not is_divided) or plays_on or has_finals
