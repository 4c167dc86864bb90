"""Builds `Rules` from a game, house rules and options, and refuses what cannot be played."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import OPTIONS, differences, find_option
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.rummy.words import counted, folded, quoted, suggestion

# A game that has no use for one of these scores the same with it, so a table may keep its habits.
_HARMLESS = (
    "low_ace", "high_ace", "set_ace", "wild_scores", "layoffs_placed", "pickup_for", "rummy_call",
    "joker_swap", "runs_touch", "sets_differ", "last_round", "card_names",
)  # fmt: skip


def read_rules(text: str) -> Rules:
    """The rules named by a text such as `pagat + boathouse`."""
    return compose(*read_names(text))


def read_names(text: str) -> tuple[str, list[str]]:
    plain = re.sub(r"\b10[, ]000", "10000", folded(text))
    names = [re.sub(r"[ _]", "-", name.strip()) for name in re.split(r"[+,]", plain)]
    names = [name for name in names if name]
    game = names.pop(0) if names and names[0] in GAMES else "standard"
    return game, names


def compose(game: str, houses: Sequence[str] = ()) -> Rules:
    """A game with its house rules, each overriding what came before."""
    if game not in GAMES:
        raise unreadable(
            "unknown_rule", f"There is no game {quoted(game)}. {suggestion(game, GAMES)}"
        )
    rules = applied(Rules(game=game), GAMES[game].options)
    for name in houses:
        if name in GAMES:
            raise unreadable(
                "unknown_rule", f"{name} is a game. Name one game first, then any house rules."
            )
        if name not in HOUSE_RULES:
            nearest = suggestion(name, [*GAMES, *HOUSE_RULES])
            raise unreadable(
                "unknown_rule", f"There is no game or house rule {quoted(name)}. {nearest}"
            )
        if not any(is_allowed(option, rules) for option in HOUSE_RULES[name].options):
            raise unreadable(
                "bad_option",
                f"{HOUSE_RULES[name].title} has no meaning in {GAMES[game].title}. Leave it out.",
            )
        rules = applied(rules, HOUSE_RULES[name].options)
    # Only a house rule's last mention decides anything.
    return replace(rules, houses=tuple(reversed(dict.fromkeys(reversed(houses)))))


def house_rule_fits(name: str, rules: Rules) -> bool:
    return any(rules.scoring in OPTIONS[option].scorings for option in HOUSE_RULES[name].options)


def is_allowed(option: str, rules: Rules) -> bool:
    """An option is refused only where ignoring it would mislead. Typed totals stand under any."""
    return rules.scoring in (*OPTIONS[option].scorings, "totals") or option in _HARMLESS


def with_options(rules: Rules, options: Mapping[str, str]) -> Rules:
    """The rules with single options changed."""
    changed = applied(rules, options)
    for option in differences(changed, rules):
        if not is_allowed(option.name, changed):
            raise unreadable(
                "bad_option",
                f"“{option.title}” has no meaning where a round scores "
                f"{OPTIONS['scoring'].words(changed).lower()}. Leave it out.",
            )
    check_playable(changed)
    return changed


def check_playable(rules: Rules) -> None:
    if reason := next(_contradictions(rules), None):
        raise unreadable("bad_option", reason)


def applied(rules: Rules, options: Mapping[str, str]) -> Rules:
    values: dict[str, Any] = {}
    for name, text in options.items():
        option = find_option(name)
        values[option.name] = option.read(text)
    if values.get("contracts"):
        values.setdefault("rounds", len(values["contracts"]))
    if values.get("rounds", "none") != "none":
        values.setdefault("target", "none")
    return replace(rules, **values)


def _contradictions(rules: Rules) -> Iterator[str]:
    needs = [need for contract in rules.contracts for need in contract]
    if rules.rounds != "none" and rules.target != "none":
        yield "A game with a number of rounds has no target. Set one of the two to none."
    if rules.rounds == rules.target == "none" and rules.has_end_bonuses:
        yield "A bonus at the end of the game needs a target or a number of rounds. Give one."
    if rules.winner != "highest" and (rules.target == "none" or rules.best == "lowest"):
        yield "Winning by going out needs a race up to a target."
    if rules.contracts and (rules.rounds == "none" or rules.rounds > len(rules.contracts)):
        covered = counted(len(rules.contracts), "round")
        yield f"There are contracts for {covered}. Add more, or play that many."
    if not rules.set_duplicates and any(need.kind == "set" and need.size > 4 for need in needs):
        yield "A contract asks for a set of more than four, so sets must be able to repeat a suit."
    if any(need.kind == "run" and need.size < rules.min_run for need in needs):
        yield "A contract asks for a run of three, so three cards must be able to start one."
    if rules.partners and rules.seats not in ("any", 4, 6, 8):
        yield f"Partners need 4, 6 or 8 players, but this game seats {rules.seats}."
    if rules.scoring == "gin" and (rules.seats != 2 or rules.special_value or rules.partners):
        yield "Gin is for two players, with no partners or special cards."
    if rules.scoring == "gin" and (isinstance(rules.deal, str) or max(rules.deal) > 13):
        yield "Gin needs a fixed deal of at most 13 cards."


def check_player_count(rules: Rules, players: int) -> None:
    """Refuses rules that this many people cannot play."""
    if rules.seats not in ("any", players):
        subject = title(rules) if rules.seats == compose(rules.game).seats else "This set of rules"
        raise unreadable("bad_players", f"{subject} is for {rules.seats} players, not {players}.")
    if rules.partners and players not in (4, 6, 8):
        raise unreadable("bad_players", f"Partners need 4, 6 or 8 players, not {players}.")
    if rules.scoring == "totals":
        return
    rounds = range(1, len(rules.deal) + 1) if isinstance(rules.deal, tuple) else [1]
    dealt = max(rules.dealt(players, number) or 0 for number in rounds)
    deck = sum(rules.deck(players).values())
    if dealt * players >= deck:
        raise unreadable(
            "bad_option",
            f"A deck of {deck} cannot deal {dealt} cards to each of {players} players. "
            "Add a pack or deal fewer.",
        )


def title(rules: Rules) -> str:
    return GAMES[rules.game].title


def named(rules: Rules) -> str:
    """The `rules:` line that these rules started from."""
    return " + ".join([rules.game, *rules.houses])


def options_over(rules: Rules, base: Rules) -> dict[str, str]:
    """The options that `with_options` needs to turn `base` into `rules`."""
    options = {option.name: option.text(rules) for option in differences(rules, base)}
    if "contracts" in options:
        options["rounds"] = OPTIONS["rounds"].text(rules)
    return options


def own_options(rules: Rules) -> dict[str, str]:
    """The options that the table changed singly, beyond its game and house rules."""
    return options_over(rules, compose(rules.game, rules.houses))
