"""A round in its game: what the players said, and what the scorekeeper made of it."""

from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.rummy.round import Round, next_dealer
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Verdict, points

_GIN_ENDINGS = ("gin", "big_gin", "undercut")


@dataclass(frozen=True)
class ScoredRound:
    # The game's id and a serial, so that phones which start the same round name the same one.
    id: str
    round: Round
    verdict: Verdict  # on the round as it is now
    kept: Verdict | None = None  # an earlier verdict, whose scores outlast a faulty correction

    @cached_property
    def serial(self) -> int:
        """Unlike the number, it never changes."""
        return serial_of(self.id)

    @cached_property
    def number(self) -> int:
        return self.round.number

    @cached_property
    def posted(self) -> Verdict | None:
        """The verdict whose scores stand. Without one, the round is open."""
        return self.kept or (self.verdict if self.verdict.scores else None)

    @cached_property
    def earned(self) -> dict[str, int]:
        """The posted scores of those who played, without adjustments."""
        posted, round_ = self.posted, self.round
        return {p: posted.scores[p] - round_.adjustment(p) for p in round_.playing if posted}

    def extras(self, player: str) -> list[int]:
        """What bonuses and penalties put into their posted score: all added, and all taken off."""
        lines = self.posted.sums.get(player, ()) if self.posted else ()
        amounts = [line.points for line in lines if line.label.code in ("went_out", "out_at_once")]
        amounts += [each.points for each in self.round.adjustments.get(player, ())]
        totals = sum(n for n in amounts if n > 0), sum(n for n in amounts if n < 0)
        return [total for total in totals if total]

    def ending(self, player: str) -> str:
        """The word for their part in how a posted round ended, if they had one."""
        lines = self.posted.sums.get(player, ()) if self.posted else ()
        if code := next((it.label.code for it in lines if it.label.code in _GIN_ENDINGS), ""):
            return code
        if not self.posted or player != self.posted.out:
            return ""
        return "knocked" if self.round.rules.scoring == "gin" else "out"

    def points_so_far(self, player: str) -> int | None:
        """What their entry scores as it is now. In gin a hand alone has no score."""
        if self.verdict.scores:
            return self.verdict.scores[player]
        has_sum = player in self.verdict.sums and self.round.rules.scoring != "gin"
        return points(self.verdict.sums[player]) if has_sum else None

    @property
    def suspects(self) -> set[str]:
        """The players whose entries may be what keeps the round from posting."""
        waits = ("not_entered", "needs_answer")
        problems = [problem for problem in self.verdict.problems if problem.code not in waits]
        doubled = {card for p in problems if p.code == "too_many_copies" for card in p.cards}
        return {
            player
            for player, entry in self.round.entries.items()
            if any(p.player == player or p.code == "needs_grouping" for p in problems)
            or any(card.face in doubled for card in entry.cards)
        }

    def dealer_of(self, following: Round) -> str:
        """To whom the deal passes from this round, by the rules of the one that follows."""
        due = self._due_to_deal(following.rules)
        return next_dealer(following.players, self.round.dealer, following.away, due)

    def _due_to_deal(self, rules: Rules) -> tuple[str, ...]:
        """Those to whom these rules give the deal after this round. Often that is nobody."""
        if rules.next_dealer == "left" or not (posted := self.posted):
            return ()
        if rules.next_dealer == "went_out":
            return (posted.out,) if posted.out else ()
        merits = {p: self.round.rules.sign * posted.scores.get(p, 0) for p in self.round.playing}
        return tuple(player for player, merit in merits.items() if merit == min(merits.values()))

    def numbered(self, number: int) -> "ScoredRound":
        if number == self.number:
            return self
        return replace(self, round=replace(self.round, number=number))


def serial_of(round_id: str) -> int:
    return int(round_id.rpartition("-")[2])


def game_id_of(round_id: str) -> str:
    return round_id.rpartition("-")[0]
