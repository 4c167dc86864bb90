"""Changing a game's rules, and seeing first what that would do."""

from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.rummy.game import Game, lifecycle
from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.validity import SidesChangedError, checked
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import Option, differences
from scorekeeper.rummy.rules.switches import rebased
from scorekeeper.services.authors import Author
from scorekeeper.services.store import fingerprint


@dataclass(frozen=True)
class Proposal:
    game: Game
    sent: Rules
    seen: Rules | None  # the rules that the sender began from, if they said

    @cached_property
    def rules(self) -> Rules:
        return rebased(self.sent, self.seen or self.game.rules, self.game.rules)

    @property
    def changes(self) -> list[Option]:
        return differences(self.rules, self.game.rules)

    @cached_property
    def rescorings(self) -> dict[tuple[Option, str], list[int]]:
        return lifecycle.rescorings(self.game, self.rules)

    @property
    def added_up(self) -> list[int]:
        return lifecycle.added_up(self.game, self.rules)

    @property
    def begun(self) -> list[tuple[ScoredRound, ScoredRound]]:
        """Open rounds that hold entries, as they are and as they will be under either choice."""
        begun = (each for each in self.game.unfinished if each.round.entries and self.changes)
        return [(each, self.rescored.round(each.id)) for each in begun]

    @property
    def needs_a_choice(self) -> bool:
        """Between scoring past rounds again and leaving them."""
        return bool(self.game.posted and self.changes) or lifecycle.has_earlier_rules(self.game)

    @property
    def terms(self) -> str:
        """Names what the choice is about, so that it can be asked again if that has changed."""
        ends = isinstance(self.onward, Game) and self.onward.is_over
        return fingerprint([repr(self.rules), ends, [(o.name, was) for o, was in self.rescorings]])

    @cached_property
    def rescored(self) -> Game:
        return self.applied(rescore=True)

    @cached_property
    def onward(self) -> Game | SidesChangedError:
        try:
            return self.applied(rescore=False)
        except SidesChangedError as error:
            return error

    def applied(self, *, rescore: bool) -> Game:
        changed = lifecycle.change_rules(self.game, self.rules, rescore=rescore)
        return checked(changed, changed.seats, self.game)


def change_rules(author: Author, proposal: Proposal, *, rescore: bool) -> None:
    # The search runs now, while it holds up nobody's save.
    ready = proposal.applied(rescore=rescore)

    def work(game: Game) -> tuple[Game, Action]:
        changed = ready
        if game != proposal.game:
            changed = replace(proposal, game=game).applied(rescore=rescore)
        begun = [each.number for each in game.unfinished if each.round.entries]
        first = min(begun, default=0)
        return changed, Action("rules_for_all" if rescore else "rules_onward", round=first)

    author.change_game(proposal.game.id, work, in_play=True)
