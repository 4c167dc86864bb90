"""Writes a scoresheet that reads back as the same game."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.cards import RANK_LABELS
from scorekeeper.rummy.entries import zones_of
from scorekeeper.rummy.round import Round, next_dealer
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import named, options_over, own_options
from scorekeeper.rummy.words import tidy


def write_sheet(sheet: Sheet, title: str = "") -> str:
    lines = [f"# {tidy(title)}"] if title else []
    lines += header_lines(sheet.rules, sheet.players, sheet.starts)
    dealer = None
    for round_ in sheet.rounds:
        lines += ["", f"round {round_.number}", *_rule_changes(round_.rules, sheet.rules)]
        implied = next_dealer(sheet.players, dealer, round_.away)
        dealer = round_.dealer or implied
        # A deal that follows the scores is written out, as a correction may have changed those.
        if dealer != implied or (round_.dealer and round_.rules.next_dealer != "left"):
            lines.append(f"dealer: {dealer}")
        lines += _round_lines(round_)
    return "\n".join(lines) + "\n"


def header_lines(rules: Rules, players: Sequence[str], starts: Mapping[str, int]) -> list[str]:
    lines = [*rule_lines(rules), f"players: {', '.join(players)}"]
    return lines + [f"{player} starts: {starts[player]}" for player in players if player in starts]


def rule_lines(rules: Rules) -> list[str]:
    return [f"rules: {named(rules)}", *_option_lines(own_options(rules))]


def _rule_changes(rules: Rules, header: Rules) -> list[str]:
    if named(rules) != named(header) or rules.scoring != header.scoring:
        return rule_lines(rules)
    return _option_lines(options_over(rules, header))


def _option_lines(options: dict[str, str]) -> list[str]:
    return [f"option {name}: {text}" for name, text in options.items()]


def _round_lines(round_: Round) -> Iterator[str]:
    if round_.wild is not None:
        yield f"wild: {RANK_LABELS[round_.wild] or 'none'}"
    if round_.away:
        yield f"away: {', '.join(player for player in round_.players if player in round_.away)}"
    for player in round_.players:
        if player in round_.entries:
            for zone, value in zones_of(round_.entries[player]).items():
                yield f"{player} {zone}: {value}"
        for points, reason in round_.adjustments.get(player, ()):
            # Without the comma, `000` or `, sorry` would be read as part of the number.
            comma = "," if reason.startswith(("000", ",", ":", ";")) else ""
            yield f"{player} adjust: {points}{comma} {reason}".rstrip()
        if player in round_.awarded:
            yield f"{player} awarded: {round_.awarded[player]}"
    if round_.out is not None:
        yield f"out: {round_.out or 'nobody'}"
    if round_.at_once is not None:
        yield f"at once: {'yes' if round_.at_once else 'no'}"
    if round_.overrule is not None:
        yield f"overrule: {round_.overrule}".rstrip()
