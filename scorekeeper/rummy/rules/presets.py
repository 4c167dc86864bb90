"""Games and house rules: named bundles of options, and nothing more."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Preset:
    title: str
    summary: str
    options: dict[str, str] = field(default_factory=dict)
    needs: dict[str, str] = field(default_factory=dict)  # what else its switch promises
    any_amount: bool = False  # Its switch is on whatever its option's number is, unless that is 0.


def _options(**values: object) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


_FIVE_THOUSAND = _options(
    pips="fives", low_ace=100, high_ace=100, set_ace=100, hand_ace=100, wild_rank="each_round",
    wild_natural="yes", wild_value=100, wild_ace=200, set_duplicates="yes", leftovers="to_out",
    going_out="float", top_discard="may_keep", rummy_call="top_only", deal="upcard", target=5000,
)  # fmt: skip
_TEN_THOUSAND = _FIVE_THOUSAND | _options(target=10_000)
_ANY_CONTRACT = _options(
    scoring="penalties", best="lowest", packs="auto_large", jokers=2, set_duplicates="yes",
    pile_reach="top", top_discard="may_keep", layoff_needs_meld="yes", deal="10 10 10 12",
    contracts="S3 S3, S3 R4, R4 R4, S3 S3 S3, S3 S3 R4, S3 R4 R4, R4 R4 R4",
)  # fmt: skip
_SEVEN_ROUNDS = _ANY_CONTRACT | _options(runs_touch="no", joker_swap="runs")
_CONTRACT = _SEVEN_ROUNDS | _options(last_round="whole")
_SHANGHAI = _CONTRACT | _options(
    deal=11, pips="fives", card_values="8=10 9=10", hand_ace=20, wild_value=50, ace_runs="high",
    wild_limit="one", buys=2, sets_differ="yes",
)  # fmt: skip
_PROGRESSIVE = _ANY_CONTRACT | _options(
    deal=11, wild_rank=2, wild_value=20, pips="fives", card_values="10=5",
    contracts="S3 S3, S3 R4, S4 S4, R4 R4, S3 S3 R4, S4 R5, S5 S5, R5 R5, 4xS3, 3xR4, 3xS4, 5xR3,"
    " 5xS3, S5 R5 S2, S3 S3 R5",
)  # fmt: skip
_PERSIAN = _options(
    seats=4, partners="yes", packs=1, jokers=4, jokers_wild="no", wild_value=20, low_ace=1,
    out_bonus=25, double_fours="yes", rounds=2, closing_bonus=50,
)  # fmt: skip
_GIN = _options(
    scoring="gin", seats=2, packs=1, deal=10, ace_runs="low", low_ace=1, high_ace=1, set_ace=1,
    hand_ace=1, pile_reach="top", top_discard="may_keep",
)  # fmt: skip

GAMES = {
    "standard": Preset("Rummy 500", "The usual game: no jokers, and every ace is 15."),
    "pagat": Preset(
        "Rummy 500, Pagat rules",
        "Two jokers a pack, a low ace is 1, and you may call “Rummy”.",
        _options(jokers=2, low_ace=1, top_discard="may_keep", rummy_call="turn"),
    ),
    "bicycle": Preset(
        "Rummy 500, Bicycle rules", "No jokers, and a low ace is 1.", _options(low_ace=1)
    ),
    "persian": Preset(
        "Persian Rummy", "Two pairs, two rounds, and four of a kind counts double.", _PERSIAN
    ),
    "5000": Preset(
        "5000 Rummy", "A new wild rank each round; going out wins the leftovers.", _FIVE_THOUSAND
    ),
    "10000": Preset("10,000 Rummy", "5000 Rummy for a longer evening.", _TEN_THOUSAND),
    "wild-500": Preset(
        "Wild 500",
        "Rummy 500 with jokers and eight special cards.",
        _options(jokers=2, special_value=25),
    ),
    "wild-5000": Preset(
        "Wild 5000",
        "5000 Rummy with eight special cards.",
        _FIVE_THOUSAND | _options(special_value=50),
    ),
    "wild-10000": Preset(
        "Wild 10,000",
        "10,000 Rummy with eight special cards.",
        _TEN_THOUSAND | _options(special_value=100),
    ),
    "contract": Preset(
        "Contract Rummy", "Seven rounds, each with its own melds to make. Lowest wins.", _CONTRACT
    ),
    "progressive": Preset(
        "Progressive Rummy", "Fifteen contracts, with twos wild. Lowest wins.", _PROGRESSIVE
    ),
    "progressive-7": Preset(
        "Progressive Rummy, seven rounds",
        "Contract Rummy with a deal that grows from 6 cards to 12.",
        _SEVEN_ROUNDS | _options(deal="6 7 8 9 10 11 12"),
    ),
    "shanghai": Preset(
        "Shanghai Rummy", "Contract Rummy with 11 cards, one joker a meld and two buys.", _SHANGHAI
    ),
    "liverpool": Preset(
        "Liverpool Rummy",
        "Contract Rummy, with 50 off for an exact cut.",
        _CONTRACT | _options(deal="10 10 10 10 12", cut_bonus=50),
    ),
    "gin": Preset(
        "Gin Rummy",
        "Two players knock to 100, with game, box and shutout bonuses.",
        _GIN | _options(target=100, closing_bonus=100, box_bonus=25, shutout="double"),
    ),
    "gin-500": Preset("Gin Rummy 500", "Two players knock, gin and undercut to 500.", _GIN),
    "tally": Preset(
        "Any other game", "Type each round’s totals and we add up.", _options(scoring="totals")
    ),
}

HOUSE_RULES = {
    "jokers": Preset(
        "Joker Rummy",
        "Each pack has two wild jokers.",
        _options(jokers=2),
        needs=_options(jokers_total="auto", jokers_wild="yes"),
    ),
    "ace-values": Preset("Ace Values", "An ace below a 2 is worth 5.", _options(low_ace=5)),
    "math-experts": Preset(
        "Math Experts (fives and tens)",
        "Twos to nines and a low ace are 5 each.",
        _options(pips="fives", low_ace=5),
    ),
    "ace-1-11": Preset(
        "Aces 1 or 11",
        "A low ace is 1 and any other melded ace 11.",
        _options(low_ace=1, high_ace=11, set_ace=11),
    ),
    "round-the-corner": Preset(
        "Round the corner",
        "A run may carry on past the ace.",
        _options(ace_runs="wrap"),
    ),
    "boathouse": Preset(
        "Boathouse",
        "You must discard to go out.",
        _options(going_out="discard"),
    ),
    "floating": Preset(
        "Floating",
        "You go out only on a discard that cannot be played.",
        _options(going_out="float"),
    ),
    "no-throwback": Preset(
        "No throwback",
        "You may not discard the card that you have just drawn.",
        _options(no_throwback="both"),
    ),
    "rummy-slap": Preset(
        "Rummy Slap",
        "Slap the pile to take a discard that could be played.",
        _options(rummy_call="slap"),
    ),
    "confusion": Preset(
        "Confusion Mode",
        "Lay-offs stay in front of whoever played them.",
        _options(layoffs_placed="with_player"),
    ),
    "partners": Preset(
        "Partners",
        "Four, six or eight play in pairs, seated opposite.",
        _options(partners="yes"),
    ),
    "special-cards": Preset(
        "Special cards",
        "Eight special cards join the deck.",
        _options(special_value=25),
        any_amount=True,
    ),
}
