"""Plays legal rounds turn by turn, with its own meld rules, so as to judge the product's."""

from dataclasses import dataclass, field
from itertools import combinations

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.round import Entry, Round
from tests.sheets import PLAYERS


@dataclass
class Laid:
    """A meld on the table: a set of `rank`, or a run of `suit` from position `low`."""

    cards: list  # (player, card), in order
    rank: int = 0
    suit: str = ""
    low: int = 0


@dataclass
class Played:
    rules: object
    hands: dict
    melds: list = field(default_factory=list)
    out: str | None = None

    def table(self, player):
        return [card for meld in self.melds for owner, card in meld.cards if owner == player]

    def table_points(self, player):
        points = 0
        for meld in self.melds:
            for step, (owner, card) in enumerate(meld.cards):
                place = "set" if not meld.suit else "high" if step else "low"
                points += self.rules.value(card, place) if owner == player else 0
        return points

    def scores(self):
        return {
            player: self.table_points(player) - sum(map(self.rules.value, hand))
            for player, hand in self.hands.items()
        }


def span_is_legal(rules, low, size):
    bottom, top = {"either": (1, 14), "low": (1, 13), "high": (2, 14), "wrap": (-99, 99)}[
        rules.ace_runs
    ]
    return size <= 13 and bottom <= low and low + size - 1 <= top


def rank_of(position):
    return (position - 1) % 13 + 1


def new_melds(rules, player, hand):
    wilds = [card for card in hand if rules.is_wild(card)]
    naturals = [card for card in hand if not rules.is_wild(card)]
    for rank in sorted({card.rank for card in naturals}):
        same = [card for card in naturals if card.rank == rank]
        for cards in combinations((same if rules.set_duplicates else sorted(set(same))) + wilds, 3):
            if not rules.is_wild(cards[0]):
                yield Laid([(player, card) for card in cards], rank=rank)
    for suit, low in sorted({(c.suit, rank_of(c.rank - n)) for c in naturals for n in range(4)}):
        wanted = [Card(rank_of(low + step), suit) for step in range(rules.min_run)]
        missing = sum(card not in naturals for card in wanted)
        if (
            missing <= len(wilds)
            and missing < len(wanted)
            and span_is_legal(rules, low, len(wanted))
        ):
            spare = list(wilds)
            cards = [card if card in naturals else spare.pop() for card in wanted]
            yield Laid([(player, card) for card in cards], suit=suit, low=low)


def layoffs(rules, melds, card):
    """Each (meld, end) on which the card can be played; end -1 is below a run."""
    wild = rules.is_wild(card)
    for meld in melds:
        size = len(meld.cards)
        if not meld.suit:
            repeated = not wild and any(card == other for _, other in meld.cards)
            if (wild or card.rank == meld.rank) and (
                rules.set_duplicates or (size < 4 and not repeated)
            ):
                yield meld, 1
            continue
        for end, low, position in (
            (1, meld.low, meld.low + size),
            (-1, meld.low - 1, meld.low - 1),
        ):
            fits = wild or card == Card(rank_of(position), meld.suit)
            if fits and span_is_legal(rules, low, size + 1):
                yield meld, end


def lay_down(rng, played, player, owed=None):
    """Plays the owed card, then whatever else the player feels like."""
    hand = played.hands[player]
    while hand and (owed or rng.random() < 0.9):
        plays = possible_plays(played, player, hand, owed)
        if not plays:
            return
        play, owed = rng.choice(plays), None
        if isinstance(play, Laid):
            played.melds.append(play)
            for _, card in play.cards:
                hand.remove(card)
        else:
            card, meld, end = play
            hand.remove(card)
            meld.cards.insert(len(meld.cards) if end > 0 else 0, (player, card))
            meld.low -= end < 0


def possible_plays(played, player, hand, using=None):
    rules = played.rules
    melds = list(new_melds(rules, player, hand))
    plays = [meld for meld in melds if not using or (player, using) in meld.cards]
    if not rules.layoff_needs_meld or played.table(player):
        for card in [using] if using else hand:
            plays += [(card, *where) for where in layoffs(rules, played.melds, card)]
    return plays


def play_round(rng, rules, players):
    """A round played to its end by people who like to dig in the pile."""
    stock = [card for card, copies in rules.deck(players).items() for _ in range(copies)]
    rng.shuffle(stock)
    dealt = rules.dealt(players, 1) or 8
    played = Played(
        rules, {name: [stock.pop() for _ in range(dealt)] for name in PLAYERS[:players]}
    )
    pile = [stock.pop()]
    turn = 0
    while stock:
        player = PLAYERS[turn % players]
        hand, owed = played.hands[player], None
        depth = rng.randrange(len(pile))
        if possible_plays(played, player, hand + pile[depth:], pile[depth]):
            owed = pile[depth]
            hand += pile[depth:]
            del pile[depth:]
        else:
            hand.append(stock.pop())
        lay_down(rng, played, player, owed)
        if hand:
            keepers = [card for card in hand if not rules.is_wild(card)]
            pile.append(hand.pop(hand.index(rng.choice(keepers or hand))))
        if not hand:
            played.out = player
            break
        turn += 1
    return played


def as_round(rng, played):
    """The round as its players would tap it in: ungrouped, and in no order."""
    entries = {}
    for player, hand in played.hands.items():
        table = played.table(player)
        rng.shuffle(table)
        entries[player] = Entry(table=tuple(table), hand=tuple(hand))
    return Round(played.rules, tuple(played.hands), entries=entries)
