"""What the set-up form says beside each game and house rule, and the words that find each rule."""

from scorekeeper.rummy.cards import Cards, labelled
from scorekeeper.rummy.melds import arrangements, places_in
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import applied, own_options
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.rummy.words import counted, listed

# The house rules whose example has a run, which is cut to the length that starts one.
_RUNS = {
    "jokers": ("JK 7C 8C 9C", "{run} is a run."),
    "ace-values": ("AH 2H 3H 4H", "{run} scores {score}."),
    "math-experts": ("8H 9H 10H JH", "{run} scores {score}."),
    "ace-1-11": ("AS KS QS JS", "{run} scores {score}."),
    "round-the-corner": ("KS AS 2S 3S", "{run} is a run."),
    "rummy-slap": ("7C 6C 5C 4C", "8♣ is thrown while {run} is down: slap!"),
}
_EXAMPLES = {
    "boathouse": "Holding only 3♠ 3♥ 3♦, you cannot go out.",
    "floating": "Meld your last cards and you play on with none.",
    "no-throwback": "Draw 7♥ from the stock, and another card must go.",
    "confusion": "Your 8♣ extends their run, but lies with you.",
    "partners": "The first and third of four share a total.",
    "special-cards": "Holding Bonus at the end is in your favour.",
}

_CARDS = "ace king queen jack ten aces kings queens jacks tens of spades hearts clubs diamonds"
_WILDS = "wilds wildcards jokers"
# What players call an option, beyond the words of its title and its values.
OTHER_WORDS = {
    "seats": "people seats",
    "partners": "teams teammates partnerships doubles couples sides",
    "packs": "decks double deck",
    "jokers": _WILDS,
    "jokers_total": _WILDS,
    "jokers_wild": _WILDS,
    "wild_rank": "deuces twos 2s wilds wildcards",
    "wild_natural": "deuces wilds",
    "special_value": "action skip stop bonnie blue",
    "deal": "dealing hand size how many",
    "starts": "starts goes first lead",
    "next_dealer": "dealer loser winner deals",
    "pips": "deuces low small number cards points values fives 5s",
    "low_ace": "aces low points values",
    "high_ace": "aces high points values",
    "set_ace": "aces books points values",
    "hand_ace": "aces caught stuck points values",
    "wild_value": f"{_WILDS} deuces points values",
    "wild_ace": "aces wilds points values",
    "joker_value": "jokers points values",
    "wild_in_hand": f"{_WILDS} caught stuck penalty",
    "wild_scores": f"{_WILDS} points values",
    "card_values": f"{_CARDS} deuces face pictures black lady points values",
    "contracts": "phases books sequences",
    "runs_touch": "touching consecutive sequences",
    "sets_differ": "books groups same rank",
    "last_round": "final hand no discard",
    "ace_runs": "wrap wraparound wrapping around sequences straights",
    "min_run": "minimum length shortest sequences straights runs",
    "set_duplicates": "books groups duplicates identical of a kind",
    "wild_limit": f"{_WILDS} maximum limit",
    "joker_swap": f"{_WILDS} steal replace exchange trade",
    "layoff_needs_meld": "layoffs hitting adding play off",
    "opening": "minimum opening initial first meld points to go down get on the board 30",
    "layoffs_placed": "layoffs placed",
    "pile_reach": "pickup pick up digging drawing river",
    "top_discard": "pickup pick up keep upcard",
    "pickup_for": "pickup pick up bottom",
    "no_throwback": "throwback throw back same card discarding",
    "going_out": "finishing go out final discard",
    "rummy_call": "shouting yelling slapping",
    "buys": "buys may I limit",
    "leftovers": "leftovers deadwood caught stuck negative subtract deduct",
    "stock_out": "stock deck draw pile empty runs out",
    "out_bonus": "go out finishing extra points",
    "at_once": "going rummy concealed all at once",
    "double_fours": "four of a kind books",
    "knock_limit": "maximum minimum limit",
    "box_bonus": "boxes lines",
    "shutout": "skunk schneider blitz",
    "rounds": "hands deals length",
    "best": "winner wins",
    "winner": "winner winning ties",
    "closing_bonus": "game bonus winner",
}


def game_summary(name: str, in_force: Rules) -> str:
    """A game's own summary may be untrue of a table that has changed its rules."""
    changes = [HOUSE_RULES[house].title for house in in_force.houses]
    if own := len(own_options(in_force)):
        changes.append(counted(own, "change"))
    if name != in_force.game or not changes:
        return GAMES[name].summary
    return f"Played your way, with {listed(changes)}."


def house_example(name: str, in_force: Rules) -> str:
    """As it would be with this house rule switched on. Empty, if other rules forbid its cards."""
    house = HOUSE_RULES[name]
    if name not in _RUNS:
        return _EXAMPLES[name]
    rules = applied(in_force, house.options | house.needs)
    cards, sentence = _RUNS[name]
    length = 4 if rules.contracts else rules.min_run
    run: Cards = tuple(read_cards(cards))[:length]
    ways = arrangements(run, rules)
    if not ways or any(card.rank == rules.wild_rank for card in run):
        return ""
    if "{score}" in sentence and rules.scoring != "melds":
        return ""
    shape, order = ways[0]
    run = tuple(run[at] for at in order)
    return sentence.format(run=labelled(run), score=sum(map(rules.value, run, places_in(shape))))


def other_words(*options: str) -> str:
    return " ".join(OTHER_WORDS.get(name, "") for name in options)
