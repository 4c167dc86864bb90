"""Rules on one question about the actual cards, by the table's own rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.rummy.cards import faces
from scorekeeper.rummy.referee.deciding_options import common_settings, may_meld_more, rarer_options
from scorekeeper.rummy.referee.missing_cards import unless_cards_missing
from scorekeeper.rummy.referee.position import Alternative, Position, PublicRuling, Ruling
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError


def rule(position: Position) -> Ruling:
    """The melds on the table must be legal in some round."""
    budget = Budget()
    ruling = _decide(position.in_each_round(), budget)
    alternatives = list(_alternatives(position, ruling, budget))
    deciding = [alternative.option for alternative in alternatives]
    name = _rule_to_name(ruling, deciding)
    alternatives.sort(key=lambda alternative: alternative.option != name)
    untried = [] if budget.left > 0 else list(common_settings(position))
    options = filter(None, [name, *deciding, *untried, *rarer_options(position)])
    return replace(
        ruling,
        rule=name,
        setting=name and OPTIONS[name].text(position.rules),
        options=tuple(dict.fromkeys(options)),
        alternative=alternatives[0] if name and alternatives else None,
    )


def made_public(position: Position, ruling: Ruling, own_rules: Sequence[str] = ()) -> PublicRuling:
    """Of a private question, only the verdict, the rule and cards that lay in the pile.

    `own_rules` are house rules in the table's own words that may overrule the verdict.
    """
    question, remarks = QUESTIONS[position.question], ruling.reason + ruling.then
    if not question.public:
        remarks = (Remark("pickup", faces(ruling.take)),) if ruling.take else ()
    remarks = (*(Remark("own_rule_first", text=text) for text in own_rules), *remarks)
    cards = faces(position.cards) if question.public or question.among == "pile" else ()
    return PublicRuling(question.name, ruling.verdict, cards, remarks, ruling.rule, ruling.setting)


def _rule_to_name(ruling: Ruling, deciding: list[str]) -> str:
    """A refusal names the rule that stands in the way, and a yes the one that was asked about."""
    if ruling.rule in deciding or not deciding or ruling.verdict == "depends":
        return ruling.rule
    return deciding[0] if ruling.verdict == "no" else ruling.rule or deciding[0]


def _decide(rounds: list[Position], budget: Budget) -> Ruling:
    rules = rounds[0].rules
    if rules.scoring == "totals":
        return Ruling("depends", (Remark("totals_only"),))
    try:
        first, *others = _rulings(rounds, budget)
    except OutOfWorkError:
        return Ruling("depends", (Remark("too_many_ways"),))
    if all((other.verdict, other.take) == (first.verdict, first.take) for other in others):
        return replace(first, lacks_melds=all(each.lacks_melds for each in (first, *others)))
    by_round = rules.contracts and not QUESTIONS[rounds[0].question].in_any_round
    return Ruling("depends", (Remark("round_unknown" if by_round else "wild_rank_unknown"),))


def _rulings(rounds: list[Position], budget: Budget) -> list[Ruling]:
    """One for each world or, where any round will do, the best for each wild rank."""
    question = QUESTIONS[rounds[0].question]
    rulings = defaultdict(list)
    for index, world in enumerate(rounds):
        key = world.rules.wild_rank if question.in_any_round else index
        rulings[key].append(unless_cards_missing(world, question.judge(world, budget)))
    return [max(each, key=_nearness) for each in rulings.values()]


def _nearness(ruling: Ruling) -> tuple[bool, bool]:
    return ruling.verdict == "yes", ruling.rule == "runs_touch"


def _alternatives(position: Position, ruling: Ruling, budget: Budget) -> Iterator[Alternative]:
    """For each option, the first of its other common settings that would decide otherwise."""
    for name, values in common_settings(position).items():
        for value in values:
            if ruling.lacks_melds and not may_meld_more(position.rules, name, value):
                continue
            rules = replace(position.rules, **{name: value})
            if rounds := replace(position, rules=rules).in_each_round():
                other = _decide(rounds, budget).verdict
                if other != ruling.verdict and budget.left > 0:
                    yield Alternative(name, OPTIONS[name].text(rules), other)
                    break
