"""The one table of options. It drives scoresheets, the set-up form, rule sheets and the docs."""

import re
from dataclasses import dataclass
from typing import Any

from scorekeeper.rummy.limits import MAX_POINTS, MAX_ROUNDS
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.rules import Rules, Scoring
from scorekeeper.rummy.rules.kinds import (
    CardValues,
    Choice,
    Contracts,
    Deal,
    Kind,
    Number,
    WildRank,
)
from scorekeeper.rummy.words import folded, quoted, suggestion

EVERY_GAME: tuple[Scoring, ...] = ("melds", "penalties", "gin", "totals")
CARD_GAMES: tuple[Scoring, ...] = ("melds", "penalties", "gin")
OPEN_MELDS: tuple[Scoring, ...] = ("melds", "penalties")
SCORED_MELDS: tuple[Scoring, ...] = ("melds",)
CONTRACTS: tuple[Scoring, ...] = ("penalties",)
GIN: tuple[Scoring, ...] = ("gin",)


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    title: str
    kind: Kind
    scorings: tuple[Scoring, ...] = CARD_GAMES

    def read(self, text: str) -> Any:
        try:
            return self.kind.read(folded(text))
        except ValueError:
            raise unreadable(
                "bad_option",
                f"“{self.title}” cannot be {quoted(text)}. Use {self.kind.accepts}.",
            ) from None

    def value(self, rules: Rules) -> Any:
        return getattr(rules, self.name)

    def text(self, rules: Rules) -> str:
        return self.kind.write(self.value(rules))

    def words(self, rules: Rules) -> str:
        if isinstance(self.kind, Deal):
            return self.kind.say(rules.deal, rules.extra_cards)
        return self.kind.say(self.value(rules))


def _choice(**meanings: str) -> Choice:
    return Choice(meanings)


def _yes_no(yes: str, no: str) -> Choice:
    return Choice({False: no, True: yes})


# fmt: off
GROUPS: dict[str, tuple[Option, ...]] = {
    "Deck and deal": (
        Option("seats", "Players", Choice(
            {"any": "Two to eight", **{count: f"Exactly {count}" for count in range(2, 9)}}
        ), EVERY_GAME),
        Option("partners", "Partners", _yes_no(
            "Pairs sit opposite and share one total", "Everyone plays alone",
        ), ("melds", "penalties", "totals")),
        Option("packs", "Packs", Choice({
            "auto": "One, or two from five players", "auto_large": "Two, or three from six players",
            1: "One", 2: "Two", 3: "Three", 4: "Four",
        })),
        Option("jokers", "Jokers", Choice(
            {0: "None", **{count: f"{count} in each pack" for count in range(1, 5)}}
        )),
        Option("jokers_total", "Jokers in the whole deck", Number(
            most=16, named={"auto": "As many as the packs have", 0: "None"}, unit="joker",
        )),
        Option("jokers_wild", "What a joker does", _yes_no(
            "It stands for any card", "It melds only in a set of three or four jokers",
        )),
        Option("wild_rank", "Wild rank", WildRank()),
        Option("wild_natural", "A card of the wild rank", _yes_no(
            "May also stand for itself, as a natural card", "Never counts as a natural card",
        )),
        Option("special_value", "Special cards", Number(
            "In the deck; Bonus and Minus are worth {}", named={0: "Not in the deck"},
        ), OPEN_MELDS),
        Option("card_names", "Jacks and jokers, with the special cards", _choice(
            usual="Shown as usual; Princess and Mother Nature may be typed",
            princess="Shown as Princess and Mother Nature",
        ), OPEN_MELDS),
        Option("deal", "Cards dealt", Deal()),
        Option("starts", "Who plays first", _choice(
            left_of_dealer="The player on the dealer’s left", dealer="The dealer",
        )),
        Option("next_dealer", "Who deals next", _choice(
            left="The player on the dealer’s left",
            went_out="Whoever went out",
            lowest="Whoever scored worst in the round",
        ), EVERY_GAME),
    ),
    "Card values": (
        Option("pips", "Twos to nines", _choice(
            face="Their face value; tens and pictures are 10",
            fives="5 each; tens and pictures are 10",
        )),
        Option("low_ace", "Ace below a 2 in a run", Number(), SCORED_MELDS),
        Option("high_ace", "Any other ace in a run", Number(), SCORED_MELDS),
        Option("set_ace", "Ace in a set", Number(), SCORED_MELDS),
        Option("hand_ace", "Ace left in hand", Number()),
        Option("wild_value", "Joker or wild card", Number()),
        Option("wild_ace", "Ace, when aces are wild", Number(
            named={"same": "The same as any wild card"},
        )),
        Option("joker_value", "Joker, if it has a value of its own", Number(
            named={"same": "The same as any wild card"},
        )),
        Option("wild_in_hand", "Joker or wild card left in hand", Number(
            named={"same": "Its usual value"},
        )),
        Option("wild_scores", "A wild card on the table scores", _choice(
            own="Its own value", as_card="As the card that it stands for",
        ), SCORED_MELDS),
        Option("card_values", "Cards with a value of their own", CardValues()),
    ),
    "Melds": (
        Option("contracts", "Contracts", Contracts(), CONTRACTS),
        Option("runs_touch", "A contract’s runs of one suit", _yes_no(
            "May follow straight on from each other",
            "Need a gap or an overlap when they go down",
        ), CONTRACTS),
        Option("sets_differ", "A contract’s sets", _yes_no(
            "Must be of different ranks", "May be of the same rank",
        ), CONTRACTS),
        Option("last_round", "Going down in the last round", _choice(
            usual="As in any other round",
            whole="The whole hand at once, with no discard",
        ), CONTRACTS),
        Option("ace_runs", "Aces in runs", _choice(
            either="Low (A-2-3) or high (Q-K-A), but not K-A-2",
            low="Low only (A-2-3)",
            high="High only (Q-K-A)",
            wrap="Low, high or round the corner (K-A-2)",
        )),
        Option("min_run", "Starting a run takes", Choice({3: "Three cards", 4: "Four cards"})),
        Option("set_duplicates", "Sets", _yes_no(
            "May repeat a suit, and have any size", "Three or four cards, all of different suits",
        )),
        Option("wild_limit", "Wild cards in one meld", _choice(
            any="Any number, beside a natural card",
            one="One at most",
            half="At most as many as natural cards",
            minority="Fewer than natural cards",
        )),
        Option("joker_swap", "Swapping the real card for a wild one", _choice(
            no="Not allowed", runs="In runs only", any="In runs and sets",
        ), OPEN_MELDS),
        Option("layoff_needs_meld", "Who may lay off", _yes_no(
            "Only a player who has started a meld", "Anyone, with or without a meld",
        ), OPEN_MELDS),
        Option("opening", "First lay-down in a round", Number(
            "Must be worth {}", named={0: "May be worth anything"},
        ), SCORED_MELDS),
        Option("layoffs_placed", "Lay-offs lie", _choice(
            on_meld="On the meld that they extend", with_player="In front of whoever played them",
        ), OPEN_MELDS),
    ),
    "Play": (
        Option("pile_reach", "Taking from the discard pile", _choice(
            any="Any card, with all those above it",
            top="The top card only",
            whole="The whole pile, by playing its top card",
        )),
        Option("top_discard", "The top discard, taken alone", _choice(
            must_play="Must be played in that turn", may_keep="May be kept in hand",
        )),
        Option("pickup_for", "The deepest card taken", _choice(
            meld_or_layoff="Goes into a new meld or is laid off", new_meld="Must start a new meld",
        ), OPEN_MELDS),
        Option("no_throwback", "May not be thrown straight back", _choice(
            pile_card="The top discard, taken alone",
            stock_card="The card drawn from the stock",
            both="The top discard taken alone, or the card from the stock",
        )),
        Option("going_out", "Going out", _choice(
            any="With or without a last discard",
            discard="The last card must be discarded",
            float="The last discard must be unplayable, or you float",
        ), OPEN_MELDS),
        Option("rummy_call", "Calling “Rummy”", _choice(
            off="Not played",
            slap="Slap the pile, score the cards and take the next turn",
            turn="Call, take the cards and finish the turn with a discard",
            top_only="Only for the latest discard, which the caller lays off",
        ), OPEN_MELDS),
        Option("buys", "Buying a discard out of turn", Number(
            "At most {} a round", most=20, unit="buy",
            named={"any": "As often as you like", 0: "Not allowed"},
        ), CONTRACTS),
    ),
    "Scoring": (
        Option("scoring", "A round scores", _choice(
            melds="Cards on the table, less cards in hand",
            penalties="Cards in hand, as penalty points",
            gin="The difference in unmelded cards, as in gin",
            totals="Whatever total is typed",
        ), EVERY_GAME),
        Option("leftovers", "Cards left in hand", _choice(
            deduct="Count against their holder", to_out="Go to the player who went out",
        ), SCORED_MELDS),
        Option("stock_out", "If nobody goes out", _choice(
            deduct="Hands count as usual", free="Hands cost nothing",
        ), OPEN_MELDS),
        Option("out_bonus", "Bonus for going out", Number(named={0: "None"}), OPEN_MELDS),
        Option("at_once", "Going out in one turn, with nothing down before", Number(
            "A bonus of {}",
            named={
                "none": "Nothing extra",
                "double": "Doubles that player’s score, or the opponents’ penalties",
            },
        ), OPEN_MELDS),
        Option("cut_bonus", "Bonus for cutting exactly the cards that the deal needs", Number(
            named={0: "None"},
        ), OPEN_MELDS),
        Option("double_fours", "A set of four laid down at once", _yes_no(
            "Counts double", "Counts as usual",
        ), SCORED_MELDS),
        Option("knock_limit", "Knocking", Number("With deadwood of at most {}", most=100), GIN),
        Option("gin_bonus", "Bonus for gin", Number(), GIN),
        Option("big_gin_bonus", "Bonus for gin with the drawn card too", Number(), GIN),
        Option("undercut_bonus", "Bonus for an undercut", Number(), GIN),
    ),
    "Winning": (
        Option("target", "Target", Number(
            least=1, most=MAX_POINTS, named={"none": "None"},
        ), EVERY_GAME),
        Option("rounds", "Number of rounds", Number(
            least=1, most=MAX_ROUNDS, named={"none": "As many as it takes"}, unit="round",
        ), EVERY_GAME),
        Option("best", "Best total", _choice(
            highest="The highest", lowest="The lowest",
        ), EVERY_GAME),
        Option("winner", "Once someone is at the target", _choice(
            highest="The best total wins; level leaders play on",
            went_out="Whoever went out wins if at the target, otherwise the highest",
            must_go_out="Only going out while at the target wins",
        ), EVERY_GAME),
        Option("closing_bonus", "Bonus for winning the game", Number(
            named={0: "None"},
        ), EVERY_GAME),
        Option("box_bonus", "Boxes, added when the game ends", Number(
            "{} for each round in which a player scored", named={0: "None"},
        ), GIN),
        Option("shutout", "If the loser scored in no round", _choice(
            no="Nothing extra", double="The winner’s points double, before any bonus",
        ), GIN),
    ),
}
# fmt: on

OPTIONS = {option.name: option for group in GROUPS.values() for option in group}


def find_option(text: str) -> Option:
    name = re.sub(r"[ -]", "_", folded(text))
    if name not in OPTIONS:
        raise unreadable(
            "bad_option", f"There is no option {quoted(text)}. {suggestion(name, OPTIONS)}"
        )
    return OPTIONS[name]


def differences(rules: Rules, base: Rules) -> list[Option]:
    """The options in which two sets of rules differ."""
    return [option for option in OPTIONS.values() if option.value(rules) != option.value(base)]
