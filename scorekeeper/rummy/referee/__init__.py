"""Rules on one question about the actual cards, by the table's own rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from scorekeeper.rummy.cards import faces
from scorekeeper.rummy.referee.deciding_options import common_settings, may_meld_more, rarer_options
from scorekeeper.rummy.referee.groupings import other_groupings
from scorekeeper.rummy.referee.missing_cards import unless_cards_missing
from scorekeeper.rummy.referee.position import Alternative, Position, PublicRuling, Ruling
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError

_MOST_OFFERED = 3


def rule(position: Position) -> Ruling:
    """The melds on the table must be legal in some round."""
    budget = Budget()
    ruling = decide(position, budget)
    if ruling.groupings:
        return ruling
    alternatives = list(_alternatives(position, ruling, budget))
    deciding = [alternative.option for alternative in alternatives]
    is_plain_advice = QUESTIONS[position.question].is_advice and ruling.verdict == "yes"
    name = "" if is_plain_advice else _rule_to_name(ruling, deciding)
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


def decide(position: Position, budget: Budget) -> Ruling:
    """The ruling at this table, with no word of how other tables would rule."""
    return _whatever_the_grouping(position, _in_every_round(position, budget))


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


def _whatever_the_grouping(position: Position, ruling: Ruling) -> Ruling:
    """The ruling, unless the table's cards could be grouped so that it is different."""
    question, budget = QUESTIONS[position.question], Budget()

    def gist(ruling: Ruling) -> object:
        return ruling.verdict, ruling.take, question.is_advice and ruling.merit

    if ruling.wants or not position.ungrouped:
        return ruling
    differing, is_sure = [], False
    with suppress(OutOfWorkError):
        for melds in other_groupings(position, budget):
            other = replace(position, melds=melds, verdict_only=not question.is_advice)
            if gist(_in_every_round(other, budget)) != gist(ruling):
                budget.spend(0)  # It proves nothing if it only ran out of work.
                differing.append(melds)
            if len(differing) == _MOST_OFFERED:
                break
        is_sure = not differing
    if is_sure:
        return ruling
    return Ruling("depends", (Remark("grouping_unknown"),), groupings=(position.melds, *differing))


def _in_every_round(position: Position, budget: Budget) -> Ruling:
    """The ruling, unless it turns on which round this is."""
    rounds, question = position.in_each_round(), QUESTIONS[position.question]
    rules = rounds[0].rules
    if rules.scoring == "totals":
        return Ruling("depends", (Remark("totals_only"),))
    try:
        first, *others = _rulings(rounds, budget)
    except OutOfWorkError:
        return Ruling("depends", (Remark("too_many_ways"),))
    if all((other.verdict, other.take) == (first.verdict, first.take) for other in others):
        if question.is_advice and rounds[-1].rules.wild_rank != rules.wild_rank:
            first = replace(first, then=(*first.then, Remark("wild_rank_may_give_more")))
        return replace(first, lacks_melds=all(each.lacks_melds for each in (first, *others)))
    by_round = rules.contracts and not question.in_any_round
    return Ruling("depends", (Remark("round_unknown" if by_round else "wild_rank_unknown"),))


def _rulings(rounds: list[Position], budget: Budget) -> list[Ruling]:
    """One for each round or, where any round will do, the best for each wild rank."""
    question = QUESTIONS[rounds[0].question]
    rulings = defaultdict(list)
    for index, each in enumerate(rounds):
        key = each.rules.wild_rank if question.in_any_round else index
        ruling = question.judge(replace(each, verdict_only=True) if index else each, budget)
        rulings[key].append(ruling if question.is_advice else unless_cards_missing(each, ruling))
    return [max(each, key=_nearness) for each in rulings.values()]


def _nearness(ruling: Ruling) -> tuple[bool, bool]:
    return ruling.verdict == "yes", ruling.rule in ("runs_touch", "sets_differ", "last_round")


def _alternatives(position: Position, ruling: Ruling, budget: Budget) -> Iterator[Alternative]:
    """For each option, the first of its other common settings that would decide otherwise."""
    for name, values in common_settings(position).items():
        for value in values:
            if ruling.lacks_melds and not may_meld_more(position.rules, name, value):
                continue
            rules = replace(position.rules, **{name: value})
            if (elsewhere := replace(position, rules=rules, verdict_only=True)).in_each_round():
                other = _in_every_round(elsewhere, budget).verdict
                if other != ruling.verdict and budget.left > 0:
                    yield Alternative(name, OPTIONS[name].text(rules), other)
                    break
